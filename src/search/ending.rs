//! Exact play with two kings and a queen, rook or pawn. Each table is worked out backwards from its wins when it is
//! first wanted.

use super::Meter;
use crate::rules::fide::Fide;
use crate::rules::{Move, Position};
use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};
use std::sync::OnceLock;

/// The stronger side's way to win. Less is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Win {
    /// In this many of its moves.
    Mates(u8),
    /// Into a queen or rook that wins.
    Promotes(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Won(Win),
    Drawn,
}

/// The stronger side plays up the board.
#[derive(Clone, Copy)]
struct Men {
    king: Square,
    piece: Square,
    lone: Square,
}

const POSITIONS: usize = 64 * 64 * 64;
const DRAWN: u8 = u8::MAX;

/// The stronger side's moves to the win, by the index of the men.
struct Tablebase {
    stronger_to_move: Vec<u8>,
    lone_to_move: Vec<u8>,
}

/// By the role of the third man.
static TABLES: [OnceLock<Tablebase>; Role::ALL.len()] = [const { OnceLock::new() }; Role::ALL.len()];

impl Men {
    fn index(self) -> usize {
        (self.king as usize * 64 + self.piece as usize) * 64 + self.lone as usize
    }

    fn of_index(index: usize) -> Men {
        let square = |number: usize| Square::new(number as u32);
        Men { king: square(index / 4096), piece: square(index / 64 % 64), lone: square(index % 64) }
    }

    fn is_possible(self) -> bool {
        self.king.distance(self.lone) > 1 && self.piece != self.king && self.piece != self.lone
    }

    fn attacked(self, role: Role) -> Bitboard {
        attacks::attacks(self.piece, role.of(Color::White), self.king.into())
    }

    fn flights(self, role: Role) -> Bitboard {
        attacks::king_attacks(self.lone) & !attacks::king_attacks(self.king) & !self.attacked(role)
    }

    fn is_check(self, role: Role) -> bool {
        self.attacked(role).contains(self.lone)
    }

    /// With the lone king to move.
    fn is_goal(self, role: Role) -> bool {
        let wins_as =
            |role| !self.flights(role).contains(self.piece) && (self.flights(role).any() || self.is_check(role));
        match role {
            Role::Pawn => self.piece.rank() == Rank::Eighth && (wins_as(Role::Queen) || wins_as(Role::Rook)),
            _ => self.is_check(role) && self.flights(role).is_empty(),
        }
    }

    /// The positions from which a move of the stronger side leads here.
    fn predecessors(self, role: Role) -> impl Iterator<Item = Men> {
        let kings = Bitboard::from(self.king).with(self.lone);
        let back = |from: Bitboard| from.shift(-8) & !kings & !Bitboard::from_rank(Rank::First);
        let origins = match role {
            Role::Pawn if self.piece.rank() == Rank::Fourth => back(self.piece.into()) | back(back(self.piece.into())),
            Role::Pawn => back(self.piece.into()),
            _ => attacks::attacks(self.piece, role.of(Color::White), kings),
        };
        let has_promoted = role == Role::Pawn && self.piece.rank() == Rank::Eighth;
        let king_origins = if has_promoted { Bitboard::EMPTY } else { attacks::king_attacks(self.king) };
        let by_king = king_origins.into_iter().map(move |king| Men { king, ..self });
        let by_piece = origins.into_iter().map(move |piece| Men { piece, ..self });
        by_king.chain(by_piece).filter(move |men| men.is_possible() && !men.is_check(role))
    }
}

/// Retrograde analysis: each round finds the positions that are lost in one more move.
async fn generate(role: Role, meter: &Meter) -> Tablebase {
    let mut table = Tablebase { stronger_to_move: vec![DRAWN; POSITIONS], lone_to_move: vec![DRAWN; POSITIONS] };
    // The lone king's moves that are not yet known to lose.
    let mut flights = vec![0; POSITIONS];
    let mut lost = Vec::new();
    for men in (0..POSITIONS).map(Men::of_index).filter(|men| men.is_possible()) {
        flights[men.index()] = men.flights(role).count() as u8;
        if men.is_goal(role) {
            lost.push(men);
        }
    }
    let mut moves = 0;
    while !lost.is_empty() {
        for men in std::mem::take(&mut lost) {
            // The table is kept, so it is finished even if the task is hurried.
            let _ = meter.tick(1, u64::MAX).await;
            table.lone_to_move[men.index()] = moves;
            for won in men.predecessors(role) {
                if table.stronger_to_move[won.index()] != DRAWN {
                    continue;
                }
                table.stronger_to_move[won.index()] = moves + 1;
                let before_flight = attacks::king_attacks(won.lone).into_iter().map(|lone| Men { lone, ..won });
                for before in before_flight.filter(|men| men.is_possible()) {
                    flights[before.index()] -= 1;
                    if flights[before.index()] == 0 {
                        lost.push(before);
                    }
                }
            }
        }
        moves += 1;
    }
    table
}

