//! Games on this device: results, clocks, warnings, the library and pasted records.

use super::*;
use crate::activity::editor::Edit;

const GAMES: &str = include_str!("../../../tests/samples/games.pgn");
/// Rd4 hangs the rook to a knight whose leg XiangQi would block.
const LEG: &str = "6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w";

fn warned(world: &World, clock: Option<(u16, u16)>) -> Trainer {
    let mut trainer = world.start();
    let opponent = Opponent::BuiltIn(4.into());
    let setup = Setup { opponent, coach: CoachMode::Warn, clock, ..Setup::default() };
    trainer.act(GamesCommand::NewGame(Box::new(position(LEG)), setup));
    enter(&mut trainer, "Rd4");
    assert!(trainer.game().unwrap().warning().is_some());
    trainer
}

#[test]
fn a_result_stands_whatever_is_looked_at_or_taken_back() {
    for (resigns, result) in [(true, "1-0"), (false, "0-1")] {
        let world = World::new();
        let mut trainer = world.start();
        new_game(&mut trainer, timed());
        enter(&mut trainer, "e4 e5");
        if resigns {
            trainer.act(Action::Resign(Side::Black));
        } else {
            world.wait(&mut trainer, HOUR);
        }
        trainer.act(Command::Look(ViewAction::Back));
        trainer.act(Action::TakeBack);
        enter(&mut trainer, "c5");
        let trainer = world.start();
        assert!(trainer.game().unwrap().is_over());
        assert_eq!(library(&trainer), [format!("e2e4 e7e5 {result}")]);
    }
}

#[test]
fn time_spent_never_comes_back_and_a_reopened_game_runs_once_it_is_shown() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, timed());
    enter(&mut trainer, "e4");
    world.wait(&mut trainer, 10_000);
    for look in [ViewAction::Forward, ViewAction::GoTo(1), ViewAction::Back, ViewAction::End] {
        trainer.act(Command::Look(look));
    }
    assert_eq!(clocks(&trainer), [302_000, 290_000]);
    drop(trainer);
    world.sleep(HOUR);
    let mut trainer = world.start();
    world.wait(&mut trainer, 3_000);
    assert_eq!(clocks(&trainer), [302_000, 287_000]);
}

#[test]
fn the_clock_runs_behind_every_screen_and_stops_for_a_pause() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, timed());
    enter(&mut trainer, "e4");
    for command in [
        Command::Look(ViewAction::Back),
        Command::Show(Screen::Library),
        Command::Show(Screen::Puzzle),
        Command::Paste(GAMES.into()),
    ] {
        trainer.act(command);
        world.wait(&mut trainer, 1_000);
        assert_eq!(trainer.next_wake(), Some(1_000));
    }
    trainer.act(Action::Pause);
    world.wait(&mut trainer, HOUR);
    assert_eq!(clocks(&trainer), [302_000, 296_000]);
    assert_eq!(trainer.next_wake(), None);
}

#[test]
fn what_was_played_after_a_take_back_is_the_main_line() {
    let mut trainer = World::new().start();
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "f3 e5 e4");
    trainer.act(Action::TakeBack);
    enter(&mut trainer, "g4 Qh4");
    assert_eq!(library(&trainer), ["f2f3 e7e5 g2g4 d8h4 0-1"]);
}

#[test]
fn a_move_at_the_end_of_a_record_is_analysis_and_is_kept() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(Command::Paste("[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 1-0".into()));
    trainer.settle();
    trainer.act(Command::Look(ViewAction::End));
    enter(&mut trainer, "Nf3 Nc6");
    let trainer = world.start();
    assert_eq!(names(trainer.game_view().unwrap().viewer().game()), "e2e4 e7e5 g1f3 b8c6");
    assert_eq!(trainer.analysis().study().unwrap().record().caption(), "A - B · 1-0");
    assert_eq!(library(&trainer), ["e2e4 e7e5 1-0"]);
}

#[test]
fn a_warning_waits_for_its_answer_with_the_clock_stopped() {
    let world = World::new();
    let mut trainer = warned(&world, Some((5, 0)));
    for command in [Command::Look(ViewAction::Forward), Action::Redo.into(), Command::Look(ViewAction::Back)] {
        trainer.act(command);
    }
    let mut trainer = world.start();
    world.wait(&mut trainer, HOUR);
    trainer.settle();
    assert!(trainer.game().unwrap().warning().is_some());
    assert_eq!(played(&trainer), "d1d4");
    assert_eq!(clocks(&trainer), [300_000; 2]);
    for action in [Action::TakeBack, Action::Redo] {
        trainer.act(action);
    }
    trainer.settle();
    assert!(trainer.game().unwrap().warning().is_some(), "a move that is played again is warned of again");
    trainer.act(Action::Insist);
    trainer.settle();
    assert_eq!(played(&trainer), "d1d4 c6d4");
}

