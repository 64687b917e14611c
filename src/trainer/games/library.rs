//! Opening, taking up, naming and deleting the games of the library.

use super::Games;
use crate::i18n::Msg;
use crate::storage::Trouble;
use crate::storage::games::{OpenGame, SavedGame};
use crate::trainer::Screen;
use crate::trainer::context::{Context, Refused};
use crate::trainer::event::TrainerEvent;

pub(super) fn load(id: &str, cx: &mut Context) -> Result<Option<OpenGame>, Refused> {
    cx.library.load(&cx.store, id).map_err(|unreadable| cx.texts().of(&Trouble::Unreadable(unreadable)))
}

fn find(id: &str, cx: &mut Context) -> Result<OpenGame, Refused> {
    load(id, cx)?.ok_or_else(|| cx.texts().get(Msg::NoSuchGame))
}

impl Games {
    /// Only looks, so the game on the table goes on, unless someone elsewhere waits for this one.
    pub(super) fn open_saved(&mut self, id: &str, cx: &mut Context) -> Result<(), Refused> {
        if self.game_id() == Some(id) && self.game().is_some_and(|game| !game.is_over()) {
            cx.emit(TrainerEvent::Show(Screen::Game));
            return Ok(());
        }
        let file = find(id, cx)?;
        let in_progress = file.saved.table().is_some_and(|table| table.outcome().is_none());
        let is_remote = file.saved.setup.is_some_and(|setup| setup.opponent.is_remote());
        if is_remote && (in_progress || file.saved.due(in_progress).is_some()) {
            self.take_up(file, cx);
        } else {
            cx.emit(TrainerEvent::OpenRecord(Box::new(file)));
        }
        Ok(())
    }

    /// Puts a game that was played here on the table.
    pub(in crate::trainer) fn resume_saved(&mut self, id: &str, cx: &mut Context) -> Result<(), Refused> {
        if self.game_id() == Some(id) {
            cx.emit(TrainerEvent::Show(Screen::Game));
            return Ok(());
        }
        let file = find(id, cx)?;
        if file.saved.setup.is_some() {
            self.take_up(file, cx);
        } else {
            cx.emit(TrainerEvent::OpenRecord(Box::new(file)));
        }
        Ok(())
    }

    pub(super) fn amend_saved(
        &mut self,
        id: &str,
        cx: &mut Context,
        amend: impl FnOnce(&mut SavedGame),
    ) -> Result<(), Refused> {
        let mut file = find(id, cx)?;
        let is_on_table = self.game_id() == Some(id);
        if is_on_table && !self.may_change_table(cx) {
            return Ok(());
        }
        let mut saved = file.saved.clone();
        amend(&mut saved);
        if saved.deleted {
            cx.emit(TrainerEvent::GameDeleted(id.to_owned()));
            if is_on_table {
                self.table = None;
            }
        }
        cx.save_game(&mut file, saved);
        self.follow_table();
        Ok(())
    }
}
