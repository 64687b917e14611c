//! Tells moves from other words by their spelling alone, before any position is known.

use super::dialect;
use crate::notation::fide_move::{CAPTURE_SIGNS, SanPattern};
use crate::notation::xiangqi_move;

/// Whether it could be a move of either game, in any notation or dialect, other than a book's capture.
pub fn is_move(word: &str) -> bool {
    (is_fide_move(word) && !is_book_capture(word))
        || xiangqi_move::is_move(word)
        || xiangqi_move::is_algebraic(word)
        || dialect::vietnamese_to_wxf(word).is_some()
}

fn is_fide_move(word: &str) -> bool {
    SanPattern::parse(word).is_some() || dialect::is_foreign(word)
}

/// Whether it is spelt as `ed` or `Nd4:`. So are words of prose, such as `de` and `B1:`, and only its place can tell.
pub fn is_book_capture(word: &str) -> bool {
    let ends_in_a_capture_sign = word.trim_end_matches(['+', '#']).ends_with(CAPTURE_SIGNS);
    if ends_in_a_capture_sign {
        return is_fide_move(word);
    }
    matches!(SanPattern::parse(word), Some(SanPattern::FileCapture(_)))
}

#[inline]
pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "<>")
}

pub fn is_castling(word: &str) -> bool {
    matches!(SanPattern::parse(word), Some(SanPattern::Castle(_)))
}

pub fn is_chinese_direction(c: char) -> bool {
    matches!(c, '进' | '進' | '退' | '平')
}

/// The length of a Chinese XiangQi move at the front: two or three characters, a direction and a number.
#[inline]
pub fn chinese_move_length(run: &str) -> Option<usize> {
    if run.bytes().take(5).all(|byte| byte.is_ascii()) {
        return None;
    }
    let mut from_direction = run.char_indices().take(5).skip(2).skip_while(|&(_, c)| !is_chinese_direction(c));
    let (at, number) = from_direction.nth(1)?;
    Some(at + number.len_utf8())
}
