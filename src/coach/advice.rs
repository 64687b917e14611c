//! A good move with the reason that a coach would give for it, and what the other side threatens.

use super::evaluation::{Evaluation, Scrutiny};
use super::line::{Line, PAWN, best_capture};
use super::tactics::expected_themes;
use super::theme::Theme;
use crate::rules::fide::exchange::{at_stake, gain, worst_stake};
use crate::rules::fide::{Fide, role};
use crate::rules::{Game, Move, Position, Role, Tree};
use crate::search::{Meter, mate_distance};
use shakmaty::{Board, Color, Square};

/// The most plies in which a move is still said to win more than a pawn, and to win a pawn.
const LONGEST_WIN: usize = 6;
const LONGEST_WIN_OF_A_PAWN: usize = 3;
/// The plies that are shown of a line that wins nothing.
const QUIET_PLIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdviceReason {
    Mates(i32),
    Wins(Role),
    /// This piece, for a lesser one.
    WinsExchange(Role),
    Promotes,
    StopsMate,
    Saves(Role),
    Guards(Role),
    Castles,
    Trades(Role),
    Attacks(Role),
    Develops(Role),
    /// None that can be put in a few true words.
    Unsaid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    Check,
    Mate(Move),
    Capture(Move),
}

impl Threat {
    pub fn reply(self) -> Option<Move> {
        match self {
            Threat::Check => None,
            Threat::Mate(mv) | Threat::Capture(mv) => Some(mv),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub position: Position,
    pub mv: Move,
    /// `mv`, and the little that follows to show its point.
    pub line: Vec<Move>,
    pub reason: AdviceReason,
    /// Of a move that wins something.
    pub themes: Vec<Theme>,
    pub threat: Option<Threat>,
}

/// A side's piece that stands to cost it most.
fn in_most_danger(board: &Board, color: Color) -> Option<(Square, Role)> {
    let pieces = (board.by_color(color) & !board.kings()).into_iter();
    let at = pieces.filter(|&at| at_stake(board, at) > 0).max_by_key(|&at| at_stake(board, at))?;
    Some((at, role(board.role_at(at)?)))
}

fn threat(tree: &Fide) -> Option<Threat> {
    let Some(passed) = tree.after_pass() else { return Some(Threat::Check) };
    let mates = |step: &shakmaty::Move| {
        let after = passed.after(*step);
        after.in_check() && after.legal_moves().is_empty()
    };
    if let Some(step) = passed.legal_moves().into_iter().find(mates) {
        return Some(Threat::Mate(Fide::plain(step)));
    }
    let (step, _) = best_capture(&passed)?;
    if step.is_capture() { Some(Threat::Capture(Fide::plain(step))) } else { None }
}

/// Of a line's first move, where the line wins nothing.
fn quiet_reason(line: &Line, threat: Option<Threat>) -> AdviceReason {
    let step = line.steps[0];
    let us = line.attacker();
    let before = line.board(0);
    let after = line.board(1);
    if matches!(threat, Some(Threat::Mate(_))) && !line.positions[1].in_check() {
        return AdviceReason::StopsMate;
    }
    if step.is_castle() {
        return AdviceReason::Castles;
    }
    if let Some(victim) = step.capture()
        && gain(before, step) == 0
    {
        return AdviceReason::Trades(role(victim));
    }
    if let Some((at, piece)) = in_most_danger(before, us)
        && worst_stake(after, us) < worst_stake(before, us)
    {
        return if step.from() == Some(at) { AdviceReason::Saves(piece) } else { AdviceReason::Guards(piece) };
    }
    if gain(before, step) < 0 {
        return AdviceReason::Unsaid;
    }
    if let Some((at, piece)) = in_most_danger(after, !us)
        && piece != Role::Soldier
        && at_stake(before, at) == 0
    {
        return AdviceReason::Attacks(piece);
    }
    let mover = role(step.role());
    let leaves_home = step.from().is_some_and(|from| from.rank() == us.backrank());
    if leaves_home && matches!(mover, Role::Horse | Role::Elephant) {
        return AdviceReason::Develops(mover);
    }
    AdviceReason::Unsaid
}

/// Of a settled line that wins something soon enough to be the point of its first move.
fn winning_reason(settled: &Line) -> Option<AdviceReason> {
    let spoils = settled.spoils(None);
    let piece = spoils.taken?;
    let longest = if settled.won() > PAWN { LONGEST_WIN } else { LONGEST_WIN_OF_A_PAWN };
    if settled.won() < PAWN || settled.steps.len() > longest {
        return None;
    }
    Some(if spoils.given.is_none() { AdviceReason::Wins(piece) } else { AdviceReason::WinsExchange(piece) })
}

impl Advice {
    /// `None` where the game is over.
    pub fn of(position: &Position, evaluation: &Evaluation) -> Option<Advice> {
        let mv = evaluation.best()?;
        let mates = mate_distance(evaluation.score).filter(|&moves| moves > 0).map(AdviceReason::Mates);
        let mut advice = Advice {
            position: position.clone(),
            mv,
            line: vec![mv],
            reason: mates.unwrap_or(AdviceReason::Unsaid),
            themes: Vec::new(),
            threat: None,
        };
        let Some(line) = Line::new(position, &evaluation.line).filter(|line| !line.steps.is_empty()) else {
            return Some(advice);
        };
        advice.threat = threat(&line.positions[0]);
        let settled = line.clone().settled();
        if mates.is_some() {
            advice.themes = expected_themes(&line);
            advice.line = line.moves();
        } else if mv.promotion.is_some() {
            advice.reason = AdviceReason::Promotes;
            advice.themes = vec![Theme::Promotion];
            advice.line = line.cut(QUIET_PLIES).moves();
        } else if let Some(reason) = winning_reason(&settled) {
            advice.reason = reason;
            advice.themes = expected_themes(&settled);
            advice.line = settled.moves();
        } else {
            advice.reason = quiet_reason(&line, advice.threat);
            advice.line = line.cut(QUIET_PLIES).moves();
        }
        Some(advice)
    }
}

/// A hint, in either game.
pub async fn advise(game: &Game, meter: &Meter) -> Option<Advice> {
    Advice::of(game.position(), &Evaluation::of(game, Scrutiny::Close, meter).await)
}
