//! The words of UCI: a query as commands, and an engine's transcript as lines.

use super::query::{EngineAnswer, EngineFault, EngineName, EngineQuery, HIGHEST_ESTIMATE, ScoredLine};
use crate::notation::fen;
use crate::rules::{Move, Position, Rules};
use crate::search::mate_score;

const MOST_PV_MOVES: usize = 16;
const MOST_MATE_MOVES: i32 = 60;
const MOST_NAME_CHARS: usize = 60;
const MOST_QUOTED_CHARS: usize = 20;
const NAMELESS: &str = "UCI";

fn names(moves: &[Move]) -> String {
    moves.iter().map(|mv| format!(" {}", mv.name(Rules::Fide))).collect()
}

pub fn position_command(query: &EngineQuery) -> String {
    let game = query.game_as_told();
    match game.plies().next() {
        Some((start, _)) => format!("position fen {} moves{}", fen::write(start), names(game.moves())),
        None => format!("position fen {}", fen::write(game.position())),
    }
}

pub fn search_commands(query: &EngineQuery) -> String {
    let among = query.among.as_ref().map(|moves| format!(" searchmoves{}", names(moves))).unwrap_or_default();
    format!("{}\ngo {}{among}", position_command(query), query.effort.uci_limits())
}

fn legal_move(position: &Position, word: &str) -> Option<Move> {
    position.moves().into_iter().find(|mv| mv.name(Rules::Fide) == word)
}

/// `words` are those after `bestmove`.
pub fn read_best_move(position: &Position, words: &str) -> Result<Move, EngineFault> {
    let word = words.split_whitespace().next().unwrap_or_default();
    legal_move(position, word).ok_or_else(|| illegal(word))
}

fn illegal(words: &str) -> EngineFault {
    EngineFault::Illegal(words.chars().take(MOST_QUOTED_CHARS).collect())
}

fn read_info(position: &Position, info: &str) -> Option<ScoredLine> {
    let words: Vec<&str> = info.split_whitespace().collect();
    let after = |name: &str| words.iter().position(|&word| word == name).map(|at| &words[at + 1..]);
    let score = match after("score")? {
        ["cp", value, ..] => value.parse::<i32>().ok()?.clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE),
        ["mate", value, ..] => match value.parse::<i32>().ok()?.clamp(-MOST_MATE_MOVES, MOST_MATE_MOVES) {
            moves @ 1.. => mate_score(2 * moves - 1),
            moves => -mate_score(-2 * moves),
        },
        _ => return None,
    };
    let mut position = position.clone();
    let mut line = Vec::new();
    for word in after("pv")?.iter().take(MOST_PV_MOVES) {
        let Some(mv) = legal_move(&position, word) else { break };
        position = position.after(mv)?;
        line.push(mv);
    }
    if line.is_empty() { None } else { Some(ScoredLine { score, line }) }
}

/// A transcript has the engine's `id name`, and for each search its last whole `info` and its `bestmove`.
pub fn read_transcript(transcript: &str, queries: &[EngineQuery]) -> Result<EngineAnswer, EngineFault> {
    let mut name = NAMELESS;
    let mut info = "";
    let mut lines = Vec::new();
    for text in transcript.lines() {
        if let Some(rest) = text.strip_prefix("id name ") {
            name = rest.trim();
        } else if let Some(rest) = text.strip_prefix("info ") {
            info = rest;
        } else if let Some(rest) = text.strip_prefix("bestmove")
            && let Some(query) = queries.get(lines.len())
        {
            let position = query.game.position();
            read_best_move(position, rest)?;
            lines.push(read_info(position, std::mem::take(&mut info)).ok_or_else(|| illegal(text))?);
        }
    }
    if lines.len() < queries.len() {
        return Err(EngineFault::Crashed);
    }
    let name = name.chars().filter(|letter| !letter.is_control()).take(MOST_NAME_CHARS).collect();
    Ok(EngineAnswer { engine: EngineName(name), lines })
}
