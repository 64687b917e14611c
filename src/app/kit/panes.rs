//! Regions, cards, scrolling, and small displays of figures.

use super::{Cx, Style};
use crate::activity::Tone;
use crate::i18n::Msg;
use bevy_egui::egui::scroll_area::ScrollBarVisibility;
use bevy_egui::egui::{
    self, Align, Align2, Color32, Frame, Margin, Rect, ScrollArea, Sense, Shadow, Ui, UiBuilder, vec2,
};

const SHADOW: Shadow = Shadow { offset: [0, 1], blur: 3, spread: 0, color: Color32::from_black_alpha(44) };

impl Cx<'_> {
    /// A place of its own for widgets, under a name that screen readers announce.
    pub fn region<R>(&self, ui: &mut Ui, key: Msg, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
        let mut inner =
            ui.new_child(UiBuilder::new().id_salt(key.id()).max_rect(rect).layout(egui::Layout::top_down(Align::Min)));
        inner.shrink_clip_rect(rect);
        self.ctx.accesskit_node_builder(inner.unique_id(), |node| {
            node.set_role(egui::accesskit::Role::Pane);
            node.set_label(self.say(key));
        });
        #[cfg(test)]
        let outer = self.survey.borrow_mut().pane.replace(key);
        let result = add(&mut inner);
        #[cfg(test)]
        {
            self.survey.borrow_mut().pane = outer;
        }
        result
    }

    /// One row of this width, which is swiped along.
    pub fn scroll_sideways(&self, ui: &mut Ui, key: Msg, rect: Rect, width: f32, add: impl FnOnce(&mut Ui, Rect)) {
        #[cfg(test)]
        {
            self.survey.borrow_mut().scrolls_sideways = true;
        }
        self.region(ui, key, rect, |ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            let area = ScrollArea::horizontal().auto_shrink(false).animated(false);
            area.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
                let (row, _) = ui.allocate_exact_size(vec2(width, rect.height()), Sense::hover());
                add(ui, row);
            });
        });
        #[cfg(test)]
        {
            self.survey.borrow_mut().scrolls_sideways = false;
        }
    }

    /// Takes a full-width strip under what came before.
    pub fn strip(&self, ui: &mut Ui, height: f32) -> Rect {
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
    }

    /// Returns the height of the contents. They start at the top again whenever `subject` changes.
    pub fn scroll(
        &self,
        ui: &mut Ui,
        key: Msg,
        subject: egui::Id,
        rect: Rect,
        margin: Margin,
        add: impl FnOnce(&mut Ui),
    ) -> f32 {
        #[cfg(test)]
        {
            self.survey.borrow_mut().depth += 1;
        }
        let height = self.region(ui, key, rect, |ui| {
            let is_new = ui.data_mut(|data| data.get_temp(ui.id()) != Some(subject));
            ui.data_mut(|data| data.insert_temp(ui.id(), subject));
            let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(1.0).animated(false);
            if is_new {
                area = area.vertical_scroll_offset(0.0);
            }
            area.show(ui, |ui| Frame::new().inner_margin(margin).show(ui, add)).content_size.y
        });
        #[cfg(test)]
        {
            self.survey.borrow_mut().depth -= 1;
        }
        height
    }

    /// Rows of one height, of which only those in view are drawn.
    pub fn rows(&self, ui: &mut Ui, count: usize, height: f32, mut add: impl FnMut(&mut Ui, usize, Rect)) {
        let all = self.strip(ui, height * count as f32);
        let clip = ui.clip_rect();
        let index_at = |y: f32| ((y - all.min.y) / height).max(0.0) as usize;
        // One more at each end lets Tab move on to it.
        for index in index_at(clip.min.y).saturating_sub(1)..(index_at(clip.max.y) + 2).min(count) {
            add(ui, index, Rect::from_min_size(all.min + vec2(0.0, height * index as f32), vec2(all.width(), height)));
        }
    }

    pub fn paint_card(&self, ui: &Ui, rect: Rect, fill: Color32) {
        ui.painter().add(SHADOW.as_shape(rect, 16));
        ui.painter().rect_filled(rect, 16, fill);
    }

    fn framed(&self, ui: &mut Ui, margin: Margin, gap: f32, add: impl FnOnce(&mut Ui)) {
        Frame::new().fill(self.palette.card).corner_radius(16).shadow(SHADOW).inner_margin(margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = gap;
            ui.set_width(ui.available_width());
            add(ui);
        });
    }

    pub fn card(&self, ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
        self.framed(ui, Margin::same(14), 8.0, add);
    }

    /// A card of rows.
    pub fn list(&self, ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
        self.framed(ui, Margin::symmetric(0, 4), 0.0, add);
    }

    /// A paragraph that screen readers speak when it changes.
    pub fn news(&self, ui: &mut Ui, text: &str, style: Style) {
        if let Some(response) = self.text(ui, text, style) {
            self.ctx.accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
            self.announce(text);
        }
    }

    /// A message on a ground that tells its tone.
    pub fn callout(&self, ui: &mut Ui, tone: Tone, text: &str) {
        if !text.is_empty() {
            let frame =
                Frame::new().fill(self.palette.tint(tone)).corner_radius(10).inner_margin(Margin::symmetric(10, 6));
            frame.show(ui, |ui| self.news(ui, text, Style::BODY));
        }
    }

    /// `share` runs from 0 to 1.
    pub fn meter(&self, ui: &Ui, rect: Rect, share: f32, colour: Color32) {
        ui.painter().rect_filled(rect, 3, self.palette.track);
        if share > 0.0 {
            ui.painter().rect_filled(rect.with_max_x(rect.min.x + rect.width() * share.min(1.0)), 3, colour);
        }
    }

    pub fn stars(&self, count: u8) -> (String, Style) {
        let stars = (0..3).map(|index| if index < count { '★' } else { '☆' }).collect();
        (stars, Style::BODY.coloured(if count > 0 { self.palette.gold } else { self.palette.faint }))
    }

    /// Figures side by side, each over its name.
    pub fn figures(&self, ui: &mut Ui, figures: &[(Msg, impl std::fmt::Display)]) {
        let worded: Vec<(String, String)> =
            figures.iter().map(|(key, figure)| (figure.to_string(), self.say(*key))).collect();
        self.worded_figures(ui, &worded);
    }

    pub fn worded_figures(&self, ui: &mut Ui, figures: &[(String, String)]) {
        let all = self.strip(ui, 48.0 * self.scale);
        let size = vec2(all.width() / figures.len() as f32, all.height());
        for (index, (figure, name)) in figures.iter().enumerate() {
            let cell = Rect::from_min_size(all.min + vec2(size.x * index as f32, 0.0), size).shrink2(vec2(2.0, 0.0));
            let (above, below) = cell.split_top_bottom_at_fraction(0.6);
            self.fit(ui, above, Align2::CENTER_CENTER, figure, Style::HEADING.sized(21.0));
            self.fit(ui, below, Align2::CENTER_CENTER, name, Style::ASIDE);
            let response = ui.interact(cell, ui.id().with(name), Sense::hover());
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{name} {figure}")));
        }
    }

    pub fn centred(&self, ui: &mut Ui, text: &str, style: Style) {
        let place = self.strip(ui, self.height_of(text, style, ui.available_width()));
        self.fit(ui, place, Align2::CENTER_CENTER, text, style);
        self.announce(text);
    }

    /// A segment for each of `count` tasks: right, missed, or still to come.
    pub fn results(&self, ui: &mut Ui, results: &[bool], count: usize) {
        let all = self.strip(ui, 6.0);
        let width = all.width() / count as f32;
        for index in 0..count {
            let colour = match results.get(index) {
                Some(true) => self.palette.green,
                Some(false) => self.palette.accent,
                None => self.palette.track,
            };
            let place = Rect::from_min_size(all.min + vec2(width * index as f32, 0.0), vec2(width - 2.0, all.height()));
            ui.painter().rect_filled(place, 3, colour);
        }
    }
}
