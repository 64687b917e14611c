//! The whole trainer without a front end. The window and the terminal each read it, change it by a [`Command`], give it
//! time by `tick`, and carry out its [`Effect`]s.
//!
//! [`Trainer`] only routes. The work is done by its parts, which keep their state to themselves, share a `Context`, and
//! reach one another only by events.

mod analysis;
mod checkpoints;
mod classroom;
mod command;
mod context;
mod course;
mod drills;
mod event;
mod exports;
mod games;
mod grades;
mod help;
mod help_policy;
mod incoming;
mod lesson_files;
mod navigator;
mod notices;
mod outlook;
mod own_puzzles;
mod place;
mod plan;
mod practice;
mod preferences;
mod profiles;
mod queries;
mod results;
mod routing;
mod saving;
mod screen;
mod session;
mod start;
mod stopwatch;
mod surroundings;
#[cfg(not(target_arch = "wasm32"))]
mod terminal_help;
#[cfg(test)]
pub mod tests;
mod ticking;
mod today;

pub use analysis::{AnalysisCommand, GameFile};
pub use classroom::{Class, ClassroomCommand};
pub use command::{Command, Confirmation, LineSource, SystemCommand, TaskCommand};
pub use course::{CourseCommand, Stop, StopState};
pub use drills::DrillCommand;
pub use event::{Delivery, Effect, Greeting};
pub use exports::Export;
pub use games::{Awaiting, GamesCommand, LichessCommand};
pub use grades::{GradesCommand, TestPage};
pub use incoming::{FilePurpose, IncomingFile};
pub use own_puzzles::{Import, OwnPuzzlesCommand};
pub use plan::{Goal, PlannedGoal};
pub use practice::{PracticeCommand, PuzzleSession};
pub use profiles::{BackupScope, ProfilesCommand};
pub use screen::{Destination, Screen};
pub use surroundings::Surroundings;
pub use today::Today;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    context::puzzle_store_set_aside, exports::spreadsheet, help_policy::Permission, incoming::text_of_chat,
    lesson_files::lesson_stamps, terminal_help::TerminalHelp,
};

use crate::notation::ChosenEncoding;
use context::Context;
use incoming::FileOrigin;
use own_puzzles::OwnPuzzles;
use place::SavedPlace;
use profiles::Profiles;
use session::Parts;
use start::DataState;
use stopwatch::Stopwatch;

pub struct Trainer {
    cx: Context,
    /// Those of the profile in use.
    parts: Parts,
    profiles: Profiles,
    own_puzzles: OwnPuzzles,
    /// As the parts last noted it, and as it was last stored.
    place: SavedPlace,
    stored_place: SavedPlace,
    data: DataState,
    stopwatch: Stopwatch,
    /// The uptime of the last look at failed saves, lesson files, and what other copies have done.
    last_housekeeping: i64,
    /// The learner's games are reviewed unseen, which the terminal has no time for.
    has_spare_time: bool,
    encoding: ChosenEncoding,
    last_file: Option<(FilePurpose, FileOrigin)>,
}

impl Trainer {
    /// What the commands and ticks so far have left for the front end to do.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }
}
