//! What a learner has done, as a log of attempts, and all that is derived from it.

mod day;
mod entry;
mod grades;
mod improvement;
mod insights;
mod mastery;
mod mistakes;
mod progress;
mod repertoire;
mod settings;
mod skills;
mod standing;
mod summary;

pub use day::Day;
pub use entry::{Evidence, LogEntry, LogEvent, Rated, Slips, digest};
pub use grades::{GradeRecords, MATCH_GAMES, MatchScore, Sitting, SittingState, TestAnswer};
pub use improvement::Improvement;
pub use insights::{CauseInsight, Insights, Occurrence, Results, SummarisedGame, Trend};
pub use mastery::Mastery;
pub use mistakes::{Mistake, Mistakes, OwnMistake};
pub use progress::Progress;
pub use repertoire::{Departure, Repertoire};
pub use settings::{ColourTheme, Language, Settings};
pub use skills::{SkillLevels, SkillPractice};
pub use standing::Standing;
pub use summary::GameSummary;
