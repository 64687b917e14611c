//! Mates and tactics: the built-in bank, the miners that made it, and the shelf of imported ones.

mod difficulty;
mod filter;
mod forcing;
mod game_miner;
pub mod import;
mod miner;
pub mod pack;
mod rare;
#[cfg_attr(target_arch = "wasm32", path = "shelf_web.rs")]
mod shelf;
mod tactic;
#[cfg(test)]
mod tests;

pub use difficulty::difficulty;
pub use filter::{Filter, Kind};
pub use game_miner::GameMiner;
pub use miner::Miner;
pub use shelf::Shelf;

use crate::coach::{Theme, Themes, shown_by_line, themes_of};
use crate::content::lesson::{Aim, Drill, Purpose, Solution};
use crate::notation::{fen, read_move};
use crate::rules::{Difference, Differences, Game, Move, Piece, Position, Role, Side, eyes};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Puzzle {
    /// Permanent: progress is kept under it.
    pub id: String,
    /// With the solver to move.
    pub fen: String,
    #[serde(skip_serializing_if = "Goal::is_mate")]
    pub aim: Goal,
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
pub enum Goal {
    #[default]
    Mate,
    /// Material.
    Win,
    /// The defence to a threat.
    Save,
}

impl Goal {
    pub fn is_mate(&self) -> bool {
        *self == Goal::Mate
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
        let tempts = |mv| start.after(mv).is_some_and(|after| after.is_stalemate());
        let fen = fen::write(start);
        Puzzle {
            id: Puzzle::id_of(source, &fen),
            fen,
            mate_in: line.len().div_ceil(2).min(100) as u8,
            line: line.iter().map(|mv| mv.name(start.rules())).collect(),
            difficulty: difficulty(start, line),
            differences: shown_by_line(start, line)
                .and_if(start.moves().into_iter().any(tempts), Difference::Stalemate),
            themes: themes_of(start, line),
            source: source.to_owned(),
            ..Puzzle::default()
        }
    }

    /// From a FIDE line that ends on the solver's move.
    pub fn tactic(source: &str, start: &Position, line: &[Move], aim: Goal) -> Puzzle {
        let (fen, game) = (fen::write(start), played(start, line));
        let themes = themes_of(start, line).iter().chain((aim == Goal::Save).then_some(Theme::DefensiveMove)).collect();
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
        let names = keys.iter().map(|mv| mv.name(crate::rules::Rules::Fide));
        self.also = names.filter(|name| Some(name) != self.line.first()).collect();
        self
    }

    /// Format 1 stored none.
    fn with_themes(self) -> Puzzle {
        let setting = self.themes.is_empty().then(|| self.setting()).flatten();
        Puzzle { themes: setting.map_or(self.themes, |(start, line)| themes_of(&start, &line)), ..self }
    }

    /// The solver's moves that it takes.
    pub fn length(&self) -> u8 {
        if self.aim.is_mate() { self.mate_in } else { self.line.len().div_ceil(2).min(100) as u8 }
    }

    pub fn drill(&self) -> Option<Drill> {
        let (start, line) = self.setting()?;
        let also = self.also.iter().filter_map(|word| read_move(&start, word).ok()).collect();
        let aim = match self.aim {
            Goal::Mate => Aim::Mate { moves: self.mate_in, stored: line },
            Goal::Win => Aim::Best(Solution { line, also, purpose: Purpose::Win }),
            Goal::Save => Aim::Best(Solution { line, also, purpose: Purpose::Save }),
        };
        Some(Drill::Play(Game::for_problem(&start), aim))
    }

    fn game(&self) -> Option<Game> {
        self.setting().map(|(start, line)| played(&start, &line))
    }

    /// In its line the solver falls at least two pawns' worth below the starting balance.
    pub fn is_a_sacrifice(&self) -> bool {
        let balance = |(at, _): (&Position, Move)| at.diagram().balance(at.turn());
        let balances: Vec<i32> = self.game().iter().flat_map(|game| game.plies().step_by(2).map(balance)).collect();
        balances.iter().any(|&later| later <= balances[0] - 200)
    }

    pub fn always_checks(&self) -> bool {
        self.game().is_some_and(|game| game.plies().skip(1).step_by(2).all(|(at, _)| at.in_check()))
    }

    /// False for a mate whose solver is so far ahead that anything wins, or in a position that no game would reach.
    pub fn is_offered(&self) -> bool {
        let Ok(diagram) = fen::diagram(&self.fen) else { return false };
        let is_likely = |side: Side| {
            let men = |role| diagram.squares_of(Piece::new(side, role)).collect::<Vec<_>>();
            let on_one_colour =
                matches!(men(Role::Elephant)[..], [a, b] if (a.file() + a.rank() + b.file() + b.rank()) % 2 == 0);
            let is_tripled = (0..8).any(|file| men(Role::Soldier).iter().filter(|at| at.file() == file).count() > 2);
            let has_strayed = diagram.general(side).is_some_and(|at| at.advance(diagram.rules, side) >= 4)
                && self.piece_count() >= 20;
            let has_promoted = men(Role::Adviser).len() > 1
                || [Role::Chariot, Role::Elephant, Role::Horse].iter().any(|&role| men(role).len() > 2);
            !(on_one_colour || is_tripled || has_strayed || has_promoted)
        };
        !self.aim.is_mate()
            || ((-900..500).contains(&diagram.balance(diagram.turn)) && Side::BOTH.into_iter().all(is_likely))
    }

    /// The position, and as much of the line as is legal.
    pub fn setting(&self) -> Option<(Position, Vec<Move>)> {
        let start = fen::position(&self.fen).ok()?;
        let line = self.line.iter().scan(start.clone(), |position, word| {
            let mv = read_move(position, word).ok()?;
            *position = position.after(mv)?;
            Some(mv)
        });
        Some((start.clone(), line.collect()))
    }

    pub fn piece_count(&self) -> usize {
        self.fen.bytes().take_while(|&byte| byte != b' ').filter(u8::is_ascii_alphabetic).count()
    }
}

/// FNV-1a of a FEN without its counters. It is stored, so it must never change.
fn fingerprint(fen: &str) -> u64 {
    let bytes = fen.split(' ').take(4).flat_map(str::bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

fn played(start: &Position, line: &[Move]) -> Game {
    let mut game = Game::new(start.clone());
    line.iter().for_each(|&mv| _ = game.replay(mv));
    game
}

#[derive(Clone, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ShelfError {
    /// Another copy of the program is writing to it.
    Busy,
    Newer,
    Damaged(String),
    Io(String),
}

pub fn bank() -> &'static [Puzzle] {
    const PACKS: [&str; 2] =
        [include_str!("../../../assets/puzzles/bank.ron"), include_str!("../../../assets/puzzles/played.ron")];
    static BANK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| PACKS.into_iter().flat_map(pack::read).collect());
    &BANK
}

/// The bank without its poor mates, which open only by id.
pub fn offered() -> impl Iterator<Item = &'static Puzzle> {
    static OFFERED: LazyLock<Vec<&Puzzle>> = LazyLock::new(|| bank().iter().filter(|it| it.is_offered()).collect());
    OFFERED.iter().copied()
}
