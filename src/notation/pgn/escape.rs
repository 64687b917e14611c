//! PGN has no way to write `}` in a comment or a line break in a tag. Those few characters go as numeric character
//! references (`&#125;`), which other programs show as plain text and ours reads back.

use crate::notation::{is_blank, is_unprintable};
use std::borrow::Cow;
use std::fmt::Write;

/// The bytes of text, once escaped, that fit in one comment or tag, so that no line is longer than 255.
const ROOM: usize = 220;

/// What is allowed for a character that may have to be escaped.
const ESCAPED_LENGTH: usize = 8;

/// The longest front part that fits on a line, however it has to be escaped.
fn fitting(text: &str) -> &str {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        let may_be_escaped = is_unprintable(c) || "{}｝[%&\"\\".contains(c);
        length += if may_be_escaped { ESCAPED_LENGTH } else { c.len_utf8() };
        if length > ROOM {
            return &text[..at];
        }
    }
    text
}

pub fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() && !joins_closely(comment, more) {
        comment.push(' ');
    }
    comment.push_str(more);
}

/// Two comments in a row are read as one with a space between them, unless a long text without spaces was cut there.
fn joins_closely(front: &str, back: &str) -> bool {
    let Some(next) = back.chars().next() else { return false };
    let last_word = front.rsplit(' ').next().unwrap_or_default();
    let tail_start = last_word.ceil_char_boundary(last_word.len().saturating_sub(2 * ROOM));
    let joined = format!("{}{next}", &last_word[tail_start..]);
    fitting(&joined).len() <= last_word.len()
}

/// A text as comments that each fit on a line, and are read as that text again.
pub fn comments(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let front = fitting(text);
        if let Some(space) = space_to_cut_at(text, front) {
            pieces.push(comment(&text[..space]));
            text = &text[space + 1..];
        } else {
            pieces.push(comment(front));
            text = &text[front.len()..];
        }
    }
    pieces
}

/// The last space in `front`, the part of `text` that fits, that reading would put back. It is inside a command such as
/// `[%cal ...]` only if there is no other.
fn space_to_cut_at(text: &str, front: &str) -> Option<usize> {
    if front.len() == text.len() {
        return None;
    }
    let mut inside_command = None;
    for (at, _) in front.rmatch_indices(' ') {
        let before = &text[..at];
        let after = &text[at + 1..];
        if before.is_empty() || after.is_empty() || joins_closely(before, after) {
            continue;
        }
        if before.rfind("[%") <= before.rfind(']') {
            return Some(at);
        }
        inside_command = inside_command.or(Some(at));
    }
    inside_command
}

/// A tag's value in pieces that each fit on a line.
pub fn tag_values(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while pieces.is_empty() || !text.is_empty() {
        let front = fitting(text);
        pieces.push(tag_value(front));
        text = &text[front.len()..];
    }
    pieces
}

fn comment(text: &str) -> String {
    with_references(text, |before, c, after| match c {
        '{' | '}' | '｝' => true,
        '[' | '%' => before == Some('\n'),
        _ if is_blank(c) && (before.is_none() || after.is_none()) => true,
        _ => is_unprintable(c) && c != '\n',
    })
}

fn tag_value(text: &str) -> String {
    with_references(text, |_, c, _| is_unprintable(c)).replace('\\', "\\\\").replace('"', "\\\"")
}

/// `is_unsafe` is given each character between its two neighbours.
fn with_references(text: &str, is_unsafe: impl Fn(Option<char>, char, Option<char>) -> bool) -> String {
    let mut written = String::new();
    let mut before = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let after = chars.peek().copied();
        if is_unsafe(before, c, after) || (c == '&' && after == Some('#')) {
            let _ = write!(written, "&#{};", c as u32);
        } else {
            written.push(c);
        }
        before = Some(c);
    }
    written
}

/// Turns references back into their characters.
pub fn read(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte == b'&') {
        return text.into();
    }
    let mut parts = text.split("&#");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((code, rest)) = part.split_once(';')
            && let Some(c) = code.parse().ok().and_then(char::from_u32)
        {
            plain.push(c);
            plain += rest;
        } else {
            plain += "&#";
            plain += part;
        }
    }
    plain.into()
}
