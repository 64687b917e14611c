//! The first start's two questions, and the settings.

use super::sheet::{Sheet, Size};
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order};
use crate::content::lesson::PieceStyle;
use crate::i18n::key_of;
use crate::learner::{ColourTheme, Language, Settings};
use crate::notation::Notation;
use crate::trainer::{Command, Screen};
use bevy_egui::egui::{Align2, Ui, Vec2};

fn change(cx: &Cx, change: impl FnOnce(&mut Settings)) {
    let mut settings = cx.trainer.settings().clone();
    change(&mut settings);
    cx.send(Command::Settings(Box::new(settings)));
}

fn language(cx: &Cx, ui: &mut Ui) {
    let languages = Language::ALL.map(|language| (language, language.name().to_owned()));
    if let Some(language) = segments(cx, ui, "language", cx.t.language, languages) {
        change(cx, |settings| settings.language = Some(language));
    }
}

/// The words have a fixed room, so that the languages stay put as one is chosen.
pub fn welcome(cx: &Cx) {
    let buttons = vec![
        Button::plain(cx.say("from-chess")).sends(Command::Welcome { from_chess: true }),
        Button::main(cx.say("from-xiangqi")).sends(Command::Welcome { from_chess: false }),
    ];
    Sheet::new(cx.say("welcome"), Size::Fit).unclosable().buttons(buttons).show(cx, |ui| {
        let all = cx.strip(ui, 104.0 * cx.scale);
        cx.icon(ui, Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(76.0), all), Icon::Emblem, cx.palette.ink);
        let words = all.with_min_x(all.min.x + 88.0);
        cx.fit(ui, words, Align2::LEFT_CENTER, &cx.say("welcome-text"), Style::BODY.sized(16.0));
        language(cx, ui);
        let place = cx.strip(ui, 26.0 * cx.scale);
        cx.fit(ui, place, Align2::LEFT_BOTTOM, &cx.say("welcome-question"), Style::STRONG);
        cx.announce(cx.t.join([cx.say("welcome-text"), cx.say("welcome-question")]));
    });
}

pub fn settings(cx: &Cx) {
    Sheet::new(cx.say("settings"), Size::Tall).show(cx, |ui| {
        // These two change how everything is laid out, so they come first, in rows that do not depend on them.
        language(cx, ui);
        text_size(cx, ui);
        appearance(cx, ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        switches(cx, ui);
        links(cx, ui);
        ui.spacing_mut().item_spacing.y = 4.0;
        if !cx.host.is_browser {
            desktop_fields(cx, ui);
        }
    });
}

fn text_size(cx: &Cx, ui: &mut Ui) {
    let sizes = [90, 100, 115, 130].map(|size| (size, format!("{size}%")));
    if let Some(size) = segments(cx, ui, "text-size", cx.trainer.settings().text_size, sizes) {
        change(cx, |settings| settings.text_size = size);
    }
}

fn appearance(cx: &Cx, ui: &mut Ui) {
    let settings = cx.trainer.settings();
    if let Some(pieces) = segments(cx, ui, "piece-style", settings.pieces, styles(cx)) {
        change(cx, |settings| settings.pieces = pieces);
    }
    let themes = [ColourTheme::Light, ColourTheme::Dark].map(|theme| (theme, cx.say(&key_of("theme", theme))));
    if let Some(theme) = segments(cx, ui, "theme", settings.theme, themes) {
        change(cx, |settings| settings.theme = theme);
    }
    let mut notations = vec![(None, cx.say("notation-automatic"))];
    for notation in [Notation::Letters, Notation::Figures, Notation::Chinese, Notation::Coordinates] {
        notations.push((Some(notation), cx.say(&key_of("notation", notation))));
    }
    if let Some(notation) = cx.choice(ui, "notation", settings.notation, notations) {
        change(cx, |settings| settings.notation = notation);
    }
}

fn switches(cx: &Cx, ui: &mut Ui) {
    let settings = cx.trainer.settings();
    if cx.switch(ui, "reduced-motion", settings.reduced_motion) {
        change(cx, |settings| settings.reduced_motion = !settings.reduced_motion);
    }
    if cfg!(feature = "sound") && cx.switch(ui, "mute", settings.muted) {
        change(cx, |settings| settings.muted = !settings.muted);
    }
}

fn links(cx: &Cx, ui: &mut Ui) {
    let links: [(&str, Order); 5] = [
        ("profiles", Command::Show(Screen::Profiles).into()),
        ("screen-tools", Command::Show(Screen::Tools).into()),
        ("rules-title", Dialog::Rules.into()),
        ("keys", Dialog::Keys.into()),
        ("about", Dialog::About.into()),
    ];
    for (key, order) in links {
        if cx.row(ui, Row { trail: Trail::Onward, ..Row::new(cx.say(key)) }) {
            cx.send(Order::Close);
            cx.send(order);
        }
    }
}

fn desktop_fields(cx: &Cx, ui: &mut Ui) {
    let settings = cx.trainer.settings();
    if let Some(engine) = typed(cx, ui, "engine-setting", &settings.engine, "stockfish") {
        change(cx, |settings| settings.engine = engine);
    }
    if let Some(site) = typed(cx, ui, "site-setting", &settings.site, "https://") {
        change(cx, |settings| settings.site = site);
    }
}

/// A caption over a line of text. Gives the text if it was changed.
fn typed(cx: &Cx, ui: &mut Ui, key: &str, value: &str, hint: &str) -> Option<String> {
    ui.add_space(8.0);
    cx.text(ui, &cx.say(key), Style::ASIDE);
    let rect = cx.strip(ui, 44.0);
    let mut text = value.to_owned();
    cx.field_at(ui, rect, ui.id().with(key), &mut text, hint);
    (text != value).then_some(text)
}

/// A caption over options of one width, in the same room whatever the language and the text size.
fn segments<T: PartialEq + Copy, const N: usize>(
    cx: &Cx,
    ui: &mut Ui,
    key: &str,
    value: T,
    options: [(T, String); N],
) -> Option<T> {
    let all = cx.strip(ui, 68.0);
    let (caption, row) = all.split_top_bottom_at_y(all.max.y - 44.0);
    cx.fit(ui, caption, Align2::LEFT_CENTER, &cx.say(key), Style::ASIDE);
    let buttons = options.iter().map(|(option, label)| Button::chip(label.clone()).chosen(*option == value));
    cx.buttons_at(ui, row, buttons.collect()).map(|index| options[index].0)
}

pub fn styles(cx: &Cx) -> [(PieceStyle, String); 3] {
    [PieceStyle::Discs, PieceStyle::Mixed, PieceStyle::Figures].map(|style| (style, cx.say(&key_of("style", style))))
}
