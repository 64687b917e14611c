//! Practice: one puzzle after another, or as many as can be solved in a timed run.

mod choice;
mod puzzle_session;
mod timed_run;

pub use puzzle_session::PuzzleSession;

use super::context::{Context, Refused};
use super::event::TrainerEvent;
use super::place::SavedPlace;
use super::{Screen, TaskCommand};
use crate::activity::exercise::Exercise;
use crate::activity::{Blind, Input, Tick};
use crate::content::puzzle::{Filter, Puzzle};
use crate::i18n::{Msg, say};
use crate::learner::{Evidence, LogEvent, Progress};
use choice::Chooser;

pub enum PracticeCommand {
    Filter(Filter),
    Blindfold(Blind),
    Peek,
    /// On the theme of the filter, if it has one.
    StartRun,
    EndRun,
    /// By its place among the misses of the run that is over.
    RetryMiss(usize),
}

pub struct Practice {
    session: PuzzleSession,
    filter: Filter,
    /// The ids of the unsolved puzzle and of a run's misses, which are looked up only when they are to be shown.
    puzzle_id: String,
    missed_ids: Vec<String>,
}

impl Practice {
    pub(super) fn resume(place: &SavedPlace) -> Practice {
        Practice {
            session: PuzzleSession::resume(place),
            filter: place.filter,
            puzzle_id: place.puzzle.clone(),
            missed_ids: place.run_misses.clone(),
        }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.filter = self.filter;
        place.puzzle.clone_from(&self.puzzle_id);
        place.run_misses.clone_from(&self.missed_ids);
        self.session.note(place);
    }

    pub(super) fn session(&self) -> &PuzzleSession {
        &self.session
    }

    pub(super) fn filter(&self) -> Filter {
        self.filter
    }

