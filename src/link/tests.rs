use super::*;
use crate::content::puzzle::{Goal, Puzzle, bank};
use crate::notation::{Limit, fen};
use crate::rules::{Rules, Side};
use crate::testing::{position, random_game};

fn letter(seed: u64, plies: usize) -> Letter {
    let game = random_game(Rules::Fide, seed, plies);
    let names = ["王小明".to_owned(), "Zoë".to_owned()];
    Letter { id: seed, names, sender: !game.position().turn(), says: Says::Nothing, moves: game.moves().to_vec() }
}

fn read_letter(text: &str) -> Option<Result<Letter, LinkError>> {
    find(text).next().map(|found| Letter::read(&found))
}

fn receipt(pupil: u32, name: &str, serial: u32, stars: [u8; 2]) -> Receipt {
    let marks = stars.map(|stars| Mark { stars, stumbled: stars < 3 }).into();
    Receipt { homework: 7, title: "第三周".into(), pupil, aliases: Vec::new(), name: name.into(), serial, marks }
}

#[test]
fn any_game_comes_back_from_its_word() {
    for seed in 0..40 {
        let letter = letter(seed, seed as usize * 7);
        assert_eq!(read_letter(&letter.word().unwrap()), Some(Ok(letter)));
    }
}

#[test]
fn any_position_comes_back_from_its_bytes() {
    for (seed, rules) in (0..30).flat_map(|seed| [(seed, Rules::Fide), (seed, Rules::Xiangqi)]) {
        for (position, _) in random_game(rules, seed, 80).plies() {
            assert_eq!(packing::PackedPosition::of(position).unpack().map(|it| it.key()), Ok(position.key()));
        }
    }
}

#[test]
fn a_link_survives_what_chat_apps_do_to_it() {
    let letter = letter(3, 30);
    let word = letter.word().unwrap();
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
        assert_eq!(read_letter(&text), Some(Ok(letter.clone())), "{text}");
    }
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    let word = letter(5, 20).word().unwrap();
    for at in 4..word.len() {
        assert_eq!(read_letter(&word[..at]), Some(Err(LinkError::Damaged)));
        for other in ["A", "7", "0", ""].into_iter().filter(|&other| other != &word[at..=at]) {
            assert_eq!(read_letter(&[&word[..at], other, &word[at + 1..]].concat()), Some(Err(LinkError::Damaged)));
        }
    }
    assert_eq!(read_letter(&word.replacen("XHG1", "XHG2", 1)), Some(Err(LinkError::Newer)));
    assert_eq!(read_letter(&word.replacen("XHG1", "XHH1", 1)), Some(Err(LinkError::Damaged)));
}

#[test]
fn a_letter_cannot_say_what_the_game_does_not_allow() {
    let letter = letter(1, 9);
    for forged in [Letter { sender: !letter.sender, ..letter.clone() }, Letter { says: Says::ClaimsDraw, ..letter }] {
        assert_eq!(read_letter(&forged.word().unwrap()), Some(Err(LinkError::Damaged)));
    }
}

#[test]
fn four_full_boards_under_the_longest_title_make_a_link_under_600_characters() {
    let crowded = |aim: Goal| {
        let mut puzzles: Vec<&Puzzle> = bank().iter().filter(|it| it.aim == aim && it.length() > 1).collect();
        puzzles.sort_by_key(|it| std::cmp::Reverse(it.piece_count()));
        puzzles
            .into_iter()
            .take(2)
            .map(|it| Puzzle { id: format!("lichess-{}", &it.id[it.id.len() - 5..]), ..it.clone() })
    };
    let puzzles: Vec<Puzzle> = crowded(Goal::Mate).chain(crowded(Goal::Win)).collect();
    let homework = Homework::new(&"题".repeat(40), &puzzles.iter().map(Item::of).collect::<Vec<_>>()).unwrap();
    let link = Site::within("https://a-chess-club.github.io/xinghua/").unwrap().link_to(&homework);
    assert!(link.len() < 600, "{}", link.len());
    let read = Homework::read(&find(&link).next().unwrap()).unwrap();
    assert_eq!(read.id(), homework.id());
    for (item, puzzle) in read.items().iter().zip(&puzzles) {
        let essence = |it: &Puzzle| {
            (
                it.id.clone(),
                fen::position(&it.fen).unwrap().key(),
                it.aim,
                it.line.clone(),
                it.also.clone(),
                it.difficulty,
            )
        };
        assert_eq!(essence(item.puzzle().unwrap()), essence(puzzle));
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
    let [early, late, namesake] =
        [receipt(1, "王小明", 4, [3, 0]), receipt(1, "王小明", 9, [3, 2]), receipt(2, "王小明", 5, [3, 1])];
    let [a, b, c] = [&early, &late, &namesake].map(|receipt| receipt.word().unwrap());
    let chat = format!("妈妈 20:01\n{b}。\n老师：收到 XHR 2\n{c}好的ok{c}\n> {a}\n李雷 20:07\n{}\n晚安", &a[..30]);
    let chat = Chat::read(&chat).unwrap();
    assert_eq!(chat.receipts, [late, namesake]);
    assert_eq!(chat.spoilt, [Spoilt { line: 7, after: "李雷 20:07".into(), error: LinkError::Damaged }]);
    assert_eq!([0, 1].map(|index| chat.receipts[index].label(&chat.receipts)), ["王小明 #0001", "王小明 #0002"]);
    assert_eq!(Tally::hardest(&chat.receipts), [(1, Tally { tried: 2, stumbled: 2 })]);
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
    let (letter, homework, receipt) =
        (Letter::read(&words[0]).unwrap(), Homework::read(&words[1]).unwrap(), Receipt::read(&words[2]).unwrap());
    let moves: Vec<String> = letter.moves.iter().map(|mv| mv.name(Rules::Fide)).collect();
    assert_eq!(moves.join(" "), "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 f6g7 c8e6 g7h8n d8d6 g1f3 e8c8");
    assert_eq!((letter.names[1].as_str(), letter.sender, letter.says), ("Zoë", Side::Black, Says::OffersDraw));
    let ids: Vec<_> =
        homework.items().iter().map(|item| item.puzzle().map(|it| (it.id.as_str(), it.line.join(" ")))).collect();
    assert_eq!((homework.title(), &homework.items()[0]), ("第三周", &Item::Lesson("horse".into())));
    assert!(ids[1].as_ref().is_some_and(|it| it.0 == "xinghua-66242ec990") && ids[3].is_some());
    assert_eq!(ids[2].as_ref().map(|it| it.1.as_str()), Some("b2b8"));
    assert_eq!(
        (receipt.homework, receipt.name.as_str(), receipt.done(), receipt.stars()),
        (homework.id(), "王小明", 1, 2)
    );
    let again = Homework::new(homework.title(), homework.items()).unwrap();
    assert!([&letter.word().unwrap(), again.word(), &receipt.word().unwrap()].iter().all(|word| text.contains(word)));
}
