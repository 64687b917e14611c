//! A good move with the reason that a coach would give for it, and what the other side threatens.

use super::Coach;
use super::evaluation::{Evaluation, Scrutiny};
use super::line::{Line, PAWN, best_capture};
use super::material::{is_plainly_forced, takes_back};
use super::tactics::{expected_themes, harries_the_king, mating_themes, needed_themes};
use super::theme::Theme;
use crate::engine::{EngineQuery, is_proved_win};
use crate::rules::fide::exchange::{at_stake, gain, worst_stake};
use crate::rules::fide::{Fide, role};
use crate::rules::{Game, Move, Position, Role, Tree};
use crate::search::{Meter, mate_distance};
use shakmaty::{Board, Color, Square};

/// The most plies in which a move is still said to win more than a pawn.
const LONGEST_WIN: usize = 7;
/// The plies that are shown of a line that wins nothing.
const QUIET_PLIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdviceReason {
    Mates(i32),
    Wins(Role),
    /// The first piece, for the second.
    WinsExchange(Role, Role),
    WinsMaterial,
    TakesBack(Role),
    Promotes,
    /// By the tables.
    KeepsTheWin,
    AttacksTheKing,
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

impl AdviceReason {
    /// Whether it is mate or material.
    pub fn wins(self) -> bool {
        use AdviceReason::*;
        matches!(self, Mates(_) | Wins(_) | WinsExchange(..) | WinsMaterial | TakesBack(_) | Promotes)
    }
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
    if gain(before, step) < 0 {
        return AdviceReason::Unsaid;
    }
    if let Some((at, piece)) = in_most_danger(before, us)
        && worst_stake(after, us) < worst_stake(before, us)
    {
        return if step.from() == Some(at) { AdviceReason::Saves(piece) } else { AdviceReason::Guards(piece) };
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

/// Of a line that wins something soon enough to be the point of its first move, with that much of the line.
fn winning_reason(game: &Game, line: &Line) -> Option<(AdviceReason, Line)> {
    let gain = line.played_out().to_its_gain(0)?;
    let is_plain = if gain.won() > PAWN { gain.steps.len() <= LONGEST_WIN } else { is_plainly_forced(&gain) };
    if !is_plain {
        return None;
    }
    let spoils = gain.spoils(None);
    let reason = match (gain.steps[0].capture(), spoils.taken) {
        (Some(captor), _) if takes_back(game, gain.steps[0]) => AdviceReason::TakesBack(role(captor)),
        (_, Some(piece)) if spoils.given.is_none() => AdviceReason::Wins(piece),
        (_, Some(piece)) if spoils.is_an_exchange() => AdviceReason::WinsExchange(piece, spoils.given?),
        _ => AdviceReason::WinsMaterial,
    };
    Some((reason, gain))
}

impl Advice {
    /// For a game's present position, with the biggest reason that is true. `None` where the game is over.
    pub fn of(game: &Game, evaluation: &Evaluation) -> Option<Advice> {
        let position = game.position();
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
        advice.line = line.clone().cut(QUIET_PLIES).moves();
        if mates.is_some() {
            advice.themes = mating_themes(&line);
            advice.line = line.moves();
        } else if mate_distance(evaluation.score).is_some() {
            // Nothing stops the mate, so no reason would be true.
        } else if mv.promotion.is_some() {
            advice.reason = AdviceReason::Promotes;
            advice.themes = vec![Theme::Promotion];
        } else if is_proved_win(evaluation.score) {
            advice.reason = AdviceReason::KeepsTheWin;
        } else if let Some((reason, gain)) = winning_reason(game, &line) {
            advice.reason = reason;
            advice.themes = if gain.steps.len() <= 2 { expected_themes(&gain) } else { needed_themes(&gain) };
            advice.line = gain.moves();
        } else {
            advice.reason = quiet_reason(&line, advice.threat);
            if advice.reason == AdviceReason::Unsaid && evaluation.score >= PAWN && harries_the_king(&line) {
                advice.reason = AdviceReason::AttacksTheKing;
            }
        }
        Some(advice)
    }

    /// A reason makes this the better move only if the move that was `played`, and answered by `reply`, lacks it.
    pub(super) fn set_against(&mut self, played: Move, allows_mate: bool, reply: &Evaluation) {
        let Some(line) = Line::new(&self.position, &[&[played], reply.line.as_slice()].concat()) else { return };
        let is_shared = match self.reason {
            _ if line.steps.is_empty() => false,
            AdviceReason::StopsMate => !allows_mate,
            AdviceReason::Wins(_) | AdviceReason::WinsExchange(..) | AdviceReason::WinsMaterial => {
                let best_wins = Line::new(&self.position, &self.line).map_or(0, |line| line.won());
                line.played_out().won() >= best_wins
            }
            AdviceReason::TakesBack(_) => played.to == self.mv.to,
            reason => reason == quiet_reason(&line, self.threat),
        };
        if is_shared {
            self.reason = AdviceReason::Unsaid;
        }
        let wins_only_a_pawn = self.reason == AdviceReason::Wins(Role::Soldier);
        let was_threatened = matches!(self.threat, Some(Threat::Mate(_)));
        if allows_mate && was_threatened && (wins_only_a_pawn || !self.reason.wins()) {
            self.reason = AdviceReason::StopsMate;
        }
    }
}

/// A hint, in either game.
pub async fn advise(game: &Game, coach: &Coach, meter: &Meter) -> Option<Advice> {
    let scrutiny = Scrutiny::Close;
    let found = coach.engine.ask_one(EngineQuery::judge(game.clone(), scrutiny.effort()), meter).await;
    Advice::of(game, &Evaluation::new(found, scrutiny))
}
