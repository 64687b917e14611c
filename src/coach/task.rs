//! What the coach works with, and work that needs it.

use crate::engine::Engine;
use crate::rules::{Difference, Differences};
use crate::search::{Meter, SlicedTask};
use web_time::Instant;

#[derive(Clone)]
pub struct Coach {
    pub engine: Engine,
    /// The differences that may be blamed for a mistake of the learner's: those that they have not mastered, or overlook.
    pub unmastered: Differences,
}

/// The built-in judge, with a learner who has mastered nothing yet.
impl Default for Coach {
    fn default() -> Coach {
        Coach { engine: Engine::default(), unmastered: Difference::ALL.into_iter().collect() }
    }
}

impl Coach {
    /// For moves that are not known to be the learner's.
    pub fn of_strangers(engine: Engine) -> Coach {
        Coach { engine, unmastered: Differences::NONE }
    }
}

type Beginning<T> = Box<dyn FnOnce(Coach) -> SlicedTask<T>>;

/// A task that is given the coach when it first runs, so that whoever sets it needs none.
pub struct CoachTask<T> {
    beginning: Option<Beginning<T>>,
    running: Option<SlicedTask<T>>,
}

impl<T: 'static> CoachTask<T> {
    pub fn new(work: impl AsyncFnOnce(&Coach, &Meter) -> T + 'static) -> CoachTask<T> {
        let begin = |coach: Coach| SlicedTask::new(|meter| async move { work(&coach, &meter).await });
        CoachTask { beginning: Some(Box::new(begin)), running: None }
    }

    /// Gives the answer once.
    pub fn run_until(&mut self, moment: Instant, coach: &Coach) -> Option<T> {
        if let Some(begin) = self.beginning.take() {
            self.running = Some(begin(coach.clone()));
        }
        self.running.as_mut()?.run_until(moment)
    }
}
