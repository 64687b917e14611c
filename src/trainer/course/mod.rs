//! The course: going through lessons and tests, the daily review, and the retry of a move.

mod daily_review;
mod path;
mod results;
mod view;

pub use daily_review::REVIEW_TASKS;
pub use path::{Stop, StopState};
pub use view::CourseView;

use super::context::{Context, Refused};
use super::event::TrainerEvent;
use super::place::{DailyReview, SavedPlace, TestRun};
use super::{Screen, TaskCommand};
use crate::activity::exercise::Exercise;
use crate::activity::{Input, LessonRun, Tick};
use crate::coach::Remark;
use crate::content::grades::TestKind;
use crate::content::lesson::{Drill, Lesson, Mode, StepName};
use crate::i18n::{Msg, say};
use crate::rules::Difference;
use std::collections::BTreeMap;
use std::rc::Rc;

pub enum CourseCommand {
    /// The next stop of the path.
    Learn,
    GoTo(Stop),
    GoToStep(usize),
    /// Goes through the tasks of this lesson that are still unsolved.
    DoSkipped,
    /// The game of the step on show: the one under way, or else a new one.
    PlayGame,
    /// From that game or its review, on with the lesson.
    LeaveGame,
    /// The daily review, or a few tasks on one difference.
    Review(Option<Difference>),
    /// A move of a game's review.
    RetryMove(Box<Remark>),
}

/// What the steps on show are. The last two are made on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    Lesson,
    DailyReview,
    Retry,
}

pub struct Course {
    run: Option<LessonRun>,
    kind: RunKind,
    /// Next leads from one unsolved task of the lesson to another.
    is_doing_skipped: bool,
    /// Where the learner is in the lesson that was open last. The step is empty after its last one.
    bookmark: StepName,
    /// Of each step's attempt in that run through it.
    stars: Vec<Option<u8>>,
    /// By their ids, the tests that were left midway for another lesson.
    tests_set_aside: BTreeMap<String, TestRun>,
    /// The one that was on show last.
    review: Option<DailyReview>,
    /// The daily review, if it was left midway for something else.
    review_set_aside: Option<DailyReview>,
}

impl Course {
    pub(super) fn resume(place: &SavedPlace) -> Course {
        Course {
            run: None,
            kind: RunKind::Lesson,
            is_doing_skipped: false,
            bookmark: StepName { lesson: place.lesson.clone(), step: place.step.clone() },
            stars: place.stars.clone(),
            tests_set_aside: place.tests.clone(),
            review: place.review.clone(),
            review_set_aside: place.review_set_aside.clone(),
        }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.lesson.clone_from(&self.bookmark.lesson);
        place.step.clone_from(&self.bookmark.step);
        place.stars.clone_from(&self.stars);
        place.tests.clone_from(&self.tests_set_aside);
        place.review.clone_from(&self.review);
        place.review_set_aside.clone_from(&self.review_set_aside);
        // A retry is not stored, so a restart leads to the game that it came from.
        if self.kind == RunKind::Retry && place.screen == Screen::Lesson {
            place.screen = place.trail.pop().unwrap_or_default();
        }
    }

    pub(super) fn view<'a>(&'a self, cx: &'a Context) -> CourseView<'a> {
        CourseView { course: self, cx }
    }

    pub(super) fn run(&self) -> Option<&LessonRun> {
        self.run.as_ref()
    }

    pub(super) fn exercise(&self) -> Option<&Exercise> {
        self.run.as_ref()?.exercise()
    }

