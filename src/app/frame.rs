//! One pass of egui, spread over the systems of a frame, and the one system that changes the trainer.
//! Nothing here needs a real window, so the tests run it without one.

use super::fonts::Fonts;
use super::kit::{Cx, UiState};
use super::order::{Dialog, Order, PlatformRequest};
use super::stage::Stage;
use super::theme::{self, Palette};
use super::{FramePhase, keys};
use crate::bulk;
use crate::learner::{ColourTheme, Language};
use crate::trainer::{Command, CourseCommand, Effect, Greeting, OwnPuzzlesCommand, Screen, Stop, TaskCommand, Trainer};
use bevy::prelude::*;
use bevy_egui::egui;

/// After this many seconds on show, a notice gives way to whatever the learner does next.
const NOTICE_SECONDS: f64 = 4.0;

/// What goes into a pass, and what comes out.
#[derive(Resource, Default)]
pub struct EguiPass {
    pub input: egui::RawInput,
    pub output: Option<egui::FullOutput>,
}

/// The settings that egui's fonts and style depend on.
#[derive(Clone, Copy, PartialEq)]
struct Appearance {
    language: Language,
    theme: ColourTheme,
    reduced_motion: bool,
}

struct NoticeOnShow {
    text: String,
    /// In egui's seconds.
    since: f64,
}

#[derive(Resource, Default)]
pub struct Shell {
    pub dialog: Option<Dialog>,
    pub fonts: Fonts,
    /// The orders that wait for the site's bulk files.
    pub held: Vec<Order>,
    appearance: Option<Appearance>,
    screen: Option<Screen>,
    notice: Option<NoticeOnShow>,
}

impl Shell {
    /// Whether Back would close something, and not leave the screen.
    pub fn can_close(&self, trainer: &Trainer) -> bool {
        let has_dialog = self.dialog.as_ref().is_some_and(|dialog| !matches!(dialog, Dialog::Welcome));
        has_dialog || trainer.own_puzzles().import().is_some() || trainer.confirmation().is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<EguiPass>().init_resource::<Shell>().init_resource::<Stage>().init_non_send::<UiState>();
    app.add_message::<Order>().add_message::<PlatformRequest>();
    app.add_systems(
        Update,
        ((begin, read_input, obey, prepare).chain().in_set(FramePhase::Input), end.in_set(FramePhase::Output)),
    );
}

fn begin(
    trainer: NonSend<Trainer>,
    mut ui_state: NonSendMut<UiState>,
    mut pass: ResMut<EguiPass>,
    mut shell: ResMut<Shell>,
) {
    let settings = trainer.settings();
    let input = pass.input.take();
    let appearance = Appearance {
        language: trainer.texts().language,
        theme: settings.theme,
        reduced_motion: settings.reduced_motion,
    };
    if shell.appearance != Some(appearance) || shell.fonts.has_grown() {
        shell.appearance = Some(appearance);
        shell.fonts.install(&ui_state.ctx, appearance.language);
        ui_state.bold_characters = shell.fonts.bold_characters();
        theme::apply(&ui_state.ctx, appearance.theme, appearance.reduced_motion);
        ui_state.palette = Palette::of(appearance.theme);
        ui_state.ctx.request_repaint();
    }
    ui_state.host.touched |= input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. }));
    ui_state.taps.get_mut().begin_frame(&input);
    ui_state.drop_old_pictures();
    ui_state.ctx.begin_pass(input);
}

fn read_input(
    trainer: NonSend<Trainer>,
    ui_state: NonSend<UiState>,
    mut stage: ResMut<Stage>,
    mut orders: MessageWriter<Order>,
) {
    let pen = trainer.game_view().is_some_and(|game_view| game_view.viewer().has_pen());
    orders.write_batch(stage.read_pointer(&ui_state.ctx, ui_state.taps.get(), pen).into_iter().map(Order::from));
    orders.write_batch(Cx::run(&trainer, &ui_state, keys::shortcuts));
}

/// Without those files, a newcomer can be welcomed, open the first lesson, and solve the step on show.
fn may_need_bulk(order: &Order, trainer: &Trainer) -> bool {
    match order {
        Order::Trainer(Command::Input(_) | Command::Settings(_) | Command::Welcome { .. }) => false,
        Order::Trainer(Command::Dismiss | Command::Tell(_) | Command::System(_)) => false,
        Order::Trainer(Command::Task(TaskCommand::Hint | TaskCommand::Resume)) => false,
        Order::Trainer(Command::Course(CourseCommand::GoTo(Stop::Lesson(_)))) => trainer.screen() != Screen::Today,
        Order::Trainer(_) | Order::Back => true,
        Order::Open(_) | Order::Close | Order::Keyboard(_) | Order::Outside(_) => false,
    }
}

