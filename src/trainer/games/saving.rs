//! Keeps the game on the table in its file, in step with other copies of the program, and its result in the log.

use super::{GameOnTable, Games};
use crate::activity::ViewAction;
use crate::activity::sandbox::Opponent;
use crate::learner::LogEntry;
use crate::play::Timer;
use crate::search::Rung;
use crate::storage::Listing;
use crate::storage::games::{NEW_GAME, SavedGame};
use crate::trainer::context::Context;
use crate::trainer::results::{move_entries, result_entries, store_review};

/// A rare rule is explained to a learner whose mastery of it is below this.
const EXPLAINED_BELOW: f64 = 0.5;

fn whole_seconds(clocks: Option<[i64; 2]>) -> Option<[i64; 2]> {
    clocks.map(|sides| sides.map(|left| Timer::stopped(left).seconds()))
}

impl GameOnTable {
    fn clocks(&self) -> Option<[i64; 2]> {
        self.sandbox.table().clock().map(|clock| clock.left())
    }

    /// Gives the entries of its result, if it has one.
    fn write(&mut self, cx: &mut Context) -> Vec<LogEntry> {
        let now = cx.store.now();
        let saved = SavedGame { deleted: false, ..self.file.saved.at(&self.sandbox, now) };
        if self.file.id().is_none() && saved.standing.plies == 0 {
            cx.store.save(&cx.profile.path(NEW_GAME), &saved);
            self.file.saved = saved;
        } else {
            cx.save_game(&mut self.file, saved);
        }
        self.file.id().map(|id| result_entries(id, &self.file.saved, &self.sandbox, now)).unwrap_or_default()
    }
}

impl Games {
    pub(in crate::trainer) fn commit(&mut self, cx: &mut Context) {
        self.save_table(cx);
        if let Some(table) = &self.table {
            self.id_to_reopen = Some(table.file.id().unwrap_or_default().to_owned());
        }
        self.announce_unseen_result(cx);
    }

    /// A running clock is stored whenever its seconds change, so no time that was shown as spent can come back.
    pub(super) fn save_table(&mut self, cx: &mut Context) {
        let Some(table) = &self.table else { return };
        let has_clock_run = whole_seconds(table.clocks()) != whole_seconds(table.file.saved.standing.clocks);
        self.save_changes(has_clock_run, cx);
    }

    pub(in crate::trainer) fn save_to_the_millisecond(&mut self, cx: &mut Context) {
        let now = self.now(cx);
        let Some(table) = &mut self.table else { return };
        table.sandbox.wait(now);
        let has_clock_run = table.clocks() != table.file.saved.standing.clocks;
        self.save_changes(has_clock_run, cx);
    }

    fn save_changes(&mut self, has_clock_run: bool, cx: &mut Context) {
        let Some(table) = &mut self.table else { return };
        let mut entries = Vec::new();
        if table.sandbox.take_changed() || (has_clock_run && table.file.id().is_some()) {
            if !table.sandbox.table().is_on_a_server()
                && let Some(rule) = table.sandbox.rare_rule()
                && !self.explained.contains(&rule)
                && cx.progress().mastery.of(rule.difference()) < EXPLAINED_BELOW
            {
                self.explained.push(rule);
                table.sandbox.explain(rule);
            }
            entries = table.write(cx);
        }
        let now = cx.store.now();
        let GameOnTable { sandbox, file } = table;
        entries.extend(move_entries(&file.saved, sandbox.rules(), sandbox.take_judged(), now));
        entries.extend(store_review(sandbox.analyst_mut(), file, now, cx));
        let rating_before = cx.progress().game_rating();
        cx.record_entries(entries);
        self.follow_rating(rating_before, cx);
    }

    /// The next opponent follows the game rating.
    fn follow_rating(&mut self, rating_before: Option<u16>, cx: &Context) {
        if let Some(rating) = cx.progress().game_rating()
            && Some(rating) != rating_before
            && let Opponent::Rated(next) = &mut self.chess_choices.opponent
        {
            *next = Rung::near(rating);
        }
    }

    /// Counts the finished games that the log lacks, each on the day that it was played.
    pub(super) fn count_missed_results(&mut self, cx: &mut Context) {
        let is_missed = |listing: &&Listing| listing.is_a_result() && !cx.profile.has_recorded(&listing.id);
        let missed: Vec<String> = cx.library.listings().filter(is_missed).map(|listing| listing.id.clone()).collect();
        let mut entries = Vec::new();
        for id in missed {
            if let Ok(Some(file)) = cx.library.load(&cx.store, &id)
                && let Some(game) = file.saved.sandbox()
            {
                entries.extend(result_entries(&id, &file.saved, &game, file.saved.last_played()));
            }
        }
        if !entries.is_empty() {
            let rating_before = cx.progress().game_rating();
            cx.register_profile();
            cx.profile.merge(&cx.store, &entries);
            self.follow_rating(rating_before, cx);
        }
    }

    /// Follows the game on the table if another copy, or the library, has changed it.
    pub(in crate::trainer) fn take_in_other_copies(&mut self, cx: &mut Context) {
        cx.library.refresh(&cx.store);
        let now = self.now(cx);
        let Some(GameOnTable { sandbox, file }) = &mut self.table else { return };
        // Each copy follows a game on Lichess for itself.
        if sandbox.table().is_on_a_server() {
            return;
        }
        let Some(theirs) = cx.library.changed_elsewhere(&cx.store, file) else { return };
        if theirs.is_same_play(&file.saved) {
            sandbox.spend(theirs.standing.clocks.unwrap_or([i64::MAX; 2]), theirs.peeks, now);
            sandbox.count_as_helped(theirs.helped);
        } else if let Some(mut played_on) = theirs.sandbox() {
            if sandbox.table().is_seated() {
                played_on.sit(now);
            }
            if sandbox.game_view().viewer().is_flipped() {
                played_on.look(ViewAction::Flip);
            }
            *sandbox = played_on;
        }
        file.saved = theirs;
    }
}
