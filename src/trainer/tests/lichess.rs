use super::*;
use crate::online::{BoardAction, Connection, GameRequest, HttpCall, ResponsePart};
use serde_json::{Value, json};

const TOKEN: &str = "lip_secret123";
pub const GAME: &str = "board/game/stream/g1";
pub const EVENTS: &str = "stream/event";

fn paths(trainer: &Trainer) -> Vec<String> {
    trainer.games().lichess().calls().map(|call| call.url.replace("https://lichess.org/api/", "")).collect()
}

fn call(trainer: &Trainer, path: &str) -> HttpCall {
    let found = trainer.games().lichess().calls().find(|call| call.url.contains(&format!("/api/{path}")));
    found.unwrap_or_else(|| panic!("no {path} among {:?}", paths(trainer))).clone()
}

fn hear(trainer: &mut Trainer, path: &str, parts: impl IntoIterator<Item = ResponsePart>) {
    let (id, now) = (call(trainer, path).id, trainer.cx.store.now());
    for part in parts {
        trainer.hear(id, part, now);
    }
    trainer.tick(Tick::unpaused());
}

pub fn answer(trainer: &mut Trainer, path: &str, status: u16, body: Value) {
    hear(
        trainer,
        path,
        [ResponsePart::Status(status), ResponsePart::Bytes(body.to_string().into()), ResponsePart::End],
    );
}

pub fn cut(trainer: &mut Trainer, path: &str) {
    hear(trainer, path, [ResponsePart::Failed]);
}

/// It comes in two pieces, as it may from a network.
pub fn line(trainer: &mut Trainer, path: &str, value: Value) {
    let mut bytes = format!("\n{value}\n").into_bytes();
    let rest = bytes.split_off(9);
    hear(trainer, path, [ResponsePart::Bytes(bytes), ResponsePart::Bytes(rest)]);
}

pub fn state(moves: &str, more: Value) -> Value {
    let mut state =
        json!({"type": "gameState", "moves": moves, "wtime": 600_000, "btime": 500_000, "status": "started"});
    state.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    state
}

fn full(state: Value) -> Value {
    json!({
        "type": "gameFull", "id": "g1", "variant": {"key": "standard"}, "clock": {"initial": 600_000, "increment": 5_000},
        "rated": false, "white": {"id": "ming", "name": "Ming"}, "black": {"id": "bob", "name": "Bobby_Fischer_1972", "rating": 1500},
        "initialFen": "startpos", "state": state,
    })
}

fn sync(trainer: &mut Trainer, state: Value) {
    hear(trainer, GAME, [ResponsePart::Status(200)]);
    line(trainer, GAME, full(state));
}

pub fn sign_in(trainer: &mut Trainer) {
    trainer.act(Command::Show(Screen::Lichess));
    trainer.act(LichessCommand::OwnDevice(true));
    trainer.act(Command::Paste(format!(" {TOKEN}\n")));
    trainer.act(Command::UseToken);
    answer(trainer, "account", 200, json!({"id": "ming", "username": "Ming"}));
    hear(trainer, EVENTS, [ResponsePart::Status(200)]);
}

pub fn begin(trainer: &mut Trainer, moves: &str) {
    line(trainer, EVENTS, json!({"type": "gameStart", "game": {"gameId": "g1", "speed": "rapid"}}));
    sync(trainer, state(moves, Value::Null));
}

pub fn challenge(id: &str, variant: &str, speed: &str) -> Value {
    json!({"type": "challenge", "challenge": {
        "id": id, "challenger": {"id": "bob", "name": "Bobby_Fischer_1972", "rating": 1500}, "destUser": {"id": "ming"},
        "variant": {"key": variant}, "speed": speed, "timeControl": {"type": "clock", "limit": 600, "increment": 5},
    }})
}

fn playing(moves: &str) -> (World, Trainer) {
    let world = World::new();
    let mut trainer = world.start();
    sign_in(&mut trainer);
    begin(&mut trainer, moves);
    (world, trainer)
}

