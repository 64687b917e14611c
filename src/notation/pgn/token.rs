//! The tokens that PGN is cut into.

use super::error::GameErrorCause;
use super::escape;
use crate::notation::is_blank;
use crate::rules::Outcome;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq)]
pub enum PgnToken {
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
    Result(Option<Outcome>),
    /// A ruled line, as some programs write under a game.
    Divider,
    Fault(GameErrorCause),
}

impl PgnToken {
    /// From the text between the braces, as it stands in the file.
    #[inline]
    pub fn comment(text: &str) -> PgnToken {
        PgnToken::Comment(SmolStr::new(escape::read(text.trim_matches(is_blank))))
    }

    /// The name and value of a tag or a header.
    #[inline]
    pub fn tag(&self) -> Option<(&str, &str)> {
        let (PgnToken::Tag(name, value) | PgnToken::Header(name, value)) = self else { return None };
        Some((name, value))
    }

    #[inline]
    pub fn is_fen(&self) -> bool {
        self.tag().is_some_and(|(name, _)| name == "FEN")
    }

    #[inline]
    pub fn word(&self) -> Option<&str> {
        let PgnToken::Word(word) = self else { return None };
        Some(word.as_str())
    }
}

pub struct LocatedToken {
    pub token: PgnToken,
    pub line: usize,
}

#[derive(Clone, Copy)]
pub struct LocatedTag<'a> {
    pub value: &'a str,
    pub line: usize,
}

/// The first tag or header of this name, in capitals or not.
pub fn find_tag<'a>(tokens: &'a [LocatedToken], name: &str) -> Option<LocatedTag<'a>> {
    for located in tokens {
        if let Some((found, value)) = located.token.tag()
            && found.eq_ignore_ascii_case(name)
        {
            return Some(LocatedTag { value: value.trim(), line: located.line });
        }
    }
    None
}
