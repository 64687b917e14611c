//! What outlasts a reload of a task that is still unsolved: its moves, and the hints that have been paid for.

use crate::learner::Slips;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// More hints at one turn only say the last one again.
const MOST_REPEATED: u32 = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    /// The learner's right moves, each with its reply.
    pub moves: Vec<String>,
    /// How many at each of the learner's turns.
    pub(super) paid_hints: BTreeMap<usize, u32>,
    pub(super) slips: Slips,
}

#[derive(Default)]
pub(super) struct HintAccount {
    /// How many at each of the learner's turns.
    pub paid: BTreeMap<usize, u32>,
    /// Paid hints that are still to be shown again.
    pub to_repeat: u32,
    /// The turn of the latest hint.
    turn: usize,
    /// How many have been shown at that turn.
    shown: u32,
    /// The latest hint has not been settled.
    is_open: bool,
}

impl HintAccount {
    /// Gives how many have been shown at this turn before.
    pub fn show_next(&mut self, turn: usize) -> u32 {
        let earlier = if turn == self.turn { self.shown } else { 0 };
        self.turn = turn;
        self.shown = earlier + 1;
        self.is_open = true;
        earlier
    }

    /// Gives the number of hints to charge for the latest one, which is 0 or 1.
    pub fn settle(&mut self, is_found: bool) -> u32 {
        if !std::mem::take(&mut self.is_open) {
            return 0;
        }
        if !is_found {
            self.shown -= 1;
            return 0;
        }
        let paid = self.paid.entry(self.turn).or_default();
        let charge = u32::from(self.shown > *paid);
        *paid += charge;
        charge
    }

    pub fn repeat_those_of(&mut self, turn: usize) {
        self.to_repeat = self.paid.get(&turn).map_or(0, |&paid| paid.min(MOST_REPEATED));
    }

    pub fn stop_showing(&mut self) {
        self.to_repeat = 0;
        self.is_open = false;
    }
}
