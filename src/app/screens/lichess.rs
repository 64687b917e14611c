//! Signing in to Lichess, and finding a game there.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{on_screen, words};
use crate::i18n::{Msg, say};
use crate::online::{Challenge, Connection, GameRequest, Terms};
use crate::trainer::{LichessCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Ui};

/// Minutes, and seconds of increment. Lichess takes no seek that is faster than rapid.
const CLOCKS: [(u32, u32); 4] = [(10, 0), (10, 5), (15, 10), (30, 20)];

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lichess, draw);
}

fn draw(cx: &Cx) {
    let is_signed_in = cx.trainer.games().lichess().is_signed_in();
    let title = words::dotted(["Lichess".to_owned(), cx.t.of(&cx.trainer.games().connection())]);
    chrome::page(cx, &title, vec![main_button(cx)], |ui| {
        cx.card(ui, |ui| status_panel(cx, ui));
        if is_signed_in {
            cx.card(ui, |ui| terms(cx, ui));
        }
        cx.list(ui, |ui| {
            if is_signed_in {
                challenge_rows(cx, ui);
            } else {
                sign_in_rows(cx, ui);
            }
            game_rows(cx, ui);
        });
        if is_signed_in {
            cx.chips(ui, vec![Button::chip(cx.say(Msg::SignOut)).sends(LichessCommand::SignOut)]);
        }
    });
}

fn can_ask_for_game(cx: &Cx) -> bool {
    cx.trainer.games().lichess().asking().is_none() && !cx.trainer.games().is_table_held()
}

fn main_button(cx: &Cx) -> Button {
    let client = cx.trainer.games().lichess();
    if !client.is_signed_in() {
        Button::main(cx.say(Msg::SignIn)).sends(PlatformRequest::SignIn)
    } else if cx.trainer.games().connection() == Connection::Elsewhere {
        Button::main(cx.say(Msg::TakeOver)).sends(LichessCommand::TakeOver)
    } else if client.asking().is_some() {
        Button::plain(cx.say(Msg::AskWithdraw)).sends(LichessCommand::Withdraw)
    } else {
        let seek = LichessCommand::Ask(GameRequest::Seek);
        Button::main(cx.say(Msg::AskSeek)).enabled(can_ask_for_game(cx)).sends(seek)
    }
}

fn link_row(cx: &Cx, icon: Icon, key: Msg, enabled: bool) -> Row {
    Row { enabled, ..Row::link(icon, cx.say(key)) }
}

fn challenge_rows(cx: &Cx, ui: &mut Ui) {
    let can_ask = can_ask_for_game(cx);
    cx.link(ui, link_row(cx, Icon::Person, Msg::AskPlayer, can_ask), Dialog::Challenge(String::new()));
    let is_inviting = cx.trainer.games().lichess().asking() == Some(&GameRequest::Anyone);
    if cx.row(ui, link_row(cx, Icon::Send, Msg::AskAnyone, can_ask || is_inviting)) {
        cx.send(LichessCommand::Ask(GameRequest::Anyone));
        cx.send(Dialog::Invitation);
    }
}

fn sign_in_rows(cx: &Cx, ui: &mut Ui) {
    let client = cx.trainer.games().lichess();
    let trail = Trail::Switch(client.is_own_device());
    let own_device = Row { trail, ..Row::new(cx.say(Msg::OwnDevice)).detail(cx.say(Msg::OwnDeviceAbout)) };
    cx.link(ui, own_device, LichessCommand::OwnDevice(!client.is_own_device()));
    let paste_token = Row::link(Icon::Lock, cx.say(Msg::TokenPaste)).detail(cx.say(Msg::TokenAbout));
    cx.link(ui, paste_token, PlatformRequest::Paste(Msg::TokenHint));
}

fn game_rows(cx: &Cx, ui: &mut Ui) {
    let client = cx.trainer.games().lichess();
    let own_name = client.user_name().unwrap_or_default().to_owned();
    let key = if client.is_fetching() { Msg::FetchRunning } else { Msg::FetchGames };
    let can_fetch = !client.is_fetching() && !cx.trainer.is_locked();
    cx.link(ui, link_row(cx, Icon::List, key, can_fetch), Dialog::Fetch(own_name));
    for game in client.ongoing().iter().filter(|game| game.is_playable) {
        let row = Row::link(Icon::Board, say!(cx.t, Msg::LichessOngoing, name = &game.opponent));
        cx.link(ui, row, LichessCommand::Resume(game.id.clone()));
    }
}

