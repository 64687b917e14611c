//! The one cause that the words give for a mistake. Its id is stored in the log and printed by `review`.

use super::habit::SlowHabit;
use super::theme::Theme;
use crate::rules::Difference;

/// A cause that is neither a tactical theme nor a XiangQi habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum PlainCause {
    AllowedMate,
    MissedMate,
    /// By a forced line that has no theme.
    LostMaterial,
    BadCapture,
    MissedCapture,
    MissedAttack,
    GaveStalemate,
    AllowedDraw,
    Endgame,
    KingSafety,
    Development,
    LostTime,
    PawnStructure,
    Centre,
    PieceActivity,
    BadTrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Habit(Difference),
    SlowHabit(SlowHabit),
    Theme(Theme),
    Plain(PlainCause),
}

impl Cause {
    pub fn id(self) -> String {
        match self {
            Cause::Habit(difference) => difference.id().to_owned(),
            Cause::SlowHabit(habit) => habit.as_ref().to_owned(),
            Cause::Theme(theme) => theme.as_ref().to_owned(),
            Cause::Plain(cause) => cause.as_ref().to_owned(),
        }
    }

    pub fn from_id(id: &str) -> Option<Cause> {
        let habit = Difference::from_id(id).map(Cause::Habit);
        let slow_habit = id.parse().ok().map(Cause::SlowHabit);
        let theme = id.parse().ok().map(Cause::Theme);
        habit.or(slow_habit).or(theme).or(id.parse().ok().map(Cause::Plain))
    }
}
