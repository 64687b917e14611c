//! The card of a game or a record: what there is to say, the buttons that answer it, and the moves.

use super::{legend, moves, review, task};
use crate::activity::{GameView, Tone, ViewAction};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{CardExtra, TOUCH, move_list_height};
use crate::app::order::Dialog;
use crate::engine::{ScoredLine, is_proved_win};
use crate::i18n::{Msg, say};
use crate::notation::Record;
use crate::rules::{Differences, Move, Rules, Side};
use crate::search::chances;
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Color32, Id, Margin, Rect, Ui, vec2};

/// Of an engine's principal variation.
const PLIES_SHOWN: usize = 5;

/// `head` comes first. The `buttons` and the moves each have a place of their own, so that no new words can move them.
pub fn card(cx: &Cx, ui: &mut Ui, body: Rect, game_view: GameView, buttons: Vec<Button>, head: impl FnOnce(&mut Ui)) {
    let mut room = task::card(cx, ui, body);
    let extra = if !buttons.is_empty() {
        CardExtra::Buttons
    } else if let Some(reviewed) = game_view.reviewed() {
        review::band(cx, ui, &mut room, game_view, reviewed);
        CardExtra::Review
    } else {
        CardExtra::Nothing
    };
    let list_height = move_list_height(room, extra);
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
    if game_view.sees() {
        task::announce_last_move(cx, Some(game_view.viewer().game()));
    } else if let Some(mv) = game_view.viewer().game().last_move() {
        cx.announce(Move::new(mv.from, mv.to).name(game_view.rules()).to_string());
    }
    let subject = Id::new((game_view.viewer().node(), game_view.note().is_some(), game_view.finding().is_some()));
    cx.scroll(ui, Msg::PaneStep, subject, room, Margin::symmetric(14, 4), |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        head(ui);
        remarks(cx, ui, game_view);
    });
}

fn remarks(cx: &Cx, ui: &mut Ui, game_view: GameView) {
    if let Some(note) = game_view.note() {
        cx.callout(ui, note.tone(), &cx.t.of(&note));
    }
    if let Some(line) = game_view.line_on_show() {
        let moves: Vec<String> = line.plies().map(|(position, mv)| cx.t.mv(position, mv)).collect();
        cx.news(ui, &say!(cx.t, Msg::ReviewLineOnShow, line = moves.join("  ")), Style::STRONG);
    } else if let Some(remark) = game_view.remark() {
        review::remark(cx, ui, remark);
    } else if let Some(finding) = game_view.finding() {
        cx.callout(ui, Tone::Bad, &cx.t.of(finding));
    }
    if let Some((view, words)) = game_view.finding().and_then(|finding| cx.trainer.xiangqi_shape(finding)) {
        cx.chips(ui, vec![Button::chip(cx.say(Msg::OnXiangqiBoard)).sends(Dialog::Shape(Box::new(view), words))]);
    }
    forbidden_squares(cx, ui, game_view);
    cx.news(ui, &game_view.comment(), Style::BODY);
    if let Some(found) = game_view.evaluation() {
        evaluation(cx, ui, game_view, found);
    }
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

fn evaluation(cx: &Cx, ui: &mut Ui, game_view: GameView, found: &ScoredLine) {
    let position = game_view.viewer().game().position();
    let sign = if position.turn() == Side::White { 1 } else { -1 };
    let for_white = found.score * sign;
    let white_share = chances(for_white) / 100.0;
    let text = match found.moves_to_mate() {
        Some(moves) => format!("#{}", moves * sign),
        None if is_proved_win(for_white) => "+-".to_owned(),
        None if is_proved_win(-for_white) => "-+".to_owned(),
        None => format!("{:+.1}", for_white as f32 / 100.0),
    };
    let bar = cx.strip(ui, 10.0);
    ui.painter().rect_filled(bar, 3, Color32::from_gray(40));
    let white_part = bar.with_max_x(bar.min.x + bar.width() * white_share);
    ui.painter().rect_filled(white_part.shrink(1.0), 3, Color32::from_gray(235));
    let line = cx.t.numbered_line(position, &found.line[..found.line.len().min(PLIES_SHOWN)]);
    let place = cx.strip(ui, 20.0 * cx.scale);
    cx.fit(ui, place, Align2::LEFT_CENTER, &format!("{text}   {line}"), Style::ASIDE);
}

/// The two buttons that step through the moves. They only look.
pub fn steppers(cx: &Cx, game_view: GameView) -> [Button; 2] {
    let viewer = game_view.viewer();
    let step = |icon, key, action, enabled| {
        Button::tool(icon, cx.say(key)).enabled(enabled).repeating().sends(Command::Look(action))
    };
    [
        step(Icon::Left, Msg::Back, ViewAction::Back, !viewer.game().moves().is_empty()),
        step(Icon::Right, Msg::Next, ViewAction::Forward, viewer.node() != viewer.tip()),
    ]
}

pub fn more_button(cx: &Cx) -> Button {
    Button::tool(Icon::Dots, cx.say(Msg::More)).sends(Dialog::More)
}
