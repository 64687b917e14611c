//! What leaves a part of the trainer: events for the other parts, and effects for the front end.

use super::Screen;
use crate::content::grades::TestKind;
use crate::content::lesson::{LessonGame, StepName};
use crate::link::Homework;
use crate::search::Rung;
use crate::storage::Profile;
use crate::storage::games::{MatchGameName, OpenGame};

/// The parts do not see one another. The trainer takes each of these to the part that it concerns.
pub enum TrainerEvent {
    /// Goes to a screen, and has its part pick up where it left off.
    Show(Screen),
    Back,
    OpenLesson(String),
    OpenPuzzle(String),
    OpenDrill(String),
    OpenTest(TestKind),
    PlayMatchGame(MatchGameName, Rung),
    /// A placement has found this opponent.
    Placed(Rung),
    /// The editor's puzzle is stored, under this id unless an imported one had its position.
    PuzzleSaved(String),
    PuzzlesRemoved,
    FilterChanged,
    PlayLessonGame(StepName, Box<LessonGame>),
    /// By its id in the library.
    ResumeGame(String),
    GameDeleted(String),
    OpenRecord(Box<OpenGame>),
    /// With the way to the position that was on show.
    ReviewGame(Box<OpenGame>, Vec<usize>),
    /// A player's name, and their games as PGN.
    GamesFetched(String, Vec<u8>),
    HomeworkReceived(Homework),
    EnterProfile(Box<Profile>),
    ProfileDeleted,
    /// With the folder of the profile to go on with.
    Restored(String),
}

/// What only a front end can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Greet(Greeting),
    /// The name is ours, never a user's text.
    Save {
        name: String,
        bytes: Vec<u8>,
    },
    /// The same, through a phone's share sheet where there is one.
    Share {
        name: String,
        bytes: Vec<u8>,
    },
    Copy(String),
    /// The page on which the learner agrees to sign in.
    OpenPage(String),
}

/// What a first visit is asked before anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greeting {
    Welcome,
    /// For a friend who comes by a link to a game.
    Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    File,
    Text,
}
