//! The table of synonyms. Of those that come next in the text, the longest is taken.

use crate::dice::facts::NAMED;
use crate::dice::{Comparison, Device, Function, Idiom, NumberTest};
use crate::text::{NUMBER_WORDS, ORDINALS, TENS};

pub(super) type Words = &'static [&'static str];

/// Declares each list, and one of them all, so that no word is missing when a slip is corrected.
macro_rules! vocabulary {
    ($($name:ident: $($words:literal),+;)+) => {
        $(pub(super) const $name: Words = &[$($words),+];)+
        const EVERY_LIST: &[Words] = &[$($name),+];
    };
}

vocabulary! {
    // Links.
    AND: "and", "but", "&", "∩", "∧", "且";
    OR: "or", "∪", "∨", "或";
    NOT: "not", "does not", "do not", "doesn't", "don't", "isn't", "aren't", "¬";
    EITHER: "either";
    NEITHER: "neither";
    NOR: "nor";
    GIVEN: "given", "given that", "if", "when", "knowing", "knowing that", "|", "∣";
    VERSUS: "vs", "vs.", "versus";

    // Words that a sentence needs, and a question does not.
    LEAD_IN: "rolling", "getting", "throwing", "scoring", "obtaining", "you roll", "you get",
        "you throw", "i roll", "i get", "we roll", "we get", "there is", "there are",
        "expected", "drawing", "picking", "flipping", "tossing", "spinning", "landing on";
    THE: "the";
    A: "a", "an";
    OF: "of";
    THEM: "the", "them";
    IS: "is", "shows", "showing", "equals", "lands on", "comes up", "comes to";
    ARE: "are", "show", "land on", "come up";
    DICE: "dice", "die", "faces", "face", "numbers", "number", "scores", "score", "values", "value",
        "coins", "coin", "cards", "card", "spinners", "spinner", "spins", "spin", "draws", "draw",
        "flips", "flip", "tosses", "toss", "ranks", "rank", "results", "result", "balls", "ball",
        "marbles", "marble", "counters", "counter";
    THROW: "roll", "throw", "rolled", "thrown", "shown", "drawn", "flipped", "tossed", "spun";
    MONEY: "$", "£", "€", "¥";
    UNITS: "point", "points", "dollar", "dollars", "pound", "pounds", "euro", "euros";

    // Dice.
    FAIR: "fair", "ordinary", "standard", "regular";
    SIDED: "sided", "- sided";
    DIE: "die", "dice";
    KEEP: "keep", "keeping";
    DROP: "drop", "dropping";
    HIGHEST: "highest", "best", "top";
    LOWEST: "lowest", "worst", "bottom";
    PICKED: "picked";

    // Coins, spinners, bags and cards.
    COIN: "coin", "coins", "coin flip", "coin flips", "coin toss", "coin tosses";
    SPINNER: "spinner", "spinners";
    CARD: "card", "cards";
    PACKS: "pack", "packs", "deck", "decks";
    BAG: "bag", "a bag", "a bag of";
    THINGS: "ball", "balls", "marble", "marbles", "counter", "counters", "card", "cards", "ones",
        "sweet", "sweets", "bead", "beads", "sock", "socks";
    PUT_BACK: "with replacement";
    KEPT_OUT: "without replacement";
    NUMBERED: "die", "draw", "card", "flip", "toss", "coin", "spin", "spinner";
    SUIT: "suit", "suits";
    COLOUR: "colour", "colours", "color", "colors";

    // Comparisons.
    AT_LEAST: "at least", "no less than", "no fewer than", "greater than or equal to",
        "more than or equal to";
    AT_MOST: "at most", "no more than", "no greater than", "less than or equal to", "up to";
    EXACTLY: "exactly", "equal to", "equal", "the same as", "only", "just";
    UNEQUAL: "does not equal", "different from", "different to", "other than",
        "anything but", "anything except", "except";
    ABOVE: "above", "over", "more than", "greater than", "higher than", "bigger than",
        "larger than", "exceeds", "exceed", "exceeding";
    BELOW: "below", "under", "less than", "fewer than", "lower than", "smaller than";
    OR_MORE: "or more", "or higher", "or greater", "or above", "or over", "and above", "and over";
    OR_LESS: "or less", "or fewer", "or lower", "or smaller", "or below", "or under",
        "and below", "and under";
    MORE: "more";
    FEWER: "fewer", "less";
    THAN: "than";
    FROM: "from";
    TO: "to", "through", "..";
    BETWEEN: "between";
    INCLUSIVE: "inclusive";
    EXCLUSIVE: "exclusive";
    STRICTLY: "strictly";
    MEMBER: "in {", "one of {", "∈ {";

    // Kinds of number.
    EVEN: "even", "evens";
    ODD: "odd", "odds";
    PRIME: "prime", "primes";
    COMPOSITE: "composite";
    SQUARE: "square", "squares", "perfect square";
    MULTIPLE: "multiple of", "multiples of", "divisible by";
    FACTOR: "factor of", "factors of", "divisor of", "divides";

    // Counts.
    NO: "no", "none", "without";
    SOME: "some", "any";
    ALL: "all", "both", "every", "each";
    ONLY: "only", "just";
    ON: "on";
    OF_A_KIND: "of a kind";
    REST_DIFFERENT: "with the rest different";
    ALIKE: "same", "the same", "equal", "alike", "match", "matching";
    DIFFERENT: "different", "distinct", "differ";

    // Patterns.
    DOUBLES: "double", "doubles", "doublet", "doublets", "matching pair";
    TRIPLES: "triple", "triples";
    PAIRS: "pair", "pairs";
    NO_TWO: "no two";
    FULL_HOUSE: "full house";
    THEN: "then", "and then", "followed by";
    IN_ORDER: "in order", "in that order";
    ANY_ORDER: "in any order", "in either order";
    OTHER: "other";
    STRAIGHT: "straight", "consecutive";
    EVERY_FACE: "every face", "every number", "all faces", "all the faces", "each face";
    EVERY_COLOUR: "every colour", "every color", "all colours", "all colors";
    ONE_OF_EACH: "one of each";
    APPEARS: "appears", "appear", "comes up", "come up", "shows", "is rolled";

    // Values.
    SUM: "sum", "total";
    ADD_UP: "add up to", "adds up to", "add to", "sum to", "sums to";
    DIFFER_BY: "differ by";
    NUMBER: "number", "count", "how many";
    LAST: "last";
    RANGE: "range";
    DIFFERENCE: "difference", "absolute difference", "positive difference";
    AVERAGE: "average", "mean";
    PLUS: "+", "plus";
    MINUS: "-", "minus";
    TIMES: "*", "times", "multiplied by";
    DIVIDED: "/", "divided by";
    MOD: "mod", "modulo";
    POWER: "^", "**";
    SQUARED: "squared", "²";
    MAX_OF: "max (";
    MIN_OF: "min (";
    PICK_OF: "pick (";
    ABS_OF: "abs (";
    FLOOR_OF: "floor (";
    CEIL_OF: "ceil (", "ceiling (";

    // Games.
    WIN: "win";
    LOSE: "lose";
    IF: "if", "when", "for", "on";
    ELSE: "else", "otherwise";
    FOR_EACH: "for each", "for every", "per";
    NOTHING: "nothing";
    WINNINGS: "winnings";

    // Series.
    IN: "in", "within", "out of";
    WITHIN: "within";
    ROLLS: "rolls", "roll", "throws", "throw", "tries", "attempts", "goes", "flips", "tosses", "spins",
        "draws";
    ONCE: "once";
    TWICE: "twice";
    OCCASIONS: "times", "time";
    UNTIL: "rolls until", "roll until", "throws until", "tries until", "rolls to get",
        "number of rolls until", "number of throws until", "flips until", "tosses until", "spins until",
        "draws until", "cards until", "flip until", "toss until", "spin until", "draw until",
        "number of flips until", "number of tosses until", "number of spins until", "number of draws until";

    // Order.
    IN_A_ROW: "in a row", "in succession", "consecutively";
    A_RUN_OF: "a run of", "a streak of";
    INCREASING: "increasing", "ascending", "in increasing order", "in ascending order";
    DECREASING: "decreasing", "descending", "in decreasing order", "in descending order";
    ALTERNATING: "alternating", "alternate";
    RUNNING_TOTAL: "running total", "running sum", "total so far", "cumulative total", "cumulative sum";
    HITS: "hits", "is ever", "ever";
    REACHES: "reaches";
    REPEAT: "a repeat", "repeat", "a number repeats", "a face repeats", "the first repeat";
    HAS_COME: "has come up", "have come up", "comes up", "appears", "has appeared", "have appeared", "is seen";
    BEFORE: "before", "comes before", "appears before", "comes up before", "is rolled before";
}

