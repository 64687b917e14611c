//! Marks and arrows. No two marks that appear together differ by colour alone.

use super::canvas::{Canvas, Colour, Point, circle, faded, glyph, polyline, rectangle};
use super::{Geometry, Pixmap, TEXT_FONT};
use crate::activity::{Mark, Tone};
use crate::rules::{Rules, Square};
use tiny_skia::Path;

const GREEN: Colour = 0x237A57FF;
const BLUE: Colour = 0x1B68C4FF;
const RED: Colour = 0xB9261CFF;
const ORANGE: Colour = 0xD96A00FF;
const GOLD: Colour = 0xF5B914FF;
const PALE: Colour = 0xFFFAEEE0;
const DARK_GOLD: Colour = 0x7A5200FF;
const GREY: Colour = 0x5C5248FF;
const DULL_GOLD: Colour = 0xB27A0BFF;
const WHITE: Colour = 0xFFFFFFFF;
const MIDDLE: Point = (0.5, 0.5);
const BADGE: Point = (0.785, 0.215);

// The signs, each around its own centre and in units of its radius.
const DIAMOND: &[Point] = &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)];
const TRIANGLE: &[Point] = &[(0.0, -1.2), (1.2, 0.9), (-1.2, 0.9)];
const BOX: &[Point] = &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)];
const CROSS: &[&[Point]] = &[&[(-0.8, -0.8), (0.8, 0.8)], &[(0.8, -0.8), (-0.8, 0.8)]];
const TICK: &[&[Point]] = &[&[(-1.0, 0.1), (-0.3, 0.8), (1.0, -0.8)]];
const EXCLAMATION: &[&[Point]] = &[&[(0.0, -0.9), (0.0, 0.2)], &[(0.0, 0.9), (0.0, 0.95)]];

/// Whether the mark lies under the pieces.
pub fn is_underlay(mark: Mark) -> bool {
    matches!(mark, Mark::Last | Mark::Selected | Mark::Check | Mark::Attacked)
}

/// On an `occupied` square a sign moves to the corner, and a ring goes round the piece.
pub fn mark(mark: Mark, rules: Rules, occupied: bool, size: u32) -> Pixmap {
    let mut painter = MarkPainter {
        canvas: Canvas::new((size, size), size),
        rules,
        occupied,
        centre: if occupied { (0.8, 0.2) } else { MIDDLE },
        radius: if occupied { 0.135 } else { 0.165 },
    };
    painter.paint(mark);
    painter.canvas.image
}

/// The image of one square, and the place of a sign on it.
struct MarkPainter {
    canvas: Canvas,
    rules: Rules,
    occupied: bool,
    centre: Point,
    radius: f32,
}

impl MarkPainter {
    fn paint(&mut self, mark: Mark) {
        let is_fide = self.rules == Rules::Fide;
        match mark {
            Mark::Shared => self.solid_sign(self.dot(0.92), GREEN),
            Mark::ChosenEncoding => self.solid_sign(self.dot(1.15), BLUE),
            Mark::Gained => self.solid_sign(self.polygon(DIAMOND), BLUE),
            Mark::Lost => self.solid_sign(self.polygon(TRIANGLE), ORANGE),
            Mark::Missed => self.solid_sign(self.polygon(BOX), ORANGE),
            Mark::Target => self.star(),
            Mark::Last => self.tint(if is_fide { 0xC9D24A70 } else { 0x6FA04AB0 }),
            Mark::Selected => self.tint(if is_fide { faded(GOLD, 0xC8) } else { GOLD }),
            Mark::Check => self.tint(0xE2382BD0),
            Mark::Attacked => {
                self.tint(faded(RED, 0x30));
                if is_fide {
                    let corner = polyline(&[(0.0, 0.0), (0.22, 0.0), (0.0, 0.22)], true);
                    self.canvas.fill(corner, faded(RED, 0xC0));
                }
            }
            Mark::Legal if self.occupied => self.ring(faded(GREEN, 0xD0)),
            Mark::Legal => self.canvas.fill(circle(MIDDLE, 0.14), faded(GREEN, 0xB0)),
            Mark::Edge => {
                let outline = self.dot(0.75);
                self.canvas.stroke(outline, 0.05, GREY);
            }
            Mark::Denied | Mark::Extra | Mark::Guarded => self.stroked_sign(CROSS, 0.075, RED),
            Mark::Hit => self.stroked_sign(TICK, 0.085, GREEN),
            Mark::Stopper | Mark::Culprit => self.ring(RED),
            Mark::Hanging => {
                self.ring(ORANGE);
                self.stroked_sign(EXCLAMATION, 0.07, RED);
            }
            Mark::Hint => self.ring(BLUE),
            Mark::Circle => self.ring(GREEN),
            Mark::Great => self.grade_badge("!", BLUE),
            Mark::Best => self.grade_badge("★", GREEN),
            Mark::Good => {
                self.grade_badge("", GREEN);
                let tick: Vec<Point> = TICK[0].iter().map(|&(x, y)| (BADGE.0 + x * 0.1, BADGE.1 + y * 0.1)).collect();
                self.canvas.stroke(polyline(&tick, false), 0.045, WHITE);
            }
            Mark::Inaccuracy => self.grade_badge("?!", DULL_GOLD),
            Mark::Mistake => self.grade_badge("?", ORANGE),
            Mark::Blunder => self.grade_badge("??", RED),
        }
    }

