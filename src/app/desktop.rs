//! The desktop around the window: files, the clipboard, screen readers and the icon. No dialog ever holds up a frame.

use super::FramePhase;
use super::frame::EguiPass;
use super::order::{Dialog, Order, PlatformRequest};
use super::pace::{Mail, Pace, Post};
use super::quitting::QuitAnyway;
use super::sign_in::SignIn;
use crate::disk::write_whole;
use crate::i18n::{Msg, Texts, say};
use crate::trainer::{Command, FilePurpose, IncomingFile, SystemCommand, Trainer, lesson_stamps};
use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::WindowCreated;
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::{EguiClipboard, egui};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const ICON_SIZE: u32 = 64;

enum DialogResult {
    Picked(FilePurpose, PathBuf),
    Saved(PathBuf, std::io::Result<()>),
    /// The system has no dialog for files.
    NoDialog,
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<DialogResult>>().add_systems(Startup, (watch_lessons, wake_on_answers));
    app.add_systems(Update, (set_icon, watch_screen_readers).run_if(on_message::<WindowCreated>));
    app.add_systems(Update, (take_files, pass_actions).in_set(FramePhase::Think));
    app.add_systems(Update, serve.in_set(FramePhase::Boards));
    app.add_systems(PreUpdate, notice_minimising);
}

fn wake_on_answers(trainer: NonSend<Trainer>, post: Post) {
    if let Some(alarm) = trainer.engine().alarm() {
        alarm.set(post.waker());
    }
}

/// Not every system reports a minimised window as hidden. It only matters while a clock runs.
fn notice_minimising(mut trainer: NonSendMut<Trainer>, mut was_minimised: Local<bool>) {
    if !*was_minimised && !trainer.has_running_clock() {
        return;
    }
    let is_minimised = bevy::winit::WINIT_WINDOWS
        .with_borrow(|open| open.windows.values().any(|window| window.is_minimized() == Some(true)));
    if is_minimised != *was_minimised {
        *was_minimised = is_minimised;
        trainer.act(SystemCommand::Hidden(is_minimised));
    }
}

