//! A profile's games. Lists are drawn from an index, so that no game's file is read until that game is opened.
//!
//! The index is only ever appended to, and a game's latest row stands. It holds nothing that is not in the games'
//! files: a game that has no row gets one when the library is opened, and a wrong row is mended when its game is read.

use super::games::{self, Due, Merged, OpenGame, SavedGame, fingerprint, is_safe_id};
use super::{Store, Unreadable, migrate, profile_path};
use crate::activity::sandbox::Opponent;
use crate::learner::digest;
use crate::notation::Record;
use crate::rules::{Outcome, Rules, Side};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

const INDEX: &str = "library.jsonl";
/// Begins the id of a game on Lichess.
pub const LICHESS_PREFIX: &str = "lichess-";

/// What a list shows of a game. It stays the same from move to move, except in a game by messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub started: i64,
    /// The learner's own name for it, if any.
    pub title: String,
    pub rules: Rules,
    /// White first.
    pub players: [Option<String>; 2],
    pub event: Option<String>,
    pub date: Option<String>,
    pub result: Option<Outcome>,
    /// `None` for a record that was not played here.
    pub opponent: Option<Opponent>,
    /// The learner's, if they had one.
    pub side: Option<Side>,
    /// It is still to be finished, and can then move the game rating.
    pub may_be_rated: bool,
    /// Every move was taken back.
    is_empty: bool,
    pub deleted: bool,
    /// Of a game by messages: what is to do, and in which move.
    pub due: Option<(Due, usize)>,
    /// `None` while it is being played.
    fingerprint: Option<String>,
}

impl Listing {
    fn of(id: &str, saved: &SavedGame) -> Option<Listing> {
        let record = saved.record()?;
        let in_progress = saved.is_in_progress(&record);
        let opponent = saved.setup.map(|setup| setup.opponent);
        let is_rated = saved.setup.is_some_and(|setup| setup.is_rated_from(&record.start));
        Some(Listing {
            id: id.to_owned(),
            started: saved.started,
            title: saved.title.clone(),
            rules: record.start.rules(),
            players: Side::BOTH.map(|side| record.player(side)),
            event: record.known("Event"),
            date: record.known("Date"),
            result: record.result,
            opponent,
            side: saved.own_side(),
            may_be_rated: in_progress && is_rated && !saved.helped,
            is_empty: opponent.is_some_and(|opponent| opponent != Opponent::Link) && saved.standing.plies == 0,
            deleted: saved.deleted,
            due: saved.due(in_progress).map(|due| (due, saved.standing.plies / 2 + 1)),
            fingerprint: if in_progress { None } else { Some(fingerprint(&record)) },
        })
    }

    pub fn is_in_progress(&self) -> bool {
        self.opponent.is_some() && self.result.is_none()
    }

    /// Whether it was played here to its end, and since games have been counted in the log, which format 1 did not.
    pub fn is_a_result(&self) -> bool {
        self.opponent.is_some() && self.result.is_some() && !self.id.starts_with(migrate::BOARD_GAME)
    }

    /// The learner's side, if it is a finished FIDE game of theirs, from here or elsewhere.
    pub fn own_side(&self) -> Option<Side> {
        let is_finished = self.is_a_result() || self.opponent.is_none();
        if is_finished && self.is_shown() && self.rules == Rules::Fide { self.side } else { None }
    }

    /// Whether it is in the list of the learner's games.
    pub fn is_shown(&self) -> bool {
        !self.is_empty && !self.deleted
    }

    /// `query` is in lower case.
    pub fn matches(&self, query: &str) -> bool {
        if query.trim().is_empty() {
            return true;
        }
        let tags = self.players.iter().chain([&self.event, &self.date]).flatten().map(String::as_str);
        let words: Vec<&str> = tags.chain([self.title.as_str(), Outcome::token(self.result)]).collect();
        let text = words.join(" ").to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    }

    fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

pub struct Library {
    folder: String,
    /// Newest first.
    listings: Vec<Listing>,
    /// The index's size when it was last read or written here.
    index_size: u64,
}

impl Library {
    /// For a profile that has nothing stored.
    pub fn empty(folder: &str) -> Library {
        Library { folder: folder.to_owned(), listings: Vec::new(), index_size: 0 }
    }

