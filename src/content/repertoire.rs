//! Opening lines to know by heart: the built-in sets, and the lines of a record.

use super::lesson::Text;
use super::openings::opening;
use crate::bulk;
use crate::notation::{NodeId, Record, drawings, fen, read_move};
use crate::rules::{Game, Move, Position, Rules, Side};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

const FILES: [(&str, bulk::File); 5] = [
    ("italian", bulk::asset!("repertoire/italian.ron")),
    ("london", bulk::asset!("repertoire/london.ron")),
    ("against-e4", bulk::asset!("repertoire/against-e4.ron")),
    ("against-d4", bulk::asset!("repertoire/against-d4.ron")),
    ("against-flank", bulk::asset!("repertoire/against-flank.ron")),
];

/// One of the learner's moves in one position, by whatever order of moves that came about. The log stores it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CardId(String);

impl CardId {
    pub fn of(position: &Position, mv: Move) -> CardId {
        let fen = fen::write(position);
        let without_counters: Vec<&str> = fen.split(' ').take(4).collect();
        CardId(format!("{} {}", without_counters.join(" "), mv.name(Rules::Fide)))
    }
}

#[derive(Debug)]
pub struct OpeningLine {
    pub name: Text,
    pub plan: Option<Text>,
    pub game: Game,
    /// The learner's moves, each with its ply.
    pub cards: Vec<(usize, CardId)>,
}

impl OpeningLine {
    fn new(name: Text, plan: Option<Text>, game: Game, side: Side) -> OpeningLine {
        let own_moves = game.plies().enumerate().filter(|(_, (position, _))| position.turn() == side);
        let cards = own_moves.map(|(ply, (position, mv))| (ply, CardId::of(position, mv))).collect();
        OpeningLine { name, plan, game, cards }
    }

    pub fn start(&self) -> &Position {
        self.game.plies().next().map_or(self.game.position(), |(start, _)| start)
    }

    /// Its moves, by which it is known.
    pub fn spelling(&self) -> String {
        spell(self.game.moves())
    }
}

fn spell(moves: &[Move]) -> String {
    moves.iter().map(|mv| mv.name(Rules::Fide)).collect::<Vec<_>>().join(" ")
}

fn play(start: Position, moves: &str) -> Option<Game> {
    let mut game = Game::new(start);
    for word in moves.split_whitespace() {
        game.replay(read_move(game.position(), word).ok()?);
    }
    Some(game)
}

#[derive(Debug)]
pub struct OpeningSet {
    pub id: &'static str,
    pub side: Side,
    /// `None` for the learner's own lines.
    pub title: Option<Text>,
    /// The likeliest first.
    pub lines: Vec<OpeningLine>,
    /// Why each of the learner's moves is played.
    reasons: HashMap<CardId, Text>,
}

#[derive(Deserialize)]
struct SetFile {
    side: Side,
    title: Text,
    lines: Vec<LineEntry>,
}

#[derive(Deserialize)]
struct LineEntry {
    name: Text,
    moves: String,
    /// By move number. A position that an earlier line has is not explained again.
    #[serde(default)]
    why: BTreeMap<u32, Text>,
    plan: Text,
}

