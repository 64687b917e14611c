//! The trainer, used by its commands as a front end would. This module has what the tests share.

mod analysis_board;
mod backups;
mod claims;
mod clocks;
pub mod drills;
#[cfg(unix)]
mod engines;
mod faults;
mod formats;
mod games;
pub mod grades;
mod help;
pub mod homework;
mod lessons;
pub mod lichess;
mod link_games;
mod model;
mod openings;
pub mod own_games;
mod path;
mod profiles;
mod reviews;
mod score_sheet;
mod scores;
mod tactics;
mod today;

use super::*;
use crate::activity::Tick;
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::{Action, CoachMode, Opponent, Setup};
use crate::activity::{Blind, Help, Input, ViewAction};
use crate::content::puzzle::Puzzle;
use crate::disk::FaultyDisk;
use crate::learner::{Day, Language, Settings};
use crate::online::Server;
use crate::rules::{Difference, Outcome, Position, Rules, Side};
use crate::storage::Listing;
use crate::storage::games::Due;
use crate::testing::position;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

const HOUR: i64 = 3_600_000;

/// A disk and a clock that outlast the trainers started on them.
#[derive(Clone)]
pub struct World {
    pub disk: FaultyDisk,
    time_of_day: Arc<AtomicI64>,
    uptime: Arc<AtomicI64>,
    starts: Rc<Cell<u64>>,
    folder: Rc<tempfile::TempDir>,
}

impl World {
    /// It is noon, local time.
    pub fn new() -> World {
        use chrono::TimeZone;
        let noon = chrono::Local.with_ymd_and_hms(2027, 1, 13, 12, 0, 0).unwrap().timestamp_millis();
        World {
            disk: FaultyDisk::default(),
            time_of_day: Arc::new(noon.into()),
            uptime: Arc::default(),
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
        let time_of_day = Arc::clone(&self.time_of_day);
        let uptime = Arc::clone(&self.uptime);
        self.starts.set(self.starts.get() + 1);
        Surroundings {
            disk: Box::new(self.disk.clone()),
            seed: self.starts.get(),
            language: Some(Language::English),
            clock: Arc::new(move || time_of_day.load(Ordering::Relaxed)),
            uptime: Arc::new(move || uptime.load(Ordering::Relaxed)),
            ..Surroundings::real(self.folder.path().into())
        }
    }

    /// As the window starts. Dropping the trainer is a kill.
    pub fn start(&self) -> Trainer {
        let mut trainer = self.start_as(None);
        trainer.act(SystemCommand::Arrive(Destination::Resume));
        trainer
    }

    fn now(&self) -> i64 {
        self.time_of_day.load(Ordering::Relaxed)
    }

    /// Someone sets the system's clock.
    fn correct_clock(&self, milliseconds: i64) {
        self.time_of_day.fetch_add(milliseconds, Ordering::Relaxed);
    }

    /// Time in which the program does not run: it is closed, or the device sleeps.
    fn sleep(&self, milliseconds: i64) {
        self.correct_clock(milliseconds);
        self.uptime.fetch_add(milliseconds, Ordering::Relaxed);
    }

    /// Time in which it runs, and so looks at its stopwatch every second.
    pub fn wait(&self, trainer: &mut Trainer, milliseconds: i64) {
        for passed in (0..milliseconds).step_by(1_000) {
            self.sleep((milliseconds - passed).min(1_000));
            trainer.read_stopwatch();
        }
        trainer.tick(Tick::unpaused());
    }
}

impl Trainer {
    pub fn take_notices(&mut self) -> Vec<String> {
        let notices = self.notices().to_vec();
        self.cx.notices.dismiss_all();
        notices
    }

