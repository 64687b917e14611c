//! Score, stars, ratings and the puzzles that are due, all derived from the log.

mod course;

use super::{Day, GradeRecords, LogEntry, LogEvent, Mastery, Mistakes, Rated, Repertoire, SkillPractice, Slips};
use crate::coach::Theme;
use crate::content::grades;
use crate::notation::is_same_name;
use crate::rules::Differences;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use std::collections::{BTreeMap, HashMap};

const VOLATILITY: f64 = 0.06;
const MIN_RATING: f64 = 100.0;
const MAX_RATING: f64 = 3500.0;
const OPPONENT_DEVIATION: f64 = 120.0;
const MAX_STARS: u8 = 3;
const PUZZLES_BEFORE_A_RETRY: usize = 6;
/// September 2001. A computer that has lost its time reports 1970 or 2000.
const EARLIEST: i64 = 1_000_000_000_000;

/// The slips that stand against a task on one day, and the differences already counted as missed in it.
#[derive(Clone, Copy, Debug, Default)]
struct SlipAccount {
    day: Day,
    slips: Slips,
    missed: Differences,
}

#[derive(Clone, Copy, Debug, Default)]
struct StepRecord {
    /// It has been solved or left, not only begun.
    attempted: bool,
    done: bool,
    stars: u8,
    points: u32,
    latest_stars: u8,
    account: SlipAccount,
}

#[derive(Clone, Copy, Debug, Default)]
struct PuzzleRecord {
    /// An attempt has had a result, or a slip that decides it.
    tried: bool,
    drilled: bool,
    stars: u8,
    points: u32,
    miss: Option<Miss>,
    /// Some attempt was not clean.
    stumbled: bool,
    account: SlipAccount,
}

/// The latest attempt at a puzzle, if it was not clean.
#[derive(Clone, Copy, Debug)]
struct Miss {
    /// Its number among all attempts.
    attempt: usize,
    day: Day,
    /// How many of that day's attempts ended so.
    times: u32,
}

/// One day's practice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub games: usize,
    pub has_ended_review: bool,
}

/// The game rating after a rated game.
#[derive(Clone, Copy, Debug)]
pub struct RatingPoint {
    /// Milliseconds since 1970.
    pub at: i64,
    pub rating: u16,
}

#[derive(Clone, Debug)]
pub struct Progress {
    /// By lesson, then by step.
    steps: HashMap<String, HashMap<String, StepRecord>>,
    puzzles: HashMap<String, PuzzleRecord>,
    rating: Glicko2Rating,
    game_rating: Glicko2Rating,
    /// The game rating before and after each rated game, by the id of its entry.
    rated_games: HashMap<String, [u16; 2]>,
    days: BTreeMap<Day, Effort>,
    pub game_ratings: Vec<RatingPoint>,
    /// The stars of every attempt at a puzzle.
    pub puzzle_stars: Vec<u8>,
    pub streak: u32,
    /// The most puzzles of a timed run, by its theme.
    best_runs: HashMap<Option<Theme>, u32>,
    /// The latest run has beaten all before it.
    pub has_new_best_run: bool,
    pub mastery: Mastery,
    pub mistakes: Mistakes,
    /// Those under which the learner plays elsewhere, the latest last.
    pub player_names: Vec<String>,
    pub skills: SkillPractice,
    pub repertoire: Repertoire,
    pub grades: GradeRecords,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            steps: HashMap::new(),
            puzzles: HashMap::new(),
            rating: Glicko2Rating { rating: 800.0, deviation: 250.0, volatility: VOLATILITY },
            game_rating: Glicko2Rating { rating: 700.0, deviation: 200.0, volatility: VOLATILITY },
            rated_games: HashMap::new(),
            days: BTreeMap::new(),
            game_ratings: Vec::new(),
            puzzle_stars: Vec::new(),
            streak: 0,
            best_runs: HashMap::new(),
            has_new_best_run: false,
            mastery: Mastery::default(),
            mistakes: Mistakes::default(),
            player_names: Vec::new(),
            skills: SkillPractice::default(),
            repertoire: Repertoire::default(),
            grades: GradeRecords::default(),
        }
    }
}

