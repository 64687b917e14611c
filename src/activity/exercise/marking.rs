//! Predict and Threats: mark a set of squares, then see the hits, misses and extras.

use super::Kind;
use crate::activity::{BoardView, Input, Mark, Note, Prompt, Tally, Tone};
use crate::content::lesson::{Scene, Subject};
use crate::notation::fold;
use crate::rules::{Differences, Rules, Square, eyes};
use std::collections::BTreeSet;

pub struct Marking {
    scene: Scene,
    subject: Subject,
    answer: BTreeSet<Square>,
    chosen: BTreeSet<Square>,
    hinted: Vec<Square>,
    graded: bool,
}

/// The squares named in typed text, with or without spaces between them.
pub fn typed_squares(rules: Rules, text: &str) -> Result<Vec<Square>, Note> {
    let letters: Vec<char> = fold(text).chars().filter(|c| !" ,;、".contains(*c)).take(400).collect();
    let square = |pair: &[char]| {
        Square::parse(rules, &String::from_iter(pair)).ok_or_else(|| Note::NotASquare(String::from_iter(pair)))
    };
    letters.chunks(2).map(square).collect()
}

impl Marking {
    pub fn new(scene: Scene, subject: Subject) -> Marking {
        let (diagram, side) = (&scene.diagram, scene.diagram.turn);
        let answer = match subject {
            Subject::Reach(from) => diagram.reach(from),
            Subject::Attacked => diagram.army(side).filter(|&at| !diagram.attackers(at, !side).is_empty()).collect(),
            Subject::Hanging => diagram.hanging(side),
            Subject::AttackersOf(square) => diagram.attackers(square, !side),
        };
        let answer = answer.into_iter().collect();
        Marking { scene, subject, answer, chosen: BTreeSet::new(), hinted: Vec::new(), graded: false }
    }

    /// The differences that decide whether this square belongs to the answer.
    fn at_stake(&self, square: Square) -> Differences {
        let diagram = &self.scene.diagram;
        match self.subject {
            Subject::Reach(from) => eyes::of_try(diagram, diagram.plain_move(from, square)),
            _ if !self.answer.contains(&square) => Differences::NONE,
            Subject::AttackersOf(target) => eyes::excusing(diagram, &[square], target),
            _ => eyes::excusing(diagram, &diagram.attackers(square, !diagram.turn), square),
        }
    }

    fn grade(&mut self, tally: &mut Tally) {
        let hits = &self.answer & &self.chosen;
        let shown: Differences = hits.iter().map(|&square| self.at_stake(square)).collect();
        // A difference that one square got right is not what another was missed for.
        let habits =
            (&self.answer ^ &self.chosen).into_iter().map(|square| self.at_stake(square)).collect::<Differences>()
                - shown;
        if tally.wrong + tally.hints == 0 && !tally.revealed {
            tally.shown |= shown;
        }
        tally.missed |= habits;
        let (hits, misses, extras) = (hits.len(), self.answer.len() - hits.len(), self.chosen.len() - hits.len());
        let note = Note::Marks { hits, misses, extras, habits };
        self.graded = true;
        if self.chosen == self.answer {
            tally.solve(note)
        } else {
            tally.fault(note)
        }
        let diagram = &self.scene.diagram;
        if let (Subject::Reach(from), Some(&to)) = (self.subject, self.chosen.difference(&self.answer).next())
            && let (mv, true) = (diagram.plain_move(from, to), habits.is_empty())
            && let Err(refusal) = diagram.allows(mv)
        {
            tally.notes.push(Note::Refused(Box::new(diagram.clone()), mv, refusal));
        }
    }
}

impl Kind for Marking {
    fn views(&self, _: &Tally) -> Vec<BoardView> {
        let (diagram, side) = (&self.scene.diagram, self.scene.diagram.turn);
        let mut view = BoardView::of_scene(&self.scene, side);
        if let Subject::Reach(square) | Subject::AttackersOf(square) = self.subject {
            view.mark([square], Mark::Selected);
        }
        if !self.graded {
            view.mark(self.chosen.iter().copied(), Mark::Chosen);
            view.mark(self.hinted.iter().copied(), Mark::Hint);
            return vec![view];
        }
        view.mark(&self.answer & &self.chosen, Mark::Hit);
        view.mark(&self.answer - &self.chosen, Mark::Missed);
        view.mark(&self.chosen - &self.answer, Mark::Extra);
        for &square in &self.answer {
            match self.subject {
                Subject::Reach(_) => {}
                Subject::AttackersOf(target) => view.arrows.push((square, target, Tone::Bad)),
                _ => view.arrows.extend(diagram.attackers(square, !side).into_iter().map(|by| (by, square, Tone::Bad))),
            }
        }
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        Prompt::Mark(Box::new(self.scene.diagram.clone()), self.subject)
    }

    fn input(&mut self, input: &Input, tally: &mut Tally) {
        let squares = match input {
            &Input::Press(_, square) => Ok(vec![square]),
            Input::Typed(text) => typed_squares(self.scene.diagram.rules, text),
            Input::Submit => return self.grade(tally),
            Input::Cancel => return self.chosen.clear(),
            _ => return,
        };
        tally.notes.retain(|note| !matches!(note, Note::NotASquare(_)));
        for square in squares.map_err(|note| tally.say(note)).unwrap_or_default() {
            if !self.chosen.remove(&square) && self.subject != Subject::Reach(square) {
                self.chosen.insert(square);
            }
        }
    }

    fn hint(&mut self, earlier_hints: u32, tally: &mut Tally) {
        let unmarked = self.answer.difference(&self.chosen).find(|square| !self.hinted.contains(square));
        match unmarked.filter(|_| earlier_hints > 0) {
            Some(&square) => {
                self.hinted.push(square);
                tally.say(Note::HintSquare(self.scene.diagram.rules, square));
            }
            None => tally.say(Note::HintCount(self.answer.len())),
        }
    }

    fn demonstrate(&mut self, tally: &mut Tally) -> bool {
        self.chosen = self.answer.clone();
        self.grade(tally);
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
