//! The plan for today, which ticks itself off as the log grows.

use super::Trainer;
use super::course::REVIEW_TASKS;
use crate::content::lesson::Lesson;
use crate::rules::Differences;
use std::rc::Rc;

const PUZZLES: usize = 5;
/// With so many steps done, a learner has something to lose though no lesson is finished.
const STEPS_OF_A_BEGINNING: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyGoal {
    Review {
        due: Differences,
        mistakes: usize,
        done: bool,
    },
    Puzzles {
        solved: usize,
        wanted: usize,
    },
    Game {
        done: bool,
    },
    /// It is for the outlook's suggestion.
    Drill {
        done: bool,
    },
    Openings {
        due: usize,
    },
}

impl DailyGoal {
    pub fn is_done(self) -> bool {
        match self {
            DailyGoal::Review { done, .. } | DailyGoal::Game { done } | DailyGoal::Drill { done } => done,
            DailyGoal::Openings { due } => due == 0,
            DailyGoal::Puzzles { solved, wanted } => solved >= wanted,
        }
    }
}

pub struct Today {
    /// Whether each day from Monday on has had practice.
    pub week: [bool; 7],
    /// Today's place in `week`.
    pub weekday: usize,
    pub lesson: Option<Rc<Lesson>>,
    /// Empty for a newcomer, who has only the lesson to do.
    pub plan: Vec<DailyGoal>,
}

impl Trainer {
    pub fn plan_for_today(&self) -> Today {
        let today = self.cx.today();
        Today {
            week: today.week().map(|day| self.progress().effort(day).is_some()),
            weekday: today.week().iter().position(|&day| day == today).unwrap_or(0),
            lesson: self.course().lesson_under_way().or_else(|| self.course().next_lesson()),
            plan: if self.has_begun() { self.daily_goals() } else { Vec::new() },
        }
    }

    fn daily_goals(&self) -> Vec<DailyGoal> {
        let today = self.cx.today();
        let progress = self.progress();
        let effort = progress.effort(today).unwrap_or_default();
        let due = progress.mastery.due(today);
        let mistakes = self.cx.due_mistakes().len();
        let is_clear = due.is_empty() && mistakes == 0;
        let mut goals = Vec::new();
        if effort.reviews > 0 || !is_clear {
            goals.push(DailyGoal::Review { due, mistakes, done: is_clear || effort.reviews >= REVIEW_TASKS });
        }
        let outlook = self.outlook();
        if effort.drills > 0 || outlook.needed.is_some() {
            goals.push(DailyGoal::Drill { done: effort.drills > 0 });
        }
        if outlook.openings_due > 0 {
            goals.push(DailyGoal::Openings { due: outlook.openings_due });
        }
        goals.push(DailyGoal::Puzzles { solved: effort.puzzles.min(PUZZLES), wanted: PUZZLES });
        goals.push(DailyGoal::Game { done: effort.games > 0 && self.games().game_under_way().is_none() });
        goals
    }

    /// Whether the learner has finished a lesson, tried a puzzle or played, and so has something to lose.
    pub fn has_begun(&self) -> bool {
        let progress = self.progress();
        progress.puzzles_tried() > 0
            || self.drills().run().is_some()
            || progress.steps_done() >= STEPS_OF_A_BEGINNING
            || self.games().library().next().is_some()
            || self.curriculum().lessons.iter().any(|lesson| progress.stars(lesson).is_some())
    }
}
