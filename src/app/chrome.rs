//! What surrounds a screen's contents: the five places, the header, the bar, the boards, and notices.

use super::keys::move_box_id;
use super::kit::{Button, Cx, Icon, Style};
use super::layout::{CAPTION, Contents, Layout, TOUCH};
use super::order::Order;
use super::stage::Slot;
use crate::activity::{BoardView, Input, Tone};
use crate::i18n::key_of;
use crate::online::Connection;
use crate::play::Timer;
use crate::rules::{Piece, Role, Rules};
use crate::trainer::{Command, Screen};
use bevy_egui::egui::{self, Align2, Id, Margin, Rect, Ui, Vec2, pos2, vec2};

const PAGE_MARGIN: Margin = Margin { left: 12, right: 12, top: 4, bottom: 16 };

pub fn minutes(timer: Timer) -> String {
    format!("{}:{:02}", timer.seconds() / 60, timer.seconds() % 60)
}

/// Lays the window out, and draws the five places if they are there.
pub fn lay_out(cx: &Cx, ui: &mut Ui, contents: Contents) -> Layout {
    let layout = Layout::new(cx.window, cx.scale, contents);
    cx.body.set(layout.body);
    if let Some(nav) = layout.nav {
        cx.region(ui, "pane-screens", nav, |ui| places(cx, ui, nav));
    }
    layout
}

/// The time left on a game's clock that runs, or else on a timed run's, with the screen that it belongs to.
pub fn running_clock(cx: &Cx) -> Option<(String, Screen)> {
    if let Some(clock) = cx.trainer.game().and_then(|game| game.table().clock())
        && let Some(side) = clock.running()
    {
        return Some((minutes(clock.timer(side)), Screen::Game));
    }
    let run = cx.trainer.desk().run().filter(|run| run.timer().runs())?;
    Some((minutes(run.timer()), Screen::Puzzle))
}

