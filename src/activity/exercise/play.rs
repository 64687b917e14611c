//! Every task that is answered with moves in a real position: goals, lines, play-outs and mate puzzles.

use super::Kind;
use super::ruling::{Outcome, Ruling, aim_after, best_move, idea, rule};
use crate::activity::{BoardView, Hand, Input, Mark, Note, Prompt, Tally, Tick, Tone};
use crate::content::lesson::{Aim, Guide};
use crate::notation::{Notation, Script, fold, read_move, write_move};
use crate::rules::{Game, Move, Position, Side};
use crate::search::Task;
use std::collections::VecDeque;

enum Phase {
    Waiting,
    /// The learner's move is on the board.
    Judging(Task<Ruling>),
    /// The moves that follow a ruling are being played, one to a pause.
    Answering {
        ruling: Ruling,
        moves: VecDeque<Move>,
    },
    /// `resume` goes back to this many moves.
    Halted(usize),
    Hinting(Task<Option<(Move, Option<Note>)>>),
    Demonstrating(Task<Option<Move>>),
}

const PAUSE: f32 = 0.55;

pub struct Play {
    game: Game,
    side: Side,
    aim: Aim,
    first: (usize, Aim),
    /// The game's length when the learner last had the move.
    turn_start: usize,
    phase: Phase,
    wait: f32,
    hand: Hand,
    /// How far the hints have gone for this move: the idea, the piece, the move.
    hints: u8,
    hinted: Option<Move>,
}

impl Play {
    /// With `has_idea`, the lesson gives the first hint in its own words.
    pub fn new(game: Game, aim: Aim, has_idea: bool) -> Play {
        let (side, length) = (game.position().turn(), game.moves().len());
        let (first, hints) =
            ((length, aim.clone()), u8::from(has_idea || !matches!(aim, Aim::Mate { .. } | Aim::Best(_))));
        Play {
            game,
            side,
            aim,
            first,
            turn_start: length,
            phase: Phase::Waiting,
            wait: 0.0,
            hand: Hand::default(),
            hints,
            hinted: None,
        }
    }

    fn play(&mut self, mv: Move, tally: &mut Tally) {
        let (before, aim) = (self.game.clone(), self.aim.clone());
        if let Err(refusal) = self.game.play(mv) {
            return tally.refuse(&before.position().diagram(), mv, refusal);
        }
        tally.notes.clear();
        (self.turn_start, self.wait) = (before.moves().len(), PAUSE);
        self.phase = Phase::Judging(Task::new(|meter| async move { rule(&before, mv, &aim, &meter).await }));
    }

    fn begin_turn(&mut self, aim: Aim) {
        self.hints = u8::from(!matches!(aim, Aim::Mate { .. }));
        self.hinted = None;
        self.aim = aim;
        self.turn_start = self.game.moves().len();
    }

    /// Plays a move of the learner's that was found right before, and its reply.
    fn replay_turn(&mut self, mv: &str, reply: &str) -> Option<()> {
        let mv = read_move(self.game.position(), mv).ok()?;
        let reply = read_move(&self.game.position().after(mv)?, reply).ok()?;
        let aim = aim_after(&self.aim, mv, reply)?;
        self.game.replay(mv);
        self.game.replay(reply);
        self.begin_turn(aim);
        Some(())
    }

    fn conclude(&mut self, ruling: Ruling, tally: &mut Tally) {
        tally.notes = ruling.notes;
        tally.missed |= ruling.habits;
        tally.wrong += u32::from(matches!(ruling.outcome, Outcome::Wrong(_) | Outcome::Lost(_)));
        tally.slower += u32::from(matches!(ruling.outcome, Outcome::Slower));
        tally.inexact += u32::from(matches!(ruling.outcome, Outcome::Slower | Outcome::Inexact));
        tally.solved = matches!(ruling.outcome, Outcome::Solved(_));
        self.phase = match ruling.outcome {
            Outcome::Solved(_) => Phase::Waiting,
            Outcome::Continues(reply) => {
                let mv = self.game.moves()[self.turn_start];
                self.begin_turn(aim_after(&self.aim, mv, reply).unwrap_or_else(|| self.aim.clone()));
                Phase::Waiting
            }
            Outcome::Lost(_) => {
                (self.aim, self.hinted, self.turn_start) = (self.first.1.clone(), None, self.first.0);
                Phase::Halted(self.first.0)
            }
            Outcome::Wrong(_) | Outcome::Slower | Outcome::Inexact | Outcome::Excused => Phase::Halted(self.turn_start),
        };
    }

