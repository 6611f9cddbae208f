//! The notation.
//!
//! ```text
//! entry      = number | expression (comparison expression){0,2}
//!            | expression ":" ask | expression ask
//! expression = product (("+" | "-") product)*
//! product    = signed ("*" signed)*
//! signed     = ("+" | "-")? (number | number? pool | "(" expression ")" pool? | call)
//! call       = ("max" | "min" | "pick") "(" expression ("," expression)+ ")"
//!            | "abs" "(" expression ")" | ("floor" | "ceil") "(" product "/" number ")"
//! pool       = "d" faces reroll? ("min" integer)? explode? keep? ("cs" test)?
//! reroll     = ("ro" | "rr") test
//! explode    = ("!" | "!!") test?
//! keep       = ("kh" | "kl" | "k" | "d") number? | (("dh" | "dl") number?){1,2}
//! test       = comparison? integer
//! faces      = number | "%" | "F" | "{" item ("," item)* "}"
//! item       = integer (".." integer)? (":" decimal ("/" decimal)?)?
//! ```
//!
//! Each rule is a function, which moves a cursor past what it reads. The rules of `ask` are
//! in its own module; without the colon, it must begin with a test of the sum.

mod arithmetic;
mod ask;
mod beside;
mod call;
mod cursor;
mod division;
mod faces;
mod notes;
mod pool;
mod question;

use ask::Ask;
use cursor::Cursor;
use question::{ComparedSide, QuestionSide};
pub(crate) use {ask::is_known_word, beside::parse_beside, notes::note_on};

use super::{Dice, Faces, MAX_LENGTH, Question};
use crate::error::{Error, Result};
use crate::text::grouped;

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
    check_length(typed)?;
    entry(&mut Cursor::new(typed), bare_faces, admit)
}

fn entry(cursor: &mut Cursor, bare_faces: &Faces, admit: Admit) -> Result<Entry> {
    cursor.skip_spaces();
    if cursor.at_end() {
        return Err(cursor.refuse_here("the dice are missing", EXAMPLES));
    }

    if let Some(dice) = bare_count(cursor, bare_faces, admit)? {
        return Ok(Entry::Dice(dice));
    }

    let is_enclosed = cursor.eat_probability_bracket();
    let first = side(cursor)?;
    let is_linked = cursor.at_comparison() && ask::has_a_link(cursor);
    let has_words = first.dice.count() > 0 && (ask::begins_a_test(cursor) || is_linked);
    if cursor.eat(":") || has_words {
        let ask = ask::ask(cursor, &first.dice, is_enclosed)?;
        return entry_of(ask, &first.dice, admit).map_err(|error| cursor.point_from(0, error));
    }

    let first = admitted(first, cursor, cursor.at_comparison(), admit)?;
    compared(first, cursor, is_enclosed, admit)
}

/// The cost of events is not judged here, since it depends on what is to be done with them.
fn entry_of(ask: Ask, dice: &Dice, admit: Admit) -> Result<Entry> {
    match ask {
        Ask::Events(events) => {
            events.check_fits(dice)?;
            Ok(Entry::Question(Question::about(dice, events)))
        }
        Ask::Value(asked) => {
            let dice = dice.asking(asked)?;
            admit(&dice)?;
            Ok(Entry::Dice(dice))
        }
    }
}

/// The dice of the `first` side alone, or the question that the comparisons after it make.
fn compared(
    first: QuestionSide,
    cursor: &mut Cursor,
    is_enclosed: bool,
    admit: Admit,
) -> Result<Entry> {
    let others = compared_sides(cursor, admit)?;
    if is_enclosed && !cursor.eat_any(&[")"]) && cursor.at_end() {
        return Err(cursor.refuse_here("a bracket is not closed", "add a ) here"));
    }
    if !cursor.at_end() {
        return Err(extra_text(cursor));
    }

    if others.is_empty() {
        return Ok(Entry::Dice(first.dice));
    }

    let whole_question = first.span.start..cursor.position;
    match question::from_sides(&first, &others) {
        Ok(question) => Ok(Entry::Question(question)),
        Err(error) => Err(cursor.point(error, whole_question)),
    }
}

