//! Imported and own puzzles, in an indexed redb file. It is open only for the length of one call, so start-up never
//! touches it and two copies of the program can share it.

use super::{Filter, Puzzle, PuzzleKind, PuzzleStoreError, fingerprint};
use crate::coach::Theme;
use crate::rules::Difference;
use redb::backends::FileBackend;
use redb::{ReadTransaction, ReadableDatabase, ReadableTable, ReadableTableMetadata, TableDefinition};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FORMAT: u64 = 1;
const META: TableDefinition<&str, u64> = TableDefinition::new("meta");
/// Each puzzle as JSON, by its serial number.
const PUZZLES: TableDefinition<u64, &str> = TableDefinition::new("puzzles");
const IDS: TableDefinition<&str, u64> = TableDefinition::new("ids");
const POSITIONS: TableDefinition<u64, ()> = TableDefinition::new("positions");
/// A tag, the length of the mate (0 in a tactic), the band of difficulty and the serial number.
const INDEX: TableDefinition<(u8, u8, u8, u64), ()> = TableDefinition::new("index");
/// Every puzzle is indexed under this tag. The tags of the differences follow it.
const ANY_TAG: u8 = 0;
const FIRST_THEME_TAG: u8 = 100;
/// In rating points.
const BAND_WIDTH: u16 = 50;

const CACHE_BYTES: usize = 32 << 20;
/// With the pauses between them, three seconds.
const PATIENT_TRIES: u32 = 150;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(20);
/// How many recovered puzzles go in one transaction.
const SALVAGE_BATCH: usize = 10_000;
/// How many puzzles `near` gives on each side of the difficulty, for each length of mate.
const NEAR_PER_SIDE: usize = 4;
/// How many it looks at to find them.
const NEAR_ROWS_SCANNED: usize = 5_000;

#[derive(Clone, Debug)]
pub struct PuzzleStore {
    path: PathBuf,
    /// How often a call is tried while another copy of the program holds the file.
    tries: u32,
}

impl<E: Into<redb::Error>> From<E> for PuzzleStoreError {
    fn from(error: E) -> PuzzleStoreError {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        match error.into() {
            redb::Error::DatabaseAlreadyOpen => PuzzleStoreError::Busy,
            redb::Error::UpgradeRequired(_) => PuzzleStoreError::Newer,
            redb::Error::Corrupted(text) if text.starts_with("Expected file format version") => PuzzleStoreError::Newer,
            redb::Error::Io(error) if !matches!(error.kind(), InvalidData | UnexpectedEof) => {
                PuzzleStoreError::Io(error.to_string())
            }
            other => PuzzleStoreError::Damaged(other.to_string()),
        }
    }
}

/// redb's own file, on a drive that refuses to sync too.
#[derive(Debug)]
struct AnyDrive(FileBackend);

impl redb::StorageBackend for AnyDrive {
    fn len(&self) -> io::Result<u64> {
        self.0.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> io::Result<()> {
        self.0.read(offset, out)
    }

    fn set_len(&self, len: u64) -> io::Result<()> {
        self.0.set_len(len)
    }

    fn sync_data(&self) -> io::Result<()> {
        crate::disk::forgive_unsupported(self.0.sync_data())
    }

    fn write(&self, offset: u64, data: &[u8]) -> io::Result<()> {
        self.0.write(offset, data)
    }

    fn close(&self) -> io::Result<()> {
        self.0.close()
    }
}

fn theme_tag(theme: Theme) -> Option<u8> {
    let index = Theme::TACTICS.iter().position(|&tactic| tactic == theme)?;
    Some(FIRST_THEME_TAG + index as u8)
}

fn difference_tag(difference: Difference) -> u8 {
    difference as u8 + 1
}

/// The narrowest tag under which all that a filter admits is indexed.
fn filter_tag(filter: Filter) -> u8 {
    filter.theme.and_then(theme_tag).or(filter.difference.map(difference_tag)).unwrap_or(ANY_TAG)
}

/// Whether a filter admits any puzzle that is indexed under this length of mate.
fn admits_length(filter: Filter, length: u8) -> bool {
    if let Some(moves) = filter.mate_in {
        return length == moves.min(Filter::LONGEST);
    }
    match filter.kind {
        PuzzleKind::Mates => length > 0,
        PuzzleKind::Tactics => length == 0,
        PuzzleKind::All => true,
    }
}

fn band(difficulty: u16) -> u8 {
    (difficulty / BAND_WIDTH).min(255) as u8
}

impl PuzzleStore {
    pub fn in_folder(folder: &Path) -> PuzzleStore {
        PuzzleStore { path: folder.join("puzzles.redb"), tries: PATIENT_TRIES }
    }

    /// The same store, for a caller that cannot wait for another copy of the program.
    pub fn without_waiting(&self) -> PuzzleStore {
        PuzzleStore { path: self.path.clone(), tries: 1 }
    }

    fn create_folder(&self) -> io::Result<()> {
        match self.path.parent() {
            Some(folder) => fs::create_dir_all(folder),
            None => Ok(()),
        }
    }

