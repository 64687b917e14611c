//! The puzzle on the desk, its blindfold, and the timed run.

use super::place::SavedPlace;
use crate::activity::exercise::Exercise;
use crate::activity::{Blind, BoardView, Input, Note};
use crate::coach::{MatePattern, Verdict};
use crate::content::lesson::Step;
use crate::content::puzzle::Puzzle;
use crate::learner::{Evidence, LogEvent, Slips};
use crate::play::Timer;
use crate::rules::Differences;

const RUN_MILLISECONDS: i64 = 180_000;
const COUNTDOWN_MILLISECONDS: i64 = 3_000;
/// How long a result stays on show in a run.
const RESULT_SECONDS: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct TimedRun {
    countdown: Timer,
    timer: Timer,
    solved: u32,
    shown_for: f32,
}

impl TimedRun {
    pub fn timer(self) -> Timer {
        self.timer
    }

    /// Until it has run out, no puzzle is on show.
    pub fn countdown(self) -> Option<Timer> {
        Some(self.countdown).filter(|timer| timer.left() > 0)
    }

    pub fn solved(self) -> u32 {
        self.solved
    }
}

struct Attempt {
    puzzle: Puzzle,
    exercise: Exercise,
    /// The puzzle has come back because it was missed.
    is_review: bool,
    recorded: bool,
}

pub struct PuzzleSession {
    attempt: Option<Attempt>,
    run: Option<TimedRun>,
    /// A run that is over, while one of its misses is tried again.
    parked: Option<TimedRun>,
    misses: Vec<Puzzle>,
    /// The ids of those that have been solved since.
    retried: Vec<String>,
    blind: Blind,
    peeking: bool,
    peeks: u32,
}

impl PuzzleSession {
    /// A run's clock stands until its puzzle is on show again.
    pub(super) fn resumed(place: &SavedPlace) -> PuzzleSession {
        let run = place.run.map(|(left, solved)| TimedRun {
            countdown: Timer::stopped(0),
            timer: Timer::stopped(left.min(RUN_MILLISECONDS)),
            solved,
            shown_for: 0.0,
        });
        PuzzleSession {
            attempt: None,
            run,
            parked: None,
            misses: Vec::new(),
            retried: place.run_retried.clone(),
            blind: place.blind,
            peeking: false,
            peeks: place.peeks,
        }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.attempt.as_ref().map(|attempt| &attempt.puzzle)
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
        self.peeking
    }

    fn hides(&self) -> bool {
        self.blind != Blind::Off
            && !self.peeking
            && self.exercise().is_some_and(|it| !it.score.solved && !it.score.revealed)
    }

    pub fn view(&self) -> Option<BoardView> {
        let view = self.exercise().filter(|_| !self.is_counting_down())?.views().pop()?;
        Some(if self.hides() { view.blindfolded(self.blind) } else { view })
    }

    pub fn notes(&self) -> Vec<Note> {
        let veil = |note| match note {
            Note::Refused(..) | Note::Unread(..) | Note::NotThatPiece(..) => Note::RefusedBlind,
            Note::Verdict(.., Verdict::Correct(_)) => Note::Right,
            Note::Verdict(.., Verdict::Slower(_) | Verdict::Unproved) => Note::SlowerBlind,
            Note::Verdict(..) | Note::Coach(_) | Note::Answered(..) => Note::WrongBlind,
            Note::Situation(_) => Note::HintIdea(Differences::NONE, false),
            Note::HintIdea(_, checks) => Note::HintIdea(Differences::NONE, checks),
            other => other,
        };
        let mut notes = self.exercise().map(Exercise::notes).unwrap_or_default();
        if let Some(Attempt { puzzle, exercise, .. }) = self.attempt.as_ref().filter(|it| it.exercise.score.solved) {
            notes.extend(exercise.game().and_then(MatePattern::of).map(Note::Pattern));
            // The learner may have solved it another way.
            let is_as_set =
                exercise.game().zip(puzzle.setting()).is_some_and(|(game, (_, line))| game.moves().ends_with(&line));
            notes.extend((is_as_set && puzzle.themes.named().next().is_some()).then_some(Note::Themes(puzzle.themes)));
        }
        if self.hides() { notes.into_iter().map(veil).collect() } else { notes }
    }

