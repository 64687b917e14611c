//! One learner's folder, and the log of attempts in it.

use super::{Day, Entry, Event, Evidence, Progress, Store, digest};
use std::collections::HashSet;

const LOG: &str = "attempts.jsonl";

#[derive(Clone)]
pub struct Profile {
    folder: String,
    name: String,
    /// In the order of the log, each id once.
    entries: Vec<Entry>,
    ids: HashSet<String>,
    progress: Progress,
    /// The log's size when it was last read or written here. Any other size means that another copy wrote to it.
    size: u64,
}

/// The entry that names a profile now.
pub(super) fn latest_name(entries: &[Entry]) -> Option<&Entry> {
    entries.iter().filter(|entry| entry.name().is_some()).max_by_key(|entry| entry.at)
}

impl Profile {
    /// `name` is for a folder that has no log yet.
    fn open(store: &mut Store, folder: &str, name: &str) -> Profile {
        let log = format!("profiles/{folder}/{LOG}");
        let size = store.log_size(&log);
        let mut entries = store.read_log(&log);
        let mut ids = HashSet::new();
        entries.retain(|entry| ids.insert(entry.id.clone()));
        let name = latest_name(&entries).and_then(Entry::name).unwrap_or(name).to_owned();
        let progress = Progress::of(&entries, store.now());
        Profile { folder: folder.to_owned(), name, entries, ids, progress, size }
    }

    /// The profile in one of the folders that exist.
    pub fn in_folder(store: &mut Store, folder: &str) -> Option<Profile> {
        let exists = store.list("profiles").iter().any(|found| found == folder);
        exists.then(|| Profile::open(store, folder, "")).filter(Profile::is_registered)
    }

    /// The profile of this name, or a new one. A new one's folder follows from its name where it can, so that two
    /// copies that start together share it.
    pub fn named(store: &mut Store, name: &str) -> Profile {
        let usual = Profile::open(store, &digest(name.as_bytes()), name);
        if usual.is_registered() && usual.name == name {
            return usual;
        }
        match Profile::all(store).into_iter().find(|profile| profile.name == name) {
            Some(profile) => profile,
            None if usual.name == name => usual,
            None => Profile::new(store, name),
        }
    }

    /// Nothing is stored until it is registered.
    pub fn new(store: &mut Store, name: &str) -> Profile {
        let folder = store.new_id();
        Profile::open(store, &folder[..16], name)
    }

    /// By name.
    pub fn all(store: &mut Store) -> Vec<Profile> {
        let folders = store.list("profiles");
        let mut profiles: Vec<Profile> = folders.iter().map(|folder| Profile::open(store, folder, "")).collect();
        profiles.retain(Profile::is_registered);
        profiles.sort_by(|a, b| a.name.cmp(&b.name));
        profiles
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

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    /// The random id of its first name. Empty until it is registered.
    pub fn identity(&self) -> &str {
        let names = self.entries.iter().filter(|entry| entry.is_identity());
        names.min_by_key(|entry| (entry.at, &entry.id)).map_or("", |entry| &entry.id)
    }

    /// It only grows.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn attempts(&self) -> usize {
        self.entries.iter().filter(|entry| entry.name().is_none()).count()
    }

    /// A file or folder of this profile's.
    pub fn path(&self, file: &str) -> String {
        format!("profiles/{}/{file}", self.folder)
    }

    fn is_registered(&self) -> bool {
        latest_name(&self.entries).is_some()
    }

    /// Takes in what another running copy has added.
    pub fn refresh(&mut self, store: &mut Store) {
        if store.log_size(&self.path(LOG)) != self.size {
            *self = Profile::open(store, &self.folder, &self.name);
        }
    }

    /// Makes the profile known, and gives it its random id, if that is still to do.
    pub fn register(&mut self, store: &mut Store) {
        self.refresh(store);
        if !self.entries.iter().any(Entry::is_identity) {
            self.rename(store, &self.name.clone());
        }
    }

    pub fn rename(&mut self, store: &mut Store, name: &str) {
        self.refresh(store);
        let after = latest_name(&self.entries).map_or(0, |entry| entry.at.saturating_add(1));
        let event = Event::Named { name: name.to_owned() };
        let entry = Entry::new(store.new_id(), store.now().max(after), event, Evidence::default());
        self.append(store, entry);
        name.clone_into(&mut self.name);
    }

    pub fn record(&mut self, store: &mut Store, event: Event, evidence: Evidence) {
        let id = store.new_id();
        self.record_as(store, id, event, evidence);
    }

    /// Records what `subject` names only the first time, on whichever computer that was.
    pub fn record_once(&mut self, store: &mut Store, subject: &str, event: Event, evidence: Evidence) {
        self.record_as(store, digest(subject.as_bytes()), event, evidence);
    }

    fn record_as(&mut self, store: &mut Store, id: String, event: Event, evidence: Evidence) {
        self.register(store);
        if !self.has(&id) {
            self.append(store, Entry::new(id, store.now(), event, evidence));
        }
    }

    fn append(&mut self, store: &mut Store, entry: Entry) {
        let line = entry.line();
        store.append(&self.path(LOG), &line);
        self.size += line.len() as u64;
        self.progress.add(&entry, Day::of(entry.at));
        self.ids.insert(entry.id.clone());
        self.entries.push(entry);
    }

    /// Adds the entries that are new here.
    pub(super) fn take_in(&mut self, store: &mut Store, entries: &[Entry]) {
        self.refresh(store);
        let lines: String = entries.iter().filter(|entry| !self.has(&entry.id)).map(Entry::line).collect();
        if !lines.is_empty() {
            store.append(&self.path(LOG), &lines);
            self.refresh(store);
        }
    }

    /// The whole log as one file, with the present name first.
    pub fn export(&mut self, store: &mut Store) -> String {
        self.register(store);
        let name = latest_name(&self.entries);
        let rest = self.entries.iter().filter(|entry| name.is_none_or(|name| name.id != entry.id));
        name.into_iter().chain(rest).map(Entry::line).collect()
    }
}