fn places(cx: &Cx, ui: &mut Ui, nav: Rect) {
    ui.painter().rect_filled(nav, 0, cx.palette.card);
    let (first, step) = if nav.width() > nav.height() {
        ui.painter().hline(nav.x_range(), nav.min.y + 0.5, (1.0, cx.palette.line));
        (nav.with_max_x(nav.min.x + nav.width() / 5.0), vec2(nav.width() / 5.0, 0.0))
    } else {
        ui.painter().vline(nav.max.x - 0.5, nav.y_range(), (1.0, cx.palette.line));
        let (height, has_emblem) = ((nav.height() / 5.0).min(72.0), nav.height() > 500.0);
        if has_emblem {
            cx.icon(
                ui,
                Rect::from_center_size(pos2(nav.center().x, nav.min.y + 46.0), Vec2::splat(48.0)),
                Icon::Emblem,
                cx.palette.ink,
            );
        }
        let top = if has_emblem { nav.min.y + 92.0 } else { nav.center().y - 2.5 * height };
        (Rect::from_x_y_ranges(nav.x_range(), top..=top + height), vec2(0.0, height))
    };
    let icons = [Icon::Sun, Icon::Book, Icon::Target, Icon::Board, Icon::Bars];
    for (index, (place, icon)) in Screen::PLACES.into_iter().zip(icons).enumerate() {
        let rect = first.translate(step * index as f32);
        let button = Button::tool(icon, cx.say(&key_of("screen", place))).chosen(cx.trainer.screen().place() == place);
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
pub fn place(cx: &Cx, action: Option<(&str, Order)>, add: impl FnOnce(&mut Ui)) {
    let ui = &mut cx.ground();
    let layout = lay_out(cx, ui, Contents::Place);
    let (mut room, title) = (layout.header.shrink2(vec2(14.0, 2.0)), cx.say(&key_of("screen", cx.trainer.screen())));
    if let Some((key, order)) = action {
        chip_at_end(cx, ui, &mut room, cx.say(key), order);
    }
    if let Some((time_left, screen)) = running_clock(cx) {
        way_back(cx, ui, &mut room, time_left, screen);
    } else if cx.trainer.lichess().is_in_use() {
        words_at_end(cx, ui, &mut room, &format!("Lichess · {}", cx.t.of(&cx.trainer.connection())), Style::ASIDE);
    }
    cx.fit(ui, room.with_min_x(room.min.x + 2.0), Align2::LEFT_CENTER, &title, Style::TITLE);
    cx.announce(title);
    column(cx, ui, layout.body, add);
}

/// A list under a header that leads back, with a bar if it has `buttons`.
pub fn page(cx: &Cx, title: &str, buttons: Vec<Button>, add: impl FnOnce(&mut Ui)) {
    let ui = &mut cx.ground();
    let layout = lay_out(cx, ui, Contents::Page { bar: !buttons.is_empty() });
    let room = header(cx, ui, &layout);
    heading(cx, ui, room, title);
    column(cx, ui, layout.body, add);
    if !buttons.is_empty() {
        cx.buttons_at(ui, layout.bar.shrink2(vec2(12.0, 6.0)), buttons);
    }
}

fn column(cx: &Cx, ui: &mut Ui, body: Rect, add: impl FnOnce(&mut Ui)) {
    // Only a list of games is come back to in the middle.
    let subject = cx.remember("visits", |visits: &mut u64| {
        *visits += u64::from(cx.has_arrived);
        Id::new(if matches!(cx.trainer.screen(), Screen::Library | Screen::File) { 0 } else { *visits })
    });
    cx.scroll(ui, "pane-contents", subject, body, PAGE_MARGIN, |ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        add(ui);
    });
}

/// Draws the way back, and the way to a game that is going on. Gives the room that is left.
pub fn header(cx: &Cx, ui: &mut Ui, layout: &Layout) -> Rect {
    let back = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), layout.header.shrink(2.0));
    cx.button_at(ui, back, Button::sign(Icon::Left, cx.say("go-back")).sends(Order::Back));
    let mut room = layout.header.with_min_x(back.max.x).with_max_x(layout.header.max.x - 12.0);
    let screen = cx.trainer.screen();
    match running_clock(cx) {
        Some((time_left, owner)) if owner != screen => way_back(cx, ui, &mut room, time_left, owner),
        _ if screen != Screen::Game && screen.place() == Screen::Play && cx.trainer.game_under_way().is_some() => {
            way_back(cx, ui, &mut room, cx.say("to-game"), Screen::Game);
        }
        _ => {}
    }
    room
}

/// A button at the end of `room` that leads to a game or a run that is going on.
fn way_back(cx: &Cx, ui: &mut Ui, room: &mut Rect, label: String, screen: Screen) {
    let connection = cx.trainer.connection();
    let is_cut_off = screen == Screen::Game && cx.trainer.is_live_here() && connection != Connection::Connected;
    let label = if is_cut_off { cx.t.of(&connection) } else { label };
    let size = vec2(cx.chip_width(&cx.say("to-game")).min(96.0), TOUCH);
    let rect = Align2::RIGHT_CENTER.align_size_within_rect(size, *room);
    // The label ticks, so it cannot be what the control is known by.
    let name = cx.say(if screen == Screen::Game { "to-game" } else { "run-start" });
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

/// The box for typed moves. It takes the header's `room`, where a phone's keyboard does not cover it, and only once it
/// is asked for or typed in. Returns whether it is on show.
pub fn move_box(cx: &Cx, ui: &mut Ui, mut room: Rect, hint: &str, is_needed: bool) -> bool {
    let (id, mut typed) = (move_box_id(), cx.typed.borrow_mut());
    let is_typing =
        ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(text) if text != " ")));
    let is_shown = cx.keyboard || is_needed || !typed.is_empty();
    let (has_focus, is_free) = ui.memory(|memory| (memory.has_focus(id), memory.focused().is_none()));
    if cx.has_dialog || (cx.host.touched && !is_shown && !is_typing) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    } else if !has_focus && (is_typing || (is_free && (cx.keyboard || !cx.host.touched))) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let is_entered = if is_shown {
        if !is_needed {
            let before = room;
            room.max.x -= TOUCH;
            let close = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), before);
            if cx.button_at(ui, close, Button::sign(Icon::Cross, cx.say("close")).sends(Order::Keyboard(false))) {
                typed.clear();
            }
        }
        cx.field_at(ui, Rect::from_center_size(room.center(), vec2(room.width(), TOUCH)), id, &mut typed, &cx.say(hint))
    } else {
        // Unseen, it still holds the keyboard, so that an input method can start a move.
        let mut unseen = ui.new_child(egui::UiBuilder::new().max_rect(room));
        unseen.set_clip_rect(Rect::NOTHING);
        let is_entered = cx.field_at(&mut unseen, room, id, &mut typed, &cx.say(hint));
        #[cfg(test)]
        cx.survey.borrow_mut().things.pop();
        is_entered
    };
    match is_entered.then(|| std::mem::take(&mut *typed)) {
        Some(text) if text.trim().is_empty() => cx.entered.set(true),
        Some(text) => cx.send(Command::Input(Input::Typed(text))),
        None => {}
    }
    is_shown
}

