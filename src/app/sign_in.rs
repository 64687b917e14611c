//! Signing in to Lichess from a desktop: the learner's browser is sent there, and comes back to a port of this computer.

use super::Phase;
use super::order::{Order, Request};
use super::pace::{Mail, Post};
use crate::trainer::{Command, Online, Trainer};
use bevy::prelude::*;

/// The query that the browser has come back with.
struct Query(String);

/// Sent when the learner asks to sign in.
#[derive(Message)]
pub struct SignIn;

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Query>>().add_message::<SignIn>();
    app.add_systems(Update, (begin, visit).in_set(Phase::Listen));
}

/// Gives the address at which it listens.
fn listen(page: String, deliver: impl Fn(Query) + Send + 'static) -> Result<String, String> {
    let server = tiny_http::Server::http("127.0.0.1:0").map_err(|error| error.to_string())?;
    let address = format!("http://{}/", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            if let Some((_, query)) = request.url().split_once('?') {
                deliver(Query(query.to_owned()));
            }
            let _ = request.respond(tiny_http::Response::from_string(&page));
        }
    });
    Ok(address)
}

fn begin(
    (trainer, mail, post): (NonSend<Trainer>, NonSend<Mail<Query>>, Post),
    (mut asked, mut address): (MessageReader<SignIn>, Local<Option<String>>),
    mut orders: MessageWriter<Order>,
) {
    orders.write_batch(mail.take().map(|Query(query)| Command::Lichess(Online::CameBack(query)).into()));
    if asked.read().count() > 0 {
        let listening =
            address.take().map_or_else(|| listen(trainer.texts().get("sign-in-return"), post.to(&mail)), Ok);
        *address = listening.clone().ok();
        orders.write(listening.map_or_else(Command::Tell, |at| Command::Lichess(Online::SignIn(at))).into());
    }
}

fn visit(mut trainer: NonSendMut<Trainer>, mut orders: MessageWriter<Order>) {
    let Some(page) = trainer.take_visit() else { return };
    let key = if open::that_detached(&page).is_ok() { "sign-in-browser" } else { "sign-in-no-browser" };
    orders.write(Command::Tell(trainer.texts().get(key)).into());
    if key == "sign-in-no-browser" {
        orders.write(Request::Copy(page).into());
    }
}
