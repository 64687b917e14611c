//! The questions that the opponent and the coach put to the alpha-beta search.

use super::alpha_beta::Search;
use super::eval::StaticEval;
use super::score::final_score;
use super::{Best, Meter, Plan};
use crate::rules::fide::Fide;
use crate::rules::{Game, Move, Position, Tree};

/// `None` if there is no legal move.
pub async fn think(game: &Game, plan: Plan, meter: &Meter) -> Option<Best> {
    think_among(game, &|_| true, plan, meter, &mut |_| {}).await
}

/// The best of the other moves.
pub async fn think_without(game: &Game, barred: Move, plan: Plan, meter: &Meter) -> Option<Best> {
    think_among(game, &|mv| mv != barred, plan, meter, &mut |_| {}).await
}

/// The best of the moves that are `allowed`. `report` is given the best at each depth.
pub async fn think_among(
    game: &Game,
    allowed: &dyn Fn(Move) -> bool,
    plan: Plan,
    meter: &Meter,
    report: &mut dyn FnMut(&Best),
) -> Option<Best> {
    match game.position() {
        Position::Fide(tree) => {
            let mut search = Search::new(game, plan, plan.evaluator.for_fide(), meter);
            search.best_move(tree, game, allowed, report).await
        }
        Position::Xiangqi(tree) => {
            let mut search = Search::new(game, plan, plan.evaluator.for_xiangqi(), meter);
            search.best_move(tree, game, allowed, report).await
        }
    }
}

/// Each of these FIDE moves' own score, at the greatest depth to which all of them could be searched.
pub async fn scores(game: &Game, moves: &[<Fide as Tree>::TreeMove], plan: Plan, meter: &Meter) -> Vec<i32> {
    scores_with(plan.evaluator.for_fide(), game, moves, plan, meter).await
}

/// As [`scores`], with `eval` in place of the plan's evaluator.
pub async fn scores_with(
    eval: StaticEval<Fide>,
    game: &Game,
    moves: &[<Fide as Tree>::TreeMove],
    plan: Plan,
    meter: &Meter,
) -> Vec<i32> {
    let Position::Fide(tree) = game.position() else { return Vec::new() };
    let mut search = Search::new(game, plan, eval, meter);
    search.score_each(tree, moves).await
}

/// The score of a game for the side to move, finished or not.
pub async fn worth(game: &Game, plan: Plan, meter: &Meter) -> i32 {
    match final_score(game) {
        Some(score) => score,
        None => think(game, plan, meter).await.map_or(0, |best| best.score),
    }
}
