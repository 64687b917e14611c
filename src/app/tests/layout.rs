//! Every scene fits every size of window, in every language.

use super::*;
use crate::activity::sandbox::Setup;
use crate::activity::{Help, ViewAction};
use crate::app::layout::{Contents, Layout, TOUCH, move_row_height};
use crate::i18n::Msg;
use crate::rules::Rules;
use crate::trainer::tests::new_game;
use std::collections::BTreeSet;

const SIZES: [(f32, f32); 5] = [(360.0, 640.0), (390.0, 664.0), (844.0, 390.0), (800.0, 600.0), (1280.0, 800.0)];

/// What is wrong with the frame that was last drawn.
pub fn faults(rig: &mut Rig) -> Vec<String> {
    let things = rig.things();
    let window = Rect::from_min_size(Pos2::ZERO, rig.size);
    let mut faults = Vec::new();
    let seen = |thing: &Widget| thing.rect.intersect(thing.clip).shrink(0.75);
    if !things.iter().any(|thing| thing.kind == WidgetKind::Control { enabled: true }) {
        faults.push("nothing can be pressed".to_owned());
    }
    if !rig.ui_state().has_dialog {
        let missing = contents::required(rig.trainer()).into_iter().filter(|part| !part.is_among(&things));
        faults.extend(missing.map(|part| format!("{part:?} is not on show")));
    }
    let row_height = move_row_height(window, rig.ui_state().host.touched);
    for (index, thing) in things.iter().enumerate() {
        let least_size = if matches!(thing.pane, Some(Msg::PaneMoves | Msg::Evaluation)) { row_height } else { TOUCH };
        let room = thing.clip.intersect(window).expand(0.75);
        let is_control = matches!(thing.kind, WidgetKind::Control { .. });
        let mut fault = |is_so: bool, what: &str| {
            if is_so {
                faults.push(format!("{:?} {what}", thing.name));
            }
        };
        fault(thing.depth > 1, "is in two scroll areas");
        fault(thing.kind == WidgetKind::Text { is_cut: true }, "is cut short");
        let fits_across = room.x_range().contains(thing.rect.min.x) && room.x_range().contains(thing.rect.max.x);
        let fits_down = room.y_range().contains(thing.rect.min.y) && room.y_range().contains(thing.rect.max.y);
        fault(!fits_across && !thing.scrolls_sideways, "is clipped at the side");
        fault(!fits_down && thing.depth == 0, "is clipped");
        fault(is_control && thing.rect.size().min_elem() < least_size - 0.01, "is too small to touch");
        fault(is_control && room.height() < least_size, "cannot be scrolled into view");
        for other in things[..index].iter().filter(|other| other.layer == thing.layer && seen(other).is_positive()) {
            let other_is_control = matches!(other.kind, WidgetKind::Control { .. });
            // A control's own words and picture lie inside it.
            let is_inside = other_is_control != is_control && other.rect.expand(1.0).contains_rect(thing.rect);
            fault(
                seen(thing).is_positive() && seen(thing).intersects(seen(other)) && !is_inside,
                &format!("overlaps {:?}", other.name),
            );
        }
    }
    faults
}

/// Whether this text is on the screen whole.
fn is_in_view(rig: &mut Rig, text: &str) -> bool {
    contents::Part::Words(text.to_owned()).is_among(&rig.things())
}

fn every_scene_fits(language: Language) {
    let mut rig = Rig::new(language);
    let mut found = BTreeSet::new();
    let mut screens = BTreeSet::new();
    let mut dialogs = BTreeSet::new();
    scenes::walk(&mut rig, &mut |rig, scene| {
        screens.insert(rig.screen().as_ref().to_owned());
        dialogs.extend(rig.dialog().map(|dialog| dialog.as_ref().to_owned()));
        for text_size in [130, 100] {
            let settings = Settings { text_size, ..rig.trainer().settings().clone() };
            rig.trainer().act(Command::Settings(Box::new(settings)));
            for (width, height) in SIZES {
                rig.size = vec2(width, height);
                rig.draw();
                found.extend(
                    faults(rig).into_iter().map(|fault| format!("{scene}, {width}x{height}, {text_size}%: {fault}")),
                );
            }
        }
    });
    assert!(found.is_empty(), "{found:#?}");
    assert_eq!(screens.len(), <Screen as strum::EnumCount>::COUNT);
    assert_eq!(dialogs.len(), <Dialog as strum::EnumCount>::COUNT);
}

#[test]
fn every_scene_fits_in_simplified_chinese() {
    every_scene_fits(Language::Simplified);
}

