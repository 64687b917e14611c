//! What can be wrong with a lesson, and where.

use crate::notation::{FenError, Limit, MoveError};
use crate::rules::{Diagram, Move, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub file: String,
    pub line: Option<usize>,
    pub step: Option<String>,
    pub flaw: LessonFlaw,
}

impl Fault {
    /// A fault of the file as a whole, which is reported at its first line.
    pub(super) fn of_file(file: &str, flaw: LessonFlaw) -> Fault {
        Fault { file: file.to_owned(), line: Some(1), step: None, flaw }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LessonFlaw {
    Unreadable(String),
    Limit(Limit),
    Syntax(String),
    NewerFormat(u32),
    BadId(String),
    DuplicateId(String),
    /// The text or list that may not be empty.
    Empty(&'static str),
    /// The field, and the most that it may be.
    OutOfRange(&'static str, usize),
    /// `others` must have an entry for each of these turns.
    OthersForEachTurn(usize),
    /// The step has `tempting`, but is not answered with moves.
    TemptingWithoutMoves,
    Fen(FenError),
    WrongGame(Rules),
    BadSquare(String),
    NoPiece(String),
    Move(String, MoveError, Box<Diagram>),
    GameOver,
    Unsolvable,
    /// A mate that can be given in fewer moves than the step says.
    FasterMate(u8),
    /// The step would refuse this move, which mates or gains more.
    BetterMove(Box<Diagram>, Move),
}

/// A count must be at least one, and at most `most`.
pub(super) fn check_count(field: &'static str, count: usize, most: usize) -> Result<(), LessonFlaw> {
    if (1..=most).contains(&count) { Ok(()) } else { Err(LessonFlaw::OutOfRange(field, most)) }
}
