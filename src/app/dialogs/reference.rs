//! Dialogs that are only read: the rules card, the keys, About, and explanations.

use super::sheet::{Sheet, Size};
use crate::activity::rules_card::{self, RulesCardEntry};
use crate::activity::{BoardView, Tone};
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::PlatformRequest;
use crate::app::parts::legend;
use crate::art::Geometry;
use crate::i18n::{Msg, role_name, say};
use crate::rules::{Difference, Rules};
use bevy_egui::egui::{Align2, Sense, Ui, WidgetInfo, WidgetType, vec2};
use std::sync::Arc;

const MOST_FAULTS_LISTED: usize = 200;

/// Two cells side by side. The first takes `share` of the width.
fn pair(cx: &Cx, ui: &mut Ui, share: f32, cells: [(&str, Style); 2]) {
    let [(left_text, left_style), (right_text, right_style)] = cells;
    let full = ui.available_width();
    let left = cx.galley(left_text, left_style, full * share - 6.0);
    let right = cx.galley(right_text, right_style, full * (1.0 - share) - 6.0);
    let all = cx.strip(ui, left.size().y.max(right.size().y));
    let response = ui.interact(all, ui.next_auto_id().with("pair"), Sense::hover());
    let name = format!("{left_text} · {right_text}");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
    cx.put(ui, all.min, left);
    cx.put(ui, all.min + vec2(full * share + 6.0, 0.0), right);
}

fn rule(cx: &Cx, ui: &mut Ui, difference: Difference) {
    let xiangqi = cx.say(xiangqi_rule(difference));
    let fide = cx.say(fide_rule(difference));
    let style = Style::BODY.sized(14.5);
    pair(cx, ui, 0.5, [(&xiangqi, style), (&fide, style)]);
}

fn xiangqi_rule(difference: Difference) -> Msg {
    match difference {
        Difference::Board => Msg::CardXiangqiBoard,
        Difference::GeneralDiagonal => Msg::CardXiangqiGeneralDiagonal,
        Difference::GeneralPalace => Msg::CardXiangqiGeneralPalace,
        Difference::FacingGenerals => Msg::CardXiangqiFacingGenerals,
        Difference::Castling => Msg::CardXiangqiCastling,
        Difference::AdviserLines => Msg::CardXiangqiAdviserLines,
        Difference::AdviserRange => Msg::CardXiangqiAdviserRange,
        Difference::AdviserPalace => Msg::CardXiangqiAdviserPalace,
        Difference::ElephantRange => Msg::CardXiangqiElephantRange,
        Difference::ElephantRiver => Msg::CardXiangqiElephantRiver,
        Difference::HorseLeg => Msg::CardXiangqiHorseLeg,
        Difference::SoldierCapture => Msg::CardXiangqiSoldierCapture,
        Difference::SoldierSideways => Msg::CardXiangqiSoldierSideways,
        Difference::SoldierDoubleStep => Msg::CardXiangqiSoldierDoubleStep,
        Difference::EnPassant => Msg::CardXiangqiEnPassant,
        Difference::SoldierPromotion => Msg::CardXiangqiSoldierPromotion,
        Difference::NoCannon => Msg::CardXiangqiNoCannon,
        Difference::PieceValues => Msg::CardXiangqiPieceValues,
        Difference::Stalemate => Msg::CardXiangqiStalemate,
        Difference::Repetition => Msg::CardXiangqiRepetition,
        Difference::MoveCount => Msg::CardXiangqiMoveCount,
        Difference::DeadPosition => Msg::CardXiangqiDeadPosition,
    }
}

fn fide_rule(difference: Difference) -> Msg {
    match difference {
        Difference::Board => Msg::CardFideBoard,
        Difference::GeneralDiagonal => Msg::CardFideGeneralDiagonal,
        Difference::GeneralPalace => Msg::CardFideGeneralPalace,
        Difference::FacingGenerals => Msg::CardFideFacingGenerals,
        Difference::Castling => Msg::CardFideCastling,
        Difference::AdviserLines => Msg::CardFideAdviserLines,
        Difference::AdviserRange => Msg::CardFideAdviserRange,
        Difference::AdviserPalace => Msg::CardFideAdviserPalace,
        Difference::ElephantRange => Msg::CardFideElephantRange,
        Difference::ElephantRiver => Msg::CardFideElephantRiver,
        Difference::HorseLeg => Msg::CardFideHorseLeg,
        Difference::SoldierCapture => Msg::CardFideSoldierCapture,
        Difference::SoldierSideways => Msg::CardFideSoldierSideways,
        Difference::SoldierDoubleStep => Msg::CardFideSoldierDoubleStep,
        Difference::EnPassant => Msg::CardFideEnPassant,
        Difference::SoldierPromotion => Msg::CardFideSoldierPromotion,
        Difference::NoCannon => Msg::CardFideNoCannon,
        Difference::PieceValues => Msg::CardFidePieceValues,
        Difference::Stalemate => Msg::CardFideStalemate,
        Difference::Repetition => Msg::CardFideRepetition,
        Difference::MoveCount => Msg::CardFideMoveCount,
        Difference::DeadPosition => Msg::CardFideDeadPosition,
    }
}

fn column_heads(cx: &Cx, ui: &mut Ui, xiangqi: &str, fide: &str) {
    let style = Style::STRONG.coloured(cx.palette.accent);
    pair(cx, ui, 0.5, [(xiangqi, style), (fide, style)]);
}

