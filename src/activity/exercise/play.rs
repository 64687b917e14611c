//! Every task that is answered with moves in a real position: goals, lines, play-outs and mate puzzles.

use super::aim::{aim_after, judge_move};
use super::hint::{best_move, idea_behind};
use super::judgement::{MoveJudgement, MoveOutcome};
use super::kind::ExerciseKind;
use crate::activity::{AttemptScore, BoardView, Hand, Input, Mark, Note, Prompt, Tick, Tone};
use crate::coach::{Coach, CoachTask};
use crate::content::lesson::{Aim, Guide, Step, TemptingMoves};
use crate::notation::{Notation, Script, fold, read_move, write_move};
use crate::rules::{Game, Move, Position, Side};
use std::collections::VecDeque;

enum PlayPhase {
    Waiting,
    /// The learner's move is on the board.
    Judging(CoachTask<MoveJudgement>),
    /// The moves that follow a judgement are being played, one to a pause.
    Answering {
        judgement: MoveJudgement,
        moves: VecDeque<Move>,
    },
    /// `resume` goes back to this many moves.
    Halted(usize),
    Hinting(CoachTask<Option<FoundHint>>),
    Demonstrating(CoachTask<Option<Move>>),
}

struct FoundHint {
    key: Move,
    idea: Option<Note>,
}

/// How far the hints have gone for one move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HintLevel {
    Nothing,
    /// The idea has been told, or is not to be looked for.
    Idea,
    Piece,
    Move,
}

impl HintLevel {
    fn next(self) -> HintLevel {
        match self {
            HintLevel::Nothing => HintLevel::Idea,
            HintLevel::Idea => HintLevel::Piece,
            HintLevel::Piece | HintLevel::Move => HintLevel::Move,
        }
    }
}

/// The seconds before each move that answers the learner's.
const PAUSE: f32 = 0.55;
/// A wait of fewer seconds is not told, since the words would only flicker.
const UNTOLD_WAIT: f32 = 0.2;

pub struct Play {
    game: Game,
    side: Side,
    aim: Aim,
    tempting: Vec<TemptingMoves>,
    /// The game's length and the aim when the task began.
    task_start: usize,
    first_aim: Aim,
    /// The game's length when the learner last had the move.
    turn_start: usize,
    phase: PlayPhase,
    /// The seconds that are left of the pause.
    wait: f32,
    hand: Hand,
    hint_level: HintLevel,
    hinted: Option<Move>,
}

impl Play {
    /// `game` and `aim` are those of the step, which may give the first hint in its own words.
    pub fn new(game: Game, aim: Aim, step: &Step) -> Play {
        let side = game.position().turn();
        let length = game.moves().len();
        let looks_for_idea = step.hint.is_none() && matches!(aim, Aim::Mate { .. } | Aim::Best(_));
        Play {
            game,
            side,
            first_aim: aim.clone(),
            aim,
            tempting: step.tempting.clone(),
            task_start: length,
            turn_start: length,
            phase: PlayPhase::Waiting,
            wait: 0.0,
            hand: Hand::default(),
            hint_level: if looks_for_idea { HintLevel::Nothing } else { HintLevel::Idea },
            hinted: None,
        }
    }

    fn play(&mut self, mv: Move, score: &mut AttemptScore) {
        let before = self.game.clone();
        if let Err(refusal) = self.game.play(mv) {
            score.refuse(&before.position().diagram(), mv, refusal);
            return;
        }
        score.notes.clear();
        self.turn_start = before.moves().len();
        self.wait = PAUSE;
        let aim = self.aim.clone();
        let earlier = &before.moves()[self.task_start..];
        let tempting = self.tempting.iter().find(|entry| entry.after == earlier && entry.moves.contains(&mv));
        let reason = tempting.map(|entry| entry.why.clone());
        let task = CoachTask::new(async move |coach, meter| {
            let judgement = judge_move(&before, mv, &aim, coach, meter).await;
            match reason {
                Some(why) => judgement.with_reason(why),
                None => judgement,
            }
        });
        self.phase = PlayPhase::Judging(task);
    }

    fn begin_turn(&mut self, aim: Aim) {
        self.hint_level = if matches!(aim, Aim::Mate { .. }) { HintLevel::Nothing } else { HintLevel::Idea };
        self.hinted = None;
        self.aim = aim;
        self.turn_start = self.game.moves().len();
    }

    /// Plays a move of the learner's that was found right before, and its reply.
    fn replay_turn(&mut self, mv: &str, reply: &str) -> Option<()> {
        let mv = read_move(self.game.position(), mv).ok()?;
        let reply = read_move(&self.game.position().after(mv)?, reply).ok()?;
        let aim = aim_after(&self.aim, self.game.position(), mv, reply)?;
        self.game.replay(mv);
        self.game.replay(reply);
        self.begin_turn(aim);
        Some(())
    }

