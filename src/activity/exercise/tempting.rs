//! The wrong moves that a step's author should give a reason for.

use super::aim::judge_move;
use crate::coach::Coach;
use crate::content::lesson::{Aim, Drill, Step};
use crate::rules::Move;
use crate::search::{Meter, Rung};

/// The likeliest wrong move is always looked at, and the next if it has this share of the wrong moves' odds.
const MOST_WRONG_MOVES: usize = 2;
const NOTABLE_SHARE: f32 = 0.2;

/// Among the first moves that people of this rating are likeliest to get wrong, those with neither a plain refutation
/// nor a written reason. The built-in judge gives the same list on every device.
pub async fn unexplained_moves(step: &Step, rating: Rung, meter: &Meter) -> Vec<Move> {
    let Drill::Play(game, aim @ (Aim::Win(_) | Aim::Best(_))) = &step.drill else { return Vec::new() };
    let coach = Coach::default();
    let has_reason = |mv| step.tempting.iter().any(|entry| entry.after.is_empty() && entry.moves.contains(&mv));
    let mut unexplained = Vec::new();
    let mut wrong_moves = 0;
    let mut wrong_odds = 1.0;
    for (mv, odds) in rating.odds(game, meter).await {
        if wrong_moves == MOST_WRONG_MOVES || (wrong_moves > 0 && odds < NOTABLE_SHARE * wrong_odds) {
            break;
        }
        if !has_reason(mv) {
            let judgement = judge_move(game, mv, aim, &coach, meter).await;
            if judgement.is_right() {
                wrong_odds -= odds;
                continue;
            }
            if judgement.wants_a_reason() {
                unexplained.push(mv);
            }
        }
        wrong_moves += 1;
    }
    unexplained
}
