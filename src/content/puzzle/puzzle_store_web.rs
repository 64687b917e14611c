//! Imported and own puzzles in a browser: a pack for each batch, so that two tabs never overwrite each other's.

use super::{Filter, Puzzle, PuzzleStoreError, fingerprint, pack};
use crate::content::declared_format;
use crate::disk::{Disk, open_disk};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const FOLDER: &str = "puzzles";

#[derive(Clone)]
pub struct PuzzleStore {
    disk: Rc<dyn Disk>,
    cache: Rc<RefCell<Packs>>,
}

/// The packs that have been read. A pack never changes.
#[derive(Default)]
struct Packs {
    names: Vec<String>,
    puzzles: Rc<Vec<Puzzle>>,
}

impl From<std::io::Error> for PuzzleStoreError {
    fn from(error: std::io::Error) -> PuzzleStoreError {
        PuzzleStoreError::Io(error.to_string())
    }
}

impl PuzzleStore {
    pub fn in_folder(folder: &Path) -> PuzzleStore {
        PuzzleStore { disk: open_disk(folder).into(), cache: Rc::default() }
    }

    fn pack_text(&self, name: &str) -> Result<String, PuzzleStoreError> {
        let bytes = self.disk.read(&format!("{FOLDER}/{name}"))?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn read_pack(&self, name: &str) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        let text = self.pack_text(name)?;
        if declared_format(&text).is_some_and(|format| format > pack::FORMAT) {
            return Err(PuzzleStoreError::Newer);
        }
        let puzzles = pack::read(&text);
        if puzzles.is_empty() && text.contains("fen:") {
            return Err(PuzzleStoreError::Damaged(name.to_owned()));
        }
        Ok(puzzles.into_iter().map(Puzzle::with_themes).collect())
    }

    fn all(&self) -> Result<Rc<Vec<Puzzle>>, PuzzleStoreError> {
        let names = self.disk.list(FOLDER)?;
        let mut cache = self.cache.borrow_mut();
        if !names.starts_with(&cache.names) {
            *cache = Packs::default();
        }
        for name in &names[cache.names.len()..] {
            let puzzles = self.read_pack(name)?;
            Rc::make_mut(&mut cache.puzzles).extend(puzzles);
            cache.names.push(name.clone());
        }
        Ok(Rc::clone(&cache.puzzles))
    }

    fn write(&self, puzzles: &[Puzzle]) -> Result<(), PuzzleStoreError> {
        let Some(first) = puzzles.first() else { return Ok(()) };
        let millis = chrono::Utc::now().timestamp_millis();
        let name = format!("{FOLDER}/{millis:013}-{:016x}.ron", fingerprint(&first.fen));
        Ok(self.disk.replace(&name, pack::write(puzzles).as_bytes())?)
    }

    pub fn without_waiting(&self) -> PuzzleStore {
        self.clone()
    }

    fn new_among(&self, puzzles: &[Puzzle]) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        let stored = self.all()?;
        let mut positions: HashSet<u64> = stored.iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
        let mut ids: HashSet<String> = stored.iter().map(|puzzle| puzzle.id.clone()).collect();
        let mut new = Vec::new();
        for puzzle in puzzles {
            let position = fingerprint(&puzzle.fen);
            if !positions.insert(position) {
                continue;
            }
            let mut puzzle = puzzle.clone();
            // Two teachers' packs may use one id, and progress is kept under it.
            if !ids.insert(puzzle.id.clone()) {
                puzzle.id += &format!("-{position:016x}");
            }
            new.push(puzzle);
        }
        Ok(new)
    }

    pub fn count_new(&self, puzzles: &[Puzzle]) -> Result<usize, PuzzleStoreError> {
        Ok(self.new_among(puzzles)?.len())
    }

    pub fn add(&self, puzzles: &[Puzzle]) -> Result<usize, PuzzleStoreError> {
        let new = self.new_among(puzzles)?;
        self.write(&new)?;
        Ok(new.len())
    }

    pub fn clear(&self, keep_own: bool) -> Result<u64, PuzzleStoreError> {
        let all = self.all()?;
        let own: Vec<Puzzle> = if keep_own {
            all.iter().filter(|puzzle| puzzle.id.starts_with("own-")).cloned().collect()
        } else {
            Vec::new()
        };
        self.disk.remove(FOLDER)?;
        self.write(&own)?;
        Ok((all.len() - own.len()) as u64)
    }

    pub fn salvage(&self) -> Result<PathBuf, PuzzleStoreError> {
        let mut text = String::new();
        for name in self.disk.list(FOLDER)? {
            text.push_str(&self.pack_text(&name)?);
        }
        let found: Vec<Puzzle> =
            text.lines().filter_map(|row| ron::from_str(row.trim().trim_end_matches(',')).ok()).collect();
        let aside = format!("{FOLDER}.damaged");
        self.disk.append(&aside, &text)?;
        self.disk.remove(FOLDER)?;
        self.write(&found)?;
        Ok(aside.into())
    }

    pub fn count(&self) -> Result<u64, PuzzleStoreError> {
        Ok(self.all()?.len() as u64)
    }

    pub fn get(&self, id: &str) -> Result<Option<Puzzle>, PuzzleStoreError> {
        Ok(self.all()?.iter().find(|puzzle| puzzle.id == id).cloned())
    }

    pub fn page(&self, first: u64, count: usize) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        Ok(self.all()?.iter().skip(first as usize).take(count).cloned().collect())
    }

    /// A browser holds few puzzles, so all the wanted ones are given, whatever their difficulty.
    pub fn near(
        &self,
        filter: Filter,
        _difficulty: u16,
        _lot: u64,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        Ok(self.all()?.iter().filter(|puzzle| filter.admits(puzzle) && wanted(puzzle)).cloned().collect())
    }
}
