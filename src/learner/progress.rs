//! Score, stars, rating and what to do next, all derived from the log.

use super::{Cause, Day, Entry, Event, Mastery, Mistakes, Rated, Slips};
use crate::coach::Theme;
use crate::content::lesson::{Chapter, Course, Lesson, Mode, Step};
use crate::rules::Differences;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

const VOLATILITY: f64 = 0.06;
/// September 2001. A computer that has lost its time reports 1970 or 2000.
const EARLIEST: i64 = 1_000_000_000_000;

/// The slips that stand against a task on one day, and the differences already counted as missed in it.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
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
    account: Account,
}

#[derive(Clone, Copy, Debug, Default)]
struct PuzzleRecord {
    /// An attempt has had a result, or a slip that decides it.
    tried: bool,
    stars: u8,
    points: u32,
    miss: Option<Miss>,
    /// Some attempt was not clean.
    stumbled: bool,
    account: Account,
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
    pub reviews: usize,
    pub puzzles: usize,
    pub games: usize,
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
    /// The rating after each first attempt.
    pub ratings: Vec<f64>,
    /// The stars of every attempt at a puzzle.
    pub puzzle_stars: Vec<u8>,
    pub streak: u32,
    pub best_run: u32,
    pub mastery: Mastery,
    pub mistakes: Mistakes,
    /// The recent share of each theme's puzzles that were missed.
    theme_misses: HashMap<Theme, f32>,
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
            ratings: Vec::new(),
            puzzle_stars: Vec::new(),
            streak: 0,
            best_run: 0,
            mastery: Mastery::default(),
            mistakes: Mistakes::default(),
            theme_misses: HashMap::new(),
        }
    }
}

fn after_meeting(own: Glicko2Rating, other: u16, outcome: Outcomes) -> Glicko2Rating {
    let other = Glicko2Rating { rating: f64::from(other.min(3500)), deviation: 120.0, volatility: VOLATILITY };
    let rated = glicko2(&own, &other, &outcome, &Glicko2Config::new()).0;
    // Glicko-2 estimates volatility from a period of many games. Fed one at a time, it grows without bound.
    Glicko2Rating { rating: rated.rating.clamp(100.0, 3500.0), volatility: VOLATILITY, ..rated }
}

impl Account {
    fn on(self, day: Day) -> Account {
        if self.day >= day { self } else { Account { day, ..Account::default() } }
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
            *self = Account::default();
        }
    }
}

impl Progress {
    /// The entries are in the order of the log. One whose date cannot be right counts as made with its neighbour.
    pub fn of(entries: &[Entry], now: i64) -> Progress {
        let is_plausible = |at: &i64| (EARLIEST..=now.saturating_add(Day::MILLISECONDS)).contains(at);
        let mut at = entries.iter().map(|entry| entry.at).find(is_plausible).unwrap_or(0);
        let mut dated = Vec::with_capacity(entries.len());
        for entry in entries {
            at = Some(entry.at).filter(is_plausible).unwrap_or(at);
            dated.push((at, entry));
        }
        dated.sort_by_key(|&(at, _)| at);
        let mut progress = Progress::default();
        for (at, entry) in dated {
            progress.add(entry, Day::of(at));
        }
        progress
    }

