//! Writes a record as standard PGN.

use super::escape;
use super::tags::CONTINUATION;
use crate::notation::{NodeId, Notation, Record, Script, fen, write_move};
use crate::rules::{Move, Outcome, Position, Rules, Side};

/// The standard asks for lines of fewer than 80 characters.
const LINE_WIDTH: usize = 79;

/// In SAN or ICCS, which every program reads.
pub fn write_standard(record: &Record) -> String {
    let notation = if record.start.rules() == Rules::Fide { Notation::Letters } else { Notation::Coordinates };
    write(record, notation, Script::Simplified)
}

pub fn write(record: &Record, notation: Notation, script: Script) -> String {
    let mut writer = Writer { record, notation, script, text: String::new(), column: 0 };
    for (name, value) in tags(record, notation) {
        writer.tag(name, &value);
    }
    writer.text.push('\n');
    writer.comment(&record.node(Record::ROOT).comment);
    writer.line(Record::ROOT, record.start.clone(), true);
    writer.word(Outcome::token(record.result));
    writer.text + "\n\n"
}

/// The seven tags that the standard requires, then those that describe the text, then the record's others.
fn tags(record: &Record, notation: Notation) -> Vec<(&str, String)> {
    let rules = record.start.rules();
    let first_player = if rules == Rules::Fide { "White" } else { "Red" };
    let tag_or = |name, default: &str| (name, record.tag(name).unwrap_or(default).to_owned());
    let mut tags = vec![
        tag_or("Event", "?"),
        tag_or("Site", "?"),
        tag_or("Date", "????.??.??"),
        tag_or("Round", "?"),
        tag_or(first_player, "?"),
        tag_or("Black", "?"),
        ("Result", Outcome::token(record.result).to_owned()),
    ];
    if rules == Rules::Xiangqi {
        let format = match notation {
            Notation::Chinese => "Chinese",
            Notation::Coordinates => "ICCS",
            Notation::Letters | Notation::Figures => "WXF",
        };
        tags.insert(0, ("Game", "Chinese Chess".to_owned()));
        tags.push(("Format", format.to_owned()));
    }
    let start = fen::write(&record.start);
    if start != fen::write(&Position::start(rules)) {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", start)]);
    }
    let written: Vec<&str> = tags.iter().map(|(name, _)| *name).chain(["SetUp", "FEN"]).collect();
    let others = record.tags.iter().filter(|(name, _)| !written.iter().any(|known| known.eq_ignore_ascii_case(name)));
    tags.extend(others.map(|(name, value)| (name.as_str(), value.clone())));
    tags
}

struct Writer<'a> {
    record: &'a Record,
    notation: Notation,
    script: Script,
    text: String,
    column: usize,
}

impl Writer<'_> {
    fn tag(&mut self, name: &str, value: &str) {
        for (index, piece) in escape::tag_values(value).iter().enumerate() {
            let suffix = if index == 0 { String::new() } else { format!("{CONTINUATION}{index}") };
            self.text += &format!("[{name}{suffix} \"{piece}\"]\n");
        }
    }

    fn word(&mut self, word: &str) {
        if self.column > 0 {
            if self.column + word.len() >= LINE_WIDTH {
                self.text.push('\n');
                self.column = 0;
            } else {
                self.text.push(' ');
                self.column += 1;
            }
        }
        self.text += word;
        self.column += word.len();
    }

    fn comment(&mut self, text: &str) {
        for piece in escape::comments(text) {
            self.word(&format!("{{{piece}}}"));
        }
    }

    /// Writes one move, and gives the position after it. Black's move has its number only if `numbered`.
    fn node(&mut self, id: NodeId, position: &Position, numbered: bool) -> Position {
        let node = self.record.node(id);
        self.comment(&node.lead);
        let mut text = write_move(position, node.mv, self.notation, self.script);
        let is_iccs = position.rules() == Rules::Xiangqi && self.notation == Notation::Coordinates;
        if is_iccs && node.mv != Move::NULL {
            text = format!("{}-{}", &text[..2], &text[2..]).to_ascii_uppercase();
        }
        match position.turn() {
            Side::White => self.word(&format!("{}. {text}", position.move_number())),
            Side::Black if numbered => self.word(&format!("{}... {text}", position.move_number())),
            Side::Black => self.word(&text),
        }
        for glyph in &node.glyphs {
            self.word(&format!("${glyph}"));
        }
        self.comment(&node.comment);
        position.after_recorded(node.mv).unwrap_or_else(|| position.clone())
    }

    /// Writes all that follows `id`.
    fn line(&mut self, mut id: NodeId, mut position: Position, mut numbered: bool) {
        while let Some((&main, variations)) = self.record.node(id).children.split_first() {
            let next = self.node(main, &position, numbered);
            for &variation in variations {
                self.word("(");
                let after = self.node(variation, &position, true);
                self.line(variation, after, !self.record.node(variation).comment.is_empty());
                self.word(")");
            }
            numbered = !variations.is_empty() || !self.record.node(main).comment.is_empty();
            id = main;
            position = next;
        }
    }
}
