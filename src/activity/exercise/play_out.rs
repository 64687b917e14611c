//! An ending played out against the engine's defence, which is exact with three men.

use super::judgement::{MoveJudgement, MoveOutcome, game_after};
use crate::activity::Note;
use crate::coach::{Coach, Diagnosis, appraise};
use crate::content::lesson::{Aim, Finish};
use crate::engine::{Effort, EngineQuery, ScoredLine};
use crate::rules::{Game, Move, Role, eyes};
use crate::search::{Ending, Meter, ending};

/// Scores for the learner. Between the two of a pair, the engine is not sure, and the game goes on.
const SURELY_WON: i32 = 250;
const WON_NO_LONGER: i32 = 60;
const SURELY_HELD: i32 = -120;
const HELD_NO_LONGER: i32 = -350;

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

fn is_short_of(finish: Finish, score: i32) -> bool {
    score <= if finish.wants_draw() { HELD_NO_LONGER } else { WON_NO_LONGER }
}

/// Whether the move from `game` to `next` gives the result up. `quick_score` is the learner's after it.
async fn is_thrown(game: &Game, next: &Game, finish: Finish, quick_score: i32, coach: &Coach, meter: &Meter) -> bool {
    if let Some(exact) = ending(next.position(), meter).await {
        let is_ahead = next.position().diagram().balance(game.position().turn()) > 0;
        let is_drawn = exact == Ending::Drawn;
        return if finish.wants_draw() { !is_drawn && !is_ahead } else { is_drawn || !is_ahead };
    }
    let sure = if finish.wants_draw() { SURELY_HELD } else { SURELY_WON };
    if quick_score >= sure {
        return false;
    }
    let queries = [game, next].map(|game| EngineQuery::judge(game.clone(), Effort::Deep));
    let answer = coach.engine.ask(&queries, meter).await;
    answer.lines[0].score >= sure && is_short_of(finish, -answer.lines[1].score)
}

/// The coach's reason where it is one that belongs to an ending, or else the reply that shows it.
async fn explain_throw(
    game: &Game,
    mv: Move,
    reply: Option<Move>,
    finish: Finish,
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let finding = appraise(game, mv, coach, meter).await.and_then(|remark| remark.finding);
    if let Some(finding) = finding
        && !matches!(finding.diagnosis, Diagnosis::Concession(_) | Diagnosis::Unknown)
        && finding.is_punished()
    {
        return MoveJudgement::new(MoveOutcome::Wrong(vec![finding.shown]), [Note::Coach(Box::new(finding))]);
    }
    let answered = reply.map(|reply| Note::Answered(Box::new(game.position().clone()), mv, reply));
    MoveJudgement::new(MoveOutcome::Wrong(Vec::from_iter(reply)), [Note::Thrown(finish)].into_iter().chain(answered))
}

/// Whether a move that keeps the result also leaves nothing more to learn.
fn makes_the_point(game: &Game, next: &Game, mv: Move, finish: Finish) -> bool {
    let learner = game.position().turn();
    let board = next.position().diagram();
    let is_safe = !next.position().moves().iter().any(|reply| reply.to == mv.to);
    let has = |side, role| board.army(side).any(|square| board.role_at(square) == Some(role));
    let captures = game.position().diagram().taken_by(mv).is_some();
    let bares_the_king = captures && board.army(!learner).count() == 1;
    match finish {
        Finish::Promote => is_safe && (mv.promotion.is_some() || (bares_the_king && has(learner, Role::Chariot))),
        Finish::Capture => is_safe && bares_the_king,
        Finish::Hold => captures && !has(!learner, Role::Soldier) && board.balance(learner) >= 0,
        Finish::Mate | Finish::Draw => false,
    }
}

/// `left` moves are allowed, the learner's `mv` included.
pub async fn judge_against_defence(
    game: &Game,
    mv: Move,
    finish: Finish,
    left: u8,
    coach: &Coach,
    meter: &Meter,
) -> MoveJudgement {
    let learner = game.position().turn();
    let next = game_after(game, &[mv]);
    let is_achieved =
        |game: &Game| game.status().winner() == Some(learner) || (finish.wants_draw() && game.status().is_drawn());
    let defence = if next.status().is_over() || is_achieved(&next) {
        ScoredLine::default()
    } else {
        coach.engine.ask_one(EngineQuery::play(next.clone(), Effort::Brief), meter).await
    };
    let reply = defence.line.first().copied();
    let replies = Vec::from_iter(reply);
    let end = game_after(&next, &replies);
    if is_achieved(&end) {
        return MoveJudgement::new(MoveOutcome::Solved(replies), [Note::Right]).with_status_of(&end);
    }
    if end.status().is_over() {
        return MoveJudgement::new(MoveOutcome::Wrong(replies), [Note::Missed(Aim::PlayOut(finish, left))])
            .with_status_of(&end)
            .with_habits(eyes::of_result(next.position()));
    }
    if is_thrown(game, &next, finish, -defence.score, coach, meter).await {
        return explain_throw(game, mv, reply, finish, coach, meter).await;
    }
    if makes_the_point(game, &next, mv, finish) {
        return MoveJudgement::right();
    }
    if let Some(reply) = reply
        && left > 1
    {
        return MoveJudgement::new(MoveOutcome::Continues(reply), []);
    }
    let is_held = match finish {
        Finish::Hold => !is_short_of(finish, -defence.score),
        Finish::Draw => ending(next.position(), meter).await == Some(Ending::Drawn),
        Finish::Mate | Finish::Promote | Finish::Capture => false,
    };
    if is_held {
        MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [Note::Held])
    } else {
        MoveJudgement::new(MoveOutcome::Lost(Vec::new()), [Note::OutOfMoves])
    }
}
