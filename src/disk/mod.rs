//! Where files live: a folder, a browser's database, or memory. Names use `/` and are never made from a user's text.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(test)]
mod faulty;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;

#[cfg(test)]
pub use faulty::FaultyDisk;
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{forgive_unsupported, write_whole};
pub use memory::MemoryDisk;

use std::io;
use std::path::Path;

pub trait Disk: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// The lines start on a line of their own, even after a torn write.
    fn append(&self, name: &str, lines: &str) -> io::Result<()>;
    /// All or nothing.
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The names directly in a folder, in order.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;
    /// In bytes, and 0 if there is no such file.
    fn size(&self, name: &str) -> io::Result<u64>;
    /// A file, or a folder with all that is in it.
    fn remove(&self, name: &str) -> io::Result<()>;

    fn backlog(&self) -> Backlog {
        Backlog::None
    }
}

/// What has been accepted for writing and is not stored yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backlog {
    None,
    Writing,
    /// It will be tried again.
    Failed(String),
}

#[cfg(not(target_arch = "wasm32"))]
pub fn open_disk(folder: &Path) -> Box<dyn Disk> {
    Box::new(folder::Folder::new(folder))
}

#[cfg(target_arch = "wasm32")]
pub fn open_disk(_: &Path) -> Box<dyn Disk> {
    Box::new(browser::Browser)
}
