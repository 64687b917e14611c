//! What each kind of step must provide. The defaults are those of a step that asks for nothing.

use crate::activity::{Answer, AttemptScore, BoardView, Input, Note, Prompt, Tick, Tone};
use crate::coach::Coach;
use crate::rules::Game;

pub trait ExerciseKind {
    fn views(&self, score: &AttemptScore) -> Vec<BoardView>;

    fn prompt(&self) -> Prompt {
        Prompt::None
    }

    /// Each with whether it has been ruled out, or found right.
    fn answers(&self, _: &AttemptScore) -> Vec<(Answer, Tone)> {
        Vec::new()
    }

    fn input(&mut self, _: &Input, _: &mut AttemptScore) {}

    /// `_earlier_hints` is the number of hints that are on show for this turn already.
    fn hint(&mut self, _earlier_hints: u32, _: &mut AttemptScore) {}

    /// How many right answers the learner has given, in a task that takes several.
    fn turn(&self) -> usize {
        0
    }

    /// Those answers and their replies, in a task that is played on from them.
    fn moves_so_far(&self) -> Vec<String> {
        Vec::new()
    }

    /// Goes on from `moves_so_far`, as far as they fit the task.
    fn replay(&mut self, _moves: &[String]) {}

    /// Makes the next move of best play. Returns false if there is none.
    fn demonstrate(&mut self, _: &mut AttemptScore) -> bool {
        false
    }

    fn tick(&mut self, _: Tick, _: &Coach, _: &mut AttemptScore) {}

    /// What it has been working out for long enough to say so.
    fn waiting_note(&self) -> Option<Note> {
        None
    }

    fn is_busy(&self) -> bool {
        false
    }

    /// Whether an answer has been found wrong, and the moves that show why are still being played.
    fn is_being_refuted(&self) -> bool {
        false
    }

    /// Whether a wrong answer is on show, to be taken back by `resume`.
    fn is_halted(&self) -> bool {
        false
    }

    fn resume(&mut self) {}

    fn game(&self) -> Option<&Game> {
        None
    }

    fn play_unseen(&mut self, _unseen: bool) {}
}
