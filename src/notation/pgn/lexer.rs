//! Cuts a stream of PGN into tokens, holding only a window of it in memory.

use super::error::GameErrorCause;
use super::move_words::is_move;
use super::token::{LocatedToken, PgnToken};
use super::{prose, results, tags, words};
use crate::notation::{ChosenEncoding, Limit, TextReader, fold, fold_char, is_blank};
use std::collections::VecDeque;
use std::io::Read;

/// How much text is in view when a token starts. No tag is longer.
const WINDOW: usize = 64 << 10;
/// The bytes that stay in view while a long comment is passed, in case its end straddles two windows.
const OVERLAP: usize = 16;
/// How many bytes the fast path looks at.
const FAST_LOOKAHEAD: usize = 64;
/// The longest word that the fast path takes.
const MAX_FAST_WORD: usize = 9;
/// As far as any header or remark goes, in bytes.
const MAX_PROSE_LINE: usize = 4_000;
/// Eight ranks and the slashes between them.
const MIN_FEN: usize = 15;
/// Markdown's, around a game that was pasted from a chat.
const CODE_FENCE: &str = "```";

pub struct Lexer<R> {
    pub source: TextReader<R>,
    text: String,
    /// Where in `text` the next token starts.
    at: usize,
    source_ended: bool,
    pub line: usize,
    /// Bytes of text passed so far.
    pub offset: usize,
    at_line_start: bool,
    last_token_line: usize,
    last_token_was_tag: bool,
    /// Among moves in Chinese, where a remark needs no braces.
    in_chinese: bool,
    /// After a move number, where a score is the game's result.
    in_moves: bool,
    ready: VecDeque<LocatedToken>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R, chosen: ChosenEncoding) -> Self {
        Lexer {
            source: TextReader::new(source, chosen),
            text: String::new(),
            at: 0,
            source_ended: false,
            line: 1,
            offset: 0,
            at_line_start: true,
            last_token_line: 0,
            last_token_was_tag: false,
            in_chinese: false,
            in_moves: false,
            ready: VecDeque::new(),
        }
    }

    pub fn next(&mut self) -> Option<LocatedToken> {
        while self.ready.is_empty() {
            if self.take_fast() {
                continue;
            }
            if self.ahead().starts_with(' ') {
                self.pass(1);
            }
            let Some(first) = self.ahead().chars().next() else { break };
            self.take_any(first);
        }
        let located = self.ready.pop_front()?;
        self.last_token_line = located.line;
        self.last_token_was_tag = matches!(located.token, PgnToken::Tag(..));
        match &located.token {
            PgnToken::Word(word) if !word.is_ascii() => self.in_chinese |= is_move(word),
            PgnToken::Tag(..) | PgnToken::Header(..) | PgnToken::Result(_) | PgnToken::Divider => {
                self.in_chinese = false;
                self.in_moves = false;
            }
            PgnToken::Number(_) => self.in_moves = true,
            _ => {}
        }
        Some(located)
    }

    /// Returns a token, so that it is the next one read.
    pub fn put_back(&mut self, located: LocatedToken) {
        self.ready.push_front(located);
    }

    /// The text ahead: at least a window of it, unless the stream ends sooner.
    pub fn ahead(&mut self) -> &str {
        if self.text.len() - self.at < WINDOW {
            self.refill();
        }
        &self.text[self.at..]
    }

    #[cold]
    fn refill(&mut self) {
        while !self.source_ended && self.text.len() - self.at < WINDOW {
            self.text.drain(..self.at);
            self.at = 0;
            let chunk = match self.source.next_chunk() {
                Ok(chunk) => chunk,
                Err(error) => {
                    let token = PgnToken::Fault(GameErrorCause::Io(error.to_string()));
                    self.ready.push_back(LocatedToken { token, line: self.line });
                    ""
                }
            };
            self.source_ended = chunk.is_empty();
            self.text += chunk;
        }
    }

    fn line_ahead(&self) -> &str {
        let ahead = &self.text[self.at..];
        let near = &ahead[..ahead.floor_char_boundary(MAX_PROSE_LINE)];
        near.split('\n').next().unwrap_or_default()
    }

    fn pass(&mut self, length: usize) {
        let passed = &self.text.as_bytes()[self.at..self.at + length];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        if let Some(&last) = passed.last() {
            self.at_line_start = last == b'\n';
        }
        self.at += length;
        self.offset += length;
    }

    /// Whether the next token is the first on its line.
    fn opens_line(&self) -> bool {
        self.line > self.last_token_line
    }

    /// Nearly all of a large file is short comments and plain words, each after a space in the middle of a line. These
    /// can be no header or remark, and give the same tokens here for far less work. Returns whether it has read one.
    fn take_fast(&mut self) -> bool {
        let line = self.line;
        if line != self.last_token_line {
            return false;
        }
        let ahead = &self.text[self.at..];
        let near = &ahead.as_bytes()[..ahead.len().min(FAST_LOOKAHEAD)];
        let length = match near {
            [b' ', b'{', rest @ ..] => match rest.iter().position(|&byte| byte == b'}' || byte == b'\n') {
                Some(end) if rest[end] == b'}' => {
                    let token = PgnToken::comment(&ahead[2..2 + end]);
                    self.ready.push_back(LocatedToken { token, line });
                    end + " {}".len()
                }
                _ => return false,
            },
            [b' ', first, ..] if first.is_ascii_alphanumeric() => {
                let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'#' | b'-');
                let word_length = near[1..].iter().take_while(is_plain).count();
                let end = 1 + word_length;
                let may_open_a_score = matches!(&near[1..end], b"0" | b"1" | b"0.5");
                if word_length > MAX_FAST_WORD || near.get(end) != Some(&b' ') || may_open_a_score {
                    return false;
                }
                words::split(&ahead[1..end], &mut |token| self.ready.push_back(LocatedToken { token, line }));
                end
            }
            _ => return false,
        };
        self.at += length;
        self.offset += length;
        self.at_line_start = false;
        true
    }

    /// Takes whatever begins with `first`, the next character. That may give any number of tokens.
    fn take_any(&mut self, first: char) {
        let line = self.line;
        let token = match fold_char(first) {
            // PGN's escape: the line is meant for some other program.
            '%' if self.at_line_start => {
                self.take_rest_of_line();
                None
            }
            '[' => Some(self.take_tag()),
            '`' => {
                let length = code_fence_length(self.line_ahead()).unwrap_or(first.len_utf8());
                self.pass(length);
                None
            }
            _ if let Some((token, length)) = self.prose_ahead(first) => {
                self.pass(length);
                Some(token)
            }
            // Text that has been through a shell or a program's source has `\$1` for `$1`.
            _ if is_separator(first) || self.text[self.at..].starts_with("\\$") => {
                self.pass(first.len_utf8());
                None
            }
            delimiter @ ('{' | '(' | ')' | '}' | ';') => {
                self.pass(first.len_utf8());
                Some(match delimiter {
                    '{' => self.take_comment(if first == '{' { '}' } else { '｝' }),
                    ';' => self.take_rest_of_line().map_or_else(too_long, |text| PgnToken::comment(&text)),
                    '(' => PgnToken::Open,
                    ')' => PgnToken::Close,
                    _ => PgnToken::Fault(GameErrorCause::StrayBracket),
                })
            }
            _ => self.take_run(),
        };
        if let Some(token) = token {
            self.ready.push_back(LocatedToken { token, line });
        }
    }

    /// A header, a remark or a result in words, if one begins here, and its length.
    fn prose_ahead(&self, first: char) -> Option<(PgnToken, usize)> {
        let may_be_prose =
            !is_separator(first) && (self.opens_line() || !first.is_ascii() || first == '(' || first == '}');
        if !may_be_prose {
            return None;
        }
        prose::at_front(self.line_ahead(), self.opens_line(), self.in_chinese)
    }

    /// Passes the text up to the place that `find_end` finds, and gives it unless it outgrows a game.
    fn take_until(&mut self, find_end: impl Fn(&str) -> Option<usize>) -> Option<String> {
        let mut taken = String::new();
        let mut fits = true;
        loop {
            self.ahead();
            let ahead = &self.text[self.at..];
            let mut end = find_end(ahead);
            if end.is_none() && self.source_ended {
                end = Some(ahead.len());
            }
            let length = end.unwrap_or_else(|| ahead.floor_char_boundary(ahead.len() - OVERLAP));
            if fits {
                taken += &ahead[..length];
                fits = Limit::GameSize.check(taken.len()).is_ok();
            }
            self.pass(length);
            if end.is_some() {
                return fits.then_some(taken);
            }
        }
    }

    fn take_rest_of_line(&mut self) -> Option<String> {
        self.take_until(|text| text.find('\n'))
    }

    /// A comment that is still open at the next game's first tag is a fault of its own game alone.
    fn take_comment(&mut self, closer: char) -> PgnToken {
        let find_end = |text: &str| {
            text.match_indices([closer, '\n'])
                .find(|&(at, found)| found != "\n" || text[at..].starts_with("\n[Event \""))
                .map(|(at, _)| at)
        };
        let text = self.take_until(find_end);
        let is_closed = self.ahead().starts_with(closer);
        if is_closed {
            self.pass(closer.len_utf8());
        }
        match text {
            None => too_long(),
            Some(text) if is_closed => PgnToken::comment(&text),
            Some(_) => PgnToken::Fault(GameErrorCause::UnclosedComment),
        }
    }

    fn take_tag(&mut self) -> PgnToken {
        let follows_a_tag = self.last_token_was_tag;
        let (token, length) = tags::at_front(self.ahead(), follows_a_tag);
        self.pass(length);
        token
    }

    /// Takes the text up to the next separator or delimiter. A FEN, a spaced score or a fault is returned; other
    /// tokens are queued.
    fn take_run(&mut self) -> Option<PgnToken> {
        let line = self.line;
        let ahead = &self.text[self.at..];
        let length = ahead.char_indices().skip(1).find(|&(_, c)| ends_run(c)).map_or(ahead.len(), |(at, _)| at);
        let run = &ahead[..length];
        if length >= MIN_FEN
            && let Some((token, fen_length)) = prose::fen_at_front(self.line_ahead())
        {
            self.pass(fen_length);
            return Some(token);
        }
        if self.in_moves
            && matches!(run, "0" | "1" | "０" | "１" | "½" | "1/2" | "0.5")
            && let Some(outcome) = results::of_spaced_score(self.line_ahead())
        {
            self.pass(self.line_ahead().len());
            return Some(PgnToken::Result(Some(outcome)));
        }
        let is_ascii = run.is_ascii();
        // A whole Chinese game may come without one space; no other run is ever that long.
        if is_ascii && Limit::Move.check(length).is_err() {
            self.pass(length);
            return Some(PgnToken::Fault(GameErrorCause::Limit(Limit::Move)));
        }
        let emit = &mut |token| self.ready.push_back(LocatedToken { token, line });
        if is_ascii {
            words::split(run, emit);
        } else {
            words::split(&fold(run), emit);
        }
        self.pass(length);
        None
    }
}

fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | '，' | '；' | '\0')
}

#[inline]
fn ends_run(c: char) -> bool {
    is_separator(c) || matches!(fold_char(c), '`' | '{' | '}' | '(' | ')' | '[' | ';' | '$')
}

/// The line's length, if it is a code fence with or without the name of a language.
fn code_fence_length(line: &str) -> Option<usize> {
    let language = line.strip_prefix(CODE_FENCE)?;
    language.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some(line.len())
}

fn too_long() -> PgnToken {
    PgnToken::Fault(GameErrorCause::Limit(Limit::GameSize))
}
