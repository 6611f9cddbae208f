//! `median`: the middle face, or halfway between the two middle faces.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, Expression, Keep, Pool, Resolution, Span, Thrown};

#[derive(Debug)]
pub(super) struct Median;

impl Rule for Median {
    fn names(&self) -> &'static [&'static str] {
        &["median", "middle"]
    }

    fn in_words(&self, _: &Dice) -> String {
        "the median of the faces".into()
    }

    fn span(&self, thrown: Thrown) -> Span {
        thrown.faces.scaled(2)
    }

    /// The two middle faces added up, and how many dice have come.
    fn start(&self) -> Vec<i64> {
        vec![0, 0]
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        // Of an odd number of dice, both are the same one.
        for middle in [(draw.dice - 1) / 2, draw.dice / 2] {
            if state[1] == middle {
                state[0] += draw.look;
            }
        }
        state[1] += 1;
    }

    fn parts(&self) -> i64 {
        2
    }

    fn order(&self) -> Order {
        Order::Ascending
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let [pool] = pools else { return None };
        let each_end = (pool.count - 1) / 2;
        let keep = Some(Keep {
            drops: true,
            other_end: each_end,
            ..Keep::only(each_end, true)
        });
        let middle = Expression::Pool(Pool {
            keep,
            ..pool.clone()
        });
        Some(middle.times(1 + pool.count as i64 % 2))
    }
}
