//! Taps, double taps and keys do what they seem to, and no more.

use super::*;
use crate::activity::sandbox::Setup;
use crate::trainer::tests::listing;
use crate::trainer::tests::{enter, new_game};
use egui::{Key, Modifiers};

fn in_a_game(moves: &str) -> Rig {
    let mut rig = Rig::new(Language::English);
    new_game(rig.trainer(), Setup::default());
    enter(rig.trainer(), moves);
    rig.rest();
    rig
}

fn plies(rig: &mut Rig) -> usize {
    rig.trainer().game().unwrap().table().game().moves().len()
}

fn step(rig: &mut Rig) -> usize {
    rig.trainer().lesson().unwrap().index()
}

#[test]
fn a_double_tap_on_undo_takes_back_one_move_but_two_looks_back_both_count() {
    let mut rig = in_a_game("e4 e5 Nf3 Nc6");
    rig.double_tap("Undo");
    assert_eq!(plies(&mut rig), 3);
    assert!(!rig.trainer().game().unwrap().is_over());
    rig.double_tap("Previous");
    assert_eq!(plies(&mut rig), 3);
    assert_eq!(rig.trainer().game_view().unwrap().viewer().game().moves().len(), 1);
}

#[test]
fn a_double_tap_on_next_goes_one_step_and_next_never_skips_a_task() {
    let mut rig = Rig::new(Language::English);
    rig.send(Command::Open(Destination::Lesson("horse".into())));
    rig.double_tap("Next");
    assert_eq!(step(&mut rig), 1);
    rig.send(Command::Open(Destination::Lesson("horse:not-safe".into())));
    let before = step(&mut rig);
    rig.tap("Next");
    assert_eq!(step(&mut rig), before);
}

#[test]
fn a_second_tap_that_a_slow_frame_has_held_up_is_still_a_second_tap() {
    let mut rig = Rig::new(Language::English);
    rig.send(Command::Show(Screen::Play));
    let at = rig.control("New game").center();
    rig.tap_at(at);
    rig.frame(0.016, Vec::new());
    rig.time += 2.0;
    rig.tap_at(Pos2::new(at.x, at.y));
    rig.rest();
    assert!(matches!(rig.dialog(), Some(Dialog::NewGame { setup, .. }) if *setup == Setup::for_a_newcomer()));
    assert!(!rig.ui_state().taps.get().is_second_tap(at + vec2(100.0, 0.0)));
    assert!(rig.ui_state().taps.get().is_second_tap(at));
}

#[test]
fn a_double_tap_that_opens_a_board_picks_up_no_piece() {
    let mut rig = Rig::new(Language::English);
    rig.send(Command::Open(Destination::Fen("k7/8/8/8/8/PPPPPPPP/8/K7 b".into())));
    rig.enter("Kb8");
    rig.send(Command::Show(Screen::Play));
    let at = rig.control("Continue").center();
    rig.double_tap("Continue");
    assert!(rig.trainer().game_view().unwrap().view().held.is_none());
    rig.tap_at(at);
    assert!(rig.trainer().game_view().unwrap().view().held.is_some(), "a tap of its own would have");
}

#[test]
fn resigning_and_deleting_ask_first() {
    let mut rig = in_a_game("e4");
    rig.tap("More");
    rig.double_tap("Resign");
    rig.key(Modifiers::NONE, Key::Enter);
    assert!(!rig.trainer().game().unwrap().is_over());
    rig.tap("White resigns");
    assert!(rig.shows("White resigns: Black wins"));
    rig.send(Command::Show(Screen::Library));
    rig.tap("More");
    rig.double_tap("Delete");
    assert!(!listing(rig.trainer(), 0).deleted);
    rig.tap("Delete");
    assert!(listing(rig.trainer(), 0).deleted);
    rig.tap("Restore");
    assert!(!listing(rig.trainer(), 0).deleted);
}

