//! Whether each face is higher than the one before it, or lower.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Rising {
    /// 1, or -1 for faces that fall.
    pub sign: i64,
}

impl Rule for Rising {
    fn spelling(&self) -> String {
        if self.sign > 0 {
            "increasing"
        } else {
            "decreasing"
        }
        .into()
    }

    fn in_words(&self, _: &Dice) -> String {
        self.spelling()
    }

    fn span(&self, _: Thrown) -> Span {
        Span::of(0, 1)
    }

    /// Whether it is so yet, and the latest face.
    fn start(&self) -> Vec<i64> {
        vec![1, i64::MIN]
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        Some(self.sign * face)
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        let rises = state[0] == 1 && draw.look > state[1];
        state.copy_from_slice(&if rises { [1, draw.look] } else { [0, 0] });
    }

    fn order(&self) -> Order {
        Order::AsThrown
    }
}
