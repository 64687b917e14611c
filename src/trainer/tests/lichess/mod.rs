//! Play on Lichess, against a fake server that needs no network.

mod fair_play;
mod game;
mod lobby;
mod network_faults;
mod server;
mod signing_in;

pub use server::{EVENTS, GAME, answer, begin, challenge, cut, line, sign_in, state};

use super::*;
use crate::online::{BoardAction, Connection, GameRequest, HttpCall, ResponsePart};
use serde_json::{Value, json};
use server::{TOKEN, call, full, hear, pass, paths, playing, sync};
