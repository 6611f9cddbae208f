//! Dice of which only one set is rolled: a pick, or a rolled number of them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::horner;
use super::recipe::Recipe;
use crate::dice::{Formula, Part, Pool, Span};
use crate::distribution::counts::Counts;
use crate::distribution::limits::{WithinLimits, check_cost};
use crate::distribution::plan::{RouteCost, limbs, listed_bytes, product_seconds};
use crate::distribution::term::Term;
use crate::error::Result;
use crate::progress::Progress;
use crate::text::grouped;

/// Dice that are not simply added are computed afresh for each number of them.
const MAX_SEPARATE_NUMBERS: u64 = 1000;

/// To find a common total takes a gcd, which is quadratic.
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
    let has_many_numbers = count.span().len() > MAX_SEPARATE_NUMBERS as f64;
    if pool.explosion.is_none() && pool.keep.is_none() {
        // It has a cell for every sum, which does not suit faces that lie far apart.
        let recipe = horner::recipe(Recipe::of(count, Span::ALL)?, Term::of(1, pool));
        if has_many_numbers || check_cost(recipe.cost).is_ok() {
            return Ok(recipe);
        }
    }
    if has_many_numbers {
        let limit = grouped(MAX_SEPARATE_NUMBERS);
        return Err(format!(
            "{limit} different numbers of dice that are kept or explode"
        ));
    }

    let numbers = Recipe::of(count, Span::ALL)?;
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
