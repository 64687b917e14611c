//! All that a front end can ask of the trainer.

use super::analysis::AnalysisCommand;
use super::classroom::ClassroomCommand;
use super::course::CourseCommand;
use super::drills::DrillCommand;
use super::event::Delivery;
use super::exports::Export;
use super::games::{GamesCommand, LichessCommand};
use super::grades::GradesCommand;
use super::incoming::{FilePurpose, IncomingFile};
use super::own_puzzles::OwnPuzzlesCommand;
use super::practice::PracticeCommand;
use super::profiles::ProfilesCommand;
use super::screen::{Destination, Screen};
use crate::activity::sandbox::Action;
use crate::activity::{Help, Input, ViewAction};
use crate::coach::Cause;
use crate::learner::Settings;
use crate::online::{ResponsePart, Token};
use crate::rules::Side;
use crate::storage::Restore;
use encoding_rs::Encoding;

/// For the step or puzzle on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskCommand {
    /// Also skips one that is unsolved.
    Next,
    Previous,
    Retry,
    Hint,
    Reveal,
    /// Takes back the wrong answer that is on show.
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineSource {
    /// The moves that lead to the position on the analysis board.
    ToCursor,
    /// The open record, with its variations.
    Record,
    File,
}

/// What the trainer needs an answer to before it goes on. `Command::Decline` says no to any of them.
pub enum Confirmation {
    /// The command would turn the rated games with these ids into practice.
    GiveUpRating(Box<Command>, Vec<String>),
    /// A pasted token is about to be sent to the server.
    UseToken(Token),
    Restore(Box<Restore>),
}

/// These come from the front end itself, not from the learner, and are taken at any time.
pub enum SystemCommand {
    /// What the window starts with. The first visit of a day begins at Today, unless something must go on.
    Arrive(Destination),
    /// Whether the window or the page cannot be seen.
    Hidden(bool),
    /// What the transport has heard of one of the client's calls, and when.
    Heard { call: u32, part: ResponsePart, at: i64 },
    /// Stores what an unfinished task has shown so far, and the clocks to the millisecond. It waits for the disk, and
    /// is refused with the reason if something is not saved.
    SaveAll,
    /// The last try at saving. An outside engine is ended too.
    Quit,
}

pub enum Command {
    Show(Screen),
    Back,
    Open(Destination),
    /// A FEN, games, a backup, a link, receipts or a token.
    Paste(String),
    File(FilePurpose, IncomingFile),
    /// The last file, in another encoding.
    ReadFileAgain(&'static Encoding),
    Export(Export, Delivery),

    /// These go to whichever board is on show.
    Input(Input),
    Task(TaskCommand),
    Look(ViewAction),
    Help(Help),
    /// The analysis board, on the position of a finished step or puzzle, or of the game at the table.
    Analyse,
    /// The drill against a cause of mistakes, or where there is none its lesson.
    Practise(Cause),
    /// As the learner's openings with this side.
    AddLines(LineSource, Side),
    /// The editor, on the position that is on show.
    EditPosition,
    /// The editor's position, as an own puzzle.
    SavePuzzle,

    Course(CourseCommand),
    Practice(PracticeCommand),
    Drill(DrillCommand),
    Grades(GradesCommand),
    Games(GamesCommand),
    Lichess(LichessCommand),
    Analysis(AnalysisCommand),
    Classroom(ClassroomCommand),
    Profiles(ProfilesCommand),
    OwnPuzzles(OwnPuzzlesCommand),

    /// The answers to a [`Confirmation`].
    GiveUpRating,
    UseToken,
    Restore {
        same_person: bool,
    },
    Decline,

    Settings(Box<Settings>),
    Welcome {
        from_chess: bool,
    },
    /// The data cannot be read, and the learner does not want to wait for it.
    GoOnUnsaved,
    Tell(String),
    Dismiss,
    DismissAll,
    System(SystemCommand),
}

macro_rules! wrap_in_command {
    ($($variant:ident($part:ty)),*) => {
        $(impl From<$part> for Command {
            fn from(command: $part) -> Command {
                Command::$variant(command)
            }
        })*
    };
}

wrap_in_command!(
    Task(TaskCommand),
    Course(CourseCommand),
    Practice(PracticeCommand),
    Drill(DrillCommand),
    Grades(GradesCommand),
    Games(GamesCommand),
    Lichess(LichessCommand),
    Analysis(AnalysisCommand),
    Classroom(ClassroomCommand),
    Profiles(ProfilesCommand),
    OwnPuzzles(OwnPuzzlesCommand),
    System(SystemCommand)
);

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Games(GamesCommand::Act(action))
    }
}
