//! The prices: the numbers by which one reading of some bytes is weighed against another.
//!
//! They stand in one table, which `corpora/prices/fit` fits to a development set. Limits on effort
//! are no prices, and stand beside the code that they limit.

mod cost;
#[cfg(fitting)]
pub mod fitting;
mod table;

pub(crate) use cost::{Cost, Percent, nats};
#[cfg(fitting)]
pub(crate) use fitting::PRICES;

/// The fitted prices. They are constants, so the table costs nothing at run time.
#[cfg(not(fitting))]
pub(crate) const PRICES: table::Prices = table::FITTED;

/// Makes the struct `Prices` and its value `FITTED` from groups of rows like
/// `name: unit start => fitted`.
macro_rules! prices {
    ($($group:ident { $($(#[$doc:meta])* $name:ident: $unit:ident $start:literal => $fitted:literal,)* })*) => {
        pub(crate) struct Prices {
            $($($(#[$doc])* pub(crate) $name: $crate::prices::prices!(type $unit),)*)*
        }

        pub(super) const FITTED: Prices =
            Prices { $($($name: $crate::prices::prices!($unit $fitted),)*)* };

        /// The group, name, unit and starting value of each price.
        #[cfg(fitting)]
        pub const ROWS: &[(&str, &str, &str, f32)] =
            &[$($((stringify!($group), stringify!($name), stringify!($unit), $start as f32),)*)*];

        #[cfg(fitting)]
        impl Prices {
            /// `value` gives each price in turn, in its unit.
            pub(super) fn from_fn(mut value: impl FnMut() -> f32) -> Self {
                Self { $($($name: $crate::prices::prices!($unit value()),)*)* }
            }
        }
    };
    (type nats) => { $crate::prices::Cost };
    (type percent) => { $crate::prices::Percent };
    (nats $value:expr) => { $crate::prices::nats($value) };
    (percent $value:expr) => { $crate::prices::Percent($value as i32) };
}
use prices;