/// What is going on, and the buttons that answer it.
fn status(cx: &Cx) -> (String, Vec<Button>) {
    let client = cx.trainer.games().lichess();
    let connection = cx.trainer.games().connection();
    if connection == Connection::Unreachable && !cx.trainer.games().is_table_held() {
        let by_link = Button::plain(cx.say(Msg::LinkGameNew)).sends(Dialog::new_link_game());
        return (cx.say(Msg::LichessUnreachable), vec![by_link]);
    }
    if matches!(
        connection,
        Connection::Expired | Connection::Limited(_) | Connection::Unreachable | Connection::Elsewhere
    ) {
        return (words::trouble(cx), Vec::new());
    }
    if !client.is_signed_in() {
        return (cx.say(Msg::LichessAbout), Vec::new());
    }
    if let Some(challenge) = client.challenges().first() {
        return challenge_status(cx, challenge);
    }
    match client.asking() {
        Some(GameRequest::Seek) => (cx.say(Msg::AskingSeek), Vec::new()),
        Some(GameRequest::Player(name, _)) => (say!(cx.t, Msg::AskingPlayer, name = name), Vec::new()),
        Some(GameRequest::Anyone) => {
            (cx.say(Msg::AskingAnyone), vec![Button::plain(cx.say(Msg::InvitationShow)).sends(Dialog::Invitation)])
        }
        None if cx.trainer.is_locked() => (cx.say(Msg::DeniedLiveGame), Vec::new()),
        None => match client.user_name() {
            Some(name) => (say!(cx.t, Msg::LichessHello, name = name), Vec::new()),
            None => (cx.t.of(&connection), Vec::new()),
        },
    }
}

fn challenge_status(cx: &Cx, challenge: &Challenge) -> (String, Vec<Button>) {
    let name = words::rated_name(&challenge.from.name, challenge.from.rating);
    let clock = words::online_clock(challenge.terms);
    let terms = words::dotted([clock, cx.say(if challenge.terms.rated { Msg::Rated } else { Msg::Casual })]);
    let answer = |accepts| LichessCommand::Answer(challenge.id.clone(), accepts);
    let buttons = vec![
        Button::plain(cx.say(Msg::Decline)).sends(answer(false)),
        Button::plain(cx.say(Msg::ChallengeAccept)).enabled(!cx.trainer.games().is_table_held()).sends(answer(true)),
    ];
    (say!(cx.t, Msg::ChallengeFrom, name = name, terms = terms), buttons)
}

/// It has one height, so that a challenge moves nothing when it comes.
fn status_panel(cx: &Cx, ui: &mut Ui) {
    let (text, buttons) = status(cx);
    let all = cx.strip(ui, 48.0 + 52.0 * cx.scale);
    let (above, below) = all.split_top_bottom_at_y(all.max.y - 44.0);
    let is_failing = matches!(cx.trainer.games().connection(), Connection::Expired | Connection::Unreachable);
    let colour = if is_failing { cx.palette.accent } else { cx.palette.ink };
    let place = if buttons.is_empty() { all } else { above.with_max_y(above.max.y - 4.0) };
    cx.fit(ui, place, Align2::LEFT_CENTER, &text, Style::BODY.coloured(colour));
    cx.announce(text);
    cx.buttons_at(ui, below, buttons);
}

fn terms(cx: &Cx, ui: &mut Ui) {
    let terms = cx.trainer.games().terms();
    let is_open = cx.trainer.games().lichess().asking().is_none();
    let chip = |label: String, wanted: Terms| {
        Button::chip(label).chosen(wanted == terms).enabled(is_open).sends(LichessCommand::Terms(wanted))
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    cx.text(ui, &cx.say(Msg::Clock), Style::ASIDE);
    let clocks = CLOCKS.map(|(minutes, increment)| Terms { seconds: minutes * 60, increment, ..terms });
    cx.chips(ui, clocks.map(|wanted| chip(words::online_clock(wanted), wanted)).into());
    let casual = chip(cx.say(Msg::Casual), Terms { rated: false, ..terms });
    let rated = chip(cx.say(Msg::Rated), Terms { rated: true, ..terms });
    cx.chips(ui, vec![casual, rated]);
}
