//! The boards, squares and moves that a lesson file writes as text.

use super::Scene;
use super::fault::{LessonFlaw, check_count};
use crate::notation::{FenError, fen, read_move};
use crate::rules::{Diagram, Game, Move, Position, Rules, Square};

const MOST_BOARDS: usize = 2;
const MOST_PLIES: usize = 400;
/// What parts a board's starting position from the moves that follow it.
const MOVES_KEYWORD: &str = " moves ";

pub fn read_square(diagram: &Diagram, name: &str) -> Result<Square, LessonFlaw> {
    Square::parse(diagram.rules, name.trim()).ok_or_else(|| LessonFlaw::BadSquare(name.to_owned()))
}

pub fn read_squares(diagram: &Diagram, names: &[String]) -> Result<Vec<Square>, LessonFlaw> {
    names.iter().map(|name| read_square(diagram, name)).collect()
}

pub fn read_occupied_square(diagram: &Diagram, name: &str) -> Result<Square, LessonFlaw> {
    let square = read_square(diagram, name)?;
    if diagram.at(square).is_none() {
        return Err(LessonFlaw::NoPiece(name.to_owned()));
    }
    Ok(square)
}

pub fn read_scenes(boards: &[String]) -> Result<Vec<Scene>, LessonFlaw> {
    check_count("boards", boards.len().max(1), MOST_BOARDS)?;
    boards.iter().map(|board| read_scene(board)).collect()
}

/// A scene may be an impossible position, as long as no moves are played from it.
pub fn read_scene(board: &str) -> Result<Scene, LessonFlaw> {
    match read_game(board) {
        Ok(game) => Ok(Scene::from(game)),
        Err(LessonFlaw::Fen(FenError::Impossible(..))) if !board.contains(MOVES_KEYWORD) => {
            Ok(Scene { diagram: fen::diagram(board).map_err(LessonFlaw::Fen)?, game: None })
        }
        Err(flaw) => Err(flaw),
    }
}

/// A FEN, `fide` or `xiangqi`, and after ` moves ` the moves that lead to the position meant.
pub fn read_game(board: &str) -> Result<Game, LessonFlaw> {
    let (start, moves) = board.split_once(MOVES_KEYWORD).unwrap_or((board, ""));
    let named_rules = [Rules::Fide, Rules::Xiangqi].into_iter().find(|rules| rules.id() == start.trim());
    let position = match named_rules {
        Some(rules) => Position::start(rules),
        None => fen::position(start).map_err(LessonFlaw::Fen)?,
    };
    let mut game = Game::new(position);
    play_moves(&mut game, moves)?;
    Ok(game)
}

/// A game that is not over.
pub fn read_live_game(board: &str) -> Result<Game, LessonFlaw> {
    let game = read_game(board)?;
    if game.status().is_over() {
        return Err(LessonFlaw::GameOver);
    }
    Ok(game)
}

pub fn read_live_fide_game(board: &str) -> Result<Game, LessonFlaw> {
    let game = read_live_game(board)?;
    if game.rules() != Rules::Fide {
        return Err(LessonFlaw::WrongGame(Rules::Fide));
    }
    Ok(game)
}

/// Moves that go on from where the game stands.
pub fn read_line(game: &Game, moves: &str) -> Result<Vec<Move>, LessonFlaw> {
    play_moves(&mut game.clone(), moves)
}

fn play_moves(game: &mut Game, moves: &str) -> Result<Vec<Move>, LessonFlaw> {
    check_count("moves", moves.split_whitespace().count().max(1), MOST_PLIES)?;
    let mut line = Vec::new();
    for word in moves.split_whitespace() {
        let position = game.position();
        let mv = read_move(position, word)
            .map_err(|error| LessonFlaw::Move(word.to_owned(), error, Box::new(position.diagram())))?;
        game.play(mv).map_err(|_| LessonFlaw::GameOver)?;
        line.push(mv);
    }
    Ok(line)
}
