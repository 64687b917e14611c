//! Sounds, made from sine waves when they are needed.

use super::FramePhase;
use super::boards::Cue;
use crate::trainer::Trainer;
use bevy::prelude::*;

const RATE: u32 = 44_100;
const VOLUME: f32 = 0.22;

struct SineNote {
    /// In seconds.
    start: f32,
    /// In hertz.
    pitch: f32,
    /// How fast it dies away.
    decay: f32,
}

impl SineNote {
    fn sample(&self, time: f32) -> f32 {
        let age = (time - self.start).max(0.0);
        let wave = (age * self.pitch * std::f32::consts::TAU).sin();
        let fade = (-age * self.decay).exp();
        let attack = (age * 800.0).min(1.0);
        wave * fade * attack * VOLUME
    }
}

type Notes = &'static [SineNote];

const MOVE: Notes =
    &[SineNote { start: 0.0, pitch: 330.0, decay: 60.0 }, SineNote { start: 0.0, pitch: 910.0, decay: 110.0 }];
const CAPTURE: Notes = &[
    SineNote { start: 0.0, pitch: 1180.0, decay: 120.0 },
    SineNote { start: 0.05, pitch: 240.0, decay: 45.0 },
    SineNote { start: 0.05, pitch: 700.0, decay: 90.0 },
];
const CHECK: Notes =
    &[SineNote { start: 0.0, pitch: 330.0, decay: 60.0 }, SineNote { start: 0.04, pitch: 988.0, decay: 16.0 }];
const SUCCESS: Notes = &[
    SineNote { start: 0.1, pitch: 523.3, decay: 9.0 },
    SineNote { start: 0.2, pitch: 659.3, decay: 9.0 },
    SineNote { start: 0.3, pitch: 784.0, decay: 7.0 },
];

const FANFARE: Notes = &[
    SineNote { start: 0.0, pitch: 392.0, decay: 8.0 },
    SineNote { start: 0.12, pitch: 523.3, decay: 8.0 },
    SineNote { start: 0.24, pitch: 659.3, decay: 8.0 },
    SineNote { start: 0.36, pitch: 784.0, decay: 7.0 },
    SineNote { start: 0.36, pitch: 1046.5, decay: 7.0 },
];

#[derive(Message)]
struct Sound(Notes);

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .add_systems(Update, (choose, play).chain().after(FramePhase::Boards).before(FramePhase::Pace));
}

/// One second of sound.
fn samples(notes: Notes) -> Vec<f32> {
    let sample_at = |time: f32| notes.iter().map(|note| note.sample(time)).sum::<f32>();
    (0..RATE).map(|index| sample_at(index as f32 / RATE as f32)).collect()
}

fn choose(
    trainer: NonSend<Trainer>,
    mut cues: MessageReader<Cue>,
    mut sounds: MessageWriter<Sound>,
    mut was_solved: Local<bool>,
    mut was_celebrating: Local<bool>,
) {
    let is_solved = trainer.exercise().is_some_and(|exercise| exercise.score.solved && !exercise.score.revealed);
    let is_newly_solved = is_solved && !*was_solved;
    *was_solved = is_solved;
    let is_celebrating = trainer.has_cause_to_celebrate();
    let begins_to_celebrate = is_celebrating && !*was_celebrating;
    *was_celebrating = is_celebrating;
    let last_cue = cues.read().last();
    if trainer.settings().muted {
        return;
    }
    if let Some(cue) = last_cue {
        let notes = match cue {
            Cue::Move => MOVE,
            Cue::Capture => CAPTURE,
            Cue::Check => CHECK,
        };
        sounds.write(Sound(notes));
    }
    if is_newly_solved {
        sounds.write(Sound(SUCCESS));
    }
    if begins_to_celebrate {
        sounds.write(Sound(FANFARE));
    }
}

/// Opening a device can take several frames, so a thread does it. It is open only around a sound, since an open stream
/// keeps a core awake.
#[cfg(not(target_arch = "wasm32"))]
fn play(mut sounds: MessageReader<Sound>, mut player: Local<Option<std::sync::mpsc::Sender<Notes>>>) {
    const LINGER: std::time::Duration = std::time::Duration::from_secs(5);
    let start = || {
        let (sender, wanted) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = wanted.recv() {
                let Ok(mut stream) = rodio::OutputStreamBuilder::open_default_stream() else { continue };
                stream.log_on_drop(false);
                let later = std::iter::from_fn(|| wanted.recv_timeout(LINGER).ok());
                for notes in std::iter::once(first).chain(later) {
                    stream.mixer().add(rodio::buffer::SamplesBuffer::new(1, RATE, samples(notes)));
                }
            }
        });
        sender
    };
    for sound in sounds.read() {
        let _ = player.get_or_insert_with(start).send(sound.0);
    }
}

/// The page keeps one audio context, since WebKit starts one only within a tap.
#[cfg(target_arch = "wasm32")]
fn play(mut sounds: MessageReader<Sound>) {
    use wasm_bindgen::prelude::wasm_bindgen;
    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        #[wasm_bindgen(js_name = play)]
        fn play_samples(samples: &[f32], rate: u32);
    }
    for sound in sounds.read() {
        play_samples(&samples(sound.0), RATE);
    }
}
