//! Drawing in units of one square.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// 0xRRGGBBAA.
pub type Colour = u32;
pub type Point = (f32, f32);

pub struct Canvas {
    pub image: Pixmap,
    scale: Transform,
}

const MAX_SIDE_IN_PIXELS: u32 = 8192;

/// The colour with another alpha.
pub fn faded(colour: Colour, alpha: u32) -> Colour {
    colour & !0xFF | alpha
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub fn circle((x, y): Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub fn rectangle((x, y): Point, (width, height): Point) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

pub fn polyline(points: &[Point], closed: bool) -> Option<Path> {
    let (&(start_x, start_y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(start_x, start_y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    if closed {
        path.close();
    }
    path.finish()
}

pub fn rounded((x, y): Point, (width, height): Point, radius: f32) -> Option<Path> {
    let right = x + width;
    let bottom = y + height;
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    for (corner, from, to) in [
        ((right, y), (-1.0, 0.0), (0.0, 1.0)),
        ((right, bottom), (0.0, -1.0), (-1.0, 0.0)),
        ((x, bottom), (1.0, 0.0), (0.0, -1.0)),
        ((x, y), (0.0, 1.0), (1.0, 0.0)),
    ] {
        path.line_to(corner.0 + from.0 * radius, corner.1 + from.1 * radius);
        path.quad_to(corner.0, corner.1, corner.0 + to.0 * radius, corner.1 + to.1 * radius);
    }
    path.close();
    path.finish()
}

/// A glyph's outline, one builder to a contour.
#[derive(Default)]
struct Contours(Vec<PathBuilder>);

impl ttf_parser::OutlineBuilder for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        let mut path = PathBuilder::new();
        path.move_to(x, y);
        self.0.push(path);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        if let Some(path) = self.0.last_mut() {
            path.line_to(x, y);
        }
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        if let Some(path) = self.0.last_mut() {
            path.quad_to(x1, y1, x, y);
        }
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        if let Some(path) = self.0.last_mut() {
            path.cubic_to(x1, y1, x2, y2, x, y);
        }
    }

    fn close(&mut self) {
        if let Some(path) = self.0.last_mut() {
            path.close();
        }
    }
}

/// The contours of a character of `size` to the em, with the middle of its ink on a point.
pub fn contours(font: &[u8], character: char, (x, y): Point, size: f32) -> Vec<Path> {
    let Ok(face) = ttf_parser::Face::parse(font, 0) else { return Vec::new() };
    let Some(glyph_id) = face.glyph_index(character) else { return Vec::new() };
    let mut contours = Contours::default();
    let Some(ink) = face.outline_glyph(glyph_id, &mut contours) else { return Vec::new() };
    let scale = size / f32::from(face.units_per_em());
    // Small letters share one baseline, whatever their ink.
    let twice_middle =
        if character.is_ascii_lowercase() { 0.55 * size / scale } else { f32::from(ink.y_min + ink.y_max) };
    let left = x - f32::from(ink.x_min + ink.x_max) * scale / 2.0;
    let baseline = y + twice_middle * scale / 2.0;
    let placement = Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline);
    contours.0.into_iter().filter_map(|contour| contour.finish()?.transform(placement)).collect()
}

pub fn glyph(font: &[u8], character: char, at: Point, size: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for contour in contours(font, character, at, size) {
        path.push_path(&contour);
    }
    path.finish()
}

/// One line of `size` to the em, centred on a point. It is made smaller if it would be wider than `width`.
pub fn line_of_text(font: &[u8], text: &str, (x, y): Point, size: f32, width: f32) -> Option<Path> {
    /// The middle of a Chinese character or a capital, in ems above the baseline.
    const MIDDLE: f32 = 0.37;
    let face = ttf_parser::Face::parse(font, 0).ok()?;
    let mut path = PathBuilder::new();
    let mut pen = 0.0;
    for glyph_id in text.chars().filter_map(|character| face.glyph_index(character)) {
        let mut contours = Contours::default();
        face.outline_glyph(glyph_id, &mut contours);
        for contour in contours.0.into_iter().filter_map(PathBuilder::finish) {
            path.push_path(&contour.transform(Transform::from_translate(pen, 0.0))?);
        }
        pen += f32::from(face.glyph_hor_advance(glyph_id)?);
    }
    let em = f32::from(face.units_per_em());
    let scale = (size / em).min(width / pen);
    path.finish()?.transform(Transform::from_row(
        scale,
        0.0,
        0.0,
        -scale,
        x - pen * scale / 2.0,
        y + MIDDLE * em * scale,
    ))
}

impl Canvas {
    /// `unit` is the pixels to one unit of drawing.
    pub fn new((width, height): (u32, u32), unit: u32) -> Canvas {
        let image = Pixmap::new(width.clamp(1, MAX_SIDE_IN_PIXELS), height.clamp(1, MAX_SIDE_IN_PIXELS))
            .expect("the size is clamped");
        Canvas { image, scale: Transform::from_scale(unit as f32, unit as f32) }
    }

    pub fn fill(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.image.fill_path(&path, &paint(colour), FillRule::Winding, self.scale, None);
        }
    }

    pub fn stroke(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path {
            self.image.stroke_path(&path, &paint(colour), &stroke, self.scale, None);
        }
    }

    /// A filled shape with a rim outside it, to stand out on any ground.
    pub fn rimmed(&mut self, path: Option<Path>, colour: Colour, rim: Colour) {
        self.stroke(path.clone(), 0.05, rim);
        self.fill(path, colour);
    }
}
