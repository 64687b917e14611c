//! The writes that a disk does not have yet, in the order in which they were made.

use crate::disk::Disk;
use std::collections::{BTreeMap, HashSet};
use std::io;

/// Between a damaged file's name and that of its copy.
pub const DAMAGED: &str = ".damaged-";

#[derive(Clone, PartialEq)]
pub enum Write {
    Append(String),
    Replace(Vec<u8>),
    Remove,
}

impl Write {
    pub fn carry_out(&self, disk: &dyn Disk, file: &str) -> io::Result<()> {
        match self {
            Write::Append(lines) => disk.append(file, lines),
            Write::Replace(bytes) => disk.replace(file, bytes),
            Write::Remove => disk.remove(file),
        }
    }

    /// What a file holds after this write.
    pub fn applied_to(&self, contents: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match self {
            Write::Append(lines) => {
                let mut bytes = contents.unwrap_or_default();
                if bytes.last().is_some_and(|&byte| byte != b'\n') {
                    bytes.push(b'\n');
                }
                bytes.extend(lines.bytes());
                Some(bytes)
            }
            Write::Replace(bytes) => Some(bytes.clone()),
            Write::Remove => None,
        }
    }

    pub fn size_after(&self, size: u64) -> u64 {
        match self {
            Write::Append(lines) => size + lines.len() as u64,
            Write::Replace(bytes) => bytes.len() as u64,
            Write::Remove => 0,
        }
    }
}

struct Queued {
    serial: u64,
    write: Write,
}

/// It holds one write for each file: a later one is folded into it.
#[derive(Default)]
pub struct WriteQueue {
    by_file: BTreeMap<String, Queued>,
    serial: u64,
    /// A newer version's files. Their writes stay here for good.
    frozen: HashSet<String>,
}

impl WriteQueue {
    pub fn get(&self, file: &str) -> Option<&Write> {
        self.by_file.get(file).map(|queued| &queued.write)
    }

    pub fn push(&mut self, file: &str, write: Write) {
        if write == Write::Remove {
            let inside = format!("{file}/");
            self.by_file.retain(|queued, _| !queued.starts_with(&inside));
        }
        let earlier = self.by_file.remove(file).map(|queued| queued.write);
        let write = match (earlier, write) {
            (Some(Write::Append(first)), Write::Append(second)) => Write::Append(first + &second),
            (Some(earlier), append @ Write::Append(_)) => {
                Write::Replace(append.applied_to(earlier.applied_to(None)).unwrap_or_default())
            }
            (_, write) => write,
        };
        self.serial += 1;
        self.by_file.insert(file.to_owned(), Queued { serial: self.serial, write });
    }

    /// Returns whether that is news.
    pub fn freeze(&mut self, file: &str) -> bool {
        self.frozen.insert(file.to_owned())
    }

    /// The files whose writes begin with `prefix`, each with the rest of its name.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Write)> {
        let from_prefix = self.by_file.range(prefix.to_owned()..);
        from_prefix.map_while(move |(file, queued)| Some((file.strip_prefix(prefix)?, &queued.write)))
    }

    pub fn has_work(&self) -> bool {
        self.by_file.keys().any(|file| !self.frozen.contains(file))
    }

    pub fn files_in_order(&self) -> Vec<String> {
        let mut files: Vec<(&String, &Queued)> = self.by_file.iter().collect();
        files.sort_by_key(|(_, queued)| queued.serial);
        files.into_iter().map(|(file, _)| file.clone()).collect()
    }

    /// The write that may be made now. A damaged file is not replaced before its copy is stored.
    pub fn due(&self, file: &str) -> Option<Write> {
        let write = self.get(file)?;
        let awaits_copy = self.starting_with(&format!("{file}{DAMAGED}")).next().is_some();
        if self.frozen.contains(file) || (awaits_copy && matches!(write, Write::Replace(_))) {
            return None;
        }
        Some(write.clone())
    }

    /// The disk has `done`. What was queued for the file meanwhile stays.
    pub fn finish(&mut self, file: &str, done: &Write) {
        let Some(queued) = self.by_file.get_mut(file) else { return };
        if queued.write == *done {
            self.by_file.remove(file);
        } else if let (Write::Append(lines), Write::Append(written)) = (&mut queued.write, done)
            && lines.starts_with(written)
        {
            lines.drain(..written.len());
        }
    }
}
