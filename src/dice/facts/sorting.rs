//! A fact that needs its dice in ascending order, where they must come as they were thrown. It
//! keeps them all, sorted, until the last has come.

use std::ops::Range;

use super::{Draw, Fact, Order, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Sorting {
    pub fact: Fact,
    pub dice: usize,
}

impl Rule for Sorting {
    fn spelling(&self) -> String {
        self.fact.spelling()
    }

    fn in_words(&self, dice: &Dice) -> String {
        self.fact.in_words(dice)
    }

    fn span(&self, thrown: Thrown) -> Span {
        self.fact.span(thrown)
    }

    /// The result, how many dice have come, and their faces.
    fn start(&self) -> Vec<i64> {
        vec![0; 2 + self.dice]
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        state[1] += 1;
        let count = state[1] as usize;
        let faces = &mut state[2..2 + count];
        faces[count - 1] = draw.look;
        faces.sort_unstable();
        if count == self.dice {
            let mut own = self.fact.start();
            for look in faces.iter().filter_map(|it| self.fact.look(*it, wanted)) {
                self.fact.step(&mut own, Draw { look, ..draw }, wanted);
            }
            state.fill(0);
            state[0] = self.fact.result(&own);
        }
    }

    fn order(&self) -> Order {
        Order::AsThrown
    }

    fn places(&self) -> Range<u64> {
        self.fact.places()
    }
}
