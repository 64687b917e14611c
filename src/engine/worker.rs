//! The site's Stockfish, in a Web Worker. `assets/web/engine.js` is the other half.

use super::Alarm;
use super::query::EngineFault;
use std::path::PathBuf;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = engine)]
extern "C" {
    #[wasm_bindgen(js_name = isUsable)]
    fn is_usable() -> bool;
    fn ask(searches: Vec<String>) -> u32;
    /// The transcript, once it is there. It is empty if the series has failed.
    fn take(series: u32) -> Option<String>;
    fn withdraw(series: u32);
}

/// Dropping it withdraws the series.
pub struct PendingSeries(u32);

impl PendingSeries {
    /// A page can never wait.
    pub fn take(&self, _may_wait: bool) -> Option<Result<String, EngineFault>> {
        let transcript = take(self.0)?;
        Some(if transcript.is_empty() { Err(EngineFault::Crashed) } else { Ok(transcript) })
    }
}

impl Drop for PendingSeries {
    fn drop(&mut self) {
        withdraw(self.0);
    }
}

pub struct UciLink;

impl UciLink {
    /// The page says whether a fault is for good. A slow download is not.
    pub const MAY_RECOVER: bool = true;

    /// The page has only one engine, and wakes the window itself.
    pub fn new(_program: PathBuf, _alarm: Alarm) -> UciLink {
        UciLink
    }

    pub fn is_usable(&self) -> bool {
        is_usable()
    }

    pub fn send(&self, searches: Vec<String>, _thinking_time: Option<Duration>) -> PendingSeries {
        PendingSeries(ask(searches))
    }
}
