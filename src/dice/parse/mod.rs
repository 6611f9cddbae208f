//! The notation.
//!
//! ```text
//! entry      = number | expression (comparison expression){0,2}
//! expression = product (("+" | "-") product)*
//! product    = signed ("*" signed)*
//! signed     = ("+" | "-")? (number | pool | "(" expression ")")
//! pool       = number? "d" faces (("ro" | "rr") test)? (("kh" | "kl" | "dh" | "dl" | "k" | "d") number?)? ("cs" test)?
//! faces      = number | "%" | "F" | "{" item ("," item)* "}"
//! item       = integer (".." integer)? (":" decimal ("/" decimal)?)?
//! test       = comparison? integer
//! ```

mod cursor;
mod pool;

use std::ops::Range;

use cursor::Cursor;

use super::expression::{Addend, Expression, Factor};
use super::{Comparison, Dice, Event, Faces, MAX_SUM, Question, Target, too_large};
use crate::error::{Error, Result};
use crate::text::grouped;

pub(crate) const MAX_LENGTH: usize = 10_000;
const MAX_DEPTH: usize = 64;
const EXAMPLES: &str = "for example 3d6, d20 or 2d6+1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Dice(Dice),
    Question(Question),
}

/// Judges the cost of each set of dice as it is read, so that its refusal can be pointed at too.
pub(crate) type Admit<'a> = &'a dyn Fn(&Dice) -> Result<()>;

/// A number alone is that many dice with `bare_faces`.
pub(crate) fn parse(typed: &str, bare_faces: &Faces, admit: Admit) -> Result<Entry> {
    if typed.chars().nth(MAX_LENGTH).is_some() {
        return Err(Error::refused(
            format!(
                "the notation passes the limit of {} characters",
                grouped(MAX_LENGTH)
            ),
            "shorten it: 100d6 stands for d6+d6+..., and d{1..100} for a long list of faces",
        ));
    }
    let mut cursor = Cursor::new(typed);
    cursor.skip_spaces();
    if cursor.peek().is_none() {
        return Err(cursor.refuse_here("the dice are missing", EXAMPLES));
    }
    if let Some((count, span)) = bare_count(&mut cursor)? {
        let dice = Dice::plain(count, bare_faces.clone());
        admit(&dice).map_err(|error| cursor.point(error, span))?;
        return Ok(Entry::Dice(dice));
    }
    let first = side(&mut cursor, admit)?;
    let mut others = Vec::new();
    while let Some(comparison) = cursor.comparison()? {
        cursor.skip_spaces();
        if cursor.peek().is_none() {
            return Err(cursor.refuse_here(
                "a number or dice must follow the comparison",
                "for example 3d6 >= 15",
            ));
        }
        others.push((comparison, side(&mut cursor, admit)?));
    }
    if cursor.peek().is_some() {
        return Err(extra_text(&cursor));
    }
    if others.is_empty() {
        Ok(Entry::Dice(first.dice))
    } else {
        question(&cursor, &first, &others).map(Entry::Question)
    }
}

/// Reads the whole text as a number, or else leaves the cursor where it was.
fn bare_count(cursor: &mut Cursor) -> Result<Option<(u64, Range<usize>)>> {
    let start = cursor.position;
    let negative = cursor.eat("-");
    if !negative {
        cursor.eat("+");
    }
    cursor.skip_spaces();
    let count = cursor.saturating_number();
    let span = start..cursor.position;
    cursor.skip_spaces();
    match count.filter(|_| cursor.peek().is_none()) {
        Some(_) if negative => Err(cursor.point(
            Error::refused(
                "the number of dice cannot be negative",
                "for example 3 or 3d6",
            ),
            span,
        )),
        Some(count) => Ok(Some((count as u64, span))),
        None => {
            cursor.position = start;
            Ok(None)
        }
    }
}

/// What stands on one side of a comparison.
struct Side {
    dice: Dice,
    span: Range<usize>,
}

impl Side {
    fn number(&self) -> Option<i64> {
        self.dice.pools().is_empty().then(|| self.dice.constant())
    }
}

fn side(cursor: &mut Cursor, admit: Admit) -> Result<Side> {
    let start = cursor.position;
    let expression = expression(cursor, 0)?;
    let span = start
        ..start
            + cursor
                .plain_text(start..cursor.position)
                .trim_end()
                .chars()
                .count();
    let dice = Dice::new(expression).and_then(|dice| admit(&dice).map(|()| dice));
    Ok(Side {
        dice: dice.map_err(|error| cursor.point(error, span.clone()))?,
        span,
    })
}

