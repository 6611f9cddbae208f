//! The table of compound dice. An endless one stops where less than one in a billion is left.

use std::time::Instant;

use num_bigint::BigUint;

use super::closed_form::{has_closed_form, moments_of};
use super::{Recipe, Subject, far_span};
use crate::dice::{Dice, Faces, Formula, Part, Pool, Span};
use crate::distribution::counts::Counts;
use crate::distribution::limits::{
    WithinLimits, check_cost, check_reach, refusal, sum_limit, table_cost,
};
use crate::distribution::moments::TRUE_DIGITS;
use crate::distribution::plan::RouteCost;
use crate::distribution::{Distribution, End, Moments, Table};
use crate::error::Result;
use crate::number::Fraction;
use crate::progress::Progress;

const ONE_IN: u32 = 1_000_000_000;
pub(in crate::distribution) const REST_OF_A_TABLE: f64 = 1.0 / ONE_IN as f64;

/// What is left out at each try for a mean and a variance that have no closed form.
const RESTS_FOR_DIGITS: [f64; 4] = [1e-24, 1e-32, 1e-48, 1e-80];

pub(in crate::distribution) fn cost_of_formula_table(dice: &Dice) -> WithinLimits<RouteCost> {
    let subject = Subject::planned(dice, dice.series())?;
    let formula = tabled(dice, subject.formula)?;

    let mut cost = if formula.span().is_endless() {
        let rest = if has_closed_form(&formula) {
            REST_OF_A_TABLE
        } else {
            RESTS_FOR_DIGITS[0]
        };
        let mut cost = leaving(rest, &formula)?.cost;
        // The counts are made once to find the table's end, and again to fit it.
        cost.seconds *= 2.0;
        cost
    } else {
        Recipe::of(&formula, Span::ALL)?.cost
    };
    cost.seconds += subject.seconds;
    check_cost(cost)?;
    Ok(cost)
}

/// With any arithmetic that the words do to the subject.
fn tabled(dice: &Dice, subject: Formula) -> WithinLimits<Formula> {
    let formula = match dice.asked_value() {
        Some(asked) => asked.value.as_formula(&subject).ok_or_else(sum_limit)?,
        None => subject,
    };
    check_reach(&formula, &Formula::span)?;
    Ok(formula)
}

impl Dice {
    /// A formula with the chances of their table. That of any other value is one die with its
    /// counts.
    pub(in crate::distribution) fn as_formula(&self, progress: &Progress) -> Result<Formula> {
        if self.is_compound() || self.asked_value().is_none() {
            let subject = Subject::exact(self, self.series(), progress)?;
            return tabled(self, subject).map_err(refusal);
        }
        let faces = Faces::weighing(Distribution::compute(self, progress)?.counts());
        Ok(Formula::of(Part::Pool(Pool::plain(1, faces))))
    }
}

/// For a window that leaves less than `rest` at its edge.
fn leaving(rest: f64, formula: &Formula) -> WithinLimits<Recipe> {
    Recipe::of(formula, far_span(formula, rest).plus(Span::of(-1, 1)))
}

impl Distribution {
    pub(in crate::distribution) fn of_compound(dice: &Dice, progress: &Progress) -> Result<Self> {
        let start = Instant::now();
        table_cost(dice)?;
        let formula = dice.as_formula(progress)?;

        let span = formula.span();
        let rest = match (span.low.is_infinite(), span.high.is_infinite()) {
            (true, _) => Some(End::Low),
            (_, true) => Some(End::High),
            _ => None,
        };
        let counts_in = |window| {
            Recipe::of(&formula, window)
                .map_err(refusal)?
                .counts(progress)
        };

        let (counts, moments) = match rest {
            Some(end) => {
                let (more_than_enough, moments) = far_counts_and_moments(&formula, progress)?;
                (counts_in(window_of_table(&more_than_enough, end))?, moments)
            }
            None => {
                let counts = counts_in(Span::ALL)?;
                let moments = Moments::of_counts(&counts);
                (counts, moments)
            }
        };

        Ok(Self {
            moments,
            cells: counts.entries().len() as u64,
            recurrence: None,
            table: Table::from_counts(counts)?.with_rest(rest),
            time: start.elapsed(),
        })
    }
}

/// It ends at the first possible sum from which less than one in a billion is left.
fn window_of_table(counts: &Counts, end: End) -> Span {
    let mut from_far_end: Vec<&(i64, BigUint)> = counts.entries().iter().collect();
    if end == End::High {
        from_far_end.reverse();
    }

    let total = counts.total();
    let (mut edge, _) = *from_far_end[0];
    let mut left = BigUint::ZERO;
    for (sum, count) in from_far_end {
        left += count;
        if &left * ONE_IN >= total {
            break;
        }
        edge = *sum;
    }

    match end {
        End::Low => Span::new(edge as f64, f64::INFINITY),
        End::High => Span::new(f64::NEG_INFINITY, edge as f64),
    }
}

fn far_counts_and_moments(formula: &Formula, progress: &Progress) -> Result<(Counts, Moments)> {
    let counts_leaving = |rest| leaving(rest, formula).map_err(refusal)?.counts(progress);
    if has_closed_form(formula) {
        return Ok((
            counts_leaving(REST_OF_A_TABLE)?,
            moments_of(formula, progress)?,
        ));
    }

    let mut rest = RESTS_FOR_DIGITS[0];
    let mut counts = counts_leaving(rest)?;
    for smaller_rest in &RESTS_FOR_DIGITS[1..] {
        if let Some(moments) = sure_digits(&counts, true_bits(formula, rest)) {
            return Ok((counts, moments));
        }
        rest = *smaller_rest;
        counts = counts_leaving(rest)?;
    }

    let bits = true_bits(formula, rest);
    let Moments { mean, variance, .. } = Moments::of_counts(&counts);
    Ok((
        counts,
        Moments::to_some_digits(settled(mean, bits), settled(variance, bits)),
    ))
}

/// From counts whose moments are right to so many binary places.
fn sure_digits(counts: &Counts, bits: u64) -> Option<Moments> {
    let Moments { mean, variance, .. } = Moments::of_counts(counts);
    let [mean, variance] = [mean, variance].map(|it| it.rounded_for_sure(TRUE_DIGITS, bits));
    Some(Moments::to_some_digits(mean?, variance?))
}

/// The mean and the variance of a window that leaves `rest` are right to so many binary places.
///
/// Of what is left, all but a thousandth lies within `reach`, and each further thousandth adds less
/// than half of what the one before did. `docs/methods.md` has the rest of the argument.
fn true_bits(formula: &Formula, rest: f64) -> u64 {
    let reach = far_span(formula, rest / 1000.0).reach() + 1.0;
    -(16.0 * reach * reach * rest).log2() as u64
}

/// For the last try. A number that is too near 0 for its digits to be known is 0 to 15 decimals.
/// Any other that is not sure lies just between two roundings, and either of them is true.
fn settled(number: Fraction, bits: u64) -> Fraction {
    const BITS_OF_THE_DIGITS: u64 = 64;

    let is_tiny = (number.magnitude() << bits) <= (number.denominator() << BITS_OF_THE_DIGITS);
    if is_tiny { Fraction::whole(0) } else { number }
}
