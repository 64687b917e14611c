//! Sounds, made from sine waves when they are needed.

use super::FramePhase;
use super::boards::Cue;
use crate::trainer::Trainer;
use bevy::prelude::*;
use web_time::{Duration, Instant};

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

const LINGER: Duration = Duration::from_secs(5);

/// Open only around a sound, since an open stream keeps a core awake.
#[derive(Default)]
struct Speaker(Option<(rodio::OutputStream, Instant)>);

#[derive(Message)]
struct Sound(Notes);

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .add_systems(Update, (choose, play).chain().after(FramePhase::Boards).before(FramePhase::Pace));
    #[cfg(target_arch = "wasm32")]
    app.insert_non_send(Speaker::default());
}

impl Speaker {
    fn sound(&mut self, notes: Notes) {
        let open = self.0.take().map(|(stream, _)| stream);
        self.0 = open.or_else(|| rodio::OutputStreamBuilder::open_default_stream().ok()).map(|mut stream| {
            stream.log_on_drop(false);
            stream.mixer().add(rodio::buffer::SamplesBuffer::new(1, RATE, samples(notes)));
            (stream, Instant::now())
        });
    }

    fn close_if_quiet(&mut self) {
        self.0.take_if(|(_, since)| since.elapsed() >= LINGER);
    }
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
) {
    let is_solved = trainer.exercise().is_some_and(|exercise| exercise.score.solved && !exercise.score.revealed);
    let is_newly_solved = is_solved && !*was_solved;
    *was_solved = is_solved;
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
}

/// Opening a device can take several frames, so a thread does it.
#[cfg(not(target_arch = "wasm32"))]
fn play(mut sounds: MessageReader<Sound>, mut player: Local<Option<std::sync::mpsc::Sender<Notes>>>) {
    use std::sync::mpsc::{RecvTimeoutError, channel};
    let start = || {
        let (sender, wanted) = channel();
        std::thread::spawn(move || {
            let mut speaker = Speaker::default();
            loop {
                match wanted.recv_timeout(LINGER) {
                    Ok(notes) => speaker.sound(notes),
                    Err(RecvTimeoutError::Timeout) => speaker.close_if_quiet(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        sender
    };
    for sound in sounds.read() {
        let _ = player.get_or_insert_with(start).send(sound.0);
    }
}

#[cfg(target_arch = "wasm32")]
fn play(mut sounds: MessageReader<Sound>, mut speaker: NonSendMut<Speaker>, mut pace: ResMut<super::pace::Pace>) {
    speaker.close_if_quiet();
    for sound in sounds.read() {
        speaker.sound(sound.0);
    }
    pace.lingers = speaker.0.is_some();
}
