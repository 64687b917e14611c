//! PGN has no way to write `}` in a comment or a line break in a tag. Those few characters go as numeric character
//! references (`&#125;`), which other programs show as plain text and ours reads back.

use crate::notation::{is_blank, is_unprintable};
use std::borrow::Cow;
use std::fmt::Write;

/// The bytes of text, once escaped, that fit in one comment or tag, so that no line is longer than 255.
const ROOM: usize = 220;

/// The longest front part that fits on a line, however it has to be escaped.
fn fitting(text: &str) -> &str {
    let mut room = ROOM;
    let fits = |&(_, c): &(usize, char)| {
        let length = if is_unprintable(c) || "{}｝[%&\"\\".contains(c) { 8 } else { c.len_utf8() };
        room.checked_sub(length).map(|left| room = left).is_some()
    };
    &text[..text.char_indices().take_while(fits).last().map_or(0, |(at, c)| at + c.len_utf8())]
}

/// Two comments in a row are read as one with a space between them, unless a long text without spaces was cut there.
pub fn joins_closely(front: &str, back: &str) -> bool {
    let tail = front.rsplit(' ').next().unwrap_or_default();
    back.chars().next().is_some_and(|next| {
        fitting(&format!("{}{next}", &tail[tail.ceil_char_boundary(tail.len().saturating_sub(2 * ROOM))..])).len()
            <= tail.len()
    })
}

/// A text as comments that each fit on a line, and are read as that text again.
pub fn comments(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let front = fitting(text);
        let is_a_gap = |&at: &usize| at > 0 && at + 1 < text.len() && front[..at].rfind("[%") <= front[..at].rfind(']');
        let gaps = || {
            front
                .rmatch_indices(' ')
                .map(|(at, _)| at)
                .filter(|&at| front.len() < text.len() && !joins_closely(&front[..at], &text[at + 1..]))
        };
        let gap = gaps().find(is_a_gap).or(gaps().find(|&at| at > 0 && at + 1 < text.len()));
        pieces.push(comment(&text[..gap.unwrap_or(front.len())]));
        text = &text[gap.map_or(front.len(), |at| at + 1)..];
    }
    pieces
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
    references(text, |before, c, after| match c {
        '{' | '}' | '｝' => true,
        '[' | '%' => before == Some('\n'),
        _ if is_blank(c) && (before.is_none() || after.is_none()) => true,
        _ => is_unprintable(c) && c != '\n',
    })
}

fn tag_value(text: &str) -> String {
    references(text, |_, c, _| is_unprintable(c)).replace('\\', "\\\\").replace('"', "\\\"")
}

fn references(text: &str, is_unsafe: impl Fn(Option<char>, char, Option<char>) -> bool) -> String {
    let (mut written, mut before, mut chars) = (String::new(), None, text.chars().peekable());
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

pub fn read(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte == b'&') {
        return text.into();
    }
    let mut parts = text.split("&#");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let reference = part.split_once(';').and_then(|(code, rest)| Some((char::from_u32(code.parse().ok()?)?, rest)));
        match reference {
            Some((c, rest)) => plain.extend([c].into_iter().chain(rest.chars())),
            None => plain.extend(["&#", part]),
        }
    }
    plain.into()
}
