//! The games of a file or a paste, read a few at a time. It stays open while its games are looked at.

use crate::notation::pgn::{self, GameError};
use crate::notation::{ChosenEncoding, Record};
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
    pub(super) fn open(serial: u64, title: String, file: Box<dyn Read>, encoding: ChosenEncoding) -> GameFile {
        let reader = Some(pgn::Reader::decoding(file, encoding));
        GameFile { serial, title, games: Vec::new(), faults: Vec::new(), reader }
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
