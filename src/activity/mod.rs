//! Lessons, puzzles and the sandbox as plain state machines: they take input and time, and give views and notes.
//! The window, the terminal and the tests all drive these.

mod analyst;
mod audit;
pub mod drill;
pub mod editor;
pub mod exercise;
mod game_view;
pub mod grade_test;
mod hand;
mod lesson;
mod move_list;
mod note;
mod reviewing;
pub mod rules_card;
pub mod sandbox;
mod score;
pub mod score_sheet;
mod study;
#[cfg(test)]
mod tests;
mod view;
mod viewer;

pub use analyst::{Analyst, Help};
pub use audit::Audit;
pub use game_view::GameView;
pub use hand::{Hand, Input};
pub use lesson::LessonRun;
pub use move_list::{Emphasis, ListedMove, MoveListItem};
pub use note::{Answer, MateStart, Note, Prompt, Shortfall};
pub use reviewing::{JudgedMove, Reviewed};
pub use score::AttemptScore;
pub use study::{Preview, Study, StudyEdit, StudyKind};
pub use view::{Blind, BoardView, Face, Mark, Tone};
pub use viewer::ViewAction;

use web_time::{Duration, Instant};

/// One turn of the clock: how much time has passed, and until when a search may run.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub seconds: f32,
    pub until: Instant,
}

impl Tick {
    /// For drivers with nothing to animate: every pause is over at once.
    pub fn unpaused() -> Tick {
        Tick { seconds: 10.0, until: Instant::now() + Duration::from_millis(4) }
    }
}
