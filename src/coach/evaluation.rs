//! The one judgement of the coach and the review: how a position stands, and how much a move gives away.

use crate::rules::{Game, Move};
use crate::search::{Meter, Plan, chances, think, think_without, worth};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// A lead beyond this adds nothing to the winning chances.
pub const DECISIVE_SCORE: i32 = 1000;
/// What a mate counts for where scores are added or subtracted.
pub const MATE_AS_MATERIAL: i32 = 1500;

/// How hard a position has been looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scrutiny {
    Glance,
    Close,
    /// The move that was played looked bad, so the others have been searched without it.
    Doubted,
    /// As those two, with less time, for the coach.
    Brief,
    BrieflyDoubted,
    /// And with more time, to be sure of a blunder.
    Deep,
    DeeplyDoubted,
}

impl Scrutiny {
    fn nodes(self) -> u64 {
        match self {
            Scrutiny::Glance => 20_000,
            Scrutiny::Brief | Scrutiny::BrieflyDoubted => 100_000,
            Scrutiny::Close | Scrutiny::Doubted => 160_000,
            Scrutiny::Deep | Scrutiny::DeeplyDoubted => 350_000,
        }
    }

    pub fn is_doubted(self) -> bool {
        matches!(self, Scrutiny::BrieflyDoubted | Scrutiny::Doubted | Scrutiny::DeeplyDoubted)
    }
}

/// For the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: i32,
    /// Empty where the game is over.
    pub line: Vec<Move>,
    pub scrutiny: Scrutiny,
}

/// Our scores, each with what Stockfish 15 says of such positions in club games. The formula for chances was made for its
/// scores, in which a clear lead counts for more.
const SCALE: [(i32, i32); 5] = [(0, 0), (100, 120), (250, 370), (500, 550), (1000, 1000)];

/// The search calls any repetition a draw, so it is told of the past only once a position has come twice.
fn remembered(game: &Game) -> Game {
    let mut seen = HashSet::from([game.position().key()]);
    for (position, _) in game.plies().rev().take(game.position().quiet_plies() as usize) {
        if !seen.insert(position.key()) {
            return game.clone();
        }
    }
    Game::new(game.position().clone())
}

/// A lead of at most `DECISIVE_SCORE`, interpolated on `SCALE`.
fn on_stockfish_scale(lead: i32) -> i32 {
    for pair in SCALE.windows(2) {
        let (our_low, their_low) = pair[0];
        let (our_high, their_high) = pair[1];
        if lead <= our_high {
            return their_low + (their_high - their_low) * (lead - our_low) / (our_high - our_low);
        }
    }
    lead
}

impl Evaluation {
    pub async fn of(game: &Game, scrutiny: Scrutiny, meter: &Meter) -> Evaluation {
        let plan = Plan::strongest(scrutiny.nodes());
        if game.status().is_over() {
            return Evaluation { score: worth(game, plan, meter).await, line: Vec::new(), scrutiny };
        }
        let best = think(&remembered(game), plan, meter).await;
        let (score, line) = best.map(|best| (best.score, best.line)).unwrap_or_default();
        Evaluation { score, line, scrutiny }
    }

    /// Of a position whose `played` move leads to `after`: the better of that move and the best of the rest.
    pub async fn doubting(
        game: &Game,
        played: Move,
        after: &Evaluation,
        scrutiny: Scrutiny,
        meter: &Meter,
    ) -> Evaluation {
        let other = think_without(&remembered(game), played, Plan::strongest(scrutiny.nodes()), meter).await;
        match other {
            Some(other) if other.score > -after.score => Evaluation { score: other.score, line: other.line, scrutiny },
            _ => Evaluation { score: -after.score, line: [&[played], after.line.as_slice()].concat(), scrutiny },
        }
    }

    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The score, with a mate as `MATE_AS_MATERIAL`.
    pub(super) fn capped_score(&self) -> i32 {
        self.score.clamp(-MATE_AS_MATERIAL, MATE_AS_MATERIAL)
    }

    pub fn chances(&self) -> f32 {
        Evaluation::chances_of(self.score)
    }

    pub fn chances_of(score: i32) -> f32 {
        let lead = score.abs().min(DECISIVE_SCORE);
        chances(score.signum() * on_stockfish_scale(lead))
    }

    /// The points of winning chances that the move from here to `after` loses.
    pub fn loss(&self, after: &Evaluation) -> f32 {
        (self.chances() + after.chances() - 100.0).max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Of a move other than the best.
    pub fn of_loss(loss: f32) -> Grade {
        match loss {
            15.0.. => Grade::Blunder,
            10.0.. => Grade::Mistake,
            5.0.. => Grade::Inaccuracy,
            _ => Grade::Good,
        }
    }
}

/// Lichess's formula, from 0 to 100.
pub fn accuracy(loss: f32) -> f32 {
    (103.1668 * (-0.04354 * loss).exp() - 3.1669).clamp(0.0, 100.0)
}
