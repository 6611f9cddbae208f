//! One number, ready to show.

use std::fmt;

use num_bigint::BigUint;

use crate::number::digits::Percentage;
use crate::number::{Chance, Count, Decimal};
use crate::text::grouped;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Exact(String),
    Rounded(String),
    /// Rounding would mislead, as 100% does for what is not certain.
    MoreThan(String),
    /// And as 0 does for what is possible.
    LessThan(String),
    Hidden,
}

/// Each of these takes an answer as the mask has left it.
impl Figure {
    /// A percentage.
    pub(super) fn chance(chance: Option<impl Into<Chance>>) -> Self {
        chance.map_or(Self::Hidden, |it| it.into().always_percentage().into())
    }

    /// In full if it fits `width`, and else like `1.05e776`.
    pub(super) fn count(count: Option<impl Into<Count>>, width: usize) -> Self {
        let Some(count) = count.map(Into::into) else {
            return Self::Hidden;
        };
        match count.in_full(width) {
            Some(digits) => Self::Exact(digits),
            None => Self::Rounded(count.abbreviated(width)),
        }
    }

    /// The same, with commas between thousands.
    pub(super) fn readable(count: Option<impl Into<Count>>, most_digits: usize) -> Self {
        match Self::count(count, most_digits) {
            Self::Exact(digits) => Self::Exact(grouped(digits)),
            other => other,
        }
    }

    pub(super) fn decimal(decimal: Option<&Decimal>) -> Self {
        match decimal {
            Some(decimal) if decimal.is_exact => Self::Exact(decimal.text.clone()),
            Some(decimal) => Self::Rounded(decimal.text.clone()),
            None => Self::Hidden,
        }
    }

    pub(super) fn exact(text: Option<String>) -> Self {
        text.map_or(Self::Hidden, Self::Exact)
    }

    pub(super) fn rounded(text: Option<String>) -> Self {
        text.map_or(Self::Hidden, Self::Rounded)
    }
}

impl Figure {
    pub const HIDDEN: &'static str = "?";

    /// `count` out of `total`, as a percentage.
    pub fn share(count: &BigUint, total: &BigUint) -> Self {
        // Every roll so far may have been set aside.
        if total.bits() == 0 {
            return Self::Exact("-".into());
        }
        Percentage::always(count, total).into()
    }

    pub fn is_hidden(&self) -> bool {
        *self == Self::Hidden
    }

    /// Behind the sign that fits it: `= 12.50%`, `≈ 11.57%`, `> 99.99%` or `= ?`.
    pub fn with_sign(&self) -> String {
        match self {
            Self::Exact(_) | Self::Hidden => format!("= {self}"),
            Self::Rounded(text) => format!("≈ {text}"),
            Self::MoreThan(text) => format!("> {text}"),
            Self::LessThan(text) => format!("< {text}"),
        }
    }
}

impl From<Percentage> for Figure {
    fn from(percentage: Percentage) -> Self {
        match percentage {
            Percentage::Exact(text) => Self::Exact(text),
            Percentage::Rounded(text) | Percentage::Tiny(text) => Self::Rounded(text),
            Percentage::MoreThan(text) => Self::MoreThan(text),
            Percentage::LessThan(text) | Percentage::TinierThan(text) => Self::LessThan(text),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(text) | Self::Rounded(text) => f.write_str(text),
            Self::MoreThan(text) => write!(f, ">{text}"),
            Self::LessThan(text) => write!(f, "<{text}"),
            Self::Hidden => f.write_str(Self::HIDDEN),
        }
    }
}
