//! Mates and tactics: the built-in bank, the miners that made it, and the store of imported ones.

mod difficulty;
mod filter;
mod forcing;
mod game_miner;
pub mod import;
mod miner;
pub mod pack;
#[cfg_attr(target_arch = "wasm32", path = "puzzle_store_web.rs")]
mod puzzle_store;
mod rare;
mod tactic;
#[cfg(test)]
mod tests;

pub use difficulty::difficulty;
pub use filter::{Filter, PuzzleKind};
pub use game_miner::GameMiner;
pub use miner::Miner;
pub use puzzle_store::PuzzleStore;

use crate::bulk;
use crate::coach::{Theme, Themes, shown_by_line, themes_of};
use crate::content::lesson::{Aim, Drill, MovePurpose, Solution};
use crate::notation::{fen, read_move};
use crate::rules::{Diagram, Difference, Differences, Game, Move, Piece, Position, Role, Rules, Side, Square, eyes};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::LazyLock;

/// In centipawns: how far the solver must fall below the starting balance for a line to be a sacrifice.
const SACRIFICE: i32 = 200;
/// In centipawns: the solver's lead in a mate that is worth offering.
const FAIR_BALANCE: Range<i32> = -900..500;
/// With so many pieces on the board, a general has no business in the other half of it.
const CROWDED_BOARD: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Puzzle {
    /// Permanent: progress is kept under it.
    pub id: String,
    /// With the solver to move.
    pub fen: String,
    #[serde(skip_serializing_if = "PuzzleGoal::is_mate")]
    pub aim: PuzzleGoal,
    /// 0 in a tactic.
    pub mate_in: u8,
    pub line: Vec<String>,
    /// Other first moves that are known to solve it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// On Lichess's rating scale.
    pub difficulty: u16,
    pub differences: Differences,
    pub themes: Themes,
    pub source: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::AsRefStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PuzzleGoal {
    #[default]
    Mate,
    /// Material.
    Win,
    /// The defence to a threat.
    Save,
}

impl PuzzleGoal {
    pub fn is_mate(&self) -> bool {
        *self == PuzzleGoal::Mate
    }
}

impl Puzzle {
    /// The source of those made in the editor.
    pub const OWN: &str = "own";

    pub fn id_of(source: &str, fen: &str) -> String {
        format!("{source}-{:010x}", fingerprint(fen) >> 24)
    }

    /// From a line that ends in mate. The id is made from the position.
    pub fn new(source: &str, start: &Position, line: &[Move]) -> Puzzle {
        let can_stalemate =
            start.moves().into_iter().any(|mv| start.after(mv).is_some_and(|after| after.is_stalemate()));
        let fen = fen::write(start);
        Puzzle {
            id: Puzzle::id_of(source, &fen),
            fen,
            mate_in: solver_moves(line.len()),
            line: line.iter().map(|mv| mv.name(start.rules())).collect(),
            difficulty: difficulty(start, line),
            differences: shown_by_line(start, line).and_if(can_stalemate, Difference::Stalemate),
            themes: themes_of(start, line),
            source: source.to_owned(),
            ..Puzzle::default()
        }
    }

    /// From a FIDE line that ends on the solver's move.
    pub fn tactic(source: &str, start: &Position, line: &[Move], aim: PuzzleGoal) -> Puzzle {
        let fen = fen::write(start);
        let game = played(start, line);
        let mut themes = themes_of(start, line);
        if aim == PuzzleGoal::Save {
            themes = themes.iter().chain([Theme::DefensiveMove]).collect();
        }
        Puzzle {
            id: Puzzle::id_of(source, &fen),
            fen,
            aim,
            line: line.iter().map(|mv| mv.name(start.rules())).collect(),
            difficulty: difficulty::of_tactic(&game, themes),
            differences: game.plies().step_by(2).map(|(at, mv)| eyes::of_path(&at.diagram(), mv)).collect(),
            themes,
            source: source.to_owned(),
            ..Puzzle::default()
        }
    }

    fn with_keys(mut self, keys: &[Move]) -> Puzzle {
        let names = keys.iter().map(|mv| mv.name(Rules::Fide));
        self.also = names.filter(|name| Some(name) != self.line.first()).collect();
        self
    }

    /// Works out the themes of a puzzle that has none, since format 1 did not store them.
    fn with_themes(mut self) -> Puzzle {
        if self.themes.is_empty()
            && let Some((start, line)) = self.setting()
        {
            self.themes = themes_of(&start, &line);
        }
        self
    }

    /// The solver's moves that it takes.
    pub fn length(&self) -> u8 {
        if self.aim.is_mate() { self.mate_in } else { solver_moves(self.line.len()) }
    }

    pub fn drill(&self) -> Option<Drill> {
        let (start, line) = self.setting()?;
        let also = self.also.iter().filter_map(|word| read_move(&start, word).ok()).collect();
        let aim = match self.aim {
            PuzzleGoal::Mate => Aim::Mate { moves: self.mate_in, stored: line },
            PuzzleGoal::Win => Aim::Best(Solution { line, also, others: Vec::new(), purpose: MovePurpose::Win }),
            PuzzleGoal::Save => Aim::Best(Solution { line, also, others: Vec::new(), purpose: MovePurpose::Save }),
        };
        Some(Drill::Play(Game::for_problem(&start), aim))
    }

    fn game(&self) -> Option<Game> {
        self.setting().map(|(start, line)| played(&start, &line))
    }

    /// In its line the solver falls at least two pawns' worth below the starting balance.
    pub fn is_a_sacrifice(&self) -> bool {
        let Some(game) = self.game() else { return false };
        let balances: Vec<i32> =
            game.plies().step_by(2).map(|(position, _)| position.diagram().balance(position.turn())).collect();
        balances.iter().any(|&later| later <= balances[0] - SACRIFICE)
    }

    pub fn always_checks(&self) -> bool {
        self.game().is_some_and(|game| game.plies().skip(1).step_by(2).all(|(at, _)| at.in_check()))
    }

    /// False for a mate whose solver is so far ahead that anything wins, or in a position that no game would reach.
    pub fn is_offered(&self) -> bool {
        let Ok(diagram) = fen::diagram(&self.fen) else { return false };
        if !self.aim.is_mate() {
            return true;
        }
        FAIR_BALANCE.contains(&diagram.balance(diagram.turn))
            && Side::BOTH.into_iter().all(|side| is_likely_army(&diagram, side, self.piece_count()))
    }

    /// The position, and as much of the line as is legal.
    pub fn setting(&self) -> Option<(Position, Vec<Move>)> {
        let start = fen::position(&self.fen).ok()?;
        let mut position = start.clone();
        let mut line = Vec::new();
        for word in &self.line {
            let Ok(mv) = read_move(&position, word) else { break };
            let Some(next) = position.after(mv) else { break };
            position = next;
            line.push(mv);
        }
        Some((start, line))
    }

    pub fn piece_count(&self) -> usize {
        self.fen.bytes().take_while(|&byte| byte != b' ').filter(u8::is_ascii_alphabetic).count()
    }
}

/// How many of a line's plies are the solver's.
fn solver_moves(plies: usize) -> u8 {
    plies.div_ceil(2).min(100) as u8
}

/// Whether an ordinary game could leave one side's pieces like this.
fn is_likely_army(diagram: &Diagram, side: Side, piece_count: usize) -> bool {
    let squares = |role: Role| -> Vec<Square> { diagram.squares_of(Piece::new(side, role)).collect() };
    let elephants_share_a_colour = match squares(Role::Elephant)[..] {
        [one, other] => (one.file() + one.rank() + other.file() + other.rank()) % 2 == 0,
        _ => false,
    };
    let soldiers = squares(Role::Soldier);
    let has_tripled_soldiers = (0..8).any(|file| soldiers.iter().filter(|square| square.file() == file).count() > 2);
    let general_has_strayed = piece_count >= CROWDED_BOARD
        && diagram.general(side).is_some_and(|square| square.advance(diagram.rules, side) >= 4);
    let has_promoted = squares(Role::Adviser).len() > 1
        || [Role::Chariot, Role::Elephant, Role::Horse].iter().any(|&role| squares(role).len() > 2);
    !(elephants_share_a_colour || has_tripled_soldiers || general_has_strayed || has_promoted)
}

/// FNV-1a of a FEN without its counters. It is stored, so it must never change.
fn fingerprint(fen: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01B3;
    let bytes = fen.split(' ').take(4).flat_map(str::bytes);
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

fn played(start: &Position, line: &[Move]) -> Game {
    let mut game = Game::new(start.clone());
    for &mv in line {
        game.replay(mv);
    }
    game
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleStoreError {
    /// Another copy of the program is writing to it.
    Busy,
    Newer,
    Damaged(String),
    Io(String),
}

pub fn bank() -> &'static [Puzzle] {
    const PACKS: [bulk::File; 2] = [bulk::asset!("puzzles/bank.ron"), bulk::asset!("puzzles/played.ron")];
    static BANK: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| PACKS.into_iter().map(bulk::text).flat_map(pack::read).collect());
    &BANK
}

/// The bank without its poor mates, which open only by id.
pub fn offered() -> impl Iterator<Item = &'static Puzzle> {
    static OFFERED: LazyLock<Vec<&Puzzle>> =
        LazyLock::new(|| bank().iter().filter(|puzzle| puzzle.is_offered()).collect());
    OFFERED.iter().copied()
}
