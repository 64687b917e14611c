//! The names of the openings that a beginner meets.

use super::lesson::Text;
use crate::coach::book::{OPENINGS, positions_of};
use crate::rules::Game;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

/// No opening is looked for beyond so many positions of a game.
const POSITIONS_SEARCHED: usize = 30;

#[derive(Deserialize)]
struct NamedOpening {
    name: Text,
    /// The last position of each has the name.
    lines: Vec<String>,
}

fn listed() -> Vec<NamedOpening> {
    super::from_ron(OPENINGS).unwrap_or_default()
}

static NAMES: LazyLock<HashMap<u64, Text>> = LazyLock::new(|| {
    let mut names = HashMap::new();
    for NamedOpening { name, lines } in listed() {
        let ends = lines.iter().filter_map(|line| positions_of(line)?.pop());
        names.extend(ends.map(|position| (position.key(), name.clone())));
    }
    names
});

/// That of the last named position in the game, by whatever order of moves it came about.
pub fn opening(game: &Game) -> Option<&'static Text> {
    let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
    positions.take(POSITIONS_SEARCHED).filter_map(|position| NAMES.get(&position.key())).last()
}

/// By its English name.
pub fn named(english: &str) -> Option<&'static Text> {
    NAMES.values().find(|name| name.en == english)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, Rules};
    use crate::testing::game;

    #[test]
    fn every_named_line_ends_in_a_position_of_its_own_with_three_names() {
        let lines: usize = listed().iter().map(|opening| opening.lines.len()).sum();
        assert!(NAMES.len() >= 300 && NAMES.len() == lines);
        assert!(NAMES.values().all(|name| [&name.en, &name.hans, &name.hant].iter().all(|words| !words.is_empty())));
    }

    #[test]
    fn an_opening_is_known_by_another_order_of_moves() {
        let name = |moves| opening(&game(Position::start(Rules::Fide), moves)).map(|name| name.en.as_str());
        assert_eq!(name(""), None);
        assert_eq!(name("Nf3 Nc6 e4 e5 Bb5 h6 d3"), Some("Ruy Lopez"));
        assert_eq!(name("d4 e6 e4 d5"), Some("French Defence"));
    }
}
