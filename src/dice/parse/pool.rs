//! The faces and the modifiers that follow the letter `d`.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::cursor::Cursor;
use crate::dice::pool::{FaceTest, Keep, ListedFaces, Reroll};
use crate::dice::{Faces, Pool};
use crate::error::{Error, Result};
use crate::number::Fraction;

const MAX_WEIGHT_DIGITS: usize = 30;
const MAX_DENOMINATOR_DIGITS: usize = 100;

pub(super) fn eat_die_letter(cursor: &mut Cursor) -> bool {
    // A letter that begins a word, like the t of "two", is no die.
    let letter_at = |distance| cursor.ahead(distance).is_some_and(char::is_alphabetic);
    let begins_word = letter_at(1) && cursor.ahead(1) != Some('f');
    !begins_word
        && ["d", "w", "t", "k"]
            .into_iter()
            .any(|letter| cursor.eat(letter))
}

/// The cursor stands behind the die's letter.
pub(super) fn pool(cursor: &mut Cursor, count: u64) -> Result<Pool> {
    let mut pool = Pool::plain(count, faces(cursor, count)?);
    let start = cursor.position;
    pool.reroll = reroll(cursor)?;
    if pool.reroll.is_some_and(|reroll| {
        reroll.test.comparison.is_none() && reroll.test.face < pool.faces.die().lowest().min(0)
    }) {
        return Err(cursor.refuse_from(
            start,
            "the face to reroll is missing before the minus",
            "for example d6ro1-1",
        ));
    }
    pool.check_reroll()
        .map_err(|error| cursor.point(error, start..cursor.position))?;
    let start = cursor.position;
    pool.keep = keep(cursor)?;
    pool.check_keep()
        .map_err(|error| cursor.point(error, start..cursor.position))?;
    if cursor.eat("cs") {
        pool.success = Some(face_test(cursor, "12d6cs>=5")?);
    }
    refuse_other_modifiers(cursor)?;
    Ok(pool)
}

fn faces(cursor: &mut Cursor, count: u64) -> Result<Faces> {
    cursor.skip_spaces();
    let start = cursor.position;
    if cursor.eat("%") {
        return Ok(Faces::Numbered(100));
    }
    if cursor.eat("f") {
        return Ok(Faces::Fudge);
    }
    if cursor.eat("{") {
        return listed_faces(cursor, start);
    }
    let example = format!("{}d6", count.min(100));
    let faces = cursor.saturating_number();
    cursor.expect_whole(start, "the number of faces", &example)?;
    match faces {
        Some(0) => Err(cursor.refuse_from(
            start,
            "a die needs at least one face",
            format!("for example {example}"),
        )),
        Some(faces) => Ok(Faces::Numbered(faces)),
        None if cursor.at("(") => Err(cursor.refuse_here(
            "a rolled or calculated number of faces is not supported",
            format!("write the number, as in {example}"),
        )),
        None if cursor.at("-") => Err(cursor.refuse_here(
            "the number of faces cannot be negative",
            format!("for example {example}"),
        )),
        None => Err(cursor.refuse_here(
            "the number of faces is missing",
            format!("did you mean {example}?"),
        )),
    }
}

fn listed_faces(cursor: &mut Cursor, brace: usize) -> Result<Faces> {
    cursor.skip_spaces();
    if cursor.eat("}") {
        return Err(cursor.refuse_from(
            brace,
            "a die needs at least one face",
            "list some, as in d{1,2,2,3}",
        ));
    }
    let mut items = vec![listed_item(cursor)?];
    while cursor.eat(",") {
        items.push(listed_item(cursor)?);
    }
    if !cursor.eat("}") {
        return Err(match cursor.peek() {
            None => cursor.point(
                Error::refused("this brace is not closed", "add } after the last face"),
                brace..brace + 1,
            ),
            Some(_) => cursor.refuse_here(
                "a comma or } was expected",
                "for example d{1,2,2,3} or d{1:3,2:1}",
            ),
        });
    }
    let weighted = items.iter().filter(|item| item.weight.is_some()).count();
    // With a decimal comma, `d{0:0,7,1:0,3}` would otherwise be read as other faces.
    if weighted != 0 && weighted != items.len() {
        let cure = "give each face a weight, with a point for decimals: d{0:0.7,1:0.3}";
        return Err(cursor.refuse_from(brace, "only some of these faces have a weight", cure));
    }
    if items.iter().all(|item| {
        item.weight
            .as_ref()
            .is_some_and(|(weight, _)| weight.is_zero())
    }) {
        return Err(cursor.refuse_from(
            brace,
            "some weight must be above 0",
            "for example d{1:3,2:1}",
        ));
    }
    let mut common = BigUint::from(1u32);
    for (weight, _) in items.iter().filter_map(|item| item.weight.as_ref()) {
        common = common.lcm(weight.denominator());
        if crate::number::digits::in_full(&common, MAX_DENOMINATOR_DIGITS).is_none() {
            let cause = format!(
                "the weights' common denominator passes the limit of {MAX_DENOMINATOR_DIGITS} digits"
            );
            return Err(cursor.refuse_from(brace, cause, "write them as decimals"));
        }
    }
    Ok(Faces::Listed(items))
}

