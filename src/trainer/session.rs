//! The parts that belong to one profile. They know only that profile's folder, and are dropped whole on a switch.

use super::analysis::Analysis;
use super::checkpoints::Checkpoints;
use super::classroom::Classroom;
use super::context::Context;
use super::course::Course;
use super::drills::Drills;
use super::games::{Account, Games};
use super::grades::Grades;
use super::help_policy::{Aid, HelpSubject, Permission};
use super::navigator::Navigator;
use super::place::SavedPlace;
use super::practice::Practice;
use super::profiles::remember_present;
use super::{Screen, Trainer};
use crate::i18n::{Msg, say};
use crate::storage::{Library, PLACE, Profile, Store, Unreadable, profiles};

const PLACE_FORMAT: u32 = 1;

/// What must be readable before a profile is opened.
pub struct ProfileFiles {
    pub profile: Profile,
    pub library: Library,
    pub place: SavedPlace,
}

impl ProfileFiles {
    pub fn read(store: &Store, mut profile: Profile) -> Result<ProfileFiles, Unreadable> {
        let library = Library::open(store, profile.folder())?;
        // A migration may have added to the log.
        profile.refresh(store);
        let place = store.load(&profile.path(PLACE), PLACE_FORMAT)?.unwrap_or_default();
        Ok(ProfileFiles { profile, library, place })
    }
}

pub struct Parts {
    pub course: Course,
    pub practice: Practice,
    pub drills: Drills,
    pub grades: Grades,
    pub games: Games,
    pub analysis: Analysis,
    pub classroom: Classroom,
}

impl Parts {
    /// `cx` has the profile and its library already.
    pub fn resume(place: &SavedPlace, account: Account, cx: &mut Context) -> Parts {
        cx.navigator = Navigator::resume(place);
        cx.checkpoints = Checkpoints::resume(place);
        Parts {
            course: Course::resume(place),
            practice: Practice::resume(place),
            drills: Drills::resume(place),
            grades: Grades::resume(place),
            games: Games::resume(place, account, cx),
            analysis: Analysis::resume(place, cx),
            classroom: Classroom::resume(place, cx),
        }
    }

    pub fn note(&self, place: &mut SavedPlace, cx: &Context) {
        cx.navigator.note(place);
        cx.checkpoints.note(place);
        self.course.note(place);
        self.practice.note(place);
        self.drills.note(place);
        self.grades.note(place);
        self.games.note(place);
        self.analysis.note(place);
        self.classroom.note(place);
    }
}

impl Trainer {
    /// Gives the parts of the profile that was open.
    pub(super) fn install(&mut self, files: ProfileFiles) -> Parts {
        self.cx.profile = files.profile;
        self.cx.library = files.library;
        let parts = Parts::resume(&files.place, self.parts.games.account(), &mut self.cx);
        self.stored_place = files.place.clone();
        self.place = files.place;
        let left = std::mem::replace(&mut self.parts, parts);
        self.begin_session();
        left
    }

    pub(super) fn begin_session(&mut self) {
        self.read_stopwatch();
        self.profiles.note_present(&self.cx);
        self.guard_rated_games();
    }

    /// If its files cannot be read, the learner is told and the present profile stays.
    fn switch_to(&mut self, profile: Profile) -> Option<Parts> {
        let files = self.cx.store.or_report(ProfileFiles::read(&self.cx.store, profile))?;
        let left = self.install(files);
        self.cx.register_profile();
        self.cx.confirmation = None;
        remember_present(&mut self.cx);
        // Its clocks stand until its learner goes to them.
        self.cx.navigator.start_at(Screen::Today);
        Some(left)
    }

    pub(super) fn enter(&mut self, profile: Profile) {
        if let Some(mut left) = self.switch_to(profile) {
            self.parts.games.carry_on(left.games.farewell(false));
        }
    }

    pub(super) fn enter_restored(&mut self, folder: &str) {
        self.cx.lesson_files.look_for_own_folder();
        self.cx.lesson_files.reload_if_changed();
        let store = &self.cx.store;
        if folder != self.cx.profile.folder() {
            if let Some(Some(profile)) = store.or_report(profiles::in_folder(store, folder)) {
                self.enter(profile);
            }
            return;
        }
        // The screen and the connection to Lichess stay.
        let profile = Profile::open(store, folder, self.cx.profile.name());
        if let Some(files) = store.or_report(profile.and_then(|profile| ProfileFiles::read(store, profile))) {
            let left = self.install(files);
            self.parts.games.keep_connection_of(left.games);
            remember_present(&mut self.cx);
            self.show(self.screen());
        }
    }

    /// Goes on with another profile, or with a new one if none can be opened.
    pub(super) fn leave_deleted_profile(&mut self) {
        let store = &self.cx.store;
        profiles::delete(store, self.cx.profile.folder());
        let farewell = self.parts.games.farewell(true);
        let first = profiles::summaries(store).ok().and_then(|others| others.into_iter().next());
        let other = first.and_then(|summary| Profile::open(store, &summary.folder, "").ok());
        if other.and_then(|other| self.switch_to(other)).is_none() {
            let empty = Profile::new(&mut self.cx.store, "");
            self.switch_to(empty);
        }
        self.parts.games.carry_on(farewell);
    }

    /// Returns whether another copy of the program has deleted the present profile, which is then left with nothing
    /// more stored. A game on Lichess is played to its end first.
    pub(super) fn notice_deletion(&mut self) -> bool {
        let may_leave = self.permission(Aid::LeaveAccount, &HelpSubject::default()) == Permission::Free;
        if self.is_working() || !may_leave || !profiles::is_deleted(&self.cx.store, self.cx.profile.folder()) {
            return false;
        }
        let name = self.label_of(self.cx.profile.name());
        self.leave_deleted_profile();
        self.cx.tell(say!(self.texts(), Msg::ProfileGone, name = name));
        true
    }
}
