//! The summaries of the learner's games, and the mistakes in them, which come back until they are cured.

use super::standing::Schedule;
use super::{Day, GameSummary, LogEntry, LogEvent};
use crate::rules::Side;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// A turning point of a game, as the log has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// The position before the move.
    pub fen: String,
    pub played: String,
}

/// Clean retries on so many days running, each when it was due, cure a mistake.
const RETRIES_TO_CURE: u8 = 2;
/// So many mistakes of games that were played elsewhere are begun in a day, however many games came at once.
const IMPORTED_IN_A_DAY: usize = 3;

#[derive(Clone, Debug)]
pub struct OwnMistake {
    pub mistake: Mistake,
    pub against: String,
    /// Of its game.
    pub day: Day,
    /// The id of its game and the learner's side, if it was played elsewhere.
    imported_from: Option<(String, Side)>,
    first_retry: Option<Day>,
    schedule: Schedule,
    clean_retries: u8,
}

impl OwnMistake {
    /// `found` is the day on which its game was reviewed.
    fn new(mistake: Mistake, against: &str, found: Day) -> OwnMistake {
        let mut schedule = Schedule::default();
        schedule.add(found, false);
        let against = against.to_owned();
        OwnMistake { mistake, against, day: found, imported_from: None, first_retry: None, schedule, clean_retries: 0 }
    }

    pub fn due_at(&self) -> Option<i64> {
        self.schedule.due_at()
    }

    fn is_cured(&self) -> bool {
        self.clean_retries >= RETRIES_TO_CURE
    }

    fn is_waiting(&self) -> bool {
        self.imported_from.is_some() && self.first_retry.is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mistakes {
    /// By position.
    own_mistakes: BTreeMap<String, OwnMistake>,
    /// The latest of each game, by its id and the learner's side.
    summaries: HashMap<String, [Option<GameSummary>; 2]>,
}

impl Mistakes {
    pub(super) fn add(&mut self, entry: &LogEntry, day: Day) {
        match &entry.event {
            LogEvent::Reviewed { against, mistakes } => {
                for mistake in mistakes {
                    self.own_mistakes.insert(mistake.fen.clone(), OwnMistake::new(mistake.clone(), against, day));
                }
            }
            LogEvent::Summary(summary) => self.add_summary(summary, day),
            LogEvent::Retried { fen, clean } => {
                if let Some(own_mistake) = self.own_mistakes.get_mut(fen)
                    && own_mistake.schedule.is_due(day)
                {
                    own_mistake.first_retry.get_or_insert(day);
                    own_mistake.schedule.add(day, *clean);
                    own_mistake.clean_retries = if *clean { own_mistake.clean_retries.saturating_add(1) } else { 0 };
                }
            }
            _ => {}
        }
    }

    fn add_summary(&mut self, summary: &GameSummary, day: Day) {
        for found in summary.mistakes.iter().filter(|found| found.returns) {
            let played_on = Day::of(summary.played_at);
            // An old game does not undo what has been learnt since.
            if summary.imported && self.own_mistakes.get(&found.fen).is_some_and(|known| known.day >= played_on) {
                continue;
            }
            let mistake = Mistake { fen: found.fen.clone(), played: found.played.clone() };
            let imported_from = summary.imported.then(|| (summary.game.clone(), summary.side));
            let own = OwnMistake { day: played_on, imported_from, ..OwnMistake::new(mistake, &summary.against, day) };
            self.own_mistakes.insert(found.fen.clone(), own);
        }
        self.summaries.entry(summary.game.clone()).or_default()[summary.side as usize] = Some(summary.clone());
    }

    pub fn get(&self, fen: &str) -> Option<&OwnMistake> {
        self.own_mistakes.get(fen)
    }

    /// Of the game with this id, for this side.
    pub fn summary(&self, game: &str, side: Side) -> Option<&GameSummary> {
        self.summaries.get(game)?[side as usize].as_ref()
    }

    /// Those of the latest games first. `is_own` tells whether a game from elsewhere still counts as the learner's.
    pub fn due(&self, today: Day, is_own: impl Fn(&str, Side) -> bool) -> Vec<&OwnMistake> {
        let all = self.own_mistakes.values();
        let begun_today = all.clone().filter(|own| own.imported_from.is_some() && own.first_retry == Some(today));
        let mut room = IMPORTED_IN_A_DAY.saturating_sub(begun_today.count());
        let mut uncured: Vec<&OwnMistake> = all.filter(|own| !own.is_cured()).collect();
        uncured.sort_by_key(|own| Reverse(own.day));
        let mut due = Vec::new();
        for own in uncured {
            if (own.is_waiting() && room == 0) || !own.schedule.is_due(today) {
                continue;
            }
            if own.imported_from.as_ref().is_none_or(|(game, side)| is_own(game, *side)) {
                room -= usize::from(own.is_waiting());
                due.push(own);
            }
        }
        due
    }

    /// How many are cured, and how many there have been. Those that still wait their turn do not count.
    pub fn cured(&self) -> (usize, usize) {
        let begun = self.own_mistakes.values().filter(|own| !own.is_waiting());
        (begun.clone().filter(|own| own.is_cured()).count(), begun.count())
    }
}
