//! How the learner stands in each skill today, what loses their games, and what to drill next.

use crate::activity::drill::DrillSubject;
use crate::content::skills::{self, Skill, SkillKind};
use crate::learner::{Day, Insights, Progress, SkillLevels, Standing, SummarisedGame};
use std::collections::HashSet;

pub struct Outlook {
    pub levels: SkillLevels,
    pub today: Day,
    /// How many moves of the learner's openings are due.
    pub openings_due: usize,
    pub insights: Insights,
    /// The weak skill that has been missed most of late.
    pub weakest: Option<&'static Skill>,
    /// The drills for the passed skills that are due, the one that has been due longest first.
    pub refreshers: Vec<DrillSubject>,
    /// The first of those, or else the most basic skill that has not been passed.
    pub suggested: DrillSubject,
}

fn count_due_openings(progress: &Progress, today: Day) -> usize {
    let sets = progress.repertoire.chosen_sets();
    let cards = sets.iter().flat_map(|set| &set.lines).flat_map(|line| &line.cards).map(|(_, card)| card);
    cards.filter(|card| progress.repertoire.is_due(card, today)).collect::<HashSet<_>>().len()
}

/// A skill that has been passed comes back among others, unless it is an ending.
fn refreshers(levels: &SkillLevels, progress: &Progress, today: Day) -> Vec<DrillSubject> {
    let is_passed = |skill: &Skill| skill.kind != SkillKind::Opening && progress.skills.record(&skill.id).passed;
    let mut due: Vec<_> =
        levels.iter().filter(|(skill, standing)| is_passed(skill) && standing.is_due(today)).collect();
    due.sort_by_key(|(_, standing)| standing.due_at());
    let mut drills = Vec::new();
    for (skill, _) in due {
        let drill = if skill.has_puzzles() { DrillSubject::Mixed } else { DrillSubject::of(skill) };
        if !drills.contains(&drill) {
            drills.push(drill);
        }
    }
    drills
}

impl Outlook {
    /// `games` are the latest first.
    pub(super) fn of(progress: &Progress, games: &[SummarisedGame], today: Day) -> Outlook {
        let levels = SkillLevels::of(&progress.skills, games.iter().map(|game| game.summary), today);
        let weakest = levels.weak().first().copied();
        let refreshers = refreshers(&levels, progress, today);
        let is_open = |skill: &&Skill| skill.kind != SkillKind::Opening && !progress.skills.record(&skill.id).passed;
        let most_basic = skills::all().iter().filter(is_open).min_by_key(|skill| skill.grade);
        let needed = weakest.map(DrillSubject::of).or(refreshers.first().cloned());
        let suggested = needed.or(most_basic.map(DrillSubject::of)).unwrap_or(DrillSubject::Mixed);
        let openings_due = count_due_openings(progress, today);
        Outlook { levels, today, openings_due, insights: Insights::of(games), weakest, refreshers, suggested }
    }

    pub fn is_due(&self, skill: &Skill, standing: &Standing) -> bool {
        if skill.kind == SkillKind::Opening { self.openings_due > 0 } else { standing.is_due(self.today) }
    }
}
