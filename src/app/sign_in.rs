//! Signing in to Lichess from a desktop: the learner's browser is sent there, and comes back to a port of this computer.

use super::FramePhase;
use super::order::{Order, PlatformRequest};
use super::pace::{Mail, Post};
use crate::i18n::{Msg, Texts};
use crate::trainer::{Command, LichessCommand, Trainer};
use bevy::prelude::*;

/// The query that the browser has come back with.
struct Query(String);

/// Sent when the learner asks to sign in.
#[derive(Message)]
pub struct SignIn;

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Query>>().add_message::<SignIn>();
    app.add_systems(Update, begin.in_set(FramePhase::Listen));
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
    trainer: NonSend<Trainer>,
    mail: NonSend<Mail<Query>>,
    post: Post,
    mut asked: MessageReader<SignIn>,
    mut address: Local<Option<String>>,
    mut orders: MessageWriter<Order>,
) {
    for Query(query) in mail.take() {
        orders.write(LichessCommand::CameBack(query).into());
    }
    if asked.read().count() == 0 {
        return;
    }
    let listening = match address.take() {
        Some(known) => Ok(known),
        None => listen(trainer.texts().get(Msg::SignInReturn), post.to(&mail)),
    };
    let command = match listening {
        Ok(at) => {
            *address = Some(at.clone());
            LichessCommand::SignIn(at).into()
        }
        Err(cause) => Command::Tell(cause),
    };
    orders.write(command.into());
}

/// Where no browser can be opened, the address is copied.
pub fn visit(page: String, texts: &Texts, orders: &mut MessageWriter<Order>) {
    if open::that_detached(&page).is_ok() {
        orders.write(Command::Tell(texts.get(Msg::SignInBrowser)).into());
    } else {
        orders.write(Command::Tell(texts.get(Msg::SignInNoBrowser)).into());
        orders.write(PlatformRequest::Copy(page).into());
    }
}
