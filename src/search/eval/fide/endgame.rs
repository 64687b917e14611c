//! The evaluation with the knowledge of endings, which would only slow a search of the middle game.

use super::{material, non_pawn_material};
use crate::rules::fide::Fide;
use crate::search::basic_draw::BasicDraw;
use crate::search::ending::{Ending, Win, probe};

/// Less than a new queen is worth, so that the pawn is promoted.
const WON_PAWN_ENDING: i32 = 800;
const PER_MOVE_TO_PROMOTION: i32 = -10;
const BASIC_DRAW_DIVISOR: i32 = 32;
/// Two pawns or more against a bare king must count for no less than one that wins.
const PAWNS_AGAINST_A_BARE_KING: i32 = 500;

pub fn evaluate(tree: &Fide) -> i32 {
    let board = tree.board();
    let us = tree.mover_colour();
    if board.pawns().any()
        && let Some(ending) = probe(tree)
    {
        return match ending {
            Ending::Won(Win::Promotes(moves) | Win::Mates(moves)) => {
                material(tree).signum() * (WON_PAWN_ENDING + PER_MOVE_TO_PROMOTION * i32::from(moves))
            }
            Ending::Drawn => 0,
        };
    }
    let score = super::evaluate(tree);
    let leader = if score > 0 { us } else { !us };
    if BasicDraw::of(board, leader).is_some() {
        return score / BASIC_DRAW_DIVISOR;
    }
    if non_pawn_material(board, us) + non_pawn_material(board, !us) > 0 {
        return score;
    }
    if board.by_color(!leader).count() == 1 {
        return score + score.signum() * PAWNS_AGAINST_A_BARE_KING;
    }
    // With no pieces left, an extra pawn nearly always decides.
    score + material(tree)
}
