//! A teacher's puzzles as PGN: each game is a position, with or without its solution.

use super::error::{ImportError, Rejection};
use super::row::{NumberedRow, PuzzleRow, RowStart, RowStep};
use crate::content::puzzle::Puzzle;
use crate::notation::pgn::{GameError, GameErrorCause, Reader};
use crate::notation::{Record, fen};
use crate::rules::Position;
use std::io::Read;

const TELLING_TAGS: [&str; 4] = ["[Event ", "[FEN ", "[Game ", "[White "];

pub fn is_pgn(head: &str) -> bool {
    head.lines().any(|line| TELLING_TAGS.iter().any(|tag| line.trim_start().starts_with(tag)))
}

fn row_of(record: &Record, source: &str) -> PuzzleRow {
    let rules = record.start.rules();
    let game = record.game_at(record.main_end());
    let line = game.moves().iter().map(|mv| mv.name(rules)).collect();
    let claimed = Puzzle { fen: fen::write(&record.start), line, source: source.to_owned(), ..Puzzle::default() };
    let is_a_game = record.start.key() == Position::start(rules).key();
    PuzzleRow { claimed, start: if is_a_game { RowStart::Never } else { RowStart::Open } }
}

pub fn rows(text: impl Read) -> impl Iterator<Item = RowStep> {
    let mut reader = Reader::decoding(text, Some(encoding_rs::UTF_8));
    std::iter::from_fn(move || {
        let step = match reader.next()? {
            Ok(record) => Ok(Some(NumberedRow { line: reader.line(), parsed: Ok(row_of(&record, "pgn")) })),
            Err(GameError { cause: GameErrorCause::Io(text), .. }) => Err(ImportError::Io(text)),
            Err(error) => Ok(Some(NumberedRow::rejected(error.line, Rejection::Record(Box::new(error.cause))))),
        };
        Some(step)
    })
}

/// A position, and its solution as a book writes it.
pub fn row_from_movetext(position: &str, solution: &str) -> Result<PuzzleRow, Rejection> {
    let start = fen::position(position).map_err(Rejection::Fen)?;
    let text = format!("[FEN \"{}\"]\n{solution}", fen::write(&start));
    let first_game = Reader::new(text.as_bytes()).next().ok_or(Rejection::Missing("Moves"))?;
    let record = first_game.map_err(|error| Rejection::Record(Box::new(error.cause)))?;
    Ok(row_of(&record, "csv"))
}
