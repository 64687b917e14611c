//! The one way to the disk. A write that fails waits to be tried again, a damaged file is copied aside before anything
//! replaces it, and a newer version's file is never written to. A file that cannot be read is an error, never "no file".
//!
//! In the desktop's window a thread does the writing, and looks again at the files that are watched.

use super::queue::{DAMAGED, Write, WriteQueue};
use crate::content::puzzle::PuzzleStoreError;
use crate::content::{declared_format, from_ron};
use crate::disk::{Backlog, Disk};
use crate::learner::digest;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Gives milliseconds.
pub type TimeSource = Arc<dyn Fn() -> i64 + Send + Sync>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub file: String,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Unreadable(Unreadable),
    Damaged { file: String, aside: String },
    Newer { file: String },
    PuzzleStore(PuzzleStoreError),
}

/// Our own files are UTF-8, unless an editor has saved one with a byte order mark that says otherwise.
pub(super) fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

fn unreadable(file: &str, error: &io::Error) -> Unreadable {
    Unreadable { file: file.to_owned(), cause: error.to_string() }
}

#[derive(Default)]
struct StoreState {
    queue: WriteQueue,
    /// Why a write failed, until all have succeeded.
    failure: Option<String>,
    troubles: Vec<Trouble>,
    /// The watched files as they were last seen, with our own writes.
    watched_contents: HashMap<String, Option<Vec<u8>>>,
    watched_sizes: HashMap<String, u64>,
    /// The watched files that the thread is to look at again.
    to_check: BTreeSet<String>,
}

struct Shared {
    disk: Box<dyn Disk>,
    state: Mutex<StoreState>,
    /// Held by whoever works through the queue.
    writing: Mutex<()>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, StoreState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_queue(&self) {
        let _writing = self.writing.lock();
        let files = self.state().queue.files_in_order();
        let mut failure = None;
        for file in files {
            let Some(write) = self.state().queue.due(&file) else { continue };
            match write.carry_out(self.disk.as_ref(), &file) {
                Ok(()) => self.state().queue.finish(&file, &write),
                Err(error) => failure = Some(format!("{file}: {error}")),
            }
        }
        self.state().failure = failure;
    }

    /// A file with a write in the queue is passed over, since the disk is behind us there.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    fn check_watched_files(&self) {
        let _writing = self.writing.lock();
        let files = std::mem::take(&mut self.state().to_check);
        for file in files {
            let wants_contents = self.state().watched_contents.contains_key(&file);
            if wants_contents && let Ok(contents) = self.disk.read(&file) {
                let mut state = self.state();
                if state.queue.get(&file).is_none() {
                    state.watched_contents.insert(file, contents);
                }
            } else if !wants_contents && let Ok(size) = self.disk.size(&file) {
                let mut state = self.state();
                if state.queue.get(&file).is_none() {
                    state.watched_sizes.insert(file, size);
                }
            }
        }
    }
}

pub struct Store {
    shared: Arc<Shared>,
    /// Wakes the thread that writes, if there is one.
    writer: Option<Sender<()>>,
    clock: TimeSource,
    random: fastrand::Rng,
}

impl Store {
    /// Every write is tried before its call returns.
    pub fn new(disk: Box<dyn Disk>, clock: TimeSource, seed: u64) -> Store {
        let shared = Shared { disk, state: Mutex::default(), writing: Mutex::default() };
        Store { shared: Arc::new(shared), writer: None, clock, random: fastrand::Rng::with_seed(seed) }
    }

