//! Words for what is wrong with a move: what happens, and then why.

use super::{Msg, Texts, Worded, say};
use crate::coach::{Cause, Concession, Diagnosis, DrawRule, EndingIdea, Finding, Lapse, Looseness, Theme};
use crate::rules::{Role, Rules};
use crate::search::BasicDraw;

impl Worded for Finding {
    fn words(&self, texts: &Texts) -> String {
        let stage = self.stage();
        let name = |role: Option<Role>| role.map(|role| texts.piece(Rules::Fide, role)).unwrap_or_default();
        let moves = if let Lapse::AllowsMate(moves) | Lapse::MissesMate(moves) = self.lapse { moves } else { 0 };
        let piece = match self.diagnosis {
            Diagnosis::Concession(
                Concession::Pinned(role)
                | Concession::Chased(role)
                | Concession::Invaded(role)
                | Concession::MissedThreat(role),
            ) => Some(role),
            Diagnosis::NotTakenBack => stage.diagram().role_at(self.shown.to).or(Some(Role::Soldier)),
            _ => self.spoils.taken,
        };
        let what = say!(
            texts,
            what_happens(self),
            played = texts.mv(&self.before, self.played),
            shown = texts.mv(&stage, self.shown),
            line = texts.numbered_line(&stage, &self.line),
            moves = moves,
            piece = name(piece),
            price = name(self.spoils.given),
        );
        texts.join([what, why(self, texts)])
    }
}

fn what_happens(finding: &Finding) -> Msg {
    match finding.diagnosis {
        Diagnosis::Concession(concession) => return concession_message(concession),
        Diagnosis::Ending(idea) => return ending_message(idea),
        Diagnosis::Draw(DrawRule::Stalemate) => return Msg::CoachStalemates,
        Diagnosis::Draw(DrawRule::Repetition) => return Msg::CoachRepeats,
        Diagnosis::Draw(DrawRule::RepetitionByReply) => return Msg::CoachAllowsRepetition,
        Diagnosis::Draw(DrawRule::FiftyMoves) => return Msg::CoachFiftyMoves,
        Diagnosis::Draw(DrawRule::DeadPosition) => return Msg::CoachDeadPosition,
        Diagnosis::NotTakenBack => return Msg::CoachNotTakenBack,
        Diagnosis::AsShown
        | Diagnosis::Tactic(_)
        | Diagnosis::Loose(_)
        | Diagnosis::GuardedCapture
        | Diagnosis::Unknown => {}
    }
    let is_for_nothing = finding.spoils.taken.is_some() && finding.spoils.given.is_none();
    let is_for_less = finding.spoils.is_an_exchange();
    let promotes = finding.diagnosis == Diagnosis::Tactic(Theme::Promotion);
    match finding.lapse {
        Lapse::AllowsMate(_) => Msg::CoachAllowsMate,
        Lapse::MissesMate(_) => Msg::CoachMissesMate,
        Lapse::LosesMaterial if promotes => Msg::CoachAllowsPromotion,
        Lapse::LosesMaterial if is_for_less => Msg::CoachLosesExchange,
        Lapse::LosesMaterial if is_for_nothing => Msg::CoachLosesPiece,
        Lapse::LosesMaterial => Msg::CoachLosesMaterial,
        Lapse::MissesCapture if promotes => Msg::CoachMissesPromotion,
        Lapse::MissesCapture if is_for_less => Msg::CoachMissesExchange,
        Lapse::MissesCapture if is_for_nothing => Msg::CoachMissesPiece,
        Lapse::MissesCapture => Msg::CoachMissesCapture,
        Lapse::LosesGround | Lapse::Stalemates | Lapse::Draws => Msg::CoachIsAnswered,
    }
}

fn why(finding: &Finding, texts: &Texts) -> String {
    let habit = match finding.blamed {
        Some(Cause::Habit(difference)) => texts.habit(difference.into()),
        Some(Cause::SlowHabit(habit)) => texts.of(&habit),
        Some(Cause::Theme(_) | Cause::Plain(_)) | None => String::new(),
    };
    if let Diagnosis::Draw(_) = finding.diagnosis {
        let msg = if finding.had_a_proved_win { Msg::CoachKeepsTheWin } else { Msg::CoachPlaysOn };
        return texts.join([say!(texts, msg, shown = texts.mv(&finding.before, finding.shown)), habit]);
    }
    if !habit.is_empty() {
        return habit;
    }
    if let Some(recapture) = &finding.failed_recapture {
        let msg = match finding.diagnosis {
            Diagnosis::Tactic(Theme::BackRankMate) => Msg::RecaptureBackRank,
            _ if recapture.is_mate => Msg::RecaptureMates,
            _ => Msg::RecaptureLoses,
        };
        return say!(texts, msg, line = texts.numbered_line(&recapture.position, &recapture.line));
    }
    match finding.diagnosis {
        Diagnosis::Tactic(Theme::Promotion) => String::new(),
        Diagnosis::Tactic(theme) => texts.theme(&[theme]),
        Diagnosis::Loose(looseness) => why_loose(finding, looseness, texts),
        Diagnosis::GuardedCapture => {
            let diagram = finding.before.diagram();
            let taken = diagram.taken_by(finding.played).unwrap_or(finding.played.to);
            say!(texts, Msg::LooseGuardedCapture, piece = texts.piece_at(&diagram, taken))
        }
        Diagnosis::Ending(idea) => ending_reason(idea).map(|msg| texts.get(msg)).unwrap_or_default(),
        Diagnosis::AsShown
        | Diagnosis::NotTakenBack
        | Diagnosis::Draw(_)
        | Diagnosis::Concession(_)
        | Diagnosis::Unknown => String::new(),
    }
}

