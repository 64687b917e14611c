//! The learner's games.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::has_two_columns;
use crate::app::order::Dialog;
use crate::app::parts::{insights, on_screen, words};
use crate::i18n::Msg;
use crate::storage::Listing;
use crate::trainer::{Command, Delivery, Export, GamesCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Library, draw);
}

fn draw(cx: &Cx) {
    chrome::wide_page(cx, &cx.say(Msg::Library), Vec::new(), |ui| {
        if cx.trainer.games().library().next().is_none() {
            cx.card(ui, |ui| {
                cx.text(ui, &cx.say(Msg::LibraryEmpty), Style::BODY);
            });
            return;
        }
        insights::review_progress(cx, ui);
        let query = cx.remember("library query", |query: &mut String| {
            cx.field(ui, Msg::GamesSearch, query);
            query.to_lowercase()
        });
        let (deleted, kept): (Vec<&Listing>, Vec<&Listing>) =
            cx.trainer.games().library().filter(|game| game.matches(&query)).partition(|game| game.deleted);
        games(cx, ui, &kept);
        if !deleted.is_empty() {
            cx.text(ui, &cx.say(Msg::LibraryDeleted), Style::ASIDE);
            games(cx, ui, &deleted);
        }
        cx.chips(
            ui,
            vec![Button::chip(cx.say(Msg::LibraryExport)).sends(Command::Export(Export::Library, Delivery::File))],
        );
    });
}

fn games(cx: &Cx, ui: &mut Ui, games: &[&Listing]) {
    if !games.is_empty() {
        let columns = if has_two_columns(ui.available_width()) { 2 } else { 1 };
        cx.list(ui, |ui| {
            cx.rows(ui, games.len().div_ceil(columns), 16.0 + 42.0 * cx.scale, |ui, index, rect| {
                let size = vec2(rect.width() / columns as f32, rect.height());
                for (column, game) in games.iter().skip(index * columns).take(columns).enumerate() {
                    row(cx, ui, Rect::from_min_size(rect.min + vec2(size.x * column as f32, 0.0), size), game);
                }
            });
        });
    }
}

fn row(cx: &Cx, ui: &mut Ui, mut rect: Rect, game: &Listing) {
    let (title, detail) = words::listing(cx, game);
    rect.max.x -= 8.0;
    if game.deleted {
        chrome::chip_at_end(cx, ui, &mut rect, cx.say(Msg::Restore), GamesCommand::Undelete(game.id.clone()));
    } else {
        let menu = Dialog::Saved(game.id.clone(), game.title.clone());
        chrome::at_end(cx, ui, &mut rect, 0.0, Button::sign(Icon::Dots, cx.say(Msg::More)).sends(menu));
        let (response, is_pressed) = cx.control(ui, rect, &Button::plain(format!("{title}, {detail}")));
        cx.glow(ui, &response, rect.with_min_x(rect.min.x + 4.0), 12.0);
        if is_pressed {
            cx.send(GamesCommand::Open(game.id.clone()));
        }
    }
    let (above, below) = rect.with_min_x(rect.min.x + 14.0).shrink2(vec2(0.0, 7.0)).split_top_bottom_at_fraction(0.55);
    cx.fit(ui, above, Align2::LEFT_CENTER, &title, Style::BODY.sized(16.0));
    cx.fit(ui, below, Align2::LEFT_CENTER, &detail, Style::ASIDE);
}
