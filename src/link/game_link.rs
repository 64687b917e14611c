//! A whole game of FIDE chess, as one player sends it to the other.

use super::packing::{pack_line, unpack_line};
use super::word::{Found, LinkKind, seal};
use super::{LinkError, MAX_NAME_CHARS, plain_line};
use crate::notation::Limit;
use crate::rules::{Game, Move, Position, Rules, Side};
use serde::{Deserialize, Serialize};

/// What the sender adds to the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkAction {
    Nothing,
    OffersDraw,
    Resigns,
    AgreesDraw,
    ClaimsDraw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLink {
    /// The same in every link of one game.
    pub id: u64,
    /// White first. Either may be empty.
    pub names: [String; 2],
    pub sender: Side,
    pub says: LinkAction,
    pub moves: Vec<Move>,
}

/// A stored format, so the order of the fields must never change.
#[derive(Serialize, Deserialize)]
struct PackedGameLink {
    id: u64,
    names: [String; 2],
    sender: Side,
    says: LinkAction,
    moves: Vec<u8>,
}

impl LinkAction {
    /// Whether the sender can do this after the game's last move.
    fn is_possible(self, game: &Game, sender: Side) -> bool {
        let has_moved = game.position().turn() != sender;
        let status = game.status();
        match self {
            LinkAction::Nothing => has_moved,
            _ if status.is_over() => false,
            LinkAction::OffersDraw => has_moved,
            LinkAction::Resigns | LinkAction::AgreesDraw => true,
            LinkAction::ClaimsDraw => status.is_claimable(),
        }
    }
}

impl GameLink {
    pub fn word(&self) -> Result<String, Limit> {
        let packed = PackedGameLink {
            id: self.id,
            names: plain_names(&self.names),
            sender: self.sender,
            says: self.says,
            moves: pack_line(&Position::start(Rules::Fide), &self.moves),
        };
        seal(LinkKind::Game, &packed)
    }

    pub fn read(found: &Found) -> Result<GameLink, LinkError> {
        let packed: PackedGameLink = found.value()?;
        let mut game = Game::new(Position::start(Rules::Fide));
        let (moves, _) = unpack_line(game.position(), &packed.moves)?;
        for &mv in &moves {
            game.play(mv).map_err(|_| LinkError::Damaged)?;
        }
        if !packed.says.is_possible(&game, packed.sender) {
            return Err(LinkError::Damaged);
        }
        Ok(GameLink {
            id: packed.id,
            names: plain_names(&packed.names),
            sender: packed.sender,
            says: packed.says,
            moves,
        })
    }
}

fn plain_names(names: &[String; 2]) -> [String; 2] {
    names.each_ref().map(|name| plain_line(name, MAX_NAME_CHARS))
}
