//! The address around a link.

use super::{Homework, LinkKind};
use crate::notation::is_unprintable;

const MAX_ADDRESS_BYTES: usize = 200;

/// Where the site is published. With none, a link begins at its `#`, and can only be pasted into the program.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Site(String);

impl Site {
    /// The first web address in a text, without its query and fragment.
    pub fn within(text: &str) -> Option<Site> {
        let start = ["https://", "http://"].into_iter().filter_map(|scheme| text.find(scheme)).min()?;
        let ends_address = |c: char| c.is_whitespace() || is_unprintable(c) || "?#<>\"".contains(c);
        // `%23` is a `#` that a redirect has encoded.
        let address = text[start..].split(ends_address).next()?.split("%23").next()?;
        if address.ends_with("//") || address.len() > MAX_ADDRESS_BYTES {
            return None;
        }
        Some(Site(address.to_owned()))
    }

    pub fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn link(&self, kind: LinkKind, word: &str) -> String {
        let name = if kind == LinkKind::Game { "play" } else { "homework" };
        format!("{}#{name}={word}", self.0)
    }

    pub fn link_to(&self, homework: &Homework) -> String {
        self.link(LinkKind::Homework, homework.word())
    }
}

/// The name and value after a link's `#`, without the query or punctuation that a chat may have added.
pub fn fragment(link: &str) -> Option<(String, String)> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim_start();
    let (name, value) = form_urlencoded::parse(fragment.as_bytes()).next()?;
    // A `+` has become a space by now.
    let other_signs = match name.as_ref() {
        "fen" => " ",
        "moves" => " ,=#!?",
        _ => "",
    };
    let is_part_of_value = |&c: &char| c.is_alphanumeric() || "-_:/+".contains(c) || other_signs.contains(c);
    // A chat's query goes on from a `?`, where a move's sign would end.
    let is_query = |&at: &usize| value[at + 1..].starts_with(char::is_alphabetic);
    let value = &value[..value.match_indices('?').map(|(at, _)| at).find(is_query).unwrap_or(value.len())];
    let value: String = value.chars().take_while(is_part_of_value).collect();
    Some((name.into_owned(), value.trim_end_matches([':', ' ']).to_owned()))
}
