//! The games of a file or a paste, read a few at a time. It stays open while its games are looked at.

use super::import::{GameImport, players_of, remember_name};
use crate::notation::pgn::{self, GameError};
use crate::notation::{ChosenEncoding, Limit, Record, name_key};
use crate::storage::games::read_one;
use crate::trainer::context::{Context, Refused};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Read;
use web_time::Instant;

struct ListedGame {
    caption: String,
    players: [Option<String>; 2],
    /// Kept as text, which is far smaller than a record.
    pgn: String,
}

#[derive(Clone)]
pub struct FilePlayer {
    pub name: String,
    pub games: usize,
}

/// The learner's games of the file, on their way to the library.
struct Claim {
    name: String,
    import: GameImport,
    /// The indices of those that are still to add, the first last.
    left: Vec<usize>,
}

pub struct GameFile {
    /// Tells it from any other file.
    serial: u64,
    title: String,
    games: Vec<ListedGame>,
    faults: Vec<GameError>,
    reader: Option<pgn::Reader<Box<dyn Read>>>,
    /// Those with the most games first, once all is read.
    players: Vec<FilePlayer>,
    claim: Option<Claim>,
}

impl GameFile {
    pub(super) fn open(serial: u64, title: String, file: Box<dyn Read>, encoding: ChosenEncoding) -> GameFile {
        let reader = Some(pgn::Reader::decoding(file, encoding));
        GameFile { serial, title, games: Vec::new(), faults: Vec::new(), reader, players: Vec::new(), claim: None }
    }

    pub(super) fn record(&self, index: usize) -> Option<Record> {
        read_one(&self.games.get(index)?.pgn)
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// A game's number in its file, and its players, event and result.
    pub fn caption(&self, index: usize) -> &str {
        self.games.get(index).map_or("", |game| &game.caption)
    }

    pub fn faults(&self) -> &[GameError] {
        &self.faults
    }

    pub fn is_loading(&self) -> bool {
        self.reader.is_some()
    }

    /// The indices, from `first` on, of the games whose tags hold every word of the query.
    pub fn search(&self, query: &str, first: usize) -> Vec<usize> {
        let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
        let fits = |game: &ListedGame| {
            let tags = game.pgn.split("\n\n").next().unwrap_or_default().to_lowercase();
            words.iter().all(|word| tags.contains(word))
        };
        (first..self.games.len()).filter(|&index| words.is_empty() || fits(&self.games[index])).collect()
    }

    pub(super) fn read_until(&mut self, moment: Instant) {
        while let Some(reader) = &mut self.reader {
            let number = self.games.len() + self.faults.len() + 1;
            match reader.next() {
                Some(Ok(record)) => self.games.push(ListedGame {
                    caption: format!("{number}. {}", record.caption()),
                    players: players_of(&record),
                    pgn: pgn::write_standard(&record),
                }),
                Some(Err(error)) => self.faults.push(error),
                None => {
                    self.reader = None;
                    self.count_players();
                }
            }
            if Instant::now() >= moment {
                break;
            }
        }
    }

    fn count_players(&mut self) {
        let mut by_key: HashMap<String, FilePlayer> = HashMap::new();
        for name in self.games.iter().flat_map(|game| game.players.iter().flatten()) {
            by_key.entry(name_key(name)).or_insert_with(|| FilePlayer { name: name.clone(), games: 0 }).games += 1;
        }
        self.players = by_key.into_values().collect();
        self.players.sort_by_cached_key(|player| (Reverse(player.games), player.name.clone()));
    }

    pub fn players(&self) -> &[FilePlayer] {
        &self.players
    }

    /// The learner's name here, and how many of their games have been found so far.
    pub fn claimed(&self) -> Option<(&str, usize)> {
        self.claim.as_ref().map(|claim| (claim.name.as_str(), claim.import.mine))
    }

    pub fn is_adding(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| !claim.left.is_empty())
    }

    /// Begins to add the games of the name that is given, or else of those that are remembered.
    pub(super) fn claim(&mut self, given: Option<String>, cx: &mut Context) -> Result<(), Refused> {
        let remembered = || self.players.iter().find(|player| cx.progress().plays_as(&player.name));
        let Some(name) = given.clone().or_else(|| remembered().map(|player| player.name.clone())) else {
            return Ok(());
        };
        let import = GameImport::as_player(given);
        let is_own = |&index: &usize| import.side_among(&self.games[index].players, cx).is_some();
        let left: Vec<usize> = (0..self.games.len()).rev().filter(is_own).collect();
        Limit::AddedGames.check(left.len()).map_err(|limit| cx.texts().of(&limit))?;
        remember_name(&name, true, cx);
        self.claim = Some(Claim { name, import, left });
        Ok(())
    }

    pub(super) fn disown(&mut self, cx: &mut Context) {
        if let Some(claim) = self.claim.take() {
            claim.import.disown(&claim.name, cx);
        }
    }

    pub(super) fn add_until(&mut self, moment: Instant, cx: &mut Context) {
        let Some(claim) = &mut self.claim else { return };
        while let Some(index) = claim.left.pop() {
            if let Some(record) = read_one(&self.games[index].pgn) {
                claim.import.add(&record, claim.left.len(), cx);
            }
            if Instant::now() >= moment {
                break;
            }
        }
    }
}
