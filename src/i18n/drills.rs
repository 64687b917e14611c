//! Words for skills, drills and the learner's openings.

use super::{Msg, Texts, Worded, say};
use crate::activity::drill::{DrillRun, DrillSubject};
use crate::content::repertoire::OpeningSet;
use crate::learner::Departure;
use crate::rules::{Game, Rules, Side};

impl Worded for DrillSubject {
    fn words(&self, texts: &Texts) -> String {
        if let DrillSubject::Set(id) = self
            && let Some(set) = OpeningSet::built_in(id)
        {
            return texts.of(&*set);
        }
        self.skill().map_or_else(|| texts.get(Msg::DrillMixed), |skill| texts.of(&skill.title))
    }
}

impl Worded for OpeningSet {
    fn words(&self, texts: &Texts) -> String {
        match &self.title {
            Some(title) => texts.of(title),
            None => say!(texts, Msg::OwnLines, side = texts.side(Rules::Fide, self.side)),
        }
    }
}

pub fn minutes(milliseconds: i64) -> String {
    let seconds = milliseconds / 1_000;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Texts {
    /// How far a drill has come.
    pub fn drill_count(&self, run: &DrillRun) -> String {
        if run.is_an_ending() {
            return say!(self, Msg::DrillStreak, count = run.streak(), wanted = run.score().pass_mark);
        }
        format!("{} / {}", (run.index() + 1).min(run.tasks().len()), run.tasks().len())
    }

    /// What a drill that is over has come to.
    pub fn drill_result(&self, run: &DrillRun) -> String {
        let score = run.score();
        let msg = match run.previous_elapsed() {
            Some(previous) => {
                let is_faster = score.passed && run.elapsed() < previous;
                let msg = if is_faster { Msg::DrillFaster } else { Msg::DrillNoFaster };
                return say!(self, msg, time = minutes(run.elapsed()), previous = minutes(previous));
            }
            None if run.is_an_ending() && score.passed => Msg::DrillPassedEnding,
            None if !run.has_puzzles() && !run.is_an_ending() => Msg::DrillRecalled,
            None if score.passed => Msg::DrillPassed,
            None => Msg::DrillFailed,
        };
        say!(self, msg, right = score.right, total = score.total, mark = score.pass_mark)
    }

    pub fn departure(&self, game: &Game, departure: &Departure) -> String {
        let Some((position, played)) = game.plies().nth(departure.ply) else { return String::new() };
        let played = self.numbered_line(position, &[played]);
        match departure.expected {
            Some(expected) => say!(self, Msg::DepartureOwn, played = played, expected = self.mv(position, expected)),
            None => say!(self, Msg::DepartureOpponent, played = played),
        }
    }

    pub fn as_side(&self, side: Side) -> String {
        say!(self, Msg::InsightsAsSide, side = self.side(Rules::Fide, side))
    }
}
