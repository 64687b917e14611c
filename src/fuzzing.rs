//! One entry for each parser written here. `scripts/fuzz` drives them; the tests replay what it has found.

use crate::content::lesson;
use crate::content::puzzle::import::Rows;
use crate::i18n::Texts;
use crate::learner::{Day, Entry, Language, Progress};
use crate::link::{self, Chat, Homework, Kind, Letter, Receipt, Site};
use crate::notation::{Notation, Script, TextReader, fen, intent, pgn, read_move, write_move};
use crate::storage::Backup;

/// Panics if the parser does, or if what it read does not survive being written and read again.
pub fn parse(parser: &str, bytes: &[u8]) {
    thread_local!(static TEXTS: Texts = Texts::new(Language::English));
    let text = String::from_utf8_lossy(bytes);
    TEXTS.with(|texts| match parser {
        "position" => position_and_move(&text, texts),
        "pgn" => pgn::Reader::new(bytes).for_each(|game| match game {
            Ok(record) => {
                let written = pgn::write_standard(&record);
                let again: Vec<_> =
                    pgn::Reader::new(written.as_bytes()).map(|game| game.map(|it| pgn::write_standard(&it))).collect();
                assert_eq!(again, [Ok(written)]);
            }
            Err(error) => _ = texts.of(&error),
        }),
        "links" => links(bytes, texts),
        "puzzles" => {
            Rows::new(TextReader::new(bytes, None)).take_while(Result::is_ok).for_each(drop);
        }
        _ => {
            lesson::read("", bytes).err().iter().flatten().for_each(|fault| _ = texts.of(fault));
            if let Err(error) = Backup::read(bytes, 0) {
                texts.of(&error);
            }
            let progress = Progress::of(&Entry::read_all(&text).entries, 1 << 41);
            let _ = (progress.points(), progress.mastery.review_plan(Day::of(1 << 41), 10));
        }
    });
}

/// A FEN, and on the next line a move.
fn position_and_move(text: &str, texts: &Texts) {
    let (board, word) = text.split_once('\n').unwrap_or((text, ""));
    if let Ok((diagram, Ok(mv))) = fen::diagram(board).map(|diagram| (diagram.clone(), intent(&diagram, word))) {
        diagram.allows(mv).err().into_iter().for_each(|refusal| _ = texts.refusal(&diagram, mv, refusal));
    }
    let Ok(position) = fen::position(board).map_err(|error| texts.of(&error)) else { return };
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
    let _ = (link::fragment(&text), Site::within(&text));
    Chat::read(&text).iter().flat_map(|chat| &chat.spoilt).for_each(|spoilt| _ = texts.of(spoilt));
    let sealed = [Kind::Game, Kind::Homework, Kind::Receipt].into_iter().flat_map(|kind| link::seal_bytes(kind, bytes));
    for found in link::find(&sealed.chain([text.into_owned()]).collect::<Vec<_>>().join("\n")) {
        let again = |word: &str| link::find(word).next().unwrap();
        match found.kind {
            Kind::Game => {
                if let Ok(letter) = Letter::read(&found) {
                    assert_eq!(Letter::read(&again(&letter.word().unwrap())).map(|it| it.moves), Ok(letter.moves));
                }
            }
            Kind::Homework => {
                if let Ok(homework) = Homework::read(&found) {
                    assert!(
                        homework.items().iter().filter_map(link::Item::puzzle).all(|puzzle| puzzle.drill().is_some())
                    );
                    assert_eq!(Homework::read(&again(homework.word())), Ok(homework));
                }
            }
            Kind::Receipt => {
                if let Ok(receipt) = Receipt::read(&found) {
                    assert_eq!(Receipt::read(&again(&receipt.word().unwrap())).map(|it| it.marks), Ok(receipt.marks));
                }
            }
        }
    }
}
