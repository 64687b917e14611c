//! What a text record has in place of PGN's tags, comments and result: lines of plain words.

use super::move_words::{is_book_capture, is_chinese_direction, is_move};
use super::token::PgnToken;
use super::{results, words};
use crate::notation::fide_move::take_role;
use crate::notation::{fen, fold, is_blank};

/// What a WXF file has before and after its moves.
const WXF_START: &str = "START{";
const WXF_END: &str = "}END";
/// A longer remark is a comment, even if it begins by saying who won.
const MAX_RESULT_CHARS: usize = 12;
const MAX_CHINESE_MOVE_CHARS: usize = 5;
/// Where the blocks of Chinese characters begin in Unicode.
const FIRST_CJK: char = '\u{2e80}';
/// Those that follow the placement of the pieces.
const FEN_FIELDS: usize = 5;

/// The headers of XiangQi sites and programs, by the tag that each becomes.
const HEADERS: [(&str, &[&str]); 9] = [
    ("Title", &["标题", "標題"]),
    ("Event", &["赛事", "賽事", "比赛名称", "比賽名稱", "EVENT"]),
    ("Site", &["地点", "地點", "比赛地点", "比賽地點"]),
    ("Date", &["日期", "比赛日期", "比賽日期", "DATE"]),
    ("Round", &["轮次", "輪次"]),
    ("Red", &["红方", "紅方", "红方名称", "紅方名稱", "RED"]),
    ("White", &["白方"]),
    ("Black", &["黑方", "黑方名称", "黑方名稱", "BLACK"]),
    ("Result", &["结果", "結果", "比赛结果", "比賽結果", "RESULT"]),
];

/// The header, remark or result in words at the front of `line`, and its length. `opens_line` says that no token comes
/// before it on its line, and `in_chinese` that it stands among moves in Chinese.
pub fn at_front(line: &str, opens_line: bool, in_chinese: bool) -> Option<(PgnToken, usize)> {
    if opens_line && line.starts_with(WXF_START) {
        return Some((PgnToken::Divider, WXF_START.len()));
    }
    if line.starts_with(WXF_END) {
        return Some((PgnToken::Divider, WXF_END.len()));
    }
    if let Some((text, length)) = bracketed(line, &['【'], &['】']) {
        let heads_a_variation = text.starts_with(['变', '變']);
        let token = if heads_a_variation { PgnToken::Divider } else { remark(text, in_chinese) };
        return Some((token, length));
    }
    if let Some((text, length)) = bracketed(line, &['(', '（'], &[')', '）'])
        && (is_remark(text) || results::of_chinese(text).is_some())
    {
        return Some((remark(text, in_chinese), length));
    }
    if !opens_line || line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // After the moves, `结果: 红胜` ends this game. As a header it would start the next.
    let is_closing_result = in_chinese && line.starts_with(['结', '結']);
    if !is_closing_result && let Some(token) = header(line) {
        return Some((token, line.len()));
    }
    if in_chinese && is_remark(line) {
        return Some((remark(line, in_chinese), line.len()));
    }
    None
}

/// The text in the brackets that open the line, and its length with them.
fn bracketed<'a>(line: &'a str, open: &[char], close: &[char]) -> Option<(&'a str, usize)> {
    let inner = line.strip_prefix(open)?;
    let end = inner.find(close)?;
    let inner_start = line.len() - inner.len();
    Some((&inner[..end], line.ceil_char_boundary(inner_start + end + 1)))
}

fn remark(text: &str, in_chinese: bool) -> PgnToken {
    if in_chinese
        && text.chars().count() <= MAX_RESULT_CHARS
        && let Some(outcome) = results::of_chinese(text)
    {
        return PgnToken::Result(Some(outcome));
    }
    PgnToken::comment(text)
}