/// A second at a time, as the window would, and with the streams kept alive.
fn pass(world: &World, trainer: &mut Trainer, seconds: i64) {
    for _ in 0..seconds {
        for id in trainer
            .games()
            .lichess()
            .calls()
            .filter(|call| call.accept.ends_with("ndjson"))
            .map(|it| it.id)
            .collect::<Vec<_>>()
        {
            trainer.hear(id, ResponsePart::Bytes(b"\n".into()), trainer.cx.store.now());
        }
        world.wait(trainer, 1_000);
    }
}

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
        assert!(paths(&trainer).is_empty() && (screen == Screen::Today || trainer.next_wake().is_none()));
    }
    trainer.act(Command::Show(Screen::Lichess));
    assert_eq!(paths(&trainer), [EVENTS]);
}

#[test]
fn signing_in_proves_the_verifier_outlasts_a_reload_and_takes_only_its_own_answer() {
    use base64::Engine;
    use sha2::Digest;
    let field = |text: &str, name: &str| {
        form_urlencoded::parse(text.as_bytes()).find(|it| it.0 == name).unwrap().1.into_owned()
    };
    let world = World::new();
    let mut trainer = world.start();
    trainer.act(LichessCommand::SignIn("https://a.example/x/".into()));
    assert!(trainer.take_effects() == [Effect::Greet(Greeting::Welcome)] && call(&trainer, "account").is_probe);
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
    assert!(challenge == field(query, "code_challenge") && !page.contains(&verifier) && verifier.len() >= 43);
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
    assert!(shown.contains("no draw for") && !shown.contains("secret"));
    let server = Some(Server::parse("http://localhost:9").unwrap());
    assert!(!Trainer::new(Surroundings { server, ..world.surroundings() }).games().lichess().is_signed_in());
    trainer.act(LichessCommand::Fetch("bob".into()));
    assert!(call(&trainer, "games/user/bob").token.is_none());
    answer(&mut trainer, "games/user", 404, Value::Null);
    trainer.act(LichessCommand::SignOut);
    assert!(call(&trainer, "token").method == "DELETE" && !world.start().games().lichess().is_signed_in());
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
    assert!(trainer.screen() == Screen::Game && !world.start().games().lichess().is_signed_in());
}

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
    assert!(paths(&trainer) == [EVENTS] && trainer.notices()[0].contains("no player"));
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
fn the_server_alone_runs_out_a_clock_and_ends_a_game() {
    let (world, mut trainer) = playing("e2e4");
    pass(&world, &mut trainer, 3);
    assert_eq!(clocks(&trainer), [600_000, 500_000]);
    let castled = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 e8g8";
    line(&mut trainer, GAME, state(castled, json!({"wtime": 2_000})));
    pass(&world, &mut trainer, 4);
    assert!(clocks(&trainer) == [0, 500_000] && !trainer.game().unwrap().is_over());
    line(&mut trainer, GAME, state(castled, json!({"status": "outoftime", "winner": "black"})));
    assert_eq!(library(&trainer), [castled.replace("e1h1", "e1g1") + " 0-1"]);
    trainer.act(LichessCommand::Rematch);
    assert!(
        call(&trainer, "challenge/Bobby")
            .form
            .contains("clock.limit=600&clock.increment=5&variant=standard&color=black")
    );
    trainer.act(GamesCommand::Review);
    assert_eq!((trainer.screen(), trainer.progress().games()), (Screen::Study, 1));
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
    assert!(
        played(&trainer) == "e2e4 e7e5" && paths(&trainer).len() == 2 && trainer.notices()[0].contains("did not take")
    );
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
    assert_eq!((paths(&trainer).len(), trainer.games().connection()), (2, Connection::Limited(1)));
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
    assert!(offer_of_a_draw(&trainer).is_none() && trainer.notices().is_empty());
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
    assert_eq!(
        (paths(&trainer).len(), trainer.games().connection(), trainer.is_locked()),
        (0, Connection::Elsewhere, true)
    );
    trainer.act(LichessCommand::TakeOver);
    call(&trainer, GAME);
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

#[test]
fn only_what_looks_like_a_token_is_sent_and_only_after_it_has_been_shown() {
    let mut trainer = World::new().start();
    trainer.act(Command::Show(Screen::Lichess));
    for text in ["hunter2", "my-bank-password", "13800138000", "lip_", "lip_secret123 and more"] {
        trainer.act(Command::Paste(text.into()));
        assert!(trainer.confirmation().is_none() && trainer.take_notices()[0].contains("no token"));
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
    assert!(trainer.games().lichess().is_signed_in() && !is_stored());
    for is_own in [true, false] {
        trainer.act(LichessCommand::OwnDevice(is_own));
        assert_eq!((is_stored(), world.start().games().lichess().is_signed_in()), (is_own, is_own));
    }
}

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
    assert!(!is_helped(FEN) && !is_helped("1. e4 c5 2. Nf3 *") && !is_helped("1. e4 c5 2. Nf3 d6 *"));
    assert!(is_helped("1. d4 d5 *") && in_the_terminal() != Permission::Free);
    line(&mut trainer, EVENTS, json!({"type": "gameFinish", "game": game}));
    assert!(is_helped(FEN) && in_the_terminal() == Permission::Free);
}

#[test]
fn an_expired_token_keeps_the_move_for_the_next_sign_in() {
    let (_, mut trainer) = playing("e2e4 e7e5");
    enter(&mut trainer, "Nf3");
    answer(&mut trainer, "board/game/g1/move", 401, json!({"error": "No such token"}));
    assert_eq!(
        (paths(&trainer).len(), trainer.games().connection(), trainer.is_locked()),
        (0, Connection::Expired, true)
    );
    sign_in(&mut trainer);
    sync(&mut trainer, state("e2e4 e7e5", Value::Null));
    call(&trainer, "board/game/g1/move/g1f3");
    assert_eq!(trainer.screen(), Screen::Game);
}

#[test]
fn after_a_sleep_the_clocks_are_asked_for_again() {
    let (world, mut trainer) = playing("e2e4 e7e5 g1f3");
    world.sleep(9_000);
    line(&mut trainer, GAME, state("e2e4 e7e5 g1f3 b8c6", Value::Null));
    assert_eq!(trainer.games().connection(), Connection::Reconnecting);
    pass(&world, &mut trainer, 1);
    sync(&mut trainer, state("e2e4 e7e5 g1f3 b8c6", json!({"wtime": 591_000})));
    assert_eq!((clocks(&trainer), trainer.games().connection()), ([591_000, 500_000], Connection::Connected));
}

#[test]
fn an_answer_that_waited_is_dropped_when_its_offer_has_lapsed() {
    let (_, mut trainer) = playing("e2e4 e7e5 g1f3");
    trainer.act(Action::TakeBack);
    line(&mut trainer, GAME, state("e2e4 e7e5 g1f3", json!({"bdraw": true})));
    trainer.act(Action::AnswerDraw(true));
    line(&mut trainer, GAME, state("e2e4 e7e5", Value::Null));
    assert_eq!((played(&trainer).as_str(), paths(&trainer).len()), ("e2e4 e7e5", 2));
}

#[test]
fn a_game_that_is_called_off_leaves_nothing_behind() {
    let (world, mut trainer) = playing("e2e4");
    line(&mut trainer, GAME, state("e2e4", json!({"status": "aborted"})));
    assert_eq!((trainer.screen(), trainer.is_locked(), library(&trainer).len()), (Screen::Lichess, false, 0));
    assert!(world.start().game().is_none());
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
            assert!(
                trainer.notices()[0].contains("cheating")
                    && !matches!(trainer.screen(), Screen::Study | Screen::Editor)
            );
        }
        trainer.act(Command::Show(Screen::Puzzle));
        task(trainer, TaskCommand::Hint);
        assert_eq!(trainer.exercise().unwrap().score.hints, 0);
    }
    trainer.act(ProfilesCommand::Add("b".into()));
    trainer.act(Command::Show(Screen::Game));
    let viewer = trainer.game_view().unwrap().viewer();
    assert!(played(&trainer) == "e2e4 e7e5" && !viewer.has_eyes() && !viewer.shows_threats());
    assert!(!trainer.may_export());
    line(&mut trainer, GAME, state("e2e4 e7e5", json!({"status": "draw"})));
    world.wait(&mut other_tab, 1_000);
    assert!(!trainer.is_locked() && !other_tab.is_locked());
}

