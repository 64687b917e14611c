//! Rows of an EPD file: a FEN, then operations such as `bm #3;`, `dm 3;` and `pv Qh7+ Kf8 Qh8#;`.

use super::row::{PuzzleRow, RowStart};
use crate::content::puzzle::Puzzle;

const MOST_FEN_FIELDS: usize = 6;

pub fn starts_with_fen(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|placement| placement.matches('/').count() >= 7)
}

pub fn has_solution(text: &str) -> bool {
    [" bm ", " dm ", " pv "].iter().any(|operation| text.contains(operation))
}

pub fn row(text: &str) -> PuzzleRow {
    // No semicolon parts the FEN from the first operation.
    let mut parts = text.split(';');
    let words: Vec<&str> = parts.next().unwrap_or_default().split_whitespace().collect();
    let (fen_fields, first_operation) = words.split_at(count_fen_fields(&words));
    let mut claimed = Puzzle { fen: fen_fields.join(" "), source: "epd".to_owned(), ..Puzzle::default() };
    apply_operation(&mut claimed, first_operation);
    for operation in parts {
        let operation: Vec<&str> = operation.split_whitespace().collect();
        apply_operation(&mut claimed, &operation);
    }
    PuzzleRow { claimed, start: RowStart::Stated }
}

/// The placement and the turn are always there. The fields after them may be left out.
fn count_fen_fields(words: &[&str]) -> usize {
    let candidates = words.iter().enumerate().take(MOST_FEN_FIELDS);
    candidates.take_while(|&(index, word)| index < 2 || is_optional_fen_field(word)).count()
}

fn is_optional_fen_field(word: &str) -> bool {
    let is_castling = word.chars().all(|c| "KQkq-".contains(c));
    let is_square_or_counter = word.ends_with(|c: char| c.is_ascii_digit()) && word.len() <= 3;
    let is_comment_opcode = matches!(word, "c0" | "c1");
    is_castling || (is_square_or_counter && !is_comment_opcode)
}

fn apply_operation(claimed: &mut Puzzle, words: &[&str]) {
    match words {
        ["bm" | "dm", count] if let Ok(moves) = count.trim_start_matches('#').parse() => claimed.mate_in = moves,
        ["pv" | "PV:", moves @ ..] => claimed.line = moves.iter().map(|&word| word.to_owned()).collect(),
        _ => {}
    }
}
