//! Warnings that many files share, gathered so that each takes one line.

use std::collections::HashMap;

/// It bounds the memory where every file has a warning of its own.
const MOST_HELD: usize = 1000;

#[derive(Default)]
pub struct Folded {
    /// In the order in which they were first met.
    warnings: Vec<Repeated>,
    index_of: HashMap<String, usize>,
}

pub struct Repeated {
    /// The first place that had it.
    pub place: String,
    pub text: String,
    pub files: u64,
}

impl Folded {
    /// Returns whether the warning is now held; if not, it should be printed.
    pub fn hold(&mut self, place: &str, text: &str) -> bool {
        match self.index_of.get(text) {
            Some(&index) => self.warnings[index].files += 1,
            None if self.warnings.len() == MOST_HELD => return false,
            None => {
                self.index_of.insert(text.to_owned(), self.warnings.len());
                self.warnings.push(Repeated { place: place.into(), text: text.into(), files: 1 });
            }
        }
        true
    }

    pub fn take(&mut self) -> Vec<Repeated> {
        std::mem::take(self).warnings
    }
}
