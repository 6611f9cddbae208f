//! Sums, products and brackets. Throughout, `depth` is the number of brackets that are open.

use super::cursor::Cursor;
use super::pool::{eat_die_letter, pool};
use super::{EXAMPLES, extra_text};
use crate::dice::expression::{Addend, Expression, Factor};
use crate::dice::{MAX_SUM, too_large};
use crate::error::{Error, Result};

/// Keeps the recursion well within the stack.
const MAX_DEPTH: usize = 64;

/// The characters that end an expression.
const CLOSERS: &str = ")=<>≤≥≠";

pub(super) fn expression(cursor: &mut Cursor, depth: usize) -> Result<Expression> {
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

    if cursor.at("/") {
        return Err(cursor.refuse_here(
            "division is not supported",
            "multiply the other side instead, or list the faces: d{1,1,2,2,3,3}",
        ));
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
    let start = cursor.position;
    let factor = factor(cursor, depth)?;
    if factor.has_dice() && product.has_dice() {
        return Err(cursor.refuse_from(
            start,
            "dice can be multiplied only by a number",
            "for example 2*d6",
        ));
    }

    product.factors.push(factor);
    Ok(())
}

fn factor(cursor: &mut Cursor, depth: usize) -> Result<Factor> {
    let start = cursor.position;
    if cursor.eat("(") {
        return bracket(cursor, start, depth + 1);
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
    if depth > MAX_DEPTH {
        return Err(cursor.refuse_from(
            start,
            format!("the brackets pass the limit of {MAX_DEPTH} deep"),
            "remove some",
        ));
    }

    let inner = expression(cursor, depth)?;
    if cursor.at_end() {
        let error = Error::refused("this bracket is not closed", "add a ) to match it");
        return Err(cursor.point(error, start..start + 1));
    }
    if !cursor.eat(")") {
        return Err(extra_text(cursor));
    }

    if eat_die_letter(cursor) {
        return Err(cursor.refuse_from(
            start,
            "a rolled or calculated number of dice is not supported",
            "write the number, as in 3d6",
        ));
    }
    Ok(Factor::Bracket(inner))
}
