//! The tests of the grades, and the placement: their positions, the way to their match, and their results.

use super::context::Context;
use super::event::TrainerEvent;
use super::place::SavedPlace;
use super::{Screen, TaskCommand};
use crate::activity::drill::Posed;
use crate::activity::exercise::Exercise;
use crate::activity::grade_test::{GradeTest, verdict_of};
use crate::activity::{Input, Note, Tick};
use crate::art::GradeCard;
use crate::content::grades::{self, TestKind};
use crate::learner::{Evidence, Improvement, LogEvent, Sitting, SittingState, TestAnswer};
use crate::storage::games::MatchGameName;
use serde::{Deserialize, Serialize};

pub enum GradesCommand {
    /// Goes on with this test if it is under way, or shows its pass, or else says what it asks.
    Open(TestKind),
    /// A new sitting, in place of any positions that are under way.
    Begin(TestKind),
    /// These two take a sitting's id.
    Reopen(String),
    PlayMatch(String),
}

/// What the test's screen shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TestPage {
    About(TestKind),
    Positions,
    /// By the sitting's id.
    Result(String),
}

pub struct Grades {
    page: TestPage,
    /// The positions that are under way.
    test: Option<GradeTest>,
    /// The latest of them, once it has been shown.
    posed: Option<Posed>,
}

#[derive(Clone, Copy)]
pub struct GradesView<'a> {
    grades: &'a Grades,
    cx: &'a Context,
}

impl<'a> GradesView<'a> {
    pub fn page(self) -> &'a TestPage {
        &self.grades.page
    }

    pub fn test(self) -> Option<&'a GradeTest> {
        self.grades.test.as_ref()
    }

    pub fn test_under_way(self, kind: TestKind) -> Option<&'a GradeTest> {
        self.test().filter(|test| test.kind == kind && !test.is_complete())
    }

    /// The position on show.
    pub fn posed(self) -> Option<&'a Posed> {
        if self.grades.page == TestPage::Positions { self.grades.posed.as_ref() } else { None }
    }

    /// That position has had its one try.
    pub fn is_decided(self) -> bool {
        self.test().is_some_and(|test| test.open_task().is_none())
    }

    /// With no word of a second try.
    pub fn notes(self) -> Vec<Note> {
        let Some(posed) = self.posed() else { return Vec::new() };
        let score = &posed.exercise.score;
        if score.slower > 0 {
            vec![Note::SlowerMate]
        } else if score.inexact > 0 {
            vec![Note::NotTheBest]
        } else {
            posed.notes()
        }
    }

    /// The one on show.
    pub fn sitting(self) -> Option<&'a Sitting> {
        let TestPage::Result(id) = &self.grades.page else { return None };
        self.cx.progress().grades.sitting(id)
    }

    pub fn open_match(self, kind: TestKind) -> Option<&'a Sitting> {
        let latest = self.cx.progress().grades.sittings_of(kind).next()?;
        (latest.state() == SittingState::MatchUnderWay).then_some(latest)
    }

    /// The highest that is not passed, and whose positions or match are under way.
    pub fn grade_under_test(self) -> Option<u8> {
        let mut unpassed = self.cx.progress().grades.highest_passed() + 1..=grades::highest().number;
        let is_under_way = |kind| self.test_under_way(kind).is_some() || self.open_match(kind).is_some();
        unpassed.rfind(|&number| is_under_way(TestKind::Grade(number)))
    }

    /// Of the sitting on show, if that is a pass.
    pub fn card(self) -> Option<GradeCard> {
        let pass = self.sitting().filter(|sitting| sitting.state() == SittingState::Passed)?;
        let games = self.cx.summarised_games().map(|game| game.summary);
        Some(self.cx.texts().grade_card(pass, Improvement::up_to(pass, self.cx.progress(), games)))
    }
}

impl Grades {
    pub(super) fn resume(place: &SavedPlace) -> Grades {
        Grades { page: place.test_page.clone(), test: place.grade_test.clone(), posed: None }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.test_page.clone_from(&self.page);
        if place.grade_test != self.test {
            place.grade_test.clone_from(&self.test);
        }
    }

    pub(super) fn view<'a>(&'a self, cx: &'a Context) -> GradesView<'a> {
        GradesView { grades: self, cx }
    }