    fn hear(&mut self, call: u32, part: crate::online::ResponsePart, at: i64) {
        self.act(SystemCommand::Heard { call, part, at });
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        if self.screen() == Screen::Lesson {
            self.parts.course.exercise_mut()
        } else if self.screen() == Screen::Drill {
            self.parts.drills.exercise_mut()
        } else if self.screen() == Screen::Test {
            self.parts.grades.exercise_mut()
        } else {
            self.parts.practice.exercise_mut()
        }
    }
}

pub fn enter(trainer: &mut Trainer, words: &str) {
    for word in words.split(' ') {
        trainer.act(Command::Input(Input::Typed(word.into())));
        trainer.settle();
    }
}

pub fn task(trainer: &mut Trainer, task: TaskCommand) {
    trainer.act(task);
    trainer.settle();
}

pub fn open_lesson(trainer: &mut Trainer, target: &str) {
    trainer.try_act(Command::Open(Destination::Lesson(target.into()))).unwrap();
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
        task(trainer, TaskCommand::Next);
    }
}

/// Whether today's plan has this goal as done. `None` if it does not have it.
fn planned(trainer: &Trainer, goal: &Goal) -> Option<bool> {
    let plan = trainer.plan_for_today().plan;
    plan.into_iter().find(|(planned, _)| planned.goal == *goal).map(|(_, is_done)| is_done)
}

fn set_minutes(trainer: &mut Trainer, minutes: u16) {
    trainer.act(Command::Settings(Box::new(Settings { minutes, ..trainer.settings().clone() })));
}

pub fn new_game(trainer: &mut Trainer, setup: Setup) {
    trainer.act(GamesCommand::NewGame(Box::new(Position::start(Rules::Fide)), setup));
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
fn library(trainer: &Trainer) -> Vec<String> {
    let line = |listing: &Listing| {
        let record = trainer.games().saved_game(listing).unwrap().record().unwrap();
        assert_eq!(listing.result, record.result);
        format!("{} {}", names(&record.game_at(record.main_end())), Outcome::token(record.result))
    };
    trainer.games().library().filter(|listing| !listing.deleted).map(line).collect()
}

pub fn listing(trainer: &Trainer, index: usize) -> Listing {
    trainer.games().library().nth(index).unwrap().clone()
}

/// The text that a command gives to be copied.
pub fn copied(trainer: &mut Trainer, command: impl Into<Command>) -> String {
    work(trainer, command);
    match trainer.take_effects().pop() {
        Some(Effect::Copy(text)) => text,
        other => panic!("nothing to copy, but {other:?} and {:?}", trainer.notices()),
    }
}

pub fn exported(trainer: &mut Trainer, export: Export) -> String {
    copied(trainer, Command::Export(export, Delivery::Text))
}

fn import(trainer: &mut Trainer, pack: &str) {
    trainer.act(Command::File(FilePurpose::Puzzles, IncomingFile::of_bytes("pack.ron".into(), pack.into())));
    trainer.settle();
    trainer.act(OwnPuzzlesCommand::StopImport);
}

/// Carries out a command that starts work on files, and waits for that work alone.
fn work(trainer: &mut Trainer, command: impl Into<Command>) {
    trainer.act(command);
    while trainer.is_working() {
        trainer.poll_work();
    }
    trainer.commit();
}

pub fn backup(trainer: &mut Trainer, scope: BackupScope) -> String {
    copied(trainer, ProfilesCommand::BackUp(scope, Delivery::Text))
}

/// What restoring this text would do.
fn offer<'a>(trainer: &'a mut Trainer, text: &str) -> &'a crate::storage::Restore {
    work(trainer, Command::Paste(text.into()));
    match trainer.confirmation() {
        Some(Confirmation::Restore(restore)) => restore,
        _ => panic!("no restore is offered: {:?}", trainer.notices()),
    }
}

fn restore(trainer: &mut Trainer, text: &str) {
    offer(trainer, text);
    work(trainer, Command::Restore { same_person: false });
}

fn restore_as_the_same_person(trainer: &mut Trainer, text: &str) {
    assert!(offer(trainer, text).likeness().is_some());
    work(trainer, Command::Restore { same_person: true });
}

fn profile_names(trainer: &mut Trainer) -> Vec<String> {
    trainer.act(Command::Show(Screen::Profiles));
    trainer.settle();
    trainer.profiles().list().iter().map(|profile| profile.name.clone()).collect()
}

fn rated(rating: u16) -> Setup {
    Setup { opponent: Opponent::Rated(rating.into()), coach: CoachMode::Review, ..Setup::default() }
}
