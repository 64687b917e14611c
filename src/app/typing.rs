//! Key presses as egui's events. bevy_egui's own way gives every key the modifiers of the frame's end, which loses a
//! quick Ctrl+Z on a slow computer, and passes a paste off as typing.

use super::FramePhase;
use super::pace::Pace;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Event};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiGlobalSettings, EguiInput};
use std::collections::VecDeque;

#[derive(Default)]
struct Keyboard {
    held: ModifierKeysState,
    waiting: VecDeque<Event>,
}

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(Update, pass_keys.in_set(FramePhase::Think));
}

fn pass_keys(
    mut events: MessageReader<WindowEvent>,
    mut keyboard: Local<Keyboard>,
    mut input: Single<&mut EguiInput>,
    mut pace: ResMut<Pace>,
    #[cfg(not(target_arch = "wasm32"))] mut clipboard: ResMut<bevy_egui::EguiClipboard>,
) {
    #[cfg(not(target_arch = "wasm32"))]
    let pasted = &mut || clipboard.get_text();
    // A browser sends what is pasted by itself.
    #[cfg(target_arch = "wasm32")]
    let pasted = &mut || None;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => keyboard.hear(key, pasted),
            WindowEvent::WindowFocused(focus) if !focus.focused => keyboard.held = default(),
            _ => {}
        }
    }
    // Enter gets a frame to itself, so the text before it is in its box, and the text after it starts the next move.
    let is_enter = |event: &Event| matches!(event, Event::Key { key: egui::Key::Enter, pressed: true, .. });
    let count = keyboard.waiting.iter().position(is_enter).map_or(keyboard.waiting.len(), |at| at.max(1));
    input.events.extend(keyboard.waiting.drain(..count));
    if count > 0 {
        pace.keep_drawing();
    }
}

impl Keyboard {
    fn hear(&mut self, input: &KeyboardInput, pasted: &mut dyn FnMut() -> Option<String>) {
        let pressed = input.state.is_pressed();
        let writes = self.held.text_input_is_allowed();
        match &input.logical_key {
            Key::Shift => self.held.shift = pressed,
            Key::Control => self.held.ctrl = pressed,
            Key::Alt => self.held.alt = pressed,
            Key::Super | Key::Meta => self.held.win = pressed,
            Key::Space if pressed && writes => self.waiting.push_back(Event::Text(" ".to_owned())),
            Key::Character(text) if pressed && writes && !text.contains(char::is_control) => {
                self.waiting.push_back(Event::Text(text.to_string()))
            }
            _ => {}
        }
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let modifiers = self.held.to_egui_modifiers();
        let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { return };
        self.waiting.push_back(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        if pressed && modifiers.command {
            match key {
                egui::Key::C => self.waiting.push_back(Event::Copy),
                egui::Key::X => self.waiting.push_back(Event::Cut),
                egui::Key::V => self.waiting.extend(pasted().map(Event::Paste)),
                _ => {}
            }
        }
    }
}
