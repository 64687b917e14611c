//! Records as sites, programs and chats really write them.

use super::error::GameErrorCause;
use super::reader::Reader;
use super::write::write_standard;
use crate::notation::{Record, decode, drawings, fen, is_unprintable};
use crate::rules::{Outcome, Rules};
use encoding_rs::{BIG5, GBK, WINDOWS_1251, WINDOWS_1252};

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// The main line and the result of a text's only game.
fn played(text: &str) -> String {
    let [record] = &records(text)[..] else { panic!("{text} is not one game") };
    let game = record.game_at(record.main_end());
    game.moves().iter().map(|mv| mv.name(game.rules()) + " ").collect::<String>() + Outcome::token(record.result)
}

fn cause(bytes: impl AsRef<[u8]>) -> GameErrorCause {
    Reader::new(bytes.as_ref()).next().unwrap().unwrap_err().cause
}

#[test]
fn xiangqi_text_is_read_with_its_headers_remarks_and_result() {
    for (text, result) in [
        (
            "标题: 甲 胜 乙\n红方: 甲\n结果: 红胜\n浏览次数: 3\n【主变: 红胜】\n　1.　相三进五　炮８平６\n　2.　马二进三\n \n棋谱由 http://a.example/ 生成",
            "1-0",
        ),
        (
            "1. 相三进五（飞相局） 炮８平６\n黑方以士角炮应战，若改走炮８平５另有变化。\n2. 马二进三\n红方超时，黑胜。",
            "0-1",
        ),
        ("1. 相三進五 砲８平６ 2. 傌二進三 （雙方言和）", "1/2-1/2"),
        ("FORMAT  WXF\nRED     a ; 900 ;;\nRESULT  0-1\nSTART{\n 1. E3+5 c8.6   2. H2+3 }END\n", "0-1"),
        ("1. T3.5 P8-6 2. M2.3", "*"),
        ("[Variant \"xiangqi\"]\n1. Ege3 Chf8 2. Hg3 *", "*"),
        ("1. Ege2 Chf7 2. Hg2", "*"),
    ] {
        assert_eq!(played(text), format!("g0e2 h7f7 h0g2 {result}"), "{text}");
    }
    let record = &records("红方：甲\n1. 相三进五\n稳健的开局\n炮８平６")[0];
    assert_eq!(record.tag("Red"), Some("甲"));
    assert_eq!(record.node(1).comment, "稳健的开局");
    assert!(matches!(cause("1. 相三进五\n炮８平午"), GameErrorCause::Move { .. }));
}

#[test]
fn a_position_is_taken_from_a_line_of_its_own_and_either_side_may_begin() {
    let board = "4k4/9/9/9/9/9/9/9/9/1R1K5";
    for text in [
        format!("标题：单车\nFEN ：{board} w - - 0 1\n\n1. 车八进八 将５平６"),
        format!("FEN:{board} w\n车八进八\n将５平６"),
        format!("position fen {board} w - - 0 1 moves b0b8 e9f9"),
        format!("[FEN \"{board}\"]\n1. 车八进八 将５平６"),
    ] {
        assert_eq!(played(&text), "b0b8 e9f9 *", "{text}");
    }
    assert_eq!(played(&format!("[FEN \"{board}\"]\n1. 将５进１ 2. 车八进七")), "e9e8 b0b7 *");
    assert_eq!(played("4k3/8/8/8/8/8/4P3/4K3 w - - e4 Kd7"), "e2e4 e8d7 *");
    let other = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    for text in
        [format!("[No \"1\"]\n[FEN \"{board}\"]\n\n[No \"2\"]\n[FEN \"{other}\"]"), format!("{board} w\n{other}\n")]
    {
        let starts: Vec<String> = records(&text).iter().map(|record| fen::write(&record.start)).collect();
        assert_eq!(starts, [format!("{board} w - - 0 1"), other.to_owned()]);
    }
}

#[test]
fn another_languages_letters_are_read_where_they_are_certain_and_otherwise_named() {
    assert_eq!(played("1. Sf3 d5 2. e3 Lg4 3. Le2 Dd7 4. Tg1"), "g1f3 d7d5 e2e3 c8g4 f1e2 d8d7 h1g1 *");
    assert_eq!(played("[FEN \"7k/1P6/8/8/8/8/8/K7 w\"] 1. b8=S"), "b7b8n *");
    assert_eq!(played("1. d4 c5 2. Nf3\nCxd4"), "d2d4 c7c5 g1f3 c5d4 *");
    assert_eq!(played("1. E4 E5 2. NF3"), "e2e4 e7e5 g1f3 *");
    for (text, label) in [
        ("1. d4 Cf6 2. Ff4", "1... Cf6"),
        ("1. Hf3 d5", "1. Hf3"),
        ("1. e4 e5 2. Кf3", "2. Кf3"),
        ("[FEN \"7k/8/8/3p4/2P2N2/8/8/K7 w\"] 1. Cxd5", "1. Cxd5"),
    ] {
        assert_eq!(cause(text), GameErrorCause::Letters(label.into()));
    }
}

