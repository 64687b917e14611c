//! The first level: any pieces on either board, unchecked. `reach` says where they can go.

use super::{Move, Piece, Role, Rules, Side, Square};

const A_FILE: i8 = 0;
const C_FILE: i8 = 2;
const E_FILE: i8 = 4;
const G_FILE: i8 = 6;
const H_FILE: i8 = 7;
const LAST_RANK: i8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    Short,
    Long,
}

impl Wing {
    pub const BOTH: [Wing; 2] = [Wing::Short, Wing::Long];

    pub fn corner(self, side: Side) -> Square {
        let file = if self == Wing::Short { H_FILE } else { A_FILE };
        Square::new(file, home_rank(side))
    }

    pub fn castling(self, side: Side) -> Move {
        let rank = home_rank(side);
        let to_file = if self == Wing::Short { G_FILE } else { C_FILE };
        Move::new(Square::new(E_FILE, rank), Square::new(to_file, rank))
    }
}

fn home_rank(side: Side) -> i8 {
    if side == Side::White { 0 } else { LAST_RANK }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    pub rules: Rules,
    cells: [Option<Piece>; Square::COUNT],
    pub turn: Side,
    /// By side, then by wing.
    pub castling: [[bool; 2]; 2],
    pub en_passant: Option<Square>,
    /// Plies since the last move that resets the move count.
    pub quiet_plies: u32,
    pub move_number: u32,
}

impl Diagram {
    pub fn empty(rules: Rules) -> Diagram {
        Diagram {
            rules,
            cells: [None; Square::COUNT],
            turn: Side::White,
            castling: [[false; 2]; 2],
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
        }
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        self.cells[square.index()]
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.at(square).map(|piece| piece.role)
    }

    pub fn holds(&self, square: Square, side: Side) -> bool {
        self.at(square).is_some_and(|piece| piece.side == side)
    }

    /// Returns what stood there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.cells[square.index()], piece)
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        (0u8..).zip(&self.cells).filter_map(|(index, piece)| Some((Square::from_index(index), (*piece)?)))
    }

    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> + '_ {
        self.pieces().filter(move |&(_, found)| found == piece).map(|(square, _)| square)
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = Square> + '_ {
        self.pieces().filter(move |(_, piece)| piece.side == side).map(|(square, _)| square)
    }

    pub fn general(&self, side: Side) -> Option<Square> {
        self.squares_of(Piece::new(side, Role::General)).next()
    }

    /// `side`'s material less the other's, in hundredths of a soldier.
    pub fn balance(&self, side: Side) -> i32 {
        let mut balance = 0;
        for (_, piece) in self.pieces() {
            let value = piece.role.value(self.rules);
            balance += if piece.side == side { value } else { -value };
        }
        balance
    }

    /// The wing, if `mv` is a general's attempt to castle.
    pub fn castling_wing(&self, mv: Move) -> Option<Wing> {
        let piece = self.at(mv.from)?;
        if piece.role != Role::General || self.rules != Rules::Fide {
            return None;
        }
        Wing::BOTH.into_iter().find(|wing| wing.castling(piece.side) == Move::new(mv.from, mv.to))
    }

    /// Castling, if `mv` takes the general from home onto its own corner chariot; otherwise `mv`.
    pub fn castling_by_corner(&self, mv: Move) -> Move {
        let Some(side) = self.at(mv.from).map(|piece| piece.side) else { return mv };
        let is_meant = |&wing: &Wing| {
            self.castling_fits(side, wing) && mv == Move::new(wing.castling(side).from, wing.corner(side))
        };
        Wing::BOTH.into_iter().find(is_meant).map_or(mv, |wing| wing.castling(side))
    }

    /// Whether a soldier that makes this move arrives on its last rank.
    pub fn promotes(&self, mv: Move) -> bool {
        let Some(piece) = self.at(mv.from) else { return false };
        self.rules == Rules::Fide && piece.role == Role::Soldier && mv.to.advance(self.rules, piece.side) == LAST_RANK
    }

    /// The move that has just made en passant possible.
    pub fn double_step(&self) -> Option<Move> {
        let beside = |ranks: i8| self.en_passant?.shifted(self.rules, (0, ranks * self.turn.forward()));
        Some(Move::new(beside(1)?, beside(-1)?))
    }

    pub fn is_en_passant(&self, mv: Move) -> bool {
        self.en_passant == Some(mv.to)
            && self.at(mv.from) == Some(Piece::new(self.turn, Role::Soldier))
            && mv.from.file() != mv.to.file()
            && self.at(Square::new(mv.to.file(), mv.from.rank())) == Some(Piece::new(!self.turn, Role::Soldier))
    }

    /// The square of the piece that `mv` takes.
    pub fn taken_by(&self, mv: Move) -> Option<Square> {
        if self.is_en_passant(mv) {
            Some(Square::new(mv.to.file(), mv.from.rank()))
        } else if mv.from != mv.to && self.at(mv.to).is_some() {
            Some(mv.to)
        } else {
            None
        }
    }

    /// The pieces after a move, legal or not. The turn stays, so that one piece can move again and again.
    pub fn moved(&self, mv: Move) -> Diagram {
        let mut after = self.clone();
        if let Some(square) = self.taken_by(mv) {
            after.set(square, None);
        }
        let Some(piece) = after.set(mv.from, None) else { return after };
        after.set(mv.to, Some(Piece::new(piece.side, mv.promotion.unwrap_or(piece.role))));
        if let Some(wing) = self.castling_wing(mv) {
            let chariot = after.set(wing.corner(piece.side), None);
            after.set(mv.from.leg(mv.to), chariot);
        }
        after.en_passant = None;
        after.drop_stale_castling();
        after
    }

    /// Whether general and chariot stand where castling needs them.
    pub fn castling_fits(&self, side: Side, wing: Wing) -> bool {
        self.rules == Rules::Fide
            && self.at(wing.castling(side).from) == Some(Piece::new(side, Role::General))
            && self.at(wing.corner(side)) == Some(Piece::new(side, Role::Chariot))
    }

    /// Left and right exchanged, with no castling or en passant.
    pub fn mirrored(&self) -> Diagram {
        let mut mirrored = Diagram { turn: self.turn, ..Diagram::empty(self.rules) };
        for (at, piece) in self.pieces() {
            mirrored.set(Square::new(self.rules.files() - 1 - at.file(), at.rank()), Some(piece));
        }
        mirrored
    }

    pub fn drop_stale_castling(&mut self) {
        for side in Side::BOTH {
            for wing in Wing::BOTH {
                self.castling[side as usize][wing as usize] &= self.castling_fits(side, wing);
            }
        }
    }

    /// The same position with the colours exchanged.
    pub fn colours_swapped(&self) -> Diagram {
        let flip = |square: Square| Square::new(square.file(), self.rules.ranks() - 1 - square.rank());
        let mut swapped = Diagram { cells: [None; Square::COUNT], turn: !self.turn, ..self.clone() };
        for (square, piece) in self.pieces() {
            swapped.set(flip(square), Some(Piece::new(!piece.side, piece.role)));
        }
        swapped.castling.reverse();
        swapped.en_passant = self.en_passant.map(flip);
        swapped
    }
}
