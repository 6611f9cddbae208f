//! The one planner. It tries the fast routes, and then the walk.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::One;

use super::counts::{Accumulator, Counts};
use super::limits::{reach, value_limit};
use super::plan::Plan;
use super::routes;
use super::walk::{self, Chain};
use crate::dice::{
    Dice, Event, Expression, Faces, Fact, Function, MAX_FACES_LOOKED_AT, MAX_SUM, Needs, Pool,
    Resolution, Span, Thrown,
};
use crate::error::{Error, Result};
use crate::number::ratio_to_f64;
use crate::progress::Progress;
use crate::text::{grouped, shortened};

/// How many different tags a value can carry.
pub(super) const TAGS: i64 = 4;

/// The walks of one question may together take so many steps to find out what they cost.
pub(super) const SURVEY_STEPS: u64 = 300_000;
const MOST_CASES: u64 = 1000;

/// Work that takes no longer is not worth improving on, and can be done while planning.
pub(super) const QUICK_SECONDS: f64 = 0.02;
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
    impossible: Option<Error>,
}

/// Making one.
impl Variable {
    fn new(dice: Expression, thrown: Thrown, value: Expression) -> Self {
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

    /// Dice whose sum has the chances of the value.
    pub fn as_dice(&self) -> Option<Expression> {
        self.part_as_dice(&self.value)
            .filter(|_| self.condition.is_none() && self.chain.is_none())
    }

    /// There are some if no two of its leaves look at the same die.
    fn part_as_dice(&self, part: &Expression) -> Option<Expression> {
        if *part == Expression::Sum {
            return Some(self.dice.clone());
        }
        if self.dice.has_dependent_draws() {
            return None;
        }
        let pools = self
            .dice
            .pools()
            .into_iter()
            .map(|(_, pool)| pool.as_thrown());
        let mut unseen: Vec<Pool> = pools.filter(|pool| pool.count > 0).collect();
        let (pools, mut places, mut is_possible) = (unseen.clone(), Vec::new(), true);
        let dice = part.replacing(&mut |node| {
            let (own_places, dice) = match node {
                Expression::Number(_) => return None,
                Expression::Apply(..) => {
                    let is_of_several =
                        self.dice.has_fixed_count() && node.leaves().nth(1).is_some();
                    (
                        0..u64::MAX,
                        Some(is_of_several.then(|| rescored(node, &pools))??),
                    )
                }
                Expression::Sum => (0..u64::MAX, Some(self.dice.clone())),
                Expression::Fact(fact) if self.dice.has_fixed_count() => (
                    fact.places(),
                    fact.as_dice(&pools).or_else(|| rescored(node, &pools)),
                ),
                _ => (0..0, None),
            };
            let overlaps =
                |it: &std::ops::Range<u64>| it.start < own_places.end && own_places.start < it.end;
            is_possible &= dice.is_some() && !places.iter().any(overlaps);
            places.push(own_places);
            dice
        });

        // The dice that it does not look at add nothing, but their rolls count towards the total.
        let mut first = 0;
        for pool in &mut unseen {
            let end = first + pool.count;
            let seen = places
                .iter()
                .map(|it| it.end.min(end).saturating_sub(it.start.max(first)));
            (pool.count, first) = (
                pool.count.saturating_sub(seen.fold(0, u64::saturating_add)),
                end,
            );
        }
        let unseen = unseen.into_iter().filter(|pool| pool.count > 0);
        let all = [dice]
            .into_iter()
            .chain(unseen.map(|it| Expression::Pool(it).times(0)));
        let is_counted_alike = !places.is_empty() || self.dice.has_fixed_count();
        (is_possible && is_counted_alike).then(|| Expression::joined(Function::Add, all))
    }
}

/// Counting one.
impl Variable {
    pub fn counts(&self, progress: &Progress) -> Result<Counts> {
        self.plan()?.counts(progress)
    }

    /// Roughly, and 1 if there is none.
    pub fn chance_of_condition(&self, progress: &Progress) -> Result<f64> {
        let Some(condition) = self.condition.clone() else {
            return Ok(1.0);
        };
        let counts = self.about(condition).counts(progress)?;
        Ok(counts
            .get(1)
            .map_or(1.0, |met| ratio_to_f64(met, &counts.total())))
    }

