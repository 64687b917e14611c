//! Finds where each game starts and ends, and passes over the prose between games.

use super::build;
use super::error::{GameError, GameErrorCause, LocatedCause};
use super::lexer::Lexer;
use super::move_words::{is_book_capture, is_move};
use super::token::{LocatedToken, PgnToken};
use crate::notation::{ChosenEncoding, Limit, Record};
use std::io::Read;

/// Room for the tokens of most games.
const USUAL_TOKENS: usize = 512;

/// The games of a file, one at a time.
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// Read or refused so far.
    games: usize,
    game_line: usize,
    finished: bool,
    /// The last game was refused for its size, and its rest is still to be passed.
    in_oversized: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Reader::decoding(source, None)
    }

    pub fn decoding(source: R, chosen: ChosenEncoding) -> Self {
        Reader { lexer: Lexer::new(source, chosen), games: 0, game_line: 1, finished: false, in_oversized: false }
    }

    /// The line on which the game that was last read began.
    pub fn line(&self) -> usize {
        self.game_line
    }

    /// The name of the file's format, if it is a known one other than PGN.
    fn other_format(&mut self) -> Option<&'static str> {
        // The signature is known only once something has been read.
        self.lexer.ahead();
        let signature = self.lexer.source.signature().to_vec();
        let head = self.lexer.ahead();
        if signature.starts_with(b"CCBridge") {
            Some(if signature.starts_with(b"CCBridgeLibrary") { "CCBridge CBL" } else { "CCBridge CBR" })
        } else if head.trim_start().starts_with('<') && head.contains("<ChineseChessRecord") {
            Some("CCBridge CBF")
        } else if head.starts_with("XQ") && head.chars().take(16).any(|c| c.is_control() && !c.is_whitespace()) {
            Some("XQF")
        } else {
            // Inside a game's PGN, such a line is one of its tags or comments.
            let mut before_games = head.lines().take_while(|line| !line.starts_with("[Event \""));
            before_games.any(|line| line.trim_start().starts_with("[DhtmlXQ")).then_some("DhtmlXQ")
        }
    }

    /// The tokens up to the next boundary between games, and whether they outgrew the limit.
    fn read_to_boundary(&mut self) -> (Vec<LocatedToken>, bool) {
        let start = self.lexer.offset;
        let mut game = GameTokens::new();
        while let Some(located) = self.lexer.next() {
            if game.starts_another(&located.token) {
                self.lexer.put_back(located);
                break;
            }
            let ends = game.is_ended_by(&located.token);
            game.push(located);
            if Limit::GameSize.check(self.lexer.offset - start).is_err() {
                self.in_oversized = !ends;
                return (game.tokens, true);
            }
            if ends {
                break;
            }
        }
        (game.tokens, false)
    }

    fn pass_oversized(&mut self) {
        while let Some(located) = self.lexer.next() {
            match &located.token {
                PgnToken::Result(_) => break,
                PgnToken::Tag(name, _) if name == "Event" => {
                    self.lexer.put_back(located);
                    break;
                }
                _ => {}
            }
        }
    }

    fn refuse(&mut self, line: usize, cause: GameErrorCause) -> GameError {
        self.games += 1;
        let source = &self.lexer.source;
        let encoding = if cause == GameErrorCause::NoGame { source.assumed_in_vain() } else { source.assumed() };
        GameError { game: self.games, line, cause, encoding, broken: None }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.games == 0
            && let Some(format) = self.other_format()
        {
            self.finished = true;
            return Some(Err(self.refuse(1, GameErrorCause::Format(format))));
        }
        if std::mem::take(&mut self.in_oversized) {
            self.pass_oversized();
        }
        while !self.finished {
            let (tokens, is_oversized) = self.read_to_boundary();
            let Some(&LocatedToken { line, .. }) = tokens.first() else { break };
            if is_oversized {
                return Some(Err(self.refuse(line, GameErrorCause::Limit(Limit::GameSize))));
            }
            let Some(tokens) = without_leading_prose(tokens) else { continue };
            self.game_line = tokens.first().map_or(line, |first| first.line);
            return match build::record(tokens) {
                Ok(record) => {
                    self.games += 1;
                    Some(Ok(record))
                }
                Err(LocatedCause { line, cause, broken }) => {
                    Some(Err(GameError { broken, ..self.refuse(line, cause) }))
                }
            };
        }
        self.finished = true;
        if self.games == 0 {
            return Some(Err(self.refuse(self.lexer.line, GameErrorCause::NoGame)));
        }
        None
    }
}

/// The tokens of a game so far, and what must be known of them to tell where the game ends.
struct GameTokens {
    tokens: Vec<LocatedToken>,
    has_tags: bool,
    has_event: bool,
    has_fen: bool,
    /// The words outside variations. The first two count only if they look like moves.
    moves: u32,
    /// How many variations are open.
    depth: u32,
    last_number: u32,
}

impl GameTokens {
    fn new() -> GameTokens {
        GameTokens {
            tokens: Vec::with_capacity(USUAL_TOKENS),
            has_tags: false,
            has_event: false,
            has_fen: false,
            moves: 0,
            depth: 0,
            last_number: 1,
        }
    }

