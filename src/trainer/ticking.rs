//! Gives each part its time, and stores what has changed.

use super::analysis::{Conditions, GameFile};
use super::context::Refused;
use super::routing::BoardOnShow;
use super::start::DataState;
use super::{Screen, Trainer};
use crate::activity::editor::Editor;
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::Sandbox;
use crate::activity::{Study, Tick};
use crate::content::lesson::Lesson;
use crate::disk::Backlog;
use crate::i18n::Msg;
use crate::learner::Day;
use crate::storage::PLACE;
use crate::storage::live::LiveGames;

/// In milliseconds: between looks at failed saves, lesson files, and what other copies have done.
const ROUND: i64 = 400;
const WHILE_UNOPENED: i64 = 1_000;
const WHILE_WRITING: i64 = 250;
const WHILE_SAVES_FAIL: i64 = 2_000;
/// A timer stands while the device sleeps, so midnight is also looked for once a minute.
const LONGEST_ON_TODAY: i64 = 60_000;

/// An own lesson is audited once it is open, and all of them once the teacher's tools are.
fn audit_wanted(screen: Screen, open_lesson: Option<&Lesson>) -> impl Fn(&Lesson) -> bool {
    move |lesson| screen == Screen::Tools || open_lesson.is_some_and(|open| open.id == lesson.id)
}

impl Trainer {
    /// A game and a timed run go on behind any screen. All else moves only while it is on show.
    pub fn tick(&mut self, tick: Tick) {
        self.read_stopwatch();
        if self.cx.moment.uptime - self.last_round >= ROUND {
            self.last_round = self.cx.moment.uptime;
            self.make_round();
        }
        self.poll_work();
        if self.is_suspended() {
            return;
        }
        let cx = &mut self.cx;
        let parts = &mut self.parts;
        let screen = cx.screen();
        parts.games.tick(tick, cx);
        match screen.board() {
            BoardOnShow::Step => parts.course.tick(tick),
            BoardOnShow::Record => parts.analysis.tick_record(tick, cx),
            BoardOnShow::Editor => parts.analysis.tick_editor(tick),
            BoardOnShow::None if screen == Screen::File => parts.analysis.tick_file(tick, cx),
            BoardOnShow::Puzzle | BoardOnShow::Game | BoardOnShow::None => {}
        }
        parts.practice.tick(tick, cx);
        parts.classroom.tick(cx);
        cx.lesson_files.advance_audit(audit_wanted(screen, parts.course.run().map(|run| &**run.lesson())));
        self.own_puzzles.tick_import(tick, cx);
        self.profiles.advance_scan(tick.until, cx);
        self.commit();
        if self.may_review_late() {
            let table_id = self.id_under_review_on_table().map(str::to_owned);
            let conditions =
                Conditions { circumstances: self.games().circumstances(), reviewed_on_table: table_id.as_deref() };
            self.parts.analysis.tick_late_review(tick, conditions, &mut self.cx);
        }
    }

    /// Ticks until there is nothing more to do at once.
    pub fn settle(&mut self) {
        while self.is_busy() {
            self.tick(Tick::unpaused());
        }
    }

    /// Whether `tick` has work to do at once.
    pub fn is_busy(&self) -> bool {
        if self.unopened().is_some() {
            return false;
        }
        let analysis = self.analysis();
        let is_screen_busy = match self.screen().board() {
            BoardOnShow::Step => self.exercise().is_some_and(Exercise::is_busy),
            BoardOnShow::Puzzle => self.puzzle_session().is_busy(),
            BoardOnShow::Record => analysis.study().is_some_and(Study::is_busy),
            BoardOnShow::Editor => analysis.editor().is_some_and(Editor::is_busy),
            BoardOnShow::Game => false,
            BoardOnShow::None => {
                self.screen() == Screen::File && analysis.game_file().is_some_and(GameFile::is_loading)
            }
        };
        is_screen_busy
            || self.game().is_some_and(Sandbox::is_busy)
            || self.profiles.is_busy()
            || self.own_puzzles.is_busy()
            || self.parts.classroom.is_busy()
            || self
                .cx
                .lesson_files
                .has_audit_to_do(audit_wanted(self.screen(), self.lesson().map(|run| &**run.lesson())))
            || self.has_late_review()
    }

