//! A game as a file: one to a game, so that two copies of the program never overwrite each other's.

use super::{Store, Unreadable};
use crate::activity::sandbox::{Sandbox, Setup};
use crate::activity::{Study, StudyKind};
use crate::content::lesson::StepName;
use crate::learner::digest;
use crate::link::Site;
use crate::notation::{Record, fen, pgn};
use crate::play::{Declared, Table, TableState};
use crate::rules::{Move, Rules, Side};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 2;

/// The files of the game and the record that are on show, while they are not in the library.
pub const NEW_GAME: &str = "new-game.ron";
pub const OPENED: &str = "opened.ron";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGame {
    pub format: u32,
    /// Milliseconds since 1970.
    pub started: i64,
    /// When a move was last made or taken back, or the game ended. 0 if that is not known.
    pub played_at: i64,
    pub title: String,
    pub deleted: bool,
    pub pgn: String,
    /// `None` for a record that was opened, not played here.
    pub setup: Option<Setup>,
    /// The learner's, in a game that was played elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// It is the analysis of a position, and none of its moves was played.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub analysis: bool,
    /// Seeds the opponent, and names the game's moves in the log.
    pub seed: u64,
    pub standing: TableState,
    pub peeks: u32,
    pub helped: bool,
    /// The lesson's step that it was played for.
    pub step: Option<StepName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_game: Option<MatchGameName>,
    /// Of a game by messages.
    #[serde(rename = "post", skip_serializing_if = "Option::is_none")]
    pub last_link: Option<LastLink>,
}

/// A game of the match in a grade's test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchGameName {
    /// The sitting's id.
    pub test: String,
    /// From 0.
    pub number: usize,
}

impl MatchGameName {
    /// Its id in the library, so that a game that was left is taken up again and never played afresh.
    pub fn id(&self) -> String {
        format!("match-{}-{}", digest(self.test.as_bytes()), self.number)
    }
}

/// A game by messages as its last link had it, whichever way that went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastLink {
    /// Where the friend's links lead.
    pub site: Site,
    pub plies: usize,
    pub offer: Option<Side>,
    pub declared: Option<Declared>,
    /// `None` before the first link.
    pub sender: Option<Side>,
}

impl LastLink {
    pub fn after(&self, standing: &TableState, sender: Side) -> LastLink {
        let TableState { plies, offer, declared, .. } = *standing;
        LastLink { site: self.site.clone(), plies, offer, declared, sender: Some(sender) }
    }
}

/// What the learner has to do in a game by messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Due {
    Move,
    Send,
}

pub fn read_one(text: &str) -> Option<Record> {
    pgn::Reader::new(text.as_bytes()).next()?.ok()
}

/// What the log knows the last move of this line by, in the game with this seed.
pub fn move_subject(seed: u64, rules: Rules, line: &[Move]) -> String {
    let moves: String = line.iter().map(|mv| mv.name(rules)).collect();
    format!("{seed} {moves}")
}

/// The same for two records of one game, whatever their notes and variations.
pub fn fingerprint(record: &Record) -> String {
    let mut text = fen::write(&record.start);
    for known in [record.player(Side::White), record.player(Side::Black), record.known("Date")] {
        text += &format!("\n{}", known.unwrap_or_default());
    }
    for node in record.line_after(Record::ROOT) {
        text += &format!(" {}", record.node(node).mv.name(record.start.rules()));
    }
    digest(text.as_bytes())
}

impl SavedGame {
    pub fn new(store: &mut Store, record: &Record, setup: Option<Setup>) -> SavedGame {
        SavedGame {
            format: FORMAT,
            started: store.now(),
            pgn: pgn::write_standard(record),
            setup,
            seed: store.random().u64(..),
            ..SavedGame::default()
        }
    }

    /// `None` if there is no such file, or no game can be recovered from it.
    pub fn load(store: &Store, file: &str) -> Result<Option<SavedGame>, Unreadable> {
        Ok(store.read(file)?.and_then(|bytes| SavedGame::parse(store, file, &bytes)))
    }

    pub(super) fn parse(store: &Store, file: &str, bytes: &[u8]) -> Option<SavedGame> {
        let saved: SavedGame = store.parse(file, bytes, FORMAT)?;
        if saved.format > FORMAT {
            return None;
        }
        if read_one(&saved.pgn).is_none() {
            store.keep_aside(file, bytes, bytes);
            return None;
        }
        Some(SavedGame { format: FORMAT, ..saved })
    }

    /// This game as it stands at a table `now`.
    pub fn at(&self, sandbox: &Sandbox, now: i64) -> SavedGame {
        let (tree, standing) = sandbox.table().stored();
        let has_moved = standing.plies != self.standing.plies || standing.declared != self.standing.declared;
        SavedGame {
            played_at: if has_moved { now } else { self.played_at },
            pgn: pgn::write_standard(tree),
            setup: Some(sandbox.setup()),
            standing,
            peeks: sandbox.peeks(),
            helped: sandbox.is_helped(),
            ..self.clone()
        }
    }

