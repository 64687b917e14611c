//! The two boards, and where their squares lie.

use super::canvas::{Canvas, Colour, Point, faded, glyph, polyline, rectangle, rounded};
use super::{DISC_FONT, Pixmap, TEXT_FONT};
use crate::rules::{Rules, Side, Square};

const MIN_CELL: u32 = 8;
const MAX_CELL: u32 = 400;

/// A board in whole pixels, measured from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub rules: Rules,
    pub bottom: Side,
    pub cell: u32,
}

impl Geometry {
    /// The rim across and down, in squares.
    fn rim(rules: Rules) -> (f32, f32) {
        if rules == Rules::Fide { (0.0, 0.0) } else { (0.16, 0.42) }
    }

    /// A board's size in squares.
    pub fn span(rules: Rules) -> (f32, f32) {
        let (across, down) = Geometry::rim(rules);
        (f32::from(rules.files()) + 2.0 * across, f32::from(rules.ranks()) + 2.0 * down)
    }

    /// The largest that fits. Squares are of an even size, so that every centre falls on a whole pixel.
    pub fn fitting(rules: Rules, bottom: Side, (width, height): (f32, f32)) -> Geometry {
        let (across, down) = Geometry::span(rules);
        let largest = (width / across).min(height / down) as u32;
        Geometry { rules, bottom, cell: (largest / 2 * 2).clamp(MIN_CELL, MAX_CELL) }
    }

    fn origin(self) -> (f32, f32) {
        let (across, down) = Geometry::rim(self.rules);
        ((across * self.cell as f32).floor(), (down * self.cell as f32).floor())
    }

    pub fn size(self) -> (u32, u32) {
        let (x, y) = self.origin();
        (self.cell * self.rules.files() as u32 + 2 * x as u32, self.cell * self.rules.ranks() as u32 + 2 * y as u32)
    }

    /// Turns a file and rank into a column and row of the screen, and back.
    fn turned(self, file: i8, rank: i8) -> (i8, i8) {
        if self.bottom == Side::White {
            (file, self.rules.ranks() - 1 - rank)
        } else {
            (self.rules.files() - 1 - file, rank)
        }
    }

    pub fn centre(self, square: Square) -> (f32, f32) {
        let (column, row) = self.turned(square.file(), square.rank());
        let (x, y) = self.origin();
        let cell = self.cell as f32;
        (x + (f32::from(column) + 0.5) * cell, y + (f32::from(row) + 0.5) * cell)
    }

    pub fn square_at(self, (x, y): (f32, f32)) -> Option<Square> {
        let index = |at: f32, origin: f32| ((at - origin) / self.cell as f32).floor().clamp(-1.0, 20.0) as i8;
        let (left, top) = self.origin();
        let (file, rank) = self.turned(index(x, left), index(y, top));
        Square::on(self.rules, file, rank)
    }
}

const LINE: Colour = 0x6B4A31FF;
const LIGHT: Colour = 0xF0DDB9FF;
const DARK: Colour = 0xBE9569FF;
const INK_ON_DARK: Colour = 0x4A3120FF;
const WOOD: Colour = 0xEDD3A1FF;

/// The file and rank of the points where Red's cannons and soldiers start.
const POSTS: [(i8, i8); 7] = [(1, 2), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];

pub fn board(geometry: Geometry, coordinates: bool) -> Pixmap {
    let mut canvas = Canvas::new(geometry.size(), 1);
    match geometry.rules {
        Rules::Fide => fide_board(&mut canvas, geometry, coordinates),
        Rules::Xiangqi => xiangqi_board(&mut canvas, geometry, coordinates),
    }
    canvas.image
}

/// With no rim, a phone gives the squares its whole width. The coordinates go in the corners that discs leave free.
fn fide_board(canvas: &mut Canvas, geometry: Geometry, coordinates: bool) {
    let cell = geometry.cell as f32;
    let height = canvas.image.height() as f32;
    for square in Square::all(Rules::Fide) {
        let (x, y) = geometry.centre(square);
        let ground = if square.is_light() { LIGHT } else { DARK };
        canvas.fill(rectangle((x - cell / 2.0, y - cell / 2.0), (cell, cell)), ground);
        if !coordinates {
            continue;
        }
        let ink = if square.is_light() { LINE } else { INK_ON_DARK };
        let name: Vec<char> = square.name(Rules::Fide).chars().collect();
        let is_in_bottom_row = y > height - cell;
        if is_in_bottom_row {
            canvas.fill(glyph(TEXT_FONT, name[0], (x - cell * 0.425, y + cell * 0.395), cell * 0.2), ink);
        }
        let is_in_left_column = x < cell;
        if is_in_left_column {
            canvas.fill(glyph(TEXT_FONT, name[1], (x - cell * 0.425, y - cell * 0.405), cell * 0.2), ink);
        }
    }
}