    /// From now on a thread does the writing. It ends with the last handle on this store.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn write_in_background(&mut self) {
        let (writer, wakes) = std::sync::mpsc::channel();
        let shared = Arc::clone(&self.shared);
        std::thread::spawn(move || {
            while wakes.recv().is_ok() {
                // One pass serves all that have come meanwhile.
                wakes.try_iter().for_each(drop);
                shared.write_queue();
                shared.check_watched_files();
            }
        });
        self.writer = Some(writer);
    }

    /// Another handle on the same files, for a job.
    pub fn fork(&mut self) -> Store {
        Store {
            shared: Arc::clone(&self.shared),
            writer: self.writer.clone(),
            clock: Arc::clone(&self.clock),
            random: self.random.fork(),
        }
    }

    /// A store on other files, with the same clock.
    pub fn on_disk(&mut self, disk: Box<dyn Disk>) -> Store {
        Store::new(disk, Arc::clone(&self.clock), self.random.u64(..))
    }

    /// Milliseconds since 1970.
    pub fn now(&self) -> i64 {
        (self.clock)()
    }

    pub fn random(&mut self) -> &mut fastrand::Rng {
        &mut self.random
    }

    /// 32 random hex digits.
    pub fn new_id(&mut self) -> String {
        format!("{:032x}", self.random.u128(..))
    }

    pub fn report(&self, trouble: Trouble) {
        let troubles = &mut self.shared.state().troubles;
        if !troubles.contains(&trouble) {
            troubles.push(trouble);
        }
    }

    /// For a caller that can go on without the file. The learner is told.
    pub fn or_report<T>(&self, read: Result<T, Unreadable>) -> Option<T> {
        match read {
            Ok(value) => Some(value),
            Err(unreadable) => {
                self.report(Trouble::Unreadable(unreadable));
                None
            }
        }
    }

    pub fn take_troubles(&self) -> Vec<Trouble> {
        std::mem::take(&mut self.shared.state().troubles)
    }

    pub fn backlog(&self) -> Backlog {
        let state = self.shared.state();
        match &state.failure {
            Some(cause) => Backlog::Failed(cause.clone()),
            None if state.queue.has_work() => Backlog::Writing,
            None => self.shared.disk.backlog(),
        }
    }

    /// With the writes that are still waiting. Lines that are being appended just now may come twice.
    pub fn read(&self, file: &str) -> Result<Option<Vec<u8>>, Unreadable> {
        let waiting = self.shared.state().queue.get(file).cloned();
        let stored = match waiting {
            Some(Write::Replace(_) | Write::Remove) => None,
            Some(Write::Append(_)) | None => self.shared.disk.read(file).map_err(|error| unreadable(file, &error))?,
        };
        if let Some(write) = waiting {
            return Ok(write.applied_to(stored));
        }
        let mut state = self.shared.state();
        if state.queue.get(file).is_none()
            && let Some(watched) = state.watched_contents.get_mut(file)
        {
            watched.clone_from(&stored);
        }
        Ok(stored)
    }

    pub fn read_text(&self, file: &str) -> Result<Option<String>, Unreadable> {
        Ok(self.read(file)?.map(|bytes| text_of(&bytes)))
    }

    /// With the writes that are still waiting.
    pub fn size(&self, file: &str) -> Result<u64, Unreadable> {
        let waiting = self.shared.state().queue.get(file).cloned();
        let stored = self.shared.disk.size(file).map_err(|error| unreadable(file, &error))?;
        Ok(waiting.map_or(stored, |write| write.size_after(stored)))
    }

    /// With the files that are still waiting to be written.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, Unreadable> {
        let mut added = BTreeSet::new();
        let mut removed = BTreeSet::new();
        for (rest, write) in self.shared.state().queue.starting_with(&format!("{folder}/")) {
            if *write == Write::Remove {
                removed.insert(rest.to_owned());
            } else {
                added.extend(rest.split('/').next().map(str::to_owned));
            }
        }
        let stored = self.shared.disk.list(folder).map_err(|error| unreadable(folder, &error))?;
        added.extend(stored.into_iter().filter(|name| !removed.contains(name)));
        Ok(added.into_iter().collect())
    }

    /// For a file that is looked at again and again to notice another copy's changes. With a writing thread, only the
    /// first call waits for the disk, and the others give what was there at the call before.
    pub fn watch(&self, file: &str) -> Result<Option<Vec<u8>>, Unreadable> {
        let known = self.shared.state().watched_contents.get(file).cloned();
        if let Some(contents) = known {
            self.check_again(file);
            return Ok(contents);
        }
        let contents = self.read(file)?;
        if self.writer.is_some() {
            self.shared.state().watched_contents.insert(file.to_owned(), contents.clone());
        }
        Ok(contents)
    }

    /// As `watch`, for a file that only grows.
    pub fn watch_size(&self, file: &str) -> Result<u64, Unreadable> {
        let known = self.shared.state().watched_sizes.get(file).copied();
        if let Some(size) = known {
            self.check_again(file);
            return Ok(size);
        }
        let size = self.size(file)?;
        if self.writer.is_some() {
            self.shared.state().watched_sizes.insert(file.to_owned(), size);
        }
        Ok(size)
    }

    fn check_again(&self, file: &str) {
        self.shared.state().to_check.insert(file.to_owned());
        self.retry();
    }

    /// Marks a file as a newer version's.
    pub fn freeze(&self, file: &str) {
        let is_news = self.shared.state().queue.freeze(file);
        if is_news {
            self.report(Trouble::Newer { file: file.to_owned() });
        }
    }

    /// Copies a damaged file aside, once for each distinct `damage`.
    pub fn keep_aside(&self, file: &str, bytes: &[u8], damage: &[u8]) {
        let aside = format!("{file}{DAMAGED}{}", &digest(damage)[..8]);
        if !matches!(self.size(&aside), Ok(1..)) {
            self.write(&aside, bytes.to_vec());
            self.report(Trouble::Damaged { file: file.to_owned(), aside });
        }
    }

    /// Reads a RON file. `format` is the newest that this version knows.
    pub fn load<T: DeserializeOwned>(&self, file: &str, format: u32) -> Result<Option<T>, Unreadable> {
        Ok(self.read(file)?.and_then(|bytes| self.parse(file, &bytes, format)))
    }

    /// Our RON files have one field to a line. From a damaged one, each line that still parses is kept.
    pub fn parse<T: DeserializeOwned>(&self, file: &str, bytes: &[u8], format: u32) -> Option<T> {
        let text = text_of(bytes);
        let is_newer = declared_format(&text).is_some_and(|found| found > format);
        if is_newer {
            self.freeze(file);
        }
        if let Ok(value) = from_ron(&text) {
            return Some(value);
        }
        if !is_newer {
            self.keep_aside(file, bytes, bytes);
        }
        let mut fields = String::new();
        for line in text.lines().take(200) {
            let longer = format!("{fields}{},\n", line.trim().trim_end_matches(','));
            if from_ron::<T>(&format!("({longer})")).is_ok() {
                fields = longer;
            }
        }
        from_ron(&format!("({fields})")).ok()
    }

    pub fn save(&self, file: &str, value: &impl Serialize) {
        self.write(file, to_ron(value).into_bytes());
    }

    pub fn write(&self, file: &str, bytes: Vec<u8>) {
        self.enqueue(file, Write::Replace(bytes));
    }

    pub fn append(&self, file: &str, lines: &str) {
        self.enqueue(file, Write::Append(lines.to_owned()));
    }

    /// A file, or a folder with all that is in it.
    pub fn remove(&self, name: &str) {
        self.enqueue(name, Write::Remove);
    }

    fn enqueue(&self, file: &str, write: Write) {
        let mut state = self.shared.state();
        if let Some(contents) = state.watched_contents.get_mut(file) {
            *contents = write.applied_to(contents.take());
        }
        if let Some(size) = state.watched_sizes.get_mut(file) {
            *size = write.size_after(*size);
        }
        state.queue.push(file, write);
        drop(state);
        self.retry();
    }

    /// Has every waiting write tried.
    pub fn retry(&self) {
        match &self.writer {
            Some(writer) => _ = writer.send(()),
            None => self.shared.write_queue(),
        }
    }

    /// Tries every waiting write before it returns. The error is why one failed.
    pub fn flush(&self) -> Result<(), String> {
        self.shared.write_queue();
        match self.backlog() {
            Backlog::Failed(cause) => Err(cause),
            Backlog::None | Backlog::Writing => Ok(()),
        }
    }
}

/// One field to a line.
pub fn to_ron(value: &impl Serialize) -> String {
    let config = ron::ser::PrettyConfig::new().depth_limit(1).new_line("\n");
    ron::ser::to_string_pretty(value, config).expect("our own types can be written as RON") + "\n"
}
