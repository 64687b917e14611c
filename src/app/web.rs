//! The page around the program: its address and history, its keyboard, its files and its screen readers.
//! `assets/web/page.js` is the other half.

use super::Phase;
use super::frame::{Pass, Shell};
use super::kit::Easel;
use super::order::{Order, Request};
use super::pace::{Mail, Pace, Post};
use super::stage::Stage;
use crate::link::Site;
use crate::online::Server;
use crate::trainer::{Command, Incoming, Online, Purpose, Surroundings, Target, Trainer};
use bevy::prelude::*;
use bevy_egui::egui;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn link() -> String;
    fn listen(receive: JsValue);
    /// Whether the page is worked by `touch`, is `fragile`, or is `installable`.
    fn is(quality: &str) -> bool;
    fn ready();
    fn navigate(link: &str, depth: u32);
    fn dress(language: &str, ground: &str);
    fn speak(news: &str, board: &str);
    #[wasm_bindgen(js_name = wantText)]
    fn want_text(wanted: bool);
    fn save(name: &str, bytes: &[u8]);
    /// Through the share sheet, or else as `save`. `words` are the title and two buttons of a sheet that asks for a tap.
    fn share(name: &str, bytes: &[u8], words: Vec<String>);
    /// Whether the browser should ask before the page is left.
    #[wasm_bindgen(js_name = setUnsaved)]
    fn set_unsaved(is_unsaved: bool);
    fn pick(kind: &str);
    /// Real text to copy or, with none, a real box to paste into. `words` are its title, hint and two buttons.
    fn sheet(text: Option<String>, words: Vec<String>);
    fn visit(file: &str);
    fn install();
    /// The page's address, with no query or fragment.
    fn address() -> String;
    /// Goes there once all is stored.
    fn leave(address: &str);
}

#[wasm_bindgen(js_namespace = net)]
extern "C" {
    fn server() -> String;
    fn answer() -> String;
}

/// Bevy needs some frames to bring its first images and pipelines to the screen.
const FIRST_FRAMES: u32 = 7;
const PURPOSES: [(&str, Purpose); 5] = [
    ("games", Purpose::Games),
    ("chat", Purpose::Chat),
    ("puzzles", Purpose::Puzzles),
    ("backup", Purpose::Backup),
    ("file", Purpose::Any),
];

/// From the page: its kind, a name or a text, and bytes.
struct Letter(String, String, Vec<u8>);

pub fn run_in_page() {
    let seed = (js_sys::Math::random() * 2f64.powi(53)) as u64;
    let (server, site) = (Server::parse(&server()).ok(), Site::within(&address()));
    let mut trainer = Trainer::new(Surroundings { seed, server, site, ..Surroundings::real(Default::default()) });
    if !answer().is_empty() {
        trainer.act(Command::Lichess(Online::CameBack(answer())));
    }
    super::build(trainer, &Target::of_link(&link())).run();
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<Letter>>().add_systems(Startup, listen_to_page);
    app.add_systems(Update, take_letters.in_set(Phase::Think));
    app.add_systems(Update, (serve, follow_trainer, narrate, uncover).in_set(Phase::Boards));
}

fn listen_to_page(mail: NonSend<Mail<Letter>>, post: Post, mut easel: NonSendMut<Easel>) {
    easel.host.is_browser = true;
    easel.host.touched = is("touch");
    let deliver = post.to(&mail);
    let receive = move |kind, text, bytes| deliver(Letter(kind, text, bytes));
    listen(Closure::<dyn Fn(String, String, Vec<u8>)>::new(receive).into_js_value());
}

fn take_letters(
    (mail, mut easel): (NonSend<Mail<Letter>>, NonSendMut<Easel>),
    (mut shell, mut pass, mut pace): (ResMut<Shell>, ResMut<Pass>, ResMut<Pace>),
    mut orders: MessageWriter<Order>,
) {
    easel.host.is_fragile = is("fragile");
    easel.host.can_install = is("installable");
    for Letter(kind, text, bytes) in mail.take() {
        pace.keep_drawing();
        let command = match (kind.as_str(), PURPOSES.iter().find(|(name, _)| *name == kind)) {
            (_, Some(&(_, purpose))) => Command::File(purpose, Incoming::of_bytes(text, bytes)),
            ("link", _) => Command::Open(Target::of_link(&text)),
            ("text", _) => Command::Paste(text),
            (other, _) => {
                match other {
                    "back" => _ = orders.write(Order::Back),
                    "paste" => pass.input.events.push(egui::Event::Paste(text)),
                    "font" => shell.fonts.add(&text, egui::FontData::from_owned(bytes)),
                    _ => {}
                }
                continue;
            }
        };
        orders.write_batch([Order::Close, command.into()]);
    }
}

fn serve(
    mut requests: ResMut<Messages<Request>>,
    mut trainer: NonSendMut<Trainer>,
    mut orders: MessageWriter<Order>,
    mut pace: ResMut<Pace>,
) {
    if let Some(page) = trainer.take_visit() {
        leave(&page);
    }
    let words = |keys: [&str; 4]| keys.map(|key| trainer.texts().get(key)).into();
    for request in requests.drain() {
        match request {
            Request::Pick(purpose) => {
                pick(PURPOSES.iter().find(|(_, it)| *it == purpose).map_or("file", |(name, _)| name))
            }
            Request::Save(name, bytes) => save(&name, &bytes),
            Request::Share(name, bytes) => {
                share(&name, &bytes, words(["backup-ready", "copied", "close", "backup-share"]))
            }
            Request::Quit => {}
            Request::Copy(text) => sheet(Some(text), words(["copy-title", "copied", "close", "copy"])),
            Request::Paste(hint) => sheet(None, words(["paste-title", hint, "cancel", "open"])),
            Request::SignIn => {
                orders.write(Command::Lichess(Online::SignIn(address())).into());
                pace.keep_drawing();
            }
            Request::Visit(file) => visit(file),
            Request::Install => install(),
        }
    }
}

/// The address links to what is on show, and the history is as deep as Back can go.
fn follow_trainer(trainer: NonSend<Trainer>, easel: NonSend<Easel>, shell: Res<Shell>) {
    navigate(&trainer.link(), (trainer.depth() + usize::from(shell.can_close(&trainer))) as u32);
    dress(trainer.texts().language.tag(), &easel.palette.ground.to_hex());
    set_unsaved(trainer.unsaved().is_some());
    want_text(easel.ctx.text_edit_focused());
}

/// Speaks what is new in this frame, and keeps the boards in words for a reader to go to.
fn narrate(trainer: NonSend<Trainer>, easel: NonSend<Easel>, stage: Res<Stage>, mut said: Local<Vec<String>>) {
    let speech = easel.speech.borrow();
    if *speech == *said {
        return;
    }
    let news: Vec<&str> = speech.iter().filter(|part| !said.contains(part)).map(String::as_str).collect();
    let boards: Vec<String> = stage.slots.iter().map(|slot| trainer.texts().of(&slot.view)).collect();
    speak(&news.join("\n"), &boards.join("\n"));
    said.clone_from(&speech);
}

fn uncover(mut frames: Local<u32>) {
    *frames = frames.saturating_add(1);
    if *frames == FIRST_FRAMES {
        ready();
    }
}
