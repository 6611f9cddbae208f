//! The mean of a value, or the chance of an event, for each number of dice or rolls.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use super::cost::{Cost, NANOSECOND, limbs, listed_bytes};
use super::limits::estimated_seconds;
use super::variable::{TAGS, Variable, tagged};
use super::walk::GrowingWalk;
use super::{Counts, Moments, admit_moments};
use crate::dice::{Dice, Expression};
use crate::error::{Error, Kind, Result};
use crate::number::{Fraction, Probability, log2, ratio_to_f64};
use crate::progress::Progress;
use crate::text::grouped;

pub(crate) const LONGEST_TREND: u64 = 100_000;
/// To read the question again for one more die.
const SECONDS_PER_POINT: f64 = 3e-5;

#[derive(Debug)]
pub(crate) struct Trend {
    pub dice: Dice,
    /// Ascending. There is none for a number of which the question cannot be asked.
    pub points: Vec<TrendPoint>,
}

/// Its mean is not reduced, since that would take longer than finding it.
#[derive(Debug)]
pub(crate) struct TrendPoint {
    pub number: u64,
    gains: BigInt,
    total: BigUint,
    pub is_exact: bool,
}

/// A trend that is known to keep to the limits.
pub(crate) struct TrendPlan {
    dice: Dice,
    to: u64,
    /// Without one, each point is counted by itself.
    walk: Option<GrowingWalk>,
    pub seconds: f64,
}

impl TrendPoint {
    /// From the counts of a value that is tagged with whether the condition holds.
    fn of(number: u64, counts: Counts, parts: i64) -> Option<Self> {
        let (mut gains, mut total) = (BigInt::ZERO, BigUint::ZERO);
        for (value, count) in counts
            .into_entries()
            .into_iter()
            .filter(|it| it.0.rem_euclid(TAGS) == 1)
        {
            total += &count;
            gains += BigInt::from(count) * value.div_euclid(TAGS);
        }
        let (total, is_exact) = (total * parts as u64, true);
        (!total.is_zero()).then_some(Self {
            number,
            gains,
            total,
            is_exact,
        })
    }

    fn of_moments(
        number: u64,
        Moments {
            mean, are_exact, ..
        }: Moments,
    ) -> Self {
        let (gains, total) = mean.into_parts();
        Self {
            number,
            gains,
            total,
            is_exact: are_exact,
        }
    }

    pub fn mean(&self) -> Fraction {
        Fraction::new(self.gains.clone(), self.total.clone())
    }

    /// Of an event.
    pub fn chance(&self) -> Probability {
        Probability::new(self.gains.magnitude().clone(), self.total.clone())
    }

    pub fn to_f64(&self) -> f64 {
        let size = ratio_to_f64(self.gains.magnitude(), &self.total);
        if self.gains.sign() == Sign::Minus {
            -size
        } else {
            size
        }
    }

    fn is_over_a_half(&self) -> bool {
        self.gains.magnitude() * 2u32 > self.total
    }
}

impl Trend {
    /// Where a chance is first on the other side of a half from where it began, and whether it rose.
    pub fn passes_a_half(&self) -> Option<(&TrendPoint, bool)> {
        let first = self.points.first().filter(|_| self.dice.is_yes_or_no())?;
        let rises = !first.is_over_a_half();
        let has_passed = |it: &&TrendPoint| match rises {
            true => it.is_over_a_half(),
            false => it.gains.magnitude() * 2u32 < it.total,
        };
        Some((self.points.iter().find(has_passed)?, rises))
    }
}

