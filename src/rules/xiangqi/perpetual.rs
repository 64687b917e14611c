//! Perpetual check and chase, by the simplified WXF rules that `docs/rules.md` states.

use crate::rules::{Move, Position, Role, Rules, Side, Square};

/// In rising order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Offence {
    None,
    Chase,
    Check,
}

/// Grades `side`'s moves in a cycle. `positions` holds one more entry than `moves`.
pub fn offence(positions: &[&Position], moves: &[Move], side: Side) -> Offence {
    if positions.iter().filter(|position| position.turn() != side).all(|position| position.in_check()) {
        return Offence::Check;
    }
    // The pieces that every move so far has chased, followed as they flee.
    let mut victims: Option<Vec<Square>> = None;
    for (pair, &mv) in positions.windows(2).zip(moves) {
        if pair[0].turn() == side {
            let chased = newly_chased(pair[0], mv, pair[1]);
            victims.get_or_insert_with(|| chased.clone()).retain(|victim| chased.contains(victim));
        } else if let Some(fleeing) = victims.iter_mut().flatten().find(|victim| **victim == mv.from) {
            *fleeing = mv.to;
        }
    }
    if victims.is_some_and(|victims| !victims.is_empty()) { Offence::Chase } else { Offence::None }
}

fn newly_chased(before: &Position, mv: Move, after: &Position) -> Vec<Square> {
    let old_chases = chases(before);
    let diagram = before.diagram();
    // An attack that only a check held back is not new once the check is answered.
    let was_held_back = |Move { from, to, .. }| {
        before.in_check() && diagram.at(from).is_some_and(|piece| diagram.travels(piece, from, to).is_ok())
    };
    let is_new = |threat: &Move| {
        let stood_on = if threat.from == mv.to { mv.from } else { threat.from };
        let earlier = Move::new(stood_on, threat.to);
        // To take away a defence is not to make an attack.
        let stood_already = threat.from != mv.to && before.after(earlier).is_some();
        !old_chases.contains(&earlier) && !stood_already && !was_held_back(earlier)
    };
    let Some(passed) = after.after_pass() else { return Vec::new() };
    chases(&passed).into_iter().filter(is_new).map(|threat| threat.to).collect()
}

/// Whether the victim of `capture` could take its attacker instead. One that is pinned cannot.
fn can_take_first(position: &Position, capture: Move) -> bool {
    let counter = Move::new(capture.to, capture.from);
    match position.after_pass() {
        Some(passed) => passed.after(counter).is_some(),
        None => position.diagram().allows(counter).is_ok(),
    }
}

/// The captures open to the side to move that count as a chase.
fn chases(position: &Position) -> Vec<Move> {
    let diagram = position.diagram();
    let is_chase = |&capture: &Move| {
        let Some(attacker) = diagram.role_at(capture.from) else { return false };
        let Some(victim) = diagram.role_at(capture.to) else { return false };
        let uncrossed = victim == Role::Soldier && !capture.to.past_river(Rules::Xiangqi, !position.turn());
        if matches!(attacker, Role::General | Role::Soldier) || uncrossed {
            return false;
        }
        if matches!(attacker, Role::Horse | Role::Cannon) && victim == Role::Chariot {
            return true;
        }
        let even_trade = attacker == victim && can_take_first(position, capture);
        let recaptured = position.after(capture).is_some_and(|next| next.moves().iter().any(|mv| mv.to == capture.to));
        !even_trade && !recaptured
    };
    position.moves().into_iter().filter(is_chase).collect()
}
