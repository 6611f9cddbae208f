//! Division, which must say how it rounds.

use num_integer::Integer;

use super::arithmetic::{factor, up_to_a_slash};
use super::cursor::Cursor;
use crate::dice::expression::{Addend, Expression, Factor};
use crate::dice::{Function, MAX_SUM, too_large};
use crate::error::{Error, Result};
use crate::text::{joined, shortened};

const LONGEST_QUOTE: usize = 40;
const MOST_DIGITS_IN_A_FACTOR: usize = 12;

/// What stands in the brackets of `floor` or `ceil`.
pub(super) fn quotient(
    cursor: &mut Cursor,
    depth: usize,
    rounding: fn(i64) -> Function,
) -> Result<Factor> {
    let start = cursor.position;
    let dividend = up_to_a_slash(cursor, depth)?;
    if !cursor.eat("/") {
        let cause = "only a division can be rounded";
        return Err(cursor.refuse_from(start, cause, "for example floor(d6/2)"));
    }

    let divisor_start = cursor.next_position();
    let number = cursor.saturating_number().filter(|it| *it > 0);
    let example = "floor(d6*2/3) to divide by 1.5";
    cursor.expect_whole(divisor_start, "the divisor", example)?;
    cursor.skip_spaces();

    let ends_here = cursor.at_end() || cursor.at(")");
    let Some(divisor) = number.filter(|_| ends_here) else {
        cursor.position = divisor_start;
        return Err(cursor.refuse_here(
            "the divisor must be a positive number, and the last thing in its brackets",
            "for example floor(d6/2)+1",
        ));
    };
    if divisor > MAX_SUM {
        return Err(cursor.point_from(divisor_start, too_large()));
    }
    if dividend.addends.len() > 1 {
        let whole = shortened(&dividend.to_string(), LONGEST_QUOTE);
        return Err(cursor.refuse_from(
            start,
            "this would divide only the last term",
            format!("to divide it all, write ({whole})/{divisor} in the brackets"),
        ));
    }
    Ok(Factor::Call(rounding(divisor), vec![dividend]))
}

/// The cursor stands at a slash behind `before`.
pub(super) fn bare_division(cursor: &mut Cursor, before: &Expression) -> Error {
    let start = cursor.position;
    cursor.eat("/");
    cursor.skip_spaces();
    let divisor = cursor.saturating_number().filter(|it| *it > 0).unwrap_or(2);

    let factors = before.addends.last().map_or(&[][..], |it| &it.factors);
    let cure = both_roundings(&joined(factors, "*"), divisor);
    cursor.refuse_from(start, "dice tools disagree on how a division rounds", cure)
}

/// Refuses the `0.5` of `d6*0.5` or `0.5*d6`. `product` has the factors before it.
pub(super) fn decimal_factor(cursor: &mut Cursor, product: &Addend, depth: usize) -> Option<Error> {
    let start = cursor.position;
    let whole = cursor.digits();
    let decimals = if cursor.eat(".") {
        cursor.digits()
    } else {
        String::new()
    };
    let span = start..cursor.position;

    let is_decimal =
        !decimals.is_empty() && whole.len() + decimals.len() <= MOST_DIGITS_IN_A_FACTOR;
    let is_followed = is_decimal && cursor.eat_any(&["*"]);
    if !is_followed && (!is_decimal || product.factors.is_empty()) {
        cursor.position = start;
        return None;
    }

    let mut factors = product.factors.clone();
    if is_followed {
        factors.extend(factor(cursor, depth).ok());
    }

    let scale = 10i64.pow(decimals.len() as u32);
    let scaled: i64 = (whole + &decimals).parse().unwrap_or(1);
    let common = scaled.gcd(&scale);
    if scaled != common {
        factors.push(Factor::Number(scaled / common));
    }
    let cure = both_roundings(&joined(factors, "*"), scale / common);
    let cause = "a sum is a whole number, so it must be said how this rounds";
    Some(cursor.point(Error::refused(cause, cure), span))
}

fn both_roundings(dividend: &str, divisor: i64) -> String {
    let dividend = shortened(dividend, LONGEST_QUOTE);
    let dividend = match dividend.strip_prefix("1d") {
        Some(faces) => format!("d{faces}"),
        None => dividend,
    };
    format!(
        "write floor({dividend}/{divisor}) to round down, or ceil({dividend}/{divisor}) to round up"
    )
}
