//! Whether a piece is attacked, pinned or trapped.

use crate::coach::line::Line;
use crate::rules::Tree;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use shakmaty::{Bitboard, Board, Color, Square, attacks};

pub fn attackers(board: &Board, at: Square, color: Color) -> Bitboard {
    board.attacks_to(at, color, board.occupied())
}

/// Whether the piece on `at` shields a dearer one from a line piece, and so cannot go to `wanted`, or anywhere.
pub fn is_pinned(board: &Board, at: Square, wanted: Option<Square>) -> bool {
    let Some(piece) = board.piece_at(at) else { return false };
    let mut without = board.clone();
    without.discard_piece_at(at);
    board.by_color(piece.color).without(at).into_iter().any(|behind| {
        let pinners = attackers(&without, behind, !piece.color) & !attackers(board, behind, !piece.color);
        let leaves = wanted.is_none_or(|to| !attacks::ray(at, behind).contains(to));
        let is_dearer = board.role_at(behind).is_some_and(|role| worth(role) > worth(piece.role));
        pinners.any() && leaves && is_dearer && at_stake(&without, behind) > 0
    })
}

/// The piece on `at`, whose side is to move at this ply, is attacked and has nowhere safe to go.
pub fn is_trapped(line: &Line, ply: usize, at: Square) -> bool {
    let board = line.board(ply);
    let position = &line.positions[ply];
    let has_way_out = position.legal_moves().iter().any(|&step| step.from() == Some(at) && gain(board, step) >= 0);
    !position.in_check() && at_stake(board, at) > 0 && !has_way_out && !is_pinned(board, at, None)
}