    fn open_to_write(&self) -> Result<redb::Database, PuzzleStoreError> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        Ok(redb::Builder::new().set_cache_size(CACHE_BYTES).create_with_backend(AnyDrive(FileBackend::new(file)?))?)
    }

    /// Adds the puzzles whose positions are new, all or none, and gives how many.
    pub fn add(&self, puzzles: &[Puzzle]) -> Result<usize, PuzzleStoreError> {
        self.create_folder()?;
        // Reading first leaves a newer version's file untouched.
        self.count()?;
        self.patiently(|| {
            let database = self.open_to_write()?;
            let mut change = database.begin_write()?;
            change.set_quick_repair(true);
            let added = insert(&change, puzzles)?;
            change.commit()?;
            Ok(added)
        })
    }

    /// Removes every puzzle, or all but the own ones, and gives how many went. The file is replaced, to free its room.
    pub fn clear(&self, keep_own: bool) -> Result<u64, PuzzleStoreError> {
        let before = self.count()?;
        let own = if keep_own { self.read(own_puzzles)? } else { Vec::new() };
        let fresh = PuzzleStore { path: self.path.with_extension("redb.new"), tries: self.tries };
        self.create_folder()?;
        File::create(&fresh.path)?;
        fresh.add(&own)?;
        fs::rename(&fresh.path, &self.path)?;
        Ok(before - own.len() as u64)
    }

    /// Moves a damaged store aside, and starts a new one with every puzzle that can still be found in its bytes.
    pub fn salvage(&self) -> Result<PathBuf, PuzzleStoreError> {
        let mut names = (1..).map(|number| self.path.with_extension(format!("redb.damaged-{number}")));
        let aside = names.find(|path| !path.exists()).unwrap_or_default();
        fs::rename(&self.path, &aside)?;
        let mut found = Vec::new();
        // A puzzle's JSON has no brace within it, so each one begins a piece of its own.
        for piece in BufReader::new(File::open(&aside)?).split(b'{') {
            let record = [b"{", piece?.as_slice()].concat();
            found.extend(recover(&record));
            if found.len() >= SALVAGE_BATCH {
                self.add(&found)?;
                found.clear();
            }
        }
        self.add(&found)?;
        Ok(aside)
    }

    /// A store that has not been made yet gives the default.
    fn read<T: Default>(
        &self,
        query: impl FnOnce(&ReadTransaction) -> Result<T, PuzzleStoreError>,
    ) -> Result<T, PuzzleStoreError> {
        match self.path.metadata() {
            Ok(file) if file.len() > 0 => {}
            Err(error) if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Err(error.into());
            }
            _ => return Ok(T::default()),
        }
        let open = || redb::Builder::new().set_cache_size(CACHE_BYTES).open_read_only(&self.path);
        let database = self.patiently(|| match open() {
            // An import was interrupted; opening the file for writing rolls it back to its last commit.
            Err(redb::DatabaseError::RepairAborted) => {
                drop(self.open_to_write()?);
                Ok(open()?)
            }
            opened => Ok(opened?),
        })?;
        unpanicking(|| {
            let view = database.begin_read()?;
            let meta = match view.open_table(META) {
                Err(redb::TableError::TableDoesNotExist(_)) => return Ok(T::default()),
                opened => opened?,
            };
            let is_newer = meta.get("format")?.is_some_and(|format| format.value() > FORMAT);
            if is_newer {
                return Err(PuzzleStoreError::Newer);
            }
            query(&view)
        })
    }

    /// Waits a little for another copy of the program to finish its batch.
    fn patiently<T>(&self, mut attempt: impl FnMut() -> Result<T, PuzzleStoreError>) -> Result<T, PuzzleStoreError> {
        for _ in 1..self.tries {
            match unpanicking(&mut attempt) {
                Err(PuzzleStoreError::Busy) => std::thread::sleep(PAUSE_BETWEEN_TRIES),
                outcome => return outcome,
            }
        }
        unpanicking(attempt)
    }

    /// How many of these `add` would add.
    pub fn count_new(&self, puzzles: &[Puzzle]) -> Result<usize, PuzzleStoreError> {
        let positions: HashSet<u64> = puzzles.iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
        let known = self.read(|view| {
            let stored = view.open_table(POSITIONS)?;
            let mut known = 0;
            for &position in &positions {
                if stored.get(position)?.is_some() {
                    known += 1;
                }
            }
            Ok(known)
        })?;
        Ok(positions.len() - known)
    }

    pub fn count(&self) -> Result<u64, PuzzleStoreError> {
        self.read(|view| Ok(view.open_table(PUZZLES)?.len()?))
    }

    pub fn get(&self, id: &str) -> Result<Option<Puzzle>, PuzzleStoreError> {
        self.read(|view| {
            let ids = view.open_table(IDS)?;
            let Some(serial) = ids.get(id)? else { return Ok(None) };
            fetch(view, serial.value())
        })
    }

    /// Up to `count` puzzles in the order they were added, from the `first`.
    pub fn page(&self, first: u64, count: usize) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        self.read(|view| {
            let mut puzzles = Vec::new();
            for row in view.open_table(PUZZLES)?.range(first..)?.take(count) {
                let (_, record) = row?;
                puzzles.push(parse(record.value())?);
            }
            Ok(puzzles)
        })
    }

    /// A few wanted puzzles on either side of a difficulty. `lot` picks the place among equally hard ones.
    pub fn near(
        &self,
        filter: Filter,
        difficulty: u16,
        lot: u64,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> Result<Vec<Puzzle>, PuzzleStoreError> {
        self.read(|view| {
            let index = view.open_table(INDEX)?;
            let tag = filter_tag(filter);
            let serial = lot % view.open_table(PUZZLES)?.len()?.max(1);
            let mut found = Vec::new();
            for length in (0..=Filter::LONGEST).filter(|&length| admits_length(filter, length)) {
                let middle = (tag, length, band(difficulty), serial);
                let mut easier = index.range((tag, length, 0, 0)..middle)?.rev();
                let mut harder = index.range(middle..(tag, length + 1, 0, 0))?;
                for rows in [&mut easier as &mut dyn Iterator<Item = _>, &mut harder] {
                    let enough = found.len() + NEAR_PER_SIDE;
                    for row in rows.take(NEAR_ROWS_SCANNED) {
                        let (.., row_serial) = row?.0.value();
                        if let Some(puzzle) = fetch(view, row_serial)?
                            && filter.admits(&puzzle)
                            && wanted(&puzzle)
                        {
                            found.push(puzzle);
                        }
                        if found.len() == enough {
                            break;
                        }
                    }
                }
            }
            Ok(found)
        })
    }
}

