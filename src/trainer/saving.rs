//! Stores what has changed: after each command and tick, and when a profile or the program is left.

use super::Trainer;
use super::context::Refused;
use super::start::DataState;
use crate::disk::Backlog;
use crate::i18n::Msg;
use crate::storage::PLACE;

impl Trainer {
    /// Lets the Lichess client and the help policy react, and then stores all that has changed. Commands and ticks end
    /// here, so a result is on its way to the disk before it is shown.
    pub(super) fn commit(&mut self) {
        if self.is_suspended() {
            return;
        }
        self.route_events();
        self.parts.games.drive_lichess(&mut self.cx);
        // What the server has said may have made more.
        self.route_events();
        self.enforce_policy();
        let cx = &mut self.cx;
        self.parts.course.commit(cx);
        self.parts.practice.commit(cx);
        self.parts.drills.commit(cx);
        self.parts.grades.commit(cx);
        self.parts.games.commit(cx);
        self.parts.analysis.commit(cx);
        self.route_events();
        self.keep_plan();
        let cx = &mut self.cx;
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
        if let Some(fault) = self.cx.engine.take_fault() {
            self.cx.tell(self.cx.texts().judge_replaced(&fault));
        }
        if self.cx.store.backlog() == Backlog::None {
            self.cx.notices.all_is_saved();
        }
    }

    /// A commit stores a clock only when its seconds change. This stores it to the millisecond.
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
        // A poll waits a moment for the other thread. In a browser a job is done as soon as it is started.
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
