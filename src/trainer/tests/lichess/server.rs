//! The server's side of the talk: these answer the trainer's calls as Lichess would.
//! The learner is Ming, who plays White in the game `g1`.

use super::*;

pub(super) const TOKEN: &str = "lip_secret123";
pub const GAME: &str = "board/game/stream/g1";
pub const EVENTS: &str = "stream/event";

pub(super) fn paths(trainer: &Trainer) -> Vec<String> {
    trainer.games().lichess().calls().map(|call| call.url.replace("https://lichess.org/api/", "")).collect()
}

pub(super) fn call(trainer: &Trainer, path: &str) -> HttpCall {
    let found = trainer.games().lichess().calls().find(|call| call.url.contains(&format!("/api/{path}")));
    found.unwrap_or_else(|| panic!("no {path} among {:?}", paths(trainer))).clone()
}

pub(super) fn hear(trainer: &mut Trainer, path: &str, parts: impl IntoIterator<Item = ResponsePart>) {
    let id = call(trainer, path).id;
    let now = trainer.cx.store.now();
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

pub(super) fn full(state: Value) -> Value {
    json!({
        "type": "gameFull", "id": "g1", "variant": {"key": "standard"}, "clock": {"initial": 600_000, "increment": 5_000},
        "rated": false, "white": {"id": "ming", "name": "Ming"}, "black": {"id": "bob", "name": "Bobby_Fischer_1972", "rating": 1500},
        "initialFen": "startpos", "state": state,
    })
}

pub(super) fn sync(trainer: &mut Trainer, state: Value) {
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

pub(super) fn playing(moves: &str) -> (World, Trainer) {
    let world = World::new();
    let mut trainer = world.start();
    sign_in(&mut trainer);
    begin(&mut trainer, moves);
    (world, trainer)
}

/// A second at a time, as the window would, and with the streams kept alive.
pub(super) fn pass(world: &World, trainer: &mut Trainer, seconds: i64) {
    for _ in 0..seconds {
        let streams = trainer.games().lichess().calls().filter(|call| call.accept.ends_with("ndjson"));
        let ids: Vec<u32> = streams.map(|call| call.id).collect();
        for id in ids {
            trainer.hear(id, ResponsePart::Bytes(b"\n".into()), trainer.cx.store.now());
        }
        world.wait(trainer, 1_000);
    }
}
