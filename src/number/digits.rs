//! Counts and probabilities as text. Every digit comes from the integers, rounded half up.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Probability;
use super::leading::{power_of_ten, rounded, rounded_scaled, significant};
use crate::text::grouped;

/// As many digits as a double is sure to keep.
pub(crate) const MACHINE_DIGITS: usize = 15;

/// The digits that people are shown of a very large or very small number.
pub(super) const SHORT_DIGITS: usize = 3;

/// A count of this many digits is no longer than its abbreviation: `123456`, `1.23e5`.
const NEVER_ABBREVIATED: usize = 6;

/// A percentage with two decimals is a probability with four.
const PERCENT_SCALE: u32 = 4;

/// An integer read as having `places` decimals.
pub(crate) fn with_point(scaled: &BigUint, places: usize) -> String {
    let mut text = scaled.to_string();
    if places == 0 {
        return text;
    }

    // One digit must stand before the point.
    let missing_zeros = (places + 1).saturating_sub(text.len());
    text.insert_str(0, &"0".repeat(missing_zeros));
    text.insert(text.len() - places, '.');
    text
}

pub(crate) fn without_trailing_zeros(decimal: &str) -> &str {
    if !decimal.contains('.') {
        return decimal;
    }
    decimal.trim_end_matches('0').trim_end_matches('.')
}

/// Exactly `places` decimals.
pub(crate) fn fixed(numerator: &BigUint, denominator: &BigUint, places: usize) -> String {
    let scaled = numerator * power_of_ten(places as u32);
    with_point(&rounded(&scaled, denominator), places)
}

/// `1.05e776` for three digits. Zero is `0`.
pub(crate) fn scientific(numerator: &BigUint, denominator: &BigUint, digit_count: usize) -> String {
    significant(numerator, denominator, digit_count).map_or("0".into(), |it| it.scientific())
}

/// Significant digits less trailing zeros, in scientific notation when very small or large.
pub(crate) fn general(numerator: &BigUint, denominator: &BigUint, digit_count: usize) -> String {
    let Some(leading) = significant(numerator, denominator, digit_count) else {
        return "0".into();
    };

    let text = leading.general();
    match text.split_once('e') {
        Some((mantissa, exponent)) => format!("{}e{exponent}", without_trailing_zeros(mantissa)),
        None => without_trailing_zeros(&text).to_owned(),
    }
}

/// A number for CSV and JSON: `places` decimals if given, else 15 significant digits.
pub(crate) fn machine(numerator: &BigUint, denominator: &BigUint, places: Option<usize>) -> String {
    match places {
        Some(places) => fixed(numerator, denominator, places),
        None => general(numerator, denominator, MACHINE_DIGITS),
    }
}

/// A percentage to two decimals, except that the possible never reads as 0 nor the uncertain as
/// 100.
pub(crate) enum Percentage {
    Exact(String),
    Rounded(String),
    MoreThan(String),
    /// Only of a number within bounds that share no digit.
    LessThan(String),
    /// It would round to 0.00%, and so is a plain probability: `2.14e-5`.
    Tiny(String),
    /// The same, of which only a ceiling is known.
    TinierThan(String),
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(text) | Self::Rounded(text) | Self::Tiny(text) => f.write_str(text),
            Self::MoreThan(text) => write!(f, ">{text}"),
            Self::LessThan(text) | Self::TinierThan(text) => write!(f, "<{text}"),
        }
    }
}

impl Percentage {
    /// A tiny one is a percentage too, so that it can stand in a column of others.
    pub fn always(count: &BigUint, total: &BigUint) -> Self {
        match Self::of(count, total) {
            Self::Tiny(_) => {
                let hundredfold = count * 100u32;
                let is_written_out = &hundredfold * 1000u32 >= *total;
                let number = if is_written_out {
                    general(&hundredfold, total, SHORT_DIGITS)
                } else {
                    scientific(&hundredfold, total, SHORT_DIGITS)
                };
                Self::Rounded(number + "%")
            }
            other => other,
        }
    }

    /// For a sentence, in which an exponent would only puzzle: `11.57%`, `under 0.01%`.
    pub fn plain(&self) -> String {
        match self.is_tiny() {
            true => "under 0.01%".into(),
            false => self.to_string(),
        }
    }

    pub fn is_tiny(&self) -> bool {
        matches!(self, Self::Tiny(_) | Self::TinierThan(_))
    }

    /// Behind the sign that fits it: `= 12.50%`, `≈ 11.57%`, `> 99.99%`.
    pub fn signed(&self) -> String {
        match self {
            Self::Exact(text) => format!("= {text}"),
            Self::Rounded(text) | Self::Tiny(text) => format!("≈ {text}"),
            Self::MoreThan(text) => format!("> {text}"),
            Self::LessThan(text) | Self::TinierThan(text) => format!("< {text}"),
        }
    }

    pub fn of(count: &BigUint, total: &BigUint) -> Self {
        if count.is_zero() {
            return Self::Exact("0%".into());
        }
        if count == total {
            return Self::Exact("100%".into());
        }

        let hundredths = rounded_scaled(count, total, PERCENT_SCALE.into());
        let whole = power_of_ten(PERCENT_SCALE);
        if hundredths.is_zero() {
            return Self::Tiny(scientific(count, total, SHORT_DIGITS));
        }
        if hundredths == whole {
            return Self::MoreThan("99.99%".into());
        }

        // Multiplying back is much quicker than dividing, and a screen has hundreds of these.
        let text = format!("{}%", with_point(&hundredths, 2));
        if hundredths * total == whole * count {
            Self::Exact(text)
        } else {
            Self::Rounded(text)
        }
    }
}

