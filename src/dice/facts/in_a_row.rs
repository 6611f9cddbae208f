//! Whether some faces come one after another, anywhere among the dice: `HTH in a row`.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, NumberTest, Resolution, Span, Thrown};
use crate::text::joined;

/// Each has a bit of the state.
pub(crate) const MOST_FACES_IN_A_ROW: usize = 60;

#[derive(Debug)]
pub(crate) struct InARow(pub Vec<NumberTest>);

impl Rule for InARow {
    fn spelling(&self) -> String {
        format!("({}) in a row", joined(&self.0, ","))
    }

    fn in_words(&self, _: &Dice) -> String {
        self.spelling()
    }

    fn span(&self, _: Thrown) -> Span {
        Span::of(0, 1)
    }

    /// Whether they have come, and a bit for each beginning of theirs that the latest dice make.
    fn start(&self) -> Vec<i64> {
        vec![0, 0]
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        let bit = |(place, test): (usize, &NumberTest)| i64::from(test.holds_for(face)) << place;
        Some(self.0.iter().enumerate().map(bit).sum())
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        let begun = (state[1] << 1 | 1) & draw.look;
        let has_come = state[0] == 1 || begun >> (self.0.len() - 1) == 1;
        state.copy_from_slice(&if has_come { [1, 0] } else { [0, begun] });
    }

    fn order(&self) -> Order {
        Order::AsThrown
    }

    fn needs_numbers(&self) -> bool {
        false
    }
}
