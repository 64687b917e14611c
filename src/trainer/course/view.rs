//! What a front end reads of the lesson on show, and of the one that was left.

use super::{Course, RunKind};
use crate::coach::Cause;
use crate::content::lesson::{Chapter, Drill, Lesson, Mode, Step, StepName};
use crate::content::remedies;
use crate::i18n::Msg;
use crate::rules::Difference;
use crate::trainer::Screen;
use crate::trainer::context::Context;
use crate::trainer::place::DailyReview;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct CourseView<'a> {
    pub(super) course: &'a Course,
    pub(super) cx: &'a Context,
}

impl<'a> CourseView<'a> {
    /// The lesson may be one that is made on the spot, which is then the one on show.
    pub fn title(self, lesson: &Lesson) -> String {
        let texts = self.cx.texts();
        if lesson.mode == Mode::Practice
            && let Some(rule) = self.rule_on_drill()
        {
            return texts.of(&rule);
        }
        match self.course.kind {
            RunKind::DailyReview if lesson.mode == Mode::Practice => texts.get(Msg::ReviewTitle),
            RunKind::Retry if lesson.mode == Mode::Practice => texts.get(Msg::RetryTitle),
            RunKind::Lesson | RunKind::DailyReview | RunKind::Retry => texts.of(&lesson.title),
        }
    }

    /// The indices of the present lesson's tasks that are still unsolved.
    pub fn open_tasks(self) -> Vec<usize> {
        let Some(run) = &self.course.run else { return Vec::new() };
        let lesson = run.lesson();
        if lesson.mode != Mode::Lesson {
            return Vec::new();
        }
        let is_open = |step: &Step| step.drill.is_task() && !self.cx.progress().is_done(lesson, &step.id);
        (0..lesson.steps.len()).filter(|&index| is_open(&lesson.steps[index])).collect()
    }

    /// The index of the step at which a lesson would be taken up.
    pub fn step_to_go_on(self, lesson: &Lesson) -> usize {
        let step_id = if self.course.bookmark.lesson == lesson.id {
            Some(&self.course.bookmark.step)
        } else {
            self.course.tests_set_aside.get(&lesson.id).map(|test| &test.step)
        };
        let left_at = lesson.steps.iter().position(|step| Some(&step.id) == step_id);
        left_at.unwrap_or_else(|| self.cx.progress().first_open_step(lesson))
    }

    /// The lesson that was left in the middle, unless it was only being looked at.
    pub fn lesson_under_way(self) -> Option<Rc<Lesson>> {
        let bookmark = &self.course.bookmark;
        if bookmark.step.is_empty() {
            return None;
        }
        let lesson = self.cx.curriculum().lesson(&bookmark.lesson)?;
        let mut tasks = lesson.steps.iter().zip(&self.course.stars).filter(|(step, _)| step.drill.is_task());
        let is_open = if lesson.mode.is_test() {
            tasks.any(|(_, stars)| stars.is_some())
        } else {
            tasks.any(|(_, stars)| stars.is_some_and(|stars| stars > 0)) && self.cx.progress().stars(lesson).is_none()
        };
        is_open.then(|| Rc::clone(lesson))
    }

    /// The lesson whose summary is on show.
    pub fn lesson_just_ended(self) -> Option<&'a Lesson> {
        let run = self.course.run.as_ref()?;
        let is_summary = run.exercise().is_none() && run.lesson().mode == Mode::Lesson;
        (is_summary && self.cx.screen() == Screen::Lesson).then_some(&**run.lesson())
    }

    /// The one rule that the steps on show drill, if they do.
    pub fn rule_on_drill(self) -> Option<Difference> {
        if self.course.kind == RunKind::DailyReview { self.course.review.as_ref()?.only } else { None }
    }

    /// Today's, if it has been begun and not finished.
    pub(in crate::trainer) fn review_under_way(self) -> Option<&'a DailyReview> {
        let mut reviews = self.course.review.iter().chain(&self.course.review_set_aside);
        reviews.find(|review| review.only.is_none() && !review.has_ended && review.day == self.cx.today())
    }

    /// The most basic lesson that teaches a difference.
    pub fn lesson_on(self, difference: Difference) -> Option<&'a Rc<Lesson>> {
        let lessons = self.cx.curriculum().lessons.iter().filter(|lesson| {
            lesson.mode == Mode::Lesson && lesson.chapter != Chapter::FirstGame && lesson.teaches.contains(difference)
        });
        lessons.min_by_key(|lesson| (lesson.chapter, lesson.order))
    }

    /// The lesson that helps against a cause of mistakes.
    pub fn lesson_against(self, cause: Cause) -> Option<&'a Rc<Lesson>> {
        match cause {
            Cause::Habit(difference) => self.lesson_on(difference),
            _ => self.cx.curriculum().lesson(remedies::lesson_against(cause)?),
        }
    }

    /// The step on show, if it is a game.
    pub fn game_step(self) -> Option<StepName> {
        let run = self.course.run.as_ref()?;
        let step = &run.exercise()?.step;
        matches!(step.drill, Drill::Game(_)).then(|| run.lesson().name_of(step))
    }

    /// Whether the course goes on from this step.
    pub fn waits_at(self, step: &StepName) -> bool {
        let bookmark = &self.course.bookmark;
        let found = self.cx.curriculum().find(step);
        found.is_some_and(|(lesson, index)| lesson.id == bookmark.lesson && lesson.steps[index].id == bookmark.step)
    }
}
