//! FEN for both games. The number of ranks says which game it is.

use super::{Limit, fold};
use crate::rules::{Diagram, Impossible, Piece, Position, Role, Rules, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FenError {
    Empty,
    Limit(Limit),
    RankCount(usize),
    /// `row` counts from the top, from 1.
    RowLength {
        row: usize,
        rules: Rules,
    },
    Piece {
        row: usize,
        found: char,
    },
    Field(Field, String),
    Impossible(Rules, Impossible),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Turn,
    Castling,
    EnPassant,
    Counter,
    Extra,
}

pub fn position(text: &str) -> Result<Position, FenError> {
    let diagram = diagram(text)?;
    Position::new(&diagram).map_err(|cause| FenError::Impossible(diagram.rules, cause))
}

/// Reads any arrangement of pieces. Every field after the first may be left out.
pub fn diagram(text: &str) -> Result<Diagram, FenError> {
    Limit::Fen.check(text.len()).map_err(FenError::Limit)?;
    let text = fold(text).replace('_', " ");
    let mut fields = text.trim().trim_matches(['"', '“', '”', ';', '`']).split_whitespace();
    let mut diagram = placement(fields.next().ok_or(FenError::Empty)?)?;
    diagram.turn = match fields.next() {
        None | Some("w" | "W" | "r" | "R") => Side::White,
        Some("b" | "B") => Side::Black,
        Some(other) => return Err(bad_field(Field::Turn, other)),
    };
    let mut fields = fields.peekable();
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(rights) = fields.next_if(|field| !is_number(field)) {
        read_castling(&mut diagram, rights)?;
    }
    if let Some(name) = fields.next_if(|field| !is_number(field)) {
        diagram.en_passant = en_passant(&diagram, name)?;
    }
    diagram.quiet_plies = counter(fields.next())?.unwrap_or(0);
    diagram.move_number = counter(fields.next())?.unwrap_or(1).max(1);
    match fields.next() {
        Some(extra) => Err(bad_field(Field::Extra, extra)),
        None => Ok(diagram),
    }
}

fn bad_field(field: Field, text: &str) -> FenError {
    FenError::Field(field, text.to_owned())
}

/// A right may also be named by its rook's file, as Shredder writes it.
fn read_castling(diagram: &mut Diagram, rights: &str) -> Result<(), FenError> {
    let [[white_short, white_long], [black_short, black_long]] = &mut diagram.castling;
    for right in rights.chars() {
        match right {
            'K' | 'H' => *white_short = true,
            'Q' | 'A' => *white_long = true,
            'k' | 'h' => *black_short = true,
            'q' | 'a' => *black_long = true,
            '-' => {}
            _ => return Err(bad_field(Field::Castling, rights)),
        }
    }
    diagram.drop_stale_castling();
    Ok(())
}

/// A square where no pawn could ever take en passant is dropped without an error.
fn en_passant(diagram: &Diagram, name: &str) -> Result<Option<Square>, FenError> {
    if name == "-" {
        return Ok(None);
    }
    let square = Square::parse(diagram.rules, name).ok_or_else(|| bad_field(Field::EnPassant, name))?;
    let is_on_sixth_rank = diagram.rules == Rules::Fide && square.advance(Rules::Fide, diagram.turn) == 5;
    Ok(is_on_sixth_rank.then_some(square))
}

fn counter(field: Option<&str>) -> Result<Option<u32>, FenError> {
    let Some(text) = field else { return Ok(None) };
    match text.parse() {
        Ok(count) => Ok(Some(count)),
        Err(_) => Err(bad_field(Field::Counter, text)),
    }
}

fn placement(text: &str) -> Result<Diagram, FenError> {
    let rows: Vec<&str> = text.trim_end_matches('/').split('/').collect();
    let rules = match rows.len() {
        8 => Rules::Fide,
        10 => Rules::Xiangqi,
        other => return Err(FenError::RankCount(other)),
    };
    let mut diagram = Diagram::empty(rules);
    for (row, text) in (1..).zip(rows) {
        let rank = rules.ranks() - row as i8;
        let mut file = 0;
        for found in text.chars() {
            let square = Square::on(rules, file, rank).ok_or(FenError::RowLength { row, rules })?;
            if let Some(empty @ 1..) = found.to_digit(10) {
                file += empty as i8;
            } else {
                diagram.set(square, Some(piece(rules, found).ok_or(FenError::Piece { row, found })?));
                file += 1;
            }
        }
        if file != rules.files() {
            return Err(FenError::RowLength { row, rules });
        }
    }
    Ok(diagram)
}

pub(super) fn piece(rules: Rules, letter: char) -> Option<Piece> {
    let role = match letter.to_ascii_uppercase() {
        'H' if rules == Rules::Xiangqi => Role::Horse,
        'E' if rules == Rules::Xiangqi => Role::Elephant,
        capital => *rules.roles().iter().find(|role| role.letter(rules) == capital)?,
    };
    Some(Piece::new(if letter.is_ascii_uppercase() { Side::White } else { Side::Black }, role))
}

pub fn write(position: &Position) -> String {
    let mut diagram = position.diagram();
    if diagram.en_passant.is_some() && !position.moves().into_iter().any(|mv| diagram.is_en_passant(mv)) {
        diagram.en_passant = None;
    }
    write_diagram(&diagram)
}

pub fn write_diagram(diagram: &Diagram) -> String {
    let rules = diagram.rules;
    let rows: Vec<String> = (0..rules.ranks()).rev().map(|rank| write_rank(diagram, rank)).collect();
    let mut rights = String::new();
    for (letter, &is_allowed) in "KQkq".chars().zip(diagram.castling.as_flattened()) {
        if is_allowed {
            rights.push(letter);
        }
    }
    format!(
        "{} {} {} {} {} {}",
        rows.join("/"),
        if diagram.turn == Side::White { 'w' } else { 'b' },
        if rights.is_empty() { "-" } else { &rights },
        diagram.en_passant.map_or("-".to_owned(), |square| square.name(rules)),
        diagram.quiet_plies,
        diagram.move_number,
    )
}

fn write_rank(diagram: &Diagram, rank: i8) -> String {
    let mut row = String::new();
    let mut empty: u8 = 0;
    for file in 0..diagram.rules.files() {
        let Some(piece) = diagram.at(Square::new(file, rank)) else {
            empty += 1;
            continue;
        };
        if empty > 0 {
            row.push(char::from(b'0' + empty));
            empty = 0;
        }
        row.push(piece.letter(diagram.rules));
    }
    if empty > 0 {
        row.push(char::from(b'0' + empty));
    }
    row
}
