//! The names of the openings that a beginner meets.

use super::lesson::Text;
use crate::notation::read_move;
use crate::rules::{Game, Position, Rules};
use std::collections::HashMap;
use std::sync::LazyLock;

/// No opening is looked for beyond so many positions of a game.
const POSITIONS_SEARCHED: usize = 30;

/// The moves of each opening, with its name.
fn listed() -> Vec<(String, Text)> {
    super::from_ron(include_str!("../../assets/openings.ron")).unwrap_or_default()
}

fn reached_by(moves: &str) -> Option<Position> {
    let mut position = Position::start(Rules::Fide);
    for word in moves.split(' ') {
        let mv = read_move(&position, word).ok()?;
        position = position.after(mv)?;
    }
    Some(position)
}

static NAMES: LazyLock<HashMap<u64, Text>> = LazyLock::new(|| {
    listed().into_iter().filter_map(|(moves, name)| Some((reached_by(&moves)?.key(), name))).collect()
});

/// That of the last named position in the game, by whatever order of moves it came about.
pub fn opening(game: &Game) -> Option<&'static Text> {
    let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
    positions.take(POSITIONS_SEARCHED).filter_map(|position| NAMES.get(&position.key())).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_is_a_position_of_its_own_with_three_names() {
        assert!(NAMES.len() >= 60 && NAMES.len() == listed().len());
        assert!(NAMES.values().all(|name| [&name.en, &name.hans, &name.hant].iter().all(|words| !words.is_empty())));
    }

    #[test]
    fn an_opening_is_known_by_another_order_of_moves() {
        let mut game = Game::new(Position::start(Rules::Fide));
        assert!(opening(&game).is_none());
        for word in "Nf3 Nc6 e4 e5 Bb5 h6 d3".split(' ') {
            game.replay(read_move(game.position(), word).unwrap());
        }
        assert_eq!(opening(&game).unwrap().en, "Ruy Lopez");
    }
}
