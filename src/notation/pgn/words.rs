//! Cuts a run of text without spaces into move numbers, moves, glyphs and results: `1.e4!`, `2.马二进三车9平8`.

use super::lexer::Token;
use crate::rules::{Outcome, Side};

/// The inner `None` is a game that is still open.
pub fn result(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1-0" | "1:0" => Some(Some(Outcome::Win(Side::White))),
        "0-1" | "0:1" => Some(Some(Outcome::Win(Side::Black))),
        "1/2-1/2" | "½-½" | "½:½" | "1/2" | "0.5-0.5" => Some(Some(Outcome::Draw)),
        "*" | "+/+" | "-/-" => Some(None),
        _ if word.is_ascii() || word.chars().count() > 9 || chinese_move(word).is_some() => None,
        _ => super::prose::result(word).map(Some),
    }
}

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

/// The length of a Chinese XiangQi move at the front: two or three characters, a direction and a number.
fn chinese_move(run: &str) -> Option<usize> {
    run.bytes().take(5).find(|byte| !byte.is_ascii())?;
    let mut chars = run.char_indices().take(5).skip(2).skip_while(|&(_, c)| !matches!(c, '进' | '進' | '退' | '平'));
    chars.nth(1).map(|(at, c)| at + c.len_utf8())
}

/// The move number at the front, and what follows it.
fn number(run: &str) -> Option<(u32, &str)> {
    let (digits, rest) = run.split_at(run.bytes().take_while(u8::is_ascii_digit).count());
    // In WXF `17.6` moves the first soldier of file 7.
    let is_wxf = digits.len() == 2 && matches!(rest.as_bytes(), [b'.', b'1'..=b'9']);
    let is_number = rest.is_empty() || rest.starts_with(['.', '、', ':']) || chinese_move(rest).is_some();
    Some((digits.parse().ok().filter(|&n| n > 0 || rest.starts_with('.'))?, rest)).filter(|_| is_number && !is_wxf)
}

/// A move or a glyph, and the judgement or the result that is written onto its end: `g3+=`, `$14*`, `Qf7#1-0`.
fn glued(run: &str) -> Option<(&str, &str)> {
    if !run.ends_with(['=', '-', '+', '*', '~', '0', '1', '2']) || run.len() < 3 {
        return None;
    }
    let judgements = ["+/=", "=/+", "+/-", "-/+", "+--", "--+", "+=", "=+", "+-", "-+", "=", "~", "*"].into_iter();
    let judged = judgements.map(|it| (it, "0123456789OQRBN+#!?"));
    judged.chain(["1-0", "0-1", "1/2-1/2"].map(|it| (it, "+#!?"))).find_map(|(ending, before)| {
        let front = run.strip_suffix(ending).filter(|front| front.ends_with(|c| before.contains(c)))?;
        Some((front, &run[front.len()..]))
    })
}

pub fn split(mut run: &str, emit: &mut dyn FnMut(Token)) {
    // A third of a record's runs are bare move numbers.
    if run.ends_with('.')
        && let Some((number, "." | "...")) = number(run)
    {
        return emit(Token::Number(number));
    }
    loop {
        run = run.trim_start_matches(['.', '、', ':']);
        if matches!(run, "" | "e.p." | "e.p" | "ep" | "+" | "#" | "++") {
            return;
        }
        if let Some(result) = result(run) {
            return emit(Token::Result(result));
        }
        if run.len() >= 5 && run.bytes().all(|byte| matches!(byte, b'=' | b'-' | b'_' | b'*')) {
            return emit(Token::Divider);
        }
        if let Some(glyph) = glyph(run) {
            return emit(Token::Glyph(glyph));
        }
        if let Some((number, rest)) = number(run) {
            emit(Token::Number(number));
            run = rest;
            continue;
        }
        if let Some((front, back)) = glued(run) {
            split(front, emit);
            run = back;
            continue;
        }
        let marks = |c| matches!(c, '!' | '?' | '‼' | '⁇' | '⁉' | '⁈' | '±' | '∓' | '⩲' | '⩱' | '∞');
        let end = match run.find(marks) {
            Some(0) => run.find(|c| !marks(c)),
            mark => chinese_move(run).or(mark),
        };
        let (word, rest) = run.split_at(end.unwrap_or(run.len()));
        emit(glyph(word).map_or_else(|| Token::Word(word.into()), Token::Glyph));
        run = rest;
    }
}
