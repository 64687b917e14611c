//! Pawn structure, the pieces' activity and the king's place, each tapered from the opening to the ending.

use super::{OPENING_PHASE, attacks_from, centrality, count};
use shakmaty::{Bitboard, Board, Color, File, Role, Square, attacks};

/// A weight or a sum, in the opening and in the ending.
#[derive(Clone, Copy, Default)]
struct Tapered {
    opening: i32,
    ending: i32,
}

impl Tapered {
    #[inline(always)]
    fn add_term(&mut self, weight: Tapered, times: i32) {
        self.opening += weight.opening * times;
        self.ending += weight.ending * times;
    }
}

const fn tapered(opening: i32, ending: i32) -> Tapered {
    Tapered { opening, ending }
}

const PAWN_BASE: Tapered = tapered(-10, 5);
const PAWN_ADVANCE: Tapered = tapered(0, 4);
/// For each of a pawn's first steps, by its file counted from the nearer edge.
const PAWN_CENTRE_STEP: [Tapered; 4] = [tapered(0, 0), tapered(0, 0), tapered(3, 0), tapered(9, 0)];
const PAWN_MAX_CENTRE_STEPS: i32 = 2;
const ISOLATED_PAWN: Tapered = tapered(-10, -12);
const DOUBLED_PAWN: Tapered = tapered(-10, -20);
/// Times the square of the pawn's advance.
const PASSED_PAWN: Tapered = tapered(2, 3);
/// These two are times the distance and the pawn's advance.
const PASSED_PAWN_ENEMY_KING_DISTANCE: Tapered = tapered(0, 2);
const PASSED_PAWN_OWN_KING_DISTANCE: Tapered = tapered(0, -1);

const KNIGHT_BASE: Tapered = tapered(0, -10);
const KNIGHT_MOBILITY: Tapered = tapered(4, 4);
const KNIGHT_CENTRALITY: Tapered = tapered(5, 4);
const KNIGHT_ON_BACK_RANK: Tapered = tapered(-12, 0);

const BISHOP_BASE: Tapered = tapered(10, 5);
const BISHOP_MOBILITY: Tapered = tapered(4, 4);
const BISHOP_CENTRALITY: Tapered = tapered(2, 0);
const BISHOP_ON_BACK_RANK: Tapered = tapered(-14, 0);
const BISHOP_PAIR: Tapered = tapered(25, 45);

const ROOK_BASE: Tapered = tapered(-20, 10);
const ROOK_MOBILITY: Tapered = tapered(2, 3);
const ROOK_WITH_NO_OWN_PAWN_ON_FILE: Tapered = tapered(13, 0);
/// On top of the last.
const ROOK_ON_OPEN_FILE: Tapered = tapered(13, 0);
const ROOK_ON_SEVENTH: Tapered = tapered(0, 15);

const QUEEN_BASE: Tapered = tapered(30, 40);
const QUEEN_MOBILITY: Tapered = tapered(1, 2);

/// In the opening only.
const KING_BY_FILE: [i32; 8] = [15, 30, 18, -10, 0, -5, 35, 18];
const KING_SHELTER_PAWN: Tapered = tapered(11, 0);
const KING_ADVANCE: Tapered = tapered(-25, 0);
const KING_MAX_ADVANCE: i32 = 3;
const KING_CENTRALITY: Tapered = tapered(0, 9);
/// In the opening only, and times the square of the count of attacks on the squares beside the enemy king.
const KING_PRESSURE_PERCENT: i32 = 150;
const KING_MAX_PRESSURE: i32 = 10;

/// Our placement less theirs, at this phase.
#[inline]
pub fn balance(board: &Board, us: Color, phase: i32) -> i32 {
    let ours = side_terms(board, us);
    let theirs = side_terms(board, !us);
    let opening = ours.opening - theirs.opening;
    let ending = ours.ending - theirs.ending;
    (opening * phase + ending * (OPENING_PHASE - phase)) / OPENING_PHASE
}

fn side_terms(board: &Board, color: Color) -> Tapered {
    let mut sum = Tapered::default();
    if let Some(king) = board.king_of(color)
        && let Some(enemy_king) = board.king_of(!color)
    {
        add_pawns(&mut sum, board, color, king, enemy_king);
        add_pieces(&mut sum, board, color, enemy_king);
        add_king(&mut sum, board, color, king);
    }
    sum
}

