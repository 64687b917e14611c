//! The level of each skill, from drills, puzzles, openings and the mistakes of the learner's own games.

use super::standing::Standing;
use super::{Day, GameSummary, LogEntry, LogEvent};
use crate::coach::Cause;
use crate::content::skills::{self, Skill};
use std::collections::HashMap;

/// After so many days, a position counts as new again.
const DAYS_TO_FORGET: i32 = 30;

#[derive(Clone, Copy, Debug)]
struct Answer {
    day: Day,
    at: i64,
    right: bool,
}

/// What the drills of one subject that were done to the end have come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrillRecord {
    pub passed: bool,
    /// One was passed without a miss.
    pub flawless: bool,
    pub stumbled: bool,
    /// How many were right, and of how many, in the best of them.
    pub best: Option<(usize, usize)>,
    pub last_day: Option<Day>,
}

#[derive(Clone, Debug, Default)]
pub struct SkillPractice {
    /// By skill. Only a position that was new counts.
    answers: HashMap<&'static str, Vec<Answer>>,
    /// When each position was last met, by its id.
    met: HashMap<String, Day>,
    records: HashMap<String, DrillRecord>,
}

impl SkillPractice {
    pub(super) fn add(&mut self, entry: &LogEntry, day: Day) {
        let answer = |right| Answer { day, at: entry.at, right };
        match &entry.event {
            LogEvent::Drilled { skill, task, clean } => self.meet(task, skills::by_id(skill), answer(*clean)),
            LogEvent::Met { task } => self.meet(task, None, answer(false)),
            LogEvent::Puzzle { puzzle, clean, own: false, themes, .. } => {
                self.meet(puzzle, skills::of_themes(*themes), answer(*clean));
            }
            LogEvent::DrillEnded { subject, right, total, passed } => {
                let record = self.records.entry(subject.clone()).or_default();
                record.passed |= passed;
                record.flawless |= *passed && right == total;
                record.stumbled |= right < total;
                record.best = record.best.max(Some((*right, *total)));
                record.last_day = Some(day);
            }
            _ => {}
        }
    }

    fn meet(&mut self, task: &str, skill: Option<&'static Skill>, answer: Answer) {
        if self.is_new(task, answer.day)
            && let Some(skill) = skill
        {
            self.answers.entry(&skill.id).or_default().push(answer);
        }
        self.met.insert(task.to_owned(), answer.day);
    }

    pub(super) fn add_recall(&mut self, day: Day, at: i64, right: bool) {
        self.answers.entry(skills::OPENINGS).or_default().push(Answer { day, at, right });
    }

    pub fn is_new(&self, task: &str, today: Day) -> bool {
        self.last_met(task).is_none_or(|day| today.days_since(day) >= DAYS_TO_FORGET)
    }

    pub fn has_met_any(&self) -> bool {
        !self.met.is_empty()
    }

    pub fn last_met(&self, task: &str) -> Option<Day> {
        self.met.get(task).copied()
    }

    pub fn record(&self, subject: &str) -> DrillRecord {
        self.records.get(subject).copied().unwrap_or_default()
    }
}

pub struct SkillLevels {
    /// In the order of the skills.
    standings: Vec<Standing>,
}

/// A game counts once against a skill, on the day when it was played, so an old game undoes no later practice.
fn answers_of_games<'a>(games: impl Iterator<Item = &'a GameSummary>) -> HashMap<&'static str, Vec<Answer>> {
    let mut answers: HashMap<&str, Vec<Answer>> = HashMap::new();
    for game in games {
        let causes = game.mistakes.iter().filter_map(|mistake| Cause::from_id(mistake.cause.as_deref()?));
        let mut missed: Vec<&str> = causes.filter_map(skills::against).map(|skill| skill.id.as_str()).collect();
        missed.sort_unstable();
        missed.dedup();
        for id in missed {
            answers.entry(id).or_default().push(Answer {
                day: Day::of(game.played_at),
                at: game.played_at,
                right: false,
            });
        }
    }
    answers
}

impl SkillLevels {
    pub fn of<'a>(practice: &SkillPractice, games: impl Iterator<Item = &'a GameSummary>, today: Day) -> SkillLevels {
        let mut of_games = answers_of_games(games);
        let mut standings = Vec::new();
        for skill in skills::all() {
            let mut answers = of_games.remove(skill.id.as_str()).unwrap_or_default();
            answers.extend(practice.answers.get(skill.id.as_str()).into_iter().flatten());
            answers.sort_by_key(|answer| (answer.day, answer.at));
            let mut standing = Standing::default();
            for answer in answers {
                standing.add(answer.day.min(today), answer.right);
            }
            standings.push(standing);
        }
        SkillLevels { standings }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Skill, &Standing)> {
        skills::all().iter().zip(&self.standings)
    }

    pub fn level(&self, skill: &Skill, today: Day) -> Option<f64> {
        self.iter().find(|(known, _)| known.id == skill.id)?.1.level(today)
    }

    /// Those with the most recent misses first.
    pub fn weak(&self) -> Vec<&'static Skill> {
        let mut weak: Vec<_> = self.iter().filter(|(_, standing)| standing.is_weak()).collect();
        weak.sort_by(|(_, one), (_, other)| other.recent_misses().total_cmp(&one.recent_misses()));
        weak.into_iter().map(|(skill, _)| skill).collect()
    }
}
