//! The trainer beside a plain model of what it should hold, under random use, faults of the disk, jumps of the
//! clock, and moves to another device.

use super::*;
use crate::activity::editor::{Edit, Tool};
use crate::notation::fen;
use crate::rules::{Game, Piece, Square};
use crate::testing::seeded;
use proptest::prelude::*;

const START: i64 = 60_000;
const INCREMENT: i64 = 2_000;

/// One profile, with a timed game between two people and one mate in one.
#[derive(Clone)]
struct Model {
    game: Game,
    /// The ply on show.
    cursor: usize,
    left: [i64; 2],
    earlier: Vec<[i64; 2]>,
    result: Option<Outcome>,
    paused: bool,
    shown: bool,
    /// The games before this one.
    library: Vec<String>,
    hints: u64,
    answer_seen: bool,
    points: u64,
}

impl Model {
    fn new() -> Model {
        Model {
            game: Game::new(Position::start(Rules::Fide)),
            cursor: 0,
            left: [START; 2],
            earlier: Vec::new(),
            result: None,
            paused: false,
            shown: true,
            library: Vec::new(),
            hints: 0,
            answer_seen: false,
            points: 0,
        }
    }

    fn plies(&self) -> usize {
        self.game.moves().len()
    }

    fn games(&self) -> Vec<String> {
        let mut games = self.library.clone();
        if self.plies() > 0 {
            games.push(format!("{} {}", names(&self.game), Outcome::token(self.result)));
        }
        games.sort();
        games
    }

    fn end(&mut self, result: Option<Outcome>) {
        self.result = result;
        self.cursor = self.plies();
    }

    fn wait(&mut self, time: i64) {
        let turn = self.game.position().turn();
        if self.shown && !self.paused && self.result.is_none() && self.plies() > 0 {
            self.left[turn as usize] = (self.left[turn as usize] - time).max(0);
            if self.left[turn as usize] == 0 {
                self.end(Some(Outcome::Win(!turn)));
            }
        }
    }

    fn type_move(&mut self, mv: crate::rules::Move) {
        if self.result.is_none() && self.cursor == self.plies() && !self.paused {
            self.earlier.push(self.left);
            self.left[self.game.position().turn() as usize] += INCREMENT;
            self.game.play(mv).unwrap();
            self.end(self.game.status().outcome());
        } else if self.result.is_none() {
            self.cursor = self.plies();
        }
    }

    fn take_back(&mut self) {
        if self.result.is_none() && self.game.undo().is_some() {
            self.left = self.earlier.pop().unwrap();
            self.cursor = self.plies();
        }
    }

    fn reopen(&mut self, shown: bool) {
        self.cursor = self.plies();
        self.shown = shown;
    }
}

fn use_game(trainer: &mut Trainer, model: &mut Model, kind: u8, lot: usize) {
    trainer.act(Command::Show(Screen::Game));
    model.shown = true;
    let is_open = model.result.is_none();
    match kind {
        0..=6 => {
            let moves = model.game.position().moves();
            if let Some(&mv) = moves.get(lot % moves.len().max(1)) {
                trainer.act(Command::Input(Input::Typed(mv.name(Rules::Fide))));
                model.type_move(mv);
            }
        }
        7..=9 => {
            let back = model.cursor.saturating_sub(1);
            let forward = (model.cursor + 1).min(model.plies());
            let looks = [
                (ViewAction::Back, back),
                (ViewAction::Forward, forward),
                (ViewAction::Start, 0),
                (ViewAction::End, model.plies()),
                (ViewAction::Flip, model.cursor),
            ];
            let (look, cursor) = looks[lot % looks.len()];
            trainer.act(Command::Look(look));
            model.cursor = cursor;
        }
        10 => {
            trainer.act(Action::TakeBack);
            model.take_back();
        }
        11 => {
            model.paused = lot.is_multiple_of(3);
            trainer.act(if model.paused { Action::Pause } else { Action::Resume });
        }
        _ if is_open && !lot.is_multiple_of(3) => {}
        _ if is_open => {
            trainer.act(Action::Resign(Side::BOTH[lot % 2]));
            model.end(Some(Outcome::Win(!Side::BOTH[lot % 2])));
        }
        _ => {
            new_game(trainer, Setup { clock: Some((1, 2)), ..Setup::default() });
            let Model { hints, answer_seen, points, .. } = *model;
            *model = Model { library: model.games(), hints, answer_seen, points, ..Model::new() };
        }
    }
}

