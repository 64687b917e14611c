//! What a profile keeps of a Lichess server. It may hold a token, so no backup has it.

use super::{Store, Unreadable, profile_path};
use crate::learner::digest;
use crate::online::{AccountState, Server};

/// A file to each server, so that a token can only ever be read for the one that gave it.
fn file(folder: &str, server: &Server) -> String {
    profile_path(folder, &format!("lichess-{}.key", digest(server.url("").as_bytes())))
}

/// A damaged file is not copied aside, as others are: signing in again mends it.
pub fn load(store: &Store, folder: &str, server: &Server) -> Result<AccountState, Unreadable> {
    let bytes = store.read(&file(folder, server))?;
    Ok(bytes.and_then(|bytes| ron::de::from_bytes(&bytes).ok()).unwrap_or_default())
}

pub fn save(store: &Store, folder: &str, server: &Server, keys: &AccountState) {
    store.save(&file(folder, server), keys);
}

/// Whether the profile has ever begun to sign in anywhere.
pub(super) fn exist(store: &Store, folder: &str) -> Result<bool, Unreadable> {
    Ok(store.list(&format!("profiles/{folder}"))?.iter().any(|name| name.ends_with(".key")))
}