/// `11.57%`, `0.00214%`, `7.06e-777%`, `>99.99%`.
pub(crate) fn always_percent(count: &BigUint, total: &BigUint) -> String {
    Percentage::always(count, total).to_string()
}

/// Exactly `places` decimals, except that what is not 0 never reads as 0: `<0.1`.
pub(crate) fn fixed_above_zero(
    numerator: &BigUint,
    denominator: &BigUint,
    places: usize,
) -> String {
    let text = fixed(numerator, denominator, places);
    let looks_like_zero = text.chars().all(|c| c == '0' || c == '.');
    if looks_like_zero && !numerator.is_zero() {
        return format!("<{}", with_point(&BigUint::one(), places));
    }
    text
}

/// `11.57%`, `2.14e-5`, `>99.99%`.
pub(crate) fn percent(count: &BigUint, total: &BigUint) -> String {
    Percentage::of(count, total).to_string()
}

/// The percentage behind the sign that fits it: `= 12.50%`, `≈ 11.57%`, `> 99.99%`.
pub(crate) fn signed_percent(count: &BigUint, total: &BigUint) -> String {
    Percentage::of(count, total).signed()
}

/// All the digits, if there are at most `width`.
pub(crate) fn in_full(count: &BigUint, width: usize) -> Option<String> {
    // A digit holds less than four bits, so a long count is never converted just to be measured.
    if count.bits() > 4 * width as u64 {
        return None;
    }

    let text = count.to_string();
    if text.len() > width {
        return None;
    }
    Some(text)
}

/// The count in full if it fits `width`, else like `1.05e776`.
pub(crate) fn abbreviated(count: &BigUint, width: usize) -> String {
    match in_full(count, width.max(NEVER_ABBREVIATED)) {
        Some(digits) => digits,
        None => scientific(count, &BigUint::one(), SHORT_DIGITS),
    }
}

/// Like [`abbreviated`], with commas between thousands; `width` counts digits alone.
pub(crate) fn readable(count: &BigUint, width: usize) -> String {
    match in_full(count, width) {
        Some(digits) => grouped(digits),
        None => scientific(count, &BigUint::one(), SHORT_DIGITS),
    }
}

impl Probability {
    pub(crate) fn signed_percent(&self) -> String {
        signed_percent(self.count(), self.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent_of(chance: &Probability) -> String {
        percent(chance.count(), chance.total())
    }

    fn big(number: u64) -> BigUint {
        number.into()
    }

    fn chance(count: u64, total: u64) -> Probability {
        Probability::new(big(count), big(total))
    }

    fn for_machines(numerator: u64, denominator: u64) -> String {
        machine(&big(numerator), &big(denominator), None)
    }

    #[test]
    fn halves_round_up() {
        assert_eq!(fixed(&big(27), &big(216), 2), "0.13");
        assert_eq!(fixed(&big(1), &big(2), 0), "1");
        assert_eq!(percent_of(&chance(1, 32)), "3.13%");
    }

    #[test]
    fn percentages_never_mislead_at_the_ends() {
        assert_eq!(percent_of(&chance(0, 6)), "0%");
        assert_eq!(percent_of(&chance(1, 46656)), "2.14e-5");
        assert_eq!(percent_of(&chance(46655, 46656)), ">99.99%");
        assert_eq!(percent_of(&chance(6, 6)), "100%");
    }

    #[test]
    fn a_tiny_percentage_keeps_its_sign() {
        assert_eq!(always_percent(&big(1), &big(46656)), "0.00214%");
        assert_eq!(always_percent(&big(1), &big(6).pow(10)), "1.65e-6%");
        assert_eq!(always_percent(&big(1), &big(6)), "16.67%");
    }

    #[test]
    fn the_sign_says_whether_a_percentage_is_exact() {
        assert_eq!(chance(27, 216).signed_percent(), "= 12.50%");
        assert_eq!(chance(25, 216).signed_percent(), "≈ 11.57%");
    }

    #[test]
    fn machine_numbers_reach_below_the_range_of_doubles() {
        let total = big(6).pow(1000);
        assert_eq!(machine(&big(1), &total, None), "7.05910458616523e-779");
    }

    #[test]
    fn machine_numbers_are_no_longer_than_they_need_be() {
        assert_eq!(for_machines(1, 6), "0.166666666666667");
        assert_eq!(for_machines(1, 8), "0.125");
        assert_eq!(for_machines(7, 7), "1");
        assert_eq!(for_machines(1, 10_000), "0.0001");
        assert_eq!(for_machines(1, 100_000), "1e-5");
        assert_eq!(for_machines(2500, 2), "1250");
    }

    #[test]
    fn zero_is_0_at_any_width() {
        for width in [0, 1, 2, 30] {
            assert_eq!(readable(&big(0), width), "0");
            assert_eq!(abbreviated(&big(0), width), "0");
            assert_eq!(scientific(&big(0), &big(7), width), "0");
            assert_eq!(general(&big(0), &big(7), width), "0");
        }
    }

    #[test]
    fn other_numbers_keep_a_digit_at_any_width() {
        assert_eq!(readable(&big(7), 0), "7.00e0");
        assert_eq!(scientific(&big(260), &big(1), 0), "3e2");
        assert_eq!(general(&big(1), &big(3), 0), "0.3");
    }

    #[test]
    fn long_counts_are_abbreviated() {
        assert_eq!(abbreviated(&big(12_345_678), 8), "12345678");
        assert_eq!(abbreviated(&big(123_556_789), 8), "1.24e8");
    }
}
