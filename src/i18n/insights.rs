//! Words for what loses the learner's games.

use super::{Msg, Texts, Worded, say};
use crate::learner::{CauseInsight, Insights, Results, Trend};

impl Texts {
    /// Why no cause is named.
    pub fn too_few_games(&self, insights: &Insights) -> String {
        if insights.games < Insights::FEWEST_GAMES {
            say!(self, Msg::InsightsTooFew, count = Insights::FEWEST_GAMES, games = insights.games)
        } else {
            say!(self, Msg::InsightsNoPattern, games = insights.games)
        }
    }

    pub fn frequency(&self, insight: &CauseInsight, all: &Insights) -> String {
        say!(self, Msg::InsightsFrequency, count = insight.occurrences.len(), games = insight.games, all = all.games)
    }
}

impl Worded for Trend {
    fn words(&self, texts: &Texts) -> String {
        let msg = match self.is_clear() {
            true if self.later < self.earlier => Msg::TrendRarer,
            true => Msg::TrendCommoner,
            false => Msg::TrendLevel,
        };
        say!(texts, msg, later = self.later, earlier = self.earlier, games = self.games)
    }
}

impl Worded for Results {
    fn words(&self, texts: &Texts) -> String {
        say!(texts, Msg::InsightsResults, won = self.won, drawn = self.drawn, lost = self.lost)
    }
}
