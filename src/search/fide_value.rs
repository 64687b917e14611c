//! What a FIDE position is worth to the side to move, in hundredths of a pawn.

use crate::rules::fide::Fide;
use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

fn count(set: Bitboard) -> i32 {
    set.count() as i32
}

/// shakmaty's own is not inlined, which costs the search a tenth of its time.
#[inline(always)]
pub fn seen_from(square: Square, role: Role, color: Color, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn_attacks(color, square),
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => attacks::queen_attacks(square, occupied),
        Role::King => attacks::king_attacks(square),
    }
}

/// The worth of a side's pieces, pawns apart.
fn force(board: &Board, color: Color) -> i32 {
    let own = board.by_color(color);
    900 * count(board.queens() & own)
        + 500 * count(board.rooks() & own)
        + 300 * count((board.bishops() | board.knights()) & own)
}

pub fn material(tree: &Fide) -> i32 {
    let (board, us) = (tree.board(), tree.mover_colour());
    let total = |color| force(board, color) + 100 * count(board.pawns() & board.by_color(color));
    total(us) - total(!us)
}

pub fn can_pass(tree: &Fide) -> bool {
    force(tree.board(), tree.mover_colour()) > 0
}

/// From 0 in a corner to 6 in the centre.
fn centrality(square: Square) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    file.min(7 - file) + rank.min(7 - rank)
}

pub fn value(tree: &Fide) -> i32 {
    let (board, us) = (tree.board(), tree.mover_colour());
    let forces = [force(board, us), force(board, !us)];
    let phase = (forces[0] + forces[1]).min(6200);
    let ((our_early, our_late), (their_early, their_late)) = (terms(board, us), terms(board, !us));
    let positional = ((our_early - their_early) * phase + (our_late - their_late) * (6200 - phase)) / 6200;
    let score = material(tree) + positional;
    let (leader, lead, trail) = if score > 0 { (us, forces[0], forces[1]) } else { (!us, forces[1], forces[0]) };
    let pawnless = (board.pawns() & board.by_color(leader)).is_empty();
    let only_knights = lead == 600 && count(board.knights() & board.by_color(leader)) == 2;
    match (board.king_of(leader), board.king_of(!leader)) {
        _ if pawnless && (lead - trail < 400 || only_knights) => score / 8,
        // Against a nearly bare king, progress is the king driven to the edge with ours close by.
        (Some(hunter), Some(prey)) if trail <= 300 && lead >= trail + 500 => {
            let apart = hunter.file().distance(prey.file()) + hunter.rank().distance(prey.rank());
            score + score.signum() * (300 - 25 * centrality(prey) - 10 * apart as i32)
        }
        _ => score + 10,
    }
}

/// One side's positional terms, for the opening and for the ending.
fn terms(board: &Board, color: Color) -> (i32, i32) {
    let (own, occupied) = (board.by_color(color), board.occupied());
    let (pawns, enemy_pawns) = (board.pawns() & own, board.pawns() & !own);
    let (Some(king), Some(enemy_king)) = (board.king_of(color), board.king_of(!color)) else { return (0, 0) };
    let advance = |square: Square| color.relative_rank(square.rank()) as i32;
    let file = |square: Square| Bitboard::from_file(square.file());
    let beside = |square: Square| {
        (file(square) & !Bitboard::from_file(shakmaty::File::H)).shift(1)
            | (file(square) & !Bitboard::from_file(shakmaty::File::A)).shift(-1)
    };
    let ahead = |square: Square| Bitboard::FULL.shift(color.fold_wb(8, -8) * (advance(square) + 1).min(7));
    let (mut early, mut late) = (0, 0);
    let mut add = |opening: i32, ending: i32| (early, late) = (early + opening, late + ending);

    for pawn in pawns {
        let central = (pawn.file() as i32).min(7 - pawn.file() as i32);
        add([0, 0, 3, 9][central as usize] * (advance(pawn) - 1).min(2) - 10, 4 * advance(pawn) + 5);
        if (pawns & beside(pawn)).is_empty() {
            add(-10, -12);
        }
        if (pawns & file(pawn) & ahead(pawn)).any() {
            add(-10, -20);
        } else if (enemy_pawns & (file(pawn) | beside(pawn)) & ahead(pawn)).is_empty() {
            let escort = pawn.distance(enemy_king) as i32 * 2 - pawn.distance(king) as i32;
            add(2 * advance(pawn).pow(2), 3 * advance(pawn).pow(2) + escort * advance(pawn));
        }
    }
    let unsafe_squares = enemy_pawns.into_iter().fold(own, |all, pawn| all | attacks::pawn_attacks(!color, pawn));
    let (zone, mut pressure) = (attacks::king_attacks(enemy_king), 0);
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for square in board.by_role(role) & own {
            let reach = seen_from(square, role, color, occupied);
            let (freedom, at_home) = (count(reach & !unsafe_squares), i32::from(advance(square) == 0));
            pressure += count(reach & zone);
            match role {
                Role::Knight => {
                    add(4 * freedom + 5 * centrality(square) - 12 * at_home, 4 * freedom + 4 * centrality(square) - 10)
                }
                Role::Bishop => add(4 * freedom + 2 * centrality(square) - 14 * at_home + 10, 4 * freedom + 5),
                Role::Rook => {
                    let open = i32::from((pawns & file(square)).is_empty())
                        + i32::from((board.pawns() & file(square)).is_empty());
                    add(2 * freedom + 13 * open - 20, 3 * freedom + 15 * i32::from(advance(square) == 6) + 10);
                }
                _ => add(freedom + 30, 2 * freedom + 40),
            }
        }
    }
    if (board.bishops() & own).more_than_one() {
        add(25, 45);
    }
    let shelter = count(pawns & attacks::king_attacks(king) & ahead(king));
    let flank = [15, 30, 18, -10, 0, -5, 35, 18][king.file() as usize];
    add(flank + 11 * shelter - 25 * advance(king).min(3) + pressure.min(10).pow(2) * 3 / 2, 9 * centrality(king));
    (early, late)
}
