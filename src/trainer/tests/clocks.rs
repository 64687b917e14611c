//! Clocks, while the device sleeps, is hidden, or has its time corrected.

use super::*;

fn timed_and_rated(world: &World) -> Trainer {
    let mut trainer = world.start();
    new_game(&mut trainer, Setup { clock: Some((5, 0)), ..rated(1000) });
    enter(&mut trainer, "e4");
    trainer
}

#[test]
fn against_the_computer_a_sleeping_or_hidden_program_counts_as_closed() {
    let world = World::new();
    let mut trainer = timed_and_rated(&world);
    world.sleep(HOUR);
    world.wait(&mut trainer, 0);
    trainer.act(SystemCommand::Hidden(true));
    world.wait(&mut trainer, HOUR);
    trainer.act(SystemCommand::Hidden(false));
    world.wait(&mut trainer, 2_000);
    assert_eq!(clocks(&trainer)[0], 298_000);
}

#[test]
fn a_corrected_system_clock_takes_no_time_and_gives_none() {
    for correction in [HOUR, -HOUR, 3_000] {
        let world = World::new();
        let mut against_computer = timed_and_rated(&world);
        let mut between_friends = world.start_as(Some("friends"));
        new_game(&mut between_friends, timed());
        enter(&mut between_friends, "e4");
        world.correct_clock(correction);
        world.wait(&mut against_computer, 2_000);
        world.wait(&mut between_friends, 0);
        assert_eq!(clocks(&against_computer)[0], 298_000);
        assert_eq!(clocks(&between_friends)[1], 298_000);
    }
}

#[test]
fn a_timed_run_stands_while_the_device_sleeps() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(PracticeCommand::StartRun);
    world.wait(&mut trainer, 3_000);
    world.sleep(HOUR);
    world.wait(&mut trainer, 0);
    assert_eq!(trainer.puzzle_session().run().unwrap().timer().left(), 180_000);
}

#[test]
fn a_flag_that_falls_behind_another_screen_is_announced() {
    let world = World::new();
    let mut trainer = timed_and_rated(&world);
    trainer.act(Command::Show(Screen::Course));
    assert!(trainer.has_running_clock());
    world.wait(&mut trainer, 300_000);
    assert!(trainer.notices()[0].starts_with("Your game has ended"));
}

#[test]
fn the_coachs_time_comes_off_nobodys_clock() {
    let world = World::new();
    let mut trainer = world.start();
    new_game(&mut trainer, Setup { coach: CoachMode::Warn, clock: Some((5, 0)), ..Setup::default() });
    enter(&mut trainer, "e4");
    trainer.act(Command::Input(Input::Typed("e5".into())));
    assert!(trainer.is_coach_at_work());
    world.wait(&mut trainer, 4_000);
    trainer.settle();
    assert_eq!(clocks(&trainer), [300_000; 2]);
}

#[test]
fn two_friends_get_no_coach_unless_they_ask_and_the_learner_gets_it_back() {
    let usual = Setup::for_a_newcomer();
    let friends = usual.against(Opponent::Person, usual);
    assert_eq!(friends.coach, CoachMode::Review);
    assert_eq!(friends.against(usual.opponent, usual), usual);
}

#[test]
fn a_hint_stays_wiped_by_its_solution_though_the_clock_was_set_back_between_them() {
    let world = World::new();
    let mut trainer = world.start();
    open_lesson(&mut trainer, "horse:mate");
    task(&mut trainer, TaskCommand::Hint);
    world.correct_clock(-HOUR);
    play_best(&mut trainer);
    let mut trainer = world.start();
    open_lesson(&mut trainer, "horse:mate");
    assert_eq!(trainer.exercise().unwrap().score.hints, 0);
}
