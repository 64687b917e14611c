//! The second tap of a double tap does nothing, since the first may have put something else under the finger.

use bevy_egui::egui::{Event, Pos2, RawInput};

const SECONDS: f64 = 0.5;
const REACH: f32 = 30.0;

#[derive(Clone, Copy, Default)]
pub struct Taps {
    /// When the pointer was last pressed.
    pressed: f64,
    guard: Option<TapGuard>,
}

#[derive(Clone, Copy)]
struct TapGuard {
    at: Pos2,
    until: f64,
    /// Input has no time of its own. A tap made during a slow frame is seen only in the next, however late that is.
    frames: u8,
}

impl Taps {
    pub fn begin_frame(&mut self, input: &RawInput) {
        let now = input.time.unwrap_or_default();
        if input.events.iter().any(|event| matches!(event, Event::PointerButton { pressed: true, .. })) {
            self.pressed = now;
        }
        if let Some(guard) = self.guard.as_mut().filter(|guard| guard.frames > 0) {
            guard.frames -= 1;
            guard.until = guard.until.max(now);
        }
    }

    /// A control has been pressed here.
    pub fn guard(&mut self, at: Pos2, now: f64) {
        self.guard = Some(TapGuard { at, until: now + SECONDS, frames: 2 });
    }

    pub fn is_second_tap(self, at: Pos2) -> bool {
        self.guard.is_some_and(|guard| self.pressed <= guard.until && guard.at.distance(at) < REACH)
    }
}
