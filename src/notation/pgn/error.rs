//! Why a game is refused, and where.

use super::broken::BrokenGame;
use crate::notation::{FenError, Limit, MoveError};
use crate::rules::Diagram;

#[derive(Clone, Debug, PartialEq)]
pub struct GameError {
    /// The game's number in its file, from 1.
    pub game: usize,
    pub line: usize,
    pub cause: GameErrorCause,
    /// The encoding that was assumed, unless it is Unicode.
    pub encoding: Option<&'static str>,
    /// The game as it was written, if it is one of FIDE chess with a bad move in its main line.
    pub broken: Option<Box<BrokenGame>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameErrorCause {
    /// `label` is the move with its number, as `2. Bc4`; `diagram` is the position it was tried in.
    Move {
        label: String,
        error: MoveError,
        diagram: Box<Diagram>,
    },
    /// A move, with its number, that names its piece in another language.
    Letters(String),
    Fen(FenError),
    Variant(String),
    /// Another file format, by name.
    Format(&'static str),
    Limit(Limit),
    UnclosedComment,
    UnclosedVariation,
    StrayBracket,
    BrokenTag(String),
    /// The moves begin at this number, and no position is given.
    LateStart(u32),
    NoGame,
    Io(String),
}

/// What goes wrong within one game, before the reader adds which game of the file it is.
pub struct LocatedCause {
    pub line: usize,
    pub cause: GameErrorCause,
    pub broken: Option<Box<BrokenGame>>,
}

impl LocatedCause {
    pub fn new(line: usize, cause: GameErrorCause) -> LocatedCause {
        LocatedCause { line, cause, broken: None }
    }
}
