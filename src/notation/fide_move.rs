//! FIDE moves: SAN with letters, figures or Chinese names, the notation of Chinese books, and UCI.

use super::{Notation, Script};
use crate::rules::{Diagram, Move, Piece, Position, Role, Rules, Side, Square, Tree, Wing, on_tree};
use arrayvec::ArrayVec;

const RULES: Rules = Rules::Fide;
/// Books write a capture's sign after the move too, where `×` may also mean mate.
pub const CAPTURE_SIGNS: [char; 3] = ['x', 'X', ':'];
const CHECKS_AND_JUDGEMENTS: [char; 4] = ['+', '#', '!', '?'];
pub const EN_PASSANT_MARKS: [&str; 7] = ["e.p.", "e.p", "ep", "e.P.", "e.P", "E.P.", "E.P"];
/// What may join the two squares of a move besides a dash. Scanning a book turns a dash into the numeral 一.
const JOINERS: [char; 9] = ['>', '→', '⟶', '➝', '➔', '➜', '⇒', '~', '一'];
const PROMOTION_SIGNS: [char; 8] = ['=', '(', ')', '/', ':', '升', '变', '變'];

/// What a move's text says, before any position is consulted.
#[derive(Clone, Copy, Debug)]
pub enum SanPattern {
    Castle(Wing),
    Plain { role: Option<Role>, file: Option<i8>, rank: Option<i8>, to: Square, promotion: Option<Role> },
    FileCapture(FileCapture),
}

/// A pawn's capture by its two files alone: `ed`.
#[derive(Clone, Copy, Debug)]
pub struct FileCapture {
    from_file: i8,
    to_file: i8,
    promotion: Option<Role>,
}

/// Takes a piece's name off the front. A small `b` is left, since it may be the file.
pub fn take_role(text: &str) -> Option<(Role, &str)> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let role = match first {
        'a'..='h' => return None,
        'K' | 'k' | '♔' | '♚' | '王' | '帥' | '帅' | '將' | '将' => Role::General,
        'Q' | 'q' | '♕' | '♛' | '后' | '後' | '士' | '仕' => Role::Adviser,
        'R' | 'r' | '♖' | '♜' | '车' | '車' | '俥' => Role::Chariot,
        'B' | '♗' | '♝' | '象' | '相' => Role::Elephant,
        'N' | 'n' | '♘' | '♞' | '马' | '馬' | '傌' => Role::Horse,
        'P' | 'p' | '♙' | '♟' | '兵' | '卒' => Role::Soldier,
        _ => match (first, chars.next()?) {
            ('国' | '國', '王') => Role::General,
            ('皇', '后' | '後') => Role::Adviser,
            ('城', '堡') => Role::Chariot,
            ('主', '教') => Role::Elephant,
            ('骑' | '騎', '士') => Role::Horse,
            _ => return None,
        },
    };
    Some((role, chars.as_str()))
}

pub fn is_suffix(c: char) -> bool {
    CHECKS_AND_JUDGEMENTS.contains(&c) || CAPTURE_SIGNS.contains(&c)
}

/// Without the marks of check, mate, annotation and capture that follow a move.
fn without_suffixes(text: &str) -> &str {
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        return text;
    }
    let text = text.trim_end_matches(is_suffix);
    let text = EN_PASSANT_MARKS.iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    text.trim_end_matches(is_suffix)
}

fn is_capture_sign(c: char) -> bool {
    CAPTURE_SIGNS.contains(&c) || c == '吃'
}

/// What follows the squares. The inner `None` is a move that does not promote.
fn parse_promotion(ending: &str) -> Option<Option<Role>> {
    match ending.trim_matches(PROMOTION_SIGNS) {
        "" => Some(None),
        "b" => Some(Some(Role::Elephant)),
        name => {
            let (promoted, "") = take_role(name)? else { return None };
            Some(Some(promoted))
        }
    }
}

