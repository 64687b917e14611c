//! What is on show, the way back from it, and the links that lead to it.

use super::{FilePurpose, IncomingFile, Trainer};
use crate::activity::editor::Editor;
use crate::content::lesson::Mode;
use crate::i18n::say;
use crate::link::{self, GameLink, Homework, LinkError, LinkKind, Site};
use crate::rules::{Position, Rules};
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
            Screen::Course | Screen::Lesson => Screen::Course,
            Screen::Training | Screen::Puzzle => Screen::Training,
            Screen::Play
            | Screen::Game
            | Screen::Study
            | Screen::Library
            | Screen::File
            | Screen::Editor
            | Screen::Lichess => Screen::Play,
            Screen::Progress => Screen::Progress,
        }
    }

    /// Where Back leads when there is no earlier screen.
    fn parent(self) -> Option<Screen> {
        match self.place() {
            place if place != self => Some(place),
            Screen::Today => None,
            _ => Some(Screen::Today),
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
    Fen(String),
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
                "fen" => Destination::Fen(value),
                "game" => Destination::Game(value),
                "play" | "homework" => Destination::Sent(value),
                _ => Destination::Resume,
            },
            None => Destination::Resume,
        }
    }
}

impl Trainer {
    /// The error is in words.
    pub fn open(&mut self, target: &Destination) -> Result<(), String> {
        self.read_stopwatch();
        match target {
            Destination::Resume => self.show(self.screen()),
            Destination::Sent(text) => self.open_sent(text)?,
            Destination::Lichess => {
                self.session.lichess.connect_at_once();
                self.show(self.screen());
            }
            Destination::Lesson(target) => self.open_lesson(target)?,
            Destination::Puzzle(id) => self.open_puzzle(id)?,
            Destination::Fen(text) => self.open_fen(text)?,
            Destination::Game(id) => self.resume_saved(id)?,
            Destination::File(path) => {
                let file = IncomingFile::open(path).map_err(|error| {
                    let cause = say!(self.texts, "pgn-io", text = error.to_string());
                    say!(self.texts, "fault-at", place = path.display().to_string(), cause = cause)
                })?;
                self.show(self.screen());
                self.open_file(FilePurpose::Any, file);
            }
        }
        self.commit();
        Ok(())
    }

    /// Of several links in a text, the last is the latest. The error is in words.
    pub(super) fn open_sent(&mut self, text: &str) -> Result<(), String> {
        if self.is_for_the_teacher(text) {
            self.collect(text);
            return Ok(());
        }
        let has_receipts = link::find(text).any(|found| found.kind == LinkKind::Receipt);
        let Some(found) = link::find(text).filter(|found| found.kind != LinkKind::Receipt).last() else {
            return Err(if has_receipts {
                self.texts.get("chat-receipts")
            } else {
                self.texts.of(&LinkError::Damaged)
            });
        };
        if has_receipts {
            self.tell(self.texts.get("chat-receipts"));
        }
        if found.kind == LinkKind::Homework {
            let homework = Homework::read(&found).map_err(|error| self.texts.of(&error))?;
            self.receive_homework(homework);
            return Ok(());
        }
        let game_link = GameLink::read(&found).map_err(|error| self.texts.of(&error))?;
        let address = text[..found.at].rsplit(char::is_whitespace).next().unwrap_or_default();
        self.receive_game_link(&game_link, Site::within(address))
    }

    /// The link that opens what is on show, or nothing if a reload should go on from the stored place.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn link(&self) -> String {
        let task = self.exercise().filter(|exercise| !exercise.score.solved).map(|exercise| &exercise.step.id);
        match (self.screen(), task, self.lesson(), &self.session.game) {
            (Screen::Lesson, Some(step), Some(run), _) if run.lesson().mode != Mode::Practice && !run.has_ended() => {
                format!("lesson={}:{step}", run.lesson().id)
            }
            (Screen::Puzzle, Some(puzzle), ..)
                if self.puzzle_session().run().is_none() && !self.puzzle_session().is_retrying_a_miss() =>
            {
                format!("puzzle={puzzle}")
            }
            (Screen::Homework, ..) => self.homework().map(|it| format!("homework={}", it.word())).unwrap_or_default(),
            (Screen::Game, .., Some((_, kept))) => kept.id().map(|id| format!("game={id}")).unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// Where Back leads first.
    pub fn came_from(&self, screen: Screen) -> bool {
        self.session.place.trail.last() == Some(&screen)
    }

    /// How many times Back can be used.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn depth(&self) -> usize {
        let place = &self.session.place;
        let first = place.trail.first().copied().unwrap_or(place.screen);
        place.trail.len() + std::iter::successors(first.parent(), |screen| screen.parent()).count()
    }

    pub(super) fn go_back(&mut self) {
        if self.screen() == Screen::Puzzle && self.puzzle_session().is_retrying_a_miss() {
            return self.next_puzzle();
        }
        if let Some(screen) = self.session.place.trail.pop().or(self.screen().parent()) {
            self.session.place.screen = screen;
            self.show(screen);
        }
    }

    /// Puts a screen on show as it is, and remembers the way back.
    pub(super) fn go_to(&mut self, screen: Screen) {
        let place = &mut self.session.place;
        if screen != place.screen {
            let left = std::mem::replace(&mut place.screen, screen);
            place.trail.retain(|&earlier| earlier != screen && earlier != left);
            place.trail.push(left);
        }
    }

    /// Goes to a screen, picking it up where it was left.
    pub(super) fn show(&mut self, screen: Screen) {
        self.session.profile.refresh(&self.store);
        self.session.take_in_other_copies(&self.store);
        let arrives = screen != self.screen();
        self.go_to(screen);
        match screen {
            Screen::Today => self.read_homework(),
            Screen::Homework | Screen::Class => {
                self.read_homework();
                if screen == Screen::Homework && self.homework().is_none() {
                    self.go_back();
                }
            }
            Screen::Lichess => self.take_in_sign_in(),
            Screen::Lesson | Screen::Puzzle if !arrives && self.has_finished_an_item() => self.go_back(),
            Screen::Lesson if self.session.lesson.is_none() => self.resume_lesson(),
            Screen::Puzzle | Screen::Training => self.resume_puzzle(arrives),
            Screen::Game => self.sit_down(),
            Screen::Study if self.session.study.is_none() => self.go_back(),
            Screen::File if self.session.file.is_none() => self.go_back(),
            Screen::Editor => {
                _ = self.session.editor.get_or_insert_with(|| Editor::new(Position::start(Rules::Fide).diagram()))
            }
            Screen::Profiles => self.list_profiles(),
            Screen::Tools => self.count_stored_puzzles(),
            Screen::Handout => self.handout = self.puzzles_to_choose(),
            _ => {}
        }
    }
}
