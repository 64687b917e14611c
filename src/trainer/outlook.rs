//! How the learner stands in each skill today, and what to drill next.

use crate::activity::drill::DrillSubject;
use crate::content::skills::{self, Skill, SkillKind};
use crate::learner::{Day, Progress, SkillLevels, Standing};
use crate::storage::{Library, Listing};
use std::collections::HashSet;

pub struct Outlook {
    pub levels: SkillLevels,
    pub today: Day,
    /// How many moves of the learner's openings are due.
    pub openings_due: usize,
    /// The drill that the log calls for, if it calls for any.
    pub needed: Option<DrillSubject>,
    /// That one, or else the most basic that has not been passed.
    pub suggested: DrillSubject,
}

fn count_due_openings(progress: &Progress, today: Day) -> usize {
    let sets = progress.repertoire.chosen_sets();
    let cards = sets.iter().flat_map(|set| &set.lines).flat_map(|line| &line.cards).map(|(_, card)| card);
    cards.filter(|card| progress.repertoire.is_due(card, today)).collect::<HashSet<_>>().len()
}

/// A weak skill is drilled by name. One that has been passed comes back among others, unless it is an ending.
fn needed_drill(levels: &SkillLevels, progress: &Progress, today: Day) -> Option<DrillSubject> {
    if let Some(weakest) = levels.weak().first() {
        return Some(DrillSubject::of(weakest));
    }
    let is_passed = |skill: &Skill| skill.kind != SkillKind::Opening && progress.skills.record(&skill.id).passed;
    let (due, _) = levels.iter().find(|(skill, standing)| is_passed(skill) && standing.is_due(today))?;
    Some(if due.has_puzzles() { DrillSubject::Mixed } else { DrillSubject::of(due) })
}

impl Outlook {
    /// A game that is deleted, or is not the learner's after all, counts against no skill.
    pub(super) fn of(progress: &Progress, library: &Library, today: Day) -> Outlook {
        let summary_of = |listing: &Listing| progress.mistakes.summary(&listing.id, listing.own_side()?);
        let levels = SkillLevels::of(&progress.skills, library.listings().filter_map(summary_of), today);
        let needed = needed_drill(&levels, progress, today);
        let is_open = |skill: &&Skill| skill.kind != SkillKind::Opening && !progress.skills.record(&skill.id).passed;
        let most_basic = skills::all().iter().filter(is_open).min_by_key(|skill| skill.grade);
        let suggested = needed.clone().or(most_basic.map(DrillSubject::of)).unwrap_or(DrillSubject::Mixed);
        Outlook { levels, today, openings_due: count_due_openings(progress, today), needed, suggested }
    }

    pub fn is_due(&self, skill: &Skill, standing: &Standing) -> bool {
        if skill.kind == SkillKind::Opening { self.openings_due > 0 } else { standing.is_due(self.today) }
    }
}
