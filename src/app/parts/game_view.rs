//! The card of a game at the table, and what it shares with the analysis board.

use super::{engine_lines, legend, moves, review, task};
use crate::activity::{GameView, Tone, ViewAction};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{TOUCH, move_list_height};
use crate::app::order::Dialog;
use crate::i18n::{Msg, say};
use crate::notation::Record;
use crate::rules::{Differences, Move, Rules};
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Id, Margin, Rect, Ui, vec2};

/// `head` comes first. The `buttons` and the moves each have a place of their own, so that no new words can move them.
pub fn card(cx: &Cx, ui: &mut Ui, body: Rect, game_view: GameView, buttons: Vec<Button>, head: impl FnOnce(&mut Ui)) {
    let mut room = task::card(cx, ui, body);
    let list_height = move_list_height(room, !buttons.is_empty());
    if list_height > 0.0 && game_view.record().main_end() != Record::ROOT {
        let place = room.with_min_y(room.max.y - list_height);
        ui.painter().hline(place.shrink2(vec2(12.0, 0.0)).x_range(), place.min.y - 1.0, (1.0, cx.palette.track));
        moves::draw(cx, ui, place, game_view);
        room.max.y = place.min.y - 4.0;
    }
    if !buttons.is_empty() {
        let foot = room.with_min_y(room.max.y - TOUCH - 4.0).shrink2(vec2(12.0, 2.0));
        cx.buttons_at(ui, foot, buttons);
        room.max.y = foot.min.y - 4.0;
    }
    announce_last_move(cx, game_view);
    let subject = Id::new((game_view.viewer().node(), game_view.note().is_some(), game_view.finding().is_some()));
    cx.scroll(ui, Msg::PaneStep, subject, room, Margin::symmetric(14, 4), |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        head(ui);
        remarks(cx, ui, game_view, room.height() - 8.0);
    });
}

pub fn announce_last_move(cx: &Cx, game_view: GameView) {
    if game_view.sees() {
        task::announce_last_move(cx, Some(game_view.viewer().game()));
    } else if let Some(mv) = game_view.viewer().game().last_move() {
        cx.announce(Move::new(mv.from, mv.to).name(game_view.rules()).to_string());
    }
}

fn remarks(cx: &Cx, ui: &mut Ui, game_view: GameView, height: f32) {
    if let Some(note) = game_view.note() {
        cx.callout(ui, note.tone(), &cx.t.of(&note));
    }
    if let Some(remark) = game_view.remark() {
        review::remark(cx, ui, remark, height);
    } else if let Some(finding) = game_view.finding() {
        cx.callout(ui, Tone::Bad, &cx.t.of(finding));
    }
    if let Some(button) = shape_button(cx, game_view) {
        cx.chips(ui, vec![button]);
    }
    cx.news(ui, &game_view.comment(), Style::BODY);
    if let Some(best) = game_view.best_line() {
        let gauge = cx.strip(ui, 10.0);
        engine_lines::gauge(cx, ui, gauge, game_view);
        let place = cx.strip(ui, 20.0 * cx.scale);
        let line = engine_lines::written(cx, game_view.viewer().game().position(), best, place.width(), Style::ASIDE);
        cx.fit(ui, place, Align2::LEFT_CENTER, &line, Style::ASIDE);
    }
    explain_overlays(cx, ui, game_view);
}

/// Leads to the move that the learner did not see, on a XiangQi board.
pub fn shape_button(cx: &Cx, game_view: GameView) -> Option<Button> {
    let (view, words) = cx.trainer.xiangqi_shape(game_view.finding()?)?;
    Some(Button::chip(cx.say(Msg::OnXiangqiBoard)).sends(Dialog::Shape(Box::new(view), words)))
}

pub fn explain_overlays(cx: &Cx, ui: &mut Ui, game_view: GameView) {
    forbidden_squares(cx, ui, game_view);
    if game_view.viewer().shows_threats() {
        legend::draw(cx, ui, &legend::entries(cx, &[game_view.view()]));
    }
}

/// A line for each difference between the games that forbids a square.
fn forbidden_squares(cx: &Cx, ui: &mut Ui, game_view: GameView) {
    let forbidden = game_view.forbidden();
    let differences: Differences = forbidden.iter().map(|(_, causes)| *causes).collect();
    for difference in differences.iter() {
        let squares: Vec<String> = forbidden
            .iter()
            .filter(|(_, causes)| causes.contains(difference))
            .map(|(square, _)| square.name(Rules::Fide))
            .collect();
        let text = say!(cx.t, Msg::FaultAt, place = squares.join(" "), cause = cx.t.contrast(difference));
        cx.text(ui, &text, Style::ASIDE);
    }
}

/// The two buttons that step through the moves. They only look.
pub fn steppers(cx: &Cx, game_view: GameView) -> [Button; 2] {
    let viewer = game_view.viewer();
    let step = |icon, key, action, enabled| {
        Button::tool(icon, cx.say(key)).enabled(enabled).repeating().sends(Command::Look(action))
    };
    let preview = game_view.preview();
    let has_next = preview.map_or(viewer.node() != viewer.tip(), |preview| preview.shown < preview.line.len());
    [
        step(Icon::Left, Msg::Back, ViewAction::Back, preview.is_some() || !viewer.game().moves().is_empty()),
        step(Icon::Right, Msg::Next, ViewAction::Forward, has_next),
    ]
}

pub fn more_button(cx: &Cx) -> Button {
    Button::tool(Icon::Dots, cx.say(Msg::More)).sends(Dialog::More)
}
