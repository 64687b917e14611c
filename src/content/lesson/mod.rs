//! Lessons: positions, goals and words. Highlights, pars and answers are always computed.

mod board;
mod curriculum;
mod fault;
mod file;
pub mod fresh;
mod solution_file;

pub use curriculum::Curriculum;
pub use fault::{Fault, LessonFlaw};
#[cfg(any(test, fuzzing))]
pub use file::read;

use crate::rules::{Diagram, Difference, Differences, Game, Move, Role, Rules, Side, Square, Wing};
use crate::search::Rung;
use serde::{Deserialize, Serialize};

/// One sentence or two. A language that is left empty falls back to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Text {
    pub en: String,
    pub hans: String,
    pub hant: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Chapter {
    FirstGame,
    Pieces,
    Results,
    SpecialMoves,
    Threats,
    Safety,
    Mates,
    Tactics,
    Calculation,
    Openings,
    Pawns,
    Plans,
    Endings,
    Attack,
    Defence,
    WholeGames,
    OffTheDiscs,
    ChessWorld,
    Tests,
    ForChessPlayers,
    #[default]
    Own,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Mode {
    #[default]
    Lesson,
    /// One try a step and no help. What is passed may be skipped in the course.
    Placement,
    /// One try a step, no help and no highlights.
    Exam,
    /// Made on the spot: the daily review, or a finding of the coach's to retry.
    #[serde(skip)]
    Practice,
}

impl Mode {
    pub fn is_test(self) -> bool {
        matches!(self, Mode::Placement | Mode::Exam)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PieceStyle {
    #[default]
    Discs,
    Mixed,
    Figures,
}

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub id: String,
    pub file: String,
    pub chapter: Chapter,
    pub order: u32,
    pub mode: Mode,
    pub disc: Option<Role>,
    pub title: Text,
    pub teaches: Differences,
    pub steps: Vec<Step>,
}

impl Lesson {
    /// The name under which a step's progress is kept.
    pub fn name_of(&self, step: &Step) -> StepName {
        step.was.clone().unwrap_or_else(|| StepName { lesson: self.id.clone(), step: step.id.clone() })
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.drill.is_task())
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub id: String,
    pub text: Text,
    pub hint: Option<Text>,
    /// Said once the task is solved.
    pub done: Option<Text>,
    pub tempting: Vec<TemptingMoves>,
    /// The differences that the task tests.
    pub about: Differences,
    pub pieces: Option<PieceStyle>,
    pub drill: Drill,
    /// The name that it had before it was moved. Its progress is still kept under that.
    pub was: Option<StepName>,
    /// It came into a lesson that was released without it.
    pub added: bool,
    /// Steps that were cut in its favour.
    pub replaces: Vec<StepName>,
    /// Whoever solved that one cleanly need not do this one.
    pub known_from: Option<StepName>,
    /// In an exam, the lesson for those who fail it.
    pub study: Option<String>,
}

/// Wrong moves that fail for one reason.
#[derive(Clone, Debug)]
pub struct TemptingMoves {
    /// The task's moves that come before them.
    pub after: Vec<Move>,
    pub moves: Vec<Move>,
    pub why: Text,
}

/// Written `lesson:step`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StepName {
    pub lesson: String,
    pub step: String,
}

impl From<StepName> for String {
    fn from(name: StepName) -> String {
        format!("{}:{}", name.lesson, name.step)
    }
}

impl TryFrom<String> for StepName {
    type Error = String;

    fn try_from(text: String) -> Result<StepName, String> {
        let (lesson, step) = text.split_once(':').ok_or_else(|| format!("expected \"lesson:step\", found {text:?}"))?;
        Ok(StepName { lesson: lesson.to_owned(), step: step.to_owned() })
    }
}

impl Step {
    /// A step with no words of its own.
    pub fn bare(id: &str, about: Differences, drill: Drill) -> Step {
        Step {
            id: id.to_owned(),
            text: Text::default(),
            hint: None,
            done: None,
            tempting: Vec::new(),
            about,
            pieces: None,
            drill,
            was: None,
            added: false,
            replaces: Vec::new(),
            known_from: None,
            study: None,
        }
    }

    fn former_names(&self) -> impl Iterator<Item = &StepName> {
        self.was.iter().chain(&self.replaces)
    }

    pub fn practice(difference: Difference, drill: Drill) -> Step {
        Step::bare(difference.id(), difference.into(), drill)
    }
}

/// A board to look at: any diagram, with its game where it is a real position.
#[derive(Clone, Debug)]
pub struct Scene {
    pub diagram: Diagram,
    pub game: Option<Game>,
}

impl From<Game> for Scene {
    fn from(game: Game) -> Scene {
        Scene { diagram: game.position().diagram(), game: Some(game) }
    }
}

#[derive(Clone, Debug)]
pub enum Drill {
    Show(Vec<Scene>),
    /// The XiangQi board first; each with the piece to watch.
    Compare([(Diagram, Square); 2]),
    Mark(Scene, MarkSubject),
    Find {
        diagram: Diagram,
        squares: Vec<Square>,
    },
    Collect {
        diagram: Diagram,
        piece: Square,
        targets: Vec<Square>,
        safe: bool,
    },
    Play(Game, Aim),
    Choice {
        scenes: Vec<Scene>,
        right: Text,
        wrong: Vec<(Text, Text)>,
    },
    Judge(Game, JudgeQuestion),
    Game(LessonGame),
}

/// A whole game, in which the learner has the side to move.
#[derive(Clone, Debug)]
pub struct LessonGame {
    pub game: Game,
    pub against: Rung,
    pub figures: Figures,
    /// Minutes each, and seconds added for each move.
    pub clock: Option<(u16, u16)>,
}

/// The pieces that are drawn as figures, whatever the style of the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Role>", into = "Vec<Role>")]
pub struct Figures(u8);

impl Figures {
    pub fn contains(self, role: Role) -> bool {
        self.0 & Figures::bit(role) != 0
    }

    fn bit(role: Role) -> u8 {
        1 << role as u8
    }
}

impl From<Vec<Role>> for Figures {
    fn from(roles: Vec<Role>) -> Figures {
        Figures(roles.into_iter().fold(0, |set, role| set | Figures::bit(role)))
    }
}

impl From<Figures> for Vec<Role> {
    fn from(figures: Figures) -> Vec<Role> {
        Role::ALL.into_iter().filter(|&role| figures.contains(role)).collect()
    }
}

impl Drill {
    /// The real FIDE position that it shows, if it is not one to play in.
    pub fn fide_game(&self) -> Option<&Game> {
        let scenes = match self {
            Drill::Show(scenes) | Drill::Choice { scenes, .. } => scenes.as_slice(),
            Drill::Mark(scene, _) => std::slice::from_ref(scene),
            Drill::Judge(game, _) => return Some(game),
            Drill::Compare(_) | Drill::Find { .. } | Drill::Collect { .. } | Drill::Play(..) | Drill::Game(_) => &[],
        };
        scenes.iter().filter_map(|scene| scene.game.as_ref()).find(|game| game.rules() == Rules::Fide)
    }

    pub fn is_task(&self) -> bool {
        !matches!(self, Drill::Show(_) | Drill::Compare(_) | Drill::Game(_))
    }

    /// The learner's side, which is shown at the bottom.
    pub fn side(&self) -> Side {
        match self {
            Drill::Show(_) | Drill::Compare(_) => Side::White,
            Drill::Mark(scene, _) => scene.diagram.turn,
            Drill::Find { diagram, .. } | Drill::Collect { diagram, .. } => diagram.turn,
            Drill::Choice { scenes, .. } => scenes.first().map_or(Side::White, |scene| scene.diagram.turn),
            Drill::Play(game, _) | Drill::Judge(game, _) | Drill::Game(LessonGame { game, .. }) => {
                game.position().turn()
            }
        }
    }
}

/// What is to be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkSubject {
    Reach(Square),
    /// The pieces of the side to move that are attacked.
    Attacked,
    Hanging,
    AttackersOf(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum JudgeQuestion {
    Result,
    Material,
}

/// What the learner's moves must achieve.
#[derive(Clone, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Aim {
    Check,
    Escape,
    Castle(Option<Wing>),
    Promote,
    EnPassant,
    Capture(Square),
    Stalemate,
    /// A move that draws, or lets a draw be claimed.
    Draw,
    /// Wins at least this many soldiers' worth.
    Win(u8),
    /// The follow-up of such a move, which brings the material to this `balance` within so many moves.
    FollowUp {
        balance: i32,
        moves: u8,
    },
    /// Loses nothing and allows no mate.
    Safe,
    /// A move that the coach has nothing against.
    Sound,
    /// `stored` is a known solution, where there is one.
    Mate {
        moves: u8,
        stored: Vec<Move>,
    },
    /// The moves of both sides, the learner's first.
    Line(Vec<Move>, Guide),
    PlayOut(Finish, u8),
    Best(Solution),
}

/// Moves to be found unaided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The moves of both sides, the learner's first.
    pub line: Vec<Move>,
    /// Other first moves that solve it.
    pub also: Vec<Move>,
    /// For each of the learner's turns, where the author has listed them. Otherwise the engine judges.
    pub others: Vec<OtherMoves>,
    pub purpose: MovePurpose,
}

/// The moves beside the line's own that are no slip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherMoves {
    /// As good as the line's.
    pub good: Vec<Move>,
    /// No mistake, but less.
    pub fair: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovePurpose {
    /// What a lesson's step is about.
    Point,
    /// The moves of a real game, which goes on as it was played.
    Guess,
    Win,
    Save,
    /// Any sound move will do. This tempting one fails.
    Avoid(Move),
}

/// How a `Line` tells the learner each move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Guide {
    #[default]
    Arrows,
    /// In notation, to be played on the board.
    Read,
    /// By an arrow, to be typed in notation.
    Write,
    /// Not at all: it is one of the learner's openings.
    #[serde(skip)]
    Recall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Finish {
    Mate,
    Promote,
    Draw,
    /// The other side is left with a bare king, in a position that is still won.
    Capture,
    /// A draw is kept for the whole count.
    Hold,
}

impl Finish {
    pub fn wants_draw(self) -> bool {
        matches!(self, Finish::Draw | Finish::Hold)
    }
}
