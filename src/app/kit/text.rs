//! Words on the screen.

use super::Cx;
use crate::app::{layout, theme};
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align, Align2, Color32, FontId, Galley, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Style {
    size: f32,
    bold: bool,
    faint: bool,
    colour: Option<Color32>,
}

impl Style {
    pub const BODY: Style = Style { size: 15.5, bold: false, faint: false, colour: None };
    pub const STRONG: Style = Style { bold: true, ..Style::BODY };
    pub const HEADING: Style = Style { size: 18.0, ..Style::STRONG };
    pub const TITLE: Style = Style { size: 26.0, ..Style::STRONG };
    pub const ASIDE: Style = Style { size: 13.0, faint: true, ..Style::BODY };

    pub fn coloured(self, colour: Color32) -> Style {
        Style { colour: Some(colour), ..self }
    }

    pub fn sized(self, size: f32) -> Style {
        Style { size, ..self }
    }
}

/// Below this, a label is cut short and not shrunk.
const SMALLEST: f32 = 11.0;
/// The height of a line, in font sizes.
const PARAGRAPH_LEADING: f32 = 1.42;
const LABEL_LEADING: f32 = 1.25;

impl Cx<'_> {
    pub fn font(&self, style: Style) -> FontId {
        // A large window is read from further away.
        let distance = if layout::is_roomy(self.window) { 1.08 } else { 1.0 };
        let size = (style.size * self.scale * distance * 2.0).round() / 2.0;
        if style.bold { theme::bold(size) } else { theme::text(size) }
    }

    /// The bold font has only the characters of the program's own headings. A text with any other, such as a name, is
    /// regular throughout.
    fn font_for(&self, text: &str, style: Style) -> FontId {
        let can_be_bold =
            text.chars().all(|character| !is_wide(character) || self.bold_characters.contains(&character));
        self.font(Style { bold: style.bold && can_be_bold, ..style })
    }

    fn colour(&self, style: Style) -> Color32 {
        style.colour.unwrap_or(if style.faint { self.palette.faint } else { self.palette.ink })
    }

    /// egui would start a line with Chinese punctuation, so the lines are broken here.
    fn job(&self, text: &str, font: FontId, colour: Color32, width: f32, leading: f32) -> LayoutJob {
        let broken = self.ctx.fonts_mut(|fonts| break_lines(text, width - 2.0, |c| fonts.glyph_width(&font, c)));
        let line_height = Some((font.size * leading).round());
        let format = TextFormat { line_height, valign: Align::Center, ..TextFormat::simple(font, colour) };
        let mut job = LayoutJob::single_section(broken, format);
        job.wrap.max_width = width;
        job
    }

    pub fn galley(&self, text: &str, style: Style, width: f32) -> Arc<Galley> {
        let job = self.job(text, self.font_for(text, style), self.colour(style), width, PARAGRAPH_LEADING);
        self.ctx.fonts_mut(|fonts| fonts.layout_job(job))
    }

    pub fn height_of(&self, text: &str, style: Style, width: f32) -> f32 {
        if text.is_empty() { 0.0 } else { self.galley(text, style, width).size().y }
    }

    pub fn width_of(&self, text: &str, style: Style) -> f32 {
        self.galley(text, style, f32::INFINITY).size().x + 4.0
    }

    /// Paints a galley with its top left corner on a point.
    pub fn put(&self, ui: &Ui, at: egui::Pos2, galley: Arc<Galley>) {
        #[cfg(test)]
        {
            let kind = super::survey::WidgetKind::Text { is_cut: galley.elided };
            self.survey.borrow_mut().add(ui, kind, galley.text(), Rect::from_min_size(at, galley.size()));
        }
        ui.painter().galley(at - galley.rect.min.to_vec2(), galley, Color32::PLACEHOLDER);
    }

    /// A wrapped paragraph, under what came before.
    pub fn text(&self, ui: &mut Ui, text: &str, style: Style) -> Option<egui::Response> {
        if text.is_empty() {
            return None;
        }
        let galley = self.galley(text, style, ui.available_width());
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), galley.size().y), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
        self.put(ui, rect.min, galley);
        Some(response)
    }

    /// A label that must stay inside `rect`. It wraps if there is room, then shrinks, and only then is cut short.
    pub fn fit(&self, ui: &Ui, rect: Rect, anchor: Align2, text: &str, style: Style) {
        let text = text.replace(char::is_control, " ");
        let mut font = self.font_for(&text, style);
        let galley = loop {
            let mut job = self.job(&text, font.clone(), self.colour(style), rect.width(), LABEL_LEADING);
            job.halign = anchor.x();
            let is_last = font.size - 1.0 < SMALLEST;
            let splits_a_word =
                self.ctx.fonts_mut(|fonts| fonts.layout_job(job.clone())).rows.len() > job.text.lines().count();
            job.wrap.max_rows = ((rect.height() / (font.size * LABEL_LEADING).round()) as usize).max(1);
            let galley = self.ctx.fonts_mut(|fonts| fonts.layout_job(job));
            if is_last || (!galley.elided && !splits_a_word && galley.size().y <= rect.height()) {
                break galley;
            }
            font.size -= 1.0;
        };
        self.put(ui, anchor.align_size_within_rect(galley.size(), rect).min, galley);
    }
}

fn is_wide(character: char) -> bool {
    character >= '\u{2E80}'
}

fn may_break(before: char, after: char) -> bool {
    let joined = " ，。、：；！？）」』”’》…—,.:;!?)%".contains(after) || "（「『“‘《(".contains(before);
    let in_a_move = before.is_alphabetic() && after.is_ascii_alphanumeric();
    !joined && !in_a_move && (before == ' ' || is_wide(before) || is_wide(after))
}

fn break_lines(text: &str, width: f32, mut measure: impl FnMut(char) -> f32) -> String {
    let mut broken = String::new();
    // The line's width does not yet include the word that is being read.
    let mut line_width = 0.0;
    let mut word_width = 0.0;
    let mut word_start = 0;
    let mut before = '\n';
    for c in text.chars() {
        if before == '\n' || may_break(before, c) {
            line_width = if before == '\n' { 0.0 } else { line_width + word_width };
            word_width = 0.0;
            word_start = broken.len();
        }
        if c != '\n' {
            word_width += measure(c);
        }
        if line_width > 0.0 && line_width + word_width > width && c != ' ' {
            broken.insert(word_start, '\n');
            line_width = 0.0;
        }
        broken.push(c);
        before = c;
    }
    broken.replace(" \n", "\n")
}

#[cfg(test)]
mod tests {
    use super::break_lines;

    #[test]
    fn no_line_starts_with_a_stop_or_ends_with_an_opening_bracket() {
        assert_eq!(break_lines("马跳日，象飞田（斜走）。", 3.0, |_| 1.0), "马跳\n日，象\n飞田\n（斜\n走）。");
        assert_eq!(break_lines("后d8 王a7", 5.0, |_| 1.0), "后d8\n王a7");
        assert_eq!(break_lines("a knight jumps", 8.0, |_| 1.0), "a knight\njumps");
    }
}
