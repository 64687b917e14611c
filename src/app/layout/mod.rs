//! Where everything goes: the one function from a window, a text size and the boards to a few named regions, and
//! every size at which one arrangement gives way to another.

mod analysis;

pub use analysis::{AnalysisLayout, AnalysisParts};

use crate::art::Geometry;
use crate::rules::Rules;
use bevy_egui::egui::{Rect, Vec2, pos2, vec2};

/// The least size of anything that can be pressed.
pub const TOUCH: f32 = 44.0;
/// The height of a row of moves or of an engine's line, where they are chosen with a mouse.
const MOUSE_ROW: f32 = 30.0;
const HEADER: f32 = 48.0;
const BAR: f32 = 58.0;
const RAIL: f32 = 84.0;
/// Longer lines are hard to read.
const COLUMN: f32 = 720.0;
const TWO_COLUMNS: f32 = 1240.0;
/// Over each of two boards.
pub const CAPTION: f32 = 22.0;
const GAP_BETWEEN_BOARDS: f32 = 6.0;
const SMALLEST_BOARD: f32 = 40.0;

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// One of the five places.
    Place,
    /// A list that is reached from a place, with a bar of its own or none. A `wide` one can stand in columns.
    Page { bar: bool, wide: bool },
    /// A `wordy` card holds answers to choose from, so the boards are only looked at and can give way.
    Boards { boards: &'a [Rules], wordy: bool },
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// The five places: a bar along the bottom, or a rail down the side.
    pub nav: Option<Rect>,
    pub header: Rect,
    pub boards: Vec<Rect>,
    pub body: Rect,
    /// Of no height where there is none.
    pub bar: Rect,
    /// The header, body and bar stand beside the boards.
    pub is_beside: bool,
}

fn is_upright(window: Rect) -> bool {
    window.width() < window.height()
}

/// A desktop's window, or a tablet's on its side.
pub fn is_roomy(window: Rect) -> bool {
    window.width() >= 1000.0 && window.height() >= 600.0
}

/// A phone on its side.
fn is_short(window: Rect) -> bool {
    window.height() < 500.0
}

/// Whether a dialog spans the window, as on an upright phone, instead of floating as a card.
pub fn dialogs_span_window(window: Rect) -> bool {
    is_upright(window) && window.width() < 600.0
}

pub fn rail_has_emblem(rail: Rect) -> bool {
    rail.height() > 500.0
}

pub fn menu_columns(window: Rect, menu_width: f32) -> usize {
    if menu_width > 420.0 && is_short(window) { 3 } else { 2 }
}

/// Of the table of differences on the Progress screen.
pub fn mastery_columns(width: f32, scale: f32) -> usize {
    (width / (215.0 * scale)).clamp(1.0, 3.0) as usize
}

pub fn move_row_height(window: Rect, is_touched: bool) -> f32 {
    if is_roomy(window) && !is_touched { MOUSE_ROW } else { TOUCH }
}

/// How many full moves stand in one line of the move list. Where rows are low, it is one, as on a score sheet.
pub fn move_pairs_per_line(width: f32, row_height: f32, scale: f32) -> f32 {
    if row_height < TOUCH { 1.0 } else { (width / (176.0 * scale.sqrt())).max(1.0).floor() }
}

/// Where a table would have too few rows, the moves run along one.
pub fn moves_are_a_strip(height: f32) -> bool {
    height < 2.0 * TOUCH
}

/// Whether a place or a wide page of this width has two columns.
pub fn has_two_columns(width: f32) -> bool {
    width > COLUMN + 100.0
}

/// Of the small boards that show where a cause came up.
pub fn diagram_columns(width: f32) -> usize {
    (width / 190.0).max(2.0) as usize
}

pub fn lead_picture_side(card_width: f32) -> f32 {
    (card_width * 0.34).clamp(104.0, 220.0)
}

/// Whether an answer whose text is this tall at half the card's width may share its row with another.
pub fn answer_fits_half_row(text_height: f32, scale: f32) -> bool {
    text_height < 50.0 * scale
}

/// A sliver of a step's story would only be clutter.
pub fn story_fits(height: f32, scale: f32) -> bool {
    height > 26.0 * scale
}

/// Whether a game's body holds the near player's strip as well as the coach's words or the result.
pub fn player_strip_always_fits(body: Rect) -> bool {
    body.height() > 240.0
}

/// In a short card a game's result takes one line, so that the figures stay in view.
pub fn result_takes_one_line(room: Rect) -> bool {
    room.height() < 130.0
}

/// In a game's short card the moves give way to buttons, and the height is zero.
pub fn move_list_height(card: Rect, has_buttons: bool) -> f32 {
    let height = card.height();
    if height >= 400.0 {
        height - 200.0
    } else if has_buttons {
        0.0
    } else if moves_are_a_strip(height - 110.0) {
        TOUCH
    } else {
        height - 110.0
    }
}

