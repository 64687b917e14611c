//! The fonts of the program's own texts, one for every other Chinese character, and the system's for the rest.

use crate::art::{FIGURE_FONT, TEXT_FONT};
use crate::learner::Language;
use bevy_egui::egui::{self, FontData, FontDefinitions, FontFamily};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// In the order in which a character is looked for. Any others follow.
const ORDER: [&str; 5] = ["bold-tw", "bold", "text-tw", "text", "figures"];

/// The characters of GBK and Big5. It is installed only once one of them is wanted.
#[cfg(not(target_arch = "wasm32"))]
static NAMES_FONT: &[u8] = include_bytes!("../../assets/fonts/names.otf");

pub struct Fonts {
    fonts: BTreeMap<String, Arc<FontData>>,
    /// A font has been added since they were installed.
    grown: bool,
    /// The characters that have been looked for.
    seen: HashSet<char>,
}

/// A page starts with only what its first frame cannot do without, and fetches the others.
impl Default for Fonts {
    fn default() -> Fonts {
        let mut fonts = Fonts { fonts: BTreeMap::new(), grown: false, seen: HashSet::new() };
        let embedded: &[(&str, &'static [u8])] = &[
            ("text", TEXT_FONT),
            ("figures", FIGURE_FONT),
            #[cfg(not(target_arch = "wasm32"))]
            ("bold", include_bytes!("../../assets/fonts/bold.otf")),
            #[cfg(not(target_arch = "wasm32"))]
            ("bold-tw", include_bytes!("../../assets/fonts/bold-tw.otf")),
            #[cfg(not(target_arch = "wasm32"))]
            ("text-tw", include_bytes!("../../assets/fonts/text-tw.otf")),
        ];
        for &(name, bytes) in embedded {
            fonts.add(name, FontData::from_static(bytes));
        }
        fonts
    }
}

fn has(font: &[u8], index: u32, character: char) -> bool {
    ttf_parser::Face::parse(font, index).is_ok_and(|face| face.glyph_index(character).is_some())
}

impl Fonts {
    /// What is no font is left out, since a host may answer for a missing file with a page.
    pub fn add(&mut self, name: &str, font: FontData) {
        // The figures would otherwise stand above the line, and the rest below it.
        let tweak =
            egui::FontTweak { y_offset_factor: if name == "figures" { 0.15 } else { -0.07 }, ..Default::default() };
        if ttf_parser::Face::parse(&font.font, font.index).is_ok() {
            self.fonts.insert(name.to_owned(), Arc::new(font.tweak(tweak)));
            self.grown = true;
        }
    }

    pub fn has_grown(&self) -> bool {
        self.grown
    }

    /// Taiwan's own shapes of characters and punctuation come first in Traditional Chinese.
    pub fn install(&mut self, ctx: &egui::Context, language: Language) {
        self.grown = false;
        let mut font_data = self.fonts.clone();
        font_data.retain(|name, _| language == Language::Traditional || !name.ends_with("-tw"));
        let mut bold: Vec<String> = font_data.keys().cloned().collect();
        bold.sort_by_key(|name| ORDER.iter().position(|known| known == name).unwrap_or(ORDER.len()));
        let text: Vec<String> = bold.iter().filter(|name| !name.starts_with("bold")).cloned().collect();
        let families = [
            (FontFamily::Proportional, text.clone()),
            (FontFamily::Monospace, text),
            (FontFamily::Name("bold".into()), bold),
        ];
        ctx.set_fonts(FontDefinitions { font_data, families: families.into() });
    }

    /// Those of the bold font that serves every language. A page has none until that has arrived.
    pub fn bold_characters(&self) -> HashSet<char> {
        let mut characters = HashSet::new();
        let bold = self.fonts.get("bold").and_then(|data| ttf_parser::Face::parse(&data.font, data.index).ok());
        for subtable in bold.iter().filter_map(|face| face.tables().cmap).flat_map(|cmap| cmap.subtables) {
            subtable.codepoints(|code| characters.extend(char::from_u32(code)));
        }
        characters
    }

    /// Whether a font that serves every language and weight has this character.
    fn covers(&self, character: char) -> bool {
        let is_general = |name: &str| !name.starts_with("bold") && !name.ends_with("-tw");
        self.fonts.iter().any(|(name, data)| is_general(name) && has(&data.font, data.index, character))
    }

    /// Adds fonts for what has just been drawn without a glyph. Returns whether any were found.
    pub fn cover(&mut self, shapes: &[egui::epaint::ClippedShape]) -> bool {
        let mut missing = Vec::new();
        for clipped in shapes {
            if let egui::Shape::Text(text) = &clipped.shape {
                for character in text.galley.text().chars() {
                    if !character.is_ascii() && self.seen.insert(character) && !self.covers(character) {
                        missing.push(character);
                    }
                }
            }
        }
        if !missing.is_empty() {
            for font in other_fonts(missing) {
                self.add(&self.fonts.len().to_string(), font);
            }
        }
        self.grown
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn other_fonts(mut missing: Vec<char>) -> Vec<FontData> {
    let count = missing.len();
    missing.retain(|&c| !has(NAMES_FONT, 0, c));
    let mut fonts = Vec::new();
    if missing.len() < count {
        fonts.push(FontData::from_static(NAMES_FONT));
    }
    if !missing.is_empty() {
        fonts.extend(system_fonts(missing));
    }
    fonts
}

#[cfg(not(target_arch = "wasm32"))]
fn system_fonts(mut missing: Vec<char>) -> Vec<FontData> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<&fontdb::FaceInfo> = system.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
    faces.sort_by_key(|face| (face.weight.0.abs_diff(400), !face.post_script_name.contains("Sans")));
    let mut borrow = |bytes: &[u8], index: u32| {
        let before = missing.len();
        missing.retain(|&c| !has(bytes, index, c));
        (missing.len() < before).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
    };
    faces.into_iter().filter_map(|face| system.with_face_data(face.id, &mut borrow)?).collect()
}

/// A page cannot read the system's fonts.
#[cfg(target_arch = "wasm32")]
fn other_fonts(_: Vec<char>) -> Vec<FontData> {
    Vec::new()
}