#[test]
fn a_move_counts_toward_mastery_once_however_often_it_is_reloaded_or_reviewed() {
    let world = World::new();
    warned(&world, None);
    for action in [Action::Insist, Action::Resign(Side::White), Action::Peek] {
        let mut trainer = world.start();
        trainer.settle();
        trainer.act(action);
        trainer.act(Command::Help(Help::Review));
        trainer.settle();
        assert!(trainer.game_view().unwrap().reviewed().unwrap().review.remarks()[0].finding.is_some());
    }
    let mut trainer = world.start();
    trainer.act(GamesCommand::Review);
    trainer.act(Command::Help(Help::Review));
    trainer.settle();
    assert_eq!(trainer.screen(), Screen::Study);
    assert_eq!(trainer.progress().mastery.misses(Difference::HorseLeg), 1);
}

#[test]
fn the_learners_choices_outlast_a_pasted_fen_or_game() {
    let world = World::new();
    let mut trainer = world.start();
    let chosen = Setup { side: Side::Black, ..Setup::for_a_newcomer() };
    new_game(&mut trainer, chosen);
    for text in [LEG, "1. e4 e5 *"] {
        trainer.act(Command::Paste(text.into()));
        trainer.settle();
    }
    let mut trainer = world.start();
    trainer.act(GamesCommand::Play);
    assert_eq!(trainer.game().unwrap().setup(), chosen);
}

#[test]
fn every_look_under_the_blindfold_is_a_peek() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, Setup { blind: Blind::All, ..Setup::default() });
    enter(&mut trainer, "e4");
    for blind in [Blind::Off, Blind::All, Blind::Empty, Blind::Soldiers, Blind::All] {
        trainer.act(Action::Blindfold(blind));
    }
    trainer.act(Command::EditPosition);
    assert!(trainer.analysis().editor().is_none());
    assert!(!trainer.may_export());
    let mut trainer = world.start();
    assert_eq!(trainer.game().unwrap().peeks(), 2);
    let id = trainer.games().game_id().unwrap().to_owned();
    new_game(&mut trainer, Setup::default());
    trainer.act(GamesCommand::Open(id));
    assert_eq!(trainer.screen(), Screen::Study);
    assert!(!trainer.game_view().unwrap().sees());
}

#[test]
fn a_game_goes_on_while_a_file_is_looked_at_and_the_file_stays_open() {
    let mut trainer = World::new().start();
    new_game(&mut trainer, Setup::default());
    enter(&mut trainer, "e4");
    trainer.act(Command::Paste(GAMES.into()));
    trainer.settle();
    assert_eq!(trainer.analysis().game_file().unwrap().search("棋社 club", 0), [0]);
    trainer.act(AnalysisCommand::OpenListed(0));
    assert!(exported(&mut trainer, Export::Game).contains("{is sound}"));
    trainer.act(Command::Back);
    assert_eq!(trainer.screen(), Screen::File);
    assert_eq!(trainer.analysis().game_file().unwrap().count(), 3);
    trainer.act(GamesCommand::Play);
    enter(&mut trainer, "e5");
    assert_eq!(library(&trainer), ["e2e4 e7e5 *"]);
}

#[test]
fn a_record_is_kept_once_and_called_saved_only_when_it_is() {
    let world = World::new();
    let mut trainer = world.start();
    world.disk.fail_writing("");
    for _ in 0..2 {
        trainer.act(Command::Paste("1. d4 d5 *".into()));
        trainer.settle();
        trainer.act(AnalysisCommand::Keep);
    }
    assert!(trainer.notices().is_empty());
    assert!(trainer.unsaved().is_some());
    world.disk.mend();
    world.wait(&mut trainer, 1_000);
    assert_eq!(trainer.notices().len(), 1);
    assert_eq!(library(&world.start()), ["d2d4 d7d5 *"]);
}

