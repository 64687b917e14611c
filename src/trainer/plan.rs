//! The goals of a day's plan, as a profile's place stores them.

use super::Stop;
use crate::content::skills;
use crate::learner::Day;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Whatever has waited so long has waited as long as can be.
const LONGEST_WAIT: i32 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Review,
    Openings,
    /// By the drill's id: for a passed skill that is fading.
    Refresh(String),
    Path(Stop),
    /// A lesson that the day is too short for, until so many of its steps are done.
    PartOfLesson(String, usize),
    /// By the drill's id: for what costs most in the learner's games, or else has been missed most.
    Remedy(String),
    Game,
    /// By the drill's id: it fills a day on which the path's next stop is too long, or is its last.
    Spare(String),
}

/// In the order of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GoalKind {
    Review,
    Openings,
    Refresh,
    Path,
    Remedy,
    Game,
    Spare,
}

impl Goal {
    pub(super) fn kind(&self) -> GoalKind {
        match self {
            Goal::Review => GoalKind::Review,
            Goal::Openings => GoalKind::Openings,
            Goal::Refresh(_) => GoalKind::Refresh,
            Goal::Path(_) | Goal::PartOfLesson(..) => GoalKind::Path,
            Goal::Remedy(_) => GoalKind::Remedy,
            Goal::Game => GoalKind::Game,
            Goal::Spare(_) => GoalKind::Spare,
        }
    }

    pub fn drill(&self) -> Option<&str> {
        match self {
            Goal::Openings => Some(skills::OPENINGS),
            Goal::Refresh(id) | Goal::Remedy(id) | Goal::Spare(id) | Goal::Path(Stop::Drill(id)) => Some(id),
            Goal::Review | Goal::Path(_) | Goal::PartOfLesson(..) | Goal::Game => None,
        }
    }

    pub fn stop(&self) -> Option<Stop> {
        match self {
            Goal::Path(stop) => Some(stop.clone()),
            Goal::PartOfLesson(id, _) => Some(Stop::Lesson(id.clone())),
            Goal::Review | Goal::Openings | Goal::Refresh(_) | Goal::Remedy(_) | Goal::Game | Goal::Spare(_) => None,
        }
    }
}

impl GoalKind {
    /// How much a day of waiting counts. The review and the path are wanted daily, and the rest every other day.
    fn urgency(self) -> i32 {
        match self {
            GoalKind::Review | GoalKind::Path => 2,
            GoalKind::Openings | GoalKind::Refresh | GoalKind::Remedy | GoalKind::Game => 1,
            GoalKind::Spare => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedGoal {
    pub goal: Goal,
    pub minutes: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredPlan {
    /// What it was made for.
    pub day: Day,
    pub minutes: u16,
    pub grade: u8,
    pub goals: Vec<PlannedGoal>,
    /// The last earlier day whose plan had each kind of goal.
    pub turns: BTreeMap<GoalKind, Day>,
}

impl StoredPlan {
    pub(super) fn minutes_free(&self) -> u16 {
        self.goals.iter().fold(self.minutes, |free, planned| free.saturating_sub(planned.minutes))
    }

    pub(super) fn priority(&self, kind: GoalKind) -> i32 {
        let waited = self.turns.get(&kind).map_or(LONGEST_WAIT, |&turn| self.day.days_since(turn));
        waited.clamp(0, LONGEST_WAIT) * kind.urgency()
    }
}
