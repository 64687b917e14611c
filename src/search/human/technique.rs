//! The endings that a rung knows how to finish. People resign rather than be mated with a bare king, so their games teach
//! the model little of how it is done.

use super::Rung;
use crate::rules::{Game, Move, Position};
use crate::search::opponent::is_mop_up;
use crate::search::{Best, Ending, Meter, Plan, Win, ending, exact_moves, think};
use shakmaty::Role;

/// The ratings from which people know each of the three-man endings.
const KNOWS_THE_QUEEN: u16 = 1000;
const KNOWS_THE_ROOK: u16 = 1200;
const KNOWS_THE_PAWN: u16 = 1800;
/// A rung wastes a move now and then, as long as it will mate within `SLOWEST_MATE - rating / RATING_PER_MOVE` moves, and
/// with a queen within two thirds of that.
const SLOWEST_MATE: u32 = 50;
const RATING_PER_MOVE: u32 = 70;

/// With this lead against a king and pawns a rung plays by search alone, and against a bare king with the lesser one.
const MOP_UP_LEAD: i32 = 700;
const LEAD_OF_A_ROOK: i32 = 400;
const MOP_UP_NODES_PER_RATING_POINT: u64 = 40;
const PAWN_ENDING_NODES: u64 = 200_000;
const WON_PAWN_ENDING: i32 = 150;

impl Rung {
    /// In a three-man ending that it knows: the moves that keep the result and, if that is a win, get on with it.
    pub(super) async fn moves_by_technique(self, game: &Game, meter: &Meter) -> Option<Vec<Move>> {
        let position = game.position();
        let Position::Fide(tree) = position else { return None };
        let board = tree.board();
        let third_man = board.role_at((board.occupied() & !board.kings()).single_square()?)?;
        let (rating, thirds_of_the_pace) = match third_man {
            Role::Queen => (KNOWS_THE_QUEEN, 2),
            Role::Rook => (KNOWS_THE_ROOK, 3),
            _ => (KNOWS_THE_PAWN, 3),
        };
        if self.0 < rating {
            return None;
        }
        let (present, mut moves) = exact_moves(position, meter).await?;
        let is_stronger = board.by_color(tree.mover_colour()).count() > 1;
        match present {
            Ending::Won(_) if !is_stronger => return None,
            Ending::Won(Win::Mates(distance @ 2..)) => {
                let pace = (SLOWEST_MATE - u32::from(self.0) / RATING_PER_MOVE) * thirds_of_the_pace / 3;
                let is_new = game.plies().all(|(earlier, _)| earlier.key() != position.key());
                if is_new && position.quiet_plies() / 2 + u32::from(distance) < pace {
                    moves.extend(idle_moves(game, present, meter).await);
                }
            }
            Ending::Won(_) | Ending::Drawn => {}
        }
        Some(moves)
    }

    /// The search's move, where the game only has to be finished.
    pub(super) async fn finishing_move(self, game: &Game, meter: &Meter) -> Option<Best> {
        let position = game.position();
        let Position::Fide(tree) = position else { return None };
        let board = tree.board();
        let faces_a_bare_king = board.by_color(!tree.mover_colour()).count() == 1;
        let lead = if faces_a_bare_king && self.0 >= KNOWS_THE_ROOK { LEAD_OF_A_ROOK } else { MOP_UP_LEAD };
        if is_mop_up(position, lead) {
            let nodes = u64::from(self.0) * MOP_UP_NODES_PER_RATING_POINT;
            return think(game, Plan::strongest(nodes), meter).await;
        }
        if self.0 < KNOWS_THE_PAWN || board.occupied() != board.kings() | board.pawns() {
            return None;
        }
        let plan = Plan::expert(position, PAWN_ENDING_NODES, meter).await;
        think(game, plan, meter).await.filter(|best| best.score >= WON_PAWN_ENDING)
    }
}

/// Those after which the mate is as far away as it is now. None of them repeats a position.
async fn idle_moves(game: &Game, present: Ending, meter: &Meter) -> Vec<Move> {
    let mut moves = Vec::new();
    for mv in game.position().moves() {
        let Some(after) = game.position().after(mv) else { continue };
        let is_new = game.plies().all(|(earlier, _)| earlier.key() != after.key());
        if is_new && ending(&after, meter).await == Some(present) {
            moves.push(mv);
        }
    }
    moves
}
