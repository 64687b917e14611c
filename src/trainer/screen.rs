//! The screens, and what a flag or a link opens.

use crate::link;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The names are stored, and format 1 had `lessons`, `puzzles` and `sandbox` for the three boards.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::AsRefStr, strum::EnumString,
)]
#[cfg_attr(test, derive(strum::EnumCount))]
#[serde(from = "String", into = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Screen {
    #[default]
    Today,
    Course,
    Training,
    Play,
    Progress,
    #[strum(serialize = "lessons")]
    Lesson,
    #[strum(serialize = "puzzles")]
    Puzzle,
    #[strum(serialize = "sandbox")]
    Game,
    Study,
    Sheet,
    Cause,
    Grades,
    Chapters,
    Test,
    Drill,
    Skills,
    Openings,
    Library,
    File,
    Editor,
    Profiles,
    Tools,
    Handout,
    Homework,
    Class,
    Lichess,
}

impl From<String> for Screen {
    fn from(name: String) -> Screen {
        name.parse().unwrap_or_default()
    }
}

impl From<Screen> for String {
    fn from(screen: Screen) -> String {
        screen.as_ref().to_owned()
    }
}

impl Screen {
    pub const PLACES: [Screen; 5] = [Screen::Today, Screen::Course, Screen::Training, Screen::Play, Screen::Progress];

    /// The one of the five places that it belongs to.
    pub fn place(self) -> Screen {
        match self {
            Screen::Today | Screen::Profiles | Screen::Tools | Screen::Handout | Screen::Homework | Screen::Class => {
                Screen::Today
            }
            Screen::Course | Screen::Lesson | Screen::Grades | Screen::Chapters | Screen::Test => Screen::Course,
            Screen::Training | Screen::Puzzle | Screen::Drill | Screen::Skills | Screen::Openings => Screen::Training,
            Screen::Play
            | Screen::Game
            | Screen::Study
            | Screen::Sheet
            | Screen::Library
            | Screen::File
            | Screen::Editor
            | Screen::Lichess => Screen::Play,
            Screen::Progress | Screen::Cause => Screen::Progress,
        }
    }

    /// Where Back leads when there is no earlier screen.
    pub(super) fn parent(self) -> Option<Screen> {
        if self == Screen::Today {
            None
        } else if self.place() == self {
            Some(Screen::Today)
        } else {
            Some(self.place())
        }
    }
}

/// What a flag or a link opens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Destination {
    #[default]
    Resume,
    /// `ID`, or `ID:STEP` with the step's id or its number.
    Lesson(String),
    Puzzle(String),
    /// The id of a skill or of a set of openings, or `mixed`.
    Drill(String),
    Fen(String),
    /// From the opening position, to be reviewed.
    Moves(Vec<String>),
    /// A game of the library.
    Game(String),
    File(PathBuf),
    /// A text that holds a game by messages or homework, or was meant to.
    Sent(String),
    /// The server's game that is under way, if there is one.
    Lichess,
}

impl Destination {
    /// From a whole address, or what follows its `#`.
    pub fn of_link(link: &str) -> Destination {
        match link::fragment(link) {
            _ if link::find(link).next().is_some() => Destination::Sent(link.to_owned()),
            Some((name, value)) => match name.as_str() {
                "lesson" => Destination::Lesson(value),
                "puzzle" => Destination::Puzzle(value),
                "drill" => Destination::Drill(value),
                "fen" => Destination::Fen(value),
                "moves" => Destination::Moves(
                    value.split(['_', ' ', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect(),
                ),
                "game" => Destination::Game(value),
                "play" | "homework" => Destination::Sent(value),
                _ => Destination::Resume,
            },
            None => Destination::Resume,
        }
    }
}
