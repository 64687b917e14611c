//! Starting and taking up games, and the record and the position that are open beside them.

use super::help_policy::Aid;
use super::{Screen, Trainer};
use crate::activity::editor::Editor;
use crate::activity::sandbox::{Action, Opponent, Setup};
use crate::activity::{GameView, Help, ViewAction};
use crate::i18n::say;
use crate::notation::{Record, fen};
use crate::play::Hold;
use crate::rules::{Position, Rules, Side};
use crate::storage::games::{OpenGame, SavedGame};

impl Trainer {
    /// What the learner last chose for a new game of these rules.
    pub fn choices(&self, rules: Rules) -> Setup {
        let place = &self.session.place;
        match (rules, place.xiangqi_choices, place.choices.opponent) {
            (Rules::Fide, ..) => place.choices,
            (Rules::Xiangqi, Some(choices), _) => choices,
            (Rules::Xiangqi, None, Opponent::Rated(rung)) => {
                Setup { opponent: Opponent::BuiltIn(rung.level()), ..place.choices }
            }
            (Rules::Xiangqi, None, _) => place.choices,
        }
    }

    /// The choices for a game from a set position suit only that one, and are not kept.
    pub(super) fn start_chosen_game(&mut self, start: Position, setup: Setup) {
        if start.is_opening(Rules::Fide) {
            self.session.place.choices = setup;
        } else if start.is_opening(Rules::Xiangqi) {
            self.session.place.xiangqi_choices = Some(setup);
        }
        self.start_game(start, setup);
    }

    /// A flag that falls behind another screen, or any other end of a timed game there.
    pub(super) fn announce_unseen_result(&mut self) {
        let timed_game = self.game().filter(|game| game.table().clock().is_some());
        let result = timed_game.filter(|game| game.is_over()).map(|game| self.texts.of(game.table()));
        let goes_on = timed_game.is_some() && result.is_none();
        let went_on = std::mem::replace(&mut self.session.had_timed_game, goes_on);
        if let Some(result) = result
            && went_on
            && self.screen() != Screen::Game
        {
            self.tell(say!(self.texts, "game-ended-unseen", text = result));
        }
    }

    pub(super) fn play(&mut self) {
        if self.game_under_way().is_some() {
            self.show(Screen::Game);
        } else {
            self.start_game(Position::start(Rules::Fide), self.choices(Rules::Fide));
        }
    }

    pub(super) fn sit_down(&mut self) {
        match self.session.game_now() {
            Some((game, now)) => game.sit(now),
            None => self.start_game(Position::start(Rules::Fide), self.choices(Rules::Fide)),
        }
    }

    pub(super) fn start_game(&mut self, start: Position, setup: Setup) {
        let saved = self.new_game(start, setup);
        self.take_up(OpenGame::unlisted(saved));
    }

    pub(super) fn new_game(&mut self, start: Position, mut setup: Setup) -> SavedGame {
        let rules = start.rules();
        if setup.opponent == Opponent::Outside && (rules == Rules::Xiangqi || self.settings.engine.is_empty()) {
            setup.opponent = Opponent::BuiltIn(6.into());
        }
        if let (Opponent::Rated(rung), Rules::Xiangqi) = (setup.opponent, rules) {
            setup.opponent = Opponent::BuiltIn(rung.level());
        }
        let mut record = Record::new(start);
        record.set_tag("Date", self.today().tag());
        let opponent = match setup.opponent {
            Opponent::Person | Opponent::Link | Opponent::Lichess => None,
            Opponent::BuiltIn(level) => Some(format!("XingHua {}", u8::from(level))),
            Opponent::Rated(rung) => Some(format!("XingHua {}", u16::from(rung))),
            Opponent::Outside => Some("UCI".to_owned()),
        };
        if let Some(opponent) = opponent {
            let tags = [if rules == Rules::Fide { "White" } else { "Red" }, "Black"];
            record.set_tag(tags[setup.side as usize], self.label_of(self.profile().name()));
            record.set_tag(tags[!setup.side as usize], opponent);
        }
        SavedGame::new(&mut self.store, &record, Some(setup))
    }

