//! A line of FIDE moves as a coach tells it: played on until the captures stop, and cut where its gain is plain.

use crate::rules::fide::exchange::{gain, worst_stake, worth};
use crate::rules::fide::{Fide, role};
use crate::rules::{Move, Position, Role, Rules, Tree};
use shakmaty::{Board, Color};

/// Material, on the scale of `worth`.
pub const PAWN: i32 = 100;
pub const MINOR_PIECE: i32 = 300;
/// A settled line ends at its first calm move from this ply on.
const FIRST_DOUBTFUL_PLY: usize = 5;
/// The forcing play of a line is over after so many quiet plies in a row. It is never followed beyond the other limit.
const QUIET_RUN: usize = 4;
const LONGEST_FORCING_PLAY: usize = 14;
/// So many plies are seen at a glance.
pub const SHORT_LINE: usize = 5;

/// The side that makes the first move is the attacker.
#[derive(Clone)]
pub struct Line {
    /// One more than the steps.
    pub positions: Vec<Fide>,
    pub steps: Vec<shakmaty::Move>,
}

/// The best that one side takes and what it gives, once pieces of equal worth have cancelled out. Neither, if it gives
/// more than one, takes only several pawns, or a pawn is promoted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spoils {
    pub taken: Option<Role>,
    pub given: Option<Role>,
}

impl Spoils {
    /// A piece is won for a lesser one.
    pub fn is_an_exchange(self) -> bool {
        self.taken.zip(self.given).is_some_and(|(taken, given)| taken.value(Rules::Fide) > given.value(Rules::Fide))
    }
}

/// Whether the side that has just moved would mate if it could move again.
pub fn threatens_mate(tree: &Fide) -> bool {
    tree.after_pass().is_some_and(|passed| passed.has_mate_in_one())
}

/// The capture that wins most, with what it wins.
pub fn best_capture(tree: &Fide) -> Option<(shakmaty::Move, i32)> {
    let gains = tree.legal_moves().into_iter().map(|step| (step, gain(tree.board(), step)));
    gains.filter(|&(_, gain)| gain > 0).max_by_key(|&(_, gain)| gain)
}

impl Line {
    /// As far as the moves are legal. `None` in XiangQi.
    pub fn new(start: &Position, moves: &[Move]) -> Option<Line> {
        let Position::Fide(start) = start else { return None };
        let mut line = Line { positions: vec![start.clone()], steps: Vec::new() };
        for &mv in moves {
            let Some(step) = line.end().tree_move(mv) else { break };
            line.push(step);
        }
        Some(line)
    }

    pub fn push(&mut self, step: shakmaty::Move) {
        self.positions.push(self.end().after(step));
        self.steps.push(step);
    }

    pub fn end(&self) -> &Fide {
        &self.positions[self.steps.len()]
    }

