//! The scale of scores: hundredths of a pawn or soldier for the side to move, with mates far beyond them.

use crate::rules::{Game, Tree};

pub const MATE: i32 = 100_000;
/// Beyond every score.
pub const INFINITY: i32 = 2 * MATE;
/// What a ply's delay takes off a mate: more than any noise, so that noise never puts a mate off.
pub const MATE_PLY: i32 = 400;

#[inline]
pub fn is_mate(score: i32) -> bool {
    score.abs() > MATE / 2
}

/// The moves to mate that a score stands for: positive if the mover gives it.
pub fn mate_distance(score: i32) -> Option<i32> {
    if !is_mate(score) {
        return None;
    }
    let plies = (MATE - score.abs() + MATE_PLY / 2) / MATE_PLY;
    Some((plies + 1) / 2 * score.signum())
}

/// The score of a mate that is so many plies away, for the side that gives it.
pub fn mate_score(plies: i32) -> i32 {
    MATE - MATE_PLY * plies
}

/// Our scores, each with what Stockfish 15 says of such positions in club games. The formula for chances was made for its
/// scores, in which a clear lead counts for more.
const SCALE: [(i32, i32); 5] = [(0, 0), (100, 120), (250, 370), (500, 550), (1000, 1000)];

/// A score of our search, interpolated on `SCALE`.
pub fn on_stockfish_scale(score: i32) -> i32 {
    let lead = score.abs();
    for pair in SCALE.windows(2) {
        let (our_low, their_low) = pair[0];
        let (our_high, their_high) = pair[1];
        if lead <= our_high {
            return score.signum() * (their_low + (their_high - their_low) * (lead - our_low) / (our_high - our_low));
        }
    }
    score
}

/// The winning chances that a FIDE score stands for, from 0 to 100, by Lichess's formula.
pub fn chances(score: i32) -> f32 {
    100.0 / (1.0 + (-0.003_682_08 * score.clamp(-1000, 1000) as f32).exp())
}

/// The score of a finished game for the side to move.
pub fn final_score(game: &Game) -> Option<i32> {
    let status = game.status();
    match status.winner() {
        Some(winner) if winner == game.position().turn() => Some(MATE),
        Some(_) => Some(-MATE),
        None if status.is_drawn() => Some(0),
        None => None,
    }
}

/// The score of a side that has no legal move, `ply` plies from the root.
pub fn no_move_score<T: Tree>(tree: &T, ply: usize) -> i32 {
    if tree.no_move_loses() { MATE_PLY * ply as i32 - MATE } else { 0 }
}
