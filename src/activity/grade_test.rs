//! The positions of a grade's test or of a placement: which comes next, what one try comes to, and the result.

use super::drill::DrillTask;
use super::exercise::Exercise;
use crate::content::grades::{self, TestKind, TestPosition};
use crate::content::skills;
use crate::learner::{LogEvent, Progress, TestAnswer};
use serde::{Deserialize, Serialize};

pub const TEST_POSITIONS: usize = 15;
pub const PASS_MARK: usize = 10;
pub const PLACEMENT_POSITIONS: usize = 16;
/// How often the grade's own opponent solves a test's first position, and its last.
const FIRST_CHANCE: f64 = 0.78;
const LAST_CHANCE: f64 = 0.58;
/// A test is to part those who are so many grades above it from those as far below.
const GRADES_APART: u8 = 2;
/// What a position's merit loses for each earlier one of its skill, and at most by chance.
const SAME_SKILL_PENALTY: f64 = 0.06;
const SPREAD: f64 = 0.15;
/// Anyone slips or guesses this often.
const NOISE: f64 = 0.04;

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
    } else if score.wrong + score.inexact > 0 || exercise.is_being_refuted() {
        Some(false)
    } else {
        None
    }
}

fn merit_in_test(position: &TestPosition, grade: u8, along: f64) -> f64 {
    let wanted = FIRST_CHANCE + (LAST_CHANCE - FIRST_CHANCE) * along;
    let parting = position.chance_at(grade + GRADES_APART) - position.chance_at(grade.saturating_sub(GRADES_APART));
    parting - 2.0 * (position.chance_at(grade) - wanted).abs()
}

/// How far apart the grades that are still likely would do at it, against how much one answer varies anyway.
fn merit_in_placement(position: &TestPosition, weights: &[(u8, f64)]) -> f64 {
    let mean: f64 = weights.iter().map(|&(grade, weight)| weight * position.chance_at(grade)).sum();
    let expected_grade = mean_grade(weights);
    let together =
        |&(grade, weight): &(u8, f64)| weight * (f64::from(grade) - expected_grade) * position.chance_at(grade);
    weights.iter().map(together).sum::<f64>() / (mean * (1.0 - mean) + NOISE).sqrt()
}

fn mean_grade(weights: &[(u8, f64)]) -> f64 {
    weights.iter().map(|&(grade, weight)| f64::from(grade) * weight).sum()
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

    /// One that the learner has never met. A test keeps to the skills up to its grade, and grows harder. A placement
    /// follows the answers so far.
    pub fn draw_next(&mut self, progress: &Progress, random: &mut fastrand::Rng) {
        if self.is_complete() || self.open_task().is_some() {
            return;
        }
        let weights = self.grade_weights();
        let drawn: Vec<String> = self.tasks.iter().map(DrillTask::id).collect();
        let along = self.tasks.len() as f64 / (self.length() - 1) as f64;
        let mut candidates = Vec::new();
        for skill in skills::all() {
            let uses = self.tasks.iter().filter_map(DrillTask::skill).filter(|used| used.id == skill.id).count();
            for position in grades::test_positions().iter().filter(|position| position.skill == skill.id) {
                let merit = match self.kind {
                    TestKind::Grade(grade) if skill.grade > grade => continue,
                    TestKind::Grade(grade) => merit_in_test(position, grade, along),
                    TestKind::Placement => merit_in_placement(position, &weights),
                };
                let cost = uses as f64 * SAME_SKILL_PENALTY + random.f64() * SPREAD - merit;
                let last_met = progress.skills.last_met(&position.id);
                let novelty = (drawn.contains(&position.id), last_met, progress.has_tried(&position.id));
                candidates.push((novelty, cost, position));
            }
        }
        let best = candidates.into_iter().min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        if let Some((.., position)) = best {
            self.tasks.push(DrillTask::Puzzle { skill: position.skill.clone(), id: position.id.clone() });
        }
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

    /// Each grade's number, with how well its opponent explains the answers so far. The weights add up to 1.
    fn grade_weights(&self) -> Vec<(u8, f64)> {
        let mut weights: Vec<(u8, f64)> = grades::all().iter().map(|grade| (grade.number, 1.0)).collect();
        for (task, &right) in self.tasks.iter().zip(&self.results) {
            let id = task.id();
            let Some(position) = grades::test_positions().iter().find(|position| position.id == id) else { continue };
            for (grade, weight) in &mut weights {
                let chance = position.chance_at(*grade).clamp(NOISE, 1.0 - NOISE);
                *weight *= if right { chance } else { 1.0 - chance };
            }
        }
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        weights.into_iter().map(|(grade, weight)| (grade, weight / total)).collect()
    }

    pub fn placed_grade(&self) -> u8 {
        mean_grade(&self.grade_weights()).round() as u8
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
