//! From what may have been meant to whole questions that are known to work.

use std::collections::VecDeque;

use super::EntryReader;
use super::sameness::are_the_same;
use crate::dice::{Dice, Entry, Readings, parse};
use crate::error::{Error, Offer};

const MOST_OFFERS: usize = 4;

/// A draft can have a second mistake, and so drafts of its own.
const MOST_DRAFTS: usize = 24;
const MOST_CANDIDATES: usize = 8;

/// A longer question is no offer to read.
const LONGEST_OFFER: usize = 300;

impl EntryReader<'_> {
    /// Offers any `readings` of the refused text, and those of the error's drafts.
    pub(super) fn with_offers(self, error: Error, mut readings: Vec<Entry>) -> Error {
        let mut drafts = VecDeque::from(error.drafts());
        for _ in 0..MOST_DRAFTS {
            match drafts.pop_front().map(|draft| parse(&draft, self.at_hand)) {
                Some(Ok(Readings { entries, .. })) => readings.extend(entries),
                Some(Err(error)) => drafts.extend(error.drafts()),
                None => break,
            }
        }

        let mut offered: Vec<(Entry, Offer)> = Vec::new();
        for entry in readings.into_iter().take(MOST_CANDIDATES) {
            if offered.len() < MOST_OFFERS
                && !offered.iter().any(|(it, _)| are_the_same(it, &entry))
            {
                offered.extend(self.offer(&entry.to_string()).map(|offer| (entry, offer)));
            }
        }

        // Readings are easier to tell apart without what they share.
        let dice: Vec<Dice> = offered
            .iter()
            .map(|(it, _)| it.dice().without_value())
            .collect();
        if dice.len() > 1 && dice.iter().all(|it| *it == dice[0]) {
            for (entry, offer) in &mut offered {
                offer.reading = entry.asked_in_words().unwrap_or(entry.in_words());
            }
        }
        error.with_offers(offered.into_iter().map(|(_, offer)| offer).collect())
    }

    /// `None` unless the question, typed as it is printed, has one reading and is admitted.
    pub(super) fn offer(self, question: &str) -> Option<Offer> {
        let Readings { entries, .. } = parse(question, None).ok()?;
        let [entry] = <[Entry; 1]>::try_from(entries).ok()?;
        let offer = Offer {
            question: entry.to_string(),
            reading: entry.in_words(),
        };
        let is_short = offer.question.len() <= LONGEST_OFFER;
        (is_short && entry.check_condition().is_ok() && (self.admit)(entry).is_ok())
            .then_some(offer)
    }
}
