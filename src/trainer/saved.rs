//! A profile's games as files: one to a game, so that two copies of the program never overwrite each other's.
//!
//! Format 1 kept one `game.ron` and plain PGN files. Those are read where they lie and never written; a file of the
//! present format with the same id takes the place of one.

use super::letters::Post;
use crate::activity::Study;
use crate::activity::sandbox::{CoachMode, Opponent, Sandbox, Setup};
use crate::content::lesson::StepName;
use crate::learner::{Profile, Store, digest};
use crate::notation::{Record, pgn};
use crate::play::{Declared, Standing, Table};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGame {
    pub format: u32,
    /// Milliseconds since 1970.
    pub started: i64,
    pub title: String,
    pub deleted: bool,
    pub pgn: String,
    /// `None` for a record that was opened, not played here.
    pub setup: Option<Setup>,
    /// Seeds the opponent, and names the game's moves in the log.
    pub seed: u64,
    pub standing: Standing,
    pub peeks: u32,
    pub helped: bool,
    /// The plies that format 1 may already have counted toward mastery.
    pub counted: usize,
    /// The lesson's step that it was played for.
    pub step: Option<StepName>,
    /// Of a game by messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post: Option<Post>,
}

pub fn read_one(text: &str) -> Option<Record> {
    pgn::Reader::new(text.as_bytes()).next()?.ok()
}

impl SavedGame {
    pub fn new(store: &mut Store, record: &Record, setup: Option<Setup>) -> SavedGame {
        let (pgn, seed) = (pgn::write_standard(record), store.random().u64(..));
        SavedGame { format: FORMAT, started: store.now(), pgn, setup, seed, ..SavedGame::default() }
    }

    /// This game as it now stands at a table.
    pub fn at(&self, sandbox: &Sandbox) -> SavedGame {
        let (tree, standing) = sandbox.table().stored();
        let (pgn, setup, peeks) = (pgn::write_standard(tree), Some(sandbox.setup()), sandbox.peeks());
        SavedGame { pgn, setup, standing, peeks, helped: sandbox.is_helped(), ..self.clone() }
    }

    pub fn table(&self) -> Option<Table> {
        let setup = self.setup?;
        Some(Table::new(read_one(&self.pgn)?, setup.seats(), setup.new_clock(), self.standing.clone()))
    }

    pub fn sandbox(&self) -> Option<Sandbox> {
        let mut sandbox = Sandbox::new(self.table()?, self.setup?, self.seed, self.peeks);
        sandbox.count_as_helped(self.helped);
        Some(sandbox)
    }

    /// What was played, and whether the game is still to be finished.
    pub fn record(&self) -> Option<(Record, bool)> {
        if self.setup.is_none() {
            return Some((read_one(&self.pgn)?, false));
        }
        self.table().map(|table| (table.record().clone(), table.outcome().is_none()))
    }

    pub fn study(&self) -> Option<Study> {
        let (record, in_progress) = self.record()?;
        let unfinished = self.setup.filter(|_| in_progress).map(|setup| setup.blind);
        Some(Study::new(record, self.setup.and_then(Setup::own_side), unfinished))
    }

    /// Whether the two differ at most in time spent, peeks and what the library calls them.
    pub fn is_same_play(&self, other: &SavedGame) -> bool {
        let untimed = |game: &SavedGame| Standing { clocks: None, earlier_clocks: Vec::new(), ..game.standing.clone() };
        self.pgn == other.pgn && self.setup == other.setup && untimed(self) == untimed(other)
    }
}

/// A game as it was last read or written here.
#[derive(Clone)]
pub struct Kept {
    /// `None` until it is in the library.
    id: Option<String>,
    pub saved: SavedGame,
}

/// The files of the game and the record that are on show, while they are not in the library.
pub const NEW_GAME: &str = "new-game.ron";
pub const OPENED: &str = "opened.ron";

fn load(store: &mut Store, file: &str) -> Option<SavedGame> {
    let saved: SavedGame = store.load(file, FORMAT)?;
    let is_whole = !saved.pgn.is_empty() && read_one(&saved.pgn).is_some();
    if !is_whole
        && saved.format <= FORMAT
        && let Some(bytes) = store.read(file)
    {
        store.keep_aside(file, &bytes, &bytes);
    }
    (is_whole && saved.format <= FORMAT).then_some(SavedGame { format: FORMAT, ..saved })
}

impl Kept {
    pub fn loose(saved: SavedGame) -> Kept {
        Kept { id: None, saved }
    }

