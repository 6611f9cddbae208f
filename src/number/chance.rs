//! Counts and probabilities that are exact, or else lie within bounds. Either way, only true digits
//! of them are ever written.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::digits::{self, MACHINE_DIGITS, Percentage};
use super::{Bounds, Probability};
use crate::text::grouped;

#[derive(Clone, Debug)]
pub(crate) enum Count {
    Exact(BigUint),
    Bounded(Bounds),
}

#[derive(Clone, Debug)]
pub(crate) enum Chance {
    Exact(Probability),
    /// Never that of something impossible or certain.
    Bounded(Bounds),
}

impl From<&BigUint> for Count {
    fn from(count: &BigUint) -> Self {
        Self::Exact(count.clone())
    }
}

impl From<Probability> for Chance {
    fn from(chance: Probability) -> Self {
        Self::Exact(chance)
    }
}

impl Count {
    pub fn within(bounds: Bounds) -> Self {
        match bounds.only_whole_number() {
            Some(count) => Self::Exact(count),
            None => Self::Bounded(bounds),
        }
    }

    pub fn exact(&self) -> Option<&BigUint> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Bounded(_) => None,
        }
    }

    /// It has no more than this many.
    pub fn bits(&self) -> u64 {
        match self {
            Self::Exact(count) => count.bits(),
            Self::Bounded(bounds) => bounds.bits().max(0) as u64,
        }
    }

    /// All the digits, if they are known and there are at most `width`.
    pub fn in_full(&self, width: usize) -> Option<String> {
        digits::in_full(self.exact()?, width)
    }

    /// In full if it fits `width`, else like `1.05e776`.
    pub fn abbreviated(&self, width: usize) -> String {
        match self {
            Self::Exact(count) => digits::abbreviated(count, width),
            Self::Bounded(bounds) => bounds.scientific(digits::SHORT_DIGITS),
        }
    }

    /// The same, with commas between thousands; `width` counts digits alone.
    pub fn readable(&self, width: usize) -> String {
        self.in_full(width)
            .map_or_else(|| self.abbreviated(0), grouped)
    }
}

impl Chance {
    pub fn of_fraction(count: u32, total: u32) -> Self {
        Self::Exact(Probability::new(count.into(), total.into()))
    }

    pub fn exact(&self) -> Option<&Probability> {
        match self {
            Self::Exact(chance) => Some(chance),
            Self::Bounded(_) => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.exact().is_some_and(|chance| chance.count().is_zero())
    }

    /// Whether so many significant digits of it are known, or more.
    pub fn has_digits(&self, least: usize) -> bool {
        match self {
            Self::Exact(_) => true,
            Self::Bounded(bounds) => bounds
                .sure_digits(MACHINE_DIGITS)
                .is_some_and(|sure| sure.digits.len() >= least),
        }
    }

    /// For CSV and JSON: up to `places` decimals if given, else up to 15 significant digits. `None`
    /// if no digit is known.
    pub fn machine(&self, places: Option<usize>) -> Option<String> {
        match (self, places) {
            (Self::Exact(it), _) => Some(digits::machine(it.count(), it.total(), places)),
            (Self::Bounded(bounds), Some(places)) => bounds.fixed(places),
            (Self::Bounded(bounds), None) => Some(bounds.sure_digits(MACHINE_DIGITS)?.general()),
        }
    }

    /// For drawing and judging, never for printing.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(chance) => chance.to_f64(),
            Self::Bounded(bounds) => bounds.to_f64(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Exact(it) => Bounds::around(it.count()).over(&Bounds::around(it.total())),
            Self::Bounded(bounds) => bounds.clone(),
        }
    }

    /// A tiny one is a plain probability, with no percent sign.
    pub fn percentage(&self) -> Percentage {
        match self {
            Self::Exact(it) => Percentage::of(it.count(), it.total()),
            Self::Bounded(bounds) => bounds.percentage(),
        }
    }

    /// A tiny one is a percentage too, so that it can stand in a column of others.
    pub fn always_percentage(&self) -> Percentage {
        match self {
            Self::Exact(it) => Percentage::always(it.count(), it.total()),
            Self::Bounded(bounds) => bounds.always_percentage(),
        }
    }

    /// Of `factor` times the chance, such as the rolls that are expected: `places` decimals, except
    /// that what is not 0 never reads as 0.
    pub fn fixed_times(&self, factor: u64, places: usize) -> String {
        match self {
            Self::Exact(it) => digits::fixed_above_zero(&(it.count() * factor), it.total(), places),
            Self::Bounded(_) if factor == 0 => {
                digits::fixed(&BigUint::ZERO, &BigUint::one(), places)
            }
            Self::Bounded(bounds) => bounds
                .times(&Bounds::around(&factor.into()))
                .fixed_above_zero(places),
        }
    }

    /// Of `factor` times the chance: up to so many significant digits.
    pub fn general_times(&self, factor: u64, digit_count: usize) -> String {
        match self {
            Self::Exact(it) => digits::general(&(it.count() * factor), it.total(), digit_count),
            Self::Bounded(_) if factor == 0 => "0".into(),
            Self::Bounded(bounds) => bounds
                .times(&Bounds::around(&factor.into()))
                .general(digit_count),
        }
    }
}
