//! Streams a file's rows through the checks and into the store. Each batch is one transaction, so an import that is
//! cancelled or killed leaves the store whole.

use super::collection::{self, is_pgn};
use super::error::{ImportError, Rejection};
use super::row::{NumberedRow, RowStep};
use super::rows::{Rows, tells_of_puzzles};
use super::{source, verify};
use crate::content::puzzle::{Puzzle, PuzzleKind, PuzzleStore, PuzzleStoreError, bank, fingerprint};
use crate::job::Job;
use crate::notation::{ChosenEncoding, Limit, decode};
use crate::search::Meter;
use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{BufRead, Read};
use std::path::PathBuf;
use std::rc::Rc;

/// How many lines of a file are looked at to tell whether it holds puzzles.
const LINES_SAMPLED: usize = 20;
/// What the meter is charged for a row, in nodes of a search.
const NODES_PER_ROW: u64 = 40;
const NODES_PER_BARREN_LINE: u64 = 1;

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
    /// Where a damaged store was put, before its puzzles were recovered.
    pub set_aside: Option<PathBuf>,
    /// Bad rows with their lines, for the caller to take as they come.
    pub faults: Vec<(usize, Rejection)>,
    /// The first sound puzzles, new or not: one more than homework may have.
    pub first: Vec<Puzzle>,
}

impl Report {
    fn note_sound(&mut self, puzzle: &Puzzle) {
        if self.first.len() <= Limit::Items.max() {
            self.first.push(puzzle.clone());
        }
    }

    fn note_rejected(&mut self, line: usize, rejection: Rejection) {
        self.rejected += 1;
        self.faults.push((line, rejection));
    }

    fn note_stored(&mut self, batch_size: usize, stored: StoredBatch) {
        if stored.set_aside.is_some() {
            self.set_aside = stored.set_aside;
        }
        self.imported += stored.added;
        self.duplicates += batch_size - stored.added;
    }
}

#[derive(Clone, Copy)]
pub struct ImportOptions {
    pub kind: PuzzleKind,
    pub encoding: ChosenEncoding,
    /// How many puzzles go in one transaction: more is quicker, fewer keeps a window lively.
    pub batch: usize,
}

/// By a file's first bytes. Bare positions and PGN may as well be games, so they do not count.
pub fn holds_puzzles(head: &[u8]) -> bool {
    if source::is_compressed(head) {
        return true;
    }
    let text = decode(head);
    !is_pgn(&text) && text.lines().take(LINES_SAMPLED).any(tells_of_puzzles)
}

pub struct StoredBatch {
    pub added: usize,
    pub set_aside: Option<PathBuf>,
}

/// A damaged store is recovered first.
pub fn store(puzzle_store: &PuzzleStore, batch: &[Puzzle]) -> Result<StoredBatch, PuzzleStoreError> {
    if batch.is_empty() {
        return Ok(StoredBatch { added: 0, set_aside: None });
    }
    match puzzle_store.add(batch) {
        Ok(added) => Ok(StoredBatch { added, set_aside: None }),
        Err(PuzzleStoreError::Damaged(_)) => {
            let set_aside = Some(puzzle_store.salvage()?);
            Ok(StoredBatch { added: puzzle_store.add(batch)?, set_aside })
        }
        Err(error) => Err(error),
    }
}

pub async fn import(
    file: impl Read + 'static,
    puzzle_store: PuzzleStore,
    wanted: ImportOptions,
    report: Rc<RefCell<Report>>,
    meter: Meter,
) -> Result<(), ImportError> {
    let built_in: HashSet<u64> = bank().iter().map(|puzzle| fingerprint(&puzzle.fen)).collect();
    let mut rows = open_rows(file, wanted.encoding, &report)?;
    let mut batch: Vec<Puzzle> = Vec::new();
    let ending = loop {
        let step = match rows.next() {
            None => break Ok(()),
            Some(Ok(step)) => step,
            // What was read from a damaged file cannot be trusted, so the open batch is dropped.
            Some(Err(ImportError::Damaged)) => return Err(ImportError::Damaged),
            Some(Err(error)) => break Err(error),
        };
        let nodes = if step.is_some() { NODES_PER_ROW } else { NODES_PER_BARREN_LINE };
        if is_cancelled(&meter, nodes).await {
            break Ok(());
        }
        let Some(NumberedRow { line, parsed }) = step else { continue };
        let verified = match parsed {
            Ok(row) => verify::puzzle(row, wanted.kind, &meter).await,
            Err(rejection) => Err(rejection),
        };
        match verified {
            Ok(Some(puzzle)) => {
                report.borrow_mut().note_sound(&puzzle);
                batch.push(puzzle);
            }
            Ok(None) => report.borrow_mut().skipped += 1,
            Err(rejection) => {
                // A proof cut short by Cancel is no fault of its row.
                if is_cancelled(&meter, 0).await {
                    break Ok(());
                }
                report.borrow_mut().note_rejected(line, rejection);
            }
        }
        if batch.len() >= wanted.batch {
            flush(std::mem::take(&mut batch), &built_in, &puzzle_store, &report).await?;
        }
    };
    flush(batch, &built_in, &puzzle_store, &report).await?;
    ending
}

/// The report is told the encoding at once, and the bytes read as they come.
fn open_rows(
    file: impl Read + 'static,
    encoding: ChosenEncoding,
    report: &Rc<RefCell<Report>>,
) -> Result<Box<dyn Iterator<Item = RowStep>>, ImportError> {
    let progress = Rc::clone(report);
    let mut text = source::open(file, encoding, move |bytes| progress.borrow_mut().bytes_read += bytes)?;
    let is_a_collection = is_pgn(&String::from_utf8_lossy(text.fill_buf()?));
    report.borrow_mut().encoding = text.assumed();
    if is_a_collection { Ok(Box::new(collection::rows(text))) } else { Ok(Box::new(Rows::new(text))) }
}

/// Charges the meter first, which may pause the import.
async fn is_cancelled(meter: &Meter, nodes: u64) -> bool {
    meter.tick(nodes, u64::MAX).await.is_err()
}

/// Stores a batch as a background job. A puzzle whose fingerprint is `built_in` counts as a duplicate.
async fn flush(
    mut batch: Vec<Puzzle>,
    built_in: &HashSet<u64>,
    puzzle_store: &PuzzleStore,
    report: &RefCell<Report>,
) -> Result<(), ImportError> {
    let batch_size = batch.len();
    batch.retain(|puzzle| !built_in.contains(&fingerprint(&puzzle.fen)));
    let puzzle_store = puzzle_store.clone();
    let stored = Job::start(move || store(&puzzle_store, &batch)).finished().await.map_err(ImportError::PuzzleStore)?;
    report.borrow_mut().note_stored(batch_size, stored);
    Ok(())
}
