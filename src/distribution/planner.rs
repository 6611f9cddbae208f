//! The one planner. It tries the fast routes, and then the walk.

use num_bigint::BigUint;
use num_traits::One;

use super::as_dice::rescored;
use super::counts::Counts;
use super::plan::Plan;
use super::routes::MAX_EXPLODING_FACES;
use super::variable::{TAGS, Variable, tagged};
use super::{routes, walk};
use crate::dice::{Expression, Faces, Function, MAX_SUM, Resolution, Span, Thrown};
use crate::error::{Error, Result};
use crate::number::ratio_to_f64;
use crate::progress::Progress;
use crate::text::grouped;

/// The walks of one question may together take so many steps to find out what they cost.
pub(super) const SURVEY_STEPS: u64 = 300_000;
const MOST_CASES: u64 = 1000;

/// Work that takes no longer is not worth improving on, and can be done while planning.
pub(super) const QUICK_SECONDS: f64 = 0.02;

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
        let skips_walk = self.has_no_better_way_than_its_route(steps);
        match self.by_route() {
            Ok(Some(plan)) if skips_walk || plan.cost.seconds < QUICK_SECONDS => Ok(plan),
            Ok(Some(plan)) => {
                let steps = steps.min(walk::steps_worth(plan.cost.seconds));
                Ok(plan.or_cheaper(|| general(steps).ok()))
            }
            Ok(None) => general(steps),
            Err(refusal) if skips_walk => Err(refusal),
            Err(refusal) => general(steps)
                .ok()
                .filter(|it| it.cost.check_for_planning().is_ok())
                .ok_or(refusal),
        }
    }

    /// True for a plain sum. Where dice explode, the walk takes a step for each sum on the way. That can
    /// pay for one or two dice, for a short wait, or for faces that lie far apart or are too many for a route.
    fn has_no_better_way_than_its_route(&self, steps: u64) -> bool {
        let is_plain = match &self.dice {
            Expression::Pool(pool) if pool.counts_every_throw() => self.span().len() > steps as f64,
            Expression::Pool(pool) if pool.explosion.is_some() => {
                let has_few_faces =
                    matches!(pool.faces, Faces::Numbered(it) if it as u64 <= MAX_EXPLODING_FACES);
                pool.count > 2 && has_few_faces
            }
            dice => dice.is_linear(),
        };
        is_plain && self.value.leaves().all(|it| *it == Expression::Sum)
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
