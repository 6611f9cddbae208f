//! Functions of separate rolls, but for `pick`.

use num_bigint::BigUint;

use crate::dice::{Expression, Function, Resolution, Span};
use crate::distribution::cost::{Cost, listed_bytes, product_seconds};
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::plan::Plan;
use crate::error::Result;

/// `None` for one that needs every pair of its arguments' numbers, which is the walk's work.
pub(super) fn plan(
    function: &Function,
    arguments: &[Expression],
    window: Span,
) -> Result<Option<Plan>> {
    let spans: Vec<Span> = arguments.iter().map(Expression::span).collect();
    let wanted = Resolution::EXACT.with_window(window);
    let needed = |index: usize| match function.needs_of(index, &spans, wanted) {
        Resolution { window, period: 1 } => window,
        _ => Span::ALL,
    };
    let number = |it: &Expression| {
        let is_fixed = it.leaves().next().is_none() && it.has_fixed_count();
        is_fixed.then(|| it.of(&mut |_| 0))
    };
    let numbers: Vec<Option<i64>> = arguments.iter().map(number).collect();
    let mut rolled = (0..arguments.len()).filter(|index| numbers[*index].is_none());

    if let (only, None) = (rolled.next().unwrap_or(0), rolled.next()) {
        let function = function.clone();
        let with = move |sum| function.of(numbers.iter().map(|it| it.unwrap_or(sum)));
        let plan = super::plan(&arguments[only], needed(only))?;
        return Ok(plan.map(|plan| plan.mapped(with)));
    }

    let mut so_far = None;
    for (index, argument) in arguments.iter().enumerate() {
        let Some(next) = super::plan(argument, needed(index))? else {
            return Ok(None);
        };
        so_far = Some(match (so_far, function) {
            (None, _) => next.listed(),
            (Some(so_far), Function::Max) => highest(so_far, next.listed()),
            (Some(so_far), Function::Min) => negated(highest(negated(so_far), negated(next))),
            (Some(so_far), Function::Multiply) => product(so_far, next.listed(), window.reach()),
            _ => return Ok(None),
        });
    }
    Ok(so_far)
}

fn negated(plan: Plan) -> Plan {
    plan.mapped(|sum| -sum)
}

/// Products further from 0 than `reach` are counted there, many at once. So two endless rolls take
/// about `reach · ln(reach)` pairs, and not its square.
fn product(one: Plan, other: Plan, reach: f64) -> Plan {
    let near_pairs = 4.0 * (reach + 1.0) * (reach + 3.0).ln();
    let mut paired = other.cost;
    paired.sums = paired.sums.min(near_pairs / one.cost.sums + 2.0);
    let mut cost = one.cost.convolved_with(paired, 2.0 * reach + 1.0);
    cost.bytes += one.cost.bytes + other.cost.bytes;

    let reach = reach as i64;
    Plan::new(cost, move |progress| {
        let (one, other) = (one.counts(progress)?, other.counts(progress)?);
        let others = other.entries();
        let mut below = vec![BigUint::ZERO];
        for (_, count) in others {
            below.push(&below[below.len() - 1] + count);
        }

        let mut products = Accumulator::default();
        for (done, (factor, count)) in one.entries().iter().enumerate() {
            progress.report(done as u64, one.entries().len() as u64)?;
            let largest = reach.checked_div(factor.abs()).unwrap_or(0);
            let start = others.partition_point(|(sum, _)| *sum < -largest);
            let end = others.partition_point(|(sum, _)| *sum <= largest);

            for (sum, other_count) in &others[start..end] {
                products.add(factor * sum, count * other_count);
            }
            let edge = factor.signum() * reach;
            products.add(-edge, count * &below[start]);
            products.add(edge, count * (&below[others.len()] - &below[end]));
        }
        Ok(products.finish())
    })
}

fn highest(one: Plan, other: Plan) -> Plan {
    let (sums, bits) = (
        one.cost.sums + other.cost.sums,
        one.cost.bits + other.cost.bits,
    );
    let multiplying = sums * product_seconds(one.cost.bits, other.cost.bits);
    let cost = Cost {
        seconds: one.cost.seconds + other.cost.seconds + multiplying,
        bytes: (one.cost.bytes + other.cost.bytes).max(listed_bytes(sums, bits)),
        sums,
        bits,
    };

    // A sum is the higher if one roll has it, and the other has come no further.
    Plan::new(cost, move |progress| {
        let mut entries = Vec::new();
        for (side, counts) in [one.counts(progress)?, other.counts(progress)?]
            .into_iter()
            .enumerate()
        {
            entries.extend(
                counts
                    .into_entries()
                    .into_iter()
                    .map(|(sum, count)| (sum, side, count)),
            );
        }
        entries.sort_by_key(|(sum, ..)| *sum);

        let mut so_far = [BigUint::ZERO, BigUint::ZERO];
        let mut counts = Counts::default();
        for (sum, side, count) in entries {
            progress.check()?;
            counts.add(sum, &count * &so_far[1 - side]);
            so_far[side] += count;
        }
        Ok(counts)
    })
}