    /// Whether typed text is the move as a score sheet would have it. Check marks may be left out.
    fn is_written(&self, text: &str, mv: Move) -> bool {
        let bare =
            |text: &str| fold(text).replace([' ', '+', '#', '=', '!', '?'], "").replace('0', "O").replace("e.p.", "");
        let scripts = [(Notation::Letters, Script::Simplified), (Notation::Figures, Script::Simplified)];
        let chinese = [(Notation::Chinese, Script::Simplified), (Notation::Chinese, Script::Traditional)];
        scripts
            .into_iter()
            .chain(chinese)
            .any(|(notation, script)| bare(&write_move(self.game.position(), mv, notation, script)) == bare(text))
    }

    /// The position that the aim speaks of, though the board may already show the learner's answer.
    fn position_to_answer(&self) -> Box<Position> {
        Box::new(self.game.plies().nth(self.turn_start).map_or(self.game.position(), |(at, _)| at).clone())
    }
}

impl Kind for Play {
    fn views(&self, tally: &Tally) -> Vec<BoardView> {
        let mut view = BoardView::of_game(&self.game, self.side);
        self.hand.show(&mut view, Some(&self.game.position().diagram()));
        match (&self.phase, &self.aim) {
            _ if tally.solved => view.show_why_stuck(&self.game),
            (Phase::Halted(_), _) => {
                view.show_why_stuck(&self.game);
                self.game
                    .last_move()
                    .filter(|_| self.game.position().turn() == self.side)
                    .into_iter()
                    .for_each(|mv| view.point(mv, Tone::Bad));
            }
            (Phase::Waiting, Aim::Line(line, Guide::Arrows | Guide::Write)) => {
                line.iter().take(1).for_each(|&mv| view.point(mv, Tone::Good))
            }
            (Phase::Waiting, aim) => {
                view.mark(if let Aim::Capture(square) = *aim { Some(square) } else { None }, Mark::Target);
                view.mark(self.hinted.map(|mv| mv.from).filter(|_| self.hints == 2), Mark::Hint);
                self.hinted.filter(|_| self.hints > 2).into_iter().for_each(|mv| view.point(mv, Tone::Good));
            }
            _ => {}
        }
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        match self.aim {
            Aim::Line(_, Guide::Arrows) => Prompt::FollowArrow,
            Aim::Line(_, Guide::Write) => Prompt::Write,
            Aim::Line(ref line, Guide::Read) => {
                line.first().map_or(Prompt::None, |&mv| Prompt::Read(self.position_to_answer(), mv))
            }
            Aim::PlayOut(finish, left) => Prompt::PlayOut(finish, left),
            _ => Prompt::Aim(self.position_to_answer(), self.aim.clone()),
        }
    }

    fn input(&mut self, input: &Input, tally: &mut Tally) {
        if let Aim::Line(line, Guide::Write) = &self.aim {
            match (input, line.first()) {
                (Input::Typed(text), Some(&mv)) if self.is_written(text, mv) => self.play(mv, tally),
                (Input::Typed(_), _) => tally.fault(Note::WrittenWrongly),
                (Input::Press(..), _) => tally.say(Note::TypeIt),
                _ => {}
            }
            return;
        }
        match self.hand.take(input, &self.game.position().diagram()) {
            Ok(Some(mv)) => self.play(mv, tally),
            Ok(None) => {}
            Err(note) => tally.say(note),
        }
    }

