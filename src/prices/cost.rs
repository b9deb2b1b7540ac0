//! The units of the prices, and of the model's answers.

/// A negative log probability, in eighths of a nat.
pub(crate) type Cost = i32;

/// The cost of a probability of e to the power of minus `nats`.
pub(crate) const fn nats(nats: f32) -> Cost {
    (nats * 8.0) as Cost
}

/// A weight or a share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Percent(pub(crate) i32);

impl Percent {
    pub(crate) const fn of(self, cost: Cost) -> Cost {
        cost * self.0 / 100
    }
}
