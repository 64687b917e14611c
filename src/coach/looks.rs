//! Where a review looks again. Every position gets a glance, and only those around a move that swings get more.

use super::evaluation::{Evaluation, Scrutiny};
use crate::rules::Move;
use std::ops::Range;

/// A record this short asks about just those moves, and Stockfish can look deep at them all in a second.
const PLIES_OF_A_FRAGMENT: usize = 8;
const NEVER: Range<f32> = 0.0..0.0;

pub struct LookPolicy {
    /// What every position gets.
    pub first: Scrutiny,
    /// A move that seems to swing by this many points gets a closer look: first `after` it, and then `before` it.
    suspect: f32,
    after: Scrutiny,
    before: Scrutiny,
    /// A loss that is still this large after the first of those needs no second.
    obvious: f32,
    /// A loss that only just makes a blunder gets a deep look.
    borderline: Range<f32>,
}

/// Our own search sees less at a glance, so it must doubt more.
const BUILT_IN: LookPolicy = LookPolicy {
    first: Scrutiny::Glance,
    suspect: 3.5,
    after: Scrutiny::Close,
    before: Scrutiny::Doubted,
    obvious: f32::INFINITY,
    borderline: 15.0..22.0,
};
const STOCKFISH: LookPolicy = LookPolicy { suspect: 6.0, obvious: 25.0, borderline: NEVER, ..BUILT_IN };

/// A position to be searched again, by its ply.
#[derive(Clone, Copy)]
pub struct Look {
    pub ply: usize,
    pub scrutiny: Scrutiny,
}

impl LookPolicy {
    /// The coach, which `is_hurried`, never looks deep: it speaks of a mistake as of a blunder.
    pub fn new(is_built_in: bool, is_hurried: bool, plies: usize) -> LookPolicy {
        let hurried = |policy| LookPolicy {
            after: Scrutiny::Brief,
            before: Scrutiny::BrieflyDoubted,
            borderline: NEVER,
            ..policy
        };
        match (is_built_in, is_hurried) {
            (true, true) => hurried(BUILT_IN),
            (true, false) => BUILT_IN,
            (false, true) => LookPolicy { first: Scrutiny::Brief, ..hurried(STOCKFISH) },
            (false, false) if plies <= PLIES_OF_A_FRAGMENT => LookPolicy { first: Scrutiny::Deep, ..STOCKFISH },
            (false, false) => STOCKFISH,
        }
    }

    /// What the move at `ply` still needs. The position after it comes first, since that often clears the move.
    pub fn look(&self, ply: usize, played: Move, before: &Evaluation, after: &Evaluation) -> Option<Look> {
        use Scrutiny::*;
        let swing = before.swing(after);
        let was_best = before.best() == Some(played);
        let is_suspect = swing >= self.suspect;
        let is_borderline = self.borderline.contains(&swing) && !was_best;
        let look_after = |scrutiny| Some(Look { ply: ply + 1, scrutiny });
        let look_before = |scrutiny| Some(Look { ply, scrutiny });
        match (before.scrutiny, after.scrutiny) {
            (_, Glance) if swing.abs() >= self.suspect => look_after(self.after),
            (Glance, _) if is_suspect && (swing < self.obvious || was_best) => look_before(self.before),
            (Brief, _) if is_suspect && was_best => look_before(BrieflyDoubted),
            (Close, _) if is_suspect && was_best => look_before(Doubted),
            (Doubted | Deep, _) if is_suspect && was_best => look_before(DeeplyDoubted),
            (_, Close) if is_borderline => look_after(Deep),
            (_, Doubted) if is_borderline => look_after(DeeplyDoubted),
            (Close | Doubted, _) if is_borderline => look_before(DeeplyDoubted),
            _ => None,
        }
    }

    /// A move that turns out far better than the search before it foresaw was the best move. That corrects the position
    /// before it, and so may show up the move before that.
    pub fn hindsight(&self, played: Move, before: &Evaluation, after: &Evaluation) -> Option<Evaluation> {
        let is_surprise = after.scrutiny != Scrutiny::Glance && before.swing(after) <= -self.suspect;
        let scrutiny = if before.scrutiny == Scrutiny::Glance { self.after } else { before.scrutiny };
        is_surprise.then(|| after.backed_up(played, scrutiny))
    }
}
