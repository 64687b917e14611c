//! The built-in lessons, with a teacher's own laid over them. Those are read again when they are saved, and audited.

use crate::activity::Audit;
use crate::content::lesson::{Curriculum, Lesson};
use crate::notation::ChosenEncoding;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

/// What tells that a lesson's file has been saved.
#[derive(Clone, PartialEq)]
pub struct FileStamp {
    path: PathBuf,
    size: Option<u64>,
    modified: Option<SystemTime>,
}

pub fn lesson_stamps(folders: &[PathBuf]) -> Vec<FileStamp> {
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok();
        let size = metadata.as_ref().map(std::fs::Metadata::len);
        let modified = metadata.and_then(|metadata| metadata.modified().ok());
        FileStamp { path, size, modified }
    };
    folders.iter().flat_map(|folder| Curriculum::files(folder)).map(stamp).collect()
}

pub struct LessonFiles {
    curriculum: Curriculum,
    /// In the data folder. It is looked at only if it was there at the start, or after a restore.
    own_folder: PathBuf,
    has_own_folder: bool,
    /// Given with `--lessons`.
    added_folder: Option<PathBuf>,
    encoding: ChosenEncoding,
    stamps: Vec<FileStamp>,
    /// Own lessons wait to be played through until they are saved or opened, or the teacher's tools are.
    unaudited: Vec<Rc<Lesson>>,
    audit: Option<Audit>,
}

impl LessonFiles {
    pub fn load(own_folder: PathBuf, added_folder: Option<PathBuf>, encoding: ChosenEncoding) -> LessonFiles {
        let mut files = LessonFiles {
            curriculum: Curriculum::default(),
            has_own_folder: own_folder.is_dir(),
            own_folder,
            added_folder,
            encoding,
            stamps: Vec::new(),
            unaudited: Vec::new(),
            audit: None,
        };
        files.read();
        files
    }

    fn read(&mut self) {
        let folders = self.folders();
        self.stamps = lesson_stamps(&folders);
        let mut own = Curriculum::default();
        for folder in folders {
            own = own.overlaid(Curriculum::from_paths(&[folder], self.encoding));
        }
        self.unaudited = own.lessons.clone();
        self.audit = None;
        self.curriculum = Curriculum::built_in().overlaid(own);
    }

    pub fn curriculum(&self) -> &Curriculum {
        &self.curriculum
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        if self.has_own_folder {
            folders.push(self.own_folder.clone());
        }
        folders.extend(self.added_folder.clone());
        folders
    }

    pub fn look_for_own_folder(&mut self) {
        self.has_own_folder = self.own_folder.is_dir();
    }

    /// Returns whether any had changed.
    pub fn reload_if_changed(&mut self) -> bool {
        if lesson_stamps(&self.folders()) == self.stamps {
            return false;
        }
        let earlier = std::mem::take(&mut self.stamps);
        self.read();
        let changed = self.stamps.iter().filter(|stamp| !earlier.contains(stamp));
        let saved_files: Vec<String> = changed.map(|stamp| stamp.path.display().to_string()).collect();
        self.begin_audit(|lesson| saved_files.contains(&lesson.file));
        true
    }

    fn begin_audit(&mut self, is_due: impl Fn(&Lesson) -> bool) {
        let due: Vec<Rc<Lesson>> = self.unaudited.extract_if(.., |lesson| is_due(lesson)).collect();
        self.audit = if due.is_empty() { None } else { Some(Audit::new(&due)) };
    }

    pub fn has_audit_to_do(&self, is_wanted: impl Fn(&Lesson) -> bool) -> bool {
        self.audit.is_some() || self.unaudited.iter().any(|lesson| is_wanted(lesson))
    }

    /// One lesson at a time, and a task at a call.
    pub fn advance_audit(&mut self, is_wanted: impl Fn(&Lesson) -> bool) {
        if self.audit.is_none()
            && let Some(next) = self.unaudited.iter().find(|lesson| is_wanted(lesson)).cloned()
        {
            self.begin_audit(|lesson| lesson.id == next.id);
        }
        let Some(audit) = &mut self.audit else { return };
        audit.advance();
        self.curriculum.faults.append(&mut audit.faults);
        if audit.tasks_left() == 0 {
            self.audit = None;
        }
    }
}
