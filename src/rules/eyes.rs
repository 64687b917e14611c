//! XiangQi eyes on the 8x8 board: which differences a move relies on, and which habit lies behind an illegal try.

use super::Difference::*;
use super::{Anatomy, Diagram, Differences, Game, Move, Position, Refusal, Role, Rules, Square, Status};

/// What the other game would hold against this piece's way from `mv.from` to `mv.to`.
pub fn of_path(diagram: &Diagram, mv: Move) -> Differences {
    let Some(piece) = diagram.at(mv.from) else { return Differences::NONE };
    let rules = diagram.rules;
    let side = piece.side;
    let none = Differences::NONE;
    let (files, ranks) = mv.from.offset_to(mv.to);
    let distance = mv.from.distance(mv.to);
    let straight = files == 0 || ranks == 0;
    let leaves_palace = mv.from.in_palace(rules, side) && !mv.to.in_palace(rules, side);
    let crosses_river = !mv.from.past_river(rules, side) && mv.to.past_river(rules, side);
    match (rules, piece.role) {
        (Rules::Fide, Role::General) if distance == 2 => Castling.into(),
        (Rules::Fide, Role::General) => none.and_if(!straight, GeneralDiagonal).and_if(leaves_palace, GeneralPalace),
        (Rules::Fide, Role::Adviser) => {
            none.and_if(straight, AdviserLines).and_if(distance > 1, AdviserRange).and_if(leaves_palace, AdviserPalace)
        }
        (Rules::Fide, Role::Elephant) => none.and_if(distance != 2, ElephantRange).and_if(crosses_river, ElephantRiver),
        (Rules::Fide, Role::Horse) => none.and_if(diagram.at(mv.from.leg(mv.to)).is_some(), HorseLeg),
        (Rules::Fide, Role::Soldier) if diagram.is_en_passant(mv) => EnPassant.into(),
        (Rules::Fide, Role::Soldier) => none
            .and_if(!straight, SoldierCapture)
            .and_if(distance == 2, SoldierDoubleStep)
            .and_if(mv.promotion.is_some(), SoldierPromotion),
        (Rules::Xiangqi, Role::Soldier) => {
            none.and_if(ranks == 0, SoldierSideways).and_if(diagram.at(mv.to).is_some(), SoldierCapture)
        }
        (Rules::Xiangqi, Role::Cannon) => NoCannon.into(),
        _ => none,
    }
}

/// What the other game would hold against a legal move.
pub fn of_move(diagram: &Diagram, mv: Move) -> Differences {
    let comes_to_face = !diagram.generals_face() && diagram.moved(mv).generals_face();
    of_path(diagram, mv).and_if(comes_to_face, FacingGenerals)
}

/// The differences by which a XiangQi player would think `target` safe from all of `attackers`; none if even one of
/// them would attack it in XiangQi too.
pub fn excusing(diagram: &Diagram, attackers: &[Square], target: Square) -> Differences {
    let each: Vec<Differences> = attackers.iter().map(|&from| of_path(diagram, Move::new(from, target))).collect();
    if each.iter().any(Differences::is_empty) { Differences::NONE } else { each.into_iter().collect() }
}

/// The differences that make the position's result another in the other game.
pub fn of_result(position: &Position) -> Differences {
    match Game::new(position.clone()).status() {
        Status::Checkmate(_) => Anatomy::of(&position.diagram()).map(|mate| mate.needs).unwrap_or_default(),
        Status::Stalemate | Status::StalemateLoss(_) => Stalemate.into(),
        Status::DeadPosition => DeadPosition.into(),
        Status::FiftyClaimable | Status::SeventyfiveMoves | Status::MoveLimitDraw => MoveCount.into(),
        _ => Differences::NONE,
    }
}

