//! What a piece on a diagram reaches, and what stops it. Written from the rule books by plain geometry; the tests
//! hold it equal to the fast generators for every from-to pair.

use super::{CastlingBar, Diagram, Move, Piece, Refusal, Role, Rules, Side, Square, Wing};

impl Diagram {
    /// Whether the piece on `mv.from` may make this move, whoever's turn it is. A general on the diagram is kept safe.
    pub fn allows(&self, mv: Move) -> Result<(), Refusal> {
        let piece = self.at(mv.from).ok_or(Refusal::NoPiece(mv.from))?;
        match self.castling_wing(mv) {
            Some(wing) => self.castles(piece.side, wing).map_err(Refusal::Castling)?,
            None => {
                self.travels(piece, mv.from, mv.to)?;
                self.keeps_general_safe(piece, mv)?;
            }
        }
        let promotes = self.promotes(mv);
        match mv.promotion {
            None if promotes => Err(Refusal::PromotionMissing),
            None => Ok(()),
            Some(role) if promotes && Role::PROMOTIONS.contains(&role) => Ok(()),
            Some(_) => Err(Refusal::PromotionImpossible),
        }
    }

    /// The move between two squares, promoting to a queen where it must.
    pub fn plain_move(&self, from: Square, to: Square) -> Move {
        Move { from, to, promotion: self.promotes(Move::new(from, to)).then_some(Role::Adviser) }
    }

    pub fn reach(&self, from: Square) -> Vec<Square> {
        Square::all(self.rules).filter(|&to| self.allows(self.plain_move(from, to)).is_ok()).collect()
    }

    /// Whether the piece on `from` could take an enemy on `to`. A pinned piece still attacks (Article 3.1.3).
    pub fn attacks(&self, from: Square, to: Square) -> bool {
        self.at(from).is_some_and(|piece| self.path(piece, from, to, true).is_ok())
    }

    pub fn attackers(&self, square: Square, by: Side) -> Vec<Square> {
        self.army(by).filter(|&from| self.attacks(from, square)).collect()
    }

    pub fn checkers(&self, side: Side) -> Vec<Square> {
        self.general(side).map(|general| self.attackers(general, !side)).unwrap_or_default()
    }

    /// `side`'s pieces that are attacked, and either undefended or attacked by something cheaper.
    pub fn hanging(&self, side: Side) -> Vec<Square> {
        let worth =
            |square| self.role_at(square).filter(|&role| role != Role::General).map(|role| role.value(self.rules));
        let hangs = |&square: &Square| {
            let Some(value) = worth(square) else { return false };
            self.attackers(square, !side).iter().any(|&from| {
                worth(from).is_some_and(|cost| cost < value)
                    || self.moved(Move::new(from, square)).attackers(square, side).is_empty()
            })
        };
        self.army(side).filter(hangs).collect()
    }

    pub fn generals_face(&self) -> bool {
        let Some(white) = self.general(Side::White) else { return false };
        let Some(black) = self.general(Side::Black) else { return false };
        white.file() == black.file() && self.blockers(white, black).next().is_none()
    }

