//! Lists of cards that may share a rank, a suit or a colour, as in `king or queen of hearts`.

use std::ops::Range;

use super::Parser;
use super::vocabulary::*;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::text::joined;

/// `red king`, `7`, `diamonds` or `queen of hearts`. What is not said is empty.
#[derive(Clone)]
struct NamedCards {
    colour: String,
    rank: String,
    suit: String,
}

impl NamedCards {
    /// With what it leaves unsaid taken from a neighbour that says two things, if it says just one of those.
    fn sharing(&self, other: &Self, is_after_it: bool) -> Self {
        let said = |it: &Self| [&it.colour, &it.rank, &it.suit].map(|it| !it.is_empty());
        let mut shared = self.clone();
        match (said(self), said(other), is_after_it) {
            ([false, true, false], [true, true, _], true) => {
                shared.colour.clone_from(&other.colour)
            }
            ([false, true, false], [_, true, true], false) => shared.suit.clone_from(&other.suit),
            ([true, false, false], [true, true, _], false)
            | ([false, false, true], [_, true, true], true) => shared.rank.clone_from(&other.rank),
            _ => {}
        }
        shared
    }

    fn spelled(&self) -> String {
        let of = if self.rank.is_empty() || self.suit.is_empty() {
            ""
        } else {
            "of"
        };
        let words = [&self.colour, &self.rank, of, &self.suit];
        joined(words.into_iter().filter(|it| !it.is_empty()), " ")
    }
}

impl Parser<'_> {
    /// Refuses a list in which one word could go for several of the cards.
    pub(super) fn check_lists_of_ranks(&mut self, dice: &Dice) -> Result<()> {
        let start = self.start();
        while dice.names().pack.is_some() && !self.cursor.at_end() {
            let from = self.cursor.position;
            let (cards, link) = self.list_of_cards();
            if cards.is_empty() {
                self.cursor.position = from + self.cursor.word().len().max(1);
            }
            self.check_list(&cards, link, self.cursor.trimmed_span_from(from))?;
            self.start();
        }
        self.cursor.position = start;
        Ok(())
    }

    fn list_of_cards(&mut self) -> (Vec<NamedCards>, &'static str) {
        let (mut cards, mut link) = (Vec::from_iter(self.attempt(Self::cards)), " or ");
        let another = |it: &mut Self| {
            let (has_comma, has_and) = (it.eat(&[","]), it.eat(AND));
            (it.eat(OR) || has_comma || has_and).then(|| it.eat(A))?;
            Some((it.cards()?, has_and))
        };
        while let Some((card, has_and)) = cards.first().and_then(|_| self.attempt(another)) {
            cards.push(card);
            link = if has_and { " and " } else { link };
        }
        (cards, link)
    }

    fn cards(&mut self) -> Option<NamedCards> {
        let mut words = |rule: fn(&mut Self) -> bool| {
            let start = self.start();
            self.attempt(|it| rule(it).then_some(()));
            self.cursor.text_from(start).trim().to_owned()
        };
        let colour = words(|it| it.eat(&["red", "black"]));
        let rank = words(|it| it.eat(RANK) || it.any_whole_number().is_some());
        let suit = match rank.is_empty() {
            true => words(|it| it.eat(SUIT_NAMED)),
            false => words(|it| it.eat(OF) && it.eat(SUIT_NAMED)).replace("of ", ""),
        };
        Some(NamedCards { colour, rank, suit }).filter(|it| !it.spelled().is_empty())
    }

    fn check_list(&self, cards: &[NamedCards], link: &str, span: Range<usize>) -> Result<()> {
        let [first, .., last] = cards else {
            return Ok(());
        };
        let shared = cards
            .iter()
            .map(|it| it.sharing(first, true).sharing(last, false).spelled());
        let (shared, own) = (joined(shared, link), || {
            cards.iter().map(NamedCards::spelled)
        });
        if shared == joined(own(), link) {
            return Ok(());
        }
        let error = Error::doubtful("a word here could go for one of these cards, or for all");
        let meant = [shared, joined(own().rev(), link)];
        Err(self.cursor.point(error.with_replacements(meant), span))
    }
}
