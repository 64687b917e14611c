//! Colours and sizes.

use crate::activity::Tone;
use crate::learner::ColourTheme;
use bevy_egui::egui::{self, Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle, vec2};

#[derive(Clone, Copy)]
pub struct Palette {
    pub ground: Color32,
    pub card: Color32,
    pub line: Color32,
    /// The ground of a meter, or of a button that cannot be pressed; and the words on the latter.
    pub track: Color32,
    pub muted: Color32,
    pub ink: Color32,
    pub faint: Color32,
    pub accent: Color32,
    /// The accent as the ground of white text.
    pub button: Color32,
    pub chosen: Color32,
    pub gold: Color32,
    pub green: Color32,
    good: Color32,
    bad: Color32,
    plain: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Palette {
    pub fn of(theme: ColourTheme) -> Palette {
        let pick = |light, dark| rgb(if theme == ColourTheme::Light { light } else { dark });
        Palette {
            ground: pick(0xF4EFE4, 0x1D1B19),
            card: pick(0xFFFCF5, 0x292623),
            line: pick(0xDDD2BD, 0x4A443D),
            track: pick(0xE8E0CE, 0x3A3530),
            muted: pick(0xB3A996, 0x6E665C),
            ink: pick(0x26211D, 0xF0E9DC),
            faint: pick(0x6E655A, 0xB0A696),
            accent: pick(0xB3231B, 0xF08678),
            button: pick(0xB3231B, 0xB8372C),
            chosen: pick(0xF6E2DB, 0x4A322C),
            gold: pick(0xB27A0B, 0xF0B93C),
            green: pick(0x237A57, 0x62C79B),
            good: pick(0xDFF0E5, 0x223D30),
            bad: pick(0xFBE6E1, 0x4A2A26),
            plain: pick(0xE6EEF8, 0x27333F),
        }
    }

    pub fn tint(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Good => self.good,
            Tone::Bad => self.bad,
            Tone::Plain => self.plain,
        }
    }
}

pub fn text(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn apply(ctx: &egui::Context, theme: ColourTheme, reduced_motion: bool) {
    let palette = Palette::of(theme);
    let mut style = egui::Style {
        visuals: if theme == ColourTheme::Light { egui::Visuals::light() } else { egui::Visuals::dark() },
        ..Default::default()
    };
    let sizes =
        [(TextStyle::Body, 15.0), (TextStyle::Button, 15.0), (TextStyle::Small, 13.0), (TextStyle::Monospace, 15.0)];
    style.text_styles =
        sizes.into_iter().map(|(name, size)| (name, text(size))).chain([(TextStyle::Heading, bold(22.0))]).collect();
    style.animation_time = if reduced_motion { 0.0 } else { 0.08 };
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.interact_size.y = 0.0;
    // A bar that floats over the margin takes no room, so nothing shifts when it appears.
    style.spacing.scroll = egui::style::ScrollStyle {
        bar_width: 8.0,
        floating_width: 4.0,
        bar_outer_margin: 2.0,
        dormant_handle_opacity: 0.35,
        active_handle_opacity: 0.35,
        active_background_opacity: 0.0,
        ..egui::style::ScrollStyle::floating()
    };
    style.spacing.scroll.fade.strength = 0.0;
    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.card;
    visuals.window_fill = palette.card;
    visuals.extreme_bg_color = Color32::TRANSPARENT;
    visuals.text_edit_bg_color = Some(palette.card);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.selection.bg_fill = palette.chosen;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.weak_text_color = Some(palette.faint);
    visuals.faint_bg_color = palette.ground;
    // Bevy blends in linear light, which would leave dark text thin.
    visuals.text_options.color_transfer_function = match theme {
        ColourTheme::Light => egui::epaint::FontColorTransferFunction::TwoCoverageMinusCoverageSq,
        ColourTheme::Dark => egui::epaint::FontColorTransferFunction::Off,
    };
    // A blinking caret would wake the window twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, palette.card, palette.line),
        (&mut widgets.inactive, palette.card, palette.line),
        (&mut widgets.open, palette.ground, palette.faint),
        (&mut widgets.hovered, palette.ground, palette.faint),
        (&mut widgets.active, palette.chosen, palette.accent),
    ] {
        widget.bg_fill = palette.line;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, palette.ink);
        widget.corner_radius = CornerRadius::same(12);
        widget.expansion = 0.0;
    }
    ctx.set_theme(if theme == ColourTheme::Light { egui::Theme::Light } else { egui::Theme::Dark });
    ctx.all_styles_mut(|each| *each = style.clone());
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A finger rolls a little as it taps.
        options.input_options.max_click_dist = 10.0;
        // A slow finger, or a slow frame between the press and the release, still makes a click.
        options.input_options.max_click_duration = f64::INFINITY;
    });
}
