//! Answers as people type them. A chance can be `1/6`, `17%`, `0.17` or `1 in 6`.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

use crate::error::{Error, Result};
use crate::explain::Unreduced;
use crate::number::ratio_to_f64;
use crate::text::{NUMBER_WORDS, joined, plain_form, shortened};

const EXAMPLES: &str = "type it like 1/6, 17%, 0.17 or 1 in 6";
/// Any other word after a mean, such as "loss", might change it.
const UNITS: [&str; 10] = [
    "roll", "flip", "throw", "spin", "draw", "time", "point", "token", "coin", "go",
];
const DOTS: [&str; 2] = ["...", "…"];
const LONGEST_TEXT: usize = 20;
const FEWEST_SIGNIFICANT_DIGITS: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TypedAnswer {
    /// As it was typed.
    pub text: String,
    /// A decimal or a percentage is over the power of ten that it was written to.
    pub value: Unreduced,
    /// Whether dots say that its digits go on, as in `0.5177...`.
    is_cut_short: bool,
}

impl TypedAnswer {
    fn new(text: &str, value: Unreduced) -> Self {
        Self {
            text: shortened(text, LONGEST_TEXT),
            value,
            is_cut_short: DOTS.iter().any(|it| text.contains(it)),
        }
    }

    pub fn of_a_chance(typed: &str) -> Result<Self> {
        Self::of_a_chain(typed, Self::one_chance)
    }

    pub fn of_a_mean(typed: &str) -> Result<Self> {
        Self::of_a_chain(typed, Self::one_mean)
    }

    /// Of `P = 4/36 = 1/9`, it takes the first number that is not cut short. The last side must be one, and all must agree.
    fn of_a_chain(typed: &str, read: fn(&str) -> Result<Self>) -> Result<Self> {
        let sides = Vec::from_iter(typed.split(['=', '≈', '＝']).map(read));
        let last = sides[sides.len() - 1].clone()?;
        let numbers = || sides.iter().flatten();
        let first = numbers().min_by_key(|it| it.is_cut_short).unwrap_or(&last);
        match numbers().find(|it| !it.agrees_with(first)) {
            Some(other) => Err(Error::refused(
                format!("{} is not {}", first.text, other.text),
                "type just one of them",
            )),
            None => Ok(first.clone()),
        }
    }

    /// A fraction above 1 is taken, since it may show a mistake. A number alone may lack its `%`.
    fn one_chance(typed: &str) -> Result<Self> {
        let text = tidied(typed);
        let value = value_of(&text)
            .ok_or_else(|| unreadable(&text, "that cannot be read as a chance", EXAMPLES))?;
        if let Some(number) = number(&text).filter(|it| it.part > it.whole.clone().into()) {
            let cure = match number.part <= (number.whole * 100u32).into() {
                true => format!("type {text}% or 1 in {text}"),
                false => EXAMPLES.into(),
            };
            return Err(Error::refused(
                "a chance is never more than 1, which is 100%",
                cure,
            ));
        }
        Ok(Self::new(&text, value))
    }

    /// It can be money, below 0, or a mixed number such as `3 1/2`.
    fn one_mean(typed: &str) -> Result<Self> {
        let text = tidied(typed);
        let bare = text.replace(['$', '£', '€', '¥'], "");
        let size = bare.strip_prefix(['-', '+']).unwrap_or(&bare).trim();
        let without_unit = || {
            let (number, _) = size
                .rsplit_once(' ')
                .filter(|it| UNITS.contains(&it.1.trim_end_matches('s')))?;
            value_of(number)
        };
        let value = value_of(size).or_else(without_unit);
        let value = value.ok_or_else(|| {
            unreadable(
                &text,
                "that cannot be read as a number",
                "type it like 3.5 or 7/2",
            )
        })?;
        let value = if bare.starts_with('-') { -value } else { value };
        Ok(Self::new(&text, value))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let rounded_up = Unreduced::new(
            &self.value.part + self.value.part.signum(),
            self.value.whole.clone(),
        );
        self.stands_for(&other.value)
            || other.stands_for(&self.value)
            || self.is_cut_short && other.stands_for(&rounded_up)
    }