    pub fn open(store: &Store, folder: &str) -> Result<Library, Unreadable> {
        migrate::games(store, folder)?;
        let mut library = Library::empty(folder);
        library.read_index(store)?;
        let ids: HashSet<String> = library.ids(store)?.into_iter().collect();
        library.listings.retain(|listing| ids.contains(&listing.id));
        let listed: HashSet<String> = library.listings.iter().map(|listing| listing.id.clone()).collect();
        let mut unlisted: Vec<&String> = ids.difference(&listed).collect();
        unlisted.sort();
        let mut lines = String::new();
        for id in unlisted {
            let saved = store.or_report(SavedGame::load(store, &library.file(id))).flatten();
            if let Some(listing) = saved.and_then(|saved| Listing::of(id, &saved)) {
                lines += &listing.line();
                library.listings.push(listing);
            }
        }
        if !lines.is_empty() {
            library.append_to_index(store, &lines);
            library.sort();
        }
        Ok(library)
    }

    /// Only what the index has, with nothing written.
    pub fn as_indexed(store: &Store, folder: &str) -> Library {
        let mut library = Library::empty(folder);
        // Without its index it is empty.
        let _ = library.read_index(store);
        library
    }

    fn index(&self) -> String {
        profile_path(&self.folder, INDEX)
    }

    fn file(&self, id: &str) -> String {
        profile_path(&self.folder, &format!("games/{id}.ron"))
    }

    /// Of every game that has a file.
    pub(super) fn ids(&self, store: &Store) -> Result<Vec<String>, Unreadable> {
        let names = store.list(&profile_path(&self.folder, "games"))?;
        let ids = names.iter().filter_map(|name| name.strip_suffix(".ron"));
        Ok(ids.filter(|id| is_safe_id(id)).map(str::to_owned).collect())
    }

    fn read_index(&mut self, store: &Store) -> Result<(), Unreadable> {
        let size = store.watch_size(&self.index())?;
        let bytes = store.read(&self.index())?.unwrap_or_default();
        let mut latest = HashMap::new();
        for line in bytes.split(|&byte| byte == b'\n') {
            if let Ok(listing) = serde_json::from_slice::<Listing>(line) {
                latest.insert(listing.id.clone(), listing);
            }
        }
        self.listings = latest.into_values().collect();
        self.index_size = size;
        self.sort();
        Ok(())
    }

    fn sort(&mut self) {
        self.listings.sort_by(|a, b| (b.started, &b.id).cmp(&(a.started, &a.id)));
    }

    fn append_to_index(&mut self, store: &Store, lines: &str) {
        store.append(&self.index(), lines);
        self.index_size += lines.len() as u64;
    }

    /// Takes in what another running copy has changed. Returns whether it has.
    pub fn refresh(&mut self, store: &Store) -> bool {
        let has_changed = store.watch_size(&self.index()).is_ok_and(|size| size != self.index_size);
        has_changed && self.read_index(store).is_ok()
    }

    /// Newest first, with the deleted ones. A game whose every move was taken back is not listed.
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.listings.iter().filter(|listing| !listing.is_empty)
    }

    pub fn listing(&self, id: &str) -> Option<&Listing> {
        self.listings.iter().find(|listing| listing.id == id)
    }

    /// Changes whenever a listing does.
    pub fn revision(&self) -> u64 {
        self.index_size
    }

    fn update_listing(&mut self, store: &Store, id: &str, saved: &SavedGame) {
        let Some(listing) = Listing::of(id, saved) else { return };
        let known = self.listings.iter().position(|known| known.id == id);
        if known.is_some_and(|index| self.listings[index] == listing) {
            return;
        }
        self.append_to_index(store, &listing.line());
        if let Some(index) = known {
            self.listings.remove(index);
        }
        let place = self.listings.partition_point(|other| (other.started, &other.id) > (listing.started, &listing.id));
        self.listings.insert(place, listing);
    }

    /// `None` if there is no such game.
    pub fn load(&mut self, store: &Store, id: &str) -> Result<Option<OpenGame>, Unreadable> {
        let Some(saved) = self.read(store, id)? else { return Ok(None) };
        self.update_listing(store, id, &saved);
        Ok(Some(OpenGame::with_id(id.to_owned(), saved)))
    }

    /// As `load`, for a caller that goes through many games and changes none.
    pub fn read(&self, store: &Store, id: &str) -> Result<Option<SavedGame>, Unreadable> {
        if !is_safe_id(id) {
            return Ok(None);
        }
        SavedGame::load(store, &self.file(id))
    }

    /// The finished game or the record that is this same game: one that is shown, or else one that has been deleted.
    pub fn twin(&self, record: &Record) -> Option<&Listing> {
        let print = fingerprint(record);
        let id_if_kept = record_id(&print);
        let id_if_played = lichess_id(record);
        let is_twin = |listing: &&Listing| {
            let was_played_here = id_if_played.as_ref() == Some(&listing.id) && listing.result.is_some();
            listing.id == id_if_kept || listing.fingerprint.as_ref() == Some(&print) || was_played_here
        };
        self.listings().filter(is_twin).min_by_key(|listing| listing.deleted)
    }

