//! How far the day's unsolved tasks have come. Like their slips, these last for that day.

use super::place::SavedPlace;
use crate::activity::exercise::{Checkpoint, Exercise};
use crate::learner::Day;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Checkpoints {
    day: Option<Day>,
    by_task: BTreeMap<String, Checkpoint>,
}

impl Checkpoints {
    pub fn resume(place: &SavedPlace) -> Checkpoints {
        Checkpoints { day: place.checkpoint_day, by_task: place.checkpoints.clone() }
    }

    pub fn note(&self, place: &mut SavedPlace) {
        place.checkpoint_day = self.day;
        if place.checkpoints != self.by_task {
            place.checkpoints.clone_from(&self.by_task);
        }
    }

    /// Notes how far a task has come, unless something is still moving in it.
    pub fn update(&mut self, task: String, exercise: &Exercise, has_ended: bool, today: Day) {
        if !has_ended && !exercise.is_settled() {
            return;
        }
        let checkpoint = exercise.checkpoint();
        if has_ended || checkpoint == Checkpoint::default() {
            self.by_task.remove(&task);
            return;
        }
        if self.day != Some(today) {
            self.by_task.clear();
            self.day = Some(today);
        }
        self.by_task.insert(task, checkpoint);
    }

    pub fn get(&self, task: &str, today: Day) -> Option<&Checkpoint> {
        if self.day == Some(today) { self.by_task.get(task) } else { None }
    }

    pub fn forget(&mut self, task: &str) {
        self.by_task.remove(task);
    }

    /// The task starts again from its first move. What it has cost stays.
    pub fn restart(&mut self, task: &str) {
        if let Some(checkpoint) = self.by_task.get_mut(task) {
            checkpoint.moves.clear();
        }
    }
}
