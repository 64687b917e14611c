//! The FIDE moves inside a sentence, rewritten in the reader's notation.

use super::fide_move::role_sign;
use super::{Notation, Script};
use crate::rules::{Role, Rules};

/// What is between two of these stays as it is written.
const VERBATIM: char = '`';

fn piece_of(letter: char) -> Option<Role> {
    let pieces = [Role::General, Role::Adviser, Role::Chariot, Role::Elephant, Role::Horse];
    pieces.into_iter().find(|role| role.letter(Rules::Fide) == letter)
}

/// Whether a text starts with what follows a piece's letter in SAN, such as `f3` or `bxd2`, and the word ends there.
fn starts_with_a_destination(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let [origin @ .., b'a'..=b'h', b'1'..=b'8'] = word.as_bytes() else { return false };
    let origin = origin.strip_suffix(b"x").unwrap_or(origin);
    matches!(origin, [] | [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8'])
}

fn rewrite_plain(text: &str, notation: Notation, script: Script) -> String {
    let mut rewritten = String::with_capacity(text.len());
    for (index, letter) in text.char_indices() {
        let before = &text[..index];
        let after = &text[index + letter.len_utf8()..];
        let is_promotion = || before.ends_with("1=") || before.ends_with("8=");
        let is_mover = || !before.ends_with(|c: char| c.is_ascii_alphanumeric()) && starts_with_a_destination(after);
        match piece_of(letter) {
            Some(role) if is_promotion() || is_mover() => rewritten.push(role_sign(role, notation, script)),
            Some(_) | None => rewritten.push(letter),
        }
    }
    rewritten
}

/// Coordinates would need the position, so with that notation the letters stay.
pub fn rewrite_moves(text: &str, notation: Notation, script: Script) -> String {
    let mut rewritten = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, quoted)) = rest.split_once(VERBATIM)
        && let Some((verbatim, after)) = quoted.split_once(VERBATIM)
    {
        rewritten += &rewrite_plain(plain, notation, script);
        rewritten += verbatim;
        rest = after;
    }
    rewritten + &rewrite_plain(rest, notation, script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_moves_are_rewritten() {
        let chinese = |text| rewrite_moves(text, Notation::Chinese, Script::Simplified);
        assert_eq!(chinese("走Nbxd2+，再 ...Kg6 和 e8=Q#"), "走马bxd2+，再 ...王g6 和 e8=后#");
        assert_eq!(chinese("Bad Bed Rd1 Qe9 BBc4 Be4x O-O e4"), "Bad Bed 车d1 Qe9 BBc4 Be4x O-O e4");
        assert_eq!(chinese("`Nf3` 就是 Nf3 ` Ra1"), "Nf3 就是 马f3 ` 车a1");
        assert_eq!(rewrite_moves("N1c3-d5", Notation::Figures, Script::Simplified), "♘1c3-d5");
    }
}
