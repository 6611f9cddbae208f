//! Functions of separate rolls, but for `pick`.

use num_bigint::BigUint;

use super::recipe::Recipe;
use crate::dice::{Formula, Function, Span};
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::limits::WithinLimits;
use crate::distribution::plan::{RouteCost, listed_bytes, product_seconds};

pub(super) fn recipe(
    function: Function,
    arguments: &[Formula],
    window: Span,
) -> WithinLimits<Recipe> {
    let needed = needed_of_arguments(function, window);

    let mut so_far = Recipe::of(&arguments[0], needed)?;
    for argument in &arguments[1..] {
        let next = Recipe::of(argument, needed)?;
        so_far = match function {
            Function::Max => highest(so_far, next),
            Function::Min => negated(highest(negated(so_far), negated(next))),
            Function::Product => product(so_far, next, needed.high),
            Function::Pick | Function::Abs | Function::Floor(_) | Function::Ceil(_) => so_far,
        };
    }
    Ok(so_far.mapped(move |sum| function.of_one(sum)))
}

/// Outside this, an argument does what its edge does.
fn needed_of_arguments(function: Function, window: Span) -> Span {
    match function {
        Function::Floor(divisor) | Function::Ceil(divisor) => window.scaled(divisor),
        // A whole number times another is 0, or else at least as far from 0 as it was.
        Function::Product | Function::Abs => Span::new(-window.reach(), window.reach()),
        Function::Max | Function::Min | Function::Pick => window,
    }
}

fn negated(recipe: Recipe) -> Recipe {
    recipe.mapped(|sum| -sum)
}

/// Products further from 0 than `reach` are counted there, many at once. So two endless rolls take
/// about `reach · ln(reach)` pairs, and not its square.
fn product(one: Recipe, other: Recipe, reach: f64) -> Recipe {
    let near_pairs = 4.0 * (reach + 1.0) * (reach + 3.0).ln();
    let mut paired = other.cost;
    paired.sums = paired.sums.min(near_pairs / one.cost.sums + 2.0);
    let mut cost = one.cost.convolved_with(paired, 2.0 * reach + 1.0);
    cost.bytes += one.cost.bytes + other.cost.bytes;

    let reach = reach as i64;
    Recipe::new(cost, move |progress| {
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

fn highest(one: Recipe, other: Recipe) -> Recipe {
    let (sums, bits) = (
        one.cost.sums + other.cost.sums,
        one.cost.bits + other.cost.bits,
    );
    let multiplying = sums * product_seconds(one.cost.bits, other.cost.bits);
    let cost = RouteCost {
        seconds: one.cost.seconds + other.cost.seconds + multiplying,
        bytes: (one.cost.bytes + other.cost.bytes).max(listed_bytes(sums, bits)),
        sums,
        bits,
    };

    // A sum is the higher if one roll has it, and the other has come no further.
    Recipe::new(cost, move |progress| {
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
