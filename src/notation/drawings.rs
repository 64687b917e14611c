//! A comment's words, and the commands that stand among them: `[%clk 0:03:00]`, arrows as `[%cal Ge2e4,Rd1h5]` and circles
//! as `[%csl Ge4]`. A circle goes from a square to itself.

use crate::rules::{Rules, Square};

pub type Drawing = (Square, Square);

/// So that a command fits on a line of PGN.
const DRAWINGS_PER_COMMAND: usize = 20;
const ARROWS: &str = "cal ";
const CIRCLES: &str = "csl ";

struct CommentParts<'a> {
    words: String,
    /// Each a colour's letter, and then one square or two.
    drawn: Vec<String>,
    /// The other commands, without their brackets.
    others: Vec<&'a str>,
}

impl CommentParts<'_> {
    fn of(comment: &str) -> CommentParts<'_> {
        let mut parts = CommentParts { words: String::new(), drawn: Vec::new(), others: Vec::new() };
        let mut rest = comment;
        while let Some((before, opened)) = rest.split_once("[%")
            && let Some((command, after)) = opened.split_once(']')
        {
            match command.strip_prefix(ARROWS).or(command.strip_prefix(CIRCLES)) {
                Some(list) => parts.drawn.extend(list.split(',').map(|item| item.trim().to_owned())),
                None => parts.others.push(command),
            }
            parts.words += before;
            rest = after;
        }
        parts.words += rest;
        parts
    }

    fn joined(self) -> String {
        let mut text = self.words.trim().to_owned();
        for command in self.others {
            text += &format!(" [%{command}]");
        }
        let (circles, arrows): (Vec<String>, Vec<String>) =
            self.drawn.into_iter().partition(|item| item.len() == "Ge4".len());
        for (name, items) in [(CIRCLES, circles), (ARROWS, arrows)] {
            for chunk in items.chunks(DRAWINGS_PER_COMMAND) {
                text += &format!(" [%{name}{}]", chunk.join(","));
            }
        }
        text.trim_start().to_owned()
    }
}

fn parse_drawing(item: &str, rules: Rules) -> Option<Drawing> {
    let from = Square::parse(rules, item.get(1..3)?)?;
    let to = match item.get(3..)? {
        "" => from,
        name => Square::parse(rules, name)?,
    };
    Some((from, to))
}

pub fn read(comment: &str, rules: Rules) -> Vec<Drawing> {
    CommentParts::of(comment).drawn.iter().filter_map(|item| parse_drawing(item, rules)).collect()
}

/// What a person reads in it.
pub fn words(comment: &str) -> String {
    CommentParts::of(comment).words.trim().to_owned()
}

/// The comment with other words. Nothing in them becomes a command.
pub fn with_words(comment: &str, words: &str) -> String {
    CommentParts { words: words.replace("[%", "[ %"), ..CommentParts::of(comment) }.joined()
}

/// The comment without this drawing if it has it, and otherwise with it.
pub fn toggled(comment: &str, (from, to): Drawing, rules: Rules) -> String {
    let mut parts = CommentParts::of(comment);
    let count = parts.drawn.len();
    parts.drawn.retain(|item| parse_drawing(item, rules) != Some((from, to)));
    if parts.drawn.len() == count {
        let end = if from == to { String::new() } else { to.name(rules) };
        parts.drawn.push(format!("G{}{end}", from.name(rules)));
    }
    parts.joined()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_drawings_change_without_touching_each_other_or_the_clock() {
        let square = |name| Square::parse(Rules::Fide, name).unwrap();
        let comment = "[%clk 0:03:00] Too slow [%cal Rd1h5]";
        assert_eq!(words(comment), "Too slow");
        let circled = toggled(comment, (square("e4"), square("e4")), Rules::Fide);
        assert_eq!(circled, "Too slow [%clk 0:03:00] [%csl Ge4] [%cal Rd1h5]");
        assert_eq!(toggled(comment, (square("d1"), square("h5")), Rules::Fide), "Too slow [%clk 0:03:00]");
        let reworded = with_words(&circled, "[%cal Ga1a8]");
        assert_eq!(words(&reworded), "[ %cal Ga1a8]");
        assert_eq!(read(&reworded, Rules::Fide), read(&circled, Rules::Fide));
    }
}
