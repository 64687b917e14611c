//! One walk through every screen, every dialog and every kind of step, stopping at each.

use super::*;
use crate::activity::sandbox::{Action, CoachMode, Opponent, Setup};
use crate::activity::score_sheet::SheetEdit;
use crate::activity::{Blind, Help, Input, StudyEdit, ViewAction};
use crate::coach::Theme;
use crate::content::grades::TestKind;
use crate::content::lesson::{Aim, Drill, Guide, Step};
use crate::content::puzzle::Filter;
use crate::content::repertoire::OwnLine;
use crate::i18n::Msg;
use crate::online::{BoardAction, GameRequest};
use crate::rules::{Difference, Rules, Side};
use crate::testing::position;
use crate::trainer::tests::drills::finish_drill;
use crate::trainer::tests::grades::{play_match_game, sit, win_game};
use crate::trainer::tests::{
    backup, copied, enter, finish_lesson, homework, lichess, listing, new_game, open_lesson, own_games, play_best, task,
};
use crate::trainer::{
    AnalysisCommand, BackupScope, ClassroomCommand, CourseCommand, FilePurpose, GamesCommand, GradesCommand,
    IncomingFile, LichessCommand, LineSource, PracticeCommand, ProfilesCommand, TaskCommand,
};
use std::collections::BTreeMap;

type Stop<'a> = &'a mut dyn FnMut(&mut Rig, &str);

fn visit(rig: &mut Rig, order: impl Into<Order>, name: &str, stop: Stop) {
    rig.send(order);
    stop(rig, name);
    if rig.dialog().is_some() {
        rig.send(Order::Close);
    }
}

fn places(rig: &mut Rig, stop: Stop) {
    for screen in Screen::PLACES.into_iter().chain([
        Screen::Grades,
        Screen::Chapters,
        Screen::Library,
        Screen::Profiles,
        Screen::Tools,
        Screen::Handout,
        Screen::Class,
    ]) {
        visit(rig, Command::Show(screen), screen.as_ref(), stop);
    }
}

fn kind(step: &Step) -> String {
    match &step.drill {
        Drill::Show(scenes) => format!("show {}", scenes.len()),
        Drill::Compare(_) => "compare".into(),
        Drill::Game(_) => "game".into(),
        Drill::Mark(scene, _) => format!("mark {:?}", scene.diagram.rules),
        Drill::Find { .. } => "find".into(),
        Drill::Collect { .. } => "collect".into(),
        Drill::Play(_, Aim::Line(_, Guide::Write)) => "write".into(),
        Drill::Play(game, aim) => format!("{} {:?}", aim.as_ref(), game.rules()),
        Drill::Choice { scenes, .. } => format!("choice {}", scenes.len()),
        Drill::Judge(_, ask) => format!("judge {ask:?}"),
    }
}

/// Of each kind the step with the most to say, as it is posed, after a mistake or a hint, and solved.
fn steps(rig: &mut Rig, stop: Stop) {
    let mut longest: BTreeMap<String, (usize, String)> = BTreeMap::new();
    let trainer = rig.trainer();
    for lesson in &trainer.curriculum().lessons {
        if lesson.mode.is_test() {
            continue;
        }
        for step in &lesson.steps {
            let answers = if let Drill::Choice { wrong, .. } = &step.drill {
                wrong.iter().map(|answer| answer.0.en.len()).sum()
            } else {
                0
            };
            let found = (trainer.texts().of(&step.text).len() + answers, format!("{}:{}", lesson.id, step.id));
            let best = longest.entry(kind(step)).or_default();
            *best = found.max(best.clone());
        }
    }
    assert!(longest.len() > 20);
    for (_, target) in longest.into_values() {
        visit(rig, Command::Open(Destination::Lesson(target.clone())), &target, stop);
        if rig.trainer().exercise().unwrap().step.drill.is_task() {
            rig.send(TaskCommand::Hint);
            visit(rig, Command::Input(Input::Submit), &format!("{target} hinted"), stop);
            play_best(rig.trainer());
            visit(rig, Command::Dismiss, &format!("{target} solved"), stop);
        }
    }
    visit(rig, Order::Keyboard(true), "keyboard", stop);
    visit(rig, Dialog::More, "lesson menu", stop);
    visit(rig, Dialog::Steps, "steps", stop);
    visit(rig, CourseCommand::GoToStep(99), "summary with tasks open", stop);
    for id in ["placement", "club-exam", "general"] {
        visit(rig, Command::Open(Destination::Lesson(id.into())), id, stop);
        task(rig.trainer(), TaskCommand::Next);
        finish_lesson(rig.trainer(), id);
        visit(rig, Command::Dismiss, &format!("summary of {id}"), stop);
    }
    open_lesson(rig.trainer(), "horse:not-safe");
    enter(rig.trainer(), "Kf1");
    visit(rig, CourseCommand::Review(None), "review", stop);
    visit(rig, CourseCommand::GoToStep(99), "summary of a review", stop);
}

