//! Buttons, chips and fields. Everything that can be pressed goes through [`Cx::control`].

use super::{Cx, Icon, Style};
use crate::app::layout::TOUCH;
use crate::app::order::{Order, PlatformRequest};
use crate::i18n::{Msg, say};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};

const LONGEST_NOTE: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ButtonStyle {
    /// The one that a learner most likely wants next.
    Main,
    Plain,
    /// It gives something up.
    Grave,
    /// An icon over its label.
    Tool(Icon),
    /// An icon alone.
    Sign(Icon),
    Chip,
    Bare,
}

pub struct Button {
    label: String,
    style: ButtonStyle,
    enabled: bool,
    /// `None` for a button that is no switch.
    chosen: Option<bool>,
    repeats: bool,
    ink: Option<Color32>,
    order: Option<Order>,
}

impl Button {
    fn new(label: String, style: ButtonStyle) -> Button {
        Button { label, style, enabled: true, chosen: None, repeats: false, ink: None, order: None }
    }

    /// Enter presses it too.
    pub fn main(label: String) -> Button {
        Button::new(label, ButtonStyle::Main)
    }

    pub fn plain(label: String) -> Button {
        Button::new(label, ButtonStyle::Plain)
    }

    pub fn grave(label: String) -> Button {
        Button::new(label, ButtonStyle::Grave)
    }

    pub fn tool(icon: Icon, label: String) -> Button {
        Button::new(label, ButtonStyle::Tool(icon))
    }

    pub fn sign(icon: Icon, label: String) -> Button {
        Button::new(label, ButtonStyle::Sign(icon))
    }

    pub fn chip(label: String) -> Button {
        Button::new(label, ButtonStyle::Chip)
    }

    /// Its words alone, until it is chosen.
    pub fn bare(label: String) -> Button {
        Button::new(label, ButtonStyle::Bare)
    }

