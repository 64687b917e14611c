//! A game at the table.

use crate::activity::sandbox::{Action, Opponent, Sandbox};
use crate::activity::{Blind, Help, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::order::Dialog;
use crate::app::parts::{on_screen, remote, sight, words};
use crate::coach::Grade;
use crate::i18n::say;
use crate::online::Connection;
use crate::play::Hold;
use crate::rules::{Piece, Role, Side};
use crate::trainer::{Command, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

const STRIP: f32 = 36.0;
/// Below this height the result takes one line, so that the figures stay in view.
const SHORT_CARD: f32 = 130.0;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Game, draw);
}

fn draw(cx: &Cx) {
    let Some(game) = cx.trainer.game() else { return };
    let (ui, sight) = (&mut cx.ground(), game.sight());
    let layout = chrome::boards(cx, ui, vec![sight.view()], false);
    let room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, &format!("box-{}", game.rules().id()), false) {
        player(cx, ui, room, game, !sight.bottom());
    }
    // On a small screen the coach's words and the result need the room, and while they are up no clock runs.
    let mut body = layout.body;
    if body.height() > 240.0 || (sight.finding().is_none() && !game.is_over()) {
        let strip;
        if layout.is_beside {
            (body, strip) = body.split_top_bottom_at_y(body.max.y - STRIP - 2.0);
        } else {
            (strip, body) = body.split_top_bottom_at_y(body.min.y + STRIP);
            body.min.y -= 5.0;
        }
        player(cx, ui, strip.shrink2(vec2(12.0, 0.0)), game, sight.bottom());
    }
    let answers = answers(cx, game);
    if !answers.is_empty() {
        chrome::keep_notices_off_the_card(cx, &layout);
    }
    sight::card(cx, ui, body, sight, answers, |ui| state(cx, ui, game));
    let second = match game.setup().blind {
        _ if cx.trainer.is_live_here() => Button::tool(Icon::Lock, cx.say("hint")).sends(Command::Help(Help::Hint)),
        Blind::Off => {
            Button::tool(Icon::Bulb, cx.say("hint")).enabled(game.can_hint()).sends(Command::Help(Help::Hint))
        }
        _ => Button::tool(Icon::Eye, say!(cx.t, "peek", count = game.peeks()))
            .chosen(game.is_peeking())
            .enabled(!game.is_over())
            .sends(Command::Game(Action::Peek)),
    };
    let [back, forward] = sight::steppers(cx, sight);
    let undo = Button::tool(Icon::Undo, cx.say("undo"))
        .enabled(cx.trainer.can_take_back())
        .sends(Command::Game(Action::TakeBack));
    chrome::bar(cx, ui, &layout, vec![undo, second, back, forward, sight::more_button(cx)]);
}

/// A side's name, what it has taken, and its clock.
fn player(cx: &Cx, ui: &Ui, mut room: Rect, game: &Sandbox, side: Side) {
    let (table, rules, style) = (game.table(), game.rules(), cx.trainer.settings().pieces);
    let name = match game.setup().own_side() {
        None => cx.t.side(rules, side),
        Some(own) if own == side => words::dotted([cx.say("you"), words::stakes(cx, game.setup(), game.is_rated())]),
        Some(_) => words::other_player(cx, table.record(), game.setup()),
    };
    let mover = if table.hold() == Some(Hold::Sending) { !table.turn() } else { table.turn() };
    let colour = if mover == side && !game.is_over() { cx.palette.accent } else { cx.palette.faint };
    if let Some(clock) = table.clock() {
        chrome::words_at_end(
            cx,
            ui,
            &mut room,
            &chrome::minutes(clock.timer(side)),
            Style::HEADING.sized(21.0).coloured(colour),
        );
    }
    if table.is_on_a_server() && side == game.setup().side && !game.is_over() {
        let connection = cx.trainer.connection();
        let colour = if connection == Connection::Connected { cx.palette.green } else { cx.palette.accent };
        room.max.x -= 4.0;
        chrome::words_at_end(cx, ui, &mut room, &cx.t.of(&connection), Style::BODY.sized(13.0).coloured(colour));
        ui.painter().circle_filled(room.right_center() - vec2(3.0, 0.0), 4.0, colour);
        cx.announce(cx.t.of(&connection));
        room.max.x -= 10.0;
    }
    let square = |room: Rect, size: f32| Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(size), room);
    cx.icon(ui, square(room, 30.0), Icon::Piece(Piece::new(side, Role::General), rules, style), colour);
    room.min.x += 36.0;
    let width = cx.width_of(&name, Style::STRONG).min(room.width() * 0.65);
    cx.fit(ui, room.with_max_x(room.min.x + width), Align2::LEFT_CENTER, &name, Style::STRONG);
    room.min.x += width + 6.0;
    let taken = game.sight().captured(!side);
    let step = ((room.width() - 22.0) / taken.len() as f32).min(20.0);
    for (index, piece) in taken.into_iter().enumerate() {
        cx.icon(
            ui,
            square(room.translate(vec2(step * index as f32, 0.0)), 22.0),
            Icon::Piece(piece, rules, style),
            colour,
        );
    }
}

