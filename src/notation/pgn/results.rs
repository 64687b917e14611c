//! The ways to write how a game ended: PGN's signs, a score, and a few words of Chinese.

use super::move_words::chinese_move_length;
use super::token::{LocatedToken, PgnToken};
use crate::notation::{fold, is_blank};
use crate::rules::{Outcome, Side};

/// Among the moves, a longer word is not taken for a result.
const MAX_WORD_CHARS: usize = 9;

/// One word as a result. The inner `None` is a game that is still open.
#[inline]
pub fn of_word(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1/2" => Some(Some(Outcome::Draw)),
        _ if word.starts_with(['0', '1', '½'])
            && let Some(outcome) = of_score(word) =>
        {
            Some(Some(outcome))
        }
        "*" | "+/+" | "-/-" => Some(None),
        _ if word.is_ascii() || word.chars().count() > MAX_WORD_CHARS || chinese_move_length(word).is_some() => None,
        _ => of_chinese(word).map(Some),
    }
}

/// Each side's points, as `1:0`. A full stop may follow, or words that say the same: `1:0白胜`.
fn of_score(text: &str) -> Option<Outcome> {
    let (white, rest) = text.split_once(['-', ':', '比', '一'])?;
    let (black, words) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let outcome = match (white.trim(), black.trim().trim_end_matches('.')) {
        ("1", "0") => Outcome::Win(Side::White),
        ("0", "1") => Outcome::Win(Side::Black),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Outcome::Draw,
        _ => return None,
    };
    (words.is_empty() || of_chinese(words) == Some(outcome)).then_some(outcome)
}

/// The rest of a line, if it is a score with spaces in it: `1 : 0`.
pub fn of_spaced_score(line: &str) -> Option<Outcome> {
    let line = line.trim_end_matches(is_blank);
    if line.chars().nth(MAX_WORD_CHARS).is_some() {
        return None;
    }
    of_score(&fold(line))
}

/// A few words that say nothing but how the game ended, such as `黑方认输，红胜。`
pub fn of_chinese(text: &str) -> Option<Outcome> {
    let mut phrases = text.split(|c: char| !c.is_alphanumeric());
    let phrase = phrases.find(|phrase| !matches!(*phrase, "" | "结果" | "結果"))?;
    let side = if phrase.starts_with(['红', '紅', '白']) {
        Some(Side::White)
    } else if phrase.starts_with('黑') {
        Some(Side::Black)
    } else {
        None
    };
    let verb = phrase.trim_start_matches(['红', '紅', '白', '黑', '双', '雙']).trim_start_matches(['方', '棋', '先']);
    match verb {
        "胜" | "勝" | "获胜" | "獲勝" | "胜出" | "勝出" => side.map(Outcome::Win),
        "负" | "負" | "认输" | "認輸" | "认负" | "認負" | "超时" | "超時" | "超时负" | "超時負" | "投降" => {
            side.map(|loser| Outcome::Win(!loser))
        }
        // With no side before it, 和 may just mean "and".
        "和" if verb != phrase => Some(Outcome::Draw),
        "和棋" | "和局" | "言和" | "议和" | "議和" | "同意和棋" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The result in brackets after the last move, `(1:0)`, which would otherwise be an empty variation.
pub fn in_last_brackets(tokens: &[LocatedToken]) -> Option<Outcome> {
    let [open, result, close] = tokens.last_chunk()?;
    match (&open.token, &result.token, &close.token) {
        (PgnToken::Open, PgnToken::Result(result), PgnToken::Close) => *result,
        _ => None,
    }
}
