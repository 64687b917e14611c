//! A disk in memory for the tests, which fails to order and notes what is read. Its clones share their files.

use super::{Disk, MemoryDisk};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone, Default)]
pub struct FaultyDisk {
    memory: Arc<MemoryDisk>,
    faults: Arc<Mutex<Faults>>,
    reads: Arc<Mutex<Vec<String>>>,
    gate: Arc<Mutex<()>>,
}

/// Each strikes the files whose names contain it.
#[derive(Default)]
struct Faults {
    reading: Option<String>,
    writing: Option<String>,
}

fn strike(fault: &Option<String>, name: &str, kind: io::ErrorKind) -> io::Result<()> {
    match fault {
        Some(part) if name.contains(part) => Err(kind.into()),
        _ => Ok(()),
    }
}

impl FaultyDisk {
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.memory.files().clone()
    }

    pub fn fail_reading(&self, part_of_name: &str) {
        self.faults.lock().unwrap().reading = Some(part_of_name.to_owned());
    }

    pub fn fail_writing(&self, part_of_name: &str) {
        self.faults.lock().unwrap().writing = Some(part_of_name.to_owned());
    }

    pub fn mend(&self) {
        *self.faults.lock().unwrap() = Faults::default();
    }

    /// Every use of the disk waits until the guard is dropped.
    pub fn stall(&self) -> MutexGuard<'_, ()> {
        self.gate.lock().unwrap()
    }

    /// The files that have been read since the last call.
    pub fn take_reads(&self) -> Vec<String> {
        std::mem::take(&mut self.reads.lock().unwrap())
    }

    fn may_read(&self, name: &str) -> io::Result<()> {
        drop(self.stall());
        strike(&self.faults.lock().unwrap().reading, name, io::ErrorKind::PermissionDenied)
    }

    fn may_write(&self, name: &str) -> io::Result<()> {
        drop(self.stall());
        strike(&self.faults.lock().unwrap().writing, name, io::ErrorKind::StorageFull)
    }
}

impl Disk for FaultyDisk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.may_read(name)?;
        self.reads.lock().unwrap().push(name.to_owned());
        self.memory.read(name)
    }

    fn append(&self, name: &str, lines: &str) -> io::Result<()> {
        self.may_write(name)?;
        self.memory.append(name, lines)
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.may_write(name)?;
        self.memory.replace(name, bytes)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.may_read(folder)?;
        self.memory.list(folder)
    }

    fn size(&self, name: &str) -> io::Result<u64> {
        self.may_read(name)?;
        self.memory.size(name)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        drop(self.stall());
        self.memory.remove(name)
    }
}
