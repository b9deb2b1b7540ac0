//! Lowers the loss on some inputs by moving one price at a time. Nothing in it is random.

use std::thread;

use unbake::fitting::{self, ROWS};

use crate::inputs::{Input, Loss};

/// The steps of each pass over the prices, as a share of a price's spread.
const STEPS: [f32; 5] = [1.0, 1.0, 0.5, 0.5, 0.25];
/// A price that runs ahead of the others makes up for their faults, so it waits after this many.
const MOST_STEPS: f32 = 2.0;
/// The loss for moving a price one spread from its start. It grows with the square.
const PULL_TO_START: f64 = 2.0;
/// Most inputs are read right beyond doubt, and to read them all at each step would take an hour.
/// One with this loss or more is always read. Of those with less, one stands for up to this many.
const TELLING_LOSS: f64 = 0.1;
const MOST_STOOD_FOR: f64 = 24.0;

/// The inputs that stand for all during a pass, each with its weight and its present loss.
struct Sample<'a> {
    inputs: Vec<&'a Input>,
    weights: Vec<f64>,
    losses: Vec<f64>,
    loss: Loss,
}

/// Fits the prices that `is_fitted` picks by their group, starting from `values`.
pub fn fit(values: &mut [f32], inputs: &[&Input], loss: Loss, is_fitted: impl Fn(&str) -> bool) {
    for step in STEPS {
        let mut sample = Sample::of(inputs, values, loss);
        for row in (0..ROWS.len()).filter(|&row| is_fitted(ROWS[row].0)) {
            let step = (spread(row) * step / grain(row)).round().max(1.0) * grain(row);
            sample.walk(values, row, step);
        }
    }
    fitting::set(values);
}

/// How far the start of a price may well be off.
fn spread(row: usize) -> f32 {
    match ROWS[row] {
        (.., "percent", _) => 16.0,
        (.., start) if start > 0.0 && start < 1.0 => 0.375,
        (.., start) => (start / 4.0).max(1.0),
    }
}

/// The least change that the library can tell.
fn grain(row: usize) -> f32 {
    if ROWS[row].2 == "percent" { 1.0 } else { 0.125 }
}

/// The loss on each input at these prices.
fn losses(inputs: &[&Input], values: &[f32], loss: Loss) -> Vec<f64> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| {
        fitting::set(values);
        Vec::from_iter(inputs.iter().skip(first).step_by(threads).map(|it| loss(it.answer())))
    };
    let shares = thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|first| scope.spawn(move || share(first))));
        Vec::from_iter(workers.into_iter().map(|worker| worker.join().expect("unbake panicked")))
    });
    (0..inputs.len()).map(|at| shares[at % threads][at / threads]).collect()
}

impl<'a> Sample<'a> {
    fn of(inputs: &[&'a Input], values: &[f32], loss: Loss) -> Self {
        let mut sample = Self { inputs: Vec::new(), weights: Vec::new(), losses: Vec::new(), loss };
        let (mut owed, mut total) = (0.0, 0.0);
        for (&input, loss) in inputs.iter().zip(losses(inputs, values, loss)) {
            let share = (loss * input.weight / TELLING_LOSS).clamp(1.0 / MOST_STOOD_FOR, 1.0);
            total += loss * input.weight;
            owed += share;
            if owed >= 1.0 {
                owed -= 1.0;
                sample.inputs.push(input);
                sample.weights.push(input.weight / share);
                sample.losses.push(loss);
            }
        }
        eprintln!("loss {total:.0} on {} inputs; {} sampled", inputs.len(), sample.inputs.len());
        sample
    }

    /// Moves the price in `row` by `step`, up or down, for as long as that pays.
    fn walk(&mut self, values: &mut [f32], row: usize, step: f32) {
        let from = values[row];
        let all = Vec::from_iter(0..self.inputs.len());
        let (gain, above) = self.try_value(values, row, from + step, &all);
        // Most prices bear on few inputs, so further steps are tried on those alone.
        let moved = Vec::from_iter(all.iter().copied().filter(|&at| above[at] != self.losses[at]));
        let (step, mut best, mut gain) =
            if gain > 0.0 { (step, from + step, gain) } else { (-step, from, 0.0) };
        while best + step >= 0.0 && (best - from) / step < MOST_STEPS {
            let (further, _) = self.try_value(values, row, best + step, &moved);
            if further <= gain {
                break;
            }
            (gain, best) = (further, best + step);
        }
        if best == from + step.abs() {
            (values[row], self.losses) = (best, above);
        } else if best != from
            && let (gain, losses) = self.try_value(values, row, best, &all)
            && gain > 0.0
        {
            (values[row], self.losses) = (best, losses);
        }
    }

    /// What is gained on the `chosen` inputs if the price in `row` is `value`, and the loss of each.
    fn try_value(
        &self,
        values: &[f32],
        row: usize,
        value: f32,
        chosen: &[usize],
    ) -> (f64, Vec<f64>) {
        let mut tried = values.to_vec();
        tried[row] = value;
        let losses =
            losses(&Vec::from_iter(chosen.iter().map(|&at| self.inputs[at])), &tried, self.loss);
        let gain = |(&at, loss): (&usize, &f64)| self.weights[at] * (self.losses[at] - loss);
        let pull =
            |value: f32| PULL_TO_START * f64::from((value - ROWS[row].3) / spread(row)).powi(2);
        (
            chosen.iter().zip(&losses).map(gain).sum::<f64>() + pull(values[row]) - pull(value),
            losses,
        )
    }
}
