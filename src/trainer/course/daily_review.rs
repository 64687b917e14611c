//! Lessons that are made on the spot: the daily review, with the learner's own mistakes, and the retry of a move.

use super::{Course, REVIEW_TASKS, RunKind};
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

const MOST_MISTAKES: usize = 5;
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

impl Course {
    pub(super) fn retry_move(&mut self, remark: &Remark, cx: &mut Context) {
        let id = format!("{} {}", fen::write(&remark.before), remark.played.name(Rules::Fide));
        let habits = remark.finding.as_ref().map(Finding::habits).unwrap_or_default();
        let step = Step::bare(&id, habits, Drill::Play(Game::for_problem(&remark.before), Aim::Sound));
        self.leave_for_another(cx);
        self.put_up(RunKind::Retry, LessonRun::new(lesson_of(vec![step]), 0, Vec::new()), cx);
    }

    pub(super) fn start_review(&mut self, only: Option<Difference>, cx: &mut Context) {
        let mut mistakes = Vec::new();
        let mut plan = match only {
            Some(difference) => vec![difference; TASKS_ON_ONE_DIFFERENCE],
            None => {
                let due = cx.due_mistakes();
                mistakes.extend(due.into_iter().take(MOST_MISTAKES).map(|own| own.mistake.fen.clone()));
                cx.progress().mastery.review_plan(cx.today(), REVIEW_TASKS)
            }
        };
        let random = cx.store.random();
        if plan.is_empty() && mistakes.is_empty() {
            plan = random.choose_multiple(Difference::ALL, REVIEW_TASKS);
        }
        plan.truncate(REVIEW_TASKS - mistakes.len());
        random.shuffle(&mut plan);
        let review = DailyReview { mistakes, plan, seed: random.u64(..), ..DailyReview::default() };
        self.leave(cx);
        self.put_up_review(review, cx);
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
