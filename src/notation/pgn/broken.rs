//! The main line of a game with a bad move, kept as it was written so that it can be repaired.

use super::dialect::Dialect;
use super::token::{LocatedToken, PgnToken};
use super::{escape, results, tags};
use crate::notation::fide_move::SanPattern;
use crate::notation::{Limit, Record, fen};
use crate::rules::{Outcome, Position};

/// A game in whose main line a move cannot be read, as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct BrokenGame {
    pub tags: Vec<(String, String)>,
    /// The start position.
    pub fen: String,
    pub result: Option<Outcome>,
    /// Every word of the main line, before and after the bad one, in order.
    pub moves: Vec<WrittenMove>,
    /// They are not in `moves`.
    pub has_variations: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WrittenMove {
    /// With English letters for another language's, and without its number and glyphs.
    pub text: String,
    /// The first move's begins with the comment before the game.
    pub comment: String,
}

/// The game whose main line fails at the token `bad_index`. `None` if the text is not plainly a game, or if it has a
/// fault that no change of moves would mend.
pub fn recover(tokens: &[LocatedToken], bad_index: usize, start: Position, dialect: Dialect) -> Option<BrokenGame> {
    let mut heading = Record::new(start);
    let mut main_line = MainLine::default();
    let mut moves_read = 0;
    for (index, located) in tokens.iter().enumerate() {
        if index == bad_index {
            moves_read = main_line.moves.len();
        }
        match &located.token {
            PgnToken::Tag(..) | PgnToken::Header(..) => tags::add(&mut heading, &located.token),
            PgnToken::Result(result @ Some(_)) if main_line.depth == 0 => heading.result = *result,
            token => main_line.take(token, dialect)?,
        }
    }
    if main_line.depth > 0 || Limit::GamePlies.check(main_line.moves.len()).is_err() {
        return None;
    }
    if moves_read == 0 && !mostly_look_like_moves(main_line.moves.get(1..)?) {
        return None;
    }
    Some(BrokenGame {
        fen: fen::write(&heading.start),
        result: heading.result.or(results::in_last_brackets(tokens)),
        tags: heading.tags,
        moves: main_line.moves,
        has_variations: main_line.has_variations,
    })
}

fn mostly_look_like_moves(words: &[WrittenMove]) -> bool {
    let moves = words.iter().filter(|word| SanPattern::parse(&word.text).is_some()).count();
    2 * moves > words.len()
}

#[derive(Default)]
struct MainLine {
    moves: Vec<WrittenMove>,
    has_variations: bool,
    /// The comment before the first move, until that move is taken.
    lead: String,
    /// How many brackets are open.
    depth: usize,
    /// The comments in the open brackets, until a move shows them to be a variation's.
    aside: Option<String>,
}

impl MainLine {
    /// `None` at a fault other than a bad move.
    fn take(&mut self, token: &PgnToken, dialect: Dialect) -> Option<()> {
        match token {
            PgnToken::Word(word) if self.depth == 0 => {
                let text = in_english(word, dialect)?;
                let comment = std::mem::take(&mut self.lead);
                self.moves.push(WrittenMove { text, comment });
            }
            PgnToken::Word(_) => {
                self.has_variations = true;
                self.aside = None;
            }
            PgnToken::Comment(text) => self.add_comment(text),
            PgnToken::Open => {
                if self.depth == 0 {
                    self.aside = Some(String::new());
                }
                self.depth += 1;
            }
            PgnToken::Close => {
                self.depth = self.depth.checked_sub(1)?;
                if self.depth == 0
                    && let Some(aside) = self.aside.take()
                {
                    self.add_comment(&aside);
                }
            }
            PgnToken::Fault(_) => return None,
            _ => {}
        }
        Some(())
    }

    fn add_comment(&mut self, text: &str) {
        if self.depth == 0 {
            let comment = self.moves.last_mut().map_or(&mut self.lead, |last| &mut last.comment);
            escape::append(comment, text);
        } else if let Some(aside) = &mut self.aside {
            escape::append(aside, text);
        }
    }
}

/// `None` if another language's piece would be taken for a pawn's file, as the knight in `Cxd4` would.
fn in_english(word: &str, dialect: Dialect) -> Option<String> {
    match dialect.translated(word) {
        Some(text) => Some(text.into_owned()),
        None if SanPattern::parse(word).is_some() => None,
        None => Some(word.to_owned()),
    }
}
