//! Functions of dice: `max(d8,d10)`, `floor(d6/2)`, `pick(d4,d6)`.

use super::arithmetic::{check_depth, close_bracket, expression};
use super::cursor::Cursor;
use super::division::quotient;
use crate::dice::Function;
use crate::dice::expression::{Expression, Factor};
use crate::error::{Error, Result};

/// A divisor of 1 stands in until the real one is read.
const FUNCTIONS: [(&[&str], Function); 6] = [
    (&["max ("], Function::Max),
    (&["min ("], Function::Min),
    (&["pick ("], Function::Pick),
    (&["abs ("], Function::Abs),
    (&["floor ("], Function::Floor(1)),
    (&["ceil (", "ceiling ("], Function::Ceil(1)),
];

/// `None` if no function comes next.
pub(super) fn call(cursor: &mut Cursor, depth: usize) -> Result<Option<Factor>> {
    let start = cursor.position;
    let name = cursor.word();
    let Some(function) = cursor.eat_one_of(&FUNCTIONS) else {
        return refuse_round(cursor);
    };
    let bracket = cursor.trimmed_span_from(start).end - 1;
    check_depth(cursor, start, depth)?;

    let call = match function {
        Function::Floor(_) => quotient(cursor, depth, Function::Floor)?,
        Function::Ceil(_) => quotient(cursor, depth, Function::Ceil)?,
        _ => {
            let mut arguments = vec![expression(cursor, depth)?];
            while function != Function::Abs && cursor.eat(",") {
                refuse_thousands(cursor, function, &arguments)?;
                arguments.push(expression(cursor, depth)?);
            }
            if function != Function::Abs && arguments.len() == 1 && cursor.eat(")") {
                return Err(one_argument(cursor, start, &name, function));
            }
            Factor::Call(function, arguments)
        }
    };
    close_bracket(cursor, bracket)?;
    Ok(Some(call))
}

/// The cursor stands behind a comma. In `min(d6!,1,500)` two numbers would make no sense.
fn refuse_thousands(cursor: &Cursor, function: Function, earlier: &[Expression]) -> Result<()> {
    let digits = (0..).take_while(|it| cursor.digit_ahead(*it)).count();
    let is_a_number = |it: &Expression| it.formula().is_ok_and(|it| it.parts.is_empty());
    let follows_a_number = function != Function::Pick && earlier.last().is_some_and(is_a_number);

    if digits == 3 && (cursor.at("0") || follows_a_number && !cursor.letter_ahead(3)) {
        let cause = "this looks like part of a longer number";
        return Err(cursor.refuse_here(cause, "leave out the comma, or put a space after it"));
    }
    Ok(())
}

/// Other tools take `max(2d6)` for the higher of the two dice, or for 12.
fn one_argument(cursor: &Cursor, start: usize, name: &str, function: Function) -> Error {
    let mut cure = format!("for example {name}(d6,d8)");
    match function {
        Function::Max => cure += "; the higher of two like dice is 2d6kh1",
        Function::Min => cure += "; the lower of two like dice is 2d6kl1",
        _ => {}
    }
    let cause = format!("{name} needs two or more rolls, with commas between them");
    cursor.refuse_from(start, cause, cure)
}

fn refuse_round(cursor: &Cursor) -> Result<Option<Factor>> {
    if cursor.at_any(&["round ("]) {
        let cause = "dice tools disagree on which way a half is rounded";
        return Err(cursor.refuse_here(cause, "write floor(d6/2) or ceil(d6/2)"));
    }
    Ok(None)
}
