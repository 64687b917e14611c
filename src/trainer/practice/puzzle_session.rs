//! The puzzle that is being solved, its blindfold, and the timed run that it may be part of.

use super::timed_run::TimedRun;
use crate::activity::exercise::Exercise;
use crate::activity::{Blind, BoardView, Input, MateStart, Note};
use crate::coach::{MatePattern, Theme, Verdict};
use crate::content::lesson::Step;
use crate::content::puzzle::Puzzle;
use crate::learner::{Evidence, LogEvent};
use crate::play::Timer;
use crate::rules::Differences;
use crate::trainer::place::SavedPlace;

struct Attempt {
    puzzle: Puzzle,
    exercise: Exercise,
    /// The puzzle has come back because it was missed.
    is_review: bool,
    is_recorded: bool,
}

pub struct PuzzleSession {
    attempt: Option<Attempt>,
    run: Option<TimedRun>,
    /// A run that is over, while one of its misses is tried again.
    parked_run: Option<TimedRun>,
    misses: Vec<Puzzle>,
    /// The ids of those that have been solved since.
    retried: Vec<String>,
    blind: Blind,
    is_peeking: bool,
    peeks: u32,
}

/// What may be said under a blindfold, which must name no piece or square.
fn veiled(note: Note) -> Note {
    match note {
        Note::Refused(..) | Note::Unread(..) | Note::NotThatPiece(..) => Note::RefusedBlind,
        Note::Verdict(.., Verdict::Correct(_)) => Note::Right,
        Note::Verdict(.., Verdict::Slower(_) | Verdict::Unproved) => Note::SlowerBlind,
        Note::Verdict(..) | Note::Coach(_) | Note::Answered(..) => Note::WrongBlind,
        Note::Situation(_) => Note::HintIdea(Differences::NONE, MateStart::Quiet),
        Note::HintIdea(_, start) => Note::HintIdea(Differences::NONE, start),
        other => other,
    }
}

impl PuzzleSession {
    pub(super) fn resume(place: &SavedPlace) -> PuzzleSession {
        PuzzleSession {
            attempt: None,
            run: place.run.map(|(left, solved)| TimedRun::resume(left, solved, place.run_theme)),
            parked_run: None,
            misses: Vec::new(),
            retried: place.run_retried.clone(),
            blind: place.blind,
            is_peeking: false,
            peeks: place.peeks,
        }
    }

    /// A run's clock is stored whenever its seconds change.
    pub(super) fn note(&self, place: &mut SavedPlace) {
        let as_shown = |run: Option<(i64, u32)>| run.map(|(left, solved)| (Timer::stopped(left).seconds(), solved));
        if as_shown(self.run_to_store()) != as_shown(place.run) {
            place.run = self.run_to_store();
        }
        place.run_retried = self.retried.iter().filter(|id| place.run_misses.contains(id)).cloned().collect();
        place.run_theme = self.run.or(self.parked_run).and_then(TimedRun::theme);
        place.blind = self.blind;
        place.peeks = self.peeks;
    }

    /// Its milliseconds left, and its puzzles solved. A run that is over is kept for as long as its card is.
    pub(in crate::trainer) fn run_to_store(&self) -> Option<(i64, u32)> {
        self.run.or(self.parked_run).map(|run| (run.timer().left(), run.solved()))
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.attempt.as_ref().map(|attempt| &attempt.puzzle)
    }

    pub(super) fn unfinished_puzzle(&self) -> Option<&Puzzle> {
        let attempt = self.attempt.as_ref()?;
        if attempt.exercise.score.solved || self.has_had_its_try() { None } else { Some(&attempt.puzzle) }
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.attempt.as_ref().map(|attempt| &attempt.exercise)
    }

