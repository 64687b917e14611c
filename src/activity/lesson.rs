//! A lesson in progress. Any step can be reached from any other, so none can trap the learner.

use super::exercise::Exercise;
use super::{AttemptScore, BoardView, Input, Mark, Note, Prompt};
use crate::content::lesson::{Aim, Drill, Lesson, Mode, Step};
use std::rc::Rc;

pub struct LessonRun {
    lesson: Rc<Lesson>,
    /// One past the last step is the summary.
    index: usize,
    exercise: Option<Exercise>,
    /// The stars of each step's latest attempt in this run.
    stars: Vec<Option<u8>>,
    reported: bool,
    /// Attempts that the caller has not yet taken.
    finished: Vec<(Step, AttemptScore)>,
}

impl LessonRun {
    /// `stars` are those of a run that this one takes up, if any.
    pub fn new(lesson: Rc<Lesson>, index: usize, mut stars: Vec<Option<u8>>) -> LessonRun {
        stars.resize(lesson.steps.len(), None);
        let mut run = LessonRun { lesson, index, exercise: None, stars, reported: false, finished: Vec::new() };
        run.go_to(index);
        run
    }

    pub fn lesson(&self) -> &Rc<Lesson> {
        &self.lesson
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// `None` at the summary.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    pub fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.exercise.as_mut()
    }

    pub fn stars(&self) -> &[Option<u8>] {
        &self.stars
    }

    /// Also starts the present step afresh.
    pub fn go_to(&mut self, index: usize) {
        self.leave(index > self.index);
        self.index = index.min(self.lesson.steps.len());
        self.exercise = self.lesson.steps.get(self.index).cloned().map(Exercise::new);
        self.reported = false;
    }

    /// Moving `onward` finishes a step to read, and skips a task or a game.
    pub fn leave(&mut self, onward: bool) {
        let Some(exercise) = &mut self.exercise else { return };
        let score = &mut exercise.score;
        if onward && matches!(exercise.step.drill, Drill::Show(_) | Drill::Compare(_)) {
            score.solved = true;
        }
        // Practice stores no slips as they happen.
        let slipped = self.lesson.mode == Mode::Practice && (score.wrong > 0 || !score.missed.is_empty());
        if score.solved || slipped || (onward && self.lesson.mode != Mode::Practice) {
            self.report();
        }
    }

    /// A test gives one try, so any answer but the right one ends the step.
    pub fn has_failed(&self) -> bool {
        let Some(Exercise { score, .. }) = &self.exercise else { return false };
        self.lesson.mode.is_test() && (score.wrong + score.illegal > 0 || self.was_only_inexact())
    }

    fn was_only_inexact(&self) -> bool {
        self.exercise.as_ref().is_some_and(|exercise| exercise.is_halted() && exercise.score.inexact > 0)
    }

    /// The step is solved or failed, so a restart goes on with the next.
    pub fn has_ended(&self) -> bool {
        self.has_failed() || self.exercise.as_ref().is_some_and(|exercise| exercise.score.solved)
    }

    pub fn input(&mut self, input: &Input) {
        if !self.has_failed()
            && let Some(exercise) = &mut self.exercise
        {
            exercise.input(input);
        }
    }

    /// Takes back the answer that is on show, unless it has ended the step.
    pub fn resume(&mut self) {
        if !self.has_failed()
            && let Some(exercise) = &mut self.exercise
        {
            exercise.resume();
        }
    }

    pub fn views(&self) -> Vec<BoardView> {
        let mut views = self.exercise.as_ref().map(Exercise::views).unwrap_or_default();
        let is_exam = self.lesson.mode == Mode::Exam;
        if self.lesson.mode.is_test() {
            for view in &mut views {
                view.marks.retain(|&(_, mark)| mark != Mark::Legal && !(is_exam && mark == Mark::Check));
            }
        }
        views
    }

    pub fn prompt(&self) -> Prompt {
        match self.exercise.as_ref().map_or(Prompt::None, Exercise::prompt) {
            Prompt::Aim(position, Aim::Win(_)) if self.lesson.mode == Mode::Exam => {
                Prompt::WinMaterial(position.rules(), position.turn())
            }
            prompt => prompt,
        }
    }

    /// An exam gives its verdict without the explanation.
    pub fn notes(&self) -> Vec<Note> {
        if self.lesson.mode.is_test() && self.was_only_inexact() {
            return vec![Note::NotTheBest];
        }
        let mut notes = self.exercise.as_ref().map(Exercise::notes).unwrap_or_default();
        if self.lesson.mode == Mode::Exam {
            notes.truncate(1);
        }
        notes
    }

    fn report(&mut self) {
        let Some(exercise) = &self.exercise else { return };
        if self.reported {
            return;
        }
        self.reported = true;
        let mut score = exercise.score.clone();
        if self.lesson.mode.is_test() && !score.solved {
            score.wrong += 1;
        }
        self.stars[self.index] = Some(score.stars());
        self.finished.push((exercise.step.clone(), score));
    }

    /// The attempts that have ended since the last call, to be stored before anything is shown.
    pub fn take_finished(&mut self) -> Vec<(Step, AttemptScore)> {
        if self.has_ended() {
            self.report();
        }
        std::mem::take(&mut self.finished)
    }
}
