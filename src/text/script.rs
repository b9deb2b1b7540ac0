//! Sets a superscript or a subscript apart from the number before it: `10^2`, `2^(n+1)`, `101_2`.

/// What can stand before the digits of a power: `+`, `-`, a minus, an en dash used as one, and `±`.
const SIGNS: [char; 5] = ['+', '-', '\u{2212}', '\u{2013}', '±'];
/// Letters that stand for numbers, and are no ordinal's ending or footnote's mark as a rule.
const VARIABLES: [char; 3] = ['k', 'n', 'x'];
/// No more is held to see whether it needs brackets.
const MOST_HELD: usize = 32;

#[derive(Debug)]
pub(super) struct Script {
    mark: u8,
    pub(super) held: Vec<u8>,
}

impl Script {
    pub(super) fn new(mark: u8) -> Self {
        Self { mark, held: Vec::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.held.len() > MOST_HELD
    }

    /// What to write after a digit.
    pub(super) fn marked(&self) -> Vec<u8> {
        let text = String::from_utf8_lossy(&self.held[..self.held.len().min(MOST_HELD)]);
        let mut chars = text.trim_ascii_end().chars();
        let is_number = match chars.next() {
            Some(first) if VARIABLES.contains(&first) => {
                !chars.as_str().starts_with(char::is_alphabetic)
            }
            first => first.is_some_and(|first| first.is_ascii_digit() || SIGNS.contains(&first)),
        };
        // A sign at the end is an ion's charge.
        chars.next_back();
        let is_sum = chars.any(|char| SIGNS.contains(&char) || char == '/') && !self.is_full();
        let (words, spaces) = self.held.split_at(self.held.trim_ascii_end().len());
        match (is_number, is_sum) {
            (false, _) => self.held.clone(),
            (true, false) => [&[self.mark], words, spaces].concat(),
            (true, true) => [&[self.mark, b'('], words, b")", spaces].concat(),
        }
    }
}
