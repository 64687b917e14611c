//! The page around the program: its address and history, its keyboard, its files and its screen readers.
//! `assets/web/page.js` is the other half.

use super::FramePhase;
use super::frame::{EguiPass, Shell};
use super::kit::UiState;
use super::order::{Order, PlatformRequest};
use super::pace::{Mail, Pace, Post};
use super::stage::Stage;
use crate::engine::EngineChoice;
use crate::i18n::Msg;
use crate::link::Site;
use crate::online::Server;
use crate::trainer::{Command, Destination, FilePurpose, IncomingFile, LichessCommand, Surroundings, Trainer};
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
    /// `words` are for the sheets that stand in where a browser drops downloads, or wants another tap to share.
    fn save(name: &str, bytes: &[u8], words: Vec<String>);
    /// Through the share sheet, or else as `save`.
    fn share(name: &str, bytes: &[u8], words: Vec<String>);
    /// The edges and the kind of each control that asks for a file, as JSON.
    #[wasm_bindgen(js_name = pickAt)]
    fn pick_at(controls: &str);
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
const PURPOSES: [(&str, FilePurpose); 5] = [
    ("games", FilePurpose::Games),
    ("chat", FilePurpose::Chat),
    ("puzzles", FilePurpose::Puzzles),
    ("backup", FilePurpose::Backup),
    ("file", FilePurpose::Any),
];

const FILE_WORDS: [Msg; 7] =
    [Msg::ShareReady, Msg::Copied, Msg::Close, Msg::BackupShare, Msg::CopyTitle, Msg::Copy, Msg::PictureHold];

fn kind_of(purpose: FilePurpose) -> &'static str {
    PURPOSES.iter().find(|(_, known)| *known == purpose).map_or("file", |(name, _)| name)
}

struct PageMessage {
    kind: String,
    /// A text, or the name that goes with the bytes.
    text: String,
    bytes: Vec<u8>,
}

pub fn run_in_page() {
    let seed = (js_sys::Math::random() * 2f64.powi(53)) as u64;
    let server = Server::parse(&server()).ok();
    let site = Site::within(&address());
    let engine = EngineChoice::Automatic;
    let mut trainer =
        Trainer::new(Surroundings { seed, server, site, engine, ..Surroundings::real(Default::default()) });
    if !answer().is_empty() {
        trainer.act(LichessCommand::CameBack(answer()));
    }
    super::build(trainer, &Destination::of_link(&link())).run();
}

pub fn plugin(app: &mut App) {
    app.init_non_send::<Mail<PageMessage>>().add_systems(Startup, listen_to_page);
    app.add_systems(Update, take_page_messages.in_set(FramePhase::Think));
    app.add_systems(Update, (serve, follow_trainer, place_pickers, narrate, uncover).in_set(FramePhase::Boards));
}

fn listen_to_page(mail: NonSend<Mail<PageMessage>>, post: Post, mut ui_state: NonSendMut<UiState>) {
    ui_state.host.is_browser = true;
    ui_state.host.touched = is("touch");
    let deliver = post.to(&mail);
    let receive = move |kind, text, bytes| deliver(PageMessage { kind, text, bytes });
    listen(Closure::<dyn Fn(String, String, Vec<u8>)>::new(receive).into_js_value());
}

fn take_page_messages(
    mail: NonSend<Mail<PageMessage>>,
    mut ui_state: NonSendMut<UiState>,
    mut shell: ResMut<Shell>,
    mut pass: ResMut<EguiPass>,
    mut pace: ResMut<Pace>,
    mut orders: MessageWriter<Order>,
) {
    ui_state.host.is_fragile = is("fragile");
    ui_state.host.can_install = is("installable");
    for PageMessage { kind, text, bytes } in mail.take() {
        pace.keep_drawing();
        match kind.as_str() {
            "back" => {
                orders.write(Order::Back);
            }
            "paste" => pass.input.events.push(egui::Event::Paste(text)),
            "font" => shell.fonts.add(&text, egui::FontData::from_owned(bytes)),
            "link" => close_dialog_and_send(&mut orders, Command::Open(Destination::of_link(&text))),
            "text" => close_dialog_and_send(&mut orders, Command::Paste(text)),
            other => {
                if let Some(&(_, purpose)) = PURPOSES.iter().find(|(name, _)| *name == other) {
                    close_dialog_and_send(&mut orders, Command::File(purpose, IncomingFile::of_bytes(text, bytes)));
                }
            }
        }
    }
}

fn close_dialog_and_send(orders: &mut MessageWriter<Order>, command: Command) {
    orders.write(Order::Close);
    orders.write(command.into());
}

fn serve(
    mut requests: ResMut<Messages<PlatformRequest>>,
    trainer: NonSend<Trainer>,
    mut orders: MessageWriter<Order>,
    mut pace: ResMut<Pace>,
) {
    let words = |keys: &[Msg]| keys.iter().map(|&key| trainer.texts().get(key)).collect();
    for request in requests.drain() {
        match request {
            PlatformRequest::Pick(purpose) => pick(kind_of(purpose)),
            PlatformRequest::Save(name, bytes) => save(&name, &bytes, words(&FILE_WORDS)),
            PlatformRequest::Share(name, bytes) => share(&name, &bytes, words(&FILE_WORDS)),
            PlatformRequest::Quit => {}
            PlatformRequest::Copy(text) => {
                sheet(Some(text), words(&[Msg::CopyTitle, Msg::Copied, Msg::Close, Msg::Copy]))
            }
            PlatformRequest::Paste(hint) => sheet(None, words(&[Msg::PasteTitle, hint, Msg::Cancel, Msg::Open])),
            PlatformRequest::SignIn => {
                orders.write(LichessCommand::SignIn(address()).into());
                pace.keep_drawing();
            }
            PlatformRequest::OpenPage(page) => leave(&page),
            PlatformRequest::Visit(file) => visit(file),
            PlatformRequest::Install => install(),
        }
    }
}

/// The address links to what is on show, and the history is as deep as Back can go.
fn follow_trainer(trainer: NonSend<Trainer>, ui_state: NonSend<UiState>, shell: Res<Shell>) {
    navigate(&trainer.link(), (trainer.navigator().depth() + usize::from(shell.can_close(&trainer))) as u32);
    dress(trainer.texts().language.tag(), &ui_state.palette.ground.to_hex());
    if !shell.held.is_empty() {
        crate::bulk::page::wait();
    }
    set_unsaved(trainer.unsaved().is_some());
    want_text(ui_state.ctx.text_edit_focused());
}

fn place_pickers(ui_state: NonSend<UiState>, mut told: Local<Vec<(egui::Rect, FilePurpose)>>) {
    let pickers = ui_state.pickers.borrow();
    if *pickers != *told {
        let edges =
            |&(rect, purpose): &(egui::Rect, _)| (rect.min.x, rect.min.y, rect.max.x, rect.max.y, kind_of(purpose));
        pick_at(&serde_json::to_string(&Vec::from_iter(pickers.iter().map(edges))).unwrap_or_default());
        told.clone_from(&pickers);
    }
}

/// Speaks what is new in this frame, and keeps the boards in words for a reader to go to.
fn narrate(trainer: NonSend<Trainer>, ui_state: NonSend<UiState>, stage: Res<Stage>, mut said: Local<Vec<String>>) {
    let speech = ui_state.speech.borrow();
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
