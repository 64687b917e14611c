//! Turns what an earlier release stored into the present formats, once.
//!
//! Format 1 kept the game on the board in `game.ron`, and saved games as plain PGN files. It counted moves
//! toward mastery with no ids, which format 2 made up for with a field `counted` in the game.

use super::games::{FORMAT, SavedGame, move_subject, read_one};
use super::log::{LOG, read_entries};
use super::store::to_ron;
use super::{PLACE, Store, Unreadable, profile_path};
use crate::activity::sandbox::Setup;
use crate::content::from_ron;
use crate::learner::{Evidence, LogEntry, LogEvent, digest};
use crate::notation::{Record, pgn};
use crate::play::{Declared, TableState};
use serde::{Deserialize, Serialize};

/// Begins the id of the game that was on the board.
pub(super) const BOARD_GAME: &str = "game-";

/// `game.ron`, in which looking at a move and taking it back were one thing.
#[derive(Default, Deserialize)]
#[serde(default)]
struct BoardGame {
    pgn: String,
    path: Vec<usize>,
    setup: Setup,
    clocks: Option<[f32; 2]>,
    declared: Option<Declared>,
    flipped: bool,
    peeks: u32,
}

/// The same file again, for what its setup had that is gone now.
#[derive(Default, Deserialize)]
#[serde(default)]
struct BoardExtras {
    setup: SetupExtras,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SetupExtras {
    /// False for an opened record.
    own: Option<bool>,
    coach: EarlyCoachMode,
}

/// With the coach off, no move was counted.
#[derive(Default, PartialEq, Deserialize)]
enum EarlyCoachMode {
    Warn,
    Review,
    #[default]
    Off,
}

/// A game of format 2, for its one field that is gone now.
#[derive(Default, Deserialize)]
#[serde(default)]
struct CountedPlies {
    counted: usize,
}

/// The fields of the place that format 1 had, and those that now name the game on the board.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct EarlyPlace {
    format: u32,
    screen: String,
    lesson: String,
    step: String,
    puzzle: String,
    #[serde(default = "Setup::for_a_newcomer")]
    choices: Setup,
    game: Option<String>,
    study: Option<String>,
    flipped: [bool; 2],
    path: Vec<usize>,
}

/// A saved game was named `TIME-HASH.pgn`.
fn time_in(name: &str) -> i64 {
    name.split('-').next().and_then(|time| time.parse().ok()).unwrap_or(0)
}

pub(super) fn games(store: &Store, folder: &str) -> Result<(), Unreadable> {
    let names = store.list(&profile_path(folder, "games"))?;
    for name in names.iter().filter(|name| name.starts_with(BOARD_GAME) && name.ends_with(".ron")) {
        counted_of_format_2(store, folder, name)?;
    }
    let pgn_names: Vec<&String> = names.iter().filter(|name| name.ends_with(".pgn")).collect();
    games_of_format_1(store, folder, &pgn_names)
}

fn counted_of_format_2(store: &Store, folder: &str, name: &str) -> Result<(), Unreadable> {
    let file = profile_path(folder, &format!("games/{name}"));
    let Some(text) = store.or_report(store.read_text(&file)).flatten() else { return Ok(()) };
    let CountedPlies { counted } = from_ron(&text).unwrap_or_default();
    if counted > 0
        && let Some(saved) = SavedGame::parse(store, &file, text.as_bytes())
    {
        mark_as_counted(store, folder, &saved, counted)?;
        store.save(&file, &saved);
    }
    Ok(())
}

/// Entries with no evidence take the ids of a game's first moves, so that those count no second time.
fn mark_as_counted(store: &Store, folder: &str, saved: &SavedGame, plies: usize) -> Result<(), Unreadable> {
    let Some(record) = read_one(&saved.pgn) else { return Ok(()) };
    let log = read_entries(store, folder)?;
    let Some(last_attempt) = log.iter().rfind(|entry| entry.is_attempt()) else { return Ok(()) };
    let game = record.game_at(record.main_end());
    let mut lines = String::new();
    for ply in 1..=plies.min(game.moves().len()) {
        let subject = move_subject(saved.seed, game.rules(), &game.moves()[..ply]);
        lines += &LogEntry::about(&subject, last_attempt.at, LogEvent::Game, Evidence::default()).line();
    }
    store.append(&profile_path(folder, LOG), &lines);
    Ok(())
}

