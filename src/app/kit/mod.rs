//! What every screen is drawn with. A screen gets a [`Cx`]: the trainer to read, and a way to send orders.

mod controls;
mod icons;
mod panes;
mod rows;
#[cfg(test)]
pub mod survey;
mod text;

pub use controls::Button;
pub use icons::Icon;
pub use rows::{Row, Trail};
pub use text::Style;

use super::order::Order;
use super::stage::Slot;
use super::taps::Taps;
use super::theme::Palette;
use crate::i18n::{Msg, Texts};
use crate::trainer::{FilePurpose, Trainer};
use bevy::prelude::{MessageWriter, NonSend};
use bevy_egui::egui::{self, Id, LayerId, Rect, Ui, UiBuilder};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

/// What the desktop or the browser has said of itself.
#[derive(Clone, Copy, Default)]
pub struct Host {
    /// It is worked by touch, so no keyboard should spring up unasked.
    pub touched: bool,
    pub is_browser: bool,
    /// It may clear its storage.
    pub is_fragile: bool,
    pub can_install: bool,
}

/// The state that a frame's drawing shares, none of which is the trainer's.
pub struct UiState {
    pub ctx: egui::Context,
    pub window: Rect,
    pub palette: Palette,
    /// The text size, 1 being normal.
    pub scale: f32,
    pub bold_characters: HashSet<char>,
    pub host: Host,
    /// The screen was not on show in the last frame.
    pub has_arrived: bool,
    pub has_dialog: bool,
    /// The box for typed moves has been asked for.
    pub keyboard: bool,
    /// Enter was pressed with nothing typed. The main button takes it.
    pub entered: Cell<bool>,
    pub typed: RefCell<String>,
    pub taps: Cell<Taps>,
    pub slots: RefCell<Vec<Slot>>,
    /// Where this frame's controls ask for a file. WebKit opens a picker only within the tap, so the page must know.
    pub pickers: RefCell<Vec<(Rect, FilePurpose)>>,
    /// What a screen reader should know of this frame, in order.
    pub speech: RefCell<Vec<String>>,
    /// Where notices go.
    pub body: Cell<Rect>,
    pictures: RefCell<HashMap<Id, egui::TextureHandle>>,
    #[cfg(test)]
    pub survey: RefCell<survey::Survey>,
}

impl Default for UiState {
    fn default() -> UiState {
        UiState {
            ctx: egui::Context::default(),
            window: Rect::ZERO,
            palette: Palette::of(Default::default()),
            scale: 1.0,
            bold_characters: HashSet::new(),
            host: Host::default(),
            has_arrived: true,
            has_dialog: false,
            keyboard: false,
            entered: Cell::new(false),
            typed: RefCell::default(),
            taps: Cell::default(),
            slots: RefCell::default(),
            pickers: RefCell::default(),
            speech: RefCell::default(),
            body: Cell::new(Rect::ZERO),
            pictures: RefCell::default(),
            #[cfg(test)]
            survey: RefCell::default(),
        }
    }
}

pub struct Cx<'a> {
    pub trainer: &'a Trainer,
    pub t: &'a Texts,
    ui_state: &'a UiState,
    orders: RefCell<Vec<Order>>,
}

impl std::ops::Deref for Cx<'_> {
    type Target = UiState;

    fn deref(&self) -> &UiState {
        self.ui_state
    }
}

/// The system that runs `draw` and sends its orders.
pub fn drawing(draw: fn(&Cx)) -> impl Fn(NonSend<Trainer>, NonSend<UiState>, MessageWriter<Order>) {
    move |trainer, ui_state, mut orders| {
        orders.write_batch(Cx::run(&trainer, &ui_state, draw));
    }
}

impl Cx<'_> {
    pub fn run(trainer: &Trainer, ui_state: &UiState, draw: impl FnOnce(&Cx)) -> Vec<Order> {
        let cx = Cx { trainer, t: trainer.texts(), ui_state, orders: RefCell::default() };
        draw(&cx);
        cx.orders.into_inner()
    }

    /// For what has nothing to press, and so sends nothing.
    pub fn measure<R>(trainer: &Trainer, ui_state: &UiState, draw: impl FnOnce(&Cx) -> R) -> R {
        draw(&Cx { trainer, t: trainer.texts(), ui_state, orders: RefCell::default() })
    }

    pub fn send(&self, order: impl Into<Order>) {
        self.orders.borrow_mut().push(order.into());
    }

    /// Ahead of the orders sent so far, one of which may open another dialog.
    pub fn send_first(&self, order: Order) {
        self.orders.borrow_mut().insert(0, order);
    }

    pub fn say(&self, msg: Msg) -> String {
        self.t.get(msg)
    }

    pub fn announce(&self, text: impl Into<String>) {
        self.speech.borrow_mut().push(text.into());
    }

    /// The window's ground, for a screen to draw on.
    pub fn ground(&self) -> Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(self.window);
        Ui::new(self.ctx.clone(), Id::new(self.trainer.screen()), builder)
    }

    /// Works on something that a screen remembers from frame to frame.
    pub fn remember<T: Clone + Default + Send + Sync + 'static, R>(
        &self,
        name: &str,
        work: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut value: T = self.ctx.data_mut(|data| data.remove_temp(Id::new(name))).unwrap_or_default();
        let result = work(&mut value);
        self.ctx.data_mut(|data| data.insert_temp(Id::new(name), value));
        result
    }
}
