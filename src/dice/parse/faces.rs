//! The faces that follow the letter `d`: a number of them, or a list with its weights.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::cursor::Cursor;
use super::listed_names::{check_names, drop_nouns, missing_name, name};
use crate::dice::pool::{FaceWeight, ListedFaces};
use crate::dice::{Device, Faces, MAX_SUM, Run, too_large};
use crate::error::{Error, Result};
use crate::number::Fraction;
use crate::text::{NUMBER_WORDS, joined};

const MAX_WEIGHT_DIGITS: usize = 30;
const MAX_DENOMINATOR_DIGITS: u32 = 100;

/// An example repeats the number of dice that was typed, up to this.
const MOST_DICE_IN_AN_EXAMPLE: u64 = 100;

/// The faces of a pool of `count` dice.
pub(super) fn faces(cursor: &mut Cursor, count: u64) -> Result<Faces> {
    cursor.skip_spaces();
    let start = cursor.position;

    if cursor.eat("%") {
        Ok(Faces::Numbered(100))
    } else if cursor.eat("f") {
        Ok(Faces::Fudge)
    } else if cursor.eat("{") {
        listed_faces(cursor, start, Device::Die)
    } else {
        numbered_faces(cursor, count)
    }
}

fn numbered_faces(cursor: &mut Cursor, count: u64) -> Result<Faces> {
    let example = format!("{}d6", count.min(MOST_DICE_IN_AN_EXAMPLE));

    let start = cursor.position;
    let number = cursor.saturating_number();
    cursor.expect_whole(start, "the number of faces", &example)?;

    match number {
        None => Err(no_number_of_faces(cursor, &example)),
        Some(0) => Err(cursor.refuse_from(
            start,
            "a die needs at least one face",
            format!("for example {example}"),
        )),
        Some(faces) => Ok(Faces::Numbered(faces)),
    }
}

/// Refuses what stands where the number of faces should.
fn no_number_of_faces(cursor: &Cursor, example: &str) -> Error {
    match cursor.peek() {
        Some('(') => cursor.refuse_here(
            "a rolled or calculated number of faces is not supported",
            format!("write the number, as in {example}"),
        ),
        Some('-') => cursor.refuse_here(
            "the number of faces cannot be negative",
            format!("for example {example}"),
        ),
        _ => cursor
            .refuse_here(
                "the number of faces is missing",
                format!("did you mean {example}?"),
            )
            .with_drafts([cursor.rewritten(cursor.position..cursor.position, "6")]),
    }
}

/// The cursor stands behind the opening brace, which is at `start`.
pub(super) fn listed_faces(cursor: &mut Cursor, start: usize, device: Device) -> Result<Faces> {
    cursor.skip_spaces();
    if cursor.eat("}") {
        return Err(cursor.refuse_from(
            start,
            "a die needs at least one face",
            "list some, as in d{1,2,2,3}",
        ));
    }

    let mut items = vec![item(cursor)?];
    while cursor.eat_any(&[",", "and", ", and", "、"]) {
        items.push(item(cursor)?);
    }

    if cursor.at_end() {
        let error = Error::refused("this brace is not closed", "add } after the last face");
        return Err(cursor.point(error, start..start + 1));
    }
    if !cursor.eat("}") {
        return Err(cursor.refuse_here(
            "a comma or } was expected",
            "for example d{1,2,2,3} or d{1:3,2:1}",
        ));
    }

    drop_nouns(&mut items);
    let checked = check_names(&mut items, device).and_then(|()| check_weights(&items, device));
    checked.map_err(|error| cursor.point_from(start, error))?;
    Ok(Faces::Listed(items))
}

