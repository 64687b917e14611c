//! Words for the coach's findings, hints and reviews.

use super::{Texts, Worded, key_of, say};
use crate::coach::{Advice, AdviceReason, Finding, Grade, Lapse, Remark, Review, SlowHabit, Theme, Threat};
use crate::content::openings::opening;
use crate::content::puzzle::Puzzle;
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
            &finding_key(self),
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
fn finding_key(finding: &Finding) -> String {
    let Some(taken) = finding.spoils.taken else { return key_of("coach", finding.lapse) };
    let given = finding.spoils.given;
    let is_for_less = given.is_some_and(|given| taken.value(Rules::Fide) > given.value(Rules::Fide));
    match finding.lapse {
        Lapse::LosesMaterial if is_for_less => "coach-loses-exchange".to_owned(),
        Lapse::LosesMaterial if given.is_none() => "coach-loses-piece".to_owned(),
        Lapse::MissesCapture if given.is_none() => "coach-misses-piece".to_owned(),
        _ => key_of("coach", finding.lapse),
    }
}

impl Worded for SlowHabit {
    fn words(&self, texts: &Texts) -> String {
        texts.get(&key_of("slow", self))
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
        say!(
            texts,
            &key_of("reason", self.reason),
            best = texts.mv(&self.position, self.mv),
            moves = moves,
            piece = piece
        )
    }
}

/// Empty for a move that needs no word.
impl Worded for Remark {
    fn words(&self, texts: &Texts) -> String {
        let Some(advice) = &self.advice else { return String::new() };
        let better = || say!(texts, "review-better", advice = texts.of(advice));
        match &self.finding {
            Some(finding) if finding.is_punished() => texts.join([texts.of(finding), better()]),
            Some(finding) => texts.of(finding),
            None if self.is_a_find => {
                let idea = if advice.themes.contains(&Theme::HangingPiece) { &[] } else { advice.themes.as_slice() };
                texts.join([say!(texts, "review-find", advice = texts.of(advice)), texts.theme(idea)])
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
    /// Words for the theme that explains best. How long a mate takes has been said already.
    fn theme(&self, themes: &[Theme]) -> String {
        let explains =
            |theme: &&Theme| !matches!(theme, Theme::MateIn1 | Theme::MateIn2 | Theme::MateIn3 | Theme::HangingPiece);
        match themes.iter().find(explains) {
            Some(theme) => self.get(&key_of("tactic", theme.as_ref().to_lowercase())),
            None => String::new(),
        }
    }

    fn why_loose(&self, finding: &Finding) -> String {
        let diagram = finding.stage().diagram();
        let mv = finding.shown;
        let value_at = |square| diagram.role_at(square).map_or(EN_PASSANT_VALUE, |role| role.value(Rules::Fide));
        let key = if diagram.moved(mv).attackers(mv.to, !diagram.turn).is_empty() {
            "loose-unguarded"
        } else if value_at(mv.from) < value_at(mv.to) && diagram.role_at(mv.from) != Some(Role::General) {
            "loose-to-a-lesser"
        } else {
            "loose-outnumbered"
        };
        say!(self, key, piece = self.piece_at(&diagram, diagram.taken_by(mv).unwrap_or(mv.to)))
    }

    /// A hint's first step: what to attend to, with no move given away.
    pub(super) fn situation(&self, advice: &Advice) -> String {
        let passed = advice.position.passed().unwrap_or_else(|| advice.position.clone());
        let threat = match advice.threat {
            Some(Threat::Check) => self.get("threat-check"),
            Some(Threat::Mate(mv)) => say!(self, "threat-mate", reply = self.mv(&passed, mv)),
            Some(Threat::Capture(mv)) => {
                say!(
                    self,
                    "threat-capture",
                    reply = self.mv(&passed, mv),
                    piece = self.piece_at(&passed.diagram(), mv.to)
                )
            }
            None => self.get("threat-none"),
        };
        let chance = match advice.reason {
            AdviceReason::Mates(_) => self.get("chance-mate"),
            AdviceReason::Wins(_) | AdviceReason::WinsExchange(_) | AdviceReason::Promotes => {
                self.get("chance-material")
            }
            AdviceReason::Develops(_) | AdviceReason::Castles if advice.threat.is_none() => self.get("chance-develop"),
            _ if advice.threat.is_none() => self.get("chance-improve"),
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
                Some(own) if own == side => self.get("you"),
                Some(_) => self.get("review-opponent"),
                None => self.side(Rules::Fide, side),
            };
            parts.push(format!("{name} {accuracy:.0}%"));
        }
        parts.join(" · ")
    }
}

impl Worded for Theme {
    fn words(&self, texts: &Texts) -> String {
        texts.get(&key_of("motif", self.as_ref().to_lowercase()))
    }
}

impl Worded for Cause {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Cause::Habit(difference) => texts.of(difference),
            Cause::SlowHabit(habit) => texts.get(&key_of("cause", habit)),
            Cause::Theme(theme) => texts.of(theme),
        }
    }
}

/// What the solver is to do, in a word or two.
impl Worded for Puzzle {
    fn words(&self, texts: &Texts) -> String {
        if self.aim.is_mate() {
            say!(texts, "mate-in", count = self.mate_in)
        } else {
            texts.get(&key_of("puzzle", self.aim))
        }
    }
}
