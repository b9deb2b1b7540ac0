//! A value that is worked out when it is first asked for.

use std::fmt;
use std::ops::Deref;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

type Thunk<T> = Box<dyn FnOnce() -> T + Send + UnwindSafe>;

/// Clones share the value, and what the work holds is freed once it is done.
#[derive(Clone)]
pub(crate) struct Lazy<T>(Arc<LazyLock<T, Thunk<T>>>);

impl<T> Lazy<T> {
    pub(crate) fn new(work: impl FnOnce() -> T + Send + UnwindSafe + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(work))))
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
