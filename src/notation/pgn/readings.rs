//! The ways to read a game: which game it is, where it starts, and in what dialect.

use super::dialect::{self, Dialect};
use super::error::{GameErrorCause, LocatedCause};
use super::token::{LocatedToken, PgnToken, find_tag};
use crate::notation::fen::{self, FenError, Field};
use crate::notation::fide_move::SanPattern;
use crate::notation::xiangqi_move;
use crate::rules::{Diagram, Position, Role, Rules, Side, Square};

/// What the tags `Game` and `Variant` call XiangQi, in small letters.
const XIANGQI_NAMES: [&str; 8] =
    ["chinese chess", "chinesechess", "xiangqi", "象棋", "中国象棋", "中國象棋", "cờ tướng", "シャンチー"];
/// What the tag `Variant` calls a game by the usual rules, in small letters.
const STANDARD_NAMES: [&str; 27] = [
    "",
    "?",
    "standard",
    "normal",
    "chess",
    "classical",
    "from position",
    "国际象棋",
    "國際象棋",
    "西洋棋",
    "标准",
    "標準",
    "标准国际象棋",
    "自定义局面",
    "自訂局面",
    "schach",
    "échecs",
    "ajedrez",
    "xadrez",
    "scacchi",
    "estándar",
    "padrão",
    "шахматы",
    "стандартные",
    "классические",
    "チェス",
    "cờ vua",
];

pub struct GameReading {
    pub start: Position,
    pub dialect: Dialect,
}

/// Likeliest first. The reading that makes every move legal is the one meant.
pub fn readings(tokens: &[LocatedToken]) -> Result<Vec<GameReading>, LocatedCause> {
    let is_tagged_xiangqi = tags_say_xiangqi(tokens)?;
    let words = tokens.iter().filter_map(|located| located.token.word());
    let first_word = words.clone().next().unwrap_or_default();
    let is_vietnamese = dialect::vietnamese_to_wxf(first_word).is_some();
    let fen_tag = find_tag(tokens, "FEN").filter(|tag| !tag.value.is_empty());

    let starts = if let Some(tag) = fen_tag {
        set_up_positions(tag.value, first_word).map_err(|cause| LocatedCause::new(tag.line, cause))?
    } else {
        check_first_number(tokens)?;
        if is_tagged_xiangqi || is_vietnamese {
            vec![Position::start(Rules::Xiangqi)]
        } else {
            possible_rules(tokens, first_word).iter().map(|&rules| Position::start(rules)).collect()
        }
    };

    let mut readings = Vec::new();
    for start in starts {
        let dialects = match start.rules() {
            Rules::Fide => Dialect::of_fide(words.clone(), fen_tag.is_some()),
            Rules::Xiangqi if is_vietnamese => vec![Dialect::Plain, Dialect::RanksFromOne, Dialect::Vietnamese],
            Rules::Xiangqi => vec![Dialect::Plain, Dialect::RanksFromOne],
        };
        for dialect in dialects {
            readings.push(GameReading { start: start.clone(), dialect });
        }
    }
    Ok(readings)
}

fn names_xiangqi(name: &str) -> bool {
    XIANGQI_NAMES.contains(&name.to_lowercase().as_str())
}

/// An error if they name a variant that is neither of the two games.
fn tags_say_xiangqi(tokens: &[LocatedToken]) -> Result<bool, LocatedCause> {
    if let Some(variant) = find_tag(tokens, "Variant") {
        if names_xiangqi(variant.value) {
            return Ok(true);
        }
        if !STANDARD_NAMES.contains(&variant.value.to_lowercase().as_str()) {
            return Err(LocatedCause::new(variant.line, GameErrorCause::Variant(variant.value.to_owned())));
        }
    }
    Ok(find_tag(tokens, "Red").is_some() || find_tag(tokens, "Game").is_some_and(|game| names_xiangqi(game.value)))
}

