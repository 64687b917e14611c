//! A backup that has come in: whose it is and what it would add, and then the merge itself. A merge only adds, so doing
//! it twice changes nothing.

use super::backup::{PLACE_FILES, ProfileBackup};
use super::games::{SavedGame, read_one};
use super::homework::{self, Assignment};
use super::log::{name_in, read_entries};
use super::{
    Backup, BackupError, Counts, Library, Profile, ProfileSummary, Store, Unreadable, keys, lessons, profiles, reviews,
    settings,
};
use crate::content::from_ron;
use crate::content::puzzle::PuzzleStore;
use crate::learner::{LogEntry, Progress, Settings};

/// Who a profile of the backup is on this device.
#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// Usually one. Several were begun apart, and their learner has since joined them.
    Known(Vec<ProfileSummary>),
    /// New here, and it takes the place of the profile in this folder, in which nobody has done anything yet.
    InPlaceOf(String),
    /// New here, unless the learner says that it is this one, begun on another device.
    MayBe(ProfileSummary),
    New,
}

pub struct IncomingProfile {
    pub summary: ProfileSummary,
    pub identity: Identity,
}

pub struct Restore {
    backup: Backup,
    /// In the order of the backup.
    pub profiles: Vec<IncomingProfile>,
    /// What it would add, if no two profiles are said to be one person.
    pub counts: Counts,
    /// An exported profile of which a part could not be read.
    pub is_incomplete: bool,
    present: ProfileSummary,
    /// The present profile has no name and nothing done in it.
    is_present_unused: bool,
    is_device_unused: bool,
}

pub struct Restored {
    pub counts: Counts,
    /// The folder of the profile to go on with.
    pub in_use: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RestorePass {
    Count,
    Write,
}

/// Nothing has been done in it. It may have been given homework.
fn is_unused(store: &Store, folder: &str) -> Result<bool, Unreadable> {
    Ok(!read_entries(store, folder)?.iter().any(LogEntry::is_attempt)
        && Library::open(store, folder)?.listings().next().is_none()
        && !homework::load_all(store, folder)?.iter().any(Assignment::is_collected_here)
        && !keys::exist(store, folder)?)
}

/// The profiles here that are the same as the incoming one, by its log.
fn owners(
    store: &Store,
    here: &[ProfileSummary],
    incoming: &ProfileSummary,
    entries: &[LogEntry],
) -> Result<Vec<ProfileSummary>, Unreadable> {
    let mut owners = Vec::new();
    for profile in here {
        let mut is_owner = profile.identities.iter().any(|id| incoming.identities.contains(id));
        // A log of format 1 has no id, and is known by its name together with an attempt in common.
        if !is_owner && entries.iter().any(LogEntry::is_name_of_format_1) && profile.names.contains(&incoming.name) {
            let known = Profile::open(store, &profile.folder, "")?;
            is_owner = entries.iter().any(|entry| entry.is_attempt() && entry.is_unique() && known.has(&entry.id));
        }
        if is_owner {
            owners.push(profile.clone());
        }
    }
    Ok(owners)
}

impl Restore {
    /// Nothing of the backup is written yet.
    pub fn plan(
        store: &mut Store,
        puzzle_store: &PuzzleStore,
        mut backup: Backup,
        present: ProfileSummary,
    ) -> Result<Restore, BackupError> {
        backup.puzzles.retain(|puzzle| puzzle.setting().is_some_and(|(_, line)| line.len() == puzzle.line.len()));
        let mut here = profiles::summaries(store)?;
        here.retain(|profile| profile.folder != present.folder);
        let is_present_unused = present.name.is_empty() && is_unused(store, &present.folder)?;
        let mut restore = Restore {
            profiles: Vec::new(),
            counts: Counts {
                puzzles: puzzle_store.count_new(&backup.puzzles).map_err(BackupError::PuzzleStore)?,
                ..Counts::default()
            },
            is_incomplete: false,
            is_device_unused: is_present_unused && here.is_empty(),
            is_present_unused,
            present: present.clone(),
            backup: Backup::default(),
        };
        here.insert(0, present);
        for incoming in &backup.profiles {
            let reading = LogEntry::read_all(&incoming.log);
            if reading.newer {
                return Err(BackupError::Newer);
            }
            if name_in(&reading.entries).is_none() {
                return Err(BackupError::Damaged);
            }
            restore.is_incomplete |= reading.damaged;
            let progress = Progress::of(&reading.entries, store.now());
            let summary = ProfileSummary::of_entries("", &reading.entries, &progress);
            let identity = restore.identify(store, &here, &summary, &reading.entries)?;
            let mut target = match &identity {
                Identity::Known(owners) => MergeTarget::open(store, &owners[0].folder)?,
                Identity::InPlaceOf(_) | Identity::MayBe(_) | Identity::New => MergeTarget::new(store, &summary.name),
            };
            target.take_in(store, incoming, &reading.entries, RestorePass::Count, &mut restore.counts)?;
            restore.profiles.push(IncomingProfile { summary, identity });
        }
        restore.backup = backup;
        restore.ask_only_about_strangers();
        Ok(restore)
    }