    /// For drawing.
    pub fn share(&self) -> f64 {
        ratio_to_f64(self.value.part.magnitude(), &self.value.whole).min(1.0)
    }

    /// Whether it is a decimal that is out only in its last place.
    pub fn is_next_to(&self, number: &Unreduced) -> bool {
        let gap = self.value.clone() + -number.clone();
        let has_places = self.value.is_decimal && self.value.whole > 1u32.into();
        has_places && gap.part.magnitude() * &self.value.whole < gap.whole
    }

    /// Whether it is the number, or that to two or more significant digits: rounded, or with dots.
    pub fn stands_for(&self, number: &Unreduced) -> bool {
        let Unreduced {
            part,
            whole,
            is_decimal,
        } = &self.value;
        let has_digits =
            *is_decimal && part.abs() >= 10u32.pow(FEWEST_SIGNIFICANT_DIGITS - 1).into();
        let rounded =
            (number.part.magnitude() * whole * 2u32 + &number.whole) / (&number.whole * 2u32);
        let cut = number.part.magnitude() * whole / &number.whole;
        let is_typed =
            |digits| has_digits && BigInt::from_biguint(number.part.sign(), digits) == *part;
        is_typed(rounded)
            || self.is_cut_short && is_typed(cut)
            || self.value.compared_with(number).is_eq()
    }
}

/// In figures or as a word.
pub(crate) fn whole_number(typed: &str) -> Option<i64> {
    let text = tidied(typed);
    let as_written = || Some(number(&text)?.reduced()).filter(|it| it.whole == 1u32.into());
    text.parse().ok().or_else(|| as_written()?.part.to_i64())
}

fn tidied(typed: &str) -> String {
    let plain: String = typed.chars().map(plain_form).collect();
    joined(plain.to_lowercase().split_whitespace(), " ")
}

fn value_of(text: &str) -> Option<Unreduced> {
    for sign in ["%", "percent", "per cent"] {
        if let Some(percent) = text.strip_suffix(sign) {
            return Some(written_out(percent)? * Unreduced::new(1, 100u32).decimal_if(true));
        }
    }

    for sign in ["/", "÷", "in", "out of"] {
        // The "in" of "nine" divides nothing.
        let places = text.match_indices(sign).map(|(at, _)| at);
        for (part, whole) in places.map(|at| (&text[..at], &text[at + sign.len()..])) {
            if let (Some(part), Some(whole)) = (number(part), number(whole)) {
                return (!whole.part.is_zero()).then(|| part / whole);
            }
        }
    }
    written_out(text)
}

fn written_out(text: &str) -> Option<Unreduced> {
    match DOTS.iter().find_map(|it| text.trim().strip_suffix(it)) {
        Some(digits) => number(digits).filter(|it| it.whole > 1u32.into()),
        None => number(text).or_else(|| mixed_number(text)),
    }
}

/// `3 1/2`.
fn mixed_number(text: &str) -> Option<Unreduced> {
    let (whole, fraction) = text.trim().split_once(' ')?;
    let (part, parts) = fraction.split_once('/')?;
    let parts = number(parts).filter(|it| !it.part.is_zero())?;
    Some(number(whole)? + number(part)? / parts)
}

/// With a decimal point or a decimal comma, with commas between thousands, or as a word.
fn number(text: &str) -> Option<Unreduced> {
    let text = text.trim();
    if let Some(number) = NUMBER_WORDS.iter().position(|word| *word == text) {
        return Some(Unreduced::new(number, 1u32));
    }

    let has_thousands =
        !text.starts_with(['0', ',']) && text.split(',').skip(1).all(|it| it.len() == 3);
    let text = text.replace(',', if has_thousands { "" } else { "." });
    let (whole, places) = text.split_once('.').unwrap_or((&text, ""));
    let digits =
        Some([whole, places].concat()).filter(|it| it.chars().all(|c| c.is_ascii_digit()))?;
    let unit = BigUint::from(10u32).pow(places.len() as u32);
    Some(Unreduced::new(digits.parse::<BigInt>().ok()?, unit).decimal_if(true))
}

