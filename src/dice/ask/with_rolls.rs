//! The same question, with another number in its `in N rolls`.

use super::{AskedValue, Event, Events, Fact, RollValue};

impl AskedValue {
    pub fn with_rolls(&self, rolls: u64) -> Self {
        let mut asked = self.clone();
        asked.value.set_rolls(rolls);
        asked
            .condition
            .iter_mut()
            .for_each(|it| it.set_rolls(rolls));
        asked
    }
}

impl Events {
    pub fn with_rolls(&self, rolls: u64) -> Self {
        let mut events = self.clone();
        events.a.set_rolls(rolls);
        events.b.iter_mut().for_each(|it| it.set_rolls(rolls));
        events
    }
}

impl RollValue {
    fn set_rolls(&mut self, rolls: u64) {
        match self {
            Self::Fact(Fact::Series(series)) => series.rolls = series.rolls.and(Some(rolls)),
            Self::Fact(_) | Self::Difference | Self::Constant(_) => {}
            Self::Arithmetic(left, _, right) => {
                left.set_rolls(rolls);
                right.set_rolls(rolls);
            }
            Self::Abs(value) => value.set_rolls(rolls),
            Self::Win(prizes, otherwise) => {
                for prize in prizes {
                    prize.value.set_rolls(rolls);
                    prize.event.set_rolls(rolls);
                }
                otherwise.set_rolls(rolls);
            }
            Self::Whether(event) => event.set_rolls(rolls),
        }
    }
}

impl Event {
    fn set_rolls(&mut self, rolls: u64) {
        match self {
            Self::Is(value, _) => value.set_rolls(rolls),
            Self::Compares(left, _, right) => {
                left.set_rolls(rolls);
                right.set_rolls(rolls);
            }
            Self::Doubles | Self::AllSame => {}
            Self::Not(event) => event.set_rolls(rolls),
            Self::And(events) | Self::Or(events) => {
                events.iter_mut().for_each(|it| it.set_rolls(rolls));
            }
        }
    }
}
