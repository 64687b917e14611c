//! The plan for today. It fits the learner's minutes, stays the same through the day, and ticks itself off.
//!
//! What has waited longest for its turn is planned first, and any one thing fits the shortest day. So nothing that is
//! due is starved, and a long absence makes no day longer.

use super::course::REVIEW_TASKS;
use super::place::DailyReview;
use super::plan::{Goal, GoalKind, PlannedGoal, StoredPlan};
use super::{Screen, Stop, StopState, Trainer};
use crate::coach::Cause;
use crate::content::grades::TestKind;
use crate::content::lesson::{Drill, Lesson};
use crate::content::skills::{self, SkillKind};
use crate::learner::{Day, Settings};
use crate::rules::{Difference, Differences};
use std::cmp::Reverse;

/// With so many steps done, a learner has something to lose though no lesson is finished.
const STEPS_OF_A_BEGINNING: usize = 20;

// Estimates: no learner has been timed.
const SECONDS_FOR_A_STEP: usize = 45;
const SECONDS_FOR_A_REVIEW_TASK: usize = 30;
const MINUTES_FOR_A_RULE: u16 = 3;
const MINUTES_FOR_OPENINGS: u16 = 4;
const MINUTES_FOR_A_DRILL: u16 = 6;
/// Also for the positions of a test, and for each game of its match.
const MINUTES_FOR_A_GAME: u16 = 10;
/// Less of a lesson than this is not worth beginning.
const MINUTES_FOR_A_PART: u16 = 4;

pub struct ReviewContents {
    pub mistakes: usize,
    pub rules: Differences,
    /// The tasks that are left, if it has been begun.
    pub left: Option<usize>,
}

pub struct Today {
    /// Whether each day from Monday on has had practice.
    pub week: [bool; 7],
    /// Today's place in `week`.
    pub weekday: usize,
    /// Each with whether it is done. Empty for a newcomer, who has only the first lesson to do.
    pub plan: Vec<(PlannedGoal, bool)>,
}

impl Today {
    pub fn minutes_left(&self) -> u16 {
        self.plan.iter().filter(|(_, is_done)| !is_done).map(|(planned, _)| planned.minutes).sum()
    }
}

fn minutes_of(seconds: usize) -> u16 {
    seconds.div_ceil(60).try_into().unwrap_or(u16::MAX)
}

fn minutes_for_drill(id: &str) -> u16 {
    match skills::by_id(id) {
        _ if Difference::from_id(id).is_some() => MINUTES_FOR_A_RULE,
        Some(skill) if skill.kind == SkillKind::Opening => MINUTES_FOR_OPENINGS,
        Some(_) | None => MINUTES_FOR_A_DRILL,
    }
}

impl Trainer {
    pub fn plan_for_today(&self) -> Today {
        let today = self.cx.today();
        let goals = if self.has_begun() { self.updated_plan().goals } else { Vec::new() };
        Today {
            week: today.week().map(|day| self.progress().effort(day).is_some()),
            weekday: today.week().iter().position(|&day| day == today).unwrap_or(0),
            plan: goals.into_iter().map(|planned| (planned.clone(), self.is_done(&planned.goal))).collect(),
        }
    }

    /// Once a plan has been seen, it stays.
    pub(super) fn keep_plan(&mut self) {
        if self.screen() == Screen::Today && self.has_begun() {
            self.place.plan = self.updated_plan();
        }
    }

    /// Whether the learner has finished a lesson, tried a puzzle or played, and so has something to lose.
    pub fn has_begun(&self) -> bool {
        let progress = self.progress();
        progress.puzzles_tried() > 0
            || self.drills().run().is_some()
            || progress.skills.has_met_any()
            || progress.steps_done() >= STEPS_OF_A_BEGINNING
            || self.games().library().next().is_some()
            || self.curriculum().lessons.iter().any(|lesson| progress.stars(lesson).is_some())
    }

