//! One pass of egui, spread over the systems of a frame, and the one system that changes the trainer.
//! Nothing here needs a real window, so the tests run it without one.

use super::fonts::Fonts;
use super::kit::{Cx, Easel};
use super::order::{Dialog, Order, Request};
use super::stage::Stage;
use super::theme::{self, Palette};
use super::{Phase, keys};
use crate::learner::{Language, Theme};
use crate::trainer::{Command, Delivery, Greeting, Outgoing, Screen, Trainer};
use bevy::prelude::*;
use bevy_egui::egui;

/// After this many seconds on show, a notice gives way to whatever the learner does next.
const NOTICE_SECONDS: f64 = 4.0;

/// What goes into a pass, and what comes out.
#[derive(Resource, Default)]
pub struct Pass {
    pub input: egui::RawInput,
    pub output: Option<egui::FullOutput>,
}

#[derive(Resource, Default)]
pub struct Shell {
    pub dialog: Option<Dialog>,
    pub fonts: Fonts,
    look: Option<(Language, Theme, bool)>,
    screen: Option<Screen>,
    /// The notice on show, and since when.
    notice: Option<(String, f64)>,
}

impl Shell {
    /// Whether Back would close something, and not leave the screen.
    pub fn can_close(&self, trainer: &Trainer) -> bool {
        let has_dialog = self.dialog.as_ref().is_some_and(|dialog| !matches!(dialog, Dialog::Welcome));
        has_dialog || trainer.import().is_some() || trainer.question().is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pass>().init_resource::<Shell>().init_resource::<Stage>().init_non_send::<Easel>();
    app.add_message::<Order>().add_message::<Request>();
    app.add_systems(
        Update,
        ((begin, read_input, obey, prepare).chain().in_set(Phase::Input), end.in_set(Phase::Output)),
    );
}

fn begin(trainer: NonSend<Trainer>, mut easel: NonSendMut<Easel>, mut pass: ResMut<Pass>, mut shell: ResMut<Shell>) {
    let (settings, input) = (trainer.settings(), pass.input.take());
    let look = (trainer.texts().language, settings.theme, settings.reduced_motion);
    if shell.look != Some(look) || shell.fonts.has_grown() {
        shell.look = Some(look);
        shell.fonts.install(&easel.ctx, look.0);
        theme::apply(&easel.ctx, look.1, look.2);
        easel.palette = Palette::of(look.1);
        easel.ctx.request_repaint();
    }
    easel.host.touched |= input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. }));
    easel.taps.get_mut().begin_frame(&input);
    easel.drop_old_pictures();
    easel.ctx.begin_pass(input);
}

fn read_input(
    trainer: NonSend<Trainer>,
    easel: NonSend<Easel>,
    mut stage: ResMut<Stage>,
    mut orders: MessageWriter<Order>,
) {
    let pen = trainer.sight().is_some_and(|sight| sight.viewer().has_pen());
    orders.write_batch(stage.read_pointer(&easel.ctx, easel.taps.get(), pen).into_iter().map(Order::from));
    orders.write_batch(Cx::run(&trainer, &easel, keys::shortcuts));
}

fn obey(
    mut orders: ResMut<Messages<Order>>,
    mut trainer: NonSendMut<Trainer>,
    mut easel: NonSendMut<Easel>,
    mut shell: ResMut<Shell>,
    mut requests: MessageWriter<Request>,
) {
    let now = easel.ctx.input(|input| input.time);
    for order in orders.drain() {
        let is_dismissal = matches!(order, Order::Trainer(Command::Dismiss));
        if shell.notice.take_if(|(_, since)| now - *since > NOTICE_SECONDS).is_some() && !is_dismissal {
            trainer.act(Command::Dismiss);
        }
        match order {
            Order::Trainer(command) => trainer.act(command),
            Order::Open(dialog) => shell.dialog = Some(dialog),
            Order::Back if trainer.import().is_some() => trainer.act(Command::StopImport),
            Order::Back if trainer.question().is_some() => trainer.act(Command::Decline),
            Order::Back if matches!(shell.dialog, Some(Dialog::Welcome)) => {}
            Order::Back if shell.dialog.is_none() => trainer.act(Command::Back),
            Order::Back | Order::Close => shell.dialog = None,
            Order::Keyboard(shown) => easel.keyboard = shown,
            Order::Save(export) => {
                requests.write_batch(trainer.export(&export).map(|(name, bytes)| Request::Save(name.into(), bytes)));
            }
            Order::Copy(export) => {
                let text = trainer.export(&export).and_then(|(_, bytes)| String::from_utf8(bytes).ok());
                requests.write_batch(text.map(Request::Copy));
            }
            Order::Outside(request) => _ = requests.write(request),
        }
        easel.ctx.request_repaint();
    }
    match trainer.take_greeting() {
        Some(Greeting::Welcome) => shell.dialog = Some(Dialog::Welcome),
        Some(Greeting::Pieces) => shell.dialog = Some(Dialog::Pieces),
        None => {}
    }
    if let Some(Outgoing { delivery, name, text }) = trainer.take_outgoing() {
        requests.write(match delivery {
            Delivery::File => Request::Share(name, text.into_bytes()),
            Delivery::Text => Request::Copy(text),
        });
    }
    let notice = trainer.notices().first();
    if shell.notice.as_ref().map(|(text, _)| text) != notice {
        shell.notice = notice.map(|text| (text.clone(), now));
    }
}

fn prepare(trainer: NonSend<Trainer>, mut easel: NonSendMut<Easel>, mut shell: ResMut<Shell>) {
    easel.has_arrived = shell.screen.replace(trainer.screen()) != Some(trainer.screen());
    if easel.has_arrived {
        easel.keyboard = false;
        easel.typed.get_mut().clear();
    }
    let is_waiting = trainer.unopened().is_some() || trainer.is_moving_data();
    easel.has_dialog = shell.dialog.is_some() || shell.can_close(&trainer) || is_waiting;
    easel.scale = f32::from(trainer.settings().text_size.clamp(80, 160)) / 100.0;
    easel.window = easel.ctx.content_rect();
    easel.speech.get_mut().clear();
    #[cfg(test)]
    easel.survey.take();
    easel.window.min.y += Cx::measure(&trainer, &easel, super::chrome::unsaved_strip);
}

fn end(
    mut easel: NonSendMut<Easel>,
    (mut pass, mut shell, mut stage): (ResMut<Pass>, ResMut<Shell>, ResMut<Stage>),
    orders: Res<Messages<Order>>,
) {
    if !orders.is_empty() {
        easel.ctx.request_repaint();
    }
    easel.entered.set(false);
    stage.slots = std::mem::take(easel.slots.get_mut());
    let output = easel.ctx.end_pass();
    if shell.fonts.cover(&output.shapes) {
        easel.ctx.request_repaint();
    }
    pass.output = Some(output);
}