fn rating_after(own: Glicko2Rating, opponent: u16, outcome: Outcomes) -> Glicko2Rating {
    let opponent = Glicko2Rating {
        rating: f64::from(opponent).min(MAX_RATING),
        deviation: OPPONENT_DEVIATION,
        volatility: VOLATILITY,
    };
    let (rated, _) = glicko2(&own, &opponent, &outcome, &Glicko2Config::new());
    // Glicko-2 estimates volatility from a period of many games. Fed one at a time, it grows without bound.
    Glicko2Rating { rating: rated.rating.clamp(MIN_RATING, MAX_RATING), volatility: VOLATILITY, ..rated }
}

fn rounded(rating: Glicko2Rating) -> u16 {
    rating.rating.round() as u16
}

impl SlipAccount {
    fn on(self, day: Day) -> SlipAccount {
        if self.day >= day { self } else { SlipAccount { day, ..SlipAccount::default() } }
    }

    fn add(&mut self, day: Day, slips: Slips, missed: Differences) {
        *self = self.on(day);
        self.slips = self.slips.or_worse(slips);
        self.missed |= missed;
    }

    /// Solving a task wipes its slips, unless they gave the answer away.
    fn end_attempt(&mut self, day: Day, stars: u8, missed: Differences) {
        self.add(day, Slips::default(), missed);
        if stars > 0 && !self.slips.told && !self.slips.seen {
            *self = SlipAccount::default();
        }
    }
}

impl Progress {
    /// The entries are in the order of the log. One whose date cannot be right counts as made with its neighbour.
    pub fn of(entries: &[LogEntry], now: i64) -> Progress {
        let is_plausible = |at: &i64| (EARLIEST..=now.saturating_add(Day::MILLISECONDS)).contains(at);
        let mut at = entries.iter().map(|entry| entry.at).find(is_plausible).unwrap_or(0);
        let mut dated = Vec::with_capacity(entries.len());
        for entry in entries {
            if is_plausible(&entry.at) {
                at = entry.at;
            }
            dated.push((at, entry));
        }
        dated.sort_by_key(|&(at, _)| at);
        let mut progress = Progress::default();
        for (at, entry) in dated {
            progress.add(entry, Day::of(at));
        }
        progress
    }

