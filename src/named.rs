//! Enums that have a spelling in flags and JSON.

use std::fmt;

/// A name that `FromStr` does not know. Its message lists the choices, where they are few.
///
/// ```
/// let error = "lax".parse::<unbake::Policy>().unwrap_err();
/// assert_eq!(error.to_string(), r#"unknown name "lax"; the choices are verify, declared, browser"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    what: &'static str,
    given: String,
    choices: &'static [&'static str],
}

impl ParseError {
    pub(crate) fn new(what: &'static str, given: &str, choices: &'static [&'static str]) -> Self {
        Self { what, given: given.to_owned(), choices }
    }

    /// The same error, about a name for `what`.
    pub(crate) fn about(self, what: &'static str) -> Self {
        Self { what, ..self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.what, self.given)?;
        match self.choices {
            [] => Ok(()),
            choices => write!(f, "; the choices are {}", choices.join(", ")),
        }
    }
}

impl std::error::Error for ParseError {}

/// Defines a public, non-exhaustive enum with `as_str`, `Display`, `FromStr` and `Serialize`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $spelling:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $name {
            /// The spelling in the command's flags and JSON.
            #[must_use]
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($spelling => Ok(Self::$variant),)*
                    _ => Err($crate::ParseError::new("name", name, &[$($spelling),*])),
                }
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

pub(crate) use named_enum;
