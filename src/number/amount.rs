//! A small exact number that need not be whole: a prize of 1.50, an average of 10/3.

use std::fmt;

use num_integer::Integer;

use super::Fraction;
use super::digits::MACHINE_DIGITS;

/// `units / parts`. It is not kept in lowest terms, so that `1.50` keeps its last 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Amount {
    pub units: i64,
    /// How many units make 1.
    pub parts: i64,
}

impl Amount {
    pub fn new(units: i64, parts: i64) -> Self {
        Self { units, parts }
    }

    pub fn whole(units: i64) -> Self {
        Self::new(units, 1)
    }

    pub fn as_whole(self) -> Option<i64> {
        (self.units % self.parts == 0).then_some(self.units / self.parts)
    }

    pub fn as_fraction(self) -> Fraction {
        Fraction::new(self.units, self.parts.unsigned_abs().into())
    }

    pub fn to_f64(self) -> f64 {
        self.units as f64 / self.parts as f64
    }

    /// For JSON and CSV, which have no fractions.
    pub fn for_programs(self) -> String {
        match self.places() {
            Some(_) => self.to_string(),
            None => self.as_fraction().with_digits(MACHINE_DIGITS),
        }
    }

    /// The units, of which `parts` make 1, that some text stands for: `1.5`, `10/3` or `3.33`. It
    /// may be rounded if no decimal is exact, and it is clear which is meant.
    pub fn units_in(text: &str, parts: i64) -> Option<i64> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let (dividend, divisor) = text.split_once('/').unwrap_or((text, "1"));
        let units = number(dividend)? / number(divisor)? * parts as f64;
        let nearest = Self::new(units.round() as i64, parts);

        let places = text
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.trim().len());
        let half_a_place = 0.5 * parts as f64 / 10f64.powi(places as i32);
        let may_be_rounded = nearest.places().is_none() && half_a_place < 0.25;
        let slack = if may_be_rounded { half_a_place } else { 0.0 };
        ((units - units.round()).abs() <= slack + 1e-13 * units.abs()).then_some(nearest.units)
    }

    fn reduced(self) -> Self {
        let common = self.units.gcd(&self.parts);
        Self::new(self.units / common, self.parts / common)
    }

    /// How many decimals write it exactly, if any number of them does. Tenths and hundredths keep
    /// their zeros, as money does.
    fn places(self) -> Option<u32> {
        let is_decimal = 10i64.pow(self.parts.ilog10()) == self.parts;
        let parts = if is_decimal { self } else { self.reduced() }.parts;
        (0..=18).find(|places| 10i64.pow(*places) % parts == 0)
    }
}

/// `7`, `1.50`, `3.5` or `10/3`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(places) = self.places() else {
            let Self { units, parts } = self.reduced();
            return write!(f, "{units}/{parts}");
        };
        let scale = 10u128.pow(places);
        let size = u128::from(self.units.unsigned_abs()) * scale / self.parts as u128;
        let sign = if self.units < 0 { "-" } else { "" };
        write!(f, "{sign}{}", size / scale)?;
        match places as usize {
            0 => Ok(()),
            places => write!(f, ".{:0places$}", size % scale),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_a_decimal_where_that_is_exact() {
        for (units, parts, text) in [
            (7, 1, "7"),
            (150, 100, "1.50"),
            (-5, 100, "-0.05"),
            (7, 2, "3.5"),
            (8, 2, "4"),
            (10, 3, "10/3"),
            (-9, 6, "-1.5"),
        ] {
            let amount = Amount::new(units, parts);
            assert_eq!(amount.to_string(), text);
            assert_eq!(Amount::units_in(text, parts), Some(units));
            assert_eq!(Amount::units_in(&amount.for_programs(), parts), Some(units));
        }
    }

    #[test]
    fn only_what_has_no_exact_decimal_may_be_rounded() {
        assert_eq!(Amount::units_in("3.33", 3), Some(10));
        assert_eq!(Amount::units_in("3.4", 3), None);
        assert_eq!(Amount::units_in("3.49", 2), None);
    }
}
