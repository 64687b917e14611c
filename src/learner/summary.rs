//! What the review of one of the learner's own games has found, as the log keeps it.

use crate::coach::{Lapse, Phase, Review, move_accuracy};
use crate::content::openings::opening;
use crate::content::repertoire::CardId;
use crate::notation::fen;
use crate::rules::{Rules, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary {
    /// Its id in the library.
    pub game: String,
    pub side: Side,
    pub against: String,
    /// Milliseconds since 1970.
    pub played_at: i64,
    /// It was played elsewhere.
    #[serde(default)]
    pub imported: bool,
    /// By its English name.
    #[serde(default)]
    pub opening: Option<String>,
    /// For the opening, the middle game and the ending.
    pub phases: [PhaseScore; 3],
    pub mistakes: Vec<SummarisedMistake>,
    /// The move of the learner's openings that they did not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forgot: Option<CardId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseScore {
    pub moves: u32,
    /// The sum of those moves' accuracies.
    pub accuracy: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SummarisedMistake {
    pub ply: usize,
    /// The position before the move.
    pub fen: String,
    pub played: String,
    pub cause: Option<String>,
    /// In points of winning chances.
    pub lost: u8,
    /// It is to come back in the daily review.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub returns: bool,
}

impl GameSummary {
    /// Of a finished review. Who was played, and when and where, is left for the caller to fill in.
    pub fn of(game: &str, side: Side, review: &Review) -> GameSummary {
        let turning_points = review.turning_points(Some(side));
        let mut phases = [PhaseScore::default(); 3];
        let mut mistakes = Vec::new();
        for (ply, remark) in review.remarks().iter().enumerate() {
            if remark.before.turn() != side {
                continue;
            }
            let phase = &mut phases[Phase::of(&remark.before) as usize];
            phase.moves += 1;
            phase.accuracy += move_accuracy(remark.loss).round() as u32;
            let Some(finding) = &remark.finding else { continue };
            mistakes.push(SummarisedMistake {
                ply,
                fen: fen::write(&remark.before),
                played: remark.played.name(Rules::Fide),
                cause: finding.cause().map(|cause| cause.id()),
                lost: remark.loss.round() as u8,
                // Where only ground was lost, no answer is clearly right.
                returns: turning_points.contains(&ply) && finding.lapse != Lapse::LosesGround,
            });
        }
        GameSummary {
            game: game.to_owned(),
            side,
            against: String::new(),
            played_at: 0,
            imported: false,
            opening: opening(review.game()).map(|name| name.en.clone()),
            phases,
            mistakes,
            forgot: None,
        }
    }
}
