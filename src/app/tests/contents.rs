//! What each screen must show, so that a part which is dropped or a line which is cut fails the layout tests.

use super::*;
use crate::activity::{GameView, MoveListItem};
use crate::i18n::Msg;
use crate::notation::Record;
use crate::trainer::Awaiting;

#[derive(Debug)]
pub enum Part {
    Board,
    Gauge,
    /// The move on show, or with `None` any move, in the list and not scrolled away.
    Move(Option<String>),
    /// In view, whole.
    Words(String),
    /// In view, so that it is one tap away.
    Control(String),
    /// On the page, though perhaps further down.
    Listed(String),
    AnyOf(Vec<Part>),
}

fn bare(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

impl Part {
    pub fn is_among(&self, things: &[Widget]) -> bool {
        let mut in_view = things.iter().filter(|thing| thing.clip.expand(1.0).contains_rect(thing.rect));
        let is_control = |thing: &Widget| matches!(thing.kind, WidgetKind::Control { .. });
        match self {
            Part::Board => in_view.any(|thing| thing.name == "board"),
            Part::Gauge => in_view.any(|thing| thing.name == "gauge"),
            Part::Move(text) => in_view.any(|thing| {
                let is_it = text.as_ref().is_none_or(|text| thing.name.ends_with(text));
                thing.pane == Some(Msg::PaneMoves) && is_control(thing) && is_it
            }),
            Part::Words(text) => text.is_empty() || in_view.any(|thing| bare(&thing.name) == bare(text)),
            Part::Control(name) => in_view.any(|thing| is_control(thing) && thing.name.starts_with(name)),
            Part::Listed(text) => things.iter().any(|thing| bare(&thing.name).contains(&bare(text))),
            Part::AnyOf(parts) => parts.iter().any(|part| part.is_among(things)),
        }
    }
}

fn move_on_show(trainer: &Trainer, game_view: GameView) -> Option<String> {
    let list = game_view.move_list(trainer.texts().notation(game_view.rules()), trainer.texts().script());
    list.into_iter().find_map(|item| match item {
        MoveListItem::Move(listed) if listed.id == game_view.viewer().node() => Some(listed.text),
        _ => None,
    })
}

fn of_analysis_board(trainer: &Trainer, game_view: GameView) -> Vec<Part> {
    let texts = trainer.texts();
    let mut parts = vec![Part::Board, Part::Control(texts.get(Msg::More))];
    if game_view.record().main_end() != Record::ROOT {
        parts.push(Part::Move(move_on_show(trainer, game_view)));
    }
    if let Some(remark) = game_view.remark()
        && game_view.preview().is_none()
    {
        parts.extend([Part::Words(texts.answer(remark)), Part::Gauge, Part::Listed(game_view.comment())]);
    }
    if let Some(reviewed) = game_view.reviewed() {
        let graph = Part::Control(texts.get(Msg::ReviewGraph));
        let way_to_graph = Part::Control(texts.accuracies(reviewed.review, reviewed.side));
        parts.push(Part::AnyOf(vec![graph, way_to_graph]));
    }
    for found in game_view.top_lines().iter().flat_map(|found| &found.lines) {
        parts.push(Part::Control(found.written_score(game_view.viewer().game().position().turn())));
    }
    parts
}

/// Of the screen on show, while no dialog covers it.
pub fn required(trainer: &Trainer) -> Vec<Part> {
    let texts = trainer.texts();
    let control = |key| Part::Control(texts.get(key));
    let listed = |key| Part::Listed(texts.get(key));
    match trainer.screen() {
        Screen::Today => {
            let leads = [Msg::LearnStart, Msg::LearnOn, Msg::StopStart].map(listed);
            vec![control(Msg::Settings), Part::AnyOf(leads.into())]
        }
        Screen::Course => vec![control(Msg::ScreenGrades), listed(Msg::ScreenChapters), listed(Msg::LessonGo)],
        Screen::Grades => vec![control(Msg::TestPlacement), listed(Msg::GradesAbout)],
        Screen::Chapters => vec![listed(Msg::ChapterPieces), listed(Msg::ChapterEndings)],
        Screen::Test if trainer.exercise().is_some() => vec![Part::Board, control(Msg::Skip)],
        Screen::Test if trainer.grades().card().is_some() => vec![control(Msg::CardSave), listed(Msg::TestDays)],
        Screen::Test if trainer.grades().sitting().is_some() => vec![listed(Msg::TestPositions)],
        Screen::Test => vec![control(Msg::StopStart)],
        Screen::Training => vec![listed(Msg::Filter), listed(Msg::Rating)],
        Screen::Play => vec![control(Msg::OpenFile), listed(Msg::NewGame), listed(Msg::Library), listed(Msg::AddGames)],
        Screen::Progress => {
            let mut parts = vec![listed(Msg::TrendsTitle), listed(Msg::ProgressDifferences)];
            let insights = trainer.outlook().insights.clone();
            parts.extend(insights.patterns().next().map(|costliest| Part::Listed(texts.of(&costliest.cause))));
            parts
        }
        Screen::Lesson | Screen::Puzzle => match trainer.exercise() {
            Some(exercise) if !exercise.views().is_empty() && trainer.puzzle_session().run().is_none() => {
                vec![Part::Board, control(Msg::More)]
            }
            Some(_) | None => vec![control(Msg::GoBack)],
        },
        Screen::Game => {
            let game = trainer.game().unwrap();
            let mut parts = vec![Part::Board, control(Msg::Undo), control(Msg::More)];
            let has_buttons = game.setup().opponent.is_remote() || trainer.games().awaiting() != Awaiting::Nothing;
            if !has_buttons && game.is_under_way() {
                parts.push(Part::Move(move_on_show(trainer, game.game_view())));
            }
            parts
        }
        Screen::Study => of_analysis_board(trainer, trainer.game_view().unwrap()),
        Screen::Sheet => vec![Part::Board, Part::Move(None), control(Msg::Done)],
        Screen::Cause => vec![control(Msg::Practise), Part::Listed("diagram".into())],
        Screen::Drill if trainer.exercise().is_some() => vec![Part::Board, control(Msg::More), control(Msg::ShowMe)],
        Screen::Drill => vec![Part::AnyOf(vec![control(Msg::Done), control(Msg::TestOnward)]), listed(Msg::DrillRight)],
        Screen::Skills => vec![control(Msg::DrillMixed), listed(Msg::KindSafety), listed(Msg::KindEnding)],
        Screen::Openings => vec![control(Msg::OpenFile), listed(Msg::OpeningsAbout)],
        Screen::Editor => vec![Part::Board, listed(Msg::ToolErase)],
        Screen::Library => vec![Part::AnyOf(vec![control(Msg::GamesSearch), listed(Msg::LibraryEmpty)])],
        Screen::File => vec![listed(Msg::GamesSearch)],
        Screen::Profiles => vec![listed(Msg::ProfileAdd), listed(Msg::Backup)],
        Screen::Tools => vec![listed(Msg::EditPosition), listed(Msg::HandoutTitle)],
        Screen::Handout => vec![control(Msg::HomeworkMake)],
        Screen::Homework => vec![listed(Msg::ReceiptCopy)],
        Screen::Class => vec![listed(Msg::ClassPaste)],
        Screen::Lichess => vec![listed(Msg::FetchGames)],
    }
}
