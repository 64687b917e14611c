//! What a table is waiting for the computer to work out.

use crate::coach::{Finding, examine};
use crate::play::{Hold, Seat, Table};
use crate::rules::Move;
use crate::search::{Plan, Task, think, worth};

pub enum Thought {
    /// The coach's objection to the last move, if it has one.
    Examined(Option<Box<Finding>>),
    DrawTaken(bool),
    Reply(Option<Move>),
}

/// The question that the table's state puts, if any. An outside engine's move is not asked for here.
pub fn begin(table: &Table, seed: u64) -> Option<Task<Thought>> {
    let game = table.game().clone();
    if matches!(table.hold(), Some(Hold::Examining | Hold::Warned)) {
        let (before, mv) = game.plies().next_back().map(|(before, mv)| (before.clone(), mv))?;
        return Some(Task::new(
            |meter| async move { Thought::Examined(examine(&before, mv, &meter).await.map(Box::new)) },
        ));
    }
    if !table.awaits_move() {
        return None;
    }
    if table.offer().is_some_and(|side| !matches!(table.seat(!side), Seat::Person | Seat::Link | Seat::Server)) {
        // It takes a draw when it stands worse, or when a level game has gone on long enough.
        let margin = if game.moves().len() >= 60 { -30 } else { 150 };
        return Some(Task::new(|meter| async move {
            Thought::DrawTaken(worth(&game, Plan::strongest(40_000), &meter).await >= margin)
        }));
    }
    let seat = Some(table.seat(table.turn())).filter(|seat| matches!(seat, Seat::BuiltIn(_) | Seat::Rated(_)))?;
    Some(Task::new(|meter| async move {
        let best = match seat {
            Seat::BuiltIn(level) => think(&game, level.plan(&game, seed), &meter).await,
            Seat::Rated(rung) => rung.choose(&game, Some(seed), &meter).await,
            _ => None,
        };
        Thought::Reply(best.map(|best| best.mv))
    }))
}
