//! What the steps of a lesson, a test or a review add to the log.

use super::{Course, RunKind};
use crate::activity::{AttemptScore, LessonRun};
use crate::content::lesson::{Lesson, Mode, Step, StepName};
use crate::learner::{Evidence, LogEvent};
use crate::trainer::context::Context;
use crate::trainer::place::DailyReview;
use std::rc::Rc;

const FULL_STARS: u8 = 3;

impl Course {
    pub(in crate::trainer) fn commit(&mut self, cx: &mut Context) {
        if let Some(key) = self.checkpoint_key()
            && let Some(run) = &self.run
            && let Some(exercise) = run.exercise()
        {
            let today = cx.today();
            cx.checkpoints.update(key, exercise, run.has_ended(), today);
        }
        self.record_finished_steps(cx);
    }

    pub(super) fn record_finished_steps(&mut self, cx: &mut Context) {
        let Some(run) = &mut self.run else { return };
        let lesson = Rc::clone(run.lesson());
        record_slips(run, cx);
        for (step, score) in run.take_finished() {
            let evidence =
                if step.drill.is_task() { score.unstored(score.evidence(step.about)) } else { Evidence::default() };
            match self.kind {
                RunKind::DailyReview => match step.about.chief() {
                    Some(difference) => cx.record(LogEvent::Review { difference }, evidence),
                    None => cx.record(LogEvent::Retried { fen: step.id, clean: score.is_clean() }, evidence),
                },
                RunKind::Retry => cx.profile.record_once(&mut cx.store, &step.id, LogEvent::Game, evidence),
                RunKind::Lesson => {
                    let points_added = record_step(&lesson, &step, &score, evidence, cx);
                    if let Some(exercise) = run.exercise_mut()
                        && exercise.score.solved
                    {
                        exercise.score.points_added = points_added;
                    }
                }
            }
        }
        self.move_bookmark(cx);
    }

    /// A step that has ended is not shown again after a restart.
    fn move_bookmark(&mut self, cx: &mut Context) {
        let Some(run) = &self.run else { return };
        let lesson = run.lesson();
        let next = run.index() + usize::from(run.has_ended());
        if self.kind == RunKind::Lesson {
            self.bookmark.lesson.clone_from(&lesson.id);
            self.bookmark.step = lesson.steps.get(next).map(|step| step.id.clone()).unwrap_or_default();
            self.stars = run.stars().to_vec();
        } else if let Some(review) = &mut self.review {
            review.index = next;
            review.stars = run.stars().to_vec();
            if next >= lesson.steps.len() && !std::mem::replace(&mut review.has_ended, true) {
                cx.record(end_of(review), Evidence::default());
            }
        }
    }
}

/// The drill of a rule is passed with at most one miss.
fn end_of(review: &DailyReview) -> LogEvent {
    let Some(difference) = review.only else { return LogEvent::ReviewEnded };
    let total = review.stars.len();
    let right = review.stars.iter().filter(|&&stars| stars == Some(FULL_STARS)).count();
    LogEvent::DrillEnded { subject: difference.id().to_owned(), right, total, passed: right + 1 >= total }
}

/// Those of a lesson's task that is still unsolved.
fn record_slips(run: &mut LessonRun, cx: &mut Context) {
    let lesson = Rc::clone(run.lesson());
    let Some(exercise) = run.exercise_mut() else { return };
    let is_open_task = exercise.step.drill.is_task() && exercise.is_settled() && !exercise.score.solved;
    if lesson.mode != Mode::Lesson || !is_open_task {
        return;
    }
    let missed = exercise.score.evidence(exercise.step.about).missed;
    if let Some((slips, evidence)) = exercise.score.take_slips(missed) {
        let StepName { lesson, step } = lesson.name_of(&exercise.step);
        cx.record(LogEvent::StepSlip { lesson, step, slips }, evidence);
    }
}

/// Gives the points by which that has raised the total.
fn record_step(lesson: &Lesson, step: &Step, score: &AttemptScore, evidence: Evidence, cx: &mut Context) -> u64 {
    let points_before = cx.progress().points_in(lesson);
    let name = lesson.name_of(step);
    let event = LogEvent::Step {
        lesson: name.lesson,
        step: name.step,
        done: score.solved,
        stars: score.stars(),
        points: score.points(),
    };
    cx.record(event, evidence);
    cx.progress().points_in(lesson) - points_before
}
