//! A learner who only ever presses the main button, on a phone and in Simplified Chinese.

use super::layout::faults;
use super::*;
use crate::content::grades;
use crate::content::lesson::Drill;
use crate::i18n::Msg;
use crate::trainer::tests::grades::win_game;
use crate::trainer::tests::{open_lesson, play_best};

fn check(rig: &mut Rig, found: &mut Vec<String>) {
    rig.rest();
    let screen = rig.screen();
    let step = rig.trainer().exercise().map(|exercise| exercise.step.id.clone());
    found.extend(faults(rig).into_iter().map(|fault| format!("{screen:?} {step:?}: {fault}")));
}

/// Does what the screen asks, and goes on from it.
fn go_on(rig: &mut Rig, found: &mut Vec<String>) {
    check(rig, found);
    let step = rig.trainer().exercise().map(|exercise| exercise.step.drill.clone());
    if step.as_ref().is_some_and(Drill::is_task) {
        play_best(rig.trainer());
        check(rig, found);
    }
    match rig.screen() {
        Screen::Game => {
            win_game(rig.trainer());
            check(rig, found);
            let is_of_a_match = rig.trainer().games().match_game().is_some();
            let onward = rig.trainer().texts().get(if is_of_a_match { Msg::TestBack } else { Msg::LessonGameLeave });
            rig.tap(&onward);
        }
        Screen::Course => rig.send(Command::Show(Screen::Today)),
        _ => rig.key(egui::Modifiers::NONE, egui::Key::Enter),
    }
}

#[test]
fn the_main_button_leads_through_the_first_two_grades_and_a_lesson_of_each_later_one() {
    let mut rig = Rig::new(Language::Simplified);
    let mut found = Vec::new();
    let mut screens = 0;
    while rig.trainer().progress().grades.highest_passed() < 2 {
        // A game that today's plan adds is left for another day.
        if rig.screen() == Screen::Today {
            rig.send(crate::trainer::CourseCommand::Learn);
        }
        go_on(&mut rig, &mut found);
        screens += 1;
        assert!(screens < 700, "stuck on {:?} before {:?}", rig.screen(), rig.trainer().course().open_stops());
    }
    for grade in &grades::all()[..2] {
        let path = rig.trainer().course().path(grade);
        let undone: Vec<_> = path.iter().filter(|(_, state)| *state != crate::trainer::StopState::Done).collect();
        assert!(undone.is_empty(), "{undone:?}");
    }
    for grade in &grades::all()[2..] {
        let id = grade.lessons().next().unwrap();
        open_lesson(rig.trainer(), id);
        while rig.trainer().exercise().is_some() || rig.screen() == Screen::Game {
            go_on(&mut rig, &mut found);
        }
        check(&mut rig, &mut found);
        let trainer = rig.trainer();
        assert_eq!(trainer.progress().stars(trainer.curriculum().lesson(id).unwrap()), Some(3), "{id}");
    }
    assert!(found.is_empty(), "{found:#?}");
}
