//! What a selective search prunes, and what it searches less deeply.

use super::params;
use super::score::is_mate;
use crate::rules::Tree;

/// Reverse futility: so near the leaves, a position this far above beta is not expected to fall below it.
#[inline]
pub fn is_reverse_futile(depth: i8, static_eval: i32, beta: i32) -> bool {
    depth <= params::REVERSE_FUTILITY_MAX_DEPTH
        && static_eval - params::REVERSE_FUTILITY_MARGIN_PER_PLY * i32::from(depth) >= beta
}

/// The depth that is left after a null move.
#[inline]
pub fn null_move_depth(depth: i8) -> i8 {
    depth - 1 - params::NULL_MOVE_REDUCTION - depth / params::NULL_MOVE_DEPTH_DIVISOR
}

/// The index from which quiet moves are pruned: all but the first by futility, or else the late ones.
#[inline]
pub fn quiet_move_limit(depth: i8, static_eval: i32, alpha: i32) -> usize {
    if depth > params::FUTILITY_MAX_DEPTH {
        return usize::MAX;
    }
    let futility_margin = params::FUTILITY_MARGIN + params::FUTILITY_MARGIN_PER_PLY * i32::from(depth);
    if static_eval + futility_margin <= alpha {
        return 1;
    }
    params::LMP_BASE + params::LMP_FACTOR * (depth * depth) as usize
}

/// The reduction of a root move that neither captures nor checks.
pub fn root_reduction(depth: u8, index: usize) -> i8 {
    if depth >= params::ROOT_DOUBLE_LMR_MIN_DEPTH && index >= params::ROOT_DOUBLE_LMR_MIN_INDEX {
        2
    } else if depth >= params::ROOT_LMR_MIN_DEPTH && index >= params::ROOT_LMR_MIN_INDEX {
        1
    } else {
        0
    }
}

/// In integers, so that every machine searches alike.
#[inline]
fn late_move_reduction(depth: i8, index: usize) -> i8 {
    let four_times_log2 = |number: u64| number.pow(4).ilog2();
    let product = four_times_log2(depth as u64) * four_times_log2(index as u64);
    ((params::LMR_BASE + product) / params::LMR_DIVISOR) as i8
}

/// Whether a move neither captures nor promotes.
#[inline]
pub fn is_quiet<T: Tree>(tree: &T, tree_move: T::TreeMove) -> bool {
    tree.victim(tree_move).is_none() && T::plain(tree_move).promotion.is_none()
}

/// Prunes and reduces the moves of one node, whose mover is not in check.
pub struct MovePruner<F> {
    pub depth: i8,
    pub is_pv: bool,
    pub quiet_move_limit: usize,
    pub gives_check: F,
}

impl<F> MovePruner<F> {
    /// How many plies shallower a move is first tried, or `None` if it is pruned.
    #[inline]
    pub fn reduction<T: Tree>(&self, tree: &T, tree_move: T::TreeMove, index: usize, best_score: i32) -> Option<i8>
    where
        F: Fn(T::TreeMove) -> bool,
    {
        let quiet = is_quiet(tree, tree_move);
        let is_late = quiet && self.depth >= params::LMR_MIN_DEPTH && index >= params::LMR_MIN_INDEX;
        let is_futile = if quiet {
            index >= self.quiet_move_limit
        } else {
            !self.is_pv && self.depth <= params::SEE_PRUNING_MAX_DEPTH && index > 0 && tree.has_negative_see(tree_move)
        };
        if !is_late && !is_futile {
            return Some(0);
        }
        if (self.gives_check)(tree_move) {
            return Some(if is_late { params::LMR_CHECK_REDUCTION } else { 0 });
        }
        // While every move so far is mated, any other may be the defence.
        if is_futile && !is_mate(best_score) {
            return None;
        }
        if !is_late {
            return Some(0);
        }
        Some((late_move_reduction(self.depth, index) - i8::from(self.is_pv)).max(0))
    }
}
