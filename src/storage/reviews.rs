//! A game's review as a file. Only the searches are stored, so the words are always those of today's coach. The file is
//! named by the game's moves, so it is found again however the game was played, pasted or opened.

use super::games::is_safe_id;
use super::{Store, Unreadable, profile_path};
use crate::coach::{Evaluation, Review, Scrutiny, StoredReview};
use crate::engine::EngineName;
use crate::learner::digest;
use crate::notation::{fen, read_move};
use crate::rules::{Game, Move, Position, Rules};
use crate::search::{is_ending, on_stockfish_scale};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct ReviewFile {
    #[serde(default)]
    format: u32,
    #[serde(default = "EngineName::built_in")]
    engine: EngineName,
    /// Each position's score for the mover, its line, and how hard it was looked at.
    #[serde(rename = "outlooks")]
    evaluations: Vec<(i32, String, Scrutiny)>,
}

fn write_line(line: &[Move]) -> String {
    line.iter().map(|mv| mv.name(Rules::Fide)).collect::<Vec<_>>().join(" ")
}

fn read_line(start: &Position, text: &str) -> Option<Vec<Move>> {
    let mut position = start.clone();
    let mut line = Vec::new();
    for word in text.split_whitespace() {
        let mv = read_move(&position, word).ok()?;
        position = position.after(mv)?;
        line.push(mv);
    }
    Some(line)
}

fn file_named(folder: &str, name: &str) -> String {
    profile_path(folder, &format!("reviews/{name}.ron"))
}

fn file(folder: &str, game: &Game) -> String {
    let start = game.plies().next().map_or(game.position(), |(start, _)| start);
    file_named(folder, &digest(format!("{} {}", fen::write(start), write_line(game.moves())).as_bytes()))
}

pub fn exists(store: &Store, folder: &str, game: &Game) -> bool {
    matches!(store.size(&file(folder, game)), Ok(1..))
}

/// As far as they can be read and fit the game. The rest is searched again.
pub fn load(store: &Store, folder: &str, game: &Game) -> Option<StoredReview> {
    let stored: ReviewFile = store.load(&file(folder, game), FORMAT).ok()??;
    let is_format_1 = stored.format < 2;
    let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
    let mut evaluations = Vec::new();
    for (position, (score, text, scrutiny)) in positions.zip(stored.evaluations) {
        let Some(line) = read_line(position, &text) else { break };
        // Format 1 has our search's own scale, and knows no endings.
        if score.unsigned_abs() > 100_000 || (is_format_1 && is_ending(position)) {
            break;
        }
        let score = if is_format_1 { on_stockfish_scale(score) } else { score };
        evaluations.push(Evaluation { score, line, scrutiny });
    }
    Some(StoredReview { engine: stored.engine, evaluations })
}

pub fn save(store: &Store, folder: &str, review: &Review) {
    let Some(engine) = review.engine().cloned() else { return };
    let row = |evaluation: &Evaluation| (evaluation.score, write_line(&evaluation.line), evaluation.scrutiny);
    let evaluations = review.evaluations().iter().map(row).collect();
    store.save(&file(folder, review.game()), &ReviewFile { format: FORMAT, engine, evaluations });
}

/// Their texts by their names.
pub(super) fn load_all(store: &Store, folder: &str) -> Result<BTreeMap<String, String>, Unreadable> {
    let mut texts = BTreeMap::new();
    for name in store.list(&profile_path(folder, "reviews"))? {
        if let Some(name) = name.strip_suffix(".ron")
            && let Some(text) = store.read_text(&file_named(folder, name))?
        {
            texts.insert(name.to_owned(), text);
        }
    }
    Ok(texts)
}

/// A review that is here stays, finished or not.
pub(super) fn merge(store: &Store, folder: &str, incoming: &BTreeMap<String, String>) -> Result<(), Unreadable> {
    for (name, text) in incoming {
        if is_safe_id(name) && store.size(&file_named(folder, name))? == 0 {
            store.write(&file_named(folder, name), text.clone().into_bytes());
        }
    }
    Ok(())
}
