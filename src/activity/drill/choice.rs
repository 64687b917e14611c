//! The tasks that a drill draws for one learner.

use super::{DrillSubject, DrillTask};
use crate::content::drills::{DrillPuzzle, endings_of, puzzles_of};
use crate::content::repertoire::{CardId, OpeningSet};
use crate::content::skills::{self, Skill, SkillKind};
use crate::learner::{Day, Progress, SkillLevels};
use crate::rules::Side;
use std::collections::HashSet;
use std::sync::Arc;

const PUZZLES_IN_A_SET: usize = 12;
/// In rating points: from a set's easiest position to its hardest, and from the least level to the highest.
const SET_RANGE: f64 = 500.0;
const LEVEL_RANGE: f64 = 400.0;
/// Of the puzzles within so much of the nearest, any may be drawn.
const SPREAD: u32 = 200;
const TRAPS_IN_A_MIXED_SET: usize = 3;
const SKILLS_WITH_TRAPS: [&str; 2] = ["safe-move", "exchanges"];
const SKILLS_IN_A_MIXED_SET: usize = 5;
/// Among an ending's starts: how far each success leads on, and how far from that a start may be drawn.
const ENDING_STEP: usize = 16;
const ENDING_SPREAD: usize = 16;
const NEW_LINES_IN_A_SET: usize = 3;
const DUE_LINES_IN_A_SET: usize = 8;

pub struct TaskChooser<'a> {
    pub progress: &'a Progress,
    pub levels: &'a SkillLevels,
    pub today: Day,
    pub random: fastrand::Rng,
    /// The ids of the positions that are not to be drawn again.
    pub drawn: HashSet<String>,
}

