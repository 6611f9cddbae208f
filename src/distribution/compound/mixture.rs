//! Dice of which only one set is rolled: a pick, or a rolled number of them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::recipe::Recipe;
use crate::dice::{Formula, Part, Pool, Span};
use crate::distribution::counts::Counts;
use crate::distribution::limits::{WithinLimits, check_cost};
use crate::distribution::plan::{RouteCost, limbs, listed_bytes, product_seconds, total_bits};
use crate::distribution::term::Term;
use crate::error::Result;
use crate::progress::Progress;
use crate::text::grouped;

/// Dice that are not simply added are computed afresh for each number of them.
const MAX_SEPARATE_NUMBERS: u64 = 1000;

// One cell of the sliding window, for each run of faces.
const SECONDS_PER_CELL: f64 = 2e-8;
const SECONDS_PER_LIMB: f64 = 1.5e-9;

/// What to multiply the counts of each choice by, so that it weighs as its `weight` says. Each
/// choice is `(weight, total)`.
pub(in crate::distribution) fn mixed(choices: &[(BigUint, BigUint)]) -> Vec<BigUint> {
    let totals = choices.iter().map(|(_, total)| total);
    let common = totals.fold(BigUint::one(), |common, total| common.lcm(total));
    let factor = |(weight, total): &(BigUint, BigUint)| &common / total * weight;
    choices.iter().map(factor).collect()
}

fn mixture(choices: Vec<(BigUint, Recipe)>, progress: &Progress) -> Result<Counts> {
    let (mut all_counts, mut weights) = (Vec::new(), Vec::new());
    for (weight, recipe) in choices {
        let counts = recipe.counts(progress)?;
        weights.push((weight, counts.total()));
        all_counts.push(counts);
    }

    let mut mixture = Counts::default();
    for (counts, factor) in all_counts.iter().zip(mixed(&weights)) {
        progress.check()?;
        mixture.add_moved(counts.entries(), 0, &factor);
    }
    Ok(mixture)
}

/// `bits` is the length of the common total.
fn cost_of_mixture<'a>(
    choices: impl Iterator<Item = &'a Recipe>,
    bits: f64,
    window: Span,
) -> RouteCost {
    let mut all = RouteCost {
        bits,
        sums: 0.0,
        ..RouteCost::OF_NO_DICE
    };
    for RouteCost {
        seconds,
        bytes,
        sums,
        bits: own_bits,
    } in choices.map(|it| it.cost)
    {
        let common_total = bits * limbs(bits) * SECONDS_PER_LIMB;
        all.seconds += seconds + common_total + sums * product_seconds(own_bits, bits);
        all.bytes += bytes;
        all.sums += sums;
    }
    all.sums = all.sums.min(window.len());
    all.bytes += listed_bytes(all.sums, bits);
    all
}

pub(super) fn pick(choices: &[Formula], window: Span) -> WithinLimits<Recipe> {
    let recipes = choices.iter().map(|choice| Recipe::of(choice, window));
    let recipes = recipes.collect::<WithinLimits<Vec<Recipe>>>()?;

    let bits: f64 = recipes.iter().map(|it| it.cost.bits + 1.0).sum();
    let cost = cost_of_mixture(recipes.iter(), bits, window);
    Ok(Recipe::new(cost, move |progress| {
        mixture(
            recipes.into_iter().map(|it| (BigUint::one(), it)).collect(),
            progress,
        )
    }))
}

pub(super) fn rolled_count(count: &Formula, pool: &Pool, window: Span) -> WithinLimits<Recipe> {
    let numbers = Recipe::of(count, Span::ALL)?;
    if pool.explosion.is_none() && pool.keep.is_none() {
        return Ok(added(numbers, Term::of(1, pool)));
    }
    if count.span().len() > MAX_SEPARATE_NUMBERS as f64 {
        let limit = grouped(MAX_SEPARATE_NUMBERS);
        return Err(format!(
            "{limit} different numbers of dice that are kept or explode"
        ));
    }

    let mut recipes = BTreeMap::new();
    for dice in count.span().low as u64..=pool.count {
        let recipe = Recipe::of_part(&Part::Pool(pool.with_count(dice)), window)?;
        check_cost(recipe.cost)?;
        recipes.insert(dice as i64, recipe);
    }

    // The totals are powers of one number, so the largest is a multiple of them all.
    let bits = recipes.values().map(|it| it.cost.bits).fold(0.0, f64::max) + numbers.cost.bits;
    let cost = cost_of_mixture(recipes.values().chain([&numbers]), bits, window);
    Ok(Recipe::new(cost, move |progress| {
        let numbers = numbers.counts(progress)?.into_entries().into_iter();
        let choices = numbers.filter_map(|(dice, weight)| Some((weight, recipes.remove(&dice)?)));
        mixture(choices.collect(), progress)
    }))
}

/// Horner's rule, from the most dice down: each round gives all the larger numbers one more die.
fn added(numbers: Recipe, term: Term) -> Recipe {
    let (dice, runs) = (term.count as f64, term.die.runs().len() as f64);
    let faces = Span::of(term.die.lowest().min(0), term.die.highest().max(0));
    let sums = faces.scaled(term.count as i64).len();
    let bits = numbers.cost.bits + total_bits(&term);

    let is_weighted = term.die.total() != term.die.face_count().into();
    let passes = if is_weighted || runs > 1.0 {
        4.0 * runs
    } else {
        1.0
    };
    let each_cell = SECONDS_PER_CELL + limbs(bits) / 1.5 * SECONDS_PER_LIMB;
    let cost = RouteCost {
        seconds: numbers.cost.seconds + dice * sums / 2.0 * passes * each_cell,
        bytes: numbers.cost.bytes + listed_bytes(sums, bits),
        sums,
        bits,
    };

    Recipe::new(cost, move |progress| {
        let mut numbers = numbers.counts(progress)?.into_entries();
        let (mut counts, mut spare) = (Counts::default(), Counts::default());

        // Fewer dice are weighed as if the others had been thrown too.
        let mut unthrown = BigUint::one();
        for dice in (0..=term.count).rev() {
            progress.report((term.count - dice).pow(2), term.count.pow(2) + 1)?;
            let next = counts.with_die_reusing(&term.die, spare, progress)?;
            spare = std::mem::replace(&mut counts, next);

            if let Some((_, weight)) = numbers.pop_if(|(number, _)| *number == dice as i64) {
                counts.add(0, weight * &unthrown);
            }
            unthrown *= term.die.total();
        }
        Ok(counts)
    })
}
