//! The small view of a position that search needs, implemented once for each game.

use super::{Move, Role, Rules, Side};
use std::ops::DerefMut;

pub trait Tree: Clone + 'static {
    /// A legal move in the game's own fast form.
    type TreeMove: Copy + Eq;
    type MoveList: DerefMut<Target = [Self::TreeMove]>;
    const RULES: Rules;

    fn turn(&self) -> Side;
    fn steps(&self) -> Self::MoveList;
    /// At least the captures and promotions.
    fn noisy_moves(&self) -> Self::MoveList {
        self.steps()
    }
    fn after(&self, step: Self::TreeMove) -> Self;
    /// The position with the turn passed, unless the mover is in check.
    fn passed(&self) -> Option<Self>;
    fn in_check(&self) -> bool;
    /// Equal for positions that count as the same in a repetition.
    fn key(&self) -> u64;
    fn quiet_plies(&self) -> u32;
    fn plain(step: Self::TreeMove) -> Move;
    fn mover(&self, step: Self::TreeMove) -> Role;
    fn victim(&self, step: Self::TreeMove) -> Option<Role>;
    /// A test for whether a step gives check, prepared once for this position.
    fn check_test(&self) -> impl Fn(Self::TreeMove) -> bool;
    /// Whether some step wins at once.
    fn can_mate(&self) -> bool;

    /// Whether a capture is known to lose more than it takes, once the captures on its square are over.
    fn has_negative_see(&self, _: Self::TreeMove) -> bool {
        false
    }

    /// Whether having no move loses here: in XiangQi always, in FIDE chess only in check.
    fn no_move_loses(&self) -> bool {
        Self::RULES == Rules::Xiangqi || self.in_check()
    }

    fn step_for(&self, mv: Move) -> Option<Self::TreeMove> {
        self.steps().iter().copied().find(|&step| Self::plain(step) == mv)
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.steps().len() as u64,
            _ => self.steps().iter().map(|&step| self.after(step).perft(depth - 1)).sum(),
        }
    }
}
