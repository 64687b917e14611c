//! Opponents that play FIDE chess as people of a rating do. A model of people's moves proposes, and a search takes
//! odds away from the moves that it sees lose: deeper and more firmly as the rating rises.

pub(super) mod features;
#[cfg(not(target_arch = "wasm32"))]
pub mod fit;
mod frozen_eval;
mod net;
mod resigning;
mod technique;

use super::{Best, Level, Meter, Plan, chances, scores, think};
use crate::rules::fide::Fide;
use crate::rules::{Game, Move, Position, Tree};
use serde::{Deserialize, Serialize};

/// The moves that are thought about at all.
const CANDIDATES: usize = 8;
/// For the search of all the candidates together.
const CANDIDATE_NODES: u64 = 400_000;
const RATING_POINTS_PER_LEVEL: u16 = 280;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Rung(u16);

impl From<u16> for Rung {
    fn from(rating: u16) -> Rung {
        Rung(rating.clamp(Rung::LOWEST, Rung::HIGHEST))
    }
}

impl From<Rung> for u16 {
    fn from(rung: Rung) -> u16 {
        rung.0
    }
}

#[derive(Clone, Copy)]
struct Manner {
    depth: u8,
    /// Above 1, unlikely moves come more often than the model has them.
    temperature: f32,
    /// What each point of winning chances that a move loses takes off the logarithm of its odds.
    care: f32,
}

/// At 600, 800 and so on to 2000.
const MANNERS: [Manner; 8] = [
    Manner { depth: 1, temperature: 2.1, care: 0.0 },
    Manner { depth: 1, temperature: 1.65, care: 0.0 },
    Manner { depth: 2, temperature: 1.32, care: 0.0 },
    Manner { depth: 2, temperature: 1.14, care: 0.006 },
    Manner { depth: 2, temperature: 1.02, care: 0.02 },
    Manner { depth: 3, temperature: 0.9, care: 0.04 },
    Manner { depth: 4, temperature: 0.78, care: 0.06 },
    Manner { depth: 5, temperature: 0.62, care: 0.2 },
];

#[derive(Clone, Copy)]
struct WeightedMove {
    tree_move: shakmaty::Move,
    logit: f32,
}

impl Rung {
    pub const LOWEST: u16 = 600;
    pub const HIGHEST: u16 = 2000;
    const APART: u16 = 200;

    pub fn ladder() -> impl Iterator<Item = Rung> {
        (Rung::LOWEST..=Rung::HIGHEST).step_by(Rung::APART.into()).map(Rung)
    }

    pub fn near(rating: u16) -> Rung {
        (rating.saturating_add(Rung::APART / 2) / Rung::APART * Rung::APART).into()
    }

    /// Stands in for it in XiangQi, of which the model knows nothing.
    pub fn level(self) -> Level {
        (1 + ((self.0 - Rung::LOWEST) / RATING_POINTS_PER_LEVEL) as u8).into()
    }

    fn manner(self) -> Manner {
        let above = self.0 - Rung::LOWEST;
        let low = MANNERS[usize::from(above / Rung::APART)];
        let high = MANNERS[usize::from(above.div_ceil(Rung::APART))];
        let between =
            |low: f32, high: f32| low + (high - low) * f32::from(above % Rung::APART) / f32::from(Rung::APART);
        Manner {
            depth: low.depth,
            temperature: between(low.temperature, high.temperature),
            care: between(low.care, high.care),
        }
    }

    /// Each legal move with the model's logit for it. `None` in XiangQi, or with no legal move.
    async fn weighted_moves(self, game: &Game, meter: &Meter) -> Option<Vec<WeightedMove>> {
        let Position::Fide(tree) = game.position() else { return None };
        let inputs = features::model_inputs(game, self.0, meter).await?;
        let logits = net::FITTED.logits(&inputs);
        Some(
            tree.legal_moves()
                .into_iter()
                .zip(logits)
                .map(|(tree_move, logit)| WeightedMove { tree_move, logit })
                .collect(),
        )
    }

