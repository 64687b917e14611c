//! Homework as a file, for pupil and teacher alike.

use super::store::to_ron;
use super::{Store, Unreadable, profile_path};
use crate::content::from_ron;
use crate::link::{Homework, Receipt, find};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

/// It holds the words as they travel, so it needs no format of its own for them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct AssignmentFile {
    format: u32,
    added: i64,
    word: String,
    to_do: bool,
    set_here: Option<bool>,
    handed_in: Option<bool>,
    receipts: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Assignment {
    pub id: u32,
    added: i64,
    /// `None` if only receipts have been seen.
    pub homework: Option<Homework>,
    /// This learner has it to do, as a pupil.
    pub to_do: bool,
    /// This learner has set it, as a teacher.
    pub set_here: bool,
    /// A receipt has been made with every item done. `None` in a file from before that was noted.
    pub handed_in: Option<bool>,
    pub receipts: Vec<Receipt>,
}

fn file(folder: &str, id: u32) -> String {
    profile_path(folder, &format!("homework/{id:08x}.ron"))
}

impl Assignment {
    pub fn new(id: u32, added: i64) -> Assignment {
        let receipts = Vec::new();
        Assignment { id, added, homework: None, to_do: false, set_here: false, handed_in: Some(false), receipts }
    }

    fn of_file(id: u32, stored: AssignmentFile) -> Assignment {
        let homework = find(&stored.word).next().and_then(|found| Homework::read(&found).ok());
        let words = stored.receipts.iter().flat_map(|word| find(word));
        Assignment {
            id,
            added: stored.added,
            to_do: stored.to_do,
            set_here: stored.set_here.unwrap_or(homework.is_some() && !stored.to_do),
            handed_in: stored.handed_in,
            receipts: words.flat_map(|found| Receipt::read(&found)).collect(),
            homework,
        }
    }

    pub(super) fn from_text(id: u32, text: &str) -> Option<Assignment> {
        Some(Assignment::of_file(id, from_ron(text).ok()?))
    }

    pub(super) fn to_text(&self) -> String {
        to_ron(&AssignmentFile {
            format: FORMAT,
            added: self.added,
            word: self.homework.as_ref().map(|homework| homework.word().to_owned()).unwrap_or_default(),
            to_do: self.to_do,
            set_here: Some(self.set_here),
            handed_in: self.handed_in,
            receipts: self.receipts.iter().flat_map(Receipt::word).collect(),
        })
    }

    /// Whether this learner is its teacher.
    pub fn is_collected_here(&self) -> bool {
        self.set_here || !self.receipts.is_empty()
    }

    pub fn load(store: &Store, folder: &str, id: u32) -> Result<Option<Assignment>, Unreadable> {
        Ok(store.load(&file(folder, id), FORMAT)?.map(|stored| Assignment::of_file(id, stored)))
    }

    pub fn save(&self, store: &Store, folder: &str) {
        store.write(&file(folder, self.id), self.to_text().into_bytes());
    }

    /// With what another device has of the same homework.
    pub(super) fn merged(&self, other: &Assignment) -> Assignment {
        let mut merged = self.clone();
        if self.homework.is_none() {
            merged.homework.clone_from(&other.homework);
            merged.to_do = other.to_do;
        }
        merged.set_here |= other.set_here;
        merged.handed_in = self.handed_in.max(other.handed_in);
        for receipt in &other.receipts {
            receipt.clone().join(&mut merged.receipts);
        }
        merged
    }
}

/// Oldest first.
pub fn load_all(store: &Store, folder: &str) -> Result<Vec<Assignment>, Unreadable> {
    let mut all = Vec::new();
    for name in store.list(&profile_path(folder, "homework"))? {
        if let Some(id) = name.strip_suffix(".ron").and_then(|hex| u32::from_str_radix(hex, 16).ok()) {
            all.extend(Assignment::load(store, folder, id)?);
        }
    }
    all.sort_by_key(|assignment| assignment.added);
    Ok(all)
}