    pub(super) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        let posed = if self.page == TestPage::Positions { self.posed.as_mut() } else { None };
        posed.map(|posed| &mut posed.exercise)
    }

    pub(super) fn act(&mut self, command: GradesCommand, cx: &mut Context) {
        self.page = match command {
            GradesCommand::Open(kind) => self.page_of(kind, cx),
            GradesCommand::Begin(kind) => {
                self.test = Some(GradeTest::new(kind));
                self.posed = None;
                TestPage::Positions
            }
            GradesCommand::Reopen(id) => TestPage::Result(id),
            GradesCommand::PlayMatch(id) => return play_match(id, cx),
        };
        cx.emit(TrainerEvent::Show(Screen::Test));
    }

    fn page_of(&self, kind: TestKind, cx: &Context) -> TestPage {
        if self.view(cx).test_under_way(kind).is_some() {
            return TestPage::Positions;
        }
        let pass = kind.grade().and_then(|grade| cx.progress().grades.pass_of(grade));
        match self.view(cx).open_match(kind).or(pass) {
            Some(sitting) => TestPage::Result(sitting.id.clone()),
            None => TestPage::About(kind),
        }
    }

    /// After a restart, a position that has had its try is not posed again.
    pub(super) fn show(&mut self, cx: &mut Context) {
        if self.page == TestPage::Positions && self.posed.is_none() {
            self.advance(cx);
        }
        let is_lost = match self.page {
            TestPage::About(_) => false,
            TestPage::Positions => self.posed.is_none(),
            TestPage::Result(_) => self.view(cx).sitting().is_none(),
        };
        if is_lost {
            self.page = TestPage::About(TestKind::Grade(cx.progress().grades.current().number));
        }
    }

    /// A test whose position this version no longer has is dropped.
    fn advance(&mut self, cx: &mut Context) {
        self.posed = None;
        let Some(mut test) = self.test.take() else { return };
        if test.is_complete() {
            let latest = cx.progress().grades.sittings_of(test.kind).next();
            self.page = latest.map_or(TestPage::About(test.kind), |sitting| TestPage::Result(sitting.id.clone()));
            return;
        }
        let mut random = cx.store.random().fork();
        test.draw_next(cx.progress(), &mut random);
        self.posed = test.open_task().and_then(|task| Posed::new(task, true, &cx.progress().repertoire));
        if self.posed.is_some() {
            self.test = Some(test);
        }
    }

    /// A position that is passed over is missed.
    pub(super) fn task(&mut self, command: TaskCommand, cx: &mut Context) {
        let is_judging =
            self.exercise_mut().is_none_or(|exercise| exercise.is_busy() && verdict_of(exercise).is_none());
        if command == TaskCommand::Next && !is_judging {
            self.decide(false, cx);
            self.advance(cx);
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        if let Some(exercise) = self.exercise_mut()
            && verdict_of(exercise).is_none()
        {
            exercise.input(input);
        }
    }

    pub(super) fn tick(&mut self, tick: Tick, cx: &Context) {
        if let Some(exercise) = self.exercise_mut() {
            exercise.tick(tick, &cx.coach());
        }
    }

    pub(super) fn commit(&mut self, cx: &mut Context) {
        if let Some(right) = self.posed.as_ref().and_then(|posed| verdict_of(&posed.exercise)) {
            self.decide(right, cx);
        }
    }

    fn decide(&mut self, right: bool, cx: &mut Context) {
        let Some(test) = &mut self.test else { return };
        let Some(TestAnswer { skill, task, .. }) = test.decide(right) else { return };
        let event = match test.kind {
            TestKind::Grade(_) => LogEvent::Drilled { skill, task, clean: right },
            TestKind::Placement => LogEvent::Met { task },
        };
        cx.record(event, Evidence::default());
        if !test.is_complete() {
            return;
        }
        let result = test.result(cx.store.new_id());
        cx.record(result, Evidence::default());
        if test.kind == TestKind::Placement {
            cx.emit(TrainerEvent::Placed(cx.progress().grades.current().opponent));
        }
    }
}

fn play_match(id: String, cx: &mut Context) {
    if let Some(sitting) = cx.progress().grades.sitting(&id)
        && sitting.state() == SittingState::MatchUnderWay
    {
        let name = MatchGameName { test: id, number: sitting.score.0.len() };
        cx.emit(TrainerEvent::PlayMatchGame(name, sitting.grade.opponent));
    }
}
