//! The second level: a validated position of either game, with its legal moves.

use super::fide::Fide;
use super::xiangqi::Xiangqi;
use super::{Diagram, Impossible, Move, Refusal, Role, Rules, Side, Square, Tree};
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub enum Position {
    Fide(Fide),
    Xiangqi(Xiangqi),
}

/// Runs an expression on whichever [`Tree`] a position holds.
macro_rules! on_tree {
    ($position:expr, $tree:ident => $body:expr) => {
        match $position {
            $crate::rules::Position::Fide($tree) => $body,
            $crate::rules::Position::Xiangqi($tree) => $body,
        }
    };
}
pub(crate) use on_tree;

impl Position {
    pub fn start(rules: Rules) -> Position {
        match rules {
            Rules::Fide => Position::Fide(Fide::default()),
            Rules::Xiangqi => Position::Xiangqi(Xiangqi::start()),
        }
    }

    /// Stale castling and en passant rights are dropped; a check that no move could have given is let be.
    pub fn new(diagram: &Diagram) -> Result<Position, Impossible> {
        diagram.validate()?;
        match diagram.rules {
            Rules::Fide => Fide::new(diagram).map(Position::Fide).ok_or(Impossible::WaitingInCheck(!diagram.turn)),
            Rules::Xiangqi => Ok(Position::Xiangqi(Xiangqi::new(diagram))),
        }
    }

    pub fn rules(&self) -> Rules {
        match self {
            Position::Fide(_) => Rules::Fide,
            Position::Xiangqi(_) => Rules::Xiangqi,
        }
    }

    pub fn diagram(&self) -> Diagram {
        on_tree!(self, tree => tree.diagram())
    }

    pub fn turn(&self) -> Side {
        on_tree!(self, tree => tree.turn())
    }

    pub fn move_number(&self) -> u32 {
        on_tree!(self, tree => tree.move_number())
    }

    pub fn quiet_plies(&self) -> u32 {
        on_tree!(self, tree => tree.quiet_plies())
    }

    /// Whether this is where a game of these rules begins.
    pub fn is_opening(&self, rules: Rules) -> bool {
        self.rules() == rules && self.key() == Position::start(rules).key()
    }

    pub fn key(&self) -> u64 {
        on_tree!(self, tree => tree.key())
    }

    pub fn in_check(&self) -> bool {
        on_tree!(self, tree => tree.in_check())
    }

    pub fn moves(&self) -> Vec<Move> {
        fn list<T: Tree>(tree: &T) -> Vec<Move> {
            tree.legal_moves().iter().map(|&step| T::plain(step)).collect()
        }
        on_tree!(self, tree => list(tree))
    }

    /// The legal moves of one kind of piece to one square.
    pub fn moves_to(&self, role: Role, to: Square) -> SmallVec<[Move; 4]> {
        match self {
            Position::Fide(fide) => fide.moves_to(role, to),
            Position::Xiangqi(board) => {
                board.legal_moves().into_iter().filter(|&mv| mv.to == to && board.mover(mv) == role).collect()
            }
        }
    }

    pub fn has_no_moves(&self) -> bool {
        on_tree!(self, tree => tree.legal_moves().is_empty())
    }

    /// Whether the side to move has lost for want of a move.
    pub fn is_mated(&self) -> bool {
        on_tree!(self, tree => tree.no_move_loses() && tree.legal_moves().is_empty())
    }

    /// FIDE's drawn stalemate.
    pub fn is_stalemate(&self) -> bool {
        on_tree!(self, tree => !tree.no_move_loses() && tree.legal_moves().is_empty())
    }

    /// The position after a move, or `None` if it is illegal. [`Position::play`] gives the reason.
    pub fn after(&self, mv: Move) -> Option<Position> {
        match self {
            Position::Fide(tree) => tree.tree_move(mv).map(|step| Position::Fide(tree.after(step))),
            Position::Xiangqi(tree) => tree.tree_move(mv).map(|step| Position::Xiangqi(tree.after(step))),
        }
    }

    pub fn after_pass(&self) -> Option<Position> {
        match self {
            Position::Fide(tree) => tree.after_pass().map(Position::Fide),
            Position::Xiangqi(tree) => tree.after_pass().map(Position::Xiangqi),
        }
    }

    /// Like [`Position::after`], but also takes the null moves that records hold.
    pub fn after_recorded(&self, mv: Move) -> Option<Position> {
        if mv == Move::NULL { self.after_pass() } else { self.after(mv) }
    }

    pub fn play(&self, mv: Move) -> Result<Position, Refusal> {
        self.after(mv).ok_or_else(|| {
            let diagram = self.diagram();
            if diagram.holds(mv.from, !self.turn()) {
                return Refusal::NotYourTurn;
            }
            diagram.allows(mv).err().unwrap_or(Refusal::NotYourTurn)
        })
    }

    /// Whether `side` could still win by some series of legal moves, as far as the rules can tell.
    pub fn could_win(&self, side: Side) -> bool {
        match self {
            Position::Fide(fide) => fide.could_mate(side),
            Position::Xiangqi(board) => board.has_attackers(side),
        }
    }

    pub fn perft(&self, depth: u32) -> u64 {
        on_tree!(self, tree => tree.perft(depth))
    }
}
