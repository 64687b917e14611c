//! FIDE chess, through shakmaty.

mod dead;
pub mod exchange;
mod mate;

use super::{Diagram, Move, Piece, Role, Rules, Side, Square, Tree, Wing};
use shakmaty as sk;
use shakmaty::{FromSetup, Position as _};
use smallvec::SmallVec;
use std::num::NonZeroU32;

#[derive(Clone, Debug, Default)]
pub struct Fide(sk::Chess);

const KEY_SEED: u64 = 0x243F_6A88_85A3_08D3;

/// In the order of [`Role::ALL`].
const ROLES: [sk::Role; 6] =
    [sk::Role::King, sk::Role::Queen, sk::Role::Rook, sk::Role::Bishop, sk::Role::Knight, sk::Role::Pawn];

pub fn role(role: sk::Role) -> Role {
    [Role::Soldier, Role::Horse, Role::Elephant, Role::Chariot, Role::Adviser, Role::General][role as usize - 1]
}

fn square(square: sk::Square) -> Square {
    // Our rows are nine wide, so each rank adds one to the index.
    Square::from_index(square as u8 + (square as u8 >> 3))
}

pub fn sk_square(square: Square) -> sk::Square {
    sk::Square::new((square.rank() * 8 + square.file()) as u32)
}

fn side(color: sk::Color) -> Side {
    color.fold_wb(Side::White, Side::Black)
}

fn color(side: Side) -> sk::Color {
    sk::Color::from_white(side == Side::White)
}

impl Fide {
    /// Takes a diagram that has been validated.
    pub(super) fn new(diagram: &Diagram) -> Option<Fide> {
        let mut setup = sk::Setup::empty();
        for (at, piece) in diagram.pieces() {
            setup.board.set_piece_at(sk_square(at), ROLES.get(piece.role as usize)?.of(color(piece.side)));
        }
        for side in Side::BOTH {
            for wing in Wing::BOTH {
                if diagram.castling[side as usize][wing as usize] && diagram.castling_fits(side, wing) {
                    setup.castling_rights.add(sk_square(wing.corner(side)));
                }
            }
        }
        setup.turn = color(diagram.turn);
        setup.ep_square = diagram.en_passant.map(sk_square);
        setup.halfmoves = diagram.quiet_plies;
        setup.fullmoves = NonZeroU32::new(diagram.move_number).unwrap_or(NonZeroU32::MIN);
        Fide::from_setup(setup)
    }

    fn from_setup(setup: sk::Setup) -> Option<Fide> {
        sk::Chess::from_setup(setup, sk::CastlingMode::Standard)
            .or_else(sk::PositionError::ignore_invalid_ep_square)
            .or_else(sk::PositionError::ignore_impossible_check)
            .ok()
            .map(Fide)
    }

    pub(super) fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::empty(Rules::Fide);
        for (at, piece) in self.board().iter() {
            diagram.set(square(at), Some(Piece::new(side(piece.color), role(piece.role))));
        }
        let rights = self.0.castles().castling_rights();
        diagram.castling = Side::BOTH.map(|side| Wing::BOTH.map(|wing| rights.contains(sk_square(wing.corner(side)))));
        diagram.turn = self.turn();
        // Kept where only check forbids the capture, so that a refusal gives that reason.
        diagram.en_passant = self.0.pseudo_legal_ep_square().map(square);
        diagram.quiet_plies = self.0.halfmoves();
        diagram.move_number = self.move_number();
        diagram
    }

    pub fn may_still_castle(&self, colour: sk::Color) -> bool {
        self.0.castles().has_color(colour)
    }

    pub fn mover_colour(&self) -> sk::Color {
        self.0.turn()
    }

    /// The bitboards, for the FIDE evaluation.
    pub fn board(&self) -> &sk::Board {
        self.0.board()
    }

    pub(super) fn move_number(&self) -> u32 {
        self.0.fullmoves().get()
    }

    pub(super) fn moves_to(&self, role: Role, to: Square) -> SmallVec<[Move; 4]> {
        let Some(&role) = ROLES.get(role as usize) else { return SmallVec::new() };
        self.0.san_candidates(role, sk_square(to)).iter().copied().map(Fide::plain).collect()
    }

    pub(super) fn could_mate(&self, side: Side) -> bool {
        !self.0.has_insufficient_material(color(side)) && !dead::is_locked(&self.0)
    }
}

