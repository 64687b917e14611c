//! The ways in which a record may write its moves, beyond those that a person types.

use crate::notation::fide_move::{SanPattern, is_suffix};
use crate::notation::xiangqi_move::FirstRank;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// Plain, and no capital but the English ones may begin a FIDE move.
    Strict,
    /// XiangQi's ranks from 1 to 10.
    RanksFromOne,
    /// K, D, T, L and S, which share nothing but the king with English.
    German,
    Vietnamese,
}

/// The first letters of pieces in Europe's other languages. Some are also the capitals of files.
const FOREIGN_LETTERS: &str = "DTLSFCAVHWGJФЛСК";

/// Whether it is a FIDE move but for a piece's letter that English does not have.
pub fn is_foreign(word: &str) -> bool {
    let is_letter = |c: char| FOREIGN_LETTERS.contains(c);
    // Russian has two letters for the king.
    if let Some(rest) = word.strip_prefix("Кр").or(word.strip_prefix(is_letter))
        && !rest.contains(char::is_uppercase)
        && SanPattern::parse(&format!("N{rest}")).is_some()
    {
        return true;
    }
    let before_promotion = word.trim_end_matches(is_suffix).strip_suffix(is_letter);
    before_promotion.is_some_and(|front| SanPattern::parse(&format!("{front}Q")).is_some())
}

/// A phone makes a capital of the first letter of a line, as in `Cxd4`.
fn could_be_a_pawn(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'H', b'x', ..])
}

impl Dialect {
    /// For a FIDE record with these words, likeliest first. In a `set_up` position a pawn and a piece may both fit.
    pub fn of_fide<'a>(words: impl Iterator<Item = &'a str> + Clone, set_up: bool) -> Vec<Dialect> {
        let foreign: Vec<&str> = words.clone().filter(|word| is_foreign(word)).collect();
        if foreign.is_empty() {
            return vec![Dialect::Plain];
        }
        let is_german = words.clone().flat_map(str::chars).all(|c| !c.is_uppercase() || "KDTLSOZ".contains(c));
        let is_english = !set_up || words.clone().any(|word| word.starts_with(['Q', 'N']));
        let is_lenient = is_english && foreign.iter().all(|word| could_be_a_pawn(word));
        let english = if is_lenient { Dialect::Plain } else { Dialect::Strict };
        if is_german { vec![Dialect::German, english] } else { vec![english] }
    }

    pub fn first_rank(self) -> FirstRank {
        if self == Dialect::RanksFromOne { FirstRank::One } else { FirstRank::Zero }
    }

    /// `None` if the word has letters that cannot be trusted.
    pub fn translated(self, word: &str) -> Option<Cow<'_, str>> {
        match self {
            Dialect::Strict if is_foreign(word) => None,
            Dialect::German => Some(word.chars().map(german_to_english).collect()),
            Dialect::Vietnamese => Some(vietnamese_to_wxf(word).map_or(word.into(), Cow::from)),
            _ => Some(word.into()),
        }
    }
}

fn german_to_english(letter: char) -> char {
    match letter {
        'D' => 'Q',
        'T' => 'R',
        'L' => 'B',
        'S' => 'N',
        other => other,
    }
}

/// Translates a move such as `P2-5` or `Xt.1`.
pub fn vietnamese_to_wxf(word: &str) -> Option<String> {
    let (name, &[place, direction, number @ b'1'..=b'9']) = word.as_bytes().split_last_chunk()? else { return None };
    let piece = match name {
        b"Tg" | b"Ts" => 'K',
        b"S" => 'A',
        b"T" | b"V" => 'E',
        b"X" => 'R',
        b"M" => 'H',
        b"P" => 'C',
        b"B" | b"C" => 'P',
        _ => return None,
    };
    let place = match place {
        b't' => '+',
        b's' => '-',
        b'1'..=b'9' => char::from(place),
        _ => return None,
    };
    let direction = match direction {
        b'.' => '+',
        b'-' => '=',
        b'/' => '-',
        _ => return None,
    };
    Some(String::from_iter([piece, place, direction, char::from(number)]))
}