    pub fn review_to_do(&self) -> ReviewContents {
        let review = self.course().review_to_do();
        let left = self.course().review_under_way().map(DailyReview::tasks_left);
        ReviewContents {
            mistakes: review.mistakes.len().saturating_sub(review.index),
            rules: review.plan.iter().copied().collect(),
            left,
        }
    }

    /// About how long what is left of it takes.
    pub fn minutes_for(&self, stop: &Stop) -> u16 {
        match stop {
            Stop::Lesson(id) => {
                let steps = self.curriculum().lesson(id).map_or(0, |lesson| self.steps_left(lesson));
                minutes_of(steps.max(1) * SECONDS_FOR_A_STEP)
            }
            Stop::Drill(id) => minutes_for_drill(id),
            Stop::Game(_) | Stop::Test(_) => MINUTES_FOR_A_GAME,
        }
    }

    /// The costliest cause of mistakes that has a drill, with that drill's id. A drill that has just been done
    /// waits for games that show whether it helped.
    pub fn costliest_to_drill(&self) -> Option<(Cause, &'static str)> {
        let outlook = self.outlook();
        outlook.insights.patterns().find_map(|insight| {
            let id = skills::drill_against(insight.cause)?;
            let last_drilled = self.progress().skills.record(id).last_day;
            let has_come_again = last_drilled.is_none_or(|day| day <= insight.last_seen);
            has_come_again.then_some((insight.cause, id))
        })
    }

    fn steps_left(&self, lesson: &Lesson) -> usize {
        let steps = lesson.steps.iter().filter(|step| !matches!(step.drill, Drill::Game(_)));
        steps.filter(|step| !self.progress().is_done(lesson, &step.id)).count()
    }

    /// A new day starts afresh. Other minutes or another grade keep only what is done.
    fn updated_plan(&self) -> StoredPlan {
        let mut plan = self.place.plan.clone();
        let today = self.cx.today();
        let minutes = self.settings().minutes.max(Settings::MINUTES[0]);
        let grade = self.progress().grades.current().number;
        if plan.day != today {
            let day = plan.day;
            plan.turns.extend(plan.goals.drain(..).map(|planned| (planned.goal.kind(), day)));
        } else if plan.minutes != minutes || plan.grade != grade {
            plan.goals.retain(|planned| self.is_done(&planned.goal));
        }
        let mut plan = StoredPlan { day: today, minutes, grade, ..plan };
        self.fill(&mut plan);
        plan
    }

    /// One goal of each kind while they fit, and then more of what is due and of the path.
    fn fill(&self, plan: &mut StoredPlan) {
        if plan.minutes_free() == 0 {
            return;
        }
        let stops = self.course().open_stops();
        let mut wanted = self.wanted_goals(stops.first());
        wanted.retain(|goal| plan.goals.iter().all(|planned| planned.goal.kind() != goal.kind()));
        wanted.sort_by_key(|goal| Reverse(plan.priority(goal.kind())));
        for goal in wanted {
            self.add_goal(goal, plan);
        }
        self.add_further_refreshers(plan);
        for stop in stops {
            if !self.add_goal(Goal::Path(stop), plan) {
                break;
            }
        }
        if plan.goals.iter().all(|planned| planned.goal.kind() != GoalKind::Spare) {
            self.add_goal(Goal::Spare(self.outlook().suggested.id().to_owned()), plan);
        }
        plan.goals.sort_by_key(|planned| planned.goal.kind());
    }

    /// A long day passes more skills than one drill a day could keep fresh. They may take a third of it.
    fn add_further_refreshers(&self, plan: &mut StoredPlan) {
        let most = usize::from(plan.minutes / 3 / MINUTES_FOR_A_DRILL);
        for subject in &self.outlook().refreshers {
            let planned = plan.goals.iter().filter(|planned| planned.goal.kind() == GoalKind::Refresh).count();
            if planned >= most {
                return;
            }
            self.add_goal(Goal::Refresh(subject.id().to_owned()), plan);
        }
    }

