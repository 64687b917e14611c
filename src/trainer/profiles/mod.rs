//! The learners of this device: listing, switching, naming and deleting them, and their backups.

mod backups;

pub use backups::BackupScope;

use super::Screen;
use super::context::Context;
use super::event::{Delivery, TrainerEvent};
use crate::job::Job;
use crate::learner::Settings;
use crate::storage::{Profile, ProfileSummary, Store, profiles};
use backups::BackupWork;
use web_time::{Duration, Instant};

/// A short list is whole in the first frame that shows it.
const FIRST_SLICE: Duration = Duration::from_millis(5);

pub enum ProfilesCommand {
    /// By folder.
    Switch(String),
    Add(String),
    Rename(String),
    Delete,
    BackUp(BackupScope, Delivery),
}

/// The list of profiles while it is being read, one profile to a job.
#[derive(Default)]
struct ProfileScan {
    /// `None` before the folders have been listed.
    folders_left: Option<Vec<String>>,
    found: Vec<ProfileSummary>,
}

impl ProfileScan {
    fn step(mut self, store: &Store, present: &str) -> ProfileScan {
        let Some(folders) = &mut self.folders_left else {
            let mut folders = store.or_report(profiles::folders(store)).unwrap_or_default();
            folders.retain(|folder| folder != present);
            self.folders_left = Some(folders);
            return self;
        };
        if let Some(folder) = folders.pop()
            && let Some(Some(summary)) = store.or_report(ProfileSummary::load(store, &folder))
        {
            summary.save(store);
            self.found.push(summary);
        }
        self
    }

    fn is_done(&self) -> bool {
        self.folders_left.as_ref().is_some_and(Vec::is_empty)
    }
}

#[derive(Default)]
pub struct Profiles {
    list: Vec<ProfileSummary>,
    scan: Option<Job<ProfileScan>>,
    has_other_folders: bool,
    work: Option<BackupWork>,
}

/// The next start opens it.
pub fn remember_present(cx: &mut Context) {
    let profile = cx.profile.name().to_owned();
    let profile_folder = cx.profile.folder().to_owned();
    cx.change_settings(Settings { profile, profile_folder, ..cx.settings().clone() });
}

impl Profiles {
    /// By name, as they were when their screen was last shown.
    pub fn list(&self) -> &[ProfileSummary] {
        &self.list
    }

    pub fn has_others(&self) -> bool {
        self.has_other_folders || self.list.len() > 1
    }

    pub(super) fn act(&mut self, command: ProfilesCommand, cx: &mut Context) {
        match command {
            ProfilesCommand::Switch(folder) if folder == cx.profile.folder() => cx.navigator.start_at(Screen::Today),
            ProfilesCommand::Switch(folder) => {
                if let Some(Some(profile)) = cx.store.or_report(profiles::in_folder(&cx.store, &folder)) {
                    cx.emit(TrainerEvent::EnterProfile(Box::new(profile)));
                }
            }
            ProfilesCommand::Add(name) | ProfilesCommand::Rename(name) if name.trim().is_empty() => {}
            ProfilesCommand::Add(name) => {
                let profile = Profile::new(&mut cx.store, name.trim());
                cx.emit(TrainerEvent::EnterProfile(Box::new(profile)));
            }
            ProfilesCommand::Rename(name) => {
                cx.profile.rename(&mut cx.store, name.trim());
                remember_present(cx);
                self.show(cx);
            }
            ProfilesCommand::Delete => {
                cx.emit(TrainerEvent::ProfileDeleted);
                cx.emit(TrainerEvent::Show(Screen::Profiles));
            }
            ProfilesCommand::BackUp(scope, delivery) => self.back_up(scope, delivery, cx),
        }
    }

    /// A profile has just been opened.
    pub(super) fn note_present(&mut self, cx: &Context) {
        let folders = profiles::folders(&cx.store).unwrap_or_default();
        self.has_other_folders = folders.iter().any(|folder| folder != cx.profile.folder());
        self.list.retain(|profile| folders.contains(&profile.folder));
        self.scan = None;
    }

    pub(super) fn show(&mut self, cx: &mut Context) {
        cx.register_profile();
        let mut others = std::mem::take(&mut self.list);
        others.retain(|profile| profile.folder != cx.profile.folder());
        self.publish(others, cx);
        self.continue_scan(ProfileScan::default(), cx);
        self.advance_scan(Instant::now() + FIRST_SLICE, cx);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.scan.is_some() || self.work.is_some()
    }

    fn continue_scan(&mut self, scan: ProfileScan, cx: &mut Context) {
        let store = cx.store.fork();
        let present = cx.profile.folder().to_owned();
        self.scan = Some(Job::start(move || scan.step(&store, &present)));
    }

    pub(super) fn advance_scan(&mut self, until: Instant, cx: &mut Context) {
        while let Some(job) = &self.scan {
            match job.poll() {
                Some(scan) if scan.is_done() => {
                    self.scan = None;
                    self.publish(scan.found, cx);
                }
                Some(scan) => self.continue_scan(scan, cx),
                None => {}
            }
            if Instant::now() >= until {
                break;
            }
        }
    }

    fn publish(&mut self, others: Vec<ProfileSummary>, cx: &Context) {
        self.list = others;
        self.list.push(ProfileSummary::of(&cx.profile));
        self.list.sort_by(|a, b| (&a.name, &a.folder).cmp(&(&b.name, &b.folder)));
    }
}
