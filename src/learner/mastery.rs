//! One figure per difference, and when FSRS says to review it.

use super::standing::Standing;
use super::{Day, LogEntry};
use crate::rules::{Difference, Differences};

const UNSURE_BELOW: f64 = 0.8;
/// A difference is overlooked, however the last answers went, once it has been missed this often, and in one of so many.
const MISSES_OF_THE_OVERLOOKED: u32 = 3;
const ANSWERS_TO_A_MISS: u32 = 4;
const REPEATS_OF_THE_WEAKEST: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Mastery([Standing; Difference::ALL.len()]);

impl Mastery {
    pub(super) fn add(&mut self, entry: &LogEntry, day: Day) {
        for difference in entry.shown.iter() {
            self.0[difference as usize].add(day, true);
        }
        for difference in entry.missed.iter() {
            self.0[difference as usize].add(day, false);
        }
    }

    pub fn standing(&self, difference: Difference) -> &Standing {
        &self.0[difference as usize]
    }

    pub fn of(&self, difference: Difference) -> f64 {
        self.standing(difference).share()
    }

    pub fn is_met(&self, difference: Difference) -> bool {
        self.standing(difference).is_met()
    }

    /// The differences met so far, weakest first.
    pub fn ranking(&self) -> Vec<Difference> {
        let mut met: Vec<Difference> =
            Difference::ALL.into_iter().filter(|&difference| self.is_met(difference)).collect();
        met.sort_by(|&a, &b| self.of(a).total_cmp(&self.of(b)).then(self.misses(b).cmp(&self.misses(a))));
        met
    }

    pub fn misses(&self, difference: Difference) -> u32 {
        self.0[difference as usize].misses
    }

    /// Those that the coach may blame for a mistake: not yet sure, or overlooked time and again.
    pub fn unmastered(&self) -> Differences {
        let is_unmastered = |&difference: &Difference| {
            let Standing { misses, hits, .. } = self.0[difference as usize];
            let is_overlooked = misses >= MISSES_OF_THE_OVERLOOKED && misses * ANSWERS_TO_A_MISS >= misses + hits;
            self.of(difference) < UNSURE_BELOW || is_overlooked
        };
        Difference::ALL.into_iter().filter(is_unmastered).collect()
    }

    /// Missed, and not yet made up for.
    pub fn weak(&self) -> Vec<Difference> {
        self.ranking().into_iter().filter(|&difference| self.standing(difference).is_weak()).collect()
    }

    /// What has been missed and is not yet sure, by how often it was missed and how unsure it still is.
    pub fn costliest(&self) -> Vec<Difference> {
        let cost = |difference| f64::from(self.misses(difference)) * (1.0 - self.of(difference));
        let mut unsure = self.ranking();
        unsure.retain(|&difference| self.misses(difference) > 0 && self.of(difference) < UNSURE_BELOW);
        unsure.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
        unsure
    }

    pub fn due(&self, today: Day) -> Differences {
        let is_due = |&difference: &Difference| self.standing(difference).is_due(today);
        Difference::ALL.into_iter().filter(is_due).collect()
    }

    pub fn is_sure(&self, difference: Difference) -> bool {
        self.of(difference) >= UNSURE_BELOW
    }

    /// The differences of a review of at most `length` tasks: those that are due, the longest due first, and the
    /// weakest of them twice more.
    pub fn review_plan(&self, today: Day, length: usize) -> Vec<Difference> {
        let mut plan: Vec<Difference> = self.due(today).iter().collect();
        plan.sort_by_cached_key(|&difference| self.standing(difference).due_at());
        let weakest = self.weak().into_iter().find(|difference| plan.contains(difference));
        let repeats = vec![weakest; REPEATS_OF_THE_WEAKEST.min(length / 2)].into_iter().flatten();
        plan.truncate(length - repeats.clone().count());
        plan.extend(repeats);
        plan
    }
}
