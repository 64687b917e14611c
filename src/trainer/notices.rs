//! What the learner is to be told, in words, until it is dismissed.

#[derive(Default)]
pub struct Notices {
    shown: Vec<String>,
    /// That something is saved. It waits until it is.
    once_saved: Option<String>,
}

impl Notices {
    pub fn shown(&self) -> &[String] {
        &self.shown
    }

    pub fn add(&mut self, notice: String) {
        if !self.shown.contains(&notice) {
            self.shown.push(notice);
        }
    }

    pub fn add_once_saved(&mut self, notice: String) {
        self.once_saved = Some(notice);
    }

    pub fn all_is_saved(&mut self) {
        if let Some(notice) = self.once_saved.take() {
            self.add(notice);
        }
    }

    pub fn dismiss_first(&mut self) {
        if !self.shown.is_empty() {
            self.shown.remove(0);
        }
    }

    pub fn dismiss_all(&mut self) {
        self.shown.clear();
    }
}
