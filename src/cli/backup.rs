//! `backup` and `restore`, which work on the stored data without opening a trainer.

use super::input::open_file;
use super::output::Output;
use crate::content::puzzle::PuzzleStore;
use crate::disk::write_whole;
use crate::i18n::{Msg, say};
use crate::storage::{Backup, BackupError, Counts, Profile, ProfileSummary, Restore, Store, profiles, settings};
use crate::trainer::Surroundings;
use std::path::Path;

struct Device {
    store: Store,
    puzzle_store: PuzzleStore,
    /// The name given with `--profile`.
    profile_name: Option<String>,
}

impl Device {
    fn of(surroundings: Surroundings) -> Device {
        Device {
            puzzle_store: PuzzleStore::in_folder(&surroundings.folder),
            store: Store::new(surroundings.disk, surroundings.clock, surroundings.seed),
            profile_name: surroundings.profile,
        }
    }

    fn present_profile(&mut self) -> Result<Profile, BackupError> {
        let stored = settings::load(&self.store)?;
        Ok(profiles::to_start_with(&mut self.store, &stored, self.profile_name.as_deref())?)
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
        out.error(&say!(out.texts, Msg::FaultAt, place = place, cause = error.to_string()));
    }
    written.is_ok()
}

pub fn backup(path: &Path, surroundings: Surroundings, out: &mut Output) {
    let mut device = Device::of(surroundings);
    let present = device.present_profile();
    let packed = present.and_then(|present| Backup::make(&device.store, &device.puzzle_store, present.folder(), true));
    device.remark_on_troubles(out);
    let packed = match packed {
        Ok(packed) => packed,
        Err(error) => {
            out.error(&out.texts.of(&error));
            return;
        }
    };
    if packed.puzzles_left_out > 0 {
        out.remark(&say!(out.texts, Msg::BackupLeftOut, count = packed.puzzles_left_out));
    }
    if let Some(fault) = &packed.puzzles_fault {
        out.error(&say!(out.texts, Msg::BackupNoPuzzles, text = out.texts.of(fault)));
    }
    if write_file(path, &packed.text, out) {
        let file = path.display().to_string();
        out.item(packed.counts, |texts| {
            texts.join([say!(texts, Msg::FileSaved, file = file), texts.of(&packed.counts)])
        });
    }
}

pub fn restore(path: &Path, same_person: bool, surroundings: Surroundings, out: &mut Output) {
    let Some(file) = open_file(path, out) else { return };
    let mut device = Device::of(surroundings);
    let restored =
        Backup::read(file.reader, file.length).and_then(|backup| merge(&mut device, backup, same_person, out));
    let stored = device.store.flush();
    device.remark_on_troubles(out);
    match restored {
        Err(error) => out.error(&out.texts.of(&error)),
        Ok(counts) => match stored {
            Err(cause) => out.error(&say!(out.texts, Msg::TroubleNotSaved, text = cause)),
            Ok(()) => out.item(counts, |texts| texts.restored(counts)),
        },
    }
}

fn merge(device: &mut Device, backup: Backup, same_person: bool, out: &mut Output) -> Result<Counts, BackupError> {
    let present = ProfileSummary::of(&device.present_profile()?);
    let restore = Restore::plan(&mut device.store, &device.puzzle_store, backup, present)?;
    if restore.is_incomplete {
        out.error(&out.texts.get(Msg::RestoreIncomplete));
    }
    Ok(restore.carry_out(&mut device.store, &device.puzzle_store, same_person)?.counts)
}