/// The five places, if they are on show, and the room that is left.
fn nav_and_room(window: Rect, is_place: bool) -> (Option<Rect>, Rect) {
    if is_roomy(window) {
        let (nav, room) = window.split_left_right_at_x(window.min.x + RAIL);
        (Some(nav), room.shrink(20.0))
    } else if !is_place {
        (None, window)
    } else if is_upright(window) {
        let (room, nav) = window.split_top_bottom_at_y(window.max.y - BAR);
        (Some(nav), room)
    } else {
        let (nav, room) = window.split_left_right_at_x(window.min.x + RAIL);
        (Some(nav), room)
    }
}

fn column(room: Rect, width: f32) -> Rect {
    Rect::from_center_size(room.center(), vec2(room.width().min(width), room.height()))
}

impl Layout {
    /// `scale` is the text size, 1 being normal.
    pub fn new(window: Rect, scale: f32, contents: Contents) -> Layout {
        let is_roomy = is_roomy(window);
        let (nav, room) = nav_and_room(window, matches!(contents, Contents::Place));
        let widest = if is_roomy { TWO_COLUMNS } else { COLUMN };
        let layout = match contents {
            Contents::Place => {
                let header = if is_short(window) { 52.0 } else { 64.0 };
                Layout::of_column(column(room, widest), header, 0.0)
            }
            Contents::Page { bar, wide } => {
                let width = if wide { widest } else { COLUMN };
                Layout::of_column(column(room, width), HEADER, if bar { BAR } else { 0.0 })
            }
            Contents::Boards { boards: [], .. } => Layout::of_column(column(room, COLUMN), HEADER, BAR),
            Contents::Boards { boards, wordy } => {
                let card_height = if wordy { 300.0 } else { 168.0 };
                let panel_width = match boards.len() {
                    1 if wordy => 420.0,
                    2.. if !wordy => 270.0,
                    _ => 330.0,
                };
                let gap = if is_roomy { 16.0 } else { 0.0 };
                let under = Layout::under(room, boards, card_height * scale);
                let beside = Layout::beside(room, boards, panel_width * scale.sqrt(), gap);
                if beside.boards[0].height() > under.boards[0].height() { beside } else { under }
            }
        };
        Layout { nav, ..layout }
    }

    fn of_column(room: Rect, header: f32, bar: f32) -> Layout {
        let (header, rest) = room.split_top_bottom_at_y(room.min.y + header);
        let (body, bar) = rest.split_top_bottom_at_y(rest.max.y - bar);
        Layout { nav: None, header, boards: Vec::new(), body, bar, is_beside: false }
    }

    fn under(room: Rect, boards: &[Rules], card: f32) -> Layout {
        let mut layout = Layout::of_column(room, HEADER, BAR);
        let height = layout.body.height();
        let (places, size) = arrange(boards, vec2(room.width(), height - card.min(height * 0.62)));
        let corner = vec2(room.center().x - size.x / 2.0, layout.body.min.y);
        layout.boards = places.into_iter().map(|place| place.translate(corner)).collect();
        layout.body.min.y += size.y;
        for region in [&mut layout.header, &mut layout.body, &mut layout.bar] {
            *region = column(*region, size.x.max(COLUMN));
        }
        layout
    }

    fn beside(room: Rect, boards: &[Rules], panel: f32, gap: f32) -> Layout {
        let (places, size) = arrange(boards, vec2(room.width() - panel - gap, room.height()));
        let both = column(room, size.x + gap + panel.max(480.0));
        let corner = vec2(both.min.x, room.center().y - size.y / 2.0);
        let panel = Layout::of_column(both.with_min_x(both.min.x + size.x + gap), HEADER, BAR);
        Layout { boards: places.into_iter().map(|place| place.translate(corner)).collect(), is_beside: true, ..panel }
    }
}

/// Boards of one height, in a row or, where that makes them larger, in a column; and the size that they take.
fn arrange(boards: &[Rules], room: Vec2) -> (Vec<Rect>, Vec2) {
    let count = boards.len() as f32;
    let caption = if boards.len() > 1 { CAPTION } else { 0.0 };
    let gap = if boards.len() > 1 { GAP_BETWEEN_BOARDS } else { 0.0 };
    let aspects: Vec<f32> =
        boards.iter().map(|&rules| Geometry::span(rules)).map(|(across, down)| across / down).collect();
    let widest = aspects.iter().copied().fold(0.0, f32::max);
    let height_in_row = (room.y - caption).min((room.x - gap * (count + 1.0)) / aspects.iter().sum::<f32>());
    let height_in_column = (room.y / count - caption).min(room.x / widest);
    let is_row = height_in_row >= height_in_column;
    let height = height_in_row.max(height_in_column).max(SMALLEST_BOARD);

    let mut places = Vec::new();
    let mut size = Vec2::ZERO;
    for aspect in aspects {
        let board = vec2(height * aspect, height);
        if is_row {
            places.push(Rect::from_min_size(pos2(size.x + gap, caption), board));
            size = vec2(size.x + gap + board.x, caption + height);
        } else {
            places.push(Rect::from_min_size(pos2((height * widest - board.x) / 2.0, size.y + caption), board));
            size = vec2(height * widest, size.y + caption + height);
        }
    }
    if is_row {
        size.x += gap;
    }
    (places, size)
}
