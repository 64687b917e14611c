//! What keeps a diagram from being a position.

use super::{Diagram, Piece, Role, Rules, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    NoGeneral(Side),
    TooMany(Piece),
    /// More promoted pieces than missing soldiers.
    TooManyPromotions(Side),
    Misplaced(Piece, Square),
    GeneralsFacing,
    /// The side that is not to move stands in check.
    WaitingInCheck(Side),
}

impl Diagram {
    pub(super) fn validate(&self) -> Result<(), Impossible> {
        for side in Side::BOTH {
            self.general(side).ok_or(Impossible::NoGeneral(side))?;
            self.validate_material(side)?;
        }
        if let Some((square, piece)) = self.pieces().find(|&(square, piece)| !can_stand(self.rules, piece, square)) {
            return Err(Impossible::Misplaced(piece, square));
        }
        if self.rules == Rules::Xiangqi && self.generals_face() {
            return Err(Impossible::GeneralsFacing);
        }
        if !self.checkers(!self.turn).is_empty() {
            return Err(Impossible::WaitingInCheck(!self.turn));
        }
        Ok(())
    }

    fn validate_material(&self, side: Side) -> Result<(), Impossible> {
        let squares = |role| self.squares_of(Piece::new(side, role));
        // The most that a side can have of each role, in the order of `Role::ALL`.
        let most = match self.rules {
            Rules::Fide => [1, 9, 10, 10, 10, 8, 0],
            Rules::Xiangqi => [1, 2, 2, 2, 2, 5, 2],
        };
        if let Some(role) = Role::ALL.into_iter().find(|&role| squares(role).count() > most[role as usize]) {
            return Err(Impossible::TooMany(Piece::new(side, role)));
        }
        let elephants = |light| squares(Role::Elephant).filter(|square| square.is_light() == light).count();
        let promoted = squares(Role::Adviser).count().saturating_sub(1)
            + squares(Role::Chariot).count().saturating_sub(2)
            + squares(Role::Horse).count().saturating_sub(2)
            + elephants(true).saturating_sub(1)
            + elephants(false).saturating_sub(1);
        if self.rules == Rules::Fide && promoted + squares(Role::Soldier).count() > 8 {
            return Err(Impossible::TooManyPromotions(side));
        }
        Ok(())
    }
}

/// Whether any game could bring this piece to this square.
pub fn can_stand(rules: Rules, piece: Piece, square: Square) -> bool {
    let file = square.file();
    let advance = square.advance(rules, piece.side);
    match (rules, piece.role) {
        (Rules::Fide, Role::Soldier) => (1..7).contains(&advance),
        (Rules::Xiangqi, Role::General) => square.in_palace(rules, piece.side),
        (Rules::Xiangqi, Role::Adviser) => matches!((file, advance), (3 | 5, 0 | 2) | (4, 1)),
        (Rules::Xiangqi, Role::Elephant) => matches!((file, advance), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        (Rules::Xiangqi, Role::Soldier) => advance >= 5 || (advance >= 3 && file % 2 == 0),
        _ => true,
    }
}
