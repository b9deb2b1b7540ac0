//! The form that UTF-8 takes when it is misread, in every code page at once.

use super::code_pages::{PageSet, Roles};

/// The pages through which a word has the form of misread UTF-8.
pub(super) struct Forms {
    /// It has a whole sequence.
    pub(super) some: PageSet,
    /// It has nothing else, but ASCII.
    pub(super) flawless: PageSet,
}

impl Forms {
    pub(super) const NONE: Self = Self { some: 0, flawless: 0 };

    /// Follows every page's bytes at once, with a bit for each.
    pub(super) fn of(word: &str) -> Self {
        let (mut some, mut flawless) = (0, PageSet::MAX);
        let mut awaiting: [PageSet; 3] = [0; 3];
        for char in word.chars() {
            let Roles { trail, leads, .. } = Roles::of(char);
            let open = awaiting[0] | awaiting[1] | awaiting[2];
            let opens = if char.is_ascii() { PageSet::MAX } else { leads[0] | leads[1] | leads[2] };
            flawless &= (open & trail) | (!open & opens);
            some |= awaiting[0] & trail;
            awaiting = [awaiting[1] & trail | leads[0], awaiting[2] & trail | leads[1], leads[2]];
        }
        Self { some, flawless: some & flawless & !(awaiting[0] | awaiting[1] | awaiting[2]) }
    }
}
