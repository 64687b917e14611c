//! What `play` does with a link: homework, and a game by messages.

use super::output::Output;
use super::play::stars;
use super::text_board;
use crate::activity::sandbox::Action;
use crate::i18n::say;
use crate::trainer::{Command, Export, Screen, Trainer};

/// Returns whether the line was one of the words of these two.
pub fn obey(trainer: &mut Trainer, line: &str) -> bool {
    let game = trainer.game().map(|game| (game.setup().side, game.table().offer(), game.claim()));
    let command = match (trainer.screen(), line, game) {
        (_, "homework" | "receipt" | "作业" | "作業" | "回执" | "回條", _) => {
            trainer.homework().map(|it| Command::Homework(it.id()))
        }
        (Screen::Homework, "" | "next" | "下一步", _) => trainer.open_item(0).map(Command::DoItem),
        (Screen::Homework, ..) => line.parse::<usize>().ok().and_then(|it| it.checked_sub(1)).map(Command::DoItem),
        (Screen::Game, "resign" | "认输" | "認輸", Some((own, ..))) => Some(Command::Game(Action::Resign(own))),
        (Screen::Game, "draw" | "和棋", Some((own, offer, claim))) => Some(Command::Game(match claim {
            _ if offer == Some(!own) => Action::AnswerDraw(true),
            Some(_) => Action::Claim,
            None => Action::OfferDraw(own),
        })),
        _ => None,
    };
    command.map(|command| trainer.act(command)).is_some()
}

pub fn homework(trainer: &mut Trainer, out: &mut Output) {
    let Some(homework) = trainer.homework() else { return };
    out.line(&format!("\n{}", trainer.homework_title(homework.title())));
    for (number, item) in (1..).zip(homework.items()) {
        out.line(&format!("{} {number}. {}", stars(trainer.mark(item).stars), trainer.item_title(item)));
    }
    out.line(&trainer.texts().get("play-homework"));
}

pub fn show(trainer: &mut Trainer, out: &mut Output) {
    let (export, key) = if trainer.screen() == Screen::Homework {
        homework(trainer, out);
        (Export::Receipt, "play-receipt")
    } else {
        if let Some(game) = trainer.game() {
            let (t, table) = (trainer.texts(), game.table());
            out.print(&format!("\n{}", text_board::draw(&game.sight().view(), t)));
            let offer = table.offer().map(|side| say!(t, "draw-offered", side = t.side(game.rules(), side)));
            let help = (!game.is_over()).then(|| t.get("play-letter"));
            for line in [game.sight().note().map(|note| t.of(&note)), Some(t.of(table)), offer, help].iter().flatten() {
                out.line(line);
            }
        }
        (Export::Letter, "play-send")
    };
    if let Some((_, text)) = trainer.export(&export) {
        out.line(&format!("{}\n{}", trainer.texts().get(key), String::from_utf8_lossy(&text)));
    }
    out.flush();
}