fn check_length(typed: &str) -> Result<()> {
    let fits = typed.chars().nth(MAX_LENGTH).is_none();
    if fits {
        return Ok(());
    }

    let limit = grouped(MAX_LENGTH);
    Err(Error::refused(
        format!("the notation passes the limit of {limit} characters"),
        "shorten it: 100d6 stands for d6+d6+..., and d{1..100} for a long list of faces",
    ))
}

/// Reads the whole text as a number of dice, or else leaves the cursor where it was.
fn bare_count(cursor: &mut Cursor, faces: &Faces, admit: Admit) -> Result<Option<Dice>> {
    let start = cursor.position;
    let negative = cursor.eat_sign() < 0;
    cursor.skip_spaces();
    let number = cursor.saturating_number();
    let span = start..cursor.position;
    cursor.skip_spaces();

    let count = match number {
        Some(count) if cursor.at_end() => count as u64,
        _ => {
            cursor.position = start;
            return Ok(None);
        }
    };

    if negative {
        let error = Error::refused(
            "the number of dice cannot be negative",
            "for example 3 or 3d6",
        );
        return Err(cursor.point(error, span));
    }

    let dice = Dice::plain(count, faces.clone());
    admit(&dice).map_err(|error| cursor.point(error, span))?;
    Ok(Some(dice))
}

/// An expression that stands alone, or on one side of a comparison.
fn side(cursor: &mut Cursor) -> Result<QuestionSide> {
    let start = cursor.position;
    let expression = arithmetic::expression(cursor, 0)?;
    let span = cursor.trimmed_span_from(start);

    let dice = Dice::new(expression).map_err(|error| cursor.point(error, span.clone()))?;
    Ok(QuestionSide { dice, span })
}

/// A question about endless dice needs no table, so its cost is judged later, as a whole.
fn admitted(
    side: QuestionSide,
    cursor: &Cursor,
    is_compared: bool,
    admit: Admit,
) -> Result<QuestionSide> {
    if !(is_compared && side.dice.has_no_end()) {
        admit(&side.dice).map_err(|error| cursor.point(error, side.span.clone()))?;
    }
    Ok(side)
}

/// Every comparison that follows, with what stands to its right.
fn compared_sides(cursor: &mut Cursor, admit: Admit) -> Result<Vec<ComparedSide>> {
    let mut sides = Vec::new();
    while let Some(comparison) = cursor.comparison()? {
        cursor.skip_spaces();
        if cursor.at_end() {
            return Err(cursor.refuse_here(
                "a number or dice must follow the comparison",
                "for example 3d6 >= 15",
            ));
        }

        let side = admitted(side(cursor)?, cursor, true, admit)?;
        sides.push(ComparedSide { comparison, side });
    }
    Ok(sides)
}

/// Refuses what follows a complete expression, with a guess at what was meant.
fn extra_text(cursor: &Cursor) -> Error {
    if cursor.at(")") {
        return cursor.refuse_here(
            "this bracket was never opened",
            "remove it, or add a ( before it",
        );
    }

    if cursor.at("!") {
        let cure = "an explosion must touch its die, as in 2d6!";
        return cursor.refuse_here("extra text starts here", cure);
    }

    // Anything is near a very short word.
    let word = cursor.word();
    let is_meant = |known: &&str| word.len() > 2 || word.len() == 2 && *known == word;
    if let Some(known) = ask::nearest_word(&word).filter(is_meant) {
        let mut cure = "words follow the dice and a colon, as in 2d6: doubles".to_owned();
        if known != word {
            cure = format!("did you mean {known}? Such {cure}");
        }
        return cursor.refuse_here("extra text starts here", cure);
    }

    let cure = if pool::at_modifier(cursor) {
        "a modifier must touch its die, as in 4d6kh3"
    } else if cursor.at("(") {
        "is a * missing, as in 2*(d6+1)?"
    } else if cursor.at(",") && (1..=3).all(|ahead| cursor.digit_ahead(ahead)) {
        "write numbers without commas, as in 1000000"
    } else if cursor.at("d") {
        "is a plus missing, as in 2d6+d4?"
    } else if cursor.digit_ahead(0) {
        "is a plus missing, as in 2d6+3?"
    } else {
        "remove it; dice look like 3d6 or 2d6+1"
    };
    cursor.refuse_here("extra text starts here", cure)
}
