//! A red seal, and the card of a grade that has been passed.

use super::TEXT_FONT;
use super::canvas::{Canvas, Colour, Point, line_of_text, rectangle, rounded};
use tiny_skia::{Path, Pixmap, Transform};

const RED: Colour = 0xB3_23_1B_FF;
const PAPER: Colour = 0xF4_EF_E4_FF;
const PANEL: Colour = 0xFF_FC_F5_FF;
const INK: Colour = 0x26_21_1D_FF;
const FAINT: Colour = 0x6E_65_5A_FF;
const SEAL_TILT_DEGREES: f32 = -6.0;
/// The card is one unit wide.
const CARD_PIXELS: (u32, u32) = (1080, 1350);
const TEXT_WIDTH: f32 = 0.88;

/// All of it in words.
pub struct GradeCard {
    pub seal: [String; 2],
    pub title: String,
    pub improvements: Vec<String>,
    /// Each over its name.
    pub figures: Vec<(String, String)>,
    pub footer: String,
}

/// The font has one weight, so a stroke makes it bold.
fn bold(canvas: &mut Canvas, path: Option<Path>, size: f32, colour: Colour) {
    canvas.stroke(path.clone(), size * 0.045, colour);
    canvas.fill(path, colour);
}

fn stamp(canvas: &mut Canvas, lines: &[String; 2], (x, y): Point, side: f32) {
    let tilted = |path: Option<Path>| path?.transform(Transform::from_rotate_at(SEAL_TILT_DEGREES, x, y));
    let square = |side: f32| tilted(rounded((x - side / 2.0, y - side / 2.0), (side, side), side * 0.12));
    canvas.fill(square(side), RED);
    canvas.stroke(square(side * 0.89), side * 0.016, PANEL);
    let is_latin = lines[0].is_ascii();
    let size = side * if is_latin { 0.19 } else { 0.35 };
    let offset = size * if is_latin { 0.68 } else { 0.54 };
    for (line, middle) in lines.iter().zip([y - offset, y + offset]) {
        bold(canvas, tilted(line_of_text(TEXT_FONT, line, (x, middle), size, side * 0.76)), size, PANEL);
    }
}

pub fn seal(lines: &[String; 2], pixels: u32) -> Pixmap {
    let mut canvas = Canvas::new((pixels, pixels), pixels);
    stamp(&mut canvas, lines, (0.5, 0.5), 0.88);
    canvas.image
}

pub fn card_png(card: &GradeCard) -> Vec<u8> {
    let mut canvas = Canvas::new(CARD_PIXELS, CARD_PIXELS.0);
    let text = |words: &str, at: Point, size: f32, width: f32| line_of_text(TEXT_FONT, words, at, size, width);
    canvas.fill(rectangle((0.0, 0.0), (1.0, 2.0)), PAPER);
    stamp(&mut canvas, &card.seal, (0.5, 0.32), 0.4);
    bold(&mut canvas, text(&card.title, (0.5, 0.64), 0.07, TEXT_WIDTH), 0.07, INK);
    for (index, line) in card.improvements.iter().enumerate() {
        canvas.fill(text(line, (0.5, 0.73 + 0.055 * index as f32), 0.036, TEXT_WIDTH), FAINT);
    }
    canvas.fill(rounded((0.06, 0.86), (0.88, 0.21), 0.035), PANEL);
    let column = 0.88 / card.figures.len() as f32;
    for (index, (figure, name)) in card.figures.iter().enumerate() {
        let x = 0.06 + column * (index as f32 + 0.5);
        bold(&mut canvas, text(figure, (x, 0.935), 0.062, column * 0.9), 0.062, INK);
        canvas.fill(text(name, (x, 1.01), 0.032, column * 0.9), FAINT);
    }
    canvas.fill(text(&card.footer, (0.5, 1.17), 0.03, TEXT_WIDTH), FAINT);
    canvas.image.encode_png().unwrap_or_default()
}
