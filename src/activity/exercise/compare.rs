//! Compare: one piece on both boards. Any piece can be dragged, and its twin keeps step.

use super::kind::ExerciseKind;
use crate::activity::{AttemptScore, BoardView, Hand, Input, Mark, Note, Prompt};
use crate::rules::{Contrast, Diagram, Move, Role, Side, Square, can_stand};

/// The index of each board, in every pair of this module.
const XIANGQI: usize = 0;
const FIDE: usize = 1;

pub struct Compare {
    boards: [Diagram; 2],
    /// The pieces that stand for each other; the watched pair first.
    twins: Vec<[Square; 2]>,
    hands: [Hand; 2],
}

impl Compare {
    pub fn new([(xiangqi, point), (fide, square)]: [(Diagram, Square); 2]) -> Compare {
        let mut twins = vec![[point, square]];
        for (at, _) in xiangqi.pieces() {
            if at != point
                && let Some(twin) = square.shifted(fide.rules, point.offset_to(at))
                && fide.at(twin).is_some()
            {
                twins.push([at, twin]);
            }
        }
        Compare { boards: [xiangqi, fide], twins, hands: Default::default() }
    }

    fn watched(&self) -> [Square; 2] {
        self.twins[0]
    }

    /// Moves a piece if it fits there. A blocker may stand anywhere; the watched piece and a general only where a
    /// game could bring them, or the moves shown would be those of no game.
    fn shift(&mut self, board: usize, Move { from, to, .. }: Move) -> bool {
        let is_watched = from == self.watched()[board];
        let diagram = &mut self.boards[board];
        let Some(piece) = diagram.at(from) else { return false };
        if diagram.at(to).is_some() {
            return false;
        }
        if (is_watched || piece.role == Role::General) && !can_stand(diagram.rules, piece, to) {
            return false;
        }
        diagram.set(from, None);
        diagram.set(to, Some(piece));
        diagram.en_passant = None;
        diagram.drop_stale_castling();
        for pair in &mut self.twins {
            if pair[board] == from {
                pair[board] = to;
            }
        }
        true
    }

    fn drag(&mut self, board: usize, mv: Move) -> bool {
        let other = other_board(board);
        let watched = self.watched();
        let rules = self.boards[other].rules;
        if !self.shift(board, mv) {
            return false;
        }
        if mv.from == watched[board]
            && let Some(to) = watched[other].shifted(rules, mv.from.offset_to(mv.to))
        {
            self.shift(other, Move::new(watched[other], to));
        }
        // Each twin takes its partner's offset from the watched piece, so the two pictures stay alike.
        for index in 1..self.twins.len() {
            let watched = self.watched();
            let pair = self.twins[index];
            if let Some(to) = watched[other].shifted(rules, watched[board].offset_to(pair[board])) {
                self.shift(other, Move::new(pair[other], to));
            }
        }
        true
    }

    /// One board, with no moves marked.
    fn bare_view(&self, board: usize) -> BoardView {
        let mut view = BoardView::of(&self.boards[board], Side::White);
        view.mark([self.watched()[board]], Mark::Selected);
        self.hands[board].show(&mut view, None);
        view
    }
}

fn other_board(board: usize) -> usize {
    if board == XIANGQI { FIDE } else { XIANGQI }
}

impl ExerciseKind for Compare {
    fn views(&self, _: &AttemptScore) -> Vec<BoardView> {
        let [point, square] = self.watched();
        let contrast = Contrast::of(&self.boards[XIANGQI], point, &self.boards[FIDE], square);

        let mut xiangqi = self.bare_view(XIANGQI);
        xiangqi.mark(contrast.shared.iter().map(|&(point, _)| point), Mark::Shared);
        xiangqi.mark(contrast.lost.iter().map(|&(point, _)| point), Mark::Lost);
        xiangqi.mark(contrast.denied, Mark::Denied);
        xiangqi.mark(contrast.stoppers, Mark::Stopper);
        xiangqi.mark(contrast.xiangqi_edge, Mark::Edge);

        let mut fide = self.bare_view(FIDE);
        fide.mark(contrast.shared.iter().map(|&(_, square)| square), Mark::Shared);
        fide.mark(contrast.gained.iter().map(|&(_, square)| square), Mark::Gained);
        fide.mark(contrast.lost.iter().map(|&(_, square)| square), Mark::Denied);
        fide.mark(contrast.fide_edge, Mark::Edge);

        vec![xiangqi, fide]
    }

    fn prompt(&self) -> Prompt {
        Prompt::Drag
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        let board = match *input {
            Input::Press(board, _) | Input::Release(board, _) => board.min(FIDE),
            _ => FIDE,
        };
        self.hands[other_board(board)].clear();
        let diagram = &self.boards[board];
        let mv = if let Input::Press(_, to) | Input::Release(_, to) = *input
            && let Some(from) = self.hands[board].selected
            && diagram.at(to).is_none()
        {
            Ok(Some(Move::new(from, to)))
        } else {
            self.hands[board].take_with(input, diagram, |square| diagram.at(square).is_some())
        };
        match mv {
            Ok(None) => return,
            Ok(Some(mv)) if self.drag(board, mv) => score.notes.clear(),
            Ok(Some(_)) => score.say(Note::CannotStand),
            Err(note) => score.say(note),
        }
        self.hands[board].clear();
    }
}
