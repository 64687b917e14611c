//! `library add` and `insights`: the learner's games from elsewhere, and what loses them.

use super::input::open_file;
use super::output::Output;
use super::review_pool::{FinishedReview, ReviewPool};
use super::session;
use crate::content::skills;
use crate::i18n::{Msg, say};
use crate::notation::{Limit, Record, pgn};
use crate::trainer::{AnalysisCommand, Trainer};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum LibraryCommand {
    /// Keep the games of a PGN file, and review the learner's; `-` reads standard input
    Add {
        file: PathBuf,
        /// The learner's name in the file. It is remembered
        #[arg(long = "as", value_name = "NAME")]
        name: Option<String>,
    },
}

/// `None` if the file is refused whole.
pub fn read_games(path: &Path, out: &mut Output) -> Option<Vec<Record>> {
    let file = open_file(path, out)?;
    let mut records = Vec::new();
    for game in pgn::Reader::decoding(file.reader, out.encoding) {
        match game {
            Ok(record) => records.push(record),
            Err(error) => out.error_at(&out.texts.of(&error), json!({"number": error.game, "line": error.line})),
        }
        if let Err(limit) = Limit::AddedGames.check(records.len()) {
            out.error(&out.texts.of(&limit));
            return None;
        }
    }
    Some(records)
}

/// On every core, the newest first. Each review is stored as it ends, so a run that is stopped loses none.
fn review_own_games(trainer: &mut Trainer, out: &mut Output) {
    let own_games = trainer.own_games();
    let pool = ReviewPool::new(trainer.engine().choice());
    let mut under_review = Vec::new();
    for listing in own_games.unreviewed() {
        if let Some(game) = own_games.game_to_review(&listing.id) {
            under_review.push((listing.id.clone(), pool.review(game)));
        }
    }
    let bar = out.progress_bar(under_review.len() as u64);
    let mut first_fault = None;
    for (id, finished) in bar.wrap_iter(under_review.into_iter()) {
        let FinishedReview { review, fault } = finished.recv().expect("a review's thread has panicked");
        first_fault = first_fault.or(fault);
        if let Some(searches) = review.into_stored() {
            trainer.act(AnalysisCommand::TakeReview(id, searches));
        }
    }
    bar.finish_and_clear();
    if let Some(fault) = first_fault {
        out.remark(&out.texts.judge_replaced(&fault));
    }
    session::print_notices(trainer, out);
}

pub fn add(path: &Path, name: Option<&str>, trainer: &mut Trainer, out: &mut Output) {
    let Some(records) = read_games(path, out) else { return };
    trainer.act(AnalysisCommand::AddGames(records, name.map(str::to_owned)));
    review_own_games(trainer, out);
    if !session::save(trainer, out) {
        return;
    }
    let import = trainer.analysis().added_games();
    if import.mine == 0
        && let Some(name) = name
    {
        out.remark(&say!(out.texts, Msg::LibraryNoSuchName, name = name));
    }
    let counts = json!({"added": import.added(), "duplicates": import.duplicates, "mine": import.mine});
    out.item(counts, |texts| {
        say!(texts, Msg::LibraryAdded, added = import.added(), duplicates = import.duplicates, mine = import.mine)
    });
}

pub fn insights(trainer: &mut Trainer, out: &mut Output) {
    if trainer.own_games().unreviewed().next().is_some() {
        review_own_games(trainer, out);
        session::save(trainer, out);
    }
    let outlook = trainer.outlook();
    let insights = &outlook.insights;
    if !out.json && insights.patterns().next().is_none() {
        out.remark(&out.texts.too_few_games(insights));
    }
    for insight in &insights.causes {
        let skill = skills::drill_against(insight.cause);
        let object = json!({
            "cause": insight.cause.id(),
            "count": insight.occurrences.len(),
            "games": insight.games,
            "lost": insight.lost,
            "skill": skill,
        });
        out.item(object, |texts| format!("{}  {}", texts.of(&insight.cause), texts.frequency(insight, insights)));
    }
}
