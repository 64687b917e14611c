//! How well one thing is known, and when FSRS says to practise it again.

use super::Day;
use rs_fsrs::{Card, FSRS, Parameters, Rating};

/// What is left of an answer's weight after each later answer.
const DECAY: f64 = 0.8;
/// The weight that an endless run of answers approaches: 1 / (1 - `DECAY`).
const FULL_WEIGHT: f64 = 5.0;
const WEAK_BELOW: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Right answers and all answers, each older one counting a fifth less.
    right: f64,
    answers: f64,
    pub(super) misses: u32,
    pub(super) hits: u32,
    schedule: Schedule,
}

impl Standing {
    pub(super) fn add(&mut self, day: Day, right: bool) {
        self.right = DECAY * self.right + f64::from(u8::from(right));
        self.answers = DECAY * self.answers + 1.0;
        self.misses += u32::from(!right);
        self.hits += u32::from(right);
        self.schedule.add(day, right);
    }

    /// From 0 to 1: the recent share of right answers, held back while there are few of them.
    pub(super) fn share(&self) -> f64 {
        let unproved = (FULL_WEIGHT - self.answers).max(0.0) / 4.0;
        self.right / (self.answers + unproved)
    }

    pub(super) fn recent_misses(&self) -> f64 {
        self.answers - self.right
    }

    /// That share, faded by the time since the last practice. `None` before the first answer.
    pub fn level(&self, today: Day) -> Option<f64> {
        let card = self.schedule.current_card()?;
        Some(self.share() * card.get_retrievability(today.start().max(card.last_review)))
    }

    pub fn is_met(&self) -> bool {
        self.answers > 0.0
    }

    /// Missed, and not yet made up for.
    pub fn is_weak(&self) -> bool {
        self.misses > 0 && self.share() < WEAK_BELOW
    }

    pub fn is_due(&self, today: Day) -> bool {
        self.schedule.is_due(today)
    }

    /// Only to be compared: what has waited longest comes first.
    pub fn due_at(&self) -> Option<i64> {
        self.schedule.due_at()
    }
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

    pub(super) fn due_at(&self) -> Option<i64> {
        self.current_card().map(|card| card.due.timestamp_millis())
    }

    pub(super) fn is_due(&self, today: Day) -> bool {
        self.current_card().is_some_and(|card| card.due <= today.start())
    }
}