    /// The time of its last move, as nearly as that is known.
    pub fn last_played(&self) -> i64 {
        self.played_at.max(self.started)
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

    /// What was played, without the moves that were taken back at its end.
    pub fn record(&self) -> Option<Record> {
        match self.setup {
            Some(_) => Some(self.table()?.record().clone()),
            None => read_one(&self.pgn),
        }
    }

    /// Whether it was played here and is still to be finished. `record` is its own.
    pub fn is_in_progress(&self, record: &Record) -> bool {
        self.setup.is_some() && record.result.is_none()
    }

    pub fn own_side(&self) -> Option<Side> {
        self.setup.and_then(Setup::own_side).or(self.side)
    }

    pub fn study(&self) -> Option<Study> {
        let record = self.record()?;
        let kind = match self.setup {
            Some(setup) if self.is_in_progress(&record) => StudyKind::Unfinished(setup.blind),
            None if self.analysis || record.main_end() == Record::ROOT => StudyKind::Position,
            Some(_) | None => StudyKind::Game,
        };
        Some(Study::new(record, kind, self.own_side()))
    }

    /// Whether the two differ at most in time spent, peeks and what the library calls them.
    pub fn is_same_play(&self, other: &SavedGame) -> bool {
        let untimed =
            |game: &SavedGame| TableState { clocks: None, earlier_clocks: Vec::new(), ..game.standing.clone() };
        self.pgn == other.pgn && self.setup == other.setup && untimed(self) == untimed(other)
    }

    /// This game with the notes and variations of another record of it.
    pub fn with_notes_of(&self, other: &Record) -> SavedGame {
        let Some(mut tree) = read_one(&self.pgn) else { return self.clone() };
        if !tree.graft(other) {
            return self.clone();
        }
        SavedGame { pgn: pgn::write_standard(&tree), ..self.clone() }
    }

    pub fn due(&self, in_progress: bool) -> Option<Due> {
        let link = self.last_link.as_ref()?;
        let own = self.setup?.side;
        let standing = &self.standing;
        if in_progress && standing.plies % 2 == own as usize {
            return Some(Due::Move);
        }
        let has_news = standing.plies > link.plies
            || standing.declared != link.declared
            || (standing.offer == Some(own) && link.offer != Some(own));
        (has_news || link.sender.is_none()).then_some(Due::Send)
    }
}

/// A game as it was last read or written here.
#[derive(Clone)]
pub struct OpenGame {
    /// `None` until it is in the library.
    pub(super) id: Option<String>,
    pub saved: SavedGame,
}

impl OpenGame {
    pub fn unlisted(saved: SavedGame) -> OpenGame {
        OpenGame { id: None, saved }
    }

    /// For a game that has its id from elsewhere.
    pub fn with_id(id: String, saved: SavedGame) -> OpenGame {
        OpenGame { id: Some(id), saved }
    }

    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

/// An id may come from a link or a backup, so only one that could be ours becomes a path.
pub(super) fn is_safe_id(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// What becomes of a game that is here when another version of it is restored.
pub(super) enum Merged {
    /// This stands in its place. It may be the same as before.
    One(Box<SavedGame>),
    /// They have been played on differently, so both are kept.
    Diverged,
}

pub(super) fn merge(here: &SavedGame, incoming: &SavedGame) -> Merged {
    let (Some(our_record), Some(their_record)) = (here.record(), incoming.record()) else {
        return Merged::Diverged;
    };
    let our_game = our_record.game_at(our_record.main_end());
    let their_game = their_record.game_at(their_record.main_end());
    let we_play_on = here.is_in_progress(&our_record);
    let they_play_on = incoming.is_in_progress(&their_record);
    let is_equal = our_game.moves() == their_game.moves() && our_record.result == their_record.result;
    // Moves that were taken back here since the backup stay taken back.
    let theirs_is_later = incoming.played_at >= here.played_at || here.standing.plies == 0;
    let we_have_seen_theirs = read_one(&here.pgn).is_some_and(|tree| tree.has_line(their_game.moves()));
    let is_remote = here.setup.is_some_and(|setup| setup.opponent.is_remote());

    let mut merged = if is_equal && !we_play_on {
        here.with_notes_of(&their_record)
    } else if is_equal {
        here.clone()
    } else if we_play_on && their_game.moves().starts_with(our_game.moves()) && (theirs_is_later || !they_play_on) {
        SavedGame { title: here.title.clone(), deleted: here.deleted, ..incoming.clone() }
    } else if (they_play_on && we_have_seen_theirs) || is_remote {
        here.clone()
    } else {
        return Merged::Diverged;
    };
    merged.side = here.side.or(incoming.side);
    merged.helped = here.helped || incoming.helped;
    merged.peeks = here.peeks.max(incoming.peeks);
    if merged.title.is_empty() {
        merged.title.clone_from(&incoming.title);
    }
    Merged::One(Box::new(merged))
}