fn puzzles(rig: &mut Rig, stop: Stop) {
    visit(rig, Command::Show(Screen::Puzzle), "puzzle", stop);
    visit(rig, Dialog::More, "puzzle menu", stop);
    visit(rig, Dialog::Filter, "filter", stop);
    visit(rig, Dialog::Blindfold, "blindfold", stop);
    visit(
        rig,
        PracticeCommand::Filter(Filter {
            mate_in: Some(2),
            difference: Some(Difference::GeneralDiagonal),
            ..Filter::default()
        }),
        "filtered",
        stop,
    );
    let exercise = rig.trainer().exercise().unwrap();
    let start = exercise.game().unwrap().position().clone();
    let key = rig.trainer().puzzle_session().puzzle().unwrap().line[0].clone();
    let wrong = start
        .moves()
        .into_iter()
        .map(|mv| mv.name(Rules::Fide).to_string())
        .find(|name| name[..2] != key[..2])
        .unwrap();
    visit(rig, Command::Input(Input::Typed(wrong)), "refuted", stop);
    visit(rig, PracticeCommand::Blindfold(Blind::All), "blindfold puzzle", stop);
    rig.send(PracticeCommand::Blindfold(Blind::Off));
    play_best(rig.trainer());
    visit(rig, Command::Dismiss, "solved puzzle", stop);
    visit(
        rig,
        PracticeCommand::Filter(Filter { difference: Some(Difference::MoveCount), ..Filter::default() }),
        "nothing fits",
        stop,
    );
    visit(rig, Command::Show(Screen::Training), "training with nothing that fits", stop);
    rig.send(PracticeCommand::Filter(Filter { theme: Some(Theme::Attraction), ..Filter::default() }));
    visit(rig, Command::Show(Screen::Puzzle), "tactic", stop);
    visit(rig, TaskCommand::Hint, "hinted tactic", stop);
    play_best(rig.trainer());
    visit(rig, Command::Dismiss, "solved tactic", stop);
    rig.send(PracticeCommand::Filter(Filter::default()));
    visit(rig, PracticeCommand::StartRun, "countdown", stop);
    let world = rig.world.clone();
    world.wait(rig.trainer(), 3_000);
    visit(rig, Command::Dismiss, "run", stop);
    for _ in 0..9 {
        let start = rig.trainer().exercise().unwrap().game().unwrap().position().clone();
        let quiet = start.moves().into_iter().find(|&mv| !start.after(mv).unwrap().in_check());
        enter(rig.trainer(), &quiet.unwrap().name(Rules::Fide));
    }
    world.wait(rig.trainer(), 180_000);
    visit(rig, Command::Dismiss, "run over", stop);
}

