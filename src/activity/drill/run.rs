//! A drill under way: its queue of tasks, and their results.

use super::{DrillSubject, DrillTask};
use crate::content::skills::SkillKind;
use serde::{Deserialize, Serialize};

/// A set is passed with at most one miss in so many.
const TASKS_TO_A_MISS: usize = 6;
const ENDINGS_IN_A_ROW: usize = 3;
/// A task that is still missed after this many tries waits for another drill.
const MOST_TRIES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrillRun {
    pub subject: DrillSubject,
    /// The set as it was drawn, then the misses that come again.
    tasks: Vec<DrillTask>,
    set_size: usize,
    /// Whether each task was clean. The first slip decides it.
    results: Vec<bool>,
    /// How many tasks have been solved or skipped.
    finished: usize,
    /// The task on show, which may be a finished one.
    index: usize,
    /// The milliseconds that the tasks have taken.
    elapsed: i64,
    /// Those of the round before, in a set that is repeated for speed.
    previous_elapsed: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrillScore {
    pub right: usize,
    pub total: usize,
    /// How many must be right; in an ending, in a row.
    pub pass_mark: usize,
    pub passed: bool,
}

impl DrillRun {
    pub fn new(subject: DrillSubject, tasks: Vec<DrillTask>) -> DrillRun {
        let set_size = tasks.len();
        DrillRun {
            subject,
            tasks,
            set_size,
            results: Vec::new(),
            finished: 0,
            index: 0,
            elapsed: 0,
            previous_elapsed: None,
        }
    }

    /// The same set in another order, against this one's time.
    pub fn for_speed(&self, random: &mut fastrand::Rng) -> DrillRun {
        let mut tasks: Vec<DrillTask> = self.tasks.iter().take(self.set_size).cloned().collect();
        random.shuffle(&mut tasks);
        DrillRun { previous_elapsed: Some(self.elapsed), ..DrillRun::new(self.subject.clone(), tasks) }
    }

    pub fn is_an_ending(&self) -> bool {
        self.subject.skill().is_some_and(|skill| skill.kind == SkillKind::Ending)
    }

    pub fn has_puzzles(&self) -> bool {
        self.subject.skill().is_none_or(|skill| skill.has_puzzles())
    }

    pub fn tasks(&self) -> &[DrillTask] {
        &self.tasks
    }

    pub fn results(&self) -> &[bool] {
        &self.results
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// `None` once the drill is over.
    pub fn task(&self) -> Option<&DrillTask> {
        self.tasks.get(self.index)
    }

    /// The task on show was missed earlier in this drill.
    pub fn is_a_second_try(&self) -> bool {
        !self.is_an_ending() && self.index >= self.set_size
    }

    pub fn is_task_finished(&self) -> bool {
        self.finished > self.index
    }

    pub fn elapsed(&self) -> i64 {
        self.elapsed
    }

    pub fn previous_elapsed(&self) -> Option<i64> {
        self.previous_elapsed
    }

    /// Returns false if the task on show had its result already.
    pub fn decide(&mut self, is_clean: bool) -> bool {
        if self.results.len() > self.index {
            return false;
        }
        let Some(task) = self.task().cloned() else { return false };
        self.results.push(is_clean || task.is_shown());
        let tries = self.tasks.iter().filter(|&other| *other == task).count();
        if !is_clean && !task.is_shown() && !self.is_an_ending() && tries < MOST_TRIES {
            self.tasks.push(task);
        }
        true
    }

    pub fn finish_task(&mut self, milliseconds: i64) {
        self.finished = self.index + 1;
        self.elapsed = self.elapsed.saturating_add(milliseconds);
    }

    pub fn streak(&self) -> usize {
        self.results.iter().rev().take_while(|&&is_clean| is_clean).count()
    }

    pub fn wants_another_ending(&self) -> bool {
        self.is_an_ending() && self.streak() < ENDINGS_IN_A_ROW
    }

    /// Whether nothing is left to solve, though the last task may still be on show.
    pub fn is_complete(&self) -> bool {
        self.finished >= self.tasks.len() && !self.wants_another_ending()
    }

    pub fn advance(&mut self, added: Option<DrillTask>) {
        self.tasks.extend(added);
        self.index += 1;
    }

    /// The set's tasks that count, each with whether it was clean.
    fn counted(&self) -> impl Iterator<Item = (&DrillTask, bool)> {
        let count = if self.is_an_ending() { self.tasks.len() } else { self.set_size };
        self.tasks.iter().zip(self.results.iter().copied()).take(count).filter(|(task, _)| !task.is_shown())
    }

    pub fn misses(&self) -> impl Iterator<Item = &DrillTask> {
        self.counted().filter(|(_, is_clean)| !is_clean).map(|(task, _)| task)
    }

    pub fn score(&self) -> DrillScore {
        let right = self.counted().filter(|(_, is_clean)| *is_clean).count();
        if self.is_an_ending() {
            let passed = self.streak() >= ENDINGS_IN_A_ROW;
            return DrillScore { right, total: self.results.len(), pass_mark: ENDINGS_IN_A_ROW, passed };
        }
        let total = self.tasks.iter().take(self.set_size).filter(|task| !task.is_shown()).count();
        let pass_mark = total - total / TASKS_TO_A_MISS;
        DrillScore { right, total, pass_mark, passed: right >= pass_mark }
    }
}