    fn wanted_goals(&self, next_stop: Option<&Stop>) -> Vec<Goal> {
        let outlook = self.outlook();
        let remedy = self.costliest_to_drill().map(|(_, id)| id).or(outlook.weakest.map(|skill| skill.id.as_str()));
        let mut goals = Vec::new();
        goals.extend((self.course().review_to_do().tasks_left() > 0).then_some(Goal::Review));
        goals.extend(next_stop.cloned().map(Goal::Path));
        goals.extend(remedy.map(|id| Goal::Remedy(id.to_owned())));
        goals.push(Goal::Game);
        goals.extend((outlook.openings_due > 0).then_some(Goal::Openings));
        goals.extend(outlook.refreshers.first().map(|subject| Goal::Refresh(subject.id().to_owned())));
        goals
    }

    /// Whether a goal of the plan makes another needless.
    fn stands_for(&self, planned: &Goal, goal: &Goal) -> bool {
        match (planned, goal) {
            (Goal::PartOfLesson(part, _), Goal::Path(Stop::Lesson(id))) => part == id && !self.is_done(planned),
            (Goal::Path(Stop::Game(_)), Goal::Game) => true,
            _ => planned == goal || (goal.drill().is_some() && planned.drill() == goal.drill()),
        }
    }

    /// Returns whether the plan has the whole of it now. A game of the path takes the place of any game.
    fn add_goal(&self, goal: Goal, plan: &mut StoredPlan) -> bool {
        if matches!(goal, Goal::Path(Stop::Game(_))) {
            plan.goals.retain(|planned| planned.goal != Goal::Game || self.is_done(&planned.goal));
        }
        if let Some(planned) = plan.goals.iter().find(|planned| self.stands_for(&planned.goal, &goal)) {
            return planned.goal == goal || goal.drill().is_some();
        }
        let minutes = match &goal {
            Goal::Review => {
                minutes_of(self.course().review_to_do().tasks_left().min(REVIEW_TASKS) * SECONDS_FOR_A_REVIEW_TASK)
            }
            Goal::Path(stop) => self.minutes_for(stop),
            other => other.drill().map_or(MINUTES_FOR_A_GAME, minutes_for_drill),
        };
        let free = plan.minutes_free();
        if minutes <= free {
            plan.goals.push(PlannedGoal { goal, minutes });
            return true;
        }
        if let Goal::Path(Stop::Lesson(id)) = goal
            && let Some(lesson) = self.curriculum().lesson(&id)
            && free >= MINUTES_FOR_A_PART
        {
            let until = self.progress().done_in(lesson) + usize::from(free) * 60 / SECONDS_FOR_A_STEP;
            plan.goals.push(PlannedGoal { goal: Goal::PartOfLesson(id, until), minutes: free });
        }
        false
    }

    fn is_done(&self, goal: &Goal) -> bool {
        let today = self.cx.today();
        let progress = self.progress();
        let effort = progress.effort(today).unwrap_or_default();
        let is_drilled = goal.drill().is_some_and(|id| progress.skills.record(id).last_day == Some(today));
        let is_past = |stop: &Stop| !self.course().open_stops().contains(stop);
        match goal {
            Goal::Review => effort.has_ended_review || self.course().review_to_do().tasks_left() == 0,
            Goal::Openings => is_drilled || self.outlook().openings_due == 0,
            Goal::Refresh(_) | Goal::Remedy(_) | Goal::Spare(_) => is_drilled,
            Goal::Path(Stop::Test(grade)) => {
                let mut sittings = progress.grades.sittings_of(TestKind::Grade(*grade));
                sittings.any(|sitting| Day::of(sitting.at) == today) || progress.grades.highest_passed() >= *grade
            }
            Goal::Path(stop @ Stop::Lesson(_)) => self.course().state_of(stop) == StopState::Done,
            Goal::Path(stop) => is_past(stop),
            Goal::PartOfLesson(id, until) => self.curriculum().lesson(id).is_none_or(|lesson| {
                progress.done_in(lesson) >= *until || progress.is_behind(self.curriculum(), lesson)
            }),
            Goal::Game => effort.games > 0 && self.games().game_under_way().is_none(),
        }
    }
}
