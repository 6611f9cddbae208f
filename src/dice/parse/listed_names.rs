//! Names between braces, as in `{3 red, 2 blue}`.

use super::cursor::Cursor;
use super::names::is_quote;
use super::vocabulary::THINGS;
use crate::dice::device::SIDES_OF_A_COIN;
use crate::dice::names::LONGEST_NAME;
use crate::dice::pool::ListedFaces;
use crate::dice::{Device, Hue, Name};
use crate::error::{Error, Result};
use crate::text::{joined, printable};

const ENDERS: &str = ",;:{}、";

/// `None`, and no move, unless one comes next. It begins with a letter or a picture, and so can pass
/// neither for a number nor for a spreadsheet's formula.
pub(super) fn name(cursor: &mut Cursor) -> Result<Option<String>> {
    let start = cursor.next_position();
    let text = cursor.unmarked_text().split_off(start);
    let quotes = usize::from(text.first().is_some_and(|it| is_quote(*it)));
    let begins_name = |it: &char| {
        it.is_alphabetic() || !it.is_ascii() && !it.is_numeric() && !ENDERS.contains(*it)
    };
    if !text.get(quotes).is_some_and(begins_name) || quotes == 0 && cursor.at_any(&["and"]) {
        return Ok(None);
    }

    // In `{3 red and 2 blue}` and `{3 red 2 blue}`, the next item follows with no comma.
    let begins_item = |rest: &[char]| {
        let rest = String::from_iter(rest.iter().take(LONGEST_NAME));
        let after_count = rest
            .trim_start()
            .trim_start_matches(|it: char| it.is_ascii_digit());
        let is_counted = after_count.len() < rest.trim_start().len()
            && after_count.trim_start().starts_with(char::is_alphabetic);
        rest.starts_with(" and ") || rest.starts_with(' ') && is_counted
    };
    let is_end = |end: &usize| match quotes {
        0 => ENDERS.contains(text[*end]) || begins_item(&text[*end..]),
        _ => is_quote(text[*end]) || ENDERS.contains(text[*end]),
    };
    let end = (quotes..text.len()).find(is_end).unwrap_or(text.len());
    let is_closed = quotes == 1 && text.get(end).is_some_and(|it| is_quote(*it));
    cursor.position += end + usize::from(is_closed);

    let name = joined(
        String::from_iter(&text[quotes..end]).split_whitespace(),
        " ",
    );
    let (cause, cure) = if name.chars().count() > LONGEST_NAME {
        (
            format!("this name passes the limit of {LONGEST_NAME} characters"),
            "shorten it",
        )
    } else if printable(&name) != name || name.contains(is_quote) || quotes == 1 && !is_closed {
        (
            "a name can have no comma, semicolon, colon, brace, quotation mark or control character".into(),
            "leave that out",
        )
    } else {
        cursor.skip_spaces();
        return Ok(Some(name));
    };
    Err(cursor.refuse_from(start, cause, cure))
}

/// `{3 red balls, 2 blue balls}` has the names `red` and `blue`, but `ice cream` keeps both words.
pub(super) fn drop_nouns(items: &mut [ListedFaces]) {
    let split = |item: &ListedFaces| {
        let (name, noun) = item.name.as_ref()?.text().rsplit_once(' ')?;
        Some((name.to_owned(), noun.trim_end_matches('s').to_lowercase()))
    };
    let each = Vec::from_iter(items.iter().map(split));
    let is_shared = |noun: &String| each.iter().flatten().all(|it| it.1 == *noun);
    for (item, (name, noun)) in items
        .iter_mut()
        .zip(&each)
        .filter_map(|it| Some((it.0, it.1.as_ref()?)))
    {
        if is_shared(noun) && (THINGS.contains(&noun.as_str()) || Hue::named(name).is_some()) {
            item.name = Some(Name::new(name));
        }
    }
}

/// A coin's `H` and `T` are written out.
pub(super) fn check_names(items: &mut [ListedFaces], device: Device) -> Result<()> {
    if items
        .iter()
        .any(|it| it.name.is_some() != items[0].name.is_some())
    {
        let cause = "some of these have names, and some only numbers";
        return Err(Error::refused(
            cause,
            "use one kind, as in {3 red, 2 blue} or {1,2,2}",
        ));
    }
    for item in items.iter_mut().filter(|_| device == Device::Coin) {
        let text = item.name.as_ref().map(|it| it.text().to_lowercase());
        let side = SIDES_OF_A_COIN
            .into_iter()
            .find(|side| text.as_ref().is_some_and(|it| side.starts_with(it)));
        let not_a_side = || {
            Error::refused(
                "a coin has heads and tails",
                "for example coin{heads:0.6,tails:0.4}, or d{0,1}",
            )
        };
        item.name = Some(Name::new(side.ok_or_else(not_a_side)?));
    }
    Ok(())
}

/// For the chance that some named faces leave over.
pub(super) fn missing_name(items: &[ListedFaces]) -> Option<String> {
    let [heads, tails] = SIDES_OF_A_COIN;
    let missing = match (items[0].name.as_ref()?.text(), items.len()) {
        (name, 1) if name == heads => tails,
        (name, 1) if name == tails => heads,
        _ => "other",
    };
    Some(missing.to_owned())
}
