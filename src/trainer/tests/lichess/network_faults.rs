//! Requests are lost, answers are lost, streams are cut or go silent, and the program is killed, all at random.

use super::*;

struct GameStream {
    call: u32,
    plies_told: usize,
}

/// A server on which both sides play the moves of a script.
struct FlakyServer {
    random: fastrand::Rng,
    seed: u64,
    script: Vec<String>,
    /// How much of the script has been played here.
    plies: usize,
    stream: Option<GameStream>,
    seen_calls: Vec<u32>,
}

fn as_line(value: Value) -> ResponsePart {
    ResponsePart::Bytes(format!("{value}\n").into())
}

impl FlakyServer {
    fn game_state(&self) -> Value {
        state(&self.script[..self.plies].join(" "), Value::Null)
    }

    fn answer_new_calls(&mut self, trainer: &mut Trainer, now: i64) {
        let new_calls: Vec<HttpCall> =
            trainer.games().lichess().calls().filter(|call| !self.seen_calls.contains(&call.id)).cloned().collect();
        for call in new_calls {
            self.seen_calls.push(call.id);
            for part in self.respond(&call) {
                trainer.hear(call.id, part, now);
            }
        }
    }

    fn respond(&mut self, call: &HttpCall) -> Vec<ResponsePart> {
        let fault = self.random.u8(..10);
        // The request is lost, with or without an error.
        match fault {
            0 => return vec![ResponsePart::Failed],
            1 => return Vec::new(),
            _ => {}
        }
        if let Some((_, mv)) = call.url.split_once("/move/") {
            assert!(self.plies.is_multiple_of(2), "seed {}: {mv} was sent twice", self.seed);
            assert_eq!(self.script[self.plies], mv, "seed {}: {mv} was sent twice", self.seed);
            self.plies += 1;
            // The move has been played, but the answer may be lost.
            match fault {
                2 => vec![ResponsePart::Failed],
                3 => Vec::new(),
                4 => vec![ResponsePart::Status(502), ResponsePart::End],
                _ => vec![ResponsePart::Status(200), ResponsePart::End],
            }
        } else if call.url.ends_with(GAME) {
            self.stream = Some(GameStream { call: call.id, plies_told: self.plies });
            vec![ResponsePart::Status(200), as_line(full(self.game_state()))]
        } else {
            Vec::new()
        }
    }

    fn maybe_play_for_black(&mut self) {
        if self.plies % 2 == 1 && self.plies < self.script.len() && self.random.bool() {
            self.plies += 1;
        }
    }

    fn cut_stream(&self, trainer: &mut Trainer, now: i64) {
        if let Some(stream) = &self.stream {
            trainer.hear(stream.call, ResponsePart::Failed, now);
        }
    }

    fn stream_new_moves(&mut self, trainer: &mut Trainer, now: i64) {
        let news = as_line(self.game_state());
        if let Some(stream) = &mut self.stream
            && stream.plies_told != self.plies
        {
            stream.plies_told = self.plies;
            trainer.hear(stream.call, news, now);
        }
    }
}

#[test]
fn through_any_faults_every_move_is_played_exactly_once() {
    for seed in 0..12 {
        let game = crate::testing::random_game(Rules::Fide, seed, 24);
        let script: Vec<String> = game.moves().iter().map(|mv| mv.name(Rules::Fide)).collect();
        let (world, mut trainer) = playing("");
        let mut server = FlakyServer {
            random: fastrand::Rng::with_seed(seed),
            seed,
            script: script.clone(),
            plies: 0,
            stream: Some(GameStream { call: call(&trainer, GAME).id, plies_told: 0 }),
            seen_calls: trainer.games().lichess().calls().map(|call| call.id).collect(),
        };
        let mut next_to_type = 0;
        for round in 0.. {
            assert!(round < 5_000, "seed {seed} is stuck at ply {}", server.plies);
            let table = trainer.game().unwrap().table();
            let shown = table.game().moves().len();
            let is_move_on_its_way = table.hold().is_some();
            assert!(shown <= server.plies + usize::from(is_move_on_its_way));
            assert!(script.join(" ").starts_with(&played(&trainer)));
            if shown == script.len() && !is_move_on_its_way {
                break;
            }
            if table.awaits_move() && shown.is_multiple_of(2) {
                assert_eq!(shown, next_to_type, "seed {seed}: move {shown} was lost");
                enter(&mut trainer, &script[shown]);
                next_to_type += 2;
            }
            let now = world.now();
            server.answer_new_calls(&mut trainer, now);
            server.maybe_play_for_black();
            match server.random.u8(..16) {
                0 => server.cut_stream(&mut trainer, now),
                1 => server.stream = None,
                2 => trainer = world.start(),
                _ => server.stream_new_moves(&mut trainer, now),
            }
            world.wait(&mut trainer, 700);
        }
        assert_eq!(library(&trainer), [script.join(" ") + " *"]);
    }
}
