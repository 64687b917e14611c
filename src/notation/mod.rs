//! Positions, moves and games as text.

mod date;
mod decode;
pub mod drawings;
pub mod fen;
mod fide_move;
mod fold;
mod moves;
pub mod pgn;
mod prose_moves;
mod record;
#[cfg(test)]
mod tests;
mod xiangqi_move;

pub use date::GameDate;
pub use decode::{COMMON_ENCODINGS, ChosenEncoding, TextReader, decode, decode_as};
pub use fen::FenError;
pub use fold::{fold, fold_char, is_blank, is_unprintable};
pub use moves::{MoveError, Notation, Script, intent, read_move, read_move_ranks_from_one, write_move};
pub use prose_moves::rewrite_moves;
pub use record::{NodeId, Record, is_same_name, name_key};

/// The sizes past which input is refused at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Fen,
    Move,
    LessonFile,
    GameSize,
    GamePlies,
    Nesting,
    Row,
    /// As it is stored, and unpacked.
    Backup,
    /// That of a zstd frame, which is held in memory.
    Window,
    /// The lines on end of a puzzle file that hold no row. A spreadsheet may save a million empty ones.
    Barren,
    /// The bytes that a link or a receipt holds.
    Link,
    /// Of homework.
    Title,
    Items,
    /// A text with receipts in it, and how many.
    Chat,
    Receipts,
    /// Those that one file puts in the library.
    AddedGames,
    /// Those that one file adds to the learner's openings.
    AddedLines,
}

impl Limit {
    pub const fn max(self) -> usize {
        match self {
            Limit::Fen | Limit::Move => 1 << 10,
            Limit::LessonFile => 1 << 20,
            Limit::GameSize => 2 << 20,
            Limit::GamePlies => 20_000,
            Limit::Nesting => 200,
            Limit::Row => 64 << 10,
            Limit::Backup => 256 << 20,
            Limit::Window => 128 << 20,
            Limit::Barren => 2_000_000,
            Limit::Link => 8 << 10,
            Limit::Title => 120,
            Limit::Items => 100,
            Limit::Chat => 10 << 20,
            Limit::Receipts => 5_000,
            Limit::AddedGames => 10_000,
            Limit::AddedLines => 2_000,
        }
    }

    pub fn check(self, size: usize) -> Result<(), Limit> {
        if size > self.max() { Err(self) } else { Ok(()) }
    }
}

/// How the first six of PGN's glyphs are written.
pub fn glyph_sign(glyph: u8) -> Option<&'static str> {
    ["!", "?", "!!", "??", "!?", "?!"].get(usize::from(glyph).checked_sub(1)?).copied()
}
