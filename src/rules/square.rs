//! Squares and moves, in one vocabulary for both boards.

use super::{Role, Rules, Side};

/// A square of the 8x8 board or a point of the 9x10 one, counted from White's left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

/// Both boards are indexed by rows as wide as the wider one.
const ROW_WIDTH: u8 = 9;

impl Square {
    pub const COUNT: usize = 90;

    /// For coordinates known to lie on the board; [`Square::on`] checks them.
    pub const fn new(file: i8, rank: i8) -> Square {
        Square((rank * ROW_WIDTH as i8 + file) as u8)
    }

    pub const fn on(rules: Rules, file: i8, rank: i8) -> Option<Square> {
        if file >= 0 && file < rules.files() && rank >= 0 && rank < rules.ranks() {
            Some(Square::new(file, rank))
        } else {
            None
        }
    }

    pub(super) const fn from_index(index: u8) -> Square {
        Square(index)
    }

    pub fn all(rules: Rules) -> impl Iterator<Item = Square> {
        (0..rules.ranks()).flat_map(move |rank| (0..rules.files()).map(move |file| Square::new(file, rank)))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn file(self) -> i8 {
        (self.0 % ROW_WIDTH) as i8
    }

    pub const fn rank(self) -> i8 {
        (self.0 / ROW_WIDTH) as i8
    }

    /// The rank counted from `side`'s own edge, from 0.
    pub const fn advance(self, rules: Rules, side: Side) -> i8 {
        match side {
            Side::White => self.rank(),
            Side::Black => rules.ranks() - 1 - self.rank(),
        }
    }

    pub const fn shifted(self, rules: Rules, (files, ranks): (i8, i8)) -> Option<Square> {
        Square::on(rules, self.file() + files, self.rank() + ranks)
    }

    pub const fn offset_to(self, other: Square) -> (i8, i8) {
        (other.file() - self.file(), other.rank() - self.rank())
    }

    /// The number of king steps between two squares.
    pub fn distance(self, other: Square) -> i8 {
        let (files, ranks) = self.offset_to(other);
        files.abs().max(ranks.abs())
    }

    pub fn neighbours(self, rules: Rules) -> impl Iterator<Item = Square> {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .into_iter()
            .filter_map(move |offset| self.shifted(rules, offset))
    }

    /// The squares strictly between two that share a file, rank or diagonal; otherwise none.
    pub fn between(self, other: Square) -> impl Iterator<Item = Square> {
        let (files, ranks) = self.offset_to(other);
        let aligned = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let end = if aligned { self.distance(other) } else { 0 };
        (1..end).map(move |step| Square::new(self.file() + files.signum() * step, self.rank() + ranks.signum() * step))
    }

    /// The leg of a horse that jumps from here to `to`.
    pub const fn leg(self, to: Square) -> Square {
        let (files, ranks) = self.offset_to(to);
        Square::new(self.file() + files / 2, self.rank() + ranks / 2)
    }

    /// On the 8x8 board the palaces are imagined on d1-f3 and d6-f8.
    pub const fn in_palace(self, rules: Rules, side: Side) -> bool {
        self.file() >= 3 && self.file() <= 5 && self.advance(rules, side) <= 2
    }

    /// On the 8x8 board the river is imagined between ranks 4 and 5.
    pub const fn past_river(self, rules: Rules, side: Side) -> bool {
        self.advance(rules, side) >= rules.ranks() / 2
    }

    pub const fn is_light(self) -> bool {
        (self.file() + self.rank()) % 2 == 1
    }

    /// `e4`; XiangQi ranks run from 0 to 9, as in ICCS.
    pub fn name(self, rules: Rules) -> String {
        self.letters(rules).into_iter().collect()
    }

    fn letters(self, rules: Rules) -> [char; 2] {
        let file = b'a' + self.file() as u8;
        let rank = first_rank(rules) + self.rank() as u8;
        [file as char, rank as char]
    }

    pub fn parse(rules: Rules, name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [file @ (b'a'..=b'i' | b'A'..=b'I'), rank @ b'0'..=b'9'] => {
                Square::on(rules, (file.to_ascii_lowercase() - b'a') as i8, rank as i8 - first_rank(rules) as i8)
            }
            _ => None,
        }
    }
}

fn first_rank(rules: Rules) -> u8 {
    match rules {
        Rules::Fide => b'1',
        Rules::Xiangqi => b'0',
    }
}

/// Castling is the king's move of two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Move {
    /// The pass that game records write as `--`.
    pub const NULL: Move = Move::new(Square(0), Square(0));

    pub const fn new(from: Square, to: Square) -> Move {
        Move { from, to, promotion: None }
    }

    /// UCI or ICCS.
    pub fn name(self, rules: Rules) -> String {
        if self == Move::NULL {
            return "0000".to_owned();
        }
        let mut name = String::with_capacity(5);
        for square in [self.from, self.to] {
            let [file, rank] = square.letters(rules);
            name.push(file);
            name.push(rank);
        }
        if let Some(role) = self.promotion {
            name.push(role.letter(rules).to_ascii_lowercase());
        }
        name
    }
}
