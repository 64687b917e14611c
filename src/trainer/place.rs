//! Where a profile left off, as `place.ron` stores it. Each part of the trainer resumes from its own fields, and notes
//! them here again.

use super::plan::StoredPlan;
use super::{Screen, TestPage};
use crate::activity::Blind;
use crate::activity::drill::DrillRun;
use crate::activity::exercise::Checkpoint;
use crate::activity::grade_test::GradeTest;
use crate::activity::sandbox::{RareRule, Setup};
use crate::activity::score_sheet::SheetContents;
use crate::coach::Theme;
use crate::content::grades::TestKind;
use crate::content::puzzle::Filter;
use crate::learner::Day;
use crate::online::Terms;
use crate::rules::Difference;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedPlace {
    pub format: u32,
    pub screen: Screen,
    /// The screens that Back leads to, the latest last.
    pub trail: Vec<Screen>,
    /// When the learner last did anything.
    pub day: Option<Day>,
    pub lesson: String,
    /// Empty after the last step.
    pub step: String,
    /// Of each step's attempt in this run through the lesson.
    pub stars: Vec<Option<u8>>,
    /// By their ids, the tests that were left midway for another lesson.
    pub tests: BTreeMap<String, TestRun>,
    /// The review that was on show last, and the daily one if that was left midway for something else.
    pub review: Option<DailyReview>,
    pub review_set_aside: Option<DailyReview>,
    pub plan: StoredPlan,
    pub test_page: TestPage,
    pub grade_test: Option<GradeTest>,
    /// How far the unsolved tasks of `checkpoint_day` have come. Like their slips, these last for that day.
    pub checkpoints: BTreeMap<String, Checkpoint>,
    pub checkpoint_day: Option<Day>,
    pub puzzle: String,
    pub filter: Filter,
    pub blind: Blind,
    pub peeks: u32,
    /// A timed run's milliseconds left, and puzzles solved.
    pub run: Option<(i64, u32)>,
    pub run_theme: Option<Theme>,
    /// The puzzles missed in it, and those of them that have been solved since.
    pub run_misses: Vec<String>,
    pub run_retried: Vec<String>,
    pub drill: Option<DrillRun>,
    /// The learner's last choices for a new game of chess, and of XiangQi.
    pub choices: Setup,
    pub xiangqi_choices: Option<Setup>,
    /// The ids of the game on the table and of the open record. Empty for one that is not in the library.
    pub game: Option<String>,
    pub study: Option<String>,
    /// Whether each of the two is seen from the other side.
    pub flipped: [bool; 2],
    /// The way to the position on show in the open record.
    pub path: Vec<usize>,
    /// The editor's diagram, as a FEN.
    pub editor: String,
    /// The game that is being entered.
    pub sheet: Option<SheetContents>,
    /// The id of the cause whose positions were looked at last.
    pub cause: String,
    /// The rules that have been explained as they came up in play.
    pub explained: Vec<RareRule>,
    /// The learner's last choices for a game on Lichess.
    pub terms: Terms,
    /// The ids of the homework that the pupil opened last, and of that whose receipts the teacher looks at.
    pub homework: Option<u32>,
    pub class: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestRun {
    /// The one to go on with.
    pub step: String,
    pub stars: Vec<Option<u8>>,
}

/// A review under way. Its tasks are drawn again from the seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DailyReview {
    /// The positions of the learner's own mistakes, which come first.
    pub mistakes: Vec<String>,
    pub plan: Vec<Difference>,
    /// It is the drill of this one rule, and not the daily review.
    pub only: Option<Difference>,
    /// When it was begun.
    pub day: Day,
    pub seed: u64,
    pub index: usize,
    pub stars: Vec<Option<u8>>,
    pub has_ended: bool,
}

impl DailyReview {
    pub fn tasks_left(&self) -> usize {
        (self.mistakes.len() + self.plan.len()).saturating_sub(self.index)
    }
}

impl Default for SavedPlace {
    fn default() -> SavedPlace {
        SavedPlace {
            format: 1,
            screen: Screen::Today,
            trail: Vec::new(),
            day: None,
            lesson: String::new(),
            step: String::new(),
            stars: Vec::new(),
            tests: BTreeMap::new(),
            review: None,
            review_set_aside: None,
            plan: StoredPlan::default(),
            test_page: TestPage::About(TestKind::Grade(1)),
            grade_test: None,
            checkpoints: BTreeMap::new(),
            checkpoint_day: None,
            puzzle: String::new(),
            filter: Filter::default(),
            blind: Blind::Off,
            peeks: 0,
            run: None,
            run_theme: None,
            run_misses: Vec::new(),
            run_retried: Vec::new(),
            drill: None,
            choices: Setup::for_a_newcomer(),
            xiangqi_choices: None,
            game: None,
            study: None,
            flipped: [false; 2],
            path: Vec::new(),
            editor: String::new(),
            sheet: None,
            cause: String::new(),
            explained: Vec::new(),
            terms: Terms::default(),
            homework: None,
            class: None,
        }
    }
}
