use super::*;
use std::collections::BTreeSet;

/// Each message's id, with the variables that it uses.
fn messages(language: Language) -> Vec<(String, BTreeSet<String>)> {
    let mut messages: Vec<(String, BTreeSet<String>)> = Vec::new();
    for line in language.source().lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic)
            && let Some((id, _)) = line.split_once(" =")
        {
            messages.push((id.to_owned(), BTreeSet::new()));
        }
        let Some((_, variables)) = messages.last_mut() else { continue };
        for rest in line.split('$').skip(1) {
            variables.insert(rest.chars().take_while(char::is_ascii_alphabetic).collect());
        }
    }
    messages.sort();
    messages
}

#[test]
fn every_language_has_every_message_and_no_variable_of_its_own() {
    let english = messages(Language::English);
    assert!(english.windows(2).all(|pair| pair[0].0 != pair[1].0));
    for language in Language::ALL {
        assert!(FluentResource::try_new(language.source().to_owned()).is_ok());
        let translated = messages(language);
        assert_eq!(translated.len(), english.len());
        for ((id, variables), (english_id, known)) in translated.iter().zip(&english) {
            assert!(id == english_id && variables.is_subset(known), "{language:?} {id}");
        }
    }
}

#[test]
fn every_refused_move_is_explained_in_every_language() {
    use crate::rules::Square;
    let languages = Language::ALL.map(Texts::new);
    let mut seen = BTreeSet::new();
    for game in
        (0..30).flat_map(|seed| [Rules::Fide, Rules::Xiangqi].map(|rules| crate::testing::random_game(rules, seed, 90)))
    {
        for diagram in game.plies().step_by(5).map(|(position, _)| position.diagram()) {
            for mv in diagram
                .army(diagram.turn)
                .flat_map(|from| Square::all(diagram.rules).map(move |to| Move::new(from, to)))
            {
                let Err(refusal) = diagram.allows(mv) else { continue };
                let kind = format!("{refusal:?}").replace(char::is_numeric, "");
                if seen.insert((diagram.rules.id(), diagram.role_at(mv.from), kind)) {
                    assert!(languages.iter().all(|texts| !texts.refusal(&diagram, mv, refusal).contains('{')));
                }
            }
        }
    }
    assert!(seen.len() > 60);
}

#[test]
fn the_embedded_fonts_have_every_character_of_the_texts_and_lessons() {
    let fonts =
        [crate::art::TEXT_FONT, crate::art::FIGURE_FONT].map(|bytes| ttf_parser::Face::parse(bytes, 0).unwrap());
    let folders =
        ["lessons", "assets", "assets/repertoire"].map(|name| format!("{}/{name}", env!("CARGO_MANIFEST_DIR")));
    let paths = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path());
    let contents = paths.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
    let lessons: String = contents.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let all = lessons + &Language::ALL.map(Language::source).concat() + "★☆←→…·";
    let missing: BTreeSet<char> =
        all.chars().filter(|&c| c != '\n' && fonts.iter().all(|font| font.glyph_index(c).is_none())).collect();
    assert_eq!(missing, BTreeSet::new(), "run scripts/cut_fonts.py");
}

#[test]
fn the_systems_locale_picks_the_script() {
    let found = ["zh-CN", "zh_TW.UTF-8", "zh-Hans-HK", "zh-HK", "de-DE"].map(Language::of_tag);
    assert_eq!(
        found,
        [Language::Simplified, Language::Traditional, Language::Simplified, Language::Traditional, Language::English]
    );
}
