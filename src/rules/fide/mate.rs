//! Fast tests for check and for mate in one, where the prover spends nearly all its time.

use shakmaty::{Bitboard, Chess, Move, Position, Role, Square, attacks};

/// What is needed to tell, without playing it, whether a move checks.
pub struct Checks {
    king: Square,
    diagonal: Bitboard,
    straight: Bitboard,
    /// Our pieces that alone shield the enemy king from one of our line pieces.
    shields: Bitboard,
}

impl Checks {
    pub fn new(chess: &Chess) -> Checks {
        let board = chess.board();
        let us = chess.us();
        let king = board.king_of(!chess.turn()).unwrap_or(Square::A1);
        let snipers = (attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens())
            | (attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens());
        let mut shields = Bitboard::EMPTY;
        for sniper in snipers & us {
            let between = attacks::between(king, sniper) & board.occupied();
            if !between.more_than_one() {
                shields |= between & us;
            }
        }
        Checks {
            king,
            diagonal: attacks::bishop_attacks(king, board.occupied()),
            straight: attacks::rook_attacks(king, board.occupied()),
            shields,
        }
    }

    /// The squares from which a piece of this role would give check.
    #[inline]
    fn squares(&self, chess: &Chess, role: Role) -> Bitboard {
        match role {
            Role::Pawn => attacks::pawn_attacks(!chess.turn(), self.king),
            Role::Knight => attacks::knight_attacks(self.king),
            Role::Bishop => self.diagonal,
            Role::Rook => self.straight,
            Role::Queen => self.diagonal | self.straight,
            Role::King => Bitboard::EMPTY,
        }
    }

    #[inline]
    pub fn given_by(&self, chess: &Chess, step: Move) -> bool {
        match step {
            Move::Normal { role, from, to, promotion: None, .. } => {
                self.squares(chess, role).contains(to)
                    || (self.shields.contains(from) && !attacks::aligned(from, to, self.king))
            }
            _ => played(chess, step).is_check(),
        }
    }
}

fn played(chess: &Chess, step: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(step);
    next
}

pub fn has_mate_in_one(chess: &Chess) -> bool {
    let checks = Checks::new(chess);
    let board = chess.board();
    let us = chess.turn();
    let lifted = board.occupied().without(checks.king);
    // The squares that the king could step to if the mover did nothing.
    let flights: Bitboard = (attacks::king_attacks(checks.king) & !chess.them())
        .into_iter()
        .filter(|&to| board.attacks_to(to, us, lifted).is_empty())
        .collect();
    // A flight that lies beyond a vacated square may be closed by a line piece behind it.
    let uncovers = |from: Square, open: Bitboard| {
        let vacated = lifted.without(from);
        open.into_iter().all(|to| board.attacks_to(to, us, vacated).without(from).any())
    };
    // Whether the move could leave the king with no flight square.
    let covers = |role: Role, from: Square, to: Square| {
        let open = flights.without(to) & !attacks::attacks(to, role.of(us), lifted.without(from));
        open.is_empty() || uncovers(from, open)
    };
    let promoting = chess.our(Role::Pawn) & Bitboard::from(us.relative_rank(shakmaty::Rank::Seventh));
    // With no discovered check, promotion or castling, only a direct check can mate.
    if checks.shields.is_empty() && promoting.is_empty() && !chess.castles().has_color(us) {
        let forward = us.fold_wb(8, -8);
        let pushes = chess.our(Role::Pawn).shift(forward);
        let pawn_reach = pushes | pushes.shift(forward) | chess.them();
        let pawn_checks = chess.maybe_ep_square().is_some() || (checks.squares(chess, Role::Pawn) & pawn_reach).any();
        let piece_checks = || {
            [Role::Queen, Role::Rook, Role::Knight, Role::Bishop].into_iter().any(|role| {
                let targets = checks.squares(chess, role) & !chess.us();
                chess.our(role).into_iter().any(|from| {
                    let reach = attacks::attacks(from, role.of(us), board.occupied());
                    (reach & targets).into_iter().any(|to| covers(role, from, to))
                })
            })
        };
        // Most positions end here, without a list of moves.
        if !pawn_checks && !piece_checks() {
            return false;
        }
    }
    chess.legal_moves().iter().any(|&step| {
        let leaves_a_flight =
            |step| matches!(step, Move::Normal { role, from, to, promotion: None, .. } if !covers(role, from, to));
        checks.given_by(chess, step) && !leaves_a_flight(step) && played(chess, step).legal_moves().is_empty()
    })
}