impl TaskChooser<'_> {
    /// An ending has one task at first, and the next follows from its result.
    pub fn first_tasks(&mut self, subject: &DrillSubject) -> Vec<DrillTask> {
        let repertoire = &self.progress.repertoire;
        match (subject, subject.skill()) {
            (DrillSubject::Set(id), _) => self.lines(&Vec::from_iter(repertoire.set(id))),
            (_, None) => self.mixed_set(),
            (_, Some(skill)) if skill.kind == SkillKind::Ending => Vec::from_iter(self.ending(skill, 0)),
            (_, Some(skill)) if skill.kind == SkillKind::Opening => self.lines_of_any_set(),
            (_, Some(skill)) => self.set_of(skill),
        }
    }

    fn difficulty_for(&self, skill: &Skill) -> f64 {
        let level = self.levels.level(skill, self.today).unwrap_or(0.5);
        f64::from(self.progress.rating()) + (level - 0.5) * LEVEL_RANGE
    }

    /// A position that has never been met, or else one of those met longest ago.
    fn puzzle(&mut self, skill: &Skill, target: f64, fits: impl Fn(&DrillPuzzle) -> bool) -> Option<DrillTask> {
        let pool = puzzles_of(&skill.id).iter().filter(|entry| fits(entry) && !self.drawn.contains(&entry.puzzle.id));
        let chosen = pool.min_by_key(|entry| {
            let distance = (f64::from(entry.puzzle.difficulty) - target).abs() as u32;
            (self.progress.skills.last_met(&entry.puzzle.id), distance + self.random.u32(..SPREAD))
        })?;
        self.drawn.insert(chosen.puzzle.id.clone());
        Some(DrillTask::Puzzle { skill: skill.id.clone(), id: chosen.puzzle.id.clone() })
    }

    fn set_of(&mut self, skill: &Skill) -> Vec<DrillTask> {
        let easiest = self.difficulty_for(skill) - SET_RANGE / 2.0;
        let step = SET_RANGE / (PUZZLES_IN_A_SET - 1) as f64;
        // Where a move is to be weighed, it fails as often as not, in no order.
        let has_traps = SKILLS_WITH_TRAPS.contains(&skill.id.as_str());
        let mut tasks = Vec::new();
        for index in 0..PUZZLES_IN_A_SET {
            let target = easiest + step * index as f64;
            let wants_trap = has_traps && self.random.bool();
            let fitting = self.puzzle(skill, target, |entry| entry.is_a_trap() == wants_trap);
            tasks.extend(fitting.or_else(|| self.puzzle(skill, target, |_| true)));
        }
        if !has_traps {
            tasks.sort_by_key(|task| task.puzzle().map(|entry| entry.puzzle.difficulty));
        }
        tasks
    }

    /// Those that are passed and longest due, then the other passed ones, then the most basic.
    fn skills_to_mix(&mut self) -> Vec<&'static Skill> {
        let mut ranked = Vec::new();
        for (skill, standing) in self.levels.iter().filter(|(skill, _)| skill.has_puzzles()) {
            let is_passed = self.progress.skills.record(&skill.id).passed;
            let is_due = is_passed && standing.is_due(self.today);
            let grade = if is_passed { 0 } else { skill.grade };
            let due_at = if is_due { standing.due_at() } else { None };
            ranked.push(((!is_due, due_at, grade, self.random.u32(..)), skill));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().take(SKILLS_IN_A_MIXED_SET).map(|(_, skill)| skill).collect()
    }

    fn mixed_set(&mut self) -> Vec<DrillTask> {
        let mut tasks = Vec::new();
        for skill in self.skills_to_mix().into_iter().cycle().take(PUZZLES_IN_A_SET - TRAPS_IN_A_MIXED_SET) {
            tasks.extend(self.puzzle(skill, self.difficulty_for(skill), |entry| !entry.is_a_trap()));
        }
        for skill in SKILLS_WITH_TRAPS.into_iter().filter_map(skills::by_id).cycle().take(TRAPS_IN_A_MIXED_SET) {
            tasks.extend(self.puzzle(skill, self.difficulty_for(skill), DrillPuzzle::is_a_trap));
        }
        self.random.shuffle(&mut tasks);
        tasks
    }

    /// `streak` successes have come before it. Their colours take turns.
    pub fn ending(&mut self, skill: &Skill, streak: usize) -> Option<DrillTask> {
        let starts = endings_of(&skill.id);
        let level = self.levels.level(skill, self.today).unwrap_or(0.0);
        let target = (level * starts.len() as f64 / 2.0) as usize + streak * ENDING_STEP;
        let side = Side::BOTH[self.drawn.len() % 2];
        let task_at = |index| DrillTask::Ending { skill: skill.id.clone(), index };
        let open = (0..starts.len()).filter(|&index| !self.drawn.contains(&task_at(index).id()));
        let index = open.min_by_key(|&index| {
            let last_met = self.progress.skills.last_met(&task_at(index).id());
            (
                starts[index].position.turn() != side,
                last_met,
                index.abs_diff(target) + self.random.usize(..ENDING_SPREAD),
            )
        })?;
        self.drawn.insert(task_at(index).id());
        Some(task_at(index))
    }

    fn lines_of_any_set(&mut self) -> Vec<DrillTask> {
        let repertoire = &self.progress.repertoire;
        let mut sets = repertoire.chosen_sets();
        if sets.is_empty() {
            sets.extend(OpeningSet::built_in_ids().take(1).filter_map(OpeningSet::built_in));
        }
        self.lines(&sets)
    }

    /// What is due; or else new lines, each shown and then recalled; or else any lines.
    fn lines(&mut self, sets: &[Arc<OpeningSet>]) -> Vec<DrillTask> {
        let repertoire = &self.progress.repertoire;
        let due = lines_with(sets, DUE_LINES_IN_A_SET, |card| repertoire.is_due(card, self.today));
        if !due.is_empty() {
            return due;
        }
        let mut tasks = Vec::new();
        for recalled in lines_with(sets, NEW_LINES_IN_A_SET, |card| !repertoire.is_learnt(card)) {
            if let DrillTask::Line { set, moves, from, .. } = recalled.clone() {
                tasks.extend([DrillTask::Line { set, moves, from, is_shown: true }, recalled]);
            }
        }
        if tasks.is_empty() {
            tasks = lines_with(sets, usize::MAX, |_| true);
            self.random.shuffle(&mut tasks);
            tasks.truncate(DUE_LINES_IN_A_SET);
        }
        tasks
    }
}

/// The likeliest lines of the sets, each from its first wanted move that no earlier one has covered.
fn lines_with(sets: &[Arc<OpeningSet>], most: usize, is_wanted: impl Fn(&CardId) -> bool) -> Vec<DrillTask> {
    let mut covered = HashSet::new();
    let mut tasks = Vec::new();
    let longest = sets.iter().map(|set| set.lines.len()).max().unwrap_or(0);
    let in_turn = (0..longest).flat_map(|rank| sets.iter().filter_map(move |set| Some((set, set.lines.get(rank)?))));
    for (set, line) in in_turn {
        let Some(&(from, _)) = line.cards.iter().find(|(_, card)| is_wanted(card) && !covered.contains(card)) else {
            continue;
        };
        covered.extend(line.cards.iter().map(|(_, card)| card));
        tasks.push(DrillTask::Line { set: set.id.to_owned(), moves: line.spelling(), from, is_shown: false });
        if tasks.len() == most {
            break;
        }
    }
    tasks
}
