//! PGN for both games. `lexer` cuts text into tokens, `reader` cuts tokens into games, and `build` plays them.
//! A game is read whole or refused with its place; nothing in it is ever skipped.

mod broken;
mod build;
mod dialect;
mod error;
mod escape;
mod lexer;
mod move_words;
mod prose;
mod reader;
mod readings;
mod results;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod words;
mod write;

pub use broken::{BrokenGame, WrittenMove};
pub use error::{GameError, GameErrorCause};
pub use reader::Reader;
#[cfg(test)]
pub use write::write;
pub use write::write_standard;
