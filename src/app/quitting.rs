//! Closing the desktop's window. What cannot be saved is asked about, and Lichess gets a moment to hear a farewell.

use super::FramePhase;
use super::order::{Dialog, Order};
use super::pace::Pace;
use crate::trainer::{LichessCommand, SystemCommand, Trainer};
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use std::time::{Duration, Instant};

const FAREWELL: Duration = Duration::from_secs(2);

/// Sent when the learner quits although something is not saved.
#[derive(Message)]
pub struct QuitAnyway;

pub fn plugin(app: &mut App) {
    app.add_message::<QuitAnyway>().add_systems(Update, quit.in_set(FramePhase::Listen));
    app.add_systems(Last, leave.run_if(on_message::<AppExit>));
}

fn quit(
    mut trainer: NonSendMut<Trainer>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut insistence: MessageReader<QuitAnyway>,
    mut orders: MessageWriter<Order>,
    mut exit: MessageWriter<AppExit>,
    mut pace: ResMut<Pace>,
    mut quitting_since: Local<Option<Instant>>,
) {
    let mut quits = insistence.read().count() > 0;
    if close_requests.read().count() > 0 {
        if trainer.try_act(SystemCommand::SaveAll).is_ok() {
            quits = true;
        } else {
            orders.write(Dialog::QuitUnsaved.into());
        }
    }
    if quits && quitting_since.is_none() {
        trainer.act(LichessCommand::Part);
        *quitting_since = Some(Instant::now());
    }
    if let Some(since) = *quitting_since {
        pace.keep_drawing();
        if !trainer.games().lichess().is_parting() || since.elapsed() > FAREWELL {
            exit.write(AppExit::Success);
        }
    }
}

/// Also when Ctrl+C ends the program.
fn leave(mut trainer: NonSendMut<Trainer>) {
    trainer.act(SystemCommand::Quit);
}
