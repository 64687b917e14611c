//! Seeks and challenges.

use super::*;

#[test]
fn a_seek_waits_for_the_events_is_casual_and_ends_when_its_call_is_closed() {
    let world = World::new();
    sign_in(&mut world.start());
    let mut trainer = world.start();
    trainer.act(LichessCommand::Ask(GameRequest::Seek));
    trainer.act(LichessCommand::Ask(GameRequest::Seek));
    assert_eq!(paths(&trainer), [EVENTS]);
    hear(&mut trainer, EVENTS, [ResponsePart::Status(200)]);
    assert_eq!(call(&trainer, "board/seek").form, "rated=false&time=15&increment=10&variant=standard");
    trainer.act(LichessCommand::Withdraw);
    assert_eq!(paths(&trainer), [EVENTS]);
    trainer.act(LichessCommand::Ask(GameRequest::Player("../token".into(), None)));
    assert_eq!(paths(&trainer), [EVENTS]);
    assert!(trainer.notices()[0].contains("no player"));
}

#[test]
fn what_cannot_be_played_here_is_declined_with_the_reason() {
    let mut trainer = World::new().start();
    sign_in(&mut trainer);
    for (variant, speed, reason) in
        [("chess960", "rapid", "standard"), ("fromPosition", "rapid", "standard"), ("standard", "bullet", "tooFast")]
    {
        line(&mut trainer, EVENTS, challenge("c1", variant, speed));
        assert_eq!(call(&trainer, "challenge/c1/decline").form, format!("reason={reason}"));
        answer(&mut trainer, "challenge/c1/decline", 200, json!({"ok": true}));
    }
    for control in ["correspondence", "unlimited"] {
        let mut event = challenge("c1", "standard", "correspondence");
        event["challenge"]["timeControl"] = json!({"type": control});
        line(&mut trainer, EVENTS, event);
        assert_eq!(call(&trainer, "challenge/c1/decline").form, "reason=timeControl");
        answer(&mut trainer, "challenge/c1/decline", 200, json!({"ok": true}));
    }
    line(&mut trainer, EVENTS, challenge("c2", "standard", "blitz"));
    assert_eq!(trainer.games().lichess().challenges().len(), 1);
}

#[test]
fn a_challenge_is_cancelled_however_it_is_abandoned() {
    let ways: [fn(&World, &mut Trainer); 4] = [
        |_, trainer| trainer.act(LichessCommand::Withdraw),
        |_, trainer| trainer.act(ProfilesCommand::Add("b".into())),
        |world, trainer| {
            cut(trainer, "challenge/bob");
            pass(world, trainer, 5);
        },
        |world, trainer| *trainer = world.start(),
    ];
    for abandon in ways {
        let world = World::new();
        let mut trainer = world.start();
        sign_in(&mut trainer);
        trainer.act(LichessCommand::Ask(GameRequest::Player("bob".into(), None)));
        hear(&mut trainer, "challenge/bob", [ResponsePart::Status(200)]);
        line(&mut trainer, "challenge/bob", json!({"id": "c1", "status": "created"}));
        abandon(&world, &mut trainer);
        pass(&world, &mut trainer, 1);
        answer(&mut trainer, "challenge/c1/cancel", 200, json!({"ok": true}));
        pass(&world, &mut trainer, 2);
        assert!(paths(&trainer).iter().all(|path| !path.contains("cancel")));
    }
}
