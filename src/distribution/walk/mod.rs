//! The walk: a count for each state of the facts that a question names, one die after another.
//!
//! It serves every question about fixed dice. Where the sum is named, each state has a whole row of
//! counts by sum, which grows by the same sliding window as any other.
//!
//! 1. `state` says what is remembered of the dice so far, and how one more die changes that.
//! 2. `layers` puts the dice in order, and merges the faces that the question cannot tell apart.
//! 3. `rounds` takes all the states through the layers: in `survey` with no counts, to find the
//!    cost, and then with them.
//! 4. `drawing` is the round of a bag, whose things are not put back.
//! 5. Dice that explode have no last round. `absorption` finds where their states end up.
//! 6. A wait or a race is a `chain`: one die after another, with a rule for stopping. Like those dice,
//!    it is solved by `elimination`.

mod absorption;
mod chain;
mod drawing;
mod elimination;
mod growing;
mod layers;
mod rounds;
mod state;
mod survey;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::One;

use super::cost::Cost;
use super::counts::{Accumulator, Counts};
use super::plan::Plan;
use super::variable::Variable;
use crate::dice::facts::Order;
use crate::dice::{Expression, Pool};
use crate::error::Result;
use crate::progress::Progress;
pub(crate) use chain::Chain;
pub(super) use chain::{NoEnd, RoughWaits};
pub(super) use growing::GrowingWalk;
use layers::{Layer, Stride, layers};
use rounds::Counting;
use state::StateLayout;

/// Going face by face is looked into only if die by die takes longer than that look would.
const SECONDS_TO_LAY_OUT_A_FACE: f64 = 1e-5;
const LEAST_SECONDS_TO_IMPROVE: f64 = 3e-4;

/// How many steps of a survey it is worth taking to improve on a plan: a small share of its time.
pub(super) fn steps_worth(seconds: f64) -> u64 {
    (seconds * 1e6) as u64
}

struct Walk {
    layout: StateLayout,
    layers: Vec<Layer>,
}

/// The same dice must be thrown in every roll. It may take so many `steps` to find the cost.
pub(super) fn plan(variable: &Variable, steps: u64) -> Result<Plan> {
    let pools: Vec<Pool> = variable
        .dice
        .pools()
        .into_iter()
        .map(|(_, pool)| pool)
        .collect();
    let has_order = |leaf: &Expression| matches!(leaf, Expression::Fact(fact) if fact.order() == Order::AsThrown);
    let layout = StateLayout::of(variable, variable.value.leaves().any(has_order))?;
    let walk = |stride| {
        let layers = layers(&pools, &layout, stride)?;
        let layout = layout.clone();
        Ok(Walk { layout, layers })
    };
    let by_dice: Walk = walk(Stride::DieByDie)?;
    if variable.thrown.throws.is_endless() {
        return absorption::plan(&by_dice, steps);
    }

    let mut best = (survey::cost(&by_dice, steps)?, by_dice);
    let seconds = best.0.seconds;
    let faces = variable
        .thrown
        .faces
        .len()
        .min(best.1.layers.iter().map(Layer::faces).sum());
    if seconds > LEAST_SECONDS_TO_IMPROVE.max(faces * SECONDS_TO_LAY_OUT_A_FACE)
        && !layout.needs_ascending()
        && !layout.is_in_order
        && !best.1.layers.iter().all(Layer::is_one_round)
    {
        let by_faces = walk(Stride::FaceByFace)?;
        let cost = survey::cost(&by_faces, steps.min(steps_worth(seconds)))?;
        if (cost.check_for_planning().is_err(), cost.seconds)
            < (best.0.check_for_planning().is_err(), seconds)
        {
            best = (cost, by_faces);
        }
    }

    let (cost, walk) = best;
    let Some((fact, top)) = layout.ceiling() else {
        return Ok(Plan::new(cost, move |progress| {
            Ok(walk.counts(progress)?.0)
        }));
    };
    // The rolls that reach the ceiling are dropped on the way. They are all the rolls, taken as if
    // they had reached it, less those that did not.
    let at_top = variable.value.with(&fact, &Expression::whole(top));
    let all = match at_top.leaves().next() {
        Some(_) => variable.about(at_top.clone()).plan_within(steps)?.listed(),
        None => walk.all_rolls(at_top.of(&mut |_| 0)),
    };
    Ok(Plan::new(cost.beside(all.cost), move |progress| {
        let (mut counts, not_at_top) = walk.counts(progress)?;
        counts.add_all(all.counts(progress)?.without(&not_at_top));
        Ok(counts)
    }))
}

impl Walk {
    /// With one and the same value.
    fn all_rolls(&self, value: i64) -> Plan {
        let groups = self.layers.iter().filter(|layer| !layer.chooses);
        let groups = Vec::from_iter(groups.map(|it| Layer {
            moves: Vec::new(),
            total: it.total.clone(),
            settled: Vec::new(),
            ..*it
        }));
        Plan::new(Cost::OF_NO_DICE, move |_| {
            let total = groups.iter().map(Layer::all_ways);
            Ok(Counts(vec![(value, total.product())]))
        })
    }

    /// By their value, and by what it would have been at the ceiling.
    fn counts(&self, progress: &Progress) -> Result<(Counts, Counts)> {
        let (mut counts, mut at_top) = (Accumulator::default(), Accumulator::default());
        let has_ceiling = self.layout.ceiling().is_some();
        for (key, row) in self.states(&mut Counting::of(self, progress))? {
            progress.check()?;
            for (sum, count) in row.into_entries() {
                let [value, value_at_top] = self.layout.outcome(&key, sum);
                at_top.add(
                    value_at_top,
                    if has_ceiling {
                        count.clone()
                    } else {
                        BigUint::ZERO
                    },
                );
                counts.add(value, count);
            }
        }
        let orders = self.orders_of_hands();
        let [mut counts, mut at_top] = [counts, at_top].map(Accumulator::finish);
        if !orders.is_one() {
            for (_, count) in counts.0.iter_mut().chain(&mut at_top.0) {
                *count *= &orders;
            }
        }
        Ok((counts, at_top))
    }
}