    /// For a game that has its id from elsewhere.
    pub fn named(id: String, saved: SavedGame) -> Kept {
        Kept { id: Some(id), saved }
    }

    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// An id may come from a link, so only one of ours becomes a path.
    fn file(profile: &Profile, id: &str) -> Option<String> {
        let is_ours =
            (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_ours.then(|| profile.path(&format!("games/{id}.ron")))
    }

    /// An empty id stands for the file `loose`.
    pub fn reopen(store: &mut Store, profile: &Profile, id: &str, loose: &str) -> Option<Kept> {
        if id.is_empty() { load(store, &profile.path(loose)).map(Kept::loose) } else { Kept::read(store, profile, id) }
    }

    pub fn read(store: &mut Store, profile: &Profile, id: &str) -> Option<Kept> {
        match load(store, &Kept::file(profile, id)?) {
            Some(saved) => Some(Kept { id: Some(id.to_owned()), saved }),
            None => first_format(store, profile).0.into_iter().find(|kept| kept.id() == Some(id)),
        }
    }

    /// Those of the present format whose ids begin so.
    pub fn beginning(store: &mut Store, profile: &Profile, prefix: &str) -> Vec<Kept> {
        let mut games = Vec::new();
        for name in store.list(&profile.path("games")).into_iter().filter(|name| name.starts_with(prefix)) {
            if let Some(id) = name.strip_suffix(".ron")
                && let Some(saved) = Kept::file(profile, id).and_then(|file| load(store, &file))
            {
                games.push(Kept { id: Some(id.to_owned()), saved });
            }
        }
        games
    }

    /// Newest first, with what could not be read of format 1's files.
    pub fn all(store: &mut Store, profile: &Profile) -> (Vec<Kept>, Vec<(String, pgn::GameError)>) {
        let (mut games, (mut old, faults)) = (Kept::beginning(store, profile, ""), first_format(store, profile));
        old.retain(|old| games.iter().all(|game| game.id != old.id));
        games.append(&mut old);
        games.sort_by_key(|game| std::cmp::Reverse(game.saved.started));
        (games, faults)
    }

    /// Its file, if another copy or the library has changed that since.
    pub fn changed_elsewhere(&self, store: &mut Store, profile: &Profile) -> Option<SavedGame> {
        load(store, &Kept::file(profile, self.id()?)?).filter(|stored| *stored != self.saved)
    }

    /// Stores it in the library. If another copy has played on differently, this becomes a game of its own.
    pub fn write(&mut self, store: &mut Store, profile: &mut Profile, mut saved: SavedGame) {
        if let Some(theirs) = self.changed_elsewhere(store, profile) {
            let has_one_truth = saved.setup.is_some_and(|setup| setup.opponent == Opponent::Lichess);
            if theirs.is_same_play(&self.saved) || theirs.is_same_play(&saved) || has_one_truth {
                saved.title = theirs.title;
                saved.helped |= theirs.helped;
            } else if saved.is_same_play(&self.saved) {
                return;
            } else {
                self.id = None;
            }
        }
        profile.register(store);
        let id = self.id.get_or_insert_with(|| format!("{:013}-{}", saved.started.max(0), &store.new_id()[..12]));
        if let Some(file) = Kept::file(profile, id) {
            store.save(&file, &saved);
        }
        self.saved = saved;
    }
}

/// Format 1's game in progress, in which looking at a move and taking it back were one thing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FirstGame {
    pgn: String,
    pub path: Vec<usize>,
    setup: Setup,
    clocks: Option<[f32; 2]>,
    declared: Option<Declared>,
    pub flipped: bool,
    peeks: u32,
}

/// The one field of format 1's setup that told a game from an opened record.
#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstOwner {
    setup: FirstSetup,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstSetup {
    own: Option<bool>,
}

impl FirstGame {
    pub fn read(store: &mut Store, profile: &Profile) -> Option<(FirstGame, Kept)> {
        let file = profile.path("game.ron");
        let (first, owner): (FirstGame, FirstOwner) = (store.load(&file, 1)?, store.load(&file, 1)?);
        let bytes = store.read(&file)?;
        let Some(mut record) = read_one(&first.pgn) else {
            store.keep_aside(&file, &bytes, &bytes);
            return None;
        };
        let started = store
            .list(&profile.path("games"))
            .iter()
            .filter(|name| name.ends_with(".pgn"))
            .map(|name| time_in(name))
            .max();
        let id = digest(&bytes);
        let mut saved = SavedGame {
            format: FORMAT,
            started: started.unwrap_or(0).saturating_add(1),
            seed: u64::from_str_radix(&id, 16).unwrap_or(0),
            ..SavedGame::default()
        };
        if owner.setup.own != Some(false) {
            let node = record.follow(&first.path);
            // Between two people, the move played after a take-back was stored as a variation.
            if first.declared.is_some() || first.setup.own_side().is_none() {
                record.promote(node);
            }
            if first.declared.is_some() {
                record.end_at(node);
            }
            let plies = record.line_after(Record::ROOT).count();
            let clocks = first.clocks.map(|left| left.map(|seconds| (f64::from(seconds) * 1000.0).round() as i64));
            saved.standing = Standing { plies, declared: first.declared, clocks, ..Standing::default() };
            saved.counted = if first.setup.coach == CoachMode::Off { 0 } else { plies };
            saved.setup = Some(first.setup);
            saved.peeks = first.peeks;
        }
        saved.pgn = pgn::write_standard(&record);
        Some((first, Kept { id: Some(format!("game-{id}")), saved }))
    }
}

/// Format 1 named a saved game `TIME-HASH.pgn`.
fn time_in(name: &str) -> i64 {
    name.split('-').next().and_then(|time| time.parse().ok()).unwrap_or(0)
}

fn first_format(store: &mut Store, profile: &Profile) -> (Vec<Kept>, Vec<(String, pgn::GameError)>) {
    let mut games: Vec<Kept> = FirstGame::read(store, profile).map(|(_, kept)| kept).into_iter().collect();
    let mut faults = Vec::new();
    for name in store.list(&profile.path("games")).into_iter().filter(|name| name.ends_with(".pgn")) {
        let bytes = store.read(&profile.path(&format!("games/{name}"))).unwrap_or_default();
        for (index, game) in pgn::Reader::new(bytes.as_slice()).enumerate() {
            match game {
                Ok(record) => {
                    let pgn = pgn::write_standard(&record);
                    let saved = SavedGame { format: FORMAT, started: time_in(&name), pgn, ..SavedGame::default() };
                    games.push(Kept { id: Some(format!("pgn-{}-{index}", digest(name.as_bytes()))), saved });
                }
                Err(error) => faults.push((name.clone(), error)),
            }
        }
    }
    (games, faults)
}
