//! One row of a puzzle file, in the form that the readers of all formats give it.

use super::error::{ImportError, Rejection};
use crate::content::puzzle::Puzzle;

/// A row's claims, not yet checked. A `mate_in` or `difficulty` of 0 is unknown.
pub struct PuzzleRow {
    pub claimed: Puzzle,
    pub start: RowStart,
}

/// Where in a row's line the solver begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowStart {
    /// At once, and the row says what kind of puzzle it is.
    Stated,
    /// After one move, as in Lichess's file, unless the line mates on the first mover's turn.
    Late,
    /// At once, unless the line mates on the second mover's turn.
    Open,
    /// It is a whole game.
    Never,
}

pub struct NumberedRow {
    /// The line of the file by which a fault in this row is reported.
    pub line: usize,
    pub parsed: Result<PuzzleRow, Rejection>,
}

impl NumberedRow {
    pub fn rejected(line: usize, rejection: Rejection) -> NumberedRow {
        NumberedRow { line, parsed: Err(rejection) }
    }
}

/// A row, or nothing yet. No step takes long, so that an import can always be cancelled.
pub type RowStep = Result<Option<NumberedRow>, ImportError>;
