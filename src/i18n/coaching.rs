//! Words for the coach's findings, hints and reviews.

use super::{Msg, Texts, Worded, say};
use crate::coach::{Advice, AdviceReason, Finding, Grade, Lapse, Remark, Review, SlowHabit, Theme, Threat};
use crate::content::openings::opening;
use crate::content::puzzle::{Puzzle, PuzzleGoal};
use crate::learner::Cause;
use crate::notation::glyph_sign;
use crate::rules::{Role, Rules, Side};

/// What a capture on an empty square wins, since it is en passant.
const EN_PASSANT_VALUE: i32 = 100;

impl Worded for Finding {
    fn words(&self, texts: &Texts) -> String {
        let stage = self.stage();
        let name = |role: Option<Role>| role.map(|role| texts.piece(Rules::Fide, role)).unwrap_or_default();
        let moves = if let Lapse::AllowsMate(moves) | Lapse::MissesMate(moves) = self.lapse { moves } else { 0 };
        let what = say!(
            texts,
            finding_message(self),
            played = texts.mv(&self.before, self.played),
            shown = texts.mv(&stage, self.shown),
            line = texts.line(&stage, &self.line),
            moves = moves,
            piece = name(self.spoils.taken),
            price = name(self.spoils.given),
        );
        let cause = match self.slow_habit {
            Some(habit) => texts.of(&habit),
            None if !self.habits.is_empty() => texts.habit(self.habits),
            None if self.themes == [Theme::HangingPiece] => texts.why_loose(self),
            None => texts.theme(&self.themes),
        };
        texts.join([what, cause])
    }
}

/// A whole piece and an exchange have messages of their own.
fn finding_message(finding: &Finding) -> Msg {
    let taken = finding.spoils.taken;
    let given = finding.spoils.given;
    let is_for_nothing = taken.is_some() && given.is_none();
    let is_for_less =
        taken.zip(given).is_some_and(|(taken, given)| taken.value(Rules::Fide) > given.value(Rules::Fide));
    match finding.lapse {
        Lapse::AllowsMate(_) => Msg::CoachAllowsMate,
        Lapse::LosesMaterial if is_for_less => Msg::CoachLosesExchange,
        Lapse::LosesMaterial if is_for_nothing => Msg::CoachLosesPiece,
        Lapse::LosesMaterial => Msg::CoachLosesMaterial,
        Lapse::Stalemates => Msg::CoachStalemates,
        Lapse::MissesMate(_) => Msg::CoachMissesMate,
        Lapse::MissesCapture if is_for_nothing => Msg::CoachMissesPiece,
        Lapse::MissesCapture => Msg::CoachMissesCapture,
        Lapse::LosesGround => Msg::CoachLosesGround,
        Lapse::Draws => Msg::CoachDraws,
    }
}

impl Worded for SlowHabit {
    fn words(&self, texts: &Texts) -> String {
        texts.get(match self {
            SlowHabit::EdgeChariot => Msg::SlowEdgeChariot,
            SlowHabit::CentralGeneral => Msg::SlowCentralGeneral,
            SlowHabit::HomeAdviser => Msg::SlowHomeAdviser,
            SlowHabit::PushedShield => Msg::SlowPushedShield,
        })
    }
}

/// The move and its reason.
impl Worded for Advice {
    fn words(&self, texts: &Texts) -> String {
        let moves = if let AdviceReason::Mates(moves) = self.reason { moves } else { 0 };
        let piece = match self.reason {
            AdviceReason::Wins(role)
            | AdviceReason::WinsExchange(role)
            | AdviceReason::Saves(role)
            | AdviceReason::Guards(role)
            | AdviceReason::Trades(role)
            | AdviceReason::Attacks(role)
            | AdviceReason::Develops(role) => texts.piece(Rules::Fide, role),
            AdviceReason::Mates(_)
            | AdviceReason::Promotes
            | AdviceReason::StopsMate
            | AdviceReason::Castles
            | AdviceReason::Unsaid => String::new(),
        };
        let msg = match self.reason {
            AdviceReason::Mates(_) => Msg::ReasonMates,
            AdviceReason::Wins(_) => Msg::ReasonWins,
            AdviceReason::WinsExchange(_) => Msg::ReasonWinsExchange,
            AdviceReason::Promotes => Msg::ReasonPromotes,
            AdviceReason::StopsMate => Msg::ReasonStopsMate,
            AdviceReason::Saves(_) => Msg::ReasonSaves,
            AdviceReason::Guards(_) => Msg::ReasonGuards,
            AdviceReason::Castles => Msg::ReasonCastles,
            AdviceReason::Trades(_) => Msg::ReasonTrades,
            AdviceReason::Attacks(_) => Msg::ReasonAttacks,
            AdviceReason::Develops(_) => Msg::ReasonDevelops,
            AdviceReason::Unsaid => Msg::ReasonUnsaid,
        };
        say!(texts, msg, best = texts.mv(&self.position, self.mv), moves = moves, piece = piece)
    }
}

