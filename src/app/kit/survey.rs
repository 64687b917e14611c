//! What a frame has drawn and where, for the layout tests.

use crate::i18n::Msg;
use bevy_egui::egui::{LayerId, Rect, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WidgetKind {
    Control { enabled: bool },
    Text { is_cut: bool },
    Picture,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub kind: WidgetKind,
    pub name: String,
    pub rect: Rect,
    pub clip: Rect,
    pub layer: LayerId,
    /// How many scroll areas it lies in.
    pub depth: usize,
    /// The innermost region that it lies in.
    pub pane: Option<Msg>,
    pub scrolls_sideways: bool,
}

#[derive(Default)]
pub struct Survey {
    pub things: Vec<Widget>,
    pub depth: usize,
    pub pane: Option<Msg>,
    pub scrolls_sideways: bool,
}

impl Survey {
    pub fn add(&mut self, ui: &Ui, kind: WidgetKind, name: &str, rect: Rect) {
        let clip = ui.clip_rect();
        let layer = ui.layer_id();
        let Survey { depth, pane, scrolls_sideways, .. } = *self;
        self.things.push(Widget { kind, name: name.to_owned(), rect, clip, layer, depth, pane, scrolls_sideways });
    }
}
