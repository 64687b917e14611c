//! XiangQi moves: Chinese notation, WXF, ICCS, and the SAN of WinBoard and pychess.

use super::{Script, fen};
use crate::rules::{Diagram, Move, Piece, Role, Rules, Side, Square};

const RULES: Rules = Rules::Xiangqi;
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
/// The names of each role, in the order of `Role::ALL`.
const ROLE_NAMES: [&str; 7] = ["帥帅將将", "仕士", "車车俥伡", "相象", "馬马傌㐷", "兵卒", "炮砲包"];

/// The number of Red's back rank in coordinates: 0 in ICCS, and 1 in Fairy-Stockfish.
#[derive(Clone, Copy)]
pub enum FirstRank {
    Zero = 0,
    One = 1,
}

/// Which of several like pieces on a file.
#[derive(Clone, Copy, PartialEq)]
enum PieceLocator {
    Front,
    Middle,
    Rear,
    /// From 1: front to rear, and over two files from the mover's right.
    Ordinal(i8),
}

/// The first half of a move in Chinese notation or WXF, which says what piece moves.
struct XiangqiSubject {
    role: Role,
    file_number: Option<i8>,
    locator: Option<PieceLocator>,
}

/// What a move in Chinese notation or WXF says.
struct XiangqiPattern {
    subject: XiangqiSubject,
    /// 1 for 进, 0 for 平, -1 for 退.
    direction: i8,
    /// How many ranks a move along a file goes, or else the number of the file that it reaches.
    number: i8,
}

fn parse_number(c: char) -> Option<i8> {
    match c {
        '1'..='9' => Some(c as i8 - '0' as i8),
        _ => NUMERALS.iter().position(|&numeral| numeral == c).map(|index| index as i8 + 1),
    }
}

fn parse_role(c: char) -> Option<Role> {
    match ROLE_NAMES.iter().position(|names| names.contains(c)) {
        Some(index) => Some(Role::ALL[index]),
        None => fen::piece(RULES, c).map(|piece| piece.role),
    }
}

fn parse_locator(c: char) -> Option<PieceLocator> {
    match c {
        '前' | '+' => Some(PieceLocator::Front),
        '中' | '=' | '.' => Some(PieceLocator::Middle),
        '后' | '後' | '-' => Some(PieceLocator::Rear),
        _ => parse_number(c).map(PieceLocator::Ordinal),
    }
}

/// Each side numbers the files from its own right.
fn number_of_file(side: Side, file: i8) -> i8 {
    if side == Side::White { 9 - file } else { file + 1 }
}

fn file_of_number(side: Side, number: i8) -> i8 {
    if side == Side::White { 9 - number } else { number - 1 }
}

/// The like pieces on one file, front first.
fn column(diagram: &Diagram, piece: Piece, file: i8) -> Vec<Square> {
    let mut column: Vec<Square> = diagram.squares_of(piece).filter(|square| square.file() == file).collect();
    column.sort_by_key(|square| -square.advance(RULES, piece.side));
    column
}

/// The files that hold more than one such piece, from the mover's right.
fn tandems(diagram: &Diagram, piece: Piece) -> Vec<Vec<Square>> {
    let columns = (1..=9).map(|number| column(diagram, piece, file_of_number(piece.side, number)));
    columns.filter(|column| column.len() > 1).collect()
}

impl XiangqiSubject {
    fn parse(chars: &[char]) -> Option<XiangqiSubject> {
        match *chars {
            // 炮二, or WXF's C+
            [first, second] if let Some(role) = parse_role(first) => Some(match parse_number(second) {
                Some(number) => XiangqiSubject { role, file_number: Some(number), locator: None },
                None => XiangqiSubject { role, file_number: None, locator: Some(parse_locator(second)?) },
            }),
            // 前炮
            [first, second] if let Some(role) = parse_role(second) => {
                Some(XiangqiSubject { role, file_number: None, locator: Some(parse_locator(first)?) })
            }
            // 前七, where soldiers stand in tandem on two files
            [first, second] => Some(XiangqiSubject {
                role: Role::Soldier,
                file_number: Some(parse_number(second)?),
                locator: Some(parse_locator(first)?),
            }),
            // 前兵七
            [first, second, third] => Some(XiangqiSubject {
                role: parse_role(second)?,
                file_number: Some(parse_number(third)?),
                locator: Some(parse_locator(first)?),
            }),
            _ => None,
        }
    }

