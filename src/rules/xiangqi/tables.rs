//! Where each piece can go from each point of an empty board, worked out once.

use crate::rules::{Role, Rules, Side, Square};
use arrayvec::ArrayVec;
use std::sync::LazyLock;

/// A move of a piece that does not slide.
#[derive(Clone, Copy)]
pub struct Leap {
    /// The other end of the move.
    pub point: Square,
    /// The leg or eye that must be empty. A step with neither names its own origin here.
    pub leg: Square,
}

/// The indexes of the rays toward Black's edge and toward Red's.
pub const UP: usize = 0;
pub const DOWN: usize = 1;

pub struct PointTables {
    /// The points up, down, right and left of this one, nearest first.
    pub rays: [ArrayVec<Square, 9>; 4],
    /// By side, then by role; empty for chariot and cannon.
    pub leaps: [[ArrayVec<Leap, 8>; 7]; 2],
    /// The points from which a horse attacks this one, each with its leg.
    pub horse_origins: ArrayVec<Leap, 8>,
}

pub static POINTS: LazyLock<Vec<PointTables>> = LazyLock::new(|| Square::all(RULES).map(point_tables).collect());

const RULES: Rules = Rules::Xiangqi;

fn point_tables(from: Square) -> PointTables {
    let ray = |step| std::iter::successors(from.shifted(RULES, step), move |at| at.shifted(RULES, step)).collect();
    let horse_jumps = leaps(from, Side::White, Role::Horse);
    PointTables {
        rays: [(0, 1), (0, -1), (1, 0), (-1, 0)].map(ray),
        leaps: Side::BOTH.map(|side| Role::ALL.map(|role| leaps(from, side, role))),
        horse_origins: horse_jumps.iter().map(|jump| Leap { point: jump.point, leg: jump.point.leg(from) }).collect(),
    }
}

fn leaps(from: Square, side: Side, role: Role) -> ArrayVec<Leap, 8> {
    let fits = |&to: &Square| {
        let (files, ranks) = from.offset_to(to);
        match (role, files.abs(), ranks.abs()) {
            (Role::General, 0, 1) | (Role::General, 1, 0) | (Role::Adviser, 1, 1) => to.in_palace(RULES, side),
            (Role::Elephant, 2, 2) => !to.past_river(RULES, side),
            (Role::Horse, 1, 2) | (Role::Horse, 2, 1) => true,
            (Role::Soldier, 0, 1) => ranks == side.forward(),
            (Role::Soldier, 1, 0) => from.past_river(RULES, side),
            _ => false,
        }
    };
    Square::all(RULES).filter(fits).map(|to| Leap { point: to, leg: from.leg(to) }).collect()
}
