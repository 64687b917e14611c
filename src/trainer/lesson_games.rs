//! The games that lessons end in, and the way back from them to the course.

use super::Trainer;
use crate::activity::sandbox::{Opponent, Setup};
use crate::content::lesson::{Drill, Lesson, LessonGame, StepName};
use crate::storage::games::OpenGame;
use std::rc::Rc;

impl Trainer {
    /// The step on show, if it is a game.
    fn lesson_game_on_show(&self) -> Option<(StepName, LessonGame)> {
        let (lesson, step) = (self.lesson()?.lesson(), &self.exercise()?.step);
        let Drill::Game(lesson_game) = &step.drill else { return None };
        Some((lesson.name_of(step), lesson_game.clone()))
    }

    /// Whether the game of the step on show has been begun and not finished.
    pub fn is_lesson_game_under_way(&self) -> bool {
        let on_table = self.session.game.as_ref().filter(|(game, _)| game.is_under_way());
        on_table.zip(self.lesson_game_on_show()).is_some_and(|((_, kept), (name, _))| kept.saved.step == Some(name))
    }

    pub(super) fn play_lesson_game(&mut self) {
        if self.is_lesson_game_under_way() {
            return self.play();
        }
        let Some((name, LessonGame { game, against, figures })) = self.lesson_game_on_show() else { return };
        let start = game.position().clone();
        let setup =
            Setup { opponent: Opponent::Rated(against), side: start.turn(), figures, ..Setup::for_a_newcomer() };
        let mut saved = self.new_game(start, setup);
        saved.step = Some(name);
        self.take_up(OpenGame::unlisted(saved));
    }

    /// The lesson and the step that the finished game or the record on show belongs to, while the course waits there.
    pub fn lesson_of_game(&self) -> Option<(Rc<Lesson>, usize)> {
        let (_, kept) = self.session.game.as_ref().filter(|(game, _)| game.is_over())?;
        let is_on_show = self.screen() == super::Screen::Game || self.session.study.as_ref()?.1.id() == kept.id();
        let (lesson, index) = self.course.find(kept.saved.step.as_ref()?)?;
        let place = &self.session.place;
        (is_on_show && place.lesson == lesson.id && place.step == lesson.steps[index].id)
            .then(|| (Rc::clone(lesson), index))
    }

    pub(super) fn leave_lesson_game(&mut self) {
        if let Some((lesson, index)) = self.lesson_of_game() {
            self.start(lesson, index + 1);
            self.session.place.trail = vec![super::Screen::Course];
        }
    }
}
