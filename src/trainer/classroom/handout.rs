//! Puzzles for a teacher to hand out: those to choose from, and a sheet to print.

use crate::activity::{BoardView, Tone};
use crate::art;
use crate::content::lesson::PieceStyle;
use crate::content::puzzle::{Filter, Puzzle, offered};
use crate::i18n::{Msg, Texts, say};
use crate::rules::Position;
use crate::trainer::context::Context;
use base64::Engine;

const MOST_STORED: usize = 2_000;
const SQUARE_PIXELS: u32 = 64;

/// The latest own and imported ones, then the built-in ones from the easiest.
pub fn puzzles_to_choose(filter: Filter, cx: &Context) -> Vec<Puzzle> {
    let first = cx.read_puzzle_store(|puzzle_store| puzzle_store.count()).saturating_sub(MOST_STORED as u64);
    let mut puzzles = cx.read_puzzle_store(|puzzle_store| puzzle_store.page(first, MOST_STORED));
    puzzles.reverse();
    let mut built_in: Vec<Puzzle> = offered().cloned().collect();
    built_in.sort_by_key(|puzzle| puzzle.difficulty);
    puzzles.append(&mut built_in);
    puzzles.retain(|puzzle| puzzle.source == Puzzle::OWN || filter.admits(puzzle));
    puzzles
}

fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn diagram_as_base64(start: &Position, pieces: PieceStyle) -> String {
    let mut view = BoardView::of(&start.diagram(), start.turn());
    if let Some(mv) = start.diagram().double_step() {
        view.point(mv, Tone::Plain);
    }
    base64::engine::general_purpose::STANDARD.encode(art::diagram_png(&view, pieces, SQUARE_PIXELS))
}

/// A page to print from any browser: six diagrams to a sheet, and the answers on a sheet of their own.
pub fn puzzle_sheet(puzzles: &[Puzzle], pieces: PieceStyle, texts: &Texts) -> String {
    let mut tasks = String::new();
    let mut answers = String::new();
    let mut number = 0;
    for puzzle in puzzles {
        let Some((start, line)) = puzzle.setting() else { continue };
        number += 1;
        let side = texts.side(start.rules(), start.turn());
        let task = as_html(&say!(texts, Msg::PuzzleTitle, side = side, task = texts.of(puzzle)));
        let image = format!("<img alt=\"\" src=\"data:image/png;base64,{}\">", diagram_as_base64(&start, pieces));
        tasks += &format!("<figure>{image}<figcaption>{number}. {task}</figcaption></figure>\n");
        answers += &format!("<li>{}</li>\n", as_html(&texts.line(&start, &line)));
    }
    include_str!("../../../assets/sheet.html")
        .replace("{language}", texts.language.tag())
        .replace("{title}", &as_html(&texts.get(Msg::SheetTitle)))
        .replace("{answers-title}", &as_html(&texts.get(Msg::SheetAnswers)))
        .replace("{answers}", &answers)
        .replace("{tasks}", &tasks)
}
