//! What can be seen on a board, or in the first moves of a line, short of a tactic.

use super::line::{Line, threatens_mate};
use crate::rules::Tree;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use shakmaty::{Bitboard, Board, Color, File, Move, Rank, Role, Square, attacks};

/// How far into a line a sign is looked for, and how much of a forcing line is shown.
pub const NEAR_PLIES: usize = 5;

pub fn is_passed(board: &Board, at: Square, color: Color) -> bool {
    let is_in_the_way = |pawn: Square| {
        pawn.file().distance(at.file()) <= 1 && color.relative_rank(pawn.rank()) > color.relative_rank(at.rank())
    };
    !(board.pawns() & board.by_color(!color)).into_iter().any(is_in_the_way)
}

/// The ply after which the line's attacker has brought a passed pawn within two steps of promoting, by its first moves.
/// With only kings to stop it, three steps are near enough.
pub fn passed_pawn_run(line: &Line) -> Option<usize> {
    let has_pieces = army(line.board(0), !line.attacker()) > 0;
    let far_rank = if has_pieces { Rank::Sixth } else { Rank::Fifth };
    let runs = |&ply: &usize| {
        let step = line.steps[ply];
        let is_taken = line.steps.get(ply + 1).is_some_and(|next| next.to() == step.to()) && !step.is_promotion();
        step.role() == Role::Pawn
            && line.attacker().relative_rank(step.to().rank()) >= far_rank
            && is_passed(line.board(ply + 1), step.to(), line.attacker())
            && !is_taken
    };
    let keeps_going = |&ply: &usize| {
        let step = line.steps[ply];
        step.role() == Role::Pawn || step.is_capture() || line.positions[ply + 1].in_check()
    };
    (0..line.steps.len().min(NEAR_PLIES)).step_by(2).take_while(keeps_going).find(runs).map(|ply| ply + 1)
}

/// The line as far as its last check among the first plies.
pub fn to_its_last_check(line: &Line) -> Line {
    let checks = (1..=line.steps.len().min(NEAR_PLIES)).step_by(2).filter(|&ply| line.positions[ply].in_check());
    let threat = (1..=line.steps.len().min(3)).step_by(2).find(|&ply| threatens_mate(&line.positions[ply]));
    line.clone().cut(checks.chain(threat).max().unwrap_or(1))
}

pub fn army(board: &Board, color: Color) -> i32 {
    let pieces = board.by_color(color) & !board.pawns() & !board.kings();
    pieces.into_iter().filter_map(|at| board.role_at(at)).map(worth).sum()
}

pub fn has_queen(board: &Board, color: Color) -> bool {
    (board.queens() & board.by_color(color)).any()
}

/// The pawns on the two ranks before a king that stands on a wing. `None` for a king elsewhere.
pub fn shield(board: &Board, color: Color) -> Option<usize> {
    let king = board.king_of(color)?;
    if color.relative_rank(king.rank()) > Rank::Second || (File::D..=File::E).contains(&king.file()) {
        return None;
    }
    let shields =
        |pawn: &Square| pawn.file().distance(king.file()) <= 1 && color.relative_rank(pawn.rank()) <= Rank::Third;
    let files: Bitboard = (board.pawns() & board.by_color(color))
        .into_iter()
        .filter(shields)
        .map(|pawn| Square::from_coords(pawn.file(), Rank::First))
        .collect();
    Some(files.count())
}

/// Doubled pawns that have no neighbour.
pub fn weak_pawns(board: &Board, color: Color) -> usize {
    let pawns = board.pawns() & board.by_color(color);
    let on_file = |file: Option<File>| file.map_or(0, |file| (pawns & Bitboard::from_file(file)).count());
    let is_weak = |file: &File| on_file(Some(*file)) > 1 && on_file(file.offset(-1)) + on_file(file.offset(1)) == 0;
    File::ALL.into_iter().filter(is_weak).count()
}

/// The piece, no pawn, that a line's first move safely attacks and that was not in danger before.
pub fn newly_attacked(line: &Line) -> Option<(Square, Role)> {
    let step = *line.steps.first()?;
    let before = line.board(0);
    let after = line.board(1);
    let is_taken = line.steps.get(1).is_some_and(|next| next.to() == step.to());
    if gain(before, step) < 0 || is_taken {
        return None;
    }
    let pieces = after.by_color(!line.attacker()) & !after.pawns() & !after.kings();
    let attacked = pieces.into_iter().filter(|&at| at_stake(after, at) > 0 && at_stake(before, at) == 0);
    let at = attacked.max_by_key(|&at| at_stake(after, at))?;
    Some((at, after.role_at(at)?))
}

pub fn strikes_in_the_centre(board: &Board, step: Move, color: Color) -> bool {
    let targets = attacks::pawn_attacks(color, step.to()) & board.by_color(!color) & Bitboard::CENTER;
    let is_advanced =
        (File::D..=File::E).contains(&step.to().file()) && color.relative_rank(step.to().rank()) >= Rank::Fourth;
    step.role() == Role::Pawn && !step.is_capture() && (is_advanced || targets.any())
}

pub fn develops(step: Move, color: Color) -> bool {
    matches!(step.role(), Role::Knight | Role::Bishop)
        && step.from().is_some_and(|from| from.rank() == color.backrank())
}
