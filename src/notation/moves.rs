//! Reading and writing one move of either game. A move is read by matching its text against the legal moves.

use super::fold::fold_char;
use super::xiangqi_move::{self, FirstRank};
use super::{Limit, fide_move};
use crate::rules::{Diagram, Move, Position, Refusal, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    Limit(Limit),
    /// Not a move in any notation.
    Unknown,
    /// No piece of the mover's fits the text.
    NoSuchMove,
    Ambiguous(Rules),
    Illegal(Move, Refusal),
}

/// In XiangQi, `Letters` and `Figures` are WXF and `Coordinates` is ICCS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    Letters,
    Figures,
    Chinese,
    Coordinates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Simplified,
    Traditional,
}

fn tidy(text: &str) -> Result<String, MoveError> {
    Limit::Move.check(text.len()).map_err(MoveError::Limit)?;
    Ok(text.chars().map(fold_char).filter(|&c| c != ' ').collect())
}

pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    read_tidy(position, &tidy(text)?, FirstRank::Zero)
}

/// With XiangQi's ranks from 1 to 10, as Fairy-Stockfish numbers them.
pub fn read_move_ranks_from_one(position: &Position, text: &str) -> Result<Move, MoveError> {
    read_tidy(position, &tidy(text)?, FirstRank::One)
}

/// Reads a text that is already folded to ASCII and has no spaces.
pub(super) fn read_tidy(position: &Position, text: &str, first_rank: FirstRank) -> Result<Move, MoveError> {
    let mv = match position.rules() {
        Rules::Fide => {
            let pattern = fide_move::SanPattern::parse(text).ok_or(MoveError::Unknown)?;
            if let Some(mv) = pattern.only_legal_move(position) {
                return Ok(mv);
            }
            let diagram = position.diagram();
            choose(&diagram, pattern.candidates(&diagram))?
        }
        Rules::Xiangqi => {
            let diagram = position.diagram();
            let candidates = xiangqi_move::candidates(&diagram, text, first_rank)
                .or_else(|| xiangqi_move::algebraic_candidates(&diagram, text, first_rank))
                .ok_or(MoveError::Unknown)?;
            choose(&diagram, candidates)?
        }
    };
    position.play(mv).map_err(|refusal| MoveError::Illegal(mv, refusal))?;
    Ok(mv)
}

/// The move that a person at the keyboard most likely means, legal or not, so that an illegal one can be explained
/// just as if it had been dragged.
pub fn intent(diagram: &Diagram, text: &str) -> Result<Move, MoveError> {
    let text = tidy(text)?;
    let as_typed = likeliest_move(diagram, &text);
    // People do not mind capitals, and only the position can tell the b-file from the bishop.
    let recased = if let Some(rest) = text.strip_prefix('b') {
        likeliest_move(diagram, &format!("B{rest}"))
    } else if let Some(rest) = text.strip_prefix('B') {
        likeliest_move(diagram, &format!("b{rest}"))
    } else {
        return as_typed;
    };
    if recased == Err(MoveError::Unknown) {
        return as_typed;
    }
    let is_legal = |read: Result<Move, MoveError>| read.is_ok_and(|mv| diagram.allows(mv).is_ok());
    if !is_legal(as_typed) && (is_legal(recased) || as_typed.is_err()) { recased } else { as_typed }
}

fn likeliest_move(diagram: &Diagram, text: &str) -> Result<Move, MoveError> {
    let candidates = match diagram.rules {
        Rules::Fide => fide_move::SanPattern::parse(text).map(|pattern| pattern.candidates(diagram)),
        Rules::Xiangqi => xiangqi_move::candidates(diagram, text, FirstRank::Zero),
    };
    choose(diagram, candidates.ok_or(MoveError::Unknown)?)
}

/// How far a move is from being legal, the nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CandidateFit {
    Legal,
    /// Only an enemy piece's attack forbids it.
    Attacked,
    OtherwiseRefused,
    WrongSoldierStep,
    WrongShape,
}

impl CandidateFit {
    fn of(diagram: &Diagram, mv: Move) -> CandidateFit {
        match diagram.allows(mv) {
            Ok(()) | Err(Refusal::PromotionMissing) => CandidateFit::Legal,
            Err(refusal) if refusal.attacker().is_some() => CandidateFit::Attacked,
            Err(Refusal::Shape(_)) => CandidateFit::WrongShape,
            Err(Refusal::SoldierBackward | Refusal::SoldierNothingToTake | Refusal::SoldierDoubleStep) => {
                CandidateFit::WrongSoldierStep
            }
            Err(_) => CandidateFit::OtherwiseRefused,
        }
    }
}

/// The one legal candidate, or else the one that comes nearest to being legal.
fn choose(diagram: &Diagram, candidates: Vec<Move>) -> Result<Move, MoveError> {
    let fit = |mv: Move| CandidateFit::of(diagram, mv);
    if candidates.iter().filter(|&&mv| fit(mv) == CandidateFit::Legal).count() > 1 {
        return Err(MoveError::Ambiguous(diagram.rules));
    }
    let nearest = candidates.iter().copied().min_by_key(|&mv| fit(mv)).ok_or(MoveError::NoSuchMove)?;
    // If none of several pieces moves in that shape, there is no telling which was meant.
    if candidates.len() > 1 && fit(nearest) == CandidateFit::WrongShape {
        return Err(MoveError::NoSuchMove);
    }
    Ok(nearest)
}

/// Writes a legal move, or the null move.
pub fn write_move(position: &Position, mv: Move, notation: Notation, script: Script) -> String {
    if mv == Move::NULL {
        return "--".to_owned();
    }
    if notation == Notation::Coordinates {
        return mv.name(position.rules());
    }
    match position.rules() {
        Rules::Fide => fide_move::write(position, mv, notation, script),
        Rules::Xiangqi if notation == Notation::Chinese => xiangqi_move::write(&position.diagram(), mv, Some(script)),
        Rules::Xiangqi => xiangqi_move::write(&position.diagram(), mv, None),
    }
}