    pub fn add(&mut self, entry: &LogEntry, day: Day) {
        self.mastery.add(entry, day);
        self.mistakes.add(entry, day);
        self.skills.add(entry, day);
        self.grades.add(entry);
        match entry.event {
            // These are no practice.
            LogEvent::Named { .. } | LogEvent::Unknown => return,
            LogEvent::Summary(ref summary) => return self.repertoire.add_summary(summary, day),
            LogEvent::OwnLine { ref line, kept } => return self.repertoire.add_line(line, kept),
            LogEvent::PlaysAs { ref player, own } => {
                self.player_names.retain(|known| !is_same_name(known, player));
                if own {
                    self.player_names.push(player.clone());
                }
                return;
            }
            LogEvent::Step { ref lesson, ref step, done, stars, points } => {
                let record = self.step_mut(lesson, step);
                record.attempted = true;
                record.done |= done;
                record.latest_stars = stars.min(MAX_STARS);
                record.stars = record.stars.max(record.latest_stars);
                record.points = record.points.max(points);
                record.account.end_attempt(day, stars, entry.missed);
            }
            LogEvent::StepSlip { ref lesson, ref step, slips } => {
                self.step_mut(lesson, step).account.add(day, slips, entry.missed);
            }
            LogEvent::Puzzle { ref puzzle, difficulty, clean, stars, points, own, .. } => {
                let attempt = self.puzzle_stars.len();
                let record = self.record_puzzle_result(puzzle, difficulty, own, clean);
                let earlier_misses = record.miss.filter(|miss| miss.day == day).map_or(0, |miss| miss.times);
                record.miss = if clean { None } else { Some(Miss { attempt, day, times: earlier_misses + 1 }) };
                record.stars = record.stars.max(stars.min(MAX_STARS));
                record.points = record.points.max(points);
                record.account.end_attempt(day, stars, entry.missed);
                self.puzzle_stars.push(stars.min(MAX_STARS));
            }
            LogEvent::PuzzleSlip { ref puzzle, difficulty, own, slips } => {
                if slips.spoil_a_clean_solve() {
                    let attempt = self.puzzle_stars.len();
                    let record = self.record_puzzle_result(puzzle, difficulty, own, false);
                    record.miss.get_or_insert(Miss { attempt, day, times: 0 });
                }
                self.puzzles.entry(puzzle.clone()).or_default().account.add(day, slips, entry.missed);
            }
            LogEvent::Run { solved, theme } => {
                let best = self.best_runs.entry(theme).or_default();
                self.has_new_best_run = solved > *best;
                *best = solved.max(*best);
            }
            // Once it has been seen in a drill, a puzzle is not rated.
            LogEvent::Drilled { ref task, .. } | LogEvent::Met { ref task } => {
                self.puzzles.entry(task.clone()).or_default().drilled = true
            }
            LogEvent::Recalled { ref set, ref card, right } => {
                if self.repertoire.add_recall(set, card, right, day, entry.at) {
                    self.skills.add_recall(day, entry.at, right);
                }
            }
            LogEvent::ReviewEnded => self.days.entry(day).or_default().has_ended_review = true,
            LogEvent::Placed { grade, .. } => {
                if let Some(grade) = grades::by_number(grade)
                    && self.rated_games.is_empty()
                {
                    self.game_rating.rating = u16::from(grade.opponent).into();
                }
            }
            LogEvent::Played { rated } => {
                self.days.entry(day).or_default().games += 1;
                if let Some(rated) = rated {
                    self.rate_game(entry, rated);
                }
            }
            LogEvent::Game | LogEvent::Reviewed { .. } | LogEvent::Review { .. } | LogEvent::Retried { .. } => {}
            LogEvent::DrillEnded { .. } | LogEvent::Tested { .. } | LogEvent::MatchGame { .. } => {}
        }
        self.days.entry(day).or_default();
    }

    fn rate_game(&mut self, entry: &LogEntry, rated: Rated) {
        let outcome = match rated.half_points {
            0 => Outcomes::LOSS,
            1 => Outcomes::DRAW,
            _ => Outcomes::WIN,
        };
        let before = self.game_rating;
        self.game_rating = rating_after(before, rated.against, outcome);
        self.rated_games.insert(entry.id.clone(), [rounded(before), rounded(self.game_rating)]);
        self.game_ratings.push(RatingPoint { at: entry.at, rating: rounded(self.game_rating) });
    }

    fn step_mut(&mut self, lesson: &str, step: &str) -> &mut StepRecord {
        self.steps.entry(lesson.to_owned()).or_default().entry(step.to_owned()).or_default()
    }

    /// The streak follows every attempt, and the rating the first.
    fn record_puzzle_result(&mut self, puzzle: &str, difficulty: u16, own: bool, clean: bool) -> &mut PuzzleRecord {
        self.streak = if clean { self.streak + 1 } else { 0 };
        let record = self.puzzles.entry(puzzle.to_owned()).or_default();
        if !record.tried && !record.drilled && !own {
            self.rating = rating_after(self.rating, difficulty, if clean { Outcomes::WIN } else { Outcomes::LOSS });
        }
        record.tried = true;
        record.stumbled |= !clean;
        record
    }

