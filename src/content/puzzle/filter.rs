//! The learner's choice among puzzles.

use super::Puzzle;
use crate::coach::Theme;
use crate::rules::Difference;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum PuzzleKind {
    Mates,
    Tactics,
    #[default]
    All,
}

impl PuzzleKind {
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        match self {
            PuzzleKind::Mates => puzzle.aim.is_mate(),
            PuzzleKind::Tactics => !puzzle.aim.is_mate(),
            PuzzleKind::All => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub kind: PuzzleKind,
    /// [`Filter::LONGEST`] stands for that many moves or more.
    pub mate_in: Option<u8>,
    pub theme: Option<Theme>,
    pub difference: Option<Difference>,
}

impl Filter {
    pub const LONGEST: u8 = 4;

    pub fn admits(self, puzzle: &Puzzle) -> bool {
        self.kind.admits(puzzle)
            && self.mate_in.is_none_or(|moves| moves == puzzle.mate_in.min(Filter::LONGEST))
            && self.theme.is_none_or(|theme| puzzle.themes.contains(theme))
            && self.difference.is_none_or(|difference| puzzle.differences.contains(difference))
    }
}