// Neither of these two waits for the review of a finished game, which is slow for random moves.
fn to_puzzle(trainer: &mut Trainer, command: impl Into<Command>) {
    trainer.act(command);
    while trainer.puzzle_session().is_busy() {
        trainer.tick(Tick::unpaused());
    }
}

fn await_reply(trainer: &mut Trainer) {
    while trainer.is_busy() && !trainer.game().unwrap().is_over() {
        trainer.tick(Tick::unpaused());
    }
}

fn use_puzzle(trainer: &mut Trainer, model: &mut Model, lot: usize) {
    let puzzle = crate::content::puzzle::bank().iter().find(|puzzle| puzzle.mate_in == 1).unwrap();
    to_puzzle(trainer, Command::Open(Destination::Puzzle(puzzle.id.clone())));
    match lot % 8 {
        0..=4 => {
            to_puzzle(trainer, TaskCommand::Hint);
            model.hints += 1;
        }
        5 => {
            to_puzzle(trainer, TaskCommand::Reveal);
            model.answer_seen = true;
        }
        _ => {
            to_puzzle(trainer, Command::Input(Input::Typed(puzzle.line[0].to_string())));
            if !model.answer_seen {
                model.points = model.points.max([100, 75, 50, 25, 10][model.hints.min(4) as usize]);
                // The third hint gives the move away, and then solving wipes none.
                if model.hints < 3 {
                    model.hints = 0;
                }
            }
        }
    }
}

/// All that waits is written, since no program can save what it is killed with on a full disk.
fn mend(world: &World, trainer: &Trainer) {
    world.disk.mend();
    trainer.cx.store.flush().unwrap();
}

fn start_with_unreadable(world: &World, part_of_name: &str) -> Trainer {
    world.disk.fail_reading(part_of_name);
    let mut trainer = world.start();
    world.disk.mend();
    if trainer.unreadable_data().is_some() {
        world.wait(&mut trainer, 1_000);
    }
    trainer
}

