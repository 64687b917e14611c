//! The verdict on one move of a mate puzzle. It says only what the prover has proved.

use crate::rules::{Differences, Game, Move, Position, Role, eyes};
use crate::search::{Meter, OutOfTime, Plan, Prover, worth};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Mate,
    /// With the longest defence.
    Correct(Move),
    /// Still mates, in this many moves from before it.
    Slower(u8),
    Wrong {
        refutation: Move,
        escape: Escape,
        habits: Differences,
    },
    Stalemate,
    Unproved,
}

/// What a refutation does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// The first role takes the second.
    Takes(Role, Role),
    StepsOut,
    Blocks(Role),
    Checks,
    /// The move gave no check, and this reply leaves no mate in time.
    Holds,
}

impl Verdict {
    pub fn id(&self) -> &'static str {
        match self {
            Verdict::Mate => "mate",
            Verdict::Correct(_) => "correct",
            Verdict::Slower(_) => "slower",
            Verdict::Wrong { .. } => "wrong",
            Verdict::Stalemate => "stalemate",
            Verdict::Unproved => "unproved",
        }
    }
}

/// A few seconds for each of the two questions: does it mate in time, and does it mate later.
const NODES: u64 = 12_000_000;

/// Judges a legal move with `moves` left, this one included. `stored` is the puzzle's own line from here, if any.
pub async fn judge(position: &Position, mv: Move, moves: u8, stored: &[Move], meter: &Meter) -> Verdict {
    let Some(after) = position.after(mv) else { return Verdict::Unproved };
    if after.has_no_moves() {
        return if after.is_mated() { Verdict::Mate } else { Verdict::Stalemate };
    }
    let stored_reply = match *stored {
        [first, reply, ..] if first == mv => Some(reply),
        _ => None,
    };
    // A line too deep to prove in time is still the puzzle's own, and is never refused.
    let undecided = stored_reply.map_or(Verdict::Unproved, Verdict::Correct);
    let mut prover = Prover::new(meter, NODES);
    let left = moves.saturating_sub(1);
    match lost_within(&mut prover, &after, 1..=left).await {
        Ok(Some(length)) => {
            prover.allow(NODES);
            let defence = prover.longest_defence(&after, length, stored_reply).await;
            return defence.ok().flatten().map_or(undecided, |(reply, _)| Verdict::Correct(reply));
        }
        Ok(None) => {}
        Err(OutOfTime) => return undecided,
    }
    prover.allow(NODES);
    match lost_within(&mut prover, &after, left + 1..=left + 2).await {
        Ok(Some(length)) => Verdict::Slower(length + 1),
        Ok(None) => refute(&mut prover, &after, left, meter).await.unwrap_or(Verdict::Unproved),
        Err(OutOfTime) => Verdict::Unproved,
    }
}

async fn lost_within(
    prover: &mut Prover,
    position: &Position,
    lengths: std::ops::RangeInclusive<u8>,
) -> Result<Option<u8>, OutOfTime> {
    for length in lengths {
        if prover.is_lost(position, length).await? {
            return Ok(Some(length));
        }
    }
    Ok(None)
}

/// The most natural reply among those proved to outlast the count.
async fn refute(prover: &mut Prover, after: &Position, left: u8, meter: &Meter) -> Result<Verdict, OutOfTime> {
    let mut replies = Vec::new();
    for reply in after.moves() {
        let Some(next) = after.after(reply) else { continue };
        let plan = Plan { depth: 3, ..Plan::strongest(6_000) };
        replies.push((worth(&Game::new(next.clone()), plan, meter).await, reply, next));
    }
    replies.sort_by_key(|&(score, reply, _)| (score, reply));
    prover.allow(NODES);
    for (_, refutation, next) in replies {
        if prover.wins(&next, left).await? {
            continue;
        }
        let escape = escape_by(after, refutation, &next);
        let habits =
            if escape == Escape::Holds { Differences::NONE } else { eyes::of_path(&after.diagram(), refutation) };
        return Ok(Verdict::Wrong { refutation, escape, habits });
    }
    Err(OutOfTime)
}

/// What the refutation does, which leads from `position` to `next`.
fn escape_by(position: &Position, refutation: Move, next: &Position) -> Escape {
    let diagram = position.diagram();
    let mover = diagram.role_at(refutation.from).unwrap_or(Role::General);
    match diagram.taken_by(refutation).and_then(|square| diagram.role_at(square)) {
        Some(victim) => Escape::Takes(mover, victim),
        None if position.in_check() && mover == Role::General => Escape::StepsOut,
        None if position.in_check() => Escape::Blocks(mover),
        None if next.in_check() => Escape::Checks,
        None => Escape::Holds,
    }
}
