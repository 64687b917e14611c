//! Plays one game's tokens into a record.

use super::dialect::{self, Dialect};
use super::lexer::Token;
use super::readings::{castles_as_in_960, chess_960, readings, tag};
use super::{Cause, words};
use crate::notation::moves::read_tidy;
use crate::notation::{Limit, MoveError, NodeId, Record, fide_move, xiangqi_move};
use crate::rules::{Move, Position, Side};

/// Each with its line.
pub type Tokens = Vec<(Token, usize)>;

fn is_null(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "<>")
}

pub fn is_move(word: &str) -> bool {
    fide_move::Pattern::parse(word).is_some()
        || xiangqi_move::is_move(word)
        || xiangqi_move::is_algebraic(word)
        || dialect::is_foreign(word)
        || dialect::vietnamese(word).is_some()
}

fn is_castling(token: &Token) -> bool {
    matches!(token, Token::Word(word) if matches!(fide_move::Pattern::parse(word), Some(fide_move::Pattern::Castle(_))))
}

/// A last word `0-0` is the result if the tag says so, or if the game writes its castling with letters.
fn ends_in_a_double_forfeit(tokens: &Tokens) -> bool {
    let is_word = |token: &Token, start: &str| matches!(token, Token::Word(word) if word.starts_with(start));
    matches!(tokens.last(), Some((Token::Word(word), _)) if word == "0-0")
        && (tag(tokens, "Result").is_some_and(|(result, _)| result == "0-0")
            || tokens.iter().any(|(it, _)| is_word(it, "O-O")))
}

pub fn record(mut tokens: Tokens) -> Result<Record, (usize, Cause)> {
    let mut furthest: Option<(usize, Cause)> = None;
    if ends_in_a_double_forfeit(&tokens) {
        tokens.pop();
    }
    let tokens = &tokens;
    for (start, dialect) in readings(tokens)? {
        let mut builder = Builder::new(start, dialect);
        builder.record.reserve(tokens.iter().filter(|(token, _)| matches!(token, Token::Word(_))).count());
        let fault = tokens.iter().enumerate().find_map(|(index, (token, _))| Some((index, builder.take(token).err()?)));
        let unclosed = || builder.outer.first().map(|_| (tokens.len() - 1, Cause::UnclosedVariation));
        match fault.or_else(unclosed) {
            None => return Ok(builder.record),
            Some(fault) if furthest.as_ref().is_none_or(|best| fault.0 > best.0) => furthest = Some(fault),
            Some(_) => {}
        }
    }
    let (index, cause) = furthest.ok_or((1, Cause::NoGame))?;
    let is_960 = is_castling(&tokens[index].0) && tag(tokens, "FEN").is_some_and(|(text, _)| castles_as_in_960(text));
    Err((tokens[index].1, if is_960 { chess_960() } else { cause }))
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
    lead: String,
    dialect: Dialect,
}

impl Builder {
    fn new(start: Position, dialect: Dialect) -> Builder {
        let cursor = Cursor { node: Record::ROOT, position: start.clone(), before: None };
        Builder { record: Record::new(start), cursor, outer: Vec::new(), lead: String::new(), dialect }
    }

    fn take(&mut self, token: &Token) -> Result<(), Cause> {
        match token {
            Token::Tag(name, value)
                if let Some((_, first)) =
                    self.record.tags.last_mut().filter(|(first, _)| super::write::continues(name, first)) =>
            {
                first.push_str(value)
            }
            Token::Tag(name, value) | Token::Header(name, value) => {
                if name == "Result" {
                    self.record.result = words::result(&crate::notation::fold(value.trim())).flatten();
                }
                self.record.tags.push((name.clone(), value.clone()));
            }
            Token::Word(word) => self.play(word)?,
            Token::Glyph(glyph) => self.record.node_mut(self.cursor.node).glyphs.push(*glyph),
            Token::Comment(text) if self.cursor.before.is_none() && !self.outer.is_empty() => {
                append(&mut self.lead, text)
            }
            Token::Comment(text) => append(&mut self.record.node_mut(self.cursor.node).comment, text),
            Token::Open => {
                Limit::Nesting.check(self.outer.len() + 1).map_err(Cause::Limit)?;
                let node = self.record.node(self.cursor.node).parent;
                let cursor = match self.cursor.before.clone() {
                    Some(position) => Cursor { node, position, before: None },
                    None => self.cursor.clone(),
                };
                self.outer.push(std::mem::replace(&mut self.cursor, cursor));
            }
            Token::Close => {
                self.cursor = self.outer.pop().ok_or(Cause::StrayBracket)?;
                append(&mut self.record.node_mut(self.cursor.node).comment, &std::mem::take(&mut self.lead));
            }
            Token::Result(result) if self.outer.is_empty() && result.is_some() => self.record.result = *result,
            Token::Result(_) | Token::Number(_) | Token::Divider => {}
            Token::Fault(cause) => return Err(cause.clone()),
        }
        Ok(())
    }

    fn read(&self, position: &Position, word: &str) -> Result<Move, Cause> {
        let label = || {
            let dots = if position.turn() == Side::White { "." } else { "..." };
            format!("{}{dots} {}", position.move_number(), word.chars().take(40).collect::<String>())
        };
        let text = self.dialect.translated(word).ok_or_else(|| Cause::Letters(label()))?;
        let read = if is_null(word) {
            position.passed().map(|_| Move::NULL).ok_or(MoveError::NoSuchMove)
        } else {
            read_tidy(position, &text, self.dialect == Dialect::RanksFromOne)
        };
        read.map_err(|error| Cause::Move { label: label(), error, diagram: Box::new(position.diagram()) })
    }

    fn play(&mut self, word: &str) -> Result<(), Cause> {
        Limit::GamePlies.check(self.record.len()).map_err(Cause::Limit)?;
        let mut played = self.read(&self.cursor.position, word);
        // Some programs write what could have followed the last move as a variation of it.
        if let (Err(_), None, Some(outer)) = (&played, &self.cursor.before, self.outer.last())
            && let Ok(continuation) = self.read(&outer.position, word)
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

fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() && !super::escape::joins_closely(comment, more) {
        comment.push(' ');
    }
    comment.push_str(more);
}
