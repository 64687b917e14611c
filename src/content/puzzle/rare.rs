//! Keys that play almost never gives. The miner makes room for one by changing a piece or two of a game's position.

use crate::rules::{Diagram, Move, Piece, Role, Rules, Side, Square, Wing};

const RULES: Rules = Rules::Fide;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rare {
    Castling,
    EnPassant,
    Underpromotion,
}

impl Rare {
    pub const ALL: [Rare; 3] = [Rare::Castling, Rare::EnPassant, Rare::Underpromotion];

    /// Near copies of a position, each with a move of this kind for `side`. Many are impossible.
    pub fn variants(self, diagram: &Diagram, side: Side) -> Vec<(Diagram, Move)> {
        let mut base = diagram.clone();
        base.turn = side;
        base.en_passant = None;
        base.quiet_plies = 0;
        base.move_number = 1;
        let on_rank = |advance| Square::all(RULES).filter(move |square| square.advance(RULES, side) == advance);
        let mut variants = Vec::new();
        match self {
            Rare::Castling => {
                for wing in Wing::BOTH {
                    let castling = wing.castling(side);
                    let chariot_file = castling.from.leg(castling.to).file();
                    for target in Square::all(RULES).filter(|square| square.file() == chariot_file) {
                        variants.extend(castling_variant(&base, wing, target));
                    }
                }
            }
            Rare::EnPassant => {
                for to in on_rank(5) {
                    variants.extend(en_passant_variant(&base, to, -1));
                    variants.extend(en_passant_variant(&base, to, 1));
                }
            }
            Rare::Underpromotion => {
                for to in on_rank(7) {
                    variants.extend(underpromotion_variant(&base, to));
                }
            }
        }
        variants
    }
}

/// The general and one chariot put back on their first squares, and the other general moved a step or two to
/// `target`, where castling checks it.
fn castling_variant(diagram: &Diagram, wing: Wing, target: Square) -> Option<(Diagram, Move)> {
    let side = diagram.turn;
    let castling = wing.castling(side);
    let chariot = Piece::new(side, Role::Chariot);
    let enemy_square = diagram.general(!side).filter(|square| square.distance(target) <= 2)?;

    let mut variant = diagram.clone();
    let general = variant.set(diagram.general(side)?, None)?;
    let enemy_general = variant.set(enemy_square, None)?;
    for square in diagram.squares_of(chariot) {
        variant.set(square, None);
    }
    variant = with_piece(&variant, castling.from, general)?;
    variant = with_piece(&variant, target, enemy_general)?;
    variant = with_piece(&variant, wing.corner(side), chariot)?;
    variant.castling = Default::default();
    variant.castling[side as usize][wing as usize] = true;
    Some((variant, castling))
}

/// Two more soldiers, of which the mover's takes the other en passant on `to`, from so many files aside.
fn en_passant_variant(diagram: &Diagram, to: Square, files_aside: i8) -> Option<(Diagram, Move)> {
    let side = diagram.turn;
    let from = to.shifted(RULES, (files_aside, -side.forward()))?;
    let victim = to.shifted(RULES, (0, -side.forward()))?;
    let mut variant = with_piece(diagram, from, Piece::new(side, Role::Soldier))?;
    variant = with_piece(&variant, victim, Piece::new(!side, Role::Soldier))?;
    variant.en_passant = Some(to);

    // The double step must have been possible.
    let double_step = variant.double_step()?;
    let path_was_free = diagram.at(to).is_none() && diagram.at(double_step.from).is_none();
    let taken_back = Move::new(double_step.to, double_step.from);
    if !path_was_free || !variant.moved(taken_back).checkers(side).is_empty() {
        return None;
    }
    Some((variant, Move::new(from, to)))
}

/// One more soldier, which becomes a horse on `to`.
fn underpromotion_variant(diagram: &Diagram, to: Square) -> Option<(Diagram, Move)> {
    let side = diagram.turn;
    let from = to.shifted(RULES, (0, -side.forward()))?;
    let variant = with_piece(diagram, from, Piece::new(side, Role::Soldier))?;
    Some((variant, Move { promotion: Some(Role::Horse), ..Move::new(from, to) }))
}

/// Copies with one more defender, who may stop a second solution.
pub fn reinforced(diagram: &Diagram) -> Vec<Diagram> {
    let mut copies = Vec::new();
    for role in [Role::Elephant, Role::Chariot, Role::Horse] {
        let defender = Piece::new(!diagram.turn, role);
        // A second elephant might stand on the colour of the first.
        let most = if role == Role::Elephant { 1 } else { 2 };
        if diagram.squares_of(defender).count() < most {
            copies.extend(Square::all(RULES).filter_map(|square| with_piece(diagram, square, defender)));
        }
    }
    copies
}

/// `None` if the square is taken.
fn with_piece(diagram: &Diagram, square: Square, piece: Piece) -> Option<Diagram> {
    let mut copy = diagram.clone();
    let displaced = copy.set(square, Some(piece));
    displaced.is_none().then_some(copy)
}