    /// The milliseconds until `tick` is next wanted: to change a clock's digit, to try a save again, or for a new day.
    pub fn next_wake(&self) -> Option<i64> {
        let now = self.cx.store.now();
        let clock = self.game().and_then(|game| game.table().clock());
        let game = clock.and_then(|clock| clock.timer(clock.running()?).next_change());
        let run = self.puzzle_session().run().and_then(|run| run.countdown().unwrap_or(run.timer()).next_change());
        let save = match self.cx.store.backlog() {
            _ if self.unopened().is_some() => Some(WHILE_UNOPENED),
            Backlog::None => None,
            Backlog::Writing => Some(WHILE_WRITING),
            Backlog::Failed(_) => Some(WHILE_SAVES_FAIL),
        };
        let new_day = (self.screen() == Screen::Today).then(|| Day::left_at(now).min(LONGEST_ON_TODAY));
        [game, run, save, new_day, self.games().lichess().next_wake(now)].into_iter().flatten().min()
    }

    pub(super) fn read_stopwatch(&mut self) {
        self.cx.moment = self.stopwatch.read(self.cx.store.now());
    }

    /// Long work on files is running, and no command is taken until it ends.
    pub(super) fn is_working(&self) -> bool {
        self.profiles.is_moving_data() || self.own_puzzles.is_working()
    }

    pub(super) fn poll_work(&mut self) {
        self.profiles.poll_work(&mut self.cx);
        self.own_puzzles.poll_work(&mut self.cx);
        self.route_events();
    }

    /// Nothing is done in a profile while its files are waited for, or are being restored.
    fn is_suspended(&self) -> bool {
        self.unopened().is_some() || self.profiles.is_restoring()
    }

    fn make_round(&mut self) {
        self.retry_opening();
        self.cx.store.retry();
        if self.is_suspended() {
            return;
        }
        self.notice_deletion();
        if self.cx.lesson_files.reload_if_changed() {
            self.parts.course.follow_changed_files(&mut self.cx);
        }
        self.parts.games.take_in_other_copies(&mut self.cx);
        self.watch_live_games();
    }

    /// Takes in what other copies of the program know of games under way.
    pub(super) fn watch_live_games(&mut self) {
        if let Ok(live) = LiveGames::watch(&self.cx.store) {
            self.cx.policy.set_live_games(live);
        }
    }

    /// A clock comes first.
    fn may_review_late(&self) -> bool {
        self.has_spare_time && !self.has_running_clock() && !self.is_locked()
    }

    fn id_under_review_on_table(&self) -> Option<&str> {
        if self.game()?.game_view().is_searching() { self.games().game_id() } else { None }
    }

    fn has_late_review(&self) -> bool {
        let conditions = Conditions {
            circumstances: self.games().circumstances(),
            reviewed_on_table: self.id_under_review_on_table(),
        };
        self.may_review_late() && self.parts.analysis.missed_review(conditions, &self.cx).is_some()
    }

    /// Stores all that has changed. Every command and every tick ends here, so a result is on its way to the disk before
    /// it is shown.
    pub(super) fn commit(&mut self) {
        if self.is_suspended() {
            return;
        }
        self.route_events();
        self.parts.games.drive_lichess(&mut self.cx);
        self.route_events();
        self.enforce_policy();
        let cx = &mut self.cx;
        self.parts.course.commit(cx);
        self.parts.practice.commit(cx);
        self.parts.games.commit(cx);
        self.parts.analysis.commit(cx);
        self.parts.note(&mut self.place, cx);
        if self.place != self.stored_place {
            cx.store.save(&cx.profile.path(PLACE), &self.place);
            self.stored_place.clone_from(&self.place);
        }
        self.tell_of_troubles();
    }

    pub(super) fn tell_of_troubles(&mut self) {
        for trouble in self.cx.store.take_troubles() {
            self.cx.tell_of(&trouble);
        }
        if self.cx.store.backlog() == Backlog::None {
            self.cx.notices.all_is_saved();
        }
    }

    /// To the millisecond.
    pub(super) fn save_clocks(&mut self) {
        self.parts.practice.advance_run_clock(&mut self.cx);
        self.parts.games.save_to_the_millisecond(&mut self.cx);
        self.place.run = self.puzzle_session().run_to_store();
        self.commit();
    }

    /// Stores what an unfinished task has shown so far, and the clocks.
    pub(super) fn close(&mut self) {
        if self.is_suspended() || self.notice_deletion() {
            return;
        }
        self.read_stopwatch();
        self.parts.course.leave(&mut self.cx);
        self.parts.practice.leave(&mut self.cx);
        self.save_clocks();
    }

    pub(super) fn save_all(&mut self) -> Result<(), Refused> {
        while self.is_working() {
            self.poll_work();
        }
        self.close();
        let saved = match self.data {
            DataState::Unsaved if self.has_begun() => Err(self.texts().get(Msg::TroubleInMemory)),
            DataState::Open | DataState::Waiting(_) | DataState::Unsaved => self.cx.store.flush(),
        };
        self.tell_of_troubles();
        saved
    }
}
