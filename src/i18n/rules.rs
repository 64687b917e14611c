//! Words for pieces, refusals, results and differences.

use super::{Msg, Texts, Worded, say};
use crate::rules::{
    CastlingBar, Diagram, Difference, Differences, Game, Move, Refusal, Role, Rules, Side, Square, Status, eyes,
};

pub fn role_name(rules: Rules, role: Role) -> Msg {
    match (rules, role) {
        (Rules::Fide, Role::General) => Msg::FideGeneral,
        (Rules::Fide, Role::Adviser) => Msg::FideAdviser,
        (Rules::Fide, Role::Chariot) => Msg::FideChariot,
        (Rules::Fide, Role::Elephant) => Msg::FideElephant,
        (Rules::Fide, Role::Horse) => Msg::FideHorse,
        (Rules::Fide, Role::Soldier) => Msg::FideSoldier,
        (Rules::Xiangqi, Role::General) => Msg::XiangqiGeneral,
        (Rules::Xiangqi, Role::Adviser) => Msg::XiangqiAdviser,
        (Rules::Xiangqi, Role::Chariot) => Msg::XiangqiChariot,
        (Rules::Xiangqi, Role::Elephant) => Msg::XiangqiElephant,
        (Rules::Xiangqi, Role::Horse) => Msg::XiangqiHorse,
        (Rules::Xiangqi, Role::Soldier) => Msg::XiangqiSoldier,
        (_, Role::Cannon) => Msg::XiangqiCannon,
    }
}

fn disc_name(role: Role) -> Msg {
    match role {
        Role::General => Msg::DiscGeneral,
        Role::Adviser => Msg::DiscAdviser,
        Role::Chariot => Msg::DiscChariot,
        Role::Elephant => Msg::DiscElephant,
        Role::Horse => Msg::DiscHorse,
        Role::Soldier => Msg::DiscSoldier,
        Role::Cannon => Msg::XiangqiCannon,
    }
}

impl Texts {
    pub fn side(&self, rules: Rules, side: Side) -> String {
        self.get(match (side, rules) {
            (Side::White, Rules::Fide) => Msg::SideWhite,
            (Side::White, Rules::Xiangqi) => Msg::SideRed,
            (Side::Black, _) => Msg::SideBlack,
        })
    }

    pub fn piece(&self, rules: Rules, role: Role) -> String {
        self.get(if rules == Rules::Fide && self.discs { disc_name(role) } else { role_name(rules, role) })
    }

    /// "knight on f3". XiangQi players have no names for points, so there the piece is only named, and marked.
    pub fn piece_at(&self, diagram: &Diagram, square: Square) -> String {
        let piece = self.piece(diagram.rules, diagram.role_at(square).unwrap_or(Role::Soldier));
        if diagram.rules == Rules::Xiangqi {
            piece
        } else {
            say!(self, Msg::PieceAt, piece = piece, square = square.name(Rules::Fide))
        }
    }

    /// The rule in both games, in a sentence or two.
    pub fn contrast(&self, difference: Difference) -> String {
        self.get(match difference {
            Difference::Board => Msg::ContrastBoard,
            Difference::GeneralDiagonal => Msg::ContrastGeneralDiagonal,
            Difference::GeneralPalace => Msg::ContrastGeneralPalace,
            Difference::FacingGenerals => Msg::ContrastFacingGenerals,
            Difference::Castling => Msg::ContrastCastling,
            Difference::AdviserLines => Msg::ContrastAdviserLines,
            Difference::AdviserRange => Msg::ContrastAdviserRange,
            Difference::AdviserPalace => Msg::ContrastAdviserPalace,
            Difference::ElephantRange => Msg::ContrastElephantRange,
            Difference::ElephantRiver => Msg::ContrastElephantRiver,
            Difference::HorseLeg => Msg::ContrastHorseLeg,
            Difference::SoldierCapture => Msg::ContrastSoldierCapture,
            Difference::SoldierSideways => Msg::ContrastSoldierSideways,
            Difference::SoldierDoubleStep => Msg::ContrastSoldierDoubleStep,
            Difference::EnPassant => Msg::ContrastEnPassant,
            Difference::SoldierPromotion => Msg::ContrastSoldierPromotion,
            Difference::NoCannon => Msg::ContrastNoCannon,
            Difference::PieceValues => Msg::ContrastPieceValues,
            Difference::Stalemate => Msg::ContrastStalemate,
            Difference::Repetition => Msg::ContrastRepetition,
            Difference::MoveCount => Msg::ContrastMoveCount,
            Difference::DeadPosition => Msg::ContrastDeadPosition,
        })
    }

    pub fn habit(&self, habits: Differences) -> String {
        habits.chief().map(|habit| say!(self, Msg::Habit, contrast = self.contrast(habit))).unwrap_or_default()
    }

