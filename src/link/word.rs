//! One word of capitals and digits around any value. No chat app formats, splits or escapes those, and since the word
//! states its own length, whatever is glued to its end does no harm.

use crate::notation::{Limit, fold_char};
use data_encoding::BASE32_NOPAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

const VERSION: u8 = b'1';
/// The bytes before and after the contents.
const LENGTH_BYTES: usize = 2;
const CHECKSUM_BYTES: usize = 4;
/// The fewest bytes that base 32 writes without a part of a digit left over.
const BLOCK_BYTES: usize = 5;
/// Fewer letters and digits than this after a head are too few to be sure of a word.
const MIN_BODY: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum LinkKind {
    Game = b'G',
    Homework = b'H',
    Receipt = b'R',
}

impl LinkKind {
    const ALL: [LinkKind; 3] = [LinkKind::Game, LinkKind::Homework, LinkKind::Receipt];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    Newer,
    Limit(Limit),
}

/// A word in a text, whole or damaged.
pub struct Found {
    pub kind: LinkKind,
    /// Its place in the text, in bytes.
    pub at: usize,
    contents: Result<Vec<u8>, LinkError>,
}

impl Found {
    pub(super) fn value<T: DeserializeOwned>(&self) -> Result<T, LinkError> {
        let contents = self.contents.as_ref().map_err(|error| *error)?;
        postcard::from_bytes(contents).map_err(|_| LinkError::Damaged)
    }

    /// With a second value after it, which earlier releases neither write nor look at.
    pub(super) fn value_and_more<T: DeserializeOwned, More: DeserializeOwned + Default>(
        &self,
    ) -> Result<(T, More), LinkError> {
        let contents = self.contents.as_ref().map_err(|error| *error)?;
        let (value, rest) = postcard::take_from_bytes(contents).map_err(|_| LinkError::Damaged)?;
        Ok((value, postcard::from_bytes(rest).unwrap_or_default()))
    }
}

fn checksum(kind: LinkKind, contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
    crc32fast::hash(&[&[kind as u8, VERSION], contents].concat()).to_be_bytes()
}

pub(super) fn seal(kind: LinkKind, value: &impl Serialize) -> Result<String, Limit> {
    seal_bytes(kind, &postcard::to_allocvec(value).map_err(|_| Limit::Link)?)
}

pub fn seal_bytes(kind: LinkKind, contents: &[u8]) -> Result<String, Limit> {
    Limit::Link.check(contents.len())?;
    let bytes = [&(contents.len() as u16).to_be_bytes(), contents, &checksum(kind, contents)].concat();
    Ok(format!("XH{}{}{}", char::from(kind as u8), char::from(VERSION), BASE32_NOPAD.encode(&bytes)))
}

/// A character as it counts in a word, in ASCII and as a capital. `None` for a space or a line break.
fn word_char(c: char) -> Option<char> {
    let folded = fold_char(c).to_ascii_uppercase();
    if folded.is_ascii_whitespace() { None } else { Some(folded) }
}

/// At most `count` digits of base 32 from the start of a text.
fn digits(text: &str, count: usize) -> Vec<u8> {
    let chars = text.chars().filter_map(word_char);
    chars.take_while(|c| matches!(c, 'A'..='Z' | '2'..='7')).take(count).map(|c| c as u8).collect()
}

/// The first `length` bytes that a text encodes.
fn decode_bytes(text: &str, length: usize) -> Result<Vec<u8>, LinkError> {
    match BASE32_NOPAD.decode(&digits(text, BASE32_NOPAD.encode_len(length))) {
        Ok(bytes) if bytes.len() == length => Ok(bytes),
        _ => Err(LinkError::Damaged),
    }
}

/// The contents of a word, from the text after its head.
fn unseal(kind: LinkKind, body: &str) -> Result<Vec<u8>, LinkError> {
    let first_block = decode_bytes(body, BLOCK_BYTES)?;
    let length = usize::from(u16::from_be_bytes([first_block[0], first_block[1]]));
    Limit::Link.check(length).map_err(|_| LinkError::Damaged)?;
    let bytes = decode_bytes(body, LENGTH_BYTES + length + CHECKSUM_BYTES)?;
    let (contents, sum) = bytes[LENGTH_BYTES..].split_at(length);
    if sum == checksum(kind, contents) { Ok(contents.to_vec()) } else { Err(LinkError::Damaged) }
}

/// The three letters before a word's version, as in `XHG1`, or as many of them as are left.
struct WordHead {
    kind: LinkKind,
    /// Its place in the text, in bytes.
    at: usize,
    has_h: bool,
    is_whole: bool,
}

impl WordHead {
    /// The head that this text ends with, across line breaks and in either case.
    fn ending(text: &str) -> Option<WordHead> {
        let mut letters = text.char_indices().rev().filter_map(|(at, c)| Some((at, word_char(c)?)));
        let (at, letter) = letters.next()?;
        let kind = LinkKind::ALL.into_iter().find(|&kind| letter == char::from(kind as u8))?;
        let mut head = WordHead { kind, at, has_h: false, is_whole: false };
        if let Some((at, 'H')) = letters.next() {
            head.at = at;
            head.has_h = true;
            if let Some((at, 'X')) = letters.next() {
                head.at = at;
                head.is_whole = true;
            }
        }
        Some(head)
    }
}

/// The word whose version is the digit at this place, if there is one.
fn word_around(text: &str, digit_at: usize, digit: char) -> Option<Found> {
    let WordHead { kind, at, has_h, is_whole } = WordHead::ending(&text[..digit_at])?;
    let before = &text[..at];
    let body = &text[digit_at + digit.len_utf8()..];
    // The same characters can occur by chance within another word. `%3D` is an encoded `=`.
    let follows_a_letter = before.ends_with(|c: char| c.is_ascii_alphanumeric()) && !before.ends_with("%3D");
    let has_clean_head = is_whole && digit_at == at + "XHG".len() && !follows_a_letter;
    let is_long = body.bytes().take_while(u8::is_ascii_alphanumeric).nth(MIN_BODY - 1).is_some();
    if fold_char(digit) != char::from(VERSION) {
        let is_newer = has_clean_head && is_long;
        return is_newer.then_some(Found { kind, at, contents: Err(LinkError::Newer) });
    }
    let contents = unseal(kind, body);
    // The limit on a word's length makes its first digit one of these.
    let begins_as_a_word = digits(body, 1).first().is_some_and(|first| (b'A'..=b'E').contains(first));
    let is_surely_meant =
        if is_whole { begins_as_a_word || has_clean_head } else { has_h && begins_as_a_word && is_long };
    (contents.is_ok() || is_surely_meant).then_some(Found { kind, at, contents })
}

/// Every word in a text, whole or damaged. One that has lost its first letters is still known by its checksum.
pub fn find(text: &str) -> impl Iterator<Item = Found> + '_ {
    let versions = text.char_indices().filter(|&(_, c)| matches!(fold_char(c), '1'..='9'));
    versions.filter_map(move |(at, digit)| word_around(text, at, digit))
}
