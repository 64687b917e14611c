//! When a rung gives up.

use super::Rung;
use crate::rules::{Game, Position, Rules};
use crate::search::{Meter, Plan, mate_distance, worth};

/// How people of a rating lose, in the club games that the model is fitted on.
struct Loser {
    rating: u16,
    /// Of their lost games, those that end before mate.
    resigned_percent: u8,
    /// The median of what they are then behind, in pawns, where that is a piece or more.
    deficit: i32,
}

/// Those who play the rungs below these are beginners, and need the practice of giving mate.
const LOSERS: [Loser; 5] = [
    Loser { rating: 1200, resigned_percent: 54, deficit: 9 },
    Loser { rating: 1400, resigned_percent: 63, deficit: 7 },
    Loser { rating: 1600, resigned_percent: 70, deficit: 6 },
    Loser { rating: 1800, resigned_percent: 71, deficit: 6 },
    Loser { rating: 2000, resigned_percent: 81, deficit: 5 },
];

/// It plays on for a few moves, in case the piece is given back.
const PLIES_BEHIND: usize = 6;
const NODES: u64 = 30_000;
/// A mate that is this near is left to be given.
const MATE_TO_BE_SHOWN: i32 = 4;

impl Rung {
    /// Whether it resigns in place of moving. `seed` decides whether this is a game that it would resign at all. A game
    /// from a set position is practice of that position, and is played to its end.
    pub async fn resigns(self, game: &Game, seed: u64, meter: &Meter) -> bool {
        let Some(loser) = LOSERS.iter().rfind(|loser| loser.rating <= self.0) else { return false };
        let side = game.position().turn();
        let margin = -100 * loser.deficit;
        let is_far_behind = |position: &Position| position.diagram().balance(side) <= margin;
        let is_from_the_start = game.plies().next().is_some_and(|(start, _)| start.is_opening(Rules::Fide));
        let has_been_behind = game.plies().rev().take(PLIES_BEHIND).all(|(position, _)| is_far_behind(position));
        let would_resign = fastrand::Rng::with_seed(seed).u8(..100) < loser.resigned_percent;
        if !is_from_the_start || !has_been_behind || !would_resign {
            return false;
        }
        let score = worth(game, Plan::expert(game.position(), NODES, meter).await, meter).await;
        score <= margin && mate_distance(score).is_none_or(|moves| -moves > MATE_TO_BE_SHOWN)
    }
}
