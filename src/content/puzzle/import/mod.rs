//! Streams a CSV, an EPD file, a PGN collection or a RON pack onto the shelf, plain or zstd-compressed. Each batch is one
//! transaction, so an import that is cancelled or killed leaves the shelf whole.

mod collection;
mod rows;
mod source;
mod verify;

pub use collection::is_pgn;
pub use rows::{Row, Rows, Start};

use super::{Kind, Puzzle, Shelf, ShelfError, bank, fingerprint};
use crate::job::Job;
use crate::notation::{Chosen, FenError, Limit, MoveError, decode, pgn};
use crate::rules::Diagram;
use crate::search::Meter;
use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{BufRead, Read};
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rejection {
    Limit(Limit),
    /// The row lacks this column.
    Missing(&'static str),
    Fen(FenError),
    Move(String, MoveError, Box<Diagram>),
    Record(Box<pgn::Cause>),
    Rating(String),
    Syntax(String),
    /// There is no forced mate of the length that the row claims.
    NoMate,
    Unproved,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportError {
    Io(String),
    Limit(Limit),
    /// Its compressed contents do not match their checksum.
    Damaged,
    NewerFormat(u32),
    /// Nothing in the file looks like a puzzle.
    Unrecognised,
    Shelf(ShelfError),
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub imported: usize,
    pub duplicates: usize,
    /// Rows that are no puzzle of the kind wanted.
    pub skipped: usize,
    pub rejected: usize,
    pub bytes_read: u64,
    /// The one that was assumed, unless it is Unicode.
    pub encoding: Option<&'static str>,
    /// Where a damaged shelf was put, before its puzzles were recovered.
    pub set_aside: Option<PathBuf>,
    /// Bad rows with their lines, for the caller to take as they come.
    pub faults: Vec<(usize, Rejection)>,
    /// The first sound puzzles, new or not: one more than homework may have.
    pub first: Vec<Puzzle>,
}

#[derive(Clone, Copy)]
pub struct Wanted {
    pub kind: Kind,
    pub encoding: Chosen,
    /// How many puzzles go in one transaction: more is quicker, fewer keeps a window lively.
    pub batch: usize,
}

/// By a file's first bytes. Bare positions and PGN may as well be games, so they do not count.
pub fn holds_puzzles(head: &[u8]) -> bool {
    source::is_compressed(head)
        || Some(decode(head)).is_some_and(|text| !is_pgn(&text) && text.lines().take(20).any(rows::tells_of_puzzles))
}

pub struct StoredBatch {
    pub added: usize,
    pub set_aside: Option<PathBuf>,
}

/// A damaged shelf is recovered first.
pub fn store(shelf: &Shelf, batch: &[Puzzle]) -> Result<StoredBatch, ShelfError> {
    if batch.is_empty() {
        return Ok(StoredBatch { added: 0, set_aside: None });
    }
    match shelf.add(batch) {
        Err(ShelfError::Damaged(_)) => {
            let set_aside = Some(shelf.salvage()?);
            Ok(StoredBatch { added: shelf.add(batch)?, set_aside })
        }
        added => Ok(StoredBatch { added: added?, set_aside: None }),
    }
}

pub async fn import(
    file: impl Read + 'static,
    shelf: Shelf,
    Wanted { kind, encoding, batch }: Wanted,
    report: Rc<RefCell<Report>>,
    meter: Meter,
) -> Result<(), ImportError> {
    let built_in: HashSet<u64> = bank().iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
    let counted = Rc::clone(&report);
    let mut text = source::open(file, encoding, move |bytes| counted.borrow_mut().bytes_read += bytes)?;
    let is_a_collection = is_pgn(&String::from_utf8_lossy(text.fill_buf()?));
    report.borrow_mut().encoding = text.assumed();
    let mut rows: Box<dyn Iterator<Item = _>> =
        if is_a_collection { Box::new(collection::rows(text)) } else { Box::new(Rows::new(text)) };
    let mut waiting: Vec<Puzzle> = Vec::new();
    let flush = async |mut batch: Vec<Puzzle>| {
        let total = batch.len();
        batch.retain(|puzzle| !built_in.contains(&fingerprint(&puzzle.fen)));
        let shelf = shelf.clone();
        let stored = Job::start(move || store(&shelf, &batch)).finished().await.map_err(ImportError::Shelf)?;
        let mut report = report.borrow_mut();
        report.set_aside = stored.set_aside.or(report.set_aside.take());
        report.imported += stored.added;
        report.duplicates += total - stored.added;
        Ok(())
    };
    let ending = loop {
        let (line, row) = match rows.next().transpose() {
            Ok(Some(None)) if meter.tick(1, u64::MAX).await.is_ok() => continue,
            Ok(Some(Some(next))) if meter.tick(40, u64::MAX).await.is_ok() => next,
            Err(ImportError::Damaged) => return Err(ImportError::Damaged),
            other => break other.map(|_| ()),
        };
        let verified = match row {
            Ok(row) => verify::puzzle(row, kind, &meter).await,
            Err(rejection) => Err(rejection),
        };
        match verified {
            Ok(Some(puzzle)) => {
                let first = &mut report.borrow_mut().first;
                first.extend((first.len() <= Limit::Items.max()).then(|| puzzle.clone()));
                waiting.push(puzzle);
            }
            Ok(None) => report.borrow_mut().skipped += 1,
            // A proof cut short by Cancel is no fault of its row.
            Err(_) if meter.tick(0, u64::MAX).await.is_err() => break Ok(()),
            Err(rejection) => {
                let mut report = report.borrow_mut();
                report.rejected += 1;
                report.faults.push((line, rejection));
            }
        }
        if waiting.len() >= batch {
            flush(std::mem::take(&mut waiting)).await?;
        }
    };
    flush(waiting).await.and(ending)
}
