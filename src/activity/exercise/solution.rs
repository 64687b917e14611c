//! A line that the learner is to find. A move that leaves it is weighed against it, so that no good move is a slip.

use super::ruling::{Outcome, Ruling, ruled, stands, then};
use crate::activity::Note;
use crate::coach::{Comparison, compare};
use crate::content::lesson::{Aim, Purpose, Solution};
use crate::rules::{Game, Move};
use crate::search::Meter;

pub async fn by_solution(game: &Game, mv: Move, solution: &Solution, meter: &Meter) -> Ruling {
    let (position, line, purpose) = (Box::new(game.position().clone()), &solution.line, solution.purpose);
    let Some(&key) = line.first() else { return ruled(Outcome::Excused, []) };
    let onward = |notes: Vec<Note>| match line[1..] {
        [reply, _, ..] => ruled(Outcome::Continues(reply), notes),
        _ => ruled(Outcome::Solved(line[1..].to_vec()), notes.into_iter().chain(stands(&then(game, line)))),
    };
    if mv == key {
        return onward(vec![if line.len() > 2 && purpose != Purpose::Guess { Note::GoOn } else { Note::Right }]);
    }
    let comparison = match solution.also.contains(&mv) {
        true => Comparison::Better,
        false => compare(game, mv, line, meter).await,
    };
    match comparison {
        Comparison::Better | Comparison::AsStrong | Comparison::AsSound if purpose == Purpose::Guess => {
            Ruling { instead: Some(key), ..onward(vec![Note::AlsoGood(position, mv, key)]) }
        }
        Comparison::Better | Comparison::AsStrong => {
            ruled(Outcome::Solved(Vec::new()), [Note::Right].into_iter().chain(stands(&then(game, &[mv]))))
        }
        Comparison::AsSound if purpose == Purpose::Save => ruled(Outcome::Solved(Vec::new()), [Note::Right]),
        // In a quiet ending the search may call a bad move sound, so it is not praised.
        Comparison::AsSound | Comparison::Good if purpose == Purpose::Point => {
            ruled(Outcome::Inexact, [Note::BesideThePoint])
        }
        Comparison::AsSound | Comparison::Good => ruled(Outcome::Inexact, [Note::ThereIsBetter]),
        Comparison::Punished(finding) => {
            let (shown, habits) = (finding.line.iter().copied().take(3).collect(), finding.habits);
            Ruling { habits, ..ruled(Outcome::Wrong(shown), [Note::Coach(finding)]) }
        }
        Comparison::Answered(reply) => {
            let answer = reply.map(|reply| Note::Answered(position, mv, reply)).or_else(|| stands(&then(game, &[mv])));
            let notes = [Note::Missed(Aim::Best(solution.clone()))].into_iter().chain(answer);
            ruled(Outcome::Wrong(reply.into_iter().collect()), notes)
        }
    }
}
