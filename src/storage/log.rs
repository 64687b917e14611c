//! One learner's log of attempts, with the progress that is derived from it.

use super::{Store, Unreadable, profile_path};
use crate::learner::{Day, Evidence, LogEntry, LogEvent, Progress, digest};
use std::collections::HashSet;

pub(super) const LOG: &str = "attempts.jsonl";

pub struct Profile {
    folder: String,
    name: String,
    /// In the order of the log, each id once.
    entries: Vec<LogEntry>,
    ids: HashSet<String>,
    progress: Progress,
    /// The log's size when it was last read or written here. Any other size means that another copy wrote to it.
    size: u64,
}

/// The entry that names a profile now.
fn latest_name(entries: &[LogEntry]) -> Option<&LogEntry> {
    entries.iter().filter(|entry| entry.name().is_some()).max_by_key(|entry| entry.at)
}

/// `None` if the entries are no profile.
pub(super) fn name_in(entries: &[LogEntry]) -> Option<&str> {
    latest_name(entries)?.name()
}

pub(super) fn read_entries(store: &Store, folder: &str) -> Result<Vec<LogEntry>, Unreadable> {
    let file = profile_path(folder, LOG);
    let bytes = store.read(&file)?.unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let reading = LogEntry::read_all(&text);
    if reading.newer {
        store.freeze(&file);
    } else if reading.damaged {
        let damage: String = text.lines().filter(|line| LogEntry::read_all(line).damaged).collect();
        store.keep_aside(&file, &bytes, damage.as_bytes());
    }
    Ok(reading.entries)
}

impl Profile {
    /// `name` is for a folder that has no log yet.
    pub fn open(store: &Store, folder: &str, name: &str) -> Result<Profile, Unreadable> {
        let size = store.watch_size(&profile_path(folder, LOG))?;
        let entries = read_entries(store, folder)?;
        Ok(Profile {
            folder: folder.to_owned(),
            name: name_in(&entries).unwrap_or(name).to_owned(),
            ids: entries.iter().map(|entry| entry.id.clone()).collect(),
            progress: Progress::of(&entries, store.now()),
            entries,
            size,
        })
    }

    /// Nothing is stored until it is registered.
    pub fn new(store: &mut Store, name: &str) -> Profile {
        Profile {
            folder: store.new_id()[..16].to_owned(),
            name: name.to_owned(),
            entries: Vec::new(),
            ids: HashSet::new(),
            progress: Progress::default(),
            size: 0,
        }
    }

    pub fn folder(&self) -> &str {
        &self.folder
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(super) fn entries(&self) -> &[LogEntry] {
        &self.entries
    }

    pub(super) fn log_size(&self) -> u64 {
        self.size
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    /// Whether `record_once` has been called for this subject.
    pub fn has_recorded(&self, subject: &str) -> bool {
        self.has(&digest(subject.as_bytes()))
    }

    /// The random ids of its names, oldest first. The first is the profile's id, and any other may have been that of a
    /// profile that was merged into it.
    pub fn identities(&self) -> Vec<&str> {
        let mut names: Vec<&LogEntry> = self.entries.iter().filter(|entry| entry.is_identity()).collect();
        names.sort_by_key(|entry| (entry.at, &entry.id));
        names.into_iter().map(|entry| entry.id.as_str()).collect()
    }

    /// It only grows.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[cfg(test)]
    pub fn attempts(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_attempt()).count()
    }

    /// A file or folder of this profile's.
    pub fn path(&self, file: &str) -> String {
        profile_path(&self.folder, file)
    }

    pub(super) fn is_registered(&self) -> bool {
        latest_name(&self.entries).is_some()
    }

    /// Takes in what another running copy has added. If the log cannot be read just now, what is known here stays.
    pub fn refresh(&mut self, store: &Store) {
        let has_changed = store.watch_size(&self.path(LOG)).is_ok_and(|size| size != self.size);
        if has_changed && let Ok(fresh) = Profile::open(store, &self.folder, &self.name) {
            *self = fresh;
        }
    }

    /// Makes the profile known, and gives it its random id, if that is still to do.
    pub fn register(&mut self, store: &mut Store) {
        if self.entries.iter().any(LogEntry::is_identity) {
            return;
        }
        self.refresh(store);
        if !self.entries.iter().any(LogEntry::is_identity) {
            self.rename(store, &self.name.clone());
        }
    }

    pub fn rename(&mut self, store: &mut Store, name: &str) {
        self.refresh(store);
        let after = latest_name(&self.entries).map_or(0, |entry| entry.at.saturating_add(1));
        let event = LogEvent::Named { name: name.to_owned() };
        let entry = LogEntry::new(store.new_id(), store.now().max(after), event, Evidence::default());
        self.append(store, entry);
        name.clone_into(&mut self.name);
    }

    /// The attempts at one task keep their order, even if the clock is set back between them.
    pub fn record(&mut self, store: &mut Store, event: LogEvent, evidence: Evidence) {
        let now = store.now();
        let ahead = self.entries.iter().filter(|entry| (now..now + Day::MILLISECONDS).contains(&entry.at));
        let at = ahead.filter(|entry| entry.event.is_at_same_task(&event)).map(|entry| entry.at).max();
        let entry = LogEntry::new(store.new_id(), at.unwrap_or(now), event, evidence);
        self.record_entry(store, entry);
    }

    /// Records what `subject` names only the first time, on whichever computer that was.
    pub fn record_once(&mut self, store: &mut Store, subject: &str, event: LogEvent, evidence: Evidence) {
        self.record_entry(store, LogEntry::about(subject, store.now(), event, evidence));
    }

    /// For an entry that is dated now.
    pub fn record_entry(&mut self, store: &mut Store, entry: LogEntry) {
        self.register(store);
        self.refresh(store);
        if !self.has(&entry.id) {
            self.append(store, entry);
        }
    }

    fn append(&mut self, store: &Store, entry: LogEntry) {
        let line = entry.line();
        store.append(&self.path(LOG), &line);
        self.size += line.len() as u64;
        self.progress.add(&entry, Day::of(entry.at));
        self.ids.insert(entry.id.clone());
        self.entries.push(entry);
    }

    /// Adds the entries that are new here, whatever their dates.
    pub fn merge(&mut self, store: &Store, entries: &[LogEntry]) {
        let mut lines = String::new();
        for entry in entries {
            if self.ids.insert(entry.id.clone()) {
                lines += &entry.line();
                self.entries.push(entry.clone());
            }
        }
        if lines.is_empty() {
            return;
        }
        store.append(&self.path(LOG), &lines);
        self.size += lines.len() as u64;
        self.progress = Progress::of(&self.entries, store.now());
        if let Some(name) = name_in(&self.entries) {
            self.name = name.to_owned();
        }
    }
}
