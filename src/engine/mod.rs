//! The judge: how good a position is, and its best line. That is Stockfish where there is one, and else our own search,
//! which also takes over from an engine that fails. Why a move is bad is the coach's business.

mod built_in;
#[cfg(not(target_arch = "wasm32"))]
mod discovery;
mod known;
mod opponent;
#[cfg(not(target_arch = "wasm32"))]
mod process;
mod query;
#[cfg(test)]
mod tests;
mod top_lines;
mod uci;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use opponent::{ThinkingTime, UciOpponent};
pub use query::{Effort, EngineAnswer, EngineFault, EngineName, EngineQuery, ScoredLine, is_proved_win};
pub use top_lines::TopLines;

#[cfg(not(target_arch = "wasm32"))]
use process as link;
#[cfg(target_arch = "wasm32")]
use worker as link;

use crate::rules::Rules;
use crate::search::Meter;
use known::PreparedQuery;
use link::UciLink;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    BuiltIn,
    /// A Stockfish, if one is found.
    Automatic,
    Program(PathBuf),
}

impl EngineChoice {
    /// The program in the settings, if there is one, outranks a Stockfish that is found.
    pub fn with_setting(&self, program: &str) -> EngineChoice {
        if *self == EngineChoice::Automatic && !program.is_empty() {
            EngineChoice::Program(program.into())
        } else {
            self.clone()
        }
    }

    fn program(&self) -> Option<PathBuf> {
        match self {
            EngineChoice::BuiltIn => None,
            #[cfg(not(target_arch = "wasm32"))]
            EngineChoice::Automatic => discovery::find_stockfish(),
            #[cfg(target_arch = "wasm32")]
            EngineChoice::Automatic => Some(PathBuf::new()),
            EngineChoice::Program(program) => Some(program.clone()),
        }
    }
}

/// Wakes a sleeping window when an answer has come from another thread.
#[derive(Clone, Default)]
pub struct Alarm(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Alarm {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn ring(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}

#[derive(Default)]
struct EngineState {
    choice: EngineChoice,
    /// `None` for the built-in search, and after a fault.
    link: RefCell<Option<UciLink>>,
    untold_fault: Cell<Option<EngineFault>>,
    /// A front end that draws frames has one. It never waits, and it is woken by an answer.
    alarm: Option<Alarm>,
    /// Each task that waits for an answer from elsewhere holds a clone.
    waiting: Rc<()>,
}

/// A handle: its clones are the same engine. The default is the built-in search.
#[derive(Clone, Default)]
pub struct Engine(Rc<EngineState>);

impl Engine {
    pub fn new(choice: EngineChoice, alarm: Option<Alarm>) -> Engine {
        let link = choice.program().map(|program| UciLink::new(program, alarm.clone().unwrap_or_default()));
        Engine(Rc::new(EngineState { choice, link: RefCell::new(link), alarm, ..EngineState::default() }))
    }

    pub fn choice(&self) -> &EngineChoice {
        &self.0.choice
    }

    pub fn alarm(&self) -> Option<&Alarm> {
        self.0.alarm.as_ref()
    }

    /// Whether the next answer is expected from our own search.
    pub fn is_built_in(&self) -> bool {
        !self.0.link.borrow().as_ref().is_some_and(UciLink::is_usable)
    }

    /// Whether another thread or program is working on an answer.
    pub fn is_awaited(&self) -> bool {
        Rc::strong_count(&self.0.waiting) > 1
    }

    /// Why the built-in search has taken over. It is given once.
    pub fn take_fault(&self) -> Option<EngineFault> {
        self.0.untold_fault.take()
    }

    /// The queries are searched in order from an empty hash, so the same series always gets the same answer.
    pub async fn ask(&self, queries: &[EngineQuery], meter: &Meter) -> EngineAnswer {
        let is_fide = queries.iter().all(|query| query.game.rules() == Rules::Fide);
        self.answer(queries, is_fide, meter).await
    }

    /// For going on with work that the built-in search began.
    pub async fn ask_built_in(&self, queries: &[EngineQuery], meter: &Meter) -> EngineAnswer {
        self.answer(queries, false, meter).await
    }

    pub async fn ask_one(&self, query: EngineQuery, meter: &Meter) -> ScoredLine {
        self.ask(&[query], meter).await.lines.pop().unwrap_or_default()
    }

    async fn answer(&self, queries: &[EngineQuery], may_use_uci: bool, meter: &Meter) -> EngineAnswer {
        let mut prepared = Vec::new();
        for query in queries {
            prepared.push(PreparedQuery::of(query, meter).await);
        }
        let searches: Vec<EngineQuery> = prepared.iter().flat_map(PreparedQuery::searches).cloned().collect();
        let by_uci = if may_use_uci { self.search_by_uci(&searches, meter).await } else { None };
        let EngineAnswer { engine, lines } = match by_uci {
            Some(answer) => answer,
            None => {
                EngineAnswer { engine: EngineName::built_in(), lines: self.search_built_in(&searches, meter).await }
            }
        };
        let mut found = lines.into_iter();
        EngineAnswer { engine, lines: prepared.iter().map(|query| query.conclude(&mut found)).collect() }
    }

    async fn search_by_uci(&self, searches: &[EngineQuery], meter: &Meter) -> Option<EngineAnswer> {
        let commands = searches.iter().map(uci::search_commands).collect();
        let pending = self.0.link.borrow().as_ref().filter(|link| link.is_usable())?.send(commands, None);
        let _waiting = Rc::clone(&self.0.waiting);
        let may_wait = self.0.alarm.is_none();
        let transcript = meter.wait_for(|| pending.take(may_wait)).await;
        if transcript.is_err() && UciLink::MAY_RECOVER {
            return None;
        }
        match transcript.and_then(|transcript| uci::read_transcript(&transcript, searches)) {
            Ok(answer) => Some(answer),
            Err(fault) => {
                if self.0.link.take().is_some() {
                    self.0.untold_fault.set(Some(fault));
                }
                None
            }
        }
    }

    async fn search_built_in(&self, searches: &[EngineQuery], meter: &Meter) -> Vec<ScoredLine> {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(alarm) = &self.0.alarm {
            let _waiting = Rc::clone(&self.0.waiting);
            return built_in::search_on_a_thread(searches, alarm, meter).await;
        }
        built_in::search(searches, meter).await
    }
}
