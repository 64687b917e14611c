//! What a table is waiting for the computer to work out.

use crate::coach::{Coach, CoachTask, Finding, appraise};
use crate::play::{Hold, Seat, Table};
use crate::rules::Move;
use crate::search::{Plan, think, worth};

/// The computer takes a draw when it stands worse, or when a level game has gone on long enough. The margins are the
/// least score, in centipawns, that the side which offers must have.
const DRAW_MARGIN: i32 = 150;
const LATE_DRAW_MARGIN: i32 = -30;
const LONG_GAME_PLIES: usize = 60;

pub enum Thought {
    /// The coach's objection to the last move, if it has one.
    Examined(Option<Box<Finding>>),
    DrawTaken(bool),
    Reply(Option<Move>),
    Resigns,
}

/// The question that the table's state puts, if any. An outside engine's move is not asked for here. Where two
/// people play, the mover is not known to be the learner.
pub fn begin(table: &Table, seed: u64, has_a_learner: bool) -> Option<CoachTask<Thought>> {
    let mut game = table.game().clone();
    if matches!(table.hold(), Some(Hold::Examining | Hold::Warned)) {
        let played = game.undo()?;
        return Some(CoachTask::new(async move |coach, meter| {
            let coach = if has_a_learner { coach.clone() } else { Coach::of_strangers(coach.engine.clone()) };
            let finding = appraise(&game, played, &coach, meter).await.and_then(|remark| remark.finding);
            Thought::Examined(finding.map(Box::new))
        }));
    }
    if !table.awaits_move() {
        return None;
    }
    if table.offer().is_some_and(|side| !matches!(table.seat(!side), Seat::Person | Seat::Link | Seat::Server)) {
        let margin = if game.moves().len() >= LONG_GAME_PLIES { LATE_DRAW_MARGIN } else { DRAW_MARGIN };
        return Some(CoachTask::new(async move |_, meter| {
            Thought::DrawTaken(worth(&game, Plan::strongest(40_000), meter).await >= margin)
        }));
    }
    match table.seat(table.turn()) {
        Seat::BuiltIn(level) => Some(CoachTask::new(async move |_, meter| {
            let best = think(&game, level.plan(&game, seed), meter).await;
            Thought::Reply(best.map(|best| best.mv))
        })),
        Seat::Rated(rung) => Some(CoachTask::new(async move |_, meter| {
            if rung.resigns(&game, seed, meter).await {
                return Thought::Resigns;
            }
            let best = rung.choose(&game, Some(seed), meter).await;
            Thought::Reply(best.map(|best| best.mv))
        })),
        _ => None,
    }
}
