//! Long work on files, which runs beside the frames: backups, restores, and changes to the puzzle store. One piece runs
//! at a time, and no command is taken meanwhile.

use super::{Confirmation, IncomingFile, Trainer};
use crate::content::puzzle::PuzzleStoreError;
use crate::content::puzzle::import::StoredBatch;
use crate::i18n::say;
use crate::job::Job;
use crate::storage::{Backup, BackupError, PackedBackup, ProfileSummary, Restore, Restored, settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupScope {
    Profile,
    Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    File,
    Text,
}

/// A backup that the front end is to save or copy.
pub struct Outgoing {
    pub delivery: Delivery,
    pub name: String,
    pub text: String,
}

pub enum Work {
    Packing(Job<Result<PackedBackup, BackupError>>, Delivery),
    Reading(Job<Result<Restore, BackupError>>),
    Restoring(Job<Result<Restored, BackupError>>),
    /// With the puzzle's id.
    SavingPuzzle(Job<Result<StoredBatch, PuzzleStoreError>>, String),
    RemovingPuzzles(Job<Result<u64, PuzzleStoreError>>),
}

impl Trainer {
    /// Whether a backup is being made or restored, which may take long enough to be worth showing.
    pub fn is_moving_data(&self) -> bool {
        match &self.work {
            Some(Work::Packing(..) | Work::Reading(_) | Work::Restoring(_)) => true,
            Some(Work::SavingPuzzle(..) | Work::RemovingPuzzles(_)) | None => false,
        }
    }

    /// Once.
    pub fn take_outgoing(&mut self) -> Option<Outgoing> {
        self.outgoing.take()
    }

    pub(super) fn back_up(&mut self, scope: BackupScope, delivery: Delivery) {
        self.session.store_clocks(&mut self.store);
        self.session.profile.register(&mut self.store);
        self.commit();
        let store = self.store.fork();
        let puzzle_store = self.puzzle_store.clone();
        let folder = self.profile().folder().to_owned();
        let job = Job::start(move || Backup::make(&store, &puzzle_store, &folder, scope == BackupScope::Device));
        self.work = Some(Work::Packing(job, delivery));
    }

    pub(super) fn read_backup(&mut self, file: IncomingFile) {
        self.session.profile.refresh(&self.store);
        let mut store = self.store.fork();
        let puzzle_store = self.puzzle_store.clone();
        let present = ProfileSummary::of(self.profile());
        let plan = move || Restore::plan(&mut store, &puzzle_store, Backup::read(file.contents, file.length)?, present);
        self.work = Some(Work::Reading(Job::start(plan)));
    }

    pub(super) fn restore(&mut self, same_person: bool) {
        let Some(Confirmation::Restore(restore)) = self.question.take() else { return };
        self.close();
        let mut store = self.store.fork();
        let puzzle_store = self.puzzle_store.clone();
        let carry_out = move || {
            let restored = restore.carry_out(&mut store, &puzzle_store, same_person);
            // The course reads its lessons from the disk itself. A failure is shown as any other is.
            let _ = store.flush();
            restored
        };
        self.work = Some(Work::Restoring(Job::start(carry_out)));
    }

    pub(super) fn tick_work(&mut self) {
        let Some(work) = self.work.take() else { return };
        match &work {
            Work::Packing(job, delivery) if let Some(packed) = job.poll() => self.deliver(packed, *delivery),
            Work::Reading(job) if let Some(planned) = job.poll() => match planned {
                Ok(restore) => self.question = Some(Confirmation::Restore(Box::new(restore))),
                Err(error) => self.tell(self.texts.of(&error)),
            },
            Work::Restoring(job) if let Some(restored) = job.poll() => self.finish_restore(restored),
            Work::SavingPuzzle(job, id) if let Some(stored) = job.poll() => self.finish_saving_puzzle(stored, id),
            Work::RemovingPuzzles(job) if let Some(removed) = job.poll() => self.finish_removing_puzzles(removed),
            _ => self.work = Some(work),
        }
    }

    fn deliver(&mut self, packed: Result<PackedBackup, BackupError>, delivery: Delivery) {
        let packed = match packed {
            Ok(packed) => packed,
            Err(error) => return self.tell(self.texts.of(&error)),
        };
        if packed.puzzles_left_out > 0 {
            self.tell(say!(self.texts, "backup-left-out", count = packed.puzzles_left_out));
        }
        if let Some(fault) = &packed.puzzles_fault {
            self.tell(say!(self.texts, "backup-no-puzzles", text = self.texts.of(fault)));
        }
        let name = format!("xinghua-backup-{}.txt", self.today().tag().replace('.', "-"));
        self.outgoing = Some(Outgoing { delivery, name, text: packed.text });
    }

    /// A restore that has failed may still have added something, so the profile is opened again in any case.
    fn finish_restore(&mut self, restored: Result<Restored, BackupError>) {
        if let Ok(stored) = settings::load(&self.store) {
            self.adopt_stored_settings(stored);
        }
        let folder = match restored {
            Ok(restored) => {
                self.saved_notice = Some(self.texts.restored(restored.counts));
                restored.in_use
            }
            Err(error) => {
                self.tell(self.texts.of(&error));
                self.profile().folder().to_owned()
            }
        };
        if folder == self.profile().folder() {
            self.reopen_profile();
        } else {
            self.enter_folder(&folder);
        }
        self.has_own_lessons = self.own_lessons.is_dir();
        self.reload_changed_lessons();
    }
}
