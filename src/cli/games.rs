//! `games` and `library`: the games of a PGN file, or of a profile, one at a time.

use super::input::open_file;
use super::output::Output;
use super::session;
use crate::i18n::{Msg, say};
use crate::notation::{Record, fen, pgn};
use crate::rules::{Move, Outcome, Rules};
use crate::storage::games::SavedGame;
use crate::trainer::Trainer;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

pub fn run(path: &Path, as_pgn: bool, out: &mut Output) {
    let Some(file) = open_file(path, out) else { return };
    if as_pgn {
        out.json = false;
    }
    let reader = out.progress_bar(file.length).wrap_read(file.reader);
    for (number, game) in (1..).zip(pgn::Reader::decoding(reader, out.encoding)) {
        match game {
            Ok(record) if as_pgn => out.print(&pgn::write_standard(&record)),
            Ok(record) => describe(number, &record, None, out),
            Err(error) => out.error_at(&out.texts.of(&error), json!({"number": error.game, "line": error.line})),
        }
    }
}

pub fn library(trainer: &mut Trainer, out: &mut Output) {
    let mut number = 0;
    for listing in trainer.games().library().filter(|listing| listing.is_shown()) {
        if let Some(saved) = trainer.games().saved_game(listing)
            && let Some(record) = saved.record()
        {
            number += 1;
            describe(number, &record, Some(&saved), out);
        }
    }
    session::print_notices(trainer, out);
}

/// The fields that only a game of the library has.
#[derive(Serialize)]
struct LibraryFields<'a> {
    /// In seconds.
    clocks: Option<[f64; 2]>,
    in_progress: bool,
    side: Option<&'static str>,
    title: Option<&'a str>,
}

/// Written without the copies that a `json!` value would make of every move and tag.
#[derive(Serialize)]
struct GameJson<'a> {
    fen: String,
    game: Rules,
    moves: MoveNames<'a>,
    number: usize,
    plies: usize,
    status: &'static str,
    tags: BTreeMap<&'a str, &'a str>,
    winner: Option<&'static str>,
    #[serde(flatten)]
    library: Option<LibraryFields<'a>>,
}

struct MoveNames<'a> {
    rules: Rules,
    moves: &'a [Move],
}

impl Serialize for MoveNames<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.moves.iter().map(|mv| mv.name(self.rules)))
    }
}

fn describe(number: usize, record: &Record, saved: Option<&SavedGame>, out: &mut Output) {
    let game = record.game_at(record.main_end());
    let rules = game.rules();
    let status = game.status();
    let plies = game.moves().len();
    let mut tags: BTreeMap<&str, &str> =
        record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    if saved.is_some() {
        tags.insert("Result", Outcome::token(record.result));
    }
    let library = saved.map(|saved| LibraryFields {
        clocks: saved.standing.clocks.map(|left| left.map(|milliseconds| milliseconds as f64 / 1000.0)),
        in_progress: saved.is_in_progress(record),
        side: saved.own_side().map(|side| side.id(Rules::Fide)),
        title: Some(saved.title.as_str()).filter(|title| !title.is_empty()),
    });
    let object = GameJson {
        fen: fen::write(game.position()),
        game: rules,
        moves: MoveNames { rules, moves: game.moves() },
        number,
        plies,
        status: status.id(),
        tags,
        library,
        winner: status.winner().map(|side| side.id(rules)),
    };
    out.item(object, |texts| {
        let state = match saved {
            Some(saved) if saved.is_in_progress(record) => texts.get(Msg::LibraryInProgress),
            // The rules alone would call a resigned game unfinished.
            Some(_) if !status.is_over() => String::new(),
            _ => texts.status(rules, status),
        };
        format!(
            "{number}. {}  {}",
            record.caption(),
            say!(texts, Msg::CliGame, plies = plies, status = state).trim_end()
        )
    });
}
