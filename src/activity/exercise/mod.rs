//! One step or puzzle in progress. Each kind of step is a [`Kind`]; [`Exercise`] adds what they share.

mod checkpoint;
mod collect;
mod compare;
mod find;
mod marking;
mod play;
mod play_out;
mod question;
mod ruling;
mod solution;

pub use checkpoint::Checkpoint;

use super::{Answer, BoardView, Input, Note, Prompt, Tally, Tick, Tone};
use crate::content::lesson::{Drill, Scene, Step};
use crate::rules::{Game, Side};
use checkpoint::HintAccount;

trait Kind {
    fn views(&self, tally: &Tally) -> Vec<BoardView>;

    fn prompt(&self) -> Prompt {
        Prompt::None
    }

    /// Each with whether it has been ruled out, or found right.
    fn answers(&self, _: &Tally) -> Vec<(Answer, Tone)> {
        Vec::new()
    }

    fn input(&mut self, _: &Input, _: &mut Tally) {}

    /// With the number of hints that are on show for this turn already.
    fn hint(&mut self, _: u32, _: &mut Tally) {}

    /// How many right answers the learner has given, in a task that takes several.
    fn turn(&self) -> usize {
        0
    }

    /// Those answers and their replies, in a task that is played on from them.
    fn moves_so_far(&self) -> Vec<String> {
        Vec::new()
    }

    /// Goes on from `moves_so_far`, as far as they fit the task.
    fn replay(&mut self, _: &[String]) {}

    /// Makes the next move of best play. Returns false if there is none.
    fn demonstrate(&mut self, _: &mut Tally) -> bool {
        false
    }

    fn tick(&mut self, _: Tick, _: &mut Tally) {}

    fn is_busy(&self) -> bool {
        false
    }

    /// Whether a wrong answer is on show, to be taken back by `resume`.
    fn is_halted(&self) -> bool {
        false
    }

    fn resume(&mut self) {}

    fn game(&self) -> Option<&Game> {
        None
    }

    fn play_unseen(&mut self, _: bool) {}
}

/// Boards to look at, with the side at the bottom.
struct Exhibit(Vec<Scene>, Side);

impl Kind for Exhibit {
    fn views(&self, _: &Tally) -> Vec<BoardView> {
        let view = |scene: &Scene| {
            let mut view = BoardView::of_scene(scene, self.1);
            scene.game.iter().for_each(|game| view.show_why_stuck(game));
            view
        };
        self.0.iter().map(view).collect()
    }
}

/// The seconds between the moves of a demonstration.
const BEAT: f32 = 0.7;

pub struct Exercise {
    pub step: Step,
    pub tally: Tally,
    kind: Box<dyn Kind>,
    /// While best play is being shown, the seconds to its next move.
    demonstration: Option<f32>,
    /// The lesson's own hint has been given.
    hinted: bool,
    hints: HintAccount,
}

fn kind(step: &Step) -> Box<dyn Kind> {
    match step.drill.clone() {
        Drill::Show(scenes) => Box::new(Exhibit(scenes, Side::White)),
        Drill::Game(bout) => Box::new(Exhibit(vec![bout.game.clone().into()], bout.game.position().turn())),
        Drill::Compare(boards) => Box::new(compare::Compare::new(boards)),
        Drill::Mark(scene, subject) => Box::new(marking::Marking::new(scene, subject)),
        Drill::Find { diagram, squares } => Box::new(find::Find::new(diagram, squares)),
        Drill::Collect { diagram, piece, targets, safe } => {
            Box::new(collect::Collect::new(diagram, piece, targets, safe))
        }
        Drill::Play(game, aim) => Box::new(play::Play::new(game, aim, step.hint.is_some())),
        Drill::Choice { scenes, right, wrong } => {
            Box::new(question::Question::choice(&step.id, scenes, right, wrong, step.drill.side()))
        }
        Drill::Judge(game, ask) => Box::new(question::Question::judge(game, ask, step.drill.side())),
    }
}

impl Exercise {
    pub fn new(step: Step) -> Exercise {
        let length = match step.drill {
            Drill::Play(_, crate::content::lesson::Aim::Mate { moves, .. }) => moves,
            _ => 0,
        };
        Exercise {
            kind: kind(&step),
            step,
            tally: Tally { length, ..Tally::default() },
            demonstration: None,
            hinted: false,
            hints: HintAccount::default(),
        }
    }

