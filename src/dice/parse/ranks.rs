//! Lists of ranks with one suit or colour among them, as in `king or queen of hearts`.

use std::ops::Range;

use super::Parser;
use super::vocabulary::*;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::text::joined;

/// `red king`, `7` or `queen of hearts`.
struct NamedCard {
    colour: String,
    rank: String,
    suit: String,
}

impl Parser<'_> {
    /// Refuses a list whose first colour, or whose last suit, could go for all its ranks.
    pub(super) fn check_lists_of_ranks(&mut self, dice: &Dice) -> Result<()> {
        let start = self.start();
        while dice.names().pack.is_some() && !self.cursor.at_end() {
            let from = self.cursor.position;
            let cards = self.list_of_cards();
            if cards.is_empty() {
                self.cursor.position = from + self.cursor.word().len().max(1);
                self.start();
            }
            self.check_list(&cards, self.cursor.trimmed_span_from(from))?;
        }
        self.cursor.position = start;
        Ok(())
    }

    fn list_of_cards(&mut self) -> Vec<NamedCard> {
        let mut cards = Vec::from_iter(self.attempt(Self::card));
        let another = |it: &mut Self| {
            (it.eat(&[","]) | it.eat(OR)).then(|| it.eat(A))?;
            it.card()
        };
        while let Some(card) = cards.first().and_then(|_| self.attempt(another)) {
            cards.push(card);
        }
        cards
    }

    fn card(&mut self) -> Option<NamedCard> {
        let mut words = |rule: fn(&mut Self) -> bool| {
            let start = self.start();
            let is_found = self.attempt(|it| rule(it).then_some(())).is_some();
            is_found.then(|| self.cursor.text_from(start).trim().to_owned())
        };
        Some(NamedCard {
            colour: words(|it| it.eat(&["red", "black"])).unwrap_or_default(),
            rank: words(|it| it.eat(RANK) || it.any_whole_number().is_some())?,
            suit: words(|it| it.eat(OF) && it.eat(SUIT_NAMED)).unwrap_or_default(),
        })
    }

    fn check_list(&self, cards: &[NamedCard], span: Range<usize>) -> Result<()> {
        let is_bare = |it: &NamedCard| it.colour.is_empty() && it.suit.is_empty();
        let (colour, suit) = match cards {
            [first, rest @ ..] if !first.colour.is_empty() && rest.iter().any(is_bare) => {
                (first.colour.as_str(), "")
            }
            [rest @ .., last] if !last.suit.is_empty() && rest.iter().any(is_bare) => {
                ("", last.suit.as_str())
            }
            _ => return Ok(()),
        };
        let said = |colour: &str, it: &NamedCard, suit: &str| {
            format!("{colour} {} {suit}", it.rank).trim().to_owned()
        };
        let own = |it: &NamedCard| said(&it.colour, it, &it.suit);
        let shared = |it| {
            if is_bare(it) {
                said(colour, it, suit)
            } else {
                own(it)
            }
        };
        let meant = [
            joined(cards.iter().map(shared), " or "),
            joined(cards.iter().rev().map(own), " or "),
        ];
        let error = Error::doubtful("the suit or the colour could go for one rank, or for all");
        Err(self.cursor.point(error.with_replacements(meant), span))
    }
}
