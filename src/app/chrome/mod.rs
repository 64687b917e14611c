//! What surrounds a screen's contents: the five places, the header, the bar, the boards, and notices.

mod notices;
mod staging;
mod typed_moves;

pub use notices::{keep_notices_off_the_card, notice, unsaved_strip};
pub use staging::{analysis_board, boards};
pub use typed_moves::move_box;

use super::kit::{Button, Cx, Icon, Style};
use super::layout::{Contents, Layout, TOUCH, has_two_columns, rail_has_emblem};
use super::order::Order;
use crate::coach::Cause;
use crate::i18n::Msg;
use crate::online::Connection;
use crate::play::Timer;
use crate::trainer::{Command, Screen};
use bevy_egui::egui::{self, Align2, Id, Margin, Rect, Ui, Vec2, pos2, vec2};

const PAGE_MARGIN: Margin = Margin { left: 12, right: 12, top: 4, bottom: 16 };

pub fn minutes(timer: Timer) -> String {
    crate::i18n::minutes(timer.seconds() * 1_000)
}

/// Lays the window out, and draws the five places if they are there.
pub fn lay_out(cx: &Cx, ui: &mut Ui, contents: Contents) -> Layout {
    let layout = Layout::new(cx.window, cx.scale, contents);
    adopt(cx, ui, &layout);
    layout
}

fn adopt(cx: &Cx, ui: &mut Ui, layout: &Layout) {
    cx.body.set(layout.body);
    if let Some(nav) = layout.nav {
        cx.region(ui, Msg::PaneScreens, nav, |ui| places(cx, ui, nav));
    }
}

/// The time left on a game's clock that runs, or else on a timed run's, with the screen that it belongs to.
pub fn running_clock(cx: &Cx) -> Option<(String, Screen)> {
    if let Some(clock) = cx.trainer.game().and_then(|game| game.table().clock())
        && let Some(side) = clock.running()
    {
        return Some((minutes(clock.timer(side)), Screen::Game));
    }
    let run = cx.trainer.puzzle_session().run().filter(|run| run.timer().runs())?;
    Some((minutes(run.timer()), Screen::Puzzle))
}

fn places(cx: &Cx, ui: &mut Ui, nav: Rect) {
    ui.painter().rect_filled(nav, 0, cx.palette.card);
    let (first, step) = if nav.width() > nav.height() {
        ui.painter().hline(nav.x_range(), nav.min.y + 0.5, (1.0, cx.palette.line));
        (nav.with_max_x(nav.min.x + nav.width() / 5.0), vec2(nav.width() / 5.0, 0.0))
    } else {
        ui.painter().vline(nav.max.x - 0.5, nav.y_range(), (1.0, cx.palette.line));
        let height = (nav.height() / 5.0).min(72.0);
        let has_emblem = rail_has_emblem(nav);
        if has_emblem {
            let place = Rect::from_center_size(pos2(nav.center().x, nav.min.y + 46.0), Vec2::splat(48.0));
            cx.icon(ui, place, Icon::Emblem, cx.palette.ink);
        }
        let top = if has_emblem { nav.min.y + 92.0 } else { nav.center().y - 2.5 * height };
        (Rect::from_x_y_ranges(nav.x_range(), top..=top + height), vec2(0.0, height))
    };
    let icons = [Icon::Sun, Icon::Book, Icon::Target, Icon::Board, Icon::Bars];
    let names = [Msg::ScreenToday, Msg::ScreenCourse, Msg::ScreenTraining, Msg::ScreenPlay, Msg::ScreenProgress];
    for (index, ((place, icon), name)) in Screen::PLACES.into_iter().zip(icons).zip(names).enumerate() {
        let rect = first.translate(step * index as f32);
        let button = Button::tool(icon, cx.say(name)).chosen(cx.trainer.screen().place() == place);
        cx.button_at(ui, rect.shrink(2.0), button.sends(Command::Show(place)));
    }
}

/// Puts a button at the right end of `room`, and takes its width from `room`.
pub fn at_end(cx: &Cx, ui: &mut Ui, room: &mut Rect, width: f32, button: Button) {
    let size = vec2(width.min(room.width() * 0.6).max(TOUCH), TOUCH);
    cx.button_at(ui, Align2::RIGHT_CENTER.align_size_within_rect(size, *room), button);
    room.max.x -= size.x + 6.0;
}