/// Requests are lost, answers are lost, streams are cut or go silent, and the program is killed, all at random.
#[test]
fn through_any_faults_every_move_is_played_exactly_once() {
    for seed in 0..12 {
        let (mut random, game) = (fastrand::Rng::with_seed(seed), crate::testing::random_game(Rules::Fide, seed, 24));
        let script: Vec<String> = game.moves().iter().map(|mv| mv.name(Rules::Fide)).collect();
        let (world, mut trainer) = playing("");
        let (mut plies, mut typed, mut stream) = (0, 0, Some((call(&trainer, GAME).id, 0)));
        let mut seen: Vec<u32> = trainer.games().lichess().calls().map(|call| call.id).collect();
        for round in 0.. {
            assert!(round < 5_000, "seed {seed} is stuck at ply {plies}");
            let table = trainer.game().unwrap().table();
            let shown = table.game().moves().len();
            assert!(
                shown <= plies + usize::from(table.hold().is_some()) && script.join(" ").starts_with(&played(&trainer))
            );
            if shown == script.len() && table.hold().is_none() {
                break;
            }
            if table.awaits_move() && shown % 2 == 0 {
                assert!(shown == typed, "seed {seed}: move {shown} was lost");
                enter(&mut trainer, &script[shown]);
                typed += 2;
            }
            let (now, new) = (
                world.now(),
                trainer.games().lichess().calls().filter(|it| !seen.contains(&it.id)).cloned().collect::<Vec<_>>(),
            );
            for call in new {
                seen.push(call.id);
                let fault = random.u8(..10);
                match (fault, call.url.split_once("/move/")) {
                    (0, _) => trainer.hear(call.id, ResponsePart::Failed, now),
                    (1, _) => {}
                    (_, Some((_, mv))) => {
                        assert!(plies % 2 == 0 && script[plies] == mv, "seed {seed}: {mv} was sent twice");
                        plies += 1;
                        let parts =
                            [vec![ResponsePart::Failed], vec![], vec![ResponsePart::Status(502), ResponsePart::End]]
                                .get(usize::from(fault - 2))
                                .cloned();
                        for part in parts.unwrap_or(vec![ResponsePart::Status(200), ResponsePart::End]) {
                            trainer.hear(call.id, part, now);
                        }
                    }
                    _ if call.url.ends_with(GAME) => {
                        trainer.hear(call.id, ResponsePart::Status(200), now);
                        trainer.hear(
                            call.id,
                            ResponsePart::Bytes(
                                format!("{}\n", full(state(&script[..plies].join(" "), Value::Null))).into(),
                            ),
                            now,
                        );
                        stream = Some((call.id, plies));
                    }
                    _ => {}
                }
            }
            plies += usize::from(plies % 2 == 1 && plies < script.len() && random.bool());
            match (random.u8(..16), &mut stream) {
                (0, Some((id, _))) => trainer.hear(*id, ResponsePart::Failed, now),
                (1, _) => stream = None,
                (2, _) => trainer = world.start(),
                (3.., Some((id, told))) if *told != plies => {
                    *told = plies;
                    trainer.hear(
                        *id,
                        ResponsePart::Bytes(format!("{}\n", state(&script[..plies].join(" "), Value::Null)).into()),
                        now,
                    );
                }
                _ => {}
            }
            world.wait(&mut trainer, 700);
        }
        assert_eq!(library(&trainer), [script.join(" ") + " *"]);
    }
}
