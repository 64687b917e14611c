//! Whether a legal move meets an aim, and which move does. Any move that meets it is accepted.

use super::play_out::{against_defence, strongest};
use super::solution::by_solution;
use crate::activity::Note;
use crate::coach::{Grade, Verdict, advise, appraise, judge, shown_by_line, themes_of};
use crate::content::lesson::{Aim, Finish, Purpose, Solution};
use crate::rules::{Difference, Differences, Game, Move, Status, eyes};
use crate::search::{Meter, Plan, Prover, think};

pub enum Outcome {
    /// With the moves that show why it works.
    Solved(Vec<Move>),
    /// This reply is played, and the task goes on.
    Continues(Move),
    /// With the moves that show why it fails.
    Wrong(Vec<Move>),
    /// Wrong, and nothing can be saved: the step starts again.
    Lost(Vec<Move>),
    Slower,
    /// A good move, but not the one asked for.
    Inexact,
    /// It could not be judged, and is taken back at no cost.
    Excused,
}

pub struct Ruling {
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    pub habits: Differences,
    /// The move that takes the place of the learner's, before the outcome's.
    pub instead: Option<Move>,
}

pub fn ruled(outcome: Outcome, notes: impl IntoIterator<Item = Note>) -> Ruling {
    Ruling { outcome, notes: notes.into_iter().collect(), habits: Differences::NONE, instead: None }
}

pub fn then(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    moves.iter().for_each(|&mv| _ = game.replay(mv));
    game
}

/// What is left of an aim after a right move and its reply. `None` if the task does not go on from them.
pub fn aim_after(aim: &Aim, mv: Move, reply: Move) -> Option<Aim> {
    let rest_of = |line: &[Move]| line.strip_prefix(&[mv, reply]).filter(|rest| !rest.is_empty()).map(<[Move]>::to_vec);
    match aim {
        Aim::Mate { moves: moves @ 2.., stored } => {
            Some(Aim::Mate { moves: moves - 1, stored: rest_of(stored).unwrap_or_default() })
        }
        Aim::Line(line, guide) => Some(Aim::Line(rest_of(line)?, *guide)),
        Aim::Best(solution) => {
            Some(Aim::Best(Solution { line: rest_of(&solution.line)?, also: Vec::new(), purpose: solution.purpose }))
        }
        Aim::PlayOut(finish, left @ 2..) => Some(Aim::PlayOut(*finish, left - 1)),
        _ => None,
    }
}

/// How the game stands, if that is worth saying.
pub fn stands(game: &Game) -> Option<Note> {
    (!matches!(game.status(), Status::Ongoing | Status::Check)).then(|| Note::Stands(Box::new(game.clone())))
}

pub async fn rule(game: &Game, mv: Move, aim: &Aim, meter: &Meter) -> Ruling {
    let (position, next) = (game.position(), then(game, &[mv]));
    let (diagram, after) = (position.diagram(), next.position());
    let met = match *aim {
        Aim::Check => after.in_check(),
        Aim::Escape => position.in_check(),
        Aim::Castle(wing) => diagram.castling_wing(mv).is_some_and(|played| wing.is_none_or(|wing| wing == played)),
        Aim::Promote => mv.promotion.is_some(),
        Aim::EnPassant => diagram.is_en_passant(mv),
        Aim::Capture(square) => diagram.taken_by(mv) == Some(square),
        Aim::Stalemate => after.is_stuck() && !after.in_check(),
        Aim::Draw => next.status().is_drawn(),
        Aim::Win(soldiers) => return by_material(game, mv, aim, 100 * i32::from(soldiers), meter).await,
        Aim::Safe => return by_material(game, mv, aim, 0, meter).await,
        Aim::Sound => match appraise(position, mv, meter).await {
            (grade, None) => grade <= Grade::Good,
            (_, Some(finding)) => {
                let (reply, habits) = (finding.is_punished().then_some(finding.shown), finding.habits);
                return Ruling {
                    habits,
                    ..ruled(Outcome::Wrong(reply.into_iter().collect()), [Note::Coach(Box::new(finding))])
                };
            }
        },
        Aim::Mate { moves, ref stored } => return by_proof(game, mv, moves, stored, meter).await,
        Aim::Line(ref line, _) => match *line.as_slice() {
            [first, reply, _, ..] if first == mv => return ruled(Outcome::Continues(reply), []),
            [first, ref rest @ ..] if first == mv => {
                return ruled(
                    Outcome::Solved(rest.to_vec()),
                    [Note::Right].into_iter().chain(stands(&then(&next, rest))),
                );
            }
            _ => return ruled(Outcome::Wrong(Vec::new()), [Note::Missed(aim.clone())]),
        },
        Aim::Best(ref solution) => return by_solution(game, mv, solution, meter).await,
        Aim::PlayOut(finish, left) => return against_defence(next, mv, finish, left, meter).await,
    };
    let (outcome, note) = if met {
        (Outcome::Solved(Vec::new()), Note::Right)
    } else {
        (Outcome::Wrong(Vec::new()), Note::Missed(aim.clone()))
    };
    ruled(outcome, [note].into_iter().chain(stands(&next)))
}