fn drills(rig: &mut Rig, stop: Stop) {
    let open = |id: &str| Command::Open(Destination::Drill(id.into()));
    for id in ["safe-move", "threats", "queen-against-pawn", "mixed", "bishop-and-chariot"] {
        visit(rig, open(id), id, stop);
        visit(rig, TaskCommand::Hint, &format!("{id} hinted"), stop);
    }
    visit(rig, Dialog::More, "drill menu", stop);
    visit(rig, Command::Show(Screen::Skills), "skills", stop);
    for (id, misses) in [("mate-in-one", 3), ("mate-in-one", 1), ("against-flank", 1)] {
        visit(rig, open(id), id, stop);
        play_best(rig.trainer());
        visit(rig, Command::Dismiss, &format!("{id} solved"), stop);
        finish_drill(rig.trainer(), |run| run.index() <= misses);
        visit(rig, Command::Dismiss, &format!("result of {id}"), stop);
    }
    rig.send(Command::Paste("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O *".into()));
    visit(rig, Dialog::AddLines, "adding lines", stop);
    rig.send(Command::AddLines(LineSource::Record, Side::White));
    rig.send(Command::DismissAll);
    visit(rig, Command::Show(Screen::Openings), "openings", stop);
    let line = OwnLine::of(&rig.trainer().progress().repertoire.own_set(Side::White).lines[0], Side::White);
    visit(rig, Dialog::RemoveLine(Box::new(line), "1. e4 e5".into()), "removing a line", stop);
}

fn grades(rig: &mut Rig, stop: Stop) {
    for kind in [TestKind::Placement, TestKind::Grade(1)] {
        visit(rig, GradesCommand::Open(kind), "what a test asks", stop);
        visit(rig, GradesCommand::Begin(kind), "a test's position", stop);
        play_best(rig.trainer());
        visit(rig, Command::Dismiss, "a test's solved position", stop);
        sit(rig.trainer(), kind, |_| true);
        visit(rig, Command::Dismiss, "a test that was missed", stop);
    }
    sit(rig.trainer(), TestKind::Grade(1), |index| index < 2);
    let id = rig.trainer().grades().sitting().unwrap().id.clone();
    visit(rig, Command::Dismiss, "a match to play", stop);
    visit(rig, GradesCommand::PlayMatch(id.clone()), "a game of a match", stop);
    win_game(rig.trainer());
    visit(rig, Command::Dismiss, "a first win", stop);
    rig.send(GradesCommand::Reopen(id));
    play_match_game(rig.trainer(), true);
    visit(rig, Command::Dismiss, "a grade's card", stop);
}

