//! The tactics that a line's first move makes on the board.

use super::pieces::{attackers, is_pinned, is_trapped};
use crate::coach::line::Line;
use crate::rules::fide::exchange::{at_stake, gain};
use shakmaty::{Bitboard, Move, Square};

/// A line's first move. What it threatens holds whatever the defender then gives up.
pub struct FirstMove<'a> {
    line: &'a Line,
    step: Move,
    /// The king if in check, and the pieces that now stand to be lost but did not before.
    targets: Bitboard,
}

impl<'a> FirstMove<'a> {
    /// `None` for castling, and for a capture that is taken back.
    pub fn of(line: &'a Line) -> Option<FirstMove<'a>> {
        let step = *line.steps.first().filter(|step| !step.is_castle())?;
        let is_taken = line.steps.get(1).is_some_and(|answer| answer.to() == step.to());
        if step.is_capture() && is_taken {
            return None;
        }
        let before = line.board(0);
        let after = line.board(1);
        let is_target = |&at: &Square| at_stake(after, at) > at_stake(before, at);
        let targets = after.by_color(!line.attacker()).into_iter().filter(is_target).collect();
        Some(FirstMove { line, step, targets })
    }

    /// The targets of the moved piece other than pawns, unless it can simply be taken.
    fn pieces_hit(&self) -> Bitboard {
        if gain(self.line.board(0), self.step) < 0 {
            return Bitboard::EMPTY;
        }
        self.without_pawns(self.line.board(1).attacks_from(self.step.to()) & self.targets)
    }

    fn without_pawns(&self, set: Bitboard) -> Bitboard {
        set & !self.line.board(1).pawns()
    }

    /// The line wins one of the targets, or what stands behind one, or the defender gives one up to be rid of the threat.
    pub fn is_cashed_in(&self) -> bool {
        let steps = &self.line.steps;
        let takes_a_target = steps.iter().skip(2).step_by(2).any(|step| self.targets.contains(step.to()));
        let gives_one_up =
            steps.windows(2).skip(1).step_by(2).any(|pair| {
                pair[0].from().is_some_and(|from| self.targets.contains(from)) && pair[1].to() == pair[0].to()
            });
        let goes_on =
            steps.iter().skip(2).step_by(2).any(|next| next.from() == Some(self.step.to()) && next.is_capture());
        takes_a_target || gives_one_up || goes_on
    }

    pub fn forks(&self) -> bool {
        self.pieces_hit().more_than_one()
    }

    pub fn discovers(&self) -> bool {
        let seen = |ply, at| attackers(self.line.board(ply), at, self.line.attacker());
        let is_uncovered = |at| (seen(1, at) & !seen(0, at)).without(self.step.to()).any();
        self.without_pawns(self.targets).into_iter().any(is_uncovered)
            && (self.step.is_capture() || (self.line.board(1).attacks_from(self.step.to()) & self.targets).any())
    }

    pub fn skewers(&self) -> bool {
        let board = self.line.board(1);
        self.pieces_hit().into_iter().any(|front| {
            let mut without = board.clone();
            without.discard_piece_at(front);
            let behind = without.attacks_from(self.step.to())
                & !board.attacks_from(self.step.to())
                & board.by_color(!self.line.attacker());
            self.without_pawns(behind)
                .into_iter()
                .any(|at| board.role_at(at) <= board.role_at(front) && at_stake(&without, at) > 0)
        })
    }

    pub fn pins(&self) -> bool {
        self.pieces_hit().into_iter().any(|at| is_pinned(self.line.board(1), at, None))
    }

    pub fn traps(&self) -> bool {
        self.pieces_hit().into_iter().any(|at| is_trapped(self.line, 1, at))
    }
}