    pub fn is_run_over(&self) -> bool {
        self.run.is_some_and(|run| run.timer.left() == 0)
    }

    fn is_counting_down(&self) -> bool {
        self.run.is_some_and(|run| run.countdown().is_some())
    }

    /// In a run, a wrong move ends the puzzle.
    fn is_spent(&self) -> bool {
        self.run.is_some() && self.exercise().is_some_and(|it| it.score.solved || it.score.wrong > 0)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.exercise().is_some_and(Exercise::is_busy) || (self.is_spent() && !self.is_run_over())
    }

    pub(super) fn peek(&mut self) {
        let hid = self.hides();
        self.peeks = self.peeks.saturating_add(hid.into());
        self.peeking = hid;
    }

    pub(super) fn set_blind(&mut self, blind: Blind) {
        self.peeks = self.peeks.saturating_add((self.hides() && self.blind.is_lifted_by(blind)).into());
        self.peeking = false;
        self.blind = blind;
    }

    /// Takes back the answer that is on show, unless it has ended the puzzle in a run.
    pub(super) fn resume(&mut self) {
        if !self.is_spent()
            && let Some(exercise) = self.exercise_mut()
        {
            exercise.resume();
        }
    }

    pub(super) fn input(&mut self, input: &Input) {
        self.peeking = false;
        let (is_open, unseen) =
            (!self.is_run_over() && !self.is_spent() && !self.is_counting_down(), self.blind == Blind::Empty);
        if is_open && let Some(exercise) = self.exercise_mut() {
            exercise.play_unseen(unseen);
            exercise.input(input);
        }
    }

    /// `slips` are those that stand against it today. The peeks stay if it `is_same` as the last one.
    pub(super) fn set(&mut self, puzzle: Option<Puzzle>, slips: (Slips, Differences), is_review: bool, is_same: bool) {
        self.peeking = false;
        self.peeks = if is_same { self.peeks } else { 0 };
        self.attempt = puzzle.and_then(|puzzle| {
            let mut exercise = Exercise::new(Step::bare(&puzzle.id, puzzle.differences, puzzle.drill()?));
            exercise.score.length = puzzle.length();
            exercise.score.carry(slips);
            Some(Attempt { puzzle, exercise, is_review, recorded: false })
        });
    }

    /// What the log does not have yet. A puzzle that is `left` after a slip ends as missed; one left untouched does
    /// not count.
    pub(super) fn take_events(&mut self, left: bool) -> Vec<(LogEvent, Evidence)> {
        let (is_spent, mut events) = (self.is_spent(), Vec::new());
        let Some(Attempt { puzzle, exercise, recorded: recorded @ false, .. }) = &mut self.attempt else {
            return events;
        };
        let (difficulty, own, is_settled) = (puzzle.difficulty, puzzle.source == Puzzle::OWN, exercise.is_settled());
        let score = &mut exercise.score;
        if (is_settled || left)
            && !score.solved
            && let Some((slips, evidence)) = score.take_slips(score.missed)
        {
            events.push((LogEvent::PuzzleSlip { puzzle: puzzle.id.clone(), difficulty, own, slips }, evidence));
        }
        let is_abandoned = left && score.has_slipped() && score.wrong + score.hints > 0;
        if score.solved || score.revealed || is_spent || is_abandoned {
            *recorded = true;
            let (clean, stars, points) = (score.is_clean(), score.stars(), score.points());
            // A puzzle can be missed for many reasons, so it counts against a difference only when a habit was seen.
            let shown = if clean { puzzle.differences - score.missed } else { Differences::NONE };
            let event = LogEvent::Puzzle {
                puzzle: puzzle.id.clone(),
                difficulty,
                clean,
                stars,
                points,
                own,
                themes: puzzle.themes,
            };
            events.push((event, score.unstored(Evidence { shown, missed: score.missed })));
            if let Some(run) = self.run.as_mut().filter(|run| run.timer.left() > 0) {
                run.solved = run.solved.saturating_add(clean.into());
                self.misses.extend((!clean).then(|| puzzle.clone()));
            }
            if self.parked.is_some() && score.solved && !score.revealed {
                self.retried.push(puzzle.id.clone());
            }
        }
        events
    }

