//! What can be wrong with one row of a puzzle file, and with the file as a whole.

use crate::content::puzzle::PuzzleStoreError;
use crate::notation::{FenError, Limit, MoveError, pgn};
use crate::rules::Diagram;
use std::io;

#[derive(Clone, Debug, PartialEq)]
pub enum Rejection {
    Limit(Limit),
    /// The row lacks this column.
    Missing(&'static str),
    Fen(FenError),
    Move(String, MoveError, Box<Diagram>),
    Record(Box<pgn::GameErrorCause>),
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
    PuzzleStore(PuzzleStoreError),
}

/// The zstd reader can only fail with an `io::Error`, so it tells its own faults by their kind.
impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> ImportError {
        match error.kind() {
            io::ErrorKind::OutOfMemory => ImportError::Limit(Limit::Window),
            io::ErrorKind::InvalidData => ImportError::Damaged,
            _ => ImportError::Io(error.to_string()),
        }
    }
}
