//! Search for both games: the mate prover and the opponent. Each is an `async fn` over a [`Meter`], so a
//! [`SlicedTask`] can run it a slice at a time on one thread, and gets the same answer however it is sliced.

mod alpha_beta;
mod basic_draw;
mod ending;
mod eval;
mod human;
mod opponent;
mod ordering;
mod params;
mod plan;
mod prover;
mod pruning;
mod score;
mod task;
#[cfg(test)]
mod tests;
mod think;
mod tt;

pub use basic_draw::BasicDraw;
pub use ending::{Ending, Win, ending, exact_moves};
pub use human::Rung;
#[cfg(not(target_arch = "wasm32"))]
pub use human::fit;
pub use opponent::Level;
pub use plan::{Best, Plan, is_ending};
pub use prover::{Prover, Solved};
pub use score::{chances, final_score, mate_distance, mate_score, on_stockfish_scale};
pub use task::{Meter, OutOfTime, SlicedTask, run};
pub use think::{scores, think, think_among, think_without, worth};
