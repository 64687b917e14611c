//! One figure per difference, and when FSRS says to review it.

use super::{Day, LogEntry};
use crate::rules::{Difference, Differences};
use rs_fsrs::{Card, FSRS, Parameters, Rating};

/// What is left of an answer's weight after each later answer.
const DECAY: f64 = 0.8;
/// The weight that an endless run of answers approaches: 1 / (1 - `DECAY`).
const FULL_WEIGHT: f64 = 5.0;
const WEAK_BELOW: f64 = 0.6;
const UNSURE_BELOW: f64 = 0.8;
/// A difference is overlooked, however the last answers went, once it has been missed this often, and in one of so many.
const MISSES_OF_THE_OVERLOOKED: u32 = 3;
const ANSWERS_TO_A_MISS: u32 = 4;

#[derive(Clone, Debug, Default)]
struct Skill {
    /// Right answers and all answers, each older one counting a fifth less.
    right: f64,
    answers: f64,
    misses: u32,
    hits: u32,
    schedule: Schedule,
}

/// When one thing is next to be reviewed.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    /// The FSRS card as it was before the latest day of practice.
    card: Option<Card>,
    latest: Option<PracticeDay>,
}

/// All the answers of one day are one review.
#[derive(Clone, Copy, Debug)]
struct PracticeDay {
    day: Day,
    missed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Mastery([Skill; Difference::ALL.len()]);

impl Skill {
    fn add(&mut self, day: Day, right: bool) {
        self.right = DECAY * self.right + f64::from(u8::from(right));
        self.answers = DECAY * self.answers + 1.0;
        self.misses += u32::from(!right);
        self.hits += u32::from(right);
        self.schedule.add(day, right);
    }
}

impl Schedule {
    pub(super) fn add(&mut self, day: Day, right: bool) {
        if let Some(latest) = &mut self.latest
            && day <= latest.day
        {
            latest.missed |= !right;
        } else {
            self.card = self.current_card();
            self.latest = Some(PracticeDay { day, missed: !right });
        }
    }

    fn current_card(&self) -> Option<Card> {
        let PracticeDay { day, missed } = self.latest?;
        let moment = day.start();
        let card = self.card.clone().unwrap_or_else(|| Card { due: moment, last_review: moment, ..Card::default() });
        let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let rating = if missed { Rating::Again } else { Rating::Good };
        Some(scheduler.next(card, moment, rating).card)
    }

    pub(super) fn is_due(&self, today: Day) -> bool {
        self.current_card().is_some_and(|card| card.due <= today.start())
    }
}

impl Mastery {
    pub(super) fn add(&mut self, entry: &LogEntry, day: Day) {
        for difference in entry.shown.iter() {
            self.0[difference as usize].add(day, true);
        }
        for difference in entry.missed.iter() {
            self.0[difference as usize].add(day, false);
        }
    }

    /// From 0 to 1: the recent share of right answers, held back while there are few of them.
    pub fn of(&self, difference: Difference) -> f64 {
        let skill = &self.0[difference as usize];
        let unproved = (FULL_WEIGHT - skill.answers).max(0.0) / 4.0;
        skill.right / (skill.answers + unproved)
    }

    pub fn is_met(&self, difference: Difference) -> bool {
        self.0[difference as usize].answers > 0.0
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
            let Skill { misses, hits, .. } = self.0[difference as usize];
            let is_overlooked = misses >= MISSES_OF_THE_OVERLOOKED && misses * ANSWERS_TO_A_MISS >= misses + hits;
            self.of(difference) < UNSURE_BELOW || is_overlooked
        };
        Difference::ALL.into_iter().filter(is_unmastered).collect()
    }

    /// Missed, and not yet made up for.
    pub fn weak(&self) -> Vec<Difference> {
        self.ranking()
            .into_iter()
            .filter(|&difference| self.misses(difference) > 0 && self.of(difference) < WEAK_BELOW)
            .collect()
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
        let is_due = |&difference: &Difference| self.0[difference as usize].schedule.is_due(today);
        Difference::ALL.into_iter().filter(is_due).collect()
    }

    /// The differences of a review of `length` tasks: the weak ones, the weakest most often, then those that are
    /// due, then the rest.
    pub fn review_plan(&self, today: Day, length: usize) -> Vec<Difference> {
        let mut weakest = self.weak();
        weakest.truncate(3);
        let mut plan = Vec::new();
        for count in [3, 2, 1] {
            plan.extend(weakest.iter().copied().take(count));
        }
        let due = self.due(today);
        let mut others = self.ranking();
        others.retain(|difference| !weakest.contains(difference));
        plan.extend(others.iter().copied().filter(|&difference| due.contains(difference)));
        plan.extend(others.iter().copied().filter(|&difference| !due.contains(difference)));
        plan.truncate(length);
        plan
    }
}
