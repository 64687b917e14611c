//! The time that clocks run on. Only Lichess's games use the time of day, which can be corrected at any moment.

use crate::activity::sandbox::Opponent;
use crate::storage::TimeSource;

/// A running clock is looked at every second, so a longer gap, in milliseconds, means that the device slept.
const SLEEP: i64 = 5_000;

/// One moment, in milliseconds on three scales.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub time_of_day: i64,
    /// It is never corrected.
    pub uptime: i64,
    /// The same, but it stands while the program is hidden or asleep.
    pub attended: i64,
}

impl Moment {
    /// Against the computer, a hidden or sleeping program counts as closed. A friend at the same screen may be thinking.
    pub fn against(self, opponent: Opponent) -> i64 {
        match opponent {
            Opponent::BuiltIn(_) | Opponent::Rated(_) | Opponent::Outside => self.attended,
            Opponent::Person | Opponent::Link => self.uptime,
            Opponent::Lichess => self.time_of_day,
        }
    }
}

pub struct Stopwatch {
    uptime: TimeSource,
    last: Moment,
    is_hidden: bool,
}

impl Stopwatch {
    pub fn new(uptime: TimeSource) -> Stopwatch {
        Stopwatch { last: Moment { uptime: uptime(), ..Moment::default() }, uptime, is_hidden: false }
    }

    pub fn read(&mut self, time_of_day: i64) -> Moment {
        let uptime = (self.uptime)();
        let gap = uptime - self.last.uptime;
        let attended_gap = if self.is_hidden || gap > SLEEP { 0 } else { gap };
        self.last = Moment { time_of_day, uptime, attended: self.last.attended + attended_gap };
        self.last
    }

    /// A page hears that it was hidden only once it is back, so the time since the last reading is not counted either.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if is_hidden || self.is_hidden {
            self.last.uptime = (self.uptime)();
        }
        self.is_hidden = is_hidden;
    }
}
