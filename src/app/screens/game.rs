//! A game at the table.

use crate::activity::sandbox::{Action, Opponent, Sandbox};
use crate::activity::{Blind, Help, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{player_strip_always_fits, result_takes_one_line};
use crate::app::order::Dialog;
use crate::app::parts::{game_view, names, on_screen, remote, words};
use crate::coach::Grade;
use crate::i18n::{Msg, say};
use crate::online::Connection;
use crate::play::Hold;
use crate::rules::{Outcome, Piece, Role, Side};
use crate::trainer::{Awaiting, Command, CourseCommand, GamesCommand, GradesCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

const STRIP: f32 = 36.0;
const SEAL_SECONDS: f64 = 2.5;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Game, draw);
}

fn draw(cx: &Cx) {
    let Some(game) = cx.trainer.game() else { return };
    let ui = &mut cx.ground();
    let game_view = game.game_view();
    let layout = chrome::boards(cx, ui, vec![game_view.view()], false);
    let room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, names::box_hint(game.rules()), false) {
        player(cx, ui, room, game, !game_view.bottom());
    }
    // On a small screen the coach's words and the result need the room, and while they are up no clock runs.
    let mut body = layout.body;
    if player_strip_always_fits(body) || (game_view.finding().is_none() && !game.is_over()) {
        let strip;
        if layout.is_beside {
            (body, strip) = body.split_top_bottom_at_y(body.max.y - STRIP - 2.0);
        } else {
            (strip, body) = body.split_top_bottom_at_y(body.min.y + STRIP);
            body.min.y -= 5.0;
        }
        player(cx, ui, strip.shrink2(vec2(12.0, 0.0)), game, game_view.bottom());
    }
    if cx.trainer.games().first_win().is_some() && !game.is_looking_back() {
        first_win_seal(cx, layout.boards[0]);
    }
    let answers = answers(cx, game);
    if !answers.is_empty() {
        chrome::keep_notices_off_the_card(cx, &layout);
    }
    game_view::card(cx, ui, body, game_view, answers, |ui| state(cx, ui, game));
    let [back, forward] = game_view::steppers(cx, game_view);
    let undo =
        Button::tool(Icon::Undo, cx.say(Msg::Undo)).enabled(cx.trainer.games().can_take_back()).sends(Action::TakeBack);
    chrome::bar(cx, ui, &layout, vec![undo, help_button(cx, game), back, forward, game_view::more_button(cx)]);
}

/// It is stamped on the board for a moment.
fn first_win_seal(cx: &Cx, board: Rect) {
    if !cx.trainer.settings().reduced_motion && cx.entrance("first win", SEAL_SECONDS) == 0.0 {
        let place = Rect::from_center_size(board.center(), board.size() * 0.45);
        cx.seal(&cx.ground(), place, [cx.say(Msg::SealFirst), cx.say(Msg::SealWin)]);
    }
}

/// Hint, or Peek in a blindfold game.
fn help_button(cx: &Cx, game: &Sandbox) -> Button {
    if cx.trainer.games().is_live_here() || (cx.trainer.games().match_game().is_some() && !game.is_over()) {
        Button::tool(Icon::Lock, cx.say(Msg::Hint)).sends(Command::Help(Help::Hint))
    } else if game.setup().blind == Blind::Off {
        Button::tool(Icon::Bulb, cx.say(Msg::Hint)).enabled(game.can_hint()).sends(Command::Help(Help::Hint))
    } else {
        Button::tool(Icon::Eye, say!(cx.t, Msg::Peek, count = game.peeks()))
            .chosen(game.is_peeking())
            .enabled(!game.is_over())
            .sends(Action::Peek)
    }
}

