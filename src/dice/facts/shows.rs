//! Whether one draw shows one of some faces. It is what `second is red` is lowered to.

use std::ops::Range;

use super::{Draw, OneDie, Rule};
use crate::dice::{Dice, Expression, Faces, NumberTest, Pool, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct Shows {
    /// Counted from 0.
    pub place: u64,
    pub faces: NumberTest,
}

impl Rule for Shows {
    fn spelling(&self) -> String {
        format!("{} is {}", OneDie(self.place).spelling(), self.faces)
    }

    fn in_words(&self, _: &Dice) -> String {
        self.spelling()
    }

    fn span(&self, _: Thrown) -> Span {
        Span::of(0, 1)
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        self.faces.holds_for(face).then_some(1)
    }

    fn step(&self, state: &mut [i64], _: Draw, _: Resolution) {
        state[0] = 1;
    }

    fn places(&self) -> Range<u64> {
        OneDie(self.place).places()
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let pool = OneDie(self.place).pool(pools).filter(|it| it.has_names())?;
        let die = pool.settled_die();
        let marked =
            |(face, weight): (i64, &_)| (self.faces.holds_for(face).into(), Clone::clone(weight));
        Some(Expression::Pool(Pool::plain(
            1,
            Faces::weighing(die.faces().map(marked)),
        )))
    }
}
