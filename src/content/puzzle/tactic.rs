//! Whether a position holds a sound tactic: one move, far better than any other, at each of the solver's turns
//! up to the capture that ends it.

use crate::coach::{Line, best_capture};
use crate::rules::{Game, Move, Position};
use crate::search::{Best, Meter, Plan, chances, mate_distance, on_stockfish_scale, think, think_without};
use std::ops::RangeInclusive;

/// Each search is repeated with more nodes, so that most positions are refused cheaply.
const SEARCHES: [u64; 2] = [4_000, 36_000];
/// A last look at the first move alone. A quiet move that keeps the tactic in hand often shows only at this depth.
const CONFIRMATION: u64 = 170_000;
/// In points of winning chances: how far the next best move must fall short.
const APART: f32 = 20.0;
/// In plies.
const LONGEST: usize = 7;

/// The solver's winning chances after the key of a winning tactic.
const CHANCES_AFTER_KEY: RangeInclusive<f32> = 68.0..=100.0;
/// And after each later move of it.
const CHANCES_LATER: RangeInclusive<f32> = 66.0..=100.0;
/// And after a defence.
const CHANCES_AFTER_DEFENCE: RangeInclusive<f32> = 40.0..=68.0;

/// In centipawns: a solver whose second best move scores more would be winning without the tactic.
const BEST_WITHOUT_TACTIC: i32 = 80;
/// In centipawns: how far ahead a tactic must leave the solver.
pub const LEAST_GAIN: i32 = 200;
/// In centipawns: a line is not cut while so much is still to be won.
const GAIN_STILL_TO_COME: i32 = 300;

struct TwoBest {
    best: Best,
    second: Best,
}

fn chances_of(score: i32) -> f32 {
    chances(on_stockfish_scale(score))
}

impl TwoBest {
    /// `None` unless the best move leaves such `chances`, without a mate for either side.
    async fn search(position: &Position, chances: RangeInclusive<f32>, nodes: u64, meter: &Meter) -> Option<TwoBest> {
        let game = Game::new(position.clone());
        let best = think(&game, Plan::strongest(nodes), meter).await?;
        if mate_distance(best.score).is_some() || !chances.contains(&chances_of(best.score)) {
            return None;
        }
        let second = think_without(&game, best.mv, Plan::strongest(nodes * 2 / 3), meter).await?;
        Some(TwoBest { best, second })
    }

    fn are_apart(&self) -> bool {
        chances_of(self.best.score) - chances_of(self.second.score) >= APART
    }
}

/// An expected line, cut at the solver's move that makes the gain plain, if it leaves them two pawns up.
pub fn gaining(start: &Position, expected: &[Move]) -> Option<Vec<Move>> {
    let line = Line::new(start, expected)?.settled();
    let deficit = start.diagram().balance(start.turn()).min(0);
    let won_in_all = line.won();
    let is_plain_after = |&plies: &usize| {
        let recaptured = best_capture(&line.positions[plies]).map_or(0, |(_, gain)| gain);
        let kept = line.won_by(plies) - recaptured;
        line.steps[plies - 1].is_capture()
            && kept + deficit >= LEAST_GAIN
            && (0..GAIN_STILL_TO_COME).contains(&(won_in_all - kept))
    };
    let plies = (1..=line.steps.len().min(LONGEST)).step_by(2).find(is_plain_after)?;
    Some(line.cut(plies).moves())
}

/// The line that wins material for a solver who would not be winning without it.
pub async fn winning(start: &Position, meter: &Meter) -> Option<Vec<Move>> {
    let mut line = Vec::new();
    for nodes in SEARCHES {
        let key = only_winning_move(start, nodes, meter).await?;
        line = gaining(start, &key.line)?;
        let mut position = start.clone();
        for ply in (2..line.len()).step_by(2) {
            position = position.after(line[ply - 2])?.after(line[ply - 1])?;
            let choices = TwoBest::search(&position, CHANCES_LATER, nodes / 4, meter).await?;
            if choices.best.mv != line[ply] {
                return None;
            }
            // A pinned or trapped piece can often be taken later, or another way. The exercise accepts such a move.
            let is_last = ply + 1 == line.len();
            if !is_last && !choices.are_apart() {
                return None;
            }
        }
    }
    let key = only_winning_move(start, CONFIRMATION, meter).await?;
    (key.mv == line[0]).then_some(line)
}

async fn only_winning_move(start: &Position, nodes: u64, meter: &Meter) -> Option<Best> {
    let choices = TwoBest::search(start, CHANCES_AFTER_KEY, nodes, meter).await?;
    let is_alone = choices.are_apart() && choices.second.score <= BEST_WITHOUT_TACTIC;
    is_alone.then_some(choices.best)
}

/// Whether the other side, if it could move again, would mate or win two pawns' worth.
async fn is_threatened(start: &Position, nodes: u64, meter: &Meter) -> bool {
    let mut diagram = start.diagram();
    diagram.turn = !diagram.turn;
    diagram.en_passant = None;
    let Ok(passed) = Position::new(&diagram) else { return false };
    let threat = think(&Game::new(passed.clone()), Plan::strongest(nodes), meter).await;
    let Some(threat) = threat else { return false };
    mate_distance(threat.score).is_some_and(|moves| moves > 0) || gaining(&passed, &threat.line).is_some()
}

/// The one quiet move that meets a real threat, and keeps the game about level.
pub async fn saving(start: &Position, meter: &Meter) -> Option<Vec<Move>> {
    let mut key = None;
    for nodes in [1_500, 8_000, CONFIRMATION] {
        let choices = TwoBest::search(start, CHANCES_AFTER_DEFENCE, nodes, meter).await?;
        let best = choices.best.mv;
        let is_quiet = start.diagram().taken_by(best).is_none();
        let is_steady = key.is_none_or(|key| key == best);
        if !choices.are_apart() || !is_quiet || !is_steady {
            return None;
        }
        if !is_threatened(start, nodes.min(SEARCHES[0]), meter).await {
            return None;
        }
        key = Some(best);
    }
    key.map(|key| vec![key])
}
