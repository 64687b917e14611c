//! Why a move has let a win become a draw, or a drawn ending a loss.

use super::diagnosis::BadMove;
use super::line::{Line, MINOR_PIECE, PAWN};
use super::signs::is_passed;
use crate::rules::fide::exchange::worth;
use crate::rules::{FIFTY_MOVES_IN_PLIES, Status, Tree};
use crate::search::BasicDraw;
use shakmaty::{Board, Color, Role, Square};

/// Scores, for the side that they favour.
const LEVEL: i32 = 60;
const WON: i32 = 2 * PAWN;
/// With fewer plies than this left of the fifty moves, a level score is put down to them.
const LAST_QUIET_PLIES: u32 = 30;
const CHECKS_IN_A_PERPETUAL: usize = 3;
/// How far a line is followed to the ending that it leads to.
const LONGEST_WAY_TO_AN_ENDING: usize = 6;

/// A rule by which the move ends the game in a draw, or lets the other side claim one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawRule {
    Stalemate,
    Repetition,
    /// The reply brings the position about a third time.
    RepetitionByReply,
    FiftyMoves,
    DeadPosition,
}

impl DrawRule {
    pub(super) fn of(bad: &BadMove<'_>) -> Option<DrawRule> {
        let mut game = bad.evaluated.game.clone();
        game.replay(bad.evaluated.played);
        match game.status() {
            Status::Stalemate => return Some(DrawRule::Stalemate),
            Status::DeadPosition => return Some(DrawRule::DeadPosition),
            Status::ThreefoldClaimable | Status::Fivefold => return Some(DrawRule::Repetition),
            Status::FiftyClaimable | Status::SeventyfiveMoves => return Some(DrawRule::FiftyMoves),
            _ => {}
        }
        let reply = bad.evaluated.reply;
        if reply.score.abs() > LEVEL {
            return None;
        }
        let is_running_out = game.position().quiet_plies() + LAST_QUIET_PLIES >= FIFTY_MOVES_IN_PLIES;
        game.replay(reply.best()?);
        if game.status() == Status::ThreefoldClaimable {
            return Some(DrawRule::RepetitionByReply);
        }
        let is_far_ahead = bad.after.diagram().balance(!bad.after.turn()) >= MINOR_PIECE;
        let resets_the_count = bad.punishment.steps.iter().any(|step| step.is_zeroing());
        let misses_material = bad.best_line.played_out().won() > 0;
        (is_running_out && is_far_ahead && !resets_the_count && !misses_material).then_some(DrawRule::FiftyMoves)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingIdea {
    PerpetualCheck,
    /// The other side gets itself stalemated.
    Stalemate,
    Basic(BasicDraw),
    /// In each of these, the game is now drawn, or else now lost.
    Opposition {
        is_drawn: bool,
    },
    KeySquares {
        is_drawn: bool,
    },
    /// The king gets into the square of a pawn that could have run, or is left outside that of one that does.
    SquareOfThePawn {
        is_drawn: bool,
    },
    /// The last pieces are traded.
    PawnEnding {
        is_drawn: bool,
    },
}

fn has_only_pawns(board: &Board) -> bool {
    board.occupied() == board.pawns() | board.kings()
}

/// The kings face each other with one square between them.
fn is_opposition(board: &Board) -> bool {
    let kings = board.king_of(Color::White).zip(board.king_of(Color::Black));
    kings.is_some_and(|(white, black)| {
        white.distance(black) == 2 && (white.file() == black.file() || white.rank() == black.rank())
    })
}

/// Whether the line's first move is that of a passed pawn which the king cannot catch.
fn outruns_the_king(line: &Line) -> bool {
    let step = line.steps[0];
    let runner = line.attacker();
    let board = line.board(1);
    let promotion_square = Square::from_coords(step.to().file(), (!runner).backrank());
    let steps_left = step.to().distance(promotion_square);
    // The king moves first, and may still take the new queen.
    let is_too_far = board.king_of(!runner).is_some_and(|king| king.distance(promotion_square) > steps_left + 1);
    step.role() == Role::Pawn && is_passed(board, step.to(), runner) && is_too_far
}

impl EndingIdea {
    /// With the line that shows it.
    pub(super) fn of(bad: &BadMove<'_>) -> Option<(EndingIdea, Line)> {
        let score_before = bad.evaluated.evaluation.score;
        let score_after = -bad.evaluated.reply.score;
        let is_drawn = score_before >= PAWN && score_after.abs() <= LEVEL;
        let is_lost = score_before >= -PAWN && score_after <= -WON;
        if is_drawn && let Some(found) = drawn_by_force(bad).or_else(|| basic_draw(bad)) {
            return Some(found);
        }
        if is_drawn || is_lost { pawn_ending(bad, is_drawn) } else { None }
    }
}

fn drawn_by_force(bad: &BadMove<'_>) -> Option<(EndingIdea, Line)> {
    let line = &bad.punishment;
    let is_stalemate = line.end().legal_moves().is_empty() && !line.end().in_check();
    if is_stalemate && line.steps.len() <= LONGEST_WAY_TO_AN_ENDING {
        return Some((EndingIdea::Stalemate, line.clone()));
    }
    let after_own_moves: Vec<_> = line.positions.iter().skip(1).step_by(2).collect();
    let checks = after_own_moves.iter().rev().take_while(|position| position.in_check()).count();
    let is_perpetual = checks >= CHECKS_IN_A_PERPETUAL && checks + 1 >= after_own_moves.len();
    (is_perpetual && bad.evaluated.reply.score == 0).then(|| (EndingIdea::PerpetualCheck, line.clone().cut(5)))
}

/// One that the move or its forcing play brings about, and that the best move avoids.
fn basic_draw(bad: &BadMove<'_>) -> Option<(EndingIdea, Line)> {
    let mover = bad.best_line.attacker();
    let played_out = bad.punishment.played_out();
    let line = if played_out.won() == 0 && !played_out.steps.iter().any(|step| step.is_capture()) {
        bad.punishment.clone().cut(1)
    } else {
        played_out
    };
    let draw = BasicDraw::of(line.end().board(), mover)?;
    let avoided = BasicDraw::of(bad.best_line.played_out().end().board(), mover) != Some(draw);
    (avoided && line.steps.len() <= LONGEST_WAY_TO_AN_ENDING).then_some((EndingIdea::Basic(draw), line))
}

/// In a lost position an engine may not bother to take back, where a person would.
fn with_the_recapture(line: &Line) -> Line {
    let first = line.steps[0];
    let is_answered = line.steps.get(1).is_some_and(|next| next.to() == first.to());
    let mut trade = line.clone().cut(1);
    match trade.end().legal_moves().into_iter().find(|step| step.to() == first.to()) {
        Some(recapture) if first.is_capture() && !is_answered => {
            trade.push(recapture);
            trade
        }
        _ => line.clone(),
    }
}

fn pawn_ending(bad: &BadMove<'_>, is_drawn: bool) -> Option<(EndingIdea, Line)> {
    let line = &bad.punishment;
    let reply = *line.steps.first()?;
    if !has_only_pawns(bad.best_line.board(0)) {
        let line = with_the_recapture(line);
        let traded_at = (0..=line.steps.len().min(3)).find(|&ply| has_only_pawns(line.board(ply)))?;
        let is_even = line.won_by(traded_at) - bad.step.capture().map_or(0, worth) <= 0;
        let best_keeps_pieces = !has_only_pawns(bad.best_line.played_out().end().board());
        let trade = line.clone().cut(traded_at.max(1));
        return (is_even && best_keeps_pieces).then_some((EndingIdea::PawnEnding { is_drawn }, trade));
    }
    let is_about_the_square =
        if is_drawn { reply.role() == Role::King && outruns_the_king(&bad.best_line) } else { outruns_the_king(line) };
    if is_about_the_square {
        return Some((EndingIdea::SquareOfThePawn { is_drawn }, line.clone().cut(1)));
    }
    let takes_the_opposition = reply.role() == Role::King && !reply.is_capture() && is_opposition(line.board(1));
    if takes_the_opposition {
        return Some((EndingIdea::Opposition { is_drawn }, line.clone().cut(1)));
    }
    let has_one_pawn = line.board(0).occupied().count() == 3;
    has_one_pawn.then(|| (EndingIdea::KeySquares { is_drawn }, line.clone().cut(3)))
}
