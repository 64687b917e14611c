//! What is drilled, and its tasks as a profile's place stores them.

use crate::content::drills::{DrillPuzzle, EndingStart, endings_of, puzzles_of};
use crate::content::skills::{self, Skill};
use crate::learner::Repertoire;
use serde::{Deserialize, Serialize};

const MIXED: &str = "mixed";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrillSubject {
    Skill(String),
    /// Several skills, unnamed.
    Mixed,
    /// One set of openings, by its id.
    Set(String),
}

impl DrillSubject {
    pub fn of(skill: &Skill) -> DrillSubject {
        DrillSubject::Skill(skill.id.clone())
    }

    /// Those that are the same for every learner: a skill, or the mixed set.
    pub fn shared(id: &str) -> Option<DrillSubject> {
        if id == MIXED { Some(DrillSubject::Mixed) } else { skills::by_id(id).map(DrillSubject::of) }
    }

    pub fn from_id(id: &str, repertoire: &Repertoire) -> Option<DrillSubject> {
        DrillSubject::shared(id).or_else(|| repertoire.set(id).map(|_| DrillSubject::Set(id.to_owned())))
    }

    pub fn id(&self) -> &str {
        match self {
            DrillSubject::Skill(id) | DrillSubject::Set(id) => id,
            DrillSubject::Mixed => MIXED,
        }
    }

    pub fn skill(&self) -> Option<&'static Skill> {
        match self {
            DrillSubject::Skill(id) => skills::by_id(id),
            DrillSubject::Set(_) => skills::by_id(skills::OPENINGS),
            DrillSubject::Mixed => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrillTask {
    Puzzle {
        skill: String,
        id: String,
    },
    /// By its place among the skill's starts.
    Ending {
        skill: String,
        index: usize,
    },
    /// A line of a set, from the learner's move at ply `from`. It is either shown with arrows, or recalled.
    Line {
        set: String,
        moves: String,
        from: usize,
        is_shown: bool,
    },
}

impl DrillTask {
    /// The name under which the log knows its position.
    pub fn id(&self) -> String {
        match self {
            DrillTask::Puzzle { id, .. } => id.clone(),
            DrillTask::Ending { skill, index } => format!("{skill}-{index}"),
            DrillTask::Line { set, moves, .. } => format!("{set} {moves}"),
        }
    }

    /// `None` for a line, whose moves count one by one.
    pub fn skill(&self) -> Option<&'static Skill> {
        match self {
            DrillTask::Puzzle { skill, .. } | DrillTask::Ending { skill, .. } => skills::by_id(skill),
            DrillTask::Line { .. } => None,
        }
    }

    pub fn is_shown(&self) -> bool {
        matches!(self, DrillTask::Line { is_shown: true, .. })
    }

    pub fn puzzle(&self) -> Option<&'static DrillPuzzle> {
        let DrillTask::Puzzle { skill, id } = self else { return None };
        puzzles_of(skill).iter().find(|entry| entry.puzzle.id == *id)
    }

    pub fn ending(&self) -> Option<EndingStart> {
        let DrillTask::Ending { skill, index } = self else { return None };
        endings_of(skill).into_iter().nth(*index)
    }
}
