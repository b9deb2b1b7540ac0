//! Prices that can change at run time. Only the fit is built so, with `--cfg fitting`.

use std::cell::Cell;
use std::ops::Deref;

pub use super::table::ROWS;
use super::table::{FITTED, Prices};

thread_local! {
    static CURRENT: Cell<&'static Prices> = const { Cell::new(&FITTED) };
}

pub(crate) struct Current;

pub(crate) const PRICES: Current = Current;

impl Deref for Current {
    type Target = Prices;

    fn deref(&self) -> &Prices {
        CURRENT.get()
    }
}

/// Makes this thread use `values`, which has one for each of the [`ROWS`]. They are never freed.
pub fn set(values: &[f32]) {
    let mut values = values.iter().copied();
    CURRENT.set(Box::leak(Box::new(Prices::from_fn(|| values.next().unwrap_or_default()))));
}