    pub(super) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.session.exercise_mut()
    }

    /// A timed run gives none.
    pub(super) fn gives_help(&self) -> bool {
        self.session.run().is_none()
    }

    /// After a restart: the last puzzle was finished.
    pub(super) fn has_nothing_to_resume(&self) -> bool {
        self.session.puzzle().is_none() && self.puzzle_id.is_empty()
    }

    /// What solving the puzzle now would add to the total, in which only its best score counts.
    pub(super) fn points_at_stake(&self, progress: &Progress) -> u32 {
        let Some(puzzle) = self.session.puzzle() else { return 0 };
        let open = self.session.exercise().map_or(0, |exercise| exercise.score.points_open());
        open.saturating_sub(progress.puzzle_points(&puzzle.id))
    }

    pub(super) fn act(&mut self, command: PracticeCommand, cx: &mut Context) {
        match command {
            PracticeCommand::Filter(filter) => self.set_filter(filter, cx),
            PracticeCommand::Blindfold(blind) => self.session.set_blind(blind),
            PracticeCommand::Peek => self.session.peek(),
            PracticeCommand::StartRun => self.start_run(cx),
            PracticeCommand::EndRun => self.end_run(cx),
            PracticeCommand::RetryMiss(index) => self.retry_miss(index, cx),
        }
    }

    pub(super) fn task(&mut self, command: TaskCommand, cx: &mut Context) {
        match command {
            TaskCommand::Hint if let Some(exercise) = self.exercise_mut() => exercise.hint(),
            TaskCommand::Reveal if let Some(exercise) = self.exercise_mut() => exercise.reveal(),
            TaskCommand::Resume => self.session.take_back_answer(),
            TaskCommand::Next if !self.session.is_run_over() => self.next_puzzle(cx),
            TaskCommand::Retry if self.gives_help() => self.retry_puzzle(cx),
            TaskCommand::Hint
            | TaskCommand::Reveal
            | TaskCommand::Next
            | TaskCommand::Retry
            | TaskCommand::Previous => {}
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        self.session.input(input);
    }

    /// A timed run goes on behind any screen.
    pub(super) fn tick(&mut self, tick: Tick, cx: &mut Context) {
        let is_on_show = cx.screen() == Screen::Puzzle;
        if is_on_show && let Some(exercise) = self.exercise_mut() {
            exercise.tick(tick, &cx.coach());
        }
        self.advance_run_clock(cx);
        if is_on_show && self.session.wants_next(tick.seconds) {
            self.next_puzzle(cx);
        }
    }

    pub(super) fn advance_run_clock(&mut self, cx: &mut Context) {
        let has_run_out = self.session.advance_clock(cx.moment.attended);
        if has_run_out && let Some(run) = self.session.run() {
            cx.record(LogEvent::Run { solved: run.solved(), theme: run.theme() }, Evidence::default());
            if cx.screen() != Screen::Puzzle {
                cx.tell(say!(cx.texts(), Msg::RunOver, solved = run.solved()));
            }
        }
    }

    /// Someone who `arrives` from another screen does not want the puzzle that they have finished.
    pub(super) fn show(&mut self, arrives: bool, cx: &mut Context) {
        let wants_fresh = arrives || cx.screen() == Screen::Training;
        if wants_fresh {
            self.session.unpark_run();
        }
        let is_finished = self.session.exercise().is_some_and(|exercise| exercise.score.solved);
        if wants_fresh && self.session.is_run_over() {
            self.end_run(cx);
        } else if wants_fresh && is_finished {
            self.next_puzzle(cx);
        } else if self.session.puzzle().is_none() {
            self.look_up_stored_puzzles(cx);
        }
        if cx.screen() == Screen::Puzzle {
            self.session.start_clock(cx.moment.attended);
        }
    }

    fn look_up_stored_puzzles(&mut self, cx: &mut Context) {
        self.session.recall_misses(self.missed_ids.iter().filter_map(|id| cx.find_puzzle(id)).collect());
        if !self.puzzle_id.is_empty()
            && let Some(puzzle) = cx.find_puzzle(&self.puzzle_id)
        {
            self.set_puzzle(Some(puzzle), cx);
        } else {
            self.next_puzzle(cx);
        }
    }

    pub(super) fn open(&mut self, id: &str, cx: &mut Context) -> Result<(), Refused> {
        let puzzle = cx.find_puzzle_by_any_id(id).ok_or_else(|| say!(cx.texts(), Msg::NoSuchPuzzle, text = id))?;
        self.close_run(cx);
        self.set_puzzle(Some(puzzle), cx);
        cx.navigator.go_to(Screen::Puzzle);
        Ok(())
    }

    pub(super) fn forget_removed_puzzle(&mut self, cx: &mut Context) {
        if self.session.puzzle().is_some_and(|puzzle| cx.find_puzzle(&puzzle.id).is_none()) {
            self.next_puzzle(cx);
        }
    }

    /// From a miss that was being retried, this leads back to the run's card.
    pub(super) fn next_puzzle(&mut self, cx: &mut Context) {
        self.leave(cx);
        if self.session.is_retrying_a_miss() {
            self.session.unpark_run();
            return;
        }
        let puzzle = Chooser { session: &self.session, filter: self.filter }.next(cx);
        self.set_puzzle(puzzle, cx);
    }

    fn set_puzzle(&mut self, puzzle: Option<Puzzle>, cx: &Context) {
        let id = puzzle.as_ref().map(|puzzle| puzzle.id.clone()).unwrap_or_default();
        if id != self.puzzle_id {
            self.session.forget_peeks();
        }
        self.session.set(puzzle, cx.progress().has_missed(&id));
        // A run gives one try, whatever came before.
        if let Some(key) = self.checkpoint_key()
            && let Some(exercise) = self.session.exercise_mut()
        {
            exercise.score.carry(cx.progress().puzzle_slips(&id, cx.today()));
            if let Some(checkpoint) = cx.checkpoints.get(&key, cx.today()) {
                exercise.restore_checkpoint(checkpoint);
            }
        }
        self.puzzle_id = id;
    }

    /// What the checkpoints know the puzzle by. A run keeps nothing there.
    fn checkpoint_key(&self) -> Option<String> {
        if self.session.run().is_some() {
            return None;
        }
        Some(format!("puzzle {}", self.session.puzzle()?.id))
    }

    fn retry_puzzle(&mut self, cx: &mut Context) {
        self.leave(cx);
        if let Some(key) = self.checkpoint_key() {
            cx.checkpoints.restart(&key);
        }
        self.set_puzzle(self.session.puzzle().cloned(), cx);
    }

    fn set_filter(&mut self, filter: Filter, cx: &mut Context) {
        self.filter = filter;
        let still_fits = self.session.puzzle().is_some_and(|puzzle| filter.admits(puzzle));
        if self.session.run().is_none() && !still_fits {
            self.next_puzzle(cx);
        }
        cx.emit(TrainerEvent::FilterChanged);
    }

    fn retry_miss(&mut self, index: usize, cx: &mut Context) {
        if self.session.is_run_over()
            && let Some(puzzle) = self.session.misses().get(index).cloned()
        {
            self.session.park_run();
            self.set_puzzle(Some(puzzle), cx);
        }
    }

    fn start_run(&mut self, cx: &mut Context) {
        self.close_run(cx);
        self.session.start_run(self.filter.theme);
        self.next_puzzle(cx);
        cx.navigator.go_to(Screen::Puzzle);
        self.session.start_clock(cx.moment.attended);
    }

    /// A run that is broken off counts with what it had.
    fn close_run(&mut self, cx: &mut Context) {
        self.leave(cx);
        if let Some(run) = self.session.end_run()
            && !run.is_over()
            && run.solved() > 0
        {
            cx.record(LogEvent::Run { solved: run.solved(), theme: run.theme() }, Evidence::default());
        }
    }

    fn end_run(&mut self, cx: &mut Context) {
        if self.session.run().is_some() {
            self.close_run(cx);
            self.next_puzzle(cx);
        }
    }

    pub(super) fn commit(&mut self, cx: &mut Context) {
        self.record_attempt(false, cx);
        let Some(exercise) = self.session.exercise() else { return };
        if let Some(key) = self.checkpoint_key() {
            let today = cx.today();
            cx.checkpoints.update(key, exercise, exercise.score.solved, today);
        }
        self.missed_ids = self.session.missed_ids();
        self.puzzle_id = self.session.unfinished_puzzle().map(|puzzle| puzzle.id.clone()).unwrap_or_default();
    }

    /// A puzzle that is left after a slip ends as missed.
    pub(super) fn leave(&mut self, cx: &mut Context) {
        self.record_attempt(true, cx);
    }

    fn record_attempt(&mut self, is_left: bool, cx: &mut Context) {
        for (event, evidence) in self.session.take_events(is_left) {
            let points_added = self.points_at_stake(cx.progress());
            if let Some(exercise) = self.exercise_mut()
                && exercise.score.solved
            {
                exercise.score.points_added = points_added.into();
            }
            cx.record(event, evidence);
        }
    }
}