/// These are names, and no words of the language.
pub(super) const RANK: Words = &[
    "ace",
    "aces",
    "jack",
    "jacks",
    "queen",
    "queens",
    "king",
    "kings",
    "face card",
    "picture card",
    "face cards",
    "picture cards",
];
pub(super) const SUIT_NAMED: Words = &["spades", "hearts", "diamonds", "clubs"];

/// The nouns that say which kind of thing is meant, where there are several kinds.
pub(super) const NOUNS: [(Words, Device); 5] = [
    (DIE, Device::Die),
    (&["coin", "flip", "toss"], Device::Coin),
    (&["spinner", "spin"], Device::Spinner),
    (&["ball", "marble", "counter"], Device::Bag),
    (CARD, Device::Cards),
];

pub(super) const BOUNDS: [(Words, Comparison); 6] = [
    (AT_LEAST, Comparison::AtLeast),
    (AT_MOST, Comparison::AtMost),
    (EXACTLY, Comparison::Equal),
    (UNEQUAL, Comparison::NotEqual),
    (ABOVE, Comparison::Greater),
    (BELOW, Comparison::Less),
];

pub(super) const KINDS: [(Words, NumberTest); 5] = [
    (EVEN, NumberTest::Even),
    (ODD, NumberTest::Odd),
    (PRIME, NumberTest::Prime),
    (COMPOSITE, NumberTest::Composite),
    (SQUARE, NumberTest::Square),
];