fn table_slot(role: Role) -> &'static OnceLock<Tablebase> {
    &TABLES[role as usize - 1]
}

/// Works a table out, unless that has been done.
pub(super) async fn prepare(role: Role, meter: &Meter) {
    if table_slot(role).get().is_none() {
        let table = generate(role, meter).await;
        table_slot(role).get_or_init(|| table);
    }
}

/// `None` with more than three men, or if their table has not been prepared.
pub(super) fn probe(tree: &Fide) -> Option<Ending> {
    let board = tree.board();
    if board.occupied().count() > 3 {
        return None;
    }
    let Some(at) = (board.pawns() | board.rooks_and_queens()).first() else { return Some(Ending::Drawn) };
    let shakmaty::Piece { color, role } = board.piece_at(at)?;
    let table = table_slot(role).get()?;
    let upwards = |square: Square| color.fold_wb(square, square.flip_vertical());
    let men = Men { king: upwards(board.king_of(color)?), piece: upwards(at), lone: upwards(board.king_of(!color)?) };
    let moves_to_win = if tree.mover_colour() == color { &table.stronger_to_move } else { &table.lone_to_move };
    Some(match moves_to_win[men.index()] {
        DRAWN => Ending::Drawn,
        moves if role == Role::Pawn => Ending::Won(Win::Promotes(moves)),
        moves => Ending::Won(Win::Mates(moves)),
    })
}

/// `None` with more than three men, or in XiangQi. The count of moves and repetitions are not regarded.
pub async fn ending(position: &Position, meter: &Meter) -> Option<Ending> {
    let Position::Fide(tree) = position else { return None };
    let board = tree.board();
    if board.occupied().count() == 3
        && let Some(at) = (board.pawns() | board.rooks_and_queens()).first()
    {
        prepare(board.role_at(at)?, meter).await;
    }
    probe(tree)
}

/// The moves that win soonest, hold the draw or lose latest, with how the ending stands now.
pub async fn exact_moves(position: &Position, meter: &Meter) -> Option<(Ending, Vec<Move>)> {
    let present = ending(position, meter).await?;
    let mut results = Vec::new();
    for mv in position.moves() {
        results.push((ending(&position.after(mv)?, meter).await?, mv));
    }
    let endings = results.iter().map(|&(ending, _)| ending);
    let is_stronger_side = position.diagram().army(position.turn()).count() > 1;
    let best = if is_stronger_side { endings.min() } else { endings.max() }?;
    let best_moves = results.into_iter().filter(|&(ending, _)| ending == best).map(|(_, mv)| mv).collect();
    Some((present, best_moves))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::run;
    use crate::testing::position;

    #[test]
    fn the_tables_have_the_known_longest_mates_and_the_known_count_of_won_pawn_endings() {
        let wins = |role: Role| -> Vec<u8> {
            let table = run(async |meter| generate(role, meter).await);
            table.stronger_to_move.into_iter().filter(|&moves| moves != DRAWN).collect()
        };
        assert_eq!(wins(Role::Queen).into_iter().max(), Some(10));
        assert_eq!(wins(Role::Rook).into_iter().max(), Some(16));
        assert_eq!(wins(Role::Pawn).len(), 124_960);
    }

    #[test]
    fn the_opposition_decides_for_either_colour() {
        let is_drawn = |text| run(async |meter| ending(&position(text), meter).await) == Some(Ending::Drawn);
        assert!(is_drawn("8/4k3/8/4K3/4P3/8/8/8 w") && !is_drawn("8/4k3/8/4K3/4P3/8/8/8 b"));
        assert!(is_drawn("8/8/8/4p3/4k3/8/4K3/8 b") && !is_drawn("8/8/8/4p3/4k3/8/4K3/8 w"));
    }
}
