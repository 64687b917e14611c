//! Folds what input methods and word processors make of ASCII back into ASCII.

/// How far Unicode's full-width forms lie from their ASCII characters.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

pub fn fold_char(c: char) -> char {
    match c {
        '\0'..='\u{7f}' => c,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '‐'..='―' | '−' | '﹣' | '﹘' | '─' | '━' => '-',
        '。' | '｡' | '…' => '.',
        '×' | '✕' | '✖' | '╳' => 'x',
        '∶' | '︰' | '﹕' => ':',
        _ if is_blank(c) => ' ',
        _ => c,
    }
}

/// White space, with the invisible marks that pasted text carries.
#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}')
}

pub fn fold(text: &str) -> String {
    text.chars().map(fold_char).collect()
}

/// A character that would steer a terminal, or turn the text after it around.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
