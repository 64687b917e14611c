//! Moves and positions in few bytes. Both are stored formats, so the orders here must never change.

use super::LinkError;
use crate::notation::fen;
use crate::rules::{Diagram, Move, Piece, Position, Role, Rules, Side, Square};
use serde::{Deserialize, Serialize};

const ROLES: [Role; 7] =
    [Role::General, Role::Adviser, Role::Chariot, Role::Elephant, Role::Horse, Role::Soldier, Role::Cannon];

/// The bits of a position's flags. Those for castling are in the order of `Diagram::castling`.
const XIANGQI_FLAG: u8 = 1 << 0;
const BLACK_TO_MOVE_FLAG: u8 = 1 << 1;
const CASTLING_FLAGS: [u8; 4] = [1 << 2, 1 << 3, 1 << 4, 1 << 5];

/// The parts of a piece's four bits.
const ROLE_MASK: u8 = 0b0111;
const BLACK_BIT: u8 = 0b1000;

fn moves_by_name(position: &Position) -> Vec<Move> {
    let mut moves = position.moves();
    moves.sort_by_cached_key(|mv| mv.name(position.rules()));
    moves
}

/// Each move as its index among the legal ones, as far as the line is legal.
pub fn pack_line(start: &Position, line: &[Move]) -> Vec<u8> {
    let mut indices = Vec::new();
    let mut position = start.clone();
    for &mv in line {
        let Some(index) = moves_by_name(&position).iter().position(|&legal| legal == mv) else { break };
        let Ok(index) = u8::try_from(index) else { break };
        let Some(next) = position.after(mv) else { break };
        indices.push(index);
        position = next;
    }
    indices
}

/// With the position that it leads to.
pub fn unpack_line(start: &Position, indices: &[u8]) -> Result<(Vec<Move>, Position), LinkError> {
    let mut line = Vec::new();
    let mut position = start.clone();
    for &index in indices {
        let mv = *moves_by_name(&position).get(usize::from(index)).ok_or(LinkError::Damaged)?;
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

fn pack_piece(piece: Piece) -> u8 {
    let role = ROLES.iter().position(|&role| role == piece.role).unwrap_or(0) as u8;
    if piece.side == Side::Black { role | BLACK_BIT } else { role }
}

fn unpack_piece(code: u8, rules: Rules) -> Option<Piece> {
    let role = *ROLES.get(usize::from(code & ROLE_MASK))?;
    let side = if code & BLACK_BIT == 0 { Side::White } else { Side::Black };
    rules.roles().contains(&role).then(|| Piece::new(side, role))
}

fn pack_flags(diagram: &Diagram) -> u8 {
    let mut flags = 0;
    if diagram.rules == Rules::Xiangqi {
        flags |= XIANGQI_FLAG;
    }
    if diagram.turn == Side::Black {
        flags |= BLACK_TO_MOVE_FLAG;
    }
    for (&is_allowed, flag) in diagram.castling.as_flattened().iter().zip(CASTLING_FLAGS) {
        if is_allowed {
            flags |= flag;
        }
    }
    flags
}

impl PackedPosition {
    pub fn of(position: &Position) -> PackedPosition {
        let diagram = position.diagram();
        let mut occupied: u128 = 0;
        let mut codes: Vec<u8> = Vec::new();
        for (index, square) in squares(diagram.rules).enumerate() {
            if let Some(piece) = diagram.at(square) {
                occupied |= 1 << index;
                codes.push(pack_piece(piece));
            }
        }
        let en_passant = squares(diagram.rules).position(|square| Some(square) == diagram.en_passant);
        PackedPosition {
            flags: pack_flags(&diagram),
            en_passant: en_passant.map(|index| index as u8),
            occupied,
            pieces: codes.chunks(2).map(|pair| pair[0] | (pair.get(1).unwrap_or(&0) << 4)).collect(),
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn unpack(&self) -> Result<Position, LinkError> {
        let rules = if self.has(XIANGQI_FLAG) { Rules::Xiangqi } else { Rules::Fide };
        let mut diagram = Diagram::empty(rules);
        diagram.turn = if self.has(BLACK_TO_MOVE_FLAG) { Side::Black } else { Side::White };
        if rules == Rules::Fide {
            for (is_allowed, flag) in diagram.castling.as_flattened_mut().iter_mut().zip(CASTLING_FLAGS) {
                *is_allowed = self.has(flag);
            }
            diagram.en_passant = self.en_passant.and_then(|index| squares(rules).nth(index.into()));
        }
        let mut codes = self.pieces.iter().flat_map(|pair| [pair & 0xf, pair >> 4]);
        for (index, square) in squares(rules).enumerate() {
            if (self.occupied >> index) & 1 == 1 {
                let code = codes.next().ok_or(LinkError::Damaged)?;
                let piece = unpack_piece(code, rules).ok_or(LinkError::Damaged)?;
                diagram.set(square, Some(piece));
            }
        }
        // By way of a FEN, whose reader knows which rights and squares are possible.
        fen::position(&fen::write_diagram(&diagram)).map_err(|_| LinkError::Damaged)
    }
}
