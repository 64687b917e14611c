//! The choice of the next puzzle.

use super::PuzzleSession;
use crate::coach::Cause;
use crate::content::puzzle::{Filter, Puzzle, PuzzleGoal, PuzzleStoreError, offered};
use crate::trainer::context::Context;

/// A newcomer's first puzzles are mates in one with few pieces.
const NEWCOMER_PUZZLES: usize = 10;
const FEW_PIECES: usize = 9;
const MIX: [PuzzleGoal; 8] = {
    use PuzzleGoal::{Mate, Save, Win};
    [Mate, Mate, Mate, Mate, Win, Win, Win, Save]
};
const PERCENT_ON_WEAK_SPOTS: u8 = 40;
/// Neither the mix nor a weak spot is worth a puzzle further than this from the difficulty that is aimed at.
const NEAR: u16 = 250;
/// Of the puzzles within so much of the nearest, any may be drawn.
const SPREAD: u32 = 150;
/// So many of the puzzles that are due are looked up before a new one is taken instead.
const MOST_DUE_LOOKED_UP: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Barred,
    Allowed,
}

pub struct Chooser<'a> {
    pub session: &'a PuzzleSession,
    pub filter: Filter,
}

impl Chooser<'_> {
    /// The present puzzle comes again only if it is the only one that fits.
    pub fn next(&self, cx: &mut Context) -> Option<Puzzle> {
        self.missed(cx)
            .or_else(|| self.near_target(Repeats::Barred, cx))
            .or_else(|| self.near_target(Repeats::Allowed, cx))
            .or_else(|| {
                let present = self.session.puzzle().filter(|puzzle| self.filter.admits(puzzle))?;
                cx.find_puzzle(&present.id)
            })
    }

    /// Never twice running.
    fn missed(&self, cx: &Context) -> Option<Puzzle> {
        let is_newcomer = cx.progress().puzzles_tried() < NEWCOMER_PUZZLES;
        if self.session.is_review() || self.session.run().is_some() || is_newcomer {
            return None;
        }
        let due = cx.progress().puzzles_due(cx.today());
        let mut found = due.iter().take(MOST_DUE_LOOKED_UP).filter_map(|id| cx.find_puzzle(id));
        found.find(|puzzle| self.filter.admits(puzzle))
    }

    /// One of the few nearest the rating. In a run they start easy and grow harder.
    fn near_target(&self, repeats: Repeats, cx: &mut Context) -> Option<Puzzle> {
        let run = self.session.run();
        let target = run.map_or(cx.progress().rating(), |run| run.difficulty());
        let lot = cx.store.random().u64(..);
        let mut pool = self.candidates(repeats, target, lot, cx);

        let weak_spots = weak_spots(cx);
        let random = cx.store.random();
        if let Some(&spot) = random.choice(&weak_spots)
            && run.is_none()
            && random.u8(..100) < PERCENT_ON_WEAK_SPOTS
        {
            narrow(&mut pool, target, |puzzle| match spot {
                Cause::Theme(theme) => puzzle.themes.contains(theme),
                Cause::Habit(difference) => puzzle.differences.contains(difference),
                Cause::SlowHabit(_) | Cause::Plain(_) => true,
            });
        }
        let aim = MIX[random.usize(..MIX.len())];
        narrow(&mut pool, target, |puzzle| puzzle.aim == aim);
        pool.into_iter().min_by_key(|puzzle| u32::from(puzzle.difficulty.abs_diff(target)) + random.u32(..SPREAD))
    }

    fn candidates(&self, repeats: Repeats, target: u16, lot: u64, cx: &Context) -> Vec<Puzzle> {
        let progress = cx.progress();
        let today = cx.today();
        let run = self.session.run();
        let is_in_run = run.is_some();
        let filter = run.map_or(self.filter, |run| Filter { theme: run.theme(), ..Filter::default() });
        let present = self.session.puzzle().map(|puzzle| puzzle.id.as_str());
        let is_wanted = |puzzle: &Puzzle| {
            let is_fair = !is_in_run || !progress.puzzle_slips(&puzzle.id, today).0.spoil_a_clean_solve();
            let is_fresh = repeats == Repeats::Allowed || !progress.has_tried(&puzzle.id);
            is_fresh && is_fair && present != Some(&puzzle.id)
        };
        let mut pool: Vec<Puzzle> =
            offered().filter(|puzzle| filter.admits(puzzle) && is_wanted(puzzle)).cloned().collect();
        match cx.puzzle_store_to_read().near(filter, target, lot, is_wanted) {
            Ok(stored) => pool.extend(stored),
            // The built-in puzzles will do meanwhile.
            Err(PuzzleStoreError::Busy) if !pool.is_empty() => {}
            Err(error) => {
                cx.mend_puzzle_store(&error);
            }
        }

        let admits_gentle = filter.mate_in.is_none_or(|moves| moves == 1) && filter.theme.is_none();
        let is_gentle = |puzzle: &Puzzle| puzzle.mate_in == 1 && puzzle.piece_count() <= FEW_PIECES;
        if progress.puzzles_tried() < NEWCOMER_PUZZLES && admits_gentle && pool.iter().any(is_gentle) {
            pool.retain(is_gentle);
        }
        pool
    }
}

/// The themes and habits that have lately cost puzzles, drills or games.
fn weak_spots(cx: &Context) -> Vec<Cause> {
    let themes = cx.outlook().levels.weak().into_iter().filter_map(|skill| skill.theme).map(Cause::Theme);
    themes.chain(cx.progress().mastery.weak().into_iter().map(Cause::Habit)).collect()
}

/// Keeps only those that fit, if one of them is near enough.
fn narrow(pool: &mut Vec<Puzzle>, target: u16, fits: impl Fn(&Puzzle) -> bool) {
    if pool.iter().any(|puzzle| fits(puzzle) && puzzle.difficulty.abs_diff(target) <= NEAR) {
        pool.retain(fits);
    }
}
