//! Where files live: a folder, or a browser's database. Names use `/` and are never made from a user's text.

use std::io;
use std::path::Path;

pub trait Disk {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// The lines start on a line of their own, even after a torn write.
    fn append(&self, name: &str, lines: &str) -> io::Result<()>;
    /// All or nothing.
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The names directly in a folder, in order.
    fn list(&self, folder: &str) -> Vec<String>;
    fn size(&self, name: &str) -> u64;
    /// A folder, with all that is in it.
    fn remove(&self, folder: &str) -> io::Result<()>;

    fn backlog(&self) -> Backlog {
        Backlog::None
    }
}

/// A browser takes a write at once and stores it a little later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub enum Backlog {
    None,
    Writing,
    /// It will be tried again.
    Failed(String),
}

#[cfg(not(target_arch = "wasm32"))]
pub use folder::unless_refused;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub use folder::write_whole;

#[cfg(not(target_arch = "wasm32"))]
pub fn open_disk(folder: &Path) -> Box<dyn Disk> {
    Box::new(folder::Folder(folder.to_owned()))
}

#[cfg(target_arch = "wasm32")]
pub fn open_disk(_: &Path) -> Box<dyn Disk> {
    Box::new(browser::Browser)
}

#[cfg(not(target_arch = "wasm32"))]
mod folder {
    use std::fs::{self, File};
    use std::io::{self, Read, Seek, SeekFrom, Write};
    use std::path::{Path, PathBuf};

    /// Some network and virtual drives cannot sync. What was written to one is stored as well as it can be.
    pub fn unless_refused(synced: io::Result<()>) -> io::Result<()> {
        use io::ErrorKind::{QuotaExceeded, StorageFull};
        synced.or_else(|error| if matches!(error.kind(), StorageFull | QuotaExceeded) { Err(error) } else { Ok(()) })
    }

    /// A `.key` file holds a token. Windows keeps other users out of the whole folder.
    #[cfg_attr(not(unix), allow(unused_variables))]
    fn keep_private(path: &Path, file: &File) -> io::Result<()> {
        #[cfg(unix)]
        if path.extension().is_some_and(|ending| ending == "key") {
            return unless_refused(file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)));
        }
        Ok(())
    }

    /// All or nothing.
    pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        keep_private(path, &file)?;
        file.write_all(bytes)?;
        let Err(refusal) = file.sync_all() else {
            return file
                .commit()
                .or_else(|error| if fs::read(path).is_ok_and(|it| it == bytes) { Ok(()) } else { Err(error) });
        };
        // `commit` would insist on syncing.
        let _ = file.discard();
        let draft = path.with_added_extension(format!("{}.draft", std::process::id()));
        let written = unless_refused(Err(refusal)).and_then(|()| File::create(&draft));
        let written = written.and_then(|mut file| keep_private(path, &file).and_then(|()| file.write_all(bytes)));
        written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
    }

    pub struct Folder(pub PathBuf);

    impl Folder {
        fn prepared(&self, name: &str) -> io::Result<PathBuf> {
            let path = self.0.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
        }
    }

    impl super::Disk for Folder {
        fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
            let mut file = match File::open(self.0.join(name)) {
                Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                    return Ok(None);
                }
                opened => opened?,
            };
            // Some network drives have no locks; an append is whole there too, only not ordered against this read.
            let _ = file.lock_shared();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| Some(bytes))
        }

        fn append(&self, name: &str, lines: &str) -> io::Result<()> {
            let path = self.prepared(name)?;
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            let _ = file.lock();
            let (length, mut last) = (file.metadata()?.len(), [b'\n']);
            if length > 0 {
                file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            }
            let text = if last == [b'\n'] { lines.to_owned() } else { format!("\n{lines}") };
            file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(length))?;
            unless_refused(file.sync_data()).inspect_err(|_| _ = file.set_len(length))?;
            // A new file survives a power cut only once its folders are on disk too. Windows cannot open a folder.
            for folder in path.ancestors().skip(1).take(if length == 0 { 4 } else { 0 }) {
                let _ = File::open(folder).and_then(|folder| folder.sync_all());
            }
            Ok(())
        }

        fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
            write_whole(&self.prepared(name)?, bytes)
        }

        fn list(&self, folder: &str) -> Vec<String> {
            let entries = self.0.join(folder).read_dir().into_iter().flatten().flatten();
            let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            names.sort();
            names
        }

        fn size(&self, name: &str) -> u64 {
            self.0.join(name).metadata().map_or(0, |file| file.len())
        }

        fn remove(&self, folder: &str) -> io::Result<()> {
            match fs::remove_dir_all(self.0.join(folder)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                outcome => outcome,
            }
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use super::Backlog;
    use std::io;
    use wasm_bindgen::prelude::*;

    // `assets/web/disk.js`
    #[wasm_bindgen(js_namespace = disk)]
    extern "C" {
        fn read(name: &str) -> Option<String>;
        fn append(name: &str, text: &str);
        fn replace(name: &str, text: &str);
        fn list(folder: &str) -> Vec<String>;
        fn size(name: &str) -> u32;
        fn remove(folder: &str);
        fn failure() -> Option<String>;
        #[wasm_bindgen(js_name = isWriting)]
        fn is_writing() -> bool;
    }

    pub struct Browser;

    impl super::Disk for Browser {
        fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(read(name).map(String::into_bytes))
        }

        fn append(&self, name: &str, lines: &str) -> io::Result<()> {
            append(name, lines);
            Ok(())
        }

        fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
            replace(name, &String::from_utf8_lossy(bytes));
            Ok(())
        }

        fn list(&self, folder: &str) -> Vec<String> {
            list(folder)
        }

        fn size(&self, name: &str) -> u64 {
            size(name).into()
        }

        fn remove(&self, folder: &str) -> io::Result<()> {
            remove(folder);
            Ok(())
        }

        fn backlog(&self) -> Backlog {
            match failure() {
                Some(cause) => Backlog::Failed(cause),
                None if is_writing() => Backlog::Writing,
                None => Backlog::None,
            }
        }
    }
}
