//! The built-in opponent's six levels, which are strengths of the positional search. A weak level plays like a weak
//! person: it follows sound aims, misjudges each move a little, and now and then forgets to look at the reply.

use super::Plan;
use crate::rules::{Game, Position, Role};
use serde::{Deserialize, Serialize};

/// From this level, and with this lead against a king and pawns, the opponent plays its best to finish the game.
const MOP_UP_LEVEL: u8 = 4;
const MOP_UP_LEAD: i32 = 400;
const MOP_UP_MIN_NODES: u64 = 80_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Level(u8);

impl From<u8> for Level {
    fn from(number: u8) -> Level {
        Level(number.clamp(1, 6))
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

struct LevelStrength {
    depth: u8,
    nodes: u64,
    noise: i32,
    /// How many moves in a hundred are made without a look at the reply.
    careless_percent: u8,
}

impl Level {
    fn strength(self) -> LevelStrength {
        match self.0 {
            1 => LevelStrength { depth: 1, nodes: 3_000, noise: 70, careless_percent: 45 },
            2 => LevelStrength { depth: 1, nodes: 3_000, noise: 45, careless_percent: 12 },
            3 => LevelStrength { depth: 2, nodes: 8_000, noise: 25, careless_percent: 2 },
            4 => LevelStrength { depth: 4, nodes: 12_000, noise: 12, careless_percent: 0 },
            5 => LevelStrength { depth: 6, nodes: 40_000, noise: 4, careless_percent: 0 },
            _ => LevelStrength { depth: 40, nodes: 600_000, noise: 2, careless_percent: 0 },
        }
    }

    pub fn plan(self, game: &Game, seed: u64) -> Plan {
        let position = game.position();
        let strength = self.strength();
        if self.0 >= MOP_UP_LEVEL && is_mop_up(position, MOP_UP_LEAD) {
            return Plan::strongest(strength.nodes.max(MOP_UP_MIN_NODES));
        }
        let seed = seed ^ position.key() ^ game.moves().len() as u64;
        let is_careless = fastrand::Rng::with_seed(!seed).u8(..100) < strength.careless_percent;
        let depth = if is_careless { 0 } else { strength.depth };
        Plan { depth, noise: strength.noise, seed, ..Plan::strongest(strength.nodes) }
    }
}

/// Whether the mover leads by at least `lead` against only a king and pawns.
pub fn is_mop_up(position: &Position, lead: i32) -> bool {
    let diagram = position.diagram();
    let is_piece = |square| !matches!(diagram.role_at(square), Some(Role::General | Role::Soldier));
    !diagram.army(!diagram.turn).any(is_piece) && diagram.balance(diagram.turn) >= lead
}
