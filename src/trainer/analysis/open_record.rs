//! The record on the analysis board, and its file.

use super::import::{as_played_by, own_side, players_of, remember_name};
use crate::activity::{Help, Study, StudyKind, ViewAction};
use crate::notation::{Record, pgn};
use crate::rules::Side;
use crate::storage::games::{OPENED, OpenGame, SavedGame};
use crate::storage::reviews;
use crate::trainer::context::Context;
use crate::trainer::results::{move_entries, store_review};

pub struct OpenRecord {
    pub study: Study,
    pub file: OpenGame,
}

/// A game that is in the library already opens from there, and gains any notes that are new in this record.
pub fn file_of(record: &Record, cx: &mut Context) -> OpenGame {
    let twin = cx.library.twin(record).filter(|twin| !twin.deleted).map(|twin| twin.id.clone());
    let loaded = twin.map(|id| cx.library.load(&cx.store, &id));
    let Some(mut twin) = loaded.and_then(|loaded| cx.store.or_report(loaded)).flatten() else {
        return OpenGame::unlisted(SavedGame::new(&mut cx.store, record, None));
    };
    let saved = twin.saved.with_notes_of(record);
    if saved != twin.saved {
        cx.save_game(&mut twin, saved);
    }
    twin
}

/// Puts it in the library, if it is not there. Returns whether it is there now.
pub fn keep(file: &mut OpenGame, cx: &mut Context) -> bool {
    // Its main line may still change, so it cannot be known by that.
    if file.saved.analysis && file.id().is_none() {
        cx.save_game(file, file.saved.clone());
        return true;
    }
    cx.register_profile();
    let kept = cx.library.keep_record(&cx.store, file);
    cx.store.or_report(kept).is_some()
}

/// Of a game that was played elsewhere. The name of that side's player is remembered.
pub fn set_side(file: &mut OpenGame, side: Option<Side>, cx: &mut Context) {
    let Some(record) = file.saved.record() else { return };
    let is_a_game = !file.saved.analysis && record.main_end() != Record::ROOT;
    if !is_a_game || file.saved.setup.is_some() || file.saved.side == side || !keep(file, cx) {
        return;
    }
    if let Some(name) = file.saved.side.and_then(|earlier| record.player(earlier)) {
        remember_name(&name, false, cx);
    }
    if let Some(name) = side.and_then(|side| record.player(side)) {
        remember_name(&name, true, cx);
    }
    let saved = as_played_by(side, &file.saved, &record, cx);
    cx.save_game(file, saved);
}

/// The learner's, by the names that are remembered.
pub fn known_side(record: &Record, cx: &Context) -> Option<Side> {
    own_side(&players_of(record), |player| cx.progress().plays_as(player))
}

impl OpenRecord {
    /// A finished game of the learner's opens with its review, and so does any that has one.
    pub fn of(file: OpenGame, cx: &Context) -> Option<OpenRecord> {
        let mut study = file.saved.study()?;
        let game = study.record().game_at(study.record().main_end());
        let is_own = study.side().is_some() && !study.is_unfinished();
        if is_own || reviews::exists(&cx.store, cx.profile.folder(), &game) {
            study.help(Help::Review);
        }
        Some(OpenRecord { study, file })
    }

    pub fn follow(&mut self, path: &[usize]) {
        let node = self.study.record().follow(path);
        self.study.look(ViewAction::GoTo(node));
    }

    /// A record that had been deleted comes back with the notes that it had.
    pub fn keep(&mut self, cx: &mut Context) -> bool {
        let was_listed = self.file.id().is_some();
        self.file.saved.analysis = self.study.kind() == StudyKind::Position;
        let is_kept = keep(&mut self.file, cx);
        if !was_listed && let Some(stored) = self.file.saved.record() {
            self.study.graft(&stored);
        }
        is_kept
    }

    /// Any change puts a game in the library. A position goes there once it has a note or a drawing.
    fn save_changes(&mut self, cx: &mut Context) {
        let record = self.study.record();
        let analysis = self.study.kind() == StudyKind::Position;
        let saved = SavedGame { pgn: pgn::write_standard(record), analysis, ..self.file.saved.clone() };
        if self.file.id().is_some() {
            cx.save_game(&mut self.file, saved);
            return;
        }
        let has_notes = (0..record.len()).any(|node| !record.node(node).comment.is_empty());
        self.file.saved = saved;
        if (analysis && !has_notes) || !self.keep(cx) {
            cx.store.save(&cx.profile.path(OPENED), &self.file.saved);
        }
    }

    pub fn commit(&mut self, cx: &mut Context) {
        if self.study.take_changed() {
            self.save_changes(cx);
        }
        let OpenRecord { study, file } = self;
        let now = cx.store.now();
        let mut entries = move_entries(&file.saved, study.record().start.rules(), study.take_judged(), now);
        entries.extend(store_review(study.analyst_mut(), file, now, cx));
        cx.record_entries(entries);
    }
}
