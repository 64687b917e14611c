//! The one rules system, on three levels: a [`Diagram`] (any pieces), a [`Position`] (validated) and a [`Game`]
//! (with history). Every highlight and verdict in the program comes from here.

mod anatomy;
mod contrast;
mod diagram;
mod difference;
pub mod eyes;
pub mod fide;
mod game;
mod outcome;
mod piece;
mod position;
mod reach;
mod refusal;
mod square;
#[cfg(test)]
pub mod tests;
mod tree;
mod validate;
pub mod xiangqi;

pub use anatomy::Anatomy;
pub use contrast::Contrast;
pub use diagram::{Diagram, Wing};
pub use difference::{Difference, Differences};
pub use game::{FIFTY_MOVES_IN_PLIES, Game, Status};
pub use outcome::Outcome;
pub use piece::{Piece, Role, Rules, Side};
pub use position::Position;
pub(crate) use position::on_tree;
pub use refusal::{CastlingBar, Refusal};
pub use square::{Move, Square};
pub use tree::Tree;
pub use validate::{Impossible, can_stand};
