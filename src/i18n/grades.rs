//! Words for the grades, their tests and their cards.

use super::{Msg, Texts, Worded, say};
use crate::activity::drill::DrillSubject;
use crate::art::GradeCard;
use crate::content::grades::{Grade, TestKind};
use crate::learner::{Day, Improvement, MatchScore, Sitting, SittingState};
use crate::rules::Difference;

impl Worded for Grade {
    fn words(&self, texts: &Texts) -> String {
        format!("{} · {}", texts.with_grade(Msg::GradeName, self.number), texts.of(&self.title))
    }
}

impl Worded for TestKind {
    fn words(&self, texts: &Texts) -> String {
        match *self {
            TestKind::Grade(number) => texts.with_grade(Msg::TestOfGrade, number),
            TestKind::Placement => texts.get(Msg::TestPlacement),
        }
    }
}

impl Worded for MatchScore {
    fn words(&self, _: &Texts) -> String {
        let points = |half_points: usize| match half_points {
            1 => "½".to_owned(),
            _ if half_points.is_multiple_of(2) => (half_points / 2).to_string(),
            _ => format!("{}½", half_points / 2),
        };
        self.half_points().map(points).join(" : ")
    }
}

impl Worded for Sitting {
    fn words(&self, texts: &Texts) -> String {
        let msg = match self.state() {
            SittingState::Placed => Msg::TestPlaced,
            SittingState::PositionsFailed => Msg::TestPositionsFailed,
            SittingState::MatchUnderWay => Msg::TestMatchUnderWay,
            SittingState::MatchLost => Msg::TestMatchLost,
            SittingState::Passed => Msg::GradePassed,
        };
        let number = texts.grade_numeral(self.grade.number);
        say!(texts, msg, number = number, rating = u16::from(self.grade.opponent), mark = self.pass_mark)
    }
}

impl Texts {
    fn grade_numeral(&self, number: u8) -> String {
        say!(self, Msg::GradeNumeral, number = number)
    }

    /// A message whose `number` is a grade's.
    pub fn with_grade(&self, msg: Msg, number: u8) -> String {
        say!(self, msg, number = self.grade_numeral(number))
    }

    /// Of whatever `--drill` takes, but the learner's own lines.
    pub fn drill_title(&self, id: &str) -> String {
        match Difference::from_id(id) {
            Some(difference) => self.of(&difference),
            None => self.of(&DrillSubject::shared(id).unwrap_or_else(|| DrillSubject::Set(id.to_owned()))),
        }
    }

    /// Each over its name.
    pub fn sitting_figures(&self, sitting: &Sitting) -> Vec<(String, String)> {
        let mut figures =
            vec![(format!("{} / {}", sitting.right(), sitting.answers.len()), self.get(Msg::TestPositions))];
        if !matches!(sitting.state(), SittingState::Placed | SittingState::PositionsFailed) {
            let against = say!(self, Msg::TestMatch, rating = u16::from(sitting.grade.opponent));
            figures.push((self.of(&sitting.score), against));
        }
        figures
    }

    pub fn grade_card(&self, pass: &Sitting, improvement: Improvement) -> GradeCard {
        let mut improvements = Vec::new();
        if let Some(trend) = improvement.blunders {
            let mean = |count: usize| format!("{:.1}", count as f64 / trend.games as f64);
            let games = trend.games;
            improvements.push(say!(
                self,
                Msg::CardBlunders,
                earlier = mean(trend.earlier),
                later = mean(trend.later),
                games = games
            ));
        }
        if let Some([first, last]) = improvement.rating {
            improvements.push(say!(self, Msg::CardRating, first = first, last = last));
        }
        let mut figures = self.sitting_figures(pass);
        figures.push((improvement.days.to_string(), self.get(Msg::TestDays)));
        GradeCard {
            seal: [self.with_grade(Msg::GradeSeal, pass.grade.number), self.get(Msg::SealPassed)],
            title: self.of(&pass.grade.title),
            improvements,
            figures,
            footer: say!(self, Msg::CardFooter, date = Day::of(pass.at).tag()),
        }
    }
}
