//! The line that ends a folder's run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use crate::outcome::{Action, Outcome};

#[derive(Default)]
pub struct Summary {
    actions: BTreeMap<Action, u64>,
    encodings: BTreeMap<&'static str, u64>,
}

impl Summary {
    pub fn add(&mut self, outcome: &Outcome) {
        if let Some(action) = outcome.action {
            *self.actions.entry(action).or_default() += 1;
        }
        if let Some(encoding) = outcome.encoding {
            *self.encodings.entry(encoding.name()).or_default() += 1;
        }
    }
}

/// As in `3 converted, 1 unchanged; 3 in Shift_JIS, 1 in UTF-8`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.actions.is_empty() {
            return f.write_str("no files");
        }
        let actions = self.actions.iter().map(|(it, count)| format!("{count} {}", it.as_str()));
        f.write_str(&Vec::from_iter(actions).join(", "))?;

        let mut encodings = Vec::from_iter(&self.encodings);
        encodings.sort_by_key(|&(_, count)| Reverse(count));
        for (index, (name, count)) in encodings.into_iter().enumerate() {
            write!(f, "{} {count} in {name}", if index == 0 { ";" } else { "," })?;
        }
        Ok(())
    }
}