/// Each old file is renamed to end in `.migrated`, and only once all that came of it is stored.
fn games_of_format_1(store: &Store, folder: &str, pgn_names: &[&String]) -> Result<(), Unreadable> {
    let mut old_files = Vec::new();
    for name in pgn_names {
        let file = profile_path(folder, &format!("games/{name}"));
        if let Some(bytes) = store.or_report(store.read(&file)).flatten() {
            migrate_pgn(store, folder, name, &bytes)?;
            store.write(&format!("{file}.migrated"), bytes);
            old_files.push(file);
        }
    }
    let file = profile_path(folder, "game.ron");
    if let Some(bytes) = store.read(&file)? {
        let started = pgn_names.iter().map(|name| time_in(name)).max().unwrap_or(0).saturating_add(1);
        migrate_board_game(store, folder, &bytes, started)?;
        store.write(&format!("{file}.migrated"), bytes);
        old_files.push(file);
    }
    if !old_files.is_empty() && store.flush().is_ok() {
        for file in old_files {
            store.remove(&file);
        }
    }
    Ok(())
}

/// A game that was changed since format 1 has a file of this id already.
fn save_if_new(store: &Store, folder: &str, id: &str, saved: &SavedGame) -> Result<(), Unreadable> {
    let file = profile_path(folder, &format!("games/{id}.ron"));
    if store.size(&file)? == 0 {
        store.save(&file, saved);
    }
    Ok(())
}

fn migrate_pgn(store: &Store, folder: &str, name: &str, bytes: &[u8]) -> Result<(), Unreadable> {
    for (index, game) in pgn::Reader::new(bytes).enumerate() {
        let Ok(record) = game else {
            store.keep_aside(&profile_path(folder, &format!("games/{name}")), bytes, bytes);
            continue;
        };
        let pgn = pgn::write_standard(&record);
        let saved = SavedGame { format: FORMAT, started: time_in(name), pgn, ..SavedGame::default() };
        save_if_new(store, folder, &format!("pgn-{}-{index}", digest(name.as_bytes())), &saved)?;
    }
    Ok(())
}

fn migrate_board_game(store: &Store, folder: &str, bytes: &[u8], started: i64) -> Result<(), Unreadable> {
    let file = profile_path(folder, "game.ron");
    let board: BoardGame = store.parse(&file, bytes, 1).unwrap_or_default();
    let extras: BoardExtras = store.parse(&file, bytes, 1).unwrap_or_default();
    let Some(mut record) = read_one(&board.pgn) else {
        store.keep_aside(&file, bytes, bytes);
        return Ok(());
    };
    let hash = digest(bytes);
    let seed = u64::from_str_radix(&hash, 16).unwrap_or(0);
    let mut saved = SavedGame { format: FORMAT, started, seed, ..SavedGame::default() };
    let mut counted = 0;
    if extras.setup.own != Some(false) {
        let node = record.follow(&board.path);
        // Between two people, the move played after a take-back was stored as a variation.
        if board.declared.is_some() || board.setup.own_side().is_none() {
            record.promote(node);
        }
        if board.declared.is_some() {
            record.end_at(node);
        }
        let plies = record.line_after(Record::ROOT).count();
        let clocks = board.clocks.map(|left| left.map(|seconds| (f64::from(seconds) * 1000.0).round() as i64));
        saved.standing = TableState { plies, declared: board.declared, clocks, ..TableState::default() };
        if extras.setup.coach != EarlyCoachMode::Off {
            counted = plies;
        }
        saved.setup = Some(board.setup);
        saved.peeks = board.peeks;
    }
    saved.pgn = pgn::write_standard(&record);
    let id = format!("{BOARD_GAME}{hash}");
    if counted > 0 {
        mark_as_counted(store, folder, &saved, counted)?;
    }
    save_if_new(store, folder, &id, &saved)?;
    name_in_place(store, folder, id, &saved, board)
}

/// Format 1's place did not name the game, as there was only one.
fn name_in_place(
    store: &Store,
    folder: &str,
    id: String,
    saved: &SavedGame,
    board: BoardGame,
) -> Result<(), Unreadable> {
    let file = profile_path(folder, PLACE);
    let text = store.read_text(&file)?.unwrap_or_default();
    let unstored = EarlyPlace { choices: Setup::for_a_newcomer(), ..EarlyPlace::default() };
    let mut place = from_ron(&text).unwrap_or(unstored);
    if place.game.is_some() || place.format > 1 {
        return Ok(());
    }
    place.format = 1;
    place.flipped = [board.flipped; 2];
    if let Some(setup) = saved.setup {
        place.choices = setup;
        place.game = Some(id);
    } else {
        place.game = Some(String::new());
        place.study = Some(id);
        place.path = board.path;
        if place.screen == "sandbox" {
            place.screen = "study".to_owned();
        }
    }
    store.write(&file, to_ron(&place).into_bytes());
    Ok(())
}
