//! The games of a file or a paste, read a few at a time. It stays open while its games are looked at.

use super::{Screen, Trainer};
use crate::activity::Tick;
use crate::notation::Chosen;
use crate::notation::pgn::{self, GameError, GameErrorCause};
use crate::storage::games::read_one;
use std::io::Read;
use web_time::Instant;

struct ListedGame {
    caption: String,
    /// Kept as text, which is far smaller than a record.
    pgn: String,
}

pub struct GameFile {
    /// Tells it from any other file.
    serial: u64,
    title: String,
    games: Vec<ListedGame>,
    faults: Vec<GameError>,
    reader: Option<pgn::Reader<Box<dyn Read>>>,
}

impl GameFile {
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

    fn read_until(&mut self, moment: Instant) {
        while let Some(reader) = &mut self.reader {
            let number = self.games.len() + self.faults.len() + 1;
            match reader.next() {
                Some(Ok(record)) => self.games.push(ListedGame {
                    caption: format!("{number}. {}", record.caption()),
                    pgn: pgn::write_standard(&record),
                }),
                Some(Err(error)) => self.faults.push(error),
                None => self.reader = None,
            }
            if Instant::now() >= moment {
                break;
            }
        }
    }
}

impl Trainer {
    pub(super) fn open_games(&mut self, title: String, file: Box<dyn Read>, encoding: Chosen) {
        let serial = self.store.random().u64(..);
        self.session.file = Some(GameFile {
            serial,
            title,
            games: Vec::new(),
            faults: Vec::new(),
            reader: Some(pgn::Reader::decoding(file, encoding)),
        });
        self.go_to(Screen::File);
    }

    pub(super) fn open_listed(&mut self, index: usize) {
        if let Some(record) = self.game_file().and_then(|file| read_one(&file.games.get(index)?.pgn)) {
            self.open_unlisted_record(&record);
        }
    }

    /// A lone game goes straight to the board, and text with no game in it is only a notice.
    pub(super) fn tick_game_file(&mut self, tick: Tick) {
        let Some(file) = self.session.file.as_mut().filter(|file| file.is_loading()) else { return };
        file.read_until(tick.until);
        match (file.is_loading(), file.games.len(), file.faults.as_slice()) {
            (false, 1, []) => {
                self.open_listed(0);
                self.session.place.trail.retain(|&screen| screen != Screen::File);
            }
            (false, 0, [only @ GameError { cause: GameErrorCause::NoGame | GameErrorCause::Format(_), .. }]) => {
                let notice = self.texts.of(only);
                self.tell(notice);
                self.go_back();
            }
            _ => return,
        }
        self.session.file = None;
    }
}
