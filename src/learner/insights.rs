//! What loses the learner's games, across all that have been reviewed. It claims nothing from too few.

use super::Day;
use super::summary::{GameSummary, SummarisedMistake};
use crate::coach::{Cause, Phase};
use crate::rules::{Outcome, Side};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A trend compares the latest games with as many before them: at least the first number, and at most the second.
const FEWEST_IN_A_TREND: usize = 5;
const MOST_IN_A_TREND: usize = 20;
const FEWEST_MISTAKES_IN_A_TREND: usize = 8;
const FEWEST_WITH_A_COLOUR: usize = 5;
const FEWEST_IN_AN_OPENING: usize = 3;
const FEWEST_MOVES_IN_A_PHASE: u32 = 30;

pub struct SummarisedGame<'a> {
    pub summary: &'a GameSummary,
    pub result: Option<Outcome>,
}

/// How often a cause came up in the latest games, and in as many before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub games: usize,
    pub earlier: usize,
    pub later: usize,
}

impl Trend {
    /// Whether the two counts are two standard errors apart, which chance alone does about one time in twenty.
    pub fn is_clear(self) -> bool {
        let change = self.earlier.abs_diff(self.later);
        self.earlier + self.later >= FEWEST_MISTAKES_IN_A_TREND && change * change >= 4 * (self.earlier + self.later)
    }
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    /// The game's id.
    pub game: String,
    pub against: String,
    pub mistake: SummarisedMistake,
}

