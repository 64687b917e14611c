//! What comes in: files, pasted text and links. Each is recognised here, and handed to the part that it is for.

use super::context::Refused;
use super::{Destination, Screen, Trainer};
use crate::content::puzzle::import::{holds_puzzles, is_pgn};
use crate::i18n::{Msg, Texts, say};
use crate::link::{self, GameLink, Homework, LinkError, LinkKind, Site};
use crate::notation::{ChosenEncoding, Limit, TextReader, decode_as, fen};
use crate::rules::{Game, Rules};
use crate::storage::Backup;
use crate::storage::games::read_one;
use encoding_rs::Encoding;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// So much of a file tells what it is.
const HEAD_BYTES: u64 = 16 << 10;
const PUZZLE_ENDINGS: [&str; 4] = ["csv", "tsv", "epd", "ron"];

/// Where a file can be read from again.
#[derive(Clone)]
pub enum FileOrigin {
    Path(PathBuf),
    Memory { name: String, bytes: Arc<[u8]> },
}

/// A file from a dialog, a drop or the command line.
pub struct IncomingFile {
    pub name: String,
    pub length: u64,
    pub contents: Box<dyn Read + Send + Sync>,
    pub(super) origin: FileOrigin,
}

impl FileOrigin {
    fn open(self) -> io::Result<IncomingFile> {
        match self {
            FileOrigin::Path(path) => IncomingFile::open(&path),
            FileOrigin::Memory { name, bytes } => Ok(IncomingFile::of_shared_bytes(name, bytes)),
        }
    }
}

impl IncomingFile {
    pub fn open(path: &Path) -> io::Result<IncomingFile> {
        let file = std::fs::File::open(path)?;
        Ok(IncomingFile {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            length: file.metadata()?.len(),
            contents: Box::new(file),
            origin: FileOrigin::Path(path.to_owned()),
        })
    }

    pub fn of_bytes(name: String, bytes: Vec<u8>) -> IncomingFile {
        IncomingFile::of_shared_bytes(name, bytes.into())
    }

    fn of_shared_bytes(name: String, bytes: Arc<[u8]>) -> IncomingFile {
        let origin = FileOrigin::Memory { name: name.clone(), bytes: Arc::clone(&bytes) };
        IncomingFile { name, length: bytes.len() as u64, contents: Box::new(Cursor::new(bytes)), origin }
    }

