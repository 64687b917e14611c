//! `backup` and `restore`.

use super::output::Output;
use crate::content::puzzle::Shelf;
use crate::disk::write_whole;
use crate::i18n::say;
use crate::storage::{Backup, BackupError, Counts, Profile, ProfileSummary, Restore, Store, profiles, settings};
use crate::trainer::Surroundings;
use serde_json::json;
use std::path::Path;

struct Device {
    store: Store,
    shelf: Shelf,
    /// The name given with `--profile`.
    wanted: Option<String>,
}

impl Device {
    fn of(surroundings: Surroundings) -> Device {
        Device {
            shelf: Shelf::in_folder(&surroundings.folder),
            store: Store::new(surroundings.disk, surroundings.clock, surroundings.seed),
            wanted: surroundings.profile,
        }
    }

    fn present_profile(&mut self) -> Result<Profile, BackupError> {
        let stored = settings::load(&self.store)?;
        Ok(profiles::to_start_with(&mut self.store, &stored, self.wanted.as_deref())?)
    }

    fn remark_on_troubles(&self, out: &Output) {
        for trouble in self.store.take_troubles() {
            out.remark(&out.texts.of(&trouble));
        }
    }
}

/// Returns whether the file has been written. If not, `out` has the error.
pub fn write_file(path: &Path, text: &str, out: &mut Output) -> bool {
    let written = write_whole(path, text.as_bytes());
    if let Err(error) = &written {
        let place = path.display().to_string();
        out.bad(&say!(out.texts, "fault-at", place = place, cause = error.to_string()), json!({}));
    }
    written.is_ok()
}

pub fn backup(path: &Path, surroundings: Surroundings, out: &mut Output) {
    let mut device = Device::of(surroundings);
    let present = device.present_profile();
    let packed = present.and_then(|present| Backup::make(&device.store, &device.shelf, present.folder(), true));
    device.remark_on_troubles(out);
    let packed = match packed {
        Ok(packed) => packed,
        Err(error) => return out.bad(&out.texts.of(&error), json!({})),
    };
    if packed.puzzles_left_out > 0 {
        out.remark(&say!(out.texts, "backup-left-out", count = packed.puzzles_left_out));
    }
    if write_file(path, &packed.text, out) {
        let file = path.display().to_string();
        out.item(packed.counts, |t| t.join([say!(t, "file-saved", file = file), t.of(&packed.counts)]));
    }
}

pub fn restore(path: &Path, same_person: bool, surroundings: Surroundings, out: &mut Output) {
    let Some((file, length)) = super::games::open(path, out) else { return };
    let mut device = Device::of(surroundings);
    let restored = Backup::read(file, length).and_then(|backup| merge(&mut device, backup, same_person, out));
    let stored = device.store.flush();
    device.remark_on_troubles(out);
    match (restored, stored) {
        (Err(error), _) => out.bad(&out.texts.of(&error), json!({})),
        (Ok(_), Err(cause)) => out.bad(&say!(out.texts, "trouble-not-saved", text = cause), json!({})),
        (Ok(counts), Ok(())) => out.item(counts, |t| t.restored(counts)),
    }
}

fn merge(device: &mut Device, backup: Backup, same_person: bool, out: &mut Output) -> Result<Counts, BackupError> {
    let present = ProfileSummary::of(&device.present_profile()?);
    let restore = Restore::plan(&mut device.store, &device.shelf, backup, present)?;
    if restore.is_incomplete {
        out.bad(&out.texts.get("restore-incomplete"), json!({}));
    }
    Ok(restore.carry_out(&mut device.store, &device.shelf, same_person)?.counts)
}
