//! The messages that name a variant, where several screens or dialogs need them.

use crate::coach::Phase;
use crate::content::lesson::{Chapter, PieceStyle};
use crate::content::puzzle::PuzzleKind;
use crate::i18n::Msg;
use crate::rules::Rules;

pub fn game(rules: Rules) -> Msg {
    match rules {
        Rules::Fide => Msg::GameFide,
        Rules::Xiangqi => Msg::GameXiangqi,
    }
}

/// The words in the empty move box.
pub fn box_hint(rules: Rules) -> Msg {
    match rules {
        Rules::Fide => Msg::BoxFide,
        Rules::Xiangqi => Msg::BoxXiangqi,
    }
}

pub fn puzzle_kind(kind: PuzzleKind) -> Msg {
    match kind {
        PuzzleKind::Mates => Msg::KindMates,
        PuzzleKind::Tactics => Msg::KindTactics,
        PuzzleKind::All => Msg::KindAll,
    }
}

pub fn piece_style(style: PieceStyle) -> Msg {
    match style {
        PieceStyle::Discs => Msg::StyleDiscs,
        PieceStyle::Mixed => Msg::StyleMixed,
        PieceStyle::Figures => Msg::StyleFigures,
    }
}

pub fn chapter(chapter: Chapter) -> Msg {
    match chapter {
        Chapter::FirstGame => Msg::ChapterFirstGame,
        Chapter::Pieces => Msg::ChapterPieces,
        Chapter::Results => Msg::ChapterResults,
        Chapter::SpecialMoves => Msg::ChapterSpecialMoves,
        Chapter::Threats => Msg::ChapterThreats,
        Chapter::Safety => Msg::ChapterSafety,
        Chapter::Mates => Msg::ChapterMates,
        Chapter::Tactics => Msg::ChapterTactics,
        Chapter::Openings => Msg::ChapterOpenings,
        Chapter::Pawns => Msg::ChapterPawns,
        Chapter::Endings => Msg::ChapterEndings,
        Chapter::Calculation => Msg::ChapterCalculation,
        Chapter::Plans => Msg::ChapterPlans,
        Chapter::Defence => Msg::ChapterDefence,
        Chapter::Attack => Msg::ChapterAttack,
        Chapter::WholeGames => Msg::ChapterWholeGames,
        Chapter::OffTheDiscs => Msg::ChapterOffTheDiscs,
        Chapter::ChessWorld => Msg::ChapterChessWorld,
        Chapter::Tests => Msg::ChapterTests,
        Chapter::ForChessPlayers => Msg::ChapterForChessPlayers,
        Chapter::Own => Msg::ChapterOwn,
    }
}

pub fn phase(phase: Phase) -> Msg {
    match phase {
        Phase::Opening => Msg::PhaseOpening,
        Phase::MiddleGame => Msg::PhaseMiddleGame,
        Phase::Ending => Msg::PhaseEnding,
    }
}
