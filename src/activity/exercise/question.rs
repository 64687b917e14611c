//! Choice, whose answers are written, and Judge, whose answers the rules give.

use super::Kind;
use crate::activity::{Answer, BoardView, Input, Note, Prompt, Tally, Tone};
use crate::content::lesson::{Ask, Scene, Text};
use crate::rules::{Game, Rules, Side};
use std::cmp::Ordering;

pub struct Question {
    scenes: Vec<Scene>,
    bottom: Side,
    prompt: Prompt,
    /// Each with what is said when it is chosen.
    answers: Vec<(Answer, Vec<Note>)>,
    right: usize,
    struck: Vec<usize>,
}

impl Question {
    /// The order of the answers is shuffled by the step's id, so it is the same at every visit.
    pub fn choice(id: &str, scenes: Vec<Scene>, right: Text, wrong: Vec<(Text, Text)>, bottom: Side) -> Question {
        let wrong = wrong.into_iter().map(|(answer, why)| (Answer::Words(answer), vec![Note::Words(Tone::Bad, why)]));
        let mut answers: Vec<(Answer, Vec<Note>)> = wrong.collect();
        let seed = id.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        let place = fastrand::Rng::with_seed(seed).u8(..=answers.len() as u8).into();
        answers.insert(place, (Answer::Words(right), vec![Note::Right]));
        Question { scenes, bottom, prompt: Prompt::None, answers, right: place, struck: Vec::new() }
    }

    pub fn judge(game: Game, ask: Ask, bottom: Side) -> Question {
        let (rules, diagram) = (game.rules(), game.position().diagram());
        let (options, right, reason) = match ask {
            Ask::Result => {
                let mut options =
                    vec![Answer::Wins(rules, Side::White), Answer::Wins(rules, Side::Black), Answer::Drawn];
                options.extend((rules == Rules::Fide).then_some(Answer::Claimable).into_iter().chain([Answer::PlayOn]));
                (options, Answer::of_status(rules, game.status()), Note::Stands(Box::new(game.clone())))
            }
            Ask::Material => {
                let right = match diagram.balance(Side::White).cmp(&0) {
                    Ordering::Greater => Answer::Leads(rules, Side::White),
                    Ordering::Equal => Answer::Level,
                    Ordering::Less => Answer::Leads(rules, Side::Black),
                };
                let options = vec![Answer::Leads(rules, Side::White), Answer::Level, Answer::Leads(rules, Side::Black)];
                (options, right, Note::Balance(Box::new(diagram)))
            }
        };
        let right = options.iter().position(|option| *option == right).unwrap_or(0);
        let notes = |index| vec![if index == right { Note::Right } else { Note::NotThat }, reason.clone()];
        let answers = options.into_iter().enumerate().map(|(index, option)| (option, notes(index))).collect();
        let prompt = Prompt::Judge(Box::new(game.clone()), ask);
        Question { scenes: vec![game.into()], bottom, prompt, answers, right, struck: Vec::new() }
    }

    fn choose(&mut self, index: usize, tally: &mut Tally) {
        let Some((_, notes)) = self.answers.get(index) else { return tally.say(Note::NotAnAnswer(self.answers.len())) };
        tally.notes = notes.clone();
        tally.solved = index == self.right;
        if !tally.solved && !self.struck.contains(&index) {
            self.struck.push(index);
            tally.wrong += 1;
        }
    }
}

impl Kind for Question {
    fn views(&self, tally: &Tally) -> Vec<BoardView> {
        let view = |scene: &Scene| {
            let judged = matches!(self.prompt, Prompt::Judge(..));
            let mut view = BoardView::of_scene(scene, self.bottom);
            scene
                .game
                .iter()
                .filter(|_| judged && (tally.solved || tally.wrong > 0))
                .for_each(|game| view.show_why_stuck(game));
            view
        };
        self.scenes.iter().map(view).collect()
    }

    fn prompt(&self) -> Prompt {
        self.prompt.clone()
    }

    fn answers(&self, tally: &Tally) -> Vec<(Answer, Tone)> {
        let tone = |index| match index {
            _ if tally.solved && index == self.right => Tone::Good,
            _ if self.struck.contains(&index) => Tone::Bad,
            _ => Tone::Plain,
        };
        self.answers.iter().enumerate().map(|(index, (answer, _))| (answer.clone(), tone(index))).collect()
    }

    fn input(&mut self, input: &Input, tally: &mut Tally) {
        match input {
            &Input::Choose(index) => self.choose(index, tally),
            Input::Typed(text) => {
                self.choose(crate::notation::fold(text).trim().parse().unwrap_or(0usize).wrapping_sub(1), tally)
            }
            _ => {}
        }
    }

    fn hint(&mut self, _: u32, tally: &mut Tally) {
        self.struck.extend((0..self.answers.len()).find(|index| *index != self.right && !self.struck.contains(index)));
        tally.say(Note::HintStruck);
    }

    fn demonstrate(&mut self, tally: &mut Tally) -> bool {
        self.choose(self.right, tally);
        true
    }
}
