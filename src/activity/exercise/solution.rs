//! A line that the learner is to find. A move that leaves it is looked up in the step's lists, so that every device
//! gives one verdict, or else weighed against the line by the engine.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use crate::activity::Note;
use crate::coach::{Coach, Comparison, compare, refute};
use crate::content::lesson::{Aim, MovePurpose, Solution};
use crate::rules::{Game, Move};
use crate::search::Meter;

/// How much of a refutation is played on the board.
const REFUTATION_PLIES: usize = 3;

pub async fn judge_by_solution(
    game: &Game,
    mv: Move,
    solution: &Solution,
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let line = &solution.line;
    let purpose = solution.purpose;
    let Some(&key) = line.first() else { return MoveJudgement::new(MoveOutcome::Excused, []) };
    if mv == key {
        let note = if line.len() > 2 && purpose != MovePurpose::Guess { Note::GoOn } else { Note::Right };
        return follow_line(game, line, note);
    }
    let comparison = match solution.others.first() {
        _ if solution.also.contains(&mv) => Comparison::Better,
        _ if purpose == MovePurpose::Avoid(mv) => refute(game, mv, line, coach, meter).await,
        Some(listed) if listed.good.contains(&mv) => Comparison::AsStrong,
        Some(listed) if listed.fair.contains(&mv) => Comparison::Good,
        Some(_) => refute(game, mv, line, coach, meter).await,
        None => compare(game, mv, line, coach, meter).await,
    };
    let position = Box::new(game.position().clone());
    match comparison {
        Comparison::Better | Comparison::AsStrong | Comparison::AsSound if purpose == MovePurpose::Guess => {
            MoveJudgement { instead: Some(key), ..follow_line(game, line, Note::AlsoGood(position, mv, key)) }
        }
        Comparison::Better | Comparison::AsStrong => MoveJudgement::right().with_status_of(&game_after(game, &[mv])),
        Comparison::AsSound if purpose == MovePurpose::Save => MoveJudgement::right(),
        Comparison::AsSound | Comparison::Good if matches!(purpose, MovePurpose::Avoid(_)) => MoveJudgement::right(),
        // In a quiet ending the search may call a bad move sound, so it is not praised.
        Comparison::AsSound | Comparison::Good if purpose == MovePurpose::Point => {
            MoveJudgement::new(MoveOutcome::Inexact, [Note::Playable(position, mv)])
        }
        Comparison::AsSound | Comparison::Good => MoveJudgement::new(MoveOutcome::Inexact, [Note::ThereIsBetter]),
        Comparison::Punished(finding) => {
            let refutation = finding.line.iter().copied().take(REFUTATION_PLIES).collect();
            let habits = finding.habits();
            MoveJudgement::new(MoveOutcome::Wrong(refutation), [Note::Coach(finding)]).with_habits(habits)
        }
        Comparison::Answered(Some(reply)) => {
            let notes = [Note::Missed(Aim::Best(solution.clone())), Note::Answered(position, mv, reply)];
            MoveJudgement::new(MoveOutcome::Wrong(vec![reply]), notes)
        }
        Comparison::Answered(None) => {
            MoveJudgement::wrong(Note::Missed(Aim::Best(solution.clone()))).with_status_of(&game_after(game, &[mv]))
        }
    }
}

/// Goes on from the key, which is the first move of `line`.
fn follow_line(game: &Game, line: &[Move], note: Note) -> MoveJudgement {
    let rest = &line[1..];
    match *rest {
        [reply, _, ..] => MoveJudgement::new(MoveOutcome::Continues(reply), [note]),
        _ => MoveJudgement::new(MoveOutcome::Solved(rest.to_vec()), [note]).with_status_of(&game_after(game, line)),
    }
}