#[test]
fn marks_fences_and_loose_tags_change_no_move() {
    for text in [
        "1. Nf3 N Nf6 D 2. g3+/= *",
        "1.Nf3= Nf6=+ 2.g3+- $10*",
        "```pgn\n1. Nf3 Nf6 2. g3 *\n```",
        "`1. Nf3 Nf6 2. g3`",
        "[Event Spring open]\n[Annotator A]\n[Variant 西洋棋]\n1. Nf3 Nf6 2. g3",
        "0. Nf3 Nf6 1. g3",
        "1. Nf3 Nf6 2. g3 (2... g6 3. Bg2) *",
    ] {
        assert_eq!(played(text), "g1f3 g8f6 g2g3 *", "{text}");
    }
    let moves = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";
    assert!(played(&format!("{moves} 0-0")).ends_with("e1g1 *"));
    assert!(played(&format!("[Result \"0-0\"] {moves} 0-0")).ends_with("f8g7 *"));
    assert!(played(&format!("{moves} 4. O-O O-O 0-0")).ends_with("e1g1 e8g8 *"));
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_eq!(cause("<?xml version=\"1.0\"?>\n<ChineseChessRecord>"), GameErrorCause::Format("CCBridge CBF"));
    assert_eq!(cause([&b"CCBridge Record\0"[..], &b"a\0".repeat(99)].concat()), GameErrorCause::Format("CCBridge CBR"));
    assert_eq!(cause(b"CCBridgeLibrary\0\0\0"), GameErrorCause::Format("CCBridge CBL"));
    for start in ["nrkbbqrn/8/8/8/8/8/8/NRK3RN w KQkq", "nrkbbqrn/8/8/8/8/8/8/NRK3RN w GBgb"] {
        assert_eq!(cause(format!("[FEN \"{start}\"] 1. O-O")), GameErrorCause::Variant("Chess960".into()));
    }
}

#[test]
fn an_encoding_is_detected_named_in_a_refusal_and_can_be_chosen() {
    for (encoding, text) in [
        (WINDOWS_1252, "[White \"Conceição\"]"),
        (WINDOWS_1251, "[White \"Пушкин Александр\"]"),
        (GBK, "1. 炮二平五 马８进７ 2. 马二进三 车９平８"),
        (BIG5, "1. 炮二平五 馬８進７ 2. 馬二進三 車９平８"),
    ] {
        assert_eq!(decode(&encoding.encode(text).0), text);
    }
    let bytes = BIG5.encode("1. 馬f3").0;
    assert_eq!(Reader::decoding(&bytes[..], Some(GBK)).next().unwrap().unwrap_err().encoding, Some("GBK"));
    assert!(Reader::decoding(&bytes[..], Some(BIG5)).next().unwrap().is_ok());
}

#[test]
fn what_is_written_has_short_lines_and_no_control_character_and_reads_back_whole() {
    assert!(write_standard(&records("1. 炮二平五 马８进７")[0]).contains("1. H2-E2 H9-G7"));
    let drawn = format!("{} [%cal Ga1a2, Gb1b2] ", "a".repeat(205));
    for piece in ["word ", "好棋，", "x", "{}", "好 棋", "\u{202e}\u{9b}\u{1b}[2J ", &drawn] {
        let text = piece.repeat(300) + ".";
        let mut record = records("1. e4").remove(0);
        record.node_mut(1).comment.clone_from(&text);
        record.set_tag("Event", text.clone());
        let written = write_standard(&record);
        assert!(written.lines().all(|line| line.len() <= 255 && !line.contains(is_unprintable)));
        let again = &records(&written)[0];
        assert_eq!(again.tag("Event"), Some(text.as_str()));
        assert_eq!(again.node(1).comment, text);
    }
}

#[test]
fn drawings_go_into_a_comment_and_come_out_of_it() {
    let (drawn, words) = drawings::read("Good [%csl Re4][%cal Gg1f3, Bd1h5] [%clk 0:01:00]", Rules::Fide);
    assert_eq!(drawn.len(), 3);
    assert_eq!(words, "Good  [%clk 0:01:00]");
    assert_eq!(drawings::add("[%cal Rg1f3]", &drawn, Rules::Fide), "[%cal Rg1f3] [%csl Ge4] [%cal Gd1h5]");
}
