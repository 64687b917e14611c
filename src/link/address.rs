//! The address around a link.

use super::{Homework, Kind};

/// Where the site is published. With none, a link begins at its `#`, and can only be pasted into the program.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Site(String);

impl Site {
    /// The first web address in a text, without its query and fragment.
    pub fn within(text: &str) -> Option<Site> {
        let start = ["https://", "http://"].into_iter().filter_map(|scheme| text.find(scheme)).min()?;
        let ends = |c: char| c.is_whitespace() || crate::notation::is_unprintable(c) || "?#<>\"".contains(c);
        let address = text[start..].split(ends).next()?.split("%23").next()?;
        (!address.ends_with("//") && address.len() <= 200).then(|| Site(address.to_owned()))
    }

    pub fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn link(&self, kind: Kind, word: &str) -> String {
        format!("{}#{}={word}", self.0, if kind == Kind::Game { "play" } else { "homework" })
    }

    pub fn link_to(&self, homework: &Homework) -> String {
        self.link(Kind::Homework, homework.word())
    }
}

/// The name and value after a link's `#`, without the query or punctuation that a chat may have added.
pub fn fragment(link: &str) -> Option<(String, String)> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim_start();
    let (name, value) = form_urlencoded::parse(fragment.as_bytes()).next()?;
    let goes_on = |&c: &char| c.is_alphanumeric() || "-_:/+".contains(c) || (c == ' ' && name == "fen");
    let value: String = value.chars().take_while(goes_on).collect();
    Some((name.into_owned(), value.trim_end_matches([':', ' ']).to_owned()))
}
