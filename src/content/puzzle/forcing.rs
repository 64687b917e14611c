//! Very quick looks at forcing moves alone. They only tell the miner where a real search is worth making.

use crate::rules::fide::Fide;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use crate::rules::{Move, Tree};

/// In centipawns: the least loss that counts as giving something away.
const SERIOUS_LOSS: i32 = 200;

fn taken(step: shakmaty::Move) -> i32 {
    step.capture().map_or(0, worth)
}

pub fn takes_at_once(tree: &Fide, wanted: i32) -> bool {
    winning_key(tree, wanted, 0).is_some()
}

pub fn is_careful(tree: &Fide, step: shakmaty::Move) -> bool {
    !takes_at_once(&tree.after(step), SERIOUS_LOSS + taken(step))
}

fn wins(tree: &Fide, wanted: i32, moves: u8) -> bool {
    wanted <= 0 || winning_key(tree, wanted, moves).is_some()
}

/// A first move that seems to win `wanted` by so many forcing moves and then a capture.
pub fn winning_key(tree: &Fide, wanted: i32, moves: u8) -> Option<shakmaty::Move> {
    let capture =
        tree.noisy_moves().into_iter().find(|&step| taken(step) >= wanted && gain(tree.board(), step) >= wanted);
    if capture.is_some() || moves == 0 {
        return capture;
    }
    let gives_check = tree.gives_check_fn();
    let enemies = tree.board().by_color(!tree.mover_colour());
    tree.legal_moves().into_iter().find(|&step| {
        let is_forcing = step.is_capture() || gives_check(step);
        let after = tree.after(step);
        // A quiet move must make a threat from a safe square, and only the capture may follow it.
        if !is_forcing && (moves < 2 || gain(tree.board(), step) < 0 || !threatens_a_piece(&after, enemies)) {
            return false;
        }
        let mut replies = after.legal_moves();
        replies.sort_unstable_by_key(|&reply| -taken(reply));
        let moves_left = if is_forcing { moves - 1 } else { 0 };
        replies.into_iter().all(|reply| wins(&after.after(reply), wanted - taken(step) + taken(reply), moves_left))
    })
}

fn threatens_a_piece(tree: &Fide, enemies: shakmaty::Bitboard) -> bool {
    let board = tree.board();
    let pieces = enemies & !board.pawns() & !board.kings();
    pieces.into_iter().any(|square| at_stake(board, square) >= SERIOUS_LOSS)
}

/// Whether the mover is threatened, and seems to have only one or two moves that lose nothing.
pub fn is_hard_pressed(tree: &Fide) -> bool {
    let is_open_to = |enemy: &Fide, wanted| enemy.has_mate_in_one() || wins(enemy, wanted, 1);
    let holds = |step: &shakmaty::Move| !is_open_to(&tree.after(*step), SERIOUS_LOSS + taken(*step));
    tree.after_pass().is_some_and(|passed| is_open_to(&passed, SERIOUS_LOSS))
        && (1..=2).contains(&tree.legal_moves().into_iter().filter(holds).take(3).count())
}

/// A mate within so many moves that are all checks, with the longest defence found. It gives up when the budget is spent.
pub fn checking_mate(tree: &Fide, moves: u8, budget: &mut u32) -> Option<Vec<Move>> {
    let gives_check = tree.gives_check_fn();
    let mut checks = tree.legal_moves().into_iter().filter(|&step| gives_check(step));
    checks.find_map(|check| mate_starting_with(tree, check, moves, budget))
}

fn mate_starting_with(tree: &Fide, check: shakmaty::Move, moves: u8, budget: &mut u32) -> Option<Vec<Move>> {
    *budget = budget.checked_sub(1)?;
    let after = tree.after(check);
    let mut replies = after.legal_moves();
    replies.sort_by_key(|&reply| -taken(reply));
    let mut longest = Vec::new();
    for reply in replies {
        if moves <= 1 {
            return None;
        }
        let rest = checking_mate(&after.after(reply), moves - 1, budget)?;
        if rest.len() >= longest.len() {
            longest = [vec![Fide::plain(reply)], rest].concat();
        }
    }
    Some([vec![Fide::plain(check)], longest].concat())
}
