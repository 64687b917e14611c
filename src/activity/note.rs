//! What an activity has to say, as typed values. `i18n` words them.

use super::Tone;
use crate::coach::{Advice, Finding, MatePattern, Remark, Theme, Themes, Verdict};
use crate::content::lesson::{Aim, Finish, JudgeQuestion, MarkSubject, Text};
use crate::notation::MoveError;
use crate::rules::{Diagram, Differences, Game, Move, Position, Refusal, Role, Rules, Side, Square, Status};

#[derive(Clone, Debug)]
pub enum Note {
    /// A lesson's own words.
    Words(Tone, Text),
    Refused(Box<Diagram>, Move, Refusal),
    /// A refusal that gives no hidden piece away.
    RefusedBlind,
    Unread(String, MoveError),
    NotThatPiece(Rules, Side),
    /// Only the marked piece moves in this step.
    OnlyThePiece,
    NotASquare(String),
    NotAnAnswer(usize),
    CannotStand,
    Marks {
        hits: usize,
        misses: usize,
        extras: usize,
        habits: Differences,
    },
    WrongSquare(Rules, Square),
    Unsafe(Rules, Role),
    DeadEnd,
    Collected {
        moves: usize,
        par: usize,
    },
    /// A legal move that does not meet the aim.
    Missed(Aim),
    /// The move, played in this position, is answered by the second.
    Answered(Box<Position>, Move, Move),
    WrittenWrongly,
    TypeIt,
    OutOfMoves,
    /// The move gives up a result that exact play keeps.
    Thrown(Finish),
    /// The draw has been kept for the whole count.
    Held,
    GoOn,
    ThereIsBetter,
    /// In a test, which gives no second try.
    NotTheBest,
    SlowerMate,
    /// In this position: no mistake, but not the move that the step is about.
    Playable(Box<Position>, Move),
    NoCost,
    /// In this position, the move does not win the material that is asked for.
    FallsShort(Box<Position>, Move, Shortfall),
    /// The first move, played in this position, scores like the second, which the game had.
    AlsoGood(Box<Position>, Move, Move),
    /// On a move played in this position, with this many moves left.
    Verdict(Box<Position>, Move, u8, Verdict),
    /// The first move, played in this position, is sound, but the learner's opening has the second.
    GoodButNotTheLine(Box<Position>, Move, Move),
    NotTheLine,
    /// What the other side would have played, in the position with them to move.
    Threat(Box<Position>, Move),
    WrongBlind,
    SlowerBlind,
    Stands(Box<Game>),
    Balance(Box<Diagram>),
    Coach(Box<Finding>),
    Right,
    WhyRight(Box<Remark>),
    NotThat,
    Revealed,
    /// The first and last steps of a hint in a game.
    Situation(Box<Advice>),
    Advice(Box<Advice>),
    HintIdea(Differences, MateStart),
    HintNoTactic,
    Pattern(MatePattern),
    Themes(Themes),
    HintTheme(Theme),
    HintPiece(Rules, Square),
    HintMove(Rules, Move),
    HintWritten(Box<Position>, Move),
    HintCount(usize),
    HintSquare(Rules, Square),
    HintStruck,
    NoHint,
    Judging,
    SeekingHint,
    SeenToday,
    DrawDeclined,
    Rule(super::sandbox::RareRule),
    /// The board showed an earlier move, and has come back to the game.
    LookedBack,
}

/// Each move is the reply that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Loses(Move),
    NoThreat,
    Parried(Move),
    WinsLess(Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MateStart {
    AtOnce,
    Check,
    Quiet,
}

impl Note {
    pub fn tone(&self) -> Tone {
        use Note::*;
        match self {
            Words(tone, _) => *tone,
            Right
            | WhyRight(_)
            | Held
            | SlowerMate
            | GoOn
            | AlsoGood(..)
            | Marks { misses: 0, extras: 0, .. }
            | Verdict(.., self::Verdict::Mate | self::Verdict::Correct(_)) => Tone::Good,
            Collected { moves, par } if moves == par => Tone::Good,
            Collected { .. } | Stands(_) | Balance(_) | Revealed | TypeIt | NoHint | DrawDeclined | SlowerBlind => {
                Tone::Plain
            }
            Verdict(.., self::Verdict::Slower(_) | self::Verdict::Unproved) => Tone::Plain,
            HintIdea(..)
            | HintPiece(..)
            | HintMove(..)
            | HintWritten(..)
            | HintCount(_)
            | HintSquare(..)
            | Rule(_)
            | HintTheme(_)
            | ThereIsBetter
            | Playable(..)
            | NoCost
            | Situation(_)
            | Advice(_)
            | HintStruck
            | SeenToday
            | HintNoTactic
            | GoodButNotTheLine(..)
            | Threat(..)
            | LookedBack
            | Judging
            | SeekingHint => Tone::Plain,
            _ => Tone::Bad,
        }
    }
}

/// The task, as it stands now.
#[derive(Clone, Debug)]
pub enum Prompt {
    None,
    Drag,
    Mark(Box<Diagram>, MarkSubject),
    Find(Rules, Square),
    Collect {
        safe: bool,
        moves: usize,
        par: usize,
    },
    Aim(Box<Position>, Aim),
    /// In an exam, where the size of the gain would name the victim.
    WinMaterial(Rules, Side),
    FollowArrow,
    Recall,
    /// A drill's ways to ask: with no word of what there is to find; about a threat; about this tempting move.
    Unnamed(Side),
    Threatened(Side),
    Weigh(Box<Position>, Move),
    Read(Box<Position>, Move),
    Write,
    PlayOut(Finish, u8),
    Judge(Box<Game>, JudgeQuestion),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Words(Text),
    Wins(Rules, Side),
    Drawn,
    Claimable,
    PlayOn,
    Leads(Rules, Side),
    Level,
}

impl Answer {
    pub fn of_status(rules: Rules, status: Status) -> Answer {
        match status.winner() {
            Some(side) => Answer::Wins(rules, side),
            None if status.is_claimable() => Answer::Claimable,
            None if status.is_over() => Answer::Drawn,
            None => Answer::PlayOn,
        }
    }
}
