//! The positions that drills draw on. Each file is read when it is first needed.

use super::from_ron;
use super::puzzle::{Puzzle, bank};
use crate::bulk;
use crate::notation::{fen, read_move};
use crate::rules::{Move, Position};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

macro_rules! files {
    ($($skill:literal),* $(,)?) => {
        [$(($skill, bulk::asset!("drills/", $skill, ".ron"))),*]
    };
}

const FILES: [(&str, bulk::File); 23] = files![
    "loose-pieces",
    "safe-move",
    "threats",
    "exchanges",
    "defence",
    "fork",
    "pin",
    "skewer",
    "discovered-attack",
    "trapped-piece",
    "remove-the-guard",
    "promotion",
    "deflection",
    "attraction",
    "mate-in-one",
    "back-rank-mate",
    "ladder-mate",
    "mate-in-two",
    "horse-and-chariot",
    "bishop-and-chariot",
    "smothered-mate",
    "mate-in-three",
    "sacrifice-mates",
];

pub struct DrillPuzzle {
    pub puzzle: Puzzle,
    cues: Cues,
}

/// What a drill's file says of a puzzle beyond a pack's fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Cues {
    tempting: Option<String>,
    threat: Option<String>,
}

#[derive(Deserialize)]
struct PoolFile<T> {
    /// The ids of puzzles of the bank.
    bank: Vec<String>,
    puzzles: Vec<T>,
}

impl DrillPuzzle {
    /// The move that catches the eye. It may or may not be the key.
    pub fn tempting(&self, start: &Position) -> Option<Move> {
        read_move(start, self.cues.tempting.as_ref()?).ok()
    }

    /// Whether its tempting move fails, so that there is no tactic to find.
    pub fn is_a_trap(&self) -> bool {
        self.cues.tempting.as_ref().is_some_and(|tempting| Some(tempting) != self.puzzle.line.first())
    }

    /// What the other side would play, with the position in which it is their move.
    pub fn threat(&self, start: &Position) -> Option<(Position, Move)> {
        let passed = start.after_pass()?;
        let mv = read_move(&passed, self.cues.threat.as_ref()?).ok()?;
        Some((passed, mv))
    }
}

fn read_pool(text: &str) -> Option<Vec<DrillPuzzle>> {
    let file: PoolFile<Puzzle> = from_ron(text).ok()?;
    let cues: PoolFile<Cues> = from_ron(text).ok()?;
    let mut pool = Vec::new();
    for puzzle in bank().iter().filter(|puzzle| file.bank.contains(&puzzle.id)) {
        pool.push(DrillPuzzle { puzzle: puzzle.clone(), cues: Cues::default() });
    }
    pool.extend(file.puzzles.into_iter().zip(cues.puzzles).map(|(puzzle, cues)| DrillPuzzle { puzzle, cues }));
    Some(pool)
}

/// Empty for a skill that has no puzzles.
pub fn puzzles_of(skill: &str) -> &'static [DrillPuzzle] {
    static POOLS: [OnceLock<Vec<DrillPuzzle>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let Some(index) = FILES.iter().position(|(id, _)| *id == skill) else { return &[] };
    POOLS[index].get_or_init(|| read_pool(bulk::text(FILES[index].1)).unwrap_or_default())
}

#[derive(Deserialize)]
struct StoredEnding {
    fen: String,
    moves: u8,
}

pub struct EndingStart {
    pub position: Position,
    /// How many are allowed for a win, or how long a draw must be held.
    pub moves: u8,
}

/// The easiest first. Each stored position comes four times: with either colour, and on either wing.
pub fn endings_of(skill: &str) -> Vec<EndingStart> {
    static ENDINGS: LazyLock<HashMap<String, Vec<StoredEnding>>> =
        LazyLock::new(|| from_ron(bulk::text(bulk::asset!("endings.ron"))).unwrap_or_default());
    let mut starts = Vec::new();
    for stored in ENDINGS.get(skill).into_iter().flatten() {
        let Ok(white) = fen::diagram(&stored.fen) else { continue };
        let black = white.colours_swapped();
        for diagram in [white.mirrored(), black.mirrored(), white, black] {
            starts.extend(Position::new(&diagram).map(|position| EndingStart { position, moves: stored.moves }));
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::skills::{self, SkillKind};
    use crate::rules::Side;

    #[test]
    fn every_skill_has_its_positions() {
        for skill in skills::all().iter().filter(|skill| skill.has_puzzles()) {
            let pool = puzzles_of(&skill.id);
            assert!(pool.len() >= 100, "{} has {}", skill.id, pool.len());
            for entry in pool {
                let (start, line) = entry.puzzle.setting().unwrap();
                assert_eq!(line.len(), entry.puzzle.line.len(), "{}", entry.puzzle.id);
                assert_eq!(entry.tempting(&start).is_some(), entry.cues.tempting.is_some(), "{}", entry.puzzle.id);
                assert_eq!(entry.threat(&start).is_some(), entry.cues.threat.is_some(), "{}", entry.puzzle.id);
            }
        }
        for skill in skills::all().iter().filter(|skill| skill.kind == SkillKind::Ending) {
            let starts = endings_of(&skill.id);
            let as_black = starts.iter().filter(|start| start.position.turn() == Side::Black).count();
            assert_eq!((starts.len(), as_black), (96, 48), "{}", skill.id);
        }
    }
}