fn check_weights(items: &[ListedFaces], device: Device) -> Result<()> {
    let weights: Vec<&FaceWeight> = items.iter().flat_map(|item| &item.weight).collect();
    if weights.is_empty() {
        return Ok(());
    }

    if device == Device::Bag {
        let is_whole = |it: &&FaceWeight| it.value.denominator().is_one();
        let (cause, cure) = match Faces::Listed(items.to_vec()).die().total() {
            _ if weights.len() < items.len() => (
                "only some of these say how many there are",
                "for example {3 red, 1 blue}",
            ),
            _ if !weights.iter().all(is_whole) => (
                "a bag holds whole things",
                "say how many of each, or give chances to a spinner",
            ),
            size if size.is_zero() => ("the bag is empty", "put something in it"),
            size if size > (MAX_SUM as u64).into() => return Err(too_large()),
            _ => return Ok(()),
        };
        return Err(Error::refused(cause, cure));
    }

    // With a decimal comma, `d{0:0,7,1:0,3}` would otherwise be read as other faces.
    if weights.len() < items.len() {
        return Err(Error::refused(
            "only some of these faces have a weight",
            "give each face a weight, with a point for decimals: d{0:0.7,1:0.3}",
        ));
    }

    if weights.iter().all(|weight| weight.value.is_zero()) {
        return Err(Error::refused(
            "some weight must be above 0",
            "for example d{1:3,2:1}",
        ));
    }

    check_common_denominator(&weights)?;
    check_chances_add_up(items)
}

/// Weights below 1 look like chances, and those must leave nothing over.
fn check_chances_add_up(items: &[ListedFaces]) -> Result<()> {
    let weights = || items.iter().flat_map(|item| &item.weight);
    let is_a_chance = |it: &FaceWeight| it.value.magnitude() < it.value.denominator();
    let of_item = |(item, weight): (&ListedFaces, &FaceWeight)| {
        weight.value.clone() * Fraction::whole(item.last - item.first + 1)
    };
    let rest = items
        .iter()
        .zip(weights())
        .map(of_item)
        .fold(Fraction::whole(1), |rest, it| rest - it);
    if rest.is_zero() || !weights().all(is_a_chance) {
        return Ok(());
    }

    let die = Faces::Listed(items.to_vec()).die();
    let relative = |run: &Run| match run.len() {
        1 => format!("{}:{}", run.first, run.weight),
        _ => format!("{}..{}:{}", run.first, run.last, run.weight),
    };
    let free_number = if die.has_face(0) {
        die.highest() + 1
    } else {
        0
    };
    let missing_face = missing_name(items).unwrap_or(free_number.to_string());
    let of_name = |item: &ListedFaces| {
        let weight = weights()
            .map(|it| it.value.denominator())
            .fold(BigUint::one(), |all, it| all.lcm(it));
        format!("{}:{}", item.without_weight(), item.run(&weight).weight)
    };
    let relative = match items[0].name {
        Some(_) => joined(items.iter().map(of_name), ","),
        None => joined(die.runs().iter().map(relative), ","),
    };
    let meant = [
        format!("{{{},{missing_face}:{rest}}}", joined(items, ",")),
        format!("{{{relative}}}"),
    ];
    Err(
        Error::doubtful("these weights look like chances, but do not add up to 1")
            .with_replacements(meant),
    )
}

fn check_common_denominator(weights: &[&FaceWeight]) -> Result<()> {
    let limit = MAX_DENOMINATOR_DIGITS;
    let too_long = BigUint::from(10u32).pow(limit);

    let mut denominator = BigUint::one();
    for weight in weights {
        denominator = denominator.lcm(weight.value.denominator());
        if denominator >= too_long {
            return Err(Error::refused(
                format!("the weights' common denominator passes the limit of {limit} digits"),
                "write them as decimals",
            ));
        }
    }
    Ok(())
}

