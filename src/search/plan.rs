//! What is asked of the alpha-beta search, and what it answers.

use super::eval::Evaluator;
use super::{Meter, ending};
use crate::rules::{Move, Position};

const MOST_MEN_IN_AN_ENDING: usize = 12;

/// Whether a search from this FIDE position may reach one of the basic endings.
pub fn is_ending(position: &Position) -> bool {
    matches!(position, Position::Fide(tree) if tree.board().occupied().count() <= MOST_MEN_IN_AN_ENDING)
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// In plies, before captures are played out. At 0 the mover does not look at the reply at all.
    pub depth: u8,
    pub nodes: u64,
    /// The most by which the mover misjudges each of its moves, in hundredths of a soldier.
    pub noise: i32,
    pub seed: u64,
    pub evaluator: Evaluator,
    /// Whether unpromising moves are pruned and reduced. That looks deeper, but may miss a gain within `depth`.
    pub selective: bool,
}

impl Plan {
    /// The positional search at full strength. A weaker player is this with less depth or with noise.
    pub const fn strongest(nodes: u64) -> Plan {
        Plan { depth: 40, nodes, noise: 0, seed: 0, evaluator: Evaluator::Positional, selective: true }
    }

    /// The strongest, with the knowledge of endings where the position calls for it.
    pub async fn expert(position: &Position, nodes: u64, meter: &Meter) -> Plan {
        if !is_ending(position) {
            return Plan::strongest(nodes);
        }
        ending::prepare(shakmaty::Role::Pawn, meter).await;
        Plan { evaluator: Evaluator::Endgame, ..Plan::strongest(nodes) }
    }

    /// Counts material alone, and prunes nothing that could hide a gain.
    pub const fn material(depth: u8) -> Plan {
        Plan { depth, nodes: 1_500_000, noise: 0, seed: 0, evaluator: Evaluator::Material, selective: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub mv: Move,
    /// For the mover, in hundredths of a soldier.
    pub score: i32,
    pub depth: u8,
    /// `mv`, and what is expected to follow.
    pub line: Vec<Move>,
}
