//! Links and receipts as they are written, damaged by chats, and read back.

use super::*;
use crate::content::puzzle::{Puzzle, PuzzleGoal, bank};
use crate::notation::{Limit, fen};
use crate::rules::{Rules, Side};
use crate::testing::{position, random_game};

fn game_link(seed: u64, plies: usize) -> GameLink {
    let game = random_game(Rules::Fide, seed, plies);
    let names = ["王小明".to_owned(), "Zoë".to_owned()];
    GameLink {
        id: seed,
        names,
        sender: !game.position().turn(),
        says: LinkAction::Nothing,
        moves: game.moves().to_vec(),
    }
}

fn read_game_link(text: &str) -> Option<Result<GameLink, LinkError>> {
    find(text).next().map(|found| GameLink::read(&found))
}

fn receipt(pupil: u32, name: &str, serial: u32, stars: [u8; 2]) -> Receipt {
    let marks = stars.map(|stars| ItemResult { stars, stumbled: stars < 3 }).into();
    Receipt { homework: 7, title: "第三周".into(), pupil, aliases: Vec::new(), name: name.into(), serial, marks }
}

#[test]
fn any_game_comes_back_from_its_word() {
    for seed in 0..40 {
        let game_link = game_link(seed, seed as usize * 7);
        assert_eq!(read_game_link(&game_link.word().unwrap()), Some(Ok(game_link)));
    }
}

#[test]
fn any_position_comes_back_from_its_bytes() {
    for (seed, rules) in (0..30).flat_map(|seed| [(seed, Rules::Fide), (seed, Rules::Xiangqi)]) {
        for (position, _) in random_game(rules, seed, 80).plies() {
            assert_eq!(
                packing::PackedPosition::of(position).unpack().map(|unpacked| unpacked.key()),
                Ok(position.key())
            );
        }
    }
}

#[test]
fn a_link_survives_what_chat_apps_do_to_it() {
    let game_link = game_link(3, 30);
    let word = game_link.word().unwrap();
    let (front, back) = word.split_at(40);
    let wide: String = word.chars().skip(4).flat_map(|c| char::from_u32(c as u32 + 0xFEE0)).collect();
    for text in [
        format!("https://a.example/x/?from=singlemessage&isappinstalled=0#play={word}"),
        format!("https://a.example/x/#play={word}?from=timeline"),
        format!("该你了：https://a.example/#play={word}。快点！"),
        format!("(<https://a.example/#play={word}>)."),
        format!("https://r.example/?u=https%3A%2F%2Fa.example%2F%23play%3D{word}&h=AT0"),
        format!("#play={word}THANKS2"),
        format!("#play={front}\r\n  {back}"),
        format!("#play={front}\u{200b}{back}"),
        format!("XHG1{wide}"),
        word.to_lowercase(),
    ] {
        assert_eq!(read_game_link(&text), Some(Ok(game_link.clone())), "{text}");
    }
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    let word = game_link(5, 20).word().unwrap();
    for at in 4..word.len() {
        assert_eq!(read_game_link(&word[..at]), Some(Err(LinkError::Damaged)));
        for other in ["A", "7", "0", ""].into_iter().filter(|&other| other != &word[at..=at]) {
            assert_eq!(read_game_link(&[&word[..at], other, &word[at + 1..]].concat()), Some(Err(LinkError::Damaged)));
        }
    }
    assert_eq!(read_game_link(&word.replacen("XHG1", "XHG2", 1)), Some(Err(LinkError::Newer)));
    assert_eq!(read_game_link(&word.replacen("XHG1", "XHH1", 1)), Some(Err(LinkError::Damaged)));
}

#[test]
fn a_game_link_cannot_say_what_the_game_does_not_allow() {
    let game_link = game_link(1, 9);
    for forged in [
        GameLink { sender: !game_link.sender, ..game_link.clone() },
        GameLink { says: LinkAction::ClaimsDraw, ..game_link },
    ] {
        assert_eq!(read_game_link(&forged.word().unwrap()), Some(Err(LinkError::Damaged)));
    }
}

#[test]
fn four_full_boards_under_the_longest_title_make_a_link_under_600_characters() {
    let crowded = |aim: PuzzleGoal| {
        let mut puzzles: Vec<&Puzzle> =
            bank().iter().filter(|puzzle| puzzle.aim == aim && puzzle.length() > 1).collect();
        puzzles.sort_by_key(|puzzle| std::cmp::Reverse(puzzle.piece_count()));
        puzzles
            .into_iter()
            .take(2)
            .map(|puzzle| Puzzle { id: format!("lichess-{}", &puzzle.id[puzzle.id.len() - 5..]), ..puzzle.clone() })
    };
    let puzzles: Vec<Puzzle> = crowded(PuzzleGoal::Mate).chain(crowded(PuzzleGoal::Win)).collect();
    let homework = Homework::new(&"题".repeat(40), &puzzles.iter().map(Item::of).collect::<Vec<_>>()).unwrap();
    let link = Site::within("https://a-chess-club.github.io/xinghua/").unwrap().link_to(&homework);
    assert!(link.len() < 600, "{}", link.len());
    let read = Homework::read(&find(&link).next().unwrap()).unwrap();
    assert_eq!(read.id(), homework.id());
    for (item, puzzle) in read.items().iter().zip(&puzzles) {
        let carried = item.puzzle().unwrap();
        assert_eq!(carried.id, puzzle.id);
        assert_eq!(fen::position(&carried.fen).unwrap().key(), fen::position(&puzzle.fen).unwrap().key());
        assert_eq!(carried.aim, puzzle.aim);
        assert_eq!(carried.line, puzzle.line);
        assert_eq!(carried.also, puzzle.also);
        assert_eq!(carried.difficulty, puzzle.difficulty);
    }
}

