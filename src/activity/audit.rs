//! Proves that every task of a lesson can be solved, by playing it to three stars, and that none refuses a better move.

use super::Tick;
use super::exercise::Exercise;
use crate::coach::Coach;
use crate::content::lesson::{Aim, Drill, Fault, Lesson, LessonFlaw};
use crate::rules::{Game, Move};
use crate::search::{Meter, Plan, SlicedTask, mate_distance, think, worth};
use std::rc::Rc;

const FULL_STARS: u8 = 3;

/// By how many centipawns a move must beat the one that a task asks for, to count as better.
const BETTER_BY: i32 = 200;

struct AuditedStep {
    lesson: Rc<Lesson>,
    index: usize,
}

enum AuditStage {
    Playing(Box<Exercise>),
    Searching(SlicedTask<Option<LessonFlaw>>),
}

pub struct Audit {
    /// Each task still to play, the next one last.
    waiting: Vec<AuditedStep>,
    stage: Option<AuditStage>,
    pub faults: Vec<Fault>,
}

impl Audit {
    pub fn new(lessons: &[Rc<Lesson>]) -> Audit {
        let mut waiting = Vec::new();
        for lesson in lessons {
            for (index, step) in lesson.steps.iter().enumerate() {
                if step.drill.is_task() {
                    waiting.push(AuditedStep { lesson: Rc::clone(lesson), index });
                }
            }
        }
        waiting.reverse();
        Audit { waiting, stage: None, faults: Vec::new() }
    }

    pub fn tasks_left(&self) -> usize {
        self.waiting.len()
    }

    /// Does a few milliseconds of the work.
    pub fn advance(&mut self) {
        let Some(AuditedStep { lesson, index }) = self.waiting.last() else { return };
        let step = &lesson.steps[*index];
        let tick = Tick::unpaused();
        let stage = self.stage.get_or_insert_with(|| {
            let mut exercise = Exercise::new(step.clone());
            exercise.play_best();
            AuditStage::Playing(Box::new(exercise))
        });
        match stage {
            AuditStage::Playing(exercise) => {
                // With the built-in judge, a lesson has the same faults on every device.
                exercise.tick(tick, &Coach::default());
                if !exercise.is_busy() {
                    let drill = step.drill.clone();
                    let stars = exercise.score.stars();
                    let end = exercise.game().cloned();
                    let task = SlicedTask::new(|meter| async move { find_flaw(drill, stars, end, &meter).await });
                    *stage = AuditStage::Searching(task);
                }
            }
            AuditStage::Searching(task) => {
                let Some(flaw) = task.run_until(tick.until) else { return };
                if let Some(flaw) = flaw {
                    self.faults.push(Fault {
                        file: lesson.file.clone(),
                        line: None,
                        step: Some(step.id.clone()),
                        flaw,
                    });
                }
                self.stage = None;
                self.waiting.pop();
            }
        }
    }
}

/// `end` is the game as best play left it.
async fn find_flaw(drill: Drill, stars: u8, end: Option<Game>, meter: &Meter) -> Option<LessonFlaw> {
    if stars < FULL_STARS {
        return Some(LessonFlaw::Unsolvable);
    }
    let Drill::Play(start, aim) = drill else { return None };
    let end = end?;
    let played = &end.moves()[start.moves().len()..];
    match aim {
        Aim::Mate { moves, .. } => {
            let taken = played.len().div_ceil(2) as u8;
            (taken < moves).then_some(LessonFlaw::FasterMate(taken))
        }
        // These accept whatever is better.
        Aim::Win(_) | Aim::Safe | Aim::Sound | Aim::Escape | Aim::PlayOut(..) | Aim::Best(_) => None,
        Aim::FollowUp { .. } => None,
        _ => find_better_move(start, played, &end, meter).await,
    }
}

/// A mate, or a gain of two pawns more, that the learner passes by on the way to `end`.
async fn find_better_move(mut game: Game, played: &[Move], end: &Game, meter: &Meter) -> Option<LessonFlaw> {
    let learner = game.position().turn();
    let mates_at_last = end.status().winner() == Some(learner);
    let end_worth = worth(end, Plan::material(3), meter).await;
    let final_score = if end.position().turn() == learner { end_worth } else { -end_worth };
    for (turn, pair) in played.chunks(2).enumerate() {
        let asked = pair[0];
        let position = game.position().clone();
        let best = think(&game, Plan::material(4), meter).await?;
        game.replay(asked);
        let asked_score = -worth(&game, Plan::material(3), meter).await;
        let moves_left = played.len().div_ceil(2) - turn;
        let is_better = match mate_distance(best.score) {
            Some(moves) if moves > 0 => !mates_at_last || (moves as usize) < moves_left,
            _ => best.score >= asked_score.max(final_score).max(position.diagram().balance(learner)) + BETTER_BY,
        };
        let asked_mates_as_well = mate_distance(asked_score).is_some() && asked_score >= best.score;
        if is_better && best.mv != asked && !asked_mates_as_well {
            return Some(LessonFlaw::BetterMove(Box::new(position.diagram()), best.mv));
        }
        if let Some(&reply) = pair.get(1) {
            game.replay(reply);
        }
    }
    None
}
