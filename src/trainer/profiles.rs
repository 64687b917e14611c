//! Listing, switching, naming and deleting profiles.

use super::help_policy::Aid;
use super::session::Session;
use super::{Screen, Trainer};
use crate::i18n::say;
use crate::job::Job;
use crate::learner::Settings;
use crate::online::Farewell;
use crate::storage::{Profile, ProfileSummary, Store, profiles};
use web_time::{Duration, Instant};

/// The list of profiles while it is being read, one profile to a job.
pub struct ProfileScan {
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
}

impl Trainer {
    /// By name, as they were when their screen was last shown.
    pub fn profiles(&self) -> &[ProfileSummary] {
        &self.profiles
    }

    pub fn has_other_profiles(&self) -> bool {
        self.has_other_profiles || self.profiles.len() > 1
    }

    pub fn label_of(&self, name: &str) -> String {
        if name.is_empty() { self.texts.get("profile-default") } else { name.to_owned() }
    }

    /// A short list is whole in the first frame that shows it.
    pub(super) fn list_profiles(&mut self) {
        self.session.profile.register(&mut self.store);
        self.profiles.retain(|profile| profile.folder != self.session.profile.folder());
        self.publish_profiles(self.profiles.clone());
        self.continue_scan(ProfileScan { folders_left: None, found: Vec::new() });
        self.tick_profile_scan(Instant::now() + Duration::from_millis(5));
    }

    fn continue_scan(&mut self, scan: ProfileScan) {
        let store = self.store.fork();
        let present = self.profile().folder().to_owned();
        self.profile_scan = Some(Job::start(move || scan.step(&store, &present)));
    }

    pub(super) fn tick_profile_scan(&mut self, until: Instant) {
        while let Some(job) = &self.profile_scan {
            match job.poll() {
                Some(scan) if scan.folders_left.as_ref().is_some_and(Vec::is_empty) => {
                    self.profile_scan = None;
                    self.publish_profiles(scan.found);
                }
                Some(scan) => self.continue_scan(scan),
                None => {}
            }
            if Instant::now() >= until {
                break;
            }
        }
    }

    fn publish_profiles(&mut self, mut others: Vec<ProfileSummary>) {
        others.push(ProfileSummary::of(self.profile()));
        others.sort_by(|a, b| (&a.name, &a.folder).cmp(&(&b.name, &b.folder)));
        self.profiles = others;
    }

    /// If its files cannot be read, the learner is told and the present profile stays.
    fn open_session(&mut self, profile: Profile) -> Option<Session> {
        let opened = Session::open(&mut self.store, profile, &self.choices.server, self.choices.token.clone());
        self.store.or_report(opened)
    }

    fn enter(&mut self, profile: Profile, farewell: Option<Farewell>) {
        let Some(session) = self.open_session(profile) else { return };
        let mut left = std::mem::replace(&mut self.session, session);
        self.session.lichess.carry_on(farewell.unwrap_or_else(|| left.lichess.farewell(false)));
        self.session.profile.register(&mut self.store);
        self.profile_scan = None;
        self.question = None;
        self.begin_session();
        self.remember_profile();
        // Its clocks stand until its learner goes to them.
        self.session.place.screen = Screen::Today;
        self.session.place.trail.clear();
    }

    pub(super) fn enter_folder(&mut self, folder: &str) {
        if let Some(Some(profile)) = self.store.or_report(profiles::in_folder(&self.store, folder)) {
            self.enter(profile, None);
        }
    }

    /// Reads the present profile's files again. The screen and the connection to Lichess stay.
    pub(super) fn reopen_profile(&mut self) {
        let opened = Profile::open(&self.store, self.profile().folder(), self.profile().name());
        let Some(session) = self.store.or_report(opened).and_then(|profile| self.open_session(profile)) else { return };
        let left = std::mem::replace(&mut self.session, session);
        self.session.lichess = left.lichess;
        self.begin_session();
        self.remember_profile();
        self.show(self.screen());
    }

    fn remember_profile(&mut self) {
        let profile = self.profile().name().to_owned();
        let profile_folder = self.profile().folder().to_owned();
        self.change_settings(Settings { profile, profile_folder, ..self.settings.clone() });
    }

    pub(super) fn switch_profile(&mut self, folder: &str) {
        self.close();
        if folder == self.profile().folder() {
            self.show(Screen::Today);
            self.session.place.trail.clear();
        } else {
            self.enter_folder(folder);
        }
    }

    pub(super) fn add_profile(&mut self, name: &str) {
        if !name.is_empty() {
            self.close();
            let profile = Profile::new(&mut self.store, name);
            self.enter(profile, None);
        }
    }

    pub(super) fn rename_profile(&mut self, name: &str) {
        if !name.is_empty() {
            self.session.profile.rename(&mut self.store, name);
            self.remember_profile();
            self.list_profiles();
        }
    }

    /// Goes on with another profile, or with a new one if that was the last.
    fn leave_deleted_profile(&mut self) {
        let folder = self.profile().folder().to_owned();
        profiles::delete(&self.store, &folder);
        self.profiles.retain(|profile| profile.folder != folder);
        let farewell = self.session.lichess.farewell(true);
        let first = profiles::summaries(&self.store).ok().and_then(|others| others.into_iter().next());
        let other = first.and_then(|summary| Profile::open(&self.store, &summary.folder, "").ok());
        let next = other.unwrap_or_else(|| Profile::new(&mut self.store, ""));
        self.enter(next, Some(farewell));
        if self.profile().folder() == folder {
            let empty = Profile::new(&mut self.store, "");
            self.enter(empty, None);
        }
    }

    pub(super) fn delete_profile(&mut self) {
        self.leave_deleted_profile();
        self.show(Screen::Profiles);
    }

    /// Returns whether another copy of the program has deleted the present profile, which is then left with nothing
    /// more stored. A game on Lichess is played to its end first.
    pub(super) fn notice_deletion(&mut self) -> bool {
        let may_leave = self.permission(Aid::LeaveAccount, &Default::default()) == super::Permission::Free;
        if self.work.is_some() || !may_leave || !profiles::is_deleted(&self.store, self.profile().folder()) {
            return false;
        }
        let name = self.label_of(self.profile().name());
        self.leave_deleted_profile();
        self.tell(say!(self.texts, "profile-gone", name = name));
        true
    }
}
