//! Counts and probabilities as text. Every digit comes from the integers, rounded half up.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::leading::{rounded, rounded_scaled, significant};
use crate::text::grouped;

/// As many digits as a double is sure to keep.
const MACHINE_DIGITS: usize = 15;

/// An integer read as having `places` decimals.
pub(crate) fn with_point(scaled: &BigUint, places: usize) -> String {
    let mut text = scaled.to_string();
    if places > 0 {
        text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
        text.insert(text.len() - places, '.');
    }
    text
}

pub(crate) fn without_trailing_zeros(decimal: &str) -> &str {
    if decimal.contains('.') {
        decimal.trim_end_matches('0').trim_end_matches('.')
    } else {
        decimal
    }
}

/// Exactly `places` decimals.
pub(crate) fn fixed(numerator: &BigUint, denominator: &BigUint, places: usize) -> String {
    with_point(
        &rounded(
            &(numerator * BigUint::from(10u32).pow(places as u32)),
            denominator,
        ),
        places,
    )
}

fn mantissa(digits: &str) -> String {
    if digits.len() > 1 {
        format!("{}.{}", &digits[..1], &digits[1..])
    } else {
        digits.to_owned()
    }
}

/// `1.05e776` for three digits. The ratio must be above zero.
pub(crate) fn scientific(numerator: &BigUint, denominator: &BigUint, count: usize) -> String {
    let (digits, exponent) = significant(numerator, denominator, count);
    format!("{}e{exponent}", mantissa(&digits))
}

/// `count` significant digits less trailing zeros, in scientific notation when very small or large.
pub(crate) fn general(numerator: &BigUint, denominator: &BigUint, count: usize) -> String {
    if numerator.is_zero() {
        return "0".into();
    }
    let (digits, exponent) = significant(numerator, denominator, count);
    let decimal = match usize::try_from(exponent) {
        Ok(whole) if whole < count => format!("{}.{}", &digits[..=whole], &digits[whole + 1..]),
        Err(_) if exponent >= -4 => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        _ => return format!("{}e{exponent}", without_trailing_zeros(&mantissa(&digits))),
    };
    without_trailing_zeros(&decimal).to_owned()
}

/// A number for CSV and JSON: `places` decimals if given, else 15 significant digits.
pub(crate) fn machine(numerator: &BigUint, denominator: &BigUint, places: Option<usize>) -> String {
    match places {
        Some(places) => fixed(numerator, denominator, places),
        None => general(numerator, denominator, MACHINE_DIGITS),
    }
}

/// Two decimals, except that the possible never reads as 0 nor the uncertain as 100.
pub(crate) fn percent(count: &BigUint, total: &BigUint) -> String {
    if count.is_zero() {
        return "0%".into();
    }
    if count == total {
        return "100%".into();
    }
    match with_point(&rounded_scaled(count, total, 4), 2).as_str() {
        "0.00" => scientific(count, total, 3),
        "100.00" => ">99.99%".into(),
        decimal => format!("{decimal}%"),
    }
}

/// The percentage behind the sign that fits it: `= 12.50%`, `≈ 11.57%`, `> 99.99%`.
pub(crate) fn signed_percent(count: &BigUint, total: &BigUint) -> String {
    let text = percent(count, total);
    match text.strip_prefix('>') {
        Some(bound) => format!("> {bound}"),
        None if (count * 10_000u32 % total).is_zero() => format!("= {text}"),
        None => format!("≈ {text}"),
    }
}

/// All the digits, if there are at most `width`. A long count is never converted just to be measured.
pub(crate) fn in_full(count: &BigUint, width: usize) -> Option<String> {
    (count.bits() <= 4 * width as u64)
        .then(|| count.to_string())
        .filter(|text| text.len() <= width)
}

/// The count in full if it fits `width`, else like `1.05e776`.
pub(crate) fn abbreviated(count: &BigUint, width: usize) -> String {
    in_full(count, width.max(6)).unwrap_or_else(|| scientific(count, &BigUint::one(), 3))
}

/// Like [`abbreviated`], with commas between thousands; `width` counts digits alone.
pub(crate) fn readable(count: &BigUint, width: usize) -> String {
    in_full(count, width).map_or_else(|| scientific(count, &BigUint::one(), 3), grouped)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(format: impl Fn(&BigUint, &BigUint) -> String, count: u64, total: u64) -> String {
        format(&count.into(), &total.into())
    }

    #[test]
    fn halves_round_up() {
        assert_eq!(of(|a, b| fixed(a, b, 2), 27, 216), "0.13");
        assert_eq!(of(|a, b| fixed(a, b, 0), 1, 2), "1");
        assert_eq!(of(percent, 1, 32), "3.13%");
    }

    #[test]
    fn percentages_never_mislead_at_the_ends() {
        assert_eq!(of(percent, 1, 46656), "2.14e-5");
        assert_eq!(of(percent, 46655, 46656), ">99.99%");
        assert_eq!([of(percent, 0, 6), of(percent, 6, 6)], ["0%", "100%"]);
        assert_eq!(
            [of(signed_percent, 27, 216), of(signed_percent, 25, 216)],
            ["= 12.50%", "≈ 11.57%"]
        );
    }

    #[test]
    fn machine_numbers_reach_below_the_range_of_doubles() {
        let total = BigUint::from(6u32).pow(1000);
        assert_eq!(
            machine(&BigUint::one(), &total, None),
            "7.05910458616523e-779"
        );
        let plain = |count, total| of(|a, b| machine(a, b, None), count, total);
        assert_eq!(
            [plain(1, 6), plain(1, 8), plain(7, 7)],
            ["0.166666666666667", "0.125", "1"]
        );
        assert_eq!(
            [plain(1, 10_000), plain(1, 100_000), plain(2500, 2)],
            ["0.0001", "1e-5", "1250"]
        );
    }

    #[test]
    fn long_counts_are_abbreviated() {
        assert_eq!(abbreviated(&12_345_678u32.into(), 8), "12345678");
        assert_eq!(abbreviated(&123_556_789u32.into(), 8), "1.24e8");
    }
}
