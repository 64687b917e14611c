//! The rows of a list: a whole line to press, with perhaps an icon, a detail and something at its end.

use super::{Button, Cx, Icon, Style};
use crate::activity::Tone;
use crate::app::order::Order;
use crate::i18n::Msg;
use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

/// What ends a row.
pub enum Trail {
    Nothing,
    Onward,
    Icon(Icon, Color32),
    Words(String, Style),
    Switch(bool),
}

pub struct Row {
    pub icon: Option<Icon>,
    pub title: String,
    pub detail: String,
    pub trail: Trail,
    pub is_lit: bool,
    pub is_done: bool,
    pub enabled: bool,
}

impl Row {
    pub fn new(title: String) -> Row {
        Row {
            icon: None,
            title,
            detail: String::new(),
            trail: Trail::Nothing,
            is_lit: false,
            is_done: false,
            enabled: true,
        }
    }

    /// One that leads somewhere.
    pub fn link(icon: Icon, title: String) -> Row {
        Row { icon: Some(icon), trail: Trail::Onward, ..Row::new(title) }
    }

    pub fn detail(self, detail: String) -> Row {
        Row { detail, ..self }
    }

    /// The control that a screen reader is shown, named by all the row's words.
    fn button(&self, title: &str) -> Button {
        let mut parts = vec![title, self.detail.as_str()];
        if let Trail::Words(words, _) = &self.trail {
            parts.push(words.as_str());
        }
        parts.retain(|part| !part.is_empty());
        let button = Button::plain(parts.join(", ")).enabled(self.enabled);
        match self.trail {
            Trail::Switch(on) => button.chosen(on),
            _ => button,
        }
    }
}

impl Cx<'_> {
    /// As tall as its words need. Returns whether it was pressed.
    pub fn row(&self, ui: &mut Ui, row: Row) -> bool {
        let has_icon = row.icon.is_some();
        let width = ui.available_width();
        let indent = if has_icon { 62.0 } else { 14.0 };
        let trail_width = match &row.trail {
            Trail::Nothing => 0.0,
            Trail::Onward | Trail::Icon(..) => 26.0,
            Trail::Words(words, style) => (self.width_of(words, *style) + 8.0).min(width * 0.3),
            Trail::Switch(_) => 52.0,
        };
        let style = if has_icon { Style::STRONG } else { Style::BODY };
        let style = if row.enabled { style } else { style.coloured(self.palette.muted) };
        let title = row.title.replace(char::is_control, " ");
        let text_width = width - indent - trail_width - 14.0;
        let title_height = self.height_of(&title, style, text_width);
        let detail_height = self.height_of(&row.detail, Style::ASIDE, text_width);
        let text_height = title_height + detail_height;
        let rect = self.strip(ui, (text_height + 16.0).max(if has_icon { 56.0 } else { 48.0 }));

        let (response, is_pressed) = self.control(ui, rect, &row.button(&title));
        let face = rect.shrink2(vec2(4.0, 1.0));
        ui.painter().rect_filled(face, 12, if row.is_lit { self.palette.chosen } else { Color32::TRANSPARENT });
        self.glow(ui, &response, face, 12.0);
        if let Some(icon) = row.icon {
            let place = Rect::from_center_size(pos2(rect.min.x + 33.0, rect.center().y), Vec2::splat(38.0));
            self.badge(ui, place, icon, row.is_done);
        }
        let top = pos2(rect.min.x + indent, rect.center().y - text_height / 2.0);
        self.put(ui, top, self.galley(&title, style, text_width));
        if !row.detail.is_empty() {
            self.put(ui, top + vec2(0.0, title_height), self.galley(&row.detail, Style::ASIDE, text_width));
        }
        self.trail(ui, rect.with_min_x(rect.max.x - trail_width - 10.0).with_max_x(rect.max.x - 14.0), row.trail);
        is_pressed
    }

    /// A row that sends an order.
    pub fn link(&self, ui: &mut Ui, row: Row, order: impl Into<Order>) {
        let order = order.into();
        let top = ui.cursor().min;
        let is_pressed = self.row(ui, row);
        self.note_picker(ui, Rect::from_min_max(top, pos2(ui.max_rect().max.x, ui.min_rect().max.y)), &order);
        if is_pressed {
            self.send(order);
        }
    }

    pub fn switch(&self, ui: &mut Ui, key: Msg, on: bool) -> bool {
        self.row(ui, Row { trail: Trail::Switch(on), ..Row::new(self.say(key)) })
    }

    fn badge(&self, ui: &Ui, rect: Rect, icon: Icon, is_done: bool) {
        if icon.is_picture() && !is_done {
            self.icon(ui, rect.expand(2.0), icon, Color32::WHITE);
        } else if is_done {
            ui.painter().rect_filled(rect, 10, self.palette.tint(Tone::Good));
            self.icon(ui, rect.shrink(8.0), Icon::Tick, self.palette.green);
        } else {
            ui.painter().rect_filled(rect, 10, self.palette.chosen);
            self.icon(ui, rect.shrink(8.0), icon, self.palette.accent);
        }
    }

    fn trail(&self, ui: &Ui, rect: Rect, trail: Trail) {
        let end = |size: Vec2| Align2::RIGHT_CENTER.align_size_within_rect(size, rect);
        match trail {
            Trail::Nothing => {}
            Trail::Onward => self.icon(ui, end(Vec2::splat(16.0)), Icon::Right, self.palette.faint),
            Trail::Icon(icon, colour) => self.icon(ui, end(Vec2::splat(20.0)), icon, colour),
            Trail::Words(words, style) => self.fit(ui, rect, Align2::RIGHT_CENTER, &words, style),
            Trail::Switch(on) => {
                let track = end(vec2(44.0, 26.0));
                let knob = track.center() + vec2(if on { 9.0 } else { -9.0 }, 0.0);
                ui.painter().rect_filled(track, 13, if on { self.palette.green } else { self.palette.line });
                ui.painter().circle_filled(knob, 10.0, Color32::WHITE);
            }
        }
    }
}
