//! The third level: a position with its history, and so with repetition and a result.

use super::xiangqi::{self, Offence};
use super::{Move, Outcome, Position, Refusal, Rules, Side};

/// Article 9.3.
pub const FIFTY_MOVES_IN_PLIES: u32 = 100;
/// Article 9.6.2.
const SEVENTY_FIVE_MOVES_IN_PLIES: u32 = 150;
const XIANGQI_MOVE_LIMIT_IN_PLIES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ongoing,
    Check,
    /// Each side named here is the winner.
    Checkmate(Side),
    Stalemate,
    DeadPosition,
    ThreefoldClaimable,
    Fivefold,
    FiftyClaimable,
    SeventyfiveMoves,
    StalemateLoss(Side),
    PerpetualCheckLoss(Side),
    PerpetualChaseLoss(Side),
    RepetitionDraw,
    MoveLimitDraw,
}

impl Status {
    pub fn id(self) -> &'static str {
        match self {
            Status::Ongoing => "ongoing",
            Status::Check => "check",
            Status::Checkmate(_) => "checkmate",
            Status::Stalemate => "stalemate",
            Status::DeadPosition => "dead_position",
            Status::ThreefoldClaimable => "threefold_claimable",
            Status::Fivefold => "fivefold",
            Status::FiftyClaimable => "fifty_claimable",
            Status::SeventyfiveMoves => "seventyfive_moves",
            Status::StalemateLoss(_) => "stalemate_loss",
            Status::PerpetualCheckLoss(_) => "perpetual_check_loss",
            Status::PerpetualChaseLoss(_) => "perpetual_chase_loss",
            Status::RepetitionDraw => "repetition_draw",
            Status::MoveLimitDraw => "move_limit_draw",
        }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            Status::Checkmate(side)
            | Status::StalemateLoss(side)
            | Status::PerpetualCheckLoss(side)
            | Status::PerpetualChaseLoss(side) => Some(side),
            _ => None,
        }
    }

    pub fn outcome(self) -> Option<Outcome> {
        if !self.is_over() {
            return None;
        }
        Some(self.winner().map_or(Outcome::Draw, Outcome::Win))
    }

    pub fn is_claimable(self) -> bool {
        matches!(self, Status::ThreefoldClaimable | Status::FiftyClaimable)
    }

    pub fn is_over(self) -> bool {
        !matches!(self, Status::Ongoing | Status::Check) && !self.is_claimable()
    }

    /// Drawn already, or as soon as a player asks.
    pub fn is_drawn(self) -> bool {
        self.is_claimable() || (self.is_over() && self.winner().is_none())
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    /// The position before each move.
    past: Vec<Position>,
    moves: Vec<Move>,
    now: Position,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { past: Vec::new(), moves: Vec::new(), now: start }
    }

    /// A problem takes no notice of the move count, so that must not end it halfway.
    pub fn for_problem(start: &Position) -> Game {
        let mut diagram = start.diagram();
        diagram.quiet_plies = 0;
        Game::new(Position::new(&diagram).unwrap_or_else(|_| start.clone()))
    }

    pub fn reserve(&mut self, plies: usize) {
        self.past.reserve(plies);
        self.moves.reserve(plies);
    }

    pub fn position(&self) -> &Position {
        &self.now
    }

    pub fn rules(&self) -> Rules {
        self.now.rules()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().copied().filter(|&mv| mv != Move::NULL)
    }

    /// Each move with the position it was played in.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> {
        self.past.iter().zip(self.moves.iter().copied())
    }

    /// A move of live play, which stops at an automatic ending.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if self.status().is_over() {
            return Err(Refusal::GameOver);
        }
        let next = self.now.play(mv)?;
        self.push(mv, next);
        Ok(())
    }

    /// A move of a record, which may pass or play on past an ending. Returns whether it was legal.
    pub fn replay(&mut self, mv: Move) -> bool {
        let Some(next) = self.now.after_recorded(mv) else { return false };
        self.push(mv, next);
        true
    }

    fn push(&mut self, mv: Move, next: Position) {
        self.past.push(std::mem::replace(&mut self.now, next));
        self.moves.push(mv);
    }

    pub fn undo(&mut self) -> Option<Move> {
        self.now = self.past.pop()?;
        self.moves.pop()
    }

    /// The plies at which the present position stood before, latest first.
    fn repeats(&self) -> Vec<usize> {
        let key = self.now.key();
        let reversible = self.now.quiet_plies() as usize;
        (0..self.past.len()).rev().take(reversible).filter(|&ply| self.past[ply].key() == key).collect()
    }

    pub fn status(&self) -> Status {
        let position = &self.now;
        let in_check = position.in_check();
        if position.has_no_moves() {
            let winner = !position.turn();
            return match self.rules() {
                _ if in_check => Status::Checkmate(winner),
                Rules::Fide => Status::Stalemate,
                Rules::Xiangqi => Status::StalemateLoss(winner),
            };
        }
        let repeats = self.repeats();
        let occurrences = repeats.len() + 1;
        let quiet_plies = position.quiet_plies();
        match self.rules() {
            Rules::Xiangqi if occurrences >= 3 => self.judge_cycle(repeats[1]),
            Rules::Xiangqi if quiet_plies >= XIANGQI_MOVE_LIMIT_IN_PLIES => Status::MoveLimitDraw,
            Rules::Fide if !Side::BOTH.iter().any(|&side| position.could_win(side)) => Status::DeadPosition,
            Rules::Fide if occurrences >= 5 => Status::Fivefold,
            Rules::Fide if quiet_plies >= SEVENTY_FIVE_MOVES_IN_PLIES => Status::SeventyfiveMoves,
            Rules::Fide if occurrences >= 3 => Status::ThreefoldClaimable,
            Rules::Fide if quiet_plies >= FIFTY_MOVES_IN_PLIES => Status::FiftyClaimable,
            _ if in_check => Status::Check,
            _ => Status::Ongoing,
        }
    }

    /// In a XiangQi repetition, the side with the graver offence loses.
    fn judge_cycle(&self, first_ply: usize) -> Status {
        let positions: Vec<&Position> = self.past[first_ply..].iter().chain([&self.now]).collect();
        let moves = &self.moves[first_ply..];
        let red = xiangqi::offence(&positions, moves, Side::White);
        let black = xiangqi::offence(&positions, moves, Side::Black);
        if red == black {
            return Status::RepetitionDraw;
        }
        let winner = if red > black { Side::Black } else { Side::White };
        if red.max(black) == Offence::Check {
            Status::PerpetualCheckLoss(winner)
        } else {
            Status::PerpetualChaseLoss(winner)
        }
    }

    /// The side whose last two moves both gave check: in XiangQi, the one that a repetition would cost the game.
    pub fn perpetual_checker(&self) -> Option<Side> {
        let recent: Vec<&Position> = [&self.now].into_iter().chain(self.past.iter().rev()).take(4).collect();
        let checks_by =
            |side: Side| recent.iter().filter(|position| position.turn() != side && position.in_check()).count();
        Side::BOTH.into_iter().find(|&side| checks_by(side) == 2)
    }
}
