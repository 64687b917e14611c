//! An outside UCI engine as the opponent in one game. It is started when first needed, and ends with its handle.

use super::link::{PendingSeries, UciLink};
use super::query::{Effort, EngineFault, EngineQuery};
use super::{Alarm, uci};
use crate::rules::{Game, Move};
use std::time::Duration;

/// In milliseconds.
#[derive(Clone, Copy)]
pub enum ThinkingTime {
    Move(i64),
    /// White's first, and the increment.
    Clocks([i64; 2], i64),
}

#[derive(Default)]
pub struct UciOpponent {
    pending: Option<PendingSeries>,
    link: Option<UciLink>,
    fault: Option<EngineFault>,
}

impl UciOpponent {
    /// The position has changed, so no answer to the last question may come.
    pub fn withdraw(&mut self) {
        self.pending = None;
    }

    pub fn fault(&self) -> Option<&EngineFault> {
        self.fault.as_ref()
    }

    /// Gives the engine's move, once it has come.
    pub fn poll(&mut self, program: &str, game: &Game, time: ThinkingTime) -> Option<Move> {
        if self.fault.is_some() {
            return None;
        }
        let link = self.link.get_or_insert_with(|| UciLink::new(program.into(), Alarm::default()));
        let transcript = self.pending.get_or_insert_with(|| ask(link, game, time)).take(false)?;
        self.pending = None;
        let best_move = transcript.and_then(|transcript| {
            let words = transcript.lines().find_map(|line| line.strip_prefix("bestmove"));
            uci::read_best_move(game.position(), words.unwrap_or_default())
        });
        if let Err(fault) = &best_move {
            self.fault = Some(fault.clone());
            self.link = None;
        }
        best_move.ok()
    }
}

fn ask(link: &UciLink, game: &Game, time: ThinkingTime) -> PendingSeries {
    let limits = match time {
        ThinkingTime::Move(milliseconds) => format!("movetime {milliseconds}"),
        ThinkingTime::Clocks([white, black], increment) => {
            format!("wtime {white} btime {black} winc {increment} binc {increment}")
        }
    };
    let most_milliseconds = match time {
        ThinkingTime::Move(milliseconds) => milliseconds,
        ThinkingTime::Clocks(clocks, _) => clocks[game.position().turn() as usize],
    };
    let position = uci::position_command(&EngineQuery::play(game.clone(), Effort::Deep));
    let thinking_time = Duration::from_millis(most_milliseconds.max(0).unsigned_abs());
    link.send(vec![format!("{position}\ngo {limits}")], Some(thinking_time))
}
