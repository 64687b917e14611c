//! What the trainer takes from outside. A test gives it a disk, clocks and a seed of its own.

use crate::content::lesson::PieceStyle;
use crate::disk::{Disk, open_disk};
use crate::engine::EngineChoice;
use crate::learner::Language;
use crate::link::Site;
use crate::notation::ChosenEncoding;
use crate::online::{Server, Token};
use crate::storage::TimeSource;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Surroundings {
    pub folder: PathBuf,
    pub disk: Box<dyn Disk>,
    /// Milliseconds since 1970.
    pub clock: TimeSource,
    /// Milliseconds on a clock that is never corrected.
    pub uptime: TimeSource,
    pub seed: u64,
    /// The front end must not wait for a disk, so a change is shown a moment before it is stored.
    pub draws_frames: bool,
    /// Choices for this run, which outrank the stored ones.
    pub language: Option<Language>,
    pub profile: Option<String>,
    pub pieces: Option<PieceStyle>,
    pub lesson_folder: Option<PathBuf>,
    pub encoding: ChosenEncoding,
    /// Where it is `Automatic`, the settings may name the judge.
    pub engine: EngineChoice,
    /// The server to play on, in place of Lichess, and a token that is never stored.
    pub server: Option<Server>,
    pub token: Option<Token>,
    /// The address of the page that the program runs in.
    pub site: Option<Site>,
}

impl Surroundings {
    pub fn real(folder: PathBuf) -> Surroundings {
        use std::hash::BuildHasher;
        let clock = || chrono::Utc::now().timestamp_millis();
        let started = web_time::Instant::now();
        Surroundings {
            disk: open_disk(&folder),
            folder,
            seed: std::hash::RandomState::new().hash_one(clock()),
            clock: Arc::new(clock),
            uptime: Arc::new(move || started.elapsed().as_millis() as i64),
            draws_frames: false,
            language: None,
            profile: None,
            pieces: None,
            lesson_folder: None,
            encoding: None,
            engine: EngineChoice::BuiltIn,
            server: None,
            token: None,
            site: None,
        }
    }
}