impl Tree for Fide {
    type TreeMove = sk::Move;
    type MoveList = sk::MoveList;
    const RULES: Rules = Rules::Fide;

    fn turn(&self) -> Side {
        side(self.0.turn())
    }

    #[inline]
    fn legal_moves(&self) -> sk::MoveList {
        self.0.legal_moves()
    }

    /// Those that may leave the king in check are few, so each is tried.
    fn noisy_moves(&self) -> sk::MoveList {
        let board = self.board();
        let us = self.0.turn();
        let Some(king) = board.king_of(us) else { return self.legal_moves() };
        let own = board.by_color(us);
        let seventh = sk::Bitboard::from_rank(us.relative_rank(sk::Rank::Seventh));
        if (own & board.pawns() & seventh).any() || self.0.maybe_ep_square().is_some() {
            return self.legal_moves();
        }
        let mut steps = sk::MoveList::new();
        for role in sk::Role::ALL {
            for from in board.by_role(role) & own {
                for to in sk::attacks::attacks(from, role.of(us), board.occupied()) & board.by_color(!us) {
                    let king = if role == sk::Role::King { to } else { king };
                    if board.attacks_to(king, !us, board.occupied().without(from)).without(to).is_empty() {
                        steps.push(sk::Move::Normal { role, from, capture: board.role_at(to), to, promotion: None });
                    }
                }
            }
        }
        steps
    }

    #[inline]
    fn after(&self, step: sk::Move) -> Fide {
        let mut next = self.clone();
        next.0.play_unchecked(step);
        next
    }

    fn after_pass(&self) -> Option<Fide> {
        let mut setup = self.0.to_setup(sk::EnPassantMode::Always);
        setup.swap_turn();
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn.is_white()));
        Fide::from_setup(setup)
    }

    fn in_check(&self) -> bool {
        self.0.is_check()
    }

    fn key(&self) -> u64 {
        let board = self.board();
        let en_passant = self.0.legal_ep_square().map_or(0, |at| sk::Bitboard::from(at).0);
        let rights = self.0.castles().castling_rights().0 | en_passant | u64::from(self.0.turn().is_white()) << 1;
        // Three bitboards tell the six roles apart.
        let straight = board.rooks_and_queens() | board.kings();
        let diagonal = board.bishops_and_queens() | board.pawns();
        let planes = [board.white(), straight, diagonal, board.steppers()];
        planes.into_iter().map(|plane| plane.0).chain([rights]).fold(KEY_SEED, mix)
    }

    fn quiet_plies(&self) -> u32 {
        self.0.halfmoves()
    }

    #[inline]
    fn plain(step: sk::Move) -> Move {
        match step {
            sk::Move::Castle { king, rook } => {
                let to_file = if rook > king { sk::File::G } else { sk::File::C };
                Move::new(square(king), Square::new(to_file as i8, square(king).rank()))
            }
            _ => Move {
                from: square(step.from().unwrap_or(step.to())),
                to: square(step.to()),
                promotion: step.promotion().map(role),
            },
        }
    }

    fn mover(&self, step: sk::Move) -> Role {
        role(step.role())
    }

    fn victim(&self, step: sk::Move) -> Option<Role> {
        step.capture().map(role)
    }

    fn has_negative_see(&self, step: sk::Move) -> bool {
        step.capture().is_some_and(|victim| victim < step.role()) && exchange::gain(self.board(), step) < 0
    }

    fn gives_check_fn(&self) -> impl Fn(sk::Move) -> bool {
        let checks = mate::Checks::new(&self.0);
        move |step| checks.given_by(&self.0, step)
    }

    fn has_mate_in_one(&self) -> bool {
        mate::has_mate_in_one(&self.0)
    }

    /// Generates only the moves of that kind of piece to that square, which is most of the work of reading a record.
    fn tree_move(&self, mv: Move) -> Option<sk::Move> {
        let on_board = |at: Square| Square::on(Rules::Fide, at.file(), at.rank()).map(sk_square);
        let from = on_board(mv.from)?;
        let to = on_board(mv.to)?;
        let among = |steps: &[sk::Move]| steps.iter().copied().find(|&step| Fide::plain(step) == mv);
        match self.board().role_at(from)? {
            sk::Role::King if from.distance(to) > 1 => among(&self.legal_moves()),
            role => among(&self.0.san_candidates(role, to)),
        }
    }
}

/// The SplitMix64 finaliser, over a running hash and one more word.
pub(super) const fn mix(hash: u64, word: u64) -> u64 {
    let z = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}
