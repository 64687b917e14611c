//! A line of the coach's or the engine's, stepped through on the board without entering the record.

use super::Study;
use crate::activity::{Input, ViewAction};
use crate::notation::NodeId;
use crate::rules::{Game, Move, Position};

/// Further on, an engine's line is little more than a guess.
const MOST_ENGINE_PLIES: usize = 8;

pub struct Preview {
    /// The action that has asked for it.
    pub source: ViewAction,
    pub start: Position,
    pub line: Vec<Move>,
    /// How many of its moves are on the board. At least one is.
    pub shown: usize,
    /// The node that has the position `start`.
    from: NodeId,
}

impl Preview {
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for &mv in &self.line[..self.shown] {
            game.replay(mv);
        }
        game
    }
}

impl Study {
    fn preview_of(&self, source: ViewAction) -> Option<Preview> {
        let game_view = self.game_view();
        let position = self.viewer.game().position();
        let (start, line) = match source {
            ViewAction::EngineLine(index) => {
                let line = &game_view.top_lines()?.lines.get(index)?.line;
                (position.clone(), &line[..line.len().min(MOST_ENGINE_PLIES)])
            }
            _ => game_view.remark()?.line()?,
        };
        let node = self.viewer.node();
        let from = if start.turn() == position.turn() { node } else { self.record.node(node).parent };
        (!line.is_empty()).then(|| Preview { source, start, line: line.to_vec(), shown: 1, from })
    }

    /// Returns whether the action was for a line.
    pub(super) fn look_at_preview(&mut self, action: ViewAction) -> bool {
        match (action, &mut self.preview) {
            (_, Some(preview)) if action == preview.source && preview.shown == preview.line.len() => {
                self.preview = None
            }
            (_, Some(preview)) if action == preview.source || action == ViewAction::Forward => {
                preview.shown = preview.line.len().min(preview.shown + 1);
            }
            (ViewAction::Back, Some(preview)) if preview.shown > 1 => preview.shown -= 1,
            (ViewAction::Back, Some(_)) => self.preview = None,
            (ViewAction::Line | ViewAction::EngineLine(_), _) => self.preview = self.preview_of(action),
            (ViewAction::Flip, _) => return false,
            _ => {
                self.preview = None;
                return false;
            }
        }
        true
    }

    /// Whoever begins a move on a line makes that line a variation. Any other touch leads back to the record.
    pub(super) fn leave_preview_by(&mut self, input: &Input) {
        let Some(preview) = self.preview.take_if(|_| !matches!(input, Input::Release(..))) else { return };
        let diagram = preview.game().position().diagram();
        let begins_a_move = match input {
            Input::Press(_, square) => diagram.holds(*square, diagram.turn),
            input => matches!(input, Input::Typed(_)),
        };
        if begins_a_move {
            self.try_line(preview.from, &preview.line[..preview.shown]);
        }
    }
}
