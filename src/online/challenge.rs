//! The ways to ask for a game, and to turn one down.

use super::game::{Player, Terms};
use crate::rules::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameRequest {
    Seek,
    /// A player by name, and the learner's side unless it is drawn by lot.
    Player(String, Option<Side>),
    /// Whoever opens its link.
    Anyone,
}

/// A challenge from another player to the learner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub id: String,
    pub from: Player,
    pub terms: Terms,
}

/// Why a challenge is declined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclineReason {
    Generic,
    Later,
    TooFast,
    TooSlow,
    TimeControl,
    Rated,
    Casual,
    Standard,
}

impl DeclineReason {
    /// As the server spells it.
    pub(super) fn id(self) -> &'static str {
        match self {
            DeclineReason::Generic => "generic",
            DeclineReason::Later => "later",
            DeclineReason::TooFast => "tooFast",
            DeclineReason::TooSlow => "tooSlow",
            DeclineReason::TimeControl => "timeControl",
            DeclineReason::Rated => "rated",
            DeclineReason::Casual => "casual",
            DeclineReason::Standard => "standard",
        }
    }

    /// Of another player's refusal. A reason that tells the learner nothing counts as generic.
    pub(super) fn of_key(key: &str) -> DeclineReason {
        use DeclineReason::*;
        let informative = [Later, TooFast, TooSlow, TimeControl, Rated, Casual];
        informative.into_iter().find(|reason| reason.id().eq_ignore_ascii_case(key)).unwrap_or(Generic)
    }
}
