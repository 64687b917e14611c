//! Puts games that were played elsewhere in the library, once each and with the learner's side.

use crate::learner::{Evidence, LogEvent};
use crate::notation::{Record, is_same_name};
use crate::rules::Side;
use crate::storage::Listing;
use crate::storage::games::{OpenGame, SavedGame};
use crate::trainer::context::Context;
use std::collections::HashSet;

#[derive(Default)]
pub struct GameImport {
    /// The name that has just been given as the learner's. With none, any that is remembered counts.
    name: Option<String>,
    added: HashSet<String>,
    pub duplicates: usize,
    /// The learner's, among the added and the duplicates.
    pub mine: usize,
}

/// `None` unless exactly one of the players, White first, is the learner.
pub(super) fn own_side(players: &[Option<String>; 2], is_learner: impl Fn(&str) -> bool) -> Option<Side> {
    match players.each_ref().map(|player| player.as_deref().is_some_and(&is_learner)) {
        [true, false] => Some(Side::White),
        [false, true] => Some(Side::Black),
        [true, true] | [false, false] => None,
    }
}

pub(super) fn players_of(record: &Record) -> [Option<String>; 2] {
    Side::BOTH.map(|side| record.player(side))
}

pub(super) fn remember_name(player: &str, own: bool, cx: &mut Context) {
    if cx.progress().plays_as(player) != own {
        cx.record(LogEvent::PlaysAs { player: player.to_owned(), own }, Evidence::default());
    }
}

/// A game from elsewhere is listed by the day on which it was played.
pub(super) fn as_played_by(side: Option<Side>, saved: &SavedGame, record: &Record, cx: &Context) -> SavedGame {
    let started = record.played_at().map_or(saved.started, |played_at| played_at.min(cx.store.now()));
    SavedGame { side, started, ..saved.clone() }
}

impl GameImport {
    pub(super) fn as_player(name: Option<String>) -> GameImport {
        GameImport { name, ..GameImport::default() }
    }

    pub fn added(&self) -> usize {
        self.added.len()
    }

    pub(super) fn side_among(&self, players: &[Option<String>; 2], cx: &Context) -> Option<Side> {
        match &self.name {
            Some(name) => own_side(players, |player| is_same_name(player, name)),
            None => own_side(players, |player| cx.progress().plays_as(player)),
        }
    }

    /// Of two games of one day, the later in the file is the newer. `following` is how many come after this one there.
    pub(super) fn add(&mut self, record: &Record, following: usize, cx: &mut Context) {
        let has_moves = record.main_end() != Record::ROOT;
        let side = if has_moves { self.side_among(&players_of(record), cx) } else { None };
        self.mine += usize::from(side.is_some());
        if let Some(twin) = cx.library.twin(record).cloned() {
            self.duplicates += 1;
            self.amend_twin(&twin, record, side, cx);
            return;
        }
        let saved = SavedGame::new(&mut cx.store, record, None);
        let mut saved = as_played_by(side, &saved, record, cx);
        saved.started -= following as i64;
        let mut file = OpenGame::unlisted(saved);
        cx.register_profile();
        let kept = cx.library.keep_record(&cx.store, &mut file);
        if cx.store.or_report(kept).is_some() {
            self.added.extend(file.id().map(str::to_owned));
        }
    }

    /// A game that the learner has deleted stays deleted.
    fn amend_twin(&mut self, twin: &Listing, record: &Record, side: Option<Side>, cx: &mut Context) {
        let loaded = cx.library.load(&cx.store, &twin.id);
        let Some(Some(mut file)) = cx.store.or_report(loaded) else { return };
        let mut saved = file.saved.with_notes_of(record);
        let may_take_side = twin.opponent.is_none() && (twin.side.is_none() || self.name.is_some());
        if may_take_side && side.is_some() && side != twin.side {
            saved = SavedGame { deleted: false, ..as_played_by(side, &saved, record, cx) };
        }
        if saved != file.saved {
            cx.save_game(&mut file, saved);
        }
    }

    /// The name is not the learner's after all. The games that came in for it just now go again.
    pub(super) fn disown(&self, name: &str, cx: &mut Context) {
        remember_name(name, false, cx);
        let is_by_that_name = |listing: &&Listing| {
            let player = listing.side.and_then(|side| listing.players[side as usize].as_deref());
            listing.opponent.is_none() && player.is_some_and(|player| is_same_name(player, name))
        };
        let ids: Vec<String> =
            cx.library.listings().filter(is_by_that_name).map(|listing| listing.id.clone()).collect();
        for id in ids {
            let loaded = cx.library.load(&cx.store, &id);
            let Some(Some(mut file)) = cx.store.or_report(loaded) else { continue };
            let deleted = file.saved.deleted || self.added.contains(&id);
            let saved = SavedGame { side: None, deleted, ..file.saved.clone() };
            cx.save_game(&mut file, saved);
        }
    }
}
