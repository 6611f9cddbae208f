//! `longest straight`: the most faces that follow one another, in whatever order they were thrown.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Straight;

impl Rule for Straight {
    fn names(&self) -> &'static [&'static str] {
        &["longest straight"]
    }

    fn in_words(&self, _: &Dice) -> String {
        "the largest number of consecutive faces".into()
    }

    fn span(&self, thrown: Thrown) -> Span {
        Span::new(1.0, thrown.throws.high.min(thrown.faces.len()))
    }

    /// The longest straight, the length of the latest, and its last face.
    fn start(&self) -> Vec<i64> {
        vec![0, 0, 0]
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        let latest = match draw.look - state[2] {
            0 => state[1].max(1),
            1 => wanted.ordered().capped(state[1] + 1),
            _ => 1,
        };
        let longest = wanted.ordered().stand_in(state[0].max(latest));
        state.copy_from_slice(&[longest, latest, draw.look]);
    }

    fn leave(&self, state: &mut [i64], face: i64) {
        if state[2] != face {
            state[1..].fill(0);
        }
    }

    fn order(&self) -> Order {
        Order::Ascending
    }
}
