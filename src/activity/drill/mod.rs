//! Drills: which positions a learner is given, how each is posed, and the count that decides a pass.

mod choice;
mod posed;
mod run;
mod task;

pub use choice::TaskChooser;
pub use posed::{Posed, Recall};
pub use run::{DrillRun, DrillScore};
pub use task::{DrillSubject, DrillTask};