/// A side's name, what it has taken, and its clock.
fn player(cx: &Cx, ui: &Ui, mut room: Rect, game: &Sandbox, side: Side) {
    let table = game.table();
    let rules = game.rules();
    let style = cx.trainer.settings().pieces;
    let name = match game.setup().own_side() {
        None => cx.t.side(rules, side),
        Some(own) if own == side && cx.trainer.games().match_game().is_some() => {
            words::dotted([cx.say(Msg::You), cx.say(Msg::TestStakes)])
        }
        Some(own) if own == side => words::dotted([cx.say(Msg::You), words::stakes(cx, game.setup(), game.is_rated())]),
        Some(_) => words::other_player(cx, table.record(), game.setup()),
    };
    let mover = if table.hold() == Some(Hold::Sending) { !table.turn() } else { table.turn() };
    let colour = if mover == side && !game.is_over() { cx.palette.accent } else { cx.palette.faint };
    if let Some(clock) = table.clock() {
        let time_left = chrome::minutes(clock.timer(side));
        chrome::words_at_end(cx, ui, &mut room, &time_left, Style::HEADING.sized(21.0).coloured(colour));
    }
    if table.is_on_a_server() && side == game.setup().side && !game.is_over() {
        connection_light(cx, ui, &mut room);
    }
    let square = |room: Rect, size: f32| Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(size), room);
    cx.icon(ui, square(room, 30.0), Icon::Piece(Piece::new(side, Role::General), rules, style), colour);
    room.min.x += 36.0;
    let width = cx.width_of(&name, Style::STRONG).min(room.width() * 0.65);
    cx.fit(ui, room.with_max_x(room.min.x + width), Align2::LEFT_CENTER, &name, Style::STRONG);
    room.min.x += width + 6.0;
    let taken = game.game_view().captured(!side);
    let step = ((room.width() - 22.0) / taken.len() as f32).min(20.0);
    for (index, piece) in taken.into_iter().enumerate() {
        let place = square(room.translate(vec2(step * index as f32, 0.0)), 22.0);
        cx.icon(ui, place, Icon::Piece(piece, rules, style), colour);
    }
}

/// Takes its width from the right end of `room`.
fn connection_light(cx: &Cx, ui: &Ui, room: &mut Rect) {
    let connection = cx.trainer.games().connection();
    let colour = if connection == Connection::Connected { cx.palette.green } else { cx.palette.accent };
    room.max.x -= 4.0;
    chrome::words_at_end(cx, ui, room, &cx.t.of(&connection), Style::BODY.sized(13.0).coloured(colour));
    ui.painter().circle_filled(room.right_center() - vec2(3.0, 0.0), 4.0, colour);
    cx.announce(cx.t.of(&connection));
    room.max.x -= 10.0;
}

fn state(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let table = game.table();
    let game_view = game.game_view();
    let is_remote = game.setup().opponent.is_remote();
    let awaits_answer = is_remote && !remote::answers(cx, game).is_empty();
    let shows_note = game_view.note().is_some() && !game.is_over() && !awaits_answer;
    // A short card has no room for the state beside any of these.
    if game_view.finding().is_some() || game_view.remark().is_some() || shows_note {
        return;
    }
    if let Some(outcome) = table.outcome() {
        result(cx, ui, game, outcome);
        figures(cx, ui, game);
    } else if is_remote {
        remote::state(cx, ui, game);
    } else if let Some(side) = table.offer() {
        cx.callout(ui, Tone::Plain, &say!(cx.t, Msg::DrawOffered, side = cx.t.side(game.rules(), side)));
    } else if game.is_looking_back() {
        cx.text(ui, &cx.say(Msg::LookingBack), Style::STRONG);
    } else {
        cx.news(ui, &cx.t.of(table), Style::STRONG);
    }
    if let Some(fault) = game.engine_fault() {
        cx.callout(ui, Tone::Bad, &cx.t.of(fault));
    }
}

fn result(cx: &Cx, ui: &mut Ui, game: &Sandbox, outcome: Outcome) {
    let own = game.setup().own_side();
    let reason = cx.t.of(game.table());
    let first_win = cx.trainer.games().first_win().map(|rung| say!(cx.t, Msg::FirstWin, rating = u16::from(rung)));
    let verdict = first_win.unwrap_or_else(|| words::outcome(cx, outcome, game.rules(), own));
    if result_takes_one_line(ui.clip_rect()) {
        let line = if own.is_some() { words::dotted([verdict, reason]) } else { reason };
        cx.news(ui, &line, Style::STRONG);
    } else {
        cx.news(ui, &verdict, Style::HEADING);
        cx.news(ui, &reason, Style::BODY.sized(14.0));
    }
}

