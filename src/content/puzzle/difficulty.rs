//! Difficulty on Lichess's rating scale, as a linear model of what makes a mate or a tactic hard to see. The weights are
//! fitted on ratings from the Lichess puzzle database by the tests `corpus_the_difficulty_model_ranks_unseen_lichess_*`.

use super::played;
use crate::coach::{Theme, Themes};
use crate::rules::{Anatomy, Game, Move, Position, Role, Side};
use std::collections::BTreeSet;

pub const FEATURES: usize = 30;

const LOWEST_RATING: f64 = 400.0;
const HIGHEST_RATING: f64 = 3000.0;

/// In the order of [`features`].
pub const WEIGHTS: [f64; FEATURES] = [
    244.0, -83.0, -51.0, 246.0, -36.0, 72.0, 56.0, 262.0, 69.0, 119.0, -6.0, 146.0, 108.0, 32.0, -55.0, 374.0, -57.0,
    -169.0, -163.0, 0.0, -32.0, 10.0, 332.0, -146.0, 11.0, 73.0, 12.0, 31.0, -8.0, -61.0,
];

pub fn difficulty(start: &Position, line: &[Move]) -> u16 {
    rating(&features(start, line), &WEIGHTS)
}

pub fn features(start: &Position, line: &[Move]) -> [f64; FEATURES] {
    const UNKNOWN: [f64; FEATURES] = [0.0; FEATURES];
    let game = played(start, line);
    let Some(&key) = line.first() else { return UNKNOWN };
    let last = line[line.len() - 1];
    let first = start.diagram();
    let end = game.position().diagram();
    let solver = start.turn();
    let Some(after_key) = start.after(key) else { return UNKNOWN };
    let Some(mate) = Anatomy::of(&end) else { return UNKNOWN };
    let own = || game.plies().step_by(2);
    let replies = || game.plies().skip(1).step_by(2);
    let moves = line.len().div_ceil(2);
    let given_up: i32 =
        replies().filter_map(|(at, mv)| at.diagram().role_at(mv.to)).map(|role| role.value(first.rules)).sum();
    let mates_with = |role| flag(end.role_at(last.to) == Some(role));
    let king = first.general(!solver).unwrap_or(key.to);
    let guards: BTreeSet<_> = mate.flights.iter().filter_map(|(_, by)| by.first()).collect();
    [
        1.0,
        flag(moves >= 2),
        moves.saturating_sub(2).min(4) as f64,
        replies().filter(|(at, _)| !at.in_check()).count() as f64,
        flag(first.taken_by(key).is_some()),
        flag(after_key.moves().iter().any(|mv| mv.to == key.to)),
        log(given_up as usize / 100),
        log(count_checks(start)),
        own().skip(1).map(|(at, _)| log(count_checks(at))).sum(),
        log(start.moves().len()),
        log(first.pieces().count()),
        replies().map(|(at, _)| log(at.moves().len()).min(2.0)).sum(),
        replies().filter(|(at, mv)| at.diagram().role_at(mv.from) == Some(Role::General)).count() as f64,
        own().filter(|&(_, mv)| is_retreat(mv, solver)).count() as f64,
        log(key.from.distance(key.to) as usize),
        flag(start.in_check()),
        f64::from(first.balance(solver).clamp(-900, 900)) / 900.0,
        mates_with(Role::Adviser),
        mates_with(Role::Chariot),
        mates_with(Role::Horse),
        mates_with(Role::Soldier),
        flag(first.role_at(key.from) == Some(Role::Adviser)),
        flag(end.attackers(last.to, !solver).iter().any(|&by| by != mate.general)),
        flag(mate.checkers != [last.to]),
        mate.flights.len() as f64,
        guards.len() as f64,
        flag(mate.general.advance(end.rules, !solver) == 0),
        flag(matches!(king.file(), 0 | 7)),
        flag(last.to.distance(mate.general) == 1),
        flag(last.to.rank() == mate.general.rank() && last.to.advance(end.rules, !solver) == 0),
    ]
}

/// In the order of [`tactic_features`].
pub const TACTIC_WEIGHTS: [f64; FEATURES] = [
    131.0, 614.0, 158.0, -24.0, 62.0, -11.0, -211.0, -110.0, 185.0, 73.0, 254.0, 96.0, 51.0, -243.0, -188.0, -18.0,
    59.0, 12.0, 154.0, -294.0, -60.0, -231.0, 6.0, -187.0, -22.0, -57.0, -50.0, -28.0, 42.0, -55.0,
];

pub fn of_tactic(line: &Game, themes: Themes) -> u16 {
    rating(&tactic_features(line, themes), &TACTIC_WEIGHTS)
}

pub fn tactic_features(line: &Game, themes: Themes) -> [f64; FEATURES] {
    let Some((start, key)) = line.plies().next() else { return [0.0; FEATURES] };
    let first = start.diagram();
    let solver = start.turn();
    let own = || line.plies().step_by(2);
    let replies = || line.plies().skip(1).step_by(2);
    let won = line.position().diagram().balance(solver) - first.balance(solver);
    let of_the_line = [
        1.0,
        log(own().count()),
        own().filter(|&(at, mv)| !is_capture(at, mv) && !gives_check(at, mv)).count() as f64,
        own().filter(|&(at, mv)| is_capture(at, mv)).count() as f64,
        replies().filter(|(at, _)| at.in_check()).count() as f64,
        flag(is_capture(start, key)),
        flag(gives_check(start, key)),
        flag(replies().next().is_some_and(|(_, reply)| reply.to == key.to)),
        flag(start.in_check()),
        log(start.moves().len()),
        log(start.moves().into_iter().filter(|&mv| is_capture(start, mv) || gives_check(start, mv)).count()),
        log(first.pieces().count()),
        own().filter(|&(_, mv)| is_retreat(mv, solver)).count() as f64,
        f64::from(won.clamp(0, 1200)) / 900.0,
        f64::from(first.balance(solver).clamp(-900, 900)) / 900.0,
        flag(first.role_at(key.from) == Some(Role::Horse)),
        flag(first.role_at(key.from) == Some(Role::Soldier)),
        flag(first.role_at(key.from) == Some(Role::Adviser)),
        flag(themes.contains(Theme::Sacrifice)),
        flag(themes.contains(Theme::Promotion)),
        own().filter(|(at, mv)| at.diagram().role_at(mv.to) == Some(Role::Adviser)).count() as f64,
    ];
    let all: Vec<f64> =
        of_the_line.into_iter().chain(Theme::TACTICS.map(|theme| flag(themes.contains(theme)))).collect();
    std::array::from_fn(|index| all[index])
}

fn rating(features: &[f64; FEATURES], weights: &[f64; FEATURES]) -> u16 {
    let estimate: f64 = features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum();
    estimate.clamp(LOWEST_RATING, HIGHEST_RATING) as u16
}

fn flag(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

fn log(count: usize) -> f64 {
    (1.0 + count as f64).ln()
}

fn is_capture(position: &Position, mv: Move) -> bool {
    position.diagram().taken_by(mv).is_some()
}

fn gives_check(position: &Position, mv: Move) -> bool {
    position.after(mv).is_some_and(|after| after.in_check())
}

fn count_checks(position: &Position) -> usize {
    position.moves().into_iter().filter(|&mv| gives_check(position, mv)).count()
}

fn is_retreat(mv: Move, side: Side) -> bool {
    let (_, ranks) = mv.from.offset_to(mv.to);
    ranks * side.forward() < 0
}
