//! An opened record, with its players and result.

use crate::activity::{Help, Study, ViewAction};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::parts::{game_view, names, on_screen, review, words};
use crate::i18n::Msg;
use crate::notation::Record;
use crate::rules::{Outcome, Rules, Side};
use crate::trainer::{AnalysisCommand, Command, CourseCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Study, draw);
}

fn draw(cx: &Cx) {
    let Some(study) = cx.trainer.analysis().study() else { return };
    let ui = &mut cx.ground();
    let game_view = study.game_view();
    let layout = chrome::boards(cx, ui, vec![game_view.view()], false);
    let room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, names::box_hint(game_view.rules()), false) {
        heading(cx, ui, room, study);
    }
    let button = card_button(cx, study);
    if button.is_some() {
        chrome::keep_notices_off_the_card(cx, &layout);
    }
    game_view::card(cx, ui, layout.body, game_view, button.into_iter().collect(), |ui| {
        if game_view.remark().is_none() {
            facts(cx, ui, study);
        }
        if game_view.viewer().game().status().is_over() && game_view.sees() {
            cx.news(ui, &cx.t.of(game_view.viewer().game()), Style::BODY);
        }
    });
    chrome::bar(cx, ui, &layout, bar_buttons(cx, study));
}

fn players(cx: &Cx, study: &Study) -> String {
    let rules = study.game_view().rules();
    Side::BOTH.map(|side| study.record().player(side).unwrap_or_else(|| cx.t.side(rules, side))).join(" – ")
}

fn heading(cx: &Cx, ui: &Ui, room: Rect, study: &Study) {
    if let Some(reviewed) = study.game_view().reviewed() {
        let (left, right) = room.split_left_right_at_fraction(0.3);
        cx.fit(ui, right, Align2::RIGHT_CENTER, &cx.t.accuracies(reviewed.review, reviewed.side), Style::ASIDE);
        chrome::heading(cx, ui, left, &cx.say(Msg::ReviewGame));
    } else {
        chrome::heading(cx, ui, room, &players(cx, study));
    }
}

/// The result and the date; and in a review, whose heading has no room for them, the players and the opening.
fn facts(cx: &Cx, ui: &mut Ui, study: &Study) {
    let record = study.record();
    let game_view = study.game_view();
    let state = match record.result {
        Some(result) => {
            format!("{} {}", Outcome::token(record.result), words::outcome(cx, result, game_view.rules(), None))
        }
        None if study.is_unfinished() => cx.say(Msg::LibraryInProgress),
        None => String::new(),
    };
    let is_variation = record.turns(game_view.viewer().node()).iter().any(|&turn| turn > 0);
    let mut parts = vec![state];
    parts.extend(record.known("Date"));
    if is_variation {
        parts.push(cx.say(Msg::Variation));
    }
    cx.text(ui, &words::dotted(parts), Style::STRONG);
    if !is_variation && let Some(reviewed) = game_view.reviewed() {
        cx.text(ui, &words::dotted([players(cx, study), cx.t.opening(reviewed.review)]), Style::BODY);
        cx.news(ui, &cx.t.reviewed_by(reviewed.review), Style::ASIDE);
    }
}

fn card_button(cx: &Cx, study: &Study) -> Option<Button> {
    let game_view = study.game_view();
    let has_moves = study.record().main_end() != Record::ROOT;
    if study.is_unfinished() {
        Some(Button::main(cx.say(Msg::ContinueGame)).sends(AnalysisCommand::Continue))
    } else if cx.trainer.leads_back_to_lesson() {
        Some(Button::plain(cx.say(Msg::LessonGameLeave)).sends(CourseCommand::LeaveGame))
    } else if game_view.rules() == Rules::Fide && game_view.reviewed().is_none() && has_moves {
        Some(Button::main(cx.say(Msg::ReviewGame)).sends(Command::Help(Help::Review)))
    } else {
        None
    }
}

fn bar_buttons(cx: &Cx, study: &Study) -> Vec<Button> {
    let game_view = study.game_view();
    let [back, forward] = game_view::steppers(cx, game_view);
    let more = game_view::more_button(cx);
    if game_view.reviewed().is_some() {
        let line = Button::tool(Icon::Eye, cx.say(Msg::ReviewLine))
            .enabled(game_view.line().is_some())
            .repeating()
            .chosen(game_view.line_on_show().is_some())
            .sends(Command::Look(ViewAction::Line));
        return vec![back, forward, line, more, review::retry(cx, game_view)];
    }
    let to_start = Button::tool(Icon::First, cx.say(Msg::ToStart))
        .enabled(!game_view.viewer().game().moves().is_empty())
        .sends(Command::Look(ViewAction::Start));
    let to_end = Button::tool(Icon::Last, cx.say(Msg::ToEnd))
        .enabled(game_view.viewer().node() != study.record().main_end())
        .sends(Command::Look(ViewAction::End));
    vec![to_start, back, forward, to_end, more]
}
