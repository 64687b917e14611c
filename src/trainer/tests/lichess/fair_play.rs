//! No help is given with a game that is being played on Lichess.

use super::*;

#[test]
fn a_game_by_correspondence_locks_help_on_its_own_positions_until_it_ends() {
    const FEN: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let world = World::new();
    let mut trainer = world.start();
    sign_in(&mut trainer);
    let game = json!({"gameId": "g1", "speed": "correspondence", "fen": FEN});
    line(&mut trainer, EVENTS, json!({"type": "gameStart", "game": game}));
    let is_helped = |text: &str| {
        let mut other = world.start_as(Some("other"));
        other.act(Command::Paste(text.into()));
        other.settle();
        other.act(Command::Look(ViewAction::End));
        other.act(Command::Help(Help::Evaluate));
        !other.notices().iter().any(|notice| notice.contains("cheating"))
    };
    let in_the_terminal = || TerminalHelp::new(world.surroundings()).ask(&crate::rules::Game::new(position(FEN)));
    assert!(!is_helped(FEN));
    assert!(!is_helped("1. e4 c5 2. Nf3 *"));
    assert!(!is_helped("1. e4 c5 2. Nf3 d6 *"));
    assert!(is_helped("1. d4 d5 *"));
    assert_ne!(in_the_terminal(), Permission::Free);
    line(&mut trainer, EVENTS, json!({"type": "gameFinish", "game": game}));
    assert!(is_helped(FEN));
    assert_eq!(in_the_terminal(), Permission::Free);
}

#[test]
fn while_a_game_is_live_no_screen_tab_or_profile_gives_help() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(Command::Paste("1. e4 e5 2. Ke2 *".into()));
    trainer.settle();
    trainer.act(Command::Help(Help::Review));
    let mut other_tab = world.start_as(Some("other"));
    new_game(&mut other_tab, Setup::for_a_newcomer());
    sign_in(&mut trainer);
    begin(&mut trainer, "e2e4 e7e5");
    world.wait(&mut other_tab, 1_000);
    assert_eq!(other_tab.screen(), Screen::Play);
    let fen = "6k1/5ppp/8/8/8/8/1R6/6K1 w";
    for trainer in [&mut trainer, &mut other_tab] {
        for command in [
            Command::Help(Help::Hint),
            Command::Help(Help::Review),
            Command::Help(Help::Evaluate),
            Command::Look(ViewAction::Threats),
            Command::Look(ViewAction::Eyes),
            Command::EditPosition,
            Command::Show(Screen::Editor),
            Command::Paste("1. d4 d5 *".into()),
            Command::Open(Destination::Fen(fen.into())),
            GamesCommand::NewGame(Box::new(position(fen)), Setup::for_a_newcomer()).into(),
        ] {
            trainer.take_notices();
            trainer.act(command);
            trainer.settle();
            assert!(trainer.notices()[0].contains("cheating"));
            assert!(!matches!(trainer.screen(), Screen::Study | Screen::Editor));
        }
        trainer.act(Command::Show(Screen::Puzzle));
        task(trainer, TaskCommand::Hint);
        assert_eq!(trainer.exercise().unwrap().score.hints, 0);
    }
    trainer.act(ProfilesCommand::Add("b".into()));
    trainer.act(Command::Show(Screen::Game));
    let viewer = trainer.game_view().unwrap().viewer();
    assert_eq!(played(&trainer), "e2e4 e7e5");
    assert!(!viewer.has_eyes());
    assert!(!viewer.shows_threats());
    assert!(!trainer.may_export());
    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"status": "draw"})));
    world.wait(&mut other_tab, 1_000);
    assert!(!trainer.is_locked());
    assert!(!other_tab.is_locked());
}