/// The habit from the other game that would explain a refused move.
pub fn of_refusal(diagram: &Diagram, mv: Move, refusal: Refusal) -> Differences {
    match (diagram.rules, refusal) {
        (Rules::Fide, Refusal::SoldierSideways) => SoldierSideways.into(),
        (Rules::Fide, Refusal::SoldierAhead(_)) => SoldierCapture.into(),
        (Rules::Fide, Refusal::PromotionMissing) => SoldierPromotion.into(),
        (Rules::Fide, Refusal::OverScreen(_)) => NoCannon.into(),
        (Rules::Fide, Refusal::GeneralsAdjacent(_)) | (_, Refusal::GeneralsFacing(_)) => FacingGenerals.into(),
        (_, Refusal::Pinned(_) | Refusal::IntoCheck(_) | Refusal::StillInCheck(_)) => {
            let after = diagram.moved(mv);
            let side = diagram.at(mv.from).map_or(diagram.turn, |piece| piece.side);
            after.general(side).map(|general| excusing(&after, &after.checkers(side), general)).unwrap_or_default()
        }
        (_, Refusal::Leg(_)) => HorseLeg.into(),
        (_, Refusal::River) => ElephantRiver.into(),
        (_, Refusal::Palace(Role::General)) => GeneralPalace.into(),
        (_, Refusal::Palace(_)) => AdviserPalace.into(),
        (Rules::Xiangqi, Refusal::Shape(role)) => fide_shape(role, mv),
        _ => Differences::NONE,
    }
}

/// The difference by which a shape that XiangQi refuses would be a FIDE move.
fn fide_shape(role: Role, mv: Move) -> Differences {
    let (files, ranks) = mv.from.offset_to(mv.to);
    let straight = files == 0 || ranks == 0;
    let diagonal = files.abs() == ranks.abs();
    let distance = mv.from.distance(mv.to);
    let none = Differences::NONE;
    match role {
        Role::General => none.and_if(diagonal && distance == 1, GeneralDiagonal),
        Role::Adviser if straight || diagonal => none.and_if(straight, AdviserLines).and_if(distance > 1, AdviserRange),
        Role::Elephant => none.and_if(diagonal, ElephantRange),
        Role::Soldier => none
            .and_if(diagonal && distance == 1, SoldierCapture)
            .and_if(files == 0 && distance == 2, SoldierDoubleStep),
        _ => none,
    }
}

/// A FIDE move's piece, with what it jumps or takes, set on a XiangQi board where that move is refused.
/// Gives the diagram and the move there.
pub fn on_xiangqi_board(diagram: &Diagram, mv: Move) -> Option<(Diagram, Move)> {
    let piece = diagram.at(mv.from)?;
    let offset = mv.from.offset_to(mv.to);
    let homes: &[(i8, i8)] = match piece.role {
        Role::General | Role::Adviser => &[(4, 1), (3, 0), (5, 0), (3, 2), (5, 2)],
        Role::Elephant => &[(4, 2), (2, 4), (6, 4), (2, 0), (6, 0), (0, 2), (8, 2)],
        _ => &[(4, 5)],
    };
    let own_rank = |advance: i8| if piece.side.forward() > 0 { advance } else { 9 - advance };
    let origins = homes.iter().map(|&(file, advance)| Square::new(file, own_rank(advance))).chain([mv.from]);
    for from in origins {
        let Some(to) = from.shifted(Rules::Xiangqi, offset) else { continue };
        let mut board = Diagram::empty(Rules::Xiangqi);
        if piece.role == Role::Horse {
            board.set(from.leg(to), diagram.at(mv.from.leg(mv.to)));
        }
        board.set(to, diagram.at(mv.to));
        board.set(from, Some(piece));
        let twin = Move::new(from, to);
        if board.allows(twin).is_err() {
            return Some((board, twin));
        }
    }
    None
}

/// The differences that bear on a try, legal or not.
pub fn of_try(diagram: &Diagram, mv: Move) -> Differences {
    match diagram.allows(mv) {
        Ok(()) => of_move(diagram, mv),
        Err(refusal) => of_refusal(diagram, mv, refusal),
    }
}
