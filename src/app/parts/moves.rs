//! The list of moves: a strip to swipe along, or a table with the main line in columns and variations as running text.

use crate::activity::{Emphasis, GameView, ListedMove, MoveListItem, ViewAction};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::{TOUCH, move_pairs_per_line, move_row_height, moves_are_a_strip};
use crate::i18n::Msg;
use crate::rules::Side;
use crate::trainer::Command;
use bevy_egui::egui::{Align, Align2, Color32, Id, Margin, Rect, Ui, Vec2, vec2};
use std::sync::Arc;

const BRACKET_WIDTH: f32 = 12.0;
const MARGIN: i8 = 10;
/// The whole of a note is shown with its move.
const NOTE_CHARS: usize = 80;

pub struct MoveList<F> {
    /// `items` is called again only when this changes, since writing every move costs more than all the rest of a frame.
    pub key: Id,
    pub items: F,
    pub current: Option<usize>,
    pub command: fn(usize) -> Command,
}

enum Cell {
    Move { id: usize, label: String, emphasis: Emphasis, has_note: bool },
    Note(String),
    Bracket(&'static str),
}

/// Measured from the list's top left corner.
#[derive(Default)]
struct Arrangement {
    cells: Vec<(Rect, Cell)>,
    /// The rows that variations take.
    grounds: Vec<Rect>,
    size: Vec2,
}

/// Black's move has its number unless it follows White's at once.
fn move_cell(items: &[MoveListItem], index: usize, listed: &ListedMove) -> Cell {
    let follows_a_move = index > 0 && matches!(items[index - 1], MoveListItem::Move(_));
    let label = match listed.side {
        Side::White => format!("{}. {}", listed.number, listed.text),
        Side::Black if follows_a_move => listed.text.clone(),
        Side::Black => format!("{}... {}", listed.number, listed.text),
    };
    let has_note = matches!(items.get(index + 1), Some(MoveListItem::Note(_)));
    Cell::Move { id: listed.id, label, emphasis: listed.emphasis, has_note }
}

fn width_of(cx: &Cx, cell: &Cell) -> f32 {
    match cell {
        Cell::Move { label, .. } => (cx.width_of(label, Style::BODY) + 12.0).max(TOUCH),
        Cell::Note(_) | Cell::Bracket(_) => BRACKET_WIDTH,
    }
}

fn arrange_strip(cx: &Cx, items: &[MoveListItem]) -> Arrangement {
    let mut cells = Vec::new();
    let mut left = f32::from(MARGIN);
    for (index, item) in items.iter().enumerate() {
        let cell = match item {
            MoveListItem::Move(listed) => move_cell(items, index, listed),
            MoveListItem::Note(_) => continue,
            MoveListItem::Open => Cell::Bracket("("),
            MoveListItem::Close => Cell::Bracket(")"),
        };
        let width = width_of(cx, &cell);
        cells.push((Rect::from_min_size([left, 0.0].into(), vec2(width, TOUCH)), cell));
        left += width;
    }
    Arrangement { cells, grounds: Vec::new(), size: vec2(left + f32::from(MARGIN), TOUCH) }
}

struct TableBuilder {
    width: f32,
    row_height: f32,
    at: Vec2,
    cells: Vec<(Rect, Cell)>,
}

impl TableBuilder {
    /// Does nothing at the start of a line.
    fn new_line(&mut self) {
        if self.at.x > 0.0 {
            self.at = vec2(0.0, self.at.y + self.row_height);
        }
    }

    fn add(&mut self, cell: Cell, width: f32) {
        if self.at.x + width > self.width + 0.5 {
            self.new_line();
        }
        self.cells.push((Rect::from_min_size(self.at.to_pos2(), vec2(width.min(self.width), self.row_height)), cell));
        self.at.x += width;
    }

