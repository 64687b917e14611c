//! How a move compares with a line that is known to be good.

use super::evaluation::{DECISIVE_SCORE, Evaluation, MATE_AS_MATERIAL, Scrutiny};
use super::finding::{EvaluatedMove, Finding, Lapse};
use super::line::{Line, PAWN};
use crate::rules::{Game, Move};
use crate::search::{Ending, Meter, exact_moves, mate_distance};

#[derive(Clone, Debug)]
pub enum Comparison {
    Better,
    /// It too wins the material or gives the mate that the line does.
    AsStrong,
    /// It leaves about the same chances.
    AsSound,
    /// Worse, but no mistake, or still winning.
    Good,
    /// It loses material or allows mate.
    Punished(Box<Finding>),
    /// It lets the chance go: to this reply, unless it ends the game.
    Answered(Option<Move>),
}

/// Points of winning chances.
const ABOUT_AS_GOOD: f32 = 5.0;
const CLEARLY_APART: f32 = 10.0;
const WINNING: f32 = 75.0;
/// Hundredths of a pawn.
const CLEARLY_HIGHER_SCORE: i32 = 150;

/// For the side that makes the first of the moves, once they are all made.
async fn evaluate_after(game: &Game, moves: &[Move], meter: &Meter) -> Evaluation {
    let mut end = game.clone();
    for &mv in moves {
        end.replay(mv);
    }
    let mut rest = Evaluation::of(&end, Scrutiny::Glance, meter).await;
    if let Some((ending, exact)) = exact_moves(end.position(), meter).await
        && !end.status().is_over()
    {
        let lead = end.position().diagram().balance(end.position().turn()).signum();
        rest.score = if ending == Ending::Drawn { 0 } else { DECISIVE_SCORE * lead };
        rest.line = exact[..1].to_vec();
    }
    let score = if moves.len() % 2 == 1 { -rest.score } else { rest.score };
    Evaluation { score, line: [moves, &rest.line].concat(), ..rest }
}

/// The point of a sacrifice may lie beyond the search, and a line may go on with replies that are not the best. So the
/// line is judged after its first move, unless its end is clearly better.
async fn evaluate_line(game: &Game, line: &[Move], meter: &Meter) -> Evaluation {
    let first = evaluate_after(game, &line[..line.len().min(1)], meter).await;
    let last = evaluate_after(game, line, meter).await;
    if last.score > first.score + CLEARLY_HIGHER_SCORE { last } else { first }
}

fn mates(evaluation: &Evaluation) -> bool {
    mate_distance(evaluation.score).is_some_and(|moves| moves >= 0) && evaluation.score > 0
}

fn material_won(game: &Game, evaluation: &Evaluation) -> i32 {
    Line::new(game.position(), &evaluation.line).map_or(0, |line| line.settled().won())
}

pub async fn compare(game: &Game, mv: Move, line: &[Move], meter: &Meter) -> Comparison {
    let known = evaluate_line(game, line, meter).await;
    let tried = evaluate_after(game, &[mv], meter).await;
    let loss = known.chances() - tried.chances();
    let cost = known.score.min(MATE_AS_MATERIAL) - tried.score.min(MATE_AS_MATERIAL);
    if (loss <= -CLEARLY_APART && cost <= -CLEARLY_HIGHER_SCORE) || (mates(&tried) && !mates(&known)) {
        return Comparison::Better;
    }
    if loss < ABOUT_AS_GOOD && cost < 2 * PAWN {
        let known_wins = material_won(game, &known);
        let wins_too = mates(&tried) || (known_wins >= 2 * PAWN && material_won(game, &tried) >= known_wins - PAWN);
        return if wins_too { Comparison::AsStrong } else { Comparison::AsSound };
    }
    let reply = Evaluation { score: -tried.score, line: tried.line[1..].to_vec(), scrutiny: tried.scrutiny };
    let evaluated = EvaluatedMove { before: game.position(), played: mv, evaluation: &known, reply: &reply };
    let is_punished = |finding: &Finding| matches!(finding.lapse, Lapse::AllowsMate(_) | Lapse::LosesMaterial);
    match evaluated.explain(meter).await.filter(is_punished) {
        Some(finding) if loss >= CLEARLY_APART || finding.is_glaring() => Comparison::Punished(Box::new(finding)),
        _ if loss < CLEARLY_APART || tried.chances() >= WINNING => Comparison::Good,
        _ => Comparison::Answered(reply.best()),
    }
}
