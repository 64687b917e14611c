//! Words for a board, and for how the game on it stands.

use super::{Msg, Texts, Worded, role_name, say};
use crate::activity::{BoardView, Face, Mark};
use crate::play::{Declared, Hold, Seat, ServerEnding, Table};
use crate::rules::{Outcome, Side};

const SPOKEN_MARKS: [Mark; 6] =
    [Mark::Shared, Mark::Gained, Mark::Lost, Mark::Target, Mark::ChosenEncoding, Mark::Hint];

/// Whose move it is, or how the game ended.
impl Worded for Table {
    fn words(&self, texts: &Texts) -> String {
        let game = self.game();
        let turn = self.turn();
        let side = |side: Side| texts.side(game.rules(), side);
        let forfeit = |msg: Msg, loser: Side| say!(texts, msg, loser = side(loser), winner = side(!loser));
        let is_drawn = self.outcome() == Some(Outcome::Draw);
        match self.declared() {
            Some(Declared::Resigned(loser)) if is_drawn => forfeit(Msg::DeclaredResignedDrawn, loser),
            Some(Declared::Resigned(loser)) => forfeit(Msg::DeclaredResigned, loser),
            Some(Declared::Flagged(loser)) if is_drawn => forfeit(Msg::DeclaredFlaggedDrawn, loser),
            Some(Declared::Flagged(loser)) => forfeit(Msg::DeclaredFlagged, loser),
            Some(Declared::Ruled(ending, winner)) => server_ending(self, ending, winner, texts),
            Some(Declared::Claimed) => say!(texts, Msg::DeclaredClaimed, reason = texts.of(game)),
            Some(Declared::Agreed) => say!(texts, Msg::DeclaredAgreed, reason = texts.of(game)),
            None if self.outcome().is_some() => texts.of(game),
            None if self.is_paused() => texts.get(Msg::GamePaused),
            None if self.hold() == Some(Hold::Examining) => texts.get(Msg::NoteJudging),
            None if self.seat(turn) != Seat::Person => say!(texts, Msg::GameThinking, side = side(turn)),
            None if game.position().in_check() => say!(texts, Msg::GameCheck, side = side(turn)),
            None => say!(texts, Msg::GameTurn, side = side(turn)),
        }
    }
}

fn server_ending(table: &Table, ending: ServerEnding, winner: Option<Side>, texts: &Texts) -> String {
    let game = table.game();
    let msg = match ending {
        ServerEnding::Board => return texts.of(game),
        ServerEnding::Drawn if game.status().is_over() => return texts.of(game),
        ServerEnding::Drawn if game.status().is_claimable() => Msg::DeclaredClaimed,
        ServerEnding::Drawn => Msg::DeclaredAgreed,
        ServerEnding::Resigned if winner.is_some() => Msg::DeclaredResigned,
        ServerEnding::Flagged if winner.is_some() => Msg::DeclaredFlagged,
        ServerEnding::Flagged => Msg::DeclaredFlaggedDrawn,
        ServerEnding::Left if winner.is_some() => Msg::DeclaredLeft,
        _ => Msg::DeclaredRuled,
    };
    let is_forfeit = matches!(ending, ServerEnding::Resigned | ServerEnding::Flagged | ServerEnding::Left);
    let loser = match winner {
        Some(winner) if is_forfeit => !winner,
        _ => table.turn(),
    };
    let side = |side: Side| texts.side(game.rules(), side);
    say!(texts, msg, loser = side(loser), winner = side(!loser), reason = texts.of(game))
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
            if !squares.is_empty()
                && let Some(name) = mark_name(mark)
            {
                sentences.push(format!("{}: {}.", texts.get(name), squares.join(" ")));
            }
        }
        for (from, to, _) in &self.arrows {
            sentences.push(format!("{}: {}{}.", texts.get(Msg::LegendArrow), from.name(rules), to.name(rules)));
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
                pieces.push(format!("{} {}", texts.get(role_name(rules, piece.role)), square.name(rules)));
            }
            Face::Down(owner) if owner == side => pieces.push(square.name(rules)),
            _ => {}
        }
    }
    format!("{}: {}.", texts.side(rules, side), pieces.join(", "))
}

/// What a legend calls the mark. Some marks need no name.
pub fn mark_name(mark: Mark) -> Option<Msg> {
    match mark {
        Mark::Last => Some(Msg::MarkLast),
        Mark::Shared => Some(Msg::MarkShared),
        Mark::Gained => Some(Msg::MarkGained),
        Mark::Lost => Some(Msg::MarkLost),
        Mark::Denied => Some(Msg::MarkDenied),
        Mark::Stopper => Some(Msg::MarkStopper),
        Mark::Edge => Some(Msg::MarkEdge),
        Mark::Target => Some(Msg::MarkTarget),
        Mark::ChosenEncoding => Some(Msg::MarkChosen),
        Mark::Hit => Some(Msg::MarkHit),
        Mark::Missed => Some(Msg::MarkMissed),
        Mark::Extra => Some(Msg::MarkExtra),
        Mark::Hint => Some(Msg::MarkHint),
        Mark::Guarded => Some(Msg::MarkGuarded),
        Mark::Attacked => Some(Msg::LegendAttacked),
        Mark::Hanging => Some(Msg::LegendHanging),
        Mark::Selected | Mark::Check | Mark::Legal | Mark::Culprit | Mark::Circle => None,
        Mark::Great | Mark::Best | Mark::Good | Mark::Inaccuracy | Mark::Mistake | Mark::Blunder => None,
    }
}
