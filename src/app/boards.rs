//! Keeps entities for boards, pieces and marks in step with the stage. It knows no rules: animation comes from
//! comparing two views, so castling and undo need no code of their own. One world unit is one physical pixel.

use super::FramePhase;
use super::pace::Pace;
use super::stage::{Slot, Stage};
use crate::activity::{Face, Mark};
use crate::art::{self, Geometry, Pixmap};
use crate::content::lesson::PieceStyle;
use crate::rules::{Rules, Side, Square};
use crate::trainer::Trainer;
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use std::collections::HashMap;

const GLIDE_SECONDS: f32 = 0.2;
/// When more pictures of boards than this are kept, all pictures are dropped.
const MOST_BOARD_PICTURES: usize = 8;

// What is drawn over what.
const Z_BOARD: f32 = 0.0;
const Z_UNDERLAY: f32 = 1.0;
const Z_CAPTURED: f32 = 2.0;
const Z_PIECE: f32 = 3.0;
const Z_GLIDING: f32 = 4.0;
const Z_ARROWS: f32 = 4.5;
const Z_OVERLAY: f32 = 5.0;
const Z_DRAGGED: f32 = 7.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<PictureCache>().add_message::<Cue>();
    app.add_systems(Update, (fit_camera, follow_stage, animate).chain().in_set(FramePhase::Boards));
}

/// Something has happened on a board that could be heard.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Move,
    Capture,
    Check,
}

/// A board, a mark or the arrows of the board with this index. They are made anew when its view changes.
#[derive(Component)]
struct Fixture(usize);

#[derive(Component)]
struct PieceEntity {
    board: usize,
    square: Square,
    face: Face,
    /// It glides here from `from`; a taken piece fades there instead.
    home: Vec2,
    from: Vec2,
    progress: f32,
    taken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Picture {
    Board { geometry: Geometry, coordinates: bool },
    Piece { face: Face, rules: Rules, style: PieceStyle, cell: u32 },
    Mark { mark: Mark, rules: Rules, occupied: bool, cell: u32 },
}

#[derive(Resource, Default)]
struct PictureCache {
    pictures: HashMap<Picture, Handle<Image>>,
    shown: Vec<Slot>,
}

#[derive(SystemParam)]
struct SpriteFactory<'w> {
    cache: ResMut<'w, PictureCache>,
    images: ResMut<'w, Assets<Image>>,
}

/// RGBA bytes, no longer multiplied by their alpha.
pub fn straight_pixels(pixmap: &Pixmap) -> Vec<u8> {
    let pixels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect()
}

fn image(pixmap: &Pixmap) -> Image {
    let size = Extent3d { width: pixmap.width(), height: pixmap.height(), depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        straight_pixels(pixmap),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}

impl SpriteFactory<'_> {
    fn sprite(&mut self, picture: Picture) -> Sprite {
        let paint = || match picture {
            Picture::Board { geometry, coordinates } => art::board(geometry, coordinates),
            Picture::Piece { face, rules, style, cell } => art::piece(face, rules, style, cell),
            Picture::Mark { mark, rules, occupied, cell } => art::mark(mark, rules, occupied, cell),
        };
        // Resizing the window paints everything at each size it passes. Sprites hold on to what is still in use.
        let pictures = &mut self.cache.pictures;
        let is_board = |kept: &&Picture| matches!(kept, Picture::Board { .. });
        if !pictures.contains_key(&picture) && pictures.keys().filter(is_board).count() > MOST_BOARD_PICTURES {
            pictures.clear();
        }
        Sprite::from_image(pictures.entry(picture).or_insert_with(|| self.images.add(image(&paint()))).clone())
    }

    fn piece_sprite(&mut self, slot: &Slot, face: Face) -> Sprite {
        let style = slot.view.style_of(face, slot.style);
        self.sprite(Picture::Piece { face, rules: slot.view.rules, style, cell: slot.geometry.cell })
    }
}

fn world(slot: &Slot, (x, y): (f32, f32)) -> Vec2 {
    Vec2::new(slot.corner.x + x, -slot.corner.y - y)
}

