//! Moves and positions in few bytes. Both are stored formats, so the orders here must never change.

use super::LinkError;
use crate::rules::{Diagram, Move, Piece, Position, Role, Rules, Side, Square};
use serde::{Deserialize, Serialize};

const ROLES: [Role; 7] =
    [Role::General, Role::Adviser, Role::Chariot, Role::Elephant, Role::Horse, Role::Soldier, Role::Cannon];

fn by_name(position: &Position) -> Vec<Move> {
    let mut moves = position.moves();
    moves.sort_by_cached_key(|mv| mv.name(position.rules()));
    moves
}

/// Each move as its place among the legal ones, as far as the line is legal.
pub fn pack_line(start: &Position, line: &[Move]) -> Vec<u8> {
    let packed = line.iter().scan(start.clone(), |position, &mv| {
        let place = by_name(position).iter().position(|&legal| legal == mv)?;
        *position = position.after(mv)?;
        u8::try_from(place).ok()
    });
    packed.collect()
}

/// With the position that it leads to.
pub fn unpack_line(start: &Position, places: &[u8]) -> Result<(Vec<Move>, Position), LinkError> {
    let (mut line, mut position) = (Vec::new(), start.clone());
    for &place in places {
        let mv = *by_name(&position).get(usize::from(place)).ok_or(LinkError::Damaged)?;
        position = position.after(mv).ok_or(LinkError::Damaged)?;
        line.push(mv);
    }
    Ok((line, position))
}

#[derive(Serialize, Deserialize)]
pub struct PackedPosition {
    /// From the lowest bit: XiangQi, Black to move, and the four rights to castle.
    flags: u8,
    en_passant: Option<u8>,
    /// A bit for each square that holds a piece, rank by rank from White's left corner.
    occupied: u128,
    /// Two to a byte: the role, and 8 more for Black.
    pieces: Vec<u8>,
}

fn squares(rules: Rules) -> impl Iterator<Item = Square> {
    (0..rules.ranks()).flat_map(move |rank| (0..rules.files()).map(move |file| Square::new(file, rank)))
}

impl PackedPosition {
    pub fn of(position: &Position) -> PackedPosition {
        let diagram = position.diagram();
        let flags =
            [[diagram.rules == Rules::Xiangqi, diagram.turn == Side::Black], diagram.castling[0], diagram.castling[1]];
        let code = |piece: Piece| {
            ROLES.iter().position(|&role| role == piece.role).unwrap_or(0) as u8
                + 8 * u8::from(piece.side == Side::Black)
        };
        let codes: Vec<u8> = squares(diagram.rules).filter_map(|at| diagram.at(at)).map(code).collect();
        PackedPosition {
            flags: (0..).zip(flags.as_flattened()).map(|(bit, &is_set)| u8::from(is_set) << bit).sum(),
            en_passant: squares(diagram.rules).position(|at| Some(at) == diagram.en_passant).map(|place| place as u8),
            occupied: (0..)
                .zip(squares(diagram.rules))
                .map(|(bit, at)| u128::from(diagram.at(at).is_some()) << bit)
                .sum(),
            pieces: codes.chunks(2).map(|pair| pair[0] | (pair.get(1).unwrap_or(&0) << 4)).collect(),
        }
    }

    pub fn unpack(&self) -> Result<Position, LinkError> {
        let flag = |bit: u8| (self.flags >> bit) & 1 == 1;
        let rules = if flag(0) { Rules::Xiangqi } else { Rules::Fide };
        let mut diagram = Diagram::empty(rules);
        diagram.turn = Side::BOTH[usize::from(flag(1))];
        if rules == Rules::Fide {
            diagram.castling = [[flag(2), flag(3)], [flag(4), flag(5)]];
            diagram.en_passant = self.en_passant.and_then(|place| squares(rules).nth(place.into()));
        }
        let mut codes = self.pieces.iter().flat_map(|pair| [pair & 15, pair >> 4]);
        for (_, at) in (0..).zip(squares(rules)).filter(|(bit, _)| (self.occupied >> bit) & 1 == 1) {
            let code = codes.next().ok_or(LinkError::Damaged)?;
            let role = ROLES.get(usize::from(code & 7)).filter(|role| rules.roles().contains(role));
            diagram.set(at, Some(Piece::new(Side::BOTH[usize::from(code >> 3)], *role.ok_or(LinkError::Damaged)?)));
        }
        // By way of a FEN, whose reader knows which rights and squares are possible.
        crate::notation::fen::position(&crate::notation::fen::write_diagram(&diagram)).map_err(|_| LinkError::Damaged)
    }
}
