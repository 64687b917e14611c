//! The searchable list of a file's games, and the question of whose they are.

use crate::activity::Tone;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::Dialog;
use crate::app::parts::{encodings, insights, on_screen};
use crate::i18n::{Msg, say};
use crate::trainer::{AnalysisCommand, Command, GameFile, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Ui, vec2};

const MOST_FAULTS_LISTED: usize = 200;
const MOST_NAMES_OFFERED: usize = 6;

#[derive(Clone, Default)]
struct GameSearch {
    /// Of the file.
    serial: u64,
    query: String,
    /// The games that `query` has found among the first `searched`.
    found: Vec<usize>,
    searched: usize,
    /// Whether the names are on offer, once the learner has opened or closed them.
    offers_names: Option<bool>,
}

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::File, draw);
}

fn draw(cx: &Cx) {
    let Some(file) = cx.trainer.analysis().game_file() else { return };
    let to_progress = Button::main(cx.say(Msg::TrendsTitle)).sends(Command::Show(Screen::Progress));
    let to_openings = Button::plain(cx.say(Msg::LinesAdd)).enabled(!file.is_loading()).sends(Dialog::AddLines);
    let buttons = vec![if file.claimed().is_some() { to_progress } else { to_openings }];
    chrome::wide_page(cx, file.title(), buttons, |ui| {
        cx.remember("file search", |search: &mut GameSearch| {
            if search.serial != file.serial() {
                *search = GameSearch { serial: file.serial(), ..GameSearch::default() };
            }
            whose(cx, ui, file, search);
            let before = search.query.clone();
            cx.field(ui, Msg::GamesSearch, &mut search.query);
            if search.query != before {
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
        for (index, fault) in file.faults().iter().enumerate().take(MOST_FAULTS_LISTED) {
            cx.callout(ui, Tone::Bad, &cx.t.of(fault));
            if fault.broken.is_some() {
                let label = say!(cx.t, Msg::SheetRepairGame, number = fault.game);
                cx.chips(ui, vec![Button::chip(label).sends(AnalysisCommand::RepairListed(index))]);
            }
        }
    });
}

/// A learner whose name is known is not asked again, but may add another. The search narrows the names too.
fn whose(cx: &Cx, ui: &mut Ui, file: &GameFile, search: &mut GameSearch) {
    if let Some((name, count)) = file.claimed() {
        return cx.card(ui, |ui| {
            cx.news(ui, &say!(cx.t, Msg::ClaimDone, name = name, count = count), Style::STRONG);
            insights::review_progress(cx, ui);
            cx.chips(ui, vec![Button::chip(cx.say(Msg::ClaimUndo)).sends(AnalysisCommand::Disown)]);
        });
    }
    if file.players().is_empty() {
        return;
    }
    if !search.offers_names.unwrap_or(cx.trainer.progress().player_names.is_empty()) {
        if cx.chips(ui, vec![Button::chip(cx.say(Msg::ClaimOffer))]).is_some() {
            search.offers_names = Some(true);
        }
        return;
    }
    cx.card(ui, |ui| {
        cx.news(ui, &cx.say(Msg::ClaimAsk), Style::HEADING);
        let query = search.query.trim().to_lowercase();
        let players = file.players().iter().filter(|player| player.name.to_lowercase().contains(&query));
        let mut chips = Vec::new();
        for player in players.take(MOST_NAMES_OFFERED) {
            let chip = Button::chip(format!("{} ({})", player.name, player.games));
            chips.push(chip.sends(AnalysisCommand::Claim(player.name.clone())));
        }
        let none = chips.len();
        chips.push(Button::chip(cx.say(Msg::ClaimNone)));
        if cx.chips(ui, chips) == Some(none) {
            search.offers_names = Some(false);
        }
        cx.text(ui, &cx.say(Msg::ClaimAbout), Style::ASIDE);
    });
}
