//! The moves that a step's file lists: a line to find, the other sound moves, and the tempting wrong ones.

use super::board::{read_line, read_live_fide_game};
use super::fault::LessonFlaw;
use super::file::check_text;
use super::{Aim, Drill, MovePurpose, OtherMoves, Solution, TemptingMoves, Text};
use crate::rules::{Game, Move};
use serde::Deserialize;

/// Each has moves with spaces between them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OtherMovesFile {
    good: String,
    fair: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TemptingFile {
    #[serde(default)]
    after: String,
    moves: String,
    why: Text,
}

impl TemptingFile {
    pub fn compile(self, drill: &Drill) -> Result<TemptingMoves, LessonFlaw> {
        let Drill::Play(start, _) = drill else { return Err(LessonFlaw::TemptingWithoutMoves) };
        check_text("why", &self.why)?;
        let after = read_line(start, &self.after)?;
        let mut game = start.clone();
        for &mv in &after {
            game.replay(mv);
        }
        let moves = read_choices(&game, self.moves.split_whitespace())?;
        if moves.is_empty() {
            return Err(LessonFlaw::Empty("moves"));
        }
        Ok(TemptingMoves { after, moves, why: self.why })
    }
}

/// Each of the words as a move in the game's present position.
fn read_choices<'a>(game: &Game, words: impl Iterator<Item = &'a str>) -> Result<Vec<Move>, LessonFlaw> {
    let mut moves = Vec::new();
    for word in words {
        moves.extend(read_line(game, word)?);
    }
    Ok(moves)
}

fn read_others(start: &Game, line: &[Move], turns: &[OtherMovesFile]) -> Result<Vec<OtherMoves>, LessonFlaw> {
    if !turns.is_empty() && turns.len() != line.len().div_ceil(2) {
        return Err(LessonFlaw::OthersForEachTurn(line.len().div_ceil(2)));
    }
    let mut game = start.clone();
    let mut others = Vec::new();
    for (turn, pair) in turns.iter().zip(line.chunks(2)) {
        let good = read_choices(&game, turn.good.split_whitespace())?;
        let fair = read_choices(&game, turn.fair.split_whitespace())?;
        others.push(OtherMoves { good, fair });
        for &mv in pair {
            game.replay(mv);
        }
    }
    Ok(others)
}

pub fn best_move_drill(
    board: &str,
    moves: &str,
    other_keys: &[String],
    turns: &[OtherMovesFile],
    purpose: MovePurpose,
) -> Result<Drill, LessonFlaw> {
    let game = read_live_fide_game(board)?;
    let line = read_line(&game, moves)?;
    if line.is_empty() {
        return Err(LessonFlaw::Empty("moves"));
    }
    let also = read_choices(&game, other_keys.iter().map(String::as_str))?;
    let others = read_others(&game, &line, turns)?;
    Ok(Drill::Play(game, Aim::Best(Solution { line, also, others, purpose })))
}
