//! A board view as text. Marks are also listed in words, for screen readers.

use crate::activity::{BoardView, Face, Mark};
use crate::content::lesson::PieceStyle;
use crate::i18n::{Msg, Texts, mark_name};
use crate::rules::{Rules, Side, Square};

/// Where a square has several marks, the first of these is drawn.
const SIGNS: [(Mark, char); 14] = [
    (Mark::Shared, 'o'),
    (Mark::Gained, '+'),
    (Mark::Lost, '^'),
    (Mark::Denied, 'x'),
    (Mark::Stopper, '!'),
    (Mark::Edge, ':'),
    (Mark::Target, '*'),
    (Mark::ChosenEncoding, 'o'),
    (Mark::Hit, 'o'),
    (Mark::Missed, '?'),
    (Mark::Extra, 'x'),
    (Mark::Hint, '?'),
    (Mark::Guarded, 'x'),
    (Mark::Last, '-'),
];

/// The river is drawn below this row, counted from 0 at the bottom.
const ROW_ABOVE_RIVER: i8 = 5;
const RIVER_WIDTH: usize = 34;

pub fn draw(view: &BoardView, texts: &Texts) -> String {
    grid(view, texts) + &legend(view, texts)
}

fn grid(view: &BoardView, texts: &Texts) -> String {
    let rules = view.rules;
    let as_letters = rules == Rules::Fide && view.style.map_or(!texts.discs, |style| style == PieceStyle::Figures);
    let oriented = |index: i8, count: i8| if view.bottom == Side::White { index } else { count - 1 - index };
    let files: Vec<i8> = (0..rules.files()).map(|column| oriented(column, rules.files())).collect();
    let mut text = String::new();
    for row in (0..rules.ranks()).rev() {
        let rank = oriented(row, rules.ranks());
        let cells: String = files.iter().map(|&file| cell(view, Square::new(file, rank), as_letters)).collect();
        text += &format!("{} {}\n", &Square::new(0, rank).name(rules)[1..], cells.trim_end());
        if rules == Rules::Xiangqi && row == ROW_ABOVE_RIVER {
            text += &format!("   {}\n", "~".repeat(RIVER_WIDTH));
        }
    }
    let file_names: Vec<String> = files.iter().map(|&file| Square::new(file, 0).name(rules)[..1].to_owned()).collect();
    text += &format!("   {}\n", file_names.join("   "));
    text
}

/// Black's discs stand in brackets, since three characters serve both sides.
fn cell(view: &BoardView, square: Square, as_letters: bool) -> String {
    let rules = view.rules;
    match view.pieces.iter().find(|(at, _)| *at == square) {
        Some((_, Face::Up(piece))) if as_letters => format!(" {}  ", piece.letter(rules)),
        Some((_, Face::Up(piece))) if piece.side == Side::Black => format!("[{}]", piece.disc(rules)),
        Some((_, Face::Up(piece))) => format!(" {} ", piece.disc(rules)),
        Some((_, Face::Down(_))) => " ?? ".to_owned(),
        None => {
            let marked = SIGNS.iter().find(|(mark, _)| view.marks.contains(&(square, *mark)));
            format!(" {}  ", marked.map_or('.', |&(_, sign)| sign))
        }
    }
}

fn legend(view: &BoardView, texts: &Texts) -> String {
    let rules = view.rules;
    let mut text = String::new();
    for (mark, sign) in SIGNS {
        let squares: Vec<String> =
            view.marks.iter().filter(|(_, found)| *found == mark).map(|(at, _)| at.name(rules)).collect();
        if !squares.is_empty()
            && let Some(name) = mark_name(mark)
        {
            text += &format!("{sign} {}: {}\n", texts.get(name), squares.join(" "));
        }
    }
    let arrows: Vec<String> =
        view.arrows.iter().map(|(from, to, _)| format!("{}-{}", from.name(rules), to.name(rules))).collect();
    if !arrows.is_empty() {
        text += &format!("> {}: {}\n", texts.get(Msg::LegendArrow), arrows.join(" "));
    }
    text
}
