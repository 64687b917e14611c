//! Moves, positions and games as they are written and read back.

use super::pgn::{GameError, GameErrorCause, Reader};
use super::*;
use crate::rules::{Position, Rules};
use crate::testing::{position, random_game, seeded};
use proptest::prelude::*;

const SAMPLE: &str = include_str!("../../tests/samples/games.pgn");

fn read(bytes: &[u8]) -> Vec<Result<String, GameError>> {
    Reader::new(bytes).map(|game| game.map(|record| pgn::write_standard(&record))).collect()
}

fn causes(text: &str) -> Vec<Option<GameErrorCause>> {
    read(text.as_bytes()).into_iter().map(|game| game.err().map(|error| error.cause)).collect()
}

/// The tree in an order that does not depend on how it was built.
fn outline(record: &Record, id: NodeId) -> String {
    let node = record.node(id);
    let children: Vec<String> = node.children.iter().map(|&child| outline(record, child)).collect();
    format!("{:?}[{}]", (node.mv, &node.lead, &node.comment, &node.glyphs), children.concat())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_game_written_and_read_again_is_the_same_game(
        seed: u64,
        xiangqi: bool,
        texts in prop::collection::vec(r#"([{}()\[\]"\\;%&#$ \n\r\t｝“”开開後]|&#125;|\n\[Event "|\]\n|1-0|\PC){0,12}"#, 6),
    ) {
        let game = random_game(if xiangqi { Rules::Xiangqi } else { Rules::Fide }, seed, 120);
        let mut record = Record::new(Position::start(game.rules()));
        let mut node = Record::ROOT;
        let mut random = fastrand::Rng::with_seed(seed);
        for (position, mv) in game.plies() {
            let parent = node;
            node = record.add(parent, mv);
            if random.u8(..8) == 0 {
                let aside = record.add(parent, random.choice(position.moves()).unwrap());
                record.node_mut(aside).lead.clone_from(&texts[random.usize(..6)]);
                record.node_mut(node).comment.clone_from(&texts[random.usize(..6)]);
                record.node_mut(node).glyphs.push(random.u8(..));
            }
        }
        record.node_mut(Record::ROOT).comment.clone_from(&texts[0]);
        let names = ["Event", "Black", "Annotator"];
        for (name, text) in names.iter().zip(&texts[1..]) {
            record.set_tag(name, text.clone());
        }
        for notation in [Notation::Letters, Notation::Figures, Notation::Chinese, Notation::Coordinates] {
            for script in [Script::Simplified, Script::Traditional] {
                let written = pgn::write(&record, notation, script);
                let again: Vec<Record> = Reader::new(written.as_bytes()).collect::<Result<_, _>>().unwrap();
                prop_assert_eq!(again.len(), 1);
                prop_assert_eq!(outline(&again[0], Record::ROOT), outline(&record, Record::ROOT));
                prop_assert_eq!(names.map(|name| again[0].tag(name)), names.map(|name| record.tag(name)));
            }
        }
    }
}

#[test]
fn crowded_files_of_soldiers_are_written_so_that_they_read_back() {
    for text in [
        "4k4/2P6/2P6/2P6/2P6/9/9/9/9/3K5 w",
        "4k4/9/2P3P2/2P3P2/2P6/9/9/9/9/3K5 w",
        "5k3/9/9/9/9/1p2p4/1p2p4/1p7/9/3K5 b",
    ] {
        let start = position(text);
        for mv in start.moves() {
            for notation in [Notation::Chinese, Notation::Letters] {
                assert_eq!(read_move(&start, &write_move(&start, mv, notation, Script::Simplified)), Ok(mv));
            }
        }
    }
}

#[test]
fn every_spelling_of_a_move_is_the_same_move() {
    let start = position("r3k3/1P6/8/3pP3/8/8/8/2BQK1NR w Kq d6");
    for (uci, spellings) in [
        ("g1f3", "Nf3 ♘f3 马f3 馬ｆ３ 騎士f3 Ng1-f3 nf3 G1F3 Nf3!?"),
        ("d1d4", "Qd4 士d4 后d4 皇后d4"),
        ("c1f4", "Bf4 相f4 象f4 主教f4"),
        ("e5d6", "exd6 e×d6 exd6e.p. ed6 兵exd6"),
        ("b7a8q", "bxa8=Q+ bxa8Q ba8q bxa8=后"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(read_move(&start, spelling).map(|mv| mv.name(Rules::Fide)).as_deref(), Ok(uci), "{spelling}");
        }
    }
    assert_eq!(intent(&start.diagram(), "bf4"), read_move(&start, "Bf4"));
    assert!(read_move(&start, "bf4").is_err());
}

/// What the text is read as, which must be the same whether it is typed or recorded.
fn uci_of(fen: &str, text: &str) -> Result<String, MoveError> {
    let start = position(fen);
    let read = read_move(&start, text);
    assert_eq!(intent(&start.diagram(), text), read, "{text}");
    read.map(|mv| mv.name(Rules::Fide))
}

#[test]
fn a_move_is_read_as_chinese_books_write_it() {
    let fen = "r3k3/1P6/8/3pP3/8/8/8/1NBQK2R w Kq d6";
    for (uci, spellings) in [
        ("b1c3", "马b1-c3 馬b1—c3 马b1——c3 马b1->c3 Nb1→c3 b1⟶c3 马ｂ１－＞ｃ３ 马b1─c3 马b1一c3 马b1～c3 马c3++"),
        ("d1d5", "后×d5 後:d5 后：d5 后∶d5 Q✕d5 后d1×d5 后d1:d5 后d5: Qd5∶ 后d5:+ 后d5+: 后d5× 后×d5×!"),
        ("e5d6", "ed Ed e×d e:d ed: ed+ 兵ed ed6 ed6: exd6e.P. exd6E.P. ede.p. e5:d6e.p.+"),
        ("b7a8q", "baQ ba=Q ba后 b×a=后+ ba=q ba8后: ba8:后 兵b7×a8=后×"),
        ("e1g1", "0—0 0─0 0一0 0-0× 王e1→g1"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(uci_of(fen, spelling).as_deref(), Ok(uci), "{spelling}");
        }
    }
    for text in ["ee", "eg", "马ed", "e5d", "fen", "FEN", "→f3", "马→f3", "×", "ed×f"] {
        assert_eq!(uci_of(fen, text), Err(MoveError::Unknown), "{text}");
    }
}

#[test]
fn two_files_name_a_pawns_capture_only_if_one_is_legal() {
    let ambiguous = Err(MoveError::Ambiguous(Rules::Fide));
    assert_eq!(uci_of("4k3/8/2p5/1P6/2p5/1P6/8/4K3 w", "bc"), ambiguous);
    assert_eq!(uci_of("4k3/8/8/1Pp5/2p5/1P6/8/4K3 w - c6", "bc"), ambiguous);
    assert_eq!(uci_of("4k3/8/8/1P6/2p5/1P6/8/4K3 w", "bc").as_deref(), Ok("b3c4"));
    assert_eq!(uci_of("4k3/8/2p5/1P6/2p5/1P6/8/4K3 b", "cb"), ambiguous);
    // The pawn on b3 is pinned.
    assert_eq!(uci_of("4k3/8/2p5/1P6/2p5/rP2K3/8/8 w", "bc").as_deref(), Ok("b5c6"));
    assert_eq!(uci_of("4k3/8/8/8/2p5/8/8/4KB2 w", "bc"), Err(MoveError::NoSuchMove));

    let pawn_and_bishop = "4k3/8/8/8/2p5/1P6/8/4KB2 w";
    for (text, uci) in [("bc", "b3c4"), ("bc4", "b3c4"), ("bc4:", "b3c4"), ("Bc4:", "f1c4")] {
        assert_eq!(uci_of(pawn_and_bishop, text).as_deref(), Ok(uci), "{text}");
    }
    assert!(matches!(read_move(&Position::start(Rules::Fide), "ed"), Err(MoveError::Illegal(..))));
}

#[test]
fn an_untidy_file_gives_what_a_clean_one_does() {
    let clean = read(SAMPLE.as_bytes());
    assert!(clean.len() == 3 && clean.iter().all(Result::is_ok));
    let wide = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        mark.encode_utf16().chain(SAMPLE.encode_utf16()).flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants = [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")).into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.replace('\n', "\n\n\n").into_bytes(),
        SAMPLE.replace('\n', "").into_bytes(),
        format!("My games (from b4 the break), 1. of 2\n[Club]\n{SAMPLE}\nThe end.").into_bytes(),
        SAMPLE.replace(". ", ".\u{a0}").replace("O-O", "0–0").into_bytes(),
        encoding_rs::GB18030.encode(SAMPLE).0.into_owned(),
        wide(u16::to_le_bytes, "\u{feff}"),
        wide(u16::to_be_bytes, "\u{feff}"),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(read(variant), clean, "variant {index}");
    }
    let unmarked = wide(u16::to_be_bytes, "");
    assert!(read(&unmarked).iter().all(|game| game.as_ref().is_err_and(|error| error.encoding.is_some())));
    assert_eq!(Reader::decoding(&unmarked[..], Some(encoding_rs::UTF_16BE)).flatten().count(), 3);
}

#[test]
fn legacy_encodings_are_detected_even_late_in_a_file() {
    use encoding_rs::{BIG5, GBK, WINDOWS_1252};
    for (encoding, text) in
        [(BIG5, "{開局} 1. 炮二平五 馬８進７"), (GBK, "[Red \"王天一\"]"), (WINDOWS_1252, "[White \"Hübner\"]")]
    {
        let text = " ".repeat(200_000) + text;
        assert_eq!(decode(&encoding.encode(&text).0).trim(), text.trim());
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_still_load() {
    let games = read(SAMPLE.replace("Kd7", "Kd9").as_bytes());
    assert!(games[0].is_ok() && games[2].is_ok());
    assert!(
        matches!(&games[1], Err(GameError { game: 2, line: 12, cause: GameErrorCause::Move { label, .. }, .. }) if label == "2... Kd9")
    );
    assert_eq!(causes(&SAMPLE.replace("sound}", "sound")), [Some(GameErrorCause::UnclosedComment), None, None]);
    assert_eq!(causes("1. e4 e5 1-0 2. Nf3"), [None, Some(GameErrorCause::LateStart(2))]);
    assert_eq!(causes("1. e4 (1. d4"), [Some(GameErrorCause::UnclosedVariation)]);
    assert_eq!(causes("1. e4 e5\n\n1. d4 d5"), [None, None]);
    assert_eq!(causes("[Variant \"Atomic\"] 1. e4"), [Some(GameErrorCause::Variant("Atomic".into()))]);
    assert_eq!(causes("XQ\u{12}\0\0"), [Some(GameErrorCause::Format("XQF"))]);
    assert_eq!(causes("[DhtmlXQ]\n"), [Some(GameErrorCause::Format("DhtmlXQ"))]);
    assert_eq!(causes("nothing here"), [Some(GameErrorCause::NoGame)]);
}

#[test]
fn input_past_a_limit_is_refused_by_name_and_the_next_game_loads() {
    for (moves, limit) in [
        (format!("1. e4 {{{}}}", "x ".repeat(1_100_000)), Limit::GameSize),
        (format!("1. e4 {}", "$1 ".repeat(800_000)), Limit::GameSize),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5_001), Limit::GamePlies),
        (format!("1. e4 {}{}", "(1. d4 ".repeat(201), ")".repeat(201)), Limit::Nesting),
        ("e".repeat(2_000), Limit::Move),
    ] {
        assert_eq!(
            causes(&format!("[Event \"a\"]\n{moves} *\n[Event \"b\"]\n1. e4 *")),
            [Some(GameErrorCause::Limit(limit)), None]
        );
    }
    assert_eq!(causes(&"Nf3 Nf6 Ng1 Ng8 ".repeat(5_000)), [None]);
    assert_eq!(fen::position(&" ".repeat(1025)).unwrap_err(), FenError::Limit(Limit::Fen));
}

#[test]
fn what_fuzzing_has_found_stays_fixed() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/found")).unwrap().flatten() {
        crate::fuzzing::parse(
            file.file_name().to_str().unwrap().split('-').next().unwrap(),
            &std::fs::read(file.path()).unwrap(),
        );
    }
}