fn games(rig: &mut Rig, stop: Stop) {
    let setup = Setup {
        opponent: Opponent::BuiltIn(4.into()),
        coach: CoachMode::Warn,
        clock: Some((30, 30)),
        ..Setup::default()
    };
    visit(rig, GamesCommand::NewGame(Box::new(position("6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w")), setup), "game", stop);
    visit(rig, Command::Input(Input::Typed("Rd4".into())), "warning", stop);
    let trainer = rig.trainer();
    let (view, words) = trainer.xiangqi_shape(trainer.game_view().unwrap().finding().unwrap()).unwrap();
    visit(rig, Dialog::Shape(Box::new(view), words), "shape", stop);
    rig.send(Action::Insist);
    visit(rig, Dialog::More, "game menu", stop);
    visit(rig, Dialog::Share, "share", stop);
    visit(rig, Dialog::Overlays, "overlays", stop);
    visit(rig, Action::Pause, "paused", stop);
    visit(rig, Action::Resign(Side::White), "lost and reviewed", stop);
    visit(rig, Command::Look(ViewAction::Back), "a finding", stop);
    visit(rig, GamesCommand::Review, "a turning point", stop);
    visit(rig, Command::Look(ViewAction::Line), "its line", stop);
    rig.send(Command::Paste("1. a4 e5 2. Ra3 Nc6 3. h4 Bxa3 4. Nxa3 Qxh4 5. f4 Qxh1 *".into()));
    visit(rig, Command::Help(Help::Review), "three turning points", stop);
    visit(rig, Command::Look(ViewAction::Start), "the start of a review", stop);
    finish_lesson(rig.trainer(), "first-game");
    rig.send(TaskCommand::Previous);
    rig.send(CourseCommand::PlayGame);
    enter(rig.trainer(), "e4");
    visit(rig, Action::Resign(Side::White), "the end of a lesson's game", stop);
    visit(rig, GamesCommand::Review, "the review of a lesson's game", stop);
    new_game(rig.trainer(), Setup { coach: CoachMode::Review, ..Setup::for_a_newcomer() });
    enter(rig.trainer(), "e4");
    visit(rig, Command::Help(Help::Hint), "a hint in a rated game", stop);
    rig.send(Order::Back);
    visit(rig, Action::Resign(Side::White), "a rated result", stop);
    new_game(rig.trainer(), Setup { clock: Some((3, 2)), ..Setup::default() });
    enter(rig.trainer(), "e4 d5 exd5 c6 dxc6 Nf6 cxb7 Nbd7 Nf3 Ng8 Ng1 Ngf6 Nf3 Ng8 Ng1");
    visit(rig, Command::Look(ViewAction::Threats), "a claim", stop);
    visit(rig, Dialog::Resign, "resign", stop);
    visit(rig, Action::OfferDraw(Side::Black), "an offer", stop);
    visit(rig, Command::Tell("…".into()), "a notice beside an offer", stop);
    rig.send(Command::Dismiss);
    for screen in [Screen::Today, Screen::Puzzle, Screen::Library, Screen::Game] {
        visit(rig, Command::Show(screen), &format!("{} while a clock runs", screen.as_ref()), stop);
    }
    enter(rig.trainer(), "a6");
    visit(rig, Command::Input(Input::Typed("b7a8".into())), "promotion", stop);
    visit(rig, Command::Look(ViewAction::Back), "looking back", stop);
    visit(
        rig,
        Command::Paste(include_str!("../../../tests/samples/games.pgn").to_owned() + "\n1. e4 e4 *"),
        "file",
        stop,
    );
    let misread = IncomingFile::of_bytes("a.pgn".into(), b"\x001\x00.\x00e\x004".into());
    visit(rig, Command::File(FilePurpose::Games, misread), "a misread file", stop);
    rig.send(Command::Paste(include_str!("../../../tests/samples/games.pgn").into()));
    for index in [2, 0] {
        visit(rig, AnalysisCommand::OpenListed(index), "record", stop);
    }
    visit(rig, Command::Look(ViewAction::End), "the end of a record", stop);
    visit(rig, Dialog::More, "record menu", stop);
    visit(rig, AnalysisCommand::Keep, "a notice", stop);
    rig.send(Command::Dismiss);
    visit(rig, Command::EditPosition, "editor", stop);
    visit(rig, Dialog::More, "editor menu", stop);
    visit(rig, AnalysisCommand::Edit(crate::activity::editor::Edit::Clear), "an impossible position", stop);
    rig.send(Command::Show(Screen::Library));
    let id = listing(rig.trainer(), 0).id;
    visit(rig, Dialog::Saved(id.clone(), String::new()), "saved game", stop);
    visit(rig, Dialog::DeleteGame(id.clone()), "delete a game", stop);
    rig.send(GamesCommand::Delete(id));
    rig.send(GamesCommand::NewGame(
        Box::new(crate::rules::Position::start(Rules::Xiangqi)),
        Setup { blind: Blind::Soldiers, ..setup },
    ));
    rig.send(Command::Input(Input::Typed("h2e2".into())));
    visit(rig, Command::Help(Help::Hint), "XiangQi under a blindfold", stop);
}

fn analysis(rig: &mut Rig, stop: Stop) {
    let typed = |text: &str| Command::Input(Input::Typed(text.into()));
    rig.send(Command::Paste(own_games::five_and_a_strangers() + "1. e4 e5 2. Nf6 Nc6 *"));
    visit(rig, Command::Dismiss, "whose games", stop);
    visit(rig, AnalysisCommand::Claim("李雷".into()), "claimed games", stop);
    visit(rig, Command::Show(Screen::Progress), "what loses them", stop);
    let costliest = rig.trainer().outlook().insights.causes[0].clone();
    visit(rig, AnalysisCommand::ShowCause(costliest.cause), "a cause", stop);
    let last = &costliest.occurrences[0];
    visit(rig, AnalysisCommand::OpenMistake(last.game.clone(), last.mistake.ply), "a mistake", stop);
    for dialog in [Dialog::Overview, Dialog::OwnSide, Dialog::Note(1, String::new()), Dialog::Others] {
        visit(rig, dialog.clone(), dialog.as_ref(), stop);
    }
    rig.send(Command::Look(ViewAction::Back));
    visit(rig, typed("Qg4"), "a move that is tried", stop);
    let node = rig.trainer().game_view().unwrap().viewer().node();
    rig.send(AnalysisCommand::Change(StudyEdit::Note(node, "Too early".into())));
    visit(rig, Command::Help(Help::Evaluate), "the engine's lines", stop);
    visit(rig, Command::Look(ViewAction::EngineLine(1)), "one of them", stop);
    visit(rig, Command::Paste("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w".into()), "a position", stop);

    rig.send(Command::Show(Screen::File));
    visit(rig, AnalysisCommand::RepairListed(0), "a move to repair", stop);
    visit(rig, Dialog::SheetHeading, "a sheet's heading", stop);
    visit(rig, typed("Nf3"), "a sheet", stop);
    visit(rig, AnalysisCommand::Sheet(SheetEdit::Back), "a slip", stop);
}

