//! The tactics that a line cashes in over three plies.

use super::pieces::{attackers, is_trapped};
use crate::coach::line::Line;
use crate::rules::Tree;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use shakmaty::{Bitboard, Board, Color, Move, Role, Square, attacks};

/// An attacker's move, the answer, and the attacker's next move.
pub struct Combination<'a> {
    line: &'a Line,
    ply: usize,
    first: Move,
    answer: Move,
    second: Move,
}

impl<'a> Combination<'a> {
    /// The one that begins at this ply, if the line is long enough.
    pub fn at(line: &'a Line, ply: usize) -> Option<Combination<'a>> {
        match *line.steps.get(ply..ply + 3)? {
            [first, answer, second] => Some(Combination { line, ply, first, answer, second }),
            _ => None,
        }
    }

    /// Before the first move is 0, and before the second 2.
    fn board(&self, after: usize) -> &Board {
        self.line.board(self.ply + after)
    }

    fn defender(&self) -> Color {
        !self.line.attacker()
    }

    fn checks(&self) -> bool {
        self.line.positions[self.ply + 1].in_check()
    }

    /// The second move takes something with profit, and is no mere recapture.
    fn cashes_in(&self) -> bool {
        let takes_back = self.answer.is_capture() && self.answer.to() == self.second.to();
        self.second.is_capture() && !takes_back && gain(self.board(2), self.second) > 0
    }

    fn goes_on_with_the_same_piece(&self) -> bool {
        self.second.from() == Some(self.first.to())
    }

    pub fn forks(&self) -> bool {
        let board = self.board(1);
        let from = self.first.to();
        let is_target = |&at: &Square| at_stake(board, at) > 0 || board.kings().contains(at);
        let targets: Bitboard =
            (board.attacks_from(from) & board.by_color(self.defender())).into_iter().filter(is_target).collect();
        let is_serious = (targets & !board.pawns()).more_than_one() || (targets & board.kings()).any();
        let takes_one = self.cashes_in() && self.goes_on_with_the_same_piece() && targets.contains(self.second.to());
        // The forked side may prefer to give a piece for the one that forks.
        let is_bought_off = self.answer.to() == from && self.second.to() == from && gain(board, self.answer) < 0;
        targets.more_than_one() && is_serious && (takes_one || is_bought_off)
    }

    /// A check that also touches a pawn is no fork to a learner, unless the pawn is what it wins.
    pub fn forks_plainly(&self) -> bool {
        let board = self.board(1);
        let pieces = board.attacks_from(self.first.to()) & board.by_color(self.defender()) & !board.pawns();
        pieces.more_than_one() || self.goes_on_with_the_same_piece()
    }

    pub fn skewers(&self) -> bool {
        let is_in_front = |from| attacks::between(self.first.to(), self.second.to()).contains(from);
        let is_dearer = self.second.capture().is_some_and(|behind| worth(self.answer.role()) >= worth(behind));
        self.cashes_in()
            && self.goes_on_with_the_same_piece()
            && self.answer.from().is_some_and(is_in_front)
            && is_dearer
    }

    /// The pieces whose attack on `target` the first move uncovers.
    fn uncovered(&self, target: Square) -> Bitboard {
        let seen = |after| attackers(self.board(after), target, self.line.attacker());
        if self.first.is_castle() { Bitboard::EMPTY } else { (seen(1) & !seen(0)).without(self.first.to()) }
    }

    pub fn opens_check(&self) -> bool {
        self.board(1).king_of(self.defender()).is_some_and(|king| self.uncovered(king).any())
    }

    pub fn discovers(&self) -> bool {
        let opens_capture = self.second.from().is_some_and(|from| self.uncovered(self.second.to()).contains(from));
        self.cashes_in() && (self.opens_check() || (opens_capture && self.answer.to() != self.second.to()))
    }

    pub fn traps(&self) -> bool {
        let fled = self.answer.to() == self.second.to();
        let stood_on = if fled { self.answer.from() } else { Some(self.second.to()) };
        let Some(at) = stood_on else { return false };
        self.second.capture() > Some(Role::Pawn) && is_trapped(self.line, self.ply + 1, at)
    }

    pub fn takes_the_guard(&self) -> bool {
        let target = self.second.to();
        let guarded = attackers(self.board(0), target, self.defender()).contains(self.first.to());
        guarded && self.cashes_in() && self.answer.to() != target && at_stake(self.board(0), target) == 0
    }

    /// And not with check, where the gain is owed to the tempo.
    pub fn takes_the_only_guard(&self) -> bool {
        !self.checks()
            && !self.goes_on_with_the_same_piece()
            && attackers(self.board(2), self.second.to(), self.defender()).is_empty()
    }

    pub fn gives_up_material(&self) -> bool {
        gain(self.board(0), self.first) < 0
    }

    pub fn attracts(&self) -> bool {
        let lured = self.answer.to();
        let is_taken_later = self.line.steps.get(self.ply + 4).is_some_and(|step| step.to() == lured);
        let is_worth_it = self.answer.role() == Role::King || (self.answer.role() >= Role::Rook && is_taken_later);
        lured == self.first.to() && is_worth_it && self.board(3).attacks_from(self.second.to()).contains(lured)
    }

    pub fn deflects(&self) -> bool {
        let target = self.second.to();
        let guards = |after| attackers(self.board(after), target, self.defender());
        let is_forced = self.checks() || self.answer.to() == self.first.to();
        let has_left =
            self.answer.from().is_some_and(|from| guards(0).contains(from)) && !guards(2).contains(self.answer.to());
        let mates = self.ply + 3 == self.line.steps.len() && self.line.end().legal_moves().is_empty();
        is_forced
            && has_left
            && self.answer.to() != target
            && (mates || (self.cashes_in() && at_stake(self.board(0), target) == 0))
    }

    /// A capture that was there already waits while a check wins something first.
    pub fn comes_between(&self) -> bool {
        self.checks()
            && self.first.is_capture()
            && self.cashes_in()
            && !self.goes_on_with_the_same_piece()
            && at_stake(self.board(0), self.second.to()) > 0
    }
}
