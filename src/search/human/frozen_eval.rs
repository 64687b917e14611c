//! The move model's own evaluation, in hundredths of a pawn for the side to move.
//!
//! `assets/moves.bin` was fitted to inputs that come from exactly these numbers, so they are not weights to tune:
//! any change here needs the model to be fitted again. That is why nothing is shared with the search's evaluation.

use crate::rules::fide::Fide;
use crate::search::eval::StaticEval;
use shakmaty::{Bitboard, Board, Color, File, Role, Square, attacks};

pub const FOR_SEARCH: StaticEval<Fide> = StaticEval { evaluate, can_pass, is_worth_caching: false };

/// Both sides' non-pawn material at the start.
const OPENING_PHASE: i32 = 6200;

/// One side's positional terms.
#[derive(Default)]
struct FrozenTerms {
    opening: i32,
    ending: i32,
}

impl FrozenTerms {
    fn add_term(&mut self, opening: i32, ending: i32) {
        self.opening += opening;
        self.ending += ending;
    }
}

pub fn material(tree: &Fide) -> i32 {
    let board = tree.board();
    let us = tree.mover_colour();
    let total = |color| non_pawn_material(board, color) + 100 * count(board.pawns() & board.by_color(color));
    total(us) - total(!us)
}

pub fn evaluate(tree: &Fide) -> i32 {
    let board = tree.board();
    let us = tree.mover_colour();
    let phase = (non_pawn_material(board, us) + non_pawn_material(board, !us)).min(OPENING_PHASE);
    let ours = side_terms(board, us);
    let theirs = side_terms(board, !us);
    let opening = ours.opening - theirs.opening;
    let ending = ours.ending - theirs.ending;
    let positional = (opening * phase + ending * (OPENING_PHASE - phase)) / OPENING_PHASE;
    correct_for_ending(board, us, material(tree) + positional)
}

fn can_pass(tree: &Fide) -> bool {
    non_pawn_material(tree.board(), tree.mover_colour()) > 0
}

/// Shrinks a lead that cannot win, and guides one that only has to mate. Anywhere else the move is worth a tempo.
fn correct_for_ending(board: &Board, us: Color, score: i32) -> i32 {
    let leader = if score > 0 { us } else { !us };
    let leader_material = non_pawn_material(board, leader);
    let loser_material = non_pawn_material(board, !leader);
    let lead = leader_material - loser_material;
    let is_pawnless = (board.pawns() & board.by_color(leader)).is_empty();
    let has_only_two_knights = leader_material == 600 && count(board.knights() & board.by_color(leader)) == 2;
    if is_pawnless && (lead < 400 || has_only_two_knights) {
        return score / 8;
    }
    if loser_material <= 300
        && lead >= 500
        && let Some(leader_king) = board.king_of(leader)
        && let Some(loser_king) = board.king_of(!leader)
    {
        let distance = leader_king.file().distance(loser_king.file()) + leader_king.rank().distance(loser_king.rank());
        return score + score.signum() * (300 - 25 * centrality(loser_king) - 10 * distance as i32);
    }
    score + 10
}

fn side_terms(board: &Board, color: Color) -> FrozenTerms {
    let mut terms = FrozenTerms::default();
    if let Some(king) = board.king_of(color)
        && let Some(enemy_king) = board.king_of(!color)
    {
        add_pawns(&mut terms, board, color, king, enemy_king);
        add_pieces(&mut terms, board, color, enemy_king);
        add_king(&mut terms, board, color, king);
    }
    terms
}

