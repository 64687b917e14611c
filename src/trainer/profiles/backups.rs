//! Making and restoring backups, beside the frames. No command is taken meanwhile.

use super::Profiles;
use crate::i18n::{Msg, say};
use crate::job::Job;
use crate::storage::{Backup, BackupError, PackedBackup, ProfileSummary, Restore, Restored, settings};
use crate::trainer::command::Confirmation;
use crate::trainer::context::Context;
use crate::trainer::event::{Delivery, Effect, TrainerEvent};
use crate::trainer::incoming::IncomingFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupScope {
    Profile,
    Device,
}

pub enum BackupWork {
    Packing(Job<Result<PackedBackup, BackupError>>, Delivery),
    Reading(Job<Result<Restore, BackupError>>),
    Restoring(Job<Result<Restored, BackupError>>),
}

impl Profiles {
    /// Whether a backup is being made, read or restored.
    pub fn is_backing_up_or_restoring(&self) -> bool {
        self.work.is_some()
    }

    /// The profile's files are being written by another thread.
    pub(in crate::trainer) fn is_restoring(&self) -> bool {
        matches!(self.work, Some(BackupWork::Restoring(_)))
    }

    pub(super) fn back_up(&mut self, scope: BackupScope, delivery: Delivery, cx: &mut Context) {
        cx.register_profile();
        let store = cx.store.fork();
        let puzzle_store = cx.puzzle_store.clone();
        let folder = cx.profile.folder().to_owned();
        let job = Job::start(move || Backup::make(&store, &puzzle_store, &folder, scope == BackupScope::Device));
        self.work = Some(BackupWork::Packing(job, delivery));
    }

    /// The learner is then asked whether to restore it.
    pub(in crate::trainer) fn read_backup(&mut self, file: IncomingFile, cx: &mut Context) {
        cx.profile.refresh(&cx.store);
        let mut store = cx.store.fork();
        let puzzle_store = cx.puzzle_store.clone();
        let present = ProfileSummary::of(&cx.profile);
        let plan = move || Restore::plan(&mut store, &puzzle_store, Backup::read(file.contents, file.length)?, present);
        self.work = Some(BackupWork::Reading(Job::start(plan)));
    }

    pub(in crate::trainer) fn restore(&mut self, restore: Box<Restore>, same_person: bool, cx: &mut Context) {
        let mut store = cx.store.fork();
        let puzzle_store = cx.puzzle_store.clone();
        let carry_out = move || {
            let restored = restore.carry_out(&mut store, &puzzle_store, same_person);
            // Own lessons are read from the disk itself. A failure is shown as any other is.
            let _ = store.flush();
            restored
        };
        self.work = Some(BackupWork::Restoring(Job::start(carry_out)));
    }

    pub(in crate::trainer) fn poll_work(&mut self, cx: &mut Context) {
        let Some(work) = self.work.take() else { return };
        match &work {
            BackupWork::Packing(job, delivery) if let Some(packed) = job.poll() => match packed {
                Ok(packed) => deliver(packed, *delivery, cx),
                Err(error) => cx.tell_of(&error),
            },
            BackupWork::Reading(job) if let Some(planned) = job.poll() => match planned {
                Ok(restore) => cx.confirmation = Some(Confirmation::Restore(Box::new(restore))),
                Err(error) => cx.tell_of(&error),
            },
            BackupWork::Restoring(job) if let Some(restored) = job.poll() => finish_restore(restored, cx),
            BackupWork::Packing(..) | BackupWork::Reading(_) | BackupWork::Restoring(_) => self.work = Some(work),
        }
    }
}

fn deliver(packed: PackedBackup, delivery: Delivery, cx: &mut Context) {
    if packed.puzzles_left_out > 0 {
        cx.tell(say!(cx.texts(), Msg::BackupLeftOut, count = packed.puzzles_left_out));
    }
    if let Some(fault) = &packed.puzzles_fault {
        cx.tell(say!(cx.texts(), Msg::BackupNoPuzzles, text = cx.texts().of(fault)));
    }
    let name = format!("xinghua-backup-{}.txt", cx.today().tag().replace('.', "-"));
    cx.effects.push(match delivery {
        Delivery::File => Effect::Share { name, bytes: packed.text.into_bytes() },
        Delivery::Text => Effect::Copy(packed.text),
    });
}

/// A restore that has failed may still have added something, so the profile is opened again in any case.
fn finish_restore(restored: Result<Restored, BackupError>, cx: &mut Context) {
    if let Ok(stored) = settings::load(&cx.store) {
        cx.preferences.adopt(stored);
    }
    let folder = match restored {
        Ok(restored) => {
            cx.notices.add_once_saved(cx.texts().restored(restored.counts));
            restored.in_use
        }
        Err(error) => {
            cx.tell_of(&error);
            cx.profile.folder().to_owned()
        }
    };
    cx.emit(TrainerEvent::Restored(folder));
}