    /// Only the backup's first profile, the one that was in use, can be the learner who restores it.
    fn identify(
        &self,
        store: &Store,
        here: &[ProfileSummary],
        incoming: &ProfileSummary,
        entries: &[LogEntry],
    ) -> Result<Identity, Unreadable> {
        let owners = owners(store, here, incoming, entries)?;
        if !owners.is_empty() {
            return Ok(Identity::Known(owners));
        }
        if !self.profiles.is_empty() {
            return Ok(Identity::New);
        }
        let namesake = here.iter().find(|profile| profile.name == incoming.name && !profile.name.is_empty());
        Ok(match namesake {
            Some(namesake) if is_unused(store, &namesake.folder)? => Identity::InPlaceOf(namesake.folder.clone()),
            Some(namesake) => Identity::MayBe(namesake.clone()),
            None if self.is_present_unused => Identity::New,
            None => Identity::MayBe(self.present.clone()),
        })
    }

    /// A profile here that the backup holds apart from its first one is someone else.
    fn ask_only_about_strangers(&mut self) {
        let Some(first) = self.profiles.first() else { return };
        let folder = match &first.identity {
            Identity::MayBe(likeness) => &likeness.folder,
            Identity::InPlaceOf(folder) => folder,
            Identity::Known(_) | Identity::New => return,
        };
        if self.is_owner(folder) {
            self.profiles[0].identity = Identity::New;
        }
    }

    fn is_owner(&self, folder: &str) -> bool {
        self.profiles.iter().any(|profile| match &profile.identity {
            Identity::Known(owners) => owners.iter().any(|owner| owner.folder == folder),
            Identity::InPlaceOf(_) | Identity::MayBe(_) | Identity::New => false,
        })
    }

    /// The profile here that the learner may say is the same person as the backup's first.
    pub fn likeness(&self) -> Option<&ProfileSummary> {
        match &self.profiles.first()?.identity {
            Identity::MayBe(likeness) => Some(likeness),
            Identity::Known(_) | Identity::InPlaceOf(_) | Identity::New => None,
        }
    }

    /// The profile in use stays so, unless it is unused: whoever has nothing here yet has brought their own.
    pub fn carry_out(
        &self,
        store: &mut Store,
        puzzle_store: &PuzzleStore,
        same_person: bool,
    ) -> Result<Restored, BackupError> {
        let mut restored = Restored { counts: Counts::default(), in_use: self.present.folder.clone() };
        let mut moved_into = None;
        for (index, (incoming, planned)) in self.backup.profiles.iter().zip(&self.profiles).enumerate() {
            let mut target = self.merge_profile(store, incoming, planned, same_person, &mut restored.counts)?;
            let mut unused = Vec::new();
            if let Identity::InPlaceOf(folder) = &planned.identity {
                unused.push(folder);
            }
            if index == 0 && self.is_present_unused && !self.is_owner(&self.present.folder) {
                unused.push(&self.present.folder);
            }
            for folder in unused {
                target.take_the_place_of(store, folder)?;
                if *folder == self.present.folder {
                    moved_into = Some(ProfileSummary::of(&target.profile));
                }
            }
        }
        if !self.backup.puzzles.is_empty() {
            restored.counts.puzzles = self.merge_puzzles(puzzle_store)?;
        }
        lessons::merge(store, &self.backup.lessons)?;
        if let Some(profile) = moved_into {
            self.move_into(store, &profile)?;
            restored.in_use = profile.folder;
        }
        Ok(restored)
    }

    fn merge_profile(
        &self,
        store: &mut Store,
        incoming: &ProfileBackup,
        planned: &IncomingProfile,
        same_person: bool,
        counts: &mut Counts,
    ) -> Result<MergeTarget, Unreadable> {
        let mut target = match &planned.identity {
            Identity::Known(owners) => MergeTarget::open(store, &owners[0].folder)?,
            Identity::MayBe(likeness) if same_person => MergeTarget::open(store, &likeness.folder)?,
            Identity::InPlaceOf(_) | Identity::MayBe(_) | Identity::New => {
                MergeTarget::new(store, &planned.summary.name)
            }
        };
        let name_here = target.profile.name().to_owned();
        target.take_in(store, incoming, &LogEntry::read_all(&incoming.log).entries, RestorePass::Write, counts)?;
        if let Identity::Known(owners) = &planned.identity {
            for other in &owners[1..] {
                target.absorb(store, &other.folder)?;
            }
        }
        // One person's two profiles keep the name here, or else the one that they have.
        if same_person && matches!(planned.identity, Identity::MayBe(_)) {
            let name = if name_here.is_empty() { &planned.summary.name } else { &name_here };
            if target.profile.name() != name {
                target.profile.rename(store, name);
            }
        }
        target.profile.register(store);
        ProfileSummary::of(&target.profile).save(store);
        Ok(target)
    }

