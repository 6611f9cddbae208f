//! An exact probability.

use std::fmt;

use num_bigint::BigUint;

use super::{Fraction, ratio_to_f64};

/// A count of rolls out of a total. It prints as a fraction in lowest terms.
///
/// ```
/// let chance = "3d6 = 10".parse::<dicesum::Question>()?.probability()?;
/// assert_eq!((chance.count(), chance.total()), (&27u32.into(), &216u32.into()));
/// assert_eq!(chance.to_string(), "1/8");
/// assert_eq!(chance.to_f64(), 0.125);
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Probability {
    count: BigUint,
    total: BigUint,
    /// A short number with every prime factor of the total, if one is known.
    base: Option<BigUint>,
}

impl Probability {
    pub(crate) fn new(count: BigUint, total: BigUint) -> Self {
        Self {
            count,
            total,
            base: None,
        }
    }

    /// The total must divide a power of any `base`. It is then far quicker to reduce.
    pub(crate) fn with_base(self, base: Option<BigUint>) -> Self {
        Self { base, ..self }
    }

    /// The rolls that answer yes. For weighted or rerolled dice, their weight.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// All the rolls.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// An approximation, which is 0 for probabilities below about 5e-324.
    pub fn to_f64(&self) -> f64 {
        ratio_to_f64(&self.count, &self.total)
    }

    pub(crate) fn reduced(&self) -> Fraction {
        let (count, total) = (self.count.clone(), self.total.clone());
        match &self.base {
            Some(base) => Fraction::over_power(count, total, base),
            None => Fraction::new(count, total),
        }
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reduced().fmt(f)
    }
}
