//! What travels through a chat: a game by messages, homework, and its receipt. `docs/formats.md` has the formats.

mod address;
mod homework;
mod letter;
mod packing;
mod receipt;
#[cfg(test)]
mod tests;
mod word;

pub use address::{Site, fragment};
pub use homework::{Homework, Item};
pub use letter::{Letter, Says};
pub use receipt::{Chat, Mark, Receipt, Spoilt, Tally};
#[cfg(any(test, fuzzing))]
pub use word::seal_bytes;
pub use word::{Kind, LinkError, find};

use crate::notation::is_unprintable;

/// A person's name is cut to this many characters.
const NAME: usize = 24;

/// On one line, with nothing in it that steers a terminal or turns text around.
fn plain(text: &str, most: usize) -> String {
    text.replace(is_unprintable, " ").trim().chars().take(most).collect()
}