    /// Its first bytes, which stay to be read. A file that cannot be read fails again for whoever reads on, and is named
    /// there.
    fn peek(&mut self) -> Vec<u8> {
        let mut head = Vec::new();
        let _ = (&mut self.contents).take(HEAD_BYTES).read_to_end(&mut head);
        let rest = std::mem::replace(&mut self.contents, Box::new(io::empty()));
        self.contents = Box::new(Cursor::new(head.clone()).chain(rest));
        head
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Games,
    Puzzles,
    Backup,
    /// With receipts in it.
    Chat,
    /// Whatever its contents, or else its name's ending, say.
    Any,
}

enum FileContents {
    Receipts,
    Backup,
    Links,
    Games,
    Puzzles,
}

/// `text` is the file's `head`, decoded.
fn recognise(purpose: FilePurpose, name: &str, head: &[u8], text: &str) -> FileContents {
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_backup = Backup::is_in(text) && !is_pgn(text);
    let has_links = link::find(text).next().is_some() && !is_pgn(text);
    let has_puzzles = holds_puzzles(head) || (PUZZLE_ENDINGS.contains(&ending.as_str()) && !is_pgn(text));
    match purpose {
        FilePurpose::Chat => FileContents::Receipts,
        FilePurpose::Backup => FileContents::Backup,
        FilePurpose::Any if ending == "jsonl" => FileContents::Backup,
        FilePurpose::Games | FilePurpose::Puzzles | FilePurpose::Any if is_backup => FileContents::Backup,
        FilePurpose::Games | FilePurpose::Puzzles | FilePurpose::Any if has_links => FileContents::Links,
        FilePurpose::Games | FilePurpose::Any if !has_puzzles => FileContents::Games,
        FilePurpose::Games | FilePurpose::Puzzles | FilePurpose::Any => FileContents::Puzzles,
    }
}

fn is_fen(text: &str) -> bool {
    let is_one_line = text.trim().lines().count() == 1;
    let has_no_move = read_one(text).is_none_or(|record| record.len() == 1);
    is_one_line && text.matches('/').count() >= 6 && !text.contains('[') && has_no_move
}

pub fn text_of_chat(file: impl Read, encoding: ChosenEncoding, texts: &Texts) -> Result<String, Refused> {
    let mut text = Vec::new();
    let read = TextReader::new(file, encoding).take(Limit::Chat.max() as u64 + 1).read_to_end(&mut text);
    read.map_err(|error| say!(texts, Msg::PgnIo, text = error.to_string()))?;
    Limit::Chat.check(text.len()).map_err(|limit| texts.of(&limit))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

impl Trainer {
    pub(super) fn open(&mut self, destination: Destination) -> Result<(), Refused> {
        let cx = &mut self.cx;
        match destination {
            Destination::Resume => self.show(self.screen()),
            Destination::Sent(text) => self.open_sent(&text)?,
            Destination::Lichess => {
                self.parts.games.connect_at_once();
                self.show(self.screen());
            }
            Destination::Lesson(target) => self.parts.course.open(&target, cx)?,
            Destination::Puzzle(id) => self.parts.practice.open(&id, cx)?,
            Destination::Drill(id) => self.open_drill(&id)?,
            Destination::Fen(text) => self.parts.games.open_fen(&text, cx)?,
            Destination::Moves(words) => self.parts.analysis.open_moves(&words, cx)?,
            Destination::Game(id) => self.parts.games.resume_saved(&id, cx)?,
            Destination::File(path) => {
                let file = IncomingFile::open(&path).map_err(|error| {
                    let cause = say!(cx.texts(), Msg::PgnIo, text = error.to_string());
                    say!(cx.texts(), Msg::FaultAt, place = path.display().to_string(), cause = cause)
                })?;
                self.show(self.screen());
                self.route_events();
                self.open_file(FilePurpose::Any, file, self.encoding)?;
            }
        }
        Ok(())
    }

    pub(super) fn open_file(
        &mut self,
        purpose: FilePurpose,
        mut file: IncomingFile,
        encoding: ChosenEncoding,
    ) -> Result<(), Refused> {
        self.last_file = Some((purpose, file.origin.clone()));
        let head = file.peek();
        let text = decode_as(&head, encoding);
        let cx = &mut self.cx;
        match recognise(purpose, &file.name, &head, &text) {
            FileContents::Receipts => {
                let chat = text_of_chat(file.contents, encoding, cx.texts())?;
                self.parts.classroom.collect(&chat, cx)?;
            }
            FileContents::Links => {
                let chat = text_of_chat(file.contents, encoding, cx.texts())?;
                self.open_sent(&chat)?;
            }
            FileContents::Backup => self.profiles.read_backup(file, cx),
            FileContents::Games => self.parts.analysis.open_file(file.name, file.contents, encoding, cx),
            FileContents::Puzzles => self.own_puzzles.begin_import(file, encoding, text.contains("puzzles:"), cx),
        }
        Ok(())
    }

    pub(super) fn read_file_again(&mut self, encoding: &'static Encoding) -> Result<(), Refused> {
        let Some((purpose, origin)) = self.last_file.clone() else { return Ok(()) };
        let file = origin.open().map_err(|error| say!(self.texts(), Msg::PgnIo, text = error.to_string()))?;
        self.open_file(purpose, file, Some(encoding))
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<(), Refused> {
        let cx = &mut self.cx;
        if self.parts.games.take_pasted_token(text, cx) {
            return Ok(());
        }
        let title = cx.texts().get(Msg::GamesPasted);
        let is_meant_as_backup = cx.screen() == Screen::Profiles && text.contains("XHB");
        if cx.screen() == Screen::Class {
            self.parts.classroom.collect(text, cx)?;
        } else if (Backup::is_in(text) && !is_pgn(text)) || is_meant_as_backup {
            self.profiles.read_backup(IncomingFile::of_bytes(title, text.into()), cx);
        } else if link::find(text).next().is_some() {
            self.open_sent(text)?;
        } else if text.contains('#') && !is_pgn(text) && Destination::of_link(text) != Destination::Resume {
            self.open(Destination::of_link(text))?;
        } else if !is_fen(text) {
            self.parts.analysis.open_text(title, text.into(), cx);
        } else if cx.screen() == Screen::Editor {
            let diagram = fen::diagram(text).map_err(|error| cx.texts().of(&error))?;
            self.parts.analysis.edit(diagram, cx);
        } else if let Ok(start) = fen::position(text)
            && start.rules() == Rules::Fide
        {
            self.parts.analysis.open_line(&Game::new(start.clone()), start.turn(), cx);
        } else {
            self.parts.games.open_fen(text, cx)?;
        }
        Ok(())
    }

    /// Of several links in a text, the last is the latest.
    fn open_sent(&mut self, text: &str) -> Result<(), Refused> {
        let cx = &mut self.cx;
        if self.parts.classroom.view(cx).is_for_the_teacher(text) {
            return self.parts.classroom.collect(text, cx);
        }
        let has_receipts = link::find(text).any(|found| found.kind == LinkKind::Receipt);
        let Some(found) = link::find(text).filter(|found| found.kind != LinkKind::Receipt).last() else {
            let texts = cx.texts();
            return Err(if has_receipts { texts.get(Msg::ChatReceipts) } else { texts.of(&LinkError::Damaged) });
        };
        if has_receipts {
            cx.tell(cx.texts().get(Msg::ChatReceipts));
        }
        if found.kind == LinkKind::Homework {
            let homework = Homework::read(&found).map_err(|error| cx.texts().of(&error))?;
            self.parts.classroom.receive(homework, cx);
            return Ok(());
        }
        let game_link = GameLink::read(&found).map_err(|error| cx.texts().of(&error))?;
        let address = text[..found.at].rsplit(char::is_whitespace).next().unwrap_or_default();
        self.parts.games.receive_link(&game_link, Site::within(address), cx)
    }
}
