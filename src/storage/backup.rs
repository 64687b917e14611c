//! All that one profile or a whole device has, as one word of text, which can be saved as a file or sent through a chat.

use super::games::{self, NEW_GAME, OPENED};
use super::log::{name_in, read_entries};
use super::store::{text_of, to_ron};
use super::{Library, PLACE, Store, Unreadable, homework, lessons, profile_path, profiles, reviews, settings};
use crate::content::declared_format;
use crate::content::puzzle::{Puzzle, PuzzleStore, PuzzleStoreError};
use crate::learner::{LogEntry, Settings};
use crate::notation::{Limit, is_blank};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{Read, Write};

const MARK: &str = "XHB";
const VERSION: char = '1';
/// The length of the packed contents comes first. Six bytes are exactly eight digits.
const LENGTH_BYTES: usize = 6;
const LENGTH_DIGITS: usize = 8;
/// Every entry of a log opens so.
const LOG_START: &str = "{\"format\"";
/// A store with more is backed up without its imported puzzles, so that the rest stays within the limit.
const MOST_PUZZLES: u64 = 500_000;
/// The files that say where a profile left off.
pub(super) const PLACE_FILES: [&str; 3] = [PLACE, NEW_GAME, OPENED];

#[derive(Clone, Debug, PartialEq)]
pub enum BackupError {
    NotABackup,
    Cut,
    Damaged,
    Newer,
    Limit(Limit),
    Io(String),
    Unreadable(Unreadable),
    PuzzleStore(PuzzleStoreError),
}

impl From<Unreadable> for BackupError {
    fn from(unreadable: Unreadable) -> BackupError {
        BackupError::Unreadable(unreadable)
    }
}

/// What a backup holds, or what a restore adds. A deleted game is carried but not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub profiles: usize,
    pub attempts: usize,
    pub games: usize,
    pub homework: usize,
    pub puzzles: usize,
}

/// Each thing is the text of its file, so that a backup needs no formats of its own for them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Backup {
    pub(super) settings: Option<Settings>,
    /// The one that was in use comes first.
    pub(super) profiles: Vec<ProfileBackup>,
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) lessons: BTreeMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ProfileBackup {
    pub log: String,
    pub place: BTreeMap<String, String>,
    pub games: BTreeMap<String, String>,
    pub reviews: BTreeMap<String, String>,
    pub homework: BTreeMap<u32, String>,
}

pub struct PackedBackup {
    pub text: String,
    pub counts: Counts,
    /// The imported puzzles that it was made without.
    pub puzzles_left_out: u64,
    /// Why it has no puzzles at all. A fault of their store must not keep the rest from being saved.
    pub puzzles_fault: Option<PuzzleStoreError>,
}

impl ProfileBackup {
    /// `None` if the folder holds no profile.
    pub fn load(store: &Store, folder: &str, counts: &mut Counts) -> Result<Option<ProfileBackup>, Unreadable> {
        let entries = read_entries(store, folder)?;
        if name_in(&entries).is_none() {
            return Ok(None);
        }
        let library = Library::open(store, folder)?;
        let mut backup = ProfileBackup {
            log: entries.iter().map(LogEntry::line).collect(),
            reviews: reviews::load_all(store, folder)?,
            ..ProfileBackup::default()
        };
        for name in PLACE_FILES {
            if let Some(text) = store.read_text(&profile_path(folder, name))? {
                backup.place.insert(name.to_owned(), text);
            }
        }
        for id in library.ids(store)? {
            if let Some(saved) = library.read(store, &id)? {
                backup.games.insert(id, to_ron(&saved));
            }
        }
        for assignment in homework::load_all(store, folder)? {
            backup.homework.insert(assignment.id, assignment.to_text());
        }
        counts.profiles += 1;
        counts.attempts += entries.iter().filter(|entry| entry.is_attempt()).count();
        counts.games += library.listings().filter(|listing| listing.is_shown()).count();
        counts.homework += backup.homework.len();
        Ok(Some(backup))
    }

    fn is_newer(&self) -> bool {
        let is_beyond = |text: &String, known: u32| declared_format(text).is_some_and(|format| format > known);
        self.games.values().any(|text| is_beyond(text, games::FORMAT))
            || self.homework.values().any(|text| is_beyond(text, homework::FORMAT))
    }
}

/// With the number that are left out.
fn load_puzzles(puzzle_store: &PuzzleStore) -> Result<(Vec<Puzzle>, u64), PuzzleStoreError> {
    const PAGE: usize = 10_000;
    let count = puzzle_store.count()?;
    let mut puzzles = Vec::new();
    for first in (0..count).step_by(PAGE) {
        let page = puzzle_store.page(first, PAGE)?;
        puzzles.extend(page.into_iter().filter(|puzzle| count <= MOST_PUZZLES || puzzle.source == Puzzle::OWN));
    }
    let left_out = count.saturating_sub(puzzles.len() as u64);
    Ok((puzzles, left_out))
}

