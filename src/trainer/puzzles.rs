//! The choice of the next puzzle, and the storing of attempts at it.

use super::{Screen, Trainer};
use crate::activity::Tick;
use crate::content::puzzle::{Filter, Puzzle, PuzzleGoal, PuzzleStore, PuzzleStoreError, bank, offered};
use crate::i18n::say;
use crate::learner::{Cause, Evidence, LogEvent};

/// How many puzzles a newcomer gets that are mates in one with at most `SPARSE` pieces.
const NEWCOMER: usize = 10;
const SPARSE: usize = 9;
const MIX: [PuzzleGoal; 8] = [
    PuzzleGoal::Mate,
    PuzzleGoal::Mate,
    PuzzleGoal::Mate,
    PuzzleGoal::Mate,
    PuzzleGoal::Win,
    PuzzleGoal::Win,
    PuzzleGoal::Win,
    PuzzleGoal::Save,
];
/// How many puzzles in a hundred are chosen for a weak spot.
const LEANING: u8 = 40;
/// Neither the mix nor a weak spot is worth a puzzle further than this from the rating.
const NEAR: u16 = 250;

impl Trainer {
    pub fn filter(&self) -> Filter {
        self.session.place.filter
    }

    pub fn puzzle_store(&self) -> &PuzzleStore {
        &self.puzzle_store
    }

    /// A frame does not wait for another copy of the program to release it.
    fn puzzle_store_to_read(&self) -> PuzzleStore {
        if self.draws_frames { self.puzzle_store.without_waiting() } else { self.puzzle_store.clone() }
    }

    /// Reads the shelf and tells of any fault. A damaged one is recovered and tried again.
    pub fn read_puzzle_store<T: Default>(&mut self, work: impl Fn(&PuzzleStore) -> Result<T, PuzzleStoreError>) -> T {
        let puzzle_store = self.puzzle_store_to_read();
        match work(&puzzle_store) {
            Ok(found) => found,
            Err(error) if self.mend_puzzle_store(&error) => work(&puzzle_store).unwrap_or_default(),
            Err(_) => T::default(),
        }
    }

    /// Returns whether it is worth another try.
    fn mend_puzzle_store(&mut self, error: &PuzzleStoreError) -> bool {
        let salvaged = if let PuzzleStoreError::Damaged(_) = error { self.puzzle_store.salvage().ok() } else { None };
        let trouble = salvaged.map(super::puzzle_store_set_aside);
        self.tell(trouble.as_ref().map_or_else(|| self.texts.of(error), |trouble| self.texts.of(trouble)));
        trouble.is_some()
    }

    pub fn find_puzzle(&mut self, id: &str) -> Option<Puzzle> {
        let built_in = bank().iter().find(|puzzle| puzzle.id == id);
        built_in
            .or_else(|| self.set_as_homework(id))
            .cloned()
            .or_else(|| self.read_puzzle_store(|puzzle_store| puzzle_store.get(id)))
    }

    /// The error is in words.
    pub(super) fn open_puzzle(&mut self, id: &str) -> Result<(), String> {
        let found = self.find_puzzle(id).or_else(|| self.find_puzzle(&format!("lichess-{id}")));
        let puzzle = found.ok_or_else(|| say!(self.texts, "no-such-puzzle", text = id))?;
        self.close_run();
        self.set_puzzle(Some(puzzle));
        self.go_to(Screen::Puzzle);
        Ok(())
    }

    /// Someone who `arrives` from another screen does not want the puzzle that they have finished.
    pub(super) fn resume_puzzle(&mut self, arrives: bool) {
        if self.screen() == Screen::Training || arrives {
            self.session.puzzle_session.unpark_run();
        }
        let is_finished = self.puzzle_session().exercise().is_some_and(|exercise| exercise.score.solved);
        if (arrives || self.screen() == Screen::Training) && self.puzzle_session().is_run_over() {
            self.end_run();
        } else if is_finished && (arrives || self.screen() == Screen::Training) {
            self.next_puzzle();
        } else if self.puzzle_session().puzzle().is_none() {
            let misses = self.session.place.run_misses.clone().iter().filter_map(|id| self.find_puzzle(id)).collect();
            self.session.puzzle_session.recall_misses(misses);
            let id = self.session.place.puzzle.clone();
            match (!id.is_empty()).then(|| self.find_puzzle(&id)).flatten() {
                Some(puzzle) => self.set_puzzle(Some(puzzle)),
                None => self.next_puzzle(),
            }
        }
        if self.screen() == Screen::Puzzle {
            self.session.puzzle_session.show(self.session.moment.attended);
        }
    }

