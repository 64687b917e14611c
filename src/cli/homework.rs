//! `homework`: a teacher's link, a pupil's receipt, and the table of a class's chat.

use super::input::{open_file, read_link};
use super::output::Output;
use super::session;
use crate::activity::drill::DrillSubject;
use crate::activity::editor::Editor;
use crate::content::puzzle::Puzzle;
use crate::i18n::{Msg, Texts, say};
use crate::link::{Chat, Homework, Item, ItemTotals, LinkKind, Receipt, Site, find};
use crate::notation::{Limit, fen};
use crate::rules::Difference;
use crate::search::{Prover, SlicedTask, Solved};
use crate::trainer::{
    ClassroomCommand, Command, Destination, Screen, Surroundings, Trainer, spreadsheet, text_of_chat,
};
use clap::Subcommand;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Subcommand)]
pub enum HomeworkCommand {
    /// Make a link for pupils
    Make {
        #[arg(long, value_name = "T", value_parser = clap::builder::NonEmptyStringValueParser::new())]
        title: String,
        /// Where the site is published. Without it, the address in the settings is used, or the link begins at its `#`
        #[arg(long, value_name = "URL", value_parser = site)]
        site: Option<Site>,
        /// `puzzle:ID`, `lesson:ID`, `drill:SKILL`, or `fen:FEN` for a mate of your own
        #[arg(value_name = "ITEM", required = true)]
        items: Vec<String>,
    },
    /// The profile's work so far on a link or a file, as one word to send to the teacher
    Receipt { link: String },
    /// Gather the receipts in any text; `-` reads standard input
    Collect {
        file: PathBuf,
        /// Write the table as CSV
        #[arg(long)]
        csv: bool,
    },
}

fn site(text: &str) -> Result<Site, &'static str> {
    let is_whole = text.starts_with("http") && !text.trim().contains(char::is_whitespace);
    match Site::within(text) {
        Some(site) if is_whole => Ok(site),
        _ => Err("expected an address such as https://example.org/xinghua/"),
    }
}

pub fn run(command: &HomeworkCommand, surroundings: Surroundings, out: &mut Output) {
    let Some(trainer) = &mut session::open_trainer(surroundings, out) else { return };
    match command {
        HomeworkCommand::Make { title, site, items } => {
            let site = site.clone().unwrap_or_else(|| trainer.site());
            make(title, site, items, trainer, out);
        }
        HomeworkCommand::Receipt { link } => receipt(link, trainer, out),
        HomeworkCommand::Collect { file, csv } => collect(file, *csv, trainer, out),
    }
    session::print_notices(trainer, out);
}

/// The error is in words.
fn read_item(argument: &str, trainer: &mut Trainer) -> Result<Item, String> {
    let (kind, rest) = argument.split_once(':').unwrap_or_default();
    let text = rest.trim();
    match kind {
        "lesson" if trainer.curriculum().lesson(text).is_some() => Ok(Item::Lesson(text.to_owned())),
        "lesson" => Err(say!(trainer.texts(), Msg::NoSuchLesson, text = text)),
        "puzzle" => {
            let puzzle = trainer.find_puzzle(text);
            puzzle.map(|puzzle| Item::of(&puzzle)).ok_or_else(|| say!(trainer.texts(), Msg::NoSuchPuzzle, text = text))
        }
        "drill" if DrillSubject::shared(text).is_some() => Ok(Item::Drill(text.to_owned())),
        "drill" if Difference::from_id(text).is_some() => {
            Err(say!(trainer.texts(), Msg::RuleIsNoHomework, text = text))
        }
        "drill" => Err(say!(trainer.texts(), Msg::NoSuchSkill, text = text)),
        "fen" => prove_own_mate(text, trainer.texts()),
        _ => Err(trainer.texts().get(Msg::ItemUnknown)),
    }
}

/// The error is in words.
fn prove_own_mate(text: &str, texts: &Texts) -> Result<Item, String> {
    let start = fen::position(text).map_err(|error| texts.of(&error))?;
    let position = start.clone();
    let task =
        SlicedTask::new(
            |meter| async move { Prover::new(&meter, Editor::NODES).solve(&position, Editor::DEPTH).await },
        );
    match task.finish_within(Duration::MAX) {
        Solved::Mate { moves, line, .. } if line.len() == usize::from(moves) * 2 - 1 => {
            Ok(Item::of(&Puzzle::new(Puzzle::OWN, &start, &line)))
        }
        Solved::None => Err(say!(texts, Msg::CliNone, moves = Editor::DEPTH)),
        _ => Err(texts.get(Msg::RowUnproved)),
    }
}

