//! The list of a profile's games.

use super::saved::{Kept, SavedGame};
use super::{Due, Screen, Trainer};
use crate::activity::sandbox::{Opponent, Setup};
use crate::i18n::say;
use crate::notation::Record;

pub struct Listing {
    pub id: String,
    /// The learner's own name for it, if any.
    pub title: String,
    pub record: Record,
    /// `None` for a record that was not played here.
    pub setup: Option<Setup>,
    pub in_progress: bool,
    /// Milliseconds left, White first.
    pub clocks: Option<[i64; 2]>,
    pub deleted: bool,
    /// Of a game by messages.
    pub due: Option<Due>,
}

impl Listing {
    /// A game whose every move was taken back is not listed.
    pub(super) fn of(kept: Kept) -> Option<Listing> {
        let (id, (record, in_progress)) = (kept.id()?.to_owned(), kept.saved.record()?);
        let due = kept.saved.due(in_progress);
        let SavedGame { title, setup, standing, deleted, .. } = kept.saved;
        let is_empty = setup.is_some_and(|setup| setup.opponent != Opponent::Link) && standing.plies == 0;
        (!is_empty).then_some(Listing { id, title, record, setup, in_progress, clocks: standing.clocks, deleted, due })
    }
}

impl Trainer {
    /// Newest first, as it was when the library or the Play screen was last shown.
    pub fn library(&self) -> &[Listing] {
        &self.session.library
    }

    /// The id of the game on the table.
    pub fn game_id(&self) -> Option<&str> {
        self.session.game.as_ref()?.1.id()
    }

    pub fn is_study_kept(&self) -> bool {
        self.session.study.as_ref().is_some_and(|(_, kept)| kept.id().is_some())
    }

    pub fn read_library(&mut self) {
        let (games, faults) = Kept::all(&mut self.store, &self.session.profile);
        self.session.library = games.into_iter().filter_map(Listing::of).collect();
        for (file, error) in faults {
            self.tell(say!(self.texts, "fault-at", place = file, cause = self.texts.of(&error)));
        }
        self.take_news();
    }

    fn find_saved(&mut self, id: &str) -> Result<Kept, String> {
        Kept::read(&mut self.store, &self.session.profile, id).ok_or_else(|| self.texts.get("no-such-game"))
    }

    /// Only looks, so the game on the table goes on, unless someone elsewhere waits for this one. The error is in words.
    pub(super) fn open_saved(&mut self, id: &str) -> Result<(), String> {
        if self.game_id() == Some(id) && self.game().is_some_and(|game| !game.is_over()) {
            self.show(Screen::Game);
        } else {
            let kept = self.find_saved(id)?;
            let in_progress = kept.saved.table().is_some_and(|table| table.outcome().is_none());
            let is_remote = kept.saved.setup.is_some_and(|setup| setup.opponent.is_remote());
            if is_remote && (in_progress || kept.saved.due(in_progress).is_some()) {
                self.take_up(kept);
            } else {
                self.open_record(kept);
            }
        }
        Ok(())
    }

    /// Puts a game that was played here on the table. The error is in words.
    pub(super) fn resume_saved(&mut self, id: &str) -> Result<(), String> {
        if self.game_id() == Some(id) {
            self.show(Screen::Game);
            return Ok(());
        }
        let kept = self.find_saved(id)?;
        if kept.saved.setup.is_some() {
            self.take_up(kept)
        } else {
            self.open_record(kept)
        }
        Ok(())
    }

    pub(super) fn amend_saved(&mut self, id: &str, amend: impl FnOnce(&mut SavedGame)) {
        let Ok(mut kept) = self.find_saved(id) else { return };
        if self.game_id() == Some(id) && self.is_table_held() {
            return self.tell_why_locked();
        }
        let (session, mut saved) = (&mut self.session, kept.saved.clone());
        amend(&mut saved);
        if saved.deleted {
            session.game.take_if(|(_, open)| open.id() == Some(id));
            session.study.take_if(|(_, open)| open.id() == Some(id));
        }
        kept.write(&mut self.store, &mut session.profile, saved);
        self.read_library();
        self.follow_table();
    }

    /// The same text is not kept twice.
    pub(super) fn keep_study(&mut self) {
        let session = &mut self.session;
        let Some((_, kept)) = session.study.as_mut().filter(|(_, kept)| kept.id().is_none()) else { return };
        let is_twin = |other: &Kept| other.saved.pgn == kept.saved.pgn && !other.saved.deleted;
        match Kept::all(&mut self.store, &session.profile).0.into_iter().find(is_twin) {
            Some(twin) => *kept = twin,
            None => kept.write(&mut self.store, &mut session.profile, kept.saved.clone()),
        }
        self.receipt = Some(self.texts.get("game-saved"));
    }
}