fn listed_item(cursor: &mut Cursor) -> Result<ListedFaces> {
    cursor.skip_spaces();
    let start = cursor.position;
    let has_leading_zero = cursor.at("0")
        && cursor.ahead(1).is_some_and(|c| c.is_ascii_digit())
        && cursor.ahead(2).is_some_and(|c| c.is_ascii_digit());
    let first = cursor.signed_number("d{1,2,2,3}")?;
    if has_leading_zero {
        return Err(cursor.refuse_from(
            start,
            "this looks like part of a longer number",
            "write faces without thousands commas, as in d{1,1000}",
        ));
    }
    let mut item = ListedFaces {
        first,
        last: first,
        weight: None,
    };
    cursor.skip_spaces();
    if cursor.eat("..") {
        cursor.skip_spaces();
        item.last = cursor.signed_number("d{0..9}")?;
        if item.last < first {
            return Err(cursor.refuse_from(
                start,
                "a range of faces must go upward",
                format!("write {}..{first}", item.last),
            ));
        }
        cursor.skip_spaces();
    }
    if cursor.eat(":") {
        item.weight = Some(weight(cursor)?);
    }
    Ok(item)
}

fn weight(cursor: &mut Cursor) -> Result<(Fraction, String)> {
    cursor.skip_spaces();
    let start = cursor.position;
    let (mut numerator, mut denominator) = decimal(cursor)?;
    if cursor.eat("/") {
        let (above, below) = decimal(cursor)?;
        if above.is_zero() {
            return Err(cursor.refuse_from(
                start,
                "this weight is a division by zero",
                "write a fraction such as 2/3",
            ));
        }
        (numerator, denominator) = (numerator * below, denominator * above);
    }
    Ok((
        Fraction::new(numerator, denominator),
        cursor.plain_text(start..cursor.position).replace(' ', ""),
    ))
}

/// `0.25` as 25 and 100.
fn decimal(cursor: &mut Cursor) -> Result<(BigUint, BigUint)> {
    cursor.skip_spaces();
    let start = cursor.position;
    if cursor.at("-") {
        return Err(cursor.refuse_here(
            "weights cannot be negative",
            "use 0 or more, as in d{1:3,2:1}",
        ));
    }
    let whole = cursor.digits();
    let decimals = if cursor.eat(".") {
        cursor.digits()
    } else {
        String::new()
    };
    if whole.len() + decimals.len() > MAX_WEIGHT_DIGITS {
        let cause = format!("this weight passes the limit of {MAX_WEIGHT_DIGITS} digits");
        return Err(cursor.refuse_from(
            start,
            cause,
            "shorten it, or write a fraction such as 1/3",
        ));
    }
    let Ok(digits) = (whole + &decimals).parse::<BigUint>() else {
        return Err(cursor.refuse_here("a weight was expected", "for example 3, 0.25 or 2/3"));
    };
    cursor.skip_spaces();
    Ok((digits, BigUint::from(10u32).pow(decimals.len() as u32)))
}

fn reroll(cursor: &mut Cursor) -> Result<Option<Reroll>> {
    let start = cursor.position;
    let once = cursor.eat("ro");
    if once || cursor.eat("rr") {
        return Ok(Some(Reroll {
            once,
            test: face_test(cursor, if once { "2d6ro<=2" } else { "d6rr1" })?,
        }));
    }
    if cursor.eat("r") {
        let test = face_test(cursor, "").map_or("1".to_owned(), |test| test.to_string());
        let cure = format!("write ro{test} to reroll once, or rr{test} to reroll until it changes");
        return Err(cursor.refuse_from(start, "dice tools disagree on what r means", cure));
    }
    Ok(None)
}

fn keep(cursor: &mut Cursor) -> Result<Option<Keep>> {
    let spellings = [
        ("kh", false, true),
        ("kl", false, false),
        ("dh", true, true),
        ("dl", true, false),
        ("k", false, true),
        ("d", true, false),
    ];
    let Some((_, drops, highest)) = spellings
        .into_iter()
        .find(|(letters, ..)| cursor.eat(letters))
    else {
        return Ok(None);
    };
    let start = cursor.position;
    let number = cursor.saturating_number().unwrap_or(1) as u64;
    cursor.expect_whole(start, "the number of dice kept or dropped", "4d6kh3")?;
    Ok(Some(Keep {
        drops,
        highest,
        number,
    }))
}

fn face_test(cursor: &mut Cursor, example: &str) -> Result<FaceTest> {
    cursor.skip_spaces();
    let comparison = cursor.comparison()?;
    cursor.skip_spaces();
    // `d6ro+2` must not pass for a test: the plus reads as an addition.
    if comparison.is_none() && cursor.at("+") {
        return Err(cursor.refuse_here("a face was expected", format!("for example {example}")));
    }
    Ok(FaceTest {
        comparison,
        face: cursor.signed_number(example)?,
    })
}

fn refuse_other_modifiers(cursor: &Cursor) -> Result<()> {
    Err(match cursor.peek() {
        Some('!') if cursor.ahead(1) != Some('=') => cursor.refuse_here(
            "exploding dice are not supported",
            "their sums have no end; to reroll once, write d6ro6",
        ),
        Some('x') => cursor.refuse_here(
            "x is not a modifier",
            "write 3d6, or 3d6*10 to multiply; exploding dice are not supported",
        ),
        _ if ["ro", "rr", "kh", "kl", "dh", "dl", "cs"]
            .iter()
            .any(|letters| cursor.at(letters)) =>
        {
            cursor.refuse_here(
                "this modifier is repeated or out of order",
                "use each once, in the order reroll, keep or drop, count: 5d6ro1kh3cs>=5",
            )
        }
        Some(letter) if letter.is_alphabetic() => cursor.refuse_here(
            "this modifier is unknown",
            "use kh, kl, dh, dl, ro, rr or cs, as in 4d6kh3",
        ),
        _ => return Ok(()),
    })
}
