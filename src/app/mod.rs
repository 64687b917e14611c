//! The window. Each frame the trainer moves on, orders are carried out, the screen on show is drawn with egui, and the
//! board entities follow the views that it laid out.
//!
//! Uses point one way: `screens` and `dialogs`, to `parts` and `chrome`, to `kit`, to `layout`, `theme` and `order`.

mod boards;
mod bridge;
mod chrome;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod dialogs;
mod fonts;
mod frame;
#[cfg(target_os = "linux")]
mod graphics;
mod keys;
mod kit;
mod layout;
mod online;
mod order;
mod pace;
mod parts;
#[cfg(not(target_arch = "wasm32"))]
mod quitting;
mod screens;
#[cfg(not(target_arch = "wasm32"))]
mod sign_in;
#[cfg(feature = "sound")]
mod sound;
mod stage;
mod taps;
#[cfg(test)]
mod tests;
mod theme;
mod typing;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(target_arch = "wasm32")]
pub use web::run_in_page;

#[cfg(not(target_arch = "wasm32"))]
use crate::i18n::Msg;
use crate::trainer::{Destination, SystemCommand, Trainer};
use bevy::prelude::*;
use bevy::window::{WindowResizeConstraints, WindowResolution};

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FramePhase {
    Think,
    /// The window, the page and the keyboard give their input.
    Listen,
    Input,
    Screen,
    Dialog,
    Output,
    Boards,
    Pace,
}

/// The error is a message that says what is missing, with the system's own words.
#[cfg(not(target_arch = "wasm32"))]
pub fn run(trainer: Trainer, target: Destination) -> Result<(), (Msg, String)> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err((Msg::NoDisplay, "DISPLAY".to_owned()));
    }
    match crate::contain::catch_panic(|| build(trainer, &target).run()).map_err(|message| explain_panic(&message))? {
        AppExit::Success => Ok(()),
        AppExit::Error(code) => Err((Msg::NoGraphics, code.to_string())),
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn explain_panic(message: &str) -> (Msg, String) {
    let is_about_graphics = ["GPU", "adapter", "Device", "surface", "wgpu"].iter().any(|word| message.contains(word));
    let key = if is_about_graphics { Msg::NoGraphics } else { Msg::NoDisplay };
    // The crates' messages quote their own source files before they come to the cause.
    let cause = message.rsplit("error: ").next().unwrap_or_default().lines().next().unwrap_or_default();
    (key, cause.chars().take(160).collect())
}

/// All that needs no real window.
fn add_interface(app: &mut App, mut trainer: Trainer, target: &Destination) {
    use FramePhase::*;
    trainer.act(SystemCommand::Arrive(target.clone()));
    app.insert_non_send(trainer)
        .configure_sets(Update, (Think, Listen, Input, Screen, Dialog, Output, Boards, Pace).chain())
        .add_plugins((frame::plugin, screens::plugin, dialogs::plugin));
}

fn build(trainer: Trainer, target: &Destination) -> App {
    let window = Window {
        title: "XingHua 兴化象棋".to_owned(),
        name: Some("xinghua".to_owned()),
        resolution: WindowResolution::new(1280, 800),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 320.0, ..default() },
        canvas: Some("#xinghua".to_owned()),
        fit_canvas_to_parent: true,
        // The page decides which keys the browser keeps.
        prevent_default_event_handling: false,
        ..default()
    };
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    let plugins = DefaultPlugins.set(windows);
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.set(bevy::log::LogPlugin {
        level: bevy::log::Level::ERROR,
        filter: "wgpu=off".to_owned(),
        ..default()
    });
    #[cfg(target_os = "linux")]
    let plugins = graphics::with_fallback(plugins);
    let mut app = App::new();
    app.add_plugins((plugins, bevy_egui::EguiPlugin::default()));
    add_interface(&mut app, trainer, target);
    app.add_plugins((bridge::plugin, pace::plugin, typing::plugin, boards::plugin, online::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins((desktop::plugin, quitting::plugin, sign_in::plugin));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(web::plugin);
    app
}