fn set_icon(_: bevy::ecs::system::NonSendMarker) {
    let pixels = super::boards::straight_pixels(&crate::art::emblem(ICON_SIZE));
    let icon = winit::window::Icon::from_rgba(pixels, ICON_SIZE, ICON_SIZE).ok();
    bevy::winit::WINIT_WINDOWS.with_borrow(|open| {
        for window in open.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

fn serve(
    mut requests: ResMut<Messages<PlatformRequest>>,
    (trainer, mail): (NonSend<Trainer>, NonSend<Mail<DialogResult>>),
    (mut clipboard, mut pace, post): (ResMut<EguiClipboard>, ResMut<Pace>, Post),
    (mut orders, mut sign_in, mut quit): (MessageWriter<Order>, MessageWriter<SignIn>, MessageWriter<QuitAnyway>),
) {
    for request in requests.drain() {
        pace.keep_drawing();
        // macOS wants a dialog made on the main thread; any thread may wait for it.
        let dialog = rfd::AsyncFileDialog::new();
        let asked = Instant::now();
        let deliver = post.to(&mail);
        // rfd reports a missing dialog as a cancelled one. Nobody cancels this fast.
        let unanswered = move || (asked.elapsed().as_millis() < 400).then_some(DialogResult::NoDialog);
        match request {
            PlatformRequest::Pick(purpose) => {
                let chosen = dialog.pick_file();
                let picked = move |file: rfd::FileHandle| DialogResult::Picked(purpose, file.path().to_owned());
                std::thread::spawn(move || block_on(chosen).map(picked).or_else(unanswered).map(deliver));
            }
            PlatformRequest::Save(name, bytes) | PlatformRequest::Share(name, bytes) => {
                let ending = name.rsplit('.').next().unwrap_or_default();
                let chosen = dialog.set_file_name(&name).add_filter(ending, &[ending]).save_file();
                let saved = move |file: rfd::FileHandle| {
                    let path = with_ending(file.path(), &name);
                    DialogResult::Saved(path.clone(), write_whole(&path, &bytes))
                };
                std::thread::spawn(move || block_on(chosen).map(saved).or_else(unanswered).map(deliver));
            }
            PlatformRequest::Copy(text) => {
                clipboard.set_text(&text);
                orders.write(Command::Tell(trainer.texts().get(Msg::Copied)).into());
            }
            PlatformRequest::SignIn => {
                sign_in.write(SignIn);
            }
            PlatformRequest::OpenPage(page) => super::sign_in::visit(page, trainer.texts(), &mut orders),
            PlatformRequest::Quit => {
                quit.write(QuitAnyway);
            }
            PlatformRequest::Paste(hint) => {
                let order: Order = match clipboard.get_text() {
                    Some(text) if !text.trim().is_empty() => Command::Paste(text).into(),
                    _ => Dialog::Paste(hint, String::new()).into(),
                };
                orders.write(order);
            }
            PlatformRequest::Visit(_) | PlatformRequest::Install => {}
        }
    }
}

/// A name typed with no ending gets that of the `suggested` one, unless that would replace a file unasked.
fn with_ending(path: &Path, suggested: &str) -> PathBuf {
    let whole = path.with_extension(Path::new(suggested).extension().unwrap_or_default());
    if path.extension().is_none() && !path.exists() && !whole.exists() { whole } else { path.to_owned() }
}

fn failure(t: &Texts, path: &Path, error: &std::io::Error) -> Command {
    Command::Tell(say!(t, Msg::FaultAt, place = path.display().to_string(), cause = error.to_string()))
}

fn take_files(
    trainer: NonSend<Trainer>,
    mail: NonSend<Mail<DialogResult>>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut orders: MessageWriter<Order>,
) {
    let t = trainer.texts();
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(DialogResult::Picked(FilePurpose::Any, path_buf.clone())),
        _ => None,
    });
    for outcome in mail.take().chain(dropped) {
        let command = match outcome {
            DialogResult::Picked(purpose, path) => {
                orders.write(Order::Close);
                match IncomingFile::open(&path) {
                    Ok(file) => Command::File(purpose, file),
                    Err(error) => failure(t, &path, &error),
                }
            }
            DialogResult::Saved(path, Ok(())) => {
                Command::Tell(say!(t, Msg::FileSaved, file = path.display().to_string()))
            }
            DialogResult::Saved(path, Err(error)) => failure(t, &path, &error),
            DialogResult::NoDialog => Command::Tell(t.get(Msg::NoFileDialog)),
        };
        orders.write(command.into());
    }
}

/// bevy_egui shows a screen reader the controls, but does not pass on what it asks of them.
fn pass_actions(mut actions: MessageReader<ActionRequest>, mut pass: ResMut<EguiPass>) {
    pass.input.events.extend(actions.read().map(|action| egui::Event::AccessKitActionRequest(action.0.clone())));
}

/// Bevy queues a screen reader's requests without waking the window.
fn watch_screen_readers(handlers: Res<WinitActionRequestHandlers>, requested: Res<AccessibilityRequested>, post: Post) {
    let queues = handlers.values().cloned().collect::<Vec<_>>();
    let requested = requested.clone();
    let wake = post.waker();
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
    let folders = trainer.lesson_folders();
    let wake = post.waker();
    if folders.is_empty() {
        return;
    }
    std::thread::spawn(move || {
        let mut last = lesson_stamps(&folders);
        loop {
            std::thread::sleep(Duration::from_millis(450));
            let stamp = lesson_stamps(&folders);
            if stamp != last {
                last = stamp;
                wake();
                // The trainer looks at most every 400 ms, and may just have done so.
                std::thread::sleep(Duration::from_millis(450));
                wake();
            }
        }
    });
}
