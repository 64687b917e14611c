//! Predict and Threats: mark a set of squares, then see the hits, misses and extras.

use super::kind::ExerciseKind;
use crate::activity::{AttemptScore, BoardView, Input, Mark, Note, Prompt, Tone};
use crate::content::lesson::{MarkSubject, Scene};
use crate::notation::fold;
use crate::rules::{Differences, Rules, Square, eyes};
use std::collections::BTreeSet;

/// More than enough to name every square of a board.
const MOST_TYPED_LETTERS: usize = 400;

pub struct Marking {
    scene: Scene,
    subject: MarkSubject,
    answer: BTreeSet<Square>,
    chosen: BTreeSet<Square>,
    hinted: Vec<Square>,
    graded: bool,
}

/// The squares named in typed text, with or without spaces between them.
pub fn typed_squares(rules: Rules, text: &str) -> Result<Vec<Square>, Note> {
    let is_separator = |letter: char| " ,;、".contains(letter);
    let letters: Vec<char> =
        fold(text).chars().filter(|&letter| !is_separator(letter)).take(MOST_TYPED_LETTERS).collect();
    let square = |pair: &[char]| {
        let name = String::from_iter(pair);
        Square::parse(rules, &name).ok_or(Note::NotASquare(name))
    };
    letters.chunks(2).map(square).collect()
}

impl Marking {
    pub fn new(scene: Scene, subject: MarkSubject) -> Marking {
        let diagram = &scene.diagram;
        let side = diagram.turn;
        let answer = match subject {
            MarkSubject::Reach(from) => diagram.reach(from),
            MarkSubject::Attacked => {
                diagram.army(side).filter(|&at| !diagram.attackers(at, !side).is_empty()).collect()
            }
            MarkSubject::Hanging => diagram.hanging(side),
            MarkSubject::AttackersOf(square) => diagram.attackers(square, !side),
        };
        let answer = answer.into_iter().collect();
        Marking { scene, subject, answer, chosen: BTreeSet::new(), hinted: Vec::new(), graded: false }
    }

    /// The differences that decide whether this square belongs to the answer.
    fn at_stake(&self, square: Square) -> Differences {
        let diagram = &self.scene.diagram;
        match self.subject {
            MarkSubject::Reach(from) => eyes::of_try(diagram, diagram.plain_move(from, square)),
            _ if !self.answer.contains(&square) => Differences::NONE,
            MarkSubject::AttackersOf(target) => eyes::excusing(diagram, &[square], target),
            _ => eyes::excusing(diagram, &diagram.attackers(square, !diagram.turn), square),
        }
    }

    fn grade(&mut self, score: &mut AttemptScore) {
        let hits = &self.answer & &self.chosen;
        let shown: Differences = hits.iter().map(|&square| self.at_stake(square)).collect();
        let mistakes = &self.answer ^ &self.chosen;
        let in_mistakes: Differences = mistakes.iter().map(|&square| self.at_stake(square)).collect();
        let refusal = self.refusal_of_first_extra();
        let walks_into_attack = matches!(&refusal, Some(Note::Refused(.., refusal)) if refusal.attacker().is_some());
        // A difference that one square got right is not what another was missed for, and none explains a square that
        // is only attacked.
        let habits = if walks_into_attack && hits == self.answer { Differences::NONE } else { in_mistakes - shown };
        if score.wrong + score.hints == 0 && !score.revealed {
            score.shown |= shown;
        }
        score.missed |= habits;
        let misses = self.answer.len() - hits.len();
        let extras = self.chosen.len() - hits.len();
        let note = Note::Marks { hits: hits.len(), misses, extras, habits };
        self.graded = true;
        if self.chosen == self.answer {
            score.solve(note);
        } else {
            score.fault(note);
        }
        if habits.is_empty() || walks_into_attack {
            score.notes.extend(refusal);
        }
    }

    /// Why the piece cannot go to the first square that was marked wrongly.
    fn refusal_of_first_extra(&self) -> Option<Note> {
        let MarkSubject::Reach(from) = self.subject else { return None };
        let &to = self.chosen.difference(&self.answer).next()?;
        let diagram = &self.scene.diagram;
        let mv = diagram.plain_move(from, to);
        let refusal = diagram.allows(mv).err()?;
        Some(Note::Refused(Box::new(diagram.clone()), mv, refusal))
    }

    fn toggle(&mut self, squares: &[Square], score: &mut AttemptScore) {
        score.notes.retain(|note| !matches!(note, Note::NotASquare(_)));
        for &square in squares {
            let was_chosen = self.chosen.remove(&square);
            if !was_chosen && self.subject != MarkSubject::Reach(square) {
                self.chosen.insert(square);
            }
        }
    }
}

impl ExerciseKind for Marking {
    fn views(&self, _: &AttemptScore) -> Vec<BoardView> {
        let diagram = &self.scene.diagram;
        let side = diagram.turn;
        let mut view = BoardView::of_scene(&self.scene, side);
        if let MarkSubject::Reach(square) | MarkSubject::AttackersOf(square) = self.subject {
            view.mark([square], Mark::Selected);
        }
        if !self.graded {
            view.mark(self.chosen.iter().copied(), Mark::ChosenEncoding);
            view.mark(self.hinted.iter().copied(), Mark::Hint);
            return vec![view];
        }
        view.mark(&self.answer & &self.chosen, Mark::Hit);
        view.mark(&self.answer - &self.chosen, Mark::Missed);
        view.mark(&self.chosen - &self.answer, Mark::Extra);
        for &square in &self.answer {
            match self.subject {
                MarkSubject::Reach(_) => {}
                MarkSubject::AttackersOf(target) => view.arrows.push((square, target, Tone::Bad)),
                MarkSubject::Attacked | MarkSubject::Hanging => {
                    for attacker in diagram.attackers(square, !side) {
                        view.arrows.push((attacker, square, Tone::Bad));
                    }
                }
            }
        }
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        Prompt::Mark(Box::new(self.scene.diagram.clone()), self.subject)
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        match input {
            &Input::Press(_, square) => self.toggle(&[square], score),
            Input::Typed(text) => match typed_squares(self.scene.diagram.rules, text) {
                Ok(squares) => self.toggle(&squares, score),
                Err(note) => score.say(note),
            },
            Input::Submit => self.grade(score),
            Input::Cancel => self.chosen.clear(),
            _ => {}
        }
    }

    fn hint(&mut self, earlier_hints: u32, score: &mut AttemptScore) {
        let unmarked = self.answer.difference(&self.chosen).find(|square| !self.hinted.contains(square));
        if earlier_hints > 0
            && let Some(&square) = unmarked
        {
            self.hinted.push(square);
            score.say(Note::HintSquare(self.scene.diagram.rules, square));
        } else {
            score.say(Note::HintCount(self.answer.len()));
        }
    }

    fn demonstrate(&mut self, score: &mut AttemptScore) -> bool {
        self.chosen = self.answer.clone();
        self.grade(score);
        true
    }

    fn is_halted(&self) -> bool {
        self.graded && self.chosen != self.answer
    }

    fn resume(&mut self) {
        self.graded = false;
        self.chosen = &self.answer & &self.chosen;
    }
}
