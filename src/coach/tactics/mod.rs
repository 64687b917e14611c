//! Finds the tactical ideas in a line that wins material or mates. Each is named only if the first move makes it on the
//! board, or the line goes on to cash it in.

mod combination;
mod first_move;
mod pieces;
mod tagger;

pub use pieces::is_pinned;
pub use tagger::{expected_themes, harries_the_king, mating_themes, needed_themes, puzzle_themes, threatened_themes};
