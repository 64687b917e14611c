//! `games` and `library`: the games of a PGN file, or of a profile, one at a time.

use super::output::Output;
use crate::i18n::say;
use crate::notation::{Record, fen, pgn};
use crate::rules::{Move, Outcome, Rules};
use crate::storage::games::SavedGame;
use crate::trainer::Trainer;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A file with its length, or for `-` standard input.
pub fn open(path: &Path, out: &mut Output) -> Option<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Some((Box::new(std::io::stdin()), 0));
    }
    match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
        Ok((length, file)) => Some((Box::new(file), length)),
        Err(error) => {
            let cause = say!(out.texts, "pgn-io", text = error.to_string());
            out.bad(&say!(out.texts, "fault-at", place = path.display().to_string(), cause = cause), json!({}));
            None
        }
    }
}

pub fn run(path: &Path, as_pgn: bool, out: &mut Output) {
    let Some((file, length)) = open(path, out) else { return };
    out.json &= !as_pgn;
    let file = out.progress_bar(length).wrap_read(file);
    for (number, game) in (1..).zip(pgn::Reader::decoding(file, out.encoding)) {
        match game {
            Ok(record) if as_pgn => out.print(&pgn::write_standard(&record)),
            Ok(record) => describe(number, &record, None, out),
            Err(error) => out.bad(&out.texts.of(&error), json!({"number": error.game, "line": error.line})),
        }
    }
}

pub fn library(trainer: &mut Trainer, out: &mut Output) {
    let mut number = 0;
    for listing in trainer.library().filter(|listing| listing.is_shown()) {
        if let Some(saved) = trainer.saved_game(listing)
            && let Some(record) = saved.record()
        {
            number += 1;
            describe(number, &record, Some(&saved), out);
        }
    }
    out.remarks(&trainer.take_notices());
}

#[derive(Serialize)]
struct Kept<'a> {
    clocks: Option<[f64; 2]>,
    in_progress: bool,
    title: Option<&'a str>,
}

/// Written without the copies that a `json!` value would make of every move and tag.
#[derive(Serialize)]
struct Summary<'a> {
    fen: String,
    game: Rules,
    moves: Names<'a>,
    number: usize,
    plies: usize,
    status: &'static str,
    tags: BTreeMap<&'a str, &'a str>,
    winner: Option<&'static str>,
    #[serde(flatten)]
    kept: Option<Kept<'a>>,
}

struct Names<'a>(Rules, &'a [Move]);

impl Serialize for Names<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|mv| mv.name(self.0)))
    }
}

fn describe(number: usize, record: &Record, saved: Option<&SavedGame>, out: &mut Output) {
    let game = record.game_at(record.main_end());
    let (rules, status, plies) = (game.rules(), game.status(), game.moves().len());
    let mut tags: BTreeMap<&str, &str> =
        record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    let kept = saved.map(|saved| {
        tags.insert("Result", Outcome::token(record.result));
        Kept {
            clocks: saved.standing.clocks.map(|left| left.map(|milliseconds| milliseconds as f64 / 1000.0)),
            in_progress: saved.is_in_progress(record),
            title: Some(saved.title.as_str()).filter(|title| !title.is_empty()),
        }
    });
    let object = Summary {
        fen: fen::write(game.position()),
        game: rules,
        moves: Names(rules, game.moves()),
        number,
        plies,
        status: status.id(),
        tags,
        kept,
        winner: status.winner().map(|side| side.id(rules)),
    };
    out.item(object, |t| {
        let state = match saved {
            Some(saved) if saved.is_in_progress(record) => t.get("library-in-progress"),
            // The rules alone would call a resigned game unfinished.
            Some(_) if !status.is_over() => String::new(),
            _ => t.status(rules, status),
        };
        format!("{number}. {}  {}", record.caption(), say!(t, "cli-game", plies = plies, status = state).trim_end())
    });
}