    pub(super) fn start_run(&mut self) {
        let [countdown, timer] = [COUNTDOWN_MILLISECONDS, RUN_MILLISECONDS].map(Timer::stopped);
        self.run = Some(TimedRun { countdown, timer, solved: 0, shown_for: 0.0 });
        self.misses.clear();
        self.retried.clear();
        // The puzzle that was on the desk is no part of the run.
        if let Some(attempt) = &mut self.attempt {
            attempt.recorded = true;
        }
    }

    pub fn is_retried(&self, puzzle: &Puzzle) -> bool {
        self.retried.contains(&puzzle.id)
    }

    /// The puzzles missed in the run.
    pub fn misses(&self) -> &[Puzzle] {
        &self.misses
    }

    pub(super) fn recall_misses(&mut self, misses: Vec<Puzzle>) {
        self.misses = misses;
    }

    pub(super) fn park_run(&mut self) {
        self.parked = self.run.take();
    }

    pub fn is_retrying_a_miss(&self) -> bool {
        self.parked.is_some()
    }

    pub(super) fn unpark_run(&mut self) {
        self.run = self.parked.take().or(self.run);
    }

    pub(super) fn end_run(&mut self) -> Option<TimedRun> {
        self.parked = None;
        self.run.take()
    }

    /// Starts the clock of a run, if there is one.
    pub(super) fn show(&mut self, now: i64) {
        if let Some(run) = self.run.as_mut().filter(|run| run.timer.left() > 0) {
            let timer = if run.countdown.left() > 0 { &mut run.countdown } else { &mut run.timer };
            timer.update(now, true);
        }
    }

    /// Returns whether a run's time has just run out.
    pub(super) fn wait(&mut self, now: i64) -> bool {
        if let Some(run) = self.run.as_mut().filter(|run| run.countdown.runs()) {
            run.countdown.update(now, true);
            run.countdown.update(now, run.countdown.left() > 0);
            run.timer.update(now, !run.countdown.runs());
        }
        let Some(run) = self.run.as_mut().filter(|run| run.timer.runs()) else { return false };
        run.timer.update(now, true);
        run.timer.update(now, run.timer.left() > 0);
        !run.timer.runs()
    }

    /// Whether a run's last result has been on show long enough.
    pub(super) fn wants_next(&mut self, seconds: f32) -> bool {
        let is_spent = self.is_spent() && !self.is_run_over();
        let Some(run) = &mut self.run else { return false };
        run.shown_for = if is_spent { run.shown_for + seconds } else { 0.0 };
        run.shown_for > RESULT_SECONDS
    }

    /// A run that is over is kept too, for as long as its card is.
    pub(super) fn run_to_store(&self) -> Option<(i64, u32)> {
        self.run.or(self.parked).map(|run| (run.timer.left(), run.solved))
    }

    /// A run's clock is stored whenever its seconds change.
    pub(super) fn note(&self, place: &mut SavedPlace) {
        let as_shown = |run: Option<(i64, u32)>| run.map(|(left, solved)| (Timer::stopped(left).seconds(), solved));
        if as_shown(self.run_to_store()) != as_shown(place.run) {
            place.run = self.run_to_store();
        }
        // Until a puzzle is on the desk, the misses have not been recalled.
        if let Some(attempt) = &self.attempt {
            let misses = if place.run.is_some() { self.misses.as_slice() } else { &[] };
            place.run_misses = misses.iter().map(|puzzle| puzzle.id.clone()).collect();
            place.run_retried = self.retried.iter().filter(|id| place.run_misses.contains(id)).cloned().collect();
            let has_ended = attempt.exercise.score.solved || self.is_spent();
            place.puzzle = if has_ended { String::new() } else { attempt.puzzle.id.clone() };
        }
        place.blind = self.blind;
        place.peeks = self.peeks;
    }
}
