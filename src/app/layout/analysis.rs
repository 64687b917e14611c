//! The analysis board's regions. None depends on the move on show, so the board stays where it is as one steps.

use super::{BAR, COLUMN, HEADER, Layout, TOUCH, arrange, column, is_roomy, move_row_height, nav_and_room};
use crate::activity::Analyst;
use crate::rules::Rules;
use bevy_egui::egui::{Rect, vec2};

/// The evaluation bar, over a board and beside one.
const FLAT_GAUGE: f32 = 6.0;
const UPRIGHT_GAUGE: f32 = 18.0;
const PLAYER: f32 = 28.0;
const OVERVIEW: f32 = 128.0;
/// What the coach's words get on a phone, and where there is room for their buttons too.
const LEAST_WORDS: f32 = 118.0;
const WORDS: f32 = 168.0;
/// Of a card, with the line that names the engine.
const LINES_MARGINS: f32 = 40.0;
const LEAST_TABLE: f32 = 120.0;
const NARROWEST_PANEL: f32 = 330.0;
const WIDEST_PANEL: f32 = 560.0;

/// What is on show besides the board, the moves and the words.
#[derive(Clone, Copy, Default)]
pub struct AnalysisParts {
    pub overview: bool,
    pub lines: bool,
    pub is_touched: bool,
}

pub struct AnalysisLayout {
    /// Its body is for the coach's words.
    pub main: Layout,
    pub gauge: Rect,
    /// Over the board, and under it.
    pub players: Option<[Rect; 2]>,
    /// The graph and the turning points. With no room for them, they are a tap away.
    pub overview: Option<Rect>,
    pub lines: Option<Rect>,
    pub moves: Rect,
}

fn take_top(room: &mut Rect, height: f32) -> Rect {
    let (taken, left) = room.split_top_bottom_at_y(room.min.y + height);
    *room = left;
    taken
}

fn take_bottom(room: &mut Rect, height: f32) -> Rect {
    let (left, taken) = room.split_top_bottom_at_y(room.max.y - height);
    *room = left;
    taken
}

impl AnalysisLayout {
    pub fn new(window: Rect, scale: f32, rules: Rules, parts: AnalysisParts) -> AnalysisLayout {
        let (nav, room) = nav_and_room(window, false);
        let under = AnalysisLayout::under(room, scale, rules, parts);
        let beside = AnalysisLayout::beside(window, room, scale, rules, parts);
        let is_beside = beside.main.boards[0].height() > under.main.boards[0].height();
        let mut chosen = if is_beside { beside } else { under };
        chosen.main.nav = nav;
        chosen
    }

    fn under(room: Rect, scale: f32, rules: Rules, parts: AnalysisParts) -> AnalysisLayout {
        let mut main = Layout::of_column(room, HEADER, BAR);
        let lines_height = if parts.lines { TOUCH } else { 0.0 };
        let rest = FLAT_GAUGE + TOUCH + lines_height + LEAST_WORDS * scale * scale;
        let (places, size) = arrange(&[rules], vec2(room.width(), main.body.height() - rest));
        let gauge = column(take_top(&mut main.body, FLAT_GAUGE), size.x);
        main.boards = vec![places[0].translate(gauge.left_bottom().to_vec2())];
        take_top(&mut main.body, size.y);
        for region in [&mut main.header, &mut main.body, &mut main.bar] {
            *region = column(*region, size.x.max(COLUMN));
        }
        let moves = take_top(&mut main.body, TOUCH);
        let lines = parts.lines.then(|| take_top(&mut main.body, TOUCH));
        AnalysisLayout { main, gauge, players: None, overview: None, lines, moves }
    }

    fn beside(window: Rect, room: Rect, scale: f32, rules: Rules, parts: AnalysisParts) -> AnalysisLayout {
        let is_roomy = is_roomy(window);
        let player = if is_roomy { PLAYER } else { 0.0 };
        let gap = if is_roomy { 10.0 } else { 0.0 };
        let beside_board = UPRIGHT_GAUGE + gap;
        let board_width = room.width() - beside_board - NARROWEST_PANEL * scale.sqrt() - 5.0 * gap;
        let (places, size) = arrange(&[rules], vec2(board_width, room.height() - 2.0 * player));
        let all = column(room, size.x + beside_board + WIDEST_PANEL);
        let board = places[0].translate(vec2(all.min.x + UPRIGHT_GAUGE, room.center().y - size.y / 2.0));
        let gauge = board.with_min_x(all.min.x + 2.0).with_max_x(board.min.x - 4.0);
        let over = board.with_min_y(board.min.y - player).with_max_y(board.min.y);
        let players = is_roomy.then(|| [over, over.translate(vec2(0.0, size.y + player))]);

        let panel = Layout::of_column(all.with_min_x(board.max.x + gap), HEADER, BAR);
        let mut main = Layout { boards: vec![board], is_beside: true, ..panel };
        let words = WORDS * scale * if is_roomy { 1.0 } else { 1.3 };
        let lines_in_rows = Analyst::LINES as f32 * move_row_height(window, parts.is_touched) + LINES_MARGINS;
        let mut spare = main.body.height() - words - LEAST_TABLE;
        let has_overview = parts.overview && is_roomy && spare >= OVERVIEW + TOUCH;
        let overview = has_overview.then(|| take_top(&mut main.body, OVERVIEW));
        spare -= overview.map_or(0.0, |overview| overview.height());
        let lines_height = match parts.lines {
            false => 0.0,
            true if spare >= lines_in_rows => lines_in_rows,
            true => TOUCH,
        };
        spare -= lines_height;
        let moves = take_bottom(&mut main.body, if spare >= 0.0 { LEAST_TABLE + spare } else { TOUCH });
        let lines = parts.lines.then(|| take_bottom(&mut main.body, lines_height));
        AnalysisLayout { main, gauge, players, overview, lines, moves }
    }
}