    /// It refuses one that would pass the budget.
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = match self.condition.clone() {
            None => self.plan_within(SURVEY_STEPS)?,
            Some(condition) => {
                let plan = self
                    .about(tagged(self.value.clone(), condition))
                    .plan()?
                    .listed();
                let impossible = self.impossible.clone();
                Plan::new(plan.cost, move |progress| {
                    let counts = plan.counts(progress)?.untagged(&|tag| tag == 1);
                    impossible
                        .filter(|_| counts.entries().is_empty())
                        .map_or(Ok(counts), Err)
                })
            }
        };
        plan.cost.seconds += self.seconds;
        plan.cost.admit().map(|()| plan)
    }

    pub fn plan_within(&self, steps: u64) -> Result<Plan> {
        if let Some(chain) = &self.chain {
            let wanted = self.needs()?.of_leaf(&Expression::Sum);
            let plan =
                chain.plan(wanted.unwrap_or(Resolution::EXACT.with_window(Span::of(1, 1))))?;
            let value = self.value.clone();
            return Ok(plan.mapped(move |sum| value.of(&mut |_| sum)));
        }
        let general = |steps| match self.dice.has_fixed_count() {
            true => walk::plan(self.as_bag_of_scores().as_ref().unwrap_or(self), steps),
            false => self.by_cases(steps),
        };
        let is_of_sum = self.value.leaves().all(|it| *it == Expression::Sum);
        // A plain sum has no better route than its own.
        let is_plain = self.dice.is_linear() && is_of_sum;
        // A walk takes a step for each number that a wait can have.
        let is_too_long = matches!(&self.dice, Expression::Pool(pool) if pool.counts_every_throw())
            && is_of_sum
            && self.span().len() > steps as f64;
        match self.by_route() {
            Ok(Some(plan)) if is_plain || plan.cost.seconds < QUICK_SECONDS => Ok(plan),
            Ok(Some(plan)) => {
                let steps = steps.min(walk::steps_worth(plan.cost.seconds));
                Ok(plan.or_cheaper(|| general(steps).ok()))
            }
            Ok(None) => general(steps),
            Err(refusal) if is_plain || is_too_long => Err(refusal),
            Err(refusal) => general(steps)
                .ok()
                .filter(|it| it.cost.check_for_planning().is_ok())
                .ok_or(refusal),
        }
    }

    /// Where the value follows from points for each thing in a bag. Their sum has a row in the walk,
    /// while each number of things would be a state.
    fn as_bag_of_scores(&self) -> Option<Self> {
        let part = deciding_part(&self.value).filter(|it| it.leaves().nth(1).is_some())?;
        let pools = Vec::from_iter(self.dice.pools().into_iter().map(|it| it.1.as_thrown()));
        let scores = self
            .dice
            .has_dependent_draws()
            .then(|| rescored(part, &pools))??;
        Some(Self::sum_of(scores).about(self.value.with(part, &Expression::Sum)))
    }

    /// Where the value follows from one part of it, and that part has the chances of some dice.
    fn by_route(&self) -> Result<Option<Plan>> {
        let part = deciding_part(&self.value).unwrap_or(&self.value);
        let Some(dice) = self.part_as_dice(part) else {
            return Ok(None);
        };
        let value = self.value.with(part, &Expression::Sum);
        if value == Expression::Sum && *part == Expression::Sum {
            return routes::plan(&dice, Span::ALL);
        }

        self.needs()?;
        let thrown = Thrown {
            sum: part.span_with(self.thrown),
            ..self.thrown
        };
        let wanted = Self::new(dice.clone(), thrown, value.clone())
            .needs()?
            .of_leaf(&Expression::Sum);
        let window = wanted.map_or(Span::ALL, |it| it.ordered().window);
        let numbers = value.span_with(thrown).len();
        if window.within(thrown.sum).reach() > (2 * TAGS * MAX_SUM) as f64 {
            return Ok(None);
        }
        let plan = routes::plan(&dice, window)?;
        let stand_in = move |sum| wanted.map_or(sum, |it| it.stand_in(sum));
        Ok(plan.map(|it| it.mapped_into(numbers, move |sum| value.of(&mut |_| stand_in(sum)))))
    }

