//! What travels through a chat: a game by messages, homework, and its receipt. `docs/formats.md` has the formats.

mod address;
mod game_link;
mod homework;
mod packing;
mod receipt;
#[cfg(test)]
mod tests;
mod word;

pub use address::{Site, fragment};
pub use game_link::{GameLink, LinkAction};
pub use homework::{Homework, Item};
pub use receipt::{Chat, DamagedReceipt, ItemResult, ItemTotals, Receipt};
#[cfg(any(test, fuzzing))]
pub use word::seal_bytes;
pub use word::{LinkError, LinkKind, find};

use crate::notation::is_unprintable;

/// A person's name is cut to this many characters.
const MAX_NAME_CHARS: usize = 24;

/// On one line, with nothing in it that steers a terminal or turns text around.
fn plain_line(text: &str, max_chars: usize) -> String {
    text.replace(is_unprintable, " ").trim().chars().take(max_chars).collect()
}
