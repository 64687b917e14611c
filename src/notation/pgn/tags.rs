//! The syntax of a tag pair, `[Event "club"]`, with the liberties that programs and people take.

use super::error::GameErrorCause;
use super::token::PgnToken;
use super::{escape, results};
use crate::notation::{Record, fold, is_blank};

/// A value that is too long for a line goes on in tags such as `Event_More1`.
pub const CONTINUATION: &str = "_More";

/// How much of a broken tag its error quotes.
const QUOTED_CHARS: usize = 40;

const COMMON_NAMES: [&str; 12] =
    ["Event", "Site", "Date", "Round", "White", "Red", "Black", "Result", "FEN", "SetUp", "Game", "Variant"];

struct ParsedTag<'a> {
    name: &'a str,
    value: String,
    /// In bytes, with the brackets.
    length: usize,
}

/// Gives the record a tag or a header, and the result that it may name.
pub fn add(record: &mut Record, token: &PgnToken) {
    let Some((name, value)) = token.tag() else { return };
    if matches!(token, PgnToken::Tag(..))
        && let Some((last_name, last_value)) = record.tags.last_mut()
        && continues(name, last_name)
    {
        last_value.push_str(value);
        return;
    }
    if name == "Result" {
        record.result = results::of_word(&fold(value.trim())).flatten();
    }
    record.tags.push((name.to_owned(), value.to_owned()));
}

/// Whether the tag `name` holds more of the value of the tag `first`.
pub fn continues(name: &str, first: &str) -> bool {
    name.strip_prefix(first)
        .and_then(|rest| rest.strip_prefix(CONTINUATION))
        .is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The tag at the front of a text, or the fault that it is broken, and its length.
pub fn at_front(text: &str, follows_a_tag: bool) -> (PgnToken, usize) {
    let parsed = parse_quoted(text).or_else(|length| parse_unquoted(text, follows_a_tag).ok_or(length));
    match parsed {
        Ok(tag) => (PgnToken::Tag(tag.name.to_owned(), escape::read(&tag.value).into_owned()), tag.length),
        Err(length) => {
            let quoted = text[..length].trim().chars().take(QUOTED_CHARS).collect();
            (PgnToken::Fault(GameErrorCause::BrokenTag(quoted)), length)
        }
    }
}

/// The tag at the front, or the length of what is not one.
fn parse_quoted(text: &str) -> Result<ParsedTag<'_>, usize> {
    let inner = text.strip_prefix(['[', '［']).unwrap_or(text).trim_start_matches(is_blank);
    let name_length = inner.find(|c: char| !c.is_alphanumeric() && !"_+#=:-".contains(c)).unwrap_or(0);
    let (name, after_name) = inner.split_at(name_length);
    let quoted = after_name.trim_start_matches(is_blank);
    let rest = match quoted.strip_prefix(['"', '“', '”', '＂']) {
        Some(rest) if !name.is_empty() => rest,
        _ => return Err(text.find('\n').unwrap_or(text.len())),
    };
    let opens_in_ascii = quoted.starts_with('"');
    let is_closing_quote = |c: char| c == '"' || (!opens_in_ascii && matches!(c, '”' | '“' | '＂'));

    let mut value = String::with_capacity(32);
    let mut chars = rest.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        // A backslash before the quote that ends the line is a Windows path, not an escape.
        if c == '\\' && !rest[at..].starts_with("\\\"]\n") {
            let escaped = chars.next_if(|&(_, next)| next == '"' || next == '\\');
            value.push(escaped.map_or(c, |(_, next)| next));
        } else if c == '\n' && rest[at + 1..].starts_with(['[', '\n']) {
            return Err(text.len() - rest.len() + at);
        } else if is_closing_quote(c)
            && let Some(after_tag) = rest[at + c.len_utf8()..].trim_start_matches(is_blank).strip_prefix([']', '］'])
        {
            return Ok(ParsedTag { name, value, length: text.len() - after_tag.len() });
        } else {
            value.push(c);
        }
    }
    Err(text.len())
}

/// `[Event club]`. Where no tag comes before it, a bracketed title is told from it by its first word.
fn parse_unquoted(text: &str, follows_a_tag: bool) -> Option<ParsedTag<'_>> {
    let inner = text.strip_prefix('[')?.split_inclusive([']', '\n', '"']).next()?.strip_suffix(']')?;
    let (name, value) = inner.split_once(' ')?;
    let could_be_a_name =
        name.starts_with(|c: char| c.is_ascii_uppercase()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_a_tag = COMMON_NAMES.contains(&name) || (follows_a_tag && could_be_a_name);
    is_a_tag.then(|| ParsedTag { name, value: value.trim().to_owned(), length: inner.len() + "[]".len() })
}
