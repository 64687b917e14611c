//! The analysis board: the coach's answers, the engine's lines, notes and variations.

use super::*;
use crate::activity::{Mark, Study, StudyEdit, StudyKind};
use crate::coach::Grade;
use crate::rules::Square;

const GAME: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 1-0";

fn open(world: &World, text: &str) -> Trainer {
    let mut trainer = world.start();
    trainer.act(Command::Paste(text.into()));
    trainer.settle();
    trainer
}

fn study(trainer: &Trainer) -> &Study {
    trainer.analysis().study().unwrap()
}

fn look(trainer: &mut Trainer, actions: &[ViewAction]) {
    for &action in actions {
        trainer.act(Command::Look(action));
    }
    trainer.settle();
}

fn change(trainer: &mut Trainer, edit: StudyEdit) {
    trainer.act(AnalysisCommand::Change(edit));
}

fn write_note(trainer: &mut Trainer, words: &str) {
    let node = trainer.game_view().unwrap().viewer().node();
    change(trainer, StudyEdit::Note(node, words.into()));
}

fn movetext(trainer: &mut Trainer) -> String {
    exported(trainer, Export::Game).split("\n\n").nth(1).unwrap().replace('\n', " ")
}

fn answer(trainer: &Trainer) -> (Grade, String) {
    let remark = trainer.game_view().unwrap().remark().unwrap();
    (remark.grade, trainer.texts().answer(remark))
}

fn square(name: &str) -> Square {
    Square::parse(Rules::Fide, name).unwrap()
}

#[test]
fn any_move_gets_its_grade_what_it_loses_or_gains_and_the_reply() {
    let mut trainer = open(&World::new(), GAME);
    look(&mut trainer, &[ViewAction::End, ViewAction::Back]);
    enter(&mut trainer, "Qh4");
    let (grade, words) = answer(&trainer);
    assert_eq!(grade, Grade::Blunder);
    assert!(words.contains("loses a queen") && words.contains("4. Nxh4"), "{words}");
    assert!(trainer.game_view().unwrap().view().marks.contains(&(square("h4"), Mark::Blunder)));
    assert!(trainer.game_view().unwrap().chances().unwrap() > 90.0);

    enter(&mut trainer, "Nxh4");
    let (grade, words) = answer(&trainer);
    assert_eq!(grade, Grade::Best);
    assert!(words.contains("wins a queen") && words.contains("The best reply to Nxh4 is 4..."), "{words}");
    assert_eq!(library(&trainer), ["e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 1-0"]);
}

#[test]
fn a_pasted_fen_and_a_solved_puzzle_open_on_it_but_an_open_task_does_not() {
    let world = World::new();
    let mut trainer = open(&world, "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w");
    assert_eq!(study(&trainer).kind(), StudyKind::Position);
    enter(&mut trainer, "h3 h6");
    look(&mut trainer, &[ViewAction::Back]);
    assert!(answer(&trainer).1.contains("#, which is mate"));
    assert_eq!(movetext(&mut world.start()), "1. h3 h6 *");
    assert!(library(&trainer).is_empty());
    write_note(&mut trainer, "Rd8!");
    assert_eq!(library(&trainer), ["h2h3 h7h6 *"]);

    trainer.act(Command::Show(Screen::Puzzle));
    trainer.act(Command::Analyse);
    assert_eq!(trainer.screen(), Screen::Puzzle);
    play_best(&mut trainer);
    let solved = trainer.exercise().unwrap().game().unwrap().position().key();
    trainer.act(Command::Analyse);
    assert_eq!(trainer.game_view().unwrap().position().unwrap().key(), solved);
    trainer.act(Command::Back);
    assert!(trainer.exercise().unwrap().score.solved);
}

#[test]
fn notes_and_arrows_outlast_a_restart_and_go_out_in_the_pgn_as_text() {
    let world = World::new();
    let mut trainer = open(&world, "1. e4 {[%clk 0:03:00]} e5 1-0");
    look(&mut trainer, &[ViewAction::Forward, ViewAction::Draw(square("g1"), square("f3"))]);
    for typed in ["中", "中心 } 2. d4 [%csl Ga1]"] {
        write_note(&mut trainer, typed);
    }
    trainer.act(Command::Input(Input::Press(0, square("a5"))));

    let mut again = world.start();
    let game_view = again.game_view().unwrap();
    assert_eq!(game_view.comment(), "中心 } 2. d4 [ %csl Ga1]");
    assert_eq!(game_view.view().arrows.len(), 1);
    assert!(movetext(&mut again).contains("[%clk 0:03:00] [%cal Gg1f3]"));
    change(&mut trainer, StudyEdit::Undo);
    assert_eq!(trainer.game_view().unwrap().comment(), "");
    assert_eq!(trainer.game_view().unwrap().view().arrows.len(), 1);
}