/// With a bad item there is no link, since it would not be the homework that was meant.
fn make(title: &str, site: Site, arguments: &[String], trainer: &mut Trainer, out: &mut Output) {
    if let Err(limit) = Limit::Items.check(arguments.len()) {
        out.error(&out.texts.of(&limit));
        return;
    }
    let mut items = Vec::new();
    for argument in arguments {
        match read_item(argument, trainer) {
            Ok(item) => items.push(item),
            Err(cause) => {
                let message = say!(out.texts, Msg::FaultAt, place = argument, cause = cause);
                out.error_at(&message, json!({"item": argument}));
            }
        }
    }
    match Homework::new(title, &items) {
        Ok(_) if items.len() < arguments.len() => {}
        Ok(homework) => {
            let link = site.link_to(&homework);
            trainer.act(ClassroomCommand::KeepHomework(homework));
            out.item(json!({"link": link}), |_| link.clone());
            session::save(trainer, out);
        }
        Err(limit) => out.error(&out.texts.of(&limit)),
    }
}

fn may_hold_homework(destination: &Destination) -> bool {
    match destination {
        Destination::Sent(text) => find(text).all(|found| found.kind == LinkKind::Homework),
        Destination::File(_) => true,
        _ => false,
    }
}

fn receipt(link: &str, trainer: &mut Trainer, out: &mut Output) {
    let destination = read_link(link).ok().filter(may_hold_homework);
    // Afterwards the homework screen shows only if this link has opened it.
    trainer.act(Command::Show(Screen::Today));
    let opened = match destination {
        Some(destination) => trainer.try_act(Command::Open(destination)),
        None => Ok(()),
    };
    trainer.settle();
    let exported =
        if trainer.screen() == Screen::Homework { session::text_from(ClassroomCommand::HandIn, trainer) } else { None };
    if let Err(cause) = opened {
        out.error(&cause);
        return;
    }
    let Some(word) = exported else {
        out.error(&out.texts.get(Msg::LinkNoHomework));
        return;
    };
    // A pupil whose id is not stored would be someone else in their next receipt.
    if session::save(trainer, out) {
        out.item(json!({"receipt": word}), |_| word.to_string());
    }
}

fn collect(path: &Path, as_csv: bool, trainer: &Trainer, out: &mut Output) {
    let Some(file) = open_file(path, out) else { return };
    if as_csv {
        out.json = false;
    }
    let chat = text_of_chat(file.reader, out.encoding, &out.texts)
        .and_then(|text| Chat::read(&text).map_err(|limit| out.texts.of(&limit)));
    let Chat { mut receipts, damaged, homework } = match chat {
        Ok(chat) => chat,
        Err(cause) => {
            out.error(&cause);
            return;
        }
    };
    if receipts.is_empty() && damaged.is_empty() {
        out.remark(&out.texts.get(Msg::ClassNone));
    }
    let mut rows = Vec::new();
    while let Some(id) = receipts.first().map(|receipt| receipt.homework) {
        let class: Vec<Receipt> = receipts.extract_if(.., |receipt| receipt.homework == id).collect();
        let homework =
            homework.iter().find(|homework| homework.id() == id).or_else(|| trainer.classroom().known_homework(id));
        if as_csv {
            rows.extend(trainer.classroom().marks_table(&class, homework));
        } else {
            describe_class(&class, homework, trainer, out);
        }
    }
    if !rows.is_empty() {
        out.print(&String::from_utf8_lossy(&spreadsheet(&rows)));
    }
    for damaged in &damaged {
        out.error_at(&out.texts.of(damaged), json!({"line": damaged.line}));
    }
}

fn describe_class(class: &[Receipt], homework: Option<&Homework>, trainer: &Trainer, out: &mut Output) {
    let title = trainer.classroom().homework_title(&class[0].title);
    if !out.json {
        out.line(&title);
    }
    for receipt in class {
        describe_receipt(receipt, class, &title, out);
    }
    if !out.json {
        let names = trainer.classroom().item_names(class, homework);
        for (index, ItemTotals { tried, stumbled }) in ItemTotals::hardest(class) {
            out.line(&say!(out.texts, Msg::ClassHard, item = &names[index], stumbled = stumbled, tried = tried));
        }
        out.line(&out.texts.get(Msg::ReceiptCaveat));
    }
}

fn describe_receipt(receipt: &Receipt, class: &[Receipt], title: &str, out: &mut Output) {
    let done = receipt.done();
    let total = receipt.marks.len();
    let stars = receipt.stars();
    let items: Vec<Value> =
        receipt.marks.iter().map(|mark| json!({"stars": mark.stars, "stumbled": mark.stumbled})).collect();
    let object = json!({
        "pupil": receipt.name,
        "tag": receipt.tag(),
        "title": title,
        "done": done,
        "total": total,
        "stars": stars,
        "items": items,
    });
    let marks: Vec<String> = receipt
        .marks
        .iter()
        .map(|mark| if mark.is_tried() { mark.stars.to_string() } else { "·".to_owned() })
        .collect();
    out.item(object, |_| format!("  {}  {done}/{total}  {stars}★  {}", marks.join(" "), receipt.label(class)));
}