/// `3`, `0..9`, `1:0.25`, `red:3` or `3 red`.
fn item(cursor: &mut Cursor) -> Result<ListedFaces> {
    let start = cursor.next_position();
    let in_front = count_in_words(cursor).or_else(|| weight(cursor).ok());
    if in_front.is_none() {
        cursor.position = start;
    }
    if !cursor.at_any(&["to"])
        && let Some(name) = name(cursor)?
    {
        let behind = (in_front.is_none() && cursor.eat(":")).then(|| weight(cursor));
        let weight = behind.transpose()?.or(in_front);
        return Ok(ListedFaces {
            weight,
            ..ListedFaces::named(&name)
        });
    }
    cursor.position = start;
    let first = first_face(cursor)?;
    cursor.skip_spaces();

    let mut last = first;
    if cursor.eat_any(&["..", "to"]) {
        cursor.skip_spaces();
        last = cursor.signed_number("d{0..9}")?;
        if last < first {
            return Err(cursor.refuse_from(
                start,
                "a range of faces must go upward",
                format!("write {last}..{first}"),
            ));
        }
        cursor.skip_spaces();
    }

    let weight = if cursor.eat(":") {
        Some(weight(cursor)?)
    } else {
        None
    };

    Ok(ListedFaces {
        first,
        last,
        name: None,
        weight,
    })
}

/// The start of `three red`. By itself, `three` is a name.
fn count_in_words(cursor: &mut Cursor) -> Option<FaceWeight> {
    let word = cursor.word();
    let count = NUMBER_WORDS.iter().position(|it| *it == word)?;
    let is_followed = cursor.ahead(word.len()) == Some(' ') && cursor.letter_ahead(word.len() + 1);
    (is_followed && cursor.eat_any(&[&word])).then(|| FaceWeight::whole(count.into()))
}

fn first_face(cursor: &mut Cursor) -> Result<i64> {
    let start = cursor.position;

    // As in `d{1,000}`.
    let looks_like_thousands = cursor.at("0") && cursor.digit_ahead(1) && cursor.digit_ahead(2);
    let face = cursor.signed_number("d{1,2,2,3}")?;
    if looks_like_thousands {
        return Err(cursor.refuse_from(
            start,
            "this looks like part of a longer number",
            "write faces without thousands commas, as in d{1,1000}",
        ));
    }
    Ok(face)
}

/// `3`, `0.25`, `2/3` or `20%`.
fn weight(cursor: &mut Cursor) -> Result<FaceWeight> {
    cursor.skip_spaces();
    let start = cursor.position;
    let mut value = decimal(cursor)?;

    if cursor.eat("/") {
        let divisor = decimal(cursor)?;
        if divisor.is_zero() {
            return Err(cursor.refuse_from(
                start,
                "this weight is a division by zero",
                "write a fraction such as 2/3",
            ));
        }

        let numerator = value.magnitude() * divisor.denominator();
        let denominator = value.denominator() * divisor.magnitude();
        value = Fraction::new(numerator, denominator);
    }

    if cursor.eat_any(&["%"]) {
        value = value * Fraction::new(1, 100u32.into());
    }
    let spelling = cursor.text_from(start).replace(' ', "");
    Ok(FaceWeight { value, spelling })
}

/// `3` or `0.25`, with any spaces around it.
fn decimal(cursor: &mut Cursor) -> Result<Fraction> {
    cursor.skip_spaces();
    if cursor.at("-") {
        return Err(cursor.refuse_here(
            "weights cannot be negative",
            "use 0 or more, as in d{1:3,2:1}",
        ));
    }

    let start = cursor.position;
    let whole = cursor.digits();
    let decimals = if cursor.eat(".") {
        cursor.digits()
    } else {
        String::new()
    };

    let digits = whole + &decimals;
    if digits.len() > MAX_WEIGHT_DIGITS {
        return Err(cursor.refuse_from(
            start,
            format!("this weight passes the limit of {MAX_WEIGHT_DIGITS} digits"),
            "shorten it, or write a fraction such as 1/3",
        ));
    }

    let Ok(numerator) = digits.parse::<BigUint>() else {
        return Err(cursor.refuse_here("a weight was expected", "for example 3, 0.25 or 2/3"));
    };
    let denominator = BigUint::from(10u32).pow(decimals.len() as u32);

    cursor.skip_spaces();
    Ok(Fraction::new(numerator, denominator))
}
