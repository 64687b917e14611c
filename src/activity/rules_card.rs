//! The diagrams of the rules card: each piece on both boards, with its moves computed as in a lesson.

use super::exercise::Exercise;
use super::{BoardView, Mark};
use crate::content::lesson::{Drill, Step};
use crate::notation::fen;
use crate::rules::Difference::{self, *};
use crate::rules::{Diagram, Differences, Role, Square};

#[derive(Clone)]
pub struct RulesCardEntry {
    pub role: Role,
    /// XiangQi first.
    pub boards: Vec<BoardView>,
    pub differences: &'static [Difference],
}

/// The piece to watch is the first of its kind on each board.
struct RulesCardSource {
    role: Role,
    xiangqi_fen: &'static str,
    fide_fen: &'static str,
    differences: &'static [Difference],
}

const SOURCES: [RulesCardSource; 6] = [
    RulesCardSource {
        role: Role::General,
        xiangqi_fen: "9/9/9/9/9/9/9/4K4/9/9 w",
        fide_fen: "8/8/8/8/8/4K3/8/8 w",
        differences: &[GeneralDiagonal, GeneralPalace, FacingGenerals],
    },
    RulesCardSource {
        role: Role::Adviser,
        xiangqi_fen: "9/9/9/9/9/9/9/9/4A4/9 w",
        fide_fen: "8/8/8/8/8/8/4Q3/8 w",
        differences: &[AdviserLines, AdviserRange, AdviserPalace],
    },
    RulesCardSource {
        role: Role::Elephant,
        xiangqi_fen: "9/9/9/9/9/2B6/9/9/9/9 w",
        fide_fen: "8/8/8/2B5/8/8/8/8 w",
        differences: &[ElephantRange, ElephantRiver],
    },
    RulesCardSource {
        role: Role::Horse,
        xiangqi_fen: "9/9/9/9/4p4/4N4/9/9/9/9 w",
        fide_fen: "8/8/8/4p3/4N3/8/8/8 w",
        differences: &[HorseLeg],
    },
    RulesCardSource {
        role: Role::Chariot,
        xiangqi_fen: "9/9/9/9/9/4R4/9/9/9/9 w",
        fide_fen: "8/8/8/8/4R3/8/8/8 w",
        differences: &[],
    },
    RulesCardSource {
        role: Role::Soldier,
        xiangqi_fen: "9/9/9/3pp4/4P4/9/9/9/9/9 w",
        fide_fen: "8/8/3pp3/4P3/8/8/8/8 w",
        differences: &[SoldierCapture, SoldierSideways, SoldierDoubleStep, EnPassant, SoldierPromotion],
    },
];

pub fn entries() -> Vec<RulesCardEntry> {
    SOURCES.iter().filter_map(entry).collect()
}

fn entry(source: &RulesCardSource) -> Option<RulesCardEntry> {
    let role = source.role;
    let xiangqi = watched_piece(source.xiangqi_fen, role)?;
    let fide = watched_piece(source.fide_fen, role)?;
    let mut boards = Exercise::new(Step::bare("", Differences::NONE, Drill::Compare([xiangqi, fide]))).views();
    for view in &mut boards {
        // Where the other board ends has nothing to do with how a piece moves.
        view.marks.retain(|&(_, mark)| mark != Mark::Selected && mark != Mark::Denied);
        for (_, mark) in &mut view.marks {
            if *mark == Mark::Edge {
                *mark = if role == Role::Chariot { Mark::Shared } else { Mark::Gained };
            }
        }
    }
    Some(RulesCardEntry { role, boards, differences: source.differences })
}

fn watched_piece(text: &str, role: Role) -> Option<(Diagram, Square)> {
    let diagram = fen::diagram(text).ok()?;
    let square = diagram.army(diagram.turn).find(|&at| diagram.role_at(at) == Some(role))?;
    Some((diagram, square))
}

#[test]
fn each_diagram_marks_just_the_moves_that_the_rules_allow() {
    assert_eq!(entries().len(), SOURCES.len());
    for (entry, source) in entries().into_iter().zip(SOURCES) {
        for (view, text) in entry.boards.iter().zip([source.xiangqi_fen, source.fide_fen]) {
            let (diagram, from) = watched_piece(text, source.role).unwrap();
            let marked: Vec<Square> =
                view.marks.iter().filter(|(_, mark)| *mark != Mark::Stopper).map(|(at, _)| *at).collect();
            let reach = diagram.reach(from);
            assert!(marked.len() == reach.len() && marked.iter().all(|at| reach.contains(at)), "{text}");
        }
    }
}