/// A piece's names, moves and rules in the two games, side by side.
fn piece_section(cx: &Cx, ui: &mut Ui, piece: &RulesCardEntry) {
    let xiangqi = format!("{} · {}", cx.say(Msg::GameXiangqi), cx.say(role_name(Rules::Xiangqi, piece.role)));
    let fide = format!("{} · {}", cx.say(Msg::GameFide), cx.say(role_name(Rules::Fide, piece.role)));
    column_heads(cx, ui, &xiangqi, &fide);
    let all = cx.strip(ui, (ui.available_width() / 2.0 - 6.0).min(cx.window.height() * 0.5).min(260.0));
    for (view, left) in piece.boards.iter().zip([0.0, all.width() / 2.0 + 6.0]) {
        let (across, down) = Geometry::span(view.rules);
        let size = vec2(all.height() * across / down, all.height());
        let place = Align2::LEFT_TOP.align_size_within_rect(size, all.translate(vec2(left, 0.0)));
        cx.diagram(ui, place, ("rules", piece.role, view.rules), || view.clone());
    }
    for &difference in piece.differences {
        rule(cx, ui, difference);
    }
}

pub fn rules(cx: &Cx) {
    let pieces = cx.remember("rules card", |pieces: &mut Option<Arc<Vec<RulesCardEntry>>>| {
        Arc::clone(pieces.get_or_insert_with(|| rules_card::entries().into()))
    });
    Sheet::new(cx.say(Msg::RulesTitle), Size::Wide).show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let views: Vec<BoardView> = pieces.iter().flat_map(|piece| piece.boards.clone()).collect();
        legend::draw(cx, ui, &legend::entries(cx, &views));
        for piece in pieces.iter() {
            ui.add_space(6.0);
            piece_section(cx, ui, piece);
        }
        ui.add_space(6.0);
        column_heads(cx, ui, &cx.say(Msg::GameXiangqi), &cx.say(Msg::GameFide));
        for difference in Difference::ALL {
            let is_shown_above = pieces.iter().any(|piece| piece.differences.contains(&difference));
            if !is_shown_above {
                cx.text(ui, &cx.t.of(&difference), Style::STRONG);
                rule(cx, ui, difference);
            }
        }
        cx.text(ui, &cx.say(Msg::RulesSame), Style::ASIDE);
    });
}

pub fn keys(cx: &Cx) {
    let keys = [
        ("Enter", Msg::KeyEnter),
        ("← →", Msg::KeyArrows),
        ("Tab", Msg::KeyTab),
        ("Esc", Msg::KeyEscape),
        ("Ctrl+Z, Ctrl+Y", Msg::KeyUndo),
        ("Ctrl+V", Msg::PasteTitle),
        ("Ctrl+F", Msg::Flip),
        ("Ctrl+0 … 4", Msg::KeyScreens),
        ("F1", Msg::Keys),
        ("F2", Msg::RulesTitle),
        ("F3", Msg::Hint),
        ("F4", Msg::ShowSolution),
        ("F10", Msg::Settings),
    ];
    Sheet::new(cx.say(Msg::Keys), Size::Fit).show(cx, |ui| {
        cx.text(ui, &cx.say(Msg::KeyTyping), Style::BODY);
        for (key, meaning) in keys {
            pair(cx, ui, 0.36, [(key, Style::STRONG), (&cx.say(meaning), Style::BODY)]);
        }
    });
}

pub fn about(cx: &Cx) {
    Sheet::new(cx.say(Msg::About), Size::Fit).show(cx, |ui| {
        cx.text(ui, &say!(cx.t, Msg::AboutVersion, version = env!("CARGO_PKG_VERSION")), Style::STRONG);
        let platform = if cx.host.is_browser { Msg::AboutSite } else { Msg::AboutDesktop };
        let engine = if cx.host.is_browser { Msg::AboutEngineSite } else { Msg::AboutEngineDesktop };
        for key in [Msg::AboutName, Msg::AboutLicence, Msg::AboutCredits, engine, platform] {
            cx.news(ui, &cx.say(key), Style::BODY);
        }
        if cx.host.is_browser {
            let licences = Button::plain(cx.say(Msg::AboutLicences)).sends(PlatformRequest::Visit("licences.txt"));
            let source = Button::plain(cx.say(Msg::AboutSource)).sends(PlatformRequest::Visit("source.tar.gz"));
            cx.buttons(ui, vec![licences, source]);
        }
    });
}

pub fn faults(cx: &Cx) {
    Sheet::new(cx.say(Msg::FaultsTitle), Size::Wide).show(cx, |ui| {
        for fault in cx.trainer.curriculum().faults.iter().take(MOST_FAULTS_LISTED) {
            cx.callout(ui, Tone::Bad, &cx.t.of(fault));
        }
    });
}

pub fn shape(cx: &Cx, view: &BoardView, words: &str) {
    Sheet::new(cx.say(Msg::OnXiangqiBoard), Size::Fit).show(cx, |ui| {
        cx.news(ui, words, Style::BODY);
        let place = cx.strip(ui, ui.available_width().min(cx.window.height() - 150.0).clamp(120.0, 420.0));
        cx.diagram(ui, place, format!("{view:?}"), || view.clone());
    });
}