/// Each button keeps its place whatever happens. A main one is as wide as two of the others.
pub fn bar(cx: &Cx, ui: &mut Ui, layout: &Layout, buttons: Vec<Button>) {
    let rect = layout.bar;
    if rect.width() < cx.window.width() {
        cx.paint_card(ui, rect.shrink2(vec2(8.0, 2.0)), cx.palette.card);
    } else {
        ui.painter().rect_filled(rect, 0, cx.palette.card);
        ui.painter().hline(rect.x_range(), rect.min.y + 0.5, (1.0, cx.palette.line));
    }
    let room = rect.shrink2(vec2(if rect.width() < cx.window.width() { 12.0 } else { 8.0 }, 6.0));
    let shares = |button: &Button| if button.is_main() { 2.2 } else { 1.0 };
    let (unit, mut left) = (room.width() / buttons.iter().map(shares).sum::<f32>(), room.min.x);
    cx.region(ui, "pane-controls", rect, |ui| {
        for button in buttons {
            let (width, gap) = (unit * shares(&button), if button.is_main() { 4.0 } else { 0.0 });
            cx.button_at(ui, Rect::from_x_y_ranges(left + gap..=left + width, room.y_range()), button);
            left += width;
        }
    });
}

/// Lays the window out around these boards, and stages them.
pub fn boards(cx: &Cx, ui: &mut Ui, views: Vec<BoardView>, wordy: bool) -> Layout {
    let rules: Vec<Rules> = views.iter().map(|view| view.rules).collect();
    let layout = lay_out(cx, ui, Contents::Boards { boards: &rules, wordy });
    for (view, &room) in views.into_iter().zip(&layout.boards) {
        if rules.iter().any(|&other| other != view.rules) {
            let caption = room.with_max_y(room.min.y).with_min_y(room.min.y - CAPTION);
            let name = cx.say(&format!("game-{}", view.rules.id()));
            cx.fit(ui, caption, Align2::CENTER_CENTER, &name, Style::STRONG.sized(13.5).coloured(cx.palette.faint));
        }
        #[cfg(test)]
        cx.survey.borrow_mut().add(ui, super::kit::survey::Kind::Picture, "board", room);
        let response = ui.interact(room, ui.id().with(cx.slots.borrow().len()), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, cx.t.of(&view)));
        let figures = if cx.trainer.settings().course_figures { view.figures } else { Default::default() };
        let slot = Slot::new(room, ui.pixels_per_point(), BoardView { figures, ..view }, cx.trainer.settings().pieces);
        promotion_picker(cx, room, &slot);
        cx.slots.borrow_mut().push(slot);
    }
    layout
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

