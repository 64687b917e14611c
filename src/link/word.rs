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

/// Every word in a text, whole or damaged.
pub fn find(text: &str) -> impl Iterator<Item = Found> + '_ {
    let bytes = text.as_bytes();
    bytes.windows(4).enumerate().filter_map(move |(at, head)| {
        let kinds = [Kind::Game, Kind::Homework, Kind::Receipt];
        let kind = kinds.into_iter().find(|&kind| head[..3].eq_ignore_ascii_case(&[b'X', b'H', kind as u8]))?;
        let contents = match head[3] {
            VERSION => unseal(kind, &text[at + 4..]),
            b'2'..=b'9' if bytes[at + 4..].iter().take_while(|c| c.is_ascii_alphanumeric()).nth(11).is_some() => {
                Err(LinkError::Newer)
            }
            _ => return None,
        };
        // The same four characters can occur by chance within another word.
        let is_within = bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric) && !text[..at].ends_with("%3D");
        (contents.is_ok() || !is_within).then_some(Found { kind, at, contents })
    })
}
