//! Entering a game from a score sheet, and repairing a pasted one.

use super::*;
use crate::activity::score_sheet::{ScoreSheet, SheetEdit, SheetHeading, SheetPrompt};

fn entering(world: &World, moves: &str) -> Trainer {
    let mut trainer = world.start();
    trainer.act(Command::Show(Screen::Sheet));
    enter(&mut trainer, moves);
    trainer
}

fn sheet(trainer: &Trainer) -> &ScoreSheet {
    trainer.analysis().sheet().unwrap()
}

fn edit(trainer: &mut Trainer, edit: SheetEdit) {
    trainer.act(AnalysisCommand::Sheet(edit));
}

fn fitting(trainer: &Trainer) -> String {
    let record = sheet(trainer).record();
    names(&record.game_at(record.main_end()))
}

#[test]
fn a_slip_is_corrected_in_place_and_the_later_moves_that_fit_stay() {
    let mut trainer = entering(&World::new(), "e4 e5 Nf3 d6 d4 Nc6 Nxe5 Be7");
    edit(&mut trainer, SheetEdit::Select(1));
    enter(&mut trainer, "c5");
    assert_eq!(fitting(&trainer), "e2e4 c7c5 g1f3 d7d6 d2d4 b8c6 f3e5");
    assert!(matches!(sheet(&trainer).prompt(), SheetPrompt::Repair("Be7", _)));
    edit(&mut trainer, SheetEdit::Select(3));
    enter(&mut trainer, "e6");
    assert_eq!(fitting(&trainer), "e2e4 c7c5 g1f3 e7e6 d2d4 b8c6 f3e5 f8e7");
    assert!(matches!(sheet(&trainer).prompt(), SheetPrompt::Add));
    edit(&mut trainer, SheetEdit::Undo);
    assert_eq!(sheet(&trainer).misfits(), 1);
}

#[test]
fn a_pair_of_moves_that_was_left_out_is_put_in() {
    let mut trainer = entering(&World::new(), "e4 e5 Bc4 Bc5");
    edit(&mut trainer, SheetEdit::Select(2));
    edit(&mut trainer, SheetEdit::Insert);
    enter(&mut trainer, "Nf3 Nc6 c3");
    assert_eq!(fitting(&trainer), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3");
}

#[test]
fn a_sheet_outlasts_a_restart_and_goes_to_the_library_with_its_heading() {
    let world = World::new();
    entering(&world, "e4 e5 Ba6");
    let mut trainer = world.start();
    enter(&mut trainer, "Nxa6");
    let heading = SheetHeading {
        white: "李雷".into(),
        black: "韩梅梅".into(),
        event: "区赛".into(),
        date: "12/5".into(),
        result: Some(Outcome::Win(Side::Black)),
        side: Some(Side::White),
    };
    edit(&mut trainer, SheetEdit::Heading(heading.clone()));
    trainer.act(AnalysisCommand::SaveSheet);
    assert_eq!(trainer.screen(), Screen::Sheet);
    edit(&mut trainer, SheetEdit::Heading(SheetHeading { date: "2026年12月5日".into(), ..heading }));
    trainer.act(AnalysisCommand::SaveSheet);
    trainer.settle();
    assert_eq!(trainer.analysis().study().unwrap().record().caption(), "李雷 - 韩梅梅 · 区赛 · 2026.12.05 · 0-1");
    assert_eq!(trainer.outlook().insights.causes.len(), 1);
    trainer.act(Command::Back);
    assert_eq!(trainer.screen(), Screen::Today);
}

#[test]
fn a_pasted_game_opens_at_its_ambiguous_move_and_the_sheet_under_way_is_kept() {
    let mut trainer = entering(&World::new(), "c4");
    trainer.act(Command::Paste("[White \"A\"]\n\n1. d4 {主线} d5 2. 马f3 马f6 3. 马d2 e6 4. e3 1∶0".into()));
    trainer.settle();
    assert_eq!((trainer.screen(), sheet(&trainer).cursor()), (Screen::Sheet, 4));
    enter(&mut trainer, "Nbd2");
    trainer.act(AnalysisCommand::SaveSheet);
    let pgn = exported(&mut trainer, Export::Game);
    assert!(pgn.contains("1. d4 {主线} 1... d5 2. Nf3 Nf6 3. Nbd2 e6 4. e3 1-0"), "{pgn}");
    assert_eq!(library(&trainer).len(), 2);
}
