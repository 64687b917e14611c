//! Move ordering: the table's move, captures by MVV-LVA, the killer, and then the quiet moves by their history.

use super::params::{HISTORY_MALUS_MOVES, MAX_PLY};
use crate::rules::{Move, Role, Square, Tree};

// A move with a higher priority is tried sooner.
const TT_MOVE_PRIORITY: i32 = 1_000_000;
const CAPTURE_PRIORITY: i32 = 200_000;
const KILLER_PRIORITY: i32 = 100_000;
const MAX_HISTORY: i32 = 90_000;
const LOSING_CAPTURE_PRIORITY: i32 = 50_000;

/// How much more the victim counts than the attacker.
const VICTIM_WEIGHT: i32 = 16;
/// A queen for a pawn.
const PROMOTION_GAIN: i32 = 800;

/// The material that a move wins at once. An underpromotion counts for nothing.
#[inline]
pub fn material_gain<T: Tree>(tree: &T, tree_move: T::TreeMove) -> i32 {
    let captured = tree.victim(tree_move).map_or(0, |role| role.value(T::RULES));
    let queens = T::plain(tree_move).promotion == Some(Role::Adviser);
    if queens { captured + PROMOTION_GAIN } else { captured }
}

/// Highest for the most valuable victim, and then for the least valuable attacker.
#[inline]
pub fn mvv_lva<T: Tree>(tree: &T, tree_move: T::TreeMove, gain: i32) -> i32 {
    VICTIM_WEIGHT * gain - tree.mover(tree_move).value(T::RULES)
}

/// A history table has a counter for each origin and destination.
pub const HISTORY_SIZE: usize = Square::COUNT * Square::COUNT;

#[inline]
pub fn history_index(mv: Move) -> usize {
    mv.from.index() * Square::COUNT + mv.to.index()
}

pub struct MoveOrdering {
    /// A selective search also puts losing captures late, and takes history from the moves that fail.
    selective: bool,
    /// For each ply, the quiet move that last caused a cutoff.
    killers: [Move; MAX_PLY + 1],
    history: Vec<i32>,
}

impl MoveOrdering {
    pub fn new(selective: bool) -> MoveOrdering {
        MoveOrdering { selective, killers: [Move::NULL; MAX_PLY + 1], history: vec![0; HISTORY_SIZE] }
    }

    pub fn sort<T: Tree>(&self, tree: &T, moves: &mut [T::TreeMove], tt_move: Move, ply: usize) {
        moves.sort_by_cached_key(|&tree_move| -self.priority(tree, tree_move, tt_move, ply));
    }

    #[inline]
    fn priority<T: Tree>(&self, tree: &T, tree_move: T::TreeMove, tt_move: Move, ply: usize) -> i32 {
        let mv = T::plain(tree_move);
        if mv == tt_move {
            return TT_MOVE_PRIORITY;
        }
        match material_gain(tree, tree_move) {
            0 if mv == self.killers[ply] => KILLER_PRIORITY,
            0 => self.history[history_index(mv)],
            _ if self.selective && tree.has_negative_see(tree_move) => LOSING_CAPTURE_PRIORITY,
            gain => CAPTURE_PRIORITY + mvv_lva(tree, tree_move, gain),
        }
    }

    /// Learns from a quiet move that caused a cutoff after the `earlier` moves did not.
    pub fn record_cutoff<T: Tree>(&mut self, mv: Move, earlier: &[T::TreeMove], depth: i8, ply: usize) {
        let depth = i32::from(depth);
        self.killers[ply] = mv;
        let history = &mut self.history[history_index(mv)];
        *history = (*history + depth * depth).min(MAX_HISTORY);
        if self.selective {
            for &failed in earlier.iter().take(HISTORY_MALUS_MOVES) {
                self.history[history_index(T::plain(failed))] -= depth;
            }
        }
    }
}