    /// The squares of the pieces that it may mean.
    fn squares(&self, diagram: &Diagram) -> Vec<Square> {
        let piece = Piece::new(diagram.turn, self.role);
        let is_on_file =
            |square: &Square| self.file_number.is_none_or(|number| number == number_of_file(piece.side, square.file()));
        let Some(locator) = self.locator else { return diagram.squares_of(piece).filter(is_on_file).collect() };
        let mut columns = tandems(diagram, piece);
        columns.retain(|column| is_on_file(&column[0]));
        match locator {
            PieceLocator::Front => columns.iter().map(|column| column[0]).collect(),
            PieceLocator::Rear => columns.iter().map(|column| column[column.len() - 1]).collect(),
            PieceLocator::Middle => {
                let with_a_middle = columns.iter().filter(|column| column.len() % 2 == 1);
                with_a_middle.map(|column| column[column.len() / 2]).collect()
            }
            PieceLocator::Ordinal(ordinal) => columns.concat().get(ordinal as usize - 1).copied().into_iter().collect(),
        }
    }
}

impl XiangqiPattern {
    fn parse(text: &str) -> Option<XiangqiPattern> {
        // No move has more than five characters, so a sixth is enough to refuse a longer text.
        let chars: Vec<char> = text.chars().take(6).collect();
        let (subject, &[direction, number]) = chars.split_last_chunk()?;
        let subject = XiangqiSubject::parse(subject)?;
        let direction = match direction {
            '进' | '進' | '+' => 1,
            '平' | '=' | '.' => 0,
            '退' | '-' => -1,
            _ => return None,
        };
        Some(XiangqiPattern { subject, direction, number: parse_number(number)? })
    }

    fn destination(&self, side: Side, from: Square) -> Option<Square> {
        let file = file_of_number(side, self.number);
        if self.direction == 0 {
            return Square::on(RULES, file, from.rank());
        }
        let rank_step = self.direction * side.forward();
        let files = (file - from.file()).abs();
        let ranks = match self.subject.role {
            Role::Horse if files == 1 => 2,
            Role::Horse => 1,
            Role::Elephant | Role::Adviser => files,
            _ => return from.shifted(RULES, (0, rank_step * self.number)),
        };
        Square::on(RULES, file, from.rank() + rank_step * ranks)
    }
}

/// `h2e2` or `H2-E2`. A rank 10 shows that the ranks count from 1.
fn parse_coordinates(text: &str, first_rank: FirstRank) -> Option<Move> {
    let first_rank = if text.contains("10") { FirstRank::One } else { first_rank };
    let text = text.trim_end_matches(['+', '#']).to_ascii_lowercase().replace(['-', 'x'], "");
    let (from, to) = text.split_at(text.rfind(|c: char| c.is_ascii_lowercase())?);
    Some(Move::new(parse_square(from, first_rank)?, parse_square(to, first_rank)?))
}

fn parse_square(name: &str, first_rank: FirstRank) -> Option<Square> {
    let (file, rank) = name.split_at_checked(1)?;
    if rank.len() != 1 && rank != "10" {
        return None;
    }
    let file = "abcdefghi".find(file)? as i8;
    let rank: i8 = rank.parse().ok()?;
    Square::on(RULES, file, rank - first_rank as i8)
}

fn square_name(square: Square, first_rank: FirstRank) -> String {
    format!("{}{}", char::from(b'a' + square.file() as u8), square.rank() + first_rank as i8)
}

/// As `candidates`, for `Che3`, `Rxh10` or a soldier's `g5`.
pub fn algebraic_candidates(diagram: &Diagram, text: &str, first_rank: FirstRank) -> Option<Vec<Move>> {
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    let (role, squares) = match text.chars().next() {
        Some(letter) if letter.is_ascii_uppercase() => (parse_role(letter)?, &text[1..]),
        _ => (Role::Soldier, text),
    };
    let squares = squares.replace('x', "");
    let (origin, destination) = squares.split_at(squares.rfind(|c: char| c.is_ascii_lowercase())?);
    let to = Square::all(RULES).find(|&square| square_name(square, first_rank) == destination)?;
    if origin.len() > "a10".len() {
        return None;
    }
    let fits_origin = |from: Square| {
        let name = square_name(from, first_rank);
        let (file, rank) = name.split_at(1);
        origin.is_empty() || origin == file || origin == rank || origin == name
    };
    let origins = diagram.squares_of(Piece::new(diagram.turn, role)).filter(|&from| from != to && fits_origin(from));
    Some(origins.map(|from| Move::new(from, to)).collect())
}

/// Whether it is a move that could be of XiangQi's SAN only, by its piece's letter.
pub fn is_algebraic(text: &str) -> bool {
    text.starts_with(['A', 'C', 'E', 'H'])
        && algebraic_candidates(&Diagram::empty(RULES), text, FirstRank::Zero).is_some()
}

