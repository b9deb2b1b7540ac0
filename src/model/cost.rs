//! The unit in which the model answers.

/// A negative log probability, in eighths of a nat.
pub(crate) type Cost = i32;

/// The cost of a probability of e to the power of minus `nats`.
pub(crate) const fn nats(nats: f32) -> Cost {
    (nats * 8.0) as Cost
}