fn promotion_picker(cx: &Cx, board: Rect, slot: &Slot) {
    let Some(side) = slot.view.promoting else { return };
    let cell = ((board.width() - 24.0) / 4.0).clamp(TOUCH, 84.0);
    let rect = Rect::from_center_size(board.center(), vec2(4.0 * cell + 16.0, cell + 68.0));
    cx.announce(cx.say("play-promote"));
    floating(cx, "promotion", egui::Order::Middle, rect, |ui| {
        cx.paint_card(ui, rect, cx.palette.card);
        cx.fit(ui, rect.with_max_y(rect.min.y + 36.0), Align2::CENTER_CENTER, &cx.say("promote-to"), Style::STRONG);
        for (index, role) in Role::PROMOTIONS.into_iter().enumerate() {
            let place = Rect::from_min_size(rect.min + vec2(8.0 + cell * index as f32, 36.0), Vec2::splat(cell));
            let (icon, name) =
                (Icon::Piece(Piece::new(side, role), Rules::Fide, slot.style), cx.say(&key_of("fide", role)));
            cx.fit(
                ui,
                place.with_min_y(place.max.y).with_max_y(rect.max.y - 8.0),
                Align2::CENTER_CENTER,
                &name,
                Style::BODY,
            );
            cx.button_at(ui, place, Button::sign(icon, name).sends(Command::Input(Input::Promote(role))));
        }
    });
}

/// A strip along the top for as long as a save keeps failing. Gives its height.
pub fn unsaved_strip(cx: &Cx) -> f32 {
    let Some(text) = cx.trainer.unsaved() else { return 0.0 };
    let (window, builder) = (cx.window, egui::UiBuilder::new().layer_id(egui::LayerId::background()));
    let (strip, ui) = (window.with_max_y(window.min.y + 32.0), Ui::new(cx.ctx.clone(), Id::new("unsaved"), builder));
    ui.painter().rect_filled(strip, 0, cx.palette.tint(Tone::Bad));
    cx.fit(&ui, strip.shrink2(vec2(12.0, 1.0)), Align2::LEFT_CENTER, &text, Style::BODY.sized(13.0));
    cx.announce(text);
    strip.height()
}

/// While a card has buttons that wait for an answer, a notice goes over the foot of the board instead.
pub fn keep_notices_off_the_card(cx: &Cx, layout: &Layout) {
    if let Some(&board) = layout.boards.first() {
        cx.body.set(board);
    }
}

/// One notice at a time, over the foot of the screen's body, so that nothing has to move for it.
pub fn notice(cx: &Cx) {
    let Some(text) = cx.trainer.notices().first() else { return };
    let body = if cx.has_dialog { cx.window.with_max_y(cx.window.center().y) } else { cx.body.get() };
    let width = (body.width() - 16.0).min(560.0);
    let height = (cx.height_of(text, Style::BODY, width - TOUCH - 20.0) + 20.0)
        .clamp(TOUCH + 4.0, (body.max.y - 12.0).max(TOUCH + 4.0));
    let rect = Rect::from_min_size(pos2(body.center().x - width / 2.0, body.max.y - height - 6.0), vec2(width, height));
    floating(cx, "notice", egui::Order::Tooltip, rect, |ui| {
        cx.paint_card(ui, rect, cx.palette.ink);
        let (words, end) = rect.split_left_right_at_x(rect.max.x - TOUCH - 2.0);
        let style = Style::BODY.coloured(cx.palette.ground);
        cx.scroll(ui, "pane-notice", Id::new(text), words, Margin { left: 14, right: 0, top: 10, bottom: 10 }, |ui| {
            cx.news(ui, text, style)
        });
        let close = Rect::from_center_size(end.center(), Vec2::splat(TOUCH));
        cx.icon(ui, close.shrink(12.0), Icon::Cross, cx.palette.ground);
        if cx.control(ui, close, &Button::plain(cx.say("close"))).1 {
            cx.send(Command::Dismiss);
        }
    });
}
