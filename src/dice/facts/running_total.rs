//! Whether the total so far passes a test, after any die: `running total hits 3`.

use super::{Draw, Order, Rule};
use crate::dice::{Comparison, Dice, NumberTest, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct RunningTotal {
    test: NumberTest,
    /// How finely the test looks.
    wanted: Resolution,
    /// What one die can add.
    steps: Span,
}

impl RunningTotal {
    pub fn new(test: &NumberTest, steps: Span) -> Self {
        let (test, wanted) = (test.clone(), Resolution::of_test(test));
        Self {
            test,
            wanted,
            steps,
        }
    }

    pub fn spelled(test: &NumberTest) -> String {
        match test {
            NumberTest::Compared(Comparison::Equal, total) => format!("running total hits {total}"),
            NumberTest::Compared(..) => format!("running total {test}"),
            _ => format!("running total is {test}"),
        }
    }

    /// Whether it can never come back to where the test tells one total from another.
    fn has_left(&self, total: i64) -> bool {
        let Span { low, high } = self.wanted.window;
        low == high
            || self.steps.low >= 0.0 && total as f64 > high
            || self.steps.high <= 0.0 && (total as f64) < low
    }
}

impl Rule for RunningTotal {
    fn spelling(&self) -> String {
        Self::spelled(&self.test)
    }

    fn in_words(&self, _: &Dice) -> String {
        self.spelling()
    }

    fn span(&self, _: Thrown) -> Span {
        Span::of(0, 1)
    }

    /// Whether it has passed, and the total.
    fn start(&self) -> Vec<i64> {
        vec![0, 0]
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        state.copy_from_slice(&match state[1].saturating_add(draw.look) {
            total if state[0] == 1 || self.test.holds_for(total) => [1, 0],
            total if self.has_left(total) => [0, self.wanted.stand_in(total)],
            total => [0, total],
        });
    }

    fn order(&self) -> Order {
        Order::AsThrown
    }

    fn has_strayed(&self, state: &[i64]) -> Option<bool> {
        let reach = self.wanted.window.reach() + self.steps.reach() + self.wanted.period as f64;
        let is_watching = state[0] == 0 && !self.has_left(state[1]);
        is_watching.then_some(state[1].unsigned_abs() as f64 > reach)
    }
}
