//! The known openings, whose moves a review does not fault.

use crate::notation::read_move;
use crate::rules::{Position, Rules};
use serde::Deserialize;
use std::collections::HashSet;
use std::sync::LazyLock;

pub static OPENINGS: &str = include_str!("../../assets/openings.ron");

#[derive(Deserialize)]
struct BookEntry {
    lines: Vec<String>,
    #[serde(default)]
    theory: Vec<String>,
    /// It has a name, but its last move is a known error.
    #[serde(default)]
    unsound: bool,
}

/// The position after each move of a line from the start. `None` if a move is not legal.
pub fn positions_of(line: &str) -> Option<Vec<Position>> {
    let mut position = Position::start(Rules::Fide);
    let mut positions = Vec::new();
    for word in line.split(' ') {
        position = position.after(read_move(&position, word).ok()?)?;
        positions.push(position.clone());
    }
    Some(positions)
}

static BOOK: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let entries: Vec<BookEntry> = ron::from_str(OPENINGS).unwrap_or_default();
    let sound = entries.iter().filter(|entry| !entry.unsound);
    let lines = sound.flat_map(|entry| entry.lines.iter().chain(&entry.theory));
    let positions = lines.filter_map(|line| positions_of(line)).flatten().chain([Position::start(Rules::Fide)]);
    positions.map(|position| position.key()).collect()
});

pub fn has(position: &Position) -> bool {
    BOOK.contains(&position.key())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_legal_and_an_unsound_one_is_not_in_the_book() {
        let entries: Vec<BookEntry> = ron::from_str(OPENINGS).unwrap();
        for line in entries.iter().flat_map(|entry| entry.lines.iter().chain(&entry.theory)) {
            assert!(positions_of(line).is_some(), "{line}");
        }
        let is_known = |line| has(positions_of(line).unwrap().last().unwrap());
        assert!(is_known("e4 e5 f4") && !is_known("e4 e5 Nf3 f6"));
    }
}
