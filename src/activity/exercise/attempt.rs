//! One attempt at a step or a puzzle, with what all kinds of step share: the score, hints and showing the solution.

use super::checkpoint::{Checkpoint, HintAccount};
use super::collect::Collect;
use super::compare::Compare;
use super::exhibit::Exhibit;
use super::find::Find;
use super::kind::ExerciseKind;
use super::marking::Marking;
use super::play::Play;
use super::quiz::Quiz;
use crate::activity::{Answer, AttemptScore, BoardView, Input, Note, Prompt, Tick, Tone};
use crate::coach::Coach;
use crate::content::lesson::{Aim, Drill, Step};
use crate::rules::{Game, Side};

/// The pauses of a demonstration.
const SECONDS_TO_FIRST_MOVE: f32 = 0.3;
const SECONDS_BETWEEN_MOVES: f32 = 0.7;

pub struct Exercise {
    pub step: Step,
    pub score: AttemptScore,
    kind: Box<dyn ExerciseKind>,
    /// While best play is being shown, the seconds to its next move.
    demonstration: Option<f32>,
    /// The lesson's own hint has been given.
    hinted: bool,
    hints: HintAccount,
}

fn kind_of(step: &Step) -> Box<dyn ExerciseKind> {
    match step.drill.clone() {
        Drill::Show(scenes) => Box::new(Exhibit { scenes, bottom: Side::White }),
        Drill::Game(lesson_game) => {
            let bottom = lesson_game.game.position().turn();
            Box::new(Exhibit { scenes: vec![lesson_game.game.clone().into()], bottom })
        }
        Drill::Compare(boards) => Box::new(Compare::new(boards)),
        Drill::Mark(scene, subject) => Box::new(Marking::new(scene, subject)),
        Drill::Find { diagram, squares } => Box::new(Find::new(diagram, squares)),
        Drill::Collect { diagram, piece, targets, safe } => Box::new(Collect::new(diagram, piece, targets, safe)),
        Drill::Play(game, aim) => Box::new(Play::new(game, aim, step)),
        Drill::Choice { scenes, right, wrong } => {
            Box::new(Quiz::choice(&step.id, scenes, right, wrong, step.drill.side()))
        }
        Drill::Judge(game, question) => Box::new(Quiz::judge(game, question, step.drill.side())),
    }
}

impl Exercise {
    pub fn new(step: Step) -> Exercise {
        let length = match step.drill {
            Drill::Play(_, Aim::Mate { moves, .. }) => moves,
            _ => 0,
        };
        Exercise {
            kind: kind_of(&step),
            step,
            score: AttemptScore { length, ..AttemptScore::default() },
            demonstration: None,
            hinted: false,
            hints: HintAccount::default(),
        }
    }

    pub fn views(&self) -> Vec<BoardView> {
        let mut views = self.kind.views(&self.score);
        for view in &mut views {
            view.style = self.step.pieces;
            if let Drill::Game(lesson_game) = &self.step.drill {
                view.figures = lesson_game.figures;
            }
            if let Some((diagram, mv, refusal)) = self.score.refusal()
                && diagram.rules == view.rules
            {
                view.show_refusal(diagram, mv, refusal);
            }
        }
        views
    }

    pub fn prompt(&self) -> Prompt {
        self.kind.prompt()
    }

    pub fn answers(&self) -> Vec<(Answer, Tone)> {
        self.kind.answers(&self.score)
    }

    pub fn game(&self) -> Option<&Game> {
        self.kind.game()
    }

    /// How many right answers the learner has given, in a task that takes several.
    pub fn turn(&self) -> usize {
        self.kind.turn()
    }

    pub fn notes(&self) -> Vec<Note> {
        if let Some(note) = self.kind.waiting_note() {
            return vec![note];
        }
        let mut notes = self.score.notes.clone();
        // Whoever has found a sound move is shown the way to the step's own, at no cost.
        if let ([Note::Playable(..)], Some(hint), 0) = (notes.as_slice(), &self.step.hint, self.turn()) {
            notes.push(Note::Words(Tone::Plain, hint.clone()));
        }
        if self.score.seen && !self.score.revealed && (notes.is_empty() || self.score.solved) {
            notes.push(Note::SeenToday);
        }
        if self.score.solved {
            if self.score.revealed {
                notes.retain(|note| matches!(note, Note::Stands(_) | Note::Balance(_) | Note::Answered(..)));
                notes.insert(0, Note::Revealed);
            }
            if let Some(words) = &self.step.done {
                notes.push(Note::Words(Tone::Good, words.clone()));
            }
        }
        notes
    }

    /// Whether the learner has something to do here now.
    pub fn is_open(&self) -> bool {
        !self.score.solved && !self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.kind.is_busy() || self.demonstration.is_some() || self.hints.to_repeat > 0
    }

