//! The list of a profile's games.

use super::help_policy::Aid;
use super::{Screen, Trainer};
use crate::storage::games::{OpenGame, SavedGame};
use crate::storage::{Listing, Trouble};

impl Trainer {
    /// Newest first, with the deleted ones.
    pub fn library(&self) -> impl Iterator<Item = &Listing> {
        self.session.library.listings()
    }

    /// Reads a listed game's file. If that fails, a notice says why.
    pub fn saved_game(&self, listing: &Listing) -> Option<SavedGame> {
        self.store.or_report(self.session.library.read(&self.store, &listing.id)).flatten()
    }

    /// The id of the game on the table.
    pub fn game_id(&self) -> Option<&str> {
        self.session.game.as_ref()?.1.id()
    }

    /// `None` unless the open record is in the library.
    pub fn study_id(&self) -> Option<&str> {
        self.session.study.as_ref()?.1.id()
    }

    /// The error is in words.
    fn find_saved(&mut self, id: &str) -> Result<OpenGame, String> {
        match self.session.library.load(&self.store, id) {
            Ok(game) => game.ok_or_else(|| self.texts.get("no-such-game")),
            Err(unreadable) => Err(self.texts.of(&Trouble::Unreadable(unreadable))),
        }
    }

    /// Only looks, so the game on the table goes on, unless someone elsewhere waits for this one. The error is in words.
    pub(super) fn open_saved(&mut self, id: &str) -> Result<(), String> {
        if self.game_id() == Some(id) && self.game().is_some_and(|game| !game.is_over()) {
            self.show(Screen::Game);
            return Ok(());
        }
        let game = self.find_saved(id)?;
        let in_progress = game.saved.table().is_some_and(|table| table.outcome().is_none());
        let is_remote = game.saved.setup.is_some_and(|setup| setup.opponent.is_remote());
        if is_remote && (in_progress || game.saved.due(in_progress).is_some()) {
            self.take_up(game);
        } else {
            self.open_record(game);
        }
        Ok(())
    }

    /// Puts a game that was played here on the table. The error is in words.
    pub(super) fn resume_saved(&mut self, id: &str) -> Result<(), String> {
        if self.game_id() == Some(id) {
            self.show(Screen::Game);
            return Ok(());
        }
        let game = self.find_saved(id)?;
        if game.saved.setup.is_some() {
            self.take_up(game);
        } else {
            self.open_record(game);
        }
        Ok(())
    }

    pub(super) fn amend_saved(&mut self, id: &str, amend: impl FnOnce(&mut SavedGame)) {
        let mut game = match self.find_saved(id) {
            Ok(game) => game,
            Err(cause) => return self.tell(cause),
        };
        if self.game_id() == Some(id) && !self.allows(Aid::OtherGame) {
            return;
        }
        let mut saved = game.saved.clone();
        amend(&mut saved);
        let session = &mut self.session;
        if saved.deleted {
            session.game.take_if(|(_, open)| open.id() == Some(id));
            session.study.take_if(|(_, open)| open.id() == Some(id));
        }
        session.save_game(&mut self.store, &mut game, saved);
        self.follow_table();
    }

    pub(super) fn keep_study(&mut self) {
        if self.session.keep_study(&mut self.store) {
            self.saved_notice = Some(self.texts.get("game-saved"));
        }
    }
}
