//! Joins a pass of egui to the real window, through bevy_egui.

use super::FramePhase;
use super::frame::EguiPass;
use super::kit::UiState;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::{EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput, PrimaryEguiContext};

pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, (take_input.in_set(FramePhase::Listen), give_output.in_set(FramePhase::Boards)));
}

fn spawn_camera(mut commands: Commands) {
    // The art is smoothed in its textures, and multisampling doubles the cost of a software-rendered frame.
    commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext, EguiContextSettings { run_manually: true, ..default() }));
}

fn take_input(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut ui_state: NonSendMut<UiState>,
    mut pass: ResMut<EguiPass>,
    mut modifiers: Local<egui::Modifiers>,
    time: Res<Time<Real>>,
) {
    let (mut context, mut input) = egui.into_inner();
    ui_state.ctx = context.get_mut().clone();
    let mut input = input.take();
    // Bevy's time is that of the last frame's end. After a sleep, a tap would seem to follow the one before at once.
    input.time = Some(time.startup().elapsed().as_secs_f64());
    // bevy_egui sends the modifiers every frame, and any event makes egui ask for another frame.
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *modifiers, now) != now,
        _ => true,
    });
    input.events.append(&mut pass.input.events);
    pass.input = input;
}

fn give_output(
    mut output: Single<&mut EguiFullOutput>,
    ui_state: NonSend<UiState>,
    mut pass: ResMut<EguiPass>,
    mut clear: ResMut<ClearColor>,
) {
    let ground = ui_state.palette.ground;
    clear.0 = Color::srgb_u8(ground.r(), ground.g(), ground.b());
    // The page has a text box of its own, from which bevy_egui's would take the keyboard.
    if ui_state.host.is_browser
        && let Some(output) = &mut pass.output
    {
        output.platform_output.ime = None;
        output.platform_output.mutable_text_under_cursor = false;
    }
    output.0 = pass.output.take();
}
