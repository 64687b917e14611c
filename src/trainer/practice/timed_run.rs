//! The clock and the count of a timed run.

use crate::coach::Theme;
use crate::play::Timer;

const RUN_MILLISECONDS: i64 = 180_000;
const COUNTDOWN_MILLISECONDS: i64 = 3_000;
/// How long a result stays on show.
const RESULT_SECONDS: f32 = 0.8;
const FIRST_DIFFICULTY: u32 = 500;
const DIFFICULTY_STEP: u32 = 40;
const MOST_STEPS: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub struct TimedRun {
    countdown: Timer,
    timer: Timer,
    solved: u32,
    theme: Option<Theme>,
    result_shown_for: f32,
}

impl TimedRun {
    pub(super) fn new(theme: Option<Theme>) -> TimedRun {
        TimedRun { countdown: Timer::stopped(COUNTDOWN_MILLISECONDS), ..TimedRun::resume(RUN_MILLISECONDS, 0, theme) }
    }

    /// Its clock stands until its puzzle is on show again.
    pub(super) fn resume(left: i64, solved: u32, theme: Option<Theme>) -> TimedRun {
        let timer = Timer::stopped(left.min(RUN_MILLISECONDS));
        TimedRun { countdown: Timer::stopped(0), timer, solved, theme, result_shown_for: 0.0 }
    }

    pub fn timer(self) -> Timer {
        self.timer
    }

    /// Until it has run out, no puzzle is on show.
    pub fn countdown(self) -> Option<Timer> {
        (self.countdown.left() > 0).then_some(self.countdown)
    }

    pub fn solved(self) -> u32 {
        self.solved
    }

    pub fn theme(self) -> Option<Theme> {
        self.theme
    }

    pub fn is_over(self) -> bool {
        self.timer.left() == 0
    }

    /// Of its next puzzle.
    pub(super) fn difficulty(self) -> u16 {
        (FIRST_DIFFICULTY + DIFFICULTY_STEP * self.solved.min(MOST_STEPS)) as u16
    }

    pub(super) fn count_solved(&mut self) {
        self.solved = self.solved.saturating_add(1);
    }

    pub(super) fn start_clock(&mut self, now: i64) {
        if self.countdown.left() > 0 {
            self.countdown.update(now, true);
        } else if !self.is_over() {
            self.timer.update(now, true);
        }
    }

    /// Returns whether its time has just run out.
    pub(super) fn advance_clock(&mut self, now: i64) -> bool {
        if self.countdown.runs() {
            self.countdown.update(now, true);
            self.countdown.update(now, self.countdown.left() > 0);
            self.timer.update(now, !self.countdown.runs());
        }
        if !self.timer.runs() {
            return false;
        }
        self.timer.update(now, true);
        self.timer.update(now, !self.is_over());
        self.is_over()
    }

    /// Returns whether the result has been on show long enough.
    pub(super) fn show_result_for(&mut self, seconds: f32) -> bool {
        self.result_shown_for += seconds;
        self.result_shown_for > RESULT_SECONDS
    }

    pub(super) fn hide_result(&mut self) {
        self.result_shown_for = 0.0;
    }
}
