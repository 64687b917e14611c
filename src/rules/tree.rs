//! The small view of a position that search needs, implemented once for each game.

use super::{Move, Role, Rules, Side};
use std::ops::DerefMut;

pub trait Tree: Clone + 'static {
    /// A legal move in the game's own fast form.
    type TreeMove: Copy + Eq;
    type MoveList: DerefMut<Target = [Self::TreeMove]>;
    const RULES: Rules;

    fn turn(&self) -> Side;
    fn legal_moves(&self) -> Self::MoveList;
    /// At least the captures and promotions.
    fn noisy_moves(&self) -> Self::MoveList {
        self.legal_moves()
    }
    fn after(&self, mv: Self::TreeMove) -> Self;
    /// The position with the turn passed, unless the mover is in check.
    fn after_pass(&self) -> Option<Self>;
    fn in_check(&self) -> bool;
    /// Equal for positions that count as the same in a repetition.
    fn key(&self) -> u64;
    fn quiet_plies(&self) -> u32;
    fn plain(mv: Self::TreeMove) -> Move;
    fn mover(&self, mv: Self::TreeMove) -> Role;
    fn victim(&self, mv: Self::TreeMove) -> Option<Role>;
    /// A test for whether a move gives check, prepared once for this position.
    fn gives_check_fn(&self) -> impl Fn(Self::TreeMove) -> bool;
    /// Whether some move wins at once. In XiangQi a stalemate does.
    fn has_mate_in_one(&self) -> bool;

    /// Whether a capture is known to lose more than it takes, once the captures on its square are over.
    fn has_negative_see(&self, _: Self::TreeMove) -> bool {
        false
    }

    /// Whether having no move loses here: in XiangQi always, in FIDE chess only in check.
    fn no_move_loses(&self) -> bool {
        Self::RULES == Rules::Xiangqi || self.in_check()
    }

    fn tree_move(&self, wanted: Move) -> Option<Self::TreeMove> {
        self.legal_moves().iter().copied().find(|&mv| Self::plain(mv) == wanted)
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().iter().map(|&mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }
}
