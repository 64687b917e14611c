//! Words for the coach's hints and reviews.

use super::{Msg, Texts, Worded, say};
use crate::coach::{Advice, AdviceReason, Cause, Finding, Grade, PlainCause, Remark, Review, SlowHabit, Theme, Threat};
use crate::content::openings::opening;
use crate::content::puzzle::{Puzzle, PuzzleGoal};
use crate::engine::EngineFault;
use crate::notation::glyph_sign;
use crate::rules::{Move, Position, Rules, Side};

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
            | AdviceReason::WinsExchange(role, _)
            | AdviceReason::TakesBack(role)
            | AdviceReason::Saves(role)
            | AdviceReason::Guards(role)
            | AdviceReason::Trades(role)
            | AdviceReason::Attacks(role)
            | AdviceReason::Develops(role) => texts.piece(Rules::Fide, role),
            AdviceReason::Mates(_)
            | AdviceReason::WinsMaterial
            | AdviceReason::Promotes
            | AdviceReason::KeepsTheWin
            | AdviceReason::AttacksTheKing
            | AdviceReason::StopsMate
            | AdviceReason::Castles
            | AdviceReason::Unsaid => String::new(),
        };
        let msg = match self.reason {
            AdviceReason::Mates(_) => Msg::ReasonMates,
            AdviceReason::Wins(_) => Msg::ReasonWins,
            AdviceReason::WinsExchange(..) => Msg::ReasonWinsExchange,
            AdviceReason::WinsMaterial => Msg::ReasonWinsMaterial,
            AdviceReason::TakesBack(_) => Msg::ReasonTakesBack,
            AdviceReason::KeepsTheWin => Msg::ReasonKeepsTheWin,
            AdviceReason::AttacksTheKing => Msg::ReasonAttacksTheKing,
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
        let price = match self.reason {
            AdviceReason::WinsExchange(_, role) => texts.piece(Rules::Fide, role),
            _ => String::new(),
        };
        say!(texts, msg, best = texts.mv(&self.position, self.mv), moves = moves, piece = piece, price = price)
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
                let played = texts.mv(&self.before, self.played);
                let allows = self.sharp_reply.zip(self.before.after(self.played)).map(|(reply, after)| {
                    say!(texts, Msg::CoachIsAnswered, played = &played, line = texts.numbered_line(&after, &[reply]))
                });
                texts.join(allows.into_iter().chain([better()]))
            }
            None => String::new(),
        }
    }
}

impl Texts {
    /// Words for the theme that explains best.
    pub(super) fn theme(&self, themes: &[Theme]) -> String {
        let explanation = themes.iter().copied().find_map(theme_explanation);
        explanation.map(|msg| self.get(msg)).unwrap_or_default()
    }

    /// The review's words on a move, and for a good one what it does. The reply is told unless those have told it.
    pub fn answer(&self, remark: &Remark) -> String {
        let review = self.of(remark);
        if remark.finding.as_ref().is_some_and(Finding::is_punished) || remark.sharp_reply.is_some() {
            return review;
        }
        if remark.grade == Grade::Inaccuracy {
            return self.join([self.best_reply(remark), review]);
        }
        let mut sentences = vec![review];
        if let Some(merit) = &remark.merit
            && !remark.punishes_with_tactic
        {
            sentences.push(match remark.grade {
                Grade::Best if merit.reason == AdviceReason::Unsaid => self.get(Msg::AnswerBestUnsaid),
                _ if merit.reason == AdviceReason::Unsaid => self.get(Msg::AnswerGoodUnsaid),
                Grade::Best => say!(self, Msg::AnswerBest, advice = self.of(merit)),
                _ => say!(self, Msg::AnswerGood, advice = self.of(merit)),
            });
        }
        sentences.push(self.best_reply(remark));
        if remark.grade == Grade::Good
            && let Some(best) = &remark.advice
        {
            sentences.push(say!(self, Msg::AnswerFirstChoice, advice = self.of(best)));
        }
        self.join(sentences)
    }