    pub(super) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.run.as_mut()?.exercise_mut()
    }

    /// A test gives none.
    pub(super) fn gives_help(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.lesson().mode.is_test())
    }

    /// After a restart: the last lesson was gone through to its end.
    pub(super) fn has_nothing_to_resume(&self) -> bool {
        self.run.is_none() && self.bookmark.step.is_empty()
    }

    pub(super) fn act(&mut self, command: CourseCommand, cx: &mut Context) {
        match command {
            CourseCommand::Learn => match self.view(cx).next_stop() {
                Some(stop) => self.go_to(stop, cx),
                None => self.open_next_lesson(cx),
            },
            CourseCommand::GoTo(stop) => self.go_to(stop, cx),
            CourseCommand::GoToStep(index) => self.jump_to_step(index, cx),
            CourseCommand::DoSkipped => self.do_skipped(cx),
            CourseCommand::PlayGame => self.play_game(cx),
            CourseCommand::LeaveGame => self.leave_game(cx),
            CourseCommand::Review(only) => self.start_review(only, cx),
            CourseCommand::RetryMove(remark) => self.retry_move(&remark, cx),
        }
    }

    pub(super) fn task(&mut self, command: TaskCommand, cx: &mut Context) {
        let Some(run) = &mut self.run else { return };
        let index = run.index();
        match command {
            TaskCommand::Hint if let Some(exercise) = run.exercise_mut() => exercise.hint(),
            TaskCommand::Reveal if let Some(exercise) = run.exercise_mut() => exercise.reveal(),
            TaskCommand::Hint | TaskCommand::Reveal => {}
            TaskCommand::Resume => run.resume(),
            TaskCommand::Next => self.next_step(cx),
            TaskCommand::Previous => self.jump_to_step(index.saturating_sub(1), cx),
            TaskCommand::Retry => {
                if self.gives_help()
                    && let Some(key) = self.checkpoint_key()
                {
                    cx.checkpoints.restart(&key);
                }
                self.jump_to_step(index, cx);
            }
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        if let Some(run) = &mut self.run {
            run.input(input);
        }
    }

    pub(super) fn tick(&mut self, tick: Tick, cx: &Context) {
        if let Some(exercise) = self.exercise_mut() {
            exercise.tick(tick, &cx.coach());
        }
    }

    /// Picks up the review, lesson or test that was left, or else opens the next lesson. Unless the learner `arrives`
    /// from another screen, a summary that was on show stays.
    pub(super) fn show(&mut self, arrives: bool, cx: &mut Context) {
        if self.run.is_some() {
            return;
        }
        if let Some(review) = self.review.clone() {
            self.put_up_review(review, cx);
            return;
        }
        let at_step = cx.curriculum().find(&self.bookmark).map(|(lesson, index)| (Rc::clone(lesson), index));
        if let Some((lesson, index)) = at_step {
            self.start(lesson, index, cx);
        } else if let Some(lesson) = cx.curriculum().lesson(&self.bookmark.lesson).cloned()
            && (lesson.mode.is_test() || !arrives)
        {
            let summary = lesson.steps.len();
            self.start(lesson, summary, cx);
        } else {
            self.open_next_lesson(cx);
        }
    }

    /// `target` is `ID`, or `ID:STEP` with the step's id or its number.
    pub(super) fn open(&mut self, target: &str, cx: &mut Context) -> Result<(), Refused> {
        let (id, step) = match target.split_once(':') {
            Some((id, step)) => (id, Some(step)),
            None => (target, None),
        };
        let Some(lesson) = cx.curriculum().lesson(id).cloned() else {
            return Err(say!(cx.texts(), Msg::NoSuchLesson, text = id));
        };
        let (lesson, index) = match step {
            Some(step) => find_step(&lesson, step, cx).ok_or_else(|| say!(cx.texts(), Msg::NoSuchStep, text = step))?,
            None if lesson.mode.is_test() => (Rc::clone(&lesson), self.view(cx).step_to_go_on(&lesson)),
            None => (Rc::clone(&lesson), cx.progress().first_open_step(&lesson)),
        };
        self.start(lesson, index, cx);
        Ok(())
    }

    /// The lesson on show starts its step afresh from the files, which have been saved.
    pub(super) fn follow_changed_files(&mut self, cx: &mut Context) {
        let Some(run) = &self.run else { return };
        let Some(lesson) = cx.curriculum().lesson(&run.lesson().id) else { return };
        if self.kind != RunKind::Lesson {
            return;
        }
        let step_id = run.exercise().map(|exercise| &exercise.step.id);
        let same_step = lesson.steps.iter().position(|step| Some(&step.id) == step_id);
        self.run = Some(LessonRun::new(Rc::clone(lesson), same_step.unwrap_or(run.index()), Vec::new()));
        self.carry_slips(cx);
    }

    /// Stores what the step on show has cost so far.
    pub(super) fn leave(&mut self, cx: &mut Context) {
        if let Some(run) = &mut self.run {
            run.leave(false);
        }
        self.commit(cx);
    }

    fn go_to(&mut self, stop: Stop, cx: &mut Context) {
        match stop {
            Stop::Lesson(id) => {
                let Some(lesson) = cx.curriculum().lesson(&id).cloned() else { return };
                let index = self.view(cx).step_to_go_on(&lesson);
                self.start(lesson, index, cx);
            }
            Stop::Game(id) => {
                let Some(lesson) = cx.curriculum().lesson(&id).cloned() else { return };
                let last = lesson.steps.len() - 1;
                self.start(lesson, last, cx);
            }
            Stop::Drill(id) => cx.emit(TrainerEvent::OpenDrill(id)),
            Stop::Test(grade) => cx.emit(TrainerEvent::OpenTest(TestKind::Grade(grade))),
        }
    }

    fn open_next_lesson(&mut self, cx: &mut Context) {
        let first = || cx.curriculum().lessons.first().cloned();
        let Some(lesson) = self.view(cx).next_lesson().or_else(first) else { return };
        let index = if self.tests_set_aside.contains_key(&lesson.id) {
            self.view(cx).step_to_go_on(&lesson)
        } else {
            cx.progress().first_open_step(&lesson)
        };
        self.start(lesson, index, cx);
    }

    /// In the middle of the lesson that was left last, or of a test, the run goes on with the stars that it had.
    fn start(&mut self, lesson: Rc<Lesson>, mut index: usize, cx: &mut Context) {
        self.leave_for_another(cx);
        let stars = match self.tests_set_aside.remove(&lesson.id) {
            Some(test) => {
                // No step of a test is given a second try.
                while test.stars.get(index).is_some_and(Option::is_some) {
                    index += 1;
                }
                test.stars
            }
            None if index == 0 => Vec::new(),
            None if self.bookmark.lesson == lesson.id => self.stars.clone(),
            None if lesson.mode.is_test() => {
                let earlier = lesson.steps.iter().take(index);
                earlier.map(|step| cx.progress().latest_stars(&lesson, &step.id)).collect()
            }
            None => Vec::new(),
        };
        self.put_up(RunKind::Lesson, LessonRun::new(lesson, index, stars), cx);
    }

    /// A test or a daily review that is under way waits with its results.
    fn leave_for_another(&mut self, cx: &mut Context) {
        self.leave(cx);
        if let Some(review) = self.review.take()
            && review.only.is_none()
            && !review.has_ended
        {
            self.review_set_aside = Some(review);
        }
        if let Some(lesson) = self.view(cx).lesson_under_way()
            && lesson.mode.is_test()
        {
            let test = TestRun { step: self.bookmark.step.clone(), stars: self.stars.clone() };
            self.tests_set_aside.insert(lesson.id.clone(), test);
        }
    }

    fn put_up(&mut self, kind: RunKind, run: LessonRun, cx: &mut Context) {
        self.run = Some(run);
        self.kind = kind;
        self.is_doing_skipped = false;
        self.carry_slips(cx);
        cx.navigator.go_to(Screen::Lesson);
    }

    /// What the checkpoints know the step on show by. A retry of a move is not kept there.
    fn checkpoint_key(&self) -> Option<String> {
        let run = self.run.as_ref()?;
        match self.kind {
            RunKind::Lesson => Some(format!("lesson {} {}", run.lesson().id, run.exercise()?.step.id)),
            RunKind::DailyReview => Some(format!("review {} {}", self.review.as_ref()?.seed, run.index())),
            RunKind::Retry => None,
        }
    }

    /// The step on show goes on with what it has cost today, and from where it was left.
    fn carry_slips(&mut self, cx: &Context) {
        let key = self.checkpoint_key();
        let Some(run) = &mut self.run else { return };
        let lesson = Rc::clone(run.lesson());
        let Some(exercise) = run.exercise_mut() else { return };
        if lesson.mode == Mode::Lesson {
            exercise.score.carry(cx.progress().step_slips(&lesson, &exercise.step.id, cx.today()));
        }
        if let Some(key) = key
            && let Some(checkpoint) = cx.checkpoints.get(&key, cx.today())
        {
            exercise.restore_checkpoint(checkpoint);
        }
    }

    fn go_to_step(&mut self, index: usize, cx: &mut Context) {
        if let Some(run) = &mut self.run {
            run.go_to(index);
        }
        self.record_finished_steps(cx);
        self.carry_slips(cx);
    }

    /// A test goes only onward, until it is over.
    fn jump_to_step(&mut self, index: usize, cx: &mut Context) {
        let Some(run) = &self.run else { return };
        if run.exercise().is_none() && index == 0 {
            let afresh = LessonRun::new(Rc::clone(run.lesson()), 0, Vec::new());
            self.put_up(self.kind, afresh, cx);
        } else if !run.lesson().mode.is_test() {
            self.is_doing_skipped = false;
            self.go_to_step(index, cx);
        }
    }

    fn next_step(&mut self, cx: &mut Context) {
        let Some(run) = &self.run else { return };
        if run.exercise().is_none() {
            self.open_next_lesson(cx);
            return;
        }
        if self.kind == RunKind::Retry {
            self.leave(cx);
            cx.emit(TrainerEvent::Back);
            return;
        }
        let lesson = run.lesson();
        let summary = lesson.steps.len();
        let is_new = |&index: &usize| !cx.progress().is_known(lesson, &lesson.steps[index]);
        let mut next = (run.index() + 1..summary).find(is_new).unwrap_or(summary);
        if self.is_doing_skipped {
            next = self.view(cx).open_tasks().into_iter().find(|&index| index >= next).unwrap_or(summary);
        }
        self.go_to_step(next, cx);
    }

    fn do_skipped(&mut self, cx: &mut Context) {
        if let Some(&first) = self.view(cx).open_tasks().first() {
            self.go_to_step(first, cx);
            self.is_doing_skipped = true;
        }
    }

    fn play_game(&self, cx: &mut Context) {
        if let Some(name) = self.view(cx).game_step()
            && let Some(Drill::Game(game)) = self.exercise().map(|exercise| &exercise.step.drill)
        {
            cx.emit(TrainerEvent::PlayLessonGame(name, Box::new(game.clone())));
        }
    }

    fn leave_game(&mut self, cx: &mut Context) {
        let Some((lesson, index)) = cx.curriculum().find(&self.bookmark) else { return };
        if matches!(lesson.steps[index].drill, Drill::Game(_)) {
            self.start(Rc::clone(lesson), index + 1, cx);
            cx.navigator.start_at_by_way_of(Screen::Lesson, Screen::Course);
        }
    }
}

/// By its id, which may have moved to another lesson, or by its number from 1.
fn find_step(lesson: &Rc<Lesson>, step: &str, cx: &Context) -> Option<(Rc<Lesson>, usize)> {
    let name = StepName { lesson: lesson.id.clone(), step: step.to_owned() };
    if let Some((found, index)) = cx.curriculum().find(&name) {
        return Some((Rc::clone(found), index));
    }
    let number: usize = step.parse().ok()?;
    let steps_when_released = lesson.steps.len() + cx.curriculum().gone_from(&lesson.id);
    if !(1..=steps_when_released).contains(&number) {
        return None;
    }
    Some((Rc::clone(lesson), number.min(lesson.steps.len()) - 1))
}