pub fn is_move(text: &str) -> bool {
    candidates(&Diagram::empty(RULES), text, FirstRank::Zero).is_some()
}

/// Every move, legal or not, that the text could mean; `None` if it is no move at all.
pub fn candidates(diagram: &Diagram, text: &str, first_rank: FirstRank) -> Option<Vec<Move>> {
    let text = text.trim_end_matches(['!', '?']);
    let Some(pattern) = XiangqiPattern::parse(text.trim_end_matches(['+', '#'])) else {
        return parse_coordinates(text, first_rank).map(|mv| vec![mv]);
    };
    let move_from = |from| Some(Move::new(from, pattern.destination(diagram.turn, from)?));
    Some(pattern.subject.squares(diagram).into_iter().filter_map(move_from).collect())
}

/// The characters that one side's moves are written with, in one script or in WXF.
struct XiangqiAlphabet {
    /// In the order of `Role::ALL`.
    roles: [char; 7],
    /// Red's Chinese notation has Chinese numerals; all else has digits.
    has_numerals: bool,
    advance: char,
    traverse: char,
    retreat: char,
    front: char,
    middle: char,
    rear: char,
}

impl XiangqiAlphabet {
    const WXF: XiangqiAlphabet = XiangqiAlphabet {
        roles: ['K', 'A', 'R', 'E', 'H', 'P', 'C'],
        has_numerals: false,
        advance: '+',
        traverse: '=',
        retreat: '-',
        front: '+',
        // Never written, since WXF numbers three or more pieces on a file.
        middle: '?',
        rear: '-',
    };

    fn chinese(script: Script, side: Side) -> XiangqiAlphabet {
        let is_simplified = script == Script::Simplified;
        let roles = match side {
            Side::White if is_simplified => ['帅', '仕', '车', '相', '马', '兵', '炮'],
            Side::Black if is_simplified => ['将', '士', '车', '象', '马', '卒', '炮'],
            Side::White => ['帥', '仕', '車', '相', '馬', '兵', '炮'],
            Side::Black => ['將', '士', '車', '象', '馬', '卒', '砲'],
        };
        XiangqiAlphabet {
            roles,
            has_numerals: side == Side::White,
            advance: if is_simplified { '进' } else { '進' },
            traverse: '平',
            retreat: '退',
            front: '前',
            middle: '中',
            rear: if is_simplified { '后' } else { '後' },
        }
    }

    fn number(&self, number: i8) -> char {
        if self.has_numerals { NUMERALS[number as usize - 1] } else { char::from(b'0' + number as u8) }
    }
}

/// Chinese notation in the given script, or WXF for none.
pub fn write(diagram: &Diagram, mv: Move, script: Option<Script>) -> String {
    let Some(piece) = diagram.at(mv.from) else { return mv.name(RULES) };
    let alphabet = script.map_or(XiangqiAlphabet::WXF, |script| XiangqiAlphabet::chinese(script, piece.side));
    let subject = write_subject(diagram, piece, mv.from, &alphabet, script.is_none());
    let (files, ranks) = mv.from.offset_to(mv.to);
    let direction = match ranks.signum() * piece.side.forward() {
        1 => alphabet.advance,
        0 => alphabet.traverse,
        _ => alphabet.retreat,
    };
    let number = if files == 0 { ranks.abs() } else { number_of_file(piece.side, mv.to.file()) };
    subject.into_iter().chain([direction, alphabet.number(number)]).collect()
}

/// The two characters that tell the piece on `from` from the others like it.
fn write_subject(diagram: &Diagram, piece: Piece, from: Square, alphabet: &XiangqiAlphabet, is_wxf: bool) -> [char; 2] {
    let name = alphabet.roles[piece.role as usize];
    let file = alphabet.number(number_of_file(piece.side, from.file()));
    let column = column(diagram, piece, from.file());
    // Two advisers or elephants on a file are told apart by the direction of the move.
    if column.len() == 1 || matches!(piece.role, Role::Adviser | Role::Elephant) {
        return [name, file];
    }
    let index = column.iter().position(|&square| square == from).unwrap_or(0);
    let locator = if index == 0 {
        alphabet.front
    } else if index + 1 < column.len() {
        alphabet.middle
    } else {
        alphabet.rear
    };
    let has_two_tandems = tandems(diagram, piece).len() > 1;
    if is_wxf {
        if column.len() == 2 && !has_two_tandems { [name, locator] } else { [alphabet.number(index as i8 + 1), file] }
    } else if column.len() >= 4 {
        [NUMERALS[index], name]
    } else if has_two_tandems {
        [locator, file]
    } else {
        [locator, name]
    }
}
