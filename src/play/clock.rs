//! Time on timestamps, in milliseconds, so that it does not matter how often it is looked at.

use crate::rules::Side;

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;

/// Counts down while it runs. It never gains time, even if the computer's clock is set back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    left: i64,
    /// When it was last read, if it runs.
    since: Option<i64>,
}

impl Timer {
    pub fn stopped(left: i64) -> Timer {
        Timer { left: left.max(0), since: None }
    }

    /// Takes off the time since the last call, and from `now` on runs or stands.
    pub fn update(&mut self, now: i64, runs: bool) {
        if let Some(since) = self.since {
            let elapsed = now.saturating_sub(since).max(0);
            self.left = self.left.saturating_sub(elapsed).max(0);
        }
        self.since = runs.then_some(now);
    }

    pub fn left(self) -> i64 {
        self.left
    }

    pub fn runs(self) -> bool {
        self.since.is_some()
    }

    /// As a clock shows them: the last second reads 1, not 0.
    pub fn seconds(self) -> i64 {
        self.left.saturating_add(SECOND - 1) / SECOND
    }

    /// How long until `seconds` changes.
    pub fn next_change(self) -> Option<i64> {
        self.runs().then(|| (self.left - 1).rem_euclid(SECOND) + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    timers: [Timer; 2],
    increment: i64,
}

impl Clock {
    pub fn new(minutes: u16, increment_seconds: u16) -> Clock {
        Clock {
            timers: [Timer::stopped(i64::from(minutes) * MINUTE); 2],
            increment: i64::from(increment_seconds) * SECOND,
        }
    }

    pub fn timer(&self, side: Side) -> Timer {
        self.timers[side as usize]
    }

    pub fn increment(&self) -> i64 {
        self.increment
    }

    pub fn left(&self) -> [i64; 2] {
        self.timers.map(Timer::left)
    }

    pub fn running(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.timer(side).runs())
    }

    pub(super) fn update(&mut self, now: i64, running: Option<Side>) {
        for side in Side::BOTH {
            self.timers[side as usize].update(now, running == Some(side));
        }
    }

    pub(super) fn add_increment(&mut self, side: Side) {
        let timer = &mut self.timers[side as usize];
        timer.left = timer.left.saturating_add(self.increment);
    }

    pub(super) fn set(&mut self, left: [i64; 2]) {
        self.timers = left.map(Timer::stopped);
    }
}
