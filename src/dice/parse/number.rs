//! Numbers, in figures or in words.

use super::Parser;
use crate::dice::{MAX_SUM, too_large};
use crate::error::{Error, Result};
use crate::number::Amount;
use crate::text::{NUMBER_WORDS, TENS};

const PLURAL_ENDINGS: [&str; 2] = ["s", "'s"];

/// So that the units of any decimal are within the limit on numbers.
const MOST_DIGITS_WITH_DECIMALS: usize = 15;

impl Parser<'_> {
    pub(super) fn at_number(&mut self) -> bool {
        self.sees(|parser| {
            parser.cursor.skip_spaces();
            parser.cursor.eat("-");
            parser.cursor.eat(".");
            let in_figures = parser.cursor.digit_ahead(0) && !parser.cursor.at_dice();
            let is_a_die = parser.one_die == Some(parser.cursor.position);
            in_figures || !is_a_die && parser.number_in_words().is_some()
        })
    }

    /// Whether the last thing read was a plural, such as `6s`.
    pub(super) fn follows_plural(&self) -> bool {
        self.cursor.last_read() == Some('s')
            && !self.cursor.text_from(0).trim_end().ends_with("less")
    }

    /// Up to ninety-nine. `twenty fives` is twenty, and then some faces.
    pub(super) fn number_in_words(&mut self) -> Option<i64> {
        let word = self.cursor.word();
        let is_meant = |name: &&str| matches!(word.strip_prefix(name), Some("" | "s" | "es"));
        let tens = TENS
            .iter()
            .position(|name| *name == word)
            .map(|it| 10 * it + 20);
        let number = tens.or(NUMBER_WORDS.iter().position(is_meant))?;
        self.eat(&[&word]);

        let units = self.attempt(|parser| {
            parser.eat(&["-"]);
            (1..10).find(|units| tens.is_some() && parser.eat(&[NUMBER_WORDS[*units]]))
        });
        Some((number + units.unwrap_or(0)) as i64)
    }

    /// `7`, `-1.50`, `seven` or `6s`.
    pub(super) fn number(&mut self) -> Result<Amount> {
        if !self.at_number() {
            return Err(self.unexpected("a number was expected", "for example 6"));
        }
        let start = self.start();
        let sign = self.cursor.eat_sign();
        if let Some(number) = self.number_in_words() {
            return Ok(Amount::whole(sign * number));
        }

        let mut digits = self.cursor.digits();
        let mut places = 0;
        if self.cursor.digit_ahead(1) && self.cursor.eat(".") {
            let decimals = self.cursor.digits();
            places = decimals.len() as u32;
            digits += &decimals;
        }
        let is_short = places == 0 || digits.len() <= MOST_DIGITS_WITH_DECIMALS;
        let Some(units) = digits
            .parse::<i64>()
            .ok()
            .filter(|it| *it <= MAX_SUM && is_short)
        else {
            return Err(self.cursor.point_from(start, too_large()));
        };
        self.check_is_not_part_of_a_number(start)?;
        if !self.cursor.at(" ") {
            self.eat(&PLURAL_ENDINGS);
        }
        self.cursor.skip_spaces();
        Ok(Amount::new(sign * units, 10i64.pow(places)))
    }

    pub(super) fn whole_number(&mut self) -> Result<i64> {
        let start = self.start();
        let not_whole = || Error::refused("this must be a whole number", "for example 6");
        let number = self.number()?.as_whole();
        number.ok_or_else(|| self.cursor.point_from(start, not_whole()))
    }

    /// `None`, and no move, unless one comes next.
    pub(super) fn any_whole_number(&mut self) -> Option<i64> {
        self.attempt(|parser| parser.at_number().then(|| parser.whole_number().ok())?)
    }

    /// As the 1 of `1,000` or `1 000` is. Among dice, `pick(10,200)` is plainly two numbers.
    fn check_is_not_part_of_a_number(&self, start: usize) -> Result<()> {
        let digits = (1..).take_while(|it| self.cursor.digit_ahead(*it)).count();
        let is_padded = self.cursor.ahead(1) == Some('0');
        let may_mark_thousands = match self.cursor.peek() {
            Some(',') => is_padded || self.dice.is_some(),
            next => next == Some(' ') && is_padded,
        };
        if !may_mark_thousands || digits != 3 || self.cursor.ahead(4) == Some('d') && !is_padded {
            return Ok(());
        }
        let mark = self.cursor.position..self.cursor.position + 1;
        let cause = "this comma or gap could mark thousands, or part two numbers";
        let drafts = ["", ", "].map(|text| self.cursor.rewritten(mark.clone(), text));
        let error = Error::refused(cause, "leave it out, or put a space after it");
        Err(self
            .cursor
            .point(error, start..mark.end + digits)
            .with_drafts(drafts))
    }

    /// Whether a hyphen comes next that touches a figure on both sides.
    pub(super) fn at_hyphen(&self) -> bool {
        let follows_figure = self.cursor.behind().is_some_and(|it| it.is_ascii_digit());
        follows_figure && self.cursor.at("-") && self.cursor.digit_ahead(1)
    }
}
