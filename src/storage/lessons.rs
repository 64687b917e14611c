//! The files of a device's own lessons, as a backup carries them. The course reads them for itself.

use super::{Store, Unreadable};
use crate::learner::digest;
use crate::notation::decode;
use std::collections::BTreeMap;

pub const FOLDER: &str = "lessons";

/// Their texts by their names.
pub(super) fn load_all(store: &Store) -> Result<BTreeMap<String, String>, Unreadable> {
    let mut lessons = BTreeMap::new();
    for name in store.list(FOLDER)? {
        if name.to_lowercase().ends_with(".ron")
            && !name.starts_with('.')
            && let Some(bytes) = store.read(&format!("{FOLDER}/{name}"))?
        {
            // A teacher has written it, in any encoding.
            lessons.insert(name, decode(&bytes));
        }
    }
    Ok(lessons)
}

/// A name from a backup is kept only if it can be nothing but a file in the folder.
fn safe_name(name: &str) -> String {
    let stem = name.strip_suffix(".ron").unwrap_or_default();
    let is_plain = stem.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    if is_plain && (1..=100).contains(&stem.len()) {
        name.to_owned()
    } else {
        format!("{}.ron", digest(name.as_bytes()))
    }
}

/// Another version of a lesson that is here is put beside it, under a name that the course does not read.
pub(super) fn merge(store: &Store, incoming: &BTreeMap<String, String>) -> Result<(), Unreadable> {
    let here = load_all(store)?;
    for (name, text) in incoming {
        if here.values().any(|known| known == text) {
            continue;
        }
        let safe = safe_name(name);
        let is_taken = here.keys().any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(&safe));
        let mut file = format!("{FOLDER}/{safe}");
        if is_taken {
            file += &format!(".restored-{}", &digest(text.as_bytes())[..8]);
        }
        if store.size(&file)? == 0 {
            store.write(&file, text.clone().into_bytes());
        }
    }
    Ok(())
}
