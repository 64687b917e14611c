//! What a game adds to the log: its result, what its moves show, and the mistakes that its review finds. Each entry
//! takes its id from the game, so whatever a kill or a new game has cut short can be made up for later, and counts once.

use super::help_policy::{Aid, HelpSubject, Permission};
use super::session::Session;
use super::{Screen, Trainer};
use crate::activity::sandbox::{Opponent, Sandbox, Setup};
use crate::activity::{Analyst, Help, Judged, Study, Tick};
use crate::coach::{Lapse, Review};
use crate::content::lesson::StepName;
use crate::learner::{Cause, Evidence, LogEntry, LogEvent, Mistake};
use crate::notation::fen;
use crate::rules::{Outcome, Rules, Side};
use crate::search::Rung;
use crate::storage::games::{OpenGame, SavedGame};
use crate::storage::{Listing, Profile, Store, reviews};

/// Only so many of the latest games have a missing review made up for. The trends in Progress look no further back.
const RECENT_GAMES: usize = 20;

fn review_subject(id: &str) -> String {
    format!("{id} review")
}

/// Nothing for a game that is not over.
pub fn result_entries(id: &str, saved: &SavedGame, game: &Sandbox, at: i64) -> Vec<LogEntry> {
    let Some(outcome) = game.table().outcome() else { return Vec::new() };
    let mut entries = Vec::new();
    if let Some(StepName { lesson, step }) = saved.step.clone() {
        let stars = match outcome {
            Outcome::Win(side) if side == game.setup().side => 3,
            Outcome::Draw => 2,
            Outcome::Win(_) => 1,
        };
        let event = LogEvent::Step { lesson, step, done: true, stars, points: 0 };
        entries.push(LogEntry::about(&format!("{id} step"), at, event, Evidence::default()));
    }
    entries.push(LogEntry::about(id, at, LogEvent::Played { rated: game.rated() }, Evidence::default()));
    entries
}

/// Each move of a game counts toward mastery once.
pub fn move_entries(saved: &SavedGame, rules: Rules, judged: Vec<Judged>, at: i64) -> Vec<LogEntry> {
    let mut entries = Vec::new();
    for Judged { side, line, evidence } in judged {
        if saved.setup.is_some_and(|setup| setup.counts(rules, side)) && line.len() > saved.counted {
            let moves: String = line.iter().map(|mv| mv.name(rules)).collect();
            entries.push(LogEntry::about(&format!("{} {moves}", saved.seed), at, LogEvent::Game, evidence));
        }
    }
    entries
}

/// What a finished review says of the side that the learner played.
fn mistakes_in(review: &Review, side: Side, against: String) -> LogEvent {
    let own_remarks = review.remarks().iter().filter(|remark| remark.before.turn() == side);
    let findings = own_remarks.filter_map(|remark| remark.finding.as_ref());
    let causes = findings.filter_map(Cause::of).map(Cause::id).collect();
    let mut mistakes = Vec::new();
    for ply in review.turning_points(Some(side)) {
        // Where only ground was lost, no answer is clearly right.
        if let Some(finding) = &review.remarks()[ply].finding
            && finding.lapse != Lapse::LosesGround
        {
            mistakes.push(Mistake { fen: fen::write(&finding.before), played: finding.played.name(Rules::Fide) });
        }
    }
    LogEvent::Reviewed { against, causes, mistakes }
}

/// Gives a review that has just begun what an earlier one found, and stores what it has found since. If it has just
/// ended, and is of the whole of a game that the learner finished here, its mistakes are for the log.
pub fn store_review(
    store: &mut Store,
    profile: &mut Profile,
    analyst: &mut Analyst,
    game: &OpenGame,
    at: i64,
) -> Option<LogEntry> {
    analyst.recall(|game| reviews::load(store, profile.folder(), game));
    let review = analyst.take_unstored()?;
    profile.register(store);
    reviews::save(store, profile.folder(), review);
    let side = game.saved.setup.and_then(Setup::own_side)?;
    let table = game.saved.table()?;
    if !review.is_done() || table.outcome().is_none() || table.game().moves() != review.game().moves() {
        return None;
    }
    let event = mistakes_in(review, side, table.record().player(!side).unwrap_or_default());
    Some(LogEntry::about(&review_subject(game.id()?), at, event, Evidence::default()))
}

