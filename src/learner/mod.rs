//! What a learner has done, as a log of attempts, and all that is derived from it.

mod day;
mod entry;
mod mastery;
mod mistakes;
mod progress;
mod settings;

pub use day::Day;
pub use entry::{Entry, Event, Evidence, Rated, Slips, digest};
pub use mastery::Mastery;
pub use mistakes::{Ailment, Cause, Mistake, Mistakes};
pub use progress::Progress;
pub use settings::{Language, Settings, Theme};
