//! One walk that answers for every number of dice on its way.

use num_bigint::BigUint;
use num_traits::One;

use super::layers::{Stride, layers};
use super::rounds::{Counting, States};
use super::state::StateLayout;
use super::{Walk, survey};
use crate::dice::facts::Order;
use crate::dice::{Expression, Span};
use crate::distribution::cost::Cost;
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::planner::SURVEY_STEPS;
use crate::distribution::variable::Variable;
use crate::error::Result;
use crate::progress::Progress;

/// Looking at every state after each die takes about this many times as long as the walk.
const SLOWNESS: f64 = 2.0;

pub(in crate::distribution) struct GrowingWalk {
    walk: Walk,
    /// The value of the rolls that are dropped at the ceiling.
    at_ceiling: i64,
    pub cost: Cost,
}

impl GrowingWalk {
    /// Up to the variable's number of dice. `None` unless those are one pool, all of whose dice count.
    pub fn of(mut variable: Variable) -> Option<Self> {
        let linear = variable.dice.linear();
        let [(multiplier, Expression::Pool(pool))] = linear.parts[..] else {
            return None;
        };
        let needs_sorting = |it: &Expression| matches!(it, Expression::Fact(fact) if fact.order() == Order::Ascending);
        let is_plain = pool.keep.is_none() && pool.explosion.is_none();
        (is_plain && !variable.value.leaves().any(needs_sorting)).then_some(())?;

        // What the question cannot tell apart must be so for fewer dice too.
        let (pool, constant) = (pool.clone(), Span::of(linear.constant, linear.constant));
        let of_one = pool
            .with_count(1)
            .span(0.0)
            .scaled(multiplier)
            .plus(constant);
        variable.thrown.sum = variable.thrown.sum.union(of_one);
        variable.thrown.throws.low = 1.0;

        let layout = StateLayout::of(&variable, true).ok()?;
        let mut at_ceiling = 0;
        if let Some((fact, top)) = layout.ceiling() {
            let value = variable.value.with(&fact, &Expression::whole(top));
            at_ceiling = value
                .leaves()
                .next()
                .is_none()
                .then(|| value.of(&mut |_| 0))?;
        }
        let layers = layers(&[pool], &layout, Stride::DieByDie).ok()?;
        let walk = Walk { layout, layers };
        let mut cost = survey::cost(&walk, SURVEY_STEPS).ok()?;
        cost.seconds *= SLOWNESS;
        Some(Self {
            walk,
            at_ceiling,
            cost,
        })
    }

    /// `each` is given every number of dice, with the counts of the value.
    pub fn each(&self, progress: &Progress, mut each: impl FnMut(u64, Counts)) -> Result<()> {
        let Walk { layout, layers } = &self.walk;
        let first_row = Counts::certain(layout.row.map_or(0, |(start, _)| start));
        let mut states = States::from_iter([(layout.first_key(layers), first_row)]);
        let (mut rows, mut total) = (Counting::of(&self.walk, progress), BigUint::one());
        let dice = layers
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, it.dice as usize));

        for (done, layer) in (0..).zip(dice) {
            states = self.walk.one_die(&states, layer, false, &mut rows)?;
            total *= &layer.total - layer.earlier_draws.map_or(0, |_| done);
            let mut counts = Accumulator::default();
            for (key, row) in &states {
                for (sum, count) in row.entries() {
                    counts.add(layout.value_so_far(key, *sum), count.clone());
                }
            }
            each(
                done + 1,
                counts.finish().with_rest_at(self.at_ceiling, &total),
            );
            progress.report(done, layers.iter().map(|it| it.dice as u64).sum())?;
        }
        Ok(())
    }
}
