//! `fit-moves`: fits the opponents' move model to a table of people's games.

use super::output::Output;
use crate::notation::read_move;
use crate::rules::{Game, Position, Rules};
use crate::search::fit::{Example, agreement, examples, fit};
use serde::Deserialize;
use serde_json::json;
use std::error::Error;
use std::ops::Range;
use std::path::Path;

/// Of every ten games, the first is left for the benchmarks, the second checks the fit, and eight are fitted.
const FOLDS: usize = 10;
const VALIDATION_FOLDS: Range<usize> = 1..2;
const TRAINING_FOLDS: Range<usize> = 2..FOLDS;

#[derive(Deserialize)]
struct GameRow {
    white_rating: u16,
    black_rating: u16,
    moves: String,
}

fn examples_in(row: &GameRow) -> Vec<Example> {
    let mut game = Game::new(Position::start(Rules::Fide));
    for word in row.moves.split_whitespace() {
        let Ok(mv) = read_move(game.position(), word) else { break };
        game.replay(mv);
    }
    examples(&game, [row.white_rating, row.black_rating])
}

fn examples_in_folds(rows: &[GameRow], folds: Range<usize>) -> Vec<Example> {
    let mut found = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if folds.contains(&(index % FOLDS)) {
            found.extend(examples_in(row));
        }
    }
    found
}

struct FitReport {
    positions: usize,
    agreement: f64,
}

fn fit_file(games: &Path, model: &Path) -> Result<FitReport, Box<dyn Error>> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(games)?;
    let rows: Vec<GameRow> = reader.deserialize().collect::<Result<_, _>>()?;
    let training = examples_in_folds(&rows, TRAINING_FOLDS);
    let positions = training.len();
    let bytes = fit(training);
    std::fs::write(model, &bytes)?;
    let validation = examples_in_folds(&rows, VALIDATION_FOLDS);
    Ok(FitReport { positions, agreement: agreement(&bytes, &validation) })
}

pub fn run(games: &Path, model: &Path, out: &mut Output) {
    match fit_file(games, model) {
        Ok(report) => {
            let figures = json!({"positions": report.positions, "agreement": report.agreement});
            out.item(&figures, |_| figures.to_string());
        }
        Err(error) => out.error(&error.to_string()),
    }
}
