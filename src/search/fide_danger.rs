//! What the coach's evaluation sees beyond the levels': an attack on the king, threats, and a pawn that cannot be caught.

use super::fide_value;
use crate::rules::fide::Fide;
use shakmaty::{Bitboard, Board, Color, Role, attacks};

/// The squares that one side attacks.
#[derive(Default)]
struct Reach {
    by_role: [Bitboard; 6],
    all: Bitboard,
    twice: Bitboard,
    /// Its pieces that bear on the other king's surroundings, and how heavily.
    attackers: i32,
    weight: i32,
}

fn count(set: Bitboard) -> i32 {
    set.count() as i32
}

fn surroundings(board: &Board, color: Color) -> Bitboard {
    board.king_of(color).map_or(Bitboard::EMPTY, attacks::king_attacks)
}

fn reach(board: &Board, color: Color) -> Reach {
    let (mut reach, zone) = (Reach::default(), surroundings(board, !color));
    for (index, role) in Role::ALL.into_iter().enumerate() {
        for at in board.by_piece(role.of(color)) {
            let seen = fide_value::seen_from(at, role, color, board.occupied());
            reach.by_role[index] |= seen;
            reach.twice |= reach.all & seen;
            reach.all |= seen;
            if role != Role::King && (seen & zone).any() {
                reach.attackers += 1;
                reach.weight += [1, 3, 2, 3, 3][index];
            }
        }
    }
    reach
}

fn attack(board: &Board, color: Color, ours: &Reach, theirs: &Reach) -> i32 {
    let Some(king) = board.king_of(!color) else { return 0 };
    let [their_pawns, .., their_queens, their_king] = theirs.by_role;
    let weak = ours.all & !theirs.twice & (!theirs.all | their_king | their_queens);
    let safe = !board.by_color(color) & (!theirs.all | (weak & ours.twice));
    let checks = |index: usize| {
        let from = fide_value::seen_from(king, Role::ALL[index], color, board.occupied());
        i32::from((from & ours.by_role[index] & safe).any())
    };
    let (zone, pawns) = (attacks::king_attacks(king), board.pawns() & board.by_color(!color));
    let cover = pawns & (zone | zone.shift(color.fold_wb(-8, 8)));
    let units = ours.weight * ours.attackers.min(3) / 2
        + 2 * count(weak & zone)
        + 4 * checks(1)
        + 2 * checks(2)
        + 5 * checks(3)
        + 3 * checks(4)
        + 2 * (3 - count(cover)).max(0);
    let has_queen = (board.queens() & board.by_color(color)).any();
    let on_the_king = (units * units * 2 / 5).min(450) / if has_queen { 1 } else { 5 };

    let pieces = board.by_color(!color) & !board.pawns() & !board.kings();
    let by_lesser =
        (pieces & ours.by_role[0]) | (pieces & board.rooks_and_queens() & (ours.by_role[1] | ours.by_role[2]));
    let loose = board.by_color(!color) & ours.all & !theirs.all & !their_pawns & !board.kings();
    on_the_king + 35 * count(by_lesser) + 14 * count(loose)
}

/// With no pieces to stop it, a pawn outside the king's square will queen.
fn runaway(board: &Board, color: Color, is_to_move: bool) -> i32 {
    let enemies = board.by_color(!color);
    let Some(king) = board.king_of(!color).filter(|_| (enemies & !board.pawns()).count() == 1) else { return 0 };
    let worth = |pawn: shakmaty::Square| {
        let goal = shakmaty::Square::from_coords(pawn.file(), (!color).backrank());
        let (path, steps) = (attacks::between(pawn, goal).with(goal), pawn.distance(goal).min(5));
        let is_watched =
            (enemies & board.pawns()).into_iter().any(|at| (attacks::pawn_attacks(!color, at) & path.with(pawn)).any());
        let is_free = (path & board.occupied()).is_empty() && !is_watched;
        if is_free && king.distance(goal) > steps + u32::from(!is_to_move) { 550 - 50 * steps as i32 } else { 0 }
    };
    (board.pawns() & board.by_color(color)).into_iter().map(worth).max().unwrap_or(0)
}

pub fn value(tree: &Fide) -> i32 {
    let (board, us) = (tree.board(), tree.mover_colour());
    let (ours, theirs) = (reach(board, us), reach(board, !us));
    fide_value::value(tree) + attack(board, us, &ours, &theirs) - attack(board, !us, &theirs, &ours)
        + runaway(board, us, true)
        - runaway(board, !us, false)
}
