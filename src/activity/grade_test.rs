//! The positions of a grade's test or of a placement: which comes next, what one try comes to, and the result.

use super::drill::{DrillTask, TaskChooser};
use super::exercise::Exercise;
use crate::content::grades::{self, Grade, TestKind};
use crate::learner::{LogEvent, TestAnswer};
use serde::{Deserialize, Serialize};

pub const TEST_POSITIONS: usize = 15;
pub const PASS_MARK: usize = 10;
pub const PLACEMENT_POSITIONS: usize = 16;
/// From a test's first position to its last, in points of difficulty.
const TEST_RANGE: f64 = 300.0;
/// Someone whose ability is so many points above a position's difficulty solves it ten times for each miss.
const POINTS_TO_TENFOLD_ODDS: f64 = 800.0;
/// How far the ability of a grade's opponent lies above the difficulty of its test.
const ABILITY_ABOVE_TEST: f64 = 200.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradeTest {
    pub kind: TestKind,
    /// Each is drawn when its turn comes.
    tasks: Vec<DrillTask>,
    results: Vec<bool>,
}

/// What the one try at a position has come to, once that is settled. A slower mate wins too.
pub fn verdict_of(exercise: &Exercise) -> Option<bool> {
    let score = &exercise.score;
    if score.solved || score.slower > 0 {
        Some(true)
    } else if score.wrong + score.inexact > 0 {
        Some(false)
    } else {
        None
    }
}

fn ability_of(grade: &Grade) -> f64 {
    f64::from(grade.difficulty) + ABILITY_ABOVE_TEST
}

impl GradeTest {
    pub fn new(kind: TestKind) -> GradeTest {
        GradeTest { kind, tasks: Vec::new(), results: Vec::new() }
    }

    pub fn length(&self) -> usize {
        if self.kind == TestKind::Placement { PLACEMENT_POSITIONS } else { TEST_POSITIONS }
    }

    pub fn tasks(&self) -> &[DrillTask] {
        &self.tasks
    }

    pub fn results(&self) -> &[bool] {
        &self.results
    }

    /// The position that has been drawn and not yet tried.
    pub fn open_task(&self) -> Option<&DrillTask> {
        self.tasks.get(self.results.len())
    }

    pub fn is_complete(&self) -> bool {
        self.results.len() >= self.length()
    }

    /// A test grows harder, and a placement follows the answers so far.
    pub fn draw_next(&mut self, chooser: &mut TaskChooser) {
        if self.is_complete() || self.open_task().is_some() {
            return;
        }
        let task = match self.kind.grade() {
            Some(grade) => {
                let along = self.tasks.len() as f64 / (TEST_POSITIONS - 1) as f64;
                let target = f64::from(grade.difficulty) + (along - 0.5) * TEST_RANGE;
                chooser.test_position(grade.number, target, &self.tasks)
            }
            None => chooser.test_position(grades::highest().number, self.mean_over_grades(ability_of), &self.tasks),
        };
        self.tasks.extend(task);
    }

    /// Gives the answer, unless the position had its result already.
    pub fn decide(&mut self, right: bool) -> Option<TestAnswer> {
        self.open_task()?;
        self.results.push(right);
        self.answers().pop()
    }

    pub fn answers(&self) -> Vec<TestAnswer> {
        let answer = |(task, &right): (&DrillTask, &bool)| {
            Some(TestAnswer { skill: task.skill()?.id.clone(), task: task.id(), right })
        };
        self.tasks.iter().zip(&self.results).filter_map(answer).collect()
    }

    /// The chance of the answers so far, for someone of this ability.
    fn likelihood(&self, ability: f64) -> f64 {
        let mut likelihood = 1.0;
        for (task, &right) in self.tasks.iter().zip(&self.results) {
            let Some(entry) = task.puzzle() else { continue };
            let lead = ability - f64::from(entry.puzzle.difficulty);
            let chance = 1.0 / (1.0 + 10_f64.powf(-lead / POINTS_TO_TENFOLD_ODDS));
            likelihood *= if right { chance } else { 1.0 - chance };
        }
        likelihood
    }

    /// Each grade counts by how well its opponent's ability explains the answers.
    fn mean_over_grades(&self, value: impl Fn(&Grade) -> f64) -> f64 {
        let mut sum = 0.0;
        let mut weights = 0.0;
        for grade in grades::all() {
            let weight = self.likelihood(ability_of(grade));
            sum += weight * value(grade);
            weights += weight;
        }
        sum / weights
    }

    pub fn placed_grade(&self) -> u8 {
        self.mean_over_grades(|grade| grade.number.into()).round() as u8
    }

    /// For the log, once it is complete. `test` is the sitting's id.
    pub fn result(&self, test: String) -> LogEvent {
        let answers = self.answers();
        match self.kind {
            TestKind::Grade(grade) => LogEvent::Tested { test, grade, pass_mark: PASS_MARK, answers },
            TestKind::Placement => LogEvent::Placed { test, grade: self.placed_grade(), answers },
        }
    }
}