fn insert(change: &redb::WriteTransaction, puzzles: &[Puzzle]) -> Result<usize, PuzzleStoreError> {
    change.open_table(META)?.insert("format", FORMAT)?;
    let mut records = change.open_table(PUZZLES)?;
    let mut ids = change.open_table(IDS)?;
    let mut positions = change.open_table(POSITIONS)?;
    let mut index = change.open_table(INDEX)?;
    let mut added = 0;
    for puzzle in puzzles {
        let position = fingerprint(&puzzle.fen);
        let serial = records.len()?;
        if positions.get(position)?.is_some() {
            continue;
        }
        let mut puzzle = puzzle.clone();
        if ids.get(puzzle.id.as_str())?.is_some() {
            puzzle.id += &format!("-{position:016x}");
        }
        positions.insert(position, ())?;
        ids.insert(puzzle.id.as_str(), serial)?;
        records.insert(serial, serde_json::to_string(&puzzle).unwrap_or_default().as_str())?;
        let difference_tags = puzzle.differences.iter().map(difference_tag);
        let theme_tags = puzzle.themes.iter().filter_map(theme_tag);
        for tag in difference_tags.chain(theme_tags).chain([ANY_TAG]) {
            index.insert((tag, puzzle.mate_in.min(Filter::LONGEST), band(puzzle.difficulty), serial), ())?;
        }
        added += 1;
    }
    Ok(added)
}

/// In the order they were added.
fn own_puzzles(view: &ReadTransaction) -> Result<Vec<Puzzle>, PuzzleStoreError> {
    let mut serials = Vec::new();
    // `.` is the character after `-`, so these are the ids that begin with `own-`.
    for row in view.open_table(IDS)?.range("own-".."own.")? {
        let (_, serial) = row?;
        serials.push(serial.value());
    }
    serials.sort_unstable();
    let mut puzzles = Vec::new();
    for serial in serials {
        puzzles.extend(fetch(view, serial)?);
    }
    Ok(puzzles)
}

/// The puzzle with which these bytes begin, if all its moves are legal.
fn recover(bytes: &[u8]) -> Option<Puzzle> {
    let puzzle = serde_json::Deserializer::from_slice(bytes).into_iter::<Puzzle>().next()?.ok()?;
    let (_, legal_moves) = puzzle.setting()?;
    (legal_moves.len() == puzzle.line.len()).then_some(puzzle)
}

fn fetch(view: &ReadTransaction, serial: u64) -> Result<Option<Puzzle>, PuzzleStoreError> {
    view.open_table(PUZZLES)?.get(serial)?.map(|record| parse(record.value())).transpose()
}

fn parse(record: &str) -> Result<Puzzle, PuzzleStoreError> {
    serde_json::from_str(record).map(Puzzle::with_themes).map_err(|error| PuzzleStoreError::Damaged(error.to_string()))
}

/// redb trusts its pages, and panics on some damaged ones.
fn unpanicking<T>(work: impl FnOnce() -> Result<T, PuzzleStoreError>) -> Result<T, PuzzleStoreError> {
    crate::contain::catch_panic(work).unwrap_or_else(|message| Err(PuzzleStoreError::Damaged(message)))
}