impl OpeningSet {
    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        FILES.into_iter().map(|(id, _)| id)
    }

    /// Its file is read when it is first needed.
    pub fn built_in(id: &str) -> Option<Arc<OpeningSet>> {
        static SETS: [OnceLock<Option<Arc<OpeningSet>>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let index = FILES.iter().position(|(known, _)| *known == id)?;
        let (id, file) = FILES[index];
        SETS[index].get_or_init(|| OpeningSet::read(id, bulk::text(file)).map(Arc::new)).clone()
    }

    fn read(id: &'static str, text: &str) -> Option<OpeningSet> {
        let SetFile { side, title, lines } = super::from_ron(text).ok()?;
        let mut set = OpeningSet { id, side, title: Some(title), lines: Vec::new(), reasons: HashMap::new() };
        for entry in lines {
            let game = play(Position::start(Rules::Fide), &entry.moves)?;
            set.add(OpeningLine::new(entry.name, Some(entry.plan), game, side), entry.why);
        }
        Some(set)
    }

    fn add(&mut self, line: OpeningLine, mut why: BTreeMap<u32, Text>) {
        for (position, mv) in line.game.plies().filter(|(position, _)| position.turn() == self.side) {
            if let Some(reason) = why.remove(&position.move_number()) {
                self.reasons.entry(CardId::of(position, mv)).or_insert(reason);
            }
        }
        self.lines.push(line);
    }

    pub fn own_id(side: Side) -> &'static str {
        match side {
            Side::White => "own-white",
            Side::Black => "own-black",
        }
    }

    pub fn of_own_lines(side: Side, lines: &[OwnLine]) -> OpeningSet {
        let id = OpeningSet::own_id(side);
        let mut set = OpeningSet { id, side, title: None, lines: Vec::new(), reasons: HashMap::new() };
        let as_text = |words: &str| Text { en: words.to_owned(), ..Text::default() };
        for own in lines.iter().filter(|own| own.side == side) {
            let Some(game) = fen::position(&own.fen).ok().and_then(|start| play(start, &own.moves)) else { continue };
            let name = match opening(&game) {
                Some(known) if own.name.is_empty() => known.clone(),
                _ => as_text(&own.name),
            };
            let why = own.notes.iter().map(|(number, note)| (*number, as_text(note))).collect();
            set.add(OpeningLine::new(name, None, game, side), why);
        }
        set
    }

    pub fn reason(&self, card: &CardId) -> Option<&Text> {
        self.reasons.get(card)
    }
}

/// A line that the learner has added, as the log stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnLine {
    pub side: Side,
    pub fen: String,
    pub moves: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The record's comments on the learner's moves, by move number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<(u32, String)>,
}

impl OwnLine {
    /// Nobody learns more of a line by heart, so a longer one is cut here.
    pub const MOST_PLIES: usize = 60;

    pub fn of(line: &OpeningLine, side: Side) -> OwnLine {
        OwnLine { side, fen: fen::write(line.start()), moves: line.spelling(), name: String::new(), notes: Vec::new() }
    }

    /// Each line of a FIDE record in which `side` has a move, the main line first.
    pub fn all_of(record: &Record, side: Side) -> Vec<OwnLine> {
        let mut lines = Vec::new();
        let mut open = vec![(Record::ROOT, 0)];
        while let Some((node, plies)) = open.pop() {
            let children = &record.node(node).children;
            let onward = children.iter().rev().filter(|&&child| record.node(child).mv != Move::NULL);
            let count_before = open.len();
            if plies < OwnLine::MOST_PLIES {
                open.extend(onward.map(|&child| (child, plies + 1)));
            }
            if open.len() == count_before {
                lines.extend(OwnLine::ending_at(record, node, side));
            }
        }
        lines
    }

    fn ending_at(record: &Record, end: NodeId, side: Side) -> Option<OwnLine> {
        let game = record.game_at(end);
        if game.rules() != Rules::Fide || game.plies().all(|(position, _)| position.turn() != side) {
            return None;
        }
        let mut notes = Vec::new();
        for (node, (position, _)) in record.path(end).into_iter().zip(game.plies()) {
            let words = drawings::words(&record.node(node).comment);
            if position.turn() == side && !words.is_empty() {
                notes.push((position.move_number(), words));
            }
        }
        let name = record.known("ChapterName").or_else(|| record.known("Opening")).unwrap_or_default();
        Some(OwnLine { side, fen: fen::write(&record.start), moves: spell(game.moves()), name, notes })
    }

    /// Whether it is the other line, or goes on from it.
    pub fn covers(&self, other: &OwnLine) -> bool {
        self.side == other.side && self.fen == other.fen && self.moves.starts_with(&other.moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_of_every_set_has_its_reason() {
        for id in OpeningSet::built_in_ids() {
            let set = OpeningSet::built_in(id).unwrap();
            assert!(set.lines.len() >= 30, "{id}");
            for line in &set.lines {
                assert!(line.cards.iter().all(|(_, card)| set.reason(card).is_some()), "{}", line.spelling());
            }
        }
    }
}
