//! A plugin to a screen. Each reads the trainer and sends orders; none can change anything itself.

mod cause;
mod chapters;
mod class;
mod course;
mod drill;
mod editor;
mod file;
mod game;
mod handout;
mod homework;
mod lesson;
mod library;
mod lichess;
mod openings;
mod play;
mod profiles;
mod progress;
mod puzzle;
mod sheet;
mod skills;
mod study;
mod summary;
mod test;
mod today;
mod tools;
mod training;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.add_plugins((today::plugin, course::plugin, training::plugin, play::plugin, progress::plugin));
    app.add_plugins((lesson::plugin, summary::plugin, puzzle::plugin, game::plugin, study::plugin, editor::plugin));
    app.add_plugins((library::plugin, file::plugin, profiles::plugin, tools::plugin, handout::plugin));
    app.add_plugins((homework::plugin, class::plugin, lichess::plugin, sheet::plugin, cause::plugin));
    app.add_plugins((drill::plugin, skills::plugin, openings::plugin, chapters::plugin, test::plugin));
}
