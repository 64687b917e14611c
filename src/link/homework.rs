//! What a teacher sets. Built-in puzzles and lessons go by their ids; any other puzzle travels whole.

use super::packing::{PackedPosition, pack_line, unpack_line};
use super::word::{Found, LinkKind, seal};
use super::{LinkError, plain_line};
use crate::content::puzzle::{Puzzle, PuzzleGoal, bank};
use crate::notation::{Limit, read_move};
use crate::rules::{Move, Position, Rules};
use serde::{Deserialize, Serialize};

const MAX_ID_BYTES: usize = 240;
const MAX_SOLUTION_PLIES: usize = 199;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Lesson(String),
    BuiltIn(String),
    Carried(Box<Puzzle>),
    /// A skill's id, or `mixed`.
    Drill(String),
}

/// A stored format, so the order of the fields and variants here must never change.
#[derive(Serialize, Deserialize)]
struct PackedHomework {
    title: String,
    items: Vec<PackedItem>,
}

#[derive(Serialize, Deserialize)]
enum PackedItem {
    Lesson(String),
    BuiltIn(String),
    /// The id is empty if it is the one that the editor gives the position.
    Carried {
        id: String,
        start: PackedPosition,
        aim: PuzzleGoal,
        line: Vec<u8>,
        also: Vec<u8>,
        difficulty: u16,
    },
    Drill(String),
}

impl Item {
    pub fn of(puzzle: &Puzzle) -> Item {
        if bank().iter().any(|built_in| built_in.id == puzzle.id && built_in.fen == puzzle.fen) {
            Item::BuiltIn(puzzle.id.clone())
        } else {
            Item::Carried(Box::new(puzzle.clone()))
        }
    }

    pub fn puzzle_id(&self) -> Option<&str> {
        match self {
            Item::Lesson(_) | Item::Drill(_) => None,
            Item::BuiltIn(id) => Some(id),
            Item::Carried(puzzle) => Some(&puzzle.id),
        }
    }

    /// `None` for a lesson or a drill, and for a puzzle that only a later version has.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Item::Lesson(_) | Item::Drill(_) => None,
            Item::BuiltIn(id) => bank().iter().find(|puzzle| puzzle.id == *id),
            Item::Carried(puzzle) => Some(puzzle),
        }
    }

    fn pack(&self) -> Option<PackedItem> {
        let puzzle = match self {
            Item::Lesson(id) => return Some(PackedItem::Lesson(id.clone())),
            Item::BuiltIn(id) => return Some(PackedItem::BuiltIn(id.clone())),
            Item::Drill(id) => return Some(PackedItem::Drill(id.clone())),
            Item::Carried(puzzle) => puzzle,
        };
        let (start, line) = puzzle.setting()?;
        let keys = puzzle.also.iter().filter_map(|word| read_move(&start, word).ok());
        Some(PackedItem::Carried {
            id: if puzzle.id == Puzzle::id_of(Puzzle::OWN, &puzzle.fen) { String::new() } else { puzzle.id.clone() },
            start: PackedPosition::of(&start),
            aim: puzzle.aim,
            line: pack_line(&start, &line),
            also: keys.flat_map(|key| pack_line(&start, &[key])).collect(),
            difficulty: puzzle.difficulty,
        })
    }

    fn unpack(packed: PackedItem) -> Result<Item, LinkError> {
        match packed {
            PackedItem::Lesson(id) => checked_id(id).map(Item::Lesson),
            PackedItem::BuiltIn(id) => checked_id(id).map(Item::BuiltIn),
            PackedItem::Drill(id) => checked_id(id).map(Item::Drill),
            PackedItem::Carried { id, start, aim, line, also, difficulty } => {
                let start = start.unpack()?;
                let (line, end) = unpack_line(&start, &line)?;
                let source = if id.is_empty() { Puzzle::OWN } else { "homework" };
                let mut puzzle = checked_puzzle(source, &start, &line, &end, aim)?;
                for index in also {
                    let (keys, _) = unpack_line(&start, &[index])?;
                    puzzle.also.extend(keys.iter().map(|key| key.name(start.rules())));
                }
                if !id.is_empty() {
                    puzzle.id = checked_id(id)?;
                }
                puzzle.difficulty = difficulty;
                Ok(Item::Carried(Box::new(puzzle)))
            }
        }
    }
}

fn checked_id(id: String) -> Result<String, LinkError> {
    let is_an_id = id.len() <= MAX_ID_BYTES && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    if is_an_id { Ok(id) } else { Err(LinkError::Damaged) }
}

/// The puzzle whose solution is `line`, which leads from `start` to `end`.
fn checked_puzzle(
    source: &str,
    start: &Position,
    line: &[Move],
    end: &Position,
    aim: PuzzleGoal,
) -> Result<Puzzle, LinkError> {
    let ends_with_solvers_move = line.len() % 2 == 1;
    if !ends_with_solvers_move || line.len() > MAX_SOLUTION_PLIES {
        return Err(LinkError::Damaged);
    }
    match aim {
        PuzzleGoal::Mate if end.is_mated() => Ok(Puzzle::new(source, start, line)),
        PuzzleGoal::Win | PuzzleGoal::Save if start.rules() == Rules::Fide => {
            Ok(Puzzle::tactic(source, start, line, aim))
        }
        _ => Err(LinkError::Damaged),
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
        let title = plain_line(title, usize::MAX);
        Limit::Title.check(title.len())?;
        Limit::Items.check(chosen.len())?;
        let mut items = Vec::new();
        for item in chosen {
            if !items.contains(item) {
                items.push(item.clone());
            }
        }
        let packed = PackedHomework { title, items: items.iter().filter_map(Item::pack).collect() };
        let word = seal(LinkKind::Homework, &packed)?;
        Ok(Homework { title: packed.title, items, word })
    }

    pub fn read(found: &Found) -> Result<Homework, LinkError> {
        let packed: PackedHomework = found.value()?;
        Limit::Title.check(packed.title.len()).map_err(LinkError::Limit)?;
        Limit::Items.check(packed.items.len()).map_err(LinkError::Limit)?;
        let word = seal(LinkKind::Homework, &packed).map_err(LinkError::Limit)?;
        let items = packed.items.into_iter().map(Item::unpack).collect::<Result<Vec<Item>, LinkError>>()?;
        if items.is_empty() {
            return Err(LinkError::Damaged);
        }
        Ok(Homework { title: plain_line(&packed.title, usize::MAX), items, word })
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
