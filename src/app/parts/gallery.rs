//! Positions on small boards, in as many columns as fit. Each can be pressed.

use crate::activity::drill::DrillTask;
use crate::activity::{BoardView, Tone};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::diagram_columns;
use crate::app::order::Order;
use crate::i18n::{Msg, say};
use crate::trainer::AnalysisCommand;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

const GAP: f32 = 10.0;

pub struct Exhibit {
    pub view: BoardView,
    pub title: String,
    pub detail: String,
    pub order: Order,
}

/// Only those that are in view are made.
pub fn draw(cx: &Cx, ui: &mut Ui, count: usize, exhibit_at: impl Fn(usize) -> Option<Exhibit>) {
    let columns = diagram_columns(ui.available_width());
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    let size = vec2(width, width + 42.0 * cx.scale);
    cx.rows(ui, count.div_ceil(columns), size.y + GAP, |ui, row, rect| {
        for (column, index) in (row * columns..count).take(columns).enumerate() {
            if let Some(exhibit) = exhibit_at(index) {
                one(cx, ui, Rect::from_min_size(rect.min + vec2((width + GAP) * column as f32, 0.0), size), exhibit);
            }
        }
    });
}

/// The positions that were missed, each with an arrow for its key.
pub fn missed(cx: &Cx, ui: &mut Ui, tasks: &[&DrillTask]) {
    if tasks.is_empty() {
        return;
    }
    cx.text(ui, &say!(cx.t, Msg::DrillMisses, count = tasks.len()), Style::STRONG);
    draw(cx, ui, tasks.len(), |index| {
        let (start, line) = tasks[index].puzzle()?.puzzle.setting()?;
        let key = *line.first()?;
        let mut view = BoardView::of(&start.diagram(), start.turn());
        view.point(key, Tone::Good);
        let title = cx.t.mv(&start, key);
        let order = AnalysisCommand::OpenPosition(Box::new(start)).into();
        Some(Exhibit { view, title, detail: cx.t.of(&tasks[index].skill()?.title), order })
    });
}

fn one(cx: &Cx, ui: &mut Ui, place: Rect, Exhibit { view, title, detail, order }: Exhibit) {
    cx.paint_card(ui, place, cx.palette.card);
    let (response, is_pressed) = cx.control(ui, place, &Button::plain(format!("{title}, {detail}")));
    let room = place.shrink(8.0);
    let picture = Rect::from_min_size(room.min, Vec2::splat(room.width()));
    cx.diagram(ui, picture, format!("{view:?}"), || view);
    let (above, below) = room.with_min_y(picture.max.y + 2.0).split_top_bottom_at_fraction(0.55);
    cx.fit(ui, above, Align2::LEFT_CENTER, &title, Style::STRONG);
    cx.fit(ui, below, Align2::LEFT_CENTER, &detail, Style::ASIDE);
    cx.glow(ui, &response, place, 16.0);
    if is_pressed {
        cx.send(order);
    }
}
