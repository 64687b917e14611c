//! Files that last as long as the program runs, for a learner who goes on although the real ones cannot be read.

use super::Disk;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct MemoryDisk {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl MemoryDisk {
    pub(super) fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Disk for MemoryDisk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(name).cloned())
    }

    fn append(&self, name: &str, lines: &str) -> io::Result<()> {
        self.files().entry(name.to_owned()).or_default().extend(lines.bytes());
        Ok(())
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = format!("{folder}/");
        let files = self.files();
        let inside = files.keys().filter_map(|name| name.strip_prefix(&prefix)?.split('/').next());
        let names: BTreeSet<&str> = inside.collect();
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    fn size(&self, name: &str) -> io::Result<u64> {
        Ok(self.files().get(name).map_or(0, |bytes| bytes.len() as u64))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let prefix = format!("{name}/");
        self.files().retain(|file, _| file != name && !file.starts_with(&prefix));
        Ok(())
    }
}
