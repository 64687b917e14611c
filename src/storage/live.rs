//! The games that are under way on Lichess. The file is the whole device's, so that another tab, another profile or the
//! terminal is no way round fair play.

use super::{Store, Unreadable};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FILE: &str = "live.ron";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LiveGames {
    format: u32,
    /// Until this time a game with a clock may be live.
    pub until: i64,
    /// By their ids.
    pub correspondence: BTreeMap<String, CorrespondenceGame>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CorrespondenceGame {
    /// The id of the account that plays it here.
    pub user: String,
    /// The FENs that it is known to have been through, the latest last.
    pub positions: Vec<String>,
}

impl Default for LiveGames {
    fn default() -> LiveGames {
        LiveGames { format: FORMAT, until: 0, correspondence: BTreeMap::new() }
    }
}

impl LiveGames {
    pub fn load(store: &Store) -> Result<LiveGames, Unreadable> {
        Ok(store.load(FILE, FORMAT)?.unwrap_or_default())
    }

    /// As `load`, for looking again and again.
    pub fn watch(store: &Store) -> Result<LiveGames, Unreadable> {
        let bytes = store.watch(FILE)?;
        Ok(bytes.and_then(|bytes| store.parse(FILE, &bytes, FORMAT)).unwrap_or_default())
    }

    pub fn save(&self, store: &Store) {
        store.save(FILE, self);
    }
}