fn parse_castling(text: &str) -> Option<Wing> {
    let is_ring = |c: char| matches!(c, 'O' | 'o' | '0');
    if text.chars().all(|c| is_ring(c) || matches!(c, '-' | '一')) {
        return match text.matches(is_ring).count() {
            2 => Some(Wing::Short),
            3 => Some(Wing::Long),
            _ => None,
        };
    }
    match text {
        "短易位" => Some(Wing::Short),
        "长易位" | "長易位" => Some(Wing::Long),
        _ => None,
    }
}

fn parse_file(c: char) -> Option<i8> {
    ('a'..='h').contains(&c).then(|| c as i8 - 'a' as i8)
}

fn parse_rank(c: char) -> Option<i8> {
    ('1'..='8').contains(&c).then(|| c as i8 - '1' as i8)
}

impl FileCapture {
    fn parse(text: &str) -> Option<FileCapture> {
        let mut chars = text.chars();
        let from_file = parse_file(chars.next()?.to_ascii_lowercase())?;
        let to_file = parse_file(chars.find(|&c| !is_capture_sign(c))?)?;
        let ending = chars.as_str();
        // A small letter straight after the files makes a word, such as `fen`.
        if from_file.abs_diff(to_file) != 1 || ending.starts_with(|c: char| c.is_ascii_lowercase()) {
            return None;
        }
        Some(FileCapture { from_file, to_file, promotion: parse_promotion(ending)? })
    }

    fn candidates(self, diagram: &Diagram) -> Vec<Move> {
        let step = (self.to_file - self.from_file, diagram.turn.forward());
        let mut moves = Vec::new();
        for from in diagram.squares_of(Piece::new(diagram.turn, Role::Soldier)) {
            if from.file() == self.from_file
                && let Some(to) = from.shifted(RULES, step)
            {
                moves.push(Move { from, to, promotion: self.promotion });
            }
        }
        moves
    }
}

impl SanPattern {
    pub fn parse(text: &str) -> Option<SanPattern> {
        let text = without_suffixes(text);
        if let Some(wing) = parse_castling(text) {
            return Some(SanPattern::Castle(wing));
        }
        let (mut role, text) = take_role(text).map_or((None, text), |(role, rest)| (Some(role), rest));
        let Some(last_digit) = text.rfind(|c: char| c.is_ascii_digit()) else {
            if role.is_some_and(|role| role != Role::Soldier) {
                return None;
            }
            return FileCapture::parse(text).map(SanPattern::FileCapture);
        };
        let (squares, ending) = text.split_at(last_digit + 1);
        let promotion = parse_promotion(ending)?;
        let mut coordinates = ArrayVec::<char, 4>::new();
        for c in squares.chars() {
            let follows_a_square = coordinates.len() == 2;
            if c == '-' || is_capture_sign(c) || (follows_a_square && JOINERS.contains(&c)) {
                continue;
            }
            coordinates.try_push(c.to_ascii_lowercase()).ok()?;
        }
        let (origin, &[to_file, to_rank]) = coordinates.split_last_chunk()?;
        let to = Square::new(parse_file(to_file)?, parse_rank(to_rank)?);
        let (file, rank) = match *origin {
            [] => (None, None),
            [rank] if rank.is_ascii_digit() => (None, Some(parse_rank(rank)?)),
            [file] => (Some(parse_file(file)?), None),
            [file, rank, ..] => (Some(parse_file(file)?), Some(parse_rank(rank)?)),
        };
        // With no piece named, two whole squares are UCI, and anything less is a pawn.
        if role.is_none() && (file.is_none() || rank.is_none()) {
            role = Some(Role::Soldier);
        }
        Some(SanPattern::Plain { role, file, rank, to, promotion })
    }

    /// The quick way for ordinary SAN.
    pub fn only_legal_move(self, position: &Position) -> Option<Move> {
        if let SanPattern::Castle(wing) = self {
            let mv = wing.castling(position.turn());
            let mover = on_tree!(position, tree => tree.tree_move(mv).map(|step| tree.mover(step)));
            return (mover == Some(Role::General)).then_some(mv);
        }
        let SanPattern::Plain { role: Some(role), mut file, rank, to, promotion } = self else { return None };
        if role == Role::Soldier && file.is_none() {
            file = Some(to.file());
        }
        let mut moves = position.moves_to(role, to);
        moves.retain(|mv| fits(mv.from, file, rank) && mv.promotion == promotion);
        if moves.len() == 1 { Some(moves[0]) } else { None }
    }

