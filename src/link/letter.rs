//! A whole game of FIDE chess, as one player sends it to the other.

use super::packing::{pack_line, unpack_line};
use super::word::{Found, Kind, seal};
use super::{LinkError, NAME, plain};
use crate::notation::Limit;
use crate::rules::{Game, Move, Position, Rules, Side};
use serde::{Deserialize, Serialize};

/// What the sender adds to the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Says {
    Nothing,
    OffersDraw,
    Resigns,
    AgreesDraw,
    ClaimsDraw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    /// Of the game.
    pub id: u64,
    /// White first. Either may be empty.
    pub names: [String; 2],
    pub sender: Side,
    pub says: Says,
    pub moves: Vec<Move>,
}

type Packed = (u64, [String; 2], Side, Says, Vec<u8>);

impl Letter {
    pub fn word(&self) -> Result<String, Limit> {
        let (names, start) = (self.names.each_ref().map(|name| plain(name, NAME)), Position::start(Rules::Fide));
        seal(Kind::Game, &(self.id, names, self.sender, self.says, pack_line(&start, &self.moves)))
    }

    pub fn read(found: &Found) -> Result<Letter, LinkError> {
        let (id, names, sender, says, places): Packed = found.value()?;
        let mut game = Game::new(Position::start(Rules::Fide));
        let (moves, _) = unpack_line(game.position(), &places)?;
        for &mv in &moves {
            game.play(mv).map_err(|_| LinkError::Damaged)?;
        }
        let (has_moved, status) = (game.position().turn() != sender, game.status());
        let is_possible = match says {
            Says::Nothing => has_moved,
            _ if status.is_over() => false,
            Says::OffersDraw => has_moved,
            Says::Resigns | Says::AgreesDraw => true,
            Says::ClaimsDraw => status.is_claimable(),
        };
        let names = names.map(|name| plain(&name, NAME));
        is_possible.then_some(Letter { id, names, sender, says, moves }).ok_or(LinkError::Damaged)
    }
}