fn online(rig: &mut Rig, stop: Stop) {
    use lichess::{EVENTS, GAME, answer, cut, line, state};
    use serde_json::json;
    let mut show = |rig: &mut Rig, order: Order, name: &str| {
        visit(rig, order, name, stop);
        rig.trainer().take_notices();
    };
    let ask = |request| Order::from(LichessCommand::Ask(request));
    let look = || Order::from(Command::Look(ViewAction::End));
    show(rig, Command::Show(Screen::Lichess).into(), "signed out");
    rig.send(LichessCommand::SignIn(String::new()));
    cut(rig.trainer(), "account");
    show(rig, look(), "Lichess out of reach");
    show(rig, Command::Paste("lip_0123456789abcdefghij".into()).into(), "a pasted token");
    rig.send(Order::Back);
    lichess::sign_in(rig.trainer());
    show(rig, ask(GameRequest::Seek), "seeking");
    show(rig, LichessCommand::Withdraw.into(), "signed in");
    rig.send(ask(GameRequest::Anyone));
    answer(rig.trainer(), "challenge/open", 200, json!({"id": "g1"}));
    answer(rig.trainer(), "challenge/g1/accept", 200, json!({"ok": true}));
    show(rig, Dialog::Invitation.into(), "an open challenge");
    line(rig.trainer(), EVENTS, lichess::challenge("c1", "standard", "rapid"));
    show(rig, look(), "a challenge");
    lichess::begin(rig.trainer(), "");
    show(rig, Dialog::More.into(), "a live game's menu");
    show(rig, Command::Input(Input::Typed("e4".into())).into(), "a move on its way");
    for more in [json!({}), json!({"bdraw": true}), json!({"btakeback": true})] {
        line(rig.trainer(), GAME, state("e2e4 d7d5 e4d5 d8d5", more.clone()));
        show(rig, look(), &format!("live with {more}"));
    }
    for seconds in [20, 0] {
        line(rig.trainer(), GAME, json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": seconds}));
        show(rig, look(), "an opponent who has left");
    }
    show(rig, Command::Help(Help::Hint).into(), "locked help");
    show(rig, Command::Show(Screen::Today).into(), "today during a game");
    show(rig, Command::Show(Screen::Lichess).into(), "Lichess during a game");
    rig.send(LichessCommand::Action(BoardAction::Resign));
    answer(rig.trainer(), "board/game/g1/resign", 429, json!({}));
    show(rig, Command::Show(Screen::Game).into(), "a 429");
    line(rig.trainer(), GAME, state("e2e4 d7d5 e4d5 d8d5", json!({"status": "timeout", "winner": "white"})));
    show(rig, look(), "a result on Lichess");
    rig.send(LichessCommand::SignOut);
}

fn links(rig: &mut Rig, stop: Stop) {
    rig.send(Command::Paste(include_str!("../../../tests/formats/2/links.txt").lines().next().unwrap().into()));
    visit(rig, Command::Dismiss, "a draw offered by a link", stop);
    visit(rig, Command::Input(Input::Typed("Nf7".into())), "a link to send", stop);
    visit(rig, GamesCommand::SendLink, "waiting for a link", stop);
    visit(rig, Action::Resign(Side::White), "a result to send", stop);
    let site = "https://example.org/xinghua/".to_owned();
    let week = homework::week();
    visit(rig, Dialog::Homework(week.clone()), "a link with no site", stop);
    let settings = Settings { site, ..rig.trainer().settings().clone() };
    rig.send(Command::Settings(Box::new(settings)));
    visit(rig, Dialog::Homework(week.clone()), "a link and its code", stop);
    visit(rig, Command::Paste(week.word().into()), "homework", stop);
    visit(rig, ClassroomCommand::DoItem(0), "an item", stop);
    enter(rig.trainer(), "Rb7");
    let receipt = copied(rig.trainer(), ClassroomCommand::HandIn);
    rig.send(ClassroomCommand::KeepHomework(week));
    visit(rig, Command::Show(Screen::Class), "a class with no receipt", stop);
    visit(
        rig,
        Command::Paste(format!("{receipt}\n李雷\nXHR1AB\n{}", include_str!("../../../tests/formats/2/links.txt"))),
        "a class",
        stop,
    );
}

fn dialogs(rig: &mut Rig, stop: Stop) {
    let new_game = |setup| Dialog::NewGame { rules: Rules::Fide, start: None, setup };
    let plain = [
        Dialog::Welcome,
        Dialog::Settings,
        Dialog::Minutes,
        Dialog::Rules,
        Dialog::Keys,
        Dialog::About,
        Dialog::Faults,
        Dialog::DeleteProfile,
    ];
    let others = [new_game(Setup::default()), new_game(Setup::for_a_newcomer()), Dialog::RemovePuzzles];
    let with_a_field = [
        Dialog::Paste(Msg::PasteHint, String::new()),
        Dialog::AddProfile(String::new()),
        Dialog::RenameProfile(String::new()),
        Dialog::Challenge(String::new()),
        Dialog::Fetch(String::new()),
        Dialog::Sign(String::new()),
        Dialog::Title(Vec::new(), String::new()),
    ];
    let sending = [Dialog::new_link_game(), Dialog::Pieces, Dialog::Handout(Vec::new())];
    for dialog in plain.into_iter().chain(others).chain(with_a_field).chain(sending) {
        visit(rig, dialog.clone(), dialog.as_ref(), stop);
    }
    for dialog in [Dialog::Backup(BackupScope::Device), Dialog::ClearTable] {
        visit(rig, dialog.clone(), dialog.as_ref(), stop);
    }
    visit(rig, Command::Paste(include_str!("../../../tests/samples/cut-profile.jsonl").into()), "same person", stop);
    rig.send(Order::Back);
    rig.send(ProfilesCommand::Add("李雷".into()));
    let device = backup(rig.trainer(), BackupScope::Device);
    rig.send(ProfilesCommand::Delete);
    visit(rig, Command::Paste(device), "restore of a device", stop);
    rig.send(Order::Back);
    let rows = include_str!("../../../tests/samples/puzzles.csv").to_owned() + "a,bad,row,900\n";
    visit(
        rig,
        Command::File(FilePurpose::Puzzles, IncomingFile::of_bytes("a.csv".into(), rows.into())),
        "import",
        stop,
    );
    rig.send(Order::Back);
    rig.world.disk.fail_writing("");
    visit(rig, Command::Show(Screen::Puzzle), "a failed save", stop);
    visit(rig, Dialog::QuitUnsaved, "quitting unsaved", stop);
    rig.world.disk.mend();
    rig.world.disk.fail_reading("attempts");
    *rig.trainer() = rig.world.start();
    visit(rig, Command::Dismiss, "data that cannot be read", stop);
    visit(rig, Command::GoOnUnsaved, "going on unsaved", stop);
}

pub fn walk(rig: &mut Rig, stop: Stop) {
    places(rig, stop);
    steps(rig, stop);
    puzzles(rig, stop);
    drills(rig, stop);
    grades(rig, stop);
    games(rig, stop);
    analysis(rig, stop);
    online(rig, stop);
    links(rig, stop);
    rig.send(ProfilesCommand::Rename("王小明".into()));
    rig.ui_state().host =
        crate::app::kit::Host { touched: true, is_browser: true, is_fragile: true, can_install: true };
    places(rig, stop);
    dialogs(rig, stop);
}
