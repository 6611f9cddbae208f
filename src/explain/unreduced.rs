//! A fraction as it was counted: 2/4 stays 2/4, so that a pupil can see where it came from.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed};

use crate::number::digits::{general, in_full};
use crate::number::{Fraction, Probability, power};

/// Anything longer is rounded for people.
const MOST_DIGITS: usize = 10;
const MOST_PLACES: u32 = 6;
const ROUNDED_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unreduced {
    pub part: BigInt,
    pub whole: BigUint,
    /// Whether it was typed so, as 0.3 or 30% is.
    pub is_decimal: bool,
}

impl Unreduced {
    pub fn new(part: impl Into<BigInt>, whole: impl Into<BigUint>) -> Self {
        Self {
            part: part.into(),
            whole: whole.into(),
            is_decimal: false,
        }
    }

    pub fn decimal_if(self, is_decimal: bool) -> Self {
        Self { is_decimal, ..self }
    }

    pub fn value(&self) -> Fraction {
        Fraction::new(self.part.clone(), self.whole.clone())
    }

    pub fn reduced(&self) -> Self {
        let (part, whole) = self.value().into_parts();
        Self {
            part,
            whole,
            ..*self
        }
    }

    pub fn compared_with(&self, other: &Self) -> Ordering {
        let crosswise = |one: &Self, other: &Self| &one.part * BigInt::from(other.whole.clone());
        crosswise(self, other).cmp(&crosswise(other, self))
    }

    pub fn power(&self, exponent: u64) -> Self {
        Self {
            part: self.part.pow(exponent as u32),
            whole: power(&self.whole, exponent),
            ..*self
        }
    }

    /// `None` if that would be too long to read.
    pub fn in_full(&self) -> Option<String> {
        let scaled = &self.part * 10u32.pow(MOST_PLACES);
        let is_short = |it: &Self| {
            [it.part.magnitude(), &it.whole]
                .iter()
                .all(|it| in_full(it, MOST_DIGITS).is_some())
        };
        match self {
            _ if self.is_decimal => scaled
                .magnitude()
                .is_multiple_of(&self.whole)
                .then(|| self.rounded_to(MOST_DIGITS + MOST_PLACES as usize)),
            _ if is_short(self) => Some(self.for_programs()),
            _ => Some(self.reduced())
                .filter(is_short)
                .map(|it| it.for_programs()),
        }
    }

    pub fn for_programs(&self) -> String {
        match self.whole.is_one() {
            true => self.part.to_string(),
            false => format!("{}/{}", self.part, self.whole),
        }
    }

    /// In full, or else rounded, but never so that the uncertain reads as 1.
    pub fn text(&self) -> String {
        let mut each = (ROUNDED_DIGITS..=2 * MOST_DIGITS)
            .step_by(2)
            .map(|it| self.rounded_to(it));
        let rounded = || each.find(|it| it != "1").unwrap_or("0.9999…".into());
        self.in_full().unwrap_or_else(rounded)
    }

    /// `5/11 ≈ 0.4545`.
    pub fn with_decimal(&self) -> String {
        let decimal = self.clone().decimal_if(true);
        let sign = if decimal.in_full().is_some() {
            '='
        } else {
            '≈'
        };
        match [self.text(), decimal.text()] {
            [own, decimal] if own == decimal => own,
            [own, decimal] => format!("{own} {sign} {decimal}"),
        }
    }

    fn rounded_to(&self, digits: usize) -> String {
        let sign = if self.part.is_negative() { "-" } else { "" };
        let size = general(self.part.magnitude(), &self.whole, digits);
        sign.to_owned() + &size.replace('e', " × 10^")
    }

    /// Its numerator over a multiple of its denominator.
    fn part_of(&self, whole: &BigUint) -> BigInt {
        &self.part * BigInt::from(whole / &self.whole)
    }

    /// Whole numbers go along with decimals.
    fn stays_decimal_with(&self, other: &Self) -> bool {
        let both = [self, other];
        both.iter().any(|it| it.is_decimal)
            && both.iter().all(|it| it.is_decimal || it.whole.is_one())
    }
}

impl From<Fraction> for Unreduced {
    fn from(fraction: Fraction) -> Self {
        let (part, whole) = fraction.into_parts();
        Self::new(part, whole)
    }
}

impl From<&Probability> for Unreduced {
    fn from(chance: &Probability) -> Self {
        Self::new(chance.count().clone(), chance.total().clone())
    }
}

impl Add for Unreduced {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let whole = Fraction::common_denominator([&self.whole, &other.whole]);
        Self::new(self.part_of(&whole) + other.part_of(&whole), whole)
            .decimal_if(self.stays_decimal_with(&other))
    }
}

impl Neg for Unreduced {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            part: -self.part,
            ..self
        }
    }
}

impl Mul for Unreduced {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let is_decimal = self.stays_decimal_with(&other);
        Self::new(self.part * other.part, self.whole * other.whole).decimal_if(is_decimal)
    }
}

impl Div for Unreduced {
    type Output = Self;

    /// By a number above 0. As on the board, 5/36 ÷ 11/36 is 5/11.
    fn div(self, other: Self) -> Self {
        let whole = Fraction::common_denominator([&self.whole, &other.whole]);
        let quotient = Self::new(self.part_of(&whole), other.part_of(&whole).into_parts().1);
        if self.is_decimal {
            quotient.reduced()
        } else {
            quotient
        }
    }
}
