//! A game under way: its moves, clocks and offers, and its connection.

use super::*;

#[test]
fn the_server_alone_runs_out_a_clock_and_ends_a_game() {
    let (world, mut trainer) = playing("e2e4");
    pass(&world, &mut trainer, 3);
    assert_eq!(clocks(&trainer), [600_000, 500_000]);
    let castled = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 e8g8";
    line(&mut trainer, GAME, state(castled, json!({"wtime": 2_000})));
    pass(&world, &mut trainer, 4);
    assert_eq!(clocks(&trainer), [0, 500_000]);
    assert!(!trainer.game().unwrap().is_over());
    line(&mut trainer, GAME, state(castled, json!({"status": "outoftime", "winner": "black"})));
    assert_eq!(library(&trainer), [castled.replace("e1h1", "e1g1") + " 0-1"]);
    trainer.act(LichessCommand::Rematch);
    assert!(
        call(&trainer, "challenge/Bobby")
            .form
            .contains("clock.limit=600&clock.increment=5&variant=standard&color=black")
    );
    trainer.act(GamesCommand::Review);
    assert_eq!(trainer.screen(), Screen::Study);
    assert_eq!(trainer.progress().games(), 1);
}

#[test]
fn a_move_that_the_server_refuses_leaves_the_board() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    enter(&mut trainer, "Nf3");
    pass(&world, &mut trainer, 1);
    assert_eq!(clocks(&trainer), [599_000, 500_000]);
    answer(&mut trainer, "board/game/g1/move/g1f3", 400, json!({"error": "no"}));
    pass(&world, &mut trainer, 1);
    sync(&mut trainer, state("e2e4 e7e5", Value::Null));
    assert_eq!(played(&trainer), "e2e4 e7e5");
    assert_eq!(paths(&trainer).len(), 2);
    assert!(trainer.notices()[0].contains("did not take"));
}

#[test]
fn after_a_429_that_endpoint_is_asked_nothing_for_a_minute_and_a_reload_does_not_shorten_it() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    enter(&mut trainer, "Nf3");
    answer(&mut trainer, "board/game/g1/move", 429, Value::Null);
    let mut trainer = world.start();
    hear(&mut trainer, EVENTS, [ResponsePart::Status(200)]);
    sync(&mut trainer, state("e2e4 e7e5", Value::Null));
    pass(&world, &mut trainer, 59);
    assert_eq!(paths(&trainer).len(), 2);
    assert_eq!(trainer.games().connection(), Connection::Limited(1));
    pass(&world, &mut trainer, 1);
    call(&trainer, "board/game/g1/move/g1f3");
}

#[test]
fn a_429_for_the_events_holds_up_no_move() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    cut(&mut trainer, EVENTS);
    pass(&world, &mut trainer, 1);
    answer(&mut trainer, EVENTS, 429, Value::Null);
    enter(&mut trainer, "Nf3");
    call(&trainer, "board/game/g1/move/g1f3");
    assert_eq!(trainer.games().connection(), Connection::Connected);
}

fn offer_of_a_draw(trainer: &Trainer) -> Option<Side> {
    trainer.game().unwrap().table().offer()
}

#[test]
fn a_draw_offer_goes_away_when_it_is_declined_in_words_or_by_a_move() {
    let (_, mut trainer) = playing("e2e4 e7e5");
    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"bdraw": true})));
    assert_eq!(offer_of_a_draw(&trainer), Some(Side::Black));
    trainer.act(Action::AnswerDraw(false));
    answer(&mut trainer, "board/game/g1/draw/no", 200, json!({"ok": true}));
    assert_eq!(offer_of_a_draw(&trainer), None);

    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"bdraw": true})));
    enter(&mut trainer, "Nf3");
    line(&mut trainer, GAME, state("e2e4 e7e5 g1f3", json!({"bdraw": true})));
    assert_eq!(offer_of_a_draw(&trainer), None);
}

#[test]
fn ones_own_offer_goes_away_when_it_is_declined_and_one_that_is_dropped_is_named() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    let offer = |trainer: &mut Trainer| {
        trainer.act(Action::OfferDraw(Side::White));
        answer(trainer, "board/game/g1/draw/yes", 200, json!({"ok": true}));
    };
    offer(&mut trainer);
    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"wdraw": true})));
    line(&mut trainer, GAME, json!({"type": "chatLine", "username": "lichess", "text": "Black declines draw"}));
    pass(&world, &mut trainer, 5);
    sync(&mut trainer, state("e2e4 e7e5", Value::Null));
    assert!(offer_of_a_draw(&trainer).is_none());
    assert!(trainer.notices().is_empty());
    offer(&mut trainer);
    pass(&world, &mut trainer, 4);
    assert!(trainer.notices()[0].contains("did not pass that on"));
}

#[test]
fn a_copy_whose_streams_another_keeps_ending_gives_way_until_it_is_told_to_take_over() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    for is_first_time in [true, false] {
        hear(&mut trainer, GAME, [ResponsePart::End]);
        hear(&mut trainer, EVENTS, [ResponsePart::End]);
        pass(&world, &mut trainer, 2);
        if is_first_time {
            hear(&mut trainer, EVENTS, [ResponsePart::Status(200)]);
            sync(&mut trainer, state("e2e4 e7e5", Value::Null));
        }
    }
    pass(&world, &mut trainer, 120);
    assert_eq!(paths(&trainer).len(), 0);
    assert_eq!(trainer.games().connection(), Connection::Elsewhere);
    assert!(trainer.is_locked());
    trainer.act(LichessCommand::TakeOver);
    call(&trainer, GAME);
}

#[test]
fn after_a_sleep_the_clocks_are_asked_for_again() {
    let (world, mut trainer) = playing("e2e4 e7e5 g1f3");
    world.sleep(9_000);
    line(&mut trainer, GAME, state("e2e4 e7e5 g1f3 b8c6", Value::Null));
    assert_eq!(trainer.games().connection(), Connection::Reconnecting);
    pass(&world, &mut trainer, 1);
    sync(&mut trainer, state("e2e4 e7e5 g1f3 b8c6", json!({"wtime": 591_000})));
    assert_eq!(clocks(&trainer), [591_000, 500_000]);
    assert_eq!(trainer.games().connection(), Connection::Connected);
}

#[test]
fn an_answer_that_waited_is_dropped_when_its_offer_has_lapsed() {
    let (_, mut trainer) = playing("e2e4 e7e5 g1f3");
    trainer.act(Action::TakeBack);
    line(&mut trainer, GAME, state("e2e4 e7e5 g1f3", json!({"bdraw": true})));
    trainer.act(Action::AnswerDraw(true));
    line(&mut trainer, GAME, state("e2e4 e7e5", Value::Null));
    assert_eq!(played(&trainer), "e2e4 e7e5");
    assert_eq!(paths(&trainer).len(), 2);
}

#[test]
fn a_game_that_is_called_off_leaves_nothing_behind() {
    let (world, mut trainer) = playing("e2e4");
    line(&mut trainer, GAME, state("e2e4", json!({"status": "aborted"})));
    assert_eq!(trainer.screen(), Screen::Lichess);
    assert!(!trainer.is_locked());
    assert_eq!(library(&trainer).len(), 0);
    assert!(world.start().game().is_none());
}
