//! Chooses the moves that decided a game.

use super::finding::Finding;
use super::remark::Remark;
use crate::rules::Side;

const MOST_POINTS: usize = 3;
/// With these chances a side is winning, and with their complement losing.
const WINNING: f32 = 70.0;
/// What is left of a mistake's weight if it changes no result, if it is handed back at once, and if no line shows it.
const SAME_RESULT: f32 = 0.4;
const HANDED_BACK: f32 = 0.6;
const NOT_CONCRETE: f32 = 0.5;
/// Where no line shows the damage, the engine is least sure and the lesson least clear. It takes this loss to lead with it.
const LEAST_VAGUE_LOSS: f32 = 20.0;
/// A mistake that weighs less than this share of the heaviest is not worth a place beside it.
const LEAST_SHARE: f32 = 0.25;
/// Nor, beside any other, is a mistake made with less than these chances, or that leaves more than their complement.
const HOPELESS: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    WhiteWins,
    Open,
    BlackWins,
}

impl Prospect {
    fn of(whites_chances: f32) -> Prospect {
        if whites_chances >= WINNING {
            Prospect::WhiteWins
        } else if whites_chances <= 100.0 - WINNING {
            Prospect::BlackWins
        } else {
            Prospect::Open
        }
    }
}

/// The last mistake that changed the prospect to the one with which the game ended.
fn decisive_mistake(remarks: &[Remark], chances: &[f32]) -> Option<usize> {
    let last = Prospect::of(*chances.last()?);
    let settled_at = chances.iter().rposition(|&chances| Prospect::of(chances) != last)?;
    remarks.get(settled_at)?.finding.as_ref().and(Some(settled_at))
}

fn is_concrete(remark: &Remark) -> bool {
    remark.finding.as_ref().is_some_and(Finding::is_concrete)
}

fn weight(remarks: &[Remark], chances: &[f32], ply: usize) -> f32 {
    let remark = &remarks[ply];
    let mut weight = remark.loss;
    if Prospect::of(chances[ply]) == Prospect::of(chances[ply + 1]) {
        weight *= SAME_RESULT;
    }
    if remarks.get(ply + 1).is_some_and(|next| 2.0 * next.loss >= remark.loss) {
        weight *= HANDED_BACK;
    }
    if !is_concrete(remark) {
        weight *= NOT_CONCRETE;
    }
    weight
}

/// The mistake that decided the game, the weightiest others, no two with one point, and a good find if there is room.
/// `chances` are White's in each position.
pub fn choose(remarks: &[Remark], chances: &[f32], side: Option<Side>) -> Vec<usize> {
    let own = (0..remarks.len()).filter(|&ply| side.is_none_or(|side| remarks[ply].before.turn() == side));
    let decisive = decisive_mistake(remarks, chances);
    let weight_of = |ply: usize| weight(remarks, chances, ply);
    let mut mistakes: Vec<usize> = own.clone().filter(|&ply| remarks[ply].finding.is_some()).collect();
    mistakes.sort_by(|&one, &other| weight_of(other).total_cmp(&weight_of(one)));
    let teaches = |&ply: &usize| is_concrete(&remarks[ply]) || remarks[ply].loss >= LEAST_VAGUE_LOSS;
    if mistakes.iter().any(teaches) {
        mistakes.retain(teaches);
    } else {
        mistakes.truncate(1);
    }
    let heaviest = mistakes.first().map_or(0.0, |&ply| weight_of(ply));
    let is_decided = |ply: usize| {
        let around = [chances[ply], chances[ply + 1]];
        around.iter().all(|&chances| chances < HOPELESS) || around.iter().all(|&chances| chances > 100.0 - HOPELESS)
    };
    let least_weight = |ply: usize| if is_decided(ply) { heaviest } else { LEAST_SHARE * heaviest };
    mistakes.retain(|&ply| Some(ply) == decisive || weight_of(ply) >= least_weight(ply));
    mistakes.sort_by_key(|&ply| Some(ply) != decisive);

    let shown_at = |ply: usize| remarks[ply].finding.as_ref().map(|finding| finding.shown);
    let mut points: Vec<usize> = Vec::new();
    for ply in mistakes {
        if points.iter().all(|&other| shown_at(other) != shown_at(ply)) {
            points.push(ply);
        }
    }
    // The punishment of a mistake that is listed would be the same point again.
    let find =
        own.clone().find(|&ply| remarks[ply].punishes_with_tactic && points.iter().all(|point| point + 1 != ply));
    // A find that has punished the decisive mistake decided the game too.
    if find.is_some_and(|ply| decisive.is_some_and(|mistake| mistake + 1 == ply)) {
        points.truncate(MOST_POINTS - 1);
    }
    points.extend(find);
    points.truncate(MOST_POINTS);
    points.sort_unstable();
    points
}
