//! What the unit tests share.

use crate::notation::{fen, read_move};
use crate::rules::{Game, Move, Position, Rules};
use std::path::PathBuf;

pub fn position(text: &str) -> Position {
    fen::position(text).unwrap()
}

pub fn mv(position: &Position, text: &str) -> Move {
    read_move(position, text).unwrap()
}

pub fn game(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    for word in moves.split_whitespace() {
        assert!(game.replay(mv(game.position(), word)));
    }
    game
}

/// A seeded game of random legal moves.
pub fn random_game(rules: Rules, seed: u64, plies: usize) -> Game {
    let mut game = Game::new(Position::start(rules));
    let mut random = fastrand::Rng::with_seed(seed);
    while let Some(mv) = random.choice(game.position().moves())
        && game.moves().len() < plies
    {
        game.replay(mv);
    }
    game
}

/// A file of the outside data, for the ignored tests named `corpus_…`.
pub fn corpus(name: &str) -> PathBuf {
    let folder = std::env::var_os("XINGHUA_CORPUS").expect("XINGHUA_CORPUS names the folder of outside data");
    PathBuf::from(folder).join(name)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2005);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// One of the scripts in `tests/engines`.
pub fn fake_engine(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/engines").join(name)
}
