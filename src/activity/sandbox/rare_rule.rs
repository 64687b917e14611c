//! The rules that a first game leaves until they come up.

use super::Sandbox;
use crate::activity::Note;
use crate::rules::{Difference, Rules};
use serde::{Deserialize, Serialize};

/// The fifty moves can be claimed one ply early, by announcing the move that completes them.
const FIFTY_MOVE_CLAIM_PLIES: u32 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RareRule {
    TakenEnPassant,
    MayTakeEnPassant,
    Repetition,
    FiftyMoves,
}

impl RareRule {
    pub fn difference(self) -> Difference {
        match self {
            RareRule::TakenEnPassant | RareRule::MayTakeEnPassant => Difference::EnPassant,
            RareRule::Repetition => Difference::Repetition,
            RareRule::FiftyMoves => Difference::MoveCount,
        }
    }
}

impl Sandbox {
    /// One that the learner meets now, on their move.
    pub fn rare_rule(&self) -> Option<RareRule> {
        let is_watching = self.game_view().sees() && !self.is_looking_back();
        if !self.is_persons_move() || !is_watching || self.rules() != Rules::Fide {
            return None;
        }
        let game = self.table.game();
        let (before, last) = game.plies().next_back()?;
        let position = game.position();
        let diagram = position.diagram();
        if before.diagram().is_en_passant(last) {
            Some(RareRule::TakenEnPassant)
        } else if position.moves().into_iter().any(|mv| diagram.is_en_passant(mv)) {
            Some(RareRule::MayTakeEnPassant)
        } else if self.claim().is_none() {
            None
        } else if position.quiet_plies() >= FIFTY_MOVE_CLAIM_PLIES {
            Some(RareRule::FiftyMoves)
        } else {
            Some(RareRule::Repetition)
        }
    }

    pub fn explain(&mut self, rule: RareRule) {
        self.viewer.say(Note::Rule(rule));
    }
}