#[inline]
fn add_pawns(sum: &mut Tapered, board: &Board, color: Color, king: Square, enemy_king: Square) {
    let pawns = board.pawns() & board.by_color(color);
    let enemy_pawns = board.pawns() & !pawns;
    for pawn in pawns {
        let advance = relative_rank(color, pawn);
        let file = Bitboard::from_file(pawn.file());
        let neighbours = adjacent_files(file);
        let ahead = ranks_ahead(color, pawn);
        let from_edge = (pawn.file() as usize).min(7 - pawn.file() as usize);
        sum.add_term(PAWN_BASE, 1);
        sum.add_term(PAWN_ADVANCE, advance);
        sum.add_term(PAWN_CENTRE_STEP[from_edge], (advance - 1).min(PAWN_MAX_CENTRE_STEPS));
        if (pawns & neighbours).is_empty() {
            sum.add_term(ISOLATED_PAWN, 1);
        }
        if (pawns & file & ahead).any() {
            sum.add_term(DOUBLED_PAWN, 1);
        } else if (enemy_pawns & (file | neighbours) & ahead).is_empty() {
            sum.add_term(PASSED_PAWN, advance * advance);
            sum.add_term(PASSED_PAWN_ENEMY_KING_DISTANCE, pawn.distance(enemy_king) as i32 * advance);
            sum.add_term(PASSED_PAWN_OWN_KING_DISTANCE, pawn.distance(king) as i32 * advance);
        }
    }
}

#[inline]
fn add_pieces(sum: &mut Tapered, board: &Board, color: Color, enemy_king: Square) {
    let own = board.by_color(color);
    let mut mobility_area = !own;
    for enemy_pawn in board.pawns() & !own {
        mobility_area &= !attacks::pawn_attacks(!color, enemy_pawn);
    }
    let king_zone = attacks::king_attacks(enemy_king);
    let mut king_pressure = 0;
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for square in board.by_role(role) & own {
            let attacked = attacks_from(square, role, color, board.occupied());
            let mobility = count(attacked & mobility_area);
            let rank = relative_rank(color, square);
            king_pressure += count(attacked & king_zone);
            match role {
                Role::Knight => {
                    sum.add_term(KNIGHT_BASE, 1);
                    sum.add_term(KNIGHT_MOBILITY, mobility);
                    sum.add_term(KNIGHT_CENTRALITY, centrality(square));
                    sum.add_term(KNIGHT_ON_BACK_RANK, i32::from(rank == 0));
                }
                Role::Bishop => {
                    sum.add_term(BISHOP_BASE, 1);
                    sum.add_term(BISHOP_MOBILITY, mobility);
                    sum.add_term(BISHOP_CENTRALITY, centrality(square));
                    sum.add_term(BISHOP_ON_BACK_RANK, i32::from(rank == 0));
                }
                Role::Rook => {
                    let pawns_on_file = board.pawns() & Bitboard::from_file(square.file());
                    sum.add_term(ROOK_BASE, 1);
                    sum.add_term(ROOK_MOBILITY, mobility);
                    sum.add_term(ROOK_WITH_NO_OWN_PAWN_ON_FILE, i32::from((pawns_on_file & own).is_empty()));
                    sum.add_term(ROOK_ON_OPEN_FILE, i32::from(pawns_on_file.is_empty()));
                    sum.add_term(ROOK_ON_SEVENTH, i32::from(rank == 6));
                }
                _ => {
                    sum.add_term(QUEEN_BASE, 1);
                    sum.add_term(QUEEN_MOBILITY, mobility);
                }
            }
        }
    }
    if (board.bishops() & own).more_than_one() {
        sum.add_term(BISHOP_PAIR, 1);
    }
    sum.opening += king_pressure.min(KING_MAX_PRESSURE).pow(2) * KING_PRESSURE_PERCENT / 100;
}

#[inline]
fn add_king(sum: &mut Tapered, board: &Board, color: Color, king: Square) {
    let shelter = board.pawns() & board.by_color(color) & attacks::king_attacks(king) & ranks_ahead(color, king);
    sum.opening += KING_BY_FILE[king.file() as usize];
    sum.add_term(KING_SHELTER_PAWN, count(shelter));
    sum.add_term(KING_ADVANCE, relative_rank(color, king).min(KING_MAX_ADVANCE));
    sum.add_term(KING_CENTRALITY, centrality(king));
}

/// From 0 on the side's own back rank to 7.
#[inline]
fn relative_rank(color: Color, square: Square) -> i32 {
    color.relative_rank(square.rank()) as i32
}

#[inline]
fn adjacent_files(file: Bitboard) -> Bitboard {
    (file & !Bitboard::from_file(File::H)).shift(1) | (file & !Bitboard::from_file(File::A)).shift(-1)
}

/// For a square on the last rank, that rank itself.
#[inline]
fn ranks_ahead(color: Color, square: Square) -> Bitboard {
    Bitboard::FULL.shift(color.fold_wb(8, -8) * (relative_rank(color, square) + 1).min(7))
}
