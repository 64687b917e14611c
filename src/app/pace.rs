//! Gives the trainer its share of each frame, and lets the window sleep whenever nothing moves.

use super::FramePhase;
use crate::activity::Tick;
use crate::trainer::{SystemCommand, Trainer};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowOccluded, WindowResized};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use std::sync::mpsc::{Receiver, Sender, channel};
use web_time::{Duration, Instant};

/// The part of a 60 Hz frame that searches may take.
const THINKING: Duration = Duration::from_millis(7);
/// While the learner only waits for a browser's built-in judge and nothing moves, drawing fewer frames gets the answer
/// sooner. The search then gets as long as the drawing took, within these bounds.
const LEAST_COACHING: Duration = Duration::from_millis(40);
const MOST_COACHING: Duration = Duration::from_millis(300);
/// A clock needs one frame a second, this long after its digit changes.
const WAKE_LATE_MS: i64 = 20;
/// While the engine works elsewhere, frames would only take its processor. Its answer wakes the window.
const AWAITING_SLEEP_MS: i64 = 120;
const IDLE_SLEEP_MS: i64 = 3_600_000;

#[derive(Resource)]
pub struct Pace {
    began: Instant,
    thought: Instant,
    /// Frames still to draw. Bevy needs a few to bring new images and pipelines to the screen.
    owed: u8,
    /// Nothing but a search asked for this frame.
    is_still: bool,
    /// The last frame was the coach's too, so none of the time since was sleep.
    waited: bool,
    /// The time of the last frame, as far as an animation should notice it.
    pub step: f32,
    /// `XINGHUA_FRAME_LOG` asks for each frame's times on standard error, for the benchmark.
    logs: bool,
}

impl Pace {
    pub fn keep_drawing(&mut self) {
        self.owed = self.owed.max(2);
    }
}

/// What other threads, or a browser's callbacks, have for the window.
pub struct Mail<T> {
    sender: Sender<T>,
    receiver: Receiver<T>,
}

impl<T> Default for Mail<T> {
    fn default() -> Mail<T> {
        let (sender, receiver) = channel();
        Mail { sender, receiver }
    }
}

impl<T> Mail<T> {
    pub fn take(&self) -> impl Iterator<Item = T> {
        self.receiver.try_iter()
    }
}

/// Reaches the window while it sleeps.
#[derive(SystemParam)]
pub struct Post<'w> {
    proxy: Res<'w, EventLoopProxyWrapper>,
}

impl Post<'_> {
    pub fn waker(&self) -> impl Fn() + use<> {
        let proxy = (**self.proxy).clone();
        move || {
            // It fails only once the window has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }

    pub fn to<T>(&self, mail: &Mail<T>) -> impl Fn(T) + use<T> {
        let sender = mail.sender.clone();
        let wake = self.waker();
        move |message| {
            if sender.send(message).is_ok() {
                wake();
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    let now = Instant::now();
    let logs = std::env::var_os("XINGHUA_FRAME_LOG").is_some();
    app.insert_resource(Pace { began: now, thought: now, owed: 8, is_still: false, waited: false, step: 0.0, logs })
        .add_systems(PreUpdate, notice_hiding)
        .add_systems(Update, (think.in_set(FramePhase::Think), rest.in_set(FramePhase::Pace)));
}

fn notice_hiding(mut trainer: NonSendMut<Trainer>, mut changes: MessageReader<WindowOccluded>) {
    for change in changes.read() {
        trainer.act(SystemCommand::Hidden(change.occluded));
    }
}

fn think(mut trainer: NonSendMut<Trainer>, mut pace: ResMut<Pace>, stage: Res<super::stage::Stage>) {
    let now = Instant::now();
    let seconds = now.duration_since(pace.began).as_secs_f32();
    pace.began = now;
    pace.step = seconds.min(0.05);
    let judges_in_frames = cfg!(target_arch = "wasm32") && trainer.engine().is_built_in();
    let waits = judges_in_frames && pace.is_still && stage.drag.is_none() && trainer.is_coach_at_work();
    let drawing = if pace.waited { now - pace.thought } else { Duration::ZERO };
    pace.waited = waits;
    let slice = if waits { drawing.clamp(LEAST_COACHING, MOST_COACHING) } else { THINKING };
    trainer.tick(Tick { seconds, until: now + slice });
    pace.thought = Instant::now();
}

fn rest(
    trainer: NonSend<Trainer>,
    mut pace: ResMut<Pace>,
    mut settings: ResMut<WinitSettings>,
    mut resized: MessageReader<WindowResized>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // A new size reaches the camera, and through it egui, only in the frames that follow.
    if resized.read().count() > 0 {
        pace.owed = pace.owed.max(4);
    }
    pace.is_still = pace.owed < 2;
    let has_time_left = pace.thought - pace.began < THINKING / 2;
    let only_awaits = trainer.engine().is_awaited() && has_time_left;
    if trainer.is_busy() && !only_awaits {
        pace.keep_drawing();
    }
    if pace.owed > 0 {
        pace.owed -= 1;
        redraw.write(RequestRedraw);
    }
    let mut sleep = trainer.next_wake().map_or(IDLE_SLEEP_MS, |wait| wait + WAKE_LATE_MS);
    if only_awaits && trainer.is_busy() {
        sleep = sleep.min(AWAITING_SLEEP_MS);
    }
    let mode = UpdateMode::reactive_low_power(Duration::from_millis(sleep.unsigned_abs()));
    if settings.focused_mode != mode {
        *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
    if pace.logs {
        eprintln!(
            "frame {} {}",
            pace.thought.duration_since(pace.began).as_micros(),
            pace.thought.elapsed().as_micros()
        );
    }
}
