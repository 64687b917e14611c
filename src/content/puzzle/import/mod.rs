//! Reads puzzles into the store from a CSV, an EPD file, a PGN collection or a RON pack, plain or zstd-compressed.

mod collection;
mod epd;
mod error;
mod importer;
mod pack_entries;
mod row;
mod rows;
mod source;
mod table;
mod verify;

pub use collection::is_pgn;
pub use error::{ImportError, Rejection};
pub use importer::{ImportOptions, Report, StoredBatch, holds_puzzles, import, store};
#[cfg(any(test, fuzzing))]
pub use rows::Rows;
