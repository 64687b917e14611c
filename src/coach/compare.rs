//! How a move compares with a line that is known to be good.

use super::evaluation::{EvaluatedMove, Evaluation, MATE_AS_MATERIAL, Scrutiny};
use super::finding::{Finding, Lapse};
use super::line::{Line, PAWN};
use super::{Coach, diagnosis};
use crate::engine::EngineQuery;
use crate::rules::{Game, Move};
use crate::search::{Meter, mate_distance};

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

/// A known line and another move, each evaluated for the side that has the choice.
struct Rivals<'a> {
    game: &'a Game,
    mv: Move,
    known: Evaluation,
    tried: Evaluation,
    /// Of the position after the other move.
    reply: Evaluation,
}

fn mates(evaluation: &Evaluation) -> bool {
    mate_distance(evaluation.score).is_some_and(|moves| moves >= 0) && evaluation.score > 0
}

impl<'a> Rivals<'a> {
    /// The point of a sacrifice may lie beyond the search, and a line may go on with replies that are not the best. So the
    /// line is judged after its first move, unless its end is clearly better.
    async fn of(game: &'a Game, mv: Move, line: &[Move], coach: &Coach, meter: &Meter) -> Rivals<'a> {
        let scrutiny = Scrutiny::Brief;
        let ways = [line, &line[..line.len().min(1)], &[mv]];
        let queries = ways.map(|moves| {
            let mut end = game.clone();
            for &mv in moves {
                end.replay(mv);
            }
            EngineQuery::judge(end, scrutiny.effort())
        });
        let answer = coach.engine.ask(&queries, meter).await;
        let ends: Vec<Evaluation> = answer.lines.into_iter().map(|found| Evaluation::new(found, scrutiny)).collect();
        let from_the_start = |way: usize| {
            ways[way].iter().rev().fold(ends[way].clone(), |evaluation, &mv| evaluation.backed_up(mv, scrutiny))
        };
        let whole = from_the_start(0);
        let first = from_the_start(1);
        let known = if whole.score > first.score + CLEARLY_HIGHER_SCORE { whole } else { first };
        Rivals { game, mv, known, tried: from_the_start(2), reply: ends[2].clone() }
    }

    fn material_won(&self, evaluation: &Evaluation) -> i32 {
        Line::new(self.game.position(), &evaluation.line).map_or(0, |line| line.played_out().won())
    }

    /// The mate or the material that the move gives away, if it does.
    async fn punishment(&self, coach: &Coach, meter: &Meter) -> Option<Box<Finding>> {
        let evaluated = EvaluatedMove { game: self.game, played: self.mv, evaluation: &self.known, reply: &self.reply };
        let finding = diagnosis::explain(&evaluated, coach.unmastered, meter).await?;
        matches!(finding.lapse, Lapse::AllowsMate(_) | Lapse::LosesMaterial).then(|| Box::new(finding))
    }
}

pub async fn compare(game: &Game, mv: Move, line: &[Move], coach: &Coach, meter: &Meter) -> Comparison {
    let rivals = Rivals::of(game, mv, line, coach, meter).await;
    let Rivals { known, tried, reply, .. } = &rivals;
    let loss = known.chances() - tried.chances();
    let cost = known.score.min(MATE_AS_MATERIAL) - tried.score.min(MATE_AS_MATERIAL);
    if (loss <= -CLEARLY_APART && cost <= -CLEARLY_HIGHER_SCORE) || (mates(tried) && !mates(known)) {
        return Comparison::Better;
    }
    if loss < ABOUT_AS_GOOD && cost < 2 * PAWN {
        let known_wins = rivals.material_won(known);
        let wins_too = mates(tried) || (known_wins >= 2 * PAWN && rivals.material_won(tried) >= known_wins - PAWN);
        return if wins_too { Comparison::AsStrong } else { Comparison::AsSound };
    }
    match rivals.punishment(coach, meter).await {
        Some(finding) if loss >= CLEARLY_APART || finding.is_glaring() => Comparison::Punished(finding),
        _ if loss < CLEARLY_APART || tried.chances() >= WINNING => Comparison::Good,
        _ => Comparison::Answered(reply.best()),
    }
}

/// Of a move that is known to be a mistake, whether or not this engine can see it: `Punished` or `Answered`.
pub async fn refute(game: &Game, mv: Move, line: &[Move], coach: &Coach, meter: &Meter) -> Comparison {
    let rivals = Rivals::of(game, mv, line, coach, meter).await;
    let is_seen = rivals.known.swing(&rivals.reply) >= ABOUT_AS_GOOD;
    match rivals.punishment(coach, meter).await {
        Some(finding) if is_seen => Comparison::Punished(finding),
        _ => Comparison::Answered(rivals.reply.best()),
    }
}