/// A game that gives no position must begin at its first move.
fn check_first_number(tokens: &[LocatedToken]) -> Result<(), LocatedCause> {
    let first = tokens.iter().find(|located| matches!(located.token, PgnToken::Number(_) | PgnToken::Word(_)));
    if let Some(&LocatedToken { token: PgnToken::Number(number @ 2..), line }) = first {
        return Err(LocatedCause::new(line, GameErrorCause::LateStart(number)));
    }
    Ok(())
}

/// Which games it may be, by its first move, when no tag names the game.
fn possible_rules(tokens: &[LocatedToken], first_word: &str) -> &'static [Rules] {
    let has_white = || find_tag(tokens, "White").is_some();
    if first_word.is_empty() {
        &[Rules::Fide]
    } else if xiangqi_move::is_algebraic(first_word) && !has_white() {
        &[Rules::Fide, Rules::Xiangqi]
    } else if !xiangqi_move::is_move(first_word) {
        &[Rules::Fide]
    } else if SanPattern::parse(first_word).is_none() {
        &[Rules::Xiangqi]
    } else if has_white() {
        &[Rules::Fide]
    } else {
        &[Rules::Fide, Rules::Xiangqi]
    }
}

/// What a FEN may mean, likeliest first. If it names no side to move, it may be either's turn.
fn set_up_positions(text: &str, first_word: &str) -> Result<Vec<Position>, GameErrorCause> {
    let mut candidates = vec![fen::position(text)];
    if !text.contains([' ', '_']) {
        let black_to_move = fen::position(&format!("{text} b"));
        if is_blacks_chinese_move(first_word) {
            candidates.insert(0, black_to_move);
        } else {
            candidates.push(black_to_move);
        }
    }
    let possible: Vec<Position> = candidates.iter().flatten().cloned().collect();
    if possible.is_empty()
        && let Err(error) = candidates.swap_remove(0)
    {
        return Err(cause_of(error));
    }
    Ok(possible)
}

/// In Chinese notation only Black's moves have digits.
fn is_blacks_chinese_move(word: &str) -> bool {
    xiangqi_move::is_move(word) && !word.is_ascii() && word.contains(|c: char| c.is_ascii_digit())
}

/// Rights to castle that name the rooks' files are a sign of Chess960.
fn cause_of(error: FenError) -> GameErrorCause {
    if let FenError::Field(Field::Castling, rights) = &error
        && rights.chars().all(|c| "abcdefghkq".contains(c.to_ascii_lowercase()))
    {
        return chess_960();
    }
    GameErrorCause::Fen(error)
}

pub fn chess_960() -> GameErrorCause {
    GameErrorCause::Variant("Chess960".to_owned())
}

/// Whether a FEN claims castling for a king and rook that stand on their first rank, but not on their usual squares.
pub fn castles_as_in_960(text: &str) -> bool {
    let Ok(diagram) = fen::diagram(text) else { return false };
    let Some(claimed) = text.split_whitespace().nth(2) else { return false };
    if diagram.rules != Rules::Fide {
        return false;
    }
    "KQkq"
        .chars()
        .zip(diagram.castling.as_flattened())
        .any(|(right, &is_usual)| claimed.contains(right) && !is_usual && has_king_and_rook_for(&diagram, right))
}

/// Whether the king is on its first rank, with a rook on the wing that a FEN's letter for castling names.
fn has_king_and_rook_for(diagram: &Diagram, right: char) -> bool {
    let side = if right.is_ascii_uppercase() { Side::White } else { Side::Black };
    let is_kingside = matches!(right, 'K' | 'k');
    let Some(king) = diagram.general(side) else { return false };
    let is_its_rook = |square: Square| {
        square.rank() == king.rank()
            && (square.file() > king.file()) == is_kingside
            && diagram.role_at(square) == Some(Role::Chariot)
    };
    king.advance(Rules::Fide, side) == 0 && diagram.army(side).any(is_its_rook)
}