fn fit_camera(window: Single<&Window>, mut projection: Single<&mut Projection>) {
    let scale = window.scale_factor();
    let is_fitted = match &**projection {
        Projection::Orthographic(flat) => flat.scale == scale && flat.viewport_origin == Vec2::Y,
        _ => false,
    };
    if !is_fitted {
        **projection = Projection::Orthographic(OrthographicProjection {
            scale,
            viewport_origin: Vec2::Y,
            ..OrthographicProjection::default_2d()
        });
    }
}

fn follow_stage(
    mut commands: Commands,
    stage: Res<Stage>,
    mut pace: ResMut<Pace>,
    mut factory: SpriteFactory,
    fixtures: Query<(Entity, &Fixture)>,
    mut men: Query<(Entity, &mut PieceEntity, &mut Sprite, &Transform)>,
    mut cues: MessageWriter<Cue>,
) {
    if factory.cache.shown == stage.slots {
        return;
    }
    pace.keep_drawing();
    let shown = std::mem::replace(&mut factory.cache.shown, stage.slots.clone());
    let board_count = shown.len().max(stage.slots.len());
    for board in 0..board_count {
        let before = shown.get(board);
        let now = stage.slots.get(board);
        if before == now {
            continue;
        }
        for (entity, fixture) in &fixtures {
            if fixture.0 == board {
                commands.entity(entity).despawn();
            }
        }
        let mut present = Vec::new();
        for (entity, man, sprite, transform) in &mut men {
            if man.board == board && !man.taken {
                present.push(PieceOnShow { entity, man, sprite, at: transform.translation.xy() });
            }
        }
        let Some(slot) = now else {
            for piece in &present {
                commands.entity(piece.entity).despawn();
            }
            continue;
        };
        spawn_fixtures(&mut commands, &mut factory, board, slot);
        let is_in_place = before.is_some_and(|old| old.corner == slot.corner && old.geometry == slot.geometry);
        if let Some(cue) = move_pieces(&mut commands, &mut factory, board, slot, &mut present, is_in_place) {
            cues.write(cue);
        }
    }
}

struct PieceOnShow<'a> {
    entity: Entity,
    man: Mut<'a, PieceEntity>,
    sprite: Mut<'a, Sprite>,
    at: Vec2,
}

/// Turns the pieces that are `present` into those of the slot's view. Gives the cue, if the change looks like a move.
fn move_pieces(
    commands: &mut Commands,
    factory: &mut SpriteFactory,
    board: usize,
    slot: &Slot,
    present: &mut [PieceOnShow],
    is_in_place: bool,
) -> Option<Cue> {
    let stays = |man: &PieceEntity| slot.view.pieces.contains(&(man.square, man.face));
    let mut arrivals = slot.view.pieces.clone();
    arrivals
        .retain(|&(square, face)| !present.iter().any(|piece| piece.man.square == square && piece.man.face == face));
    let departures = present.iter().filter(|piece| !stays(&piece.man)).count();
    // More than a move and its reply is another position, which simply appears.
    let glides = is_in_place && arrivals.len() <= 3 && departures <= 3;

    for &(square, face) in &arrivals {
        let nearest_leaver = present
            .iter_mut()
            .filter(|piece| !stays(&piece.man) && side(piece.man.face) == side(face))
            .min_by_key(|piece| (piece.man.face != face, piece.man.square.distance(square)));
        if glides && let Some(piece) = nearest_leaver {
            piece.man.square = square;
            piece.man.face = face;
            piece.man.from = piece.at;
            piece.man.progress = 0.0;
        } else {
            let home = world(slot, slot.geometry.centre(square));
            let man = PieceEntity { board, square, face, home, from: home, progress: 1.0, taken: false };
            commands.spawn((man, factory.piece_sprite(slot, face), Transform::from_translation(home.extend(Z_PIECE))));
        }
    }
    for piece in present {
        if stays(&piece.man) {
            piece.man.home = world(slot, slot.geometry.centre(piece.man.square));
            *piece.sprite = factory.piece_sprite(slot, piece.man.face);
        } else if glides {
            piece.man.taken = true;
            piece.man.progress = 0.0;
        } else {
            commands.entity(piece.entity).despawn();
        }
    }
    cue_of(slot, arrivals.len(), departures)
}

