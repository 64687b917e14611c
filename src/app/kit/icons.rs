//! Line icons on a grid of 24, and pictures from `art`.

use super::Cx;
use crate::activity::{BoardView, Face, Mark};
use crate::art::{self, Geometry, Pixmap};
use crate::content::lesson::PieceStyle;
use crate::rules::{Piece, Rules, Side};
use bevy_egui::egui::{self, Color32, Id, Rect, Ui, Vec2, pos2, vec2};
use std::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Sun,
    Book,
    Target,
    Board,
    Bars,
    Left,
    Right,
    Down,
    First,
    Last,
    Undo,
    Again,
    Bulb,
    Eye,
    Dots,
    Tick,
    Cross,
    Plus,
    Sliders,
    Clock,
    List,
    Person,
    Globe,
    Send,
    Lock,
    Flag,
    Lens,
    Emblem,
    Piece(Piece, Rules, PieceStyle),
    Mark(Mark),
}

/// When more textures than this are kept, all are dropped and painted again as they are needed.
const MOST_PICTURES: usize = 200;

type IconLine = &'static [(f32, f32)];
/// A centre, a radius, and from which to which twelfth of a turn, clockwise from the right.
type Arc = ((f32, f32), f32, f32, f32);

#[rustfmt::skip]
fn strokes(icon: Icon) -> (&'static [IconLine], &'static [Arc]) {
    match icon {
        Icon::Sun => (
            &[&[(12., 2.), (12., 4.5)], &[(12., 19.5), (12., 22.)], &[(2., 12.), (4.5, 12.)], &[(19.5, 12.), (22., 12.)],
              &[(5., 5.), (6.7, 6.7)], &[(17.3, 17.3), (19., 19.)], &[(5., 19.), (6.7, 17.3)], &[(17.3, 6.7), (19., 5.)]],
            &[((12., 12.), 4., 0., 12.)],
        ),
        Icon::Book => (
            &[&[(12., 7.), (9.5, 5.), (3., 5.), (3., 18.), (9.5, 18.), (12., 20.)],
              &[(12., 7.), (14.5, 5.), (21., 5.), (21., 18.), (14.5, 18.), (12., 20.)], &[(12., 7.), (12., 20.)]],
            &[],
        ),
        Icon::Target => (&[], &[((12., 12.), 9., 0., 12.), ((12., 12.), 4., 0., 12.)]),
        Icon::Board => (
            &[&[(12., 4.), (20., 4.), (20., 20.), (4., 20.), (4., 4.), (12., 4.)], &[(12., 4.), (12., 20.)], &[(4., 12.), (20., 12.)]],
            &[],
        ),
        Icon::Bars => (&[&[(5., 12.), (5., 20.)], &[(12., 4.), (12., 20.)], &[(19., 14.), (19., 20.)]], &[]),
        Icon::Left => (&[&[(15., 5.), (8., 12.), (15., 19.)]], &[]),
        Icon::Right => (&[&[(9., 5.), (16., 12.), (9., 19.)]], &[]),
        Icon::Down => (&[&[(5., 9.), (12., 16.), (19., 9.)]], &[]),
        Icon::First => (&[&[(18., 5.), (11., 12.), (18., 19.)], &[(6., 5.), (6., 19.)]], &[]),
        Icon::Last => (&[&[(6., 5.), (13., 12.), (6., 19.)], &[(18., 5.), (18., 19.)]], &[]),
        Icon::Undo => (
            &[&[(9., 4.), (4., 9.), (9., 14.)], &[(4., 9.), (14.5, 9.)], &[(10., 20.), (14.5, 20.)]],
            &[((14.5, 14.5), 5.5, -3., 3.)],
        ),
        Icon::Again => (&[&[(19.5, 3.5), (19.5, 8.5), (14.5, 8.5)]], &[((12., 12.), 8., 0.5, 11.1)]),
        Icon::Bulb => (
            &[&[(8.6, 14.), (9.3, 17.5), (14.7, 17.5), (15.4, 14.)], &[(10., 21.), (14., 21.)]],
            &[((12., 9.), 6., 4.15, 13.85)],
        ),
        Icon::Eye => (&[], &[((12., 17.), 11., 6.9, 11.1), ((12., 7.), 11., 0.9, 5.1), ((12., 12.), 2.8, 0., 12.)]),
        Icon::Dots => (&[], &[((5., 12.), 0.9, 0., 12.), ((12., 12.), 0.9, 0., 12.), ((19., 12.), 0.9, 0., 12.)]),
        Icon::Tick => (&[&[(5., 12.5), (10., 17.5), (19., 7.)]], &[]),
        Icon::Cross => (&[&[(6., 6.), (18., 18.)], &[(18., 6.), (6., 18.)]], &[]),
        Icon::Plus => (&[&[(12., 5.), (12., 19.)], &[(5., 12.), (19., 12.)]], &[]),
        Icon::Sliders => (
            &[&[(3., 7.), (12., 7.)], &[(18., 7.), (21., 7.)], &[(3., 17.), (6., 17.)], &[(12., 17.), (21., 17.)]],
            &[((15., 7.), 3., 0., 12.), ((9., 17.), 3., 0., 12.)],
        ),
        Icon::Clock => (&[&[(12., 7.), (12., 12.), (15.5, 14.)]], &[((12., 12.), 9., 0., 12.)]),
        Icon::List => (&[&[(4., 6.), (20., 6.)], &[(4., 12.), (20., 12.)], &[(4., 18.), (14., 18.)]], &[]),
        Icon::Person => (&[], &[((12., 8.), 4., 0., 12.), ((12., 22.), 7.5, 6.3, 11.7)]),
        Icon::Globe => (
            &[&[(3., 12.), (21., 12.)]],
            &[((12., 12.), 9., 0., 12.), ((20.1, 12.), 12.1, 4.4, 7.6), ((3.9, 12.), 12.1, -1.6, 1.6)],
        ),
        Icon::Send => (&[&[(11., 13.), (20.5, 3.5)], &[(11., 13.), (3.5, 10.), (20.5, 3.5), (14., 20.5), (11., 13.)]], &[]),
        Icon::Lock => (
            &[&[(12., 11.), (19., 11.), (19., 20.), (5., 20.), (5., 11.), (12., 11.)], &[(8., 11.), (8., 8.)], &[(16., 11.), (16., 8.)]],
            &[((12., 8.), 4., 6., 12.)],
        ),
        Icon::Flag => (&[&[(6., 21.), (6., 3.5)], &[(6., 4.5), (19., 4.5), (16., 9.), (19., 13.5), (6., 13.5)]], &[]),
        Icon::Lens => (&[&[(15.5, 15.5), (20.5, 20.5)]], &[((10.5, 10.5), 6.5, 0., 12.)]),
        Icon::Emblem | Icon::Piece(..) | Icon::Mark(_) => (&[], &[]),
    }
}