    /// The slips that stand against a puzzle today, and the differences already counted as missed in it.
    pub fn puzzle_slips(&self, puzzle: &str, today: Day) -> (Slips, Differences) {
        let account = self.puzzles.get(puzzle).map(|record| record.account.on(today)).unwrap_or_default();
        (account.slips, account.missed)
    }

    pub fn best_run(&self, theme: Option<Theme>) -> u32 {
        self.best_runs.get(&theme).copied().unwrap_or(0)
    }

    pub fn plays_as(&self, player: &str) -> bool {
        self.player_names.iter().any(|own| is_same_name(own, player))
    }

    pub fn has_tried(&self, puzzle: &str) -> bool {
        self.puzzles.get(puzzle).is_some_and(|record| record.tried || record.drilled)
    }

    /// The best stars, and whether any attempt had a wrong move or help.
    pub fn puzzle_result(&self, puzzle: &str) -> (u8, bool) {
        self.puzzles.get(puzzle).map_or((0, false), |record| (record.stars, record.stumbled))
    }

    /// The best so far.
    pub fn puzzle_points(&self, puzzle: &str) -> u32 {
        self.puzzles.get(puzzle).map_or(0, |record| record.points)
    }

    pub fn has_missed(&self, puzzle: &str) -> bool {
        self.puzzles.get(puzzle).is_some_and(|record| record.miss.is_some())
    }

    pub fn puzzles_tried(&self) -> usize {
        self.puzzles.values().filter(|record| record.tried).count()
    }

    /// A missed puzzle comes back once after six others, and then on a later day. The oldest come first.
    pub fn puzzles_due(&self, today: Day) -> Vec<String> {
        let mut due: Vec<(usize, &String)> = Vec::new();
        for (id, record) in &self.puzzles {
            let Some(miss) = record.miss else { continue };
            let has_waited = self.puzzle_stars.len() > miss.attempt + PUZZLES_BEFORE_A_RETRY;
            if miss.day < today || (miss.times < 2 && has_waited) {
                due.push((miss.attempt, id));
            }
        }
        due.sort();
        due.into_iter().map(|(_, id)| id.clone()).collect()
    }

    /// `None` for a day without practice.
    pub fn effort(&self, day: Day) -> Option<Effort> {
        self.days.get(&day).copied()
    }

    pub fn last_day(&self) -> Option<Day> {
        self.days.keys().copied().filter(|&day| day >= Day::of(EARLIEST)).max()
    }

    fn all_steps(&self) -> impl Iterator<Item = &StepRecord> {
        self.steps.values().flat_map(HashMap::values)
    }

    pub fn points(&self) -> u64 {
        let step_points = self.all_steps().map(|step| step.points);
        let puzzle_points = self.puzzles.values().map(|puzzle| puzzle.points);
        step_points.chain(puzzle_points).map(u64::from).sum()
    }

    pub fn rating(&self) -> u16 {
        rounded(self.rating)
    }

    /// `None` until a game has been rated.
    pub fn game_rating(&self) -> Option<u16> {
        if self.rated_games.is_empty() { None } else { Some(rounded(self.game_rating)) }
    }

    /// The game rating before and after the game with this id in the library.
    pub fn rated_game(&self, id: &str) -> Option<[u16; 2]> {
        self.rated_games.get(&super::digest(id.as_bytes())).copied()
    }

    pub fn games(&self) -> usize {
        self.days.values().map(|effort| effort.games).sum()
    }

    pub fn days(&self) -> usize {
        self.days.len()
    }

    /// Those with practice, both ends included.
    pub fn days_between(&self, first: Day, last: Day) -> usize {
        self.days.keys().filter(|day| (first..=last).contains(day)).count()
    }

    pub fn steps_done(&self) -> usize {
        self.all_steps().filter(|step| step.done).count()
    }

    pub fn puzzles_solved(&self) -> usize {
        self.puzzles.values().filter(|puzzle| puzzle.stars > 0).count()
    }
}
