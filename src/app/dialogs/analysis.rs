//! The dialogs of the analysis board and the score sheet.

use super::questions::line;
use super::sheet::{Sheet, Size};
use crate::activity::score_sheet::SheetEdit;
use crate::activity::{StudyEdit, Tone, ViewAction};
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::Order;
use crate::app::parts::{review, words};
use crate::content::repertoire::OwnLine;
use crate::i18n::{Msg, say};
use crate::notation::NodeId;
use crate::rules::{Outcome, Rules, Side};
use crate::trainer::{AnalysisCommand, Command, DrillCommand};
use bevy_egui::egui::vec2;

pub fn overview(cx: &Cx) {
    let Some(game_view) = cx.trainer.game_view() else { return cx.send(Order::Close) };
    let Some(reviewed) = game_view.reviewed() else { return cx.send(Order::Close) };
    let review = reviewed.review;
    Sheet::new(cx.say(Msg::Overview), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let place = cx.strip(ui, 96.0).shrink2(vec2(12.0, 2.0));
        if review::graph(cx, ui, place, game_view, reviewed) {
            cx.send(Order::Close);
        }
        let accuracy = |side| review.accuracy(side).map_or("…".to_owned(), |percent| format!("{percent:.0}%"));
        cx.figures(ui, &[(Msg::AccuracyWhite, accuracy(Side::White)), (Msg::AccuracyBlack, accuracy(Side::Black))]);
        let points = review::turning_points(reviewed);
        for &ply in &points {
            let remark = &review.remarks()[ply];
            let cause = remark.cause().map(|cause| cx.t.of(&cause)).unwrap_or_default();
            if cx.row(ui, Row::link(Icon::Flag, review::headline(cx, remark)).detail(cause)) {
                cx.send(Order::Close);
                cx.send(Command::Look(ViewAction::GoTo(reviewed.node(ply + 1))));
            }
        }
        if let Some((game, departure)) = cx.trainer.departure()
            && cx.row(ui, Row::link(Icon::Book, cx.say(Msg::ScreenOpenings)).detail(cx.t.departure(&game, &departure)))
        {
            cx.send(Order::Close);
            cx.send(Command::Look(ViewAction::GoTo(reviewed.node(departure.ply + 1))));
        }
        let lack = if points.is_empty() { review::lack_of_points(cx, reviewed) } else { String::new() };
        let foot = words::dotted([lack, cx.t.opening(review), cx.t.reviewed_by(review)]);
        let place = cx.strip(ui, 36.0 * cx.scale).shrink2(vec2(12.0, 0.0));
        cx.fit(ui, place, bevy_egui::egui::Align2::LEFT_CENTER, &foot, Style::ASIDE);
    });
}

/// Each keystroke is stored, so closing the dialog loses nothing.
pub fn note(cx: &Cx, node: NodeId, words: &mut String) {
    let before = words.clone();
    Sheet::new(cx.say(Msg::WriteNote), Size::Typing).buttons(vec![Button::main(cx.say(Msg::Done))]).show(cx, |ui| {
        if cx.text_area(ui, Msg::NoteHint, words) {
            cx.entered.set(true);
        }
    });
    if *words != before {
        cx.send(AnalysisCommand::Change(StudyEdit::Note(node, words.clone())));
    }
}

pub fn remove_line(cx: &Cx, own_line: &OwnLine, moves: &str) {
    let remove = DrillCommand::RemoveLine(Box::new(own_line.clone()));
    let buttons = vec![Button::plain(cx.say(Msg::LineRemove)).sends(remove), Button::main(cx.say(Msg::LineKeep))];
    Sheet::new(cx.say(Msg::ScreenOpenings), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.text(ui, moves, Style::BODY);
    });
}

pub fn own_side(cx: &Cx) {
    let Some(study) = cx.trainer.analysis().study() else { return cx.send(Order::Close) };
    Sheet::new(cx.say(Msg::OwnSideTitle), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for side in [Some(Side::White), Some(Side::Black), None] {
            let title = match side {
                Some(side) => {
                    words::dotted([cx.t.side(Rules::Fide, side), study.record().player(side).unwrap_or_default()])
                }
                None => cx.say(Msg::ClaimNone),
            };
            let trail = if side == study.side() { Trail::Icon(Icon::Tick, cx.palette.accent) } else { Trail::Nothing };
            if cx.row(ui, Row { trail, ..Row::new(title) }) {
                cx.send(Order::Close);
                cx.send(AnalysisCommand::SetSide(side));
            }
        }
    });
}

pub fn sheet_heading(cx: &Cx) {
    let Some(sheet) = cx.trainer.analysis().sheet() else { return cx.send(Order::Close) };
    let mut heading = sheet.heading().clone();
    let save = Button::main(cx.say(Msg::SheetSave)).enabled(!heading.has_a_bad_date());
    let saved = Sheet::new(cx.say(Msg::ThisGame), Size::Typing).buttons(vec![save]).show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let mut sides = Side::BOTH.map(|side| (Some(side), cx.t.side(Rules::Fide, side))).to_vec();
        sides.push((None, cx.say(Msg::ClaimNone)));
        heading.side = cx.choice(ui, Msg::YourSide, heading.side, sides).unwrap_or(heading.side);
        line(cx, ui, Msg::SheetWhite, &mut heading.white);
        line(cx, ui, Msg::SheetBlack, &mut heading.black);
        line(cx, ui, Msg::SheetEvent, &mut heading.event);
        line(cx, ui, Msg::SheetDate, &mut heading.date);
        if heading.has_a_bad_date() {
            cx.callout(ui, Tone::Bad, &cx.say(Msg::SheetBadDate));
        }
        if sheet.outcome().is_none() {
            let outcomes = [Outcome::Win(Side::White), Outcome::Draw, Outcome::Win(Side::Black)];
            let mut results =
                outcomes.map(|result| (Some(result), words::outcome(cx, result, Rules::Fide, None))).to_vec();
            results.push((None, cx.say(Msg::SheetNoResult)));
            heading.result = cx.choice(ui, Msg::SheetResult, heading.result, results).unwrap_or(heading.result);
        }
        if sheet.misfits() > 0 {
            cx.callout(ui, Tone::Bad, &say!(cx.t, Msg::SheetMisfits, count = sheet.misfits()));
        }
    });
    if heading != *sheet.heading() {
        cx.send(AnalysisCommand::Sheet(SheetEdit::Heading(heading)));
    }
    if saved.is_some() {
        cx.send(AnalysisCommand::SaveSheet);
    }
}
