//! Finishes, in spare time and on no screen, the reviews that a new game or a kill has cut short.

use super::{Analysis, OpenRecord};
use crate::activity::{Help, Study, Tick};
use crate::rules::Rules;
use crate::storage::Listing;
use crate::trainer::Screen;
use crate::trainer::context::Context;
use crate::trainer::help_policy::{Aid, Circumstances, HelpSubject, Permission};
use crate::trainer::results::{move_entries, review_subject, store_review};
use std::collections::HashSet;

/// Only so many of the latest games have a missing review made up for. The trends in Progress look no further back.
const RECENT_GAMES: usize = 20;

/// What the rest of the trainer is doing.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub circumstances: Circumstances,
    /// The id of the game on the table, while its own review runs.
    pub reviewed_on_table: Option<&'a str>,
}

#[derive(Default)]
pub struct LateReviews {
    running: Option<OpenRecord>,
    /// The ids of the games for which one has been tried.
    tried: HashSet<String>,
}

fn begin(id: &str, circumstances: Circumstances, cx: &mut Context) -> Option<OpenRecord> {
    let file = cx.library.load(&cx.store, id).ok()??;
    let mut study = file.saved.study()?;
    let subject = HelpSubject::of_game(&study.record().game_at(study.record().main_end()));
    let is_denied = matches!(cx.policy.decide(Aid::Engine, &subject, circumstances), Permission::Denied(_));
    if study.is_unfinished() || is_denied {
        return None;
    }
    study.help(Help::Review);
    Some(OpenRecord { study, file })
}

impl Analysis {
    /// The id of the latest game whose mistakes the log lacks, and which no screen is reviewing.
    pub(in crate::trainer) fn due_late_review<'a>(&self, conditions: Conditions, cx: &'a Context) -> Option<&'a str> {
        let is_open_and_busy = cx.screen() == Screen::Study && self.study().is_some_and(Study::is_busy);
        let is_being_reviewed =
            |id: &str| conditions.reviewed_on_table == Some(id) || (is_open_and_busy && self.study_id() == Some(id));
        let is_own = |listing: &&Listing| {
            listing.is_a_result() && listing.is_shown() && listing.side.is_some() && listing.rules == Rules::Fide
        };
        let recent = cx.library.listings().filter(is_own).take(RECENT_GAMES);
        recent.map(|listing| listing.id.as_str()).find(|&id| {
            !cx.profile.has_recorded(&review_subject(id))
                && !self.late_reviews.tried.contains(id)
                && !is_being_reviewed(id)
        })
    }

    /// It takes only the time that nothing else has used.
    pub(in crate::trainer) fn tick_late_review(&mut self, tick: Tick, conditions: Conditions, cx: &mut Context) {
        let Some(id) = self.due_late_review(conditions, cx).map(str::to_owned) else { return };
        let mut running = self.late_reviews.running.take().filter(|record| record.file.id() == Some(&id));
        match &mut running {
            Some(record) if web_time::Instant::now() < tick.until => record.study.tick(tick, &cx.coach()),
            Some(_) => {}
            None => running = begin(&id, conditions.circumstances, cx),
        }
        if let Some(OpenRecord { study, file }) = &mut running {
            let at = file.saved.last_played();
            let mut entries = move_entries(&file.saved, Rules::Fide, study.take_judged(), at);
            entries.extend(store_review(study.analyst_mut(), file, at, cx));
            cx.profile.merge(&cx.store, &entries);
        }
        if running.as_ref().is_some_and(|record| record.study.is_busy()) {
            self.late_reviews.running = running;
        } else {
            self.late_reviews.tried.insert(id);
        }
    }
}
