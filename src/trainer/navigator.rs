//! The one place that changes the screen, and remembers the way back.

use super::Screen;
use super::place::SavedPlace;

#[derive(Default)]
pub struct Navigator {
    screen: Screen,
    /// The screens that Back leads to, the latest last.
    trail: Vec<Screen>,
}

impl Navigator {
    pub(super) fn resume(place: &SavedPlace) -> Navigator {
        Navigator { screen: place.screen, trail: place.trail.clone() }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.screen = self.screen;
        place.trail.clone_from(&self.trail);
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Whether Back leads there first.
    pub fn came_from(&self, screen: Screen) -> bool {
        self.trail.last() == Some(&screen)
    }

    /// How many times Back can be used.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn depth(&self) -> usize {
        let first = self.trail.first().copied().unwrap_or(self.screen);
        self.trail.len() + std::iter::successors(first.parent(), |screen| screen.parent()).count()
    }

    pub(super) fn go_to(&mut self, screen: Screen) {
        if screen == self.screen {
            return;
        }
        let left = std::mem::replace(&mut self.screen, screen);
        self.trail.retain(|&earlier| earlier != screen && earlier != left);
        self.trail.push(left);
    }

    /// Returns whether there was a screen to go back to.
    pub(super) fn go_back(&mut self) -> bool {
        let Some(screen) = self.trail.pop().or(self.screen.parent()) else { return false };
        self.screen = screen;
        true
    }

    /// From there, Back leads to the place that the screen belongs to.
    pub(super) fn start_at(&mut self, screen: Screen) {
        self.screen = screen;
        self.trail.clear();
    }

    pub(super) fn start_at_by_way_of(&mut self, screen: Screen, earlier: Screen) {
        self.screen = screen;
        self.trail = vec![earlier];
    }

    /// A screen has nothing to show any more. If it is on show, `instead` takes its place.
    pub(super) fn remove(&mut self, screen: Screen, instead: Screen) {
        self.trail.retain(|&earlier| earlier != screen);
        if self.screen == screen {
            self.screen = instead;
            self.trail.retain(|&earlier| earlier != instead);
        }
    }
}
