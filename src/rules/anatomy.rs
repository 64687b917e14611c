//! Why a mate is mate: who checks, and who guards each flight square.

use super::{Diagram, Differences, Move, Rules, Side, Square, eyes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anatomy {
    pub general: Square,
    pub checkers: Vec<Square>,
    /// Each square that the general's own pieces leave free, with the pieces that guard it.
    pub flights: Vec<(Square, Vec<Square>)>,
    /// The differences behind attacks that the mate cannot do without.
    pub needs: Differences,
}

impl Anatomy {
    /// Of the side to move, which is taken to have no move.
    pub fn of(diagram: &Diagram) -> Option<Anatomy> {
        let side = diagram.turn;
        let general = diagram.general(side)?;
        let checkers = diagram.checkers(side);
        let mut needs = eyes::excusing(diagram, &checkers, general);
        let mut flights = Vec::new();
        for to in general.neighbours(diagram.rules) {
            if diagram.attacks(general, to) && !diagram.holds(to, side) {
                let stepped = diagram.moved(Move::new(general, to));
                let guards = guards(&stepped, side);
                needs |= eyes::excusing(&stepped, &guards, to);
                flights.push((to, guards));
            }
        }
        Some(Anatomy { general, checkers, flights, needs })
    }
}

fn guards(stepped: &Diagram, side: Side) -> Vec<Square> {
    let mut guards = stepped.checkers(side);
    if stepped.rules == Rules::Xiangqi
        && stepped.generals_face()
        && let Some(other_general) = stepped.general(!side)
    {
        guards.push(other_general);
    }
    guards
}