    /// A store that has them all is not opened for writing.
    fn merge_puzzles(&self, puzzle_store: &PuzzleStore) -> Result<usize, BackupError> {
        let mut added = 0;
        for batch in self.backup.puzzles.chunks(10_000) {
            if puzzle_store.count_new(batch).map_err(BackupError::PuzzleStore)? > 0 {
                added += puzzle_store.add(batch).map_err(BackupError::PuzzleStore)?;
            }
        }
        Ok(added)
    }

    /// A device that nobody has used yet takes the backup's settings too.
    fn move_into(&self, store: &Store, profile: &ProfileSummary) -> Result<(), Unreadable> {
        let here = settings::load(store)?;
        let chosen = match &self.backup.settings {
            Some(incoming) if self.is_device_unused => here.with_portable(incoming),
            _ => here,
        };
        let moved = Settings { profile: profile.name.clone(), profile_folder: profile.folder.clone(), ..chosen };
        settings::save(store, &moved);
        Ok(())
    }
}

/// The profile here that another is merged into.
struct MergeTarget {
    profile: Profile,
    library: Library,
    is_new: bool,
}

impl MergeTarget {
    fn open(store: &Store, folder: &str) -> Result<MergeTarget, Unreadable> {
        Ok(MergeTarget {
            profile: Profile::open(store, folder, "")?,
            library: Library::open(store, folder)?,
            is_new: false,
        })
    }

    fn new(store: &mut Store, name: &str) -> MergeTarget {
        let profile = Profile::new(store, name);
        MergeTarget { library: Library::empty(profile.folder()), profile, is_new: true }
    }

    /// The log goes first: it says whose folder this is, so a restore that is interrupted can be repeated.
    fn take_in(
        &mut self,
        store: &Store,
        incoming: &ProfileBackup,
        entries: &[LogEntry],
        pass: RestorePass,
        counts: &mut Counts,
    ) -> Result<(), Unreadable> {
        counts.profiles += usize::from(self.is_new);
        counts.attempts += entries.iter().filter(|entry| entry.is_attempt() && !self.profile.has(&entry.id)).count();
        if pass == RestorePass::Write {
            self.profile.merge(store, entries);
            reviews::merge(store, self.profile.folder(), &incoming.reviews)?;
        }
        for (id, text) in &incoming.games {
            let Some(saved) = from_ron::<SavedGame>(text).ok().filter(|saved| read_one(&saved.pgn).is_some()) else {
                continue;
            };
            if let Some(game) = self.library.merged(store, id, &saved)? {
                counts.games += usize::from(game.is_news);
                if pass == RestorePass::Write {
                    self.library.restore(store, &game);
                }
            }
        }
        for assignment in incoming.homework.iter().filter_map(|(&id, text)| Assignment::from_text(id, text)) {
            counts.homework += usize::from(self.take_in_homework(store, &assignment, pass)?);
        }
        if pass == RestorePass::Write && self.is_new {
            for (name, text) in incoming.place.iter().filter(|(name, _)| PLACE_FILES.contains(&name.as_str())) {
                store.write(&self.profile.path(name), text.clone().into_bytes());
            }
        }
        Ok(())
    }

    /// Returns whether it is new here, or brings new receipts.
    fn take_in_homework(&self, store: &Store, incoming: &Assignment, pass: RestorePass) -> Result<bool, Unreadable> {
        let here = Assignment::load(store, self.profile.folder(), incoming.id)?;
        let merged = here.as_ref().map_or_else(|| incoming.clone(), |here| here.merged(incoming));
        if pass == RestorePass::Write && here.as_ref() != Some(&merged) {
            merged.save(store, self.profile.folder());
        }
        Ok(here.is_none_or(|here| here.receipts != merged.receipts))
    }

    /// Another profile here is the same person's.
    fn absorb(&mut self, store: &Store, folder: &str) -> Result<(), Unreadable> {
        let uncounted = &mut Counts::default();
        if let Some(other) = ProfileBackup::load(store, folder, uncounted)? {
            self.take_in(store, &other, &LogEntry::read_all(&other.log).entries, RestorePass::Write, uncounted)?;
            delete_once_stored(store, folder);
        }
        Ok(())
    }

    /// All that an unused profile can have is homework to do.
    fn take_the_place_of(&mut self, store: &Store, folder: &str) -> Result<(), Unreadable> {
        for assignment in homework::load_all(store, folder)? {
            let here = Assignment::load(store, self.profile.folder(), assignment.id)?;
            let mut merged = here.map_or_else(|| assignment.clone(), |here| here.merged(&assignment));
            merged.to_do |= assignment.to_do;
            merged.save(store, self.profile.folder());
        }
        if !read_entries(store, folder)?.is_empty() {
            delete_once_stored(store, folder);
        }
        Ok(())
    }
}

/// A profile that has been merged into another stays for as long as that is not on the disk.
fn delete_once_stored(store: &Store, folder: &str) {
    if store.flush().is_ok() {
        profiles::delete(store, folder);
    }
}