fn xiangqi_board(canvas: &mut Canvas, geometry: Geometry, coordinates: bool) {
    let cell = geometry.cell as f32;
    let width = canvas.image.width() as f32;
    let height = canvas.image.height() as f32;
    canvas.fill(rounded((0.0, 0.0), (width, height), cell * 0.15), WOOD);
    grid_lines(canvas, geometry);
    post_marks(canvas, geometry);
    for (character, across) in "楚河漢界".chars().zip([-2.5, -1.5, 1.5, 2.5]) {
        let at = (width / 2.0 + across * cell, height / 2.0);
        canvas.fill(glyph(DISC_FONT, character, at, cell * 0.56), faded(LINE, 0xB0));
    }
    if coordinates {
        file_numbers(canvas, geometry);
    }
}

fn line_width(geometry: Geometry) -> f32 {
    (geometry.cell as f32 / 45.0).round().max(1.0)
}

/// Where two lines of the XiangQi board cross.
fn crossing(geometry: Geometry, file: i8, rank: i8) -> Point {
    let (x, y) = geometry.centre(Square::new(file, rank));
    // A line of odd width is sharp only along the middle of a pixel.
    let shift = line_width(geometry) % 2.0 / 2.0;
    (x + shift, y + shift)
}

fn grid_lines(canvas: &mut Canvas, geometry: Geometry) {
    let at = |file: i8, rank: i8| crossing(geometry, file, rank);
    let mut line = |from: Point, to: Point| canvas.stroke(polyline(&[from, to], false), line_width(geometry), LINE);
    for rank in 0..10 {
        line(at(0, rank), at(8, rank));
    }
    for file in 0..9 {
        // Only the two outer files cross the river.
        let last_rank = if file == 0 || file == 8 { 5 } else { 4 };
        line(at(file, 0), at(file, last_rank));
        line(at(file, 5), at(file, 9));
    }
    for palace_rank in [0, 7] {
        line(at(3, palace_rank), at(5, palace_rank + 2));
        line(at(5, palace_rank), at(3, palace_rank + 2));
    }
}

/// The small angles around the points where cannons and soldiers start.
fn post_marks(canvas: &mut Canvas, geometry: Geometry) {
    let cell = geometry.cell as f32;
    let middle = canvas.image.width() as f32 / 2.0;
    let near = (cell * 0.08).round();
    let far = (cell * 0.2).round();
    for (file, red_rank) in POSTS {
        for rank in [red_rank, 9 - red_rank] {
            let (x, y) = crossing(geometry, file, rank);
            for (dx, dy) in [(1.0_f32, 1.0_f32), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let is_inside_grid = (x + dx * cell / 2.0 - middle).abs() < 4.0 * cell;
                if is_inside_grid {
                    let angle =
                        [(x + dx * far, y + dy * near), (x + dx * near, y + dy * near), (x + dx * near, y + dy * far)];
                    canvas.stroke(polyline(&angle, false), line_width(geometry), faded(LINE, 0xA0));
                }
            }
        }
    }
}

/// Each side counts the files from its own right.
fn file_numbers(canvas: &mut Canvas, geometry: Geometry) {
    let cell = geometry.cell as f32;
    let middle = canvas.image.height() as f32 / 2.0;
    let numerals = "九八七六五四三二一".chars().zip('1'..='9');
    for (file, (red, black)) in (0..).zip(numerals) {
        for (character, rank) in [(red, 0), (black, 9)] {
            let (x, y) = crossing(geometry, file, rank);
            let outward = (y - middle).signum();
            canvas.fill(glyph(TEXT_FONT, character, (x, y + outward * cell * 0.66), cell * 0.28), LINE);
        }
    }
}