    /// Every move, legal or not, that the text could mean.
    pub fn candidates(self, diagram: &Diagram) -> Vec<Move> {
        let side = diagram.turn;
        match self {
            SanPattern::Castle(wing) => {
                let mv = wing.castling(side);
                if diagram.general(side) == Some(mv.from) { vec![mv] } else { Vec::new() }
            }
            SanPattern::FileCapture(capture) => capture.candidates(diagram),
            SanPattern::Plain { role: None, file: Some(file), rank: Some(rank), to, promotion } => {
                vec![diagram.castling_by_corner(Move { from: Square::new(file, rank), to, promotion })]
            }
            SanPattern::Plain { role, file, rank, to, promotion } => {
                let piece = Piece::new(side, role.unwrap_or(Role::Soldier));
                // A pawn's capture names its file; without one the pawn goes ahead, or by habit sideways.
                let must_go_straight = piece.role == Role::Soldier && file.is_none();
                let may_be_meant = |&from: &Square| {
                    let is_straight = from.file() == to.file() || from.rank() == to.rank();
                    fits(from, file, rank) && (is_straight || !must_go_straight)
                };
                diagram.squares_of(piece).filter(may_be_meant).map(|from| Move { from, to, promotion }).collect()
            }
        }
    }
}

fn fits(from: Square, file: Option<i8>, rank: Option<i8>) -> bool {
    file.is_none_or(|file| file == from.file()) && rank.is_none_or(|rank| rank == from.rank())
}

pub fn write(position: &Position, mv: Move, notation: Notation, script: Script) -> String {
    let mut text = write_without_check(position, mv, notation, script);
    if let Some(next) = position.after(mv)
        && next.in_check()
    {
        text.push(if next.has_no_moves() { '#' } else { '+' });
    }
    text
}

fn write_without_check(position: &Position, mv: Move, notation: Notation, script: Script) -> String {
    let diagram = position.diagram();
    match diagram.castling_wing(mv) {
        Some(Wing::Short) => return "O-O".to_owned(),
        Some(Wing::Long) => return "O-O-O".to_owned(),
        None => {}
    }
    let Some(role) = diagram.role_at(mv.from) else { return mv.name(RULES) };
    let is_capture = diagram.taken_by(mv).is_some();
    let origin = mv.from.name(RULES);
    let mut text = String::new();
    if role != Role::Soldier {
        text.push(role_sign(role, notation, script));
    }
    if role == Role::Soldier && is_capture {
        text += &origin[..1];
    } else {
        text += disambiguation(position, mv, role, &origin);
    }
    if is_capture {
        text.push('x');
    }
    text += &mv.to.name(RULES);
    if let Some(promotion) = mv.promotion {
        text.push('=');
        text.push(role_sign(promotion, notation, script));
    }
    text
}

pub(super) fn role_sign(role: Role, notation: Notation, script: Script) -> char {
    match notation {
        Notation::Figures => Piece::new(Side::White, role).figure().unwrap_or('?'),
        Notation::Chinese => match script {
            Script::Simplified => ['王', '后', '车', '象', '马', '兵', '炮'][role as usize],
            Script::Traditional => ['王', '后', '車', '象', '馬', '兵', '炮'][role as usize],
        },
        Notation::Letters | Notation::Coordinates => role.letter(RULES),
    }
}

/// As much of `origin`, the name of the mover's square, as tells it from like pieces that can make the same move.
fn disambiguation<'a>(position: &Position, mv: Move, role: Role, origin: &'a str) -> &'a str {
    let mut rivals = position.moves_to(role, mv.to);
    rivals.retain(|rival| rival.from != mv.from);
    let (file, rank) = origin.split_at(1);
    if rivals.is_empty() {
        ""
    } else if rivals.iter().all(|rival| rival.from.file() != mv.from.file()) {
        file
    } else if rivals.iter().all(|rival| rival.from.rank() != mv.from.rank()) {
        rank
    } else {
        origin
    }
}
