//! Words for pieces, refusals, results and differences.

use super::{Texts, Worded, key_of, say};
use crate::rules::{
    CastlingBar, Diagram, Difference, Differences, Game, Move, Refusal, Role, Rules, Side, Square, Status, eyes,
};

impl Texts {
    pub fn side(&self, rules: Rules, side: Side) -> String {
        self.get(&format!("side-{}", side.id(rules)))
    }

    pub fn piece(&self, rules: Rules, role: Role) -> String {
        let set = if role == Role::Cannon {
            "xiangqi"
        } else if rules == Rules::Fide && self.discs {
            "disc"
        } else {
            rules.id()
        };
        self.get(&key_of(set, role))
    }

    /// "knight on f3". XiangQi players have no names for points, so there the piece is only named, and marked.
    pub fn piece_at(&self, diagram: &Diagram, square: Square) -> String {
        let piece = self.piece(diagram.rules, diagram.role_at(square).unwrap_or(Role::Soldier));
        if diagram.rules == Rules::Xiangqi {
            piece
        } else {
            say!(self, "piece-at", piece = piece, square = square.name(Rules::Fide))
        }
    }

    /// The rule in both games, in a sentence or two.
    pub fn contrast(&self, difference: Difference) -> String {
        self.get(&format!("contrast-{}", difference.id()))
    }

    pub fn habit(&self, habits: Differences) -> String {
        habits.chief().map(|habit| say!(self, "habit", contrast = self.contrast(habit))).unwrap_or_default()
    }

    pub fn refusal(&self, diagram: &Diagram, mv: Move, refusal: Refusal) -> String {
        let rules = diagram.rules;
        let key = match refusal {
            Refusal::Castling(bar) => key_of("castling", bar),
            Refusal::Shape(role) => key_of(&format!("shape-{}", rules.id()), role),
            Refusal::SoldierSideways | Refusal::SoldierBackward => {
                format!("{}-{}", key_of("refusal", refusal), rules.id())
            }
            _ => key_of("refusal", refusal),
        };
        let culprit = if let Refusal::OwnPiece(at) = refusal { Some(at) } else { refusal.culprit() };
        let square = if let Refusal::Castling(CastlingBar::Crosses(_)) = refusal { mv.from.leg(mv.to) } else { mv.to };
        let screens = if let Refusal::Screens(count) = refusal { count } else { 0 };
        let reason = say!(
            self,
            &key,
            piece = self.piece(rules, diagram.role_at(mv.from).unwrap_or(Role::Soldier)),
            king = self.piece(rules, Role::General),
            other = culprit.map(|square| self.piece_at(diagram, square)).unwrap_or_default(),
            square = square.name(rules),
            side = self.side(rules, diagram.turn),
            screens = screens,
        );
        // The other refusals name their habit themselves.
        let leaves_check = matches!(refusal, Refusal::Pinned(_) | Refusal::IntoCheck(_) | Refusal::StillInCheck(_));
        if leaves_check && rules == Rules::Fide {
            self.join([reason, self.habit(eyes::of_refusal(diagram, mv, refusal))])
        } else {
            reason
        }
    }

    pub fn status(&self, rules: Rules, status: Status) -> String {
        let winner = status.winner().unwrap_or(Side::White);
        say!(self, &key_of("status", status), winner = self.side(rules, winner), loser = self.side(rules, !winner))
    }
}

impl Worded for Difference {
    fn words(&self, texts: &Texts) -> String {
        texts.get(&format!("difference-{}", self.id()))
    }
}

/// How the game stands, with the XiangQi result where that differs.
impl Worded for Game {
    fn words(&self, texts: &Texts) -> String {
        texts.join([texts.status(self.rules(), self.status()), result_in_other_game(self, texts)])
    }
}

/// Empty where the two games agree.
fn result_in_other_game(game: &Game, texts: &Texts) -> String {
    let side_name = |side: Side| texts.side(game.rules(), side);
    match game.status() {
        Status::Stalemate => say!(texts, "in-xiangqi-wins", side = side_name(!game.position().turn())),
        Status::ThreefoldClaimable | Status::Fivefold => match game.perpetual_checker() {
            Some(checker) => say!(texts, "in-xiangqi-perpetual", side = side_name(checker)),
            None => String::new(),
        },
        Status::DeadPosition if has_horse_or_soldier(&game.position().diagram()) => texts.get("in-xiangqi-plays-on"),
        Status::StalemateLoss(_) | Status::PerpetualCheckLoss(_) | Status::PerpetualChaseLoss(_) => {
            texts.get("in-fide-drawn")
        }
        _ => String::new(),
    }
}

fn has_horse_or_soldier(diagram: &Diagram) -> bool {
    let mut squares = Side::BOTH.into_iter().flat_map(|side| diagram.army(side));
    squares.any(|square| matches!(diagram.role_at(square), Some(Role::Horse | Role::Soldier)))
}
