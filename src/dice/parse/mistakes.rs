//! Refusals of text that no rule reads, with a guess at what was meant.

use super::Parser;
use super::pool::at_modifier;
use super::vocabulary::{GIVEN, NICKNAMES, TRANSLATIONS, VERSUS, is_known_word, known_words};
use crate::dice::Dice;
use crate::error::Error;
use crate::text::{listed, shortened};

/// A word is tried only if no more than one letter in so many has to change, or just one.
const LETTERS_PER_SLIP: usize = 3;
const MOST_WORDS_TRIED: usize = 4;
const LONGEST_QUOTE: usize = 30;

/// The known words that were likeliest meant.
fn nearest_words(word: &str) -> Vec<&'static str> {
    let distance = |known: &&str| strsim::damerau_levenshtein(word, known);
    // Anything is near a very short word.
    let most_slips = (word.len() / LETTERS_PER_SLIP).max(usize::from(word.len() > 1));
    let near =
        known_words().filter(|it| it.len() > 1 && it.is_ascii() && distance(it) <= most_slips);
    let mut words: Vec<&str> = near.collect();
    words.sort_by_key(|known| (distance(known), *known));
    words.dedup();
    let least = words.first().map(distance);
    words.retain(|known| Some(distance(known)) == least);
    words.truncate(MOST_WORDS_TRIED);
    words
}

impl Parser<'_> {
    pub(super) fn at_unknown_word(&mut self) -> bool {
        let word = self.cursor.word();
        let is_number = |it: &mut Self| it.number_in_words().is_some();
        !word.is_empty() && !is_known_word(&word) && !self.cursor.at_dice() && !self.sees(is_number)
    }

    /// Refuses what comes next. The cause and the cure are used unless it tells more by itself.
    pub(super) fn unexpected(&mut self, cause: &str, cure: &str) -> Error {
        let start = self.start();
        if self.dice.is_some() && self.cursor.at_dice() {
            return self.dice_again();
        }
        if self.cursor.at(",") && self.cursor.digit_ahead(1) {
            return self
                .cursor
                .refuse_here(cause, cure)
                .with_replacements(["."]);
        }

        if let Some(meant) = self.cursor.eat_one_of(&NICKNAMES) {
            let error = Error::doubtful("games differ in what they mean by this");
            let span = self.cursor.trimmed_span_from(start);
            return self.cursor.point(error.with_replacements([meant]), span);
        }

        if self.eat(GIVEN) {
            let rest = self.cursor.rest_as_text();
            let turned = rest.split_once(',').map(|(condition, event)| {
                self.cursor
                    .rewritten(start..usize::MAX, &format!("{event} given {condition}"))
            });
            let error = self.cursor.refuse_from(
                start,
                "a condition comes last",
                "for example doubles given sum = 8",
            );
            return error.with_drafts(turned);
        }

        // In "at leats" it is a later word that is wrong.
        while !self.at_unknown_word() && !self.cursor.at_end() {
            if self.any_whole_number().is_none() {
                self.cursor.position += self.cursor.word().len().max(1);
            }
            self.start();
        }
        let word = self.cursor.word();
        if word.is_empty() {
            self.cursor.position = start;
            return self.cursor.refuse_here(cause, cure);
        }
        let translation = TRANSLATIONS
            .iter()
            .find(|(words, _)| words.contains(&word.as_str()));
        let names = self
            .dice
            .as_ref()
            .map(Dice::names)
            .filter(|it| !it.is_empty());
        if let Some(names) =
            names.filter(|_| nearest_words(&word).is_empty() || translation.is_some())
        {
            let cause = format!("there is no \"{}\" here", shortened(&word, LONGEST_QUOTE));
            let near = names
                .all()
                .map(|it| it.1)
                .filter(|it| strsim::damerau_levenshtein(&word, it.text()) <= 1);
            let error = self.cursor.refuse_here(cause, names.in_words());
            return error.with_replacements(near);
        }
        let meant = if translation.is_some() {
            Vec::new()
        } else {
            nearest_words(&word)
        };
        let cure = match (translation, meant.is_empty()) {
            (Some((_, how)), _) => how.to_string(),
            (None, true) => "say it in other words, such as doubles or sum > 7".into(),
            (None, false) => format!("did you mean {}?", listed(&meant, "or")),
        };
        let error = Error::refused(
            format!(
                "the word \"{}\" is unknown",
                shortened(&word, LONGEST_QUOTE)
            ),
            cure,
        );
        let span = self.cursor.position..self.cursor.position + word.len();
        self.cursor.point(error.with_replacements(meant), span)
    }

    /// Refuses what follows something that is complete.
    pub(super) fn extra_text(&mut self) -> Error {
        let place = self.start();
        if self.cursor.at(")") {
            let cause = "this bracket was never opened";
            return self
                .cursor
                .refuse_here(cause, "remove it, or add a ( before it");
        }
        if self.dice.is_none() {
            return self.extra_text_after_dice(place);
        }
        if self.at(GIVEN) || self.at(VERSUS) {
            return self.cursor.refuse_here(
                "a question has one given or one vs, outside all brackets",
                "join conditions with and, as in sum = 7 given first < 3 and second > 4",
            );
        }
        self.unexpected(
            "extra text starts here",
            "join two events with \"and\" or \"or\"",
        )
    }

    fn extra_text_after_dice(&mut self, place: usize) -> Error {
        let inserting = |text| vec![self.cursor.rewritten(place..place, text)];
        let touching = || {
            let gap = self.cursor.trimmed_span_from(0).end..place;
            vec![self.cursor.rewritten(gap, "")]
        };
        let (cure, drafts) = if self.cursor.at("!") {
            ("an explosion must touch its die, as in 2d6!", touching())
        } else if at_modifier(&self.cursor) && !self.cursor.word().starts_with("roll") {
            (
                "a modifier must touch its die, as in 4d6kh3",
                [touching(), inserting(": ")].concat(),
            )
        } else if self.cursor.at("(") {
            (
                "is a * missing, as in 2*(d6+1)?",
                [inserting("*"), inserting(": ")].concat(),
            )
        } else if self.cursor.at_die_letter() {
            ("is a plus missing, as in 2d6+d4?", inserting("+"))
        } else if self.cursor.digit_ahead(0) {
            ("is a plus missing, as in 2d6+3?", inserting("+"))
        } else if self.at(&["and"]) {
            let and = place..place + "and".len();
            (
                "dice are joined with a plus, as in d6+d8",
                vec![self.cursor.rewritten(and, "+")],
            )
        } else if self.cursor.letter_ahead(0) {
            (
                "words follow the dice and a colon, as in 2d6: doubles",
                inserting(": "),
            )
        } else {
            (
                "dice look like 3d6 or 2d6+1, and words follow a colon",
                Vec::new(),
            )
        };
        self.cursor
            .refuse_here("extra text starts here", cure)
            .with_drafts(drafts)
    }

    /// `2d6 = 7 or 2d6 = 11`.
    fn dice_again(&mut self) -> Error {
        let (start, asked_about) = (self.start(), self.dice.take());
        let again = self.power().and_then(|it| self.dice_of(it, start));
        self.dice = asked_about;

        let cause = "is this the same roll, or a second one? Dice are named only once";
        let error = Error::refused(
            cause,
            "name all the dice in front, as in d6+d8: first > second",
        );
        let one_roll = (again.ok() == self.dice).then_some("sum");
        self.cursor.point(
            error.with_replacements(one_roll),
            self.cursor.trimmed_span_from(start),
        )
    }
}
