//! Backing up and restoring, and what is asked when the learner's data cannot be read or saved.

use super::sheet::{Sheet, Size};
use crate::activity::Tone;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::words;
use crate::i18n::{Msg, say};
use crate::storage::{Counts, Identity, ProfileSummary, Restore, Unreadable};
use crate::trainer::{BackupScope, Command, Delivery, ProfilesCommand};
use bevy_egui::egui::{Align2, Ui, Vec2};

/// Of a whole class, the rest are only counted.
const MOST_LISTED: usize = 4;

pub fn back_up(cx: &Cx, scope: &mut BackupScope) {
    let can_share = cx.host.is_browser && cx.host.touched;
    let buttons = vec![
        Button::plain(cx.say(Msg::BackupCopy)).sends(ProfilesCommand::BackUp(*scope, Delivery::Text)),
        Button::main(cx.say(if can_share { Msg::BackupShare } else { Msg::BackupSave }))
            .sends(ProfilesCommand::BackUp(*scope, Delivery::File)),
    ];
    Sheet::new(cx.say(Msg::BackupTitle), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say(Msg::BackupAbout), Style::BODY);
        if cx.trainer.profiles().has_others() {
            let scopes =
                [(BackupScope::Profile, cx.say(Msg::BackupMine)), (BackupScope::Device, cx.say(Msg::BackupAll))];
            *scope = cx.choice(ui, Msg::BackupWhose, *scope, scopes).unwrap_or(*scope);
        }
    });
}

pub fn working(cx: &Cx) {
    Sheet::new(cx.say(Msg::BackupTitle), Size::Fit)
        .unclosable()
        .show(cx, |ui| cx.news(ui, &cx.say(Msg::PleaseWait), Style::BODY));
}

/// A name over its points and last day, which tell two of one name apart.
fn profile(cx: &Cx, ui: &mut Ui, summary: &ProfileSummary, place: Option<Msg>) {
    let name = cx.trainer.label_of(&summary.name).replace(char::is_control, " ");
    let detail = words::dotted([place.map(|key| cx.say(key)).unwrap_or_default(), words::standing(cx, summary)]);
    let all = cx.strip(ui, 44.0 * cx.scale);
    let icon = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(26.0), all);
    cx.icon(ui, icon, Icon::Person, cx.palette.accent);
    let (above, below) = all.with_min_x(all.min.x + 38.0).split_top_bottom_at_fraction(0.55);
    cx.fit(ui, above, Align2::LEFT_CENTER, &name, Style::STRONG);
    cx.fit(ui, below, Align2::LEFT_CENTER, &detail, Style::ASIDE);
    cx.announce(words::dotted([name, detail]));
}

/// "Same person" cannot be undone, so it stands among the words, away from where a habit would press Cancel.
pub fn restore(cx: &Cx, restore: &Restore) {
    let likeness = restore.likeness();
    let accept = Button::main(cx.say(if likeness.is_some() { Msg::RestoreAsNew } else { Msg::Restore }));
    let buttons = vec![
        Button::plain(cx.say(Msg::Cancel)).sends(Command::Decline),
        accept.sends(Command::Restore { same_person: false }),
    ];
    Sheet::new(cx.say(Msg::RestoreTitle), Size::Fit).buttons(buttons).show(cx, |ui| {
        // "These two" must be plain.
        let listed = if likeness.is_some() { 1 } else { MOST_LISTED };
        let place = if likeness.is_some() { Some(Msg::RestoreInBackup) } else { None };
        for incoming in restore.profiles.iter().take(listed) {
            profile(cx, ui, &incoming.summary, place);
        }
        if let Some(likeness) = likeness {
            profile(cx, ui, likeness, Some(Msg::RestoreHere));
        } else if restore.profiles.len() > listed {
            cx.text(ui, &say!(cx.t, Msg::RestoreOthers, count = restore.profiles.len() - listed), Style::ASIDE);
        }
        cx.news(ui, &additions(cx, restore), Style::BODY);
        if restore.is_incomplete {
            cx.callout(ui, Tone::Bad, &cx.say(Msg::RestoreIncomplete));
        }
        if likeness.is_some() {
            let row = Row::link(Icon::Again, cx.say(Msg::RestoreSame)).detail(cx.say(Msg::RestoreSameAbout));
            cx.link(ui, row, Command::Restore { same_person: true });
        }
    });
}

fn additions(cx: &Cx, restore: &Restore) -> String {
    let mut sentences = Vec::new();
    for incoming in restore.profiles.iter().take(MOST_LISTED) {
        if let Identity::Known(owners) = &incoming.identity {
            let names: Vec<String> = owners.iter().map(|owner| cx.trainer.label_of(&owner.name)).collect();
            let key = if owners.len() > 1 { Msg::RestoreJoins } else { Msg::RestoreKnown };
            sentences.push(say!(cx.t, key, name = names.join(" · ")));
        }
    }
    sentences.push(if restore.counts == Counts::default() {
        cx.say(Msg::RestoreNothing)
    } else {
        say!(cx.t, Msg::RestoreAdds, text = cx.t.of(&restore.counts))
    });
    cx.t.join(sentences)
}

pub fn unreadable_data(cx: &Cx, unreadable: &Unreadable) {
    let buttons = vec![Button::plain(cx.say(Msg::UnopenedGoOn)).sends(Command::GoOnUnsaved)];
    Sheet::new(cx.say(Msg::UnopenedTitle), Size::Fit).unclosable().buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say(Msg::UnopenedAbout), Style::BODY);
        cx.news(ui, &say!(cx.t, Msg::FaultAt, place = &unreadable.file, cause = &unreadable.cause), Style::ASIDE);
    });
}

pub fn quit_unsaved(cx: &Cx) {
    let buttons = vec![
        Button::grave(cx.say(Msg::QuitAnyway)).sends(PlatformRequest::Quit),
        Button::main(cx.say(Msg::QuitBackUp)).sends(Dialog::Backup(BackupScope::Device)),
    ];
    Sheet::new(cx.say(Msg::QuitTitle), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say(Msg::QuitAbout), Style::BODY);
        cx.text(ui, &cx.trainer.unsaved().unwrap_or_default(), Style::ASIDE);
    });
}