    /// Each legal FIDE move with its odds by the model alone, the likeliest first.
    #[cfg(not(target_arch = "wasm32"))]
    pub async fn odds(self, game: &Game, meter: &Meter) -> Vec<(Move, f32)> {
        let mut moves = self.weighted_moves(game, meter).await.unwrap_or_default();
        keep_likeliest(&mut moves, usize::MAX);
        let logits: Vec<f32> = moves.iter().map(|weighted| weighted.logit).collect();
        moves.iter().map(|weighted| Fide::plain(weighted.tree_move)).zip(net::softmax(&logits)).collect()
    }

    /// The likelier half of a usual position's FIDE moves, drawn by their odds with no search to correct them.
    pub async fn draw_moves(self, game: &Game, seed: u64, meter: &Meter) -> Vec<Move> {
        let Some(mut moves) = self.weighted_moves(game, meter).await else { return Vec::new() };
        let mut random = fastrand::Rng::with_seed(seed);
        // Sorting by the logit plus Gumbel noise is drawing without replacement.
        for weighted in &mut moves {
            weighted.logit -= (-random.f32().max(1e-9).ln()).ln();
        }
        keep_likeliest(&mut moves, 2 * CANDIDATES);
        moves.iter().map(|weighted| Fide::plain(weighted.tree_move)).collect()
    }

    /// The FIDE moves that it might play, each with its chance.
    pub async fn candidates(self, game: &Game, meter: &Meter) -> Vec<(Best, f32)> {
        let sound_moves = self.moves_by_technique(game, meter).await;
        if sound_moves.is_none()
            && let Some(best) = self.finishing_move(game, meter).await
        {
            return vec![(best, 1.0)];
        }
        let manner = self.manner();
        let Some(mut candidates) = self.weighted_moves(game, meter).await else { return Vec::new() };
        if let Some(sound_moves) = sound_moves {
            candidates.retain(|candidate| sound_moves.contains(&Fide::plain(candidate.tree_move)));
        }
        keep_likeliest(&mut candidates, CANDIDATES);
        let moves: Vec<shakmaty::Move> = candidates.iter().map(|candidate| candidate.tree_move).collect();
        let plan = Plan { depth: manner.depth, ..Plan::strongest(CANDIDATE_NODES) };
        let scores = scores(game, &moves, plan, meter).await;
        let mut logits = Vec::with_capacity(candidates.len());
        let mut choices = Vec::with_capacity(candidates.len());
        for (candidate, &score) in candidates.iter().zip(&scores) {
            let mv = Fide::plain(candidate.tree_move);
            logits.push(candidate.logit / manner.temperature + manner.care * utility(score));
            choices.push(Best { mv, score, depth: manner.depth, line: vec![mv] });
        }
        choices.into_iter().zip(net::softmax(&logits)).collect()
    }

    /// A move drawn by its odds, or with no `seed` the likeliest. `None` if there is no legal move.
    pub async fn choose(self, game: &Game, seed: Option<u64>, meter: &Meter) -> Option<Best> {
        let Position::Fide(tree) = game.position() else {
            return think(game, self.level().plan(game, seed.unwrap_or(0)), meter).await;
        };
        let (choices, probabilities): (Vec<Best>, Vec<f32>) = self.candidates(game, meter).await.into_iter().unzip();
        let index = match seed {
            Some(seed) => draw_index(&probabilities, seed ^ tree.key() ^ game.moves().len() as u64),
            None => {
                (0..probabilities.len()).max_by(|&one, &other| probabilities[one].total_cmp(&probabilities[other]))?
            }
        };
        choices.into_iter().nth(index)
    }
}

/// Leaves the likeliest first.
fn keep_likeliest(moves: &mut Vec<WeightedMove>, count: usize) {
    moves.sort_by(|one, other| other.logit.total_cmp(&one.logit));
    moves.truncate(count);
}

/// The winning chances, and a point for each pawn: once a game is decided the chances stand still.
fn utility(score: i32) -> f32 {
    chances(score) + score.clamp(-2000, 2000) as f32 / 100.0
}

fn draw_index(probabilities: &[f32], seed: u64) -> usize {
    let mut left = fastrand::Rng::with_seed(seed).f32();
    for (index, probability) in probabilities.iter().enumerate() {
        left -= probability;
        if left < 0.0 {
            return index;
        }
    }
    0
}