    /// Whether the token is the first of the next game.
    #[inline]
    fn starts_another(&self, token: &PgnToken) -> bool {
        match token {
            PgnToken::Header(name, _) => self.moves > 0 || self.tags_come_round(name, token),
            PgnToken::Tag(name, _) if self.has_tags => {
                self.moves > 0 || (self.has_event && name == "Event") || self.tags_come_round(name, token)
            }
            PgnToken::Tag(..) => !self
                .tokens
                .iter()
                .all(|earlier| matches!(earlier.token, PgnToken::Fault(GameErrorCause::BrokenTag(_)))),
            PgnToken::Number(1) => self.depth == 0 && self.moves >= 2 && self.last_number > 0,
            _ => false,
        }
    }

    /// In a collection of positions, only the tags' coming round again parts one from the next: the first tag comes a
    /// second time, or a different FEN does.
    fn tags_come_round(&self, name: &str, token: &PgnToken) -> bool {
        if !self.has_fen {
            return false;
        }
        let first_tag = self.tokens.iter().find_map(|earlier| earlier.token.tag());
        first_tag.is_some_and(|(first_name, _)| first_name == name)
            || (name == "FEN" && self.tokens.iter().all(|earlier| earlier.token != *token))
    }

    /// Whether the token is the last of this game.
    #[inline]
    fn is_ended_by(&self, token: &PgnToken) -> bool {
        match token {
            PgnToken::Result(_) => self.depth == 0 && (self.has_tags || self.moves > 0 || !self.has_fen),
            PgnToken::Divider => self.moves > 0,
            PgnToken::Fault(GameErrorCause::UnclosedComment) => true,
            _ => false,
        }
    }

    /// Whether the word looks like one of the game's first two moves, which can capture only in a set-up position.
    fn may_open_with(&self, word: &str) -> bool {
        let follows_prose = self.moves == 0 && self.tokens.last().is_some_and(|last| last.token.word().is_some());
        is_move(word) || (self.has_fen && !follows_prose && is_book_capture(word))
    }

    #[inline]
    fn push(&mut self, located: LocatedToken) {
        self.has_fen |= located.token.is_fen();
        match &located.token {
            PgnToken::Tag(name, _) => {
                self.has_tags = true;
                self.has_event |= name == "Event";
            }
            PgnToken::Word(word) if self.depth == 0 && (self.moves >= 2 || self.may_open_with(word)) => self.moves += 1,
            PgnToken::Number(number) => {
                self.last_number = *number;
                // A bracket that the prose before the first move leaves open is no variation.
                if !self.has_tags {
                    self.depth = self.depth.min(self.moves);
                }
            }
            PgnToken::Open => self.depth += 1,
            PgnToken::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.tokens.push(located);
    }
}

/// Drops the prose before a game, but keeps the headers among it. `None` if there is nothing but prose.
fn without_leading_prose(mut tokens: Vec<LocatedToken>) -> Option<Vec<LocatedToken>> {
    if tokens.iter().any(|located| matches!(located.token, PgnToken::Tag(..))) {
        let titles = tokens.iter().take_while(|located| is_title(&located.token)).count();
        tokens.drain(..titles);
        return Some(tokens);
    }
    let start = match untagged_start(&tokens) {
        Some(start) => start,
        None if tokens.iter().any(|located| located.token.is_fen()) => tokens.len(),
        None => return None,
    };
    let headers: Vec<LocatedToken> = tokens.drain(..start).filter(|located| located.token.tag().is_some()).collect();
    tokens.splice(..0, headers);
    Some(tokens)
}

/// A bracketed title above the tags is prose; a tag that lost a quote is not.
fn is_title(token: &PgnToken) -> bool {
    matches!(token, PgnToken::Fault(GameErrorCause::BrokenTag(text)) if !text.contains('"'))
}

/// Where the game starts among tokens that have no tag: at a numbered move, or a line that opens with moves. The
/// comments just before that are part of it.
fn untagged_start(tokens: &[LocatedToken]) -> Option<usize> {
    let fen_index = tokens.iter().position(|located| located.token.is_fen());
    let is_set_up_at = |index: usize| fen_index.is_some_and(|fen_index| fen_index < index);
    let start = (0..tokens.len()).find(|&index| moves_start_at(tokens, index, is_set_up_at(index)))?;
    let comments = tokens[..start].iter().rev().take_while(|located| matches!(located.token, PgnToken::Comment(_)));
    Some(start - comments.count())
}

/// Whether it is no move, and has no digit as a mistyped one would.
fn is_plain_prose(word: &str) -> bool {
    !is_move(word) && !is_book_capture(word) && !word.contains(|c: char| c.is_ascii_digit())
}

fn moves_start_at(tokens: &[LocatedToken], index: usize, is_set_up: bool) -> bool {
    let word_at = |index: usize| tokens.get(index).and_then(|located| located.token.word());
    let is_capture_at = |index: usize| {
        let precedes_prose = word_at(index + 1).is_some_and(is_plain_prose);
        is_set_up && !precedes_prose && word_at(index).is_some_and(is_book_capture)
    };
    let is_move_at = |index: usize| word_at(index).is_some_and(is_move) || is_capture_at(index);
    let is_prose_at = |index: usize| word_at(index).is_some() && !is_move_at(index);
    match &tokens[index].token {
        PgnToken::Number(number) => is_move_at(index + 1) || (*number <= 1 && is_move_at(index + 2)),
        PgnToken::Fault(cause) => matches!(cause, GameErrorCause::Io(_) | GameErrorCause::Limit(_)),
        _ if index == 0 => is_move_at(index),
        _ => {
            let follows_prose = tokens[index - 1].line >= tokens[index].line && is_prose_at(index - 1);
            is_move_at(index) && !follows_prose && !is_prose_at(index + 1)
        }
    }
}
