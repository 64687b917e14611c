//! Tells moves from other words by their spelling alone, before any position is known.

use super::dialect;
use crate::notation::fide_move::SanPattern;
use crate::notation::xiangqi_move;

/// Whether it could be a move of either game, in any notation or dialect.
pub fn is_move(word: &str) -> bool {
    SanPattern::parse(word).is_some()
        || xiangqi_move::is_move(word)
        || xiangqi_move::is_algebraic(word)
        || dialect::is_foreign(word)
        || dialect::vietnamese_to_wxf(word).is_some()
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
