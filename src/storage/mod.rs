//! All that a learner has, as files. Each kind of thing has a module that lists, loads, saves and merges it. A backup is
//! all of them, packed, and a restore is their merges. `docs/formats.md` describes the files.

mod backup;
pub mod games;
pub mod homework;
pub mod keys;
pub mod lessons;
mod library;
pub mod live;
mod log;
mod migrate;
pub mod profiles;
mod queue;
mod restore;
pub mod reviews;
pub mod settings;
mod store;
#[cfg(test)]
mod tests;

pub use backup::{Backup, BackupError, Counts, PackedBackup};
pub use library::{LICHESS_PREFIX, Library, Listing};
pub use log::Profile;
pub use profiles::ProfileSummary;
pub use restore::{Identity, Restore, Restored};
pub use store::{Store, TimeSource, Trouble, Unreadable};

/// Where a profile left off. Its contents are the trainer's; a backup carries the file as it is.
pub const PLACE: &str = "place.ron";

/// The name of a file or folder of one profile.
pub fn profile_path(folder: &str, file: &str) -> String {
    format!("profiles/{folder}/{file}")
}