pub fn chip_at_end(cx: &Cx, ui: &mut Ui, room: &mut Rect, label: String, order: impl Into<Order>) {
    at_end(cx, ui, room, cx.chip_width(&label), Button::chip(label).sends(order));
}

pub fn words_at_end(cx: &Cx, ui: &Ui, room: &mut Rect, text: &str, style: Style) {
    let width = cx.width_of(text, style).min(room.width() * 0.5);
    cx.fit(ui, room.with_min_x(room.max.x - width), Align2::RIGHT_CENTER, text, style);
    room.max.x -= width + 6.0;
}

/// One of the five places: a large title with perhaps one button, over a scrolling column.
pub fn place(cx: &Cx, title: Msg, action: Option<(Msg, Order)>, add: impl FnOnce(&mut Ui)) {
    let ui = &mut cx.ground();
    let layout = lay_out(cx, ui, Contents::Place);
    let mut room = layout.header.shrink2(vec2(14.0, 2.0));
    let title = cx.say(title);
    if let Some((key, order)) = action {
        chip_at_end(cx, ui, &mut room, cx.say(key), order);
    }
    if let Some((time_left, screen)) = running_clock(cx) {
        way_back(cx, ui, &mut room, time_left, screen);
    } else if cx.trainer.games().lichess().is_in_use() {
        words_at_end(
            cx,
            ui,
            &mut room,
            &format!("Lichess · {}", cx.t.of(&cx.trainer.games().connection())),
            Style::ASIDE,
        );
    }
    cx.fit(ui, room.with_min_x(room.min.x + 2.0), Align2::LEFT_CENTER, &title, Style::TITLE);
    cx.announce(title);
    column(cx, ui, layout.body, add);
}

/// A list under a header that leads back, with a bar if it has `buttons`.
pub fn page(cx: &Cx, title: &str, buttons: Vec<Button>, add: impl FnOnce(&mut Ui)) {
    draw_page(cx, title, buttons, false, add);
}

/// As `page`, with a desktop's whole width.
pub fn wide_page(cx: &Cx, title: &str, buttons: Vec<Button>, add: impl FnOnce(&mut Ui)) {
    draw_page(cx, title, buttons, true, add);
}

fn draw_page(cx: &Cx, title: &str, buttons: Vec<Button>, wide: bool, add: impl FnOnce(&mut Ui)) {
    let ui = &mut cx.ground();
    let layout = lay_out(cx, ui, Contents::Page { bar: !buttons.is_empty(), wide });
    let room = header(cx, ui, &layout);
    heading(cx, ui, room, title);
    column(cx, ui, layout.body, add);
    if !buttons.is_empty() {
        cx.buttons_at(ui, layout.bar.shrink2(vec2(12.0, 6.0)), buttons);
    }
}

/// Side by side where there is room, and otherwise the second under the first.
pub fn two_columns(ui: &mut Ui, first: impl FnOnce(&mut Ui), second: impl FnOnce(&mut Ui)) {
    if !has_two_columns(ui.available_width()) {
        first(ui);
        second(ui);
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.columns_const(|[left, right]| {
            first(left);
            second(right);
        });
    });
}

fn column(cx: &Cx, ui: &mut Ui, body: Rect, add: impl FnOnce(&mut Ui)) {
    // Only a list of games or positions is come back to in the middle.
    let subject = cx.remember("visits", |visits: &mut u64| {
        if cx.has_arrived {
            *visits += 1;
        }
        match cx.trainer.screen() {
            Screen::Library | Screen::File => Id::NULL,
            Screen::Cause => Id::new(cx.trainer.analysis().cause().map(Cause::id)),
            _ => Id::new(*visits),
        }
    });
    cx.scroll(ui, Msg::PaneContents, subject, body, PAGE_MARGIN, |ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        add(ui);
    });
}

