//! The exact mean and variance.
//!
//! Both add up over independent terms, so no table is needed but for kept dice.

use num_bigint::{BigInt, BigUint};

use super::{Table, Term};
use crate::dice::Die;
use crate::number::{Amount, Decimal, Fraction, product};

#[derive(Clone, Debug)]
pub(crate) struct Moments {
    pub mean: Fraction,
    pub variance: Fraction,
    /// Otherwise only [`TRUE_DIGITS`] of each are known.
    pub are_exact: bool,
    /// Whether they are of a value that need not be whole.
    have_parts: bool,
}

pub(crate) const TRUE_DIGITS: u32 = 15;

impl Moments {
    pub(super) fn new(mean: Fraction, variance: Fraction) -> Self {
        Self {
            mean,
            variance,
            are_exact: true,
            have_parts: false,
        }
    }

    pub(super) fn to_some_digits(mean: Fraction, variance: Fraction) -> Self {
        Self {
            are_exact: false,
            ..Self::new(mean, variance)
        }
    }

    /// For writing a mean alone.
    pub fn of_mean(mean: Fraction, are_exact: bool) -> Self {
        Self {
            are_exact,
            ..Self::new(mean, Fraction::whole(0))
        }
    }

    pub(super) fn constant(number: i64) -> Self {
        Self::new(Fraction::whole(number), Fraction::whole(0))
    }

    pub(super) fn from_mean_square(mean: Fraction, mean_square: Fraction) -> Self {
        let variance = mean_square - mean.squared();
        Self::new(mean, variance)
    }

    pub(super) fn mean_square(&self) -> Fraction {
        self.variance.clone() + self.mean.squared()
    }

    /// From runs of `(first, last, weight of each)`.
    pub fn of_runs<'a>(runs: impl Iterator<Item = (i64, i64, &'a BigUint)>) -> Self {
        let mut total = BigInt::ZERO;
        let mut sum = BigInt::ZERO;
        let mut squares = BigInt::ZERO;

        for (first, last, weight) in runs {
            let weight = BigInt::from(weight.clone());
            total += &weight * (last - first + 1);
            sum += &weight * (sum_up_to(last) - sum_up_to(first - 1));
            squares += weight * (squares_up_to(last) - squares_up_to(first - 1));
        }

        Self::of_sums([total, sum, squares], Fraction::new)
    }

    /// Every prime factor of its total must be one of `base`, if there is one.
    pub(super) fn of_table(table: &Table, base: Option<&BigUint>) -> Self {
        Self::of_sums(Self::sums_of(table), |numerator, total| match base {
            Some(base) => Fraction::over_power(numerator, total, base),
            None => Fraction::new(numerator, total),
        })
    }

    /// Over all rolls: of 1, of the sum, and of its square.
    fn sums_of(table: &Table) -> [BigInt; 3] {
        let mut squares = BigUint::ZERO;
        let [mut gains, mut losses] = [BigUint::ZERO, BigUint::ZERO];

        for (sum, count) in table.all_rows() {
            let weighted = count * sum.unsigned_abs();
            *(if sum < 0 { &mut losses } else { &mut gains }) += &weighted;
            squares += weighted * sum.unsigned_abs();
        }
        [
            table.total().clone().into(),
            BigInt::from(gains) - BigInt::from(losses),
            squares.into(),
        ]
    }

    /// The variance is `squares/total - (sum/total)²`.
    fn of_sums(
        [total, sum, squares]: [BigInt; 3],
        fraction: impl Fn(BigInt, BigUint) -> Fraction,
    ) -> Self {
        let (total, size) = (total.magnitude(), sum.magnitude());
        let variance_numerator = product(squares.magnitude(), total) - product(size, size);
        let variance = fraction(variance_numerator.into(), product(total, total));
        Self::new(fraction(sum, total.clone()), variance)
    }

    pub(super) fn of_die(die: &Die) -> Self {
        let runs = die.runs().iter();
        Self::of_runs(runs.map(|run| (run.first, run.last, &run.weight)))
    }

    /// Of a term that adds all its dice.
    pub(super) fn of_added(term: &Term) -> Self {
        let dice = Self::constant(term.count as i64);
        Self::of_die(&term.die)
            .repeated(&dice)
            .scaled(term.multiplier)
    }

    /// Of the sum of such rolls, where their number is independent of them. This is Wald's rule.
    pub(super) fn repeated(&self, number: &Self) -> Self {
        let of_rolls = self.variance.clone() * number.mean.clone();
        let of_number = number.variance.clone() * self.mean.squared();
        Self::new(
            self.mean.clone() * number.mean.clone(),
            of_rolls + of_number,
        )
    }

    pub(super) fn scaled(self, multiplier: i64) -> Self {
        let multiplier = Fraction::whole(multiplier);
        let variance = self.variance * multiplier.squared();
        Self::new(self.mean * multiplier, variance)
    }

    /// From those of its units, of which `parts` make 1.
    pub(super) fn in_wholes(self, parts: i64) -> Self {
        if parts == 1 {
            return self;
        }
        let unit = Amount::new(1, parts).as_fraction();
        Self {
            variance: self.variance * unit.squared(),
            mean: self.mean * unit,
            have_parts: true,
            ..self
        }
    }

    /// Adds the moments of an independent term.
    pub(super) fn add(&mut self, other: Self) {
        self.mean = self.mean.clone() + other.mean;
        self.variance = self.variance.clone() + other.variance;
    }
}

/// As text. What is only known to some digits is never shown as exact.
impl Moments {
    /// A fraction in lowest terms, or else every digit that is known.
    pub fn in_full(&self, number: &Fraction) -> String {
        match self.are_exact {
            true => number.to_string(),
            false => number.with_digits(TRUE_DIGITS as usize),
        }
    }

    /// `= 161/36 ≈ 4.472`, without the fraction if that has more than `longest` characters.
    pub fn equated(&self, number: &Fraction, longest: usize) -> String {
        let decimal = self.marked(number.decimal());
        let is_short = self.are_exact && number.denominator().bits() / 4 <= longest as u64;
        let fraction = is_short
            .then(|| number.to_string())
            .filter(|it| it.len() <= longest);
        let sign = if decimal.is_exact { '=' } else { '≈' };
        match fraction.filter(|it| *it != decimal.text) {
            Some(fraction) => format!("= {fraction} {sign} {}", decimal.text),
            None => format!("{sign} {}", decimal.text),
        }
    }

    pub fn mean_as_decimal(&self) -> Decimal {
        self.marked(self.mean.decimal())
    }

    /// As a fraction where that is short, unless the values have decimals themselves.
    pub fn mean_in_brief(&self) -> Decimal {
        match self.are_exact && !self.have_parts {
            true => self.mean.in_brief(),
            false => self.mean_as_decimal(),
        }
    }

    pub fn sd(&self) -> Decimal {
        self.marked(self.variance.root_decimal())
    }

    fn marked(&self, mut number: Decimal) -> Decimal {
        number.is_exact &= self.are_exact;
        number
    }
}

/// `1 + 2 + … + n`. A difference of two of these is right for negative `n` too.
fn sum_up_to(n: i64) -> BigInt {
    BigInt::from(n) * (n + 1) / 2
}

/// `1² + 2² + … + n²`, likewise.
fn squares_up_to(n: i64) -> BigInt {
    BigInt::from(n) * (n + 1) * (2 * n + 1) / 6
}