    /// Whether the score is ready to be stored.
    pub fn is_settled(&self) -> bool {
        !self.is_busy() || self.score.revealed
    }

    pub fn is_being_refuted(&self) -> bool {
        self.kind.is_being_refuted()
    }

    pub fn is_halted(&self) -> bool {
        self.kind.is_halted()
    }

    /// Whether the answer is a set of marks, given by `Input::Submit`.
    pub fn wants_submit(&self) -> bool {
        matches!(self.step.drill, Drill::Mark(..)) && self.is_open() && !self.is_halted()
    }

    pub fn play_unseen(&mut self, unseen: bool) {
        self.kind.play_unseen(unseen);
    }

    pub fn input(&mut self, input: &Input) {
        if !self.is_open() || (self.is_halted() && matches!(input, Input::Release(..))) {
            return;
        }
        if self.is_halted() {
            self.resume();
            // A click on the board as it stood after the wrong move only takes that move back.
            if !matches!(input, Input::Typed(_)) && self.game().is_some() {
                return;
            }
        }
        if self.score.refusal().is_some() && matches!(input, Input::Press(..) | Input::Cancel) {
            self.score.notes.clear();
        }
        self.kind.input(input, &mut self.score);
    }

    /// Takes back the wrong answer that is on show.
    pub fn resume(&mut self) {
        if self.is_halted() {
            self.kind.resume();
            self.score.notes.clear();
        }
    }

    /// The idea, then ever more of the answer. A hint that has been paid for is not charged again.
    pub fn hint(&mut self) {
        if self.is_open() && self.step.drill.is_task() {
            self.resume();
            self.give_hint();
        }
    }

    fn give_hint(&mut self) {
        let earlier_hints = self.hints.show_next(self.kind.turn());
        match &self.step.hint {
            Some(words) if !self.hinted => self.score.say(Note::Words(Tone::Plain, words.clone())),
            _ => self.kind.hint(earlier_hints, &mut self.score),
        }
        self.hinted = true;
        self.charge_for_hint();
    }

    /// A hint is charged once its search has ended. One that finds nothing is free.
    fn charge_for_hint(&mut self) {
        if !self.kind.is_busy() {
            let is_found = !matches!(self.score.notes.first(), Some(Note::NoHint));
            self.score.hints += self.hints.settle(is_found);
        }
    }

    /// How far an unsolved task has come.
    pub fn checkpoint(&self) -> Checkpoint {
        let moves = if self.score.revealed { Vec::new() } else { self.kind.moves_so_far() };
        Checkpoint { moves, paid_hints: self.hints.paid.clone(), slips: self.score.slips() }
    }

    /// Goes on from where an earlier attempt was left, with the hints that were on show there.
    pub fn restore_checkpoint(&mut self, checkpoint: &Checkpoint) {
        self.kind.replay(&checkpoint.moves);
        self.score.carry((self.score.slips().or_worse(checkpoint.slips), self.score.missed));
        self.hints.paid.clone_from(&checkpoint.paid_hints);
        self.hinted = self.hints.paid.range(..self.kind.turn()).next().is_some();
        self.hints.repeat_those_of(self.kind.turn());
    }

    /// Plays the solution from the start, for no score.
    pub fn reveal(&mut self) {
        if !self.score.solved && self.step.drill.is_task() {
            self.score.revealed = true;
            self.play_best();
        }
    }

    /// Plays as well as can be, and has the moves judged as a learner's are.
    pub fn play_best(&mut self) {
        self.kind = kind_of(&self.step);
        self.score.notes.clear();
        self.hints.stop_showing();
        self.demonstration = Some(SECONDS_TO_FIRST_MOVE);
    }

    pub fn tick(&mut self, tick: Tick, coach: &Coach) {
        self.kind.tick(tick, coach, &mut self.score);
        self.charge_for_hint();
        if self.hints.to_repeat > 0 && !self.kind.is_busy() {
            self.hints.to_repeat -= 1;
            self.give_hint();
        }
        self.advance_demonstration(tick.seconds);
    }

    fn advance_demonstration(&mut self, seconds: f32) {
        let Some(wait) = self.demonstration else { return };
        if self.kind.is_busy() {
            return;
        }
        let left = wait - seconds;
        if self.score.solved || self.is_halted() {
            self.demonstration = None;
        } else if left > 0.0 {
            self.demonstration = Some(left);
        } else {
            let has_moved = self.kind.demonstrate(&mut self.score);
            self.demonstration = if has_moved && !self.score.solved { Some(SECONDS_BETWEEN_MOVES) } else { None };
        }
    }

    /// Runs every search and pause to its end, with the built-in judge.
    pub fn settle(&mut self) {
        let coach = Coach::default();
        while self.is_busy() {
            self.tick(Tick::unpaused(), &coach);
        }
    }
}
