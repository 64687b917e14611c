//! Keeps open exactly the calls that the Lichess client lists, and tells it what they bring.

#[cfg_attr(target_arch = "wasm32", path = "fetch.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "sockets.rs")]
mod transport;

use super::FramePhase;
use super::order::Order;
use super::pace::{Mail, Pace, Post};
use crate::online::ResponsePart;
use crate::trainer::{SystemCommand, Trainer};
use bevy::prelude::*;
use transport::Transport;

struct Heard {
    call_id: u32,
    part: ResponsePart,
    /// When it came, in milliseconds since 1970. A hidden page draws no frame, so it may be read much later.
    at: i64,
}

#[derive(Default)]
struct OpenCalls {
    transport: Transport,
    open: Vec<u32>,
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Heard>>().init_non_send::<OpenCalls>();
    app.add_systems(PreUpdate, listen)
        .add_systems(Update, (uncover_game.in_set(FramePhase::Listen), call.in_set(FramePhase::Boards)));
}

fn listen(
    mut trainer: NonSendMut<Trainer>,
    mail: NonSend<Mail<Heard>>,
    mut calls: NonSendMut<OpenCalls>,
    mut pace: ResMut<Pace>,
) {
    for Heard { call_id, part, at } in mail.take() {
        if part == ResponsePart::End {
            calls.transport.finish(call_id);
        }
        trainer.act(SystemCommand::Heard { call: call_id, part, at });
        pace.keep_drawing();
    }
}

fn call(trainer: NonSend<Trainer>, mail: NonSend<Mail<Heard>>, mut calls: NonSendMut<OpenCalls>, post: Post) {
    let client = trainer.games().lichess();
    let OpenCalls { transport, open } = &mut *calls;
    for id in open.extract_if(.., |&mut id| client.calls().all(|call| call.id != id)) {
        transport.close(id);
    }
    for call in client.calls() {
        if !open.contains(&call.id) {
            let call_id = call.id;
            let deliver = post.to(&mail);
            open.push(call_id);
            transport.open(call, client.server(), move |part| {
                deliver(Heard { call_id, part, at: chrono::Utc::now().timestamp_millis() });
            });
        }
    }
}

/// No dialog may hide a game that has just begun.
fn uncover_game(trainer: NonSend<Trainer>, mut shown: Local<String>, mut orders: MessageWriter<Order>) {
    if let Some(live) = trainer.games().live().filter(|live| live.id != *shown) {
        shown.clone_from(&live.id);
        orders.write(Order::Close);
    }
}
