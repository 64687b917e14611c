//! The result of a finished game.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    Win(Side),
    Draw,
}

impl Outcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
        }
    }

    /// As PGN writes it, where a game without a result has `*`.
    pub fn token(outcome: Option<Outcome>) -> &'static str {
        match outcome {
            Some(Outcome::Win(Side::White)) => "1-0",
            Some(Outcome::Win(Side::Black)) => "0-1",
            Some(Outcome::Draw) => "1/2-1/2",
            None => "*",
        }
    }
}
