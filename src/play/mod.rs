//! A game that is being played. Only a [`Command`] changes it; looking at it is `activity`'s job.

mod clock;
mod table;
#[cfg(test)]
mod tests;

pub use clock::{Clock, Timer};
pub use table::{Command, Declared, Event, Hold, Ruling, Seat, Standing, Table, Truth};
