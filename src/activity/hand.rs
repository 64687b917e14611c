//! Clicks, drags and typed moves, all on one selection state.

use super::{BoardView, Mark, Note};
use crate::notation::intent;
use crate::rules::{Diagram, Move, Refusal, Role, Side, Square};

/// How much of a text that cannot be read is quoted back.
const MOST_QUOTED_LETTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// On the board with that index.
    Press(usize, Square),
    Release(usize, Square),
    Promote(Role),
    Typed(String),
    Choose(usize),
    /// "That is my answer."
    Submit,
    Cancel,
}

/// A move to the last rank that waits for the choice of a piece.
#[derive(Clone, Copy, Debug)]
struct PendingPromotion {
    side: Side,
    mv: Move,
}

#[derive(Clone, Debug, Default)]
pub struct Hand {
    pub selected: Option<Square>,
    /// The selected piece was pressed again, so letting go on it puts it down.
    pressed_again: bool,
    promoting: Option<PendingPromotion>,
    /// With nothing to see on the board, any square may be picked up.
    pub unseen: bool,
}

impl Hand {
    /// The move that this input completes for the side to move, legal or not.
    pub fn take(&mut self, input: &Input, diagram: &Diagram) -> Result<Option<Move>, Note> {
        let lifts_anything = self.unseen && self.selected.is_none();
        let sees = !self.unseen;
        self.take_with(input, diagram, |square| lifts_anything || (sees && diagram.holds(square, diagram.turn)))
    }

    pub fn take_with(
        &mut self,
        input: &Input,
        diagram: &Diagram,
        may_lift: impl Fn(Square) -> bool,
    ) -> Result<Option<Move>, Note> {
        // The release that ends a click must not close the choice that its press has opened.
        let promoting = if matches!(input, Input::Release(..)) { None } else { self.promoting.take() };
        let completed = match input {
            &Input::Promote(role) => return Ok(promoting.map(|pending| Move { promotion: Some(role), ..pending.mv })),
            Input::Typed(text) => Some(read_typed(text, diagram, promoting)?),
            &Input::Press(_, square) => self.press(square, diagram, may_lift)?,
            &Input::Release(_, square) => self.release(square, diagram),
            Input::Choose(_) | Input::Submit | Input::Cancel => {
                self.selected = None;
                None
            }
        };
        let Some(mv) = completed else { return Ok(None) };
        self.selected = None;
        if diagram.holds(mv.from, diagram.turn) && diagram.allows(mv) == Err(Refusal::PromotionMissing) {
            self.promoting = Some(PendingPromotion { side: diagram.turn, mv });
            return Ok(None);
        }
        Ok(Some(mv))
    }

    fn press(
        &mut self,
        square: Square,
        diagram: &Diagram,
        may_lift: impl Fn(Square) -> bool,
    ) -> Result<Option<Move>, Note> {
        if let Some(from) = self.selected {
            if square == from {
                self.pressed_again = true;
                return Ok(None);
            }
            let mv = diagram.castling_by_corner(Move::new(from, square));
            if !may_lift(square) || diagram.allows(mv).is_ok() {
                return Ok(Some(mv));
            }
        }
        if may_lift(square) {
            self.selected = Some(square);
            self.pressed_again = false;
        } else if diagram.at(square).is_some() {
            return Err(Note::NotThatPiece(diagram.rules, diagram.turn));
        }
        Ok(None)
    }

    fn release(&mut self, square: Square, diagram: &Diagram) -> Option<Move> {
        if let Some(from) = self.selected
            && square != from
        {
            return Some(diagram.castling_by_corner(Move::new(from, square)));
        }
        if self.pressed_again {
            self.selected = None;
        }
        None
    }

    pub fn clear(&mut self) {
        self.selected = None;
        self.promoting = None;
    }

    /// Adds the selection, and with `diagram` the squares that the selected piece can reach.
    pub fn show(&self, view: &mut BoardView, diagram: Option<&Diagram>) {
        view.held = self.selected;
        view.promoting = self.promoting.map(|pending| pending.side);
        view.mark(self.selected, Mark::Selected);
        if let Some(PendingPromotion { mv, .. }) = self.promoting {
            view.mark([mv.from, mv.to], Mark::Selected);
        }
        if let Some(from) = self.selected
            && let Some(diagram) = diagram
        {
            view.mark(diagram.reach(from), Mark::Legal);
        }
    }
}

/// While a promotion waits, the text may name just the piece.
fn read_typed(text: &str, diagram: &Diagram, promoting: Option<PendingPromotion>) -> Result<Move, Note> {
    if let Some(pending) = promoting
        && let Ok(completed) = intent(diagram, &(pending.mv.name(diagram.rules) + text))
    {
        return Ok(completed);
    }
    intent(diagram, text).map_err(|error| Note::Unread(text.chars().take(MOST_QUOTED_LETTERS).collect(), error))
}
