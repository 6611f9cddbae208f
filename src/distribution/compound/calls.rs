//! Functions of separate rolls.

use num_bigint::BigUint;

use super::recipe::Recipe;
use crate::dice::{Formula, Function, Span};
use crate::distribution::counts::Counts;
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
            _ => so_far.paired(next, needed, i64::saturating_mul),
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
