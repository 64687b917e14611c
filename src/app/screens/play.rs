//! The place for games: the one under way or a new one, and the way to all the others.

use crate::activity::BoardView;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::layout::is_roomy;
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{LeadCard, insights, names, on_screen, words};
use crate::i18n::{Msg, say};
use crate::rules::{Position, Rules};
use crate::trainer::{AnalysisCommand, Command, FilePurpose, GamesCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::Ui;

/// More than these, on a phone and on a desktop, are a matter for the library.
const RECENT: usize = 3;
const RECENT_WITH_ROOM: usize = 7;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Play, draw);
}

fn draw(cx: &Cx) {
    chrome::place(cx, Msg::ScreenPlay, Some((Msg::OpenFile, PlatformRequest::Pick(FilePurpose::Games).into())), |ui| {
        chrome::two_columns(ui, |ui| new_games(cx, ui), |ui| own_games(cx, ui));
    });
}

fn new_games(cx: &Cx, ui: &mut Ui) {
    let game = cx.trainer.games().game_under_way();
    let choices = cx.trainer.games().choices(Rules::Fide);
    let setup = game.map_or(choices, |game| game.setup());
    let rules = game.map_or(Rules::Fide, |game| game.rules());
    let view = match game {
        Some(game) => BoardView::of(&game.table().game().position().diagram(), setup.side).blindfolded(setup.blind),
        None => BoardView::of(&Position::start(rules).diagram(), setup.side),
    };
    let (opponent, terms) = words::next_game(cx);
    let caption = if terms.is_empty() { cx.say(names::game(rules)) } else { terms };
    let button = Button::main(cx.say(if game.is_some() { Msg::GoOn } else { Msg::Play })).sends(GamesCommand::Play);
    let card = LeadCard { caption, title: opponent, reason: String::new(), picture_key: format!("{view:?}"), button };
    card.draw(cx, ui, || view);
    cx.list(ui, |ui| {
        let row = |icon, title, detail| Row::link(icon, cx.say(title)).detail(cx.say(detail));
        let dialog = Dialog::NewGame { rules: Rules::Fide, start: None, setup: choices };
        cx.link(ui, row(Icon::Plus, Msg::NewGame, Msg::NewGameAbout), dialog);
        cx.link(ui, row(Icon::Globe, Msg::PlayOnline, Msg::PlayOnlineDetail), Command::Show(Screen::Lichess));
        cx.link(ui, row(Icon::Send, Msg::LinkGameNew, Msg::LinkGameNewDetail), Dialog::new_link_game());
        let start = AnalysisCommand::OpenPosition(Box::new(Position::start(Rules::Fide)));
        cx.link(ui, row(Icon::Lens, Msg::AnalysisBoard, Msg::AnalysisAbout), start);
    });
}

fn own_games(cx: &Cx, ui: &mut Ui) {
    let games = cx.trainer.games();
    let shown = || games.library().filter(|game| game.is_shown());
    let is_other = |id: &str| games.game_under_way().is_none() || games.game_id() != Some(id);
    let most = if is_roomy(cx.window) { RECENT_WITH_ROOM } else { RECENT };
    cx.list(ui, |ui| {
        let count = say!(cx.t, Msg::LibraryCount, count = shown().count());
        cx.link(ui, Row::link(Icon::List, cx.say(Msg::Library)).detail(count), Command::Show(Screen::Library));
        for listing in shown().filter(|listing| is_other(&listing.id)).take(most) {
            let (title, detail) = words::listing(cx, listing);
            cx.link(ui, Row::link(Icon::Board, title).detail(detail), GamesCommand::Open(listing.id.clone()));
        }
    });
    cx.card(ui, |ui| {
        insights::review_progress(cx, ui);
        cx.text(ui, &cx.say(Msg::AddGames), Style::STRONG);
        let client = games.lichess();
        let fetch = Button::chip(cx.say(if client.is_fetching() { Msg::FetchRunning } else { Msg::AddFromLichess }))
            .enabled(!client.is_fetching() && !cx.trainer.is_locked())
            .sends(Dialog::Fetch(client.user_name().unwrap_or_default().to_owned()));
        let is_entering = cx.trainer.analysis().sheet().is_some_and(|sheet| !sheet.is_empty());
        let enter = Button::chip(cx.say(if is_entering { Msg::SheetGoOn } else { Msg::SheetEnter }));
        let paste = Button::chip(cx.say(Msg::PasteTitle)).sends(PlatformRequest::Paste(Msg::PasteHint));
        cx.chips(ui, vec![paste, enter.sends(Command::Show(Screen::Sheet)), fetch]);
    });
}
