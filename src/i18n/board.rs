//! Words for a board, and for how the game on it stands.

use super::{Texts, Worded, key_of, say};
use crate::activity::{BoardView, Face, Mark};
use crate::play::{Declared, Seat, ServerEnding, Table};
use crate::rules::{Outcome, Side};

const SPOKEN_MARKS: [Mark; 6] = [Mark::Shared, Mark::Gained, Mark::Lost, Mark::Target, Mark::Chosen, Mark::Hint];

/// Whose move it is, or how the game ended.
impl Worded for Table {
    fn words(&self, texts: &Texts) -> String {
        let game = self.game();
        let turn = self.turn();
        let side = |side: Side| texts.side(game.rules(), side);
        match self.declared() {
            Some(declared @ (Declared::Resigned(loser) | Declared::Flagged(loser))) => {
                let suffix = if self.outcome() == Some(Outcome::Draw) { "-drawn" } else { "" };
                let key = key_of("declared", declared) + suffix;
                say!(texts, &key, loser = side(loser), winner = side(!loser))
            }
            Some(Declared::Ruled(ending, winner)) => server_ending(self, ending, winner, texts),
            Some(declared) => say!(texts, &key_of("declared", declared), reason = texts.of(game)),
            None if self.outcome().is_some() => texts.of(game),
            None if self.is_paused() => texts.get("game-paused"),
            None if self.seat(turn) != Seat::Person => say!(texts, "game-thinking", side = side(turn)),
            None if game.position().in_check() => say!(texts, "game-check", side = side(turn)),
            None => say!(texts, "game-turn", side = side(turn)),
        }
    }
}

fn server_ending(table: &Table, ending: ServerEnding, winner: Option<Side>, texts: &Texts) -> String {
    let game = table.game();
    let key = match ending {
        ServerEnding::Board => return texts.of(game),
        ServerEnding::Drawn if game.status().is_over() => return texts.of(game),
        ServerEnding::Drawn if game.status().is_claimable() => "declared-claimed",
        ServerEnding::Drawn => "declared-agreed",
        ServerEnding::Resigned if winner.is_some() => "declared-resigned",
        ServerEnding::Flagged if winner.is_some() => "declared-flagged",
        ServerEnding::Flagged => "declared-flagged-drawn",
        ServerEnding::Left if winner.is_some() => "declared-left",
        _ => "declared-ruled",
    };
    let is_forfeit = matches!(ending, ServerEnding::Resigned | ServerEnding::Flagged | ServerEnding::Left);
    let loser = match winner {
        Some(winner) if is_forfeit => !winner,
        _ => table.turn(),
    };
    let side = |side: Side| texts.side(game.rules(), side);
    say!(texts, key, loser = side(loser), winner = side(!loser), reason = texts.of(game))
}

/// A board for those who cannot see it: each side's pieces, and any squares that are marked out.
impl Worded for BoardView {
    fn words(&self, texts: &Texts) -> String {
        let rules = self.rules;
        let mut sentences = Vec::new();
        for side in Side::BOTH {
            sentences.push(army(self, side, texts));
        }
        for mark in SPOKEN_MARKS {
            let marked = self.marks.iter().filter(|(_, found)| *found == mark);
            let squares: Vec<String> = marked.map(|(square, _)| square.name(rules)).collect();
            if !squares.is_empty() {
                sentences.push(format!("{}: {}.", texts.get(&key_of("mark", mark)), squares.join(" ")));
            }
        }
        for (from, to, _) in &self.arrows {
            sentences.push(format!("{}: {}{}.", texts.get("legend-arrow"), from.name(rules), to.name(rules)));
        }
        sentences.join(" ")
    }
}

/// Of a piece that lies face down, only the square is named.
fn army(view: &BoardView, side: Side, texts: &Texts) -> String {
    let rules = view.rules;
    let mut pieces = Vec::new();
    for &(square, face) in &view.pieces {
        match face {
            Face::Up(piece) if piece.side == side => {
                pieces.push(format!("{} {}", texts.get(&key_of(rules.id(), piece.role)), square.name(rules)));
            }
            Face::Down(owner) if owner == side => pieces.push(square.name(rules)),
            _ => {}
        }
    }
    format!("{}: {}.", texts.side(rules, side), pieces.join(", "))
}
