//! Keeps open exactly the calls that the Lichess client lists, and tells it what they bring.

#[cfg_attr(target_arch = "wasm32", path = "fetch.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "sockets.rs")]
mod transport;

use super::Phase;
use super::order::Order;
use super::pace::{Mail, Pace, Post};
use crate::online::Part;
use crate::trainer::Trainer;
use bevy::prelude::*;
use transport::Transport;

/// A call's id, a part of its answer, and when that came. A hidden page draws no frame, so it may be read much later.
struct Heard(u32, Part, i64);

#[derive(Default)]
struct Lines {
    transport: Transport,
    open: Vec<u32>,
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Heard>>().init_non_send::<Lines>();
    app.add_systems(PreUpdate, listen)
        .add_systems(Update, (uncover_game.in_set(Phase::Listen), call.in_set(Phase::Boards)));
}

fn listen(
    mut trainer: NonSendMut<Trainer>,
    mail: NonSend<Mail<Heard>>,
    mut lines: NonSendMut<Lines>,
    mut pace: ResMut<Pace>,
) {
    for Heard(id, part, at) in mail.take() {
        if part == Part::End {
            lines.transport.finish(id);
        }
        trainer.hear(id, part, at);
        pace.keep_drawing();
    }
}

fn call(trainer: NonSend<Trainer>, mail: NonSend<Mail<Heard>>, mut lines: NonSendMut<Lines>, post: Post) {
    let (client, Lines { transport, open }) = (trainer.lichess(), &mut *lines);
    for id in open.extract_if(.., |&mut id| client.calls().all(|call| call.id != id)) {
        transport.close(id);
    }
    for call in client.calls() {
        if !open.contains(&call.id) {
            let (id, deliver) = (call.id, post.to(&mail));
            open.push(id);
            transport.open(call, client.server(), move |part| {
                deliver(Heard(id, part, chrono::Utc::now().timestamp_millis()))
            });
        }
    }
}

/// No dialog may hide a game that has just begun.
fn uncover_game(trainer: NonSend<Trainer>, mut shown: Local<String>, mut orders: MessageWriter<Order>) {
    if let Some(live) = trainer.live().filter(|live| live.id != *shown) {
        shown.clone_from(&live.id);
        orders.write(Order::Close);
    }
}