    fn add_note(&mut self, cx: &Cx, note: &str) {
        let mut shown: String = note.chars().take(NOTE_CHARS).collect();
        if shown.len() < note.len() {
            shown.push('…');
        }
        self.new_line();
        let size = vec2(self.width - 12.0, cx.height_of(&shown, Style::ASIDE, self.width - 12.0));
        self.cells.push((Rect::from_min_size([6.0, self.at.y].into(), size), Cell::Note(shown)));
        self.at.y += size.y + 4.0;
    }
}

fn arrange_table(cx: &Cx, items: &[MoveListItem], width: f32, row_height: f32) -> Arrangement {
    let column = width / move_pairs_per_line(width, row_height, cx.scale) / 2.0;
    let mut table = TableBuilder { width, row_height, at: Vec2::ZERO, cells: Vec::new() };
    let mut grounds = Vec::new();
    let mut variation_top = 0.0;
    let mut depth = 0;
    for (index, item) in items.iter().enumerate() {
        match item {
            MoveListItem::Move(listed) if depth == 0 => {
                // Black's move keeps to the second column of a pair.
                if listed.side == Side::Black && table.at.x == 0.0 {
                    table.at.x = column;
                }
                table.add(move_cell(items, index, listed), column);
            }
            MoveListItem::Move(listed) => {
                let cell = move_cell(items, index, listed);
                let width = width_of(cx, &cell);
                table.add(cell, width);
            }
            MoveListItem::Note(note) => table.add_note(cx, note),
            MoveListItem::Open if depth == 0 => {
                table.new_line();
                variation_top = table.at.y;
            }
            MoveListItem::Close if depth == 1 => {
                table.new_line();
                grounds.push(Rect::from_x_y_ranges(0.0..=width, variation_top + 1.0..=table.at.y - 1.0));
            }
            MoveListItem::Open => table.add(Cell::Bracket("("), BRACKET_WIDTH),
            MoveListItem::Close => table.add(Cell::Bracket(")"), BRACKET_WIDTH),
        }
        depth += i32::from(*item == MoveListItem::Open) - i32::from(*item == MoveListItem::Close);
    }
    table.new_line();
    Arrangement { cells: table.cells, grounds, size: vec2(width, table.at.y) }
}

pub fn ink(cx: &Cx, emphasis: Emphasis) -> Option<Color32> {
    match emphasis {
        Emphasis::Plain => None,
        Emphasis::Great => Some(cx.palette.green),
        Emphasis::Doubtful => Some(cx.palette.gold),
        Emphasis::Bad => Some(cx.palette.accent),
        Emphasis::Pale => Some(cx.palette.muted),
    }
}

impl<F: Fn() -> Vec<MoveListItem>> MoveList<F> {
    pub fn draw(self, cx: &Cx, ui: &mut Ui, room: Rect) {
        let is_strip = moves_are_a_strip(room.height());
        let width = room.width() - 2.0 * f32::from(MARGIN);
        let row_height = move_row_height(cx.window, cx.host.touched);
        let font_size = cx.font(Style::BODY).size;
        let key = self.key.with((is_strip, cx.t.language, [width, row_height, font_size].map(f32::to_bits)));
        let arrangement = cx.remember("moves", |cached: &mut Option<(Id, Arc<Arrangement>)>| {
            cached.take_if(|(known, _)| *known != key);
            let arrange = || {
                let items = (self.items)();
                if is_strip { arrange_strip(cx, &items) } else { arrange_table(cx, &items, width, row_height) }
            };
            Arc::clone(&cached.get_or_insert_with(|| (key, Arc::new(arrange()))).1)
        });
        let on_show = key.with((self.current, room.height() as i32));
        let last_on_show = cx.remember("move on show", |last: &mut Option<Id>| last.replace(on_show));
        let has_moved = last_on_show != Some(on_show) || cx.has_arrived;
        let draw_cells = |ui: &mut Ui, all: Rect| {
            if has_moved {
                ui.scroll_to_rect(self.place_to_show(&arrangement).translate(all.min.to_vec2()), Some(Align::Center));
                cx.ctx.request_repaint();
            }
            self.draw_cells(cx, ui, all, &arrangement);
        };
        if is_strip {
            cx.scroll_sideways(ui, Msg::PaneMoves, room, arrangement.size.x, draw_cells);
        } else {
            cx.scroll(ui, Msg::PaneMoves, Id::NULL, room, Margin::symmetric(MARGIN, 0), |ui| {
                let all = cx.strip(ui, arrangement.size.y);
                draw_cells(ui, all);
            });
        }
    }

    /// The current move. With none it is the start, and with one past the last the end.
    fn place_to_show(&self, arrangement: &Arrangement) -> Rect {
        let Some(current) = self.current else { return Rect::ZERO };
        let is_current = |(_, cell): &&(Rect, Cell)| matches!(cell, Cell::Move { id, .. } if *id == current);
        arrangement.cells.iter().find(is_current).or(arrangement.cells.last()).map_or(Rect::ZERO, |(place, _)| *place)
    }

    fn draw_cells(&self, cx: &Cx, ui: &mut Ui, all: Rect, arrangement: &Arrangement) {
        for ground in &arrangement.grounds {
            ui.painter().rect_filled(ground.translate(all.min.to_vec2()), 8, cx.palette.ground);
        }
        for (place, cell) in &arrangement.cells {
            let rect = place.translate(all.min.to_vec2());
            if !ui.is_rect_visible(rect) {
                continue;
            }
            match cell {
                Cell::Move { id, label, emphasis, has_note } => {
                    let button = Button::bare(label.clone()).chosen(Some(*id) == self.current);
                    let button = button.inked(ink(cx, *emphasis).or(Some(cx.palette.ink))).repeating();
                    cx.button_at(ui, rect, button.sends((self.command)(*id)));
                    if *has_note {
                        ui.painter().circle_filled(rect.left_center() + vec2(3.0, -9.0), 2.5, cx.palette.green);
                    }
                }
                Cell::Note(note) => cx.put(ui, rect.min, cx.galley(note, Style::ASIDE, rect.width())),
                Cell::Bracket(bracket) => cx.fit(ui, rect, Align2::CENTER_CENTER, bracket, Style::ASIDE),
            }
        }
    }
}

/// Those of a game or a record.
pub fn draw(cx: &Cx, ui: &mut Ui, room: Rect, game_view: GameView) {
    let notation = cx.t.notation(game_view.rules());
    let script = cx.t.script();
    let has_move = game_view.viewer().game().last_move().is_some();
    let list = MoveList {
        key: Id::new((game_view.record().shape(), game_view.grades_key(), game_view.sees(), notation as u8)),
        items: || game_view.move_list(notation, script),
        current: has_move.then(|| game_view.viewer().node()),
        command: |node| Command::Look(ViewAction::GoTo(node)),
    };
    list.draw(cx, ui, room);
}

/// A table stands on a card of its own, and a strip on a band.
pub fn ground(cx: &Cx, ui: &Ui, place: Rect) -> Rect {
    if moves_are_a_strip(place.height()) {
        ui.painter().rect_filled(place.shrink2(vec2(0.0, 3.0)), 0, cx.palette.track);
        place
    } else {
        super::task::card(cx, ui, place)
    }
}
