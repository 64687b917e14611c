//! What a teacher sets. Built-in puzzles and lessons go by their ids; any other puzzle travels whole.

use super::packing::{PackedPosition, pack_line, unpack_line};
use super::word::{Found, Kind, seal};
use super::{LinkError, plain};
use crate::content::puzzle::{Goal, Puzzle, bank};
use crate::notation::{Limit, read_move};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Lesson(String),
    BuiltIn(String),
    Carried(Box<Puzzle>),
}

#[derive(Serialize, Deserialize)]
enum Packed {
    Lesson(String),
    BuiltIn(String),
    /// The id is empty if it is the one that the editor gives the position.
    Carried {
        id: String,
        start: PackedPosition,
        aim: Goal,
        line: Vec<u8>,
        also: Vec<u8>,
        difficulty: u16,
    },
}

impl Item {
    pub fn of(puzzle: &Puzzle) -> Item {
        if bank().iter().any(|it| it.id == puzzle.id && it.fen == puzzle.fen) {
            Item::BuiltIn(puzzle.id.clone())
        } else {
            Item::Carried(Box::new(puzzle.clone()))
        }
    }

    pub fn puzzle_id(&self) -> Option<&str> {
        match self {
            Item::Lesson(_) => None,
            Item::BuiltIn(id) => Some(id),
            Item::Carried(puzzle) => Some(&puzzle.id),
        }
    }

    /// `None` for a lesson, and for a puzzle that only a later version has.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Item::Lesson(_) => None,
            Item::BuiltIn(id) => bank().iter().find(|puzzle| puzzle.id == *id),
            Item::Carried(puzzle) => Some(puzzle),
        }
    }

    fn pack(&self) -> Option<Packed> {
        let puzzle = match self {
            Item::Lesson(id) => return Some(Packed::Lesson(id.clone())),
            Item::BuiltIn(id) => return Some(Packed::BuiltIn(id.clone())),
            Item::Carried(puzzle) => puzzle,
        };
        let (start, line) = puzzle.setting()?;
        let keys = puzzle.also.iter().filter_map(|word| read_move(&start, word).ok());
        Some(Packed::Carried {
            id: if puzzle.id == Puzzle::id_of(Puzzle::OWN, &puzzle.fen) { String::new() } else { puzzle.id.clone() },
            start: PackedPosition::of(&start),
            aim: puzzle.aim,
            line: pack_line(&start, &line),
            also: keys.flat_map(|key| pack_line(&start, &[key])).collect(),
            difficulty: puzzle.difficulty,
        })
    }

    fn unpack(packed: Packed) -> Result<Item, LinkError> {
        let checked = |id: String| {
            let is_an_id = id.len() <= 240 && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            is_an_id.then_some(id).ok_or(LinkError::Damaged)
        };
        match packed {
            Packed::Lesson(id) => checked(id).map(Item::Lesson),
            Packed::BuiltIn(id) => checked(id).map(Item::BuiltIn),
            Packed::Carried { id, start, aim, line, also, difficulty } => {
                let start = start.unpack()?;
                let (line, end) = unpack_line(&start, &line)?;
                let source = if id.is_empty() { Puzzle::OWN } else { "homework" };
                let mut puzzle = match aim {
                    _ if line.len() % 2 == 0 || line.len() >= 200 => return Err(LinkError::Damaged),
                    Goal::Mate if end.is_mated() => Puzzle::new(source, &start, &line),
                    Goal::Win | Goal::Save if start.rules() == crate::rules::Rules::Fide => {
                        Puzzle::tactic(source, &start, &line, aim)
                    }
                    _ => return Err(LinkError::Damaged),
                };
                for place in also {
                    puzzle.also.extend(unpack_line(&start, &[place])?.0.iter().map(|key| key.name(start.rules())));
                }
                let id = if id.is_empty() { puzzle.id.clone() } else { checked(id)? };
                Ok(Item::Carried(Box::new(Puzzle { id, difficulty, ..puzzle })))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Homework {
    /// Empty for a pack of puzzles.
    title: String,
    items: Vec<Item>,
    word: String,
}

impl Homework {
    /// An item that is given twice is set once.
    pub fn new(title: &str, chosen: &[Item]) -> Result<Homework, Limit> {
        let (title, mut items) = (plain(title, usize::MAX), Vec::new());
        Limit::Title.check(title.len())?;
        Limit::Items.check(chosen.len())?;
        for item in chosen {
            if !items.contains(item) {
                items.push(item.clone());
            }
        }
        let packed: Vec<Packed> = items.iter().filter_map(Item::pack).collect();
        Ok(Homework { word: seal(Kind::Homework, &(&title, packed))?, title, items })
    }

    pub fn read(found: &Found) -> Result<Homework, LinkError> {
        let (title, packed): (String, Vec<Packed>) = found.value()?;
        Limit::Title.check(title.len()).and(Limit::Items.check(packed.len())).map_err(LinkError::Limit)?;
        let word = seal(Kind::Homework, &(&title, &packed)).map_err(LinkError::Limit)?;
        let items = packed.into_iter().map(Item::unpack).collect::<Result<Vec<Item>, LinkError>>()?;
        if items.is_empty() {
            return Err(LinkError::Damaged);
        }
        Ok(Homework { title: plain(&title, usize::MAX), items, word })
    }

    /// The same wherever the same title and items are set.
    pub fn id(&self) -> u32 {
        crc32fast::hash(self.word.as_bytes())
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn word(&self) -> &str {
        &self.word
    }
}