    pub(super) fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        self.attempt.as_mut().map(|attempt| &mut attempt.exercise)
    }

    pub fn is_review(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.is_review)
    }

    pub fn run(&self) -> Option<TimedRun> {
        self.run
    }

    pub fn blind(&self) -> Blind {
        self.blind
    }

    pub fn peeks(&self) -> u32 {
        self.peeks
    }

    pub fn is_peeking(&self) -> bool {
        self.is_peeking
    }

    fn hides_pieces(&self) -> bool {
        let is_open = self.exercise().is_some_and(|exercise| !exercise.score.solved && !exercise.score.revealed);
        self.blind != Blind::Off && !self.is_peeking && is_open
    }

    pub fn view(&self) -> Option<BoardView> {
        if self.is_counting_down() {
            return None;
        }
        let view = self.exercise()?.views().pop()?;
        Some(if self.hides_pieces() { view.blindfolded(self.blind) } else { view })
    }

    pub fn notes(&self) -> Vec<Note> {
        let Some(Attempt { puzzle, exercise, .. }) = &self.attempt else { return Vec::new() };
        let mut notes = exercise.notes();
        if exercise.score.solved
            && let Some(game) = exercise.game()
        {
            notes.extend(MatePattern::of(game).map(Note::Pattern));
            // The learner may have solved it another way.
            let is_as_set = puzzle.setting().is_some_and(|(_, line)| game.moves().ends_with(&line));
            if is_as_set && puzzle.themes.named().next().is_some() {
                notes.push(Note::Themes(puzzle.themes));
            }
        }
        if self.hides_pieces() { notes.into_iter().map(veiled).collect() } else { notes }
    }

    pub fn is_run_over(&self) -> bool {
        self.run.is_some_and(TimedRun::is_over)
    }

    fn is_counting_down(&self) -> bool {
        self.run.is_some_and(|run| run.countdown().is_some())
    }

    /// In a run, a wrong move ends the puzzle.
    fn has_had_its_try(&self) -> bool {
        self.run.is_some() && self.exercise().is_some_and(|exercise| exercise.score.solved || exercise.score.wrong > 0)
    }

    fn is_showing_a_result(&self) -> bool {
        self.has_had_its_try() && !self.is_run_over()
    }

    pub(in crate::trainer) fn is_busy(&self) -> bool {
        self.exercise().is_some_and(Exercise::is_busy) || self.is_showing_a_result()
    }

    pub(super) fn peek(&mut self) {
        self.is_peeking = self.hides_pieces();
        if self.is_peeking {
            self.peeks = self.peeks.saturating_add(1);
        }
    }

    pub(super) fn forget_peeks(&mut self) {
        self.peeks = 0;
    }

    pub(super) fn set_blind(&mut self, blind: Blind) {
        if self.hides_pieces() && self.blind.is_lifted_by(blind) {
            self.peeks = self.peeks.saturating_add(1);
        }
        self.is_peeking = false;
        self.blind = blind;
    }

    /// Unless it has ended the puzzle in a run.
    pub(super) fn take_back_answer(&mut self) {
        if !self.has_had_its_try()
            && let Some(exercise) = self.exercise_mut()
        {
            exercise.resume();
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        self.is_peeking = false;
        if self.is_run_over() || self.has_had_its_try() || self.is_counting_down() {
            return;
        }
        let is_unseen = self.blind == Blind::Empty;
        if let Some(exercise) = self.exercise_mut() {
            exercise.play_unseen(is_unseen);
            exercise.input(input);
        }
    }

    pub(super) fn set(&mut self, puzzle: Option<Puzzle>, is_review: bool) {
        self.is_peeking = false;
        self.attempt = puzzle.and_then(|puzzle| {
            let mut exercise = Exercise::new(Step::bare(&puzzle.id, puzzle.differences, puzzle.drill()?));
            exercise.score.length = puzzle.length();
            Some(Attempt { puzzle, exercise, is_review, is_recorded: false })
        });
    }

    /// What the log does not have yet. A puzzle that `is_left` after a slip ends as missed; one left untouched does not
    /// count.
    pub(super) fn take_events(&mut self, is_left: bool) -> Vec<(LogEvent, Evidence)> {
        let has_had_its_try = self.has_had_its_try();
        let mut events = Vec::new();
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| !attempt.is_recorded) else { return events };
        let puzzle = &attempt.puzzle;
        let difficulty = puzzle.difficulty;
        let own = puzzle.source == Puzzle::OWN;
        let is_settled = attempt.exercise.is_settled();
        let score = &mut attempt.exercise.score;
        if (is_settled || is_left)
            && !score.solved
            && let Some((slips, evidence)) = score.take_slips(score.missed)
        {
            events.push((LogEvent::PuzzleSlip { puzzle: puzzle.id.clone(), difficulty, own, slips }, evidence));
        }
        let is_abandoned = is_left && score.has_slipped() && score.wrong + score.hints > 0;
        if !(score.solved || score.revealed || has_had_its_try || is_abandoned) {
            return events;
        }

        attempt.is_recorded = true;
        let clean = score.is_clean();
        // A puzzle can be missed for many reasons, so it counts against a difference only when a habit was seen.
        let shown = if clean { puzzle.differences - score.missed } else { Differences::NONE };
        let event = LogEvent::Puzzle {
            puzzle: puzzle.id.clone(),
            difficulty,
            clean,
            stars: score.stars(),
            points: score.points(),
            own,
            themes: puzzle.themes,
        };
        events.push((event, score.unstored(Evidence { shown, missed: score.missed })));
        match &mut self.run {
            Some(run) if run.is_over() => {}
            Some(run) if clean => run.count_solved(),
            Some(_) => self.misses.push(puzzle.clone()),
            None if self.parked_run.is_some() && score.solved && !score.revealed => {
                self.retried.push(puzzle.id.clone())
            }
            None => {}
        }
        events
    }

    pub(super) fn start_run(&mut self, theme: Option<Theme>) {
        self.run = Some(TimedRun::new(theme));
        self.misses.clear();
        self.retried.clear();
        // The puzzle that was open is no part of the run.
        if let Some(attempt) = &mut self.attempt {
            attempt.is_recorded = true;
        }
    }

    pub fn is_retried(&self, puzzle: &Puzzle) -> bool {
        self.retried.contains(&puzzle.id)
    }

    /// The puzzles missed in the run.
    pub fn misses(&self) -> &[Puzzle] {
        &self.misses
    }

    pub(super) fn missed_ids(&self) -> Vec<String> {
        if self.run_to_store().is_none() {
            return Vec::new();
        }
        self.misses.iter().map(|puzzle| puzzle.id.clone()).collect()
    }

    pub(super) fn recall_misses(&mut self, misses: Vec<Puzzle>) {
        self.misses = misses;
    }

    pub(super) fn park_run(&mut self) {
        self.parked_run = self.run.take();
    }

    pub fn is_retrying_a_miss(&self) -> bool {
        self.parked_run.is_some()
    }

    pub(super) fn unpark_run(&mut self) {
        self.run = self.parked_run.take().or(self.run);
    }

    pub(super) fn end_run(&mut self) -> Option<TimedRun> {
        self.parked_run = None;
        self.run.take()
    }

    pub(super) fn start_clock(&mut self, now: i64) {
        if let Some(run) = &mut self.run {
            run.start_clock(now);
        }
    }

    /// Returns whether a run's time has just run out.
    pub(super) fn advance_clock(&mut self, now: i64) -> bool {
        self.run.as_mut().is_some_and(|run| run.advance_clock(now))
    }

    /// Whether a run's last result has been on show long enough.
    pub(super) fn wants_next(&mut self, seconds: f32) -> bool {
        let is_showing_a_result = self.is_showing_a_result();
        let Some(run) = &mut self.run else { return false };
        if is_showing_a_result {
            return run.show_result_for(seconds);
        }
        run.hide_result();
        false
    }
}
