//! Whether a legal move meets an aim. Any move that meets it is accepted.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use super::material::{MaterialTarget, judge_by_material};
use super::play_out::judge_against_defence;
use super::solution::judge_by_solution;
use crate::activity::Note;
use crate::coach::{Coach, Finding, Grade, Remark, Verdict, appraise, judge};
use crate::content::lesson::{Aim, Guide, Solution};
use crate::rules::{Difference, Differences, Game, Move, Position};
use crate::search::Meter;

/// What is left of an aim after a right move in this position, and its reply. `None` if the task does not go on from them.
pub fn aim_after(aim: &Aim, position: &Position, mv: Move, reply: Move) -> Option<Aim> {
    let rest_of = |line: &[Move]| line.strip_prefix(&[mv, reply]).filter(|rest| !rest.is_empty()).map(<[Move]>::to_vec);
    match aim {
        Aim::Mate { moves: moves @ 2.., stored } => {
            Some(Aim::Mate { moves: moves - 1, stored: rest_of(stored).unwrap_or_default() })
        }
        Aim::Line(line, guide) => Some(Aim::Line(rest_of(line)?, *guide)),
        Aim::Best(solution) => {
            let line = rest_of(&solution.line)?;
            let others = solution.others.iter().skip(1).cloned().collect();
            Some(Aim::Best(Solution { line, also: Vec::new(), others, purpose: solution.purpose }))
        }
        Aim::PlayOut(finish, left @ 2..) => Some(Aim::PlayOut(*finish, left - 1)),
        _ => MaterialTarget::of(aim, position)?.follow_up(),
    }
}

pub async fn judge_move(game: &Game, mv: Move, aim: &Aim, coach: &Coach, meter: &Meter) -> MoveJudgement {
    let position = game.position();
    let diagram = position.diagram();
    let next = game_after(game, &[mv]);
    let after = next.position();
    let is_met = match *aim {
        Aim::Check => after.in_check(),
        Aim::Escape => position.in_check(),
        Aim::Castle(wing) => diagram.castling_wing(mv).is_some_and(|played| wing.is_none_or(|wing| wing == played)),
        Aim::Promote => mv.promotion.is_some(),
        Aim::EnPassant => diagram.is_en_passant(mv),
        Aim::Capture(square) => diagram.taken_by(mv) == Some(square),
        Aim::Stalemate => after.has_no_moves() && !after.in_check(),
        Aim::Draw => next.status().is_drawn(),
        Aim::Win(_) | Aim::FollowUp { .. } | Aim::Safe => match MaterialTarget::of(aim, position) {
            Some(target) => return judge_by_material(game, mv, target, meter).await,
            None => false,
        },
        Aim::Sound => match appraise(game, mv, coach, meter).await {
            Some(Remark { finding: Some(finding), .. }) => return judge_by_finding(finding),
            Some(remark) if remark.grade <= Grade::Good => {
                let why = Note::WhyRight(Box::new(remark));
                return MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [Note::Right, why]).with_status_of(&next);
            }
            Some(_) | None => false,
        },
        Aim::Mate { moves, ref stored } => return judge_by_proof(game, mv, moves, stored, coach, meter).await,
        Aim::Line(ref line, Guide::Recall) if line.first() != Some(&mv) => {
            return judge_other_opening_move(game, mv, line[0], coach, meter).await;
        }
        Aim::Line(ref line, _) => return judge_by_line(&next, mv, line, aim),
        Aim::Best(ref solution) => return judge_by_solution(game, mv, solution, coach, meter).await,
        Aim::PlayOut(finish, left) => return judge_against_defence(game, mv, finish, left, coach, meter).await,
    };
    let judgement = if is_met { MoveJudgement::right() } else { MoveJudgement::wrong(Note::Missed(aim.clone())) };
    judgement.with_status_of(&next)
}

fn judge_by_finding(finding: Finding) -> MoveJudgement {
    let refutation = if finding.is_punished() { vec![finding.shown] } else { Vec::new() };
    let habits = finding.habits();
    MoveJudgement::new(MoveOutcome::Wrong(refutation), [Note::Coach(Box::new(finding))]).with_habits(habits)
}

/// A good move that is not the line's costs nothing.
async fn judge_other_opening_move(
    game: &Game,
    mv: Move,
    expected: Move,
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let position = Box::new(game.position().clone());
    match appraise(game, mv, coach, meter).await {
        Some(Remark { finding: Some(finding), .. }) => judge_by_finding(finding),
        Some(remark) if remark.grade <= Grade::Good => {
            MoveJudgement::new(MoveOutcome::Inexact, [Note::GoodButNotTheLine(position, mv, expected)])
        }
        Some(_) | None => MoveJudgement::wrong(Note::NotTheLine),
    }
}

/// `next` is the game after the learner's `mv`.
fn judge_by_line(next: &Game, mv: Move, line: &[Move], aim: &Aim) -> MoveJudgement {
    match *line {
        [first, reply, _, ..] if first == mv => MoveJudgement::new(MoveOutcome::Continues(reply), []),
        [first, ref rest @ ..] if first == mv => MoveJudgement::new(MoveOutcome::Solved(rest.to_vec()), [Note::Right])
            .with_status_of(&game_after(next, rest)),
        _ => MoveJudgement::wrong(Note::Missed(aim.clone())),
    }
}

async fn judge_by_proof(
    game: &Game,
    mv: Move,
    moves: u8,
    stored: &[Move],
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let mut verdict = judge(game.position(), mv, moves, stored, meter).await;
    let outcome = match verdict {
        Verdict::Mate => MoveOutcome::Solved(Vec::new()),
        Verdict::Correct(reply) => MoveOutcome::Continues(reply),
        Verdict::Slower(_) => MoveOutcome::Slower,
        Verdict::Wrong { refutation, .. } => MoveOutcome::Wrong(vec![refutation]),
        Verdict::Stalemate => MoveOutcome::Wrong(Vec::new()),
        Verdict::Unproved => MoveOutcome::Excused,
    };
    let habits = match verdict {
        Verdict::Wrong { habits, .. } => habits,
        Verdict::Stalemate => Difference::Stalemate.into(),
        _ => Differences::NONE,
    };
    // The miss counts in any case, but whoever has mastered the rule is not lectured on it.
    if let Verdict::Wrong { habits, .. } = &mut verdict {
        *habits = *habits & coach.unmastered;
    }
    let note = Note::Verdict(Box::new(game.position().clone()), mv, moves, verdict);
    MoveJudgement::new(outcome, [note]).with_habits(habits)
}
