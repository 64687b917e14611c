//! The RON form of a lesson, as `docs/lessons.md` describes it, and how it is checked and made into a `Lesson`.

use super::board::{
    read_game, read_line, read_live_fide_game, read_live_game, read_occupied_square, read_scene, read_scenes,
    read_square, read_squares,
};
use super::fault::{Fault, LessonFlaw, check_count};
use super::solution_file::{OtherMovesFile, TemptingFile, best_move_drill};
use super::{
    Aim, Chapter, Drill, Figures, Finish, Guide, JudgeQuestion, Lesson, LessonGame, MarkSubject, Mode, MovePurpose,
    PieceStyle, Step, StepName, Text,
};
use crate::content::{declared_format, from_ron};
use crate::notation::{ChosenEncoding, Limit, decode_as};
use crate::rules::{Diagram, Differences, Role, Rules, Square, Wing};
use serde::Deserialize;

const FORMAT: u32 = 1;

const MOST_SQUARES: usize = 20;
const MOST_TARGETS: usize = 8;
const MOST_WRONG_ANSWERS: usize = 4;
const MOST_SOLDIERS_WON: usize = 20;
const LONGEST_MATE: usize = 5;
const LONGEST_PLAY_OUT: usize = 50;
const MOST_MINUTES: usize = 180;

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
struct LessonFile {
    #[serde(rename = "format")]
    _format: u32,
    id: String,
    #[serde(default)]
    chapter: Chapter,
    #[serde(default)]
    order: u32,
    #[serde(default)]
    mode: Mode,
    disc: Option<Role>,
    title: Text,
    #[serde(default)]
    teaches: Differences,
    steps: Vec<StepFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
struct StepFile {
    id: String,
    text: Text,
    kind: StepKind,
    hint: Option<Text>,
    done: Option<Text>,
    #[serde(default)]
    tempting: Vec<TemptingFile>,
    #[serde(default)]
    about: Differences,
    pieces: Option<PieceStyle>,
    was: Option<StepName>,
    #[serde(default)]
    added: bool,
    #[serde(default)]
    replaces: Vec<StepName>,
    known_from: Option<StepName>,
    study: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum StepKind {
    Show {
        boards: Vec<String>,
    },
    Compare {
        xiangqi: String,
        fide: String,
        watch: (String, String),
    },
    Predict {
        board: String,
        piece: String,
    },
    Threats {
        board: String,
        mark: ThreatFile,
    },
    Find {
        board: String,
        squares: Vec<String>,
    },
    Collect {
        board: String,
        piece: String,
        targets: Vec<String>,
        #[serde(default)]
        safe: bool,
    },
    Goal {
        board: String,
        goal: GoalFile,
    },
    Line {
        board: String,
        moves: String,
        #[serde(default)]
        guide: Guide,
    },
    Best {
        board: String,
        moves: String,
        #[serde(default)]
        also: Vec<String>,
        #[serde(default)]
        others: Vec<OtherMovesFile>,
    },
    Guess {
        board: String,
        moves: String,
        #[serde(default)]
        others: Vec<OtherMovesFile>,
    },
    Game {
        board: String,
        rating: u16,
        #[serde(default)]
        figures: Figures,
        minutes: Option<u16>,
        #[serde(default)]
        increment: u8,
    },
    PlayOut {
        board: String,
        aim: Finish,
        within: u8,
    },
    Choice {
        #[serde(default)]
        boards: Vec<String>,
        right: Text,
        wrong: Vec<WrongAnswer>,
    },
    Judge {
        board: String,
        ask: JudgeQuestion,
    },
}

#[derive(Deserialize)]
enum ThreatFile {
    Attacked,
    Hanging,
    AttackersOf(String),
}

#[derive(Deserialize)]
enum GoalFile {
    Check,
    Escape,
    Castle,
    CastleShort,
    CastleLong,
    Promote,
    EnPassant,
    Capture(String),
    Stalemate,
    Draw,
    Win(u8),
    Safe,
    Mate(u8),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswer {
    answer: Text,
    why: Text,
}

/// Reads one lesson file, in any common encoding, or gives all its faults.
pub fn read(name: &str, bytes: &[u8], encoding: ChosenEncoding) -> Result<Lesson, Vec<Fault>> {
    let file = parse(name, bytes, encoding)?;
    let head_checks = [check_id(&file.id), check_text("title", &file.title), check_not_empty("steps", &file.steps)];
    let mut faults: Vec<Fault> =
        head_checks.into_iter().filter_map(Result::err).map(|flaw| Fault::of_file(name, flaw)).collect();
    let mut steps: Vec<Step> = Vec::new();
    for step_file in file.steps {
        let step_id = step_file.id.clone();
        let is_duplicate = steps.iter().any(|earlier| earlier.id == step_id);
        let step_fault = |flaw| Fault { file: name.to_owned(), line: None, step: Some(step_id.clone()), flaw };
        match step_file.compile() {
            Ok(step) if is_duplicate => faults.push(step_fault(LessonFlaw::DuplicateId(step.id))),
            Ok(step) => steps.push(step),
            Err(flaw) => faults.push(step_fault(flaw)),
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let LessonFile { id, chapter, order, mode, disc, title, teaches, .. } = file;
    Ok(Lesson { id, file: name.to_owned(), chapter, order, mode, disc, title, teaches, steps })
}

fn parse(name: &str, bytes: &[u8], encoding: ChosenEncoding) -> Result<LessonFile, Vec<Fault>> {
    Limit::LessonFile.check(bytes.len()).map_err(|limit| vec![Fault::of_file(name, LessonFlaw::Limit(limit))])?;
    let text = decode_as(bytes, encoding);
    if let Some(format) = declared_format(&text)
        && format > FORMAT
    {
        return Err(vec![Fault::of_file(name, LessonFlaw::NewerFormat(format))]);
    }
    from_ron(&text).map_err(|error| {
        let flaw = LessonFlaw::Syntax(error.code.to_string());
        vec![Fault { file: name.to_owned(), line: Some(error.span.start.line), step: None, flaw }]
    })
}

/// An id is part of `--lesson ID:STEP` and of a web address.
fn check_id(id: &str) -> Result<(), LessonFlaw> {
    let fits = !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    if fits { Ok(()) } else { Err(LessonFlaw::BadId(id.to_owned())) }
}

pub(super) fn check_text(field: &'static str, text: &Text) -> Result<(), LessonFlaw> {
    let is_blank = [&text.en, &text.hans, &text.hant].iter().all(|words| words.trim().is_empty());
    if is_blank { Err(LessonFlaw::Empty(field)) } else { Ok(()) }
}

fn check_not_empty<T>(field: &'static str, list: &[T]) -> Result<(), LessonFlaw> {
    if list.is_empty() { Err(LessonFlaw::Empty(field)) } else { Ok(()) }
}

impl StepFile {
    fn compile(self) -> Result<Step, LessonFlaw> {
        let StepFile { id, text, kind, hint, done, tempting, about, pieces, was, added, replaces, known_from, study } =
            self;
        check_id(&id)?;
        check_text("text", &text)?;
        if let Some(hint) = &hint {
            check_text("hint", hint)?;
        }
        if let Some(done) = &done {
            check_text("done", done)?;
        }
        let drill = kind.compile()?;
        let tempting = tempting.into_iter().map(|entry| entry.compile(&drill)).collect::<Result<_, _>>()?;
        Ok(Step { id, text, hint, done, tempting, about, pieces, drill, was, added, replaces, known_from, study })
    }
}

impl StepKind {
    fn compile(self) -> Result<Drill, LessonFlaw> {
        Ok(match self {
            StepKind::Show { boards } => Drill::Show(read_scenes(&boards)?),
            StepKind::Compare { xiangqi, fide, watch } => {
                let xiangqi_board = compared_board(&xiangqi, Rules::Xiangqi, &watch.0)?;
                let fide_board = compared_board(&fide, Rules::Fide, &watch.1)?;
                Drill::Compare([xiangqi_board, fide_board])
            }
            StepKind::Predict { board, piece } => {
                let scene = read_scene(&board)?;
                let piece = read_occupied_square(&scene.diagram, &piece)?;
                Drill::Mark(scene, MarkSubject::Reach(piece))
            }
            StepKind::Threats { board, mark } => {
                let scene = read_scene(&board)?;
                let subject = match mark {
                    ThreatFile::Attacked => MarkSubject::Attacked,
                    ThreatFile::Hanging => MarkSubject::Hanging,
                    ThreatFile::AttackersOf(name) => MarkSubject::AttackersOf(read_square(&scene.diagram, &name)?),
                };
                Drill::Mark(scene, subject)
            }
            StepKind::Find { board, squares } => {
                check_count("squares", squares.len(), MOST_SQUARES)?;
                let diagram = read_scene(&board)?.diagram;
                Drill::Find { squares: read_squares(&diagram, &squares)?, diagram }
            }
            StepKind::Collect { board, piece, targets, safe } => {
                check_count("targets", targets.len(), MOST_TARGETS)?;
                let diagram = read_scene(&board)?.diagram;
                Drill::Collect {
                    piece: read_occupied_square(&diagram, &piece)?,
                    targets: read_squares(&diagram, &targets)?,
                    diagram,
                    safe,
                }
            }
            StepKind::Goal { board, goal } => {
                let game = read_live_game(&board)?;
                let aim = goal.compile(&game.position().diagram())?;
                Drill::Play(game, aim)
            }
            StepKind::Line { board, moves, guide } => {
                let game = read_live_game(&board)?;
                let line = read_line(&game, &moves)?;
                check_not_empty("moves", &line)?;
                Drill::Play(game, Aim::Line(line, guide))
            }
            StepKind::Best { board, moves, also, others } => {
                best_move_drill(&board, &moves, &also, &others, MovePurpose::Point)?
            }
            StepKind::Guess { board, moves, others } => {
                best_move_drill(&board, &moves, &[], &others, MovePurpose::Guess)?
            }
            StepKind::Game { board, rating, figures, minutes, increment } => {
                if let Some(minutes) = minutes {
                    check_count("minutes", minutes.into(), MOST_MINUTES)?;
                }
                let clock = minutes.map(|minutes| (minutes, increment.into()));
                Drill::Game(LessonGame { game: read_live_fide_game(&board)?, against: rating.into(), figures, clock })
            }
            StepKind::PlayOut { board, aim, within } => {
                check_count("within", within.into(), LONGEST_PLAY_OUT)?;
                Drill::Play(read_live_game(&board)?, Aim::PlayOut(aim, within))
            }
            StepKind::Choice { boards, right, wrong } => {
                check_count("wrong", wrong.len(), MOST_WRONG_ANSWERS)?;
                check_text("right", &right)?;
                for choice in &wrong {
                    check_text("answer", &choice.answer)?;
                    check_text("why", &choice.why)?;
                }
                let wrong = wrong.into_iter().map(|choice| (choice.answer, choice.why)).collect();
                Drill::Choice { scenes: read_scenes(&boards)?, right, wrong }
            }
            StepKind::Judge { board, ask } => Drill::Judge(read_game(&board)?, ask),
        })
    }
}

impl GoalFile {
    fn compile(self, diagram: &Diagram) -> Result<Aim, LessonFlaw> {
        Ok(match self {
            GoalFile::Check => Aim::Check,
            GoalFile::Escape => Aim::Escape,
            GoalFile::Castle => Aim::Castle(None),
            GoalFile::CastleShort => Aim::Castle(Some(Wing::Short)),
            GoalFile::CastleLong => Aim::Castle(Some(Wing::Long)),
            GoalFile::Promote => Aim::Promote,
            GoalFile::EnPassant => Aim::EnPassant,
            GoalFile::Capture(name) => Aim::Capture(read_occupied_square(diagram, &name)?),
            GoalFile::Stalemate => Aim::Stalemate,
            GoalFile::Draw => Aim::Draw,
            GoalFile::Win(soldiers) => {
                check_count("Win", soldiers.into(), MOST_SOLDIERS_WON)?;
                Aim::Win(soldiers)
            }
            GoalFile::Safe => Aim::Safe,
            GoalFile::Mate(moves) => {
                check_count("Mate", moves.into(), LONGEST_MATE)?;
                Aim::Mate { moves, stored: Vec::new() }
            }
        })
    }
}

/// One of the two boards of a comparison, with the square of the piece to watch.
fn compared_board(board: &str, rules: Rules, watched: &str) -> Result<(Diagram, Square), LessonFlaw> {
    let diagram = read_scene(board)?.diagram;
    if diagram.rules != rules {
        return Err(LessonFlaw::WrongGame(rules));
    }
    let square = read_occupied_square(&diagram, watched)?;
    Ok((diagram, square))
}
