//! Discs and figures.

use super::canvas::{Canvas, Point, circle, contours, faded, glyph};
use super::{DISC_FONT, FIGURE_FONT, Pixmap};
use crate::activity::Face;
use crate::content::lesson::PieceStyle;
use crate::rules::{Piece, Rules, Side};

const MIDDLE: Point = (0.5, 0.49);
/// It falls to the right, away from the coordinates.
const SHADOW_MIDDLE: Point = (0.52, 0.515);

/// XiangQi has only discs, whatever the style.
pub fn piece(face: Face, rules: Rules, style: PieceStyle, size: u32) -> Pixmap {
    let mut canvas = Canvas::new((size, size), size);
    let style = if rules == Rules::Fide { style } else { PieceStyle::Discs };
    match face {
        Face::Down(side) => disc(&mut canvas, side, None),
        Face::Up(piece) if style == PieceStyle::Figures && piece.figure().is_some() => {
            figure(&mut canvas, piece, (0.5, 0.5), 1.08);
        }
        Face::Up(piece) => {
            disc(&mut canvas, piece.side, Some(piece.disc(rules)));
            if style == PieceStyle::Mixed && piece.figure().is_some() {
                figure_badge(&mut canvas, piece);
            }
        }
    }
    canvas.image
}

/// The program's own disc.
pub fn emblem(size: u32) -> Pixmap {
    let mut canvas = Canvas::new((size, size), size);
    disc(&mut canvas, Side::White, Some('興'));
    canvas.image
}

fn disc(canvas: &mut Canvas, side: Side, character: Option<char>) {
    let (rim, ground, ink) = match side {
        Side::White => (0xA98C5FFF, 0xFFF6E0FF, 0xB3231BFF),
        Side::Black => (0x0E0E0EFF, 0x2B2928FF, 0xF8ECD2FF),
    };
    canvas.fill(circle(SHADOW_MIDDLE, 0.44), 0x00000018);
    canvas.fill(circle(SHADOW_MIDDLE, 0.425), 0x00000030);
    canvas.fill(circle(MIDDLE, 0.43), rim);
    canvas.fill(circle(MIDDLE, 0.415), ground);
    match character {
        Some(character) => {
            canvas.stroke(circle(MIDDLE, 0.36), 0.018, ink);
            canvas.fill(glyph(DISC_FONT, character, MIDDLE, 0.55), ink);
        }
        None => canvas.stroke(circle(MIDDLE, 0.3), 0.014, faded(ink, 0x40)),
    }
}

/// A small figure at the lower right of a disc.
fn figure_badge(canvas: &mut Canvas, piece: Piece) {
    canvas.fill(circle((0.785, 0.785), 0.21), 0x6B4A31FF);
    canvas.fill(circle((0.785, 0.785), 0.196), 0xFFFFFFFF);
    figure(canvas, piece, (0.785, 0.775), 0.38);
}

fn figure(canvas: &mut Canvas, piece: Piece, at: Point, size: f32) {
    let Some(character) = piece.figure() else { return };
    // The font draws only lines, so the body is every contour filled.
    for contour in contours(FIGURE_FONT, character, at, size) {
        canvas.fill(Some(contour), 0xFFFDF6FF);
    }
    canvas.fill(glyph(FIGURE_FONT, character, at, size), 0x1E1C1BFF);
}
