//! The running account of one attempt at a task, and its score.

use super::Note;
use crate::learner::{Evidence, Slips};
use crate::rules::{Diagram, Differences, Move, Refusal, eyes};

/// The points for each of the solver's moves. Each slip takes some off, down to the least.
const FULL_POINTS: u32 = 100;
const POINTS_PER_SLIP: u32 = 25;
const LEAST_POINTS: u32 = 10;

#[derive(Clone, Debug, Default)]
pub struct AttemptScore {
    pub wrong: u32,
    pub hints: u32,
    pub slower: u32,
    pub illegal: u32,
    /// Good moves that were not the one asked for. They cost nothing, except in a test.
    pub inexact: u32,
    /// The solution was shown.
    pub revealed: bool,
    /// It was shown earlier today.
    pub seen: bool,
    /// A hint has given a move away.
    pub told: bool,
    pub solved: bool,
    /// The solver's moves, in a task that is scored in points.
    pub length: u8,
    /// What solving it added to the total, in which only the best score of a task counts.
    pub points_added: u64,
    /// The differences that the learner's answers got right, and those that they got wrong.
    pub shown: Differences,
    pub missed: Differences,
    /// What there is to say about the last thing done.
    pub notes: Vec<Note>,
    /// The slips that the log already has, and the differences that it has as missed.
    pub(super) stored_slips: Slips,
    pub(super) stored_missed: Differences,
    /// The learner has slipped since this attempt was opened.
    pub(super) has_slipped: bool,
}

impl AttemptScore {
    /// Starts from the slips of earlier attempts.
    pub fn carry(&mut self, (slips, missed): (Slips, Differences)) {
        let Slips { wrong, hints, slower, told, seen } = slips;
        self.wrong = wrong;
        self.hints = hints;
        self.slower = slower;
        self.told = told;
        self.seen = seen;
        self.missed = missed;
        self.stored_slips = slips;
        self.stored_missed = missed;
    }

    pub fn slips(&self) -> Slips {
        Slips { wrong: self.wrong, hints: self.hints, slower: self.slower, told: self.told, seen: self.is_given_away() }
    }

    /// The slips so far, with the differences newly missed, if either has changed since the last call.
    pub fn take_slips(&mut self, missed: Differences) -> Option<(Slips, Evidence)> {
        let slips = self.slips();
        let fresh = missed - self.stored_missed;
        if slips == self.stored_slips && fresh.is_empty() {
            return None;
        }
        self.stored_slips = slips;
        self.stored_missed |= missed;
        self.has_slipped = true;
        Some((slips, Evidence { shown: Differences::NONE, missed: fresh }))
    }

    pub fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    /// Without the misses that were stored as they happened.
    pub fn unstored(&self, evidence: Evidence) -> Evidence {
        Evidence { missed: evidence.missed - self.stored_missed, ..evidence }
    }

    fn is_given_away(&self) -> bool {
        self.revealed || self.seen
    }

    fn slip_count(&self) -> u32 {
        self.wrong.saturating_add(self.hints)
    }

    /// What solving it now would be worth.
    pub fn points_open(&self) -> u32 {
        if self.is_given_away() {
            return 0;
        }
        let penalty = POINTS_PER_SLIP.saturating_mul(self.slip_count());
        let per_move = FULL_POINTS.saturating_sub(penalty).max(LEAST_POINTS);
        u32::from(self.length) * per_move
    }

    pub fn points(&self) -> u32 {
        if self.solved { self.points_open() } else { 0 }
    }

    pub fn stars(&self) -> u8 {
        if !self.solved || self.is_given_away() {
            return 0;
        }
        match self.slip_count() {
            0 if self.slower == 0 => 3,
            0..=2 => 2,
            _ => 1,
        }
    }

    /// Solved with no wrong move and no help.
    pub fn is_clean(&self) -> bool {
        self.solved && !self.is_given_away() && self.slip_count() == 0
    }

    pub fn say(&mut self, note: Note) {
        if matches!(note, Note::HintMove(..) | Note::HintWritten(..)) {
            self.told = true;
        }
        self.notes = vec![note];
    }

    pub fn fault(&mut self, note: Note) {
        self.wrong += 1;
        self.say(note);
    }

    pub fn solve(&mut self, note: Note) {
        self.solved = true;
        self.say(note);
    }

    /// An illegal move costs nothing, but its habit is noted.
    pub fn refuse(&mut self, diagram: &Diagram, mv: Move, refusal: Refusal) {
        self.illegal += 1;
        self.missed |= eyes::of_refusal(diagram, mv, refusal);
        self.say(Note::Refused(Box::new(diagram.clone()), mv, refusal));
    }

    /// The piece that the last refusal points at.
    pub fn refusal(&self) -> Option<(&Diagram, Move, Refusal)> {
        match self.notes.first()? {
            Note::Refused(diagram, mv, refusal) => Some((diagram, *mv, *refusal)),
            _ => None,
        }
    }

    /// The differences got right and got wrong. An answer that did not itself name a habit counts for or against
    /// those that the task is `about`.
    pub fn evidence(&self, about: Differences) -> Evidence {
        let unexplained = (self.wrong > 0 || self.revealed) && self.missed.is_empty();
        let missed = if unexplained { about - self.shown } else { self.missed };
        let shown = if self.is_clean() {
            about | self.shown
        } else if self.seen {
            Differences::NONE
        } else {
            self.shown
        };
        Evidence { shown: shown - missed, missed }
    }
}
