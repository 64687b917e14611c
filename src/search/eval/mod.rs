//! Static evaluation: what a position is worth to the side to move, in hundredths of a pawn or soldier.

mod fide;
mod xiangqi;

use crate::rules::fide::Fide;
use crate::rules::xiangqi::Xiangqi;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluator {
    Material,
    /// Material and where it stands. In FIDE chess also pawn structure, mobility, king safety and threats.
    Positional,
    /// That, and in FIDE chess the basic draws and the table of king and pawn against king, which must be prepared.
    Endgame,
}

/// All that the search asks of an evaluation, for one game.
pub struct StaticEval<T> {
    pub evaluate: fn(&T) -> i32,
    /// Whether the mover has enough pieces that zugzwang and stalemate need not be feared.
    pub can_pass: fn(&T) -> bool,
    /// Whether `evaluate` costs more than looking its result up.
    pub is_worth_caching: bool,
}

impl Evaluator {
    pub fn for_fide(self) -> StaticEval<Fide> {
        let evaluate: fn(&Fide) -> i32 = match self {
            Evaluator::Material => fide::material,
            Evaluator::Positional => fide::evaluate,
            Evaluator::Endgame => fide::endgame::evaluate,
        };
        StaticEval { evaluate, can_pass: fide::can_pass, is_worth_caching: self != Evaluator::Material }
    }

    pub fn for_xiangqi(self) -> StaticEval<Xiangqi> {
        let evaluate: fn(&Xiangqi) -> i32 = match self {
            Evaluator::Material => xiangqi::material,
            Evaluator::Positional | Evaluator::Endgame => xiangqi::evaluate,
        };
        StaticEval { evaluate, can_pass: xiangqi::can_pass, is_worth_caching: self != Evaluator::Material }
    }
}

#[derive(Clone, Copy, Default)]
struct EvalCacheEntry {
    key: u64,
    score: i32,
}

/// Static evaluations by the position's key.
pub struct EvalCache {
    entries: Vec<EvalCacheEntry>,
}

impl EvalCache {
    /// `size` is a power of two.
    pub fn new(size: usize) -> EvalCache {
        EvalCache { entries: vec![EvalCacheEntry::default(); size] }
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let slot = key as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[slot];
        if entry.key != key {
            *entry = EvalCacheEntry { key, score: evaluate() };
        }
        entry.score
    }
}
