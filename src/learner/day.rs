//! Days as the learner's own calendar counts them.

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};

/// Days since 1 January 1970, in local time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Day(i32);

/// Milliseconds since 1970 on the learner's own clock.
fn local_time(at: i64) -> i64 {
    let moment = DateTime::from_timestamp_millis(at.clamp(0, 100_000 * Day::MILLISECONDS)).unwrap_or_default();
    moment.with_timezone(&Local).naive_local().and_utc().timestamp_millis()
}

impl Day {
    pub const MILLISECONDS: i64 = 86_400_000;

    /// `at` is in milliseconds since 1970.
    pub fn of(at: i64) -> Day {
        Day(local_time(at).div_euclid(Day::MILLISECONDS) as i32)
    }

    pub fn days_since(self, earlier: Day) -> i32 {
        self.0.saturating_sub(earlier.0)
    }

    /// The milliseconds from `now` to midnight, if the clocks do not change before then.
    pub fn left_at(now: i64) -> i64 {
        Day::MILLISECONDS - local_time(now).rem_euclid(Day::MILLISECONDS)
    }

    /// Its start, as if the learner lived on UTC. Two days are thus always a whole number of days apart.
    pub fn start(self) -> DateTime<chrono::Utc> {
        DateTime::from_timestamp_millis(i64::from(self.0) * Day::MILLISECONDS).unwrap_or_default()
    }

    /// Monday to Sunday.
    pub fn week(self) -> [Day; 7] {
        // Day 0 was a Thursday.
        let monday = self.0 - (self.0 + 3).rem_euclid(7);
        std::array::from_fn(|index| Day(monday + index as i32))
    }

    /// As PGN writes a date.
    pub fn tag(self) -> String {
        use chrono::Datelike;
        let date = self.start();
        format!("{:04}.{:02}.{:02}", date.year(), date.month(), date.day())
    }
}
