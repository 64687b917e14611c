//! The place for games: the one under way or a new one, and the way to all the others.

use crate::activity::BoardView;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Trail};
use crate::app::order::Dialog;
use crate::app::parts::{LeadCard, names, on_screen, words};
use crate::i18n::{Msg, say};
use crate::rules::{Position, Rules};
use crate::trainer::{Command, GamesCommand, Screen};
use bevy::prelude::App;

/// More than these are a matter for the library.
const RECENT: usize = 3;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Play, draw);
}

fn draw(cx: &Cx) {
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
    let games = || cx.trainer.games().library().filter(|game| game.is_shown());
    chrome::place(cx, Msg::ScreenPlay, None, |ui| {
        let card = LeadCard { caption, title: opponent, picture_key: format!("{view:?}"), button };
        card.draw(cx, ui, || view);
        cx.list(ui, |ui| {
            let dialog = Dialog::NewGame { rules: Rules::Fide, start: None, setup: choices };
            cx.link(ui, Row::link(Icon::Plus, cx.say(Msg::NewGame)).detail(cx.say(Msg::NewGameAbout)), dialog);
            let row = |icon, title, detail| Row::link(icon, cx.say(title)).detail(cx.say(detail));
            cx.link(ui, row(Icon::Globe, Msg::PlayOnline, Msg::PlayOnlineDetail), Command::Show(Screen::Lichess));
            cx.link(ui, row(Icon::Send, Msg::LinkGameNew, Msg::LinkGameNewDetail), Dialog::new_link_game());
            let count = say!(cx.t, Msg::LibraryCount, count = games().count());
            cx.link(ui, Row::link(Icon::List, cx.say(Msg::Library)).detail(count), Command::Show(Screen::Library));
        });
        let is_other = |id: &str| game.is_none() || cx.trainer.games().game_id() != Some(id);
        let recent: Vec<_> = games().filter(|listing| is_other(&listing.id)).take(RECENT).collect();
        if !recent.is_empty() {
            cx.list(ui, |ui| {
                for listing in recent {
                    let (title, detail) = words::listing(cx, listing);
                    cx.link(ui, Row::link(Icon::Board, title).detail(detail), GamesCommand::Open(listing.id.clone()));
                }
            });
        }
        cx.list(ui, |ui| {
            let row = Row { trail: Trail::Onward, ..Row::new(cx.say(Msg::ScreenTools)) };
            cx.link(ui, row.detail(cx.say(Msg::ToolsAbout)), Command::Show(Screen::Tools));
        });
    });
}
