//! An opened record, with its players and result.

use crate::activity::{Help, Look};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::parts::{on_screen, review, sight, words};
use crate::notation::Record;
use crate::rules::{Outcome, Rules, Side};
use crate::trainer::{Command, Screen};
use bevy::prelude::App;
use bevy_egui::egui::Align2;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Study, draw);
}

fn draw(cx: &Cx) {
    let Some(study) = cx.trainer.study() else { return };
    let (ui, sight, record) = (&mut cx.ground(), study.sight(), study.record());
    let (rules, node) = (sight.rules(), sight.viewer().node());
    let layout = chrome::boards(cx, ui, vec![sight.view()], false);
    let room = chrome::header(cx, ui, &layout);
    let players = Side::BOTH.map(|side| record.player(side).unwrap_or_else(|| cx.t.side(rules, side))).join(" – ");
    if !chrome::move_box(cx, ui, room, &format!("box-{}", rules.id()), false) {
        let mut room = room;
        if let Some(it) = sight.reviewed() {
            let end;
            (room, end) = room.split_left_right_at_fraction(0.3);
            cx.fit(ui, end, Align2::RIGHT_CENTER, &cx.t.accuracies(it.review, it.side), Style::ASIDE);
        }
        chrome::heading(cx, ui, room, &sight.reviewed().map_or_else(|| players.clone(), |_| cx.say("review-game")));
    }
    let state = match record.result {
        Some(result) => format!("{} {}", Outcome::token(record.result), words::outcome(cx, result, rules, None)),
        None if study.is_unfinished() => cx.say("library-in-progress"),
        None => String::new(),
    };
    let is_analysis = record.turns(node).iter().any(|&turn| turn > 0);
    let facts = [Some(state), record.known("Date"), is_analysis.then(|| cx.say("variation"))];
    let can_review = rules == Rules::Fide && sight.reviewed().is_none() && record.main_end() != Record::ROOT;
    let button = match study.is_unfinished() {
        true => Some(Button::main(cx.say("continue-game")).sends(Command::Continue)),
        false if cx.trainer.lesson_of_game().is_some() => {
            Some(Button::plain(cx.say("bout-leave")).sends(Command::LeaveBout))
        }
        false => can_review.then(|| Button::main(cx.say("review-game")).sends(Command::Help(Help::Review))),
    };
    if button.is_some() {
        chrome::keep_notices_off_the_card(cx, &layout);
    }
    sight::card(cx, ui, layout.body, sight, button.into_iter().collect(), |ui| {
        if sight.remark().is_none() {
            cx.text(ui, &words::dotted(facts.into_iter().flatten()), Style::STRONG);
            if let Some(it) = sight.reviewed().filter(|_| !is_analysis) {
                cx.text(ui, &words::dotted([players, cx.t.opening(it.review)]), Style::BODY);
            }
        }
        if sight.viewer().game().status().is_over() && sight.sees() {
            cx.news(ui, &cx.t.of(sight.viewer().game()), Style::BODY);
        }
    });
    let [back, forward] = sight::steppers(cx, sight);
    let jump = |icon, key, look, enabled| Button::tool(icon, cx.say(key)).enabled(enabled).sends(Command::Look(look));
    if sight.reviewed().is_some() {
        let line = Button::tool(Icon::Eye, cx.say("review-line")).enabled(sight.line().is_some()).repeating();
        let line = line.chosen(sight.line_on_show().is_some()).sends(Command::Look(Look::Line));
        return chrome::bar(
            cx,
            ui,
            &layout,
            vec![back, forward, line, sight::more_button(cx), review::retry(cx, sight)],
        );
    }
    let buttons = vec![
        jump(Icon::First, "to-start", Look::Start, !sight.viewer().game().moves().is_empty()),
        back,
        forward,
        jump(Icon::Last, "to-end", Look::End, node != record.main_end()),
        sight::more_button(cx),
    ];
    chrome::bar(cx, ui, &layout, buttons);
}