fn other_folder(trainer: &Trainer) -> String {
    let mut others = crate::storage::profiles::summaries(&trainer.cx.store).unwrap();
    others.retain(|other| other.folder != trainer.profile().folder());
    assert_eq!(others.len(), 1);
    others.remove(0).folder
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_trainer_holds_what_a_plain_model_holds(steps in prop::collection::vec((0..30u8, 0..100_000usize), 250)) {
        let mut world = World::new();
        let mut trainer = world.start();
        for _ in 0..2 {
            trainer.act(ProfilesCommand::Add("小明".into()));
            new_game(&mut trainer, Setup { clock: Some((1, 2)), ..Setup::default() });
        }
        let mut models = [Model::new(), Model::new()];
        let mut who = 1;
        for (kind, lot) in steps {
            let model = &mut models[who];
            let file = ["attempts", "place", "settings", "library", "games/", ""][lot / 7 % 6];
            let is_read_failing = kind <= 15 && lot % 7 == 0;
            if is_read_failing {
                world.disk.fail_reading(file);
            }
            match kind {
                0..=12 => use_game(&mut trainer, model, kind, lot),
                13..=14 => use_puzzle(&mut trainer, model, lot),
                15 => trainer.act(Command::Show([Screen::Today, Screen::Library, Screen::Editor][lot % 3])),
                16 => {
                    trainer.close();
                    mend(&world, &trainer);
                    world.sleep(60_000);
                    trainer = start_with_unreadable(&world, ["attempts", "place", "settings", "no file"][lot % 4]);
                    model.reopen(trainer.screen() == Screen::Game);
                }
                17 => {
                    // A kill may give back the part of a second that no clock had shown.
                    mend(&world, &trainer);
                    trainer = world.start();
                    let seconds = |left: [i64; 2]| left.map(|left| (left + 999) / 1000);
                    prop_assert_eq!(seconds(clocks(&trainer)), seconds(model.left));
                    model.left = clocks(&trainer);
                    model.reopen(trainer.screen() == Screen::Game);
                }
                18 => {
                    who = 1 - who;
                    trainer.act(ProfilesCommand::Switch(other_folder(&trainer)));
                    models[who].reopen(false);
                }
                19 => world.disk.fail_writing(file),
                20 => world.disk.mend(),
                21 => world.correct_clock((lot as i64 - 50_000) * 20),
                22 => {
                    let text = backup(&mut trainer, BackupScope::Device);
                    world.disk = FaultyDisk::default();
                    trainer = world.start();
                    restore(&mut trainer, &text);
                    model.reopen(false);
                }
                _ => {}
            }
            let model = &mut models[who];
            let time = if kind > 24 { lot as i64 / 10 } else { 1 };
            world.wait(&mut trainer, time);
            model.wait(time);
            if is_read_failing {
                world.disk.mend();
            }
            let game = trainer.game().unwrap();
            prop_assert_eq!(played(&trainer), names(&model.game));
            prop_assert_eq!(game.table().outcome(), model.result);
            prop_assert_eq!(game.game_view().viewer().game().moves().len(), model.cursor);
            prop_assert_eq!(clocks(&trainer), model.left);
            prop_assert_eq!(trainer.progress().points(), model.points);
            let mut games = library(&trainer);
            games.sort();
            prop_assert_eq!(games, model.games());
        }
    }

    #[test]
    fn random_actions_keep_a_game_legal_and_the_editor_changes_none(steps in prop::collection::vec((0..20u8, any::<usize>()), 120)) {
        let world = World::new();
        let mut trainer = world.start();
        trainer.act(Command::Show(Screen::Game));
        for (kind, lot) in steps {
            let position = trainer.game().unwrap().table().game().position().clone();
            let before = played(&trainer);
            let rules = position.rules();
            let squares: Vec<Square> = Square::all(rules).collect();
            let actions = [
                Action::TakeBack,
                Action::Redo,
                Action::Peek,
                Action::Insist,
                Action::OfferDraw(Side::White),
                Action::AnswerDraw(true),
                Action::Claim,
            ];
            match kind {
                0 => {
                    let opponent = [Opponent::Person, Opponent::BuiltIn(1.into()), Opponent::BuiltIn(3.into())][lot % 3];
                    let setup = Setup { opponent, side: Side::BOTH[lot / 3 % 2], ..Setup::default() };
                    let start = Position::start([Rules::Fide, Rules::Xiangqi][lot / 6 % 2]);
                    trainer.act(GamesCommand::NewGame(Box::new(start), setup));
                }
                1 if trainer.game_view().unwrap().sees() => {
                    let piece = Piece::new(Side::BOTH[lot % 2], rules.roles()[lot / 2 % 6]);
                    let square = squares[lot / 12 % squares.len()];
                    trainer.act(Command::EditPosition);
                    let was = trainer.analysis().editor().unwrap().diagram().at(square);
                    trainer.act(AnalysisCommand::Edit(Edit::Tool(Tool::Place(piece))));
                    trainer.act(Command::Input(Input::Press(0, square)));
                    prop_assert_ne!(trainer.analysis().editor().unwrap().diagram().at(square), was);
                    prop_assert_eq!(fen::write(trainer.game().unwrap().table().game().position()), fen::write(&position));
                    trainer.act(Command::Back);
                }
                2 => trainer.act(Action::Blindfold(Blind::ALL[lot % 6])),
                3..=4 => trainer.act(actions[lot % actions.len()]),
                5 => {
                    let looks = [ViewAction::Back, ViewAction::Forward, ViewAction::GoTo(lot / 3 % 9)];
                    trainer.act(Command::Look(looks[lot % 3]));
                    prop_assert_eq!(played(&trainer), before);
                }
                6..=7 => trainer.act(Command::Input(Input::Press(0, squares[lot % squares.len()]))),
                8..=11 => await_reply(&mut trainer),
                _ if position.has_no_moves() => {}
                _ => {
                    let moves = position.moves();
                    trainer.act(Command::Input(Input::Typed(moves[lot % moves.len()].name(rules).to_string())));
                    if kind >= 17 && played(&trainer) != before {
                        if kind == 17 {
                            await_reply(&mut trainer);
                        }
                        let is_over = trainer.game().unwrap().is_over();
                        trainer.act(Action::TakeBack);
                        prop_assert_eq!(played(&trainer) == before, !is_over);
                    }
                }
            }
            let table = trainer.game().unwrap().table();
            prop_assert!(Position::new(&table.game().position().diagram()).is_ok());
            prop_assert_eq!(names(&table.record().game_at(table.record().main_end())), played(&trainer));
            prop_assert_eq!(played(&world.start_as(None)), played(&trainer));
            let is_unworded = trainer.texts().of(table).contains('{');
            prop_assert!(!is_unworded);
        }
    }
}
