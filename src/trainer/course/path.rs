//! Where the learner stands in the course, and what comes next.

use super::{Course, RunKind};
use crate::coach::Cause;
use crate::content::lesson::{Chapter, Drill, Lesson, Mode, Step, StepName};
use crate::content::remedies;
use crate::i18n::Msg;
use crate::rules::Difference;
use crate::trainer::Screen;
use crate::trainer::context::Context;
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

    /// The lesson that was left in the middle, unless it was only being looked at again.
    pub fn lesson_under_way(self) -> Option<Rc<Lesson>> {
        let bookmark = &self.course.bookmark;
        if bookmark.step.is_empty() {
            return None;
        }
        let lesson = self.cx.curriculum().lesson(&bookmark.lesson)?;
        let progress = self.cx.progress();
        let is_game_to_play = |step: &Step| {
            step.id == bookmark.step && matches!(step.drill, Drill::Game(_)) && !progress.is_done(lesson, &step.id)
        };
        let is_open = if lesson.mode.is_test() {
            self.course.stars.iter().any(Option::is_some)
        } else {
            progress.stars(lesson).is_none() || lesson.steps.iter().any(is_game_to_play)
        };
        is_open.then(|| Rc::clone(lesson))
    }

    /// On a lesson's summary, the search starts after that lesson.
    pub fn next_lesson(self) -> Option<Rc<Lesson>> {
        let mut after = None;
        if let Some(run) = &self.course.run
            && run.exercise().is_none()
            && run.lesson().mode == Mode::Lesson
            && self.cx.screen() == Screen::Lesson
        {
            after = Some(run.lesson().id.as_str());
        }
        self.cx.progress().next_lesson(self.cx.curriculum(), after, self.cx.settings().from_chess).cloned()
    }

    /// The first lesson that teaches a difference.
    pub fn lesson_on(self, difference: Difference) -> Option<&'a Rc<Lesson>> {
        self.cx.curriculum().lessons.iter().find(|lesson| {
            lesson.mode == Mode::Lesson && lesson.chapter != Chapter::FirstGame && lesson.teaches.contains(difference)
        })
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