fn why_loose(finding: &Finding, looseness: Looseness, texts: &Texts) -> String {
    let diagram = finding.stage().diagram();
    let msg = match looseness {
        Looseness::Unguarded => Msg::LooseUnguarded,
        Looseness::ToALesserPiece => Msg::LooseToALesser,
        Looseness::Outnumbered => Msg::LooseOutnumbered,
        Looseness::LeftAttacked => Msg::LooseLeftAttacked,
        Looseness::GuardLeft => Msg::LooseGuardLeft,
        Looseness::LineOpened => Msg::LooseLineOpened,
    };
    say!(texts, msg, piece = texts.piece_at(&diagram, diagram.taken_by(finding.shown).unwrap_or(finding.shown.to)))
}

fn ending_message(idea: EndingIdea) -> Msg {
    match idea {
        EndingIdea::PerpetualCheck => Msg::EndingPerpetual,
        EndingIdea::Stalemate => Msg::EndingStalemate,
        EndingIdea::PawnEnding { is_drawn: true } => Msg::EndingTradeDrawn,
        EndingIdea::PawnEnding { is_drawn: false } => Msg::EndingTradeLost,
        EndingIdea::Basic(_)
        | EndingIdea::SquareOfThePawn { is_drawn: true }
        | EndingIdea::Opposition { is_drawn: true }
        | EndingIdea::KeySquares { is_drawn: true } => Msg::EndingDrawn,
        EndingIdea::SquareOfThePawn { is_drawn: false }
        | EndingIdea::Opposition { is_drawn: false }
        | EndingIdea::KeySquares { is_drawn: false } => Msg::EndingLost,
    }
}

fn ending_reason(idea: EndingIdea) -> Option<Msg> {
    Some(match idea {
        EndingIdea::PerpetualCheck | EndingIdea::Stalemate | EndingIdea::PawnEnding { .. } => return None,
        EndingIdea::SquareOfThePawn { is_drawn: true } => Msg::EndingSquareEntered,
        EndingIdea::SquareOfThePawn { is_drawn: false } => Msg::EndingSquareLeft,
        EndingIdea::Opposition { .. } => Msg::EndingOpposition,
        EndingIdea::KeySquares { is_drawn: true } => Msg::EndingKeySquaresHeld,
        EndingIdea::KeySquares { is_drawn: false } => Msg::EndingKeySquaresTaken,
        EndingIdea::Basic(BasicDraw::TooLittleToMate) => Msg::EndingTooLittleToMate,
        EndingIdea::Basic(BasicDraw::RookPawn) => Msg::EndingRookPawn,
        EndingIdea::Basic(BasicDraw::WrongBishop) => Msg::EndingWrongBishop,
        EndingIdea::Basic(BasicDraw::PawnOnTheSeventh) => Msg::EndingPawnOnTheSeventh,
        EndingIdea::Basic(BasicDraw::Philidor) => Msg::EndingPhilidor,
        EndingIdea::Basic(BasicDraw::OppositeBishops) => Msg::EndingOppositeBishops,
    })
}

fn concession_message(concession: Concession) -> Msg {
    match concession {
        Concession::KingAttacked => Msg::GroundKingAttacked,
        Concession::MateThreatened => Msg::GroundMateThreatened,
        Concession::ShieldLoosened => Msg::GroundShieldLoosened,
        Concession::ShieldBroken => Msg::GroundShieldBroken,
        Concession::CastlingLost => Msg::GroundCastlingLost,
        Concession::PawnRuns => Msg::GroundPawnRuns,
        Concession::QueensTraded => Msg::GroundQueensTraded,
        Concession::WeakPawns => Msg::GroundWeakPawns,
        Concession::Pinned(_) => Msg::GroundPinned,
        Concession::Chased(_) => Msg::GroundChased,
        Concession::Invaded(_) => Msg::GroundInvaded,
        Concession::CentreGivenUp => Msg::GroundCentreGivenUp,
        Concession::RookLifted => Msg::GroundRookLifted,
        Concession::QueenAtHome => Msg::GroundQueenAtHome,
        Concession::MissedAttack => Msg::GroundMissedAttack,
        Concession::MissedPawnRun => Msg::GroundMissedPawnRun,
        Concession::MissedThreat(_) => Msg::GroundMissedThreat,
        Concession::MissedCastling => Msg::GroundMissedCastling,
        Concession::MissedDevelopment => Msg::GroundMissedDevelopment,
        Concession::MissedCentre => Msg::GroundMissedCentre,
        Concession::MissedKingWalk => Msg::GroundMissedKingWalk,
        Concession::Traded => Msg::GroundTraded,
        Concession::MissedForcingMove => Msg::GroundMissedForcingMove,
        Concession::WrongCaptor => Msg::GroundWrongCaptor,
    }
}
