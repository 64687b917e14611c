//! What a game adds to the log: its result, what its moves show, and the mistakes that its review finds. Each entry
//! takes its id from the game, so whatever a kill or a new game has cut short can be made up for later, and counts once.

use super::context::Context;
use crate::activity::sandbox::{Sandbox, Setup};
use crate::activity::{Analyst, JudgedMove};
use crate::coach::{Cause, Finding, Lapse, Review};
use crate::content::lesson::StepName;
use crate::learner::{Evidence, LogEntry, LogEvent, Mistake};
use crate::notation::fen;
use crate::rules::{Outcome, Rules, Side};
use crate::storage::games::{OpenGame, SavedGame, move_subject};
use crate::storage::reviews;

pub fn review_subject(id: &str) -> String {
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
pub fn move_entries(saved: &SavedGame, rules: Rules, judged: Vec<JudgedMove>, at: i64) -> Vec<LogEntry> {
    let mut entries = Vec::new();
    for JudgedMove { side, line, evidence } in judged {
        if saved.setup.is_some_and(|setup| setup.counts(rules, side)) {
            entries.push(LogEntry::about(&move_subject(saved.seed, rules, &line), at, LogEvent::Game, evidence));
        }
    }
    entries
}

/// What a finished review says of the side that the learner played.
fn mistakes_in(review: &Review, side: Side, against: String) -> LogEvent {
    let own_remarks = review.remarks().iter().filter(|remark| remark.before.turn() == side);
    let findings = own_remarks.filter_map(|remark| remark.finding.as_ref());
    let causes = findings.filter_map(Finding::cause).map(Cause::id).collect();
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
pub fn store_review(analyst: &mut Analyst, game: &OpenGame, at: i64, cx: &mut Context) -> Option<LogEntry> {
    analyst.recall(&cx.engine, |game| reviews::load(&cx.store, cx.profile.folder(), game));
    let review = analyst.take_unstored()?;
    cx.register_profile();
    reviews::save(&cx.store, cx.profile.folder(), review);
    let side = game.saved.setup.and_then(Setup::own_side)?;
    let table = game.saved.table()?;
    if !review.is_done() || table.outcome().is_none() || table.game().moves() != review.game().moves() {
        return None;
    }
    let event = mistakes_in(review, side, table.record().player(!side).unwrap_or_default());
    Some(LogEntry::about(&review_subject(game.id()?), at, event, Evidence::default()))
}
