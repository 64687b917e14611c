//! The desktop around the window: files, the clipboard, screen readers and the icon. No dialog ever holds up a frame.

use super::Phase;
use super::frame::Pass;
use super::order::{Dialog, Order, Request};
use super::pace::{Mail, Pace, Post};
use super::quitting::QuitAnyway;
use super::sign_in::SignIn;
use crate::disk::write_whole;
use crate::i18n::{Texts, say};
use crate::trainer::{Command, Incoming, Purpose, Trainer, lesson_stamp};
use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::WindowCreated;
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::{EguiClipboard, egui};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

enum Outcome {
    Picked(Purpose, PathBuf),
    Saved(PathBuf, std::io::Result<()>),
    /// The system has no dialog for files.
    NoDialog,
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Outcome>>().add_systems(Startup, watch_lessons);
    app.add_systems(Update, (set_icon, watch_screen_readers).run_if(on_message::<WindowCreated>));
    app.add_systems(Update, (take_files, pass_actions).in_set(Phase::Think));
    app.add_systems(Update, serve.in_set(Phase::Boards));
    app.add_systems(PreUpdate, notice_minimising);
}

/// Not every system reports a minimised window as hidden. It only matters while a clock runs.
fn notice_minimising(mut trainer: NonSendMut<Trainer>, mut was_minimised: Local<bool>) {
    if !*was_minimised && !trainer.has_running_clock() {
        return;
    }
    let is_minimised = bevy::winit::WINIT_WINDOWS
        .with_borrow(|open| open.windows.values().any(|window| window.is_minimized() == Some(true)));
    if std::mem::replace(&mut *was_minimised, is_minimised) != is_minimised {
        trainer.set_hidden(is_minimised);
    }
}

fn set_icon(_: bevy::ecs::system::NonSendMarker) {
    let icon = winit::window::Icon::from_rgba(super::boards::straight_pixels(&crate::art::emblem(64)), 64, 64).ok();
    bevy::winit::WINIT_WINDOWS.with_borrow(|open| {
        for window in open.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

fn serve(
    mut requests: ResMut<Messages<Request>>,
    (trainer, mail): (NonSend<Trainer>, NonSend<Mail<Outcome>>),
    (mut clipboard, mut pace, post): (ResMut<EguiClipboard>, ResMut<Pace>, Post),
    (mut orders, mut sign_in, mut quit): (MessageWriter<Order>, MessageWriter<SignIn>, MessageWriter<QuitAnyway>),
) {
    for request in requests.drain() {
        pace.keep_drawing();
        // macOS wants a dialog made on the main thread; any thread may wait for it.
        let (dialog, asked, deliver) = (rfd::AsyncFileDialog::new(), Instant::now(), post.to(&mail));
        // rfd reports a missing dialog as a cancelled one. Nobody cancels this fast.
        let unanswered = move || (asked.elapsed().as_millis() < 400).then_some(Outcome::NoDialog);
        match request {
            Request::Pick(purpose) => {
                let chosen = dialog.pick_file();
                let picked = move |file: rfd::FileHandle| Outcome::Picked(purpose, file.path().to_owned());
                std::thread::spawn(move || block_on(chosen).map(picked).or_else(unanswered).map(deliver));
            }
            Request::Save(name, bytes) | Request::Share(name, bytes) => {
                let ending = name.rsplit('.').next().unwrap_or_default();
                let chosen = dialog.set_file_name(&name).add_filter(ending, &[ending]).save_file();
                let saved = move |file: rfd::FileHandle| {
                    let path = with_ending(file.path(), &name);
                    Outcome::Saved(path.clone(), write_whole(&path, &bytes))
                };
                std::thread::spawn(move || block_on(chosen).map(saved).or_else(unanswered).map(deliver));
            }
            Request::Copy(text) => {
                clipboard.set_text(&text);
                orders.write(Command::Tell(trainer.texts().get("copied")).into());
            }
            Request::SignIn => _ = sign_in.write(SignIn),
            Request::Quit => _ = quit.write(QuitAnyway),
            Request::Paste(hint) => {
                let text = clipboard.get_text().filter(|text| !text.trim().is_empty());
                orders
                    .write(text.map_or(Dialog::Paste(hint, String::new()).into(), |text| Command::Paste(text).into()));
            }
            Request::Visit(_) | Request::Install => {}
        }
    }
}

/// A name typed with no ending gets that of the `suggested` one, unless that would replace a file unasked.
fn with_ending(path: &Path, suggested: &str) -> PathBuf {
    let whole = path.with_extension(Path::new(suggested).extension().unwrap_or_default());
    if path.extension().is_none() && !path.exists() && !whole.exists() { whole } else { path.to_owned() }
}

fn failure(t: &Texts, path: &Path, error: &std::io::Error) -> Command {
    Command::Tell(say!(t, "fault-at", place = path.display().to_string(), cause = error.to_string()))
}

fn take_files(
    (trainer, mail): (NonSend<Trainer>, NonSend<Mail<Outcome>>),
    mut drops: MessageReader<FileDragAndDrop>,
    mut orders: MessageWriter<Order>,
) {
    let t = trainer.texts();
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Outcome::Picked(Purpose::Any, path_buf.clone())),
        _ => None,
    });
    for outcome in mail.take().chain(dropped) {
        let command = match outcome {
            Outcome::Picked(purpose, path) => {
                orders.write(Order::Close);
                Incoming::open(&path)
                    .map_or_else(|error| failure(t, &path, &error), |file| Command::File(purpose, file))
            }
            Outcome::Saved(path, Ok(())) => Command::Tell(say!(t, "file-saved", file = path.display().to_string())),
            Outcome::Saved(path, Err(error)) => failure(t, &path, &error),
            Outcome::NoDialog => Command::Tell(t.get("no-file-dialog")),
        };
        orders.write(command.into());
    }
}

/// bevy_egui shows a screen reader the controls, but does not pass on what it asks of them.
fn pass_actions(mut actions: MessageReader<ActionRequest>, mut pass: ResMut<Pass>) {
    pass.input.events.extend(actions.read().map(|action| egui::Event::AccessKitActionRequest(action.0.clone())));
}

/// Bevy queues a screen reader's requests without waking the window.
fn watch_screen_readers(handlers: Res<WinitActionRequestHandlers>, requested: Res<AccessibilityRequested>, post: Post) {
    let (queues, requested, wake) = (handlers.values().cloned().collect::<Vec<_>>(), requested.clone(), post.waker());
    std::thread::spawn(move || {
        while !requested.get() {
            std::thread::sleep(Duration::from_millis(500));
        }
        wake();
        loop {
            std::thread::sleep(Duration::from_millis(50));
            if queues.iter().any(|queue| queue.lock().is_ok_and(|queue| !queue.is_empty())) {
                wake();
                std::thread::sleep(Duration::from_millis(50));
                // Bevy hands a request on at the end of a frame, for the next one.
                wake();
            }
        }
    });
}

/// Looking at a few files costs far less than drawing a frame to do it.
fn watch_lessons(trainer: NonSend<Trainer>, post: Post) {
    let (folders, wake) = (trainer.lesson_folders(), post.waker());
    if folders.is_empty() {
        return;
    }
    std::thread::spawn(move || {
        let mut last = lesson_stamp(&folders);
        loop {
            std::thread::sleep(Duration::from_millis(450));
            let stamp = lesson_stamp(&folders);
            if std::mem::replace(&mut last, stamp.clone()) != stamp {
                wake();
                // The trainer looks at most every 400 ms, and may just have done so.
                std::thread::sleep(Duration::from_millis(450));
                wake();
            }
        }
    });
}
