//! One entry for each parser written here. `scripts/fuzz` drives them; the tests replay what it has found.

use crate::content::lesson;
use crate::content::puzzle::import::Rows;
use crate::i18n::Texts;
use crate::learner::{Day, Improvement, Language, LogEntry, Progress};
use crate::link::{self, Chat, GameLink, Homework, LinkKind, Receipt, Site};
use crate::notation::{Notation, Script, TextReader, fen, intent, pgn, read_move, rewrite_moves, write_move};
use crate::storage::Backup;

/// Panics if the parser does, or if what it read does not survive being written and read again.
pub fn parse(parser: &str, bytes: &[u8]) {
    thread_local!(static TEXTS: Texts = Texts::new(Language::English));
    let text = String::from_utf8_lossy(bytes);
    TEXTS.with(|texts| match parser {
        "position" => position_and_move(&text, texts),
        "pgn" => games(bytes, texts),
        "links" => links(bytes, texts),
        "puzzles" => puzzle_rows(bytes),
        _ => stored_files(bytes, &text, texts),
    });
}

fn games(bytes: &[u8], texts: &Texts) {
    for game in pgn::Reader::new(bytes) {
        match game {
            Ok(record) => {
                let written = pgn::write_standard(&record);
                let again: Vec<_> = pgn::Reader::new(written.as_bytes())
                    .map(|game| game.map(|reread| pgn::write_standard(&reread)))
                    .collect();
                assert_eq!(again, [Ok(written)]);
            }
            Err(error) => {
                texts.of(&error);
            }
        }
    }
}

fn puzzle_rows(bytes: &[u8]) {
    for row in Rows::new(TextReader::new(bytes, None)) {
        if row.is_err() {
            break;
        }
    }
}

/// As a lesson, as a backup and as a learner's log.
fn stored_files(bytes: &[u8], text: &str, texts: &Texts) {
    /// September 2039, in milliseconds.
    const NOW: i64 = 1 << 41;
    if let Err(faults) = lesson::read("", bytes, None) {
        for fault in &faults {
            texts.of(fault);
        }
    }
    if let Err(error) = Backup::read(bytes, 0) {
        texts.of(&error);
    }
    let progress = Progress::of(&LogEntry::read_all(text).entries, NOW);
    progress.points();
    for pass in progress.grades.passes() {
        texts.grade_card(pass, Improvement::up_to(pass, &progress, std::iter::empty()));
    }
    progress.mastery.review_plan(Day::of(NOW), 10);
}

/// A FEN, and on the next line a move.
fn position_and_move(text: &str, texts: &Texts) {
    rewrite_moves(text, Notation::Chinese, Script::Simplified);
    let (board, word) = text.split_once('\n').unwrap_or((text, ""));
    if let Ok(diagram) = fen::diagram(board)
        && let Ok(mv) = intent(&diagram, word)
        && let Err(refusal) = diagram.allows(mv)
    {
        texts.refusal(&diagram, mv, refusal);
    }
    let position = match fen::position(board) {
        Ok(position) => position,
        Err(error) => {
            texts.of(&error);
            return;
        }
    };
    assert_eq!(fen::position(&fen::write(&position)).map(|again| again.key()), Ok(position.key()));
    crate::rules::Game::new(position.clone()).status();
    if let Ok(mv) = read_move(&position, word) {
        assert_eq!(position.diagram().allows(mv), Ok(()));
        for notation in [Notation::Letters, Notation::Chinese, Notation::Coordinates] {
            assert_eq!(read_move(&position, &write_move(&position, mv, notation, Script::Simplified)), Ok(mv));
        }
    }
}

/// As a chat, and as what a word of each kind holds, since no fuzzer would get past the checksum.
fn links(bytes: &[u8], texts: &Texts) {
    let text = String::from_utf8_lossy(bytes);
    link::fragment(&text);
    Site::within(&text);
    if let Ok(chat) = Chat::read(&text) {
        for damaged in &chat.damaged {
            texts.of(damaged);
        }
    }
    let mut lines = Vec::new();
    for kind in [LinkKind::Game, LinkKind::Homework, LinkKind::Receipt] {
        if let Ok(word) = link::seal_bytes(kind, bytes) {
            lines.push(word);
        }
    }
    lines.push(text.into_owned());
    let find_again = |word: &str| link::find(word).next().unwrap();
    for found in link::find(&lines.join("\n")) {
        match found.kind {
            LinkKind::Game => {
                let Ok(game_link) = GameLink::read(&found) else { continue };
                let reread = GameLink::read(&find_again(&game_link.word().unwrap()));
                assert_eq!(reread.map(|reread| reread.moves), Ok(game_link.moves));
            }
            LinkKind::Homework => {
                let Ok(homework) = Homework::read(&found) else { continue };
                assert!(homework.items().iter().filter_map(link::Item::puzzle).all(|puzzle| puzzle.drill().is_some()));
                assert_eq!(Homework::read(&find_again(homework.word())), Ok(homework));
            }
            LinkKind::Receipt => {
                let Ok(receipt) = Receipt::read(&found) else { continue };
                let reread = Receipt::read(&find_again(&receipt.word().unwrap()));
                assert_eq!(reread.map(|reread| reread.marks), Ok(receipt.marks));
            }
        }
    }
}