#[test]
fn every_game_with_a_move_is_in_the_library_and_can_be_renamed_deleted_and_restored() {
    let world = World::new();
    let mut trainer = world.start();
    for first in ["e4", "d4"] {
        new_game(&mut trainer, Setup::default());
        enter(&mut trainer, first);
        world.wait(&mut trainer, 1_000);
    }
    let id = trainer.games().game_id().unwrap().to_owned();
    trainer.act(GamesCommand::Rename(id.clone(), " ../my game ".into()));
    enter(&mut trainer, "d5");
    trainer.act(GamesCommand::Delete(id.clone()));
    new_game(&mut trainer, Setup::default());
    let mut trainer = world.start();
    assert_eq!(library(&trainer), ["e2e4 *"]);
    trainer.act(GamesCommand::Undelete(id));
    assert_eq!(library(&trainer), ["d2d4 d7d5 *", "e2e4 *"]);
    assert_eq!(listing(&trainer, 0).title, "../my game");
}

#[test]
fn two_copies_keep_both_games_even_when_they_began_as_one() {
    let world = World::new();
    let mut first = world.start();
    new_game(&mut first, Setup::default());
    enter(&mut first, "e4");
    let mut second = world.start();
    enter(&mut first, "e5");
    world.wait(&mut second, 1_000);
    assert_eq!(played(&second), "e2e4 e7e5", "a copy that has only waited follows the other");
    first.act(Command::Input(Input::Typed("Nf3".into())));
    second.act(Command::Input(Input::Typed("Bc4".into())));
    new_game(&mut second, Setup::default());
    enter(&mut second, "c4");
    world.wait(&mut first, 1_000);
    let mut games = library(&first);
    games.sort();
    assert_eq!(games, ["c2c4 *", "e2e4 e7e5 f1c4 *", "e2e4 e7e5 g1f3 *"]);
}

#[test]
fn a_link_to_a_game_cannot_name_a_file_outside_the_library() {
    let mut trainer = World::new().start();
    new_game(&mut trainer, Setup::default());
    assert!(trainer.try_act(Command::Open(Destination::of_link("game=../new-game"))).is_err());
}

#[test]
fn the_editors_position_survives_a_reload_and_a_puzzle_is_saved_once() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(Command::Show(Screen::Editor));
    trainer.act(AnalysisCommand::Edit(Edit::Clear));
    enter(&mut trainer, "kh8 Kg6 Ra1");
    let mut notices = Vec::new();
    for _ in 0..2 {
        let mut trainer = world.start();
        trainer.act(Command::Show(Screen::Editor));
        trainer.act(AnalysisCommand::Edit(Edit::FindMate));
        trainer.settle();
        work(&mut trainer, Command::SavePuzzle);
        notices.extend(trainer.take_notices());
    }
    assert!(notices[0].starts_with("Saved as"), "{notices:?}");
    assert!(notices[1].contains("already"), "{notices:?}");
}

#[test]
fn a_misread_file_is_refused_with_its_encoding_and_can_be_read_again_in_another() {
    let mut trainer = World::new().start();
    let unmarked = "1. e4 e5 *".encode_utf16().flat_map(u16::to_be_bytes).collect();
    trainer.act(Command::File(FilePurpose::Games, IncomingFile::of_bytes("a.pgn".into(), unmarked)));
    trainer.settle();
    assert_eq!(trainer.screen(), Screen::File);
    assert!(trainer.analysis().may_be_misread());
    assert!(trainer.texts().of(&trainer.analysis().game_file().unwrap().faults()[0]).contains("UTF-8"));
    trainer.act(Command::ReadFileAgain(encoding_rs::UTF_16BE));
    trainer.settle();
    assert!(exported(&mut trainer, Export::Game).contains("1. e4 e5"));
}

#[test]
fn chess_is_offered_against_the_rated_opponents_and_a_stored_level_becomes_one() {
    let world = World::new();
    new_game(&mut world.start(), Setup { opponent: Opponent::BuiltIn(3.into()), ..Setup::default() });
    let trainer = world.start();
    assert_eq!(trainer.game().unwrap().setup().opponent, Opponent::BuiltIn(3.into()));
    assert_eq!(trainer.games().choices(Rules::Fide).opponent, Opponent::Rated(1200.into()));
    let is_a_level = |opponent: &Opponent| matches!(opponent, Opponent::BuiltIn(_));
    assert!(!trainer.games().opponents(Rules::Fide).iter().any(is_a_level));
    assert_eq!(trainer.games().opponents(Rules::Xiangqi).into_iter().filter(is_a_level).count(), 6);
}
