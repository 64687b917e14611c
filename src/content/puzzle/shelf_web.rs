//! Imported and own puzzles in a browser: a pack for each batch, so that two tabs never overwrite each other's.

use super::{Filter, Puzzle, ShelfError, fingerprint, pack};
use crate::content::declared_format;
use crate::disk::{Disk, open_disk};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const FOLDER: &str = "puzzles";

#[derive(Clone)]
pub struct Shelf {
    disk: Rc<dyn Disk>,
    read: Rc<RefCell<Packs>>,
}

/// The packs that have been read. A pack never changes.
#[derive(Default)]
struct Packs {
    names: Vec<String>,
    puzzles: Rc<Vec<Puzzle>>,
}

impl From<std::io::Error> for ShelfError {
    fn from(error: std::io::Error) -> ShelfError {
        ShelfError::Io(error.to_string())
    }
}

impl Shelf {
    pub fn in_folder(folder: &Path) -> Shelf {
        Shelf { disk: open_disk(folder).into(), read: Rc::default() }
    }

    fn text(&self, name: &str) -> Result<String, ShelfError> {
        Ok(String::from_utf8_lossy(&self.disk.read(&format!("{FOLDER}/{name}"))?.unwrap_or_default()).into_owned())
    }

    fn all(&self) -> Result<Rc<Vec<Puzzle>>, ShelfError> {
        let (names, mut read) = (self.disk.list(FOLDER)?, self.read.borrow_mut());
        if !names.starts_with(&read.names) {
            *read = Default::default();
        }
        for name in &names[read.names.len()..] {
            let text = self.text(name)?;
            match pack::read(&text) {
                _ if declared_format(&text).is_some_and(|format| format > pack::FORMAT) => {
                    return Err(ShelfError::Newer);
                }
                puzzles if puzzles.is_empty() && text.contains("fen:") => {
                    return Err(ShelfError::Damaged(name.clone()));
                }
                puzzles => Rc::make_mut(&mut read.puzzles).extend(puzzles.into_iter().map(Puzzle::with_themes)),
            }
            read.names.push(name.clone());
        }
        Ok(Rc::clone(&read.puzzles))
    }

    fn write(&self, puzzles: &[Puzzle]) -> Result<(), ShelfError> {
        let Some(first) = puzzles.first() else { return Ok(()) };
        let name =
            format!("{FOLDER}/{:013}-{:016x}.ron", chrono::Utc::now().timestamp_millis(), fingerprint(&first.fen));
        Ok(self.disk.replace(&name, pack::write(puzzles).as_bytes())?)
    }

    pub fn without_waiting(&self) -> Shelf {
        self.clone()
    }

    fn new_among(&self, puzzles: &[Puzzle]) -> Result<Vec<Puzzle>, ShelfError> {
        let mut seen: HashSet<u64> = self.all()?.iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
        Ok(puzzles.iter().filter(|puzzle| seen.insert(fingerprint(&puzzle.fen))).cloned().collect())
    }

    pub fn count_new(&self, puzzles: &[Puzzle]) -> Result<usize, ShelfError> {
        Ok(self.new_among(puzzles)?.len())
    }

    pub fn add(&self, puzzles: &[Puzzle]) -> Result<usize, ShelfError> {
        let new = self.new_among(puzzles)?;
        self.write(&new)?;
        Ok(new.len())
    }

    pub fn clear(&self, keep_own: bool) -> Result<u64, ShelfError> {
        let all = self.all()?;
        let own: Vec<Puzzle> = all.iter().filter(|puzzle| keep_own && puzzle.id.starts_with("own-")).cloned().collect();
        self.disk.remove(FOLDER)?;
        self.write(&own).map(|()| (all.len() - own.len()) as u64)
    }

    pub fn salvage(&self) -> Result<PathBuf, ShelfError> {
        let text =
            self.disk.list(FOLDER)?.iter().map(|name| self.text(name)).collect::<Result<String, ShelfError>>()?;
        let found: Vec<Puzzle> =
            text.lines().filter_map(|row| ron::from_str(row.trim().trim_end_matches(',')).ok()).collect();
        let aside = format!("{FOLDER}.damaged");
        self.disk.append(&aside, &text)?;
        self.disk.remove(FOLDER)?;
        self.write(&found).map(|()| aside.into())
    }

    pub fn count(&self) -> Result<u64, ShelfError> {
        Ok(self.all()?.len() as u64)
    }

    pub fn get(&self, id: &str) -> Result<Option<Puzzle>, ShelfError> {
        Ok(self.all()?.iter().find(|puzzle| puzzle.id == id).cloned())
    }

    pub fn page(&self, first: u64, count: usize) -> Result<Vec<Puzzle>, ShelfError> {
        Ok(self.all()?.iter().skip(first as usize).take(count).cloned().collect())
    }

    pub fn near(
        &self,
        filter: Filter,
        _: u16,
        _: u64,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> Result<Vec<Puzzle>, ShelfError> {
        Ok(self.all()?.iter().filter(|puzzle| filter.admits(puzzle) && wanted(puzzle)).cloned().collect())
    }
}
