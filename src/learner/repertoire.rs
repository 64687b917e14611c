//! The learner's openings: the sets that they have begun, their own lines, and when each move is to be recalled.

use super::standing::Schedule;
use super::{Day, GameSummary};
use crate::content::repertoire::{CardId, OpeningSet, OwnLine};
use crate::rules::{Game, Move, Side};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
struct Card {
    schedule: Schedule,
    /// When it was last answered.
    answered_at: i64,
    last_day: Day,
    /// A game has had another move since.
    is_forgotten: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    cards: HashMap<CardId, Card>,
    begun: BTreeSet<String>,
    own_lines: Vec<OwnLine>,
    /// White's and Black's, made from `own_lines` when they are first needed.
    own_sets: OnceLock<[Arc<OpeningSet>; 2]>,
}

/// Where a game went its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    pub ply: usize,
    /// What the learner's line has there, if it was the learner who left it.
    pub expected: Option<Move>,
}

impl Repertoire {
    /// Returns whether it is the card's first answer of the day.
    pub(super) fn add_recall(&mut self, set: &str, id: &CardId, right: bool, day: Day, at: i64) -> bool {
        self.begun.insert(set.to_owned());
        let known = self.cards.remove(id);
        let is_first = known.as_ref().is_none_or(|card| card.last_day < day);
        let mut schedule = known.map(|card| card.schedule).unwrap_or_default();
        schedule.add(day, right);
        self.cards.insert(id.clone(), Card { schedule, answered_at: at, last_day: day, is_forgotten: false });
        is_first
    }

    pub(super) fn add_summary(&mut self, summary: &GameSummary, day: Day) {
        if let Some(card) = summary.forgot.as_ref().and_then(|id| self.cards.get_mut(id)) {
            // A game from elsewhere may have only its date.
            let is_since = summary.played_at > card.answered_at
                || (summary.imported && Day::of(summary.played_at) >= card.last_day);
            if is_since {
                card.schedule.add(day, false);
                card.is_forgotten = true;
            }
        }
    }

    /// A line takes the place of those that it goes on from.
    pub(super) fn add_line(&mut self, line: &OwnLine, is_kept: bool) {
        self.own_sets.take();
        if !is_kept {
            self.own_lines.retain(|known| !(known.covers(line) && line.covers(known)));
        } else if !self.has_line(line) {
            self.own_lines.retain(|known| !line.covers(known));
            self.own_lines.push(line.clone());
        }
    }

    pub fn has_line(&self, line: &OwnLine) -> bool {
        self.own_lines.iter().any(|known| known.covers(line))
    }

    pub fn own_set(&self, side: Side) -> Arc<OpeningSet> {
        let make = || Side::BOTH.map(|side| Arc::new(OpeningSet::of_own_lines(side, &self.own_lines)));
        Arc::clone(&self.own_sets.get_or_init(make)[side as usize])
    }

    fn own_sets(&self) -> impl Iterator<Item = Arc<OpeningSet>> {
        Side::BOTH.into_iter().map(|side| self.own_set(side)).filter(|set| !set.lines.is_empty())
    }

    pub fn set(&self, id: &str) -> Option<Arc<OpeningSet>> {
        OpeningSet::built_in(id).or_else(|| self.own_sets().find(|set| set.id == id))
    }

    pub fn all_sets(&self) -> Vec<Arc<OpeningSet>> {
        OpeningSet::built_in_ids().filter_map(OpeningSet::built_in).chain(self.own_sets()).collect()
    }

    /// The learner's own lines, and the built-in sets that they have begun.
    pub fn chosen_sets(&self) -> Vec<Arc<OpeningSet>> {
        let begun = OpeningSet::built_in_ids().filter(|&id| self.begun.contains(id));
        self.own_sets().chain(begun.filter_map(OpeningSet::built_in)).collect()
    }

    pub fn is_learnt(&self, id: &CardId) -> bool {
        self.cards.contains_key(id)
    }

    pub fn is_due(&self, id: &CardId, today: Day) -> bool {
        self.cards.get(id).is_some_and(|card| card.is_forgotten || card.schedule.is_due(today))
    }

    /// `None` if the game never was in the learner's openings, or followed a line to its end.
    pub fn departure(&self, game: &Game, side: Side) -> Option<Departure> {
        let sets = self.chosen_sets();
        let mut onward: HashMap<u64, Move> = HashMap::new();
        let mut known = HashSet::new();
        for line in sets.iter().filter(|set| set.side == side).flat_map(|set| &set.lines) {
            for (position, mv) in line.game.plies() {
                onward.entry(position.key()).or_insert(mv);
                known.insert(position.key());
            }
            known.insert(line.game.position().key());
        }
        // Another order of moves may lead back, so it is the last known position that counts.
        let plies: Vec<_> = game.plies().collect();
        let ply = plies.iter().rposition(|(position, _)| known.contains(&position.key()))?;
        let (position, played) = plies[ply];
        let expected = *onward.get(&position.key())?;
        if known.contains(&position.after(played)?.key()) {
            return None;
        }
        Some(Departure { ply, expected: (position.turn() == side).then_some(expected) })
    }

    /// The move that the learner had learnt and did not play. The first move of a game is a choice, not a lapse.
    pub fn forgotten_in(&self, game: &Game, side: Side) -> Option<CardId> {
        let departure = self.departure(game, side).filter(|departure| departure.ply > 0)?;
        let (position, _) = game.plies().nth(departure.ply)?;
        Some(CardId::of(position, departure.expected?)).filter(|id| self.is_learnt(id))
    }
}