fn line_icon(ui: &Ui, rect: Rect, icon: Icon, colour: Color32) {
    const ARC_SEGMENTS: u8 = 28;
    let (lines, arcs) = strokes(icon);
    let unit = rect.width() / 24.0;
    let stroke = egui::Stroke::new(unit * 1.9, colour);
    let at = |(x, y): (f32, f32)| rect.min + vec2(x, y) * unit;
    for line in lines {
        ui.painter().line(line.iter().copied().map(at).collect(), stroke);
    }
    for &(centre, radius, from, to) in arcs {
        let angle = |step: u8| {
            let twelfths = from + (to - from) * f32::from(step) / f32::from(ARC_SEGMENTS);
            twelfths * std::f32::consts::TAU / 12.0
        };
        let points = (0..=ARC_SEGMENTS).map(|step| at(centre) + Vec2::angled(angle(step)) * radius * unit);
        ui.painter().line(points.collect(), stroke);
    }
}

impl Icon {
    /// It has colours of its own.
    pub fn is_picture(self) -> bool {
        matches!(self, Icon::Emblem | Icon::Piece(..) | Icon::Mark(_))
    }
}

impl Cx<'_> {
    /// `rect` is square.
    pub fn icon(&self, ui: &Ui, rect: Rect, icon: Icon, colour: Color32) {
        let pixels = (rect.width() * ui.pixels_per_point()).round() as u32;
        match icon {
            Icon::Emblem => self.picture(ui, rect, pixels, || art::emblem(pixels)),
            Icon::Piece(piece, rules, style) => {
                self.picture(ui, rect, (piece, rules, style, pixels), || {
                    art::piece(Face::Up(piece), rules, style, pixels)
                });
            }
            Icon::Mark(mark) => {
                // Most marks fill only the middle of their square.
                let zoom = if matches!(mark, Mark::Stopper | Mark::Hanging | Mark::Attacked) { 1 } else { 2 };
                let square = Rect::from_center_size(rect.center(), rect.size() * zoom as f32);
                self.picture(ui, square, (mark, pixels), || art::mark(mark, Rules::Fide, false, pixels * zoom));
            }
            _ => line_icon(ui, rect, icon, colour),
        }
    }

    /// A still board, as large as fits in `rect`. `view` is asked for only when there is no picture under `key` yet.
    pub fn diagram(&self, ui: &Ui, rect: Rect, key: impl Hash + std::fmt::Debug, view: impl FnOnce() -> BoardView) {
        let style = self.trainer.settings().pieces;
        let room = rect.size() * ui.pixels_per_point();
        #[cfg(test)]
        self.survey.borrow_mut().add(ui, super::survey::WidgetKind::Picture, "diagram", rect);
        self.picture(ui, rect, (key, style, room.x as u32, room.y as u32), || {
            let view = BoardView { coordinates: false, ..view() };
            art::diagram(&view, style, Geometry::fitting(view.rules, Side::White, room.into()).cell + 2)
        });
    }

    /// It lands on the page when it comes on show.
    pub fn seal(&self, ui: &Ui, room: Rect, lines: [String; 2]) {
        let side = room.size().min_elem();
        let pixels = (side * ui.pixels_per_point()).round() as u32;
        let falling = 1.0 - self.entrance(&lines, 0.0);
        let rect = Rect::from_center_size(room.center(), Vec2::splat(side * (1.0 + 0.7 * falling * falling)));
        self.picture(ui, rect, (&lines, pixels), || art::seal(&lines, pixels));
    }

    /// From 0 to 1 in the moment after something has come on show, `delay` seconds late.
    pub fn entrance(&self, key: impl Hash + std::fmt::Debug, delay: f64) -> f32 {
        const SECONDS: f64 = 0.35;
        if self.trainer.settings().reduced_motion {
            return 1.0;
        }
        let now = self.ctx.input(|input| input.time);
        let pass = self.ctx.cumulative_pass_nr();
        let since = self.ctx.data_mut(|data| {
            let (last_pass, since) = data.get_temp_mut_or(Id::new(key), (pass, now));
            if pass > *last_pass + 1 {
                *since = now;
            }
            *last_pass = pass;
            *since
        });
        let share = ((now - since - delay) / SECONDS).clamp(0.0, 1.0);
        if share < 1.0 {
            self.ctx.request_repaint();
        }
        share as f32
    }

    /// In the middle of `room`. An empty text only keeps the place.
    pub fn qr_code(&self, ui: &Ui, room: Rect, text: &str) {
        let rect = Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem()));
        let pixels = (rect.width() * ui.pixels_per_point()).round() as u32;
        if !text.is_empty() {
            self.picture(ui, rect, (text, pixels), || art::qr_code(text, pixels));
        }
    }

    fn picture(&self, ui: &Ui, rect: Rect, key: impl Hash + std::fmt::Debug, paint: impl FnOnce() -> Pixmap) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let mut pictures = self.pictures.borrow_mut();
        let texture = pictures.entry(Id::new(key)).or_insert_with(|| {
            let pixmap = paint();
            let size = [pixmap.width() as usize, pixmap.height() as usize];
            self.ctx.load_texture(
                "picture",
                egui::ColorImage::from_rgba_premultiplied(size, pixmap.data()),
                Default::default(),
            )
        });
        let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), Rect::from_center_size(rect.center(), size), whole, Color32::WHITE);
    }
}

impl super::UiState {
    /// Between frames, so that no texture goes while it is on show.
    pub fn drop_old_pictures(&mut self) {
        if self.pictures.get_mut().len() > MOST_PICTURES {
            self.pictures.get_mut().clear();
        }
    }
}
