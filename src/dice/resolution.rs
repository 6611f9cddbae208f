//! How finely a question looks at a number.
//!
//! Numbers that it cannot tell apart may all be replaced by one of them. That keeps the states of
//! the walk few, and gives an endless sum a last row.

use num_integer::Integer;

use super::{Comparison, Expression, Function, MAX_SUM, NumberTest, Span};

/// Each number inside the window matters. From either of its ends outward, only the remainder by
/// the period does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolution {
    pub window: Span,
    pub period: i64,
}

impl Resolution {
    pub const EXACT: Self = Self::of_window(Span::ALL);

    const fn of_window(window: Span) -> Self {
        Self { window, period: 1 }
    }

    fn of_period(period: i64) -> Self {
        let window = Span::of(0, 0);
        Self { window, period }
    }

    pub fn of_test(test: &NumberTest) -> Self {
        use Comparison::{AtLeast, AtMost, Greater, Less};
        let between = |low: i64, high: i64| Self::of_window(Span::of(low.min(high), high.max(low)));
        match *test {
            NumberTest::Compared(Less | AtLeast, bound) => between(bound - 1, bound),
            NumberTest::Compared(AtMost | Greater, bound) => between(bound, bound + 1),
            NumberTest::Compared(_, bound) => between(bound - 1, bound + 1),
            NumberTest::Between(low, high) => between(low - 1, high + 1),
            NumberTest::FactorOf(number) => between(0, number + 1),
            NumberTest::Even | NumberTest::Odd => Self::of_period(2),
            NumberTest::MultipleOf(divisor) => Self::of_period(divisor),
            NumberTest::Prime | NumberTest::Composite | NumberTest::Square => Self::EXACT,
            NumberTest::Named(_) => Self::EXACT,
            NumberTest::Not(ref test) => Self::of_test(test),
            NumberTest::Any(ref tests) => {
                let each = tests.iter().map(Self::of_test);
                each.reduce(Self::joined).unwrap_or(Self::EXACT)
            }
        }
    }

    /// Fine enough for both.
    fn joined(self, other: Self) -> Self {
        let period = i128::from(self.period).lcm(&other.period.into());
        self.with_window(self.window.union(other.window))
            .with_period(period)
    }

    pub fn with_window(self, window: Span) -> Self {
        Self { window, ..self }
    }

    fn with_period(self, period: i128) -> Self {
        match i64::try_from(period) {
            Ok(period @ ..=MAX_SUM) => Self { period, ..self },
            _ => Self::EXACT,
        }
    }

    /// One whose stand-ins are in the order of their numbers, as those by remainder are not.
    pub fn ordered(self) -> Self {
        if self.period == 1 { self } else { Self::EXACT }
    }

    /// The one number that stands for `number`, and for all that are like it.
    pub fn stand_in(self, number: impl Into<i128>) -> i64 {
        let number = number.into();
        let (low, high) = (self.window.low as i64, self.window.high as i64);
        let edge = number.clamp(low.into(), high.into());
        match self.period {
            1 => edge as i64,
            period => (edge + (number - edge) % i128::from(period)) as i64,
        }
    }

    /// The same for a number that may still grow, and so must stay exact below the window.
    pub fn capped(self, number: i64) -> i64 {
        match number as f64 > self.window.high {
            true => self.stand_in(number),
            false => number,
        }
    }

    /// Where the stand-ins of the numbers in `span` lie.
    pub fn stand_ins(self, span: Span) -> Span {
        span.within(self.window.plus(Span::of(1 - self.period, self.period - 1)))
    }
}

/// What a lowered expression needs to know of a roll: each of its leaves once, and how finely.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs(pub Vec<(Expression, Resolution)>);

impl Needs {
    /// `is_leaf` can name larger parts at which to stop.
    pub fn of(
        expression: &Expression,
        span_of: &dyn Fn(&Expression) -> Span,
        is_leaf: &dyn Fn(&Expression) -> bool,
    ) -> Self {
        let mut needs = Self::default();
        let mut waiting = vec![(expression, Resolution::EXACT)];
        while let Some((node, resolution)) = waiting.pop() {
            let resolution = resolution.with_window(resolution.window.within(span_of(node)));
            match node {
                Expression::Number(_) => {}
                Expression::Apply(function, arguments) if !is_leaf(node) => {
                    let spans: Vec<Span> = arguments.iter().map(span_of).collect();
                    let needed = |index| function.needs_of(index, &spans, resolution);
                    waiting.extend(arguments.iter().zip((0..spans.len()).map(needed)).rev());
                }
                leaf => needs.add(leaf, resolution),
            }
        }
        needs
    }

    fn add(&mut self, leaf: &Expression, resolution: Resolution) {
        match self.0.iter_mut().find(|(known, _)| known == leaf) {
            Some((_, known)) => *known = known.joined(resolution),
            None => self.0.push((leaf.clone(), resolution)),
        }
    }

    pub fn of_leaf(&self, leaf: &Expression) -> Option<Resolution> {
        let (_, resolution) = self.0.iter().find(|(known, _)| known == leaf)?;
        Some(*resolution)
    }
}

impl Function {
    /// How finely one argument must be known for the result to be known as `wanted`. The `spans`
    /// are those of all the arguments.
    pub fn needs_of(&self, index: usize, spans: &[Span], wanted: Resolution) -> Resolution {
        let Resolution { window, period } = wanted;
        let others = (0..).zip(spans).filter(|(other, _)| *other != index);
        let others = others.map(|(_, span)| *span);
        let other_number = match spans {
            [_, _] if spans[1 - index].len() == 1.0 => Some(spans[1 - index].low as i64),
            _ => None,
        };

        match (self, other_number) {
            (Self::Test(test), _) => Resolution::of_test(test),
            (Self::Negate, _) => wanted.with_window(window.scaled(-1)),
            (Self::Add, _) => wanted.with_window(others.fold(window, Span::minus)),
            (Self::Multiply, Some(0)) => Resolution::of_period(1),
            (Self::Multiply, Some(factor)) => {
                let Span { low, high } = window.scaled(factor.signum());
                let size = factor.abs() as f64;
                wanted.with_window(Span::new((low / size).floor(), (high / size).ceil()))
            }
            // A whole number times another is 0, or else at least as far from 0 as it was.
            (Self::Multiply | Self::Abs, _) | (Self::Power, Some(_))
                if index == 0 || *self != Self::Power =>
            {
                wanted.with_window(window.union(Span::of(1, 1)).mirrored())
            }
            (Self::Floor | Self::Ceil, Some(divisor)) if index == 0 => {
                let stretch = if period == 1 { 1 } else { divisor };
                let wanted = wanted.with_window(window.scaled(divisor));
                wanted.with_period(i128::from(period) * i128::from(stretch))
            }
            (Self::Mod, Some(divisor)) if index == 0 => Resolution::of_period(divisor),
            (Self::Max | Self::Min, _) if period > 1 => {
                Resolution::of_window(self.span_of(spans.iter().copied()))
            }
            (Self::Max | Self::Min | Self::Pick, _) => wanted,
            (Self::Cases, _) if index.is_multiple_of(2) => wanted,
            _ => Resolution::EXACT,
        }
    }
}
