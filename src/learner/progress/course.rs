//! Where the learner stands in the course: the steps done, each lesson's stars, and test results.

use super::{MAX_STARS, Progress, StepRecord};
use crate::content::lesson::{Chapter, Curriculum, Lesson, Mode, Step};
use crate::learner::{Day, Slips};
use crate::rules::Differences;
use std::rc::Rc;

/// For one step of a test.
const STARS_TO_PASS: u8 = 2;
const STEPS_PAST_THE_FIRST_GAME: usize = 20;

impl Progress {
    fn record(&self, lesson: &str, step: &str) -> Option<&StepRecord> {
        self.steps.get(lesson)?.get(step)
    }

    fn own_record(&self, lesson: &Lesson, step: &Step) -> Option<&StepRecord> {
        match &step.was {
            Some(former) => self.record(&former.lesson, &former.step),
            None => self.record(&lesson.id, &step.id),
        }
    }

    /// It has not been touched, and the learner has shown in an earlier lesson what it teaches.
    pub fn is_known(&self, lesson: &Lesson, step: &Step) -> bool {
        let earlier = step.known_from.as_ref().and_then(|name| self.record(&name.lesson, &name.step));
        earlier.is_some_and(|record| record.stars == MAX_STARS) && self.own_record(lesson, step).is_none()
    }

    fn step(&self, lesson: &Lesson, id: &str) -> Option<StepRecord> {
        let step = lesson.steps.iter().find(|step| step.id == id)?;
        if self.is_known(lesson, step) {
            return Some(StepRecord {
                attempted: true,
                done: true,
                stars: MAX_STARS,
                latest_stars: MAX_STARS,
                ..StepRecord::default()
            });
        }
        self.own_record(lesson, step).copied()
    }

    /// In a test, a step that was failed is done too.
    pub fn is_done(&self, lesson: &Lesson, step: &str) -> bool {
        self.step(lesson, step).is_some_and(|step| step.done || (step.attempted && lesson.mode.is_test()))
    }

    /// Of the latest attempt at it, if there has been one.
    pub fn latest_stars(&self, lesson: &Lesson, step: &str) -> Option<u8> {
        self.step(lesson, step).filter(|step| step.attempted).map(|step| step.latest_stars)
    }

    /// Left unsolved.
    pub fn is_skipped(&self, lesson: &Lesson, step: &str) -> bool {
        self.step(lesson, step).is_some_and(|step| step.attempted) && !self.is_done(lesson, step)
    }

    pub fn done_in(&self, lesson: &Lesson) -> usize {
        lesson.steps.iter().filter(|step| self.is_done(lesson, &step.id)).count()
    }

    pub fn points_in(&self, lesson: &Lesson) -> u64 {
        lesson.steps.iter().filter_map(|step| self.step(lesson, &step.id)).map(|step| u64::from(step.points)).sum()
    }

    /// Once every task is done: the mean of their best stars, to the nearest star, and at least one. A
    /// task that was added since takes no stars away from whoever has not met it.
    pub fn stars(&self, lesson: &Lesson) -> Option<u8> {
        let mut stars = Vec::new();
        for task in lesson.tasks() {
            if task.added && !self.step(lesson, &task.id).is_some_and(|record| record.attempted) {
                continue;
            }
            if !self.is_done(lesson, &task.id) {
                return None;
            }
            stars.push(f64::from(self.step(lesson, &task.id)?.stars));
        }
        if stars.is_empty() {
            return (self.done_in(lesson) == lesson.steps.len()).then_some(MAX_STARS);
        }
        let mean = stars.iter().sum::<f64>() / stars.len() as f64;
        Some(mean.round().max(1.0) as u8)
    }

    /// The differences of a test's steps that were last passed, and of those that were last failed.
    pub fn test_result(&self, test: &Lesson) -> (Differences, Differences) {
        let mut passed = Differences::NONE;
        let mut failed = Differences::NONE;
        for step in &test.steps {
            let Some(record) = self.step(test, &step.id) else { continue };
            if record.latest_stars >= STARS_TO_PASS {
                passed |= step.about;
            } else {
                failed |= step.about;
            }
        }
        (passed - failed, failed)
    }

    /// The lessons that an exam's failed steps send the learner to.
    pub fn to_study<'a>(&self, course: &'a Curriculum, exam: &Lesson) -> Vec<&'a Rc<Lesson>> {
        let has_failed = |step: &Step| self.step(exam, &step.id).is_some_and(|step| step.latest_stars < STARS_TO_PASS);
        let is_named = |id: &String| exam.steps.iter().any(|step| step.study.as_ref() == Some(id) && has_failed(step));
        course.lessons.iter().filter(|lesson| is_named(&lesson.id)).collect()
    }

    /// Whether the placement test showed all that this lesson on the rules teaches.
    pub fn may_skip(&self, course: &Curriculum, lesson: &Lesson) -> bool {
        let tests = course.lessons.iter().filter(|test| test.mode == Mode::Placement);
        let passed: Differences = tests.map(|test| self.test_result(test).0).collect();
        let taught: Differences = if lesson.chapter == Chapter::FirstGame {
            course.lessons.iter().filter(|other| other.chapter == Chapter::Pieces).map(|other| other.teaches).collect()
        } else {
            lesson.teaches
        };
        lesson.chapter <= Chapter::SpecialMoves && !taught.is_empty() && (taught - passed).is_empty()
    }

    /// It is finished, or the learner has shown that they do not need it.
    pub fn is_behind(&self, course: &Curriculum, lesson: &Lesson) -> bool {
        // Whoever began the course further on is not sent back to the first game.
        let is_past = lesson.chapter == Chapter::FirstGame
            && self.done_in(lesson) == 0
            && self.steps_done() >= STEPS_PAST_THE_FIRST_GAME;
        is_past || self.stars(lesson).is_some() || self.may_skip(course, lesson)
    }

    /// Where to pick a lesson up.
    pub fn first_open_step(&self, lesson: &Lesson) -> usize {
        if self.stars(lesson).is_some() {
            return 0;
        }
        lesson.steps.iter().position(|step| !self.is_done(lesson, &step.id)).unwrap_or(0)
    }

    /// The slips that stand against a step today, and the differences already counted as missed in it.
    pub fn step_slips(&self, lesson: &Lesson, step: &str, today: Day) -> (Slips, Differences) {
        let account = self.step(lesson, step).map(|record| record.account.on(today)).unwrap_or_default();
        (account.slips, account.missed)
    }
}
