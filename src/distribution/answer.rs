//! Answers to questions, among them those that set two dice against each other.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::compound::Recipe;
use super::limits::{
    MAX_SECONDS, check_reach, check_size, plan_for, plan_within_limits, refusal, table_cost,
};
use super::plan::{MAX_BYTES, RouteCost, product_seconds};
use super::{Distribution, FourCounts, Table, Term, admit_events};
use crate::dice::{Comparison, Dice, Formula, Link, Question, Span, SumRange, Target};
use crate::error::{Error, Result};
use crate::memory::ensure_room;
use crate::number::Probability;
use crate::progress::Progress;

/// The memory for two tables that are held at once.
const MAX_PAIRING_BYTES: f64 = 1.5 * MAX_BYTES;

/// The time to fetch a count from a table.
const LOOKUP_SECONDS: f64 = 2e-7;

impl Question {
    /// The exact probability of a yes. Comparing two very large sets of dice can pass a limit and
    /// be refused. So is a condition that cannot happen, and `vs`, which has no one probability.
    pub fn probability(&self) -> std::result::Result<Probability, Error> {
        self.answer(&Progress::default())
    }

    pub(crate) fn answer(&self, progress: &Progress) -> Result<Probability> {
        match &self.target {
            Target::Sums(event) => self.dice.chance_of(*event, progress),
            Target::Rival(comparison, rival) => {
                let duel = Duel::of(&self.dice, rival, progress)?;
                Ok(duel.chance(*comparison))
            }
            Target::Events(events) if events.link == Link::Versus => Err(Error::refused(
                "vs sets two events side by side, and has no one probability",
                "join them with and, or, or given",
            )),
            Target::Events(events) => {
                Ok(FourCounts::of(&self.dice, events, progress)?.answer(events.link))
            }
        }
    }
}

impl Dice {
    /// Of a range of their sums. That of endless dice may lie beyond their table.
    pub(crate) fn chance_of(&self, range: SumRange, progress: &Progress) -> Result<Probability> {
        if self.is_plain_sum() {
            let plan = plan_for(self)?;
            ensure_room(plan.cost.bytes)?;
            let chance = plan.route.chance(range, self.constant(), progress)?;
            let die_totals = Term::all(self).into_iter().map(|term| term.die.total());
            return Ok(chance.with_base(die_totals.product()));
        }
        if !self.has_no_end() {
            return Ok(Distribution::compute(self, progress)?.chance(range));
        }
        let events = self.events_of(range);
        Ok(FourCounts::of(self, &events, progress)?.answer(events.link))
    }
}

/// Refuses a question whose cost was not judged with its dice.
pub(crate) fn admit_question(Question { dice, target, .. }: &Question) -> Result<()> {
    match target {
        Target::Events(events) => admit_events(dice, events),
        Target::Sums(event) if dice.has_no_end() => admit_events(dice, &dice.events_of(*event)),
        Target::Rival(_, rival) if dice.has_no_end() || rival.has_no_end() => {
            check_size(dice).and(check_size(rival)).map_err(refusal)?;
            sign_of_difference(dice.formula().clone(), rival.formula().clone()).map(drop)
        }
        Target::Sums(_) | Target::Rival(..) => Ok(()),
    }
}

/// The counts of -1, 0 and 1.
fn sign_of_difference(first: Formula, second: Formula) -> Result<Recipe> {
    let difference = first.plus(second.scaled(-1)?)?;
    if difference.span() == Span::ALL {
        return Err(Error::refused(
            "both sides are endless, so no number of throws settles which is greater",
            "give one side an end, as in d6! > min(d6!,60)",
        ));
    }
    check_reach(&difference, &Formula::span).map_err(refusal)?;
    Recipe::of(&difference, Span::of(-1, 1)).map_err(refusal)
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
        if first.has_no_end() || second.has_no_end() {
            let [first, second] = [first, second].map(|dice| dice.as_formula(progress));
            let signs = sign_of_difference(first?, second?)?.counts(progress)?;
            return Ok(Self::from_difference(&Table::from_counts(signs)?));
        }

        let first_cost = table_cost(first)?;
        let second_cost = table_cost(second)?;
        let pairing_seconds = pairing_seconds(first_cost, second_cost);
        let pairing_bytes = first_cost.bytes + second_cost.bytes;
        let can_pair = pairing_seconds <= MAX_SECONDS && pairing_bytes <= MAX_PAIRING_BYTES;

        let mut limit = "about a minute's work".to_owned();
        if let Some((terms, constant)) = Term::of_difference(first, second) {
            match plan_within_limits(&terms, constant) {
                Ok(plan) if !can_pair || plan.cost.seconds < pairing_seconds => {
                    let difference = Distribution::by_plan(&plan, &terms, constant, progress)?;
                    return Ok(Self::from_difference(&difference.table));
                }
                Ok(_) => {}
                Err(limit_of_difference) => limit = limit_of_difference,
            }
        }

        if !can_pair {
            return Err(Error::refused(
                format!("comparing these dice passes the limit of {limit}"),
                "use fewer dice: about half of what fits alone fits on each side",
            ));
        }
        let first = Distribution::compute(first, progress)?;
        let second = Distribution::compute(second, progress)?;
        Self::by_pairing(&first.table, &second.table, progress)
    }

    /// From the table of the first sum less the second.
    fn from_difference(difference: &Table) -> Self {
        let count = |low, high| difference.count_of(difference.indices(low, high));
        Self {
            less: count(-SumRange::UNBOUNDED, -1),
            equal: count(0, 0),
            total: difference.total().clone(),
        }
    }

    /// Sets each sum of the first against the equal and the larger sums of the second.
    pub(super) fn by_pairing(first: &Table, second: &Table, progress: &Progress) -> Result<Self> {
        let mut less = BigUint::ZERO;
        let mut equal = BigUint::ZERO;

        for (done, (sum, count)) in first.all_rows().enumerate() {
            progress.report(done as u64, first.len() as u64)?;

            let same_sum = second.indices(sum, sum);
            let larger_sums = same_sum.end..second.len();
            less += &count * second.count_of(larger_sums);
            equal += count * second.count_of(same_sum);
        }

        let total = first.total() * second.total();
        Ok(Self { less, equal, total })
    }

    /// The chance that the first compares so with the second.
    pub fn chance(&self, comparison: Comparison) -> Probability {
        let mut count = BigUint::ZERO;
        if comparison.holds_for(Ordering::Less) {
            count += &self.less;
        }
        if comparison.holds_for(Ordering::Equal) {
            count += &self.equal;
        }
        if comparison.holds_for(Ordering::Greater) {
            count += &self.total - &self.less - &self.equal;
        }
        Probability::new(count, self.total.clone())
    }
}

/// Both tables, then two products for each sum of the first.
fn pairing_seconds(first: RouteCost, second: RouteCost) -> f64 {
    let each_product = product_seconds(first.bits, second.bits) + LOOKUP_SECONDS;
    first.seconds + second.seconds + 2.0 * first.sums * each_product
}
