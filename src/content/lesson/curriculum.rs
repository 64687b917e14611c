//! The course: the built-in lessons, with any from folders laid over them.

use super::file::read;
use super::{Fault, Lesson, LessonFlaw, Step, StepName};
use crate::content::grades;
use crate::notation::{ChosenEncoding, Limit};
use encoding_rs::UTF_8;
use include_dir::{Dir, include_dir};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// A lesson with a fault is left out and reported; the others load.
#[derive(Clone, Debug, Default)]
pub struct Curriculum {
    pub lessons: Vec<Rc<Lesson>>,
    pub faults: Vec<Fault>,
}

impl Curriculum {
    pub fn built_in() -> Curriculum {
        Curriculum::of(BUILT_IN.files().map(|file| {
            let name = format!("lessons/{}", file.path().display());
            read(&name, file.contents(), Some(UTF_8))
        }))
    }

    pub fn is_built_in(id: &str) -> bool {
        BUILT_IN.get_file(format!("{id}.ron")).is_some()
    }

    /// Each path is a lesson file or a folder of them.
    pub fn from_paths(paths: &[PathBuf], encoding: ChosenEncoding) -> Curriculum {
        Curriculum::of(paths.iter().flat_map(|path| Curriculum::files(path)).map(|path| read_file(&path, encoding)))
    }

    /// The `.ron` files of a folder; any other path stands for itself.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
        let is_lesson = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
                && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_lesson).collect();
        files.sort();
        files
    }

    fn of(files: impl Iterator<Item = Result<Lesson, Vec<Fault>>>) -> Curriculum {
        let mut course = Curriculum::default();
        for file in files {
            match file {
                Ok(lesson) if course.lesson(&lesson.id).is_some() => {
                    course.faults.push(Fault::of_file(&lesson.file, LessonFlaw::DuplicateId(lesson.id)));
                }
                Ok(lesson) => course.lessons.push(Rc::new(lesson)),
                Err(faults) => course.faults.extend(faults),
            }
        }
        course.sort();
        course
    }

    /// The path comes first, then the rest by their chapters.
    fn sort(&mut self) {
        let rank = |lesson: &Lesson| grades::rank_of_lesson(&lesson.id).unwrap_or(usize::MAX);
        self.lessons.sort_by_cached_key(|lesson| (rank(lesson), lesson.chapter, lesson.order));
    }

    /// Adds `other`'s lessons, each in place of one with its id.
    pub fn overlaid(mut self, other: Curriculum) -> Curriculum {
        self.lessons.retain(|lesson| other.lesson(&lesson.id).is_none());
        self.lessons.extend(other.lessons);
        self.sort();
        self.faults.extend(other.faults);
        self
    }

    pub fn lesson(&self, id: &str) -> Option<&Rc<Lesson>> {
        self.lessons.iter().find(|lesson| lesson.id == id)
    }

    /// Where a step is now, or the step that has taken its place.
    pub fn find(&self, name: &StepName) -> Option<(&Rc<Lesson>, usize)> {
        self.find_by(|lesson, step| lesson.id == name.lesson && step.id == name.step)
            .or_else(|| self.find_by(|_, step| step.former_names().any(|former| former == name)))
    }

    fn find_by(&self, fits: impl Fn(&Lesson, &Step) -> bool) -> Option<(&Rc<Lesson>, usize)> {
        for lesson in &self.lessons {
            if let Some(index) = lesson.steps.iter().position(|step| fits(lesson, step)) {
                return Some((lesson, index));
            }
        }
        None
    }

    /// How many steps have been moved or cut from a lesson.
    pub fn gone_from(&self, id: &str) -> usize {
        let steps = self.lessons.iter().flat_map(|lesson| &lesson.steps);
        steps.flat_map(Step::former_names).filter(|name| name.lesson == id).count()
    }
}

fn read_file(path: &Path, encoding: ChosenEncoding) -> Result<Lesson, Vec<Fault>> {
    let name = path.display().to_string();
    // One byte over the limit is enough to show that a file is too long.
    let most = Limit::LessonFile.max() as u64 + 1;
    let mut bytes = Vec::new();
    if let Err(error) = std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        return Err(vec![Fault::of_file(&name, LessonFlaw::Unreadable(error.to_string()))]);
    }
    read(&name, &bytes, encoding)
}
