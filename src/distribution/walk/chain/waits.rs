//! The chance of each wait, roll by roll.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Chain;
use crate::dice::Resolution;
use crate::distribution::cost::{Cost, NANOSECOND, limbs, listed_bytes, product_seconds};
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::plan::Plan;
use crate::error::Result;
use crate::number::{log2, ratio_to_f64};
use crate::progress::Progress;

/// With floats, about a tenth of a second.
const MOST_ROUGH_STEPS: usize = 60_000_000;
/// A smaller chance is raised to this, so that it stays possible.
const LEAST_CHANCE: f64 = 1e-290;

/// The chances as floats, which only ever add and multiply.
#[derive(Debug)]
pub(in crate::distribution) struct RoughWaits {
    /// From a wait of one roll on. The last is that of all the longer ones.
    pub each: Vec<f64>,
    /// How far any sum of them can be out: as a share of it, and then outright.
    pub errors: [f64; 2],
}

impl Chain {
    /// The counts of the race's result or of the wait, each as its stand-in.
    pub(in crate::distribution) fn plan(self: &Arc<Self>, wanted: Resolution) -> Result<Plan> {
        if self.is_race {
            return self.plan_of_race();
        }
        let span = self.span();
        if wanted.period > 1 && span.is_endless() {
            return self.plan_by_remainders(wanted);
        }
        let last = wanted.ordered().window.high.min(span.high).max(1.0);
        let each_roll = log2(&self.states[Self::START].total());
        let (bits, sums) = (last * each_roll, wanted.stand_ins(span).len());
        // Without a cycle, a state is reached after only some of the rolls.
        let busy = if span.is_endless() {
            last
        } else {
            (span.len() / 2.0).min(last)
        };
        let each_move = (30.0 + limbs(bits)) * NANOSECOND;
        let cost = Cost {
            seconds: busy * self.moves() as f64 * each_move
                + sums * product_seconds(bits / 2.0, bits / 2.0),
            bytes: listed_bytes(sums + 2.0 * self.states.len() as f64, bits),
            sums,
            bits,
        };
        let chain = Arc::clone(self);
        Ok(Plan::new(cost, move |progress| {
            chain.counts_of_waits(last as i64, wanted, progress)
        }))
    }

    /// Every wait from the `last` on counts as that.
    fn counts_of_waits(
        &self,
        last: i64,
        wanted: Resolution,
        progress: &Progress,
    ) -> Result<Counts> {
        let mut counts = vec![BigUint::ZERO; self.states.len()];
        counts[Self::START] = BigUint::one();
        // After each roll: the ways to finish with it, and the weight of all that it can show.
        let mut rolls = Vec::new();
        for done in 1..last {
            progress.report(done as u64, last as u64)?;
            let mut next = vec![BigUint::ZERO; self.states.len()];
            let mut total = None;
            for (state, count) in self.states.iter().zip(&counts).filter(|it| !it.1.is_zero()) {
                total.get_or_insert_with(|| state.total());
                state
                    .moves
                    .iter()
                    .for_each(|(to, weight)| next[*to] += count * weight);
            }
            rolls.push((
                std::mem::take(&mut next[Self::WON]),
                total.unwrap_or(BigUint::one()),
            ));
            counts = next;
        }

        let (mut all, mut later) = (Accumulator::default(), BigUint::one());
        all.add(wanted.stand_in(last), counts.into_iter().sum());
        for (index, (finishing, total)) in rolls.into_iter().enumerate().rev() {
            progress.check()?;
            all.add(wanted.stand_in(index as i64 + 1), finishing * &later);
            later *= total;
        }
        Ok(all.finish())
    }

    /// Until less than `rest` is left. `None` if that takes too long.
    pub(in crate::distribution) fn rough_waits(&self, rest: f64) -> Option<RoughWaits> {
        let mut moves = Vec::new();
        let mut most_inward = vec![0.0; self.states.len()];
        for (from, state) in self.states.iter().enumerate() {
            let total = state.total();
            for (to, weight) in &state.moves {
                moves.push((from, *to, ratio_to_f64(weight, &total)));
                most_inward[*to] += 1.0;
            }
        }
        let (mut chances, mut next) = (vec![0.0; self.states.len()], vec![0.0; self.states.len()]);
        let (mut each, mut left) = (Vec::new(), 1.0);
        chances[Self::START] = 1.0;
        while left >= rest {
            (each.len() * (moves.len() + 10) < MOST_ROUGH_STEPS).then_some(())?;
            next.fill(0.0);
            for &(from, to, chance) in moves.iter().filter(|it| chances[it.0] > 0.0) {
                next[to] += (chances[from] * chance).max(LEAST_CHANCE);
            }
            each.push(std::mem::take(&mut next[Self::WON]));
            std::mem::swap(&mut chances, &mut next);
            left = chances.iter().sum();
        }
        each.push(left);

        // Each roll rounds a chance, a product and so many sums. Adding up the waits rounds once more.
        let roundings = each.len() as f64 * (most_inward.into_iter().fold(0.0, f64::max) + 5.0);
        let errors = [
            (roundings + self.states.len() as f64) * f64::EPSILON,
            (each.len() * moves.len()) as f64 * LEAST_CHANCE,
        ];
        Some(RoughWaits { each, errors })
    }
}
