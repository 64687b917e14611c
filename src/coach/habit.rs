//! Which XiangQi habit may lie behind a mistake: a rule of that game which hid a move, or a way of playing it.

use super::shown_by_line;
use crate::rules::{Diagram, Difference, Differences, Game, Move, Piece, Position, Role, Rules, Square, eyes};

/// Move numbers. A rook's lift or a king's walk is a habit only early on, and not castling only once there was time to.
const LAST_MOVE_FOR_EDGE_CHARIOT: u32 = 14;
const LAST_MOVE_FOR_CENTRAL_GENERAL: u32 = 20;
const FIRST_MOVE_FOR_CASTLING: u32 = 7;

/// Sound in XiangQi, and costly here without losing a piece at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SlowHabit {
    EdgeChariot,
    CentralGeneral,
    HomeAdviser,
    PushedShield,
}

impl SlowHabit {
    /// Whoever has mastered this is not told that they still play XiangQi.
    pub fn difference(self) -> Difference {
        match self {
            SlowHabit::EdgeChariot => Difference::ElephantRange,
            SlowHabit::CentralGeneral => Difference::Castling,
            SlowHabit::HomeAdviser => Difference::AdviserRange,
            SlowHabit::PushedShield => Difference::GeneralPalace,
        }
    }

    /// Of a move that is known to be worse than `best`.
    pub fn of(before: &Position, played: Move, best: Move) -> Option<SlowHabit> {
        let diagram = before.diagram();
        let side = before.turn();
        let number = before.move_number();
        let role = diagram.role_at(played.from)?;
        let general = diagram.general(side)?;
        let advance = |at: Square| at.advance(Rules::Fide, side);
        let faces_an_adviser = diagram.squares_of(Piece::new(!side, Role::Adviser)).next().is_some();
        let castles = |mv| diagram.castling_wing(mv).is_some();
        let is_free = !before.in_check() && diagram.taken_by(played).is_none() && !castles(played);
        if !is_free || !faces_an_adviser || !diagram.attackers(played.from, !side).is_empty() {
            return None;
        }
        let is_in_the_centre = advance(general) <= 1 && (3..=4).contains(&general.file());
        let loosens = |mv: Move| {
            let is_airhole = matches!(mv.from.file(), 0 | 7) && advance(mv.to) == 2;
            let shields = (mv.from.file() - general.file()).abs() <= 1 && advance(mv.from) <= 2;
            diagram.role_at(mv.from) == Some(Role::Soldier) && shields && !is_airhole
        };
        let is_guarding = |at: Square| at.distance(general) == 1 && advance(at) <= 1;
        let sallies = diagram.role_at(best.from) == Some(Role::Adviser) && advance(best.to) >= 3;
        let up_the_edge = matches!(played.from.file(), 0 | 7) && advance(played.from) == 0 && advance(played.to) > 0;
        let is_on_a_wing = advance(general) == 0 && !(3..=5).contains(&general.file());
        let stays_home = is_guarding(played.to) && advance(played.to) <= advance(played.from);
        match role {
            Role::Chariot if up_the_edge && number <= LAST_MOVE_FOR_EDGE_CHARIOT && best.from != played.from => {
                Some(SlowHabit::EdgeChariot)
            }
            Role::Soldier if is_on_a_wing && loosens(played) && !loosens(best) => Some(SlowHabit::PushedShield),
            Role::General
                if is_in_the_centre
                    && number <= LAST_MOVE_FOR_CENTRAL_GENERAL
                    && (castles(best) || best.from != general) =>
            {
                Some(SlowHabit::CentralGeneral)
            }
            _ if castles(best) && number >= FIRST_MOVE_FOR_CASTLING => Some(SlowHabit::CentralGeneral),
            Role::Adviser if stays_home && (sallies || !is_guarding(played.from)) => Some(SlowHabit::HomeAdviser),
            _ => None,
        }
    }
}

/// The differences in the attacker's moves of a mating line, and in the mate itself.
pub fn behind_mate(start: &Position, line: &[Move]) -> Differences {
    let mut game = Game::new(start.clone());
    for &mv in line {
        game.replay(mv);
    }
    let moves: Differences =
        game.plies().step_by(2).map(|(position, mv)| eyes::of_path(&position.diagram(), mv)).collect();
    moves | shown_by_line(game.position(), &[])
}

/// Whether the side to move has a capture on `at` that XiangQi would allow too.
pub fn is_seen_in_xiangqi(diagram: &Diagram, at: Square) -> bool {
    let attackers = diagram.attackers(at, diagram.turn);
    attackers.into_iter().any(|from| eyes::of_path(diagram, Move::new(from, at)).is_empty())
}

/// Why a XiangQi player may have thought safe the piece that `capture` takes.
pub fn behind_capture(diagram: &Diagram, capture: Move) -> Differences {
    let habits = eyes::of_path(diagram, capture);
    if !habits.is_empty() {
        return habits;
    }
    let taken = diagram.moved(capture);
    let victim = !diagram.turn;
    // A guard would not have stopped a cheaper piece from taking it.
    let worth = |at| diagram.role_at(at).map_or(0, |role| role.value(Rules::Fide));
    let is_worth_guarding =
        worth(capture.from) >= worth(capture.to) || diagram.role_at(capture.from) == Some(Role::General);
    let is_guarded = !taken.attackers(capture.to, victim).is_empty();
    if is_guarded || !is_worth_guarding {
        return Differences::NONE;
    }
    // It may have seemed guarded, by a soldier straight behind it or, past the river, beside it.
    let mut habits = Differences::NONE;
    for from in taken.army(victim) {
        let recapture = Move::new(from, capture.to);
        let seems_to_guard = taken.role_at(from) == Some(Role::Soldier)
            && from.distance(capture.to) == 1
            && (from.file() == capture.to.file() || from.past_river(Rules::Fide, victim));
        if seems_to_guard && let Err(refusal) = taken.allows(recapture) {
            habits |= eyes::of_refusal(&taken, recapture, refusal);
        }
    }
    habits
}