    pub(super) fn forget_removed_puzzle(&mut self) {
        if let Some(id) = self.puzzle_session().puzzle().map(|puzzle| puzzle.id.clone())
            && self.find_puzzle(&id).is_none()
        {
            self.next_puzzle();
        }
    }

    fn set_puzzle(&mut self, puzzle: Option<Puzzle>) {
        let id = puzzle.as_ref().map_or("", |puzzle| &puzzle.id);
        let is_same = id == self.session.place.puzzle;
        // A run gives one try, whatever came before.
        let in_run = self.puzzle_session().run().is_some();
        let slips = if in_run { Default::default() } else { self.progress().puzzle_slips(id, self.today()) };
        let is_review = self.progress().has_missed(id);
        self.session.place.puzzle = id.to_owned();
        self.session.puzzle_session.set(puzzle, slips, is_review, is_same);
        let today = self.today();
        if let Some(key) = self.puzzle_checkpoint_key()
            && let Some(checkpoint) = self.session.place.checkpoint(&key, today)
            && let Some(exercise) = self.session.puzzle_session.exercise_mut()
        {
            exercise.go_on_from(checkpoint);
        }
    }

    /// What the place knows the puzzle on the desk by. A run gives one try, so it keeps nothing there.
    fn puzzle_checkpoint_key(&self) -> Option<String> {
        let puzzle = self.puzzle_session().puzzle()?;
        self.puzzle_session().run().is_none().then(|| format!("puzzle {}", puzzle.id))
    }

    /// What solving the puzzle on the desk now would add to the total, in which only its best score counts.
    pub fn points_at_stake(&self) -> u32 {
        let (Some(puzzle), Some(exercise)) = (self.puzzle_session().puzzle(), self.puzzle_session().exercise()) else {
            return 0;
        };
        exercise.score.points_open().saturating_sub(self.progress().puzzle_points(&puzzle.id))
    }

    pub(super) fn retry_puzzle(&mut self) {
        self.leave_puzzle();
        if let Some(key) = self.puzzle_checkpoint_key() {
            self.session.place.restart_task(&key);
        }
        self.set_puzzle(self.puzzle_session().puzzle().cloned());
    }

    pub(super) fn set_filter(&mut self, filter: Filter) {
        self.session.place.filter = filter;
        if self.puzzle_session().run().is_none()
            && self.puzzle_session().puzzle().is_none_or(|puzzle| !filter.admits(puzzle))
        {
            self.next_puzzle();
        }
        if self.screen() == Screen::Handout {
            self.handout = self.puzzles_to_choose();
        }
    }

    pub(super) fn next_puzzle(&mut self) {
        self.leave_puzzle();
        if self.puzzle_session().is_retrying_a_miss() {
            return self.session.puzzle_session.unpark_run();
        }
        let only_one = self
            .puzzle_session()
            .puzzle()
            .filter(|puzzle| self.filter().admits(puzzle))
            .map(|puzzle| puzzle.id.clone());
        let puzzle = (self.missed_puzzle())
            .or_else(|| self.fitting_puzzle(false))
            .or_else(|| self.fitting_puzzle(true))
            .or_else(|| self.find_puzzle(&only_one?));
        self.set_puzzle(puzzle);
    }

    /// Never twice running.
    fn missed_puzzle(&mut self) -> Option<Puzzle> {
        if self.puzzle_session().is_review()
            || self.puzzle_session().run().is_some()
            || self.progress().puzzles_tried() < NEWCOMER
        {
            return None;
        }
        let (filter, due) = (self.filter(), self.progress().puzzles_due(self.today()));
        due.iter().take(20).find_map(|id| self.find_puzzle(id).filter(|puzzle| filter.admits(puzzle)))
    }