    /// Plays the next of `moves` once the pause is over, and concludes after the last.
    fn answer(&mut self, mut judgement: MoveJudgement, mut moves: VecDeque<Move>, score: &mut AttemptScore) {
        if self.wait <= 0.0
            && let Some(mv) = moves.pop_front()
        {
            if judgement.instead.take().is_some() {
                self.game.undo();
            }
            self.game.replay(mv);
            self.wait = PAUSE;
        }
        if moves.is_empty() {
            self.conclude(judgement, score);
        } else {
            self.phase = PlayPhase::Answering { judgement, moves };
        }
    }

    fn conclude(&mut self, judgement: MoveJudgement, score: &mut AttemptScore) {
        score.notes = judgement.notes;
        score.missed |= judgement.habits;
        score.solved = matches!(judgement.outcome, MoveOutcome::Solved(_));
        match judgement.outcome {
            MoveOutcome::Wrong(_) | MoveOutcome::Lost(_) => score.wrong += 1,
            MoveOutcome::Slower => {
                score.slower += 1;
                score.inexact += 1;
            }
            MoveOutcome::Inexact => score.inexact += 1,
            MoveOutcome::Solved(_) | MoveOutcome::Continues(_) | MoveOutcome::Excused => {}
        }
        self.phase = match judgement.outcome {
            MoveOutcome::Solved(_) => PlayPhase::Waiting,
            MoveOutcome::Continues(reply) => {
                let mv = self.game.moves()[self.turn_start];
                let aim = aim_after(&self.aim, &self.position_to_answer(), mv, reply);
                self.begin_turn(aim.unwrap_or_else(|| self.aim.clone()));
                PlayPhase::Waiting
            }
            MoveOutcome::Lost(_) => {
                self.aim = self.first_aim.clone();
                self.hinted = None;
                self.turn_start = self.task_start;
                PlayPhase::Halted(self.task_start)
            }
            MoveOutcome::Wrong(_) | MoveOutcome::Slower | MoveOutcome::Inexact | MoveOutcome::Excused => {
                PlayPhase::Halted(self.turn_start)
            }
        };
    }

    fn give_hint(&mut self, FoundHint { key, idea }: FoundHint, score: &mut AttemptScore) {
        self.hinted = Some(key);
        self.hint_level = self.hint_level.next();
        if let Some(idea) = idea {
            score.say(idea);
            return;
        }
        // With no idea to tell, the piece is the first hint.
        self.hint_level = self.hint_level.max(HintLevel::Piece);
        let rules = self.game.rules();
        score.say(match self.aim {
            Aim::Line(_, Guide::Write) => Note::HintWritten(self.position_to_answer(), key),
            _ if self.hint_level == HintLevel::Piece => Note::HintPiece(rules, key.from),
            _ => Note::HintMove(rules, key),
        });
    }

    /// Shows what is asked for, and what the hints have given away.
    fn show_guidance(&self, view: &mut BoardView) {
        if let Aim::Line(line, Guide::Arrows | Guide::Write) = &self.aim {
            if let Some(&mv) = line.first() {
                view.point(mv, Tone::Good);
            }
            return;
        }
        if let Aim::Capture(square) = self.aim {
            view.mark([square], Mark::Target);
        }
        let Some(key) = self.hinted else { return };
        match self.hint_level {
            HintLevel::Nothing | HintLevel::Idea => {}
            HintLevel::Piece => view.mark([key.from], Mark::Hint),
            HintLevel::Move => view.point(key, Tone::Good),
        }
    }

    /// Whether typed text is the move as a score sheet would have it. Check marks may be left out.
    fn is_written(&self, text: &str, mv: Move) -> bool {
        let bare =
            |text: &str| fold(text).replace([' ', '+', '#', '=', '!', '?'], "").replace('0', "O").replace("e.p.", "");
        let spellings = [
            (Notation::Letters, Script::Simplified),
            (Notation::Figures, Script::Simplified),
            (Notation::Chinese, Script::Simplified),
            (Notation::Chinese, Script::Traditional),
        ];
        spellings
            .into_iter()
            .any(|(notation, script)| bare(&write_move(self.game.position(), mv, notation, script)) == bare(text))
    }

    /// The position that the aim speaks of, though the board may already show the learner's answer.
    fn position_to_answer(&self) -> Box<Position> {
        Box::new(self.game.plies().nth(self.turn_start).map_or(self.game.position(), |(before, _)| before).clone())
    }
}

