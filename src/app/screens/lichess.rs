//! Signing in to Lichess, and finding a game there.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Request};
use crate::app::parts::{on_screen, words};
use crate::i18n::say;
use crate::online::{Ask, Connection, Terms};
use crate::trainer::{Command, Online, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Ui};

/// Lichess takes no seek that is faster than rapid.
const CLOCKS: [(u32, u32); 4] = [(10, 0), (10, 5), (15, 10), (30, 20)];

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lichess, draw);
}

fn draw(cx: &Cx) {
    let (client, connection) = (cx.trainer.lichess(), cx.trainer.connection());
    let is_free = client.asking().is_none() && !cx.trainer.is_table_held();
    let button = match client.asking() {
        _ if !client.is_signed_in() => Button::main(cx.say("sign-in")).sends(Request::SignIn),
        _ if connection == Connection::Elsewhere => {
            Button::main(cx.say("take-over")).sends(Command::Lichess(Online::TakeOver))
        }
        Some(_) => Button::plain(cx.say("ask-withdraw")).sends(Command::Lichess(Online::Withdraw)),
        None => Button::main(cx.say("ask-seek")).enabled(is_free).sends(Command::Lichess(Online::Ask(Ask::Seek))),
    };
    chrome::page(cx, &words::dotted(["Lichess".to_owned(), cx.t.of(&connection)]), vec![button], |ui| {
        cx.card(ui, |ui| board(cx, ui));
        if client.is_signed_in() {
            cx.card(ui, |ui| terms(cx, ui));
        }
        cx.list(ui, |ui| {
            let row = |icon, key, enabled| Row { enabled, ..Row::link(icon, cx.say(key)) };
            if client.is_signed_in() {
                cx.link(ui, row(Icon::Person, "ask-player", is_free), Dialog::Challenge(String::new()));
                if cx.row(ui, row(Icon::Send, "ask-anyone", is_free || client.asking() == Some(&Ask::Anyone))) {
                    cx.send(Command::Lichess(Online::Ask(Ask::Anyone)));
                    cx.send(Dialog::Invitation);
                }
            } else {
                let trail = Trail::Switch(client.is_own_device());
                let own_device = Row { trail, ..Row::new(cx.say("own-device")).detail(cx.say("own-device-about")) };
                cx.link(ui, own_device, Command::Lichess(Online::OwnDevice(!client.is_own_device())));
                cx.link(
                    ui,
                    row(Icon::Lock, "token-paste", true).detail(cx.say("token-about")),
                    Request::Paste("token-hint"),
                );
            }
            let own = client.user_name().unwrap_or_default().to_owned();
            let key = if client.is_fetching() { "fetch-running" } else { "fetch-games" };
            cx.link(ui, row(Icon::List, key, !client.is_fetching() && !cx.trainer.is_locked()), Dialog::Fetch(own));
            for game in client.ongoing().iter().filter(|game| game.is_playable) {
                let row = Row::link(Icon::Board, say!(cx.t, "lichess-ongoing", name = &game.opponent));
                cx.link(ui, row, Command::Lichess(Online::Resume(game.id.clone())));
            }
        });
        if client.is_signed_in() {
            cx.chips(ui, vec![Button::chip(cx.say("sign-out")).sends(Command::Lichess(Online::SignOut))]);
        }
    });
}

/// What is going on, in a place of one height, so that a challenge moves nothing when it comes.
fn board(cx: &Cx, ui: &mut Ui) {
    let (client, connection) = (cx.trainer.lichess(), cx.trainer.connection());
    let (text, buttons) = match (connection, client.challenges().first(), client.asking()) {
        (Connection::Unreachable, ..) if !cx.trainer.is_table_held() => {
            (cx.say("lichess-unreachable"), vec![Button::plain(cx.say("letter-new")).sends(Dialog::new_letter())])
        }
        (Connection::Expired | Connection::Limited(_) | Connection::Unreachable | Connection::Elsewhere, ..) => {
            (words::trouble(cx), Vec::new())
        }
        _ if !client.is_signed_in() => (cx.say("lichess-about"), Vec::new()),
        (_, Some(challenge), _) => {
            let clock = words::online_clock(challenge.terms);
            let terms = words::dotted([clock, cx.say(if challenge.terms.rated { "rated" } else { "casual" })]);
            let answer = |accepts| Command::Lichess(Online::Answer(challenge.id.clone(), accepts));
            let accept = Button::plain(cx.say("challenge-accept")).enabled(!cx.trainer.is_table_held());
            (
                say!(
                    cx.t,
                    "challenge-from",
                    name = words::rated_name(&challenge.from.name, challenge.from.rating),
                    terms = terms
                ),
                vec![Button::plain(cx.say("decline")).sends(answer(false)), accept.sends(answer(true))],
            )
        }
        (_, _, Some(Ask::Seek)) => (cx.say("asking-seek"), Vec::new()),
        (_, _, Some(Ask::Player(name, _))) => (say!(cx.t, "asking-player", name = name), Vec::new()),
        (_, _, Some(Ask::Anyone)) => {
            (cx.say("asking-anyone"), vec![Button::plain(cx.say("invitation-show")).sends(Dialog::Invitation)])
        }
        _ if cx.trainer.is_locked() => (cx.say("denied-live-game"), Vec::new()),
        _ => (
            client.user_name().map_or_else(|| cx.t.of(&connection), |name| say!(cx.t, "lichess-hello", name = name)),
            Vec::new(),
        ),
    };
    let all = cx.strip(ui, 48.0 + 52.0 * cx.scale);
    let (above, below) = all.split_top_bottom_at_y(all.max.y - 44.0);
    let colour = if matches!(connection, Connection::Expired | Connection::Unreachable) {
        cx.palette.accent
    } else {
        cx.palette.ink
    };
    let place = if buttons.is_empty() { all } else { above.with_max_y(above.max.y - 4.0) };
    cx.fit(ui, place, Align2::LEFT_CENTER, &text, Style::BODY.coloured(colour));
    cx.announce(text);
    cx.buttons_at(ui, below, buttons);
}

fn terms(cx: &Cx, ui: &mut Ui) {
    let (terms, is_open) = (cx.trainer.terms(), cx.trainer.lichess().asking().is_none());
    let chip = |label: String, wanted: Terms| {
        Button::chip(label).chosen(wanted == terms).enabled(is_open).sends(Command::Lichess(Online::Terms(wanted)))
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    cx.text(ui, &cx.say("clock"), Style::ASIDE);
    let clocks = CLOCKS.map(|(minutes, increment)| Terms { seconds: minutes * 60, increment, ..terms });
    cx.chips(ui, clocks.map(|it| chip(words::online_clock(it), it)).into());
    cx.chips(
        ui,
        [("casual", false), ("rated", true)].map(|(key, rated)| chip(cx.say(key), Terms { rated, ..terms })).into(),
    );
}
