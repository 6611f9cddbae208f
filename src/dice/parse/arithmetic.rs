//! Sums, products and brackets. Throughout, `depth` is the number of brackets that are open.

use super::call::call;
use super::cursor::Cursor;
use super::division::{bare_division, decimal_factor};
use super::pool::{eat_die_letter, pool};
use super::{EXAMPLES, extra_text};
use crate::dice::expression::{Addend, Expression, Factor};
use crate::dice::{MAX_SUM, too_large};
use crate::error::{Error, Result};

/// Keeps the recursion well within the stack.
const MAX_DEPTH: usize = 64;

/// The characters that end an expression.
const CLOSERS: &str = "),=<>≤≥≠";

pub(super) fn expression(cursor: &mut Cursor, depth: usize) -> Result<Expression> {
    let expression = up_to_a_slash(cursor, depth)?;
    if cursor.at("/") {
        return Err(bare_division(cursor, &expression));
    }
    Ok(expression)
}

pub(super) fn up_to_a_slash(cursor: &mut Cursor, depth: usize) -> Result<Expression> {
    let mut addends = vec![product(cursor, depth)?];
    loop {
        if cursor.at("+") {
            eat_operator(cursor, "plus")?;
            addends.push(product(cursor, depth)?);
        } else if cursor.at("-") {
            eat_operator(cursor, "minus")?;
            let mut subtracted = product(cursor, depth)?;
            subtracted.negative = !subtracted.negative;
            addends.push(subtracted);
        } else {
            return Ok(Expression { addends });
        }
    }
}

/// Moves past the operator at the cursor, which something must follow.
fn eat_operator(cursor: &mut Cursor, name: &str) -> Result<()> {
    let operator = cursor.position..cursor.position + 1;
    cursor.position = operator.end;
    cursor.skip_spaces();

    let nothing_follows = cursor.peek().is_none_or(|next| CLOSERS.contains(next));
    if nothing_follows {
        let error = Error::refused(
            format!("something must follow the {name}"),
            "add a number or dice, as in 2d6+1, or remove the sign",
        );
        return Err(cursor.point(error, operator));
    }
    Ok(())
}

fn product(cursor: &mut Cursor, depth: usize) -> Result<Addend> {
    let mut product = Addend {
        negative: false,
        factors: Vec::new(),
    };

    loop {
        signed_factor(cursor, &mut product, depth)?;
        cursor.skip_spaces();
        if !cursor.at("*") {
            break;
        }
        eat_operator(cursor, "times sign")?;
    }

    Ok(product)
}

/// Reads one more factor into `product`, which takes over its sign.
fn signed_factor(cursor: &mut Cursor, product: &mut Addend, depth: usize) -> Result<()> {
    cursor.skip_spaces();
    if cursor.eat_sign() < 0 {
        product.negative = !product.negative;
    }

    cursor.skip_spaces();
    if let Some(error) = decimal_factor(cursor, product, depth) {
        return Err(error);
    }
    product.factors.push(factor(cursor, depth)?);
    Ok(())
}

pub(super) fn factor(cursor: &mut Cursor, depth: usize) -> Result<Factor> {
    let start = cursor.position;
    if cursor.eat("(") {
        return bracket(cursor, start, depth + 1);
    }

    if let Some(call) = call(cursor, depth + 1)? {
        return Ok(call);
    }

    let number = cursor.saturating_number();
    cursor.expect_whole(
        start,
        "the number of dice, like every number here,",
        "2d6 or 3d6",
    )?;
    let number_span = start..cursor.position;

    cursor.skip_spaces();
    if eat_die_letter(cursor) {
        let count = number.unwrap_or(1) as u64;
        return Ok(Factor::Pool(pool(cursor, count)?));
    }

    let Some(number) = number else {
        return Err(cursor.refuse_here("dice or a number were expected", EXAMPLES));
    };
    if number > MAX_SUM {
        return Err(cursor.point(too_large(), number_span));
    }
    Ok(Factor::Number(number))
}

/// The cursor stands behind the opening bracket, which is at `start`.
fn bracket(cursor: &mut Cursor, start: usize, depth: usize) -> Result<Factor> {
    check_depth(cursor, start, depth)?;
    let inner = expression(cursor, depth)?;
    close_bracket(cursor, start)?;

    if !eat_die_letter(cursor) {
        return Ok(Factor::Bracket(inner));
    }
    let most_dice = inner.formula().map_or(1.0, |it| it.span().high);
    let pool = pool(cursor, most_dice.clamp(1.0, MAX_SUM as f64) as u64)?;
    Ok(Factor::RolledCount(inner, pool.with_count(MAX_SUM as u64)))
}

pub(super) fn check_depth(cursor: &Cursor, start: usize, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        let cause = format!("the brackets pass the limit of {MAX_DEPTH} deep");
        return Err(cursor.refuse_from(start, cause, "remove some"));
    }
    Ok(())
}

/// The opening bracket is at `start`.
pub(super) fn close_bracket(cursor: &mut Cursor, start: usize) -> Result<()> {
    if cursor.at_end() {
        let error = Error::refused("this bracket is not closed", "add a ) to match it");
        return Err(cursor.point(error, start..start + 1));
    }
    if !cursor.eat(")") {
        return Err(extra_text(cursor));
    }
    Ok(())
}
