//! Arrows and circles as they stand in a comment: `[%cal Ge2e4,Rd1h5]` and `[%csl Ge4]`. A circle goes from a square to
//! itself.

use crate::rules::{Rules, Square};

pub type Drawing = (Square, Square);

/// So that a command fits on a line of PGN.
const DRAWINGS_PER_COMMAND: usize = 20;

/// What is drawn, and the comment without it.
pub fn read(comment: &str, rules: Rules) -> (Vec<Drawing>, String) {
    let mut drawings = Vec::new();
    let mut words = String::new();
    let mut rest = comment;
    while let Some(start) = ["[%cal ", "[%csl "].iter().filter_map(|opening| rest.find(opening)).min()
        && let Some((list, after)) = rest[start + "[%cal ".len()..].split_once(']')
    {
        drawings.extend(list.split(',').filter_map(|item| parse_drawing(item.trim(), rules)));
        words += &rest[..start];
        rest = after;
    }
    words += rest;
    (drawings, words.trim().to_owned())
}

/// A colour's letter, which is passed over, and then one square or two.
fn parse_drawing(item: &str, rules: Rules) -> Option<Drawing> {
    let from = Square::parse(rules, item.get(1..3)?)?;
    let to = match item.get(3..)? {
        "" => from,
        name => Square::parse(rules, name)?,
    };
    Some((from, to))
}

/// The comment, with those of the drawings that it does not have yet.
pub fn add(comment: &str, drawings: &[Drawing], rules: Rules) -> String {
    let (known, _) = read(comment, rules);
    let mut circles = Vec::new();
    let mut arrows = Vec::new();
    for &(from, to) in drawings {
        if known.contains(&(from, to)) {
            continue;
        }
        if from == to {
            circles.push(format!("G{}", from.name(rules)));
        } else {
            arrows.push(format!("G{}{}", from.name(rules), to.name(rules)));
        }
    }
    let text = format!("{comment}{}{}", commands("csl", &circles), commands("cal", &arrows));
    text.trim_start().to_owned()
}

/// Each has a space before it.
fn commands(name: &str, items: &[String]) -> String {
    let mut text = String::new();
    for chunk in items.chunks(DRAWINGS_PER_COMMAND) {
        text += &format!(" [%{name} {}]", chunk.join(","));
    }
    text
}
