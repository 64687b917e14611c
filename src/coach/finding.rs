//! What a bad move loses, the line that shows it, and why.

use super::cause::{Cause, PlainCause};
use super::concession::Concession;
use super::endgame::{DrawRule, EndingIdea};
use super::habit::SlowHabit;
use super::line::Spoils;
use super::theme::Theme;
use crate::rules::{Differences, Move, Position, Role, eyes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Lapse {
    /// The reply mates within this many moves.
    AllowsMate(u8),
    LosesMaterial,
    Stalemates,
    MissesMate(u8),
    MissesCapture,
    /// The position gets worse, with no mate or material to show for it yet.
    LosesGround,
    /// It ends a better game in a draw other than stalemate, or lets the other side claim one.
    Draws,
}

/// Why a piece can be taken at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looseness {
    Unguarded,
    ToALesserPiece,
    Outnumbered,
    /// It was attacked before the move, which did nothing about that.
    LeftAttacked,
    GuardLeft,
    LineOpened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// The lapse and the line say all: a mate, a forced loss, a capture that was missed.
    AsShown,
    Tactic(Theme),
    Loose(Looseness),
    /// The move takes a piece that is guarded, with a dearer one.
    GuardedCapture,
    NotTakenBack,
    Draw(DrawRule),
    Ending(EndingIdea),
    Concession(Concession),
    /// Nothing that can be put in a few true words.
    Unknown,
}

/// Why a piece that seems guarded is not: what follows if its captor is taken.
#[derive(Clone, Debug)]
pub struct FailedRecapture {
    pub position: Position,
    /// The recapture, and its punishment.
    pub line: Vec<Move>,
    pub is_mate: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub before: Position,
    pub played: Move,
    pub lapse: Lapse,
    pub diagnosis: Diagnosis,
    /// The reply that punishes the move or, for a missed chance or a draw, the move to have made.
    pub shown: Move,
    /// `shown`, and what follows until its point is plain.
    pub line: Vec<Move>,
    /// The best reply, unless the move ends the game.
    pub reply: Option<Move>,
    /// For the side that plays the line.
    pub spoils: Spoils,
    pub failed_recapture: Option<FailedRecapture>,
    /// The best move is proved to win.
    pub had_a_proved_win: bool,
    /// The rules by which XiangQi would forbid what punishes the move. Most captures have some, so that alone is no cause.
    pub overlooked: Differences,
    /// The way of playing that the move looks like.
    pub slow_habit: Option<SlowHabit>,
    /// The habit that is named: the mover is the learner, and there is evidence for it.
    pub blamed: Option<Cause>,
    pub themes: Vec<Theme>,
}

impl Finding {
    /// Whether its line is the other side's.
    pub fn is_punished(&self) -> bool {
        match self.diagnosis {
            Diagnosis::Concession(concession) => !concession.is_a_missed_chance(),
            _ => matches!(self.lapse, Lapse::AllowsMate(_) | Lapse::LosesMaterial | Lapse::LosesGround),
        }
    }

    /// The replies that make the loss real. There are none to a missed mate or capture, or to a draw.
    pub fn punishment(&self) -> &[Move] {
        match self.lapse {
            _ if self.is_punished() => &self.line,
            Lapse::LosesGround => self.reply.as_slice(),
            _ => &[],
        }
    }

    /// The position in which `shown` is played.
    pub fn stage(&self) -> Position {
        match self.before.after(self.played) {
            Some(after) if self.is_punished() => after,
            _ => self.before.clone(),
        }
    }

    /// The difference that is blamed, if one is. Only that counts against the learner's mastery.
    pub fn habits(&self) -> Differences {
        if let Some(Cause::Habit(difference)) = self.blamed { difference.into() } else { Differences::NONE }
    }

    /// The move that XiangQi would forbid, with the position it is made in.
    pub fn unseen(&self) -> Option<(Position, Move)> {
        let stage = self.stage();
        let hidden_by = eyes::of_path(&stage.diagram(), self.shown) & self.habits();
        if hidden_by.is_empty() { None } else { Some((stage, self.shown)) }
    }

    pub fn cause(&self) -> Option<Cause> {
        if self.blamed.is_some() {
            return self.blamed;
        }
        let plain = match self.diagnosis {
            Diagnosis::Unknown => return None,
            Diagnosis::Tactic(theme) => return Some(Cause::Theme(theme)),
            Diagnosis::Loose(_) => return Some(Cause::Theme(Theme::HangingPiece)),
            Diagnosis::Concession(concession) => return Some(concession.cause()),
            Diagnosis::GuardedCapture => PlainCause::BadCapture,
            Diagnosis::NotTakenBack => PlainCause::MissedCapture,
            Diagnosis::Draw(DrawRule::Stalemate) => PlainCause::GaveStalemate,
            Diagnosis::Draw(_) => PlainCause::AllowedDraw,
            Diagnosis::Ending(_) => PlainCause::Endgame,
            Diagnosis::AsShown => match self.lapse {
                Lapse::AllowsMate(_) => PlainCause::AllowedMate,
                Lapse::MissesMate(_) => PlainCause::MissedMate,
                Lapse::MissesCapture => PlainCause::MissedCapture,
                Lapse::LosesMaterial => PlainCause::LostMaterial,
                Lapse::Stalemates | Lapse::Draws | Lapse::LosesGround => return None,
            },
        };
        Some(Cause::Plain(plain))
    }

    /// Whether its line shows the damage, so that there is a clear lesson in it.
    pub(super) fn is_concrete(&self) -> bool {
        match self.diagnosis {
            Diagnosis::Concession(concession) => concession.is_concrete(),
            diagnosis => diagnosis != Diagnosis::Unknown,
        }
    }

    /// A mate in two, or a piece taken at once: worth a word even where the game is too one-sided for it to matter.
    pub(super) fn is_glaring(&self) -> bool {
        let is_a_piece = self.spoils.taken.is_some_and(|role| role != Role::Soldier);
        matches!(self.lapse, Lapse::AllowsMate(..=2))
            || (self.lapse == Lapse::LosesMaterial && is_a_piece && self.line.len() <= 2)
    }
}