fn state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let (table, rules) = (game.table(), game.rules());
    let is_pressing = game.setup().opponent.is_remote() && !remote::answers(cx, game).is_empty();
    // A short card has room for only one of them.
    if game.sight().finding().is_some()
        || game.sight().remark().is_some()
        || (game.sight().note().is_some() && !game.is_over() && !is_pressing)
    {
        return;
    }
    match (table.outcome(), table.offer()) {
        (Some(outcome), _) => {
            let (own, how) = (game.setup().own_side(), cx.t.of(table));
            let verdict = words::outcome(cx, outcome, rules, own);
            if ui.clip_rect().height() < SHORT_CARD {
                cx.news(ui, &words::dotted(own.map(|_| verdict).into_iter().chain([how])), Style::STRONG);
            } else {
                cx.news(ui, &verdict, Style::HEADING);
                cx.news(ui, &how, Style::BODY.sized(14.0));
            }
            figures(cx, ui, game);
        }
        _ if game.setup().opponent.is_remote() => remote::state(cx, ui, game),
        (None, Some(side)) => cx.callout(ui, Tone::Plain, &say!(cx.t, "draw-offered", side = cx.t.side(rules, side))),
        _ if game.is_looking_back() => _ = cx.text(ui, &cx.say("looking-back"), Style::STRONG),
        _ => cx.news(ui, &cx.t.of(table), Style::STRONG),
    }
    if let Some(fault) = game.engine_fault() {
        cx.callout(ui, Tone::Bad, &cx.t.of(fault));
    }
}

/// Those of the review come when it is done.
fn figures(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let Some(review) = game.sight().reviewed().map(|it| it.review) else { return };
    let when_done = |figure: String| if review.is_done() { figure } else { "…".to_owned() };
    let accuracy = |side| when_done(review.accuracy(side).map_or("–".to_owned(), |it| format!("{it:.0}%")));
    let Some(own) = game.setup().own_side() else {
        return cx.figures(ui, &[("accuracy-white", accuracy(Side::White)), ("accuracy-black", accuracy(Side::Black))]);
    };
    let blunders = when_done(review.count(own, Grade::Blunder).to_string());
    if game.setup().opponent.is_remote() {
        return cx.figures(ui, &[("accuracy", accuracy(own)), ("blunders", blunders)]);
    }
    let rating = match cx.trainer.game_id().and_then(|id| cx.trainer.progress().rated_game(id)) {
        Some([before, after]) => ("game-rating", format!("{after} {:+}", i32::from(after) - i32::from(before))),
        None => ("unrated", "–".to_owned()),
    };
    cx.figures(ui, &[("accuracy", accuracy(own)), ("blunders", blunders), rating]);
}

/// The buttons for whatever the game is waiting on.
fn answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    let table = game.table();
    let plain = |key, action| Button::plain(cx.say(key)).sends(Command::Game(action));
    let main = |key, action| Button::main(cx.say(key)).sends(Command::Game(action));
    if game.setup().opponent.is_remote() {
        remote::answers(cx, game)
    } else if game.is_over() {
        let dialog = Dialog::NewGame { rules: game.rules(), start: None, setup: cx.trainer.choices(game.rules()) };
        let key = if game.sight().reviewed().is_some() { "review-game" } else { "analyse" };
        let other = match cx.trainer.lesson_of_game() {
            Some(_) => Button::plain(cx.say("bout-leave")).sends(Command::LeaveBout),
            None => Button::plain(cx.say("new-game")).sends(dialog),
        };
        vec![other, Button::main(cx.say(key)).sends(Command::Analyse)]
    } else if table.hold() == Some(Hold::Warned) {
        vec![plain("play-anyway", Action::Insist), main("take-back", Action::TakeBack)]
    } else if table.is_paused() {
        vec![main("go-on", Action::Resume)]
    } else if table.offer().is_some() && game.setup().opponent == Opponent::Person {
        vec![plain("decline", Action::AnswerDraw(false)), plain("accept", Action::AnswerDraw(true))]
    } else if game.engine_fault().is_some() {
        vec![
            plain("try-again", Action::Opponent(Opponent::Outside)),
            main("use-built-in", Action::Opponent(Opponent::BuiltIn(6.into()))),
        ]
    } else if let Some(announced) = game.claim() {
        let label = match announced {
            Some(mv) if game.sight().sees() => say!(cx.t, "claim-by", played = cx.t.mv(table.game().position(), mv)),
            _ => cx.say("claim-draw"),
        };
        vec![Button::plain(label).sends(Command::Game(Action::Claim))]
    } else {
        Vec::new()
    }
}
