//! Which value of some dice is charted.

use super::{Event, Events, Fact, Link, NumberTest, RollValue};
use crate::dice::{Dice, SumRange};

impl Dice {
    /// A range of their sums, or of their value, as a question about the roll.
    pub(crate) fn events_of(&self, range: SumRange) -> Events {
        let event = Event::Is(self.charted_value(), NumberTest::of_range(range));
        match self.condition() {
            Some(condition) => Events::linked(event, Link::Given, condition.clone()),
            None => Events::of(event),
        }
    }

    /// Counted dice such as `4d6cs=6` add up a number of faces, and so are named for that.
    pub(crate) fn charted_value(&self) -> RollValue {
        if let Some(asked) = self.asked_value() {
            return asked.value.clone();
        }
        if let [(1, pool)] = self.pools()
            && let Some(success) = pool.success
            && self.constant() == 0
            && self.formula().is_linear()
            && pool.keep.is_none()
        {
            return RollValue::Fact(Fact::NumberOf(NumberTest::Compared(
                success.comparison(),
                success.face,
            )));
        }
        RollValue::SUM
    }
}
