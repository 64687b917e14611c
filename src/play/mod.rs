//! A game that is being played. Only a [`TableCommand`] changes it; looking at it is `activity`'s job.

mod clock;
mod table;
#[cfg(test)]
mod tests;
mod types;

pub use clock::{Clock, Timer};
pub use table::Table;
pub use types::{Declared, Hold, RemoteState, Seat, ServerEnding, TableCommand, TableEvent, TableState};
