//! The profiles of a device: finding, listing and deleting them.

use super::log::{LOG, name_in, read_entries};
use super::store::to_ron;
use super::{Profile, Store, Unreadable, profile_path};
use crate::content::from_ron;
use crate::learner::{Day, LogEntry, Progress, Settings, digest};
use serde::{Deserialize, Serialize};

const SUMMARY: &str = "summary.ron";
/// Holds a file for each deleted profile, so that a copy of the program that still has one open cannot bring it back.
const DELETED: &str = "deleted";

/// What a list shows of a profile. It is stored only to save reading the log, and holds while the log keeps its size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProfileSummary {
    #[serde(skip)]
    pub folder: String,
    log_size: u64,
    pub name: String,
    pub points: u64,
    pub last_day: Option<Day>,
    /// The random ids of its names.
    pub(super) identities: Vec<String>,
    /// Every name that it has had.
    pub(super) names: Vec<String>,
}

impl ProfileSummary {
    pub(super) fn of_entries(folder: &str, entries: &[LogEntry], progress: &Progress) -> ProfileSummary {
        ProfileSummary {
            folder: folder.to_owned(),
            log_size: 0,
            name: name_in(entries).unwrap_or_default().to_owned(),
            points: progress.points(),
            last_day: progress.last_day(),
            identities: entries.iter().filter(|entry| entry.is_identity()).map(|entry| entry.id.clone()).collect(),
            names: entries.iter().filter_map(LogEntry::name).map(str::to_owned).collect(),
        }
    }

    pub fn of(profile: &Profile) -> ProfileSummary {
        ProfileSummary {
            log_size: profile.log_size(),
            name: profile.name().to_owned(),
            ..ProfileSummary::of_entries(profile.folder(), profile.entries(), profile.progress())
        }
    }

    /// `None` if the folder holds no profile.
    pub fn load(store: &Store, folder: &str) -> Result<Option<ProfileSummary>, Unreadable> {
        let log_size = store.size(&profile_path(folder, LOG))?;
        let text = store.read_text(&profile_path(folder, SUMMARY)).ok().flatten();
        let stored = text.and_then(|text| from_ron::<ProfileSummary>(&text).ok());
        if let Some(summary) = stored.filter(|summary| summary.log_size == log_size) {
            return Ok(Some(ProfileSummary { folder: folder.to_owned(), ..summary }));
        }
        let entries = read_entries(store, folder)?;
        if name_in(&entries).is_none() {
            return Ok(None);
        }
        let progress = Progress::of(&entries, store.now());
        Ok(Some(ProfileSummary { log_size, ..ProfileSummary::of_entries(folder, &entries, &progress) }))
    }

    pub fn save(&self, store: &Store) {
        let file = profile_path(&self.folder, SUMMARY);
        let text = to_ron(self);
        if store.read_text(&file).ok().flatten().as_ref() != Some(&text) {
            store.write(&file, text.into_bytes());
        }
    }
}

/// The folders that may hold a profile.
pub fn folders(store: &Store) -> Result<Vec<String>, Unreadable> {
    let deleted = store.list(DELETED)?;
    let mut folders = store.list("profiles")?;
    folders.retain(|folder| !deleted.contains(folder));
    Ok(folders)
}

/// By name. One log at a time is in memory.
pub fn summaries(store: &Store) -> Result<Vec<ProfileSummary>, Unreadable> {
    let mut summaries = Vec::new();
    for folder in folders(store)? {
        summaries.extend(ProfileSummary::load(store, &folder)?);
    }
    summaries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(summaries)
}

pub fn in_folder(store: &Store, folder: &str) -> Result<Option<Profile>, Unreadable> {
    if !folders(store)?.iter().any(|known| known == folder) {
        return Ok(None);
    }
    Ok(Some(Profile::open(store, folder, "")?).filter(Profile::is_registered))
}

/// The profile of this name, or a new one. A new one's folder follows from its name where it can, so that two copies
/// that start together share it.
pub fn named(store: &mut Store, name: &str) -> Result<Profile, Unreadable> {
    let usual_folder = digest(name.as_bytes());
    let usual = Profile::open(store, &usual_folder, name)?;
    let is_free = usual.name() == name && !store.list(DELETED)?.contains(&usual_folder);
    if is_free && usual.is_registered() {
        return Ok(usual);
    }
    match summaries(store)?.into_iter().find(|summary| summary.name == name) {
        Some(namesake) => Profile::open(store, &namesake.folder, name),
        None if is_free => Ok(usual),
        None => Ok(Profile::new(store, name)),
    }
}

/// The profile that was last in use, unless another is `wanted` by name.
pub fn to_start_with(store: &mut Store, settings: &Settings, wanted: Option<&str>) -> Result<Profile, Unreadable> {
    match in_folder(store, &settings.profile_folder)? {
        Some(last) if wanted.is_none_or(|name| name == last.name()) => Ok(last),
        _ => named(store, wanted.unwrap_or(&settings.profile)),
    }
}

/// The folder goes first, which makes room on a full disk.
pub fn delete(store: &Store, folder: &str) {
    store.remove(&format!("profiles/{folder}"));
    store.write(&format!("{DELETED}/{folder}"), b"deleted\n".to_vec());
}

/// Whether another copy of the program has deleted it.
pub fn is_deleted(store: &Store, folder: &str) -> bool {
    matches!(store.watch_size(&format!("{DELETED}/{folder}")), Ok(1..))
}

/// Removes what a copy wrote before it noticed that its profile was deleted.
pub fn sweep(store: &Store) -> Result<(), Unreadable> {
    let deleted = store.list(DELETED)?;
    for folder in store.list("profiles")? {
        if deleted.contains(&folder) {
            store.remove(&format!("profiles/{folder}"));
        }
    }
    Ok(())
}