pub(super) const VALUE_IDIOMS: [(Words, Idiom); 3] = [
    (RANGE, Idiom::Range),
    (DIFFERENCE, Idiom::Difference),
    (AVERAGE, Idiom::Average),
];

pub(super) const CALLS: [(Words, Function); 6] = [
    (MAX_OF, Function::Max),
    (MIN_OF, Function::Min),
    (PICK_OF, Function::Pick),
    (ABS_OF, Function::Abs),
    (FLOOR_OF, Function::Floor),
    (CEIL_OF, Function::Ceil),
];

/// Names from games, each with what it usually stands for.
pub(super) const NICKNAMES: [(Words, &str); 6] = [
    (&["flush"], "all same suit"),
    (&["snake eyes"], "double 1"),
    (&["boxcars"], "double 6"),
    (&["yahtzee", "yatzy"], "all same"),
    (&["small straight"], "straight of 4"),
    (&["large straight"], "straight of 5"),
];

/// Words of exercises that a question has to say in another way, each with how.
pub(super) const TRANSLATIONS: [(Words, &str); 4] = [
    (
        &["non"],
        "compare each die with the next, as in first <= second and second <= third",
    ),
    (
        &["head", "heads", "tail", "tails"],
        "put coins before the colon, as in 3 coins: at least one head",
    ),
    (
        &["red", "blue", "green", "white", "black", "yellow"],
        "call the dice first and second, in the order typed",
    ),
    (
        &["cost", "costs", "stake", "pay"],
        "take it off the winnings, as in (win 10 if 6, else 0) - 2",
    ),
];

/// Every word that a question can have.
pub(super) fn known_words() -> impl Iterator<Item = &'static str> {
    let of_facts = NAMED.iter().map(|fact| fact.names());
    let numbers: [Words; 4] = [&ORDINALS, &NUMBER_WORDS, &TENS, &["sixes"]];
    let lists = EVERY_LIST.iter().copied().chain(of_facts).chain(numbers);
    lists.flatten().flat_map(|phrase| phrase.split(' '))
}

pub(crate) fn is_known_word(word: &str) -> bool {
    known_words().any(|known| known == word)
}
