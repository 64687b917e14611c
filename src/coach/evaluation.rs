//! How a position stands, and how much a move gives away.

use crate::engine::{Effort, ScoredLine};
use crate::rules::{Game, Move, Position};
use crate::search::{chances, mate_distance, mate_score};
use serde::{Deserialize, Serialize};

/// What a mate counts for where scores are added or subtracted.
pub const MATE_AS_MATERIAL: i32 = 1500;

/// How hard a position has been looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scrutiny {
    Glance,
    Close,
    /// The move that was played looked bad, so the others have been searched without it.
    Doubted,
    /// As those two, with less time, for the coach.
    Brief,
    BrieflyDoubted,
    /// And with more time, to be sure of a blunder.
    Deep,
    DeeplyDoubted,
}

impl Scrutiny {
    pub(super) fn effort(self) -> Effort {
        match self {
            Scrutiny::Glance => Effort::Glance,
            Scrutiny::Brief | Scrutiny::BrieflyDoubted => Effort::Brief,
            Scrutiny::Close | Scrutiny::Doubted => Effort::Close,
            Scrutiny::Deep | Scrutiny::DeeplyDoubted => Effort::Deep,
        }
    }

    pub(super) fn is_doubted(self) -> bool {
        matches!(self, Scrutiny::BrieflyDoubted | Scrutiny::Doubted | Scrutiny::DeeplyDoubted)
    }
}

/// For the side to move, on Stockfish's scale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: i32,
    /// Empty where the game is over.
    pub line: Vec<Move>,
    pub scrutiny: Scrutiny,
}

impl Evaluation {
    pub fn new(ScoredLine { score, line }: ScoredLine, scrutiny: Scrutiny) -> Evaluation {
        Evaluation { score, line, scrutiny }
    }

    /// Of the position before this one, if `played` is the move to make there.
    pub(super) fn backed_up(&self, played: Move, scrutiny: Scrutiny) -> Evaluation {
        let score = match mate_distance(self.score) {
            Some(moves) if self.score < 0 => mate_score(1 - 2 * moves),
            Some(moves) => -mate_score(2 * moves),
            None => -self.score,
        };
        Evaluation { score, line: [&[played], self.line.as_slice()].concat(), scrutiny }
    }

    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The score, with a mate as `MATE_AS_MATERIAL`.
    pub(super) fn capped_score(&self) -> i32 {
        self.score.clamp(-MATE_AS_MATERIAL, MATE_AS_MATERIAL)
    }

    pub fn chances(&self) -> f32 {
        chances(self.score)
    }

    /// The points of winning chances that the move from here to `after` loses. Negative if it seems to gain.
    pub(super) fn swing(&self, after: &Evaluation) -> f32 {
        self.chances() + after.chances() - 100.0
    }

    /// The moves in which the side to move mates, if they are no more than `longest`.
    pub(super) fn mate_within(&self, longest: i32) -> Option<i32> {
        mate_distance(self.score).filter(|moves| (1..=longest).contains(moves))
    }
}

/// A legal move with the evaluations on either side of it.
pub(super) struct EvaluatedMove<'a> {
    /// Up to the position in which the move is made.
    pub game: &'a Game,
    pub played: Move,
    /// Of that position, for the side that makes the move.
    pub evaluation: &'a Evaluation,
    /// Of the position after the move, for the other side.
    pub reply: &'a Evaluation,
}

impl EvaluatedMove<'_> {
    pub fn before(&self) -> &Position {
        self.game.position()
    }

    /// In hundredths of a pawn, with a mate as fifteen pawns.
    pub fn cost(&self) -> i32 {
        self.evaluation.capped_score() + self.reply.capped_score()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Of a move other than the best.
    pub fn of_loss(loss: f32) -> Grade {
        match loss {
            15.0.. => Grade::Blunder,
            10.0.. => Grade::Mistake,
            5.0.. => Grade::Inaccuracy,
            _ => Grade::Good,
        }
    }
}