#[derive(Clone, Debug)]
pub struct CauseInsight {
    pub cause: Cause,
    pub games: usize,
    /// In points of winning chances.
    pub lost: u32,
    pub trend: Option<Trend>,
    /// The day of the latest game with it.
    pub last_seen: Day,
    /// Those of the latest games first.
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Results {
    pub fn games(self) -> usize {
        self.won + self.drawn + self.lost
    }

    fn add(&mut self, result: Outcome, own: Side) {
        match result.winner() {
            Some(winner) if winner == own => self.won += 1,
            Some(_) => self.lost += 1,
            None => self.drawn += 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct OpeningResults {
    /// In English.
    pub name: String,
    pub side: Side,
    pub results: Results,
}

#[derive(Clone, Debug, Default)]
pub struct Insights {
    pub games: usize,
    /// Every one, the costliest first.
    pub causes: Vec<CauseInsight>,
    /// These three hold only what has enough games behind it.
    pub colours: Vec<(Side, Results)>,
    pub openings: Vec<OpeningResults>,
    /// The mean accuracy of the moves in each.
    pub phases: Vec<(Phase, u32)>,
}

impl Insights {
    pub const FEWEST_GAMES: usize = 3;

    /// `games` are the latest first.
    pub fn of(games: &[SummarisedGame]) -> Insights {
        Insights {
            games: games.len(),
            causes: causes(games),
            colours: colours(games),
            openings: openings(games),
            phases: phases(games),
        }
    }

    /// The causes that are more than one bad day.
    pub fn patterns(&self) -> impl Iterator<Item = &CauseInsight> {
        self.causes.iter().filter(|insight| self.games >= Insights::FEWEST_GAMES && insight.games > 1)
    }
}

fn causes(games: &[SummarisedGame]) -> Vec<CauseInsight> {
    let span = (games.len() / 2).min(MOST_IN_A_TREND);
    let no_trend_yet = (span >= FEWEST_IN_A_TREND).then_some(Trend { games: span, earlier: 0, later: 0 });
    let mut by_id: BTreeMap<&str, CauseInsight> = BTreeMap::new();
    for (age, SummarisedGame { summary, .. }) in games.iter().enumerate() {
        for mistake in &summary.mistakes {
            let Some(id) = mistake.cause.as_deref() else { continue };
            let Some(cause) = Cause::from_id(id) else { continue };
            let last_seen = Day::of(summary.played_at);
            let unseen =
                || CauseInsight { cause, games: 0, lost: 0, trend: no_trend_yet, last_seen, occurrences: Vec::new() };
            let insight = by_id.entry(id).or_insert_with(unseen);
            if insight.occurrences.last().is_none_or(|last| last.game != summary.game) {
                insight.games += 1;
            }
            insight.lost += u32::from(mistake.lost);
            if let Some(trend) = &mut insight.trend {
                trend.later += usize::from(age < span);
                trend.earlier += usize::from((span..2 * span).contains(&age));
            }
            let game = summary.game.clone();
            insight.occurrences.push(Occurrence { game, against: summary.against.clone(), mistake: mistake.clone() });
        }
    }
    let mut causes: Vec<CauseInsight> = by_id.into_values().collect();
    causes.sort_by_key(|insight| Reverse(insight.lost));
    causes
}

fn colours(games: &[SummarisedGame]) -> Vec<(Side, Results)> {
    let mut colours = Side::BOTH.map(|side| (side, Results::default()));
    for SummarisedGame { summary, result } in games {
        if let Some(result) = *result {
            colours[summary.side as usize].1.add(result, summary.side);
        }
    }
    colours.into_iter().filter(|(_, results)| results.games() >= FEWEST_WITH_A_COLOUR).collect()
}

/// The commonest first.
fn openings(games: &[SummarisedGame]) -> Vec<OpeningResults> {
    let mut openings: Vec<OpeningResults> = Vec::new();
    for SummarisedGame { summary, result } in games {
        let Some(name) = &summary.opening else { continue };
        let Some(result) = *result else { continue };
        let known = openings.iter().position(|opening| opening.name == *name && opening.side == summary.side);
        let index = known.unwrap_or_else(|| {
            openings.push(OpeningResults { name: name.clone(), side: summary.side, results: Results::default() });
            openings.len() - 1
        });
        openings[index].results.add(result, summary.side);
    }
    openings.retain(|opening| opening.results.games() >= FEWEST_IN_AN_OPENING);
    openings.sort_by_key(|opening| Reverse(opening.results.games()));
    openings
}

fn phases(games: &[SummarisedGame]) -> Vec<(Phase, u32)> {
    let mut phases = Vec::new();
    for phase in Phase::ALL {
        let scores = games.iter().map(|game| game.summary.phases[phase as usize]).filter(|score| score.moves > 0);
        let moves: u64 = scores.clone().map(|score| u64::from(score.moves)).sum();
        let accuracy: u64 = scores.clone().map(|score| u64::from(score.accuracy)).sum();
        if moves >= u64::from(FEWEST_MOVES_IN_A_PHASE) && scores.count() >= Insights::FEWEST_GAMES {
            phases.push((phase, (accuracy as f64 / moves as f64).round() as u32));
        }
    }
    phases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learner::summary::PhaseScore;

    /// Each game is given by the points that its forks lost, the latest first. White wins them all.
    fn insights(forks: &[&[u8]]) -> Insights {
        let summary = |(index, losses): (usize, &&[u8])| {
            let mistake = |&lost| SummarisedMistake {
                ply: 0,
                fen: String::new(),
                played: String::new(),
                cause: Some("fork".into()),
                lost,
                returns: false,
            };
            GameSummary {
                game: index.to_string(),
                side: Side::Black,
                against: String::new(),
                played_at: 0,
                imported: true,
                forgot: None,
                opening: Some("French Defence".into()),
                phases: [
                    PhaseScore { moves: 10, accuracy: 800 },
                    PhaseScore { moves: 1, accuracy: 20 },
                    PhaseScore::default(),
                ],
                mistakes: losses.iter().map(mistake).collect(),
            }
        };
        let summaries: Vec<GameSummary> = forks.iter().enumerate().map(summary).collect();
        let result = Some(Outcome::Win(Side::White));
        Insights::of(&summaries.iter().map(|summary| SummarisedGame { summary, result }).collect::<Vec<_>>())
    }

    #[test]
    fn two_games_or_one_bad_day_make_no_pattern() {
        let two = insights(&[&[20], &[30]]);
        assert_eq!(two.causes[0].lost, 50);
        assert!(two.patterns().next().is_none() && two.openings.is_empty() && two.phases.is_empty());
        assert!(insights(&[&[20, 20, 20], &[], &[]]).patterns().next().is_none());
    }

    #[test]
    fn each_figure_comes_once_it_has_games_behind_it() {
        let three = insights(&[&[20, 15], &[30], &[]]);
        let fork = three.patterns().next().unwrap();
        assert_eq!((fork.occurrences.len(), fork.games, fork.trend), (3, 2, None));
        assert_eq!(three.openings[0].results, Results { won: 0, drawn: 0, lost: 3 });
        assert_eq!(three.phases, [(Phase::Opening, 80)]);
        assert!(three.colours.is_empty());
    }

    #[test]
    fn a_trend_is_clear_only_beyond_chance() {
        let trend = |later: &[u8]| {
            let mut games: Vec<&[u8]> = vec![later, &[], &[], &[], &[]];
            games.extend([&[20u8, 20] as &[u8]; 5]);
            insights(&games).causes[0].trend.unwrap()
        };
        assert_eq!(trend(&[20]), Trend { games: 5, earlier: 10, later: 1 });
        assert!(trend(&[20]).is_clear());
        assert!(!trend(&[20; 6]).is_clear());
    }
}
