//! Finds an engine's program on a desktop. The working folder is never looked in: it may be a folder of downloads.

use super::query::EngineFault;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

const STOCKFISH: &str = "stockfish";
/// Where packages put it. A program that is started from a menu often has none of these on its path.
const PACKAGE_FOLDERS: [&str; 4] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin", "/usr/bin"];

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

fn own_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.to_owned())
}

fn installed(name: &Path) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders =
        own_folder().into_iter().chain(std::env::split_paths(&path)).chain(PACKAGE_FOLDERS.map(PathBuf::from));
    let with_suffix = format!("{}{EXE_SUFFIX}", name.display());
    let mut candidates =
        folders.filter(|folder| folder.is_absolute()).flat_map(|folder| [folder.join(name), folder.join(&with_suffix)]);
    candidates.find(|candidate| is_program(candidate))
}

/// Its makers' downloads have names such as `stockfish-windows-x86-64-avx2.exe`.
fn beside_this_program() -> Option<PathBuf> {
    let entries = std::fs::read_dir(own_folder()?).ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with(STOCKFISH));
    named.map(|entry| entry.path()).filter(|path| is_program(path)).min()
}

pub fn find_stockfish() -> Option<PathBuf> {
    beside_this_program().or_else(|| installed(Path::new(STOCKFISH)))
}

/// A path stands as it is. A bare name is that of an installed program.
pub fn locate(program: &Path) -> Result<PathBuf, EngineFault> {
    if program.components().count() > 1 {
        return Ok(program.to_owned());
    }
    installed(program).ok_or_else(|| EngineFault::Missing(program.display().to_string()))
}