fn obey(
    mut orders: ResMut<Messages<Order>>,
    mut trainer: NonSendMut<Trainer>,
    mut ui_state: NonSendMut<UiState>,
    mut shell: ResMut<Shell>,
    mut requests: MessageWriter<PlatformRequest>,
) {
    let now = ui_state.ctx.input(|input| input.time);
    let all: Vec<Order> = std::mem::take(&mut shell.held).into_iter().chain(orders.drain()).collect();
    for order in all {
        if !bulk::has_arrived() && (!shell.held.is_empty() || may_need_bulk(&order, &trainer)) {
            shell.held.push(order);
            continue;
        }
        let is_dismissal = matches!(order, Order::Trainer(Command::Dismiss));
        let old_notice = shell.notice.take_if(|notice| now - notice.since > NOTICE_SECONDS);
        if old_notice.is_some() && !is_dismissal {
            trainer.act(Command::Dismiss);
        }
        match order {
            Order::Trainer(command) => trainer.act(command),
            Order::Open(dialog) => shell.dialog = Some(dialog),
            Order::Back if trainer.own_puzzles().import().is_some() => trainer.act(OwnPuzzlesCommand::StopImport),
            Order::Back if trainer.confirmation().is_some() => trainer.act(Command::Decline),
            Order::Back if matches!(shell.dialog, Some(Dialog::Welcome)) => {}
            Order::Back if shell.dialog.is_none() => trainer.act(Command::Back),
            Order::Back | Order::Close => shell.dialog = None,
            Order::Keyboard(shown) => ui_state.keyboard = shown,
            Order::Outside(request) => {
                requests.write(request);
            }
        }
        ui_state.ctx.request_repaint();
    }
    for effect in trainer.take_effects() {
        let request = match effect {
            Effect::Save { name, bytes } => PlatformRequest::Save(name, bytes),
            Effect::Share { name, bytes } => PlatformRequest::Share(name, bytes),
            Effect::Copy(text) => PlatformRequest::Copy(text),
            Effect::OpenPage(page) => PlatformRequest::OpenPage(page),
            Effect::Greet(greeting) => {
                shell.dialog = Some(match greeting {
                    Greeting::Welcome => Dialog::Welcome,
                    Greeting::Pieces => Dialog::Pieces,
                });
                continue;
            }
        };
        requests.write(request);
    }
    let notice = trainer.notices().first();
    if shell.notice.as_ref().map(|shown| &shown.text) != notice {
        shell.notice = notice.map(|text| NoticeOnShow { text: text.clone(), since: now });
    }
}

fn prepare(trainer: NonSend<Trainer>, mut ui_state: NonSendMut<UiState>, mut shell: ResMut<Shell>) {
    ui_state.has_arrived = shell.screen.replace(trainer.screen()) != Some(trainer.screen());
    if ui_state.has_arrived {
        ui_state.keyboard = false;
        ui_state.typed.get_mut().clear();
    }
    let is_waiting = trainer.unreadable_data().is_some() || trainer.profiles().is_backing_up_or_restoring();
    ui_state.has_dialog = shell.dialog.is_some() || shell.can_close(&trainer) || is_waiting;
    ui_state.scale = f32::from(trainer.settings().text_size.clamp(80, 160)) / 100.0;
    ui_state.window = ui_state.ctx.content_rect();
    ui_state.speech.get_mut().clear();
    ui_state.pickers.get_mut().clear();
    #[cfg(test)]
    ui_state.survey.take();
    ui_state.window.min.y += Cx::measure(&trainer, &ui_state, super::chrome::unsaved_strip);
}

fn end(
    mut ui_state: NonSendMut<UiState>,
    mut pass: ResMut<EguiPass>,
    mut shell: ResMut<Shell>,
    mut stage: ResMut<Stage>,
    orders: Res<Messages<Order>>,
) {
    if !orders.is_empty() {
        ui_state.ctx.request_repaint();
    }
    ui_state.entered.set(false);
    stage.slots = std::mem::take(ui_state.slots.get_mut());
    let output = ui_state.ctx.end_pass();
    if shell.fonts.cover(&output.shapes) {
        ui_state.ctx.request_repaint();
    }
    pass.output = Some(output);
}
