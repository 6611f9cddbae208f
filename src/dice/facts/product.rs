//! `product`: all the faces multiplied together.

use std::iter::repeat_n;

use super::{Draw, Rule, without_explosions};
use crate::dice::{Dice, Expression, Function, Pool, Resolution, Span, Thrown};

/// The product of more dice than this is within the limit on values only if it hardly varies.
const MOST_FACTORS: u64 = 50;

#[derive(Debug)]
pub(crate) struct Product;

/// A product never comes nearer to 0 but by being 0, so it can be cut down along the way. That is
/// how one that fits no machine number is still tested.
fn cut_down(product: i128, wanted: Resolution) -> i64 {
    let window = wanted.window.union(Span::of(1, 1)).mirrored();
    wanted.with_window(window).stand_in(product)
}

impl Rule for Product {
    fn names(&self) -> &'static [&'static str] {
        &["product"]
    }

    fn in_words(&self, _: &Dice) -> String {
        "the product".into()
    }

    fn span(&self, thrown: Thrown) -> Span {
        thrown.faces.power(thrown.throws)
    }

    fn start(&self) -> Vec<i64> {
        vec![1]
    }

    fn look(&self, face: i64, wanted: Resolution) -> Option<i64> {
        Some(cut_down(face.into(), wanted))
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        state[0] = cut_down(i128::from(state[0]) * i128::from(draw.look), wanted);
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let dice: u64 = without_explosions(pools)?.iter().map(|it| it.count).sum();
        let each_die =
            |pool: &Pool| repeat_n(Expression::Pool(pool.with_count(1)), pool.count as usize);
        (dice <= MOST_FACTORS)
            .then(|| Expression::joined(Function::Multiply, pools.iter().flat_map(each_die)))
    }
}
