mod formats;
mod games;
pub mod homework;
mod lessons;
mod letters;
pub mod lichess;
mod model;
mod path;
mod profiles;
mod reviews;
mod scores;
mod tactics;

use super::*;
use crate::activity::sandbox::{Action, CoachMode, Opponent};
use crate::activity::{Blind, Help, Input, Look};
use crate::learner::tests::Memory;
use crate::rules::{Difference, Outcome, Position, Rules, Side};
use crate::testing::position;
use std::cell::Cell;
use std::rc::Rc;

const HOUR: i64 = 3_600_000;

/// A disk and a clock that outlast the trainers started on them.
#[derive(Clone)]
pub struct World {
    pub disk: Memory,
    now: Rc<Cell<i64>>,
    starts: Rc<Cell<u64>>,
    folder: Rc<tempfile::TempDir>,
}

impl World {
    /// It is noon, local time.
    pub fn new() -> World {
        use chrono::TimeZone;
        let noon = chrono::Local.with_ymd_and_hms(2027, 1, 13, 12, 0, 0).unwrap().timestamp_millis();
        World {
            disk: Memory::default(),
            now: Rc::new(Cell::new(noon)),
            starts: Rc::default(),
            folder: Rc::new(tempfile::tempdir().unwrap()),
        }
    }

    /// Another computer, whose random ids are its own.
    pub fn apart(number: u64) -> World {
        World { starts: Rc::new(Cell::new(number << 32)), ..World::new() }
    }

    fn start_as(&self, profile: Option<&str>) -> Trainer {
        Trainer::new(Surroundings { profile: profile.map(str::to_owned), ..self.surroundings() })
    }

    fn surroundings(&self) -> Surroundings {
        let now = Rc::clone(&self.now);
        self.starts.set(self.starts.get() + 1);
        Surroundings {
            disk: Box::new(self.disk.clone()),
            seed: self.starts.get(),
            language: Some(Language::English),
            clock: Box::new(move || now.get()),
            ..Surroundings::real(self.folder.path().into())
        }
    }

    /// As the window starts. Dropping the trainer is a kill.
    pub fn start(&self) -> Trainer {
        let mut trainer = self.start_as(None);
        trainer.arrive(&Target::Resume);
        trainer
    }

    pub fn wait(&self, trainer: &mut Trainer, milliseconds: i64) {
        self.now.set(self.now.get() + milliseconds);
        trainer.tick(Tick::unpaused());
    }
}

pub fn enter(trainer: &mut Trainer, words: &str) {
    for word in words.split(' ') {
        trainer.act(Command::Input(Input::Typed(word.into())));
        trainer.settle();
    }
}

pub fn task(trainer: &mut Trainer, task: Task) {
    trainer.act(Command::Task(task));
    trainer.settle();
}

pub fn open_lesson(trainer: &mut Trainer, target: &str) {
    trainer.open(&Target::Lesson(target.into())).unwrap();
}

pub fn play_best(trainer: &mut Trainer) {
    trainer.exercise_mut().unwrap().play_best();
    while trainer.exercise().is_some_and(Exercise::is_busy) {
        trainer.tick(Tick { seconds: 0.5, ..Tick::unpaused() });
    }
}

pub fn finish_lesson(trainer: &mut Trainer, id: &str) {
    open_lesson(trainer, id);
    while trainer.exercise().is_some() {
        play_best(trainer);
        task(trainer, Task::Next);
    }
}

pub fn new_game(trainer: &mut Trainer, setup: Setup) {
    trainer.act(Command::NewGame(Box::new(Position::start(Rules::Fide)), setup));
}

fn timed() -> Setup {
    Setup { clock: Some((5, 2)), ..Setup::default() }
}

fn names(game: &crate::rules::Game) -> String {
    game.moves().iter().map(|mv| mv.name(game.rules()).to_string()).collect::<Vec<_>>().join(" ")
}

fn played(trainer: &Trainer) -> String {
    names(trainer.game().unwrap().table().game())
}

fn clocks(trainer: &Trainer) -> [i64; 2] {
    trainer.game().unwrap().table().clock().unwrap().left()
}

/// Each game's main line and result, newest first.
fn library(trainer: &mut Trainer) -> Vec<String> {
    trainer.read_library();
    let line = |game: &Listing| {
        format!("{} {}", names(&game.record.game_at(game.record.main_end())), Outcome::token(game.record.result))
    };
    trainer.library().iter().filter(|game| !game.deleted).map(line).collect()
}

pub fn exported(trainer: &mut Trainer, export: Export) -> String {
    String::from_utf8(trainer.export(&export).unwrap().1).unwrap()
}

fn import(trainer: &mut Trainer, pack: &str) {
    trainer.act(Command::File(Purpose::Puzzles, Incoming::of_bytes("pack.ron".into(), pack.into())));
    trainer.settle();
    trainer.act(Command::StopImport);
}

fn merge(trainer: &mut Trainer, text: &str) {
    trainer.act(Command::File(Purpose::Any, Incoming::of_bytes("a.jsonl".into(), text.into())));
    trainer.act(Command::AcceptMerge { same_person: false });
}
