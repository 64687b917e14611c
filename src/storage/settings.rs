//! The device's settings.

use super::{Store, Unreadable};
use crate::content::from_ron;
use crate::learner::Settings;

const FILE: &str = "settings.ron";
const FORMAT: u32 = 1;

pub fn load(store: &Store) -> Result<Settings, Unreadable> {
    Ok(store.load(FILE, FORMAT)?.unwrap_or_default())
}

/// Only to choose the words of a message: it writes nothing, and any fault gives the defaults.
pub fn peek(store: &Store) -> Settings {
    let text = store.read_text(FILE).ok().flatten();
    text.and_then(|text| from_ron(&text).ok()).unwrap_or_default()
}

pub fn save(store: &Store, settings: &Settings) {
    store.save(FILE, settings);
}