    /// One of the few nearest the rating; in a run they start easy and grow harder.
    fn fitting_puzzle(&mut self, repeats: bool) -> Option<Puzzle> {
        let lot = self.store.random().u64(..);
        let (progress, run, today) = (self.session.profile.progress(), self.session.puzzle_session.run(), self.today());
        let filter = if run.is_some() { Filter::default() } else { self.filter() };
        let target = run.map_or(progress.rating(), |run| (500 + 40 * run.solved().min(60)) as u16);
        let is_newcomer = progress.puzzles_tried() < NEWCOMER
            && filter.mate_in.is_none_or(|moves| moves == 1)
            && filter.theme.is_none();
        let last = self.session.puzzle_session.puzzle().map(|puzzle| puzzle.id.as_str());
        let is_wanted = |puzzle: &Puzzle| {
            let is_fair = run.is_none() || !progress.puzzle_slips(&puzzle.id, today).0.spoil_a_clean_solve();
            (repeats || !progress.has_tried(&puzzle.id)) && last != Some(&puzzle.id) && is_fair
        };
        let mut pool: Vec<Puzzle> = offered().filter(|it| filter.admits(it) && is_wanted(it)).cloned().collect();
        match self.puzzle_store_to_read().near(filter, target, lot, is_wanted) {
            Ok(read_puzzle_store) => pool.extend(read_puzzle_store),
            // The built-in puzzles will do meanwhile.
            Err(PuzzleStoreError::Busy) if !pool.is_empty() => {}
            Err(error) => _ = self.mend_puzzle_store(&error),
        }
        let is_gentle = |puzzle: &Puzzle| puzzle.mate_in == 1 && puzzle.piece_count() <= SPARSE;
        if is_newcomer && pool.iter().any(is_gentle) {
            pool.retain(is_gentle);
        }
        let (weak, random) = (self.progress().weak_spots(), self.store.random());
        let mut narrow = |fits: &dyn Fn(&Puzzle) -> bool| {
            if pool.iter().any(|it| fits(it) && it.difficulty.abs_diff(target) <= NEAR) {
                pool.retain(fits);
            }
        };
        if let Some(&spot) = random.choice(&weak).filter(|_| run.is_none() && random.u8(..100) < LEANING) {
            narrow(&|puzzle| match spot {
                Cause::Theme(theme) => puzzle.themes.contains(theme),
                Cause::Habit(difference) => puzzle.differences.contains(difference),
                Cause::SlowHabit(_) => true,
            });
        }
        let aim = MIX[random.usize(..MIX.len())];
        narrow(&|puzzle| puzzle.aim == aim);
        pool.into_iter().min_by_key(|puzzle| u32::from(puzzle.difficulty.abs_diff(target)) + random.u32(..150))
    }

    /// From the card at the end of a run, to which Next leads back.
    pub(super) fn retry_miss(&mut self, index: usize) {
        if let Some(puzzle) =
            self.puzzle_session().misses().get(index).filter(|_| self.puzzle_session().is_run_over()).cloned()
        {
            self.session.puzzle_session.park_run();
            self.set_puzzle(Some(puzzle));
        }
    }

    pub(super) fn start_run(&mut self) {
        self.close_run();
        self.session.puzzle_session.start_run();
        self.next_puzzle();
        self.go_to(Screen::Puzzle);
        self.session.puzzle_session.show(self.session.moment.attended);
    }

    /// A run that is broken off counts with what it had.
    fn close_run(&mut self) {
        self.leave_puzzle();
        if let Some(run) =
            self.session.puzzle_session.end_run().filter(|run| run.timer().left() > 0 && run.solved() > 0)
        {
            self.session.profile.record(&mut self.store, LogEvent::Run { solved: run.solved() }, Evidence::default());
        }
    }

    pub(super) fn end_run(&mut self) {
        if self.puzzle_session().run().is_some() {
            self.close_run();
            self.next_puzzle();
        }
    }

    pub(super) fn tick_run(&mut self, tick: Tick) {
        if self.session.puzzle_session.wait(self.session.moment.attended)
            && let Some(run) = self.puzzle_session().run()
        {
            self.session.profile.record(&mut self.store, LogEvent::Run { solved: run.solved() }, Evidence::default());
            if self.screen() != Screen::Puzzle {
                self.tell(say!(self.texts, "run-over", solved = run.solved()));
            }
        }
        if self.screen() == Screen::Puzzle && self.session.puzzle_session.wants_next(tick.seconds) {
            self.next_puzzle();
        }
    }

    pub(super) fn commit_puzzle(&mut self) {
        self.record_puzzle(false);
        let today = self.today();
        if let Some(key) = self.puzzle_checkpoint_key()
            && let Some(exercise) = self.session.puzzle_session.exercise()
        {
            self.session.place.note_task(key, exercise, exercise.score.solved, today);
        }
    }

    pub(super) fn leave_puzzle(&mut self) {
        self.record_puzzle(true);
    }

    fn record_puzzle(&mut self, left: bool) {
        for (event, evidence) in self.session.puzzle_session.take_events(left) {
            let points_added = self.points_at_stake();
            if let Some(exercise) = self.session.puzzle_session.exercise_mut().filter(|exercise| exercise.score.solved)
            {
                exercise.score.points_added = points_added.into();
            }
            self.session.profile.record(&mut self.store, event, evidence);
        }
    }
}