#[test]
fn variations_are_promoted_deleted_and_restored_and_what_was_played_stays_the_main_line() {
    let world = World::new();
    let mut trainer = open(&world, "1. e4 e5 2. Nf3 1-0");
    look(&mut trainer, &[ViewAction::Forward]);
    assert!(!study(&trainer).can_delete() && !study(&trainer).can_promote());
    enter(&mut trainer, "c5");
    look(&mut trainer, &[ViewAction::Back]);
    enter(&mut trainer, "e6 d4");
    for _ in 0..2 {
        change(&mut trainer, StudyEdit::Promote);
    }
    let promoted = "1. e4 e5 ( 1... e6 2. d4 ) ( 1... c5 ) 2. Nf3 1-0";
    assert_eq!(movetext(&mut trainer), promoted);
    change(&mut trainer, StudyEdit::Delete);
    assert_eq!(movetext(&mut world.start()), "1. e4 e5 ( 1... c5 ) 2. Nf3 1-0");
    change(&mut trainer, StudyEdit::Undo);
    assert_eq!(movetext(&mut world.start()), promoted);
}

#[test]
fn a_move_made_after_an_undo_does_not_get_the_answer_to_the_one_undone() {
    let mut trainer = open(&World::new(), "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w");
    enter(&mut trainer, "h3");
    change(&mut trainer, StudyEdit::Undo);
    enter(&mut trainer, "Rd8");
    assert_eq!(answer(&trainer).0, Grade::Best);
}

#[test]
fn three_lines_are_found_and_one_is_stepped_through_and_played_on_from() {
    let mut trainer = open(&World::new(), "7k/8/8/8/8/8/R7/1R4K1 w");
    trainer.act(Command::Help(Help::Evaluate));
    trainer.settle();
    let lines = trainer.game_view().unwrap().top_lines().unwrap().lines.clone();
    let mates: Vec<Option<i32>> = lines.iter().map(|found| found.moves_to_mate()).collect();
    assert_eq!(mates[..2], [Some(2), Some(2)]);
    assert!(lines.len() == 3 && mates[2] != Some(2));

    look(&mut trainer, &[ViewAction::EngineLine(1), ViewAction::Forward]);
    assert_eq!(trainer.game_view().unwrap().preview().unwrap().game().moves(), &lines[1].line[..2]);
    assert_eq!(study(&trainer).record().len(), 1);
    enter(&mut trainer, "Kg2");
    assert_eq!(trainer.game_view().unwrap().viewer().game().moves()[..2], lines[1].line[..2]);
    assert!(answer(&trainer).1.contains("#, which is mate"));
}

#[test]
fn the_engine_stops_when_the_board_is_left_and_goes_on_when_it_is_back() {
    let mut trainer = open(&World::new(), GAME);
    trainer.act(Command::Help(Help::Evaluate));
    trainer.tick(Tick::unpaused());
    assert!(trainer.is_busy());
    trainer.act(Command::Show(Screen::Today));
    trainer.settle();
    assert!(study(&trainer).game_view().is_finding_lines());
    trainer.act(Command::Back);
    trainer.settle();
    assert_eq!(trainer.game_view().unwrap().top_lines().unwrap().lines.len(), 3);
}

#[test]
fn the_coach_does_not_answer_in_a_position_of_an_unfinished_rated_game() {
    let mut trainer = World::new().start();
    new_game(&mut trainer, rated(1400));
    enter(&mut trainer, "e4");
    let present = trainer.game().unwrap().table().game().position().clone();
    trainer.act(AnalysisCommand::OpenPosition(Box::new(present)));
    enter(&mut trainer, "a3");
    assert!(trainer.game_view().unwrap().remark().is_none() && study(&trainer).is_coach_barred());
    assert!(trainer.game().unwrap().is_rated());
}

#[test]
fn a_link_of_moves_is_reviewed_whatever_signs_they_carry() {
    let link = "https://example.org/#moves=e4_e5_Bc4_Nc6_Bxf7+_Kxf7_Qh5%2B_g6?_Qxg6+?from=singlemessage";
    let mut trainer = World::new().start();
    trainer.act(Command::Open(Destination::of_link(link)));
    trainer.settle();
    let review = trainer.game_view().unwrap().reviewed().unwrap().review;
    assert_eq!(review.remarks().len(), 9);
    let mate = Destination::of_link("#moves=f3_e5_g4_Qh4#");
    assert_eq!(mate, Destination::Moves(["f3", "e5", "g4", "Qh4#"].map(str::to_owned).into()));
    trainer.act(Command::Open(Destination::of_link("#moves=e4_e4")));
    assert_eq!(trainer.screen(), Screen::Sheet);
}