impl Session {
    /// The next opponent follows the game rating.
    pub(super) fn follow_rating(&mut self, rating_before: Option<u16>) {
        let rating = self.profile.progress().game_rating();
        if let (Some(rating), Opponent::Rated(next)) = (rating, &mut self.place.choices.opponent)
            && Some(rating) != rating_before
        {
            *next = Rung::near(rating);
        }
    }

    /// Counts the finished games that the log lacks, each on the day that it was played.
    pub(super) fn count_missed_results(&mut self, store: &mut Store) {
        let is_missed = |listing: &&Listing| listing.is_a_result() && !self.profile.has_recorded(&listing.id);
        let missed: Vec<String> = self.library.listings().filter(is_missed).map(|listing| listing.id.clone()).collect();
        let mut entries = Vec::new();
        for id in missed {
            if let Ok(Some(saved)) = self.library.load(store, &id).map(|game| game.map(|game| game.saved))
                && let Some(game) = saved.sandbox()
            {
                entries.extend(result_entries(&id, &saved, &game, saved.last_played()));
            }
        }
        if !entries.is_empty() {
            let rating_before = self.profile.progress().game_rating();
            self.profile.register(store);
            self.profile.merge(store, &entries);
            self.follow_rating(rating_before);
        }
    }
}

/// A review that no screen shows.
pub struct LateReview {
    study: Study,
    game: OpenGame,
}

impl Trainer {
    /// Whether a screen's own review of this game is running.
    fn is_being_reviewed(&self, id: &str) -> bool {
        let on_table = self.game_id() == Some(id) && self.game().is_some_and(|game| game.game_view().is_searching());
        let is_open = self.screen() == Screen::Study && self.study_id() == Some(id);
        on_table || (is_open && self.study().is_some_and(Study::is_busy))
    }

    /// The id of the latest game whose mistakes the log lacks, if it may be reviewed now. A clock comes first.
    pub(super) fn missed_review(&self) -> Option<&str> {
        if !self.reviews_late || self.has_running_clock() || self.is_locked() {
            return None;
        }
        let session = &self.session;
        let is_own = |listing: &&Listing| {
            listing.is_a_result() && listing.is_shown() && listing.side.is_some() && listing.rules == Rules::Fide
        };
        let recent = session.library.listings().filter(is_own).take(RECENT_GAMES);
        recent.map(|listing| listing.id.as_str()).find(|&id| {
            !session.profile.has_recorded(&review_subject(id))
                && !session.reviewed_late.contains(id)
                && !self.is_being_reviewed(id)
        })
    }

    fn begin_late_review(&mut self, id: &str) -> Option<LateReview> {
        let game = self.session.library.load(&self.store, id).ok()??;
        let mut study = game.saved.study()?;
        let subject = HelpSubject::of_game(&study.record().game_at(study.record().main_end()));
        if study.is_unfinished() || matches!(self.permission(Aid::Engine, &subject), Permission::Denied(_)) {
            return None;
        }
        study.help(Help::Review);
        Some(LateReview { study, game })
    }

    /// It takes only the time that nothing else has used.
    pub(super) fn tick_late_review(&mut self, tick: Tick) {
        let Some(id) = self.missed_review().map(str::to_owned) else { return };
        let running = self.session.late_review.take().filter(|review| review.game.id() == Some(&id));
        let is_new = running.is_none();
        let Some(mut review) = running.or_else(|| self.begin_late_review(&id)) else {
            self.session.reviewed_late.insert(id);
            return;
        };
        if !is_new && web_time::Instant::now() < tick.until {
            review.study.tick(tick, "");
        }
        let LateReview { study, game } = &mut review;
        let profile = &mut self.session.profile;
        let at = game.saved.last_played();
        let mut entries = move_entries(&game.saved, Rules::Fide, study.take_judged(), at);
        entries.extend(store_review(&mut self.store, profile, study.analyst_mut(), game, at));
        profile.merge(&self.store, &entries);
        if study.is_busy() {
            self.session.late_review = Some(review);
        } else {
            self.session.reviewed_late.insert(id);
        }
    }
}