impl TrendPlan {
    pub fn of(dice: &Dice, to: u64) -> Result<Self> {
        dice.with_number(2)
            .as_ref()
            .unwrap_or(dice)
            .check_has_numbers()?;
        if dice.waits_on_one_die() {
            return Err(Error::refused(
                "a curve would add dice to each roll of this wait, and not rolls",
                "the table of the wait has its chance within each number of rolls",
            ));
        }
        if to > LONGEST_TREND {
            let limit = grouped(LONGEST_TREND);
            return Err(Error::refused(
                format!("a curve has a limit of {limit} points"),
                "end it sooner",
            ));
        }
        // A bag may hold fewer.
        let bag = dice
            .pools()
            .first()
            .filter(|it| it.1.stays_out && dice.repeats().is_none());
        let to = bag.map_or(to, |it| it.1.size().min(to));
        let present = dice.adjustable_count() as u64;
        let last = dice
            .with_number(to)
            .or_else(|| (present <= to).then(|| dice.clone()));
        let last = last.ok_or_else(|| {
            let cause = format!("this needs more {} than {to}", dice.adjustable_noun());
            Error::refused(cause, format!("go further, such as to {present}"))
        })?;
        let to = last.adjustable_count() as u64;

        admit_moments(&last)?;
        let variable = Variable::tabled(&last, None)?;
        let has_formula = variable.closed_form().is_some();
        let each = if has_formula {
            0.0
        } else {
            estimated_seconds(&last)? / 2.0
        };
        let by_points = to as f64 * (each + SECONDS_PER_POINT * 5.0);
        let walk = (!has_formula)
            .then(|| growing_walk(&last, variable))
            .flatten();
        let walk = walk.filter(|it| it.cost.seconds < by_points);

        let mut cost = walk.as_ref().map_or(
            Cost {
                seconds: by_points,
                ..Cost::OF_NO_DICE
            },
            |it| it.cost,
        );
        // Each point is reduced to be written.
        let bits = cost
            .bits
            .max(to as f64 * bits_for_each_die(&last, has_formula));
        cost.seconds += to as f64 * (SECONDS_PER_POINT + 2.0 * limbs(bits).powi(2) * NANOSECOND);
        cost.bytes += listed_bytes(to as f64, cost.bits);
        cost.admit()?;
        let (dice, seconds) = (dice.clone(), cost.seconds);
        Ok(Self {
            dice,
            to,
            walk,
            seconds,
        })
    }

    pub fn compute(self, progress: &Progress) -> Result<Trend> {
        let mut points = Vec::new();
        if let Some(walk) = &self.walk {
            walk.each(progress, |number, counts| {
                let dice = self.dice.with_number(number);
                points.extend(dice.and_then(|it| TrendPoint::of(number, counts, it.parts())));
            })?;
        }
        for number in (1..=self.to).filter(|_| self.walk.is_none()) {
            progress.report(number, self.to)?;
            let dice = self
                .dice
                .with_number(number)
                .filter(|it| it.check_has_numbers().is_ok());
            match dice.map(|it| Moments::of(&it, progress)) {
                Some(Ok(moments)) => points.push(TrendPoint::of_moments(number, moments)),
                // As where a condition needs more dice.
                Some(Err(error)) if error.kind() != Kind::Refused => return Err(error),
                _ => {}
            }
        }
        let dice = self.dice;
        Ok(Trend { dice, points })
    }
}

/// By how much the fraction of a point grows. A formula may have none that does, so a few dice are tried.
fn bits_for_each_die(dice: &Dice, has_formula: bool) -> f64 {
    const FEW: u64 = 32;
    let few = dice.with_number(FEW).filter(|_| has_formula);
    match few.and_then(|it| Moments::of(&it, &Progress::default()).ok()) {
        Some(moments) => log2(moments.mean.denominator()) / FEW as f64,
        None => dice
            .pools()
            .first()
            .map_or(0.0, |it| log2(&it.1.settled_die().total())),
    }
}

/// `None` unless the question is the same for every number, and its dice can be taken one by one.
fn growing_walk(last: &Dice, variable: Variable) -> Option<GrowingWalk> {
    let fewer = last.with_number(last.adjustable_count() as u64 - 1)?;
    let fewer = Variable::tabled(&fewer, None).ok()?;
    let is_the_same = (&fewer.value, &fewer.condition) == (&variable.value, &variable.condition);
    (is_the_same && !variable.is_provisional && variable.chain.is_none()).then_some(())?;
    let condition = variable.condition.clone().unwrap_or(Expression::whole(1));
    GrowingWalk::of(variable.about(tagged(variable.value.clone(), condition)))
}
