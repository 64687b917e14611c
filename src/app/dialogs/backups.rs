//! Backing up and restoring, and what is asked when the learner's data cannot be read or saved.

use super::sheet::{Sheet, Size};
use crate::activity::Tone;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::words;
use crate::i18n::say;
use crate::storage::{Counts, Identity, ProfileSummary, Restore, Unreadable};
use crate::trainer::{BackupScope, Command, Delivery, ProfilesCommand};
use bevy_egui::egui::{Align2, Ui, Vec2};

/// Of a whole class, the rest are only counted.
const MOST_LISTED: usize = 4;

pub fn back_up(cx: &Cx, scope: &mut BackupScope) {
    let can_share = cx.host.is_browser && cx.host.touched;
    let buttons = vec![
        Button::plain(cx.say("backup-copy")).sends(ProfilesCommand::BackUp(*scope, Delivery::Text)),
        Button::main(cx.say(if can_share { "backup-share" } else { "backup-save" }))
            .sends(ProfilesCommand::BackUp(*scope, Delivery::File)),
    ];
    Sheet::new(cx.say("backup-title"), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say("backup-about"), Style::BODY);
        if cx.trainer.profiles().has_others() {
            let scopes = [(BackupScope::Profile, cx.say("backup-mine")), (BackupScope::Device, cx.say("backup-all"))];
            *scope = cx.choice(ui, "backup-whose", *scope, scopes).unwrap_or(*scope);
        }
    });
}

pub fn working(cx: &Cx) {
    Sheet::new(cx.say("backup-title"), Size::Fit)
        .unclosable()
        .show(cx, |ui| cx.news(ui, &cx.say("please-wait"), Style::BODY));
}

/// A name over its points and last day, which tell two of one name apart.
fn profile(cx: &Cx, ui: &mut Ui, summary: &ProfileSummary, place: Option<&str>) {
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
    let accept = Button::main(cx.say(if likeness.is_some() { "restore-as-new" } else { "restore" }));
    let buttons = vec![
        Button::plain(cx.say("cancel")).sends(Command::Decline),
        accept.sends(Command::Restore { same_person: false }),
    ];
    Sheet::new(cx.say("restore-title"), Size::Fit).buttons(buttons).show(cx, |ui| {
        // "These two" must be plain.
        let listed = if likeness.is_some() { 1 } else { MOST_LISTED };
        let place = if likeness.is_some() { Some("restore-in-backup") } else { None };
        for incoming in restore.profiles.iter().take(listed) {
            profile(cx, ui, &incoming.summary, place);
        }
        if let Some(likeness) = likeness {
            profile(cx, ui, likeness, Some("restore-here"));
        } else if restore.profiles.len() > listed {
            cx.text(ui, &say!(cx.t, "restore-others", count = restore.profiles.len() - listed), Style::ASIDE);
        }
        cx.news(ui, &additions(cx, restore), Style::BODY);
        if restore.is_incomplete {
            cx.callout(ui, Tone::Bad, &cx.say("restore-incomplete"));
        }
        if likeness.is_some() {
            let row = Row::link(Icon::Again, cx.say("restore-same")).detail(cx.say("restore-same-about"));
            cx.link(ui, row, Command::Restore { same_person: true });
        }
    });
}

fn additions(cx: &Cx, restore: &Restore) -> String {
    let mut sentences = Vec::new();
    for incoming in restore.profiles.iter().take(MOST_LISTED) {
        if let Identity::Known(owners) = &incoming.identity {
            let names: Vec<String> = owners.iter().map(|owner| cx.trainer.label_of(&owner.name)).collect();
            let key = if owners.len() > 1 { "restore-joins" } else { "restore-known" };
            sentences.push(say!(cx.t, key, name = names.join(" · ")));
        }
    }
    sentences.push(if restore.counts == Counts::default() {
        cx.say("restore-nothing")
    } else {
        say!(cx.t, "restore-adds", text = cx.t.of(&restore.counts))
    });
    cx.t.join(sentences)
}

pub fn unopened(cx: &Cx, unreadable: &Unreadable) {
    let buttons = vec![Button::plain(cx.say("unopened-go-on")).sends(Command::GoOnUnsaved)];
    Sheet::new(cx.say("unopened-title"), Size::Fit).unclosable().buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say("unopened-about"), Style::BODY);
        cx.news(ui, &say!(cx.t, "fault-at", place = &unreadable.file, cause = &unreadable.cause), Style::ASIDE);
    });
}

pub fn quit_unsaved(cx: &Cx) {
    let buttons = vec![
        Button::grave(cx.say("quit-anyway")).sends(PlatformRequest::Quit),
        Button::main(cx.say("quit-back-up")).sends(Dialog::Backup(BackupScope::Device)),
    ];
    Sheet::new(cx.say("quit-title"), Size::Fit).buttons(buttons).show(cx, |ui| {
        cx.news(ui, &cx.say("quit-about"), Style::BODY);
        cx.text(ui, &cx.trainer.unsaved().unwrap_or_default(), Style::ASIDE);
    });
}
