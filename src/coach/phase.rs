//! The three phases of a FIDE game.

use crate::rules::{Position, Role};

/// With so many queens, rooks, bishops and knights left on the board, the opening is over; and with so many, the middle game.
const PIECES_OF_A_MIDDLE_GAME: usize = 10;
const PIECES_OF_AN_ENDING: usize = 6;
const LAST_MOVE_OF_THE_OPENING: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    MiddleGame,
    Ending,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::MiddleGame, Phase::Ending];

    pub fn of(position: &Position) -> Phase {
        let diagram = position.diagram();
        let pieces = diagram.pieces().filter(|(_, piece)| !matches!(piece.role, Role::General | Role::Soldier)).count();
        if pieces <= PIECES_OF_AN_ENDING {
            Phase::Ending
        } else if pieces <= PIECES_OF_A_MIDDLE_GAME || position.move_number() > LAST_MOVE_OF_THE_OPENING {
            Phase::MiddleGame
        } else {
            Phase::Opening
        }
    }
}
