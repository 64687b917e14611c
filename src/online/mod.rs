//! Lichess's Board API as plain values and a state machine. It opens no connection: [`Client::calls`] lists the requests
//! that should be open, and a front end's transport reports what it hears of each.
//!
//! Imports run one way. At the bottom are plain values (`auth`, `game`, `challenge`, `news`, `request`, `account`,
//! `wire`), then the parts of the state (`retry`, `calls`, `followed`, `lobby`), and on top `client`, which joins them.

mod account;
mod auth;
mod calls;
mod challenge;
mod client;
mod followed;
mod game;
mod lobby;
mod news;
mod request;
mod retry;
mod wire;

pub use account::AccountState;
pub use auth::{Server, Token};
pub use challenge::{Challenge, DeclineReason, GameRequest};
pub use client::{Client, ClientNeeds, Connection, Farewell};
pub use game::{BoardAction, OnlineGame, Terms};
pub use news::{News, Notice};
pub use request::{HttpCall, ResponsePart};