/// Draws the way back, and the way to a game that is going on. Gives the room that is left.
pub fn header(cx: &Cx, ui: &mut Ui, layout: &Layout) -> Rect {
    let back = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), layout.header.shrink(2.0));
    cx.button_at(ui, back, Button::sign(Icon::Left, cx.say(Msg::GoBack)).sends(Order::Back));
    let mut room = layout.header.with_min_x(back.max.x).with_max_x(layout.header.max.x - 12.0);
    let screen = cx.trainer.screen();
    if let Some((time_left, owner)) = running_clock(cx)
        && owner != screen
    {
        way_back(cx, ui, &mut room, time_left, owner);
    } else if screen != Screen::Game && screen.place() == Screen::Play && cx.trainer.games().game_under_way().is_some()
    {
        way_back(cx, ui, &mut room, cx.say(Msg::ToGame), Screen::Game);
    }
    room
}

/// A button at the end of `room` that leads to a game or a run that is going on.
fn way_back(cx: &Cx, ui: &mut Ui, room: &mut Rect, label: String, screen: Screen) {
    let connection = cx.trainer.games().connection();
    let is_cut_off = screen == Screen::Game && cx.trainer.games().is_live_here() && connection != Connection::Connected;
    let label = if is_cut_off { cx.t.of(&connection) } else { label };
    let size = vec2(cx.chip_width(&cx.say(Msg::ToGame)).min(96.0), TOUCH);
    let rect = Align2::RIGHT_CENTER.align_size_within_rect(size, *room);
    // The label ticks, so it cannot be what the control is known by.
    let name = cx.say(if screen == Screen::Game { Msg::ToGame } else { Msg::RunStart });
    let (response, is_pressed) = cx.control(ui, rect, &Button::plain(name));
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 5.0)), 17, cx.palette.button);
    cx.glow(ui, &response, rect.shrink2(vec2(0.0, 5.0)), 17.0);
    let style = Style::STRONG.sized(14.0).coloured(egui::Color32::WHITE);
    cx.fit(ui, rect.shrink2(vec2(5.0, 5.0)), Align2::CENTER_CENTER, &label, style);
    if is_pressed {
        cx.send(Command::Show(screen));
    }
    room.max.x = rect.min.x - 6.0;
}

pub fn heading(cx: &Cx, ui: &Ui, room: Rect, title: &str) {
    cx.fit(ui, room.shrink2(vec2(0.0, 5.0)), Align2::LEFT_CENTER, title, Style::HEADING);
    cx.announce(title);
}

/// Each button keeps its place whatever happens. A main one is as wide as two of the others.
pub fn bar(cx: &Cx, ui: &mut Ui, layout: &Layout, buttons: Vec<Button>) {
    let rect = layout.bar;
    let is_card = rect.width() < cx.window.width();
    if is_card {
        cx.paint_card(ui, rect.shrink2(vec2(8.0, 2.0)), cx.palette.card);
    } else {
        ui.painter().rect_filled(rect, 0, cx.palette.card);
        ui.painter().hline(rect.x_range(), rect.min.y + 0.5, (1.0, cx.palette.line));
    }
    let room = rect.shrink2(vec2(if is_card { 12.0 } else { 8.0 }, 6.0));
    let shares = |button: &Button| if button.is_main() { 2.2 } else { 1.0 };
    let unit = room.width() / buttons.iter().map(shares).sum::<f32>();
    let mut left = room.min.x;
    cx.region(ui, Msg::PaneControls, rect, |ui| {
        for button in buttons {
            let width = unit * shares(&button);
            let gap = if button.is_main() { 4.0 } else { 0.0 };
            cx.button_at(ui, Rect::from_x_y_ranges(left + gap..=left + width, room.y_range()), button);
            left += width;
        }
    });
}

/// Something that floats over the screen, and keeps presses from what is under it.
pub fn floating(cx: &Cx, name: &str, order: egui::Order, rect: Rect, add: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(Id::new(name)).order(order).fixed_pos(rect.min).default_size(rect.size());
    area.constrain(false).fade_in(false).sense(egui::Sense::CLICK).show(&cx.ctx, |ui| {
        ui.set_clip_rect(cx.ctx.content_rect());
        ui.expand_to_include_rect(rect);
        add(ui);
    });
}