    pub fn views(&self) -> Vec<BoardView> {
        let mut views = self.kind.views(&self.tally);
        for view in &mut views {
            view.style = self.step.pieces;
            if let Drill::Game(bout) = &self.step.drill {
                view.figures = bout.figures;
            }
            if let Some((diagram, mv, refusal)) =
                self.tally.refusal().filter(|(diagram, ..)| diagram.rules == view.rules)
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
        self.kind.answers(&self.tally)
    }

    pub fn game(&self) -> Option<&Game> {
        self.kind.game()
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.tally.notes.clone();
        if self.tally.seen && !self.tally.revealed && (notes.is_empty() || self.tally.solved) {
            notes.push(Note::SeenToday);
        }
        if self.tally.solved {
            if self.tally.revealed {
                notes.retain(|note| matches!(note, Note::Stands(_) | Note::Balance(_) | Note::Answered(..)));
                notes.insert(0, Note::Revealed);
            }
            notes.extend(self.step.done.clone().map(|words| Note::Words(Tone::Good, words)));
        }
        notes
    }

    /// Whether the learner has something to do here now.
    pub fn is_open(&self) -> bool {
        !self.tally.solved && !self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.kind.is_busy() || self.demonstration.is_some() || self.hints.to_repeat > 0
    }

    /// Whether the tally is ready to be stored.
    pub fn is_settled(&self) -> bool {
        !self.is_busy() || self.tally.revealed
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
        if self.tally.refusal().is_some() && matches!(input, Input::Press(..) | Input::Cancel) {
            self.tally.notes.clear();
        }
        self.kind.input(input, &mut self.tally);
    }

    /// Takes back the wrong answer that is on show.
    pub fn resume(&mut self) {
        if self.is_halted() {
            self.kind.resume();
            self.tally.notes.clear();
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
            Some(words) if !self.hinted => self.tally.say(Note::Words(Tone::Plain, words.clone())),
            _ => self.kind.hint(earlier_hints, &mut self.tally),
        }
        self.hinted = true;
        self.charge_for_hint();
    }

    /// Once the hint is there. One that finds nothing is free.
    fn charge_for_hint(&mut self) {
        if !self.kind.is_busy() {
            let is_found = !matches!(self.tally.notes.first(), Some(Note::NoHint));
            self.tally.hints += self.hints.settle(is_found);
        }
    }

    /// How far an unsolved task has come.
    pub fn checkpoint(&self) -> Checkpoint {
        let moves = if self.tally.revealed { Vec::new() } else { self.kind.moves_so_far() };
        Checkpoint { moves, paid_hints: self.hints.paid.clone(), slips: self.tally.slips() }
    }

    /// Goes on from where an earlier attempt was left, with the hints that were on show there.
    pub fn go_on_from(&mut self, checkpoint: &Checkpoint) {
        self.kind.replay(&checkpoint.moves);
        self.tally.carry((self.tally.slips().or_worse(checkpoint.slips), self.tally.missed));
        self.hints.paid.clone_from(&checkpoint.paid_hints);
        self.hinted = self.hints.paid.range(..self.kind.turn()).next().is_some();
        self.hints.repeat_those_of(self.kind.turn());
    }

    /// Plays the solution from the start, for no score.
    pub fn reveal(&mut self) {
        if !self.tally.solved && self.step.drill.is_task() {
            self.tally.revealed = true;
            self.play_best();
        }
    }

    /// Plays as well as can be, through the same rulings as a learner's moves.
    pub fn play_best(&mut self) {
        self.kind = kind(&self.step);
        self.tally.notes.clear();
        self.hints.stop_showing();
        self.demonstration = Some(0.3);
    }

    pub fn tick(&mut self, tick: Tick) {
        self.kind.tick(tick, &mut self.tally);
        self.charge_for_hint();
        if self.hints.to_repeat > 0 && !self.kind.is_busy() {
            self.hints.to_repeat -= 1;
            self.give_hint();
        }
        let Some(wait) = self.demonstration.filter(|_| !self.kind.is_busy()) else { return };
        self.demonstration = match wait - tick.seconds {
            _ if self.tally.solved || self.is_halted() => None,
            left if left > 0.0 => Some(left),
            _ => (self.kind.demonstrate(&mut self.tally) && !self.tally.solved).then_some(BEAT),
        };
    }

    /// Runs every search and pause to its end.
    pub fn settle(&mut self) {
        while self.is_busy() {
            self.tick(Tick::unpaused());
        }
    }
}
