//! What a game adds to the log: its result, what its moves show, and the mistakes that its review finds. Each entry
//! takes its id from the game, so whatever a kill or a new game has cut short can be made up for later, and counts once.

use super::context::Context;
use crate::activity::sandbox::Sandbox;
use crate::activity::{Analyst, JudgedMove};
use crate::coach::Review;
use crate::content::lesson::StepName;
use crate::learner::{Evidence, GameSummary, LogEntry, LogEvent};
use crate::rules::{Outcome, Rules, Side};
use crate::storage::games::{OpenGame, SavedGame, move_subject};
use crate::storage::reviews;

/// Only the mistakes of so many of the latest games come back in the daily review.
const RECENT_GAMES: usize = 20;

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
    if let Some(name) = &saved.match_game {
        let half_points = game.rated().map_or(0, |rated| rated.half_points);
        let event = LogEvent::MatchGame { test: name.test.clone(), game: name.number, half_points };
        entries.push(LogEntry::about(&format!("{} result", name.id()), at, event, Evidence::default()));
    }
    entries.push(LogEntry::about(id, at, LogEvent::Played { rated: game.rated() }, Evidence::default()));
    entries
}

/// Each move of a game counts toward mastery once.
pub fn move_entries(saved: &SavedGame, rules: Rules, judged: Vec<JudgedMove>, at: i64) -> Vec<LogEntry> {
    let mut entries = Vec::new();
    for JudgedMove { side, line, evidence } in judged {
        if saved.setup.is_some_and(|setup| setup.counts(rules, side)) {
            entries.push(LogEntry::about(&move_subject(saved.seed, rules, &line), at, LogEvent::Game, evidence));
        }
    }
    entries
}

/// They come back once, whichever engine or release has found them.
fn may_mistakes_return(id: &str, side: Side, cx: &Context) -> bool {
    let were_found =
        cx.profile.has_recorded(&format!("{id} review")) || cx.progress().mistakes.summary(id, side).is_some();
    let own_games = cx.library.listings().filter(|listing| listing.own_side().is_some());
    !were_found && own_games.take(RECENT_GAMES).any(|listing| listing.id == id)
}

/// `None` unless the review is finished, and is of the whole of a finished game of the learner's.
pub fn summary_entry(review: &Review, game: &OpenGame, at: i64, cx: &Context) -> Option<LogEntry> {
    let id = game.id()?;
    let side = game.saved.own_side()?;
    let record = game.saved.record()?;
    let is_whole = record.game_at(record.main_end()).moves() == review.game().moves();
    if !review.is_done() || !is_whole || game.saved.is_in_progress(&record) {
        return None;
    }
    let mut summary = GameSummary {
        against: record.player(!side).unwrap_or_default(),
        played_at: game.saved.last_played(),
        imported: game.saved.setup.is_none(),
        forgot: cx.progress().repertoire.forgotten_in(review.game(), side),
        ..GameSummary::of(id, side, review)
    };
    if !may_mistakes_return(id, side, cx) {
        for mistake in &mut summary.mistakes {
            mistake.returns = false;
        }
    }
    let subject = format!("{id} {} summary by {}", side.id(Rules::Fide), review.engine()?.as_str());
    Some(LogEntry::about(&subject, at, LogEvent::Summary(Box::new(summary)), Evidence::default()))
}

/// Gives a review that has just begun what an earlier one found, and stores what it has found since. If it has just
/// ended, its summary is for the log.
pub fn store_review(analyst: &mut Analyst, game: &OpenGame, at: i64, cx: &mut Context) -> Option<LogEntry> {
    let reviewing = analyst.reviewing_mut()?;
    reviewing.recall(&cx.engine, |game| reviews::load(&cx.store, cx.profile.folder(), game));
    let review = reviewing.take_unstored()?;
    cx.register_profile();
    reviews::save(&cx.store, cx.profile.folder(), review);
    summary_entry(review, game, at, cx)
}
