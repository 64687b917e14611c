//! Imported and own puzzles, in an indexed redb file. It is open only for the length of one call, so start-up never
//! touches it and two copies of the program can share it.

use super::{Filter, Kind, Puzzle, ShelfError, fingerprint};
use crate::coach::Theme;
use redb::backends::FileBackend;
use redb::{ReadTransaction, ReadableDatabase, ReadableTable, ReadableTableMetadata, TableDefinition};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

const FORMAT: u64 = 1;
const META: TableDefinition<&str, u64> = TableDefinition::new("meta");
/// Each puzzle as JSON, by its serial number.
const PUZZLES: TableDefinition<u64, &str> = TableDefinition::new("puzzles");
const IDS: TableDefinition<&str, u64> = TableDefinition::new("ids");
const POSITIONS: TableDefinition<u64, ()> = TableDefinition::new("positions");
/// Tag (0 for any, then the differences, and from `THEMES` the tactical themes), length of the mate (0 in a tactic),
/// band of difficulty, serial number.
const INDEX: TableDefinition<(u8, u8, u8, u64), ()> = TableDefinition::new("index");
const THEMES: u8 = 100;
const CACHE: usize = 32 << 20;
/// With the pauses between them, three seconds.
const PATIENT_TRIES: u32 = 150;

#[derive(Clone, Debug)]
pub struct Shelf {
    path: PathBuf,
    /// How often a call is tried while another copy of the program holds the file.
    tries: u32,
}

impl<E: Into<redb::Error>> From<E> for ShelfError {
    fn from(error: E) -> ShelfError {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        match error.into() {
            redb::Error::DatabaseAlreadyOpen => ShelfError::Busy,
            redb::Error::UpgradeRequired(_) => ShelfError::Newer,
            redb::Error::Corrupted(text) if text.starts_with("Expected file format version") => ShelfError::Newer,
            redb::Error::Io(error) if !matches!(error.kind(), InvalidData | UnexpectedEof) => {
                ShelfError::Io(error.to_string())
            }
            other => ShelfError::Damaged(other.to_string()),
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
    (THEMES..).zip(Theme::TACTICS).find(|&(_, it)| it == theme).map(|(tag, _)| tag)
}

fn band(difficulty: u16) -> u8 {
    (difficulty / 50).min(255) as u8
}

impl Shelf {
    pub fn in_folder(folder: &Path) -> Shelf {
        Shelf { path: folder.join("puzzles.redb"), tries: PATIENT_TRIES }
    }

    /// The same store, for a caller that cannot wait for another copy of the program.
    pub fn without_waiting(&self) -> Shelf {
        Shelf { path: self.path.clone(), tries: 1 }
    }

    fn open_to_write(&self) -> Result<redb::Database, ShelfError> {
        let file = std::fs::File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        Ok(redb::Builder::new().set_cache_size(CACHE).create_with_backend(AnyDrive(FileBackend::new(file)?))?)
    }

    /// Adds the puzzles whose positions are new, all or none, and gives how many.
    pub fn add(&self, puzzles: &[Puzzle]) -> Result<usize, ShelfError> {
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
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
    pub fn clear(&self, keep_own: bool) -> Result<u64, ShelfError> {
        let before = self.count()?;
        let mut own = Vec::new();
        if keep_own {
            own = self.read(|view| {
                let mut serials = Vec::new();
                for row in view.open_table(IDS)?.range("own-".."own.")? {
                    serials.push(row?.1.value());
                }
                serials.sort_unstable();
                serials.into_iter().filter_map(|serial| fetch(view, serial).transpose()).collect()
            })?;
        }
        let fresh = Shelf { path: self.path.with_extension("redb.new"), tries: self.tries };
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::File::create(&fresh.path)?;
        fresh.add(&own)?;
        std::fs::rename(&fresh.path, &self.path)?;
        Ok(before - own.len() as u64)
    }

    /// Moves a damaged shelf aside, and starts a new one with every puzzle that can still be found in its bytes.
    pub fn salvage(&self) -> Result<PathBuf, ShelfError> {
        let names = (1..).map(|number| self.path.with_extension(format!("redb.damaged-{number}")));
        let aside = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
        std::fs::rename(&self.path, &aside)?;
        let mut found = Vec::new();
        for piece in std::io::BufRead::split(std::io::BufReader::new(std::fs::File::open(&aside)?), b'{') {
            let record = [b"{", piece?.as_slice()].concat();
            let puzzle =
                serde_json::Deserializer::from_slice(&record).into_iter::<Puzzle>().next().and_then(Result::ok);
            found.extend(
                puzzle.filter(|puzzle| puzzle.setting().is_some_and(|(_, line)| line.len() == puzzle.line.len())),
            );
            if found.len() >= 10_000 {
                self.add(&std::mem::take(&mut found))?;
            }
        }
        self.add(&found).map(|_| aside)
    }

    fn read<T: Default>(&self, query: impl FnOnce(&ReadTransaction) -> Result<T, ShelfError>) -> Result<T, ShelfError> {
        match self.path.metadata() {
            Ok(file) if file.len() > 0 => {}
            Err(error) if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Err(error.into());
            }
            _ => return Ok(T::default()),
        }
        let open = || redb::Builder::new().set_cache_size(CACHE).open_read_only(&self.path);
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
            match view.open_table(META) {
                Err(redb::TableError::TableDoesNotExist(_)) => Ok(T::default()),
                meta => match meta?.get("format")? {
                    Some(format) if format.value() > FORMAT => Err(ShelfError::Newer),
                    _ => query(&view),
                },
            }
        })
    }

