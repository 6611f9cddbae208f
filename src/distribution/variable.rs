//! What is counted: some dice, and a number that one roll of them decides.

use std::sync::Arc;

use num_bigint::BigUint;

use super::limits::{reach, value_limit};
use super::walk::Chain;
use crate::dice::{Dice, Event, Expression, Function, MAX_SUM, Needs, Span, Thrown};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::shortened;

/// How many different tags a value can carry.
pub(super) const TAGS: i64 = 4;

const LONGEST_QUOTE: usize = 60;

/// A value that carries a small number along, so that both are counted at once.
pub(super) fn tagged(value: Expression, tag: Expression) -> Expression {
    value.times(TAGS).plus(tag)
}

/// A random variable: some dice, and a number that one roll of them decides. All is lowered.
#[derive(Clone)]
pub(super) struct Variable {
    pub dice: Expression,
    pub thrown: Thrown,
    pub value: Expression,
    /// Only the rolls that meet it are counted.
    pub condition: Option<Event>,
    /// Whether an even chance stands in for that of a series' event, which is slow to count.
    pub is_provisional: bool,
    /// What it takes to count that event.
    pub seconds: f64,
    /// If the sum is the number of a wait or a race. There are then no dice.
    pub chain: Option<Arc<Chain>>,
    /// What to say if the condition cannot happen.
    pub impossible: Option<Error>,
}

/// Making one.
impl Variable {
    pub fn new(dice: Expression, thrown: Thrown, value: Expression) -> Self {
        Self {
            dice,
            thrown,
            value,
            condition: None,
            is_provisional: false,
            seconds: 0.0,
            chain: None,
            impossible: None,
        }
    }

    pub fn sum_of(dice: Expression) -> Self {
        Self::new(dice.clone(), Thrown::of(&dice), Expression::Sum)
    }

    /// Another number of the same roll, with no condition.
    pub fn about(&self, value: Expression) -> Self {
        let chain = self.chain.clone();
        Self {
            chain,
            ..Self::new(self.dice.clone(), self.thrown, value)
        }
    }

    pub fn of_one_roll(dice: &Dice, value: Expression) -> Self {
        Self::new(dice.formula().clone(), dice.thrown(), value)
    }

    /// What the table of some dice counts.
    pub fn tabled(dice: &Dice, progress: Option<&Progress>) -> Result<Self> {
        let (value, condition) = dice.tabled();
        Ok(Self {
            impossible: dice.condition().map(|it| cannot_happen(dice, it)),
            ..Self::of(dice, value.clone(), condition.cloned(), progress)?
        })
    }

    /// Without `progress`, the variable is only for planning.
    pub fn of(
        dice: &Dice,
        value: Expression,
        condition: Option<Event>,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        let one_roll = Self::of_one_roll(dice, value);
        let of_condition = || condition.as_ref()?.series();
        let Some(series) = one_roll.value.series().or_else(of_condition).cloned() else {
            return Ok(Self {
                condition,
                ..one_roll
            });
        };

        let as_sum = |it: &Expression| it.with(&series.clone().value(), &Expression::Sum);
        Ok(Self {
            value: as_sum(&one_roll.value),
            condition: condition.as_ref().map(as_sum),
            ..Self::of_series(&series, dice, progress)?
        })
    }

    /// With every number outside the window moved to its edge.
    pub fn within(&self, window: Span) -> Self {
        let (mut variable, span) = (self.clone(), self.span());
        let ends = [
            (window.low > span.low, Function::Max, window.low),
            (window.high < span.high, Function::Min, window.high),
        ];
        for (_, function, end) in ends.into_iter().filter(|(is_inside, ..)| *is_inside) {
            variable.value =
                Expression::apply(function, [variable.value, Expression::whole(end as i64)]);
        }
        variable
    }
}

/// What is known of one without counting.
impl Variable {
    pub fn span(&self) -> Span {
        self.value.span_with(self.thrown)
    }

    /// It lies outside this with at most that chance.
    pub fn far_span(&self, chance: f64) -> Span {
        self.value.span_with(self.thrown_but_for(chance))
    }

    fn thrown_but_for(&self, chance: f64) -> Thrown {
        let Some(chain) = &self.chain else {
            return Thrown::except_with_chance(chance, &self.dice);
        };
        // Where they are too many to go through, they are too many for any table.
        let longest = chain
            .rough_waits(chance / 2.0)
            .map_or(1e12, |it| it.each.len() as f64);
        let sum = self.thrown.sum.within(Span::new(0.0, longest));
        Thrown { sum, ..self.thrown }
    }

    /// A short number with every prime factor of the total, if one is known.
    pub fn base(&self) -> Option<BigUint> {
        let is_fixed = self.dice.has_fixed_count()
            && !self.thrown.throws.is_endless()
            && !self.dice.has_dependent_draws()
            && self.chain.is_none();
        let totals = self
            .dice
            .pools()
            .into_iter()
            .map(|(_, it)| it.settled_die().total());
        (is_fixed && self.condition.is_none()).then(|| totals.product())
    }

    /// How finely each leaf must be known. It refuses a value that could overflow.
    pub fn needs(&self) -> Result<Needs> {
        self.needs_if(self.thrown)
    }

    /// Refuses a value that could overflow on any but the rolls of so small a chance.
    pub fn check_far_reach(&self, chance: f64) -> Result<()> {
        let value = tagged(
            self.value.clone(),
            self.condition.clone().unwrap_or(Expression::whole(0)),
        );
        self.about(value)
            .needs_if(self.thrown_but_for(chance))
            .map(drop)
    }

    fn needs_if(&self, thrown: Thrown) -> Result<Needs> {
        let needs = Needs::of(&self.value, &|it| it.span_with(thrown), &|_| false);
        let stand_ins = |leaf: &Expression| {
            let span = leaf.span_with(thrown);
            needs.of_leaf(leaf).map_or(span, |it| it.stand_ins(span))
        };
        if needs.0.iter().any(|(leaf, _)| stand_ins(leaf).is_endless()) {
            return Err(Error::refused(
                "this has no end, and the question would need its numbers one by one",
                "compare it with a number, as in sum >= 10",
            ));
        }
        match reach(&self.value, &stand_ins) > (2 * TAGS * MAX_SUM) as f64 {
            true => Err(value_limit()),
            false => Ok(needs),
        }
    }
}

pub(super) fn cannot_happen(dice: &Dice, condition: &Event) -> Error {
    let [condition, dice] = quoted(condition, dice);
    Error::refused(
        format!("the condition {condition} cannot happen with {dice}"),
        "give a condition that some roll meets",
    )
}

pub(super) fn quoted(event: &Event, dice: &Dice) -> [String; 2] {
    [event.to_string(), dice.without_value().to_string()].map(|it| shortened(&it, LONGEST_QUOTE))
}
