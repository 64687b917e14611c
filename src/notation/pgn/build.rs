//! Plays one game's tokens into a record.

use super::dialect::Dialect;
use super::error::{GameErrorCause, LocatedCause};
use super::move_words::{is_castling, is_null_move};
use super::readings::{GameReading, castles_as_in_960, chess_960, readings};
use super::token::{LocatedToken, PgnToken, find_tag};
use super::{broken, escape, results, tags};
use crate::notation::moves::read_tidy;
use crate::notation::{Limit, MoveError, NodeId, Record};
use crate::rules::{Move, Position, Rules, Side};

/// How much of a bad move its error quotes.
const QUOTED_CHARS: usize = 40;

/// The token at which one reading of a game fails, and why.
struct FailedReading {
    index: usize,
    cause: GameErrorCause,
    reading: GameReading,
    in_variation: bool,
}

/// The record of the first reading in which every move is legal, or else the error of the one that gets furthest.
pub fn record(mut tokens: Vec<LocatedToken>) -> Result<Record, LocatedCause> {
    if ends_in_a_double_forfeit(&tokens) {
        tokens.pop();
    }
    let mut furthest: Option<Box<FailedReading>> = None;
    for reading in readings(&tokens)? {
        let failure = match play_through(&tokens, reading) {
            Ok(record) => return Ok(record),
            Err(failure) => failure,
        };
        if furthest.as_ref().is_none_or(|earlier| failure.index > earlier.index) {
            furthest = Some(failure);
        }
    }
    let Some(failure) = furthest else { return Err(LocatedCause::new(1, GameErrorCause::NoGame)) };
    let failed = &tokens[failure.index];
    let is_960 = failed.token.word().is_some_and(is_castling)
        && find_tag(&tokens, "FEN").is_some_and(|fen| castles_as_in_960(fen.value));
    if is_960 {
        return Err(LocatedCause::new(failed.line, chess_960()));
    }
    let GameReading { start, dialect } = failure.reading;
    let is_bad_move = matches!(failure.cause, GameErrorCause::Move { .. });
    let mut located = LocatedCause::new(failed.line, failure.cause);
    if is_bad_move && !failure.in_variation && start.rules() == Rules::Fide {
        located.broken = broken::recover(&tokens, failure.index, start, dialect).map(Box::new);
    }
    Err(located)
}

/// A last word `0-0` is the result if the tag says so, or if the game writes its castling with letters.
fn ends_in_a_double_forfeit(tokens: &[LocatedToken]) -> bool {
    if tokens.last().and_then(|last| last.token.word()) != Some("0-0") {
        return false;
    }
    find_tag(tokens, "Result").is_some_and(|result| result.value == "0-0")
        || tokens.iter().filter_map(|located| located.token.word()).any(|word| word.starts_with("O-O"))
}

fn play_through(tokens: &[LocatedToken], reading: GameReading) -> Result<Record, Box<FailedReading>> {
    let mut builder = Builder::new(reading.start, reading.dialect);
    builder.record.reserve(tokens.iter().filter(|located| matches!(located.token, PgnToken::Word(_))).count());
    for (index, located) in tokens.iter().enumerate() {
        if let Err(cause) = builder.take(&located.token) {
            return Err(builder.fail(index, cause));
        }
    }
    if !builder.outer.is_empty() {
        return Err(builder.fail(tokens.len() - 1, GameErrorCause::UnclosedVariation));
    }
    if builder.record.result.is_none() {
        builder.record.result = results::in_last_brackets(tokens);
    }
    Ok(builder.record)
}

/// Where a line stands.
#[derive(Clone)]
struct Cursor {
    node: NodeId,
    position: Position,
    /// The position before the line's last move, where a variation starts.
    before: Option<Position>,
}

struct Builder {
    record: Record,
    cursor: Cursor,
    /// The lines that open variations interrupt.
    outer: Vec<Cursor>,
    /// The comment that opens the current variation, until its first move is read.
    lead: String,
    dialect: Dialect,
}

impl Builder {
    fn new(start: Position, dialect: Dialect) -> Builder {
        let cursor = Cursor { node: Record::ROOT, position: start.clone(), before: None };
        Builder { record: Record::new(start), cursor, outer: Vec::new(), lead: String::new(), dialect }
    }

