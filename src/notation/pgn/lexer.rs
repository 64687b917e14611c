//! Cuts a stream of PGN into tokens, holding only a window of it in memory.

use super::{Cause, escape, prose, words};
use crate::notation::fold::fold_char;
use crate::notation::{Chosen, Limit, TextReader, is_blank};
use smol_str::SmolStr;
use std::collections::VecDeque;
use std::io::Read;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Tag(String, String),
    /// What a text record says on a line of its own, or its bare FEN, as a tag.
    Header(String, String),
    Number(u32),
    /// Folded to ASCII where it can be.
    Word(SmolStr),
    Glyph(u8),
    Comment(SmolStr),
    Open,
    Close,
    Result(Option<crate::rules::Outcome>),
    /// A ruled line, as some programs write under a game.
    Divider,
    Fault(Cause),
}

impl Token {
    pub fn tag(&self) -> Option<(&str, &str)> {
        let (Token::Tag(name, value) | Token::Header(name, value)) = self else { return None };
        Some((name, value))
    }
}

/// How much text is in view when a token starts. No tag is longer.
const WINDOW: usize = 64 << 10;

pub struct Lexer<R> {
    pub source: TextReader<R>,
    text: String,
    at: usize,
    ended: bool,
    pub line: usize,
    /// Bytes of text passed so far.
    pub offset: usize,
    line_start: bool,
    /// The line of the last token, and whether that was a tag.
    last: (usize, bool),
    /// Among moves in Chinese, where a remark needs no braces.
    in_chinese: bool,
    ready: VecDeque<(Token, usize)>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R, chosen: Chosen) -> Self {
        let (source, text, ready) = (TextReader::new(source, chosen), String::new(), VecDeque::new());
        let (last, in_chinese) = ((0, false), false);
        Lexer { source, text, at: 0, ended: false, line: 1, offset: 0, line_start: true, last, in_chinese, ready }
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
        while !self.ended && self.text.len() - self.at < WINDOW {
            self.text.drain(..self.at);
            self.at = 0;
            let chunk = self.source.next_chunk().unwrap_or_else(|error| {
                self.ready.push_back((Token::Fault(Cause::Io(error.to_string())), self.line));
                ""
            });
            self.ended = chunk.is_empty();
            self.text += chunk;
        }
    }

    fn pass(&mut self, length: usize) {
        let passed = &self.text.as_bytes()[self.at..self.at + length];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.line_start = passed.last().map_or(self.line_start, |&byte| byte == b'\n');
        self.at += length;
        self.offset += length;
    }

    /// Returns a token, so that it is the next one read.
    pub fn put_back(&mut self, token: Token, line: usize) {
        self.ready.push_front((token, line));
    }

    /// Nearly all of a large file is short comments and plain words, each after a space in the middle of a line. These
    /// can be no header or remark, and give the same tokens here for far less work. Returns whether it has read one.
    fn take_plain(&mut self) -> bool {
        let (line, ahead) = (self.line, &self.text[self.at..]);
        let near = &ahead.as_bytes()[..ahead.len().min(64)];
        let length = match near {
            _ if line != self.last.0 => return false,
            [b' ', b'{', rest @ ..] => match rest.iter().position(|&byte| byte == b'}' || byte == b'\n') {
                Some(end) if rest[end] == b'}' => {
                    self.ready.push_back((comment(&ahead[2..2 + end]), line));
                    end + 3
                }
                _ => return false,
            },
            [b' ', first, ..] if first.is_ascii_alphanumeric() => {
                let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'#' | b'-');
                let end = 1 + near[1..].iter().take_while(is_plain).count();
                if end > 10 || near.get(end) != Some(&b' ') {
                    return false;
                }
                words::split(&ahead[1..end], &mut |token| self.ready.push_back((token, line)));
                end
            }
            _ => return false,
        };
        self.at += length;
        self.offset += length;
        self.line_start = false;
        true
    }

    pub fn next(&mut self) -> Option<(Token, usize)> {
        while self.ready.is_empty() {
            if self.take_plain() {
                continue;
            }
            if self.ahead().starts_with(' ') {
                self.pass(1);
            }
            let Some(raw) = self.ahead().chars().next() else { break };
            let line = self.line;
            let token = match fold_char(raw) {
                '%' if self.line_start => {
                    self.take_until(|text| text.find('\n'));
                    continue;
                }
                '[' => Some(self.tag()),
                '`' => {
                    let fence = self
                        .line_ahead()
                        .strip_prefix("```")
                        .filter(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
                    let length = fence.map_or(raw.len_utf8(), |language| 3 + language.len());
                    self.pass(length);
                    continue;
                }
                _ if !is_separator(raw)
                    && (line > self.last.0 || !raw.is_ascii() || raw == '(' || raw == '}')
                    && self.plain_words() =>
                {
                    None
                }
                // Text that has been through a shell or a program's source has `\$1` for `$1`.
                _ if is_separator(raw) || self.text[self.at..].starts_with("\\$") => {
                    self.pass(raw.len_utf8());
                    continue;
                }
                delimiter @ ('{' | '(' | ')' | '}' | ';') => {
                    self.pass(raw.len_utf8());
                    Some(match delimiter {
                        '{' => self.comment(if raw == '{' { '}' } else { '｝' }),
                        ';' => self.take_until(|text| text.find('\n')).map_or(too_long(), |text| comment(&text)),
                        '(' => Token::Open,
                        ')' => Token::Close,
                        _ => Token::Fault(Cause::StrayBracket),
                    })
                }
                _ => self.run(),
            };
            if let Some(token) = token {
                self.ready.push_back((token, line));
            }
        }
        let (token, line) = self.ready.pop_front()?;
        self.last = (line, matches!(token, Token::Tag(..)));
        match &token {
            Token::Word(word) if !word.is_ascii() => self.in_chinese |= super::build::is_move(word),
            Token::Tag(..) | Token::Header(..) | Token::Result(_) | Token::Divider => self.in_chinese = false,
            _ => {}
        }
        Some((token, line))
    }

    /// As far as any header or remark goes.
    fn line_ahead(&self) -> &str {
        let ahead = &self.text[self.at..];
        let near = &ahead[..ahead.floor_char_boundary(4_000)];
        near.split('\n').next().unwrap_or_default()
    }

    /// Takes a header, a remark or a result in words, if one begins here.
    fn plain_words(&mut self) -> bool {
        let (text, opens_line) = (self.line_ahead(), self.line > self.last.0);
        let bracketed = |open: &[char], close: &[char]| {
            let inner = text.strip_prefix(open)?;
            let at = inner.find(close)?;
            Some((&inner[..at], text.ceil_char_boundary(text.len() - inner.len() + at + 1)))
        };
        let said = |words: &str| match prose::result(words).filter(|_| words.chars().count() <= 12 && self.in_chinese) {
            Some(result) => Token::Result(Some(result)),
            None => comment(words),
        };
        let found = match bracketed(&['【'], &['】'])
            .or(bracketed(&['(', '（'], &[')', '）'])
                .filter(|(it, _)| prose::is_remark(it) || prose::result(it).is_some()))
        {
            _ if text.starts_with("START{") && opens_line => Some((Token::Divider, "START{".len())),
            _ if text.starts_with("}END") => Some((Token::Divider, "}END".len())),
            Some((words, length)) if words.starts_with(['变', '變']) && text.starts_with('【') => {
                Some((Token::Divider, length))
            }
            Some((words, length)) => Some((said(words), length)),
            None if !opens_line || text.starts_with(|c: char| c.is_ascii_digit()) => None,
            None => {
                let remark = || (self.in_chinese && prose::is_remark(text)).then(|| said(text));
                let header = prose::header(text).filter(|_| !self.in_chinese || !text.starts_with(['结', '結']));
                header.or_else(remark).map(|token| (token, text.len()))
            }
        };
        found.map(|(token, length)| (self.ready.push_back((token, self.line)), self.pass(length))).is_some()
    }

    /// Passes the text up to where `end` finds its end, and gives it unless it outgrows a game.
    fn take_until(&mut self, end: impl Fn(&str) -> Option<usize>) -> Option<String> {
        let mut taken = Some(String::new());
        loop {
            self.ahead();
            let ahead = &self.text[self.at..];
            let found = end(ahead).or(self.ended.then_some(ahead.len()));
            // The tail stays in view, in case the end straddles two windows.
            let length = found.unwrap_or_else(|| ahead.floor_char_boundary(ahead.len() - 16));
            taken = taken.map(|text| text + &ahead[..length]).filter(|text| Limit::GameSize.check(text.len()).is_ok());
            self.pass(length);
            if found.is_some() {
                return taken;
            }
        }
    }

    /// A comment that is still open at the next game's first tag is a fault of its own game alone.
    fn comment(&mut self, closer: char) -> Token {
        let end = |text: &str| {
            text.match_indices([closer, '\n'])
                .find(|&(at, found)| found != "\n" || text[at..].starts_with("\n[Event \""))
                .map(|(at, _)| at)
        };
        let text = self.take_until(end);
        if !self.ahead().starts_with(closer) {
            return text.map_or(too_long(), |_| Token::Fault(Cause::UnclosedComment));
        }
        self.pass(closer.len_utf8());
        text.map_or(too_long(), |text| comment(&text))
    }

    fn tag(&mut self) -> Token {
        let follows_a_tag = self.last.1;
        let ahead = self.ahead();
        let (token, length) = match tag(ahead).or_else(|length| unquoted_tag(ahead, follows_a_tag).ok_or(length)) {
            Ok((name, value, length)) => (Token::Tag(name.to_owned(), escape::read(&value).into_owned()), length),
            Err(length) => (Token::Fault(Cause::BrokenTag(ahead[..length].trim().chars().take(40).collect())), length),
        };
        self.pass(length);
        token
    }

    fn run(&mut self) -> Option<Token> {
        let (line, ahead) = (self.line, &self.text[self.at..]);
        let ends = |c: char| is_separator(c) || matches!(fold_char(c), '`' | '{' | '}' | '(' | ')' | '[' | ';' | '$');
        let length = ahead.char_indices().skip(1).find(|&(_, c)| ends(c)).map_or(ahead.len(), |(at, _)| at);
        let run = &ahead[..length];
        if length >= 15
            && let Some((token, length)) = prose::position(self.line_ahead())
        {
            self.pass(length);
            return Some(token);
        }
        let emit = &mut |token| self.ready.push_back((token, line));
        match run.is_ascii() {
            // A whole Chinese game may come without one space; no other run is ever that long.
            true if Limit::Move.check(length).is_err() => {
                self.pass(length);
                return Some(Token::Fault(Cause::Limit(Limit::Move)));
            }
            true => words::split(run, emit),
            false => words::split(&crate::notation::fold(run), emit),
        }
        self.pass(length);
        None
    }
}

fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | '，' | '；' | '\0')
}

fn too_long() -> Token {
    Token::Fault(Cause::Limit(Limit::GameSize))
}

fn comment(text: &str) -> Token {
    Token::Comment(SmolStr::new(escape::read(text.trim_matches(is_blank))))
}

/// `[Event club]`. Where no tag comes before it, a bracketed title is told from it by its first word.
fn unquoted_tag(text: &str, follows_a_tag: bool) -> Option<(&str, String, usize)> {
    let inner = text.strip_prefix('[')?.split_inclusive([']', '\n', '"']).next()?.strip_suffix(']')?;
    let (name, value) = inner.split_once(' ')?;
    let is_known =
        ["Event", "Site", "Date", "Round", "White", "Red", "Black", "Result", "FEN", "SetUp", "Game", "Variant"]
            .contains(&name);
    let is_a_name =
        name.starts_with(|c: char| c.is_ascii_uppercase()) && name.bytes().all(|it| it.is_ascii_alphanumeric());
    (is_known || (follows_a_tag && is_a_name)).then(|| (name, value.trim().to_owned(), inner.len() + 2))
}

/// The name, value and length of the tag at the front, or the length of what is not one.
fn tag(text: &str) -> Result<(&str, String, usize), usize> {
    let line_length = || text.find('\n').unwrap_or(text.len());
    let rest = text.strip_prefix(['[', '［']).unwrap_or(text).trim_start_matches(is_blank);
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_+#=:-".contains(c)).unwrap_or(0));
    let rest = rest.trim_start_matches(is_blank);
    let value = rest.strip_prefix(['"', '“', '”', '＂']).filter(|_| !name.is_empty()).ok_or_else(line_length)?;
    let closes = |c: char| c == '"' || (!rest.starts_with('"') && matches!(c, '”' | '“' | '＂'));
    let end_after = |at: usize| value[at..].trim_start_matches(is_blank).strip_prefix([']', '］']);
    let (mut read, mut chars) = (String::with_capacity(32), value.char_indices().peekable());
    while let Some((at, c)) = chars.next() {
        match c {
            // A backslash before the quote that ends the line is a Windows path, not an escape.
            '\\' if !value[at..].starts_with("\\\"]\n") => {
                read.push(chars.next_if(|&(_, next)| next == '"' || next == '\\').map_or(c, |(_, next)| next));
            }
            '\n' if value[at + 1..].starts_with(['[', '\n']) => return Err(text.len() - value.len() + at),
            _ => match closes(c).then(|| end_after(at + c.len_utf8())).flatten() {
                Some(after) => return Ok((name, read, text.len() - after.len())),
                None => read.push(c),
            },
        }
    }
    Err(text.len())
}
