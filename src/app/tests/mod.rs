//! The whole interface without a window: the same plugins, fed egui's input by hand.

mod contents;
mod journey;
mod layout;
mod scenes;
mod touch;

use super::frame::{EguiPass, Shell};
use super::kit::UiState;
use super::kit::survey::{Widget, WidgetKind};
use super::order::{Dialog, Order};
use crate::learner::{Language, Settings};
use crate::trainer::tests::World;
use crate::trainer::{Command, Destination, Screen, Trainer};
use bevy::prelude::App;
use bevy_egui::egui::{self, Event, Pos2, Rect, Vec2, vec2};

struct Rig {
    app: App,
    world: World,
    size: Vec2,
    time: f64,
    output: egui::FullOutput,
}

impl Rig {
    fn new(language: Language) -> Rig {
        let world = World::new();
        let mut app = App::new();
        let mut trainer = world.start();
        trainer.act(Command::Settings(Box::new(Settings {
            language: Some(language),
            welcomed: true,
            ..Settings::default()
        })));
        // It has been welcomed already.
        trainer.take_effects();
        super::add_interface(&mut app, trainer, &Destination::Resume);
        let mut rig = Rig { app, world, size: vec2(390.0, 664.0), time: 0.0, output: Default::default() };
        rig.ui_state().ctx.enable_accesskit();
        rig.rest();
        rig
    }

    fn trainer(&mut self) -> &mut Trainer {
        self.app.world_mut().non_send_mut::<Trainer>().into_inner()
    }

    fn ui_state(&mut self) -> &mut UiState {
        self.app.world_mut().non_send_mut::<UiState>().into_inner()
    }

    fn dialog(&self) -> Option<&Dialog> {
        self.app.world().resource::<Shell>().dialog.as_ref()
    }

    fn frame(&mut self, seconds: f64, events: Vec<Event>) {
        self.time += seconds;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = egui::RawInput { screen_rect, time: Some(self.time), events, ..Default::default() };
        self.app.world_mut().resource_mut::<EguiPass>().input = input;
        self.app.update();
        self.output = self.app.world_mut().resource_mut::<EguiPass>().output.take().unwrap();
        self.output.textures_delta.clear();
    }

    /// Long enough for a sheet to be measured and shown.
    fn draw(&mut self) {
        for _ in 0..4 {
            self.frame(0.016, Vec::new());
        }
    }

    /// Lets every search end, and a second pass.
    fn rest(&mut self) {
        self.frame(0.016, Vec::new());
        self.trainer().settle();
        self.draw();
        self.time += 1.0;
    }

    fn send(&mut self, order: impl Into<Order>) {
        self.app.world_mut().write_message(order.into());
        self.rest();
    }

    /// Of the layer that is on top.
    fn things(&mut self) -> Vec<Widget> {
        let mut things = self.ui_state().survey.get_mut().things.clone();
        let has_dialog = self.ui_state().has_dialog;
        things.retain(|thing| !has_dialog || thing.layer.order >= egui::Order::Foreground);
        things
    }

    fn control(&mut self, name: &str) -> Rect {
        let things = self.things();
        let found = things
            .iter()
            .rfind(|thing| matches!(thing.kind, WidgetKind::Control { .. }) && thing.name.starts_with(name));
        let Some(control) = found else {
            let names: Vec<_> = things.iter().map(|thing| &thing.name).collect();
            panic!("no control {name} among {names:?}");
        };
        control.rect
    }

    fn shows(&mut self, text: &str) -> bool {
        self.things().iter().any(|thing| thing.name.replace('\n', " ").contains(text))
    }

    fn tap_at(&mut self, pos: Pos2) {
        for pressed in [true, false] {
            let button = Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            };
            self.frame(0.04, vec![Event::PointerMoved(pos), button]);
        }
    }

    fn tap(&mut self, name: &str) {
        let at = self.control(name).center();
        self.tap_at(at);
        self.rest();
    }

    fn double_tap(&mut self, name: &str) {
        let at = self.control(name).center();
        self.tap_at(at);
        self.draw();
        self.tap_at(at);
        self.rest();
    }

    fn key(&mut self, modifiers: egui::Modifiers, key: egui::Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(0.016, vec![event(true), event(false)]);
        self.rest();
    }

    fn enter(&mut self, text: &str) {
        self.frame(0.016, vec![Event::Text(text.into())]);
        self.key(egui::Modifiers::NONE, egui::Key::Enter);
    }

    fn screen(&mut self) -> Screen {
        self.trainer().screen()
    }
}