    fn best_reply(&self, remark: &Remark) -> String {
        let Some(after) = remark.before.after(remark.played) else { return String::new() };
        let Some(reply) = remark.reply else { return String::new() };
        say!(
            self,
            Msg::AnswerReply,
            played = self.mv(&remark.before, remark.played),
            line = self.numbered_line(&after, &[reply])
        )
    }

    /// Of a good move that was tried in place of a mistake.
    pub(super) fn why_right(&self, remark: &Remark) -> String {
        match &remark.merit {
            Some(merit) if merit.reason != AdviceReason::Unsaid => {
                say!(self, Msg::RetryReason, advice = self.of(merit))
            }
            Some(_) | None => {
                let played = self.mv(&remark.before, remark.played);
                let holds = say!(self, Msg::RetryHolds, played = played, percent = remark.chances.round());
                self.join([holds, self.best_reply(remark)])
            }
        }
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
            reason if reason.wins() => self.get(Msg::ChanceMaterial),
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

    /// "12... Nxe4 13. Qe2", as far as the FIDE moves are legal.
    pub fn numbered_line(&self, start: &Position, line: &[Move]) -> String {
        let mut position = start.clone();
        let mut words: Vec<String> = Vec::new();
        for &mv in line {
            let Some(next) = position.after(mv) else { break };
            match position.turn() {
                Side::White => words.push(format!("{}.", position.move_number())),
                Side::Black if words.is_empty() => words.push(format!("{}...", position.move_number())),
                Side::Black => {}
            }
            words.push(self.mv(&position, mv));
            position = next;
        }
        words.join(" ")
    }

    /// Empty until it is done.
    pub fn reviewed_by(&self, review: &Review) -> String {
        match review.engine() {
            Some(engine) if review.is_done() && engine.is_built_in() => self.get(Msg::ReviewedByBuiltIn),
            Some(engine) if review.is_done() => say!(self, Msg::ReviewedBy, engine = engine.as_str()),
            _ => String::new(),
        }
    }

    pub fn judge_replaced(&self, fault: &EngineFault) -> String {
        say!(self, Msg::EngineReplaced, fault = self.of(fault))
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
        Theme::Sacrifice => Some(Msg::TacticSacrifice),
        Theme::MateIn1
        | Theme::MateIn2
        | Theme::MateIn3
        | Theme::HangingPiece
        | Theme::AdvancedPawn
        | Theme::ExposedKing
        | Theme::DefensiveMove => None,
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
            Cause::Theme(Theme::BackRankMate) => texts.get(Msg::CauseBackRank),
            Cause::Theme(Theme::ExposedKing) => texts.get(Msg::CauseExposedKing),
            Cause::Theme(Theme::AdvancedPawn) => texts.get(Msg::CausePassedPawn),
            Cause::Theme(theme) => texts.of(theme),
            Cause::Plain(cause) => texts.get(plain_cause_name(*cause)),
        }
    }
}

fn plain_cause_name(cause: PlainCause) -> Msg {
    match cause {
        PlainCause::AllowedMate => Msg::CauseAllowedMate,
        PlainCause::MissedMate => Msg::CauseMissedMate,
        PlainCause::LostMaterial => Msg::CauseLostMaterial,
        PlainCause::BadCapture => Msg::CauseBadCapture,
        PlainCause::MissedCapture => Msg::CauseMissedCapture,
        PlainCause::MissedAttack => Msg::CauseMissedAttack,
        PlainCause::GaveStalemate => Msg::CauseGaveStalemate,
        PlainCause::AllowedDraw => Msg::CauseAllowedDraw,
        PlainCause::Endgame => Msg::CauseEndgame,
        PlainCause::KingSafety => Msg::CauseKingSafety,
        PlainCause::Development => Msg::CauseDevelopment,
        PlainCause::LostTime => Msg::CauseLostTime,
        PlainCause::PawnStructure => Msg::CausePawnStructure,
        PlainCause::Centre => Msg::CauseCentre,
        PlainCause::PieceActivity => Msg::CausePieceActivity,
        PlainCause::BadTrade => Msg::CauseBadTrade,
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
