//! Dice of which only one set is rolled: a pick, or a rolled number of them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::horner;
use crate::dice::{Expression, Pool, Span};
use crate::distribution::cost::{Cost, limbs, listed_bytes, product_seconds};
use crate::distribution::counts::Counts;
use crate::distribution::plan::Plan;
use crate::distribution::term::Term;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

/// Dice that are not simply added are computed afresh for each number of them.
const MAX_SEPARATE_NUMBERS: u64 = 1000;

/// To find a common total takes a gcd, which is quadratic.
const SECONDS_PER_LIMB: f64 = 1.5e-9;

/// Each choice weighs as much as its number says, whatever its own total.
fn mixture(choices: Vec<(BigUint, Plan)>, progress: &Progress) -> Result<Counts> {
    let mut counted = Vec::new();
    for (weight, plan) in choices {
        counted.push((weight, plan.counts(progress)?));
    }
    let totals = counted.iter().map(|(_, counts)| counts.total());
    let common = totals.fold(BigUint::one(), |common, total| common.lcm(&total));

    let mut mixture = Counts::default();
    for (weight, counts) in counted {
        progress.check()?;
        mixture.add_moved(counts.entries(), 0, &(&common / counts.total() * weight));
    }
    Ok(mixture)
}

/// `bits` is the length of the common total.
fn cost_of_mixture<'a>(choices: impl Iterator<Item = &'a Plan>, bits: f64, window: Span) -> Cost {
    let mut all = Cost {
        bits,
        sums: 0.0,
        ..Cost::OF_NO_DICE
    };
    for Cost {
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

/// One of them, each as likely as its weight says. Their numbers lie within the window.
pub(in crate::distribution) fn pick(
    choices: impl IntoIterator<Item = (BigUint, Plan)>,
    window: Span,
) -> Plan {
    let choices = Vec::from_iter(
        choices
            .into_iter()
            .map(|(weight, it)| (weight, it.listed())),
    );
    let plans = || choices.iter().map(|(_, plan)| plan);
    let mut lengths: Vec<u64> = plans().map(|it| it.cost.bits.to_bits()).collect();
    // Totals of the same length are the same total, but for a chance too small to plan for.
    lengths.dedup();
    let bits = lengths.into_iter().map(|it| f64::from_bits(it) + 1.0).sum();
    let cost = cost_of_mixture(plans(), bits, window);
    Plan::new(cost, move |progress| mixture(choices, progress))
}

/// `numbers` is the plan for how many dice there are, which is within `count`.
pub(super) fn rolled_count(numbers: Plan, count: Span, pool: &Pool, window: Span) -> Result<Plan> {
    let has_many_numbers = count.len() > MAX_SEPARATE_NUMBERS as f64;
    if pool.explosion.is_none() && pool.keep.is_none() {
        // It has a cell for every sum, which does not suit faces that lie far apart.
        let cost = horner::cost(numbers.cost, &Term::of(1, pool));
        if has_many_numbers || cost.check_for_planning().is_ok() {
            return Ok(horner::plan(numbers, Term::of(1, pool)));
        }
    }
    if has_many_numbers {
        let limit = grouped(MAX_SEPARATE_NUMBERS);
        return Err(Error::limit(format!(
            "{limit} different numbers of dice that are kept or explode"
        )));
    }

    by_number(numbers, count, window, |dice| {
        super::plan(&Expression::Pool(pool.with_count(dice)), window)
    })
}

/// With a plan of its own for each number of dice.
pub(in crate::distribution) fn by_number(
    numbers: Plan,
    count: Span,
    window: Span,
    plan_of: impl Fn(u64) -> Result<Option<Plan>>,
) -> Result<Plan> {
    let mut plans = BTreeMap::new();
    for dice in count.low as u64..=count.high as u64 {
        plans.extend(plan_of(dice)?.map(|plan| (dice as i64, plan.listed())));
    }
    // The totals are powers of one number, so the largest is a multiple of them all.
    let bits = plans.values().map(|it| it.cost.bits).fold(0.0, f64::max) + numbers.cost.bits;
    let cost = cost_of_mixture(plans.values().chain([&numbers]), bits, window);
    Ok(Plan::new(cost, move |progress| {
        let numbers = numbers.counts(progress)?.into_entries().into_iter();
        let choices = numbers.filter_map(|(dice, weight)| Some((weight, plans.remove(&dice)?)));
        mixture(choices.collect(), progress)
    }))
}
