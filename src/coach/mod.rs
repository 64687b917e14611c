//! The coach: what a move loses and why, a game's review, a hint, and the verdict on a move in a mate puzzle.

mod accuracy;
mod advice;
pub mod book;
mod cause;
mod compare;
mod concession;
mod diagnosis;
mod endgame;
mod evaluation;
mod finding;
mod habit;
mod judge;
mod line;
mod looks;
mod mate_pattern;
mod material;
mod phase;
mod remark;
mod review;
mod signs;
mod tactics;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod turning_points;

pub use accuracy::of_move as move_accuracy;
pub use advice::{Advice, AdviceReason, Threat, advise};
pub use cause::{Cause, PlainCause};
pub use compare::{Comparison, compare, refute};
pub use concession::Concession;
pub use endgame::{DrawRule, EndingIdea};
pub use evaluation::{Evaluation, Grade, Scrutiny};
pub use finding::{Diagnosis, Finding, Lapse, Looseness};
pub use habit::SlowHabit;
pub use judge::{Escape, Verdict, judge};
pub use line::{Line, best_capture};
pub use mate_pattern::MatePattern;
pub use phase::Phase;
pub use remark::Remark;
pub use review::{Review, StoredReview, appraise, remark_on_last_move};
pub use task::{Coach, CoachTask};
pub use theme::{Theme, Themes};

use crate::rules::{Differences, Move, Position, eyes};

/// What the other game would say differently of a legal move or of its result.
pub fn shown_by(position: &Position, mv: Move) -> Differences {
    let result = position.after(mv).map(|after| eyes::of_result(&after)).unwrap_or_default();
    eyes::of_move(&position.diagram(), mv) | result
}

/// The differences in a mating line: in its moves, and in the attacks that its mate needs.
pub fn shown_by_line(start: &Position, line: &[Move]) -> Differences {
    let mut position = start.clone();
    let mut shown = Differences::NONE;
    for &mv in line {
        shown |= eyes::of_move(&position.diagram(), mv);
        let Some(next) = position.after(mv) else { break };
        position = next;
    }
    shown | eyes::of_result(&position)
}

/// The themes of a FIDE line that is played to its end, for the side that starts it.
pub fn themes_of(start: &Position, moves: &[Move]) -> Themes {
    Line::new(start, moves).map(|line| tactics::puzzle_themes(&line).into_iter().collect()).unwrap_or_default()
}
