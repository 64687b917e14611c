//! An outside UCI engine that is asked about one position at a time, and started when first needed.

use crate::notation::fen;
use crate::play::Clock;
use crate::rules::{Game, Move};
use crate::search::external::{Engine, EngineAnalysis, EngineFault, Time};

/// The engine's time for a move where there is no clock.
const MOVE_MILLISECONDS: i64 = 1000;

#[derive(Default)]
pub struct Outside {
    engine: Option<Engine>,
    /// It has been asked about the present position.
    asked: bool,
    fault: Option<EngineFault>,
}

impl Outside {
    /// The position has changed, so no answer to the last question may come.
    pub fn withdraw(&mut self) {
        self.asked = false;
        if let Some(engine) = &mut self.engine {
            engine.withdraw();
        }
    }

    pub fn fault(&self) -> Option<&EngineFault> {
        self.fault.as_ref()
    }

    pub fn analysis(&self) -> Option<&EngineAnalysis> {
        self.engine.as_ref()?.analysis.as_ref()
    }

    /// Whether `poll` still has work on the present position.
    pub fn is_due(&self) -> bool {
        self.fault.is_none() && (!self.asked || self.engine.as_ref().is_some_and(Engine::is_busy))
    }

    /// Gives the engine's move, once.
    pub fn poll(&mut self, program: &str, game: &Game, clock: Option<&Clock>) -> Option<Move> {
        if self.fault.is_some() {
            return None;
        }
        match self.try_poll(program, game, clock) {
            Ok(answer) => answer,
            Err(fault) => {
                *self = Outside { fault: Some(fault), ..Outside::default() };
                None
            }
        }
    }

    fn try_poll(&mut self, program: &str, game: &Game, clock: Option<&Clock>) -> Result<Option<Move>, EngineFault> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            empty => empty.insert(Engine::start(program)?),
        };
        if !self.asked {
            self.asked = true;
            // UCI has no null move, so a record with one is given by its position alone.
            let bare = Game::new(game.position().clone());
            let game = if game.moves().contains(&Move::NULL) { &bare } else { game };
            let start = game.plies().next().map_or(game.position(), |(start, _)| start);
            let time = match clock {
                Some(clock) => Time::Clocks(clock.left(), clock.increment()),
                None => Time::Move(MOVE_MILLISECONDS),
            };
            engine.ask(&fen::write(start), game, time);
        }
        engine.poll()
    }
}
