//! The first start's two questions, and the settings.

use super::sheet::{Sheet, Size};
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::layout::TOUCH;
use crate::app::order::{Dialog, Order};
use crate::app::parts::names;
use crate::content::lesson::PieceStyle;
use crate::i18n::Msg;
use crate::learner::{ColourTheme, Language, Settings};
use crate::notation::Notation;
use crate::trainer::{Command, Screen};
use bevy_egui::egui::{Align2, Ui, Vec2};

const EMBLEM: f32 = 76.0;
const GAP: f32 = 12.0;

fn change(cx: &Cx, edit: impl FnOnce(&mut Settings)) {
    let mut settings = cx.trainer.settings().clone();
    edit(&mut settings);
    cx.send(Command::Settings(Box::new(settings)));
}

fn language(cx: &Cx, ui: &mut Ui) {
    let languages = Language::ALL.map(|language| (language, language.name().to_owned()));
    if let Some(language) = segments(cx, ui, Msg::Language, cx.t.language, languages) {
        change(cx, |settings| settings.language = Some(language));
    }
}

/// The dialog of the first start. Its text has a fixed height, so that the languages' buttons do not move as one is chosen.
pub fn welcome(cx: &Cx) {
    let buttons = vec![
        Button::plain(cx.say(Msg::FromChess)).sends(Command::Welcome { from_chess: true }),
        Button::main(cx.say(Msg::FromXiangqi)).sends(Command::Welcome { from_chess: false }),
    ];
    Sheet::new(cx.say(Msg::Welcome), Size::Fit).unclosable().buttons(buttons).show(cx, |ui| {
        let all = cx.strip(ui, 104.0 * cx.scale);
        cx.icon(ui, Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(EMBLEM), all), Icon::Emblem, cx.palette.ink);
        let words = all.with_min_x(all.min.x + EMBLEM + GAP);
        cx.fit(ui, words, Align2::LEFT_CENTER, &cx.say(Msg::WelcomeText), Style::BODY.sized(16.0));
        language(cx, ui);
        let place = cx.strip(ui, 26.0 * cx.scale);
        cx.fit(ui, place, Align2::LEFT_BOTTOM, &cx.say(Msg::WelcomeQuestion), Style::STRONG);
        cx.announce(cx.t.join([cx.say(Msg::WelcomeText), cx.say(Msg::WelcomeQuestion)]));
    });
}

pub fn settings(cx: &Cx) {
    Sheet::new(cx.say(Msg::Settings), Size::Tall).show(cx, |ui| {
        // These two change how everything is laid out, so they come first, in rows that do not depend on them.
        language(cx, ui);
        text_size(cx, ui);
        appearance(cx, ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        switches(cx, ui);
        links(cx, ui);
    });
}

pub fn minutes(cx: &Cx) {
    Sheet::new(cx.say(Msg::TodayMinutesAsk), Size::Fit).show(cx, |ui| {
        let chosen = cx.trainer.settings().minutes;
        cx.text(ui, &cx.say(Msg::TodayMinutesAbout), Style::ASIDE);
        let buttons = Settings::MINUTES.map(|minutes| Button::chip(minutes.to_string()).chosen(minutes == chosen));
        if let Some(index) = cx.buttons(ui, buttons.into()) {
            change(cx, |settings| settings.minutes = Settings::MINUTES[index]);
            cx.send(Order::Close);
        }
    });
}

fn text_size(cx: &Cx, ui: &mut Ui) {
    let sizes = [90, 100, 115, 130].map(|size| (size, format!("{size}%")));
    if let Some(size) = segments(cx, ui, Msg::TextSize, cx.trainer.settings().text_size, sizes) {
        change(cx, |settings| settings.text_size = size);
    }
}

fn appearance(cx: &Cx, ui: &mut Ui) {
    let settings = cx.trainer.settings();
    if let Some(pieces) = segments(cx, ui, Msg::PieceStyle, settings.pieces, piece_styles(cx)) {
        change(cx, |settings| settings.pieces = pieces);
    }
    let themes = [ColourTheme::Light, ColourTheme::Dark].map(|theme| (theme, cx.say(theme_name(theme))));
    if let Some(theme) = segments(cx, ui, Msg::Theme, settings.theme, themes) {
        change(cx, |settings| settings.theme = theme);
    }
    let mut notations = vec![(None, cx.say(Msg::NotationAutomatic))];
    for notation in [Notation::Letters, Notation::Figures, Notation::Chinese, Notation::Coordinates] {
        notations.push((Some(notation), cx.say(notation_name(notation))));
    }
    if let Some(notation) = cx.choice(ui, Msg::Notation, settings.notation, notations) {
        change(cx, |settings| settings.notation = notation);
    }
}

fn theme_name(theme: ColourTheme) -> Msg {
    match theme {
        ColourTheme::Light => Msg::ThemeLight,
        ColourTheme::Dark => Msg::ThemeDark,
    }
}

fn notation_name(notation: Notation) -> Msg {
    match notation {
        Notation::Letters => Msg::NotationLetters,
        Notation::Figures => Msg::NotationFigures,
        Notation::Chinese => Msg::NotationChinese,
        Notation::Coordinates => Msg::NotationCoordinates,
    }
}

fn switches(cx: &Cx, ui: &mut Ui) {
    let settings = cx.trainer.settings();
    if cx.switch(ui, Msg::ReducedMotion, settings.reduced_motion) {
        change(cx, |settings| settings.reduced_motion = !settings.reduced_motion);
    }
    if cfg!(feature = "sound") && cx.switch(ui, Msg::Mute, settings.muted) {
        change(cx, |settings| settings.muted = !settings.muted);
    }
}

fn links(cx: &Cx, ui: &mut Ui) {
    let links: [(Msg, Order); 5] = [
        (Msg::Profiles, Command::Show(Screen::Profiles).into()),
        (Msg::ScreenTools, Command::Show(Screen::Tools).into()),
        (Msg::RulesTitle, Dialog::Rules.into()),
        (Msg::Keys, Dialog::Keys.into()),
        (Msg::About, Dialog::About.into()),
    ];
    for (key, order) in links {
        if cx.row(ui, Row { trail: Trail::Onward, ..Row::new(cx.say(key)) }) {
            cx.send(Order::Close);
            cx.send(order);
        }
    }
}

/// A caption over options of one width, in the same room whatever the language and the text size.
fn segments<T: PartialEq + Copy, const N: usize>(
    cx: &Cx,
    ui: &mut Ui,
    key: Msg,
    value: T,
    options: [(T, String); N],
) -> Option<T> {
    let all = cx.strip(ui, 68.0);
    let (caption, row) = all.split_top_bottom_at_y(all.max.y - TOUCH);
    cx.fit(ui, caption, Align2::LEFT_CENTER, &cx.say(key), Style::ASIDE);
    let buttons = options.iter().map(|(option, label)| Button::chip(label.clone()).chosen(*option == value));
    cx.buttons_at(ui, row, buttons.collect()).map(|index| options[index].0)
}

pub fn piece_styles(cx: &Cx) -> [(PieceStyle, String); 3] {
    [PieceStyle::Discs, PieceStyle::Mixed, PieceStyle::Figures].map(|style| (style, cx.say(names::piece_style(style))))
}
