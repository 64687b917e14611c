//! Opening, taking up, naming and deleting the games of the library.

use super::Games;
use crate::storage::games::SavedGame;
use crate::trainer::Screen;
use crate::trainer::context::{Context, Refused};
use crate::trainer::event::TrainerEvent;

impl Games {
    /// Only looks, so the game on the table goes on, unless someone elsewhere waits for this one.
    pub(super) fn open_saved(&mut self, id: &str, cx: &mut Context) -> Result<(), Refused> {
        if self.game_id() == Some(id) && self.game().is_some_and(|game| !game.is_over()) {
            cx.emit(TrainerEvent::Show(Screen::Game));
            return Ok(());
        }
        let file = cx.find_game(id)?;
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
        let file = cx.find_game(id)?;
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
        let mut file = cx.find_game(id)?;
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
