//! What is taken out of a text before it is split. Every line stays, so that its number does.

use std::borrow::Cow;

use crate::sheet::cell::Cell;
use crate::sheet::numerals::{has_digit, is_digit};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

pub(super) fn tidied(text: &str) -> String {
    let is_a_list = is_in_brackets(text);
    let mut kept = String::with_capacity(text.len());

    for line in text.lines() {
        match without_remark(line) {
            line if is_markdown_rule(line.trim()) => {}
            line if is_a_list => kept += &without_brackets(&line),
            line => kept += &line,
        }
        kept.push('\n');
    }
    kept
}

/// Or a fence.
fn is_markdown_rule(line: &str) -> bool {
    line.starts_with("```") || line.contains("---") && line.chars().all(|c| "-|:+ ".contains(c))
}

/// A `#` after a number begins a remark, which runs to the end of its cell. So does one that begins a
/// line with figures in it. In `Roll #1` it means nothing.
fn without_remark(line: &str) -> Cow<'_, str> {
    let Some((before, after)) = line.split_once('#').filter(|_| !line.contains('"')) else {
        return line.into();
    };
    let is_apart = before.is_empty() || before.ends_with([' ', '\t', ',', ';']);
    let follows_number = before
        .trim_end_matches([' ', '\t', ',', ';'])
        .ends_with(is_digit);
    if after.starts_with(is_digit) {
        let is_a_numbering = is_apart && !follows_number;
        return if is_a_numbering {
            line.replacen('#', "", 1).into()
        } else {
            line.into()
        };
    }

    // In a sentence, a space follows each comma.
    let ends_cell =
        |(index, mark): &(usize, &str)| *mark == "\t" || !after[index + 1..].starts_with(' ');
    let end = after
        .match_indices(['\t', ',', ';'])
        .find(ends_cell)
        .map_or(after.len(), |it| it.0);
    let (remark, rest) = after.split_at(end);

    let is_words = Cell::parse(&format!("#{remark}")).is_word() || remark.starts_with(' ');
    let is_a_heading = line.starts_with(char::is_alphabetic)
        && before.ends_with([',', ';', '\t'])
        && !has_digit(remark);
    match is_words
        && !is_a_heading
        && (follows_number || before.trim().is_empty() && has_digit(remark))
    {
        true => format!("{before}{rest}").into(),
        false => line.into(),
    }
}

/// As a program prints a list, perhaps after its name.
fn is_in_brackets(text: &str) -> bool {
    let Some((name, list)) = text.split_once(OPENERS) else {
        return false;
    };
    let is_numbers = list.chars().all(|c| !c.is_alphabetic() && c != '"');
    !has_digit(name)
        && !name.contains([',', '\t'])
        && is_numbers
        && list
            .trim_end_matches([';', ',', ' ', '\n'])
            .ends_with(CLOSERS)
}

/// Lists within a list become rows.
fn without_brackets(line: &str) -> String {
    let innermost = line
        .split(CLOSERS)
        .filter_map(|it| it.rsplit(OPENERS).next());
    let rows = innermost
        .map(|it| it.trim_matches([',', ';', ' ']))
        .filter(|it| has_digit(it));
    Vec::from_iter(rows).join("\n")
}
