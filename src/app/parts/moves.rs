//! The list of moves: the main line in columns, as on a score sheet, and variations as running text.

use crate::activity::{GameView, MoveListItem, ViewAction};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::{TOUCH, move_pairs_per_line};
use crate::i18n::Msg;
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Id, Margin, Rect, Ui, Vec2, vec2};
use std::sync::Arc;

const BRACKET_WIDTH: f32 = 12.0;

/// Writing every move again for every frame would cost more than all the rest of it.
#[derive(Clone, Default)]
struct MoveListCache {
    key: Option<Id>,
    list: Arc<Vec<MoveListItem>>,
}

fn cached_list(cx: &Cx, game_view: GameView) -> Arc<Vec<MoveListItem>> {
    let notation = cx.t.notation(game_view.rules());
    let script = cx.t.script();
    let graded = game_view.reviewed().map(|reviewed| reviewed.review.remarks().len());
    let key = Id::new((game_view.record().shape(), graded, game_view.sees(), notation as u8, script as u8));
    cx.remember("moves", |cache: &mut MoveListCache| {
        if cache.key != Some(key) {
            cache.key = Some(key);
            cache.list = Arc::new(game_view.move_list(notation, script));
        }
        Arc::clone(&cache.list)
    })
}

/// Does nothing at the start of a line.
fn new_line(at: &mut Vec2) {
    if at.x > 0.0 {
        *at = vec2(0.0, at.y + TOUCH);
    }
}

pub fn draw(cx: &Cx, ui: &mut Ui, room: Rect, game_view: GameView) {
    let current = game_view.viewer().node();
    let list = cached_list(cx, game_view);
    let on_show = Id::new((game_view.record().shape(), current, room.height() as i32));
    let last_on_show = cx.remember("move on show", |last: &mut Option<Id>| last.replace(on_show));
    let has_moved = last_on_show != Some(on_show) || cx.has_arrived;
    cx.scroll(ui, Msg::PaneMoves, Id::NULL, room, Margin::symmetric(10, 0), |ui| {
        let all = ui.available_rect_before_wrap();
        let pairs = move_pairs_per_line(all.width(), cx.scale);
        let column = all.width() / pairs / 2.0;
        let mut at = Vec2::ZERO;
        let mut depth = 0;
        for entry in list.iter() {
            let MoveListItem::Move(node, text) = entry else {
                let opens = *entry == MoveListItem::Open;
                if (opens && depth == 0) || at.x + BRACKET_WIDTH > all.width() {
                    new_line(&mut at);
                }
                let place = Rect::from_min_size(all.min + at, vec2(BRACKET_WIDTH, TOUCH));
                cx.fit(ui, place, Align2::CENTER_CENTER, if opens { "(" } else { ")" }, Style::ASIDE);
                at.x += BRACKET_WIDTH;
                depth += if opens { 1 } else { -1 };
                if depth == 0 {
                    new_line(&mut at);
                }
                continue;
            };
            let width =
                if depth > 0 { (cx.width_of(text, Style::BODY) + 14.0).clamp(TOUCH, all.width()) } else { column };
            // Black's move keeps to the second column of a pair.
            if depth == 0 && at.x == 0.0 && text.contains("...") {
                at.x = column;
            }
            if at.x + width > all.width() + 0.5 {
                new_line(&mut at);
            }
            let rect = Rect::from_min_size(all.min + at, vec2(width, TOUCH));
            if has_moved && *node == current {
                ui.scroll_to_rect(rect.shrink2(vec2(0.0, 8.0)), None);
            }
            if ui.is_rect_visible(rect) {
                let button = Button::bare(text.clone()).chosen(*node == current);
                cx.button_at(ui, rect, button.sends(Command::Look(ViewAction::GoTo(*node))));
            }
            at.x += width;
        }
        new_line(&mut at);
        cx.strip(ui, at.y);
    });
}