impl ExerciseKind for Play {
    fn views(&self, score: &AttemptScore) -> Vec<BoardView> {
        let mut view = BoardView::of_game(&self.game, self.side);
        self.hand.show(&mut view, Some(&self.game.position().diagram()));
        if score.solved {
            view.show_why_stuck(&self.game);
        } else if self.is_halted() {
            view.show_why_stuck(&self.game);
            if self.game.position().turn() == self.side
                && let Some(refutation) = self.game.last_move()
            {
                view.point(refutation, Tone::Bad);
            }
        } else if matches!(self.phase, PlayPhase::Waiting) {
            self.show_guidance(&mut view);
        }
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        match self.aim {
            Aim::Line(_, Guide::Arrows) => Prompt::FollowArrow,
            Aim::Line(_, Guide::Write) => Prompt::Write,
            Aim::Line(_, Guide::Recall) => Prompt::Recall,
            Aim::Line(ref line, Guide::Read) => {
                line.first().map_or(Prompt::None, |&mv| Prompt::Read(self.position_to_answer(), mv))
            }
            Aim::PlayOut(finish, left) => Prompt::PlayOut(finish, left),
            _ => Prompt::Aim(self.position_to_answer(), self.aim.clone()),
        }
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        if let Aim::Line(line, Guide::Write) = &self.aim {
            match input {
                Input::Typed(text) => match line.first() {
                    Some(&mv) if self.is_written(text, mv) => self.play(mv, score),
                    _ => score.fault(Note::WrittenWrongly),
                },
                Input::Press(..) => score.say(Note::TypeIt),
                _ => {}
            }
            return;
        }
        match self.hand.take(input, &self.game.position().diagram()) {
            Ok(Some(mv)) => self.play(mv, score),
            Ok(None) => {}
            Err(note) => score.say(note),
        }
    }

    fn hint(&mut self, _: u32, _: &mut AttemptScore) {
        let game = self.game.clone();
        let aim = self.aim.clone();
        let wants_idea = self.hint_level == HintLevel::Nothing;
        self.hand.clear();
        self.wait = PAUSE;
        self.phase = PlayPhase::Hinting(CoachTask::new(async move |coach, meter| {
            let key = best_move(&game, &aim, coach, meter).await?;
            let idea = if wants_idea { idea_behind(&game, key, &aim, coach, meter).await } else { None };
            Some(FoundHint { key, idea })
        }));
    }

    fn demonstrate(&mut self, score: &mut AttemptScore) -> bool {
        let game = self.game.clone();
        let aim = self.aim.clone();
        self.phase = PlayPhase::Demonstrating(CoachTask::new(async move |coach, meter| {
            best_move(&game, &aim, coach, meter).await
        }));
        !matches!(score.notes.first(), Some(Note::NoHint))
    }

    fn tick(&mut self, tick: Tick, coach: &Coach, score: &mut AttemptScore) {
        self.wait -= tick.seconds;
        match std::mem::replace(&mut self.phase, PlayPhase::Waiting) {
            PlayPhase::Judging(mut task) => match task.run_until(tick.until, coach) {
                None => self.phase = PlayPhase::Judging(task),
                Some(judgement) => {
                    let moves = VecDeque::from(judgement.moves_to_show());
                    self.phase = PlayPhase::Answering { judgement, moves };
                }
            },
            PlayPhase::Answering { judgement, moves } => self.answer(judgement, moves, score),
            PlayPhase::Hinting(mut task) => match task.run_until(tick.until, coach) {
                None => self.phase = PlayPhase::Hinting(task),
                Some(None) => score.say(Note::NoHint),
                Some(Some(hint)) => self.give_hint(hint, score),
            },
            PlayPhase::Demonstrating(mut task) => match task.run_until(tick.until, coach) {
                None => self.phase = PlayPhase::Demonstrating(task),
                Some(None) => score.say(Note::NoHint),
                Some(Some(mv)) => self.play(mv, score),
            },
            resting @ (PlayPhase::Waiting | PlayPhase::Halted(_)) => self.phase = resting,
        }
    }

    fn waiting_note(&self) -> Option<Note> {
        match self.phase {
            _ if PAUSE - self.wait < UNTOLD_WAIT => None,
            PlayPhase::Judging(_) => Some(Note::Judging),
            PlayPhase::Hinting(_) => Some(Note::SeekingHint),
            _ => None,
        }
    }

    fn is_busy(&self) -> bool {
        !matches!(self.phase, PlayPhase::Waiting | PlayPhase::Halted(_))
    }

    fn is_being_refuted(&self) -> bool {
        let PlayPhase::Answering { judgement, .. } = &self.phase else { return false };
        matches!(judgement.outcome, MoveOutcome::Wrong(_) | MoveOutcome::Lost(_) | MoveOutcome::Inexact)
    }

    fn is_halted(&self) -> bool {
        matches!(self.phase, PlayPhase::Halted(_))
    }

    fn resume(&mut self) {
        if let PlayPhase::Halted(length) = std::mem::replace(&mut self.phase, PlayPhase::Waiting) {
            for _ in length..self.game.moves().len() {
                self.game.undo();
            }
            self.turn_start = length;
        }
    }

    fn turn(&self) -> usize {
        (self.turn_start - self.task_start) / 2
    }

    fn moves_so_far(&self) -> Vec<String> {
        self.game.moves()[self.task_start..self.turn_start].iter().map(|mv| mv.name(self.game.rules())).collect()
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
