//! `most of a kind`: the most dice that show one and the same face.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct MostAlike;

impl Rule for MostAlike {
    fn names(&self) -> &'static [&'static str] {
        &["most of a kind"]
    }

    fn in_words(&self, dice: &Dice) -> String {
        dice.reworded("the largest number of dice that show the same face")
    }

    fn span(&self, thrown: Thrown) -> Span {
        Span::new(1.0, thrown.throws.high)
    }

    fn look(&self, _: i64, _: Resolution) -> Option<i64> {
        Some(0)
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        state[0] = state[0].max(wanted.ordered().stand_in(draw.seen + 1));
    }

    fn order(&self) -> Order {
        Order::Repeats(None)
    }
}
