//! Records as sites, programs and chats really write them.

use super::broken::BrokenGame;
use super::error::GameErrorCause;
use super::reader::Reader;
use super::write::write_standard;
use crate::notation::{Record, decode, fen, is_unprintable};
use crate::rules::Outcome;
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
fn a_game_is_read_as_chinese_books_print_it() {
    for moves in [
        "1.e4 d5 2.ed e5 3.de e.P. 象×e6",
        "1.e4 d5 2.ed5: e5 3.de6 E.P.! Be6:",
        "1.e4 d5 2.e:d+= e5 3.d×e e.p.+ 象e6:=",
        "1. 兵e2->e4 兵d7→d5\n2. 兵e4×d5\n兵e7→e5\n3. 兵d5∶e6e.P.\n象c8×e6：",
        "1. e4 d5 2. ed e5 3. de Le6:",
    ] {
        assert_eq!(played(moves), "e2e4 d7d5 e4d5 e7e5 d5e6 c8e6 *", "{moves}");
    }
    assert_eq!(records("1.e4 d5 2.ed+=")[0].node(3).glyphs[..], [14]);
    for mate in ["后h4× 0-1", "後d8—h4×0∶1", "Qh4++ 0：1", "Qh4#0:1"] {
        assert_eq!(played(&format!("1.g4 e6 2.f4 {mate}")), "g2g4 e7e6 f2f4 d8h4 0-1", "{mate}");
    }
}

#[test]
fn a_result_may_be_written_as_a_score() {
    for (result, spellings) in [
        ("1-0", "1∶0|1:0|1：0|１︰０|1─0|1比0|1∶0。|1 ∶ 0|1 - 0|（1∶0）|1∶0白胜"),
        ("0-1", "0∶1|0：1|0 : 1"),
        ("1/2-1/2", "½∶½|½：½|1/2∶1/2|0.5:0.5|½ ∶ ½"),
    ] {
        for spelling in spellings.split('|') {
            assert_eq!(played(&format!("1. Nf3 d5 {spelling}\n")), format!("g1f3 d7d5 {result}"), "{spelling}");
            assert_eq!(played(&format!("1. 马f3 d5\n{spelling}")), format!("g1f3 d7d5 {result}"), "{spelling}");
        }
    }
    assert_eq!(played("[Result \"½∶½\"] 1. e4"), "e2e4 1/2-1/2");
}

#[test]
fn a_books_capture_may_open_a_set_up_game_and_is_otherwise_prose() {
    let fen = "4k3/8/4p3/3p4/4P3/8/8/4K3 w - - 0 23";
    for moves in ["23. ed ed", "ed ed", "1. ed5: ed5:", "Final de peones, 3 de mayo\n1. ed ed"] {
        assert_eq!(played(&format!("{fen}\n{moves}")), "e4d5 e6d5 *", "{moves}");
    }
    assert_eq!(records(&format!("[FEN \"{fen}\"] 23. ed\n[Event \"Next\"] 1. e4")).len(), 2);
    assert!(matches!(cause(format!("{fen}\n23. ed Kd9")), GameErrorCause::Move { .. }));
    for title in ["de Groot, 2 de mayo", "B1: Sicilian", "Ed"] {
        assert_eq!(played(&format!("{title}\n1. e4 c5")), "e2e4 c7c5 *", "{title}");
    }
}

#[test]
fn a_mistyped_move_in_chinese_is_not_taken_for_a_remark() {
    for word in ["王e9", "马b8→c9", "象c8×g44"] {
        assert!(matches!(cause(format!("1. 马f3\n{word}")), GameErrorCause::Move { .. }), "{word}");
    }
    for remark in ["王翼出子", "马f3-d4-b5 是常见的路线"] {
        assert_eq!(records(&format!("1. 马f3\n{remark}\nd5"))[0].node(1).comment, remark);
    }
}

fn broken(text: &str) -> Option<Box<BrokenGame>> {
    Reader::new(text.as_bytes()).next().unwrap().unwrap_err().broken
}

fn written_moves(text: &str) -> String {
    let game = broken(text).unwrap_or_else(|| panic!("{text} is not kept"));
    game.moves.iter().map(|written| written.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_with_a_bad_move_is_kept_as_it_was_written() {
    let game = broken(
        "[White \"甲\"] [Result \"*\"]\n{Club} 1. e4! {sharp} (1. d4 {calm} (1. c4) d5 0-1) e5 $2\n\
         2. Nf4?! {smudged} {twice} Nc6 ({only words}) 3. Bb5 (3. Bc9 1-0) 1/2-1/2",
    )
    .unwrap();
    let moves: Vec<(&str, &str)> = game.moves.iter().map(|mv| (mv.text.as_str(), mv.comment.as_str())).collect();
    assert_eq!(moves, [("e4", "Club sharp"), ("e5", ""), ("Nf4", "smudged twice"), ("Nc6", "only words"), ("Bb5", "")]);
    assert_eq!(game.tags, [("White".into(), "甲".into()), ("Result".into(), "*".into())]);
    assert_eq!(game.fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert_eq!(game.result, Some(Outcome::Draw));
    assert!(game.has_variations);

    let ambiguous =
        broken("[Result \"1/2-1/2\"] [FEN \"1n2k3/8/5n2/8/8/8/8/R3K3\"] 1... Ke7 2. Ra2 Nd7 ({?})").unwrap();
    assert_eq!(ambiguous.fen, "1n2k3/8/5n2/8/8/8/8/R3K3 b - - 0 1");
    assert_eq!(ambiguous.result, Some(Outcome::Draw));
    assert!(!ambiguous.has_variations);
}

#[test]
fn a_kept_games_moves_are_in_letters_that_read_move_knows() {
    assert_eq!(written_moves("1. Sf3 d5 2. e3 Lg5 3. Le2 Dd7"), "Nf3 d5 e3 Bg5 Be2 Qd7");
    assert_eq!(written_moves("1.e4 d6 2.ed e.P. 后×d5 3.Nc3 Sf6"), "e4 d6 ed 后xd5 Nc3 Sf6");
    assert_eq!(written_moves("1. e5 e5 2. Nf3 oops 3. Bb5"), "e5 e5 Nf3 oops Bb5");
    assert_eq!(broken("1. e4 c4 2. Cf3 e5 3. Cxe5"), None);
}

#[test]
fn a_game_is_kept_only_if_changing_its_main_line_can_mend_it() {
    for text in [
        "1. e4 (1. d4 d4) e5",
        "1. 炮二平五 马8进6 2. 马二进三",
        "1. h2e2 h9g7 2. b0c3 i9h9",
        "[Event \"Notes\"] bring a board and e4",
        "[Event \"Notes\"] e5",
        "1. e4 e5 2. Cf3",
        "1. e4 e4 (1... e5 2. Nf3",
        "1. e4 e4 ) 2. Nf3",
        "1. e4 e4 {2. Nf3",
        "[FEN \"nrkbbqrn/8/8/8/8/8/8/NRK3RN w KQkq\"] 1. Nb3 O-O",
        &"e4 ".repeat(20_001),
    ] {
        assert_eq!(broken(text), None, "{text:.40}");
    }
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
