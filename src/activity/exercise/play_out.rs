//! An ending played out against the engine's defence, which is exact with three men.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use crate::activity::Note;
use crate::coach::Coach;
use crate::content::lesson::{Aim, Finish};
use crate::engine::{Effort, EngineQuery};
use crate::rules::{Game, Move, eyes};
use crate::search::{Ending, Meter, ending};

pub async fn strongest_move(game: &Game, effort: Effort, coach: &Coach, meter: &Meter) -> Option<Move> {
    coach.engine.ask_one(EngineQuery::play(game.clone(), effort), meter).await.line.first().copied()
}

/// The shortest way to a draw is back to a position that has been, if that holds.
pub async fn safe_repetition(game: &Game, coach: &Coach, meter: &Meter) -> Option<Move> {
    let position = game.position();
    let repeats = |&mv: &Move| {
        position.after(mv).is_some_and(|after| game.plies().any(|(earlier, _)| earlier.key() == after.key()))
    };
    let among = Some(position.moves().into_iter().filter(repeats).collect());
    let found =
        coach.engine.ask_one(EngineQuery { among, ..EngineQuery::judge(game.clone(), Effort::Close) }, meter).await;
    if found.score >= 0 { found.line.first().copied() } else { None }
}

/// `next` is the game after the learner's `mv`, with `left` moves allowed, that one included.
pub async fn judge_against_defence(
    next: Game,
    mv: Move,
    finish: Finish,
    left: u8,
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let learner = !next.position().turn();
    let wants_draw = finish == Finish::Draw;
    let is_achieved = |game: &Game| game.status().winner() == Some(learner) || (wants_draw && game.status().is_drawn());
    let is_over = next.status().is_over();
    let reply =
        if is_over || is_achieved(&next) { None } else { strongest_move(&next, Effort::Brief, coach, meter).await };
    let replies: Vec<Move> = reply.into_iter().collect();
    let end = game_after(&next, &replies);

    let piece_is_safe = !is_over && !next.position().moves().iter().any(|reply| reply.to == mv.to);
    if finish == Finish::Promote && mv.promotion.is_some() && piece_is_safe {
        return MoveJudgement::right();
    }
    // It is `None` where the exact result is not known.
    let keeps_result = ending(next.position(), meter).await.map(|exact| (exact == Ending::Drawn) == wants_draw);
    if is_achieved(&end) {
        return MoveJudgement::new(MoveOutcome::Solved(replies), [Note::Right]).with_status_of(&end);
    }
    if end.status().is_over() {
        let outcome = if finish == Finish::Mate || is_over || keeps_result.is_some() {
            MoveOutcome::Wrong(replies)
        } else {
            MoveOutcome::Lost(replies)
        };
        return MoveJudgement::new(outcome, [Note::Missed(Aim::PlayOut(finish, left))])
            .with_status_of(&end)
            .with_habits(eyes::of_result(next.position()));
    }
    let is_ahead = next.position().diagram().balance(learner) > 0;
    if keeps_result == Some(false) && (!wants_draw || !is_ahead) {
        return MoveJudgement::new(MoveOutcome::Wrong(replies), [Note::Thrown(finish)]);
    }
    if let Some(reply) = reply
        && left > 1
    {
        return MoveJudgement::new(MoveOutcome::Continues(reply), []);
    }
    if keeps_result == Some(true) && wants_draw {
        MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [Note::Held])
    } else {
        MoveJudgement::new(MoveOutcome::Lost(Vec::new()), [Note::OutOfMoves])
    }
}