    fn grade_badge(&mut self, signs: &str, colour: Colour) {
        self.canvas.rimmed(circle(BADGE, 0.185), colour, PALE);
        let count = signs.chars().count() as f32;
        for (index, sign) in signs.chars().enumerate() {
            let at = (BADGE.0 + (index as f32 - (count - 1.0) / 2.0) * 0.135, BADGE.1);
            let outline = glyph(TEXT_FONT, sign, at, 0.27);
            self.canvas.stroke(outline.clone(), 0.016, WHITE);
            self.canvas.fill(outline, WHITE);
        }
    }

    /// Takes a sign's points to their place on the square.
    fn placed(&self, sign: &[Point]) -> Vec<Point> {
        let (centre_x, centre_y) = self.centre;
        sign.iter().map(|&(x, y)| (centre_x + x * self.radius, centre_y + y * self.radius)).collect()
    }

    fn dot(&self, scale: f32) -> Option<Path> {
        circle(self.centre, self.radius * scale)
    }

    fn polygon(&self, sign: &[Point]) -> Option<Path> {
        polyline(&self.placed(sign), true)
    }

    /// Colours a whole square, or a patch around a XiangQi point.
    fn tint(&mut self, colour: Colour) {
        let ground = match self.rules {
            Rules::Fide => rectangle((0.0, 0.0), (1.0, 1.0)),
            Rules::Xiangqi => circle(MIDDLE, if self.occupied { 0.5 } else { 0.24 }),
        };
        self.canvas.fill(ground, colour);
    }

    fn ring(&mut self, colour: Colour) {
        self.canvas.stroke(circle((0.5, 0.495), 0.455), 0.075, colour);
    }

    fn solid_sign(&mut self, shape: Option<Path>, colour: Colour) {
        if self.occupied {
            self.ring(colour);
        }
        self.canvas.rimmed(shape, colour, PALE);
    }

    /// All the pale rims come first, so that none cuts across another stroke.
    fn stroked_sign(&mut self, strokes: &[&[Point]], width: f32, colour: Colour) {
        for (width, colour) in [(width + 0.05, PALE), (width, colour)] {
            for stroke in strokes {
                let path = polyline(&self.placed(stroke), false);
                self.canvas.stroke(path, width, colour);
            }
        }
    }

    fn star(&mut self) {
        let tip_reach: f32 = if self.occupied { 1.3 } else { 1.9 };
        let mut corners = Vec::new();
        for corner in 0..10u8 {
            let reach = if corner.is_multiple_of(2) { tip_reach } else { 0.45 * tip_reach };
            let (sin, cos) = (f32::from(corner) * 0.2 * std::f32::consts::PI).sin_cos();
            corners.push((sin * reach, -cos * reach));
        }
        let shape = self.polygon(&corners);
        self.canvas.rimmed(shape, GOLD, DARK_GOLD);
    }
}

/// All of a board's arrows, on a clear image of its size.
pub fn arrows(geometry: Geometry, arrows: &[(Square, Square, Tone)]) -> Pixmap {
    let mut canvas = Canvas::new(geometry.size(), 1);
    let cell = geometry.cell as f32;
    for &(from, to, tone) in arrows {
        let (colour, half_width) = match tone {
            Tone::Good => (GREEN, 0.075),
            Tone::Bad => (RED, 0.075),
            Tone::Plain => (BLUE, 0.04),
        };
        let outline = arrow_outline(geometry.centre(from), geometry.centre(to), half_width * cell, cell);
        canvas.stroke(polyline(&outline, true), cell * 0.025, faded(PALE, 0x90));
        canvas.fill(polyline(&outline, true), faded(colour, 0xDC));
    }
    canvas.image
}

fn arrow_outline((x, y): Point, (end_x, end_y): Point, half_width: f32, cell: f32) -> [Point; 7] {
    let length = (end_x - x).hypot(end_y - y).max(1.0);
    let cos = (end_x - x) / length;
    let sin = (end_y - y) / length;
    let at = |ahead: f32, aside: f32| (x + cos * ahead - sin * aside, y + sin * ahead + cos * aside);
    let tail = cell * 0.33;
    let tip = length - cell * 0.2;
    let neck = tip - 4.0 * half_width;
    let barb = 2.8 * half_width;
    [
        at(tail, half_width),
        at(neck, half_width),
        at(neck, barb),
        at(tip, 0.0),
        at(neck, -barb),
        at(neck, -half_width),
        at(tail, -half_width),
    ]
}