/// Empty for a move that needs no word.
impl Worded for Remark {
    fn words(&self, texts: &Texts) -> String {
        let Some(advice) = &self.advice else { return String::new() };
        let better = || say!(texts, Msg::ReviewBetter, advice = texts.of(advice));
        match &self.finding {
            Some(finding) if finding.is_punished() => texts.join([texts.of(finding), better()]),
            Some(finding) => texts.of(finding),
            None if self.punishes_with_tactic => {
                let idea = if advice.themes.contains(&Theme::HangingPiece) { &[] } else { advice.themes.as_slice() };
                texts.join([say!(texts, Msg::ReviewFind, advice = texts.of(advice)), texts.theme(idea)])
            }
            None if self.grade == Grade::Inaccuracy => {
                let habit = self.slow_habit.map(|habit| texts.of(&habit)).unwrap_or_default();
                texts.join([habit, better()])
            }
            None => String::new(),
        }
    }
}

impl Texts {
    /// Words for the theme that explains best.
    fn theme(&self, themes: &[Theme]) -> String {
        let explanation = themes.iter().copied().find_map(theme_explanation);
        explanation.map(|msg| self.get(msg)).unwrap_or_default()
    }

    fn why_loose(&self, finding: &Finding) -> String {
        let diagram = finding.stage().diagram();
        let mv = finding.shown;
        let value_at = |square| diagram.role_at(square).map_or(EN_PASSANT_VALUE, |role| role.value(Rules::Fide));
        let msg = if diagram.moved(mv).attackers(mv.to, !diagram.turn).is_empty() {
            Msg::LooseUnguarded
        } else if value_at(mv.from) < value_at(mv.to) && diagram.role_at(mv.from) != Some(Role::General) {
            Msg::LooseToALesser
        } else {
            Msg::LooseOutnumbered
        };
        say!(self, msg, piece = self.piece_at(&diagram, diagram.taken_by(mv).unwrap_or(mv.to)))
    }

    /// A hint's first step: what to attend to, with no move given away.
    pub(super) fn situation(&self, advice: &Advice) -> String {
        let passed = advice.position.after_pass().unwrap_or_else(|| advice.position.clone());
        let threat = match advice.threat {
            Some(Threat::Check) => self.get(Msg::ThreatCheck),
            Some(Threat::Mate(mv)) => say!(self, Msg::ThreatMate, reply = self.mv(&passed, mv)),
            Some(Threat::Capture(mv)) => {
                say!(
                    self,
                    Msg::ThreatCapture,
                    reply = self.mv(&passed, mv),
                    piece = self.piece_at(&passed.diagram(), mv.to)
                )
            }
            None => self.get(Msg::ThreatNone),
        };
        let chance = match advice.reason {
            AdviceReason::Mates(_) => self.get(Msg::ChanceMate),
            AdviceReason::Wins(_) | AdviceReason::WinsExchange(_) | AdviceReason::Promotes => {
                self.get(Msg::ChanceMaterial)
            }
            AdviceReason::Develops(_) | AdviceReason::Castles if advice.threat.is_none() => {
                self.get(Msg::ChanceDevelop)
            }
            _ if advice.threat.is_none() => self.get(Msg::ChanceImprove),
            _ => String::new(),
        };
        self.join([threat, chance])
    }

    /// "6... Nf6??"
    pub fn graded(&self, remark: &Remark) -> String {
        let dots = if remark.before.turn() == Side::White { "." } else { "..." };
        let sign = remark.glyph().and_then(glyph_sign).unwrap_or_default();
        format!("{}{dots} {}{sign}", remark.before.move_number(), self.mv(&remark.before, remark.played))
    }

    /// Empty if the opening has no name.
    pub fn opening(&self, review: &Review) -> String {
        opening(review.game()).map(|name| self.of(name)).unwrap_or_default()
    }