    /// Waits a little for another copy of the program to finish its batch.
    fn patiently<T>(&self, mut attempt: impl FnMut() -> Result<T, ShelfError>) -> Result<T, ShelfError> {
        for _ in 1..self.tries {
            match unpanicking(&mut attempt) {
                Err(ShelfError::Busy) => std::thread::sleep(std::time::Duration::from_millis(20)),
                outcome => return outcome,
            }
        }
        unpanicking(attempt)
    }

    /// How many of these `add` would add.
    pub fn count_new(&self, puzzles: &[Puzzle]) -> Result<usize, ShelfError> {
        let positions: HashSet<u64> = puzzles.iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
        let known = self.read(|view| {
            let stored = view.open_table(POSITIONS)?;
            let mut known = 0;
            for &position in &positions {
                known += usize::from(stored.get(position)?.is_some());
            }
            Ok(known)
        })?;
        Ok(positions.len() - known)
    }

    pub fn count(&self) -> Result<u64, ShelfError> {
        self.read(|view| Ok(view.open_table(PUZZLES)?.len()?))
    }

    pub fn get(&self, id: &str) -> Result<Option<Puzzle>, ShelfError> {
        self.read(|view| view.open_table(IDS)?.get(id)?.map_or(Ok(None), |serial| fetch(view, serial.value())))
    }

    /// Up to `count` puzzles in the order they were added, from the `first`.
    pub fn page(&self, first: u64, count: usize) -> Result<Vec<Puzzle>, ShelfError> {
        self.read(|view| {
            let rows = view.open_table(PUZZLES)?.range(first..)?.take(count);
            rows.map(|row| parse(row?.1.value())).collect()
        })
    }

    /// A few wanted puzzles on either side of a difficulty. `lot` picks the place among equally hard ones.
    pub fn near(
        &self,
        filter: Filter,
        difficulty: u16,
        lot: u64,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> Result<Vec<Puzzle>, ShelfError> {
        self.read(|view| {
            let (index, mut found) = (view.open_table(INDEX)?, Vec::new());
            let tag = filter.theme.and_then(theme_tag).or(filter.difference.map(|it| it as u8 + 1)).unwrap_or(0);
            let serial = lot % view.open_table(PUZZLES)?.len()?.max(1);
            let is_chosen = |&length: &u8| match filter.mate_in {
                Some(moves) => length == moves.min(Filter::LONGEST),
                None => filter.kind == Kind::All || (filter.kind == Kind::Mates) == (length > 0),
            };
            for length in (0..=Filter::LONGEST).filter(is_chosen) {
                let middle = (tag, length, band(difficulty), serial);
                let mut easier = index.range((tag, length, 0, 0)..middle)?.rev();
                let mut harder = index.range(middle..(tag, length + 1, 0, 0))?;
                for rows in [&mut easier as &mut dyn Iterator<Item = _>, &mut harder] {
                    let enough = found.len() + 4;
                    for row in rows.take(5_000) {
                        found.extend(fetch(view, row?.0.value().3)?.filter(|it| filter.admits(it) && wanted(it)));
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

fn insert(change: &redb::WriteTransaction, puzzles: &[Puzzle]) -> Result<usize, ShelfError> {
    change.open_table(META)?.insert("format", FORMAT)?;
    let (mut records, mut ids) = (change.open_table(PUZZLES)?, change.open_table(IDS)?);
    let (mut positions, mut index) = (change.open_table(POSITIONS)?, change.open_table(INDEX)?);
    let mut added = 0;
    for puzzle in puzzles {
        let (position, serial) = (fingerprint(&puzzle.fen), records.len()?);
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
        let themes = puzzle.themes.iter().filter_map(theme_tag);
        for tag in puzzle.differences.iter().map(|difference| difference as u8 + 1).chain(themes).chain([0]) {
            index.insert((tag, puzzle.mate_in.min(Filter::LONGEST), band(puzzle.difficulty), serial), ())?;
        }
        added += 1;
    }
    Ok(added)
}

fn fetch(view: &ReadTransaction, serial: u64) -> Result<Option<Puzzle>, ShelfError> {
    view.open_table(PUZZLES)?.get(serial)?.map(|record| parse(record.value())).transpose()
}

fn parse(record: &str) -> Result<Puzzle, ShelfError> {
    serde_json::from_str(record).map(Puzzle::with_themes).map_err(|error| ShelfError::Damaged(error.to_string()))
}

/// redb trusts its pages, and panics on some damaged ones.
fn unpanicking<T>(work: impl FnOnce() -> Result<T, ShelfError>) -> Result<T, ShelfError> {
    crate::contain::panic_of(work).unwrap_or_else(|message| Err(ShelfError::Damaged(message)))
}
