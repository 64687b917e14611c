//! One line of the log of attempts.

use super::Mistake;
use crate::coach::Themes;
use crate::rules::{Difference, Differences};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashSet;

pub const FORMAT: u64 = 1;
const DIGEST_LENGTH: usize = 16;

/// FNV-1a, in hex. It names stored things, so it must never change.
pub fn digest(bytes: &[u8]) -> String {
    let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    }
    format!("{hash:0DIGEST_LENGTH$x}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub format: u64,
    /// Random, so that two logs can be merged by it.
    pub id: String,
    /// Milliseconds since 1970.
    pub at: i64,
    #[serde(flatten)]
    pub event: Event,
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
pub enum Event {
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
    },
    Review {
        difference: Difference,
    },
    /// A move of a game, or a retry of one.
    Game,
    /// A game played to its end.
    Played {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rated: Option<Rated>,
    },
    /// The review of one of the learner's games: the cause of each mistake that has one, and those that are to come back.
    Reviewed {
        against: String,
        causes: Vec<String>,
        mistakes: Vec<Mistake>,
    },
    /// One of those, in the daily review.
    Retried {
        fen: String,
        clean: bool,
    },
    /// A later version's kind.
    #[serde(other)]
    Unknown,
}

impl Event {
    pub fn is_at_same_task(&self, other: &Event) -> bool {
        match (self, other) {
            (
                Event::Step { lesson, step, .. } | Event::StepSlip { lesson, step, .. },
                Event::Step { lesson: other_lesson, step: other_step, .. }
                | Event::StepSlip { lesson: other_lesson, step: other_step, .. },
            ) => lesson == other_lesson && step == other_step,
            (
                Event::Puzzle { puzzle, .. } | Event::PuzzleSlip { puzzle, .. },
                Event::Puzzle { puzzle: other_puzzle, .. } | Event::PuzzleSlip { puzzle: other_puzzle, .. },
            ) => puzzle == other_puzzle,
            _ => false,
        }
    }
}

/// What reading a log found.
#[derive(Default)]
pub struct Reading {
    pub entries: Vec<Entry>,
    pub damaged: bool,
    pub newer: bool,
}

/// A game that moves the game rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rated {
    /// The opponent's rating.
    pub against: u16,
    /// 2 for a win, 1 for a draw, 0 for a loss.
    pub half_points: u8,
}

impl Entry {
    pub fn new(id: String, at: i64, event: Event, evidence: Evidence) -> Entry {
        Entry { format: FORMAT, id, at, event, shown: evidence.shown, missed: evidence.missed, source: None }
    }

    /// Its id follows from `subject`, so that it counts once, on whichever computer it is made.
    pub fn about(subject: &str, at: i64, event: Event, evidence: Evidence) -> Entry {
        Entry::new(digest(subject.as_bytes()), at, event, evidence)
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
        if let Event::Named { name } = &self.event { Some(name) } else { None }
    }

    /// A name under a random id, which tells this profile from any other. Format 1 began with a fixed id.
    pub fn is_identity(&self) -> bool {
        self.name().is_some() && self.id.len() == 32
    }

    /// Of an unknown kind only the id and the time are read, since its other fields may mean anything.
    fn read(value: &Value, source: &str) -> Option<Entry> {
        let unknown = || {
            let event = Event::deserialize(value).ok().filter(|event| *event == Event::Unknown)?;
            Some(Entry::new(value["id"].as_str()?.to_owned(), value["at"].as_i64()?, event, Evidence::default()))
        };
        let entry = Entry::deserialize(value).ok().or_else(unknown)?;
        Some(Entry { source: Some(source.to_owned()), ..entry })
    }

    /// Finds each entry by its opening, so one that follows rubbish on the same line is still read. Each id is
    /// taken once.
    pub fn read_all(text: &str) -> Reading {
        let mut reading = Reading::default();
        for line in
            text.lines().map(|line| line.trim_matches(crate::notation::is_blank)).filter(|line| !line.is_empty())
        {
            let mut read = 0;
            for start in [0].into_iter().chain(line.match_indices("{\"format\"").map(|(at, _)| at).filter(|&at| at > 0))
            {
                let mut values = serde_json::Deserializer::from_str(&line[start..]).into_iter::<Value>();
                let Some(Ok(value)) = values.next() else { continue };
                let newer = value["format"].as_u64().is_some_and(|format| format > FORMAT);
                let entry = if newer { None } else { Entry::read(&value, &line[start..start + values.byte_offset()]) };
                read += if newer || entry.is_some() { values.byte_offset() } else { 0 };
                reading.newer |= newer;
                reading.entries.extend(entry);
            }
            reading.damaged |= read < line.len();
        }
        let mut ids = HashSet::new();
        reading.entries.retain(|entry| ids.insert(entry.id.clone()));
        reading
    }
}
