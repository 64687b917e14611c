//! The tests that the learner has sat, and the grade that they add up to.

use super::{LogEntry, LogEvent};
use crate::content::grades::{self, Grade, TestKind};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// A match is won by scoring more than the opponent over so many games. It ends as soon as that is decided.
pub const MATCH_GAMES: usize = 3;
const HALF_POINTS_FOR_A_WIN: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestAnswer {
    pub skill: String,
    /// The position's id.
    pub task: String,
    pub right: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SittingState {
    Placed,
    PositionsFailed,
    MatchUnderWay,
    MatchLost,
    Passed,
}

/// The learner's half points in each game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchScore(pub Vec<u8>);

impl MatchScore {
    /// The learner's half points, and the opponent's.
    pub fn half_points(&self) -> [usize; 2] {
        let own: usize = self.0.iter().map(|&half_points| usize::from(half_points).min(HALF_POINTS_FOR_A_WIN)).sum();
        [own, HALF_POINTS_FOR_A_WIN * self.0.len() - own]
    }

    pub fn state(&self) -> SittingState {
        match self.half_points() {
            [own, _] if own > MATCH_GAMES => SittingState::Passed,
            [_, theirs] if theirs >= MATCH_GAMES => SittingState::MatchLost,
            _ => SittingState::MatchUnderWay,
        }
    }
}

/// One sitting of a test, from the end of its positions on.
#[derive(Clone, Debug)]
pub struct Sitting {
    pub id: String,
    pub kind: TestKind,
    /// The one that was tried for, or that a placement found.
    pub grade: &'static Grade,
    pub answers: Vec<TestAnswer>,
    pub pass_mark: usize,
    pub score: MatchScore,
    /// Of its latest part, in milliseconds since 1970.
    pub at: i64,
}

impl Sitting {
    pub fn right(&self) -> usize {
        self.answers.iter().filter(|answer| answer.right).count()
    }

    pub fn state(&self) -> SittingState {
        match self.kind {
            TestKind::Placement => SittingState::Placed,
            TestKind::Grade(_) if self.right() < self.pass_mark => SittingState::PositionsFailed,
            TestKind::Grade(_) => self.score.state(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct MatchGame {
    half_points: u8,
    at: i64,
}

#[derive(Clone, Debug, Default)]
pub struct GradeRecords {
    /// The oldest first.
    sittings: Vec<Sitting>,
    /// By sitting and number. A corrected clock can put a game before its test in the log.
    games: HashMap<String, BTreeMap<usize, MatchGame>>,
}

impl GradeRecords {
    pub(super) fn add(&mut self, entry: &LogEntry) {
        match &entry.event {
            LogEvent::Tested { test, grade, pass_mark, answers } => {
                self.add_sitting(test, TestKind::Grade(*grade), *grade, *pass_mark, answers, entry.at);
                self.count_games(test);
            }
            LogEvent::Placed { test, grade, answers } => {
                self.add_sitting(test, TestKind::Placement, *grade, 0, answers, entry.at);
            }
            LogEvent::MatchGame { test, game, half_points } => {
                let result = MatchGame { half_points: *half_points, at: entry.at };
                self.games.entry(test.clone()).or_default().entry(*game).or_insert(result);
                self.count_games(test);
            }
            _ => {}
        }
    }

    fn add_sitting(&mut self, id: &str, kind: TestKind, grade: u8, pass_mark: usize, answers: &[TestAnswer], at: i64) {
        if let Some(grade) = grades::by_number(grade) {
            let answers = answers.to_vec();
            let score = MatchScore::default();
            self.sittings.push(Sitting { id: id.to_owned(), kind, grade, answers, pass_mark, score, at });
        }
    }

    fn count_games(&mut self, id: &str) {
        let Some(games) = self.games.get(id) else { return };
        let Some(sitting) = self.sittings.iter_mut().find(|sitting| sitting.id == id) else { return };
        sitting.score = MatchScore::default();
        for game in (0..MATCH_GAMES).map_while(|number| games.get(&number)) {
            sitting.score.0.push(game.half_points);
            sitting.at = sitting.at.max(game.at);
        }
    }

    pub fn sitting(&self, id: &str) -> Option<&Sitting> {
        self.sittings.iter().find(|sitting| sitting.id == id)
    }

    /// The latest first.
    pub fn sittings_of(&self, kind: TestKind) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().rev().filter(move |sitting| sitting.kind == kind)
    }

    pub fn passes(&self) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(|sitting| sitting.state() == SittingState::Passed)
    }

    /// The first sitting that passed this very grade.
    pub fn pass_of(&self, grade: &Grade) -> Option<&Sitting> {
        self.passes().find(|sitting| sitting.grade.number == grade.number)
    }

    /// 0 before the first.
    pub fn highest_passed(&self) -> u8 {
        self.passes().map(|sitting| sitting.grade.number).max().unwrap_or(0)
    }

    /// The one to work on: the next after the highest passed, unless the latest placement found a higher one.
    pub fn current(&self) -> &'static Grade {
        let placed = self.sittings_of(TestKind::Placement).next().map_or(0, |sitting| sitting.grade.number);
        let number = placed.max(self.highest_passed() + 1);
        grades::by_number(number).unwrap_or(grades::highest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_won_by_the_higher_score_and_ends_once_that_is_decided() {
        let state = |games: &[u8]| MatchScore(games.to_vec()).state();
        for won in [&[2, 2][..], &[2, 0, 2], &[1, 1, 2], &[2, 1, 1]] {
            assert_eq!(state(won), SittingState::Passed, "{won:?}");
        }
        for lost in [&[0, 0][..], &[0, 1], &[1, 1, 1], &[2, 0, 1]] {
            assert_eq!(state(lost), SittingState::MatchLost, "{lost:?}");
        }
        for open in [&[][..], &[0], &[2, 0], &[2, 1], &[1, 1]] {
            assert_eq!(state(open), SittingState::MatchUnderWay, "{open:?}");
        }
    }
}
