//! Find: the coordinates drill.

use super::Kind;
use super::marking::typed_squares;
use crate::activity::{BoardView, Input, Mark, Note, Prompt, Tally};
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

    fn pick(&mut self, square: Square, tally: &mut Tally) {
        let right = self.wanted() == Some(square);
        self.flash = (!right).then_some((square, Mark::Extra));
        self.found += usize::from(right);
        match self.wanted() {
            None => tally.solve(Note::Right),
            Some(_) if right => tally.notes.clear(),
            Some(_) => tally.fault(Note::WrongSquare(self.diagram.rules, square)),
        }
    }
}

impl Kind for Find {
    fn views(&self, _: &Tally) -> Vec<BoardView> {
        let mut view = BoardView::of(&self.diagram, self.diagram.turn);
        view.mark(self.squares[..self.found].iter().copied(), Mark::Hit);
        view.marks.extend(self.flash);
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        self.wanted().map_or(Prompt::None, |square| Prompt::Find(self.diagram.rules, square))
    }

    fn input(&mut self, input: &Input, tally: &mut Tally) {
        let squares = match input {
            &Input::Press(_, square) => Ok(vec![square]),
            Input::Typed(text) => typed_squares(self.diagram.rules, text),
            _ => return,
        };
        squares
            .map_err(|note| tally.say(note))
            .unwrap_or_default()
            .into_iter()
            .for_each(|square| self.pick(square, tally));
    }

    fn turn(&self) -> usize {
        self.found
    }

    fn hint(&mut self, _: u32, tally: &mut Tally) {
        if let Some(square) = self.wanted() {
            self.flash = Some((square, Mark::Hint));
            tally.say(Note::HintSquare(self.diagram.rules, square));
        }
    }

    fn demonstrate(&mut self, tally: &mut Tally) -> bool {
        self.wanted().map(|square| self.pick(square, tally)).is_some()
    }
}