    /// A game that is live on Lichess keeps the table.
    pub(super) fn take_up(&mut self, game: OpenGame) {
        if self.allows(Aid::OtherGame) {
            self.put_on_table(game);
            self.follow_table();
        }
    }

    pub(super) fn put_on_table(&mut self, game: OpenGame) {
        self.session.put_on_table(&mut self.store, game);
        if let Some((game, now)) = self.session.game_now() {
            game.sit(now);
            self.go_to(Screen::Game);
        }
    }

    /// For two players, and with none of the learner's choices changed. The error is in words.
    pub(super) fn open_fen(&mut self, text: &str) -> Result<(), String> {
        let start = fen::position(text).map_err(|error| self.texts.of(&error))?;
        let side = if start.rules() == Rules::Fide { start.turn() } else { Side::White };
        self.start_game(start, Setup { side, ..Setup::default() });
        Ok(())
    }

    pub(super) fn open_record(&mut self, kept: OpenGame) {
        self.session.open_study(&mut self.store, kept);
        if self.session.study.is_some() {
            self.go_to(Screen::Study);
        }
    }

    /// A game that is in the library already opens from there, and gains any notes that are new in this record.
    pub(super) fn open_unlisted_record(&mut self, record: &Record) {
        let twin = self.session.library.find_twin(&self.store, record);
        let game = match self.store.or_report(twin).flatten() {
            Some(mut twin) => {
                let saved = twin.saved.with_notes_of(record);
                if saved != twin.saved {
                    self.session.save_game(&mut self.store, &mut twin, saved);
                }
                twin
            }
            None => OpenGame::unlisted(SavedGame::new(&mut self.store, record, None)),
        };
        self.open_record(game);
    }

    pub(super) fn analyse(&mut self) {
        let Some((game, kept)) = self.session.game.as_mut().filter(|(game, _)| game.is_over()) else { return };
        let turns = game.table().record().turns(game.game_view().viewer().node());
        // The record goes on with it from its file.
        game.analyst_mut().drop_review();
        let kept = kept.clone();
        self.open_record(kept);
        if let Some((study, _)) = &mut self.session.study {
            study.look(ViewAction::GoTo(study.record().follow(&turns)));
            study.help(Help::Review);
        }
    }

    pub(super) fn continue_studied_game(&mut self) {
        let studied = self.session.study.as_ref().filter(|(study, _)| study.is_unfinished());
        let Some(id) = studied.and_then(|(_, kept)| kept.id()).map(str::to_owned) else { return };
        if let Err(cause) = self.resume_saved(&id) {
            return self.tell(cause);
        }
        self.session.study = None;
        self.session.place.study = None;
        if let Some((game, now)) = self.session.game_now() {
            game.act(Action::Resume, now);
        }
    }

    pub(super) fn look(&mut self, look: ViewAction) {
        match (self.screen(), &mut self.session.game, &mut self.session.study) {
            (Screen::Game, Some((game, _)), _) => game.look(look),
            (Screen::Study, _, Some((study, _))) => study.look(look),
            _ => {}
        }
    }

    pub(super) fn help(&mut self, help: Help) {
        match (self.screen(), &mut self.session.game, &mut self.session.study) {
            (Screen::Game, Some((game, _)), _) => game.help(help),
            (Screen::Study, _, Some((study, _))) => {
                study.help(help);
                // Whoever has a game reviewed will want to find it again.
                if help == Help::Review && study.game_view().reviewed().is_some() {
                    self.session.keep_study(&mut self.store);
                }
            }
            _ => {}
        }
    }

    /// Whether the screen on show is waiting for a warning, a hint or a review.
    pub fn is_coach_at_work(&self) -> bool {
        let examines = self.game().is_some_and(|game| game.table().hold() == Some(Hold::Examining));
        (self.screen() == Screen::Game && examines) || self.game_view().is_some_and(GameView::is_searching)
    }

    pub(super) fn edit_position(&mut self) {
        if let Some(position) = self.game_view().and_then(|game_view| game_view.position()) {
            self.session.editor = Some(Editor::new(position.diagram()));
            self.go_to(Screen::Editor);
        }
    }
}
