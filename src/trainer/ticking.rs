//! Gives each part its time, and says when it next needs some.

use super::analysis::Conditions;
use super::routing::BoardOnShow;
use super::{Screen, Trainer};
use crate::activity::editor::Editor;
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::Sandbox;
use crate::activity::{GameView, Study, Tick};
use crate::content::lesson::Lesson;
use crate::disk::Backlog;
use crate::learner::Day;
use crate::storage::live::LiveGames;

/// A tick looks at failed saves, lesson files and other copies at most once in so many milliseconds.
const HOUSEKEEPING_INTERVAL: i64 = 400;

// The milliseconds after which a sleeping front end is to tick again.
const WHILE_UNREADABLE: i64 = 1_000;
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
        if self.cx.moment.uptime - self.last_housekeeping >= HOUSEKEEPING_INTERVAL {
            self.last_housekeeping = self.cx.moment.uptime;
            self.keep_house();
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
            BoardOnShow::Step => parts.course.tick(tick, cx),
            BoardOnShow::Drill => parts.drills.tick(tick, cx),
            BoardOnShow::Test => parts.grades.tick(tick, cx),
            BoardOnShow::Record => parts.analysis.tick_record(tick, cx),
            BoardOnShow::Editor => parts.analysis.tick_editor(tick),
            // Those two parts tick behind any screen.
            BoardOnShow::Puzzle | BoardOnShow::Game => {}
            BoardOnShow::Sheet | BoardOnShow::None => {}
        }
        parts.analysis.tick_file(tick, cx);
        parts.practice.tick(tick, cx);
        parts.classroom.tick(cx);
        cx.lesson_files.advance_audit(audit_wanted(screen, parts.course.run().map(|run| &**run.lesson())));
        self.own_puzzles.tick_import(tick, cx);
        self.profiles.advance_scan(tick.until, cx);
        self.commit();
        // It gets the time that is left, and stores its own results.
        if self.may_review_unseen() {
            let table_id = self.id_under_review_on_table().map(str::to_owned);
            let conditions =
                Conditions { circumstances: self.games().circumstances(), reviewed_on_table: table_id.as_deref() };
            self.parts.analysis.review_in_background(tick, conditions, &mut self.cx);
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
        if self.unreadable_data().is_some() {
            return false;
        }
        let analysis = self.analysis();
        let is_screen_busy = match self.screen().board() {
            BoardOnShow::Step | BoardOnShow::Drill | BoardOnShow::Test => {
                self.exercise().is_some_and(Exercise::is_busy)
            }
            BoardOnShow::Puzzle => self.puzzle_session().is_busy(),
            BoardOnShow::Record => analysis.study().is_some_and(Study::is_busy),
            BoardOnShow::Editor => analysis.editor().is_some_and(Editor::is_busy),
            // It counts below, on any screen.
            BoardOnShow::Game => false,
            BoardOnShow::Sheet | BoardOnShow::None => false,
        };
        is_screen_busy
            || analysis.is_file_busy(self.screen())
            || self.game().is_some_and(Sandbox::is_busy)
            || self.profiles.is_busy()
            || self.own_puzzles.is_busy()
            || self.parts.classroom.is_busy()
            || self
                .cx
                .lesson_files
                .has_audit_to_do(audit_wanted(self.screen(), self.lesson().map(|run| &**run.lesson())))
            || self.has_game_to_review()
    }

    /// The milliseconds until `tick` is next wanted: to change a clock's digit, to try a save again, or for a new day.
    pub fn next_wake(&self) -> Option<i64> {
        let now = self.cx.store.now();
        let clock = self.game().and_then(|game| game.table().clock());
        let game = clock.and_then(|clock| clock.timer(clock.running()?).next_change());
        let run = self.puzzle_session().run().and_then(|run| run.countdown().unwrap_or(run.timer()).next_change());
        let save = match self.cx.store.backlog() {
            _ if self.unreadable_data().is_some() => Some(WHILE_UNREADABLE),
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
        self.profiles.is_backing_up_or_restoring() || self.own_puzzles.is_working()
    }

    pub(super) fn poll_work(&mut self) {
        self.profiles.poll_work(&mut self.cx);
        self.own_puzzles.poll_work(&mut self.cx);
        self.route_events();
    }

    /// Nothing is done in a profile while its files are waited for, or are being restored.
    pub(super) fn is_suspended(&self) -> bool {
        self.unreadable_data().is_some() || self.profiles.is_restoring()
    }

    fn keep_house(&mut self) {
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

    /// No review runs unseen in the terminal, while a clock runs, or while fair play locks all help. Nor does it make
    /// the learner wait for the engine.
    fn may_review_unseen(&self) -> bool {
        let is_engine_wanted = self.is_coach_at_work() || self.game_view().is_some_and(GameView::is_finding_lines);
        let is_adding = self.analysis().is_file_busy(self.screen());
        self.has_spare_time && !self.has_running_clock() && !self.is_locked() && !is_engine_wanted && !is_adding
    }

    fn id_under_review_on_table(&self) -> Option<&str> {
        if self.game()?.game_view().is_searching() { self.games().game_id() } else { None }
    }

    fn has_game_to_review(&self) -> bool {
        let conditions = Conditions {
            circumstances: self.games().circumstances(),
            reviewed_on_table: self.id_under_review_on_table(),
        };
        self.may_review_unseen() && self.parts.analysis.due_for_review(conditions, &self.cx).is_some()
    }
}
