//! The learner's own games, from here and from elsewhere. Those with no summary are reviewed in spare time and on no
//! screen, the newest first. The log tells which those are, so the work goes on after a restart.

use super::{Analysis, OpenRecord};
use crate::activity::{Help, Study, Tick};
use crate::coach::{Review, StoredReview};
use crate::rules::{Game, Rules};
use crate::search;
use crate::storage::games::OpenGame;
use crate::storage::{Listing, reviews};
use crate::trainer::Screen;
use crate::trainer::context::Context;
use crate::trainer::help_policy::{Aid, Circumstances, HelpSubject, Permission};
use crate::trainer::results::{move_entries, store_review, summary_entry};
use std::collections::HashSet;

/// What the rest of the trainer is doing.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub circumstances: Circumstances,
    /// The id of the game on the table, while its own review runs.
    pub reviewed_on_table: Option<&'a str>,
}

#[derive(Default)]
pub struct BackgroundReviews {
    running: Option<OpenRecord>,
    /// The ids of the games that cannot be reviewed in this run.
    passed_over: HashSet<String>,
}

#[derive(Clone, Copy)]
pub struct OwnGames<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) cx: &'a Context,
    pub(super) circumstances: Circumstances,
}

/// What was played, unless fair play forbids its review.
fn game_to_review(file: &OpenGame, circumstances: Circumstances, cx: &Context) -> Option<Game> {
    let record = file.saved.record().filter(|record| !file.saved.is_in_progress(record))?;
    let game = record.game_at(record.main_end());
    let permission = cx.policy.decide(Aid::Engine, &HelpSubject::of_game(&game), circumstances);
    (!matches!(permission, Permission::Denied(_))).then_some(game)
}

fn begin(id: &str, circumstances: Circumstances, cx: &mut Context) -> Option<OpenRecord> {
    let file = cx.library.load(&cx.store, id).ok()??;
    game_to_review(&file, circumstances, cx)?;
    let mut study = file.saved.study()?;
    study.help(Help::Review);
    Some(OpenRecord { study, file })
}

impl<'a> OwnGames<'a> {
    /// The newest first.
    pub fn unreviewed(self) -> impl Iterator<Item = &'a Listing> {
        let mistakes = &self.cx.progress().mistakes;
        let passed_over = &self.analysis.background.passed_over;
        self.cx.library.listings().filter(move |listing| {
            listing.own_side().is_some_and(|side| mistakes.summary(&listing.id, side).is_none())
                && !passed_over.contains(&listing.id)
        })
    }

    pub fn count(self) -> usize {
        self.cx.library.listings().filter(|listing| listing.own_side().is_some()).count()
    }

    /// For a front end that reviews on threads of its own.
    pub fn game_to_review(self, id: &str) -> Option<Game> {
        let saved = self.cx.store.or_report(self.cx.library.read(&self.cx.store, id))??;
        game_to_review(&OpenGame::unlisted(saved), self.circumstances, self.cx)
    }
}

impl Analysis {
    pub(in crate::trainer) fn own_games<'a>(&'a self, circumstances: Circumstances, cx: &'a Context) -> OwnGames<'a> {
        OwnGames { analysis: self, cx, circumstances }
    }

    /// The id of the newest game that has no summary, and which no screen is reviewing.
    pub(in crate::trainer) fn due_for_review<'a>(&'a self, conditions: Conditions, cx: &'a Context) -> Option<&'a str> {
        let is_open_and_busy = cx.screen() == Screen::Study && self.study().is_some_and(Study::is_busy);
        let is_being_reviewed =
            |id: &str| conditions.reviewed_on_table == Some(id) || (is_open_and_busy && self.study_id() == Some(id));
        let unreviewed = self.own_games(conditions.circumstances, cx).unreviewed();
        unreviewed.map(|listing| listing.id.as_str()).find(|&id| !is_being_reviewed(id))
    }

    /// It takes only the time that nothing else has used.
    pub(in crate::trainer) fn review_in_background(&mut self, tick: Tick, conditions: Conditions, cx: &mut Context) {
        let due = self.due_for_review(conditions, cx).map(str::to_owned);
        let mut running = self.background.running.take().filter(|record| record.file.id() == due.as_deref());
        let Some(id) = due else { return };
        match &mut running {
            Some(record) if web_time::Instant::now() < tick.until => {
                record.study.tick(tick, &cx.coach_for(&record.file.saved));
            }
            Some(_) => {}
            None => running = begin(&id, conditions.circumstances, cx),
        }
        if let Some(OpenRecord { study, file }) = &mut running {
            let is_from_here = file.saved.setup.is_some();
            let at = if is_from_here { file.saved.last_played() } else { cx.store.now() };
            let mut entries = move_entries(&file.saved, Rules::Fide, study.take_judged(), at);
            entries.extend(store_review(study.analyst_mut(), file, at, cx));
            if is_from_here {
                cx.profile.merge(&cx.store, &entries);
            } else {
                cx.record_entries(entries);
            }
        }
        if running.as_ref().is_some_and(|record| record.study.is_busy()) {
            self.background.running = running;
        } else if self.due_for_review(conditions, cx) == Some(&id) {
            self.background.passed_over.insert(id);
        }
    }

    /// Words and stores the searches that were made for a game of the library.
    pub(super) fn take_review(id: &str, searches: StoredReview, cx: &mut Context) -> Option<()> {
        let loaded = cx.library.load(&cx.store, id);
        let file = cx.store.or_report(loaded)??;
        let record = file.saved.record()?;
        let coach = cx.coach_for(&file.saved);
        let review = Review::resumed(record.game_at(record.main_end()), file.saved.own_side(), searches);
        let review = search::run(async |meter| review.finish(&coach, meter).await);
        reviews::save(&cx.store, cx.profile.folder(), &review);
        let entry = summary_entry(&review, &file, cx.store.now(), cx)?;
        cx.record_entries(vec![entry]);
        Some(())
    }
}
