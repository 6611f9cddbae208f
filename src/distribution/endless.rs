//! The table of endless dice, which stops where less than one in a billion is left.

use num_bigint::BigUint;

use super::closed_form::{moments_of, parts_to_count};
use super::cost::Cost;
use super::counts::Counts;
use super::moments::TRUE_DIGITS;
use super::variable::Variable;
use super::{Chain, End, Moments, Table};
use crate::dice::{Expression, Linear, Span};
use crate::error::Result;
use crate::number::Fraction;
use crate::progress::Progress;

const ONE_IN: u32 = 1_000_000_000;
pub(super) const REST_OF_A_TABLE: f64 = 1.0 / ONE_IN as f64;

/// What is left out at each try for a mean and a variance that have no closed form.
const RESTS_FOR_DIGITS: [f64; 4] = [1e-24, 1e-32, 1e-48, 1e-80];

pub(super) enum ClosedForm<'a> {
    /// Their sum has the same moments.
    Dice(Expression),
    /// So many times the wait, and a constant.
    Wait(&'a Chain, i64, i64),
}

impl ClosedForm<'_> {
    pub fn admit(&self) -> Result<()> {
        match self {
            Self::Dice(sum) => {
                let mut parts = parts_to_count(sum).into_iter().flatten();
                parts.try_for_each(|part| Variable::sum_of(part.clone()).plan().map(drop))
            }
            Self::Wait(chain, ..) => chain.cost_of_moments()?.admit(),
        }
    }

    pub fn moments(&self, progress: &Progress) -> Result<Moments> {
        match self {
            Self::Dice(sum) => moments_of(sum, progress),
            Self::Wait(chain, multiplier, constant) => {
                let mut moments = chain.moments(progress)?.scaled(*multiplier);
                moments.add(Moments::constant(*constant));
                Ok(moments)
            }
        }
    }
}

impl Variable {
    /// `None` if its moments need a table of the whole.
    pub fn closed_form(&self) -> Option<ClosedForm<'_>> {
        let Some(chain) = &self.chain else {
            let dice = self.as_dice().filter(|dice| parts_to_count(dice).is_some());
            return dice.map(ClosedForm::Dice);
        };
        let Linear { constant, parts } = self.value.linear();
        let is_plain = self.condition.is_none() && !chain.is_race;
        let is_plain = is_plain && parts.iter().all(|it| *it.1 == Expression::Sum);
        is_plain.then(|| ClosedForm::Wait(chain, parts.iter().map(|it| it.0).sum(), constant))
    }

    pub fn cost_of_endless_table(&self) -> Result<Cost> {
        let rest = self
            .closed_form()
            .map_or(RESTS_FOR_DIGITS[0], |_| REST_OF_A_TABLE);
        let mut cost = self.within(self.far_window(rest)).plan()?.cost;
        // The counts are made once to find the table's end, and again to fit it.
        cost.seconds *= 2.0;
        if let Some(ClosedForm::Wait(chain, ..)) = self.closed_form() {
            cost.seconds += chain.cost_of_moments()?.seconds;
        }
        Ok(cost)
    }

    /// The value lies at its edge, or beyond, with a chance below `rest`.
    fn far_window(&self, rest: f64) -> Span {
        self.far_span(rest).plus(Span::of(-1, 1))
    }

    /// With an end, if it has none, that lies beyond the end of its table.
    pub fn cut_off(&self) -> Self {
        self.within(self.far_window(REST_OF_A_TABLE))
    }

    pub fn endless_table(&self, progress: &Progress) -> Result<(Table, Moments)> {
        // A rare condition leaves more far out than there was.
        let share = self.chance_of_condition(progress)?;
        let counts_leaving =
            |rest: f64| self.within(self.far_window(rest * share)).counts(progress);
        let (counts, moments) = match self.closed_form() {
            Some(form) => (counts_leaving(REST_OF_A_TABLE)?, form.moments(progress)?),
            None => {
                let bits = |rest: f64| true_bits(self.far_span(rest * share / 1000.0), rest);
                counts_and_digits(counts_leaving, bits)?
            }
        };

        // A condition can give the value an end after all.
        let edge = self.far_window(REST_OF_A_TABLE * share);
        let end = if self.span().low.is_infinite() {
            End::Low
        } else {
            End::High
        };
        let (low, high) = match end {
            End::Low => (i64::MIN, edge.low as i64),
            End::High => (edge.high as i64, i64::MAX),
        };
        if counts.between(low, high).is_empty() {
            let table = Table::from_counts(counts)?;
            let moments = Moments::of_table(&table, None);
            return Ok((table, moments));
        }
        let counts = self
            .within(window_of_table(&counts, end))
            .counts(progress)?;
        Ok((Table::from_counts(counts)?.with_rest(Some(end)), moments))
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

/// Goes further out until the moments have their digits.
fn counts_and_digits(
    counts_leaving: impl Fn(f64) -> Result<Counts>,
    true_bits: impl Fn(f64) -> u64,
) -> Result<(Counts, Moments)> {
    let mut rests = RESTS_FOR_DIGITS.into_iter().peekable();
    loop {
        let rest = rests.next().unwrap_or_default();
        let (counts, bits) = (counts_leaving(rest)?, true_bits(rest));
        let Moments { mean, variance, .. } =
            Moments::of_table(&Table::from_counts(counts.clone())?, None);
        let digits = match [&mean, &variance].map(|it| it.rounded_for_sure(TRUE_DIGITS, bits)) {
            [Some(mean), Some(variance)] => [mean, variance],
            _ if rests.peek().is_some() => continue,
            _ => [settled(mean, bits), settled(variance, bits)],
        };
        let [mean, variance] = digits;
        return Ok((counts, Moments::to_some_digits(mean, variance)));
    }
}

/// The mean and the variance of a window that leaves `rest` are right to so many binary places.
///
/// Of what is left, all but a thousandth lies within `reach`, and each further thousandth adds less
/// than half of what the one before did. `docs/methods.md` has the rest of the argument.
fn true_bits(all_but_a_thousandth: Span, rest: f64) -> u64 {
    let reach = all_but_a_thousandth.reach() + 1.0;
    -(16.0 * reach * reach * rest).log2() as u64
}

/// For the last try. A number that is too near 0 for its digits to be known is 0 to 15 decimals.
/// Any other that is not sure lies just between two roundings, and either of them is true.
fn settled(number: Fraction, bits: u64) -> Fraction {
    const BITS_OF_THE_DIGITS: u64 = 64;

    let is_tiny = (number.magnitude() << bits) <= (number.denominator() << BITS_OF_THE_DIGITS);
    if is_tiny { Fraction::whole(0) } else { number }
}
