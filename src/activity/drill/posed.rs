//! A drill's task as an exercise, with what the drill adds to its board and its words.

use super::DrillTask;
use crate::activity::exercise::Exercise;
use crate::activity::{BoardView, Note, Prompt, Tone};
use crate::content::drills::DrillPuzzle;
use crate::content::lesson::{Aim, Drill, Guide, MovePurpose, Step, Text};
use crate::content::repertoire::{CardId, OpeningSet};
use crate::learner::Repertoire;
use crate::rules::{Differences, Game, Move, Position};

/// One of the learner's moves in a line.
struct LineMove {
    card: CardId,
    reason: Option<Text>,
}

enum Extras {
    Puzzle {
        start: Box<Position>,
        tempting: Option<Move>,
        threat: Option<(Position, Move)>,
    },
    /// With the way to play it, which is told after a slip.
    Ending(Text),
    Line {
        moves: Vec<LineMove>,
        watch: RecallWatch,
        is_shown: bool,
    },
}

/// How far the results of a line's moves have been taken.
#[derive(Default)]
struct RecallWatch {
    turn: usize,
    /// That turn has had its result, or can have none.
    is_decided: bool,
    slips: u32,
    inexact: u32,
}

pub struct Recall {
    pub card: CardId,
    pub right: bool,
}

pub struct Posed {
    pub exercise: Exercise,
    extras: Extras,
    /// Nothing tells the learner what there is to find.
    is_unnamed: bool,
}

fn puzzle_step(entry: &DrillPuzzle) -> Option<(Step, Extras)> {
    let (start, _) = entry.puzzle.setting()?;
    let tempting = entry.tempting(&start);
    let mut drill = entry.puzzle.drill()?;
    if let Drill::Play(_, Aim::Best(solution)) = &mut drill
        && entry.is_a_trap()
        && let Some(mv) = tempting
    {
        solution.purpose = MovePurpose::Avoid(mv);
    }
    let threat = entry.threat(&start);
    Some((
        Step::bare(&entry.puzzle.id, Differences::NONE, drill),
        Extras::Puzzle { start: Box::new(start), tempting, threat },
    ))
}

fn ending_step(task: &DrillTask) -> Option<(Step, Extras)> {
    let skill = task.skill()?;
    let start = task.ending()?;
    let drill = Drill::Play(Game::new(start.position), Aim::PlayOut(skill.finish?, start.moves));
    Some((Step::bare(&task.id(), Differences::NONE, drill), Extras::Ending(skill.method.clone())))
}

fn line_step(set: &OpeningSet, spelling: &str, from: usize, is_shown: bool) -> Option<(Step, Extras)> {
    let line = set.lines.iter().find(|line| line.spelling() == spelling)?;
    let (played, to_play) = line.game.moves().split_at_checked(from).filter(|(_, rest)| !rest.is_empty())?;
    let mut game = Game::new(line.start().clone());
    for &mv in played {
        game.replay(mv);
    }
    let guide = if is_shown { Guide::Arrows } else { Guide::Recall };
    let drill = Drill::Play(game, Aim::Line(to_play.to_vec(), guide));
    let step =
        Step { text: line.name.clone(), done: line.plan.clone(), ..Step::bare(spelling, Differences::NONE, drill) };
    let cards = line.cards.iter().filter(|(ply, _)| *ply >= from);
    let moves = cards.map(|(_, card)| LineMove { card: card.clone(), reason: set.reason(card).cloned() }).collect();
    Some((step, Extras::Line { moves, watch: RecallWatch::default(), is_shown }))
}

impl Posed {
    /// `None` for a task that this version, or this learner, no longer has.
    pub fn new(task: &DrillTask, is_unnamed: bool, repertoire: &Repertoire) -> Option<Posed> {
        let (step, extras) = match task {
            DrillTask::Puzzle { .. } => puzzle_step(task.puzzle()?)?,
            DrillTask::Ending { .. } => ending_step(task)?,
            DrillTask::Line { set, moves, from, is_shown } => {
                line_step(&*repertoire.set(set)?, moves, *from, *is_shown)?
            }
        };
        Some(Posed { exercise: Exercise::new(step), extras, is_unnamed })
    }

