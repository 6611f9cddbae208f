//! What a picture of two events shows, in plain sentences.

use std::cmp::Ordering;

use num_traits::Zero;

use super::{CountedEvents, brief, short_fraction};
use crate::dice::Link;
use crate::number::Probability;
use crate::number::digits::Percentage;
use crate::text::grouped;

impl CountedEvents {
    /// The answer.
    pub fn finding(&self) -> String {
        let answer = self.answer();
        match self.events.link {
            Link::Alone => format!("A happens in {}.", self.of_the_rolls(&answer)),
            Link::And => format!("Both happen in {}.", self.of_the_rolls(&answer)),
            Link::Or => format!("A or B or both happen in {}.", self.of_the_rolls(&answer)),
            Link::Given => {
                let left = self.of_the_rolls(&self.counts.chance(|it| it.in_b));
                let some = self.part(&answer);
                format!("Knowing B leaves {left}, and A happens in {some} of them.")
            }
            Link::Versus => format!("{} {}", self.independence(), self.exclusion()),
        }
    }

    /// What helps to understand it. A formula has a line of its own.
    pub fn remark(&self) -> Option<String> {
        match self.events.link {
            Link::Alone => {
                let complement = self.complement()?;
                let opposite = self.events.a.opposite_in_words(&self.dice);
                Some(format!(
                    "In all the others, {opposite}. So the chance of A is\n{complement}"
                ))
            }
            Link::And => Some(self.independence()),
            Link::Or => Some(self.addition_in_words()),
            Link::Given => {
                let alone = in_brief_words(&self.counts.chance(|it| it.in_a));
                let effect = match self.effect_of_b() {
                    Ordering::Greater => "B makes A more likely",
                    Ordering::Less => "B makes A less likely",
                    Ordering::Equal => "B changes nothing",
                };
                Some(format!(
                    "Without knowing B, the chance of A is {alone}. So {effect}."
                ))
            }
            Link::Versus if self.counts.are_independent() => {
                let product = self.multiplication();
                Some(format!(
                    "The chance of both is just their own chances multiplied:\n{product}"
                ))
            }
            Link::Versus if self.looks_independent() => Some(
                "The chance of both differs from their own chances multiplied, \
                 but only past the digits shown."
                    .into(),
            ),
            Link::Versus => {
                let both = in_brief_words(&self.answer());
                let product = self.multiplication();
                Some(format!(
                    "The chance of both is {both}. If they were independent, it would be\n{product}"
                ))
            }
        }
    }

    pub fn addition_in_words(&self) -> String {
        let rule = self.addition_rule();
        if self.events.link == Link::Given {
            format!("Before B is known, the addition rule counts A or B:\n{rule}")
        } else if self.counts.are_exclusive() {
            format!(
                "No {} is in both, so for A or B they simply add up:\n{rule}",
                self.dice.names_of_a_result()[0]
            )
        } else {
            format!("For A or B, add them, and take away what was counted twice:\n{rule}")
        }
    }

    /// Whether P(A)·P(B) and P(A and B) are written alike, equal or not.
    pub fn looks_independent(&self) -> bool {
        brief(&self.counts.product_of_chances()) == brief(&self.counts.answer(Link::And))
    }

    pub fn independence(&self) -> String {
        if self.counts.are_independent() {
            "A and B are independent.".into()
        } else {
            "A and B are not independent.".into()
        }
    }

    pub fn exclusion(&self) -> &'static str {
        if self.counts.are_exclusive() {
            "They exclude each other."
        } else {
            "They do not exclude each other."
        }
    }

    /// How P(A given B) compares with P(A).
    fn effect_of_b(&self) -> Ordering {
        let both = self.counts.count(|it| it.in_a && it.in_b);
        (both * self.counts.total()).cmp(self.counts.product_of_chances().count())
    }

    /// `11 of the 36 rolls`.
    fn of_the_rolls(&self, chance: &Probability) -> String {
        let (part, [_, rolls]) = (self.part(chance), self.dice.names_of_a_result());
        match self.has_rolls_to_count() {
            true => format!("{part} of the {} {rolls}", grouped(chance.total())),
            false => format!("{part} of the {rolls}"),
        }
    }

    /// `5`, or `about 45.45%`.
    fn part(&self, chance: &Probability) -> String {
        if chance.count().is_zero() {
            "none".into()
        } else if self.has_rolls_to_count() {
            grouped(chance.count())
        } else {
            percent_in_words(chance)
        }
    }

    fn has_rolls_to_count(&self) -> bool {
        self.shows_counts() && !self.dice.is_weighted()
    }
}

pub(crate) fn in_brief_words(chance: &Probability) -> String {
    match short_fraction(chance) {
        Some(_) => brief(chance),
        None => percent_in_words(chance),
    }
}

fn percent_in_words(chance: &Probability) -> String {
    match Percentage::of(chance.count(), chance.total()) {
        Percentage::Exact(text) => text,
        Percentage::Rounded(text) => format!("about {text}"),
        tiny @ (Percentage::Tiny(_) | Percentage::TinierThan(_)) => tiny.plain(),
        Percentage::MoreThan(text) => format!("over {text}"),
        Percentage::LessThan(text) => format!("under {text}"),
    }
}