    pub fn add(&mut self, entry: &Entry, day: Day) {
        self.mastery.add(entry, day);
        self.mistakes.add(entry, day);
        match entry.event {
            Event::Named { .. } | Event::Unknown => return,
            Event::Step { ref lesson, ref step, done, stars, points } => {
                let record = self.step_mut(lesson, step);
                record.attempted = true;
                record.done |= done;
                record.latest_stars = stars.min(3);
                record.stars = record.stars.max(record.latest_stars);
                record.points = record.points.max(points);
                record.account.end_attempt(day, stars, entry.missed);
            }
            Event::StepSlip { ref lesson, ref step, slips } => {
                self.step_mut(lesson, step).account.add(day, slips, entry.missed);
            }
            Event::Puzzle { ref puzzle, difficulty, clean, stars, points, own, themes } => {
                for theme in themes.iter() {
                    let share = self.theme_misses.entry(theme).or_default();
                    *share = 0.7 * *share + if clean { 0.0 } else { 0.3 };
                }
                let attempt = self.puzzle_stars.len();
                let record = self.decide(puzzle, difficulty, own, clean);
                let earlier = record.miss.filter(|miss| miss.day == day).map_or(0, |miss| miss.times);
                record.miss = (!clean).then_some(Miss { attempt, day, times: earlier + 1 });
                record.stars = record.stars.max(stars.min(3));
                record.points = record.points.max(points);
                record.account.end_attempt(day, stars, entry.missed);
                self.puzzle_stars.push(stars.min(3));
                self.days.entry(day).or_default().puzzles += usize::from(stars > 0);
            }
            Event::PuzzleSlip { ref puzzle, difficulty, own, slips } => {
                if slips.spoil_a_clean_solve() {
                    let attempt = self.puzzle_stars.len();
                    self.decide(puzzle, difficulty, own, false).miss.get_or_insert(Miss { attempt, day, times: 0 });
                }
                self.puzzles.entry(puzzle.clone()).or_default().account.add(day, slips, entry.missed);
            }
            Event::Run { solved } => self.best_run = self.best_run.max(solved),
            Event::Review { .. } | Event::Retried { .. } => self.days.entry(day).or_default().reviews += 1,
            Event::Played { rated } => {
                self.days.entry(day).or_default().games += 1;
                if let Some(Rated { against, half_points }) = rated {
                    let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][usize::from(half_points.min(2))];
                    let ratings = [self.game_rating, after_meeting(self.game_rating, against, outcome)];
                    self.rated_games.insert(entry.id.clone(), ratings.map(|it| it.rating.round() as u16));
                    self.game_rating = ratings[1];
                }
            }
            Event::Game | Event::Reviewed { .. } => {}
        }
        self.days.entry(day).or_default();
    }

    fn step_mut(&mut self, lesson: &str, step: &str) -> &mut StepRecord {
        self.steps.entry(lesson.to_owned()).or_default().entry(step.to_owned()).or_default()
    }

    /// The streak follows every attempt, and the rating the first.
    fn decide(&mut self, puzzle: &str, difficulty: u16, own: bool, clean: bool) -> &mut PuzzleRecord {
        self.streak = if clean { self.streak + 1 } else { 0 };
        let record = self.puzzles.entry(puzzle.to_owned()).or_default();
        if !record.tried && !own {
            self.rating = after_meeting(self.rating, difficulty, if clean { Outcomes::WIN } else { Outcomes::LOSS });
            self.ratings.push(self.rating.rating);
        }
        record.tried = true;
        record.stumbled |= !clean;
        record
    }

    /// The slips that stand against a step today, and the differences already counted as missed in it.
    pub fn step_slips(&self, lesson: &Lesson, step: &str, today: Day) -> (Slips, Differences) {
        let account = self.step(lesson, step).map(|record| record.account.on(today)).unwrap_or_default();
        (account.slips, account.missed)
    }

    pub fn puzzle_slips(&self, puzzle: &str, today: Day) -> (Slips, Differences) {
        let account = self.puzzles.get(puzzle).map(|record| record.account.on(today)).unwrap_or_default();
        (account.slips, account.missed)
    }

    /// The themes and habits that have lately cost puzzles or games.
    pub fn weak_spots(&self) -> Vec<Cause> {
        let themes =
            Theme::TACTICS.into_iter().filter(|theme| self.theme_misses.get(theme).is_some_and(|&share| share >= 0.25));
        let habits = self.mastery.weak().into_iter().map(Cause::Habit);
        themes.map(Cause::Theme).chain(habits).chain(self.mistakes.recent_causes()).collect()
    }

    pub fn has_tried(&self, puzzle: &str) -> bool {
        self.puzzles.get(puzzle).is_some_and(|record| record.tried)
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
        let is_due = |miss: &Miss| miss.day < today || (miss.times < 2 && self.puzzle_stars.len() > miss.attempt + 6);
        let mut due: Vec<(usize, &String)> =
            self.puzzles.iter().filter_map(|(id, record)| Some((record.miss.filter(is_due)?.attempt, id))).collect();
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
        self.all_steps().map(|step| step.points).chain(self.puzzles.values().map(|it| it.points)).map(u64::from).sum()
    }

    pub fn rating(&self) -> u16 {
        self.rating.rating.round() as u16
    }

    /// `None` until a game has been rated.
    pub fn game_rating(&self) -> Option<u16> {
        (!self.rated_games.is_empty()).then(|| self.game_rating.rating.round() as u16)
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

    pub fn steps_done(&self) -> usize {
        self.all_steps().filter(|step| step.done).count()
    }

    pub fn puzzles_solved(&self) -> usize {
        self.puzzles.values().filter(|puzzle| puzzle.stars > 0).count()
    }

    fn record(&self, lesson: &str, step: &str) -> Option<&StepRecord> {
        self.steps.get(lesson)?.get(step)
    }

    fn own_record(&self, lesson: &Lesson, step: &Step) -> Option<&StepRecord> {
        step.was.as_ref().map_or_else(|| self.record(&lesson.id, &step.id), |was| self.record(&was.lesson, &was.step))
    }

    /// It has not been touched, and the learner has shown in an earlier lesson what it teaches.
    pub fn is_known(&self, lesson: &Lesson, step: &Step) -> bool {
        let earlier = step.known_from.as_ref().and_then(|name| self.record(&name.lesson, &name.step));
        earlier.is_some_and(|record| record.stars == 3) && self.own_record(lesson, step).is_none()
    }

    fn step(&self, lesson: &Lesson, id: &str) -> Option<StepRecord> {
        let step = lesson.steps.iter().find(|step| step.id == id)?;
        let known = StepRecord { attempted: true, done: true, stars: 3, latest_stars: 3, ..StepRecord::default() };
        self.own_record(lesson, step).copied().or(self.is_known(lesson, step).then_some(known))
    }

    /// In a test, a step that was failed is done too.
    pub fn is_done(&self, lesson: &Lesson, step: &str) -> bool {
        self.step(lesson, step).is_some_and(|step| step.done || (step.attempted && lesson.mode.is_test()))
    }

    /// Of the latest attempt at it, if there has been one.
    pub fn latest_stars(&self, lesson: &Lesson, step: &str) -> Option<u8> {
        self.step(lesson, step).filter(|step| step.attempted).map(|step| step.latest_stars)
    }

    /// Left unsolved.
    pub fn is_skipped(&self, lesson: &Lesson, step: &str) -> bool {
        self.step(lesson, step).is_some_and(|step| step.attempted) && !self.is_done(lesson, step)
    }

    pub fn done_in(&self, lesson: &Lesson) -> usize {
        lesson.steps.iter().filter(|step| self.is_done(lesson, &step.id)).count()
    }

    pub fn points_in(&self, lesson: &Lesson) -> u64 {
        lesson.steps.iter().filter_map(|step| self.step(lesson, &step.id)).map(|step| u64::from(step.points)).sum()
    }

    /// Once every task is done: the mean of their best stars, to the nearest star, and at least one.
    pub fn stars(&self, lesson: &Lesson) -> Option<u8> {
        let stars = lesson
            .tasks()
            .map(|step| self.step(lesson, &step.id).filter(|_| self.is_done(lesson, &step.id)).map(|it| it.stars));
        match stars.collect::<Option<Vec<u8>>>()?.as_slice() {
            [] => (self.done_in(lesson) == lesson.steps.len()).then_some(3),
            stars => {
                Some((stars.iter().map(|&it| f64::from(it)).sum::<f64>() / stars.len() as f64).round().max(1.0) as u8)
            }
        }
    }

    /// The differences of a test's steps that were last passed, and of those that were last failed.
    pub fn test_result(&self, test: &Lesson) -> (Differences, Differences) {
        let about = |passed: bool| -> Differences {
            let fits = |id: &str| self.step(test, id).is_some_and(|step| (step.latest_stars >= 2) == passed);
            test.steps.iter().filter(|step| fits(&step.id)).map(|step| step.about).collect()
        };
        (about(true) - about(false), about(false))
    }

    /// The lessons that an exam's failed steps send the learner to.
    pub fn to_study<'a>(&self, course: &'a Course, exam: &Lesson) -> Vec<&'a Rc<Lesson>> {
        let has_failed = |step: &Step| self.step(exam, &step.id).is_some_and(|step| step.latest_stars < 2);
        let is_named = |id: &String| exam.steps.iter().any(|step| step.study.as_ref() == Some(id) && has_failed(step));
        course.lessons.iter().filter(|lesson| is_named(&lesson.id)).collect()
    }

    /// Whether the placement test showed all that this lesson on the rules teaches.
    pub fn may_skip(&self, course: &Course, lesson: &Lesson) -> bool {
        let tests = course.lessons.iter().filter(|test| test.mode == Mode::Placement);
        let passed: Differences = tests.map(|test| self.test_result(test).0).collect();
        let pieces = course.lessons.iter().filter(|it| it.chapter == Chapter::Pieces).map(|it| it.teaches);
        let taught = if lesson.chapter == Chapter::FirstGame { pieces.collect() } else { lesson.teaches };
        lesson.chapter <= Chapter::SpecialMoves && !taught.is_empty() && (taught - passed).is_empty()
    }

    /// The first lesson that is still to do, looking on from `after` and then from the start.
    pub fn next_lesson<'a>(&self, course: &'a Course, after: Option<&str>, from_chess: bool) -> Option<&'a Rc<Lesson>> {
        let start =
            course.lessons.iter().position(|lesson| Some(lesson.id.as_str()) == after).map_or(0, |index| index + 1);
        let is_open = |lesson: &&Rc<Lesson>| {
            // Whoever began the course further on is not sent back to the first game.
            let is_past = lesson.chapter == Chapter::FirstGame && self.done_in(lesson) == 0 && self.steps_done() >= 20;
            lesson.mode != Mode::Placement && self.stars(lesson).is_none() && !self.may_skip(course, lesson) && !is_past
        };
        let open = || course.lessons[start..].iter().chain(&course.lessons[..start]).filter(is_open);
        open().find(|lesson| (lesson.chapter == Chapter::ForChessPlayers) == from_chess).or_else(|| open().next())
    }

    /// Where to pick a lesson up.
    pub fn first_open_step(&self, lesson: &Lesson) -> usize {
        let open = lesson.steps.iter().position(|step| !self.is_done(lesson, &step.id));
        open.filter(|_| self.stars(lesson).is_none()).unwrap_or(0)
    }
}
