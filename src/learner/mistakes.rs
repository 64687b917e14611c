//! The learner's own mistakes, which come back until they are cured, and how their causes change from game to game.

use super::mastery::Schedule;
use super::{Day, LogEntry, LogEvent};
use crate::coach::Cause;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A turning point of a game, as the log has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// The position before the move.
    pub fen: String,
    pub played: String,
}

/// Clean retries on so many days running, each when it was due, cure a mistake.
const RETRIES_TO_CURE: u8 = 2;
/// How many games are compared with as many before them.
const TREND_GAMES: usize = 10;

#[derive(Clone, Debug)]
pub struct OwnMistake {
    pub mistake: Mistake,
    pub against: String,
    pub day: Day,
    schedule: Schedule,
    clean_retries: u8,
}

impl OwnMistake {
    fn is_cured(&self) -> bool {
        self.clean_retries >= RETRIES_TO_CURE
    }
}

/// How often a cause came up in the later games, and in as many earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub cause: Cause,
    pub earlier: usize,
    pub later: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Mistakes {
    /// By position.
    own_mistakes: BTreeMap<String, OwnMistake>,
    /// Those of each reviewed game, in order.
    causes: Vec<Vec<Cause>>,
}

impl Mistakes {
    pub(super) fn add(&mut self, entry: &LogEntry, day: Day) {
        match &entry.event {
            LogEvent::Reviewed { against, causes, mistakes } => {
                self.causes.push(causes.iter().filter_map(|id| Cause::from_id(id)).collect());
                for mistake in mistakes {
                    let mut schedule = Schedule::default();
                    schedule.add(day, false);
                    let own_mistake = OwnMistake {
                        mistake: mistake.clone(),
                        against: against.clone(),
                        day,
                        schedule,
                        clean_retries: 0,
                    };
                    self.own_mistakes.insert(mistake.fen.clone(), own_mistake);
                }
            }
            LogEvent::Retried { fen, clean } => {
                if let Some(own_mistake) = self.own_mistakes.get_mut(fen)
                    && own_mistake.schedule.is_due(day)
                {
                    own_mistake.schedule.add(day, *clean);
                    own_mistake.clean_retries = if *clean { own_mistake.clean_retries.saturating_add(1) } else { 0 };
                }
            }
            _ => {}
        }
    }

    pub fn get(&self, fen: &str) -> Option<&OwnMistake> {
        self.own_mistakes.get(fen)
    }

    /// Those of the latest games first.
    pub fn due(&self, today: Day) -> Vec<&OwnMistake> {
        let mut due: Vec<&OwnMistake> = self
            .own_mistakes
            .values()
            .filter(|mistake| !mistake.is_cured() && mistake.schedule.is_due(today))
            .collect();
        due.sort_by_key(|mistake| Reverse(mistake.day));
        due
    }

    /// How many are cured, and how many there have been.
    pub fn cured(&self) -> (usize, usize) {
        let cured = self.own_mistakes.values().filter(|mistake| mistake.is_cured()).count();
        (cured, self.own_mistakes.len())
    }

    pub fn recent_causes(&self) -> impl Iterator<Item = Cause> {
        self.causes.iter().rev().take(TREND_GAMES / 2).flatten().copied()
    }

    /// The games in each half, and the trends, the commonest cause first. It takes four games.
    pub fn trends(&self) -> (usize, Vec<Trend>) {
        let span = (self.causes.len() / 2).min(TREND_GAMES);
        if span < 2 {
            return (0, Vec::new());
        }
        let (earlier, later) = self.causes[self.causes.len() - 2 * span..].split_at(span);
        let count = |games: &[Vec<Cause>], cause| games.iter().flatten().filter(|&&found| found == cause).count();
        let mut trends: Vec<Trend> = Vec::new();
        for &cause in earlier.iter().chain(later).flatten() {
            if trends.iter().all(|trend| trend.cause != cause) {
                trends.push(Trend { cause, earlier: count(earlier, cause), later: count(later, cause) });
            }
        }
        trends.sort_by_key(|trend| Reverse(trend.earlier + trend.later));
        (span, trends)
    }
}
