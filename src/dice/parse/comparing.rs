//! The event that a comparison or a range comes to, once its parts are read.

use super::Parser;
use crate::dice::Comparison::{self, AtLeast, AtMost, Equal};
use crate::dice::{Event, Expression, Function, NumberTest};
use crate::error::Result;

impl Parser<'_> {
    /// `3 <= sum < 6`, `first < second < third`.
    pub(super) fn chain(
        &self,
        values: [Expression; 3],
        signs: [Comparison; 2],
        start: usize,
    ) -> Result<Event> {
        if signs != [Equal; 2] && !signs[0].points_like(signs[1]) {
            let cause = "the two signs of a range must point the same way";
            return Err(self
                .cursor
                .refuse_from(start, cause, "for example 6 <= 2d6 <= 8"));
        }
        Ok(self.chained(values, signs))
    }

    /// Between two ends, whichever way round they were said.
    pub(super) fn range(&self, mut values: [Expression; 3], sign: Comparison) -> Event {
        if let [Expression::Number(first), _, Expression::Number(last)] = values
            && first.to_f64() > last.to_f64()
        {
            values.reverse();
        }
        self.chained(values, [sign; 2])
    }

    fn chained(&self, [left, middle, right]: [Expression; 3], signs: [Comparison; 2]) -> Event {
        // Only for a whole number is "above 3" the same as "4 or more".
        let has_ends = signs.iter().all(|sign| matches!(sign, AtLeast | AtMost));
        if let (Some(left), Some(right)) = (left.worked_out(), right.worked_out())
            && (has_ends || self.is_whole(&middle))
        {
            let range = signs[0].flipped().with(left).within(signs[1].with(right));
            return middle.passes(NumberTest::Between(range.low, range.high));
        }
        let both = [
            left.compared(signs[0], middle.clone()),
            middle.compared(signs[1], right),
        ];
        Event::apply(Function::And, both)
    }

    pub(super) fn is_whole(&self, value: &Expression) -> bool {
        let lowered = self.dice.as_ref().and_then(|dice| value.lowered(dice).ok());
        lowered.is_none_or(|it| it.parts == 1)
    }
}

impl Expression {
    /// The whole number that it is, if no roll has a say in that.
    pub(super) fn worked_out(&self) -> Option<i64> {
        self.leaves().next().is_none().then_some(())?;
        let lowered = self.lowered_alone().ok()?;
        let units = lowered.units.as_whole()?;
        (units % lowered.parts == 0).then_some(units / lowered.parts)
    }

    /// A comparison with a whole number is a test.
    pub(super) fn compared(self, comparison: Comparison, other: Self) -> Event {
        let is_number = |it: &Self| it.leaves().next().is_none();
        match other.worked_out() {
            _ if is_number(&self) && !is_number(&other) => {
                other.compared(comparison.flipped(), self)
            }
            Some(bound) => self.is(comparison, bound),
            None => Event::apply(Function::Compare(comparison), [self, other]),
        }
    }

    /// The one test that it puts to `subject`, if it does nothing else.
    pub(super) fn as_test_of(&self, subject: &Self) -> Option<NumberTest> {
        let each = || self.arguments().iter().map(|it| it.as_test_of(subject));
        match self {
            Self::Apply(Function::Test(test), value) => {
                (value[0] == *subject).then(|| test.clone())
            }
            Self::Apply(Function::Not, _) => each().next()?.map(NumberTest::negated),
            Self::Apply(Function::Or, _) => each().collect::<Option<Vec<_>>>().map(NumberTest::any),
            Self::Apply(Function::And, _) => {
                let failures = each().map(|it| it.map(NumberTest::negated));
                Some(NumberTest::any(failures.collect::<Option<Vec<_>>>()?).negated())
            }
            _ => None,
        }
    }
}
