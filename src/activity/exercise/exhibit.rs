//! A step that only shows boards, and asks for nothing.

use super::kind::ExerciseKind;
use crate::activity::{AttemptScore, BoardView};
use crate::content::lesson::Scene;
use crate::rules::Side;

pub struct Exhibit {
    pub scenes: Vec<Scene>,
    pub bottom: Side,
}

impl ExerciseKind for Exhibit {
    fn views(&self, _: &AttemptScore) -> Vec<BoardView> {
        let view_of = |scene: &Scene| {
            let mut view = BoardView::of_scene(scene, self.bottom);
            if let Some(game) = &scene.game {
                view.show_why_stuck(game);
            }
            view
        };
        self.scenes.iter().map(view_of).collect()
    }
}
