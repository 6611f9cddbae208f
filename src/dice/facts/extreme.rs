//! `max` and `min`.

use super::{Draw, Rule, without_explosions};
use crate::dice::{Dice, Expression, Function, Keep, Pool, Resolution, Span, Thrown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Highest,
    Lowest,
}

impl Extreme {
    pub fn function(self) -> Function {
        match self {
            Self::Highest => Function::Max,
            Self::Lowest => Function::Min,
        }
    }
}

impl Rule for Extreme {
    fn names(&self) -> &'static [&'static str] {
        match self {
            Self::Highest => &[
                "max", "maximum", "highest", "largest", "greatest", "biggest", "higher", "larger",
                "bigger",
            ],
            Self::Lowest => &["min", "minimum", "lowest", "smallest", "lower", "smaller"],
        }
    }

    fn in_words(&self, _: &Dice) -> String {
        format!("the {} face", self.names()[2])
    }

    fn span(&self, thrown: Thrown) -> Span {
        thrown.faces
    }

    fn start(&self) -> Vec<i64> {
        match self {
            Self::Highest => vec![i64::MIN],
            Self::Lowest => vec![i64::MAX],
        }
    }

    fn look(&self, face: i64, wanted: Resolution) -> Option<i64> {
        Some(wanted.ordered().stand_in(face))
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        state[0] = match self {
            Self::Highest => state[0].max(draw.look),
            Self::Lowest => state[0].min(draw.look),
        };
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let keeping_one = |pool: &Pool| {
            let keep = Some(Keep::only(1, *self == Self::Highest));
            Expression::Pool(Pool {
                keep,
                ..pool.clone()
            })
        };
        let each = without_explosions(pools)?.iter().map(keeping_one);
        Some(Expression::joined(self.function(), each))
    }
}
