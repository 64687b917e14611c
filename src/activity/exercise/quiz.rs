//! Choice, whose answers are written, and Judge, whose answers the rules give.

use super::kind::ExerciseKind;
use crate::activity::{Answer, AttemptScore, BoardView, Input, Note, Prompt, Tone};
use crate::content::lesson::{JudgeQuestion, Scene, Text};
use crate::notation::fold;
use crate::rules::{Game, Rules, Side};
use std::cmp::Ordering;

struct QuizOption {
    answer: Answer,
    /// What is said when it is chosen.
    notes: Vec<Note>,
}

pub struct Quiz {
    scenes: Vec<Scene>,
    bottom: Side,
    prompt: Prompt,
    options: Vec<QuizOption>,
    /// The index of the right option, and of those that have been ruled out.
    right: usize,
    struck: Vec<usize>,
}

impl Quiz {
    /// The order of the answers is shuffled by the step's id, so it is the same at every visit.
    pub fn choice(id: &str, scenes: Vec<Scene>, right: Text, wrong: Vec<(Text, Text)>, bottom: Side) -> Quiz {
        let mut options = Vec::new();
        for (answer, why) in wrong {
            options.push(QuizOption { answer: Answer::Words(answer), notes: vec![Note::Words(Tone::Bad, why)] });
        }
        let seed = id.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        let place = usize::from(fastrand::Rng::with_seed(seed).u8(..=options.len() as u8));
        options.insert(place, QuizOption { answer: Answer::Words(right), notes: vec![Note::Right] });
        Quiz { scenes, bottom, prompt: Prompt::None, options, right: place, struck: Vec::new() }
    }

    pub fn judge(game: Game, question: JudgeQuestion, bottom: Side) -> Quiz {
        let right_answer = right_answer_to(question, &game);
        let reason = match question {
            JudgeQuestion::Result => Note::Stands(Box::new(game.clone())),
            JudgeQuestion::Material => Note::Balance(Box::new(game.position().diagram())),
        };
        let answers = answers_to(question, game.rules());
        let right = answers.iter().position(|answer| *answer == right_answer).unwrap_or(0);
        let mut options = Vec::new();
        for (index, answer) in answers.into_iter().enumerate() {
            let verdict = if index == right { Note::Right } else { Note::NotThat };
            options.push(QuizOption { answer, notes: vec![verdict, reason.clone()] });
        }
        let prompt = Prompt::Judge(Box::new(game.clone()), question);
        Quiz { scenes: vec![game.into()], bottom, prompt, options, right, struck: Vec::new() }
    }

    fn choose(&mut self, index: usize, score: &mut AttemptScore) {
        let Some(option) = self.options.get(index) else {
            score.say(Note::NotAnAnswer(self.options.len()));
            return;
        };
        score.notes = option.notes.clone();
        score.solved = index == self.right;
        if !score.solved && !self.struck.contains(&index) {
            self.struck.push(index);
            score.wrong += 1;
        }
    }

    fn tone_of(&self, index: usize, score: &AttemptScore) -> Tone {
        if score.solved && index == self.right {
            Tone::Good
        } else if self.struck.contains(&index) {
            Tone::Bad
        } else {
            Tone::Plain
        }
    }
}

fn answers_to(question: JudgeQuestion, rules: Rules) -> Vec<Answer> {
    match question {
        JudgeQuestion::Result => {
            let mut answers = vec![Answer::Wins(rules, Side::White), Answer::Wins(rules, Side::Black), Answer::Drawn];
            if rules == Rules::Fide {
                answers.push(Answer::Claimable);
            }
            answers.push(Answer::PlayOn);
            answers
        }
        JudgeQuestion::Material => {
            vec![Answer::Leads(rules, Side::White), Answer::Level, Answer::Leads(rules, Side::Black)]
        }
    }
}

fn right_answer_to(question: JudgeQuestion, game: &Game) -> Answer {
    let rules = game.rules();
    match question {
        JudgeQuestion::Result => Answer::of_status(rules, game.status()),
        JudgeQuestion::Material => match game.position().diagram().balance(Side::White).cmp(&0) {
            Ordering::Greater => Answer::Leads(rules, Side::White),
            Ordering::Equal => Answer::Level,
            Ordering::Less => Answer::Leads(rules, Side::Black),
        },
    }
}

impl ExerciseKind for Quiz {
    fn views(&self, score: &AttemptScore) -> Vec<BoardView> {
        let shows_reason = matches!(self.prompt, Prompt::Judge(..)) && (score.solved || score.wrong > 0);
        let view_of = |scene: &Scene| {
            let mut view = BoardView::of_scene(scene, self.bottom);
            if shows_reason && let Some(game) = &scene.game {
                view.show_why_stuck(game);
            }
            view
        };
        self.scenes.iter().map(view_of).collect()
    }

    fn prompt(&self) -> Prompt {
        self.prompt.clone()
    }

    fn answers(&self, score: &AttemptScore) -> Vec<(Answer, Tone)> {
        let options = self.options.iter().enumerate();
        options.map(|(index, option)| (option.answer.clone(), self.tone_of(index, score))).collect()
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        match input {
            &Input::Choose(index) => self.choose(index, score),
            Input::Typed(text) => {
                // The options are numbered from 1. Any other text gives an index that no option has.
                let number: usize = fold(text).trim().parse().unwrap_or(0);
                self.choose(number.wrapping_sub(1), score);
            }
            _ => {}
        }
    }

    fn hint(&mut self, _: u32, score: &mut AttemptScore) {
        let can_strike = |index: &usize| *index != self.right && !self.struck.contains(index);
        let next = (0..self.options.len()).find(can_strike);
        if let Some(index) = next {
            self.struck.push(index);
        }
        score.say(Note::HintStruck);
    }

    fn demonstrate(&mut self, score: &mut AttemptScore) -> bool {
        self.choose(self.right, score);
        true
    }
}
