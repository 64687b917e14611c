//! Legal XiangQi moves. Only a move that touches the general's lines or a checking horse's leg is tried out.

use super::tables::{DOWN, Leap, POINTS, PointTables, UP};
use super::{Cell, Cells, EMPTY, MAX_MOVES, ROLE_MASK, SIDE_MASK, Xiangqi, bit, cell, squares};
use crate::rules::{Move, Role, Side, Square};
use arrayvec::ArrayVec;

pub fn legal_moves(board: &Xiangqi) -> ArrayVec<Move, MAX_MOVES> {
    let mut moves = ArrayVec::new();
    let risk = Risk::new(board);
    for from in squares(board.armies[board.turn as usize]) {
        if risk.leaving & bit(from) == 0 && risk.arriving == 0 {
            destinations(board, from, |to| moves.push(Move::new(from, to)));
        } else {
            destinations(board, from, |to| {
                if risk.allows(board, from, to) {
                    moves.push(Move::new(from, to));
                }
            });
        }
    }
    moves
}

pub fn has_move(board: &Xiangqi) -> bool {
    let risk = Risk::new(board);
    squares(board.armies[board.turn as usize]).any(|from| {
        let mut found = false;
        destinations(board, from, |to| found = found || risk.allows(board, from, to));
        found
    })
}

/// Visits the pseudo-legal destinations of the piece on `from`.
#[inline]
fn destinations(board: &Xiangqi, from: Square, mut visit: impl FnMut(Square)) {
    let cells = &board.cells;
    let point = &POINTS[from.index()];
    let mover = cells[from.index()];
    let is_enemy = |other: Cell| (other ^ mover) & SIDE_MASK != 0;
    let role = usize::from(mover & ROLE_MASK) - 1;
    if role != Role::Chariot as usize && role != Role::Cannon as usize {
        for &Leap { point: to, leg } in &point.leaps[board.turn as usize][role] {
            let target = cells[to.index()];
            if (leg == from || cells[leg.index()] == EMPTY) && (target == EMPTY || is_enemy(target)) {
                visit(to);
            }
        }
        return;
    }
    for ray in &point.rays {
        let mut rest = ray.iter().copied();
        while let Some(to) = rest.next() {
            if cells[to.index()] == EMPTY {
                visit(to);
                continue;
            }
            // A chariot takes the first piece on its ray. For a cannon that piece is the screen.
            let target =
                if role == Role::Chariot as usize { Some(to) } else { rest.find(|at| cells[at.index()] != EMPTY) };
            if let Some(target) = target
                && is_enemy(cells[target.index()])
            {
                visit(target);
            }
            break;
        }
    }
}

/// The points that a piece cannot leave, or arrive on, without a look at its general's safety.
struct Risk {
    leaving: u128,
    arriving: u128,
}

impl Risk {
    fn new(board: &Xiangqi) -> Risk {
        let cells = &board.cells;
        let general = board.general(board.turn);
        if is_exposed(cells, general, board.turn) {
            return Risk { leaving: u128::MAX, arriving: 0 };
        }
        let enemy = |role| cell(!board.turn, role);
        let point: &PointTables = &POINTS[general.index()];
        let mut risk = Risk { leaving: bit(general), arriving: 0 };
        for ray in &point.rays {
            let mut passed = 0;
            let mut pieces_between = 0;
            for &at in ray {
                let found = cells[at.index()];
                match pieces_between {
                    // A piece that arrives here becomes the cannon's screen.
                    0 if found == enemy(Role::Cannon) => risk.arriving |= passed,
                    // A piece that leaves opens the line, or leaves the cannon with exactly one screen.
                    1 if found == enemy(Role::Chariot) || found == enemy(Role::General) => risk.leaving |= passed,
                    2 if found == enemy(Role::Cannon) => risk.leaving |= passed,
                    _ => {}
                }
                passed |= bit(at);
                pieces_between += u8::from(found != EMPTY);
            }
        }
        for &Leap { point: at, leg } in &point.horse_origins {
            if cells[at.index()] == enemy(Role::Horse) {
                risk.leaving |= bit(leg);
            }
        }
        risk
    }

    fn allows(&self, board: &Xiangqi, from: Square, to: Square) -> bool {
        if self.leaving & bit(from) == 0 && self.arriving & bit(to) == 0 {
            return true;
        }
        let mut cells = board.cells;
        cells[to.index()] = std::mem::take(&mut cells[from.index()]);
        let general = board.general(board.turn);
        !is_exposed(&cells, if from == general { to } else { general }, board.turn)
    }
}

/// Whether `side`'s general, standing on `general`, is attacked or faces the other.
pub fn is_exposed(cells: &Cells, general: Square, side: Side) -> bool {
    let enemy = |role| cell(!side, role);
    let point = &POINTS[general.index()];
    // A soldier does not attack backward.
    let behind = if side == Side::White { DOWN } else { UP };
    let on_a_line = point.rays.iter().enumerate().any(|(direction, ray)| {
        let mut pieces = ray.iter().map(|at| cells[at.index()]).enumerate().filter(|&(_, found)| found != EMPTY);
        let Some((gap, first)) = pieces.next() else { return false };
        first == enemy(Role::Chariot)
            || first == enemy(Role::General)
            || (first == enemy(Role::Soldier) && gap == 0 && direction != behind)
            || pieces.next().is_some_and(|(_, second)| second == enemy(Role::Cannon))
    });
    on_a_line
        || point
            .horse_origins
            .iter()
            .any(|&Leap { point: at, leg }| cells[at.index()] == enemy(Role::Horse) && cells[leg.index()] == EMPTY)
}