    pub fn refusal(&self, diagram: &Diagram, mv: Move, refusal: Refusal) -> String {
        let rules = diagram.rules;
        let culprit = if let Refusal::OwnPiece(at) = refusal { Some(at) } else { refusal.culprit() };
        let square = if let Refusal::Castling(CastlingBar::Crosses(_)) = refusal { mv.from.leg(mv.to) } else { mv.to };
        let screens = if let Refusal::Screens(count) = refusal { count } else { 0 };
        let reason = say!(
            self,
            refusal_message(rules, refusal),
            piece = self.piece(rules, diagram.role_at(mv.from).unwrap_or(Role::Soldier)),
            king = self.piece(rules, Role::General),
            other = culprit.map(|square| self.piece_at(diagram, square)).unwrap_or_default(),
            square = square.name(rules),
            side = self.side(rules, diagram.turn),
            screens = screens,
        );
        // The other refusals name their habit themselves.
        let leaves_check = matches!(refusal, Refusal::Pinned(_) | Refusal::IntoCheck(_) | Refusal::StillInCheck(_));
        if leaves_check && rules == Rules::Fide {
            self.join([reason, self.habit(eyes::of_refusal(diagram, mv, refusal))])
        } else {
            reason
        }
    }

    pub fn status(&self, rules: Rules, status: Status) -> String {
        let winner = status.winner().unwrap_or(Side::White);
        let msg = match status {
            Status::Ongoing => Msg::StatusOngoing,
            Status::Check => Msg::StatusCheck,
            Status::Checkmate(_) => Msg::StatusCheckmate,
            Status::Stalemate => Msg::StatusStalemate,
            Status::DeadPosition => Msg::StatusDeadPosition,
            Status::ThreefoldClaimable => Msg::StatusThreefoldClaimable,
            Status::Fivefold => Msg::StatusFivefold,
            Status::FiftyClaimable => Msg::StatusFiftyClaimable,
            Status::SeventyfiveMoves => Msg::StatusSeventyfiveMoves,
            Status::StalemateLoss(_) => Msg::StatusStalemateLoss,
            Status::PerpetualCheckLoss(_) => Msg::StatusPerpetualCheckLoss,
            Status::PerpetualChaseLoss(_) => Msg::StatusPerpetualChaseLoss,
            Status::RepetitionDraw => Msg::StatusRepetitionDraw,
            Status::MoveLimitDraw => Msg::StatusMoveLimitDraw,
        };
        say!(self, msg, winner = self.side(rules, winner), loser = self.side(rules, !winner))
    }
}

fn refusal_message(rules: Rules, refusal: Refusal) -> Msg {
    match refusal {
        Refusal::NoPiece(_) => Msg::RefusalNoPiece,
        Refusal::NotYourTurn => Msg::RefusalNotYourTurn,
        Refusal::GameOver => Msg::RefusalGameOver,
        Refusal::Shape(role) => shape_message(rules, role),
        Refusal::OwnPiece(_) => Msg::RefusalOwnPiece,
        Refusal::Blocked(_) => Msg::RefusalBlocked,
        Refusal::Leg(_) => Msg::RefusalLeg,
        Refusal::Eye(_) => Msg::RefusalEye,
        Refusal::Palace(_) => Msg::RefusalPalace,
        Refusal::River => Msg::RefusalRiver,
        Refusal::Screens(_) => Msg::RefusalScreens,
        Refusal::OverScreen(_) => Msg::RefusalOverScreen,
        Refusal::SoldierBackward if rules == Rules::Fide => Msg::RefusalSoldierBackwardFide,
        Refusal::SoldierBackward => Msg::RefusalSoldierBackwardXiangqi,
        Refusal::SoldierSideways if rules == Rules::Fide => Msg::RefusalSoldierSidewaysFide,
        Refusal::SoldierSideways => Msg::RefusalSoldierSidewaysXiangqi,
        Refusal::SoldierAhead(_) => Msg::RefusalSoldierAhead,
        Refusal::SoldierNothingToTake => Msg::RefusalSoldierNothingToTake,
        Refusal::SoldierDoubleStep => Msg::RefusalSoldierDoubleStep,
        Refusal::EnPassantExpired => Msg::RefusalEnPassantExpired,
        Refusal::PromotionMissing => Msg::RefusalPromotionMissing,
        Refusal::PromotionImpossible => Msg::RefusalPromotionImpossible,
        Refusal::Castling(bar) => match bar {
            CastlingBar::NoChariot => Msg::CastlingNoChariot,
            CastlingBar::Moved => Msg::CastlingMoved,
            CastlingBar::Blocked(_) => Msg::CastlingBlocked,
            CastlingBar::InCheck(_) => Msg::CastlingInCheck,
            CastlingBar::Crosses(_) => Msg::CastlingCrosses,
            CastlingBar::Lands(_) => Msg::CastlingLands,
        },
        Refusal::Pinned(_) => Msg::RefusalPinned,
        Refusal::IntoCheck(_) => Msg::RefusalIntoCheck,
        Refusal::StillInCheck(_) => Msg::RefusalStillInCheck,
        Refusal::GeneralsAdjacent(_) => Msg::RefusalGeneralsAdjacent,
        Refusal::GeneralsFacing(_) => Msg::RefusalGeneralsFacing,
    }
}

