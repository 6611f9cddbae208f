//! Rolling the same dice again and again, and watching for one event.

use num_bigint::BigUint;

use super::{Comparison, Event, Explosion, Expression, FaceTest, Faces, Pool, Span};

/// `doubles in 10 rolls`, or `rolls until doubles`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Series {
    pub event: Event,
    /// With a number, the series counts how often the event comes. Without, how long it takes.
    pub rolls: Option<u64>,
}

impl Series {
    pub fn value(self) -> Expression {
        Expression::Series(Box::new(self))
    }

    pub fn span(&self) -> Span {
        match self.rolls {
            Some(rolls) => Span::new(0.0, rolls as f64),
            None => Span::new(1.0, f64::INFINITY),
        }
    }

    /// Dice with the same chances, from the weights of the rolls with the event and without it.
    ///
    /// Each roll is one throw of a die with a face for each. To wait is to let the miss explode,
    /// and to count every throw.
    pub fn as_dice(&self, hits: &BigUint, misses: &BigUint) -> Expression {
        const HIT: i64 = 1;
        const MISS: i64 = 2;
        let faces = Faces::weighing([(HIT, hits.clone()), (MISS, misses.clone())].into_iter());
        let test = |comparison, face| {
            let comparison = Some(comparison);
            Some(FaceTest { comparison, face })
        };

        let mut pool = Pool::plain(self.rolls.unwrap_or(1), faces);
        if self.rolls.is_some() {
            pool.success = test(Comparison::Equal, HIT);
        } else {
            pool.success = test(Comparison::AtLeast, HIT);
            pool.explosion = Some(Explosion {
                test: test(Comparison::Equal, MISS),
                is_one_die: false,
            });
        }
        Expression::Pool(pool)
    }
}

impl Expression {
    /// The series that it is about. It can then be about nothing else.
    pub fn series(&self) -> Option<&Series> {
        self.leaves().find_map(Self::as_series)
    }

    pub fn as_series(&self) -> Option<&Series> {
        match self {
            Self::Series(series) => Some(series),
            _ => None,
        }
    }

    /// With another number in its `in N rolls`.
    pub fn with_rolls(&self, rolls: u64) -> Self {
        self.replacing(&mut |node| {
            let mut series = node.as_series()?.clone();
            series.rolls = series.rolls.and(Some(rolls));
            Some(series.value())
        })
    }
}
