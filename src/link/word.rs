//! One word of capitals and digits around any value. No chat app formats, splits or escapes those, and since the word
//! states its own length, whatever is glued to its end does no harm.

use crate::notation::{Limit, fold_char};
use data_encoding::BASE32_NOPAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

const VERSION: u8 = b'1';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Game = b'G',
    Homework = b'H',
    Receipt = b'R',
}

impl Kind {
    const ALL: [Kind; 3] = [Kind::Game, Kind::Homework, Kind::Receipt];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LinkError {
    Damaged,
    Newer,
    Limit(Limit),
}

pub struct Found {
    pub kind: Kind,
    /// Its place in the text, in bytes.
    pub at: usize,
    contents: Result<Vec<u8>, LinkError>,
}

impl Found {
    pub(super) fn value<T: DeserializeOwned>(&self) -> Result<T, LinkError> {
        postcard::from_bytes(self.contents.as_ref().map_err(|error| *error)?).map_err(|_| LinkError::Damaged)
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

fn checksum(kind: Kind, contents: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[&[kind as u8, VERSION], contents].concat()).to_be_bytes()
}

pub(super) fn seal(kind: Kind, value: &impl Serialize) -> Result<String, Limit> {
    seal_bytes(kind, &postcard::to_allocvec(value).map_err(|_| Limit::Link)?)
}

pub fn seal_bytes(kind: Kind, contents: &[u8]) -> Result<String, Limit> {
    Limit::Link.check(contents.len())?;
    let bytes = [&(contents.len() as u16).to_be_bytes(), contents, &checksum(kind, contents)].concat();
    Ok(format!("XH{}{}{}", char::from(kind as u8), char::from(VERSION), BASE32_NOPAD.encode(&bytes)))
}

/// The digits at the start of a text, across line breaks and in either case.
fn digits(text: &str, count: usize) -> Vec<u8> {
    let folded =
        text.chars().map(|c| fold_char(c).to_ascii_uppercase()).filter(|&c| c != ' ' && !c.is_ascii_whitespace());
    folded.take_while(|c| matches!(c, 'A'..='Z' | '2'..='7')).take(count).map(|c| c as u8).collect()
}

fn unseal(kind: Kind, text: &str) -> Result<Vec<u8>, LinkError> {
    let decoded = |length: usize| {
        let bytes = BASE32_NOPAD.decode(&digits(text, BASE32_NOPAD.encode_len(length)));
        bytes.ok().filter(|bytes| bytes.len() == length).ok_or(LinkError::Damaged)
    };
    let head = decoded(5)?;
    let length = usize::from(u16::from_be_bytes([head[0], head[1]]));
    Limit::Link.check(length).map_err(|_| LinkError::Damaged)?;
    let bytes = decoded(2 + length + 4)?;
    let (contents, sum) = bytes[2..].split_at(length);
    if sum == checksum(kind, contents) { Ok(contents.to_vec()) } else { Err(LinkError::Damaged) }
}

/// The last few characters before a place in a text, across line breaks and in capitals, the nearest first. Each has its
/// place.
fn letters_before(text: &str, end: usize) -> impl Iterator<Item = (usize, char)> + '_ {
    let folded = text[..end].char_indices().rev().map(|(at, c)| (at, fold_char(c).to_ascii_uppercase()));
    folded.filter(|&(_, c)| c != ' ' && !c.is_ascii_whitespace())
}

/// The word whose version is the digit at this place, if there is one.
fn word_around(text: &str, digit_at: usize, digit: char) -> Option<Found> {
    let rest = &text[digit_at + digit.len_utf8()..];
    let head: Vec<(usize, char)> = letters_before(text, digit_at).take(3).collect();
    let letter = |index: usize| head.get(index).map(|&(_, letter)| letter);
    let kind = Kind::ALL.into_iter().find(|&kind| letter(0) == Some(char::from(kind as u8)))?;
    let is_head_whole = letter(1) == Some('H') && letter(2) == Some('X');
    let at = head[if is_head_whole { 2 } else { usize::from(letter(1) == Some('H')) }].0;
    // The same characters can occur by chance within another word.
    let follows_a_letter = text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) && !text[..at].ends_with("%3D");
    let is_long = rest.bytes().take_while(u8::is_ascii_alphanumeric).nth(11).is_some();
    if fold_char(digit) != char::from(VERSION) {
        let is_newer = is_head_whole && digit_at == at + 3 && is_long && !follows_a_letter;
        return is_newer.then_some(Found { kind, at, contents: Err(LinkError::Newer) });
    }
    let contents = unseal(kind, rest);
    // The limit on a word's length makes its first digit one of these.
    let begins_as_a_word = digits(rest, 1).first().is_some_and(|first| (b'A'..=b'E').contains(first));
    let is_surely_meant = if is_head_whole {
        begins_as_a_word || (!follows_a_letter && digit_at == at + 3)
    } else {
        letter(1) == Some('H') && begins_as_a_word && is_long
    };
    (contents.is_ok() || is_surely_meant).then_some(Found { kind, at, contents })
}

/// Every word in a text, whole or damaged. One that has lost its first letters is still known by its checksum.
pub fn find(text: &str) -> impl Iterator<Item = Found> + '_ {
    let versions = text.char_indices().filter(|&(_, c)| matches!(fold_char(c), '1'..='9'));
    versions.filter_map(move |(at, digit)| word_around(text, at, digit))
}
