//! The path of each grade, how far along it the learner is, and what comes next.

use super::CourseView;
use crate::content::grades::{self, Grade, PathEntry};
use crate::content::lesson::{Chapter, Drill, Lesson, Step};
use crate::rules::Difference;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Lesson(String),
    /// The game that ends this lesson.
    Game(String),
    Drill(String),
    /// By the grade's number.
    Test(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopState {
    Open,
    /// It is not done, but the learner has tried it or gone on without it, so the path does not wait there.
    LeftBehind,
    Done,
}

fn closing_game(lesson: &Lesson) -> Option<&Step> {
    lesson.steps.last().filter(|step| matches!(step.drill, Drill::Game(_)))
}

impl<'a> CourseView<'a> {
    fn lesson(self, id: &str) -> Option<&'a Rc<Lesson>> {
        self.cx.curriculum().lesson(id)
    }

    fn is_behind(self, lesson: &Lesson) -> bool {
        self.cx.progress().is_behind(self.cx.curriculum(), lesson)
    }

    /// By what has been done at the stop itself.
    pub fn state_of(self, stop: &Stop) -> StopState {
        let progress = self.cx.progress();
        let (is_done, is_tried) = match stop {
            Stop::Lesson(id) => (self.lesson(id).is_none_or(|lesson| self.is_behind(lesson)), false),
            Stop::Game(id) => {
                let Some(lesson) = self.lesson(id) else { return StopState::Done };
                let Some(game) = closing_game(lesson) else { return StopState::Done };
                // Whoever did not need the lesson is not held to its game.
                let is_needless = progress.stars(lesson).is_none() && self.is_behind(lesson);
                (progress.is_done(lesson, &game.id), is_needless || progress.is_skipped(lesson, &game.id))
            }
            Stop::Drill(id) => {
                let record = progress.skills.record(id);
                let is_sure = Difference::from_id(id).is_some_and(|difference| progress.mastery.is_sure(difference));
                (record.passed || is_sure, record.last_day.is_some())
            }
            Stop::Test(grade) => (progress.grades.highest_passed() >= *grade, false),
        };
        if is_done {
            StopState::Done
        } else if is_tried {
            StopState::LeftBehind
        } else {
            StopState::Open
        }
    }

    pub fn path(self, grade: &Grade) -> Vec<(Stop, StopState)> {
        let mut stops = Vec::new();
        for entry in &grade.path {
            match entry {
                PathEntry::Lesson(id) => {
                    stops.push(Stop::Lesson(id.clone()));
                    stops.extend(
                        self.lesson(id).and_then(|lesson| closing_game(lesson)).map(|_| Stop::Game(id.clone())),
                    );
                }
                PathEntry::Drill(id) => stops.push(Stop::Drill(id.clone())),
            }
        }
        stops.push(Stop::Test(grade.number));

        let mut path = Vec::new();
        let mut is_next_lesson_done = false;
        for stop in stops.into_iter().rev() {
            let mut state = self.state_of(&stop);
            if matches!(stop, Stop::Lesson(_)) {
                is_next_lesson_done = state == StopState::Done;
            } else if state == StopState::Open && is_next_lesson_done {
                state = StopState::LeftBehind;
            }
            path.push((stop, state));
        }
        path.reverse();
        path
    }

    /// Whether the learner's grade has the drill with this id.
    pub fn is_on_own_path(self, drill: &str) -> bool {
        self.cx.progress().grades.current().path.contains(&PathEntry::Drill(drill.to_owned()))
    }

    fn open_stops_of(self, grade: &Grade) -> impl Iterator<Item = Stop> {
        self.path(grade).into_iter().filter(|(_, state)| *state == StopState::Open).map(|(stop, _)| stop)
    }

    /// Those that are not finished: first for someone who came from chess, then from the learner's grade on, then
    /// the earlier ones and those off the path.
    fn open_lessons(self) -> impl Iterator<Item = &'a Rc<Lesson>> {
        let current = self.cx.progress().grades.current().number;
        let from_chess = self.cx.settings().from_chess;
        let mut lessons: Vec<&Rc<Lesson>> = self.cx.curriculum().lessons.iter().collect();
        lessons.retain(|lesson| !lesson.mode.is_test() && !self.is_behind(lesson));
        lessons.sort_by_cached_key(|lesson| {
            let is_ahead = grades::of_lesson(&lesson.id).is_some_and(|grade| grade.number >= current);
            (!(from_chess && lesson.chapter == Chapter::ForChessPlayers), !is_ahead)
        });
        lessons.into_iter()
    }

    /// In the order in which they are to be done: a lesson that has been worked on, then the rest of the grade.
    pub fn open_stops(self) -> Vec<Stop> {
        let mut first: Vec<Rc<Lesson>> = Vec::from_iter(self.lesson_under_way());
        if self.cx.settings().from_chess {
            first.extend(self.open_lessons().take_while(|lesson| lesson.chapter == Chapter::ForChessPlayers).cloned());
        }
        let first = first.iter().map(|lesson| Stop::Lesson(lesson.id.clone()));
        let mut stops = Vec::new();
        for stop in first.chain(self.open_stops_of(self.cx.progress().grades.current())) {
            if !stops.contains(&stop) {
                stops.push(stop);
            }
        }
        if stops.is_empty() {
            stops.extend(self.open_lessons().next().map(|lesson| Stop::Lesson(lesson.id.clone())));
        }
        stops
    }

    /// On a lesson's summary, it is the one that follows that lesson in its own grade.
    pub fn next_stop(self) -> Option<Stop> {
        let Some(ended) = self.lesson_just_ended() else { return self.open_stops().into_iter().next() };
        let here = Stop::Lesson(ended.id.clone());
        let path = grades::of_lesson(&ended.id).map(|grade| self.path(grade)).unwrap_or_default();
        let mut later = path.into_iter().skip_while(|(stop, _)| *stop != here).skip(1);
        let following = later.find(|(_, state)| *state == StopState::Open).map(|(stop, _)| stop);
        following.or_else(|| self.open_stops().into_iter().find(|stop| *stop != here))
    }

    /// For the terminal, which has lessons but no grades. On a summary, the search starts after that lesson.
    pub fn next_lesson(self) -> Option<Rc<Lesson>> {
        let lessons = &self.cx.curriculum().lessons;
        let ended = self.lesson_just_ended().filter(|ended| grades::of_lesson(&ended.id).is_some());
        let later = lessons.iter().skip_while(|lesson| ended.is_none_or(|ended| ended.id != lesson.id)).skip(1);
        let mut following = later.filter(|lesson| grades::of_lesson(&lesson.id).is_some() && !self.is_behind(lesson));
        following.next().or_else(|| self.open_lessons().next()).cloned()
    }
}
