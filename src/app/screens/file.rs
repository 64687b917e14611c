//! The searchable list of a file's games.

use crate::activity::Tone;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::parts::{encodings, on_screen};
use crate::i18n::{Msg, say};
use crate::trainer::{AnalysisCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::vec2;

const MOST_FAULTS_LISTED: usize = 200;

#[derive(Clone, Default)]
struct GameSearch {
    /// Of the file.
    serial: u64,
    query: String,
    /// The games that `query` has found among the first `searched`.
    found: Vec<usize>,
    searched: usize,
}

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::File, draw);
}

fn draw(cx: &Cx) {
    let Some(file) = cx.trainer.analysis().game_file() else { return };
    chrome::page(cx, file.title(), Vec::new(), |ui| {
        cx.remember("file search", |search: &mut GameSearch| {
            let before = search.query.clone();
            cx.field(ui, Msg::GamesSearch, &mut search.query);
            if search.serial != file.serial() {
                *search = GameSearch { serial: file.serial(), ..GameSearch::default() };
            } else if search.query != before {
                search.found.clear();
                search.searched = 0;
            }
            search.found.extend(file.search(&search.query, search.searched));
            search.searched = file.count();
            let key = if file.is_loading() { Msg::GamesLoading } else { Msg::GamesCount };
            cx.text(ui, &say!(cx.t, key, count = file.count(), faults = file.faults().len()), Style::ASIDE);
            if !search.found.is_empty() {
                cx.list(ui, |ui| {
                    cx.rows(ui, search.found.len(), 48.0 * cx.scale.max(1.0), |ui, row, rect| {
                        let game = search.found[row];
                        let button =
                            Button::bare(file.caption(game).to_owned()).sends(AnalysisCommand::OpenListed(game));
                        cx.button_at(ui, rect.shrink2(vec2(8.0, 0.0)), button);
                    });
                });
            }
        });
        if cx.trainer.analysis().may_be_misread() {
            encodings::offer(cx, ui);
        }
        for fault in file.faults().iter().take(MOST_FAULTS_LISTED) {
            cx.callout(ui, Tone::Bad, &cx.t.of(fault));
        }
    });
}
