//! Dialogs that are only read: the rules card, the keys, About, and explanations.

use super::sheet::{Sheet, Size};
use crate::activity::rules_card::{self, RulesCardEntry};
use crate::activity::{BoardView, Tone};
use crate::app::kit::{Button, Cx, Style};
use crate::app::order::PlatformRequest;
use crate::app::parts::legend;
use crate::art::Geometry;
use crate::i18n::{key_of, say};
use crate::rules::Difference;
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
    let xiangqi = cx.say(&format!("card-xiangqi-{}", difference.id()));
    let fide = cx.say(&format!("card-fide-{}", difference.id()));
    let style = Style::BODY.sized(14.5);
    pair(cx, ui, 0.5, [(&xiangqi, style), (&fide, style)]);
}

fn column_heads(cx: &Cx, ui: &mut Ui, xiangqi: &str, fide: &str) {
    let style = Style::STRONG.coloured(cx.palette.accent);
    pair(cx, ui, 0.5, [(xiangqi, style), (fide, style)]);
}

/// A piece's names, moves and rules in the two games, side by side.
fn piece_section(cx: &Cx, ui: &mut Ui, piece: &RulesCardEntry) {
    let xiangqi = format!("{} · {}", cx.say("game-xiangqi"), cx.say(&key_of("xiangqi", piece.role)));
    let fide = format!("{} · {}", cx.say("game-fide"), cx.say(&key_of("fide", piece.role)));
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
    Sheet::new(cx.say("rules-title"), Size::Wide).show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let views: Vec<BoardView> = pieces.iter().flat_map(|piece| piece.boards.clone()).collect();
        legend::draw(cx, ui, &legend::entries(cx, &views));
        for piece in pieces.iter() {
            ui.add_space(6.0);
            piece_section(cx, ui, piece);
        }
        ui.add_space(6.0);
        column_heads(cx, ui, &cx.say("game-xiangqi"), &cx.say("game-fide"));
        for difference in Difference::ALL {
            let is_shown_above = pieces.iter().any(|piece| piece.differences.contains(&difference));
            if !is_shown_above {
                cx.text(ui, &cx.t.of(&difference), Style::STRONG);
                rule(cx, ui, difference);
            }
        }
        cx.text(ui, &cx.say("rules-same"), Style::ASIDE);
    });
}

pub fn keys(cx: &Cx) {
    let keys = [
        ("Enter", "key-enter"),
        ("← →", "key-arrows"),
        ("Tab", "key-tab"),
        ("Esc", "key-escape"),
        ("Ctrl+Z, Ctrl+Y", "key-undo"),
        ("Ctrl+V", "paste-title"),
        ("Ctrl+F", "flip"),
        ("Ctrl+0 … 4", "key-screens"),
        ("F1", "keys"),
        ("F2", "rules-title"),
        ("F3", "hint"),
        ("F4", "show-solution"),
        ("F10", "settings"),
    ];
    Sheet::new(cx.say("keys"), Size::Fit).show(cx, |ui| {
        cx.text(ui, &cx.say("key-typing"), Style::BODY);
        for (key, meaning) in keys {
            pair(cx, ui, 0.36, [(key, Style::STRONG), (&cx.say(meaning), Style::BODY)]);
        }
    });
}

pub fn about(cx: &Cx) {
    Sheet::new(cx.say("about"), Size::Fit).show(cx, |ui| {
        cx.text(ui, &say!(cx.t, "about-version", version = env!("CARGO_PKG_VERSION")), Style::STRONG);
        let platform = if cx.host.is_browser { "about-site" } else { "about-desktop" };
        for key in ["about-name", "about-licence", "about-credits", platform] {
            cx.news(ui, &cx.say(key), Style::BODY);
        }
        if cx.host.is_browser {
            let licences = Button::plain(cx.say("about-licences")).sends(PlatformRequest::Visit("licences.txt"));
            let source = Button::plain(cx.say("about-source")).sends(PlatformRequest::Visit("source.tar.gz"));
            cx.buttons(ui, vec![licences, source]);
        }
    });
}

pub fn faults(cx: &Cx) {
    Sheet::new(cx.say("faults-title"), Size::Wide).show(cx, |ui| {
        for fault in cx.trainer.curriculum().faults.iter().take(MOST_FAULTS_LISTED) {
            cx.callout(ui, Tone::Bad, &cx.t.of(fault));
        }
    });
}

pub fn shape(cx: &Cx, view: &BoardView, words: &str) {
    Sheet::new(cx.say("on-xiangqi-board"), Size::Fit).show(cx, |ui| {
        cx.news(ui, words, Style::BODY);
        let place = cx.strip(ui, ui.available_width().min(cx.window.height() - 150.0).clamp(120.0, 420.0));
        cx.diagram(ui, place, format!("{view:?}"), || view.clone());
    });
}
