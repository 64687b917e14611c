//! The evaluation of FIDE chess: material and placement, corrected for known endings, and then threats.

pub mod endgame;
mod placement;
mod threats;

use crate::rules::fide::Fide;
use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

const PAWN: i32 = 100;
const MINOR_PIECE: i32 = 300;
const ROOK: i32 = 500;
const QUEEN: i32 = 900;
/// Both sides' non-pawn material at the start. The phase falls from this to 0 as pieces are taken.
const OPENING_PHASE: i32 = 6200;

const TEMPO: i32 = 10;
/// With no pawns, a lead in pieces of less than this seldom wins.
const PAWNLESS_WINNING_LEAD: i32 = 400;
const DRAWISH_DIVISOR: i32 = 8;

/// Mop-up begins with this lead in pieces over a king that has at most a minor piece.
const MOP_UP_LEAD: i32 = 500;
const MOP_UP_BASE: i32 = 300;
const MOP_UP_LOSER_CENTRALITY: i32 = -25;
const MOP_UP_KING_DISTANCE: i32 = -10;

#[inline]
fn count(set: Bitboard) -> i32 {
    set.count() as i32
}

/// shakmaty's own is not inlined, which costs the search a tenth of its time.
#[inline(always)]
fn attacks_from(square: Square, role: Role, color: Color, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn_attacks(color, square),
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => attacks::queen_attacks(square, occupied),
        Role::King => attacks::king_attacks(square),
    }
}

/// From 0 in a corner to 6 in the centre.
#[inline]
fn centrality(square: Square) -> i32 {
    let file = square.file() as i32;
    let rank = square.rank() as i32;
    file.min(7 - file) + rank.min(7 - rank)
}

#[inline]
fn non_pawn_material(board: &Board, color: Color) -> i32 {
    let own = board.by_color(color);
    QUEEN * count(board.queens() & own)
        + ROOK * count(board.rooks() & own)
        + MINOR_PIECE * count((board.bishops() | board.knights()) & own)
}

pub fn material(tree: &Fide) -> i32 {
    let board = tree.board();
    let us = tree.mover_colour();
    let total = |color| non_pawn_material(board, color) + PAWN * count(board.pawns() & board.by_color(color));
    total(us) - total(!us)
}

pub fn can_pass(tree: &Fide) -> bool {
    non_pawn_material(tree.board(), tree.mover_colour()) > 0
}

pub fn evaluate(tree: &Fide) -> i32 {
    let board = tree.board();
    let us = tree.mover_colour();
    let phase = (non_pawn_material(board, us) + non_pawn_material(board, !us)).min(OPENING_PHASE);
    let score = material(tree) + placement::balance(board, us, phase);
    correct_for_ending(board, us, score) + threats::balance(board, us)
}

/// Shrinks a lead that cannot win, and guides one that only has to mate. Anywhere else the move is worth a tempo.
#[inline]
fn correct_for_ending(board: &Board, us: Color, score: i32) -> i32 {
    let leader = if score > 0 { us } else { !us };
    let leader_material = non_pawn_material(board, leader);
    let loser_material = non_pawn_material(board, !leader);
    let lead = leader_material - loser_material;
    let is_pawnless = (board.pawns() & board.by_color(leader)).is_empty();
    let has_only_two_knights =
        leader_material == 2 * MINOR_PIECE && count(board.knights() & board.by_color(leader)) == 2;
    if is_pawnless && (lead < PAWNLESS_WINNING_LEAD || has_only_two_knights) {
        return score / DRAWISH_DIVISOR;
    }
    if loser_material <= MINOR_PIECE
        && lead >= MOP_UP_LEAD
        && let Some(leader_king) = board.king_of(leader)
        && let Some(loser_king) = board.king_of(!leader)
    {
        return score + score.signum() * mop_up(leader_king, loser_king);
    }
    score + TEMPO
}

/// Against a nearly bare king, progress is that king driven to the edge with the other close by.
fn mop_up(leader_king: Square, loser_king: Square) -> i32 {
    let distance = leader_king.file().distance(loser_king.file()) + leader_king.rank().distance(loser_king.rank());
    MOP_UP_BASE + MOP_UP_LOSER_CENTRALITY * centrality(loser_king) + MOP_UP_KING_DISTANCE * distance as i32
}
