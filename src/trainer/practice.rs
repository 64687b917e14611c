//! Lessons that are made on the spot: the daily review, with the learner's own mistakes, and the retry of a move.

use super::Trainer;
use super::place::DailyReview;
use crate::activity::{BoardView, LessonRun, Tone};
use crate::coach::{Finding, Remark};
use crate::content::lesson::{Aim, Drill, Lesson, Mode, Step, Text, fresh};
use crate::i18n::say;
use crate::learner::{Language, OwnMistake, Settings};
use crate::notation::{fen, read_move};
use crate::rules::{Difference, Differences, Game, Rules, eyes};
use std::rc::Rc;

/// About five minutes.
pub const REVIEW_TASKS: usize = 10;
const MOST_MISTAKES: usize = 5;
pub(super) const REVIEW: &str = "review";
pub(super) const RETRY: &str = "retry";

fn practice(id: &str, steps: Vec<Step>) -> Rc<Lesson> {
    Rc::new(Lesson { id: id.to_owned(), mode: Mode::Practice, steps, ..Lesson::default() })
}

/// Its id is its position.
fn step_for(own_mistake: &OwnMistake, settings: &Settings) -> Option<Step> {
    let position = fen::position(&own_mistake.mistake.fen).ok().filter(|it| it.rules() == Rules::Fide)?;
    let played = read_move(&position, &own_mistake.mistake.played).ok()?;
    let words = |language: Language| {
        let t = super::texts_for(&Settings { language: Some(language), ..settings.clone() });
        say!(
            t,
            "own-mistake",
            against = &own_mistake.against,
            date = own_mistake.day.tag(),
            played = t.mv(&position, played)
        )
    };
    let text =
        Text { en: words(Language::English), hans: words(Language::Simplified), hant: words(Language::Traditional) };
    let step =
        Step::bare(&own_mistake.mistake.fen, Differences::NONE, Drill::Play(Game::for_problem(&position), Aim::Sound));
    Some(Step { text, ..step })
}

impl Trainer {
    /// A finding of the coach's as an exercise.
    pub(super) fn retry_move(&mut self, remark: &Remark) {
        let id = format!("{} {}", fen::write(&remark.before), remark.played.name(Rules::Fide));
        let habits = remark.finding.as_ref().map(|finding| finding.habits).unwrap_or_default();
        let step = Step::bare(&id, habits, Drill::Play(Game::for_problem(&remark.before), Aim::Sound));
        self.start(practice(RETRY, vec![step]), 0);
    }

    /// The move that a finding's learner did not see, on a XiangQi board, with why it is refused there.
    pub fn xiangqi_shape(&self, finding: &Finding) -> Option<(BoardView, String)> {
        let (position, mv) = finding.unseen()?;
        let (diagram, twin) = eyes::on_xiangqi_board(&position.diagram(), mv)?;
        let (refusal, mut view) = (diagram.allows(twin).err()?, BoardView::of(&diagram, finding.before.turn()));
        view.point(twin, Tone::Bad);
        view.show_refusal(&diagram, twin, refusal);
        Some((view, self.texts.refusal(&diagram, twin, refusal)))
    }

    pub(super) fn start_review(&mut self, only: Option<Difference>) {
        let mut plan = match only {
            Some(difference) => vec![difference; 5],
            None => self.progress().mastery.review_plan(self.today(), REVIEW_TASKS),
        };
        let due = self.progress().mistakes.due(self.today()).into_iter().filter(|_| only.is_none());
        let mistakes: Vec<String> = due.take(MOST_MISTAKES).map(|it| it.mistake.fen.clone()).collect();
        let random = self.store.random();
        if plan.is_empty() && mistakes.is_empty() {
            plan = random.choose_multiple(Difference::ALL, REVIEW_TASKS);
        }
        plan.truncate(REVIEW_TASKS - mistakes.len());
        random.shuffle(&mut plan);
        let review = DailyReview { mistakes, plan, seed: random.u64(..), ..DailyReview::default() };
        self.leave_lesson();
        self.put_up_review(review);
    }

    pub(super) fn put_up_review(&mut self, review: DailyReview) {
        let mut random = fastrand::Rng::with_seed(review.seed);
        let mistakes = &self.progress().mistakes;
        let own = review.mistakes.iter().filter_map(|fen| step_for(mistakes.get(fen)?, &self.settings));
        let steps =
            own.chain(review.plan.iter().filter_map(|&it| fresh::step(it, &mut random))).take(REVIEW_TASKS).collect();
        let run = LessonRun::new(practice(REVIEW, steps), review.index, review.stars.clone());
        self.session.place.review = Some(review);
        self.put_up(run);
    }
}