    pub fn has_slipped(&self) -> bool {
        self.exercise.score.slips().spoil_a_clean_solve()
    }

    fn is_at_start(&self) -> bool {
        self.exercise.game().is_some_and(|game| game.moves().len() == self.moves_before())
    }

    fn moves_before(&self) -> usize {
        if let Drill::Play(game, _) = &self.exercise.step.drill { game.moves().len() } else { 0 }
    }

    pub fn view(&self) -> Option<BoardView> {
        let mut view = self.exercise.views().pop()?;
        if let Extras::Puzzle { tempting, threat, .. } = &self.extras
            && self.is_at_start()
            && view.arrows.is_empty()
        {
            match (tempting, threat) {
                (Some(mv), _) if !self.is_unnamed && !self.has_slipped() => view.point(*mv, Tone::Plain),
                (_, Some((_, mv))) if self.exercise.score.wrong > 0 => view.point(*mv, Tone::Bad),
                _ => {}
            }
        }
        Some(view)
    }

    pub fn prompt(&self) -> Prompt {
        match &self.extras {
            _ if self.exercise.score.solved => Prompt::None,
            Extras::Puzzle { start, .. } if self.is_unnamed => Prompt::Unnamed(start.turn()),
            Extras::Puzzle { start, tempting: Some(mv), .. } if self.exercise.turn() == 0 => {
                Prompt::Weigh(start.clone(), *mv)
            }
            Extras::Puzzle { start, threat: Some(_), .. } => Prompt::Threatened(start.turn()),
            Extras::Puzzle { .. } | Extras::Ending(_) | Extras::Line { .. } => self.exercise.prompt(),
        }
    }

    pub fn notes(&self) -> Vec<Note> {
        let exercise = &self.exercise;
        let mut notes = exercise.notes();
        let is_solved = exercise.score.solved;
        match &self.extras {
            Extras::Puzzle { threat: Some((position, mv)), .. } if is_solved => {
                notes.push(Note::Threat(Box::new(position.clone()), *mv));
            }
            Extras::Ending(method) if exercise.score.revealed || (notes.is_empty() && self.has_slipped()) => {
                notes.push(Note::Words(Tone::Plain, method.clone()));
            }
            // A move that is shown is explained before it is played, and one that is recalled after a slip at it.
            Extras::Line { moves, is_shown, watch } if notes.is_empty() && (*is_shown || watch.is_decided) => {
                let reason = moves.get(exercise.turn()).and_then(|next| next.reason.clone());
                notes.extend(reason.map(|reason| Note::Words(Tone::Plain, reason)));
            }
            Extras::Puzzle { .. } | Extras::Ending(_) | Extras::Line { .. } => {}
        }
        notes
    }

    /// What has gone before, in a task that was taken up again, has had its results.
    pub fn skip_earlier_recalls(&mut self) {
        if let Extras::Line { watch, .. } = &mut self.extras {
            let score = &self.exercise.score;
            *watch =
                RecallWatch { turn: self.exercise.turn(), slips: score.wrong + score.hints, ..RecallWatch::default() };
        }
    }

    /// The result of a line's move, once. A good move that is not the line's leaves it with none.
    pub fn take_recall(&mut self) -> Option<Recall> {
        let Extras::Line { moves, watch, is_shown: false } = &mut self.extras else { return None };
        let score = &self.exercise.score;
        let card = moves.get(watch.turn)?.card.clone();
        let slips = score.wrong + score.hints + u32::from(score.revealed);
        let has_slipped = std::mem::replace(&mut watch.slips, slips) < slips;
        let has_tried_another = std::mem::replace(&mut watch.inexact, score.inexact) < score.inexact;
        let has_moved_on = !score.revealed && (score.solved || self.exercise.turn() > watch.turn);
        let is_news = !watch.is_decided && (has_slipped || has_moved_on);
        watch.is_decided = !has_moved_on && (watch.is_decided || has_slipped || has_tried_another);
        watch.turn += usize::from(has_moved_on);
        is_news.then_some(Recall { card, right: !has_slipped })
    }
}
