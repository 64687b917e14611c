//! Find: the coordinates drill.

use super::kind::ExerciseKind;
use super::marking::typed_squares;
use crate::activity::{AttemptScore, BoardView, Input, Mark, Note, Prompt};
use crate::rules::{Diagram, Square};

pub struct Find {
    diagram: Diagram,
    squares: Vec<Square>,
    found: usize,
    flash: Option<(Square, Mark)>,
}

impl Find {
    pub fn new(diagram: Diagram, squares: Vec<Square>) -> Find {
        Find { diagram, squares, found: 0, flash: None }
    }

    fn wanted(&self) -> Option<Square> {
        self.squares.get(self.found).copied()
    }

    fn pick(&mut self, square: Square, score: &mut AttemptScore) {
        let is_right = self.wanted() == Some(square);
        if is_right {
            self.flash = None;
            self.found += 1;
        } else {
            self.flash = Some((square, Mark::Extra));
        }
        match self.wanted() {
            None => score.solve(Note::Right),
            Some(_) if is_right => score.notes.clear(),
            Some(_) => score.fault(Note::WrongSquare(self.diagram.rules, square)),
        }
    }
}

impl ExerciseKind for Find {
    fn views(&self, _: &AttemptScore) -> Vec<BoardView> {
        let mut view = BoardView::of(&self.diagram, self.diagram.turn);
        view.mark(self.squares[..self.found].iter().copied(), Mark::Hit);
        view.marks.extend(self.flash);
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        self.wanted().map_or(Prompt::None, |square| Prompt::Find(self.diagram.rules, square))
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        match input {
            &Input::Press(_, square) => self.pick(square, score),
            Input::Typed(text) => match typed_squares(self.diagram.rules, text) {
                Ok(squares) => {
                    for square in squares {
                        self.pick(square, score);
                    }
                }
                Err(note) => score.say(note),
            },
            _ => {}
        }
    }

    fn turn(&self) -> usize {
        self.found
    }

    fn hint(&mut self, _: u32, score: &mut AttemptScore) {
        if let Some(square) = self.wanted() {
            self.flash = Some((square, Mark::Hint));
            score.say(Note::HintSquare(self.diagram.rules, square));
        }
    }

    fn demonstrate(&mut self, score: &mut AttemptScore) -> bool {
        let Some(square) = self.wanted() else { return false };
        self.pick(square, score);
        true
    }
}
