//! The judgement on a learner's move: what becomes of the task, and what is said.

use crate::activity::{Note, Shortfall, Tone};
use crate::content::lesson::{Aim, Text};
use crate::rules::{Differences, Game, Move, Status};

pub enum MoveOutcome {
    /// With the moves that show why it works.
    Solved(Vec<Move>),
    /// This reply is played, and the task goes on.
    Continues(Move),
    /// With the moves that show why it fails.
    Wrong(Vec<Move>),
    /// Wrong, and nothing can be saved: the step starts again.
    Lost(Vec<Move>),
    Slower,
    /// A good move, but not the one asked for.
    Inexact,
    /// It could not be judged, and is taken back at no cost.
    Excused,
}

pub struct MoveJudgement {
    pub outcome: MoveOutcome,
    pub notes: Vec<Note>,
    pub habits: Differences,
    /// The move that takes the place of the learner's, before the outcome's.
    pub instead: Option<Move>,
}

impl MoveJudgement {
    pub fn new(outcome: MoveOutcome, notes: impl IntoIterator<Item = Note>) -> MoveJudgement {
        MoveJudgement { outcome, notes: notes.into_iter().collect(), habits: Differences::NONE, instead: None }
    }

    /// Right, with no moves to show.
    pub fn right() -> MoveJudgement {
        MoveJudgement::new(MoveOutcome::Solved(Vec::new()), [Note::Right])
    }

    /// Wrong, with no moves to show.
    pub fn wrong(note: Note) -> MoveJudgement {
        MoveJudgement::new(MoveOutcome::Wrong(Vec::new()), [note])
    }

    pub fn with_habits(self, habits: Differences) -> MoveJudgement {
        MoveJudgement { habits, ..self }
    }

    pub fn is_right(&self) -> bool {
        matches!(self.outcome, MoveOutcome::Solved(_) | MoveOutcome::Continues(_))
    }

    /// Whether it refuses a move with no plain refutation: no mate or material is lost, and no rule says why.
    pub fn wants_a_reason(&self) -> bool {
        match self.notes.first() {
            Some(Note::FallsShort(_, _, shortfall)) => !matches!(shortfall, Shortfall::Loses(_)),
            Some(Note::Playable(..) | Note::ThereIsBetter | Note::Missed(Aim::Best(_))) => true,
            _ => false,
        }
    }

    /// With the lesson's own reason, in place of the program's words and of its reply.
    pub fn with_reason(self, why: Text) -> MoveJudgement {
        let (outcome, notes) = match self.outcome {
            MoveOutcome::Wrong(_) => (MoveOutcome::Wrong(Vec::new()), vec![Note::Words(Tone::Bad, why)]),
            MoveOutcome::Inexact | MoveOutcome::Slower => {
                (self.outcome, vec![Note::Words(Tone::Plain, why), Note::NoCost])
            }
            MoveOutcome::Solved(_) | MoveOutcome::Continues(_) | MoveOutcome::Lost(_) | MoveOutcome::Excused => {
                return self;
            }
        };
        MoveJudgement { outcome, notes, ..self }
    }

    /// Also tells how `game` stands, if that is worth saying.
    pub fn with_status_of(mut self, game: &Game) -> MoveJudgement {
        if !matches!(game.status(), Status::Ongoing | Status::Check) {
            self.notes.push(Note::Stands(Box::new(game.clone())));
        }
        self
    }

    /// The moves to play on the board before the judgement is told.
    pub fn moves_to_show(&self) -> Vec<Move> {
        let mut shown: Vec<Move> = self.instead.into_iter().collect();
        match &self.outcome {
            MoveOutcome::Solved(moves) | MoveOutcome::Wrong(moves) | MoveOutcome::Lost(moves) => {
                shown.extend_from_slice(moves);
            }
            MoveOutcome::Continues(reply) => shown.push(*reply),
            MoveOutcome::Slower | MoveOutcome::Inexact | MoveOutcome::Excused => {}
        }
        shown
    }
}

pub fn game_after(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for &mv in moves {
        game.replay(mv);
    }
    game
}
