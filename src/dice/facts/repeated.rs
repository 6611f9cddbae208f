//! How many faces come up at least so many times. With once, it is the `number of different faces`.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Repeated {
    pub times: i64,
}

impl Rule for Repeated {
    fn names(&self) -> &'static [&'static str] {
        &[
            "number of different",
            "number of distinct",
            "number of unique",
        ]
    }

    fn spelling(&self) -> String {
        match self.times {
            1 => "number of different faces".into(),
            times => format!("number of faces seen {times} times"),
        }
    }

    fn in_words(&self, dice: &Dice) -> String {
        dice.reworded(&format!("the {}", self.spelling()))
    }

    fn span(&self, thrown: Thrown) -> Span {
        let most = (thrown.throws.high / self.times as f64).floor();
        Span::new(f64::from(self.times == 1), most.min(thrown.faces.len()))
    }

    fn look(&self, _: i64, _: Resolution) -> Option<i64> {
        Some(0)
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        state[0] = wanted.capped(state[0] + i64::from(draw.seen + 1 == self.times));
    }

    fn order(&self) -> Order {
        Order::Repeats(Some(self.times))
    }
}
