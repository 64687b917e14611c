//! Judges a move that is to win material, or to lose none, by a short search that counts only material.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use crate::activity::{Note, Shortfall};
use crate::content::lesson::Aim;
use crate::rules::{Differences, Game, Move, Position, eyes};
use crate::search::{Best, Meter, Plan, think};

const CENTIPAWNS_PER_SOLDIER: i32 = 100;
/// A fork collects its gain with the next move, and a sacrifice and then a fork with the one after.
const MOST_FOLLOW_UPS: u8 = 2;

/// What a move must come to.
#[derive(Clone, Copy)]
pub struct MaterialTarget {
    /// The learner's lead, in centipawns.
    balance: i32,
    /// How many more moves the learner is asked for, if the gain is not in hand after this one.
    follow_ups: u8,
}

impl MaterialTarget {
    /// `None` for an aim that is not about material.
    pub fn of(aim: &Aim, position: &Position) -> Option<MaterialTarget> {
        let balance = position.diagram().balance(position.turn());
        match *aim {
            Aim::Win(soldiers) => {
                let gain = CENTIPAWNS_PER_SOLDIER * i32::from(soldiers);
                Some(MaterialTarget { balance: balance + gain, follow_ups: MOST_FOLLOW_UPS })
            }
            Aim::FollowUp { balance, moves } => Some(MaterialTarget { balance, follow_ups: moves.saturating_sub(1) }),
            Aim::Safe => Some(MaterialTarget { balance, follow_ups: 0 }),
            _ => None,
        }
    }

    pub fn follow_up(self) -> Option<Aim> {
        (self.follow_ups > 0).then_some(Aim::FollowUp { balance: self.balance, moves: self.follow_ups })
    }
}

pub async fn judge_by_material(game: &Game, mv: Move, target: MaterialTarget, meter: &Meter) -> MoveJudgement {
    let position = game.position();
    let learner = position.turn();
    let next = game_after(game, &[mv]);
    let is_to_gain = target.balance > position.diagram().balance(learner);
    let reply = if next.status().is_over() { None } else { think(&next, Plan::material(4), meter).await };
    let Some(reply) = reply else {
        let draw_is_enough = target.balance <= 0 && !is_to_gain;
        let judgement = if next.status().winner() == Some(learner) || (next.status().is_drawn() && draw_is_enough) {
            MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [])
        } else {
            MoveJudgement::new(MoveOutcome::Wrong(Vec::new()), []).with_habits(eyes::of_result(next.position()))
        };
        return judgement.with_status_of(&next);
    };
    if -reply.score < target.balance {
        return judge_shortfall(game, mv, &reply, is_to_gain, meter).await;
    }
    let end = game_after(&next, &[reply.mv]);
    let is_in_hand = end.position().diagram().balance(learner) >= target.balance;
    if is_in_hand || target.follow_ups == 0 || end.status().is_over() {
        MoveJudgement::right()
    } else {
        MoveJudgement::new(MoveOutcome::Continues(reply.mv), [Note::GoOn])
    }
}

async fn judge_shortfall(game: &Game, mv: Move, reply: &Best, is_to_gain: bool, meter: &Meter) -> MoveJudgement {
    let position = game.position();
    let next = game_after(game, &[mv]);
    let diagram = next.position().diagram();
    let reply_captures = diagram.taken_by(reply.mv).is_some();
    let habits = if reply_captures { eyes::of_path(&diagram, reply.mv) } else { Differences::NONE };
    let before = Box::new(position.clone());
    let refuted = MoveOutcome::Wrong(vec![reply.mv]);
    if !is_to_gain {
        let notes = [Note::Missed(Aim::Safe), Note::Answered(before, mv, reply.mv)];
        return MoveJudgement::new(refuted, notes).with_habits(habits);
    }
    let gain = -reply.score - position.diagram().balance(position.turn());
    let shortfall = if gain < 0 {
        Shortfall::Loses(reply.mv)
    } else if gain >= CENTIPAWNS_PER_SOLDIER {
        Shortfall::WinsLess(reply.mv)
    } else if is_forcing(position, mv, meter).await {
        Shortfall::Parried(reply.mv)
    } else {
        // Any reply would do, and showing one would teach nothing.
        return MoveJudgement::wrong(Note::FallsShort(before, mv, Shortfall::NoThreat));
    };
    MoveJudgement::new(refuted, [Note::FallsShort(before, mv, shortfall)]).with_habits(habits)
}

/// Whether it captures or checks, or makes possible a move that would win something.
async fn is_forcing(position: &Position, mv: Move, meter: &Meter) -> bool {
    let diagram = position.diagram();
    if diagram.taken_by(mv).is_some() {
        return true;
    }
    let Some(passed) = position.after(mv).and_then(|after| after.after_pass()) else { return true };
    let threat = think(&Game::for_problem(&passed), Plan::material(3), meter).await;
    threat.is_some_and(|threat| threat.score > diagram.balance(position.turn()) && diagram.allows(threat.mv).is_err())
}
