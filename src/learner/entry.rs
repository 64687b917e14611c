//! One line of the log of attempts.

use super::{GameSummary, Mistake, TestAnswer};
use crate::coach::{Theme, Themes};
use crate::content::repertoire::{CardId, OwnLine};
use crate::notation::is_blank;
use crate::rules::{Difference, Differences};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashSet;

pub const FORMAT: u64 = 1;
const DIGEST_LENGTH: usize = 16;
const RANDOM_ID_LENGTH: usize = 32;
/// How every line that this program writes begins.
const ENTRY_OPENING: &str = "{\"format\"";

/// FNV-1a, in hex. It names stored things, so it must never change.
pub fn digest(bytes: &[u8]) -> String {
    let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    }
    format!("{hash:0DIGEST_LENGTH$x}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    pub format: u64,
    /// Random, so that two logs can be merged by it.
    pub id: String,
    /// Milliseconds since 1970.
    pub at: i64,
    #[serde(flatten)]
    pub event: LogEvent,
    /// The differences got right, and those got wrong.
    #[serde(default, skip_serializing_if = "Differences::is_empty")]
    pub shown: Differences,
    #[serde(default, skip_serializing_if = "Differences::is_empty")]
    pub missed: Differences,
    /// The line as it was read, with whatever this version does not know of.
    #[serde(skip)]
    source: Option<String>,
}

/// The differences that an attempt got right, and those that it got wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub shown: Differences,
    pub missed: Differences,
}

/// What has gone against a task's score so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Slips {
    pub wrong: u32,
    pub hints: u32,
    pub slower: u32,
    /// A hint has given a move away.
    pub told: bool,
    /// The solution has been shown.
    pub seen: bool,
}

impl Slips {
    pub fn spoil_a_clean_solve(self) -> bool {
        self.wrong > 0 || self.hints > 0 || self.seen
    }

