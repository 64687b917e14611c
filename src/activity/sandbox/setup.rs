//! The choices for a game.

use crate::activity::Blind;
use crate::content::lesson::{Figures, PieceStyle};
use crate::play::{Clock, Seat};
use crate::rules::{Position, Rules, Side};
use crate::search::{Level, Rung};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    /// Both sides are played at this screen.
    #[serde(alias = "Nobody")]
    Person,
    BuiltIn(Level),
    Rated(Rung),
    Outside,
    /// A friend, by messages.
    Link,
    Lichess,
}

impl Opponent {
    pub fn seat(self) -> Seat {
        match self {
            Opponent::Person => Seat::Person,
            Opponent::BuiltIn(level) => Seat::BuiltIn(level),
            Opponent::Rated(rung) => Seat::Rated(rung),
            Opponent::Outside => Seat::Engine,
            Opponent::Link => Seat::Link,
            Opponent::Lichess => Seat::Server,
        }
    }

    pub fn is_computer(self) -> bool {
        matches!(self, Opponent::BuiltIn(_) | Opponent::Rated(_) | Opponent::Outside)
    }

    /// A person who is somewhere else.
    pub fn is_remote(self) -> bool {
        matches!(self, Opponent::Link | Opponent::Lichess)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CoachMode {
    /// Speaks before a move stands.
    Warn,
    /// Says nothing until the game is over. Formats 1 and 2 also stored that as `Off`.
    #[serde(alias = "Off")]
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub opponent: Opponent,
    /// The learner's side, which starts at the bottom.
    pub side: Side,
    /// Two players each see their own style when it is their move.
    pub styles: Option<[PieceStyle; 2]>,
    pub figures: Figures,
    pub turning: bool,
    /// Minutes each, and seconds added for each move.
    pub clock: Option<(u16, u16)>,
    pub coach: CoachMode,
    pub blind: Blind,
}

/// Both sides at this screen, with nothing else.
impl Default for Setup {
    fn default() -> Setup {
        Setup {
            opponent: Opponent::Person,
            side: Side::White,
            styles: None,
            figures: Figures::default(),
            turning: false,
            clock: None,
            coach: CoachMode::Review,
            blind: Blind::Off,
        }
    }
}

impl Setup {
    /// The clocks on offer: minutes each, and seconds added for each move.
    pub const CLOCKS: [(u16, u16); 7] = [(3, 2), (5, 3), (10, 5), (15, 10), (30, 30), (60, 30), (90, 30)];

    pub fn for_a_newcomer() -> Setup {
        Setup { opponent: Opponent::Rated(Rung::LOWEST.into()), coach: CoachMode::Warn, ..Setup::default() }
    }

    /// The learner's side, unless both are played here.
    pub fn own_side(self) -> Option<Side> {
        (self.opponent != Opponent::Person).then_some(self.side)
    }

    /// Against a rated opponent, a game with the coach's warnings is practice, and any other moves the game rating.
    pub fn is_rated(self) -> bool {
        matches!(self.opponent, Opponent::Rated(_)) && self.coach != CoachMode::Warn
    }

    /// Whether a game with these choices would be rated, but for the coach.
    pub fn could_be_rated_from(self, start: &Position) -> bool {
        Setup { coach: CoachMode::Review, ..self }.is_rated_from(start)
    }

    /// A game from any other position than the opening one is practice too.
    pub fn is_rated_from(self, start: &Position) -> bool {
        self.is_rated() && start.is_opening(Rules::Fide)
    }

    /// These choices with another opponent. Two friends get no coach unless they ask; `usual` is the learner's choice
    /// against the computer.
    pub fn against(self, opponent: Opponent, usual: Setup) -> Setup {
        let coach = match (self.opponent, opponent) {
            (Opponent::Person, Opponent::Person) => self.coach,
            (_, Opponent::Person) => CoachMode::Review,
            (Opponent::Person, _) if usual.opponent == Opponent::Person => CoachMode::Warn,
            (Opponent::Person, _) => usual.coach,
            _ => self.coach,
        };
        Setup { opponent, coach, ..self }
    }

    pub fn seats(self) -> [Seat; 2] {
        Side::BOTH.map(|side| if side == self.side { Seat::Person } else { self.opponent.seat() })
    }

    pub fn new_clock(self) -> Option<Clock> {
        self.clock.map(|(minutes, increment)| Clock::new(minutes, increment))
    }

    /// Whether a side's moves say anything of the learner's mastery. Those of a game with a friend do not.
    pub fn counts(self, rules: Rules, side: Side) -> bool {
        let is_learner = self.own_side().map_or(self.styles.is_none(), |own| own == side);
        is_learner && self.blind == Blind::Off && rules == Rules::Fide
    }
}
