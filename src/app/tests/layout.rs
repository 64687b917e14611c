//! Every scene fits every size of window, in every language.

use super::*;
use crate::activity::exercise::Exercise;
use crate::app::layout::{Contents, Layout, TOUCH};
use crate::rules::Rules;
use std::collections::BTreeSet;

const SIZES: [(f32, f32); 5] = [(360.0, 640.0), (390.0, 664.0), (844.0, 390.0), (800.0, 600.0), (1280.0, 800.0)];

/// What is wrong with the frame that was last drawn.
fn faults(rig: &mut Rig) -> Vec<String> {
    let things = rig.things();
    let window = Rect::from_min_size(Pos2::ZERO, rig.size);
    let mut faults = Vec::new();
    let seen = |thing: &Widget| thing.rect.intersect(thing.clip).shrink(0.75);
    if !things.iter().any(|thing| thing.kind == WidgetKind::Control { enabled: true }) {
        faults.push("nothing can be pressed".to_owned());
    }
    for (index, thing) in things.iter().enumerate() {
        let room = thing.clip.intersect(window).expand(0.75);
        let is_control = matches!(thing.kind, WidgetKind::Control { .. });
        let mut fault = |is_so: bool, what: &str| {
            if is_so {
                faults.push(format!("{:?} {what}", thing.name));
            }
        };
        fault(thing.depth > 1, "is in two scroll areas");
        fault(thing.kind == WidgetKind::Text { is_cut: true }, "is cut short");
        fault(
            !room.x_range().contains(thing.rect.min.x) || !room.x_range().contains(thing.rect.max.x),
            "is clipped at the side",
        );
        fault(thing.depth == 0 && !room.contains_rect(thing.rect), "is clipped");
        fault(is_control && thing.rect.size().min_elem() < TOUCH - 0.01, "is too small to touch");
        fault(is_control && room.height() < TOUCH, "cannot be scrolled into view");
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
    let bare = |text: &str| text.replace(char::is_whitespace, "");
    let is_seen = |thing: &Widget| thing.clip.expand(1.0).contains_rect(thing.rect);
    text.is_empty() || rig.things().iter().any(|thing| bare(&thing.name) == bare(text) && is_seen(thing))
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
                let prompt = rig.trainer().exercise().map(Exercise::prompt).unwrap();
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
fn a_phone_gives_a_board_its_full_width_upright_and_its_full_height_sideways() {
    for (width, height) in [(360.0, 640.0), (390.0, 664.0), (844.0, 390.0)] {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
        let layout = Layout::new(window, 1.0, Contents::Boards { boards: &[Rules::Fide], wordy: false });
        assert_eq!(layout.boards[0].size(), Vec2::splat(window.size().min_elem()));
    }
}
