//! Judges a move that is to win material, or to lose none, by a short search that counts only material.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use crate::activity::Note;
use crate::content::lesson::Aim;
use crate::rules::{Differences, Game, Move, eyes};
use crate::search::{Meter, Plan, think};

/// A fork collects its gain with the next move, and a sacrifice and then a fork with the one after.
const MOST_MOVES_TO_COLLECT: usize = 2;

/// `gain` is what the move must win, in centipawns.
pub async fn judge_by_material(game: &Game, mv: Move, aim: &Aim, gain: i32, meter: &Meter) -> MoveJudgement {
    let position = game.position();
    let learner = position.turn();
    let next = game_after(game, &[mv]);
    let wanted = position.diagram().balance(learner) + gain;
    let reply = if next.status().is_over() { None } else { think(&next, Plan::material(4), meter).await };
    let Some(reply) = reply else {
        let draw_is_enough = wanted <= 0 && gain == 0;
        let judgement = if next.status().winner() == Some(learner) || (next.status().is_drawn() && draw_is_enough) {
            MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [])
        } else {
            MoveJudgement::new(MoveOutcome::Wrong(Vec::new()), []).with_habits(eyes::of_result(next.position()))
        };
        return judgement.with_status_of(&next);
    };
    let reached = -reply.score;
    let diagram = next.position().diagram();
    if reached < wanted {
        let reply_captures = diagram.taken_by(reply.mv).is_some();
        // Where nothing was won, any reply would do, and showing one would teach nothing.
        if gain > 0 && !reply_captures && reached >= wanted - gain {
            return MoveJudgement::wrong(Note::Missed(aim.clone()));
        }
        let habits = if reply_captures { eyes::of_path(&diagram, reply.mv) } else { Differences::NONE };
        let notes = [Note::Missed(aim.clone()), Note::Answered(Box::new(position.clone()), mv, reply.mv)];
        return MoveJudgement::new(MoveOutcome::Wrong(vec![reply.mv]), notes).with_habits(habits);
    }
    let gain_is_to_come = gain > 0 && diagram.balance(learner) < wanted;
    let shown = if gain_is_to_come { line_to_capture(next, reply.mv, meter).await } else { None };
    MoveJudgement::new(MoveOutcome::Solved(shown.unwrap_or_default()), [Note::Right])
}

/// The moves from the reply to the capture that collects a gain.
async fn line_to_capture(mut game: Game, mut reply: Move, meter: &Meter) -> Option<Vec<Move>> {
    let mut line = Vec::new();
    for _ in 0..MOST_MOVES_TO_COLLECT {
        game.replay(reply);
        let follow_up = think(&game, Plan::material(3), meter).await?.mv;
        line.extend([reply, follow_up]);
        if game.position().diagram().taken_by(follow_up).is_some() {
            return Some(line);
        }
        game.replay(follow_up);
        reply = think(&game, Plan::material(2), meter).await?.mv;
    }
    None
}