    /// Puts an opened record in the library, under an id that is the same on every device. If it is there already,
    /// perhaps deleted, that one gains its notes.
    pub fn keep_record(&mut self, store: &Store, game: &mut OpenGame) -> Result<(), Unreadable> {
        if game.id().is_some() {
            return Ok(());
        }
        let Some(record) = game.saved.record() else { return Ok(()) };
        let id = record_id(&fingerprint(&record));
        if let Some(earlier) = self.read(store, &id)? {
            let side = game.saved.side.or(earlier.side);
            game.saved = SavedGame { deleted: false, side, ..earlier.with_notes_of(&record) };
        }
        self.write(store, &id, &game.saved);
        game.id = Some(id);
        Ok(())
    }

    /// Its file, if another copy or the library has changed that since. One that cannot be read just now has not.
    pub fn changed_elsewhere(&self, store: &Store, game: &OpenGame) -> Option<SavedGame> {
        let file = self.file(game.id().filter(|id| is_safe_id(id))?);
        let bytes = store.watch(&file).ok()??;
        SavedGame::parse(store, &file, &bytes).filter(|stored| *stored != game.saved)
    }

    /// If another copy has played on differently, this becomes a game of its own.
    pub fn save(&mut self, store: &mut Store, game: &mut OpenGame, mut saved: SavedGame) {
        if let Some(theirs) = self.changed_elsewhere(store, game) {
            let is_on_lichess = saved.setup.is_some_and(|setup| setup.opponent == Opponent::Lichess);
            if theirs.is_same_play(&game.saved) || theirs.is_same_play(&saved) || is_on_lichess {
                saved.title = theirs.title;
                saved.helped |= theirs.helped;
            } else if saved.is_same_play(&game.saved) {
                return;
            } else if let Some(record) = theirs.record().filter(|record| !theirs.is_in_progress(record))
                && saved.record().is_some_and(|ours| fingerprint(&ours) == fingerprint(&record))
            {
                // Both have only added analysis.
                saved = saved.with_notes_of(&record);
            } else {
                game.id = None;
            }
        }
        let id = game.id.get_or_insert_with(|| format!("{:013}-{}", saved.started.max(0), &store.new_id()[..12]));
        self.write(store, id, &saved);
        game.saved = saved;
    }

    /// The row goes first. After a kill between the two, a row that claims too much is mended, as its game is then read
    /// to be counted; one that claimed too little would hide a result.
    fn write(&mut self, store: &Store, id: &str, saved: &SavedGame) {
        if is_safe_id(id) {
            self.update_listing(store, id, saved);
            store.save(&self.file(id), saved);
        }
    }

    /// The id and the game that restoring `incoming` would store, if it changes anything.
    pub(super) fn merged(
        &self,
        store: &Store,
        id: &str,
        incoming: &SavedGame,
    ) -> Result<Option<RestoredGame>, Unreadable> {
        let Some(here) = self.read(store, id)? else {
            let is_listed = Listing::of(id, incoming).is_some_and(|listing| listing.is_shown());
            return Ok(Some(RestoredGame { id: id.to_owned(), saved: incoming.clone(), is_news: is_listed }));
        };
        if here == *incoming {
            return Ok(None);
        }
        match games::merge(&here, incoming) {
            Merged::One(saved) if *saved == here => Ok(None),
            Merged::One(saved) => {
                let is_news = !saved.deleted && saved.standing != here.standing;
                Ok(Some(RestoredGame { id: id.to_owned(), saved: *saved, is_news }))
            }
            Merged::Diverged => {
                let print = incoming.record().as_ref().map(fingerprint).unwrap_or_default();
                let own_id = format!("restored-{}", digest(format!("{id} {print}").as_bytes()));
                self.merged(store, &own_id, incoming)
            }
        }
    }

    pub(super) fn restore(&mut self, store: &Store, game: &RestoredGame) {
        self.write(store, &game.id, &game.saved);
    }
}

pub(super) struct RestoredGame {
    id: String,
    saved: SavedGame,
    /// The list gains a game, or one in it gains moves.
    pub is_news: bool,
}

fn record_id(fingerprint: &str) -> String {
    format!("record-{fingerprint}")
}

/// The id that a game of Lichess's has if it was played in this program.
fn lichess_id(record: &Record) -> Option<String> {
    let (_, id) = record.tag("Site")?.split_once("lichess.org/")?;
    Some(format!("{LICHESS_PREFIX}{id}"))
}