    pub fn board(&self, ply: usize) -> &Board {
        self.positions[ply].board()
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].mover_colour()
    }

    pub fn moves(&self) -> Vec<Move> {
        self.steps.iter().map(|&step| Fide::plain(step)).collect()
    }

    /// What the attacker has won after so many plies.
    pub fn won_by(&self, ply: usize) -> i32 {
        let sign = |color| if color == self.attacker() { 1 } else { -1 };
        let balance = |board: &Board| board.iter().map(|(_, piece)| sign(piece.color) * worth(piece.role)).sum::<i32>();
        balance(self.board(ply)) - balance(self.board(0))
    }

    pub fn won(&self) -> i32 {
        self.won_by(self.steps.len())
    }

    pub fn takes_at_once(&self) -> bool {
        self.steps.first().is_some_and(|&step| step.is_capture() && gain(self.board(0), step) > 0)
    }

    /// As a puzzle ends: with the captures that a search leaves to its last glance played out, and nothing after the gain is made.
    pub fn settled(mut self) -> Line {
        // What a search expects far ahead has little to do with the move that it began from.
        let is_calm = |&ply: &usize| {
            !self.steps[ply].is_capture() && !self.positions[ply].in_check() && !self.positions[ply + 1].in_check()
        };
        let calm = (FIRST_DOUBTFUL_PLY..self.steps.len()).find(is_calm);
        if let Some(ply) = calm {
            self = self.cut(ply + 1);
        }
        while let Some((step, _)) = best_capture(self.end()) {
            self.push(step);
        }
        let is_made = |ply: usize| (ply..=self.steps.len()).all(|later| self.won_by(later) == self.won());
        let is_plain = |ply: usize| self.won_by(ply) == self.won() && best_capture(&self.positions[ply]).is_none();
        let length = (1..self.steps.len()).find(|&ply| is_made(ply) || (ply % 2 == 1 && is_plain(ply)));
        match length {
            Some(length) => self.cut(length),
            None => self,
        }
    }

    /// Whether the step at this ply neither takes, promotes, checks nor answers a check.
    fn is_quiet(&self, ply: usize) -> bool {
        self.is_at_rest(ply) && !self.positions[ply + 1].in_check()
    }

    /// Whether material can be counted at this ply: the side to move is not in check, and takes nothing next.
    fn is_at_rest(&self, ply: usize) -> bool {
        let changes_material = self.steps.get(ply).is_some_and(|step| step.is_capture() || step.is_promotion());
        !changes_material && !self.positions[ply].in_check()
    }

    /// To the end of its forcing play. What a search expects beyond that has little to do with the first move.
    pub fn played_out(&self) -> Line {
        let length = self.steps.len();
        let starts_a_lull =
            |&ply: &usize| ply + QUIET_RUN <= length && (ply..ply + QUIET_RUN).all(|ply| self.is_quiet(ply));
        let is_the_limit = |&ply: &usize| ply >= LONGEST_FORCING_PLAY && self.is_at_rest(ply);
        if let Some(end) = (1..length).find(|ply| starts_a_lull(ply) || is_the_limit(ply)) {
            return self.clone().cut(end);
        }
        // An engine's line may break off in the middle of an exchange.
        let mut line = self.clone();
        while line.steps.len().checked_sub(1).is_none_or(|last| !line.is_quiet(last))
            && let Some((step, _)) = best_capture(line.end())
        {
            line.push(step);
        }
        line
    }

    /// The defender answers a quiet move by giving up a piece that was in no danger. It has its own reasons, such as a
    /// perpetual check, so the attacker has won nothing.
    fn is_a_gift(&self) -> bool {
        let [_, answer, ..] = self.steps[..] else { return false };
        let board = self.board(1);
        let is_free = worst_stake(board, !self.attacker()) <= PAWN && !threatens_mate(&self.positions[1]);
        self.is_quiet(0) && is_free && answer.is_capture() && self.positions[2].in_check() && gain(board, answer) < 0
    }

    /// Of a line that is played out: its shortest start that shows a gain which lasts, if it wins at least a pawn beyond
    /// `paid`. A piece that is won back does not last, and a pawn does not stand for a piece that falls later.
    pub fn to_its_gain(&self, paid: i32) -> Option<Line> {
        let length = self.steps.len();
        let gain = |ply: usize| self.won_by(ply) - paid;
        let whole_gain = gain(length);
        let rests: Vec<usize> = (1..=length).filter(|&ply| ply == length || self.is_at_rest(ply)).collect();
        let shows_the_gain = |&ply: &usize| {
            let slack = if gain(ply) >= 2 * PAWN { PAWN } else { 0 };
            let lasts = rests.iter().all(|&later| later < ply || gain(later) >= gain(ply) - slack);
            let is_enough = gain(ply) + slack >= whole_gain || gain(ply) >= 2 * PAWN;
            gain(ply) >= PAWN && lasts && is_enough
        };
        let mut end = rests.iter().copied().find(shows_the_gain)?;
        // A long run of checks and captures is cut where the first piece has been won.
        let ends_an_exchange = |&ply: &usize| match ply % 2 {
            1 => !self.steps[ply].is_capture(),
            _ => self.steps[ply - 1].to() == self.steps[ply - 2].to(),
        };
        if end > SHORT_LINE {
            end = (1..end).filter(ends_an_exchange).find(shows_the_gain).unwrap_or(end);
        }
        if self.is_a_gift() {
            return None;
        }
        let last_change = (1..=end).rfind(|&ply| self.won_by(ply) != self.won_by(ply - 1))?;
        Some(self.clone().cut(last_change))
    }

    pub fn cut(mut self, plies: usize) -> Line {
        self.steps.truncate(plies);
        self.positions.truncate(self.steps.len() + 1);
        self
    }

    /// `earlier` is what the defender took just before the line.
    pub fn spoils(&self, earlier: Option<shakmaty::Role>) -> Spoils {
        let captures = |first: usize| self.steps.iter().skip(first).step_by(2).filter_map(|step| step.capture());
        let mut taken: Vec<_> = captures(0).collect();
        let mut given: Vec<_> = captures(1).chain(earlier).collect();
        // Like for like first, and then a knight for a bishop.
        cancel_out(&mut taken, &mut given, |one, other| one == other);
        cancel_out(&mut taken, &mut given, |one, other| worth(one) == worth(other));
        let takes_several_pawns = taken.len() > 1 && taken.iter().all(|&role| role == shakmaty::Role::Pawn);
        if given.len() > 1 || takes_several_pawns || self.steps.iter().any(|step| step.is_promotion()) {
            return Spoils::default();
        }
        Spoils { taken: taken.into_iter().max().map(role), given: given.pop().map(role) }
    }
}

/// Removes pairs of equal pieces, the latest taken first: what is taken early is what the line is about.
fn cancel_out(
    taken: &mut Vec<shakmaty::Role>,
    given: &mut Vec<shakmaty::Role>,
    is_equal: fn(shakmaty::Role, shakmaty::Role) -> bool,
) {
    for index in (0..taken.len()).rev() {
        if let Some(equal) = given.iter().position(|&other| is_equal(taken[index], other)) {
            given.remove(equal);
            taken.remove(index);
        }
    }
}
