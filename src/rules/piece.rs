//! The two games, the two sides and the pieces, under the names a XiangQi player uses.

use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    Fide,
    Xiangqi,
}

impl Rules {
    pub const fn files(self) -> i8 {
        match self {
            Rules::Fide => 8,
            Rules::Xiangqi => 9,
        }
    }

    pub const fn ranks(self) -> i8 {
        match self {
            Rules::Fide => 8,
            Rules::Xiangqi => 10,
        }
    }

    pub const fn id(self) -> &'static str {
        match self {
            Rules::Fide => "fide",
            Rules::Xiangqi => "xiangqi",
        }
    }

    pub fn roles(self) -> &'static [Role] {
        match self {
            Rules::Fide => &Role::ALL[..6],
            Rules::Xiangqi => &Role::ALL,
        }
    }
}

/// `White` is Red on the XiangQi board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// The change of rank in one step toward the enemy.
    pub const fn forward(self) -> i8 {
        match self {
            Side::White => 1,
            Side::Black => -1,
        }
    }

    pub const fn id(self, rules: Rules) -> &'static str {
        match (self, rules) {
            (Side::White, Rules::Fide) => "white",
            (Side::White, Rules::Xiangqi) => "red",
            (Side::Black, _) => "black",
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

/// On the 8x8 board these are king, queen, rook, bishop, knight and pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    General,
    Adviser,
    Chariot,
    Elephant,
    Horse,
    Soldier,
    Cannon,
}

impl Role {
    pub const ALL: [Role; 7] =
        [Role::General, Role::Adviser, Role::Chariot, Role::Elephant, Role::Horse, Role::Soldier, Role::Cannon];
    pub const PROMOTIONS: [Role; 4] = [Role::Adviser, Role::Chariot, Role::Elephant, Role::Horse];

    /// The customary worth, in hundredths of a soldier. A general has none, since it is never taken.
    pub const fn value(self, rules: Rules) -> i32 {
        match rules {
            Rules::Fide => [0, 900, 500, 300, 300, 100, 0][self as usize],
            Rules::Xiangqi => [0, 200, 900, 200, 400, 100, 450][self as usize],
        }
    }

    /// The capital letter in FEN and SAN.
    pub const fn letter(self, rules: Rules) -> char {
        match (self, rules) {
            (Role::Adviser, Rules::Xiangqi) => 'A',
            _ => ['K', 'Q', 'R', 'B', 'N', 'P', 'C'][self as usize],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl Piece {
    pub const fn new(side: Side, role: Role) -> Piece {
        Piece { side, role }
    }

    /// The character on the disc.
    pub const fn disc(self, rules: Rules) -> char {
        match (self.side, self.role, rules) {
            (Side::White, Role::Adviser, Rules::Xiangqi) => '仕',
            (Side::White, role, _) => ['帥', '士', '車', '相', '馬', '兵', '炮'][role as usize],
            (Side::Black, role, _) => ['將', '士', '車', '象', '馬', '卒', '砲'][role as usize],
        }
    }

    /// The chess figure. The cannon has none.
    pub const fn figure(self) -> Option<char> {
        match (self.side, self.role) {
            (_, Role::Cannon) => None,
            (Side::White, role) => Some(['♔', '♕', '♖', '♗', '♘', '♙'][role as usize]),
            (Side::Black, role) => Some(['♚', '♛', '♜', '♝', '♞', '♟'][role as usize]),
        }
    }

    /// The letter in FEN: capital for White.
    pub const fn letter(self, rules: Rules) -> char {
        match self.side {
            Side::White => self.role.letter(rules),
            Side::Black => self.role.letter(rules).to_ascii_lowercase(),
        }
    }
}
