//! XiangQi positions: a byte for each point, and a bitboard of each army.

mod generate;
mod perpetual;
mod tables;

pub use perpetual::{Offence, offence};

use super::fide::mix;
use super::{Diagram, Move, Piece, Role, Rules, Side, Square, Tree};
use arrayvec::ArrayVec;

/// A piece in one byte: 0 for none, else the role from 1, plus 8 for Black.
type Cell = u8;
type Cells = [Cell; Square::COUNT];

const EMPTY: Cell = 0;
const ROLE_MASK: Cell = 7;
const SIDE_SHIFT: u8 = 3;
const SIDE_MASK: Cell = 1 << SIDE_SHIFT;

/// No position has more than 119 moves, even with every piece at its freest.
const MAX_MOVES: usize = 128;

const fn cell(side: Side, role: Role) -> Cell {
    (side as u8) << SIDE_SHIFT | (role as u8 + 1)
}

fn side_index(cell: Cell) -> usize {
    usize::from(cell >> SIDE_SHIFT & 1)
}

fn piece(cell: Cell) -> Option<Piece> {
    let role_index = usize::from(cell & ROLE_MASK).checked_sub(1)?;
    Some(Piece::new(Side::BOTH[side_index(cell)], Role::ALL[role_index]))
}

fn bit(square: Square) -> u128 {
    1 << square.index()
}

fn squares(mut set: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let index = set.trailing_zeros();
        set &= set - 1;
        Some(Square::from_index(index as u8))
    })
}

#[derive(Clone, Debug)]
pub struct Xiangqi {
    cells: Cells,
    armies: [u128; 2],
    generals: [Square; 2],
    turn: Side,
    placement_key: u64,
    quiet_plies: u32,
    move_number: u32,
}

impl Xiangqi {
    pub(super) fn start() -> Xiangqi {
        // The file and rank of each red piece on the left half of the board, the middle file included.
        const LEFT_HALF: [(i8, i8, Role); 9] = [
            (0, 0, Role::Chariot),
            (1, 0, Role::Horse),
            (2, 0, Role::Elephant),
            (3, 0, Role::Adviser),
            (4, 0, Role::General),
            (1, 2, Role::Cannon),
            (0, 3, Role::Soldier),
            (2, 3, Role::Soldier),
            (4, 3, Role::Soldier),
        ];
        let mut diagram = Diagram::empty(Rules::Xiangqi);
        for (file, rank, role) in LEFT_HALF {
            for file in [file, 8 - file] {
                diagram.set(Square::new(file, rank), Some(Piece::new(Side::White, role)));
                diagram.set(Square::new(file, 9 - rank), Some(Piece::new(Side::Black, role)));
            }
        }
        Xiangqi::new(&diagram)
    }

    /// Takes a diagram that has been validated, and so has both generals.
    pub(super) fn new(diagram: &Diagram) -> Xiangqi {
        let mut board = Xiangqi {
            cells: [EMPTY; Square::COUNT],
            armies: [0; 2],
            generals: Side::BOTH.map(|side| diagram.general(side).unwrap_or(Square::new(4, 0))),
            turn: diagram.turn,
            placement_key: 0,
            quiet_plies: diagram.quiet_plies,
            move_number: diagram.move_number.max(1),
        };
        for (square, piece) in diagram.pieces() {
            board.toggle(square, cell(piece.side, piece.role));
        }
        board
    }

    /// Puts a piece on an empty point, or lifts it from there.
    fn toggle(&mut self, square: Square, cell: Cell) {
        self.cells[square.index()] ^= cell;
        self.armies[side_index(cell)] ^= bit(square);
        // A Zobrist key, computed in place of a table.
        self.placement_key ^= mix(u64::from(cell) << 8, square.index() as u64);
    }

    fn end_turn(&mut self) {
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        self.move_number = self.move_number.saturating_add(u32::from(self.turn == Side::Black));
        self.turn = !self.turn;
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        squares(self.armies[0] | self.armies[1]).filter_map(|at| Some((at, piece(self.cells[at.index()])?)))
    }

    pub fn general(&self, side: Side) -> Square {
        self.generals[side as usize]
    }

    pub(super) fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::empty(Rules::Xiangqi);
        for (square, piece) in self.pieces() {
            diagram.set(square, Some(piece));
        }
        diagram.turn = self.turn;
        diagram.quiet_plies = self.quiet_plies;
        diagram.move_number = self.move_number;
        diagram
    }

    pub(super) fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether `side` has a piece that can cross the river.
    pub fn has_attackers(&self, side: Side) -> bool {
        let stays_home = |role: Role| matches!(role, Role::General | Role::Adviser | Role::Elephant);
        self.pieces().any(|(_, piece)| piece.side == side && !stays_home(piece.role))
    }
}

impl Tree for Xiangqi {
    type TreeMove = Move;
    type MoveList = ArrayVec<Move, MAX_MOVES>;
    const RULES: Rules = Rules::Xiangqi;

    fn turn(&self) -> Side {
        self.turn
    }

    fn legal_moves(&self) -> Self::MoveList {
        generate::legal_moves(self)
    }

    fn after(&self, mv: Move) -> Xiangqi {
        let mut next = self.clone();
        let mover = self.cells[mv.from.index()];
        let victim = self.cells[mv.to.index()];
        next.end_turn();
        if victim != EMPTY {
            next.toggle(mv.to, victim);
            next.quiet_plies = 0;
        }
        next.toggle(mv.from, mover);
        next.toggle(mv.to, mover);
        if mv.from == self.general(self.turn) {
            next.generals[self.turn as usize] = mv.to;
        }
        next
    }

    fn after_pass(&self) -> Option<Xiangqi> {
        if self.in_check() {
            return None;
        }
        let mut next = self.clone();
        next.end_turn();
        Some(next)
    }

    fn in_check(&self) -> bool {
        generate::is_exposed(&self.cells, self.general(self.turn), self.turn)
    }

    fn key(&self) -> u64 {
        if self.turn == Side::White { self.placement_key } else { !self.placement_key }
    }

    fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    fn plain(mv: Move) -> Move {
        mv
    }

    /// A legal move starts from a piece, so the default is never used.
    fn mover(&self, mv: Move) -> Role {
        piece(self.cells[mv.from.index()]).map_or(Role::Soldier, |piece| piece.role)
    }

    fn victim(&self, mv: Move) -> Option<Role> {
        piece(self.cells[mv.to.index()]).map(|piece| piece.role)
    }

    fn gives_check_fn(&self) -> impl Fn(Move) -> bool {
        |mv| {
            let mut cells = self.cells;
            cells[mv.to.index()] = std::mem::take(&mut cells[mv.from.index()]);
            generate::is_exposed(&cells, self.general(!self.turn), !self.turn)
        }
    }

    fn has_mate_in_one(&self) -> bool {
        self.legal_moves().iter().any(|&mv| !generate::has_move(&self.after(mv)))
    }
}
