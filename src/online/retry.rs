//! When a stream is opened again, and when it is left to another copy of the program. Times are in milliseconds.

/// No pause is as long as this, so a time further ahead was noted before the computer's clock was set back.
const BEYOND_ANY_PAUSE: i64 = 60_000;
/// A stream that the server ends sooner than this was most likely ended by a second one.
const SHORT_LIFE: i64 = 15_000;
/// The pause after a failure is this, doubled for each failure in a row.
const BASE_PAUSE: i64 = 250;
const MOST_DOUBLINGS: u32 = 8;

#[derive(Default)]
pub(super) struct Retry {
    pub failures: u32,
    pub due_at: i64,
    /// How many streams in a row the server has ended, each but the first soon after it was opened.
    endings: u32,
}

impl Retry {
    /// The pause doubles up to `longest`, and starts small again after a spell with no failure.
    pub fn fail(&mut self, now: i64, longest: i64) {
        let has_been_well = now - self.due_at > 3 * longest + 10_000;
        self.failures = if has_been_well { 1 } else { self.failures.saturating_add(1) };
        self.due_at = now + (BASE_PAUSE << self.failures.min(MOST_DOUBLINGS)).min(longest);
    }

    /// The server has ended a stream in good order, as it does when the same account opens another.
    pub fn note_ending(&mut self, lifetime: i64) {
        self.endings = if lifetime < SHORT_LIFE { self.endings + 1 } else { 1 };
    }

    /// Two copies that both opened their stream again would end each other's for ever. The one that was there first
    /// is ended twice first, and gives way.
    pub fn has_given_way(&self) -> bool {
        self.endings >= 2
    }

    pub fn is_due(&self, now: i64) -> bool {
        !self.has_given_way() && (self.due_at <= now || self.due_at > now + BEYOND_ANY_PAUSE)
    }

    /// The other copy has been ended once by then, so it gives way before this one does again.
    pub fn take_over(&mut self) {
        *self = Retry::default();
    }
}