impl Backup {
    /// `in_use` is a profile's folder. The puzzles and lessons are the device's, and always go with it.
    pub fn make(
        store: &Store,
        puzzle_store: &PuzzleStore,
        in_use: &str,
        with_others: bool,
    ) -> Result<PackedBackup, BackupError> {
        let mut folders = profiles::folders(store)?;
        folders.retain(|folder| with_others || folder == in_use);
        folders.sort_by_key(|folder| folder != in_use);
        let loaded = load_puzzles(puzzle_store);
        let puzzles_fault = loaded.as_ref().err().cloned();
        let (puzzles, puzzles_left_out) = loaded.unwrap_or_default();
        let mut counts = Counts { puzzles: puzzles.len(), ..Counts::default() };
        let mut backup = Backup {
            settings: Some(settings::load(store)?.portable()),
            profiles: Vec::new(),
            puzzles,
            lessons: lessons::load_all(store)?,
        };
        for folder in folders {
            backup.profiles.extend(ProfileBackup::load(store, &folder, &mut counts)?);
        }
        Ok(PackedBackup { text: backup.pack()?, counts, puzzles_left_out, puzzles_fault })
    }

    pub(super) fn pack(&self) -> Result<String, BackupError> {
        let json = serde_json::to_vec(self).map_err(|error| BackupError::Io(error.to_string()))?;
        Limit::Backup.check(json.len()).map_err(BackupError::Limit)?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(&json).and_then(|()| encoder.finish());
        let packed = packed.map_err(|error| BackupError::Io(error.to_string()))?;
        let length = (packed.len() as u64).to_be_bytes();
        let bytes = [&length[length.len() - LENGTH_BYTES..], &packed].concat();
        Ok(format!("{MARK}{VERSION}{}\n", STANDARD_NO_PAD.encode(bytes)))
    }

    /// Whether a text, or the start of one, holds a backup or an exported profile.
    pub fn is_in(text: &str) -> bool {
        find_word(text).is_some() || text.contains(LOG_START)
    }

    /// `length` is the file's, or 0 if that is not known.
    pub fn read(file: impl Read, length: u64) -> Result<Backup, BackupError> {
        Limit::Backup.check(length.try_into().unwrap_or(usize::MAX)).map_err(BackupError::Limit)?;
        let mut bytes = Vec::new();
        let read = file.take(Limit::Backup.max() as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| BackupError::Io(error.to_string()))?;
        Limit::Backup.check(bytes.len()).map_err(BackupError::Limit)?;
        let text = text_of(&bytes);
        let backup = match (text.find(LOG_START), find_word(&text)) {
            (Some(start), _) => Backup::of_exported_profile(&text[start..])?,
            (None, Some((VERSION, digits))) => unpack(digits)?,
            (None, Some(_)) => return Err(BackupError::Newer),
            (None, None) => return Err(BackupError::NotABackup),
        };
        if backup.profiles.iter().any(ProfileBackup::is_newer) {
            return Err(BackupError::Newer);
        }
        Ok(backup)
    }

    /// Earlier releases exported a profile as its log alone.
    fn of_exported_profile(log: &str) -> Result<Backup, BackupError> {
        let reading = LogEntry::read_all(log);
        if reading.newer {
            return Err(BackupError::Newer);
        }
        if name_in(&reading.entries).is_none() {
            return Err(BackupError::NotABackup);
        }
        let profile = ProfileBackup { log: log.to_owned(), ..ProfileBackup::default() };
        Ok(Backup { profiles: vec![profile], ..Backup::default() })
    }
}

/// The version of the first backup in a text, and all that follows it. Its length's first digits are zeros, which tell it
/// from the same letters elsewhere.
fn find_word(text: &str) -> Option<(char, &str)> {
    text.match_indices(MARK).find_map(|(at, _)| {
        let mut rest = text[at + MARK.len()..].trim_start_matches(is_blank).chars();
        let version = rest.next().filter(char::is_ascii_digit)?;
        let has_length = rest.clone().filter(|&c| !is_blank(c)).take(2).all(|c| c == 'A');
        has_length.then_some((version, rest.as_str()))
    })
}

/// Line breaks are passed over, and whatever follows the stated length is ignored.
fn unpack(text: &str) -> Result<Backup, BackupError> {
    let mut characters = text.chars().filter(|&c| !is_blank(c));
    let mut next_bytes = |digit_count: usize| {
        let digits: String = characters.by_ref().take(digit_count).collect();
        if digits.chars().count() < digit_count {
            return Err(BackupError::Cut);
        }
        STANDARD_NO_PAD.decode(digits).map_err(|_| BackupError::Damaged)
    };
    let length = next_bytes(LENGTH_DIGITS)?.iter().fold(0, |length, &byte| length << 8 | u64::from(byte));
    let length = usize::try_from(length).map_err(|_| BackupError::Damaged)?;
    let packed = next_bytes(base64::encoded_len(length, false).ok_or(BackupError::Damaged)?)?;
    let mut json = Vec::new();
    let read = GzDecoder::new(packed.as_slice()).take(Limit::Backup.max() as u64 + 1).read_to_end(&mut json);
    read.map_err(|_| BackupError::Damaged)?;
    Limit::Backup.check(json.len()).map_err(BackupError::Limit)?;
    serde_json::from_slice(&json).map_err(|_| BackupError::Damaged)
}
