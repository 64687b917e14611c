//! The best few moves of a position, each with its line. Each is a search of its own, so any engine can give them.

use super::{Effort, Engine, EngineName, EngineQuery, ScoredLine};
use crate::rules::Game;
use crate::search::Meter;
use std::cmp::Reverse;

#[derive(Clone, Default)]
pub struct TopLines {
    /// `None` until the first answer.
    pub engine: Option<EngineName>,
    /// The best first.
    pub lines: Vec<ScoredLine>,
    /// Every legal move has a line, or the game is over.
    is_exhausted: bool,
}

impl TopLines {
    pub fn has(&self, count: usize) -> bool {
        self.is_exhausted || self.lines.len() >= count
    }

    /// With the best of the moves that have no line yet.
    pub async fn with_next(mut self, game: &Game, engine: &Engine, meter: &Meter) -> TopLines {
        let mut query = EngineQuery::judge(game.clone(), Effort::Deep);
        for found in &self.lines {
            query = query.without(found.line[0]);
        }
        let mut answer = engine.ask(&[query], meter).await;
        // Two engines' scores cannot be compared, so the new one starts again.
        if self.engine.as_ref().is_some_and(|earlier| *earlier != answer.engine) {
            return TopLines::default();
        }
        self.engine = Some(answer.engine);
        match answer.lines.pop().filter(|next| !next.line.is_empty()) {
            Some(next) => self.lines.push(next),
            None => self.is_exhausted = true,
        }
        self.lines.sort_by_key(|found| Reverse(found.score));
        self
    }
}
