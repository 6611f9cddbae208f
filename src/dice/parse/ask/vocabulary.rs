//! The words of a question. In each list the usual spelling comes first, and a phrase comes before
//! any other that it begins with.

use crate::dice::Comparison;
use crate::dice::ask::{Fact, NumberTest};
use crate::dice::parse::cursor::Cursor;
use crate::text::{NUMBER_WORDS, ORDINALS};

pub(super) type Spellings = &'static [&'static str];

pub(super) const AND: Spellings = &["and", "∩", "且"];
pub(super) const OR: Spellings = &["or", "∪", "或"];
pub(super) const GIVEN: Spellings = &["given that", "given", "|", "∣"];
pub(super) const VERSUS: Spellings = &["vs.", "vs", "versus"];
pub(super) const ELSE: Spellings = &["else", "otherwise"];
pub(super) const IS: Spellings = &["is", "are", "shows", "show", "showing", "equals"];
pub(super) const A: Spellings = &["a", "an"];
pub(super) const DICE: Spellings = &["dice", "die", "faces", "face", "numbers", "number"];

pub(super) const DOUBLES: Spellings = &["doubles", "a double", "double"];
pub(super) const ALL: Spellings = &["all", "both", "every"];
pub(super) const NO: Spellings = &["no", "none"];
pub(super) const SAME: Spellings = &["same", "the same", "equal"];
pub(super) const MULTIPLE: Spellings = &["multiple of", "multiples of", "divisible by"];
pub(super) const OR_MORE: Spellings = &["or more", "or higher"];
pub(super) const OR_LESS: Spellings = &["or less", "or fewer", "or lower"];

pub(super) const IN: Spellings = &["in", "within", "out of"];
pub(super) const ROLLS: Spellings = &["rolls", "roll", "throws", "throw", "tries"];
pub(super) const UNTIL: Spellings = &["rolls until", "number of rolls until", "throws until"];

pub(super) const FACTS: [(Spellings, Fact); 4] = [
    (&["sum", "total"], Fact::Sum),
    (&["max", "maximum", "highest", "largest"], Fact::Max),
    (&["min", "minimum", "lowest", "smallest"], Fact::Min),
    (&["product"], Fact::Product),
];

pub(super) const KINDS: [(Spellings, NumberTest); 3] = [
    (&["even", "evens"], NumberTest::Even),
    (&["odd", "odds"], NumberTest::Odd),
    (&["prime", "primes"], NumberTest::Prime),
];

pub(super) const COMPARISONS: [(Spellings, Comparison); 6] = [
    (
        &["at least", "no less than", "no fewer than"],
        Comparison::AtLeast,
    ),
    (
        &["at most", "no more than", "no greater than"],
        Comparison::AtMost,
    ),
    (&["exactly", "equal to"], Comparison::Equal),
    (&["does not equal"], Comparison::NotEqual),
    (&["above", "more than", "greater than"], Comparison::Greater),
    (&["below", "less than", "fewer than"], Comparison::Less),
];

/// Those that the reader names where it needs them.
const OTHER_WORDS: Spellings = &[
    "not",
    "different",
    "of a kind",
    "difference",
    "abs",
    "win",
    "lose",
    "neither",
    "nor",
    "the",
    "if",
    "from",
    "to",
    "once",
    "twice",
    "times",
    "picked",
];

/// Words of exercises that a question has to say in another way, each with how.
pub(super) const TRANSLATIONS: [(Spellings, &str); 3] = [
    (
        &["head", "heads", "tail", "tails"],
        "a coin is a d2: write 1 for heads and 2 for tails, as in first = 1",
    ),
    (
        &["red", "blue", "green", "white", "black", "yellow", "coin"],
        "call the dice first and second, in the order typed",
    ),
    (
        &["cost", "costs", "stake", "pay"],
        "take it off the winnings, as in (win 10 if 6, else 0) - 2",
    ),
];

pub(super) const MONEY: Spellings = &["$", "£", "€", "¥"];

/// Every word that a question can have.
pub(super) fn known_words() -> impl Iterator<Item = &'static str> {
    let mut lists = vec![
        DOUBLES, AND, OR, GIVEN, VERSUS, ELSE, IS, A, DICE, ALL, NO, SAME, MULTIPLE, OR_MORE,
        OR_LESS, IN, ROLLS, UNTIL,
    ];
    lists.extend(FACTS.map(|(words, _)| words));
    lists.extend(KINDS.map(|(words, _)| words));
    lists.extend(COMPARISONS.map(|(words, _)| words));
    lists.extend([OTHER_WORDS, &ORDINALS, &NUMBER_WORDS, &["sixes"]]);
    lists.into_iter().flatten().flat_map(|it| it.split(' '))
}

/// Whether a test in words follows some dice, as in `3d6 is even`.
pub(in crate::dice::parse) fn begins_a_test(cursor: &Cursor) -> bool {
    let kinds = KINDS.map(|(words, _)| words);
    let mut lists = kinds.into_iter().chain([IS, MULTIPLE, &["not"]]);
    lists.any(|words| cursor.at_any(words))
}

/// Whether the rest of the text joins events or repeats one, as in `2d6 = 7 or 11`.
pub(in crate::dice::parse) fn has_a_link(cursor: &Cursor) -> bool {
    let links = [AND, OR, GIVEN, VERSUS, ROLLS];
    links.into_iter().any(|words| cursor.has_ahead(words))
}
