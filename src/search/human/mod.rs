//! Opponents that play FIDE chess as people of a rating do. A model of people's moves proposes, and a search takes
//! odds away from the moves that it sees lose: deeper and more firmly as the rating rises.

mod features;
#[cfg(not(target_arch = "wasm32"))]
pub mod fit;
mod net;

use super::{Best, Level, Meter, Plan, chances, scores, think};
use crate::rules::{Game, Move, Position, Role, Tree};
use serde::{Deserialize, Serialize};

/// The moves that are thought about at all.
const CANDIDATES: usize = 8;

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

struct Manner {
    depth: u8,
    /// Above 1, unlikely moves come more often than the model has them.
    temperature: f32,
    /// What each point of winning chances that a move loses takes off the logarithm of its odds.
    care: f32,
}

/// At 600, 800 and so on to 2000.
const MANNERS: [(u8, f32, f32); 8] = [
    (1, 2.1, 0.0),
    (1, 1.65, 0.0),
    (2, 1.32, 0.0),
    (2, 1.14, 0.006),
    (2, 1.02, 0.02),
    (3, 0.9, 0.04),
    (4, 0.78, 0.06),
    (5, 0.62, 0.2),
];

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
        (1 + ((self.0 - Rung::LOWEST) / 280) as u8).into()
    }

    fn manner(self) -> Manner {
        let above = self.0 - Rung::LOWEST;
        let [low, high] = [above / Rung::APART, above.div_ceil(Rung::APART)].map(|at| MANNERS[usize::from(at)]);
        let between =
            |low: f32, high: f32| low + (high - low) * f32::from(above % Rung::APART) / f32::from(Rung::APART);
        Manner { depth: low.0, temperature: between(low.1, high.1), care: between(low.2, high.2) }
    }

    /// The likelier half of a usual position's FIDE moves, drawn by their odds with no search to correct them.
    pub async fn draw_moves(self, game: &Game, seed: u64, meter: &Meter) -> Vec<Move> {
        let Some(noticed) = features::notice(game, self.0, meter).await else { return Vec::new() };
        let mut random = fastrand::Rng::with_seed(seed);
        let logits = net::FITTED.weigh(&noticed).into_iter().map(|(_, logit)| logit);
        // Sorting by the logit plus Gumbel noise is drawing without replacement.
        let drawn = |(mv, logit): (Move, f32)| (logit - (-random.f32().max(1e-9).ln()).ln(), mv);
        let mut moves: Vec<(f32, Move)> = noticed.moves.iter().map(|it| it.0).zip(logits).map(drawn).collect();
        moves.sort_by(|one, other| other.0.total_cmp(&one.0));
        moves.into_iter().take(2 * CANDIDATES).map(|(_, mv)| mv).collect()
    }

    /// A move drawn by its odds, or with no `seed` the likeliest. `None` if there is no legal move.
    pub async fn choose(self, game: &Game, seed: Option<u64>, meter: &Meter) -> Option<Best> {
        let Position::Fide(tree) = game.position() else {
            return think(game, self.level().plan(game, seed.unwrap_or(0)), meter).await;
        };
        let (manner, diagram) = (self.manner(), game.position().diagram());
        // People resign rather than be mated with a bare king, so the games teach the model little of how it is done.
        let is_piece = |square| !matches!(diagram.role_at(square), Some(Role::General | Role::Soldier));
        if !diagram.army(!diagram.turn).any(is_piece) && diagram.balance(diagram.turn) >= 700 {
            return think(game, Plan::strongest(u64::from(self.0) * 40), meter).await;
        }
        let noticed = features::notice(game, self.0, meter).await?;
        let weighed = net::FITTED.weigh(&noticed);
        let mut moves: Vec<_> = tree.steps().into_iter().zip(weighed.into_iter().map(|(_, logit)| logit)).collect();
        moves.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (steps, logits): (Vec<_>, Vec<f32>) = moves.into_iter().take(CANDIDATES).unzip();
        let scores = scores(game, &steps, Plan { depth: manner.depth, ..Plan::strongest(400_000) }, meter).await;
        // Once a game is decided the chances stand still, and material has to count for itself.
        let worth = |score: i32| chances(score) + score.clamp(-2000, 2000) as f32 / 100.0;
        let corrected = |(logit, &score): (&f32, &i32)| logit / manner.temperature + manner.care * worth(score);
        let odds = net::softmax(&logits.iter().zip(&scores).map(corrected).collect::<Vec<f32>>());
        let index = match seed {
            None => (0..odds.len()).max_by(|&one, &other| odds[one].total_cmp(&odds[other]))?,
            Some(seed) => {
                let mut left = fastrand::Rng::with_seed(seed ^ tree.key() ^ game.moves().len() as u64).f32();
                let is_drawn = |share: &f32| {
                    left -= share;
                    left < 0.0
                };
                odds.iter().position(is_drawn).unwrap_or(0)
            }
        };
        let mv = crate::rules::fide::Fide::plain(steps[index]);
        Some(Best { mv, score: scores[index], depth: manner.depth, line: vec![mv] })
    }
}
