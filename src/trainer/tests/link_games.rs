//! Games that two friends play by sending each other links.

use super::*;

fn send(trainer: &mut Trainer) -> String {
    copied(trainer, GamesCommand::SendLink)
}

fn receive(trainer: &mut Trainer, link: &str) -> Vec<String> {
    trainer.act(Command::Paste(link.into()));
    trainer.take_notices()
}

fn due(trainer: &mut Trainer) -> Vec<Due> {
    trainer.act(Command::Show(Screen::Today));
    trainer.games().link_games().filter_map(|game| Some(game.due?.0)).collect()
}

/// White and Black, after these moves have gone back and forth, with every link that was sent.
fn friends(moves: &str) -> ([Trainer; 2], Vec<String>) {
    let mut players = [World::apart(1).start(), World::apart(2).start()];
    let mut links = Vec::new();
    players[0].act(GamesCommand::NewLinkGame(Side::White, "李雷".into()));
    for (ply, mv) in moves.split(' ').enumerate() {
        enter(&mut players[ply % 2], mv);
        links.push(send(&mut players[ply % 2]));
        assert_eq!(receive(&mut players[1 - ply % 2], &links[ply]), [""; 0]);
    }
    (players, links)
}

#[test]
fn a_game_goes_back_and_forth_to_mate_and_is_in_both_libraries() {
    let (mut players, _) = friends("f3 e5 g4 Qh4");
    for (player, side) in players.iter_mut().zip(Side::BOTH) {
        assert_eq!(library(player), ["f2f3 e7e5 g2g4 d8h4 0-1"]);
        assert_eq!(player.game().unwrap().setup().side, side);
        assert!(due(player).is_empty());
        assert_eq!(player.progress().games(), 1);
    }
}

#[test]
fn today_lists_the_games_in_which_there_is_a_move_to_make_or_to_send() {
    let world = World::apart(3);
    let (_, links) = friends("e4");
    let mut trainer = world.start();
    receive(&mut trainer, &links[0]);
    trainer.act(GamesCommand::NewLinkGame(Side::Black, String::new()));
    let mut trainer = world.start();
    let mut found = due(&mut trainer);
    found.sort_by_key(|&due| due == Due::Send);
    assert_eq!(found, [Due::Move, Due::Send]);
    send(&mut trainer);
    assert_eq!(due(&mut trainer), [Due::Move]);
    let id = trainer.games().link_games().next().unwrap().id.clone();
    trainer.act(GamesCommand::Open(id));
    enter(&mut trainer, "c5");
    assert_eq!(due(&mut world.start()), [Due::Send]);
    trainer.act(GamesCommand::Play);
    assert!(!trainer.game().unwrap().setup().opponent.is_remote());
}

#[test]
fn an_old_link_an_own_link_and_one_that_differs_are_named_and_change_nothing() {
    let ([mut white, _], links) = friends("e4 e5 Nf3 Nc6");
    let mut cheat = World::apart(4).start();
    receive(&mut cheat, &links[0]);
    enter(&mut cheat, "c5");
    assert_eq!(receive(&mut white, &links[3]), [""; 0]);
    enter(&mut white, "Bb5");
    let own = send(&mut white);
    for (link, words) in
        [(&links[1], "old link"), (&links[3], "old link"), (&own, "your own"), (&send(&mut cheat), "At move 1")]
    {
        assert!(receive(&mut white, link)[0].contains(words));
        assert_eq!(library(&white), ["e2e4 e7e5 g1f3 b8c6 f1b5 *"]);
        assert_eq!(white.games().link_due(), None);
    }
    assert!(receive(&mut white, &own[..own.len() - 3])[0].contains("damaged"));
}

#[test]
fn a_move_can_be_taken_back_only_until_its_link_is_made() {
    let ([mut white, _], _) = friends("e4 e5");
    white.act(Action::TakeBack);
    enter(&mut white, "Qh5");
    white.act(Action::TakeBack);
    assert_eq!(played(&white), "e2e4 e7e5");
    assert_eq!(white.games().link_due(), Some(Due::Move));
    enter(&mut white, "Nf3");
    send(&mut white);
    white.act(Action::TakeBack);
    enter(&mut white, "Nc6");
    assert_eq!(played(&white), "e2e4 e7e5 g1f3");
}

#[test]
fn a_draw_is_offered_with_a_move_and_a_move_declines_it() {
    let ([mut white, mut black], _) = friends("e4 e5");
    for (mv, reply) in [("Nf3", Some("Nc6")), ("Bb5", None)] {
        enter(&mut white, mv);
        white.act(Action::OfferDraw(Side::White));
        white.act(Action::AnswerDraw(true));
        receive(&mut black, &send(&mut white));
        assert_eq!(black.game().unwrap().table().offer(), Some(Side::White));
        match reply {
            Some(reply) => enter(&mut black, reply),
            None => black.act(Action::AnswerDraw(true)),
        }
        receive(&mut white, &send(&mut black));
        assert_eq!(white.game().unwrap().table().outcome(), reply.is_none().then_some(Outcome::Draw));
    }
}

#[test]
fn a_resignation_that_crosses_with_a_move_stands() {
    let ([mut white, mut black], _) = friends("e4 e5");
    black.act(Action::Resign(Side::Black));
    enter(&mut white, "Nf3");
    let resignation = send(&mut black);
    let crossed = send(&mut white);
    receive(&mut white, &resignation);
    assert!(receive(&mut black, &crossed)[0].contains("game is over"));
    assert!(library(&white)[0].ends_with("1-0"));
    assert!(library(&black)[0].ends_with("1-0"));
}

#[test]
fn a_reply_from_a_desktop_leads_to_the_site_that_the_link_came_from() {
    let (_, links) = friends("e4");
    let mut trainer = World::apart(5).start();
    trainer.act(ProfilesCommand::Rename("Zoë".into()));
    receive(&mut trainer, &format!("看 https://club.example/x/?from=chat{}。", links[0]));
    enter(&mut trainer, "e5");
    assert!(send(&mut trainer).starts_with("https://club.example/x/#play=XHG1"));
}
