//! What the client has to tell the trainer and the learner.

use super::challenge::DeclineReason;
use super::game::OnlineGame;
use crate::play::RemoteState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// In the server's own words.
    Refused(String),
    NotSent,
    NotAllowed,
    NotSignedIn,
    SignedOut,
    NotRevoked,
    NoSuchPlayer(String),
    NoGames(String),
    NoOpponent,
    Challenged(String),
    ChallengeGone,
    /// The learner's challenge to this player.
    Declined(String, DeclineReason),
    /// This player's challenge, which cannot be played here.
    TurnedDown(String, DeclineReason),
    Unplayable,
    NoSuchGame,
    MoveRefused,
    NoTakeBack,
    /// The server has said yes to an offer, and not passed it on.
    OfferDropped,
}

pub enum News {
    Notice(Notice),
    Game(Box<OnlineGame>, RemoteState),
    Aborted(String),
    /// This game is no longer followed.
    Gone(String),
    /// This game of the account's has ended, followed or not.
    Finished(String),
    /// A player's name, and their games as PGN.
    Games(String, Vec<u8>),
    /// The page on which the learner agrees to sign in.
    Visit(String),
}
