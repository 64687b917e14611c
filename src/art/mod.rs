//! Boards, pieces and marks, painted at exactly the size they are shown, so they are sharp at any scale. The window
//! makes sprites of them; diagrams for export are put together here.

mod board;
mod canvas;
mod card;
mod marks;
mod pieces;

pub use board::{Geometry, board};
pub use card::{GradeCard, card_png, seal};
pub use marks::{arrows, is_underlay, mark};
pub use pieces::{emblem, piece};
pub use tiny_skia::Pixmap;

use crate::activity::{BoardView, Mark};
use crate::content::lesson::PieceStyle;

/// The face of all panels and coordinates.
pub static TEXT_FONT: &[u8] = include_bytes!("../../assets/fonts/text.otf");
pub static FIGURE_FONT: &[u8] = include_bytes!("../../assets/fonts/figures.ttf");
const DISC_FONT: &[u8] = include_bytes!("../../assets/fonts/discs.ttf");

pub fn diagram_png(view: &BoardView, style: PieceStyle, cell: u32) -> Vec<u8> {
    diagram(view, style, cell).encode_png().unwrap_or_default()
}

/// The pieces, arrows and lasting marks of a view, with squares of `cell` pixels.
pub fn diagram(view: &BoardView, style: PieceStyle, cell: u32) -> Pixmap {
    let geometry = Geometry { rules: view.rules, bottom: view.bottom, cell };
    let mut image = board(geometry, view.coordinates);
    let mut draw_centred = |part: &Pixmap, (x, y): (f32, f32)| {
        let left = x - part.width() as f32 / 2.0;
        let top = y - part.height() as f32 / 2.0;
        image.draw_pixmap(left as i32, top as i32, part.as_ref(), &Default::default(), Default::default(), None);
    };
    for &(square, face) in &view.pieces {
        draw_centred(&piece(face, view.rules, view.style_of(face, style), cell), geometry.centre(square));
    }
    for &(square, kind) in &view.marks {
        if matches!(kind, Mark::Culprit | Mark::Shared | Mark::Gained | Mark::Lost | Mark::Stopper) {
            let is_occupied = view.pieces.iter().any(|&(at, _)| at == square);
            draw_centred(&mark(kind, view.rules, is_occupied, cell), geometry.centre(square));
        }
    }
    let (width, height) = geometry.size();
    draw_centred(&arrows(geometry, &view.arrows), (width as f32 / 2.0, height as f32 / 2.0));
    image
}

/// Black on white whatever the theme, with whole pixels to a module. Blank if the text is too long for any code.
#[cfg(feature = "app")]
pub fn qr_code(text: &str, pixels: u32) -> Pixmap {
    const QUIET_ZONE: i32 = 4;
    let mut pixmap = canvas::Canvas::new((pixels, pixels), 1).image;
    pixmap.fill(tiny_skia::Color::WHITE);
    let Ok(code) = qrcodegen::QrCode::encode_text(text, qrcodegen::QrCodeEcc::Low) else { return pixmap };
    let side = pixmap.width() as i32;
    let module = (side / (code.size() + 2 * QUIET_ZONE)).max(1);
    let margin = (side - module * code.size()) / 2;
    let module_at = |pixel: i32| (pixel - margin).div_euclid(module);
    for (index, pixel) in (0..).zip(pixmap.data_mut().chunks_mut(4)) {
        if code.get_module(module_at(index % side), module_at(index / side)) {
            pixel[..3].fill(0);
        }
    }
    pixmap
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::activity::Face;
    use crate::rules::{Piece, Rules, Side};

    #[test]
    fn no_disc_touches_a_coordinate() {
        let cell = 96;
        let geometry = Geometry { rules: Rules::Fide, bottom: Side::White, cell };
        let plain = board(geometry, false);
        let lettered = board(geometry, true);
        let pixels = (0..8 * cell).flat_map(|x| (0..8 * cell).map(move |y| (x, y)));
        let inked: Vec<(u32, u32)> = pixels.filter(|&(x, y)| plain.pixel(x, y) != lettered.pixel(x, y)).collect();
        assert!(inked.len() > 500);
        for style in [PieceStyle::Discs, PieceStyle::Mixed] {
            let disc = piece(Face::Up(Piece::new(Side::Black, crate::rules::Role::Chariot)), Rules::Fide, style, cell);
            let covered = inked.iter().filter(|&&(x, y)| disc.pixel(x % cell, y % cell).unwrap().alpha() > 0);
            assert_eq!(covered.count(), 0, "{style:?}");
        }
    }
}