async fn by_proof(game: &Game, mv: Move, moves: u8, stored: &[Move], meter: &Meter) -> Ruling {
    let verdict = judge(game.position(), mv, moves, stored, meter).await;
    let (outcome, habits) = match verdict {
        Verdict::Mate => (Outcome::Solved(Vec::new()), Differences::NONE),
        Verdict::Correct(reply) => (Outcome::Continues(reply), Differences::NONE),
        Verdict::Slower(_) => (Outcome::Slower, Differences::NONE),
        Verdict::Wrong { refutation, habits, .. } => (Outcome::Wrong(vec![refutation]), habits),
        Verdict::Stalemate => (Outcome::Wrong(Vec::new()), Difference::Stalemate.into()),
        Verdict::Unproved => (Outcome::Excused, Differences::NONE),
    };
    Ruling { habits, ..ruled(outcome, [Note::Verdict(Box::new(game.position().clone()), mv, moves, verdict)]) }
}

async fn by_material(game: &Game, mv: Move, aim: &Aim, gain: i32, meter: &Meter) -> Ruling {
    let (position, next) = (game.position(), then(game, &[mv]));
    let wanted = position.diagram().balance(position.turn()) + gain;
    let reply = if next.status().is_over() { None } else { think(&next, Plan::material(4), meter).await };
    let Some(reply) = reply else {
        let met =
            next.status().winner() == Some(position.turn()) || (next.status().is_drawn() && wanted <= 0 && gain == 0);
        let ruling = ruled(if met { Outcome::Solved(Vec::new()) } else { Outcome::Wrong(Vec::new()) }, stands(&next));
        return Ruling { habits: if met { Differences::NONE } else { eyes::of_result(next.position()) }, ..ruling };
    };
    if -reply.score < wanted {
        let diagram = next.position().diagram();
        let takes = diagram.taken_by(reply.mv).is_some();
        // Where nothing was won, any reply would do, and showing one would teach nothing.
        if gain > 0 && !takes && -reply.score >= wanted - gain {
            return ruled(Outcome::Wrong(Vec::new()), [Note::Missed(aim.clone())]);
        }
        let habits = if takes { eyes::of_path(&diagram, reply.mv) } else { Differences::NONE };
        let notes = [Note::Missed(aim.clone()), Note::Answered(Box::new(position.clone()), mv, reply.mv)];
        return Ruling { habits, ..ruled(Outcome::Wrong(vec![reply.mv]), notes) };
    }
    let to_come = gain > 0 && next.position().diagram().balance(position.turn()) < wanted;
    let shown = if to_come { collection(next, reply.mv, meter).await } else { None };
    ruled(Outcome::Solved(shown.unwrap_or_default()), [Note::Right])
}

/// The moves from the reply to the capture that collects a gain, as after a fork, or a sacrifice and then a fork.
async fn collection(mut game: Game, mut reply: Move, meter: &Meter) -> Option<Vec<Move>> {
    let mut line = Vec::new();
    for _ in 0..2 {
        game = then(&game, &[reply]);
        let follow = think(&game, Plan::material(3), meter).await?.mv;
        line.extend([reply, follow]);
        if game.position().diagram().taken_by(follow).is_some() {
            return Some(line);
        }
        game = then(&game, &[follow]);
        reply = think(&game, Plan::material(2), meter).await?.mv;
    }
    None
}

/// A move that meets the aim.
pub async fn best_move(game: &Game, aim: &Aim, meter: &Meter) -> Option<Move> {
    let position = game.position();
    let plan = match *aim {
        Aim::Line(ref line, _) | Aim::Best(Solution { ref line, .. }) => return line.first().copied(),
        Aim::Mate { ref stored, .. } if !stored.is_empty() => return stored.first().copied(),
        Aim::Mate { moves, .. } => {
            let mut prover = Prover::new(meter, 40_000_000);
            let shortest = prover.shortest(position, moves).await.ok()??;
            return prover.key(position, shortest, None).await.ok()?;
        }
        Aim::PlayOut(finish, _) => {
            let best = strongest(game, 250_000, meter).await?;
            // A safe promotion is the aim itself, though the search may see no hurry.
            let promotions =
                position.moves().into_iter().filter(|mv| mv.promotion.is_some() && finish == Finish::Promote);
            let mates = position.after(best)?.is_mated();
            return first_that_meets(game, promotions.filter(|_| !mates), aim, meter).await.or(Some(best));
        }
        Aim::Win(_) | Aim::Safe => Plan::material(5),
        _ => Plan::strongest(40_000),
    };
    let likeliest = think(game, plan, meter).await.map(|best| best.mv);
    first_that_meets(game, likeliest.into_iter().chain(position.moves()), aim, meter).await
}

async fn first_that_meets(game: &Game, moves: impl Iterator<Item = Move>, aim: &Aim, meter: &Meter) -> Option<Move> {
    for mv in moves {
        if matches!(rule(game, mv, aim, meter).await.outcome, Outcome::Solved(_)) {
            return Some(mv);
        }
    }
    None
}

/// The first hint. At a tactic it is the theme; at a mate, the differences that it turns on, and whether it starts with
/// a check.
pub async fn idea(game: &Game, key: Move, aim: &Aim, meter: &Meter) -> Option<Note> {
    if let Aim::Best(solution) = aim {
        return match solution.purpose {
            Purpose::Save => advise(game, meter).await.map(|advice| Note::Situation(Box::new(advice))),
            _ => themes_of(game.position(), &solution.line).named().next().map(Note::HintTheme),
        };
    }
    let (&Aim::Mate { moves, .. }, after) = (aim, game.position().after(key)?) else { return None };
    let mut line = vec![key];
    let _ = Prover::new(meter, 2_000_000).play_out(after.clone(), moves - 1, &mut line).await;
    let own = eyes::of_path(&game.position().diagram(), key);
    Some(Note::HintIdea(if own.is_empty() { shown_by_line(game.position(), &line) } else { own }, after.in_check()))
}
