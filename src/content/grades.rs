//! The seven grades: what each is called, whom its match is against, and its path of lessons and drills.

use super::lesson::Text;
use crate::bulk;
use crate::search::Rung;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    /// From 1.
    #[serde(skip)]
    pub number: u8,
    /// What whoever has passed it can say.
    pub title: Text,
    pub opponent: Rung,
    pub path: Vec<PathEntry>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum PathEntry {
    Lesson(String),
    /// Whatever `--drill` takes.
    Drill(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TestKind {
    /// By the grade's number.
    Grade(u8),
    /// It finds the grade to start at, and passes none.
    Placement,
}

impl TestKind {
    pub fn grade(self) -> Option<&'static Grade> {
        match self {
            TestKind::Grade(number) => by_number(number),
            TestKind::Placement => None,
        }
    }
}

/// A position of the drills that tells weaker players from stronger ones.
#[derive(Debug, Deserialize, Serialize)]
pub struct TestPosition {
    pub skill: String,
    pub id: String,
    /// In per cent, how often each grade's opponent solves it.
    pub solved: Vec<u8>,
}

impl TestPosition {
    /// A number beyond the grades stands for the nearest.
    pub fn chance_at(&self, grade: u8) -> f64 {
        let index = usize::from(grade).clamp(1, self.solved.len()) - 1;
        f64::from(self.solved[index]) / 100.0
    }
}

/// Written by `xinghua rate-positions`.
pub fn test_positions() -> &'static [TestPosition] {
    static POSITIONS: LazyLock<Vec<TestPosition>> =
        LazyLock::new(|| super::from_ron(bulk::text(bulk::asset!("test-positions.ron"))).unwrap_or_default());
    &POSITIONS
}

impl Grade {
    pub fn lessons(&self) -> impl Iterator<Item = &str> {
        self.path.iter().filter_map(|entry| match entry {
            PathEntry::Lesson(id) => Some(id.as_str()),
            PathEntry::Drill(_) => None,
        })
    }
}

pub fn all() -> &'static [Grade] {
    static GRADES: LazyLock<Vec<Grade>> = LazyLock::new(|| {
        let grades: Vec<Grade> =
            super::from_ron(include_str!("../../assets/grades.ron")).expect("the grades are tested");
        (1..).zip(grades).map(|(number, grade)| Grade { number, ..grade }).collect()
    });
    &GRADES
}

pub fn by_number(number: u8) -> Option<&'static Grade> {
    all().iter().find(|grade| grade.number == number)
}

pub fn highest() -> &'static Grade {
    all().last().expect("the grades are tested")
}

/// `None` for a lesson that is off the path.
pub fn of_lesson(id: &str) -> Option<&'static Grade> {
    all().iter().find(|grade| grade.lessons().any(|lesson| lesson == id))
}

/// Its place among all the path's lessons.
pub fn rank_of_lesson(id: &str) -> Option<usize> {
    all().iter().flat_map(Grade::lessons).position(|lesson| lesson == id)
}