    pub fn sends(self, order: impl Into<Order>) -> Button {
        Button { order: Some(order.into()), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Button {
        Button { enabled, ..self }
    }

    pub fn chosen(self, chosen: bool) -> Button {
        Button { chosen: Some(chosen), ..self }
    }

    /// Quick taps all count, since it only looks and never becomes anything else.
    pub fn repeating(self) -> Button {
        Button { repeats: true, ..self }
    }

    pub fn inked(self, ink: Option<Color32>) -> Button {
        Button { ink, ..self }
    }

    pub fn is_main(&self) -> bool {
        self.style == ButtonStyle::Main
    }
}

impl Cx<'_> {
    /// Makes `rect` something to press. Its identity includes its name, so a press that began on one meaning cannot
    /// end on another.
    pub fn control(&self, ui: &mut Ui, rect: Rect, button: &Button) -> (egui::Response, bool) {
        let Button { label, enabled, chosen, .. } = button;
        let id = ui.id().with((label, rect.min.x as i32, (rect.min.y - ui.min_rect().min.y) as i32));
        let response = ui.interact(rect, id, if *enabled { Sense::click() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo {
            selected: *chosen,
            ..WidgetInfo::labeled(WidgetType::Button, *enabled, label)
        });
        #[cfg(test)]
        self.survey.borrow_mut().add(ui, super::survey::WidgetKind::Control { enabled: *enabled }, label, rect);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let is_pressed = response.clicked() && (button.repeats || self.takes_tap(&response));
        (response, is_pressed)
    }

    /// Whether a click counts. If it does, a second tap on its heels will not.
    pub fn takes_tap(&self, response: &egui::Response) -> bool {
        let Some(at) = response.interact_pointer_pos() else { return true };
        let mut taps = self.taps.get();
        if taps.is_second_tap(at) {
            return false;
        }
        taps.guard(at, self.ctx.input(|input| input.time));
        self.taps.set(taps);
        true
    }

    /// Shows that a control is under the pointer, pressed, or has the keyboard.
    pub fn glow(&self, ui: &Ui, response: &egui::Response, rect: Rect, radius: f32) {
        if response.sense.senses_click() && (response.is_pointer_button_down_on() || response.hovered()) {
            let strength = if response.is_pointer_button_down_on() { 0.12 } else { 0.05 };
            ui.painter().rect_filled(rect, radius, self.palette.ink.gamma_multiply(strength));
        }
        if response.has_focus() {
            ui.painter().rect_stroke(rect, radius, (2.0, self.palette.ink), StrokeKind::Inside);
        }
    }

    /// Whether `ui` is the dialog if there is one, or else the screen.
    fn is_on_top(&self, ui: &Ui) -> bool {
        let is_screen = ui.layer_id() == egui::LayerId::background();
        if self.has_dialog { !is_screen } else { is_screen }
    }

    pub(super) fn note_picker(&self, ui: &Ui, rect: Rect, order: &Order) {
        let visible = rect.intersect(ui.clip_rect());
        if let Order::Outside(PlatformRequest::Pick(purpose)) = order
            && visible.is_positive()
            && self.is_on_top(ui)
        {
            self.pickers.borrow_mut().push((visible, *purpose));
        }
    }

    /// Draws a button in `rect`, and sends its order if it is pressed.
    pub fn button_at(&self, ui: &mut Ui, rect: Rect, button: Button) -> bool {
        let (response, is_clicked) = self.control(ui, rect, &button);
        self.paint_button(ui, rect, &button, &response);
        if let Some(order) = &button.order
            && button.enabled
        {
            self.note_picker(ui, rect, order);
        }
        let hears_enter = button.is_main() && button.enabled && self.is_on_top(ui);
        if hears_enter {
            self.announce(say!(self.t, Msg::SpeechEnter, name = &button.label));
        }
        let is_pressed = is_clicked || (hears_enter && self.entered.take());
        if is_pressed && let Some(order) = button.order {
            self.send(order);
        }
        is_pressed
    }

    fn paint_button(&self, ui: &Ui, rect: Rect, button: &Button, response: &egui::Response) {
        let palette = &self.palette;
        let is_chosen = button.chosen == Some(true);
        let ink = match button.style {
            _ if !button.enabled => palette.muted,
            _ if let Some(ink) = button.ink => ink,
            ButtonStyle::Main => Color32::WHITE,
            ButtonStyle::Grave => palette.accent,
            _ if is_chosen => palette.accent,
            ButtonStyle::Tool(_) => palette.faint,
            _ => palette.ink,
        };
        let (face, radius) = match button.style {
            ButtonStyle::Chip => (rect.shrink2(vec2(0.0, 3.0)), 19.0),
            ButtonStyle::Bare => (rect.shrink2(vec2(0.0, (rect.height() - 30.0).clamp(2.0, 10.0) / 2.0)), 8.0),
            _ => (rect, 12.0),
        };
        let (fill, edge) = match button.style {
            ButtonStyle::Main if button.enabled => (palette.button, Color32::TRANSPARENT),
            ButtonStyle::Main => (palette.track, Color32::TRANSPARENT),
            ButtonStyle::Chip if is_chosen => (palette.chosen, palette.accent),
            ButtonStyle::Grave => (palette.card, palette.accent),
            ButtonStyle::Plain | ButtonStyle::Chip => (palette.card, palette.line),
            ButtonStyle::Bare | ButtonStyle::Sign(_) if is_chosen => (palette.chosen, Color32::TRANSPARENT),
            _ => (Color32::TRANSPARENT, Color32::TRANSPARENT),
        };
        ui.painter().rect(face, radius, fill, (1.0, edge), StrokeKind::Inside);
        self.glow(ui, response, face, radius);
        match button.style {
            ButtonStyle::Sign(icon) => {
                let size = if icon.is_picture() { rect.size().min_elem() - 4.0 } else { 22.0 };
                self.icon(ui, Rect::from_center_size(rect.center(), Vec2::splat(size)), icon, ink);
            }
            ButtonStyle::Tool(icon) => {
                let top = rect.center().y - 22.0;
                self.icon(ui, Rect::from_center_size(pos2(rect.center().x, top + 12.0), Vec2::splat(23.0)), icon, ink);
                let style = if is_chosen { Style::STRONG } else { Style::BODY }.sized(12.0).coloured(ink);
                let place = Rect::from_x_y_ranges(rect.x_range(), top + 25.0..=top + 45.0);
                self.fit(ui, place, Align2::CENTER_CENTER, &button.label, style);
            }
            ButtonStyle::Bare => {
                let style = Style::BODY.coloured(ink);
                self.fit(ui, rect.shrink2(vec2(6.0, 0.0)), Align2::LEFT_CENTER, &button.label, style);
            }
            ButtonStyle::Chip => {
                let style = Style::BODY.sized(14.5).coloured(ink);
                self.fit(ui, face.shrink2(vec2(8.0, 0.0)), Align2::CENTER_CENTER, &button.label, style);
            }
            ButtonStyle::Main | ButtonStyle::Plain | ButtonStyle::Grave => {
                let style = Style::STRONG.coloured(ink);
                self.fit(ui, face.shrink2(vec2(8.0, 1.0)), Align2::CENTER_CENTER, &button.label, style);
            }
        }
    }

    /// Buttons of one width in a row. Gives the index of the one that was pressed.
    pub fn buttons_at(&self, ui: &mut Ui, rect: Rect, buttons: Vec<Button>) -> Option<usize> {
        let width = (rect.width() + 8.0) / buttons.len() as f32;
        let mut pressed = None;
        for (index, button) in buttons.into_iter().enumerate() {
            let place =
                Rect::from_min_size(rect.min + vec2(width * index as f32, 0.0), vec2(width - 8.0, rect.height()));
            if self.button_at(ui, place, button) {
                pressed = Some(index);
            }
        }
        pressed
    }

    pub fn buttons(&self, ui: &mut Ui, buttons: Vec<Button>) -> Option<usize> {
        let rect = self.strip(ui, 48.0);
        self.buttons_at(ui, rect, buttons)
    }

    pub fn chip_width(&self, label: &str) -> f32 {
        (self.width_of(label, Style::BODY.sized(14.5)) + 24.0).max(TOUCH + 4.0)
    }

    /// Buttons as wide as their labels, in as many rows as it takes.
    pub fn chips(&self, ui: &mut Ui, buttons: Vec<Button>) -> Option<usize> {
        let room = ui.available_rect_before_wrap();
        let mut at = Vec2::ZERO;
        let mut pressed = None;
        let height = if buttons.is_empty() { 0.0 } else { TOUCH };
        for (index, button) in buttons.into_iter().enumerate() {
            let is_sign = matches!(button.style, ButtonStyle::Sign(_));
            let width = if is_sign { TOUCH } else { self.chip_width(&button.label).min(room.width()) };
            if at.x + width > room.width() + 0.5 {
                at = vec2(0.0, at.y + TOUCH);
            }
            let gap = if is_sign { 0.0 } else { 6.0 };
            if self.button_at(ui, Rect::from_min_size(room.min + at, vec2(width, TOUCH)), button) {
                pressed = Some(index);
            }
            at.x += width + gap;
        }
        self.strip(ui, at.y + height);
        pressed
    }

    /// A caption over chips, of which one is down. Gives the one that was pressed.
    pub fn choice<T: PartialEq>(
        &self,
        ui: &mut Ui,
        key: Msg,
        value: T,
        options: impl IntoIterator<Item = (T, String)>,
    ) -> Option<T> {
        self.text(ui, &self.say(key), Style::ASIDE);
        ui.add_space(-6.0);
        let (values, labels): (Vec<T>, Vec<String>) = options.into_iter().unzip();
        let buttons = values.iter().zip(labels).map(|(option, label)| Button::chip(label).chosen(*option == value));
        let index = self.chips(ui, buttons.collect())?;
        values.into_iter().nth(index)
    }

    /// One line to type in. Returns whether Enter was pressed in it.
    pub fn field_at(&self, ui: &mut Ui, rect: Rect, id: egui::Id, text: &mut String, hint: &str) -> bool {
        #[cfg(test)]
        self.survey.borrow_mut().add(ui, super::survey::WidgetKind::Control { enabled: true }, hint, rect);
        let is_entered = ui.memory(|memory| memory.has_focus(id))
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        let edit = egui::TextEdit::singleline(text).id(id).hint_text(hint).font(self.font(Style::BODY)).char_limit(200);
        let edit = edit.margin(egui::Margin::symmetric(12, 4)).vertical_align(egui::Align::Center).return_key(None);
        ui.place(rect, edit).widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, hint));
        is_entered
    }

    /// A few lines to type in. It takes the keys at once, and returns whether Enter was pressed in it.
    pub fn text_area(&self, ui: &mut Ui, key: Msg, text: &mut String) -> bool {
        let id = ui.id().with(key.id());
        let hint = self.say(key);
        if !self.host.touched && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let is_entered = ui.memory(|memory| memory.has_focus(id))
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        let edit = egui::TextEdit::multiline(text).id(id).hint_text(&hint).font(self.font(Style::BODY));
        let edit = edit.margin(egui::Margin::symmetric(12, 8)).return_key(None).char_limit(LONGEST_NOTE);
        let response = ui.add(edit.desired_rows(3).desired_width(f32::INFINITY));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, &hint));
        #[cfg(test)]
        self.survey.borrow_mut().add(ui, super::survey::WidgetKind::Control { enabled: true }, &hint, response.rect);
        is_entered
    }

    /// With a keyboard at hand it takes the keys at once.
    pub fn field(&self, ui: &mut Ui, key: Msg, text: &mut String) -> bool {
        let rect = self.strip(ui, TOUCH);
        let id = ui.id().with(key.id());
        if self.is_on_top(ui) && !self.host.touched && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        self.field_at(ui, rect, id, text, &self.say(key))
    }
}
