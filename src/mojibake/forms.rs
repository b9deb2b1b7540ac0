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
    pub(super) fn of(word: &str) -> Self {
        Self::follow(word, |_| true)
    }

    /// [`flawless`](Self::flawless) alone, which the first letters of a sound word settle.
    pub(super) fn flawless_in(word: &str) -> PageSet {
        Self::follow(word, |flawless| flawless != 0).flawless
    }

    /// Follows every page's bytes at once, with a bit for each, for as long as it `goes_on`.
    fn follow(word: &str, goes_on: impl Fn(PageSet) -> bool) -> Self {
        let (mut some, mut flawless) = (0, PageSet::MAX);
        let mut awaiting: [PageSet; 3] = [0; 3];
        for char in word.chars() {
            let open = awaiting[0] | awaiting[1] | awaiting[2];
            if char.is_ascii() {
                (flawless, awaiting) = (flawless & !open, [0; 3]);
                continue;
            }
            let roles @ Roles { trail, leads, .. } = Roles::of(char);
            flawless &= (open & trail) | (!open & roles.lead());
            some |= awaiting[0] & trail;
            awaiting = [awaiting[1] & trail | leads[0], awaiting[2] & trail | leads[1], leads[2]];
            if !goes_on(flawless) {
                break;
            }
        }
        Self { some, flawless: some & flawless & !(awaiting[0] | awaiting[1] | awaiting[2]) }
    }
}