fn unreadable(text: &str, cause: &str, cure: &str) -> Error {
    if text.contains(':') || text.contains(" to ") {
        let cure = "type the chance itself: odds of 1 to 5 are a chance of 1/6";
        return Error::refused("odds can be read in two ways", cure);
    }
    match text.rsplit(['/', ' ']).next() {
        Some("0") => Error::refused("nothing can be out of 0", cure),
        _ => Error::refused(cause, cure),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_read_however_it_is_written() {
        for (value, spellings) in [
            (
                0.25,
                "1/4|25%|0.25|.25|1 in 4|One In Four|0,25|25 %|２５％| 9 / 36 |1in4",
            ),
            (0.125, "12.5%|12,5%|0,125|1 out of 8|12.5 percent"),
            (0.001, "1 in 1,000|0.1%"),
            (1.0, "1|100%|nine in nine"),
            (0.0, "0|0%|0/6"),
        ] {
            for typed in spellings.split('|') {
                let guess = TypedAnswer::of_a_chance(typed).unwrap();
                assert!((guess.share() - value).abs() < 1e-12, "{typed}");
            }
        }
    }

    #[test]
    fn a_decimal_stands_for_what_rounds_to_it_with_two_digits_or_more() {
        let stands_for = |typed, part: i32, whole: u32| {
            TypedAnswer::of_a_mean(typed)
                .unwrap()
                .stands_for(&Unreduced::new(part, whole))
        };
        for typed in [
            "2/12",
            "P = 6/36 = 1/6",
            "0.166...",
            "16.6…%",
            "0.1666... = 16.67%",
            "0.166... = 1 ÷ 6",
            "16 2/3%",
            "0.17",
            "17%",
            "16.7%",
            ".1667",
            "1 in 6",
        ] {
            assert!(stands_for(typed, 1, 6), "{typed}");
        }
        for typed in ["0.2", "0.165...", "0.16", "16%", "0.170", "17/100", "-0.17"] {
            assert!(!stands_for(typed, 1, 6), "{typed}");
        }
        assert!(
            stands_for("0.13", 1, 8) && stands_for("0.028", 1, 36) && !stands_for("0.03", 1, 36)
        );
        // 671/1296 is 0.517746…, so its 7 does not recur.
        assert!(stands_for("0.5177...", 671, 1296) && stands_for("0.517...", 671, 1296));
        assert!(
            stands_for("-£0.17", -1, 6)
                && stands_for("3 1/2 rolls", 7, 2)
                && stands_for("0.5", 1, 2)
        );
    }

    #[test]
    fn no_word_that_could_change_a_mean_is_passed_over() {
        for typed in ["0.83 loss", "3 and a half", "7 halves", "6 or more"] {
            assert!(TypedAnswer::of_a_mean(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_whole_number_is_read_in_figures_or_as_a_word() {
        let read = ["25", " -3", "Seven", "1,296", "２５", "2.5", "1/2"].map(whole_number);
        assert_eq!(
            read,
            [
                Some(25),
                Some(-3),
                Some(7),
                Some(1296),
                Some(25),
                None,
                None
            ]
        );
    }

    #[test]
    fn what_is_no_chance_says_why() {
        for (typed, words) in [
            ("17", "type 17% or 1 in 17"),
            ("150", "never more than 1"),
            ("1/5 = 1/6", "1/5 is not 1/6"),
            ("1/0", "out of 0"),
            ("1:5", "odds"),
            ("-0.1", "read as a chance"),
            ("nan", "read as a chance"),
            ("1/2/3", "read as a chance"),
        ] {
            let error = TypedAnswer::of_a_chance(typed).unwrap_err();
            assert!(error.one_line().contains(words), "{typed}: {error}");
        }
    }
}
