//! What is known without a search, and outranks one: the end of a game, repetitions, the three-man tables and the basic
//! draws. It holds for every engine.

use super::query::{EngineQuery, ScoredLine, TABLE_WIN};
use crate::rules::{FIFTY_MOVES_IN_PLIES, Game, Move, Position};
use crate::search::{BasicDraw, Ending, Meter, Win, ending, exact_moves, final_score, mate_score};
use std::collections::HashSet;

/// Small networks give a dead draw up to about a pawn. An engine that sees more has found something.
const MOST_FOR_A_BASIC_DRAW: i32 = 150;
const EXACT_LINE_PLIES: usize = 9;

/// What a search's score is worth.
#[derive(Clone, Copy)]
enum ScoreRule {
    Stands,
    /// The other side can claim a draw.
    AtMostADraw,
    Drawn,
}

/// A query, split into what is known and the searches that are still needed.
#[derive(Default)]
pub struct PreparedQuery {
    known: Option<ScoredLine>,
    searches: Vec<(EngineQuery, ScoreRule)>,
    /// Whatever the best move may be, a draw can be claimed.
    is_claimable: bool,
}

/// The positions whose next occurrence is the third.
fn seen_twice(game: &Game) -> HashSet<u64> {
    let mut seen = HashSet::from([game.position().key()]);
    let reversible = game.plies().rev().take(game.position().quiet_plies() as usize);
    reversible.map(|(position, _)| position.key()).filter(|&key| !seen.insert(key)).collect()
}

/// The moves of a position, by what a third occurrence has to do with them.
#[derive(Default)]
struct Repetitions {
    repeating: Vec<Move>,
    /// After these the other side can repeat.
    allowing: Vec<Move>,
    free: Vec<Move>,
}

impl Repetitions {
    fn of(game: &Game, moves: Vec<Move>) -> Repetitions {
        let twice = seen_twice(game);
        if twice.is_empty() {
            return Repetitions { free: moves, ..Repetitions::default() };
        }
        let mut sorted = Repetitions::default();
        for mv in moves {
            let Some(after) = game.position().after(mv) else { continue };
            let repeats = |reply| after.after(reply).is_some_and(|next| twice.contains(&next.key()));
            if twice.contains(&after.key()) {
                sorted.repeating.push(mv);
            } else if after.moves().into_iter().any(repeats) {
                sorted.allowing.push(mv);
            } else {
                sorted.free.push(mv);
            }
        }
        sorted
    }
}

/// The exact score of the move that has led to `after`.
async fn exact_score(after: &Position, meter: &Meter) -> i32 {
    let Some(Ending::Won(win)) = ending(after, meter).await else { return 0 };
    let is_stronger = after.diagram().army(after.turn()).count() == 1;
    let score = match win {
        Win::Promotes(moves) => TABLE_WIN - i32::from(moves),
        Win::Mates(moves) => {
            let plies_after = 2 * i32::from(moves) - i32::from(!is_stronger);
            let is_in_time = after.quiet_plies() as i32 + plies_after <= FIFTY_MOVES_IN_PLIES as i32;
            if is_in_time { mate_score(plies_after + 1) } else { 0 }
        }
    };
    if is_stronger { score } else { -score }
}

async fn exact_line(start: &Position, first: Move, meter: &Meter) -> Vec<Move> {
    let mut line = vec![first];
    let mut next = start.after(first);
    while line.len() < EXACT_LINE_PLIES
        && let Some(position) = next
        && let Some((_, moves)) = exact_moves(&position, meter).await
    {
        line.push(moves[0]);
        next = position.after(moves[0]);
    }
    line
}

impl PreparedQuery {
    pub async fn of(query: &EngineQuery, meter: &Meter) -> PreparedQuery {
        let game = &query.game;
        let status = game.status();
        let mut prepared = PreparedQuery { is_claimable: status.is_claimable(), ..PreparedQuery::default() };
        if status.is_over() {
            prepared.known = final_score(game).map(|score| ScoredLine { score, line: Vec::new() });
            return prepared;
        }
        let Repetitions { repeating, allowing, free } = Repetitions::of(game, query.moves());
        prepared.known = repeating.first().map(|&mv| ScoredLine { score: 0, line: vec![mv] });
        prepared.add_search(query, allowing, ScoreRule::AtMostADraw);
        if ending(game.position(), meter).await.is_some() {
            prepared.add_exact(query, free, meter).await;
        } else {
            prepared.add_search(query, free, ScoreRule::Stands);
        }
        prepared
    }

    fn add_search(&mut self, query: &EngineQuery, moves: Vec<Move>, rule: ScoreRule) {
        if moves.is_empty() {
            return;
        }
        let are_all = moves.len() == query.game.position().moves().len();
        let among = if are_all { None } else { Some(moves) };
        self.searches.push((EngineQuery { among, ..query.clone() }, rule));
    }

    /// Among moves that all draw, a search chooses, so that the ending is still tried.
    async fn add_exact(&mut self, query: &EngineQuery, moves: Vec<Move>, meter: &Meter) {
        let position = query.game.position();
        let mut scored = Vec::new();
        for mv in moves {
            if let Some(after) = position.after(mv) {
                scored.push((exact_score(&after, meter).await, mv));
            }
        }
        let Some(score) = scored.iter().map(|&(score, _)| score).max() else { return };
        let best: Vec<Move> = scored.into_iter().filter(|&(other, _)| other == score).map(|(_, mv)| mv).collect();
        if score == 0 {
            self.add_search(query, best, ScoreRule::Drawn);
        } else if self.known.as_ref().is_none_or(|known| score > known.score) {
            self.known = Some(ScoredLine { score, line: exact_line(position, best[0], meter).await });
        }
    }

    pub fn searches(&self) -> impl Iterator<Item = &EngineQuery> {
        self.searches.iter().map(|(query, _)| query)
    }

    /// Takes from `found` the result of each of its searches. With no move to choose from, the line is empty.
    pub fn conclude(&self, found: &mut impl Iterator<Item = ScoredLine>) -> ScoredLine {
        let mut best = self.known.clone();
        for ((query, rule), ScoredLine { score, line }) in self.searches.iter().zip(found) {
            let score = match rule {
                _ if is_basic_draw(query.game.position(), score) => 0,
                ScoreRule::Stands => score,
                ScoreRule::AtMostADraw => score.min(0),
                ScoreRule::Drawn => 0,
            };
            if best.as_ref().is_none_or(|best| score >= best.score) {
                best = Some(ScoredLine { score, line });
            }
        }
        let best = best.unwrap_or_default();
        if self.is_claimable { ScoredLine { score: 0, ..best } } else { best }
    }
}

fn is_basic_draw(position: &Position, score: i32) -> bool {
    let Position::Fide(tree) = position else { return false };
    let leader = if score > 0 { tree.mover_colour() } else { !tree.mover_colour() };
    score.abs() <= MOST_FOR_A_BASIC_DRAW && BasicDraw::of(tree.board(), leader).is_some()
}
