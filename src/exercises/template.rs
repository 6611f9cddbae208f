//! The blanks of an exercise: `[red]`, `[red + blue]`, `[red | counter, counters]`.
//!
//! They stand in square brackets, since the notation has so many braces of its own.

use crate::error::{Error, Result};
use crate::text::{capitalised, joined, printable, shortened, spelled};

/// What a name stands for.
#[derive(Clone, Debug)]
pub(super) enum BlankValue {
    Number(i64),
    /// In the text, and in the question.
    Words([String; 2]),
}

pub(super) type Chosen<'a> = Vec<(&'a str, &'a BlankValue)>;

pub(super) fn fill_text(text: &str, chosen: &Chosen) -> Result<String> {
    Ok(printable(&joined(
        fill(text, chosen, true)?.split_whitespace(),
        " ",
    )))
}

pub(super) fn fill_question(question: &str, chosen: &Chosen) -> Result<String> {
    fill(question, chosen, false)
}

/// And any other words within its blanks.
pub(super) fn names_in(template: &str) -> impl Iterator<Item = &str> {
    let sums = template
        .split('[')
        .skip(1)
        .filter_map(|it| it.split([']', '|']).next());
    sums.flat_map(|it| it.split(['+', '-', '*'])).map(str::trim)
}

/// A doubled bracket is a plain one.
fn fill(template: &str, chosen: &Chosen, is_text: bool) -> Result<String> {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some(at) = rest.find(['[', ']']) {
        filled += &rest[..at];
        rest = &rest[at..];
        if rest.starts_with("[[") || rest.starts_with("]]") {
            filled += &rest[..1];
            rest = &rest[2..];
            continue;
        }
        let Some((blank, after)) = rest.strip_prefix('[').and_then(|it| it.split_once(']')) else {
            return Err(Error::refused(
                "a square bracket has no partner",
                "close it, or write [[ or ]] for a plain one",
            ));
        };
        let words = words_for(blank, chosen, is_text)
            .map_err(|it| it.within(format_args!("in [{}]", shortened(blank, 40))))?;
        let before = filled.trim_end();
        let begins_sentence =
            is_text && (before.is_empty() || before.ends_with(['.', '?', '!']) && before != filled);
        filled += &if begins_sentence {
            capitalised(&words)
        } else {
            words
        };
        rest = after;
    }
    Ok(filled + rest)
}

fn words_for(blank: &str, chosen: &Chosen, is_text: bool) -> Result<String> {
    let (sum, form) = blank.split_once('|').unwrap_or((blank, ""));
    if let (Some(BlankValue::Words([in_text, in_question])), "") = (find(sum.trim(), chosen), form)
    {
        return Ok(if is_text { in_text } else { in_question }.clone());
    }
    if !chosen.iter().any(|it| sum.contains(it.0)) {
        let cure = "name it under vary, or write [[ and ]] for plain brackets";
        return Err(not_varied(sum, cure));
    }
    let number = value_of(sum, chosen)?;
    Ok(match (form.trim(), form.split_once(',')) {
        ("", _) => number.to_string(),
        (_, Some((one, many))) => {
            format!("{number} {}", if number == 1 { one } else { many }.trim())
        }
        ("words", _) if number >= 0 => spelled(number as u64),
        ("words", _) => number.to_string(),
        ("a", _) => {
            let thousands =
                std::iter::successors(Some(number), |it| Some(it / 1000).filter(|it| *it > 0));
            let has_vowel = thousands
                .last()
                .is_some_and(|it| matches!(it, 8 | 11 | 18 | 80..90 | 800..900));
            format!("{} {number}", if has_vowel { "an" } else { "a" })
        }
        _ => {
            return Err(Error::refused(
                "this is no way to write a number",
                "after the | put words, or a, or two nouns such as ball, balls",
            ));
        }
    })
}

fn not_varied(name: &str, cure: &str) -> Error {
    let name = shortened(name.trim(), 40);
    Error::refused(format!("\"{name}\" is not a number that is varied"), cure)
}

fn find<'a>(name: &str, chosen: &Chosen<'a>) -> Option<&'a BlankValue> {
    chosen.iter().find(|it| it.0 == name).map(|it| it.1)
}

/// Of names and whole numbers with `+`, `-` and `*`.
fn value_of(sum: &str, chosen: &Chosen) -> Result<i64> {
    let factor = |text: &str| match (text.trim().parse(), find(text.trim(), chosen)) {
        (Ok(number), _) | (_, Some(&BlankValue::Number(number))) => Ok(number),
        _ => Err(not_varied(
            text,
            "name it under vary, as in vary = { red = \"2 to 7\" }",
        )),
    };
    let too_large = || Error::refused("this number is too large", "use smaller ones");
    let (mut total, mut sign) = (0i64, 1);
    for term in sum.split_inclusive(['+', '-']) {
        let factors = term.strip_suffix(['+', '-']).unwrap_or(term).split('*');
        let product = factors.map(factor).try_fold(sign, |all: i64, it| {
            all.checked_mul(it?).ok_or_else(too_large)
        })?;
        total = total.checked_add(product).ok_or_else(too_large)?;
        sign = if term.ends_with('-') { -1 } else { 1 };
    }
    match sum.trim().is_empty() || sum.ends_with(['+', '-']) {
        true => factor(""),
        false => Ok(total),
    }
}
