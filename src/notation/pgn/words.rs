//! Cuts a run of text without spaces into move numbers, moves, glyphs and results: `1.e4!`, `2.马二进三车9平8`.

use super::move_words::{chinese_move_length, is_book_capture};
use super::results;
use super::token::PgnToken;
use crate::notation::fide_move::EN_PASSANT_MARKS;

/// What may stand between a move number and its move.
const NUMBER_ENDINGS: [char; 3] = ['.', '、', ':'];
/// The fewest characters of a ruled line.
const MIN_DIVIDER: usize = 5;

/// Signs that are written onto the end of a move or a glyph, the longest first.
const GLUED_SIGNS: [&str; 13] = ["+/=", "=/+", "+/-", "-/+", "+--", "--+", "+=", "=+", "+-", "-+", "=", "~", "*"];
const BEFORE_GLUED_SIGN: &str = "0123456789OQRBN+#!?";
const GLUED_RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "1:0", "0:1"];
const BEFORE_GLUED_RESULT: &str = "+#!?";

/// The number of an annotation glyph, written as its sign or as `$14`.
fn glyph(word: &str) -> Option<u8> {
    Some(match word {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        "+--" | "++-" => 20,
        "--+" | "-++" => 21,
        "~=" | "=/∞" => 44,
        "TN" | "N" => 146,
        "D" => 201,
        _ => return word.strip_prefix('$')?.parse().ok(),
    })
}

fn is_glyph_char(c: char) -> bool {
    matches!(c, '!' | '?' | '‼' | '⁇' | '⁉' | '⁈' | '±' | '∓' | '⩲' | '⩱' | '∞')
}

/// The move number at the front, and what follows it.
fn move_number(run: &str) -> Option<(u32, &str)> {
    let (digits, rest) = run.split_at(run.bytes().take_while(u8::is_ascii_digit).count());
    let number: u32 = digits.parse().ok()?;
    if number == 0 && !rest.starts_with('.') {
        return None;
    }
    // In WXF `17.6` moves the first soldier of file 7.
    if digits.len() == 2 && matches!(rest.as_bytes(), [b'.', b'1'..=b'9']) {
        return None;
    }
    let ends_as_a_number = rest.is_empty() || rest.starts_with(NUMBER_ENDINGS) || chinese_move_length(rest).is_some();
    ends_as_a_number.then_some((number, rest))
}

/// A move or a glyph, and the judgement or the result that is written onto its end: `g3+=`, `$14*`, `Qf7#1-0`.
fn split_glued(run: &str) -> Option<(&str, &str)> {
    if !run.ends_with(['=', '-', '+', '*', '~', '0', '1', '2']) || run.len() < 3 {
        return None;
    }
    split_ending(run, &GLUED_SIGNS, BEFORE_GLUED_SIGN)
        .or_else(|| split_ending(run, &GLUED_RESULTS, BEFORE_GLUED_RESULT))
}

/// Splits off the first of the `endings` that the run has after one of the characters `before`, or after a book's capture.
#[inline]
fn split_ending<'a>(run: &'a str, endings: &[&str], before: &str) -> Option<(&'a str, &'a str)> {
    for &ending in endings {
        if let Some(front) = run.strip_suffix(ending)
            && (front.ends_with(|c: char| before.contains(c)) || is_book_capture(front))
        {
            return Some(run.split_at(front.len()));
        }
    }
    None
}

/// A mark of check or of en passant that stands apart from its move, and tells nothing that the move does not.
#[inline]
fn is_loose_mark(word: &str) -> bool {
    let without_check = word.trim_end_matches(['+', '#']);
    matches!(word, "+" | "#" | "++") || EN_PASSANT_MARKS.contains(&without_check)
}

fn is_divider(run: &str) -> bool {
    run.len() >= MIN_DIVIDER && run.bytes().all(|byte| matches!(byte, b'=' | b'-' | b'_' | b'*'))
}

/// The token that the run is as a whole, if it is a result, a ruled line or a glyph.
#[inline]
fn whole_sign(run: &str) -> Option<PgnToken> {
    if let Some(result) = results::of_word(run) {
        Some(PgnToken::Result(result))
    } else if is_divider(run) {
        Some(PgnToken::Divider)
    } else {
        glyph(run).map(PgnToken::Glyph)
    }
}

/// The length of the move, or of the glyph's sign, at the front.
fn word_length(run: &str) -> usize {
    let end = match run.find(is_glyph_char) {
        Some(0) => run.find(|c| !is_glyph_char(c)),
        glyph_start => chinese_move_length(run).or(glyph_start),
    };
    end.unwrap_or(run.len())
}

pub fn split(mut run: &str, emit: &mut dyn FnMut(PgnToken)) {
    // A third of a record's runs are bare move numbers.
    if run.ends_with('.')
        && let Some((number, "." | "...")) = move_number(run)
    {
        emit(PgnToken::Number(number));
        return;
    }
    loop {
        run = run.trim_start_matches(NUMBER_ENDINGS);
        if run.is_empty() || is_loose_mark(run) {
            return;
        }
        if let Some(token) = whole_sign(run) {
            emit(token);
            return;
        }
        if let Some((number, rest)) = move_number(run) {
            emit(PgnToken::Number(number));
            run = rest;
        } else if let Some((front, ending)) = split_glued(run) {
            split(front, emit);
            run = ending;
        } else {
            let (word, rest) = run.split_at(word_length(run));
            if rest.is_empty() || !is_loose_mark(word) {
                emit(glyph(word).map_or_else(|| PgnToken::Word(word.into()), PgnToken::Glyph));
            }
            run = rest;
        }
    }
}
