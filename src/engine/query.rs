//! What is asked of the engine, and what it answers. All of it is plain data.

use crate::rules::{Game, Move, Side};
use crate::search::{chances, mate_distance};

/// A win that a table has proved scores a little less than this, and far more than any search's estimate.
pub(super) const TABLE_WIN: i32 = 20_000;
pub(super) const HIGHEST_ESTIMATE: i32 = 10_000;

/// Whether the side to move has a mate, or a win by the tables.
pub fn is_proved_win(score: i32) -> bool {
    score > HIGHEST_ESTIMATE
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Glance,
    /// For an answer that the learner waits for.
    Brief,
    Close,
    Deep,
}

impl Effort {
    /// For the built-in search.
    pub(super) fn nodes(self) -> u64 {
        match self {
            Effort::Glance => 20_000,
            Effort::Brief => 100_000,
            Effort::Close => 160_000,
            Effort::Deep => 350_000,
        }
    }

    /// For a UCI engine. The nodes end a search that explodes, at the same point on every run.
    pub(super) fn uci_limits(self) -> &'static str {
        match self {
            Effort::Glance => "depth 9 nodes 20000",
            Effort::Brief => "depth 11 nodes 30000",
            Effort::Close => "depth 12 nodes 70000",
            Effort::Deep => "depth 16 nodes 300000",
        }
    }
}

#[derive(Clone, Debug)]
pub struct EngineQuery {
    pub game: Game,
    pub effort: Effort,
    /// The moves to choose from, if not all.
    pub among: Option<Vec<Move>>,
    /// An engine that is told the game's past takes any repetition for a draw. That makes it a better player, and a
    /// worse judge: a mate is no less forced after a position has come twice.
    pub avoids_repeating: bool,
}

impl EngineQuery {
    /// How a game's present position stands.
    pub fn judge(game: Game, effort: Effort) -> EngineQuery {
        EngineQuery { game, effort, among: None, avoids_repeating: false }
    }

    /// The move to play in it.
    pub fn play(game: Game, effort: Effort) -> EngineQuery {
        EngineQuery { avoids_repeating: true, ..EngineQuery::judge(game, effort) }
    }

    pub fn without(self, barred: Move) -> EngineQuery {
        let among = self.moves().into_iter().filter(|&mv| mv != barred).collect();
        EngineQuery { among: Some(among), ..self }
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.among.clone().unwrap_or_else(|| self.game.position().moves())
    }

    /// As much of the game as the search is to know. UCI has no null move.
    pub(super) fn game_as_told(&self) -> Game {
        if self.avoids_repeating && !self.game.moves().contains(&Move::NULL) {
            self.game.clone()
        } else {
            Game::new(self.game.position().clone())
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoredLine {
    /// For the side to move, in hundredths of a pawn on Stockfish's scale, with mates as `search` scores them.
    pub score: i32,
    /// Empty if there is no move to make.
    pub line: Vec<Move>,
}

impl ScoredLine {
    /// Positive if the side to move gives it.
    pub fn moves_to_mate(&self) -> Option<i32> {
        mate_distance(self.score)
    }

    pub fn whites_chances(&self, mover: Side) -> f32 {
        chances(if mover == Side::White { self.score } else { -self.score })
    }

    /// From White's side, as analysis boards write it: `+0.3`, `#-2`, or `+-` for a win by the tables.
    pub fn written_score(&self, mover: Side) -> String {
        let sign = if mover == Side::White { 1 } else { -1 };
        let for_white = self.score * sign;
        match self.moves_to_mate() {
            Some(moves) => format!("#{}", moves * sign),
            None if is_proved_win(for_white) => "+-".to_owned(),
            None if is_proved_win(-for_white) => "-+".to_owned(),
            None => format!("{:+.1}", for_white as f32 / 100.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct EngineName(pub(super) String);

impl EngineName {
    const BUILT_IN: &str = "XingHua";

    pub fn built_in() -> EngineName {
        EngineName(EngineName::BUILT_IN.to_owned())
    }

    pub fn is_built_in(&self) -> bool {
        self.0 == EngineName::BUILT_IN
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

pub struct EngineAnswer {
    pub engine: EngineName,
    /// One for each query.
    pub lines: Vec<ScoredLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineFault {
    /// It could not be started, with the system's reason.
    Missing(String),
    Crashed,
    Hung,
    Illegal(String),
}
