//! One step or puzzle in progress. Each kind of step implements `ExerciseKind`; [`Exercise`] adds what they share.

mod aim;
mod attempt;
mod checkpoint;
mod collect;
mod compare;
mod exhibit;
mod find;
mod hint;
mod judgement;
mod kind;
mod marking;
mod material;
mod play;
mod play_out;
mod quiz;
mod solution;
#[cfg(not(target_arch = "wasm32"))]
mod tempting;

pub use attempt::Exercise;
pub use checkpoint::Checkpoint;
#[cfg(not(target_arch = "wasm32"))]
pub use tempting::unexplained_moves;
