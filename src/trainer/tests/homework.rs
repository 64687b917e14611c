//! Homework, from the teacher's link to the table of receipts.

use super::*;
use crate::content::puzzle::bank;
use crate::link::{Homework, Item};

pub fn week() -> Homework {
    let start = position("6k1/5ppp/8/8/8/8/1R6/6K1 w");
    let own = Puzzle::new(Puzzle::OWN, &start, &[crate::notation::read_move(&start, "Rb8").unwrap()]);
    Homework::new("=第三周", &[Item::of(&own), Item::Lesson("stalemate".into()), Item::of(&bank()[0])]).unwrap()
}

fn pupil(number: u64, name: &str) -> (World, Trainer) {
    let world = World::apart(number);
    let mut trainer = world.start_as(Some(name));
    trainer.act(SystemCommand::Arrive(Destination::of_link(&format!(
        "https://a.example/?from=chat#homework={}.",
        week().word()
    ))));
    (world, trainer)
}

fn to_do(trainer: &Trainer) -> usize {
    trainer.classroom().homework_to_do().count()
}

#[test]
fn homework_leads_from_item_to_item_and_stays_in_today_until_its_receipt_is_sent() {
    let (world, mut trainer) = pupil(1, "");
    assert_eq!(trainer.screen(), Screen::Homework);
    assert_eq!(to_do(&trainer), 1);
    trainer.act(ClassroomCommand::DoItem(0));
    let mut trainer = world.start();
    enter(&mut trainer, "Rb8");
    assert_eq!(world.start().screen(), Screen::Homework);
    task(&mut trainer, TaskCommand::Next);
    while trainer.screen() == Screen::Lesson {
        if trainer.exercise().is_some() {
            play_best(&mut trainer);
        }
        task(&mut trainer, TaskCommand::Next);
    }
    assert_eq!(trainer.item_on_show(), Some(2));
    assert_eq!(to_do(&trainer), 1);
    play_best(&mut trainer);
    task(&mut trainer, TaskCommand::Next);
    assert_eq!(trainer.screen(), Screen::Homework);
    assert_eq!(to_do(&trainer), 1);
    assert_eq!(trainer.classroom().receipt().unwrap().stars(), 9);
    copied(&mut trainer, ClassroomCommand::HandIn);
    assert_eq!(to_do(&world.start()), 0);
    trainer.act(Command::Back);
    assert_eq!(trainer.screen(), Screen::Today);
}

#[test]
fn a_puzzle_whose_answer_was_shown_waits_for_the_next_day() {
    let (world, mut trainer) = pupil(1, "");
    trainer.act(ClassroomCommand::DoItem(0));
    task(&mut trainer, TaskCommand::Reveal);
    assert_eq!(trainer.classroom().open_item(0), Some(1));
    assert!(trainer.classroom().receipt().unwrap().marks[0].stumbled);
    world.wait(&mut trainer, 24 * HOUR);
    assert_eq!(trainer.classroom().open_item(0), Some(0));
}

#[test]
fn receipts_pasted_at_several_times_make_one_table_in_which_names_stay_text() {
    let (_, mut first) = pupil(1, "@王");
    let (_, mut second) = pupil(2, "@王");
    let early = copied(&mut first, ClassroomCommand::HandIn);
    for (trainer, moves) in [(&mut first, &["Rb8"][..]), (&mut second, &["Rb7", "Rb8"])] {
        trainer.act(ClassroomCommand::DoItem(0));
        for mv in moves {
            task(trainer, TaskCommand::Resume);
            enter(trainer, mv);
        }
    }
    let world = World::apart(9);
    let late = copied(&mut first, ClassroomCommand::HandIn);
    let other = copied(&mut second, ClassroomCommand::HandIn);
    let mut teacher = world.start();
    teacher.act(ClassroomCommand::KeepHomework(week()));
    teacher.act(Command::Paste(format!("hi\n{late}\n{late}")));
    let mut teacher = world.start();
    teacher.act(Command::Paste(format!("{other}，\n{early}\n李雷：{}", &other[..20])));
    assert_eq!(teacher.screen(), Screen::Class);
    assert_eq!(to_do(&teacher), 0);
    assert_eq!(teacher.classroom().damaged_receipts().len(), 1);
    let csv = exported(&mut teacher, Export::Marks);
    let first_tag = first.classroom().receipt().unwrap().tag();
    let second_tag = second.classroom().receipt().unwrap().tag();
    let rows = [
        format!("\"'@王 #{first_tag}\",\"'=第三周\",1,3,3,3,\"\",\"\""),
        format!("\"'@王 #{second_tag}\",\"'=第三周\",1,3,2,2,\"\",\"\""),
    ];
    assert_eq!(csv.lines().skip(1).take(2).collect::<Vec<_>>(), rows);
    assert!(csv.contains("\"1. Mate in 1\""), "{csv}");
    assert!(csv.ends_with(",1,0,0\r\n"), "{csv}");
}

#[test]
fn a_released_pack_is_imported_and_is_the_same_homework_for_every_pupil() {
    let ids = [1, 2].map(|number| {
        let mut trainer = World::apart(number).start();
        let pack = IncomingFile::of_bytes(
            format!("puzzles ({number}).ron"),
            include_bytes!("../../../tests/formats/1/pack.ron").into(),
        );
        trainer.act(Command::File(FilePurpose::Any, pack));
        trainer.settle();
        assert_eq!(trainer.screen(), Screen::Homework);
        assert!(trainer.own_puzzles().count() > 0);
        assert!(trainer.own_puzzles().import().is_none());
        trainer.act(ClassroomCommand::DoItem(0));
        play_best(&mut trainer);
        assert_eq!(trainer.classroom().receipt().unwrap().done(), 1);
        trainer.classroom().homework().unwrap().id()
    });
    assert_eq!(ids[0], ids[1]);
}

#[test]
fn a_file_of_homework_opens_however_it_was_saved() {
    let text = exported(&mut World::new().start(), Export::Homework(week()));
    let wide: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.clone().into_bytes(), wide, encoding_rs::GBK.encode(&text).0.into_owned()] {
        let mut trainer = World::new().start();
        trainer.act(Command::File(FilePurpose::Games, IncomingFile::of_bytes("homework.txt".into(), bytes)));
        assert_eq!(trainer.classroom().homework().map(Homework::id), Some(week().id()));
    }
}

#[test]
fn homework_belongs_to_its_profile() {
    let (_, mut trainer) = pupil(1, "a");
    trainer.act(ProfilesCommand::Add("b".into()));
    trainer.act(Command::Show(Screen::Homework));
    assert_eq!(to_do(&trainer), 0);
    assert_eq!(trainer.screen(), Screen::Today);
}
