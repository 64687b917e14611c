//! Switching, naming, deleting and merging profiles.

use super::session::Session;
use super::{Incoming, Screen, Trainer};
use crate::i18n::say;
use crate::learner::{MergeOffer, Profile, Settings};
use crate::notation::Limit;
use crate::online::Keys;
use std::io::Read;

impl Trainer {
    /// As they were when their screen was last shown.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    pub fn merge_offer(&self) -> Option<&MergeOffer> {
        self.merge.as_ref()
    }

    pub fn label(&self, profile: &Profile) -> String {
        self.label_of(profile.name())
    }

    pub fn label_of(&self, name: &str) -> String {
        if name.is_empty() { self.texts.get("profile-default") } else { name.to_owned() }
    }

    fn enter(&mut self, mut profile: Profile) {
        profile.register(&mut self.store);
        self.session = Session::open(&mut self.store, profile, &self.server, self.lent_token.clone());
        self.remember_profile();
        // Its clocks stand until its learner goes to them.
        self.session.place.screen = Screen::Today;
        self.session.place.trail.clear();
        self.read_letters();
    }

    fn remember_profile(&mut self) {
        let (profile, profile_folder) = (self.profile().name().to_owned(), self.profile().folder().to_owned());
        self.change_settings(Settings { profile, profile_folder, ..self.settings.clone() });
    }

    pub(super) fn switch_profile(&mut self, folder: &str) {
        self.close();
        if let Some(profile) = Profile::in_folder(&mut self.store, folder) {
            self.enter(profile);
        }
    }

    pub(super) fn add_profile(&mut self, name: &str) {
        if !name.is_empty() {
            self.close();
            let profile = Profile::new(&mut self.store, name);
            self.enter(profile);
        }
    }

    pub(super) fn rename_profile(&mut self, name: &str) {
        if !name.is_empty() {
            self.session.profile.rename(&mut self.store, name);
            self.remember_profile();
            self.profiles = Profile::all(&mut self.store);
        }
    }

    /// Goes on with another profile, or with a new one if that was the last.
    pub(super) fn delete_profile(&mut self) {
        let folder = format!("profiles/{}", self.profile().folder());
        let token = self.session.lichess.keys().and_then(Keys::token);
        if let Err(error) = self.store.remove(&folder) {
            return self.tell(say!(self.texts, "fault-at", place = folder, cause = error.to_string()));
        }
        let next = Profile::all(&mut self.store).into_iter().next();
        let next = next.unwrap_or_else(|| Profile::named(&mut self.store, ""));
        self.enter(next);
        if let Some(token) = token {
            self.session.lichess.revoke(token);
        }
        self.show(Screen::Profiles);
    }

    pub(super) fn offer_merge(&mut self, file: Incoming) {
        let mut bytes = Vec::new();
        if let Err(error) = file.contents.take(Limit::Profile.max() as u64 + 1).read_to_end(&mut bytes) {
            return self.tell(say!(self.texts, "pgn-io", text = error.to_string()));
        }
        if let Err(limit) = Limit::Profile.check(bytes.len()) {
            return self.tell(self.texts.of(&limit));
        }
        self.session.profile.refresh(&mut self.store);
        match MergeOffer::read(&mut self.store, &bytes, &self.session.profile) {
            Ok(offer) => self.merge = Some(offer),
            Err(error) => self.tell(self.texts.of(&error)),
        }
    }

    /// A teacher stays in their own profile. Someone with nothing here yet has brought theirs, and moves into it.
    pub(super) fn accept_merge(&mut self, same_person: bool) {
        let Some(offer) = self.merge.take() else { return };
        let is_unused = self.profile().attempts() == 0 && self.game_id().is_none() && self.session.homework.is_empty();
        let count = offer.new_attempts();
        let merged = offer.accept(&mut self.store, same_person);
        self.receipt = Some(say!(self.texts, "merge-done", name = self.label(&merged), count = count));
        if merged.folder() == self.profile().folder() {
            self.session.profile = merged;
        } else if is_unused {
            self.close();
            self.enter(merged);
        }
        self.profiles = Profile::all(&mut self.store);
    }
}
