//! The textbook endings in which more material does not win.

use crate::rules::fide::exchange::worth;
use shakmaty::{Bitboard, Board, ByRole, Color, File, Rank, Role, Square};

/// With no pawns, a lead of less than this seldom wins.
const PAWNLESS_WINNING_LEAD: i32 = 400;
/// A king that is this many steps from a pawn on the seventh rank comes too late to help its queen.
const TOO_FAR_FROM_THE_PAWN: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BasicDraw {
    /// No pawn is left, and the pieces cannot force mate.
    TooLittleToMate,
    /// Only rook pawns are left, and the defending king holds their corner.
    RookPawn,
    /// The same, with a bishop that does not cover the corner.
    WrongBishop,
    /// A queen against a rook or bishop pawn on the seventh rank, which stalemate protects.
    PawnOnTheSeventh,
    /// Rook and pawn against rook, with the defending king in front of the pawn.
    Philidor,
    /// A pawn more, with only bishops of opposite colours.
    OppositeBishops,
}

struct Army {
    king: Square,
    pawns: Bitboard,
    bishops: Bitboard,
    count: ByRole<u8>,
    /// The worth of all but the king and pawns.
    pieces: i32,
}

impl Army {
    /// Its squares are given as if `up` played up the board.
    fn of(board: &Board, color: Color, up: Color) -> Option<Army> {
        let squares = |role: Role| {
            let set = board.by_piece(role.of(color));
            up.fold_wb(set, set.flip_vertical())
        };
        let count = board.material_side(color);
        let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        Some(Army {
            king: squares(Role::King).first()?,
            pawns: squares(Role::Pawn),
            bishops: squares(Role::Bishop),
            count,
            pieces: roles.into_iter().map(|role| i32::from(*count.get(role)) * worth(role)).sum(),
        })
    }

    fn has_no_piece_but(&self, role: Role) -> bool {
        self.pieces == i32::from(*self.count.get(role)) * worth(role)
    }

    fn has_one_piece(&self, role: Role) -> bool {
        *self.count.get(role) == 1 && self.has_no_piece_but(role)
    }
}

impl BasicDraw {
    /// Why `leader` cannot win. It goes by the pattern alone, and does not see a piece that can be taken at once.
    pub fn of(board: &Board, leader: Color) -> Option<BasicDraw> {
        let strong = Army::of(board, leader, leader)?;
        let weak = Army::of(board, !leader, leader)?;
        if strong.pawns.is_empty() {
            return without_pawns(&strong, &weak);
        }
        if holds_the_corner(&strong, &weak) {
            return Some(if strong.bishops.any() { BasicDraw::WrongBishop } else { BasicDraw::RookPawn });
        }
        if is_philidor(&strong, &weak) {
            return Some(BasicDraw::Philidor);
        }
        has_opposite_bishops(&strong, &weak).then_some(BasicDraw::OppositeBishops)
    }
}

fn is_of_one_colour(squares: Bitboard) -> bool {
    squares.is_subset(Bitboard::LIGHT_SQUARES) || squares.is_subset(Bitboard::DARK_SQUARES)
}

fn without_pawns(strong: &Army, weak: &Army) -> Option<BasicDraw> {
    let has_two_knights = strong.count.knight == 2 && strong.has_no_piece_but(Role::Knight);
    let has_like_bishops = strong.has_no_piece_but(Role::Bishop) && is_of_one_colour(strong.bishops);
    if strong.pieces - weak.pieces < PAWNLESS_WINNING_LEAD || has_two_knights || has_like_bishops {
        return Some(BasicDraw::TooLittleToMate);
    }
    let pawn = weak.pawns.single_square()?;
    let corner = match pawn.file() {
        File::A | File::C => Square::A1,
        File::F | File::H => Square::H1,
        _ => return None,
    };
    let is_supported = weak.king.distance(pawn) == 1 || weak.king == corner;
    let holds = strong.has_one_piece(Role::Queen)
        && weak.pieces == 0
        && pawn.rank() == Rank::Second
        && is_supported
        && strong.king.distance(pawn) >= TOO_FAR_FROM_THE_PAWN;
    holds.then_some(BasicDraw::PawnOnTheSeventh)
}

fn holds_the_corner(strong: &Army, weak: &Army) -> bool {
    let holds = |corner: Square, next_file: File| {
        let corner_colour = if corner.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        strong.pawns.is_subset(Bitboard::from_file(corner.file()))
            && strong.bishops.is_disjoint(corner_colour)
            && weak.king.distance(corner) <= 1
            // The defender could be forced to offer such a pawn, which would bring a rook pawn off its file.
            && weak.pawns.is_disjoint(Bitboard::from_file(next_file))
    };
    strong.has_no_piece_but(Role::Bishop) && (holds(Square::A8, File::B) || holds(Square::H8, File::G))
}

fn is_philidor(strong: &Army, weak: &Army) -> bool {
    let Some(pawn) = strong.pawns.single_square() else { return false };
    strong.has_one_piece(Role::Rook)
        && weak.has_one_piece(Role::Rook)
        && weak.king.rank() > pawn.rank()
        && weak.king.file().distance(pawn.file()) <= 1
}

fn has_opposite_bishops(strong: &Army, weak: &Army) -> bool {
    strong.has_one_piece(Role::Bishop)
        && weak.has_one_piece(Role::Bishop)
        && !is_of_one_colour(strong.bishops | weak.bishops)
        && strong.count.pawn <= weak.count.pawn + 1
}

#[cfg(test)]
mod tests {
    use super::BasicDraw::{self, *};
    use crate::rules::Position;
    use crate::testing::position;
    use shakmaty::Color;

    #[test]
    fn each_basic_draw_is_known_for_either_colour_and_its_won_neighbour_is_not() {
        for (text, expected) in [
            ("7k/8/8/8/5K1P/3B4/8/8 w", Some(WrongBishop)),
            ("7k/8/8/8/5K1P/4B3/8/8 w", None),
            ("k7/8/8/P7/P4K2/8/8/8 w", Some(RookPawn)),
            ("k7/8/8/P7/1P3K2/8/8/8 w", None),
            ("8/3k3p/8/8/8/4B3/4KB2/8 w", Some(TooLittleToMate)),
            ("8/3k4/8/8/8/3B4/4KB2/8 w", None),
            ("8/3k4/8/8/8/3N4/4KN2/8 w", Some(TooLittleToMate)),
            ("8/3kn3/8/8/8/3R4/4K3/8 b", Some(TooLittleToMate)),
            ("7K/8/8/8/8/4Q3/2p5/1k6 w", Some(PawnOnTheSeventh)),
            ("7K/8/8/8/8/5Q2/3p4/2k5 w", None),
            ("8/8/8/8/1K6/4Q3/2p5/1k6 w", None),
            ("4k3/1R6/7r/3KP3/8/8/8/8 b", Some(Philidor)),
            ("1K1k4/1P6/8/8/8/8/r7/2R5 w", None),
            ("4k3/4b3/8/3P4/8/3B4/4K3/8 w", Some(OppositeBishops)),
            ("4k3/5b2/8/3P4/8/3B4/4K3/8 w", None),
        ] {
            let Position::Fide(tree) = position(text) else { unreachable!() };
            assert_eq!(BasicDraw::of(tree.board(), Color::White), expected, "{text}");
            assert_eq!(BasicDraw::of(&tree.board().clone().into_mirrored(), Color::Black), expected, "{text}");
        }
    }
}