    pub fn or_worse(self, other: Slips) -> Slips {
        Slips {
            wrong: self.wrong.max(other.wrong),
            hints: self.hints.max(other.hints),
            slower: self.slower.max(other.slower),
            told: self.told || other.told,
            seen: self.seen || other.seen,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LogEvent {
    /// The profile's name from now on.
    Named {
        name: String,
    },
    /// `done` is false for a task that was left unsolved.
    Step {
        lesson: String,
        step: String,
        done: bool,
        stars: u8,
        points: u32,
    },
    /// `clean` is solved with no wrong move and no help.
    Puzzle {
        puzzle: String,
        difficulty: u16,
        clean: bool,
        stars: u8,
        points: u32,
        /// Of the learner's own making, so it is not rated.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        own: bool,
        #[serde(default, skip_serializing_if = "Themes::is_empty")]
        themes: Themes,
    },
    /// The slips so far in a step that is still open.
    StepSlip {
        lesson: String,
        step: String,
        slips: Slips,
    },
    PuzzleSlip {
        puzzle: String,
        difficulty: u16,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        own: bool,
        slips: Slips,
    },
    Run {
        solved: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        theme: Option<Theme>,
    },
    /// A position of a drill, as soon as it is solved or missed.
    Drilled {
        skill: String,
        task: String,
        clean: bool,
    },
    /// A position of a placement. It is no longer new, but says nothing of a skill, since half are meant to be too hard.
    Met {
        task: String,
    },
    DrillEnded {
        subject: String,
        right: usize,
        total: usize,
        passed: bool,
    },
    /// A move of one of the learner's openings.
    Recalled {
        set: String,
        card: CardId,
        right: bool,
    },
    /// Whether this line is among the learner's own from now on.
    OwnLine {
        line: OwnLine,
        kept: bool,
    },
    Review {
        difference: Difference,
    },
    /// The daily review has been gone through to its end.
    ReviewEnded,
    /// The positions of a grade's test. `test` is the id of this sitting.
    Tested {
        test: String,
        grade: u8,
        pass_mark: usize,
        answers: Vec<TestAnswer>,
    },
    /// A game of that sitting's match, by its number from 0.
    MatchGame {
        test: String,
        game: usize,
        half_points: u8,
    },
    /// A placement, with the grade that it found.
    Placed {
        test: String,
        grade: u8,
        answers: Vec<TestAnswer>,
    },
    /// A move of a game, or a retry of one.
    Game,
    /// A game played to its end.
    Played {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rated: Option<Rated>,
    },
    /// The review of one of the learner's games.
    Summary(Box<GameSummary>),
    /// What format 2 kept of one: the mistakes that are to come back.
    Reviewed {
        against: String,
        mistakes: Vec<Mistake>,
    },
    /// Whether games in which a player has this name are the learner's.
    PlaysAs {
        player: String,
        own: bool,
    },
    /// A mistake of a game, in the daily review.
    Retried {
        fen: String,
        clean: bool,
    },
    /// A later version's kind.
    #[serde(other)]
    Unknown,
}

impl LogEvent {
    pub fn is_at_same_task(&self, other: &LogEvent) -> bool {
        match (self, other) {
            (
                LogEvent::Step { lesson, step, .. } | LogEvent::StepSlip { lesson, step, .. },
                LogEvent::Step { lesson: other_lesson, step: other_step, .. }
                | LogEvent::StepSlip { lesson: other_lesson, step: other_step, .. },
            ) => lesson == other_lesson && step == other_step,
            (
                LogEvent::Puzzle { puzzle, .. } | LogEvent::PuzzleSlip { puzzle, .. },
                LogEvent::Puzzle { puzzle: other_puzzle, .. } | LogEvent::PuzzleSlip { puzzle: other_puzzle, .. },
            ) => puzzle == other_puzzle,
            _ => false,
        }
    }
}

/// What reading a log found.
#[derive(Default)]
pub struct ParsedLog {
    pub entries: Vec<LogEntry>,
    pub damaged: bool,
    pub newer: bool,
}

impl ParsedLog {
    fn read_line(&mut self, line: &str) {
        let later_starts = line.match_indices(ENTRY_OPENING).map(|(start, _)| start).filter(|&start| start > 0);
        let mut bytes_understood = 0;
        for start in std::iter::once(0).chain(later_starts) {
            let mut values = serde_json::Deserializer::from_str(&line[start..]).into_iter::<Value>();
            let Some(Ok(value)) = values.next() else { continue };
            let length = values.byte_offset();
            if value["format"].as_u64().is_some_and(|format| format > FORMAT) {
                self.newer = true;
                bytes_understood += length;
            } else if let Some(entry) = LogEntry::read(&value, &line[start..start + length]) {
                self.entries.push(entry);
                bytes_understood += length;
            }
        }
        self.damaged |= bytes_understood < line.len();
    }
}

/// A game that moves the game rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rated {
    /// The opponent's rating.
    pub against: u16,
    /// 2 for a win, 1 for a draw, 0 for a loss.
    pub half_points: u8,
}

impl LogEntry {
    pub fn new(id: String, at: i64, event: LogEvent, evidence: Evidence) -> LogEntry {
        LogEntry { format: FORMAT, id, at, event, shown: evidence.shown, missed: evidence.missed, source: None }
    }

    /// Its id follows from `subject`, so that it counts once, on whichever computer it is made.
    pub fn about(subject: &str, at: i64, event: LogEvent, evidence: Evidence) -> LogEntry {
        LogEntry::new(digest(subject.as_bytes()), at, event, evidence)
    }

    /// False for one made by `about`, which two people may both have, as after a game with each other.
    pub fn is_unique(&self) -> bool {
        self.id.len() != DIGEST_LENGTH
    }

    pub fn is_attempt(&self) -> bool {
        self.name().is_none()
    }

    pub fn is_name_of_format_1(&self) -> bool {
        self.name().is_some() && !self.is_identity()
    }

    pub fn line(&self) -> String {
        self.source.clone().unwrap_or_else(|| serde_json::to_string(self).unwrap_or_default()) + "\n"
    }

    pub fn name(&self) -> Option<&str> {
        if let LogEvent::Named { name } = &self.event { Some(name) } else { None }
    }

    /// A name under a random id, which tells this profile from any other. Format 1 began with a fixed id.
    pub fn is_identity(&self) -> bool {
        self.name().is_some() && self.id.len() == RANDOM_ID_LENGTH
    }

    fn read(value: &Value, source: &str) -> Option<LogEntry> {
        let entry = LogEntry::deserialize(value).ok().or_else(|| LogEntry::read_unknown_kind(value))?;
        Some(LogEntry { source: Some(source.to_owned()), ..entry })
    }

    /// Only the id and the time are read, since the other fields may mean anything.
    fn read_unknown_kind(value: &Value) -> Option<LogEntry> {
        if LogEvent::deserialize(value).ok()? != LogEvent::Unknown {
            return None;
        }
        let id = value["id"].as_str()?.to_owned();
        let at = value["at"].as_i64()?;
        Some(LogEntry::new(id, at, LogEvent::Unknown, Evidence::default()))
    }

    /// Finds each entry by its opening, so one that follows rubbish on the same line is still read. Each id is
    /// taken once.
    pub fn read_all(text: &str) -> ParsedLog {
        let mut log = ParsedLog::default();
        for line in text.lines() {
            let line = line.trim_matches(is_blank);
            if !line.is_empty() {
                log.read_line(line);
            }
        }
        let mut ids = HashSet::new();
        log.entries.retain(|entry| ids.insert(entry.id.clone()));
        log
    }
}
