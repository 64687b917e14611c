//! What got better on the way to a grade. It claims nothing that chance would explain.

use super::{Day, GameSummary, Progress, Sitting, Trend};
use crate::coach::Grade;

/// A game in which the learner made fewer moves had little room for a blunder.
const FEWEST_MOVES: u32 = 10;
/// The first games of the stretch are compared with as many at its end.
const FEWEST_GAMES: usize = 3;
const MOST_GAMES: usize = 10;
const LEAST_RISE: u16 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Improvement {
    /// With practice, since the pass before.
    pub days: usize,
    /// Only a clear fall.
    pub blunders: Option<Trend>,
    /// The game rating at the start and at the end, if it rose.
    pub rating: Option<[u16; 2]>,
}

fn blunders_in(games: &[&GameSummary]) -> usize {
    let mistakes = games.iter().flat_map(|game| &game.mistakes);
    mistakes.filter(|mistake| Grade::of_loss(mistake.lost.into()) == Grade::Blunder).count()
}

/// Only a rated game is sure to be whole, and played with no help and no move taken back.
fn is_comparable(game: &GameSummary, progress: &Progress) -> bool {
    let moves: u32 = game.phases.iter().map(|phase| phase.moves).sum();
    moves >= FEWEST_MOVES && progress.rated_game(&game.game).is_some()
}

impl Improvement {
    /// Only what came before the pass counts.
    pub fn up_to<'a>(pass: &Sitting, progress: &Progress, games: impl Iterator<Item = &'a GameSummary>) -> Improvement {
        let earlier_passes = progress.grades.passes().map(|sitting| sitting.at).filter(|&at| at < pass.at);
        let start = earlier_passes.max().unwrap_or(0);
        let is_within = |at: i64| start < at && at <= pass.at;

        let mut games: Vec<&GameSummary> =
            games.filter(|game| is_within(game.played_at) && is_comparable(game, progress)).collect();
        games.sort_by_key(|game| game.played_at);
        let span = (games.len() / 2).min(MOST_GAMES);
        let trend = Trend {
            games: span,
            earlier: blunders_in(&games[..span]),
            later: blunders_in(&games[games.len() - span..]),
        };
        let has_fallen = span >= FEWEST_GAMES && trend.later < trend.earlier && trend.is_clear();

        // The rating before any game is a guess, so a rise is measured from a rating that games have made.
        let history = &progress.game_ratings;
        let made = history.iter().skip(FEWEST_GAMES - 1).filter(|point| point.at <= pass.at);
        let first = made.clone().rfind(|point| point.at <= start).or(made.clone().next());
        let rating = first.zip(made.clone().next_back()).map(|(first, last)| [first.rating, last.rating]);

        Improvement {
            days: progress.days_between(Day::of(start), Day::of(pass.at)),
            blunders: has_fallen.then_some(trend),
            rating: rating.filter(|[first, last]| *last >= first + LEAST_RISE),
        }
    }
}
