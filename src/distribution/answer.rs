//! Answers to questions, among them those that set two dice against each other.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::limits::{MAX_SECONDS, plan_for, plan_within_limits};
use super::plan::{MAX_BYTES, product_seconds};
use super::{Distribution, Table, Term};
use crate::dice::{Comparison, Dice, Event, Question, Target};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::progress::Progress;

impl Question {
    /// The exact probability of a yes. Comparing two very large sets of dice can pass a limit and be refused.
    pub fn probability(&self) -> std::result::Result<Probability, Error> {
        self.answer(&Progress::default())
    }

    pub(crate) fn answer(&self, progress: &Progress) -> Result<Probability> {
        match &self.target {
            Target::Sums(event) => Ok(Distribution::compute(&self.dice, progress)?.chance(*event)),
            Target::Rival(comparison, rival) => {
                Ok(Duel::of(&self.dice, rival, progress)?.chance(*comparison))
            }
        }
    }
}

/// How often one roll is less than, equal to and greater than another, independent one.
#[derive(Clone, Debug)]
pub(crate) struct Duel {
    less: BigUint,
    equal: BigUint,
    total: BigUint,
}

impl Duel {
    /// By the table of their difference, or by pairing their own tables, whichever is quicker.
    pub fn of(first: &Dice, second: &Dice, progress: &Progress) -> Result<Self> {
        let (one, other) = (plan_for(first)?.cost, plan_for(second)?.cost);
        let pairing = one.seconds
            + other.seconds
            + 2.0 * one.sums * (product_seconds(one.bits, other.bits) + 2e-7);
        let can_pair = pairing <= MAX_SECONDS && one.bytes + other.bytes <= 1.5 * MAX_BYTES;
        let subtracted = Term::all(second).into_iter().map(|term| Term {
            multiplier: -term.multiplier,
            ..term
        });
        let terms: Vec<Term> = Term::all(first).into_iter().chain(subtracted).collect();
        let constant = first.constant() - second.constant();
        match plan_within_limits(&terms, constant) {
            Ok(plan) if !can_pair || plan.cost.seconds < pairing => {
                let difference = Distribution::by_route(&plan.route, &terms, constant, progress)?;
                let less = difference.chance(Event::at_most(-1)).count().clone();
                Ok(Self {
                    less,
                    equal: difference.count(0),
                    total: difference.total().clone(),
                })
            }
            Err(limit) if !can_pair => Err(Error::refused(
                format!("comparing these dice passes the limit of {limit}"),
                "use fewer dice: about half of what fits alone fits on each side",
            )),
            _ => Self::by_pairing(
                &Distribution::compute(first, progress)?.table,
                &Distribution::compute(second, progress)?.table,
                progress,
            ),
        }
    }

    pub(super) fn by_pairing(first: &Table, second: &Table, progress: &Progress) -> Result<Self> {
        let mut duel = Self {
            less: BigUint::ZERO,
            equal: BigUint::ZERO,
            total: first.total() * second.total(),
        };
        for (done, (sum, count)) in first.rows(0..first.len()).enumerate() {
            progress.report(done as u64, first.len() as u64)?;
            let same = second.indices(sum, sum);
            duel.less += &count * second.count_of(same.end..second.len());
            duel.equal += count * second.count_of(same);
        }
        Ok(duel)
    }

    /// The chance that the first compares so with the second.
    pub fn chance(&self, comparison: Comparison) -> Probability {
        let greater = &self.total - &self.less - &self.equal;
        let outcomes = [
            (Ordering::Less, &self.less),
            (Ordering::Equal, &self.equal),
            (Ordering::Greater, &greater),
        ];
        let count = outcomes
            .into_iter()
            .filter(|(ordering, _)| comparison.holds_for(*ordering))
            .map(|(_, count)| count)
            .sum();
        Probability::new(count, self.total.clone())
    }
}

impl Distribution {
    /// Whether every sum has the same probability in both, whatever their totals.
    pub(crate) fn is_same_as(&self, other: &Self, progress: &Progress) -> Result<bool> {
        let (one, two) = (&self.table, &other.table);
        if one.len() != two.len()
            || self.moments.mean != other.moments.mean
            || self.moments.variance != other.moments.variance
        {
            return Ok(false);
        }
        let scale = crate::number::Fraction::new(one.total().clone(), two.total().clone());
        for index in 0..one.len() {
            progress.check()?;
            if one.sum(index) != two.sum(index)
                || one.below(index) * scale.denominator() != two.below(index) * scale.magnitude()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
