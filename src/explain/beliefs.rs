//! Bayes's rule: which of the dice of a `pick` it was, given what has been seen.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::events::{Shade, brief, product};
use super::tree::Branch;
use crate::dice::{Dice, Event, Events, SumRange};
use crate::distribution::{Distribution, FourCounts};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::progress::Progress;
use crate::text::{grouped, shortened};

/// More make no picture.
pub(crate) const MOST_CHOICES: usize = 12;
const MOST_ROLLS: u64 = 10_000;
/// Of the total of one choice.
const MOST_BITS: u64 = 500_000;
const LONGEST_NAME: usize = 18;

/// What has been seen of the dice that were picked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Evidence {
    /// In one roll.
    Event(Event),
    /// Each sum, and how often it came up.
    Rolls(Vec<(i64, u64)>),
}

pub(crate) struct Beliefs {
    pub each: Vec<Belief>,
    /// The chance of the evidence, whichever dice were picked.
    pub of_evidence: Probability,
}

pub(crate) struct Belief {
    pub prior: Probability,
    /// The chance that these dice would give the evidence.
    pub likelihood: Probability,
    /// Those two multiplied.
    pub product: Probability,
    /// `None` if no dice could give the evidence.
    pub posterior: Option<Probability>,
}

/// Whether the pictures of a pick can be drawn for these dice.
pub(crate) fn is_a_small_pick(dice: &Dice) -> bool {
    dice.asked_value().is_none() && (1..=MOST_CHOICES).contains(&dice.choices().len())
}

/// `d6`, `3d6`.
pub(crate) fn name_of(choice: &Dice) -> String {
    shortened(&choice.in_short(), LONGEST_NAME)
}

impl Events {
    /// The last of its events that is about the roll alone, and not about what was picked.
    pub(crate) fn evidence(&self) -> Option<Event> {
        let names_a_choice =
            |event: &Event| event.leaves().any(|it| matches!(it, Event::Picked(_)));
        if !self.each().any(names_a_choice) {
            return Some(self.condition().cloned().unwrap_or_else(|| self.asked()));
        }
        self.each()
            .filter(|event| !names_a_choice(event))
            .last()
            .cloned()
    }
}

impl Beliefs {
    pub fn of(dice: &Dice, evidence: &Evidence, progress: &Progress) -> Result<Self> {
        let mut likelihoods = Vec::new();
        for choice in dice.choices() {
            likelihoods.push(match evidence {
                Evidence::Event(event) => {
                    FourCounts::of(&choice, &Events::alone(event.clone()), progress)?
                        .chance(|it| it.in_a)
                }
                Evidence::Rolls(counts) => chance_of_rolls(&choice, counts, progress)?,
            });
        }

        let choices = BigUint::from(likelihoods.len());
        let common_total: BigUint = likelihoods.iter().map(Probability::total).product();
        let weight_of = |it: &Probability| &common_total / it.total() * it.count();
        let all_weights: BigUint = likelihoods.iter().map(weight_of).sum();

        let belief = |likelihood: &Probability| Belief {
            prior: Probability::new(BigUint::one(), choices.clone()),
            product: Probability::new(likelihood.count().clone(), likelihood.total() * &choices),
            posterior: (!all_weights.is_zero())
                .then(|| Probability::new(weight_of(likelihood), all_weights.clone())),
            likelihood: likelihood.clone(),
        };
        Ok(Self {
            each: likelihoods.iter().map(belief).collect(),
            of_evidence: Probability::new(all_weights.clone(), &common_total * &choices),
        })
    }
}

/// Of these very rolls, in the order in which they came.
fn chance_of_rolls(dice: &Dice, counts: &[(i64, u64)], progress: &Progress) -> Result<Probability> {
    let too_many = || {
        let cause = format!(
            "the game ends at {} rolls, or sooner with large dice",
            grouped(MOST_ROLLS)
        );
        Error::refused(cause, "press c for a new one")
    };
    if counts.iter().map(|(_, rolls)| rolls).sum::<u64>() > MOST_ROLLS {
        return Err(too_many());
    }

    let distribution = Distribution::compute(dice, progress)?;
    let (mut count, mut total) = (BigUint::one(), BigUint::one());
    for &(sum, rolls) in counts {
        progress.check()?;
        let event = SumRange::exactly(sum);
        let chance = match distribution.table.splits_rest(event) {
            true => dice.chance_of(event, progress)?,
            false => distribution.chance(event),
        };

        if total.bits() + rolls * chance.total().bits() > MOST_BITS {
            return Err(too_many());
        }
        count *= chance.count().pow(rolls as u32);
        total *= chance.total().pow(rolls as u32);
    }
    Ok(Probability::new(count, total))
}

/// First the pick, and then whether the evidence comes. `unknown` stands for each number of
/// `beliefs` that are not in sight.
pub(crate) fn tree_of_pick(dice: &Dice, beliefs: Option<&Beliefs>, unknown: &str) -> Vec<Branch> {
    let branch = |(index, choice): (usize, &Dice)| {
        let belief = beliefs.map(|it| &it.each[index]);
        let figure = |of: &dyn Fn(&Belief) -> String| belief.map_or(unknown.to_owned(), of);
        let otherwise = |it: &Belief| {
            let (count, total) = (it.likelihood.count(), it.likelihood.total());
            brief(&Probability::new(total - count, total.clone()))
        };

        let multiplied = figure(&|it| product(&it.prior, &it.likelihood, &it.product));
        let yes = Branch::new("yes", Shade::B, figure(&|it| brief(&it.likelihood)));
        let no = Branch::new("no", Shade::RuledOut, figure(&otherwise));
        let twigs = vec![yes.ending_in(multiplied, Shade::Plain), no];
        Branch::new(
            name_of(choice),
            Shade::Plain,
            figure(&|it| brief(&it.prior)),
        )
        .with_twigs(twigs)
    };
    dice.choices().iter().enumerate().map(branch).collect()
}
