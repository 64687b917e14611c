//! Lichess's Board API as plain values and a state machine. It opens no connection: [`Client::calls`] lists the requests
//! that should be open, and a front end's transport reports what it hears of each.

mod account;
mod answer;
mod client;
mod game;
mod lobby;
mod request;
mod retry;
mod wire;

pub use account::{Keys, Server, Token};
pub use client::{Client, Connection, Farewell, News, Notice, Wants};
pub use game::{Deed, Live};
pub use lobby::{Ask, Challenge, Ongoing, Reason, Terms};
pub use request::{Call, Part};

/// Whether a name or an id may stand in a path. Anything else is never sent.
pub fn is_name(text: &str) -> bool {
    (1..=30).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}
