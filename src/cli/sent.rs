//! What `play` does with a link: homework, and a game by messages.

use super::output::{Output, stars};
use super::text_board;
use crate::activity::sandbox::{Action, Sandbox};
use crate::i18n::{Msg, Texts, say};
use crate::trainer::{ClassroomCommand, Command, GamesCommand, Screen, Trainer};

/// The command that a typed line stands for, if it concerns homework or a game by messages.
pub fn command_for(trainer: &Trainer, line: &str) -> Option<Command> {
    if matches!(line, "homework" | "receipt" | "作业" | "作業" | "回执" | "回條") {
        return trainer.classroom().homework().map(|homework| ClassroomCommand::OpenHomework(homework.id()).into());
    }
    match trainer.screen() {
        Screen::Homework if matches!(line, "" | "next" | "下一步") => {
            trainer.classroom().open_item(0).map(|index| ClassroomCommand::DoItem(index).into())
        }
        Screen::Homework => {
            let number = line.parse::<usize>().ok()?;
            number.checked_sub(1).map(|index| ClassroomCommand::DoItem(index).into())
        }
        Screen::Game => game_command(trainer.game()?, line),
        _ => None,
    }
}

fn game_command(game: &Sandbox, line: &str) -> Option<Command> {
    let own = game.setup().side;
    match line {
        "resign" | "认输" | "認輸" => Some(Action::Resign(own).into()),
        "draw" | "和棋" => Some(draw_action(game).into()),
        _ => None,
    }
}

/// One word accepts a draw, claims one or offers one, whichever comes first.
fn draw_action(game: &Sandbox) -> Action {
    let own = game.setup().side;
    if game.table().offer() == Some(!own) {
        Action::AnswerDraw(true)
    } else if game.claim().is_some() {
        Action::Claim
    } else {
        Action::OfferDraw(own)
    }
}

pub fn list_homework(trainer: &Trainer, out: &mut Output) {
    let Some(homework) = trainer.classroom().homework() else { return };
    out.line(&format!("\n{}", trainer.classroom().homework_title(homework.title())));
    for (number, item) in (1..).zip(homework.items()) {
        out.line(&format!(
            "{} {number}. {}",
            stars(trainer.classroom().item_result(item).stars),
            trainer.classroom().item_title(item)
        ));
    }
    out.line(&trainer.texts().get(Msg::PlayHomework));
}

/// Shows the homework or the game, and then the text that the learner is to send back.
pub fn show(trainer: &mut Trainer, out: &mut Output) {
    if trainer.screen() == Screen::Homework {
        list_homework(trainer, out);
        show_to_send(trainer, ClassroomCommand::HandIn, Msg::PlayReceipt, out);
    } else {
        if let Some(game) = trainer.game() {
            show_game(game, trainer.texts(), out);
        }
        show_to_send(trainer, GamesCommand::SendLink, Msg::PlaySend, out);
    }
    out.flush();
}

fn show_game(game: &Sandbox, texts: &Texts, out: &mut Output) {
    let table = game.table();
    out.print(&format!("\n{}", text_board::draw(&game.game_view().view(), texts)));
    if let Some(note) = game.game_view().note() {
        out.line(&texts.of(&note));
    }
    out.line(&texts.of(table));
    if let Some(side) = table.offer() {
        out.line(&say!(texts, Msg::DrawOffered, side = texts.side(game.rules(), side)));
    }
    if !game.is_over() {
        out.line(&texts.get(Msg::PlayLinkGame));
    }
}

fn show_to_send(trainer: &mut Trainer, command: impl Into<Command>, caption: Msg, out: &mut Output) {
    if let Some(text) = super::session::text_from(command, trainer) {
        out.line(&format!("{}\n{text}", trainer.texts().get(caption)));
    }
}
