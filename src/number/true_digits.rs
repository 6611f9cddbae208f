//! The digits of a number within bounds. Where the two bounds round differently there are fewer
//! digits, and where they share none there is only `<` and a number that it is less than.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Bounds;
use super::digits::{MACHINE_DIGITS, Percentage, SHORT_DIGITS, with_point};
use super::leading::{LOGARITHM_MARGIN, SignificantDigits, power_of_ten};

const PERCENT_PLACES: usize = 2;

/// Below this, as for exact figures, a plain probability takes the place of a percentage.
const LEAST_PERCENTAGE: f64 = 0.00005;

/// With very many dice every sum is rarer than this, and two decimals would show one digit at most.
pub(crate) const LEAST_WITH_TWO_DIGITS: f64 = 0.001;

/// Each of these needs an upper bound above zero.
impl Bounds {
    /// Exactly so many digits, if the bounds settle them.
    fn significant(&self, digit_count: usize) -> Option<SignificantDigits> {
        // Start from an exponent that cannot be too high for the upper bound.
        let mut exponent = (self.log10() - LOGARITHM_MARGIN).floor() as i64;
        loop {
            let scale = digit_count as i64 - 1 - exponent;
            let digits = self.times_power_of_ten(scale).rounded()?.to_string();
            match digits.len().cmp(&digit_count) {
                Ordering::Greater => exponent += 1,
                Ordering::Equal => return Some(SignificantDigits { digits, exponent }),
                Ordering::Less => return None,
            }
        }
    }

    /// As many digits as are sure, up to `most`.
    pub(super) fn sure_digits(&self, most: usize) -> Option<SignificantDigits> {
        (1..=most).rev().find_map(|count| self.significant(count))
    }

    /// A power of ten that the number is less than.
    fn ceiling(&self) -> String {
        format!("1e{}", (self.log10() + LOGARITHM_MARGIN).floor() + 1.0)
    }

    /// Up to `most` digits, like `1.05e776`.
    pub(crate) fn scientific(&self, most: usize) -> String {
        match self.sure_digits(most) {
            Some(digits) => digits.scientific(),
            None => format!("<{}", self.ceiling()),
        }
    }

    /// Up to `most` digits, with an exponent only when very small or large. Zeros at the end are
    /// kept, since they show how much is known.
    pub(crate) fn general(&self, most: usize) -> String {
        match self.sure_digits(most) {
            Some(digits) => digits.general(),
            None => format!("<{}", self.ceiling()),
        }
    }

    /// As many decimals as are sure, up to `places`.
    pub(super) fn fixed(&self, places: usize) -> Option<String> {
        let (units, places) = self.sure_decimals(places)?;
        Some(with_point(&units, places))
    }

    /// Up to `places` decimals, and never 0: `<0.1`.
    pub(super) fn fixed_above_zero(&self, places: usize) -> String {
        match self.sure_decimals(places) {
            Some((units, places)) if units.is_zero() => {
                format!("<{}", with_point(&BigUint::one(), places))
            }
            Some((units, places)) => with_point(&units, places),
            None => self.general(SHORT_DIGITS),
        }
    }

    /// How many units of the last of so many decimal places it rounds to.
    fn in_units_of(&self, places: usize) -> Option<BigUint> {
        self.times_power_of_ten(places as i64).rounded()
    }

    /// The same for as many places as are sure, with how many those are.
    fn sure_decimals(&self, most_places: usize) -> Option<(BigUint, usize)> {
        let with_places = |places| Some((self.in_units_of(places)?, places));
        let leading_zeros = (-self.log10()).max(0.0) as usize;
        let most_places = most_places.min(leading_zeros + MACHINE_DIGITS);
        (0..=most_places).rev().find_map(with_places)
    }

    pub(super) fn percentage(&self) -> Percentage {
        match self.always_percentage() {
            Percentage::Rounded(_) if self.to_f64() < LEAST_PERCENTAGE => {
                Percentage::Tiny(self.scientific(SHORT_DIGITS))
            }
            Percentage::LessThan(_) => Percentage::TinierThan(self.ceiling()),
            percentage => percentage,
        }
    }

    pub(super) fn always_percentage(&self) -> Percentage {
        if self.to_f64() >= LEAST_WITH_TWO_DIGITS
            && let Some(percentage) = self.plain_percentage()
        {
            return percentage;
        }

        let hundredfold = self.times_power_of_ten(2);
        match hundredfold.sure_digits(SHORT_DIGITS) {
            Some(it) if it.exponent >= -3 => Percentage::Rounded(it.general() + "%"),
            Some(it) => Percentage::Rounded(it.scientific() + "%"),
            None => Percentage::LessThan(hundredfold.ceiling() + "%"),
        }
    }

    /// `None` if it would read as 0.
    fn plain_percentage(&self) -> Option<Percentage> {
        let (units, places) = self.times_power_of_ten(2).sure_decimals(PERCENT_PLACES)?;
        if units == power_of_ten(places as u32 + 2) {
            return Some(Percentage::MoreThan(
                with_point(&(units - 1u32), places) + "%",
            ));
        }
        (!units.is_zero()).then(|| Percentage::Rounded(with_point(&units, places) + "%"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(low: f64, high: f64) -> String {
        Bounds::between(low, high).always_percentage().to_string()
    }

    #[test]
    fn only_digits_that_both_bounds_round_to_are_written() {
        let general = |low, high| Bounds::between(low, high).general(6);
        assert_eq!(general(0.1234001, 0.1234002), "0.123400");
        assert_eq!(general(0.12340449, 0.12340451), "0.12340");
        assert_eq!(general(0.99999999e-9, 1.00000001e-9), "1.00000e-9");
        assert_eq!(general(0.0, 3e-9), "<1e-8");
    }

    #[test]
    fn a_percentage_loses_a_decimal_where_its_bounds_straddle_a_rounding() {
        assert_eq!(percent(0.123401, 0.123402), "12.34%");
        assert_eq!(percent(0.123449, 0.123451), "12.3%");
        assert_eq!(percent(2.141e-5, 2.142e-5), "0.00214%");
        assert_eq!(percent(4.9999e-5, 5.0001e-5), "0.00500%");
    }

    #[test]
    fn a_percentage_within_bounds_is_never_0_or_100() {
        assert_eq!(percent(0.999999, 1.000001), ">99.99%");
        assert_eq!(percent(0.999949, 0.999951), ">99.9%");
        assert_eq!(percent(0.0, 2e-20), "<1e-17%");
    }
}
