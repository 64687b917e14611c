//! XingHua, a trainer that turns XiangQi players into FIDE chess players.
//!
//! The crate is a program; its only public item is [`run`]. `docs/architecture.md` maps the modules.

// What only the window or only the command line calls is unused in a build without it.
#![cfg_attr(any(not(feature = "app"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod activity;
#[cfg(feature = "app")]
mod app;
mod art;
mod bulk;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod coach;
#[cfg(not(target_arch = "wasm32"))]
mod contain;
mod content;
mod disk;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod i18n;
mod job;
mod learner;
mod link;
mod notation;
mod online;
mod play;
mod rules;
mod search;
mod storage;
#[cfg(test)]
mod testing;
mod trainer;

/// Runs the program with the process's arguments.
#[cfg(not(target_arch = "wasm32"))]
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// Runs the program in the page that loaded it.
#[cfg(target_arch = "wasm32")]
pub fn run() -> std::process::ExitCode {
    #[cfg(feature = "app")]
    app::run_in_page();
    std::process::ExitCode::SUCCESS
}