/// How the piece moves.
fn shape_message(rules: Rules, role: Role) -> Msg {
    match (rules, role) {
        (Rules::Fide, Role::General) => Msg::ShapeFideGeneral,
        (Rules::Fide, Role::Adviser) => Msg::ShapeFideAdviser,
        (Rules::Fide, Role::Chariot) => Msg::ShapeFideChariot,
        (Rules::Fide, Role::Elephant) => Msg::ShapeFideElephant,
        (Rules::Fide, Role::Horse) => Msg::ShapeFideHorse,
        (Rules::Fide, Role::Soldier) => Msg::ShapeFideSoldier,
        (Rules::Xiangqi, Role::General) => Msg::ShapeXiangqiGeneral,
        (Rules::Xiangqi, Role::Adviser) => Msg::ShapeXiangqiAdviser,
        (Rules::Xiangqi, Role::Chariot) => Msg::ShapeXiangqiChariot,
        (Rules::Xiangqi, Role::Elephant) => Msg::ShapeXiangqiElephant,
        (Rules::Xiangqi, Role::Horse) => Msg::ShapeXiangqiHorse,
        (Rules::Xiangqi, Role::Soldier) => Msg::ShapeXiangqiSoldier,
        (_, Role::Cannon) => Msg::ShapeXiangqiCannon,
    }
}

impl Worded for Difference {
    fn words(&self, texts: &Texts) -> String {
        texts.get(match self {
            Difference::Board => Msg::DifferenceBoard,
            Difference::GeneralDiagonal => Msg::DifferenceGeneralDiagonal,
            Difference::GeneralPalace => Msg::DifferenceGeneralPalace,
            Difference::FacingGenerals => Msg::DifferenceFacingGenerals,
            Difference::Castling => Msg::DifferenceCastling,
            Difference::AdviserLines => Msg::DifferenceAdviserLines,
            Difference::AdviserRange => Msg::DifferenceAdviserRange,
            Difference::AdviserPalace => Msg::DifferenceAdviserPalace,
            Difference::ElephantRange => Msg::DifferenceElephantRange,
            Difference::ElephantRiver => Msg::DifferenceElephantRiver,
            Difference::HorseLeg => Msg::DifferenceHorseLeg,
            Difference::SoldierCapture => Msg::DifferenceSoldierCapture,
            Difference::SoldierSideways => Msg::DifferenceSoldierSideways,
            Difference::SoldierDoubleStep => Msg::DifferenceSoldierDoubleStep,
            Difference::EnPassant => Msg::DifferenceEnPassant,
            Difference::SoldierPromotion => Msg::DifferenceSoldierPromotion,
            Difference::NoCannon => Msg::DifferenceNoCannon,
            Difference::PieceValues => Msg::DifferencePieceValues,
            Difference::Stalemate => Msg::DifferenceStalemate,
            Difference::Repetition => Msg::DifferenceRepetition,
            Difference::MoveCount => Msg::DifferenceMoveCount,
            Difference::DeadPosition => Msg::DifferenceDeadPosition,
        })
    }
}

/// How the game stands, with the XiangQi result where that differs.
impl Worded for Game {
    fn words(&self, texts: &Texts) -> String {
        texts.join([texts.status(self.rules(), self.status()), result_in_other_game(self, texts)])
    }
}

/// Empty where the two games agree.
fn result_in_other_game(game: &Game, texts: &Texts) -> String {
    let side_name = |side: Side| texts.side(game.rules(), side);
    match game.status() {
        Status::Stalemate => say!(texts, Msg::InXiangqiWins, side = side_name(!game.position().turn())),
        Status::ThreefoldClaimable | Status::Fivefold => match game.perpetual_checker() {
            Some(checker) => say!(texts, Msg::InXiangqiPerpetual, side = side_name(checker)),
            None => String::new(),
        },
        Status::DeadPosition if has_horse_or_soldier(&game.position().diagram()) => texts.get(Msg::InXiangqiPlaysOn),
        Status::StalemateLoss(_) | Status::PerpetualCheckLoss(_) | Status::PerpetualChaseLoss(_) => {
            texts.get(Msg::InFideDrawn)
        }
        _ => String::new(),
    }
}

fn has_horse_or_soldier(diagram: &Diagram) -> bool {
    let mut squares = Side::BOTH.into_iter().flat_map(|side| diagram.army(side));
    squares.any(|square| matches!(diagram.role_at(square), Some(Role::Horse | Role::Soldier)))
}