/// Those of the review come when it is done.
fn figures(cx: &Cx, ui: &mut Ui, game: &Sandbox) {
    let Some(review) = game.game_view().reviewed().map(|reviewed| reviewed.review) else { return };
    let when_done = |figure: String| if review.is_done() { figure } else { "…".to_owned() };
    let accuracy = |side| when_done(review.accuracy(side).map_or("–".to_owned(), |percent| format!("{percent:.0}%")));
    let Some(own) = game.setup().own_side() else {
        cx.figures(ui, &[(Msg::AccuracyWhite, accuracy(Side::White)), (Msg::AccuracyBlack, accuracy(Side::Black))]);
        return;
    };
    let blunders = when_done(review.count(own, Grade::Blunder).to_string());
    if game.setup().opponent.is_remote() {
        cx.figures(ui, &[(Msg::Accuracy, accuracy(own)), (Msg::Blunders, blunders)]);
        return;
    }
    let rating = match cx.trainer.games().game_id().and_then(|id| cx.trainer.progress().rated_game(id)) {
        Some([before, after]) => (Msg::GameRating, format!("{after} {:+}", i32::from(after) - i32::from(before))),
        None => (Msg::Unrated, "–".to_owned()),
    };
    cx.figures(ui, &[(Msg::Accuracy, accuracy(own)), (Msg::Blunders, blunders), rating]);
}

/// The buttons for whatever the game is waiting on.
fn answers(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    if game.setup().opponent.is_remote() {
        return remote::answers(cx, game);
    }
    let plain = |key, action: Action| Button::plain(cx.say(key)).sends(action);
    let main = |key, action: Action| Button::main(cx.say(key)).sends(action);
    match cx.trainer.games().awaiting() {
        Awaiting::Nothing => Vec::new(),
        Awaiting::NextStep => after_the_end(cx, game),
        Awaiting::AnswerToWarning => {
            vec![plain(Msg::PlayAnyway, Action::Insist), main(Msg::TakeBack, Action::TakeBack)]
        }
        Awaiting::EndOfPause => vec![main(Msg::GoOn, Action::Resume)],
        Awaiting::AnswerToDrawOffer => {
            vec![plain(Msg::Decline, Action::AnswerDraw(false)), plain(Msg::Accept, Action::AnswerDraw(true))]
        }
        Awaiting::AnotherOpponent => vec![
            plain(Msg::TryAgain, Action::Opponent(Opponent::Outside)),
            Button::main(cx.say(Msg::UseBuiltIn)).sends(GamesCommand::UseBuiltInOpponent),
        ],
        Awaiting::Claim(Some(mv)) if game.game_view().sees() => {
            let played = cx.t.mv(game.table().game().position(), mv);
            vec![Button::plain(say!(cx.t, Msg::ClaimBy, played = played)).sends(Action::Claim)]
        }
        Awaiting::Claim(_) => vec![plain(Msg::ClaimDraw, Action::Claim)],
    }
}

fn after_the_end(cx: &Cx, game: &Sandbox) -> Vec<Button> {
    if let Some(name) = cx.trainer.games().match_game() {
        let back = Button::main(cx.say(Msg::TestBack)).sends(GradesCommand::Reopen(name.test.clone()));
        return vec![Button::plain(cx.say(Msg::ReviewGame)).sends(GamesCommand::Review), back];
    }
    let onward = if cx.trainer.leads_back_to_lesson() {
        Button::plain(cx.say(Msg::LessonGameLeave)).sends(CourseCommand::LeaveGame)
    } else {
        let setup = cx.trainer.games().choices(game.rules());
        Button::plain(cx.say(Msg::NewGame)).sends(Dialog::NewGame { rules: game.rules(), start: None, setup })
    };
    let key = if game.game_view().reviewed().is_some() { Msg::ReviewGame } else { Msg::AnalyseShort };
    vec![onward, Button::main(cx.say(key)).sends(GamesCommand::Review)]
}