    fn hint(&mut self, _: u32, _: &mut Tally) {
        let (game, aim, wants_idea) = (self.game.clone(), self.aim.clone(), self.hints == 0);
        self.hand.clear();
        self.phase = Phase::Hinting(Task::new(|meter| async move {
            let key = best_move(&game, &aim, &meter).await?;
            Some((key, if wants_idea { idea(&game, key, &aim, &meter).await } else { None }))
        }));
    }

    fn demonstrate(&mut self, tally: &mut Tally) -> bool {
        let (game, aim) = (self.game.clone(), self.aim.clone());
        self.phase = Phase::Demonstrating(Task::new(|meter| async move { best_move(&game, &aim, &meter).await }));
        !matches!(tally.notes.first(), Some(Note::NoHint))
    }

    fn tick(&mut self, tick: Tick, tally: &mut Tally) {
        self.wait -= tick.seconds;
        match std::mem::replace(&mut self.phase, Phase::Waiting) {
            Phase::Judging(mut task) => {
                let Some(ruling) = task.run_until(tick.until) else { return self.phase = Phase::Judging(task) };
                let mut moves: VecDeque<Move> = match &ruling.outcome {
                    Outcome::Solved(moves) | Outcome::Wrong(moves) | Outcome::Lost(moves) => {
                        moves.iter().copied().collect()
                    }
                    &Outcome::Continues(reply) => [reply].into(),
                    Outcome::Slower | Outcome::Inexact | Outcome::Excused => VecDeque::new(),
                };
                ruling.instead.into_iter().for_each(|mv| moves.push_front(mv));
                self.phase = Phase::Answering { ruling, moves };
            }
            Phase::Answering { mut ruling, mut moves } => {
                if let Some(mv) = (self.wait <= 0.0).then(|| moves.pop_front()).flatten() {
                    if ruling.instead.take().is_some() {
                        self.game.undo();
                    }
                    self.game.replay(mv);
                    self.wait = PAUSE;
                }
                if moves.is_empty() {
                    self.conclude(ruling, tally)
                } else {
                    self.phase = Phase::Answering { ruling, moves }
                }
            }
            Phase::Hinting(mut task) => match task.run_until(tick.until) {
                None => self.phase = Phase::Hinting(task),
                Some(None) => tally.say(Note::NoHint),
                Some(Some((mv, idea))) => {
                    (self.hints, self.hinted) = ((self.hints + 1).min(3), Some(mv));
                    // With no idea to tell, the piece is the first hint.
                    self.hints = self.hints.max(if idea.is_some() { 1 } else { 2 });
                    let rules = self.game.rules();
                    let note = match self.aim {
                        Aim::Line(_, Guide::Write) => Note::HintWritten(self.position_to_answer(), mv),
                        _ if self.hints == 2 => Note::HintPiece(rules, mv.from),
                        _ => Note::HintMove(rules, mv),
                    };
                    tally.say(idea.unwrap_or(note));
                }
            },
            Phase::Demonstrating(mut task) => match task.run_until(tick.until) {
                None => self.phase = Phase::Demonstrating(task),
                Some(None) => tally.say(Note::NoHint),
                Some(Some(mv)) => self.play(mv, tally),
            },
            resting @ (Phase::Waiting | Phase::Halted(_)) => self.phase = resting,
        }
    }

    fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Waiting | Phase::Halted(_))
    }

    fn is_halted(&self) -> bool {
        matches!(self.phase, Phase::Halted(_))
    }

    fn resume(&mut self) {
        if let Phase::Halted(length) = std::mem::replace(&mut self.phase, Phase::Waiting) {
            while self.game.moves().len() > length && self.game.undo().is_some() {}
            self.turn_start = length;
        }
    }

    fn turn(&self) -> usize {
        (self.turn_start - self.first.0) / 2
    }

    fn moves_so_far(&self) -> Vec<String> {
        self.game.moves()[self.first.0..self.turn_start].iter().map(|mv| mv.name(self.game.rules())).collect()
    }

    fn replay(&mut self, moves: &[String]) {
        for [mv, reply] in moves.as_chunks().0 {
            if self.replay_turn(mv, reply).is_none() {
                break;
            }
        }
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn play_unseen(&mut self, unseen: bool) {
        self.hand.unseen = unseen;
    }
}