fn question(cursor: &Cursor, first: &Side, others: &[(Comparison, Side)]) -> Result<Question> {
    let refuse = |cause: &str, cure: &str| {
        cursor.point(
            Error::refused(cause, cure),
            first.span.start..cursor.position,
        )
    };
    let (subject, target) = match others {
        [(comparison, second)] => match (first.number(), second.number()) {
            (None, Some(bound)) => (first, Target::Sums(comparison.with(bound))),
            (Some(bound), None) => (second, Target::Sums(comparison.flipped().with(bound))),
            (None, None) => (first, Target::Rival(*comparison, second.dice.clone())),
            (Some(_), Some(_)) => {
                return Err(refuse(
                    "this question has no dice",
                    "in a question a number is a constant: write 3d6 >= 15",
                ));
            }
        },
        [(before, middle), (after, last)] => {
            let (Some(left), None, Some(right)) = (first.number(), middle.number(), last.number())
            else {
                return Err(refuse(
                    "a range needs the dice between two numbers",
                    "for example 6 <= 2d6 <= 8",
                ));
            };
            let rises = |comparison: Comparison| {
                matches!(comparison, Comparison::Less | Comparison::AtMost)
            };
            if !(rises(*before) && rises(*after)
                || rises(before.flipped()) && rises(after.flipped()))
            {
                return Err(refuse(
                    "the two signs of a range must point the same way",
                    "for example 6 <= 2d6 <= 8",
                ));
            }
            let (one, other) = (before.flipped().with(left), after.with(right));
            (
                middle,
                Target::Sums(Event::between(
                    one.low.max(other.low),
                    one.high.min(other.high),
                )),
            )
        }
        _ => {
            return Err(refuse(
                "a question has at most two comparisons",
                "for example 6 <= 2d6 <= 8",
            ));
        }
    };
    let rest: String = others
        .iter()
        .map(|(comparison, side)| format!(" {comparison} {}", side.dice))
        .collect();
    Ok(Question {
        dice: subject.dice.clone(),
        target,
        spelling: format!("{}{rest}", first.dice),
    })
}

fn expression(cursor: &mut Cursor, depth: usize) -> Result<Expression> {
    let mut addends = vec![product(cursor, false, depth)?];
    while let Some(sign @ ('+' | '-')) = cursor.peek() {
        eat_operator(cursor, if sign == '+' { "plus" } else { "minus" })?;
        addends.push(product(cursor, sign == '-', depth)?);
    }
    Ok(Expression(addends))
}

fn eat_operator(cursor: &mut Cursor, name: &str) -> Result<()> {
    let operator = cursor.position;
    cursor.position += 1;
    cursor.skip_spaces();
    if cursor.peek().is_some_and(|next| !")=<>≤≥≠".contains(next)) {
        return Ok(());
    }
    let error = Error::refused(
        format!("something must follow the {name}"),
        "add a number or dice, as in 2d6+1, or remove the sign",
    );
    Err(cursor.point(error, operator..operator + 1))
}

fn product(cursor: &mut Cursor, negative: bool, depth: usize) -> Result<Addend> {
    let mut addend = Addend {
        negative,
        factors: Vec::new(),
    };
    let mut has_dice = false;
    loop {
        cursor.skip_spaces();
        if cursor.eat("-") {
            addend.negative = !addend.negative;
        } else {
            cursor.eat("+");
        }
        cursor.skip_spaces();
        let start = cursor.position;
        let factor = factor(cursor, depth)?;
        if factor.has_dice() && std::mem::replace(&mut has_dice, true) {
            return Err(cursor.refuse_from(
                start,
                "dice can be multiplied only by a number",
                "for example 2*d6",
            ));
        }
        addend.factors.push(factor);
        cursor.skip_spaces();
        match cursor.peek() {
            Some('*') => eat_operator(cursor, "times sign")?,
            Some('/') => {
                return Err(cursor.refuse_here(
                    "division is not supported",
                    "multiply the other side instead, or list the faces: d{1,1,2,2,3,3}",
                ));
            }
            _ => return Ok(addend),
        }
    }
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
    let end = cursor.position;
    cursor.skip_spaces();
    if pool::eat_die_letter(cursor) {
        return pool::pool(cursor, number.unwrap_or(1) as u64).map(Factor::Pool);
    }
    match number {
        Some(number) if number > MAX_SUM => Err(cursor.point(too_large(), start..end)),
        Some(number) => Ok(Factor::Number(number)),
        None => Err(cursor.refuse_here("dice or a number were expected", EXAMPLES)),
    }
}

fn bracket(cursor: &mut Cursor, start: usize, depth: usize) -> Result<Factor> {
    if depth > MAX_DEPTH {
        return Err(cursor.refuse_from(
            start,
            format!("the brackets pass the limit of {MAX_DEPTH} deep"),
            "remove some",
        ));
    }
    let inner = expression(cursor, depth)?;
    if cursor.peek().is_none() {
        return Err(cursor.point(
            Error::refused("this bracket is not closed", "add a ) to match it"),
            start..start + 1,
        ));
    }
    if !cursor.eat(")") {
        return Err(extra_text(cursor));
    }
    if pool::eat_die_letter(cursor) {
        return Err(cursor.refuse_from(
            start,
            "a rolled or calculated number of dice is not supported",
            "write the number, as in 3d6",
        ));
    }
    Ok(Factor::Bracket(inner))
}

fn extra_text(cursor: &Cursor) -> Error {
    let cure = match cursor.peek() {
        Some(')') => {
            return cursor.refuse_here(
                "this bracket was never opened",
                "remove it, or add a ( before it",
            );
        }
        _ if ["kh", "kl", "dh", "dl", "ro", "rr", "cs"]
            .iter()
            .any(|letters| cursor.at(letters)) =>
        {
            "a modifier must touch its die, as in 4d6kh3"
        }
        Some('(') => "is a * missing, as in 2*(d6+1)?",
        Some('d') => "is a plus missing, as in 2d6+d4?",
        _ if cursor.at_digit() => "is a plus missing, as in 2d6+3?",
        _ => "remove it; dice look like 3d6 or 2d6+1",
    };
    cursor.refuse_here("extra text starts here", cure)
}
