//! `homework`: a teacher's link, a pupil's receipt, and the table of a class's chat.

use super::output::Output;
use super::session;
use crate::activity::editor::Editor;
use crate::content::puzzle::Puzzle;
use crate::i18n::say;
use crate::link::{Chat, Homework, Item, Kind, Receipt, Site, Tally, find};
use crate::notation::fen;
use crate::search::{Prover, Solved, Task};
use crate::trainer::{self, Export, Screen, Surroundings, Target, Trainer};
use clap::Subcommand;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub enum Command {
    /// Make a link for pupils
    Make {
        #[arg(long, value_name = "T", value_parser = clap::builder::NonEmptyStringValueParser::new())]
        title: String,
        /// Where the site is published. Without it, the link begins at its `#`
        #[arg(long, value_name = "URL", value_parser = site)]
        site: Option<Site>,
        /// `puzzle:ID`, `lesson:ID`, or `fen:FEN` for a mate of your own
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
    Site::within(text).filter(|_| is_whole).ok_or("expected an address such as https://example.org/xinghua/")
}

pub fn run(command: &Command, surroundings: Surroundings, out: &mut Output) {
    let Some(trainer) = &mut session::open_trainer(surroundings, out) else { return };
    match command {
        Command::Make { title, site, items } => {
            make(title, site.clone().unwrap_or_else(|| trainer.site()), items, trainer, out)
        }
        Command::Receipt { link } => receipt(link, trainer, out),
        Command::Collect { file, csv } => collect(file, *csv, trainer, out),
    }
    out.remarks(&trainer.take_notices());
}

/// The error is in words.
fn item(text: &str, trainer: &mut Trainer) -> Result<Item, String> {
    match text.split_once(':').map(|(kind, rest)| (kind, rest.trim())) {
        Some(("lesson", id)) if trainer.course().lesson(id).is_some() => Ok(Item::Lesson(id.to_owned())),
        Some(("lesson", id)) => Err(say!(trainer.texts(), "no-such-lesson", text = id)),
        Some(("puzzle", id)) => {
            let puzzle = trainer.find_puzzle(id).or_else(|| trainer.find_puzzle(&format!("lichess-{id}")));
            puzzle.map(|puzzle| Item::of(&puzzle)).ok_or_else(|| say!(trainer.texts(), "no-such-puzzle", text = id))
        }
        Some(("fen", text)) => {
            let start = fen::position(text).map_err(|error| trainer.texts().of(&error))?;
            let position = start.clone();
            let task =
                Task::new(
                    |meter| async move { Prover::new(&meter, Editor::NODES).solve(&position, Editor::DEPTH).await },
                );
            match task.finish_within(std::time::Duration::MAX) {
                Solved::Mate { moves, line, .. } if line.len() == usize::from(moves) * 2 - 1 => {
                    Ok(Item::of(&Puzzle::new(Puzzle::OWN, &start, &line)))
                }
                Solved::None => Err(say!(trainer.texts(), "cli-none", moves = Editor::DEPTH)),
                _ => Err(trainer.texts().get("row-unproved")),
            }
        }
        _ => Err(trainer.texts().get("item-unknown")),
    }
}

/// With a bad item there is no link, since it would not be the homework that was meant.
fn make(title: &str, site: Site, texts: &[String], trainer: &mut Trainer, out: &mut Output) {
    if let Err(limit) = crate::notation::Limit::Items.check(texts.len()) {
        return out.bad(&out.texts.of(&limit), json!({}));
    }
    let mut items = Vec::new();
    for text in texts {
        match item(text, trainer) {
            Ok(item) => items.push(item),
            Err(cause) => out.bad(&say!(out.texts, "fault-at", place = text, cause = cause), json!({"item": text})),
        }
    }
    match Homework::new(title, &items) {
        Ok(_) if items.len() < texts.len() => {}
        Ok(homework) => {
            let link = site.link_to(&homework);
            trainer.act(trainer::Command::KeepHomework(homework));
            out.item(json!({"link": link}), |_| link.clone());
            session::save(trainer, out);
        }
        Err(limit) => out.bad(&out.texts.of(&limit), json!({})),
    }
}

fn receipt(link: &str, trainer: &mut Trainer, out: &mut Output) {
    let target = super::link(link).ok().filter(|target| match target {
        Target::Sent(text) => find(text).all(|found| found.kind == Kind::Homework),
        target => matches!(target, Target::File(_)),
    });
    trainer.act(trainer::Command::Show(Screen::Today));
    let opened = target.map_or(Ok(()), |target| trainer.open(&target));
    trainer.settle();
    match (opened, (trainer.screen() == Screen::Homework).then(|| trainer.export(&Export::Receipt)).flatten()) {
        (Ok(()), Some((_, word))) => {
            let word = String::from_utf8_lossy(&word);
            // A pupil whose id is not stored would be someone else in their next receipt.
            if session::save(trainer, out) {
                out.item(json!({"receipt": word}), |_| word.to_string());
            }
        }
        (opened, _) => out.bad(&opened.err().unwrap_or_else(|| out.texts.get("link-no-homework")), json!({})),
    }
}

fn collect(path: &Path, as_csv: bool, trainer: &Trainer, out: &mut Output) {
    let Some((file, _)) = super::games::open(path, out) else { return };
    out.json &= !as_csv;
    let chat = trainer.text_of_chat(file).and_then(|text| Chat::read(&text).map_err(|limit| out.texts.of(&limit)));
    let Chat { mut receipts, spoilt, homework } = match chat {
        Ok(chat) => chat,
        Err(cause) => return out.bad(&cause, json!({})),
    };
    if receipts.is_empty() && spoilt.is_empty() {
        out.remark(&out.texts.get("class-none"));
    }
    let mut rows = Vec::new();
    while let Some(id) = receipts.first().map(|receipt| receipt.homework) {
        let class: Vec<Receipt> = receipts.extract_if(.., |receipt| receipt.homework == id).collect();
        let homework = homework.iter().find(|it| it.id() == id).or_else(|| trainer.known_homework(id));
        if as_csv {
            rows.extend(trainer.marks_table(&class, homework));
        } else {
            describe(&class, homework, trainer, out);
        }
    }
    if !rows.is_empty() {
        out.print(&String::from_utf8_lossy(&trainer::spreadsheet(&rows)));
    }
    for spoilt in &spoilt {
        out.bad(&out.texts.of(spoilt), json!({"line": spoilt.line}));
    }
}

fn describe(class: &[Receipt], homework: Option<&Homework>, trainer: &Trainer, out: &mut Output) {
    let title = trainer.homework_title(&class[0].title);
    if !out.json {
        out.line(&title);
    }
    for receipt in class {
        let (done, total, stars) = (receipt.done(), receipt.marks.len(), receipt.stars());
        let items: Vec<_> =
            receipt.marks.iter().map(|it| json!({"stars": it.stars, "stumbled": it.stumbled})).collect();
        let object = json!({
            "pupil": receipt.name, "tag": receipt.tag(), "title": title, "done": done, "total": total, "stars": stars, "items": items,
        });
        let marks = receipt.marks.iter().map(|it| if it.is_tried() { it.stars.to_string() } else { "·".to_owned() });
        out.item(object, |_| {
            format!("  {}  {done}/{total}  {stars}★  {}", marks.collect::<Vec<_>>().join(" "), receipt.label(class))
        });
    }
    if !out.json {
        let items = trainer.item_names(class, homework);
        for (index, it) in Tally::hardest(class) {
            out.line(&say!(out.texts, "class-hard", item = &items[index], stumbled = it.stumbled, tried = it.tried));
        }
        out.line(&out.texts.get("receipt-caveat"));
    }
}
