//! What the commands that use a profile, or that give help, do before and after their own work.

use super::output::Output;
use crate::activity::Tick;
use crate::i18n::{Msg, say};
use crate::rules::Game;
use crate::storage::Trouble;
use crate::trainer::{Command, Effect, Permission, Surroundings, SystemCommand, TerminalHelp, Trainer};
use std::time::{Duration, Instant};

/// How long data that cannot be read is tried again.
const RETRY_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

/// `None` if the learner's data cannot be read, and then `out` has the error.
pub fn open_trainer(surroundings: Surroundings, out: &mut Output) -> Option<Trainer> {
    let mut trainer = Trainer::new(surroundings);
    let started = Instant::now();
    if let Some(unreadable) = trainer.unreadable_data() {
        out.remark(&say!(out.texts, Msg::UnopenedRetrying, file = &unreadable.file));
    }
    while let Some(unreadable) = trainer.unreadable_data() {
        if started.elapsed() > RETRY_TIMEOUT {
            out.error(&out.texts.of(&Trouble::Unreadable(unreadable.clone())));
            return None;
        }
        std::thread::sleep(RETRY_INTERVAL);
        trainer.tick(Tick::unpaused());
    }
    Some(trainer)
}

pub fn print_notices(trainer: &mut Trainer, out: &mut Output) {
    // Any command brings in what has gone wrong with the files since the last.
    trainer.act(Command::Decline);
    out.remarks(trainer.notices());
    trainer.act(Command::DismissAll);
}

/// The text that a command gives to be copied.
pub fn text_from(command: impl Into<Command>, trainer: &mut Trainer) -> Option<String> {
    trainer.act(command);
    trainer.settle();
    match trainer.take_effects().pop()? {
        Effect::Copy(text) => Some(text),
        Effect::Greet(_) | Effect::Save { .. } | Effect::Share { .. } | Effect::OpenPage(_) => None,
    }
}

/// Returns whether all is stored. If not, `out` has the error.
pub fn save(trainer: &mut Trainer, out: &mut Output) -> bool {
    let saved = trainer.try_act(SystemCommand::SaveAll);
    if let Err(cause) = &saved {
        out.error(&say!(out.texts, Msg::TroubleNotSaved, text = cause));
    }
    saved.is_ok()
}

/// Whether the engine may answer about this game. The error says why not.
pub fn may_help(help: &mut TerminalHelp, game: &Game, out: &Output) -> Result<(), String> {
    match help.ask(game) {
        Permission::Free => Ok(()),
        Permission::EndsRating(_) => {
            out.remark(&out.texts.get(Msg::RatingGivenUp));
            Ok(())
        }
        Permission::Denied(denial) => Err(out.texts.of(&denial)),
    }
}