#[test]
fn homework_past_a_limit_or_with_a_false_mate_is_refused() {
    let lesson = |number: usize| Item::Lesson(number.to_string());
    assert_eq!(Homework::new(&"题".repeat(41), &[lesson(0)]), Err(Limit::Title));
    assert_eq!(Homework::new("a", &(0..101).map(lesson).collect::<Vec<_>>()), Err(Limit::Items));
    let false_mate = Puzzle {
        fen: fen::write(&position("6k1/5ppp/8/8/8/8/1R6/6K1 w")),
        line: vec!["b2b7".into()],
        ..Puzzle::default()
    };
    for item in [Item::of(&false_mate), Item::Lesson("../a".into())] {
        let word = Homework::new("a", &[item]).unwrap().word().to_owned();
        assert_eq!(Homework::read(&find(&word).next().unwrap()), Err(LinkError::Damaged));
    }
}

#[test]
fn a_chat_gives_each_pupils_latest_receipt_and_names_the_damaged_one() {
    let early = receipt(1, "王小明", 4, [3, 0]);
    let late = receipt(1, "王小明", 9, [3, 2]);
    let namesake = receipt(2, "王小明", 5, [3, 1]);
    let early_word = early.word().unwrap();
    let late_word = late.word().unwrap();
    let namesake_word = namesake.word().unwrap();
    let cut_word = &early_word[..30];
    let chat = format!(
        "妈妈 20:01\n{late_word}。\n老师：收到 XHR 2\n{namesake_word}好的ok{namesake_word}\n> {early_word}\n李雷 20:07\n{cut_word}\n晚安"
    );
    let chat = Chat::read(&chat).unwrap();
    assert_eq!(chat.receipts, [late, namesake]);
    assert_eq!(chat.damaged, [DamagedReceipt { line: 7, after: "李雷 20:07".into(), error: LinkError::Damaged }]);
    assert_eq!([0, 1].map(|index| chat.receipts[index].label(&chat.receipts)), ["王小明 #0001", "王小明 #0002"]);
    assert_eq!(ItemTotals::hardest(&chat.receipts), [(1, ItemTotals { tried: 2, stumbled: 2 })]);
    assert_eq!(Chat::read(&"XHR1A ".repeat(5_001)).err(), Some(Limit::Receipts));
}

#[test]
fn a_name_stays_text_on_one_line() {
    let word = receipt(1, "\u{202e}a\u{1b}[2J\nb", 1, [3, 3]).word().unwrap();
    assert_eq!(Chat::read(&word).unwrap().receipts[0].name, "a [2J b");
}

#[test]
fn the_released_links_lose_only_what_a_chat_has_added() {
    for (link, name, value) in [
        ("https://a.example/?x=1#lesson=horse:hemmed-in?from=groupmessage", "lesson", "horse:hemmed-in"),
        ("#puzzle=xinghua-66242ec990。", "puzzle", "xinghua-66242ec990"),
        ("lesson=%E9%A9%AC).", "lesson", "马"),
        ("#fen=7k/8/8/8/8/8/R7/1R4K1%20w%20-%20-&a=b", "fen", "7k/8/8/8/8/8/R7/1R4K1 w - -"),
    ] {
        assert_eq!(fragment(link), Some((name.to_owned(), value.to_owned())));
    }
}

#[test]
fn the_words_of_format_1_are_read_and_written_as_they_were() {
    let text = include_str!("../../tests/formats/2/links.txt");
    let words: Vec<_> = find(text).collect();
    let game_link = GameLink::read(&words[0]).unwrap();
    let homework = Homework::read(&words[1]).unwrap();
    let receipt = Receipt::read(&words[2]).unwrap();
    let moves: Vec<String> = game_link.moves.iter().map(|mv| mv.name(Rules::Fide)).collect();
    assert_eq!(moves.join(" "), "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 f6g7 c8e6 g7h8n d8d6 g1f3 e8c8");
    assert_eq!(game_link.names[1], "Zoë");
    assert_eq!(game_link.sender, Side::Black);
    assert_eq!(game_link.says, LinkAction::OffersDraw);

    let items = homework.items();
    assert_eq!(homework.title(), "第三周");
    assert_eq!(items[0], Item::Lesson("horse".into()));
    assert_eq!(items[1].puzzle().unwrap().id, "xinghua-66242ec990");
    assert_eq!(items[2].puzzle().unwrap().line.join(" "), "b2b8");
    assert!(items[3].puzzle().is_some());

    assert_eq!(receipt.homework, homework.id());
    assert_eq!(receipt.name, "王小明");
    assert_eq!(receipt.done(), 1);
    assert_eq!(receipt.stars(), 2);

    let again = Homework::new(homework.title(), homework.items()).unwrap();
    assert!(
        [&game_link.word().unwrap(), again.word(), &receipt.word().unwrap()].iter().all(|word| text.contains(word))
    );
}
