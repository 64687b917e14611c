//! The built-in lesson that helps against each cause of a mistake.

use crate::coach::{Cause, PlainCause, SlowHabit, Theme};

/// Its id. A difference's lesson is the one that teaches it, which the lessons themselves say.
pub fn lesson_against(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::Habit(_) => return None,
        Cause::SlowHabit(SlowHabit::EdgeChariot | SlowHabit::HomeAdviser) => "opening",
        Cause::SlowHabit(SlowHabit::CentralGeneral) => "uncastled-king",
        Cause::SlowHabit(SlowHabit::PushedShield) => "king-shelter",
        Cause::Theme(theme) => against_theme(theme),
        Cause::Plain(cause) => against_plain_cause(cause),
    })
}

fn against_theme(theme: Theme) -> &'static str {
    match theme {
        Theme::BackRankMate => "wall-mates",
        Theme::MateIn1 | Theme::MateIn2 | Theme::MateIn3 => "new-mates",
        Theme::DiscoveredAttack => "discoveries",
        Theme::Fork => "forks",
        Theme::Skewer => "skewers",
        Theme::Pin => "pins",
        Theme::TrappedPiece => "trapped",
        Theme::CapturingDefender => "remove-the-guard",
        Theme::Attraction => "attraction",
        Theme::Deflection => "deflection",
        Theme::Intermezzo => "hanging",
        Theme::Promotion | Theme::AdvancedPawn => "passed-pawns",
        Theme::ExposedKing => "king-shelter",
        Theme::HangingPiece => "loose-pieces",
        Theme::Sacrifice => "combinations",
        Theme::DefensiveMove => "their-threat",
    }
}

fn against_plain_cause(cause: PlainCause) -> &'static str {
    match cause {
        PlainCause::AllowedMate => "their-threat",
        PlainCause::MissedMate => "new-mates",
        PlainCause::LostMaterial => "before-you-move",
        PlainCause::BadCapture => "exchanges",
        PlainCause::MissedCapture => "free-pieces",
        PlainCause::MissedAttack => "castled-king",
        PlainCause::GaveStalemate => "stalemate",
        PlainCause::AllowedDraw => "draws",
        PlainCause::Endgame => "pawn-ending",
        PlainCause::KingSafety => "king-shelter",
        PlainCause::Development | PlainCause::LostTime => "opening",
        PlainCause::PawnStructure => "weak-pawns",
        PlainCause::Centre => "pawn-breaks",
        PlainCause::PieceActivity => "open-files",
        PlainCause::BadTrade => "when-to-trade",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::lesson::Curriculum;
    use strum::VariantArray;

    #[test]
    fn every_cause_leads_to_a_lesson_that_exists() {
        let curriculum = Curriculum::built_in();
        let themes = Theme::VARIANTS.iter().map(|&theme| Cause::Theme(theme));
        let plain = PlainCause::VARIANTS.iter().map(|&cause| Cause::Plain(cause));
        let slow = SlowHabit::VARIANTS.iter().map(|&habit| Cause::SlowHabit(habit));
        for cause in themes.chain(plain).chain(slow) {
            assert!(curriculum.lesson(lesson_against(cause).unwrap()).is_some(), "{cause:?}");
        }
    }
}
