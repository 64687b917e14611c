//! The score sheet: a game that is being entered or repaired, until it goes to the library.

use super::Analysis;
use super::open_record::{file_of, keep, known_side, set_side};
use crate::activity::score_sheet::{ScoreSheet, SheetContents, SheetEdit, SheetHeading};
use crate::i18n::Msg;
use crate::notation::pgn::BrokenGame;
use crate::rules::Side;
use crate::storage::games::OpenGame;
use crate::trainer::Screen;
use crate::trainer::context::Context;

/// `None` if it has no move yet, or cannot be stored.
fn keep_sheet(sheet: &ScoreSheet, cx: &mut Context) -> Option<OpenGame> {
    if sheet.fitting() == 0 {
        return None;
    }
    let record = sheet.record();
    let mut file = file_of(&record, cx);
    if !keep(&mut file, cx) {
        return None;
    }
    if let Some(side) = sheet.heading().side {
        set_side(&mut file, Some(side), cx);
    }
    Some(file)
}

impl Analysis {
    pub(in crate::trainer) fn show_sheet(&mut self, cx: &Context) {
        self.sheet.get_or_insert_with(|| {
            let mut sheet = ScoreSheet::new(SheetContents::default());
            sheet.edit(SheetEdit::Heading(SheetHeading { date: cx.today().tag(), ..SheetHeading::default() }));
            sheet
        });
    }

    /// The learner's side gets their name, if it has none.
    pub(super) fn edit_sheet(&mut self, mut edit: SheetEdit, cx: &Context) {
        let Some(sheet) = &mut self.sheet else { return };
        if let SheetEdit::Heading(heading) = &mut edit
            && heading.side != sheet.heading().side
        {
            let own_name = cx.progress().player_names.last().map_or(cx.profile.name(), String::as_str);
            for (side, name) in [(Side::White, &mut heading.white), (Side::Black, &mut heading.black)] {
                if heading.side == Some(side) && name.is_empty() {
                    own_name.clone_into(name);
                } else if sheet.heading().side == Some(side) && name == own_name {
                    name.clear();
                }
            }
        }
        sheet.edit(edit);
    }

    /// A sheet that was under way goes to the library as far as it has come.
    pub(super) fn repair(&mut self, broken: BrokenGame, cx: &mut Context) {
        if let Some(earlier) = &self.sheet
            && keep_sheet(earlier, cx).is_some()
        {
            cx.tell(cx.texts().get(Msg::SheetSetAside));
        }
        if broken.has_variations {
            cx.tell(cx.texts().get(Msg::SheetNoVariations));
        }
        let mut sheet = ScoreSheet::to_repair(broken);
        let side = known_side(&sheet.record(), cx);
        sheet.edit(SheetEdit::Heading(SheetHeading { side, ..sheet.heading().clone() }));
        self.sheet = Some(sheet);
        cx.navigator.go_to(Screen::Sheet);
    }

    pub(super) fn save_sheet(&mut self, cx: &mut Context) {
        let Some(sheet) = self.sheet.as_ref().filter(|sheet| !sheet.heading().has_a_bad_date()) else { return };
        let Some(file) = keep_sheet(sheet, cx) else { return };
        self.sheet = None;
        self.open_review(file, &[], cx);
        cx.navigator.remove(Screen::Sheet, Screen::Play);
    }
}