    #[cold]
    fn fail(self, index: usize, cause: GameErrorCause) -> Box<FailedReading> {
        let reading = GameReading { start: self.record.start, dialect: self.dialect };
        Box::new(FailedReading { index, cause, reading, in_variation: !self.outer.is_empty() })
    }

    fn take(&mut self, token: &PgnToken) -> Result<(), GameErrorCause> {
        match token {
            PgnToken::Tag(..) | PgnToken::Header(..) => tags::add(&mut self.record, token),
            PgnToken::Word(word) => self.play(word)?,
            PgnToken::Glyph(glyph) => self.record.node_mut(self.cursor.node).glyphs.push(*glyph),
            PgnToken::Comment(text) => self.add_comment(text),
            PgnToken::Open => self.open_variation()?,
            PgnToken::Close => self.close_variation()?,
            PgnToken::Result(result) if self.outer.is_empty() && result.is_some() => self.record.result = *result,
            PgnToken::Result(_) | PgnToken::Number(_) | PgnToken::Divider => {}
            PgnToken::Fault(cause) => return Err(cause.clone()),
        }
        Ok(())
    }

    fn add_comment(&mut self, text: &str) {
        let opens_a_variation = self.cursor.before.is_none() && !self.outer.is_empty();
        if opens_a_variation {
            escape::append(&mut self.lead, text);
        } else {
            escape::append(&mut self.record.node_mut(self.cursor.node).comment, text);
        }
    }

    fn open_variation(&mut self) -> Result<(), GameErrorCause> {
        Limit::Nesting.check(self.outer.len() + 1).map_err(GameErrorCause::Limit)?;
        let variation = match self.cursor.before.clone() {
            Some(position) => Cursor { node: self.record.node(self.cursor.node).parent, position, before: None },
            None => self.cursor.clone(),
        };
        let interrupted = std::mem::replace(&mut self.cursor, variation);
        self.outer.push(interrupted);
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), GameErrorCause> {
        self.cursor = self.outer.pop().ok_or(GameErrorCause::StrayBracket)?;
        // A variation with no move in it is only a comment.
        let unused_lead = std::mem::take(&mut self.lead);
        escape::append(&mut self.record.node_mut(self.cursor.node).comment, &unused_lead);
        Ok(())
    }

    fn read_move(&self, position: &Position, word: &str) -> Result<Move, GameErrorCause> {
        let Some(text) = self.dialect.translated(word) else {
            return Err(GameErrorCause::Letters(numbered(position, word)));
        };
        let read = if !is_null_move(word) {
            read_tidy(position, &text, self.dialect.first_rank())
        } else if position.after_pass().is_some() {
            Ok(Move::NULL)
        } else {
            Err(MoveError::NoSuchMove)
        };
        read.map_err(|error| GameErrorCause::Move {
            label: numbered(position, word),
            error,
            diagram: Box::new(position.diagram()),
        })
    }

    fn play(&mut self, word: &str) -> Result<(), GameErrorCause> {
        Limit::GamePlies.check(self.record.len()).map_err(GameErrorCause::Limit)?;
        let mut played = self.read_move(&self.cursor.position, word);
        // Some programs write what could have followed the last move as a variation of it.
        if played.is_err()
            && self.cursor.before.is_none()
            && let Some(outer) = self.outer.last()
            && let Ok(continuation) = self.read_move(&outer.position, word)
        {
            self.cursor = Cursor { node: self.record.branching_point(outer.node), ..outer.clone() };
            played = Ok(continuation);
        }
        let mv = played?;
        if let Some(next) = self.cursor.position.after_recorded(mv) {
            self.cursor.before = Some(std::mem::replace(&mut self.cursor.position, next));
        }
        let parent = self.cursor.node;
        self.cursor.node = self.record.add(parent, mv);
        if self.outer.is_empty() {
            // A variation written before the game's first move must not take the main line's place.
            self.record.node_mut(parent).children.rotate_right(1);
        }
        self.record.node_mut(self.cursor.node).lead = std::mem::take(&mut self.lead);
        Ok(())
    }
}

/// A move as an error names it: `2... Nc6`.
fn numbered(position: &Position, word: &str) -> String {
    let dots = if position.turn() == Side::White { "." } else { "..." };
    let quoted: String = word.chars().take(QUOTED_CHARS).collect();
    format!("{}{dots} {quoted}", position.move_number())
}