    /// Settles the first thing that decides which dice are thrown, in each way that it can go.
    fn by_cases(&self, steps: u64) -> Result<Plan> {
        let node = self.dice.nodes().find(|it| it.decides_dice());
        let node = node.unwrap_or(&self.dice);
        let case = |replacement: Expression, value: Expression, cases: u64| {
            if steps / cases < SURVEY_STEPS / MOST_CASES {
                return Err(Error::limit(format!(
                    "{} different sets of dice",
                    grouped(MOST_CASES)
                )));
            }
            let dice = self
                .dice
                .replacing(&mut |it| std::ptr::eq(it, node).then(|| replacement.clone()));
            // Only additive facts can be asked of no dice.
            let has_none = dice.number_of_dice().high == 0.0;
            let is_nothing = |it: &Expression| has_none && matches!(it, Expression::Fact(_));
            let value = value.replacing(&mut |it| is_nothing(it).then(|| Expression::whole(0)));
            Self::sum_of(dice).about(value).plan_within(steps / cases)
        };

        if let Expression::Apply(Function::Then(_), _) = node {
            let branches = node.branches();
            let cases = branches.len() as u64;
            let each = branches.into_iter().map(|(first, second)| {
                let weight = first.faces.die().total();
                Ok((
                    weight,
                    case(
                        Expression::Pool(first).plus(second.clone()),
                        self.value.clone(),
                        cases,
                    )?,
                ))
            });
            return Ok(routes::pick(each.collect::<Result<Vec<_>>>()?, self.span()));
        }
        let Expression::RolledCount(count, pool) = node else {
            let picked = |choice: &Expression| {
                let value = self.value.replacing(&mut |leaf| match leaf {
                    Expression::Picked(named) => {
                        Some(Expression::whole((named.formula() == choice).into()))
                    }
                    _ => None,
                });
                let plan = case(choice.clone(), value, node.arguments().len() as u64)?;
                Ok((BigUint::one(), plan))
            };
            let plans: Result<Vec<_>> = node.arguments().iter().map(picked).collect();
            return Ok(routes::pick(plans?, self.span()));
        };

        let numbers = Self::sum_of((**count).clone()).plan()?;
        let span = count.span();
        routes::by_number(numbers, span, self.span(), |dice| {
            let pool = Expression::Pool(pool.with_count(dice));
            case(pool, self.value.clone(), span.len() as u64).map(Some)
        })
    }
}

/// Multiples of additive facts are the sum of the same dice with other numbers on their faces.
fn rescored(part: &Expression, pools: &[Pool]) -> Option<Expression> {
    let linear = part.linear();
    let additive = |&(multiplier, part): &(i64, &Expression)| match part {
        Expression::Fact(fact) if fact.is_additive() => Some((multiplier, fact.clone())),
        _ => None,
    };
    let facts: Vec<(i64, Fact)> = linear.parts.iter().map(additive).collect::<Option<_>>()?;
    let of_pool = |pool: &Pool| {
        let die = pool.settled_die();
        if pool.explosion.is_some() || die.face_count() > MAX_FACES_LOOKED_AT {
            return None;
        }
        let mut scores = Accumulator::default();
        for (face, weight) in die.faces() {
            let looks = facts.iter().map(|(multiplier, fact)| {
                multiplier.saturating_mul(fact.look(face, Resolution::EXACT).unwrap_or(0))
            });
            let score = Function::Add.of(looks);
            (score.unsigned_abs() <= MAX_SUM as u64 / pool.count).then_some(())?;
            scores.add(score, weight.clone());
        }
        let faces = Faces::weighing(scores.finish().into_entries().into_iter());
        Some(Expression::Pool(Pool {
            stays_out: pool.stays_out,
            ..Pool::plain(pool.count, faces)
        }))
    };
    let each: Vec<Expression> = pools.iter().map(of_pool).collect::<Option<_>>()?;
    Some(Expression::joined(Function::Add, each).plus(Expression::whole(linear.constant)))
}

/// The smallest part of a value that holds all its leaves, wherever they stand. `None` if it has none.
fn deciding_part(value: &Expression) -> Option<&Expression> {
    match value {
        Expression::Number(_) => None,
        Expression::Apply(_, arguments) => {
            let mut parts = arguments.iter().filter_map(deciding_part);
            let first = parts.next()?;
            Some(if parts.all(|it| it == first) {
                first
            } else {
                value
            })
        }
        leaf => Some(leaf),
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
