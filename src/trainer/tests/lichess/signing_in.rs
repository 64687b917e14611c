//! Signing in and out, and where the token goes.

use super::*;

#[test]
fn nothing_is_called_until_the_learner_asks() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(Command::Show(Screen::Lichess));
    assert_eq!(paths(&trainer), [""; 0]);
    sign_in(&mut trainer);
    trainer.act(Command::Show(Screen::Today));
    assert_eq!(paths(&trainer), [""; 0]);
    let mut trainer = world.start();
    for screen in Screen::PLACES {
        trainer.act(Command::Show(screen));
        world.wait(&mut trainer, 1_000);
        assert!(paths(&trainer).is_empty());
        if screen != Screen::Today {
            assert!(trainer.next_wake().is_none());
        }
    }
    trainer.act(Command::Show(Screen::Lichess));
    assert_eq!(paths(&trainer), [EVENTS]);
}

#[test]
fn signing_in_proves_the_verifier_outlasts_a_reload_and_takes_only_its_own_answer() {
    use base64::Engine;
    use sha2::Digest;
    let field = |text: &str, name: &str| {
        let (_, value) = form_urlencoded::parse(text.as_bytes()).find(|(key, _)| key == name).unwrap();
        value.into_owned()
    };
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(LichessCommand::SignIn("https://a.example/x/".into()));
    assert_eq!(trainer.take_effects(), [Effect::Greet(Greeting::Welcome)]);
    assert!(call(&trainer, "account").is_probe);
    answer(&mut trainer, "account", 401, Value::Null);
    let Some(Effect::OpenPage(page)) = trainer.take_effects().pop() else { panic!("no page is opened") };
    let query = page.strip_prefix("https://lichess.org/oauth?").unwrap();
    assert_eq!(field(query, "scope"), "board:play");
    let mut trainer = world.start();
    trainer.act(LichessCommand::CameBack("code=forged&state=guess".into()));
    assert_eq!(paths(&trainer), [""; 0]);
    trainer.act(LichessCommand::CameBack(format!("code=c1&state={}", field(query, "state"))));
    let verifier = field(&call(&trainer, "token").form, "code_verifier");
    let challenge = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(sha2::Sha256::digest(&verifier));
    assert_eq!(challenge, field(query, "code_challenge"));
    assert!(!page.contains(&verifier));
    assert!(verifier.len() >= 43);
    answer(&mut trainer, "token", 200, json!({"access_token": TOKEN}));
    assert_eq!(call(&trainer, "account").token.unwrap().header(), format!("Bearer {TOKEN}"));
}

#[test]
fn a_token_goes_only_to_its_server_is_never_repeated_and_is_revoked_on_signing_out() {
    let (world, mut trainer) = playing("e2e4 e7e5");
    trainer.act(LichessCommand::Action(BoardAction::Draw(true)));
    answer(&mut trainer, "board/game/g1/draw", 400, json!({"error": format!("no draw for {TOKEN}")}));
    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"status": "resign", "winner": "white"})));
    trainer.act(Command::Paste(TOKEN.into()));
    let exports = [Export::Game, Export::Library].map(|export| exported(&mut trainer, export)).concat();
    let shown = format!("{exports} {:?} {} {:?}", trainer.notices(), trainer.link(), call(&trainer, EVENTS));
    assert!(shown.contains("no draw for"));
    assert!(!shown.contains("secret"));
    let server = Some(Server::parse("http://localhost:9").unwrap());
    assert!(!Trainer::new(Surroundings { server, ..world.surroundings() }).games().lichess().is_signed_in());
    trainer.act(LichessCommand::Fetch("bob".into()));
    assert!(call(&trainer, "games/user/bob").token.is_none());
    answer(&mut trainer, "games/user", 404, Value::Null);
    trainer.act(LichessCommand::SignOut);
    assert_eq!(call(&trainer, "token").method, "DELETE");
    assert!(!world.start().games().lichess().is_signed_in());
    for text in
        ["http://lichess.org", "http://localhost.evil.example", "http://localhost:80@evil.example", "https://a/b"]
    {
        assert!(Server::parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_token_from_the_environment_is_never_stored() {
    let world = World::new();
    let mut trainer = Trainer::new(Surroundings { token: TOKEN.to_owned().try_into().ok(), ..world.surroundings() });
    trainer.act(SystemCommand::Arrive(Destination::Lichess));
    answer(&mut trainer, "account", 200, json!({"id": "ming", "username": "Ming"}));
    hear(&mut trainer, EVENTS, [ResponsePart::Status(200)]);
    begin(&mut trainer, "e2e4");
    assert_eq!(trainer.screen(), Screen::Game);
    assert!(!world.start().games().lichess().is_signed_in());
}

#[test]
fn only_what_looks_like_a_token_is_sent_and_only_after_it_has_been_shown() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Lichess));
    for text in ["hunter2", "my-bank-password", "13800138000", "lip_", "lip_secret123 and more"] {
        trainer.act(Command::Paste(text.into()));
        assert!(trainer.confirmation().is_none());
        assert!(trainer.take_notices()[0].contains("no token"));
    }
    trainer.act(Command::Paste(TOKEN.into()));
    assert!(matches!(trainer.confirmation(), Some(Confirmation::UseToken(_))));
    trainer.act(Command::Decline);
    assert_eq!(paths(&trainer), [""; 0]);
}

#[test]
fn a_sign_in_lasts_for_the_run_unless_the_device_is_ones_own() {
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(Command::Show(Screen::Lichess));
    trainer.act(Command::Paste(TOKEN.into()));
    trainer.act(Command::UseToken);
    answer(&mut trainer, "account", 200, json!({"id": "ming", "username": "Ming"}));
    let is_stored = || world.disk.files().values().any(|bytes| String::from_utf8_lossy(bytes).contains(TOKEN));
    assert!(trainer.games().lichess().is_signed_in());
    assert!(!is_stored());
    for is_own in [true, false] {
        trainer.act(LichessCommand::OwnDevice(is_own));
        assert_eq!(is_stored(), is_own);
        assert_eq!(world.start().games().lichess().is_signed_in(), is_own);
    }
}

#[test]
fn an_expired_token_keeps_the_move_for_the_next_sign_in() {
    let (_, mut trainer) = playing("e2e4 e7e5");
    enter(&mut trainer, "Nf3");
    answer(&mut trainer, "board/game/g1/move", 401, json!({"error": "No such token"}));
    assert_eq!(paths(&trainer).len(), 0);
    assert_eq!(trainer.games().connection(), Connection::Expired);
    assert!(trainer.is_locked());
    sign_in(&mut trainer);
    sync(&mut trainer, state("e2e4 e7e5", Value::Null));
    call(&trainer, "board/game/g1/move/g1f3");
    assert_eq!(trainer.screen(), Screen::Game);
}
