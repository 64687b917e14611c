//! Lessons that are made on the spot: the daily review, with the learner's own mistakes, and the retry of a move.

use super::{Course, CourseView, RunKind};
use crate::activity::LessonRun;
use crate::coach::{Finding, Remark};
use crate::content::lesson::{Aim, Drill, Lesson, Mode, Step, Text, fresh};
use crate::i18n::{Msg, say};
use crate::learner::{Language, OwnMistake, Settings};
use crate::notation::{fen, read_move};
use crate::rules::{Difference, Differences, Game, Rules};
use crate::trainer::context::Context;
use crate::trainer::place::DailyReview;
use crate::trainer::preferences::texts_for;
use std::rc::Rc;

/// About five minutes.
pub const REVIEW_TASKS: usize = 10;
/// The latest mistakes are fresh in the mind, so these come first. The rest take their turn.
const LATEST_MISTAKES: usize = 2;
const TASKS_ON_ONE_DIFFERENCE: usize = 5;

fn lesson_of(steps: Vec<Step>) -> Rc<Lesson> {
    Rc::new(Lesson { mode: Mode::Practice, steps, ..Lesson::default() })
}

/// Its id is its position.
fn tree_move(own: &OwnMistake, settings: &Settings) -> Option<Step> {
    let position = fen::position(&own.mistake.fen).ok()?;
    if position.rules() != Rules::Fide {
        return None;
    }
    let played = read_move(&position, &own.mistake.played).ok()?;
    let words = |language: Language| {
        let texts = texts_for(&Settings { language: Some(language), ..settings.clone() });
        say!(texts, Msg::OwnMistake, against = &own.against, date = own.day.tag(), played = texts.mv(&position, played))
    };
    let text =
        Text { en: words(Language::English), hans: words(Language::Simplified), hant: words(Language::Traditional) };
    let drill = Drill::Play(Game::for_problem(&position), Aim::Sound);
    Some(Step { text, ..Step::bare(&own.mistake.fen, Differences::NONE, drill) })
}

/// The learner's own mistakes have half of the room, and whatever the rules leave.
fn plan_daily_review(cx: &Context) -> DailyReview {
    let mastery = &cx.progress().mastery;
    let mut due = cx.due_mistakes();
    let latest = LATEST_MISTAKES.min(due.len());
    due[latest..].sort_by_cached_key(|own| own.due_at());
    let plan = mastery.review_plan(cx.today(), REVIEW_TASKS - due.len().min(REVIEW_TASKS / 2));
    let mistakes = due.iter().take(REVIEW_TASKS - plan.len()).map(|own| own.mistake.fen.clone()).collect();
    DailyReview { mistakes, plan, ..DailyReview::default() }
}

impl CourseView<'_> {
    /// What is left of today's review, or else what a new one would hold. It is empty if nothing is due.
    pub(in crate::trainer) fn review_to_do(self) -> DailyReview {
        self.review_under_way().cloned().unwrap_or_else(|| plan_daily_review(self.cx))
    }
}

impl Course {
    pub(super) fn retry_move(&mut self, remark: &Remark, cx: &mut Context) {
        let id = format!("{} {}", fen::write(&remark.before), remark.played.name(Rules::Fide));
        let habits = remark.finding.as_ref().map(Finding::habits).unwrap_or_default();
        let step = Step::bare(&id, habits, Drill::Play(Game::for_problem(&remark.before), Aim::Sound));
        self.leave_for_another(cx);
        self.put_up(RunKind::Retry, LessonRun::new(lesson_of(vec![step]), 0, Vec::new()), cx);
    }

    /// A daily review that was left today goes on where it was.
    pub(super) fn start_review(&mut self, only: Option<Difference>, cx: &mut Context) {
        self.leave_for_another(cx);
        if only.is_none()
            && let Some(review) = self.review_set_aside.take()
            && review.day == cx.today()
        {
            return self.put_up_review(review, cx);
        }
        let mut review = match only {
            Some(difference) => {
                DailyReview { plan: vec![difference; TASKS_ON_ONE_DIFFERENCE], ..DailyReview::default() }
            }
            None => plan_daily_review(cx),
        };
        if review.tasks_left() == 0 {
            review.plan = cx.store.random().choose_multiple(Difference::ALL, REVIEW_TASKS);
        }
        cx.store.random().shuffle(&mut review.plan);
        let seed = cx.store.random().u64(..);
        self.put_up_review(DailyReview { only, day: cx.today(), seed, ..review }, cx);
    }

    pub(super) fn put_up_review(&mut self, review: DailyReview, cx: &mut Context) {
        let mut random = fastrand::Rng::with_seed(review.seed);
        let mistakes = &cx.progress().mistakes;
        let own = review.mistakes.iter().filter_map(|fen| tree_move(mistakes.get(fen)?, cx.settings()));
        let drawn = review.plan.iter().filter_map(|&difference| fresh::step(difference, &mut random));
        let steps = own.chain(drawn).take(REVIEW_TASKS).collect();
        let run = LessonRun::new(lesson_of(steps), review.index, review.stars.clone());
        self.review = Some(review);
        self.put_up(RunKind::DailyReview, run, cx);
    }
}
