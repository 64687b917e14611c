//! The transposition table: what one search has found of the positions that it has been through.

use super::score::{INFINITY, MATE, MATE_PLY, is_mate};
use crate::rules::Move;

#[derive(Clone, Copy)]
pub struct TtEntry {
    key: u64,
    pub best_move: Move,
    depth: i8,
    /// In both bounds a mate's plies count from this position, whereas the search counts them from the root.
    lower_bound: i32,
    upper_bound: i32,
}

/// What a node's score says of its true score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScoreBound {
    Exact,
    Lower,
    Upper,
}

impl ScoreBound {
    /// For a score that was searched for between `alpha` and `beta`.
    #[inline]
    pub fn of(score: i32, alpha: i32, beta: i32) -> ScoreBound {
        if score >= beta {
            ScoreBound::Lower
        } else if score <= alpha {
            ScoreBound::Upper
        } else {
            ScoreBound::Exact
        }
    }
}

impl TtEntry {
    const EMPTY: TtEntry = TtEntry { key: 0, best_move: Move::NULL, depth: -1, lower_bound: -MATE, upper_bound: MATE };

    #[inline]
    pub fn new(key: u64, best_move: Move, depth: i8, ply: usize, score: i32, bound: ScoreBound) -> TtEntry {
        let stored = score + mate_adjustment(score, ply);
        TtEntry {
            key,
            best_move,
            depth,
            lower_bound: if bound == ScoreBound::Upper { -INFINITY } else { stored },
            upper_bound: if bound == ScoreBound::Lower { INFINITY } else { stored },
        }
    }

    /// The node's score, if the entry is deep enough and puts it outside the window.
    #[inline]
    pub fn cutoff(&self, depth: i8, ply: usize, alpha: i32, beta: i32) -> Option<i32> {
        if self.depth < depth {
            return None;
        }
        let lower_bound = self.lower_bound - mate_adjustment(self.lower_bound, ply);
        let upper_bound = self.upper_bound - mate_adjustment(self.upper_bound, ply);
        if lower_bound >= beta {
            Some(lower_bound)
        } else if upper_bound <= alpha {
            Some(upper_bound)
        } else {
            None
        }
    }
}

/// How much more a mate counts from the node at `ply` than from the root.
#[inline]
fn mate_adjustment(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score.signum() * MATE_PLY * ply as i32 } else { 0 }
}

/// A new entry always replaces the one in its slot.
pub struct TranspositionTable {
    entries: Vec<TtEntry>,
}

impl TranspositionTable {
    /// `size` is a power of two.
    pub fn new(size: usize) -> TranspositionTable {
        TranspositionTable { entries: vec![TtEntry::EMPTY; size] }
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.entries.len() - 1)
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let entry = self.entries[self.slot(key)];
        (entry.key == key).then_some(entry)
    }

    #[inline]
    pub fn store(&mut self, entry: TtEntry) {
        let slot = self.slot(entry.key);
        self.entries[slot] = entry;
    }
}
