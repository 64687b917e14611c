//! Finds a move that meets an aim, and the idea behind it, for hints and for showing the solution.

use super::aim::judge_move;
use super::play_out::{safe_repetition, strongest_move};
use crate::activity::{MateStart, Note};
use crate::coach::{Coach, advise, shown_by_line, themes_of};
use crate::content::lesson::{Aim, Finish, MovePurpose, Solution};
use crate::engine::Effort;
use crate::rules::{Difference, Game, Move, Piece, Role, eyes};
use crate::search::{Meter, Plan, Prover, think};

/// The most nodes that are spent on the key of a mate, and on the line that follows it.
const MATE_KEY_NODES: u64 = 40_000_000;
const MATE_LINE_NODES: u64 = 2_000_000;

/// A move that meets the aim.
pub async fn best_move(game: &Game, aim: &Aim, coach: &Coach, meter: &Meter) -> Option<Move> {
    let position = game.position();
    let likeliest = match *aim {
        Aim::Line(ref line, _) | Aim::Best(Solution { ref line, .. }) => return line.first().copied(),
        Aim::Mate { ref stored, .. } if !stored.is_empty() => return stored.first().copied(),
        Aim::Mate { moves, .. } => {
            let mut prover = Prover::new(meter, MATE_KEY_NODES);
            let shortest = prover.shortest(position, moves).await.ok()??;
            return prover.key(position, shortest, None).await.ok()?;
        }
        Aim::PlayOut(finish, _) => {
            if finish.wants_draw()
                && let Some(mv) = safe_repetition(game, coach, meter).await
            {
                return Some(mv);
            }
            let best = strongest_move(game, Effort::Deep, coach, meter).await?;
            let mates = position.after(best)?.is_mated();
            if finish != Finish::Promote || mates {
                return Some(best);
            }
            // A safe promotion is the aim itself, though the search may see no hurry.
            let promotions = position.moves().into_iter().filter(|mv| mv.promotion.is_some());
            return first_that_meets(game, promotions, aim, coach, meter).await.or(Some(best));
        }
        Aim::Sound => strongest_move(game, Effort::Brief, coach, meter).await,
        Aim::Win(_) | Aim::Safe => think(game, Plan::material(5), meter).await.map(|best| best.mv),
        Aim::FollowUp { .. } => {
            // The search sees no hurry to take what cannot get away.
            let diagram = position.diagram();
            let best = think(game, Plan::material(5), meter).await?.mv;
            let captures = std::iter::once(best).chain(position.moves()).filter(|&mv| diagram.taken_by(mv).is_some());
            first_that_meets(game, captures, aim, coach, meter).await.or(Some(best))
        }
        _ => think(game, Plan::strongest(40_000), meter).await.map(|best| best.mv),
    };
    first_that_meets(game, likeliest.into_iter().chain(position.moves()), aim, coach, meter).await
}

async fn first_that_meets(
    game: &Game,
    moves: impl Iterator<Item = Move>,
    aim: &Aim,
    coach: &Coach,
    meter: &Meter,
) -> Option<Move> {
    for mv in moves {
        if judge_move(game, mv, aim, coach, meter).await.is_right() {
            return Some(mv);
        }
    }
    None
}

/// The first hint. At a tactic it is the theme; at a mate, the differences that it turns on, and whether it starts with
/// a check. It names only pieces that the learner has.
pub async fn idea_behind(game: &Game, key: Move, aim: &Aim, coach: &Coach, meter: &Meter) -> Option<Note> {
    match aim {
        Aim::Best(solution) if solution.purpose == MovePurpose::Save => {
            advise(game, coach, meter).await.map(|advice| Note::Situation(Box::new(advice)))
        }
        Aim::Best(Solution { purpose: MovePurpose::Avoid(_), .. }) => Some(Note::HintNoTactic),
        Aim::Best(solution) => themes_of(game.position(), &solution.line).named().next().map(Note::HintTheme),
        Aim::Mate { moves, .. } => idea_of_mate(game, key, *moves, meter).await,
        _ => None,
    }
}

async fn idea_of_mate(game: &Game, key: Move, moves: u8, meter: &Meter) -> Option<Note> {
    let position = game.position();
    let after = position.after(key)?;
    let mut line = vec![key];
    // A line that is cut short for want of nodes is still good for a hint.
    let _ = Prover::new(meter, MATE_LINE_NODES).play_out(after.clone(), moves - 1, &mut line).await;
    let of_key = eyes::of_path(&position.diagram(), key);
    let differences = if of_key.is_empty() { shown_by_line(position, &line) } else { of_key };
    let diagram = position.diagram();
    let has = |role| diagram.squares_of(Piece::new(position.turn(), role)).next().is_some();
    let on_the_board = differences.iter().filter(|&difference| piece_named_by(difference).is_none_or(has));
    let start = match moves {
        1 => MateStart::AtOnce,
        _ if after.in_check() => MateStart::Check,
        _ => MateStart::Quiet,
    };
    Some(Note::HintIdea(on_the_board.collect(), start))
}

/// The piece, other than a king, that the words for a difference speak of.
fn piece_named_by(difference: Difference) -> Option<Role> {
    use Difference::*;
    match difference {
        AdviserLines | AdviserRange | AdviserPalace | PieceValues => Some(Role::Adviser),
        ElephantRange | ElephantRiver => Some(Role::Elephant),
        HorseLeg | DeadPosition => Some(Role::Horse),
        SoldierCapture | SoldierSideways | SoldierDoubleStep | EnPassant | SoldierPromotion | MoveCount => {
            Some(Role::Soldier)
        }
        Castling => Some(Role::Chariot),
        NoCannon => Some(Role::Cannon),
        Board | GeneralDiagonal | GeneralPalace | FacingGenerals | Stalemate | Repetition => None,
    }
}