fn first_token(text: &str) -> Option<PgnToken> {
    let folded = fold(text);
    let run = folded.split([' ', ',']).find(|run| !run.is_empty())?;
    let mut first = None;
    words::split(run, &mut |token| {
        if first.is_none() {
            first = Some(token);
        }
    });
    first
}

/// A line such as `红方: 张三`, or PlayOK's `RED alpha ; 1200`.
fn header(line: &str) -> Option<PgnToken> {
    let (key, value) = match line.split_once([':', '：']) {
        Some((key, value)) if !key.is_ascii() => (key, value),
        _ => line.split_once(' ')?,
    };
    let (name, _) = HEADERS.iter().find(|(_, keys)| keys.contains(&key.trim_matches(is_blank)))?;
    let value = value.split(';').next()?.trim_matches(is_blank);
    let has_moves = matches!(first_token(value), Some(PgnToken::Word(word)) if is_move(&word));
    (!has_moves).then(|| PgnToken::Header((*name).to_owned(), value.to_owned()))
}

/// Whether it begins with Chinese words, and not with a move, even a mistyped one.
fn is_remark(text: &str) -> bool {
    let Some(PgnToken::Word(word)) = first_token(text) else { return false };
    let chars: Vec<char> = word.chars().collect();
    let names_a_piece = "车車俥马馬傌炮砲包兵卒象相仕士帅帥将將前后後中".contains(chars[0]);
    let has_a_direction = chars.get(2).is_some_and(|&c| is_chinese_direction(c));
    let is_like_a_move = chars.len() <= MAX_CHINESE_MOVE_CHARS && (names_a_piece || has_a_direction);
    chars[0] >= FIRST_CJK && !is_move(&word) && !is_like_a_move && !is_like_a_fide_move(&word)
}

/// A piece's name, one or two squares, and no other word: `王e9`, `马g1-f33`, but not the route `马g1-f3-d4`.
fn is_like_a_fide_move(word: &str) -> bool {
    let Some((_, rest)) = take_role(word) else { return false };
    let files = rest.matches(|c: char| ('a'..='h').contains(&c)).count();
    let has_a_rank = rest.contains(|c: char| c.is_ascii_digit());
    is_book_capture(word) || (matches!(files, 1 | 2) && has_a_rank && rest.chars().all(|c| c < FIRST_CJK))
}

/// A FEN at the front of a line. Its length includes a label such as `FEN:` before it, and UCI's word `moves` after it.
pub fn fen_at_front(line: &str) -> Option<(PgnToken, usize)> {
    let colon = line.split(is_blank).next()?.rfind([':', '：']);
    let label_length = colon.map_or(0, |at| line.ceil_char_boundary(at + 1));
    let text = &line[label_length..];
    let (fen, after_fen) = text.split_at(fen_length(text)?);
    let rest = after_fen.trim_start_matches(is_blank).strip_prefix("moves").unwrap_or(after_fen);
    Some((PgnToken::Header("FEN".to_owned(), fen.to_owned()), line.len() - rest.len()))
}

/// The length of the placement at the front, with as many of the words after it as are fields of a FEN.
fn fen_length(text: &str) -> Option<usize> {
    let placement = text.split(is_blank).next()?;
    let is_a_placement = placement.matches('/').count() >= 7
        && placement.chars().all(|c| c == '/' || c.is_ascii_alphanumeric())
        && !placement.starts_with('/');
    if !is_a_placement {
        return None;
    }
    let mut length = placement.len();
    for _ in 0..FEN_FIELDS {
        let rest = text[length..].trim_start_matches(is_blank);
        let word = rest.split(is_blank).next().unwrap_or_default();
        let longer = text.len() - rest.len() + word.len();
        if !word.is_empty() && could_be_a_field(word) && fen::diagram(&text[..longer]).is_ok() {
            length = longer;
        }
    }
    Some(length)
}

fn could_be_a_field(word: &str) -> bool {
    let could_be_en_passant = matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
    !is_move(word) || could_be_en_passant || word == "-"
}
