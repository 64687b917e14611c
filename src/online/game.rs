//! A game on the server as plain values: its terms, its players, and what they can do.

use crate::rules::{Position, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Each side's time, and what a move adds to it.
    pub seconds: u32,
    pub increment: u32,
    pub rated: bool,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { seconds: 900, increment: 10, rated: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// `None` for the computer, and for someone with no account.
    pub id: Option<String>,
    pub name: String,
    pub rating: Option<u32>,
}

/// What a player can do besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardAction {
    /// Offers, claims or accepts one; or declines it.
    Draw(bool),
    TakeBack(bool),
    Abort,
    Resign,
    ClaimWin,
}

impl BoardAction {
    pub(super) fn path(self) -> &'static str {
        match self {
            BoardAction::Draw(true) => "draw/yes",
            BoardAction::Draw(false) => "draw/no",
            BoardAction::TakeBack(true) => "takeback/yes",
            BoardAction::TakeBack(false) => "takeback/no",
            BoardAction::Abort => "abort",
            BoardAction::Resign => "resign",
            BoardAction::ClaimWin => "claim-victory",
        }
    }
}

/// A game as the server has described it.
#[derive(Clone, Debug)]
pub struct OnlineGame {
    pub id: String,
    pub start: Position,
    /// The learner's.
    pub side: Side,
    /// White first.
    pub players: [Player; 2],
    /// `None` by correspondence.
    pub terms: Option<Terms>,
    pub is_over: bool,
    /// The side that asks for one.
    pub take_back: Option<Side>,
    /// The opponent has left, and from this time on the win can be claimed.
    pub claim_at: Option<i64>,
}

impl OnlineGame {
    pub fn opponent(&self) -> &Player {
        &self.players[!self.side as usize]
    }
}

/// A game of the account's that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ongoing {
    pub id: String,
    pub opponent: String,
    /// It is not by correspondence.
    pub is_timed: bool,
    pub is_playable: bool,
    pub fen: String,
}
