//! Where this frame's boards stand, and the pointer's presses on them.

use super::taps::Taps;
use crate::activity::{BoardView, Input, ViewAction};
use crate::art::Geometry;
use crate::content::lesson::PieceStyle;
use crate::rules::Square;
use crate::trainer::Command;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Event, PointerButton, Pos2, Rect, Vec2};

#[derive(Clone, PartialEq)]
pub struct Slot {
    /// The top left corner, in physical pixels.
    pub corner: Pos2,
    pub geometry: Geometry,
    pub view: BoardView,
    pub style: PieceStyle,
}

#[derive(Clone, Copy)]
pub struct PointerDrag {
    /// The board that was pressed.
    pub board: usize,
    /// Where the pointer is now, in physical pixels.
    pub pointer: Pos2,
}

#[derive(Resource, Default)]
pub struct Stage {
    pub slots: Vec<Slot>,
    pub drag: Option<PointerDrag>,
    /// Where an arrow is being drawn from.
    drawing: Option<Square>,
}

impl Slot {
    /// In the middle of `room`, as large as fits. `scale` is the physical pixels to a point.
    pub fn new(room: Rect, scale: f32, view: BoardView, style: PieceStyle) -> Slot {
        let geometry = Geometry::fitting(view.rules, view.bottom, (room.size() * scale + Vec2::splat(0.1)).into());
        let size = Vec2::new(geometry.size().0 as f32, geometry.size().1 as f32);
        Slot {
            corner: (room.center() * scale - size / 2.0).round(),
            geometry,
            style: view.style.unwrap_or(style),
            view,
        }
    }

    fn square_at(&self, pixel: Pos2) -> Option<Square> {
        self.geometry.square_at((pixel - self.corner).into())
    }
}

impl Stage {
    /// Takes the frame's events in order, so a press and a release that fall in one frame both count. With the `pen`,
    /// a plain drag draws an arrow, as the right button does.
    pub fn read_pointer(&mut self, ctx: &egui::Context, taps: Taps, pen: bool) -> Vec<Command> {
        let scale = ctx.pixels_per_point();
        let mut commands = Vec::new();
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::PointerMoved(pos) = event
                && let Some(drag) = &mut self.drag
            {
                drag.pointer = pos * scale;
            }
            let Event::PointerButton { pos, button, pressed, .. } = event else { continue };
            let is_covered = ctx.layer_id_at(pos).is_some_and(|layer| layer.order != egui::Order::Background);
            let hit = if is_covered || taps.is_second_tap(pos) { None } else { self.board_and_square_at(pos * scale) };
            if button == PointerButton::Secondary || pen {
                if pressed {
                    self.drawing = hit.map(|(_, square)| square);
                } else if let Some((_, to)) = hit
                    && let Some(from) = self.drawing.take()
                {
                    commands.push(Command::Look(ViewAction::Draw(from, to)));
                }
            } else if !pressed {
                commands.extend(self.release(hit).map(Command::Input));
            } else if button == PointerButton::Primary
                && let Some((board, square)) = hit
            {
                self.drag = Some(PointerDrag { board, pointer: pos * scale });
                commands.push(Command::Input(Input::Press(board, square)));
            }
        }
        commands
    }

    fn board_and_square_at(&self, pixel: Pos2) -> Option<(usize, Square)> {
        self.slots.iter().enumerate().find_map(|(board, slot)| Some((board, slot.square_at(pixel)?)))
    }

    /// Ends the drag. A piece that is let go off its own board is put back.
    fn release(&mut self, hit: Option<(usize, Square)>) -> Option<Input> {
        let drag = self.drag.take()?;
        if let Some((board, square)) = hit
            && board == drag.board
        {
            return Some(Input::Release(board, square));
        }
        let holds_piece = self.slots.get(drag.board).is_some_and(|slot| slot.view.held.is_some());
        holds_piece.then_some(Input::Cancel)
    }
}
