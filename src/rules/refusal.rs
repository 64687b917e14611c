//! Why a move is refused.

use super::{Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoPiece(Square),
    NotYourTurn,
    GameOver,
    /// The piece never moves that way.
    Shape(Role),
    OwnPiece(Square),
    Blocked(Square),
    Leg(Square),
    Eye(Square),
    Palace(Role),
    River,
    /// A cannon's capture with no screen, or with more than one.
    Screens(usize),
    /// A capture over one screen on the 8x8 board, which has no cannon.
    OverScreen(Square),
    SoldierBackward,
    SoldierSideways,
    /// A FIDE soldier tries to take the piece straight ahead.
    SoldierAhead(Square),
    SoldierNothingToTake,
    SoldierDoubleStep,
    EnPassantExpired,
    PromotionMissing,
    PromotionImpossible,
    Castling(CastlingBar),
    /// Each of these three names the attacker's square.
    Pinned(Square),
    IntoCheck(Square),
    StillInCheck(Square),
    GeneralsAdjacent(Square),
    GeneralsFacing(Square),
}

/// The conditions of Article 3.8.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingBar {
    NoChariot,
    Moved,
    Blocked(Square),
    /// Each of these three names the attacker's square.
    InCheck(Square),
    Crosses(Square),
    Lands(Square),
}

impl Refusal {
    /// The piece that attacks the general, where that is the reason.
    pub fn attacker(self) -> Option<Square> {
        use CastlingBar::{Crosses, InCheck, Lands};
        match self {
            Refusal::Pinned(by)
            | Refusal::IntoCheck(by)
            | Refusal::StillInCheck(by)
            | Refusal::GeneralsAdjacent(by)
            | Refusal::GeneralsFacing(by)
            | Refusal::Castling(InCheck(by) | Crosses(by) | Lands(by)) => Some(by),
            _ => None,
        }
    }

    /// The piece to point at: the one that blocks or attacks.
    pub fn culprit(self) -> Option<Square> {
        match self {
            Refusal::Blocked(at)
            | Refusal::Leg(at)
            | Refusal::Eye(at)
            | Refusal::OverScreen(at)
            | Refusal::SoldierAhead(at)
            | Refusal::Castling(CastlingBar::Blocked(at)) => Some(at),
            _ => self.attacker(),
        }
    }
}