#[test]
fn the_bar_keeps_its_places_through_a_game() {
    let mut rig = in_a_game("f3");
    let places = |rig: &mut Rig| ["Undo", "Hint", "Previous", "Next", "More"].map(|name| rig.control(name));
    let before = places(&mut rig);
    for word in ["e5", "g4", "Qh4"] {
        rig.enter(word);
        assert_eq!(places(&mut rig), before);
    }
    assert_eq!(plies(&mut rig), 4);
}

#[test]
fn no_answer_moves_when_one_is_chosen() {
    let mut rig = Rig::new(Language::English);
    rig.send(Command::Open(Destination::Lesson("arbiter:fivefold".into())));
    let places = |rig: &mut Rig| ["1. ", "2. ", "3. "].map(|name| rig.control(name));
    let before = places(&mut rig);
    rig.tap("1. ");
    assert_eq!(places(&mut rig), before);
    assert_eq!(rig.trainer().exercise().unwrap().score.wrong, 1);
}

#[test]
fn the_move_box_appears_only_when_asked_for_or_typed_in() {
    let mut rig = in_a_game("e4");
    assert!(!rig.shows("Type a move"));
    rig.frame(0.016, vec![Event::Text("e".into())]);
    rig.draw();
    assert!(rig.shows("Type a move"));
    rig.enter("5");
    assert_eq!(plies(&mut rig), 2);
    assert!(!rig.shows("Type a move"));
    rig.tap("More");
    rig.tap("Other");
    rig.tap("Use the keyboard");
    assert!(rig.shows("Type a move"));
}

#[test]
fn arrows_only_look_and_control_z_takes_back() {
    let mut rig = in_a_game("e4 e5");
    rig.key(Modifiers::NONE, Key::ArrowLeft);
    assert_eq!(plies(&mut rig), 2);
    assert!(rig.shows("earlier move"));
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(plies(&mut rig), 1);
    rig.key(Modifiers::COMMAND, Key::Y);
    for (key, screen) in [
        (Key::Num1, Screen::Lesson),
        (Key::Num2, Screen::Puzzle),
        (Key::Num4, Screen::Progress),
        (Key::Num3, Screen::Game),
    ] {
        rig.key(Modifiers::COMMAND, key);
        assert_eq!(rig.screen(), screen);
    }
    assert_eq!(plies(&mut rig), 2);
}

#[test]
fn back_closes_the_dialog_before_it_leaves_the_screen() {
    let mut rig = in_a_game("e4");
    rig.tap("More");
    rig.send(Order::Back);
    assert!(rig.dialog().is_none());
    assert_eq!(rig.screen(), Screen::Game);
    rig.tap("Back");
    assert_eq!(rig.screen(), Screen::Today);
}

#[test]
fn a_screen_readers_action_presses_a_button() {
    use egui::accesskit::{Action, ActionRequest, TreeId};
    let mut rig = Rig::new(Language::English);
    let tree = rig.output.platform_output.accesskit_update.take().unwrap();
    let (target_node, _) = *tree.nodes.iter().find(|(_, node)| node.label() == Some("Start learning")).unwrap();
    let request = ActionRequest { action: Action::Click, target_tree: TreeId::ROOT, target_node, data: None };
    rig.frame(0.016, vec![Event::AccessKitActionRequest(request)]);
    rig.rest();
    assert_eq!(rig.screen(), Screen::Lesson);
}

#[test]
fn a_heading_is_bold_or_regular_throughout() {
    let mut rig = Rig::new(Language::Simplified);
    for (name, is_bold) in [("今天", true), ("今天龘", false)] {
        let trainer = rig.app.world().non_send::<Trainer>();
        let galley = crate::app::kit::Cx::measure(trainer, rig.app.world().non_send::<UiState>(), |cx| {
            cx.galley(name, crate::app::kit::Style::HEADING, 300.0)
        });
        assert_eq!(galley.job.sections[0].format.font_id.family != egui::FontFamily::Proportional, is_bold);
        rig.draw();
    }
}
