//! A folder of the file system.

use super::Disk;
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
const WINDOWS_UNSUPPORTED: [i32; 2] = [1, 50];
/// Windows refuses to replace a file that another copy, or a virus scanner, has open for a moment.
const WINDOWS_RETRIES: usize = 10;
const WINDOWS_PAUSE: Duration = Duration::from_millis(30);

fn is_unsupported(error: &io::Error) -> bool {
    if cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_UNSUPPORTED.contains(&code)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Some network and virtual drives cannot sync, and what was written to one is stored as well as it can be. After any
/// other error the data may be lost.
pub fn forgive_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// A `.key` file holds a token. Windows keeps other users out of the whole folder.
#[cfg_attr(not(unix), allow(unused_variables))]
fn keep_private(path: &Path, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    if path.extension().is_some_and(|ending| ending == "key") {
        return match file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)) {
            // FAT has no permissions to set.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
            outcome => forgive_unsupported(outcome),
        };
    }
    Ok(())
}

/// All or nothing.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // There a replacement is often refused, and `AtomicWriteFile` would leave its draft behind each time.
    if cfg!(windows) {
        return write_by_draft(path, bytes);
    }
    let mut file = AtomicWriteFile::open(path)?;
    keep_private(path, &file)?;
    file.write_all(bytes)?;
    if let Err(error) = file.sync_all() {
        // `commit` would insist on syncing.
        let _ = file.discard();
        forgive_unsupported(Err(error))?;
        return write_by_draft(path, bytes);
    }
    match file.commit() {
        // Only the folder could not be synced.
        Err(error) if is_unsupported(&error) && fs::read(path)? == bytes => Ok(()),
        outcome => outcome,
    }
}

fn write_by_draft(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.draft", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        keep_private(path, &file)?;
        file.write_all(bytes)?;
        forgive_unsupported(file.sync_all())?;
        drop(file);
        fs::rename(&draft, path)
    };
    let outcome = write();
    if outcome.is_err() {
        let _ = fs::remove_file(&draft);
    }
    outcome
}

/// A new file survives a power cut only once its folders are on disk too.
fn sync_folders_of(path: &Path) -> io::Result<()> {
    for folder in path.ancestors().skip(1).take(4) {
        // Windows cannot open a folder.
        if let Ok(folder) = File::open(folder) {
            forgive_unsupported(folder.sync_all())?;
        }
    }
    Ok(())
}

pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn new(root: &Path) -> Folder {
        Folder { root: root.to_owned() }
    }

    fn path_to_write(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.root.join(name);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        Ok(path)
    }
}

impl Disk for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut file = match File::open(self.root.join(name)) {
            Err(error) if is_absent(&error) => return Ok(None),
            opened => opened?,
        };
        // Some network drives have no locks; an append is whole there too, only not ordered against this read.
        let _ = file.lock_shared();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn append(&self, name: &str, lines: &str) -> io::Result<()> {
        let path = self.path_to_write(name)?;
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        let _ = file.lock();
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let text = if last == [b'\n'] { lines.to_owned() } else { format!("\n{lines}") };
        let mut write = || {
            file.write_all(text.as_bytes())?;
            forgive_unsupported(file.sync_data())?;
            if length == 0 { sync_folders_of(&path) } else { Ok(()) }
        };
        let outcome = write();
        if outcome.is_err() {
            let _ = file.set_len(length);
        }
        outcome
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path_to_write(name)?;
        for _ in 0..WINDOWS_RETRIES {
            match write_whole(&path, bytes) {
                Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => sleep(WINDOWS_PAUSE),
                outcome => return outcome,
            }
        }
        write_whole(&path, bytes)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = match self.root.join(folder).read_dir() {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut names = Vec::new();
        for entry in entries {
            names.extend(entry?.file_name().into_string().ok());
        }
        names.sort();
        Ok(names)
    }

    fn size(&self, name: &str) -> io::Result<u64> {
        match self.root.join(name).metadata() {
            Err(error) if is_absent(&error) => Ok(0),
            metadata => Ok(metadata?.len()),
        }
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.root.join(name);
        let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        match removed {
            Err(error) if is_absent(&error) => Ok(()),
            outcome => outcome,
        }
    }
}