fn add_pawns(terms: &mut FrozenTerms, board: &Board, color: Color, king: Square, enemy_king: Square) {
    let pawns = board.pawns() & board.by_color(color);
    let enemy_pawns = board.pawns() & !pawns;
    for pawn in pawns {
        let advance = relative_rank(color, pawn);
        let file = Bitboard::from_file(pawn.file());
        let neighbours =
            (file & !Bitboard::from_file(File::H)).shift(1) | (file & !Bitboard::from_file(File::A)).shift(-1);
        let ahead = ranks_ahead(color, pawn);
        let centre_step = [0, 0, 3, 9, 9, 3, 0, 0][pawn.file() as usize];
        terms.add_term(centre_step * (advance - 1).min(2) - 10, 4 * advance + 5);
        let is_isolated = (pawns & neighbours).is_empty();
        let is_doubled = (pawns & file & ahead).any();
        let is_passed = (enemy_pawns & (file | neighbours) & ahead).is_empty();
        if is_isolated {
            terms.add_term(-10, -12);
        }
        if is_doubled {
            terms.add_term(-10, -20);
        } else if is_passed {
            let escort = pawn.distance(enemy_king) as i32 * 2 - pawn.distance(king) as i32;
            terms.add_term(2 * advance.pow(2), 3 * advance.pow(2) + escort * advance);
        }
    }
}

fn add_pieces(terms: &mut FrozenTerms, board: &Board, color: Color, enemy_king: Square) {
    let own = board.by_color(color);
    let mut mobility_area = !own;
    for enemy_pawn in board.pawns() & !own {
        mobility_area &= !attacks::pawn_attacks(!color, enemy_pawn);
    }
    let king_zone = attacks::king_attacks(enemy_king);
    let mut king_pressure = 0;
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for square in board.by_role(role) & own {
            let attacked = match role {
                Role::Knight => attacks::knight_attacks(square),
                Role::Bishop => attacks::bishop_attacks(square, board.occupied()),
                Role::Rook => attacks::rook_attacks(square, board.occupied()),
                _ => attacks::queen_attacks(square, board.occupied()),
            };
            let mobility = count(attacked & mobility_area);
            let at_home = i32::from(relative_rank(color, square) == 0);
            let central = centrality(square);
            king_pressure += count(attacked & king_zone);
            match role {
                Role::Knight => {
                    terms.add_term(4 * mobility + 5 * central - 12 * at_home, 4 * mobility + 4 * central - 10);
                }
                Role::Bishop => terms.add_term(4 * mobility + 2 * central - 14 * at_home + 10, 4 * mobility + 5),
                Role::Rook => {
                    let pawns_on_file = board.pawns() & Bitboard::from_file(square.file());
                    let openness = i32::from((pawns_on_file & own).is_empty()) + i32::from(pawns_on_file.is_empty());
                    let on_seventh = i32::from(relative_rank(color, square) == 6);
                    terms.add_term(2 * mobility + 13 * openness - 20, 3 * mobility + 15 * on_seventh + 10);
                }
                _ => terms.add_term(mobility + 30, 2 * mobility + 40),
            }
        }
    }
    if (board.bishops() & own).more_than_one() {
        terms.add_term(25, 45);
    }
    terms.add_term(king_pressure.min(10).pow(2) * 3 / 2, 0);
}

fn add_king(terms: &mut FrozenTerms, board: &Board, color: Color, king: Square) {
    let shelter = board.pawns() & board.by_color(color) & attacks::king_attacks(king) & ranks_ahead(color, king);
    let flank = [15, 30, 18, -10, 0, -5, 35, 18][king.file() as usize];
    terms.add_term(flank + 11 * count(shelter) - 25 * relative_rank(color, king).min(3), 9 * centrality(king));
}

fn non_pawn_material(board: &Board, color: Color) -> i32 {
    let own = board.by_color(color);
    900 * count(board.queens() & own)
        + 500 * count(board.rooks() & own)
        + 300 * count((board.bishops() | board.knights()) & own)
}

fn count(set: Bitboard) -> i32 {
    set.count() as i32
}

/// From 0 in a corner to 6 in the centre.
fn centrality(square: Square) -> i32 {
    let file = square.file() as i32;
    let rank = square.rank() as i32;
    file.min(7 - file) + rank.min(7 - rank)
}

fn relative_rank(color: Color, square: Square) -> i32 {
    color.relative_rank(square.rank()) as i32
}

fn ranks_ahead(color: Color, square: Square) -> Bitboard {
    Bitboard::FULL.shift(color.fold_wb(8, -8) * (relative_rank(color, square) + 1).min(7))
}