#[test]
fn every_scene_fits_in_traditional_chinese() {
    every_scene_fits(Language::Traditional);
}

#[test]
fn every_scene_fits_in_english() {
    every_scene_fits(Language::English);
}

#[test]
fn on_a_phone_every_steps_task_is_in_view_with_its_board() {
    for language in Language::ALL {
        let mut rig = Rig::new(language);
        let mut hidden = Vec::new();
        for lesson in rig.trainer().curriculum().lessons.clone() {
            for step in lesson.tasks() {
                let target = format!("{}:{}", lesson.id, step.id);
                rig.trainer().try_act(Command::Open(Destination::Lesson(target.clone()))).unwrap();
                let prompt = rig.trainer().lesson().unwrap().prompt();
                let task = rig.trainer().texts().of(&prompt);
                for size in [vec2(360.0, 640.0), vec2(844.0, 390.0)] {
                    rig.size = size;
                    rig.frame(0.016, Vec::new());
                    rig.frame(0.016, Vec::new());
                    if !is_in_view(&mut rig, &task) {
                        hidden.push(format!("{target} at {size:?}"));
                    }
                }
            }
        }
        assert!(hidden.is_empty(), "{language:?} {hidden:#?}");
    }
}

#[test]
fn feedback_is_in_view_with_the_task_and_the_board_stays_where_it_was() {
    for (width, height) in SIZES {
        let mut rig = Rig::new(Language::Simplified);
        rig.size = vec2(width, height);
        rig.send(Command::Open(Destination::Lesson("horse:not-safe".into())));
        let board = |rig: &mut Rig| rig.things().into_iter().find(|thing| thing.name == "board").unwrap().rect;
        let before = board(&mut rig);
        rig.enter("Kf1");
        let trainer = rig.trainer();
        let exercise = trainer.exercise().unwrap();
        let task = trainer.texts().of(&exercise.prompt());
        let feedback = trainer.texts().notes(&exercise.notes());
        assert!(!feedback.is_empty());
        assert!(is_in_view(&mut rig, &feedback));
        assert!(is_in_view(&mut rig, &task));
        assert_eq!(board(&mut rig), before);
    }
}

#[test]
fn on_a_phone_the_coachs_words_on_every_move_of_a_game_are_in_view_whole() {
    let game = "1. e4 e5 2. h4 Nc6 3. Rh3 d5 4. Bd3 Nf6 5. Qf3 Bg4 6. Qg3 Bxh3 7. Nxh3 Nb4 8. Qxe5+ Be7 9. Qxg7 Rg8 \
        10. Qh6 Rg6 11. Qf4 Nxd3+ 12. cxd3 Bd6 13. Qf5 Qe7 14. Ng5 Rxg5 15. Qxf6 Rxg2 16. Qh8+ Kd7 17. Qxh7 Rg1+ 0-1";
    for language in Language::ALL {
        let mut rig = Rig::new(language);
        rig.send(Command::Paste(game.into()));
        rig.send(Command::Help(Help::Review));
        rig.send(Command::Look(ViewAction::Start));
        for ply in 0..34 {
            rig.send(Command::Look(ViewAction::Forward));
            for size in [vec2(360.0, 640.0), vec2(390.0, 664.0)] {
                rig.size = size;
                rig.draw();
                assert_eq!(faults(&mut rig), [] as [String; 0], "{language:?}, ply {ply}, {size:?}");
            }
        }
    }
}

#[test]
fn no_menu_has_more_than_six_buttons_in_view() {
    let mut rig = Rig::new(Language::English);
    new_game(rig.trainer(), Setup { clock: Some((90, 30)), ..Setup::default() });
    rig.send(Command::Paste("1. e4 e5 *".into()));
    for screen in [Screen::Game, Screen::Study, Screen::Puzzle, Screen::Lesson, Screen::Editor, Screen::Sheet] {
        rig.send(Command::Show(screen));
        rig.send(Dialog::More);
        let is_entry = |thing: &Widget| matches!(thing.kind, WidgetKind::Control { .. }) && thing.name != "Close";
        assert!((4..=6).contains(&rig.things().into_iter().filter(is_entry).count()), "{screen:?}");
        rig.send(Order::Close);
    }
}

#[test]
fn a_phone_gives_a_board_its_full_width_upright_and_its_full_height_sideways() {
    for (width, height) in [(360.0, 640.0), (390.0, 664.0), (844.0, 390.0)] {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
        let layout = Layout::new(window, 1.0, Contents::Boards { boards: &[Rules::Fide], wordy: false });
        assert_eq!(layout.boards[0].size(), Vec2::splat(window.size().min_elem()));
    }
}