    pub fn blockers(&self, from: Square, to: Square) -> impl Iterator<Item = Square> + '_ {
        from.between(to).filter(|&square| self.at(square).is_some())
    }

    pub(super) fn travels(&self, piece: Piece, from: Square, to: Square) -> Result<(), Refusal> {
        let own = self.holds(to, piece.side);
        let takes = self.at(to).is_some() || self.is_en_passant(Move::new(from, to));
        let (files, ranks) = from.offset_to(to);
        if self.rules == Rules::Fide && takes && !own && (files == 0 || ranks == 0) {
            let mut screens = self.blockers(from, to);
            if let Some(screen) = screens.next()
                && screens.next().is_none()
            {
                return Err(Refusal::OverScreen(screen));
            }
        }
        match self.path(piece, from, to, takes) {
            Ok(()) | Err(Refusal::SoldierAhead(_) | Refusal::Screens(_)) if own => Err(Refusal::OwnPiece(to)),
            outcome => outcome,
        }
    }

    /// The geometry of a move, leaving aside whose piece stands on `to`.
    fn path(&self, piece: Piece, from: Square, to: Square, takes: bool) -> Result<(), Refusal> {
        let (files, ranks) = from.offset_to(to);
        let straight = (files == 0) != (ranks == 0);
        let diagonal = files != 0 && files.abs() == ranks.abs();
        let distance = from.distance(to);
        let has_shape = match (self.rules, piece.role) {
            (_, Role::Chariot | Role::Cannon) => straight,
            (_, Role::Horse) => (files * ranks).abs() == 2,
            (Rules::Fide, Role::General) => distance == 1,
            (Rules::Fide, Role::Adviser) => straight || diagonal,
            (Rules::Fide, Role::Elephant) => diagonal,
            (Rules::Fide, Role::Soldier) => return self.pawn_path(piece.side, from, to, takes),
            (Rules::Xiangqi, Role::General | Role::Soldier) => straight && distance == 1,
            (Rules::Xiangqi, Role::Adviser) => diagonal && distance == 1,
            (Rules::Xiangqi, Role::Elephant) => diagonal && distance == 2,
        };
        if !has_shape {
            return Err(Refusal::Shape(piece.role));
        }
        match self.obstacle(piece, from, to, takes) {
            Some(refusal) => Err(refusal),
            None => Ok(()),
        }
    }

    /// What stops a move that has the right shape for its piece.
    fn obstacle(&self, piece: Piece, from: Square, to: Square, takes: bool) -> Option<Refusal> {
        let Piece { side, role } = piece;
        let rules = self.rules;
        let (_, ranks) = from.offset_to(to);
        let leg = from.leg(to);
        match (rules, role) {
            (_, Role::Cannon) if takes => match self.blockers(from, to).count() {
                1 => None,
                screens => Some(Refusal::Screens(screens)),
            },
            (_, Role::Chariot | Role::Cannon) | (Rules::Fide, Role::Adviser | Role::Elephant) => {
                self.blockers(from, to).next().map(Refusal::Blocked)
            }
            (Rules::Xiangqi, Role::General | Role::Adviser) if !to.in_palace(rules, side) => {
                Some(Refusal::Palace(role))
            }
            (Rules::Xiangqi, Role::Elephant) if to.past_river(rules, side) => Some(Refusal::River),
            (Rules::Xiangqi, Role::Elephant) if self.at(leg).is_some() => Some(Refusal::Eye(leg)),
            (Rules::Xiangqi, Role::Horse) if self.at(leg).is_some() => Some(Refusal::Leg(leg)),
            (Rules::Xiangqi, Role::Soldier) if ranks == -side.forward() => Some(Refusal::SoldierBackward),
            (Rules::Xiangqi, Role::Soldier) if ranks == 0 && !from.past_river(rules, side) => {
                Some(Refusal::SoldierSideways)
            }
            _ => None,
        }
    }

    fn pawn_path(&self, side: Side, from: Square, to: Square, takes: bool) -> Result<(), Refusal> {
        let (files, ranks) = from.offset_to(to);
        let beside = self.at(Square::new(to.file(), from.rank()));
        match (files.abs(), ranks * side.forward()) {
            (0, 1) if takes => Err(Refusal::SoldierAhead(to)),
            (0, 1) => Ok(()),
            (0, 2) if from.advance(self.rules, side) != 1 => Err(Refusal::SoldierDoubleStep),
            (0, 2) => match self.blockers(from, to).next() {
                Some(at) => Err(Refusal::Blocked(at)),
                None if takes => Err(Refusal::SoldierAhead(to)),
                None => Ok(()),
            },
            (1, 1) if takes => Ok(()),
            (1, 1) if from.advance(self.rules, side) == 4 && beside == Some(Piece::new(!side, Role::Soldier)) => {
                Err(Refusal::EnPassantExpired)
            }
            (1, 1) => Err(Refusal::SoldierNothingToTake),
            (1, 0) => Err(Refusal::SoldierSideways),
            (0 | 1, -1) => Err(Refusal::SoldierBackward),
            _ => Err(Refusal::Shape(Role::Soldier)),
        }
    }

    fn keeps_general_safe(&self, piece: Piece, mv: Move) -> Result<(), Refusal> {
        let after = self.moved(mv);
        let Some(&by) = after.checkers(piece.side).first() else {
            if self.rules == Rules::Xiangqi
                && after.generals_face()
                && let Some(other_general) = after.general(!piece.side)
            {
                return Err(Refusal::GeneralsFacing(other_general));
            }
            return Ok(());
        };
        Err(match piece.role {
            Role::General if after.role_at(by) == Some(Role::General) => Refusal::GeneralsAdjacent(by),
            Role::General => Refusal::IntoCheck(by),
            _ if self.checkers(piece.side).contains(&by) => Refusal::StillInCheck(by),
            // A piece that arrives as a cannon's screen was never pinned.
            _ if after.general(piece.side).is_some_and(|at| by.between(at).any(|square| square == mv.to)) => {
                Refusal::IntoCheck(by)
            }
            _ => Refusal::Pinned(by),
        })
    }

    fn castles(&self, side: Side, wing: Wing) -> Result<(), CastlingBar> {
        let Move { from, to, .. } = wing.castling(side);
        if !self.castling_fits(side, wing) {
            return Err(CastlingBar::NoChariot);
        }
        if !self.castling[side as usize][wing as usize] {
            return Err(CastlingBar::Moved);
        }
        if let Some(at) = self.blockers(from, wing.corner(side)).next() {
            return Err(CastlingBar::Blocked(at));
        }
        let safe = |square, bar: fn(Square) -> CastlingBar| match self.attackers(square, !side).first() {
            Some(&attacker) => Err(bar(attacker)),
            None => Ok(()),
        };
        safe(from, CastlingBar::InCheck)?;
        safe(from.leg(to), CastlingBar::Crosses)?;
        safe(to, CastlingBar::Lands)
    }
}
