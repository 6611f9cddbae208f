//! All that was typed, read back in sentences.

use super::{Dice, Entry, Expression, Link, Pool, Question, Target};
use crate::text::{dice_in_words, joined};

impl Entry {
    pub(crate) fn in_words(&self) -> String {
        let Self::Question(question) = self else {
            let (dice, asked) = (self.dice(), self.asked_in_words());
            return joined(
                [rolling(dice, [dice.tabled().0])].into_iter().chain(asked),
                " ",
            );
        };
        question.in_words()
    }

    /// All but what is rolled. `None` for dice alone.
    pub(crate) fn asked_in_words(&self) -> Option<String> {
        match self {
            Self::Dice(dice) => Some(format!("Look at {}.", dice.asked_value()?.in_words(dice))),
            Self::Question(question) => Some(question.asked_in_words()),
        }
    }
}

impl Question {
    pub(crate) fn in_words(&self) -> String {
        let sentence = match &self.target {
            Target::Events(events) => rolling(&self.dice, events.each()),
            _ => rolling(&self.dice, [self.dice.tabled().0]),
        };
        format!("{sentence} {}", self.asked_in_words())
    }

    fn asked_in_words(&self) -> String {
        let dice = &self.dice;
        match &self.target {
            Target::Sums(range) if dice.series().is_some() => {
                format!(
                    "Find the chance that {}.",
                    dice.events_of(*range).in_words(dice)
                )
            }
            Target::Sums(event) => {
                let mut asked = dice.value_name().in_words(*event);
                if let Some(condition) = dice.condition() {
                    asked += &format!(", given that {}", condition.in_words(dice));
                }
                format!("Find the chance of {asked}.")
            }
            Target::Rival(comparison, rival) => format!(
                "In a separate roll, throw {}. Find the chance that the first sum is {} the second.",
                rival.in_words(),
                comparison.in_words()
            ),
            Target::Events(events) if events.link == Link::Versus => {
                events.each_in_words(dice).join(" ")
            }
            Target::Events(events) => format!("Find the chance that {}.", events.in_words(dice)),
        }
    }
}

fn rolling<'a>(dice: &Dice, asked: impl IntoIterator<Item = &'a Expression>) -> String {
    let mut sentence = format!("{} {}.", dice.verb(), dice.thrown_in_words());

    let mut leaves = asked.into_iter().flat_map(Expression::leaves);
    if dice.series().is_some() && dice.bag_that_empties().is_some() {
        sentence += " Go on drawing, without replacement.";
    }
    if dice.series().is_some_and(|it| it.rival.is_some()) {
        sentence += " Go on until either thing happens. A tie is no win.";
    }
    let drops = dice
        .pools()
        .iter()
        .any(|(_, pool)| pool.kept() < pool.count);
    if drops && leaves.any(|it| matches!(it, Expression::Fact(_) | Expression::Idiom(_))) {
        sentence += " Only the sum leaves out the dice that are dropped.";
    }

    // Whoever writes 2d6kh - 2d6kl is likely to be thinking of two dice, and not of four.
    let pools: Vec<&Pool> = dice.pools().iter().map(|(_, pool)| pool).collect();
    let looks_like_one_roll =
        |pair: &[&Pool]| pair[0].faces == pair[1].faces && pair[0].is_a_numbered_die();
    if dice.formula().is_linear() && pools.windows(2).any(looks_like_one_roll) {
        let all = dice_in_words(dice.count());
        sentence += &format!(" Each mention is a separate roll, so {all} are thrown.");

        if pools.iter().any(|pool| pool.kept() < pool.count) {
            let once = Pool::plain(pools[0].count, pools[0].faces.clone());
            sentence += &format!(" For one roll, name the dice once, as in {once}: max - min.");
        }
    }
    sentence
}
