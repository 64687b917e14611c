//! Dead positions behind locked pawns (Article 5.2.2). The test only ever errs toward playing on.

use shakmaty::{Bitboard, Chess, Color, Position, Square, attacks};

/// Whether no pawn can ever move or be taken, and no bishop can ever give check.
pub fn is_locked(chess: &Chess) -> bool {
    let board = chess.board();
    let pawns = board.pawns();
    let others = board.knights() | board.rooks_and_queens();
    if pawns.is_empty() || others.any() || chess.is_check() || chess.legal_ep_square().is_some() {
        return false;
    }
    let guarded_by = |color: Color| {
        let mut guarded = Bitboard::EMPTY;
        for pawn in pawns & board.by_color(color) {
            guarded |= attacks::pawn_attacks(color, pawn);
        }
        guarded
    };
    let king_region = |color: Color| {
        let barred = (pawns & board.by_color(color)) | guarded_by(!color);
        flood(board.kings() & board.by_color(color), |at| attacks::king_attacks(at) & !barred)
    };
    Color::ALL.into_iter().all(|color| {
        let own = pawns & board.by_color(color);
        let enemy = pawns & board.by_color(!color);
        let bishops = flood(board.bishops() & board.by_color(color), |at| attacks::bishop_attacks(at, pawns) & !own);
        own.shift(color.fold_wb(8, -8)).is_subset(pawns)
            && guarded_by(color).is_disjoint(enemy)
            && king_region(color).is_disjoint(enemy)
            && bishops.is_disjoint(enemy | guarded_by(!color) | king_region(!color))
    })
}

/// Every square that any number of `steps` reaches from `start`.
fn flood(start: Bitboard, steps: impl Fn(Square) -> Bitboard) -> Bitboard {
    let mut reached = start;
    let mut fresh = start;
    while let Some(at) = fresh.pop_front() {
        let found = steps(at) & !reached;
        reached |= found;
        fresh |= found;
    }
    reached
}
