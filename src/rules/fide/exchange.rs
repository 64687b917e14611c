//! Static exchange evaluation: what a run of captures on one square wins, each side taking with its cheapest piece
//! and stopping when it likes. Pins are not seen.

use shakmaty::{Bitboard, Board, Color, Move, Role, Square};

pub fn worth(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 20_000][role as usize - 1]
}

pub fn cheapest(board: &Board, set: Bitboard) -> Option<(Square, Role)> {
    Role::ALL.into_iter().find_map(|role| Some(((board.by_role(role) & set).first()?, role)))
}

/// What `taker` gains by starting on a piece of this `role` at `square`. Never below nothing.
fn see(board: &Board, square: Square, role: Role, taker: Color, occupied: Bitboard) -> i32 {
    let attackers = board.attacks_to(square, taker, occupied) & occupied;
    let Some((from, attacker)) = cheapest(board, attackers) else { return 0 };
    let recapture = see(board, square, attacker, !taker, occupied.without(from));
    (worth(role) - recapture).max(0)
}

/// What the piece on `square` stands to cost its owner.
pub fn at_stake(board: &Board, square: Square) -> i32 {
    board.piece_at(square).map_or(0, |piece| see(board, square, piece.role, !piece.color, board.occupied()))
}

/// What a move wins on the square that it goes to. Negative if it gives the piece away.
pub fn gain(board: &Board, step: Move) -> i32 {
    let Some(from) = step.from() else { return 0 };
    let Some(mover) = board.color_at(from) else { return 0 };
    let role = step.promotion().unwrap_or(step.role());
    let lost = if step.is_castle() { 0 } else { see(board, step.to(), role, !mover, board.occupied().without(from)) };
    step.capture().map_or(0, worth) + worth(role) - worth(step.role()) - lost
}

/// The most that any one piece of a side, its king apart, stands to cost it.
pub fn worst_stake(board: &Board, color: Color) -> i32 {
    (board.by_color(color) & !board.kings()).into_iter().map(|at| at_stake(board, at)).max().unwrap_or(0)
}