fn cue_of(slot: &Slot, arrivals: usize, departures: usize) -> Option<Cue> {
    let is_one_move = (1..=2).contains(&arrivals) && (1..=2).contains(&departures);
    if !is_one_move {
        None
    } else if slot.view.marks.iter().any(|&(_, mark)| mark == Mark::Check) {
        Some(Cue::Check)
    } else if departures > arrivals {
        Some(Cue::Capture)
    } else {
        Some(Cue::Move)
    }
}

fn side(face: Face) -> Side {
    match face {
        Face::Up(piece) => piece.side,
        Face::Down(side) => side,
    }
}

fn spawn_fixtures(commands: &mut Commands, factory: &mut SpriteFactory, board: usize, slot: &Slot) {
    let Slot { geometry, view, .. } = slot;
    let (width, height) = geometry.size();
    let middle = world(slot, (width as f32 / 2.0, height as f32 / 2.0));
    let mut put = |sprite: Sprite, at: Vec2, z: f32| {
        commands.spawn((Fixture(board), sprite, Transform::from_translation(at.extend(z))));
    };
    put(factory.sprite(Picture::Board { geometry: *geometry, coordinates: view.coordinates }), middle, Z_BOARD);
    for &(square, mark) in &view.marks {
        let occupied = view.pieces.iter().any(|&(at, _)| at == square);
        let layer = if art::is_underlay(mark) { Z_UNDERLAY } else { Z_OVERLAY };
        let sprite = factory.sprite(Picture::Mark { mark, rules: view.rules, occupied, cell: geometry.cell });
        put(sprite, world(slot, geometry.centre(square)), layer + f32::from(mark as u8) / 100.0);
    }
    if !view.arrows.is_empty() {
        let arrows = factory.images.add(image(&art::arrows(*geometry, &view.arrows)));
        put(Sprite::from_image(arrows), middle, Z_ARROWS);
    }
}

/// Where the pointer holds this piece, if it does.
fn dragged_to(stage: &Stage, man: &PieceEntity, is_lifted: bool) -> Option<Vec2> {
    let drag = stage.drag?;
    let slot = stage.slots.get(man.board)?;
    if drag.board != man.board || slot.view.held != Some(man.square) || man.taken {
        return None;
    }
    let at = Vec2::new(drag.pointer.x.round(), -drag.pointer.y.round());
    // A click is no drag: the piece lifts only once the pointer has left the middle of its square.
    let has_left_square = at.distance(man.home) > slot.geometry.cell as f32 * 0.45;
    (is_lifted || has_left_square).then_some(at)
}

fn animate(
    mut commands: Commands,
    stage: Res<Stage>,
    trainer: NonSend<Trainer>,
    mut pace: ResMut<Pace>,
    mut men: Query<(Entity, &mut PieceEntity, &mut Sprite, &mut Transform)>,
) {
    let step = if trainer.settings().reduced_motion { 1.0 } else { pace.step / GLIDE_SECONDS };
    for (entity, mut man, mut sprite, mut transform) in &mut men {
        let is_lifted = transform.translation.z >= Z_DRAGGED;
        if let Some(at) = dragged_to(&stage, &man, is_lifted) {
            man.from = at;
            man.progress = 0.0;
            transform.translation = at.extend(Z_DRAGGED);
            continue;
        }
        if man.progress < 1.0 {
            man.progress = (man.progress + step).min(1.0);
            pace.keep_drawing();
        }
        let is_moving = man.progress < 1.0;
        if !man.taken {
            let eased = 1.0 - (1.0 - man.progress).powi(3);
            let z = if is_moving { Z_GLIDING } else { Z_PIECE };
            transform.set_if_neq(Transform::from_translation(man.from.lerp(man.home, eased).extend(z)));
        } else if is_moving {
            sprite.color = Color::WHITE.with_alpha(1.0 - man.progress);
            transform.translation.z = Z_CAPTURED;
        } else {
            commands.entity(entity).despawn();
        }
    }
}
