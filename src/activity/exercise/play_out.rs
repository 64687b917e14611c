//! An ending played out against the built-in defence, which is exact with three men.

use super::ruling::{Outcome, Ruling, ruled, stands, then};
use crate::activity::Note;
use crate::content::lesson::{Aim, Finish};
use crate::rules::{Game, Move, eyes};
use crate::search::{Ending, Meter, Plan, ending, exact_moves, think};

/// The search chooses among moves that are exactly as good, so that a drawn ending is still tried.
pub async fn strongest(game: &Game, nodes: u64, meter: &Meter) -> Option<Move> {
    match exact_moves(game.position(), meter).await {
        Some((Ending::Won(_), moves)) => moves.first().copied(),
        exact => {
            let searched = think(game, Plan::strongest(if exact.is_some() { 20_000 } else { nodes }), meter).await?.mv;
            Some(exact.filter(|(_, moves)| !moves.contains(&searched)).map_or(searched, |(_, moves)| moves[0]))
        }
    }
}

/// `next` is the game after the learner's `mv`, with `left` moves allowed, that one included.
pub async fn against_defence(next: Game, mv: Move, finish: Finish, left: u8, meter: &Meter) -> Ruling {
    let learner = !next.position().turn();
    let achieved =
        |game: &Game| game.status().winner() == Some(learner) || (finish == Finish::Draw && game.status().is_drawn());
    let reply = if next.status().is_over() || achieved(&next) { None } else { strongest(&next, 40_000, meter).await };
    let replies: Vec<Move> = reply.into_iter().collect();
    let end = then(&next, &replies);
    let kept = !next.status().is_over() && !next.position().moves().iter().any(|reply| reply.to == mv.to);
    if finish == Finish::Promote && mv.promotion.is_some() && kept {
        return ruled(Outcome::Solved(Vec::new()), [Note::Right]);
    }
    let holds = ending(next.position(), meter).await.map(|it| (it == Ending::Drawn) == (finish == Finish::Draw));
    let is_ahead = next.position().diagram().balance(learner) > 0;
    match reply {
        _ if achieved(&end) => ruled(Outcome::Solved(replies), [Note::Right].into_iter().chain(stands(&end))),
        _ if end.status().is_over() => {
            let outcome = if finish == Finish::Mate || next.status().is_over() || holds.is_some() {
                Outcome::Wrong(replies)
            } else {
                Outcome::Lost(replies)
            };
            Ruling {
                habits: eyes::of_result(next.position()),
                ..ruled(outcome, [Note::Missed(Aim::PlayOut(finish, left))].into_iter().chain(stands(&end)))
            }
        }
        _ if holds == Some(false) && (finish != Finish::Draw || !is_ahead) => {
            ruled(Outcome::Wrong(replies), [Note::Thrown(finish)])
        }
        Some(reply) if left > 1 => ruled(Outcome::Continues(reply), []),
        _ if holds == Some(true) && finish == Finish::Draw => ruled(Outcome::Solved(Vec::new()), [Note::Held]),
        _ => ruled(Outcome::Lost(Vec::new()), [Note::OutOfMoves]),
    }
}
