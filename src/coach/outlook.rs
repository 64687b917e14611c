//! The one judgement of the coach and the review: how a position stands, and how much a move gives away.

use crate::rules::{Game, Move};
use crate::search::{Meter, Plan, chances, think, think_without, worth};
use serde::{Deserialize, Serialize};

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
pub struct Outlook {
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
    let mut recent =
        game.plies().rev().take(game.position().quiet_plies() as usize).map(|(position, _)| position.key());
    let mut seen = std::collections::HashSet::from([game.position().key()]);
    if recent.all(|key| seen.insert(key)) { Game::new(game.position().clone()) } else { game.clone() }
}

impl Outlook {
    pub async fn of(game: &Game, scrutiny: Scrutiny, meter: &Meter) -> Outlook {
        let plan = Plan::keen(scrutiny.nodes());
        if game.status().is_over() {
            return Outlook { score: worth(game, plan, meter).await, line: Vec::new(), scrutiny };
        }
        let best = think(&remembered(game), plan, meter).await;
        let (score, line) = best.map(|best| (best.score, best.line)).unwrap_or_default();
        Outlook { score, line, scrutiny }
    }

    /// Of a position whose `played` move leads to `after`: the better of that move and the best of the rest.
    pub async fn doubting(game: &Game, played: Move, after: &Outlook, scrutiny: Scrutiny, meter: &Meter) -> Outlook {
        let other = think_without(&remembered(game), played, Plan::keen(scrutiny.nodes()), meter).await;
        let (score, line) = match other.filter(|other| other.score > -after.score) {
            Some(other) => (other.score, other.line),
            None => (-after.score, [&[played], after.line.as_slice()].concat()),
        };
        Outlook { score, line, scrutiny }
    }

    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub fn chances(&self) -> f32 {
        Outlook::chances_of(self.score)
    }

    pub fn chances_of(score: i32) -> f32 {
        let lead = score.abs().min(1000);
        let between = |pair: &[(i32, i32)]| {
            let ((low, from), (high, to)) = (pair[0], pair[1]);
            (lead <= high).then(|| from + (to - from) * (lead - low) / (high - low))
        };
        chances(score.signum() * SCALE.windows(2).find_map(between).unwrap_or(lead))
    }

    /// The points of winning chances that the move from here to `after` loses.
    pub fn loss(&self, after: &Outlook) -> f32 {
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
