//! What several screens are made of.

pub mod encodings;
pub mod engine_lines;
pub mod gallery;
pub mod game_view;
pub mod goals;
pub mod insights;
pub mod legend;
pub mod levels;
pub mod moves;
pub mod names;
pub mod path;
pub mod rating;
pub mod remote;
pub mod review;
pub mod task;
pub mod words;

use super::FramePhase;
use super::kit::{Button, Cx, Style, drawing};
use super::layout::lead_picture_side;
use crate::activity::BoardView;
use crate::trainer::{Screen, Trainer};
use bevy::prelude::{App, IntoScheduleConfigs, NonSend, Update};
use bevy_egui::egui::{Align2, Ui, Vec2};

/// Has `draw` run in every frame in which `screen` is on show.
pub fn on_screen(app: &mut App, screen: Screen, draw: fn(&Cx)) {
    let is_on_show = move |trainer: NonSend<Trainer>| trainer.screen() == screen;
    app.add_systems(Update, drawing(draw).run_if(is_on_show).in_set(FramePhase::Screen));
}

/// The card that leads a place: a small board, what it is, and one big button.
pub struct LeadCard {
    /// The small line over the title.
    pub caption: String,
    pub title: String,
    /// Why it comes next, under all the rest. It may be empty.
    pub reason: String,
    /// The board is painted again only when this changes.
    pub picture_key: String,
    pub button: Button,
}

impl LeadCard {
    pub fn draw(self, cx: &Cx, ui: &mut Ui, view: impl FnOnce() -> BoardView) {
        let LeadCard { caption, title, reason, picture_key, button } = self;
        cx.announce(format!("{caption} {title} {reason}").trim_end());
        cx.card(ui, |ui| {
            let side = lead_picture_side(ui.available_width());
            let all = cx.strip(ui, side.max(56.0 + 58.0 * cx.scale));
            cx.diagram(ui, Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(side), all), picture_key, view);
            let (words, foot) = all.with_min_x(all.min.x + side + 14.0).split_top_bottom_at_y(all.max.y - 48.0);
            let (top, middle) = words.with_max_y(words.max.y - 4.0).split_top_bottom_at_fraction(0.36);
            cx.fit(ui, top, Align2::LEFT_CENTER, &caption, Style::ASIDE);
            cx.fit(ui, middle, Align2::LEFT_CENTER, &title, Style::HEADING.sized(20.0));
            cx.button_at(ui, foot, button);
            cx.text(ui, &reason, Style::ASIDE);
        });
    }
}
