//! What a table is told, what it answers and what it stores. Articles are those of the FIDE Laws of 2023.

use crate::rules::{Move, Outcome, Refusal, Side};
use crate::search::{Level, Rung};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    BuiltIn(Level),
    Rated(Rung),
    Engine,
    /// A friend, by messages.
    Link,
    /// Someone on a server, which alone keeps the time and ends the game.
    Server,
}

/// An ending that the players bring about, not the position. Each side named is the one that gives up or runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Declared {
    Claimed,
    Agreed,
    Resigned(Side),
    Flagged(Side),
    /// By a server, which names the winner.
    Ruled(ServerEnding, Option<Side>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerEnding {
    /// Mate or stalemate.
    Board,
    Resigned,
    Flagged,
    Left,
    Drawn,
    Other,
}

/// How a game stands elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RemoteState {
    /// All legal.
    pub moves: Vec<Move>,
    /// Milliseconds left, and when that was.
    pub clocks: Option<([i64; 2], i64)>,
    pub offer: Option<Side>,
    pub declared: Option<Declared>,
    /// A move that is being sent, and is the only one missing, stays on the board.
    pub may_yet_arrive: bool,
}

/// Why the last move does not stand yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    /// No clock runs while the coach looks at it, nor until the player has answered a warning.
    Examining,
    Warned,
    /// The server does not have it yet, so its player's clock runs on.
    Sending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableCommand {
    /// Lets time pass, so that a flag can fall.
    Wait,
    /// The players are at the board. Until then, a restored game's clock stands.
    Sit,
    Move(Move),
    /// A move that waits for `LetStand` or `TakeBack`.
    Propose(Move),
    /// A move that waits for the server.
    Send(Move),
    Warn,
    LetStand,
    /// Back to a person's last move.
    TakeBack,
    Resign(Side),
    OfferDraw(Side),
    AnswerDraw(bool),
    /// With a move, the claim is on the position that the move brings (9.2.1, 9.3.1).
    Claim(Option<Move>),
    Pause,
    Resume,
    Seat(Side, Seat),
    /// Another copy of the program has seen the clocks run down to this.
    Spent([i64; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableEvent {
    /// A move was made or taken back.
    Moved,
    /// Something other than the position or the time left is different.
    Changed,
    Ended(Outcome),
    Refused(Move, Refusal),
}

/// All of a table's state but its record and its terms, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableState {
    /// How much of the main line is on the board. The rest has been taken back.
    pub plies: usize,
    pub declared: Option<Declared>,
    pub offer: Option<Side>,
    pub hold: Option<Hold>,
    pub paused: bool,
    /// Milliseconds left, now and when each move was made.
    pub clocks: Option<[i64; 2]>,
    pub earlier_clocks: Vec<[i64; 2]>,
}
