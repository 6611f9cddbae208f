//! All the faces added up, whatever the notation makes of them. An `average` is made from this.

use super::{Draw, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Total;

impl Rule for Total {
    fn spelling(&self) -> String {
        "total of the faces".into()
    }

    fn in_words(&self, _: &Dice) -> String {
        format!("the {}", self.spelling())
    }

    fn span(&self, thrown: Thrown) -> Span {
        thrown.faces.times(thrown.throws)
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        state[0] += draw.look;
    }

    fn is_additive(&self) -> bool {
        true
    }
}