    /// With the learner's first, if they had a side.
    pub fn accuracies(&self, review: &Review, own: Option<Side>) -> String {
        let first = own.unwrap_or(Side::White);
        let mut parts = Vec::new();
        for side in [first, !first] {
            let Some(accuracy) = review.accuracy(side) else { continue };
            let name = match own {
                Some(own) if own == side => self.get(Msg::You),
                Some(_) => self.get(Msg::ReviewOpponent),
                None => self.side(Rules::Fide, side),
            };
            parts.push(format!("{name} {accuracy:.0}%"));
        }
        parts.join(" · ")
    }
}

/// How long a mate takes has been said already, and a hanging piece is explained by why it is loose.
fn theme_explanation(theme: Theme) -> Option<Msg> {
    match theme {
        Theme::BackRankMate => Some(Msg::TacticBackrankmate),
        Theme::DiscoveredAttack => Some(Msg::TacticDiscoveredattack),
        Theme::Fork => Some(Msg::TacticFork),
        Theme::Skewer => Some(Msg::TacticSkewer),
        Theme::Pin => Some(Msg::TacticPin),
        Theme::TrappedPiece => Some(Msg::TacticTrappedpiece),
        Theme::CapturingDefender => Some(Msg::TacticCapturingdefender),
        Theme::Attraction => Some(Msg::TacticAttraction),
        Theme::Deflection => Some(Msg::TacticDeflection),
        Theme::Intermezzo => Some(Msg::TacticIntermezzo),
        Theme::Promotion => Some(Msg::TacticPromotion),
        Theme::AdvancedPawn => Some(Msg::TacticAdvancedpawn),
        Theme::ExposedKing => Some(Msg::TacticExposedking),
        Theme::Sacrifice => Some(Msg::TacticSacrifice),
        Theme::MateIn1 | Theme::MateIn2 | Theme::MateIn3 | Theme::HangingPiece | Theme::DefensiveMove => None,
    }
}

fn theme_name(theme: Theme) -> Option<Msg> {
    match theme {
        Theme::DiscoveredAttack => Some(Msg::MotifDiscoveredattack),
        Theme::Fork => Some(Msg::MotifFork),
        Theme::Skewer => Some(Msg::MotifSkewer),
        Theme::Pin => Some(Msg::MotifPin),
        Theme::TrappedPiece => Some(Msg::MotifTrappedpiece),
        Theme::CapturingDefender => Some(Msg::MotifCapturingdefender),
        Theme::Attraction => Some(Msg::MotifAttraction),
        Theme::Deflection => Some(Msg::MotifDeflection),
        Theme::Intermezzo => Some(Msg::MotifIntermezzo),
        Theme::Promotion => Some(Msg::MotifPromotion),
        Theme::HangingPiece => Some(Msg::MotifHangingpiece),
        Theme::Sacrifice => Some(Msg::MotifSacrifice),
        Theme::BackRankMate
        | Theme::MateIn1
        | Theme::MateIn2
        | Theme::MateIn3
        | Theme::AdvancedPawn
        | Theme::ExposedKing
        | Theme::DefensiveMove => None,
    }
}

/// Empty for a theme that learners are not told of by name.
impl Worded for Theme {
    fn words(&self, texts: &Texts) -> String {
        theme_name(*self).map(|msg| texts.get(msg)).unwrap_or_default()
    }
}

impl Worded for Cause {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Cause::Habit(difference) => texts.of(difference),
            Cause::SlowHabit(habit) => texts.get(match habit {
                SlowHabit::EdgeChariot => Msg::CauseEdgeChariot,
                SlowHabit::CentralGeneral => Msg::CauseCentralGeneral,
                SlowHabit::HomeAdviser => Msg::CauseHomeAdviser,
                SlowHabit::PushedShield => Msg::CausePushedShield,
            }),
            Cause::Theme(theme) => texts.of(theme),
        }
    }
}

/// What the solver is to do, in a word or two.
impl Worded for Puzzle {
    fn words(&self, texts: &Texts) -> String {
        match self.aim {
            PuzzleGoal::Mate => say!(texts, Msg::MateIn, count = self.mate_in),
            PuzzleGoal::Win => texts.get(Msg::PuzzleWin),
            PuzzleGoal::Save => texts.get(Msg::PuzzleSave),
        }
    }
}
