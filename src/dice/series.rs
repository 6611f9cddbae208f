//! Rolling the same dice again and again, and watching for one event or for the first of two.

use num_bigint::BigUint;

use super::{Comparison, Dice, Event, Explosion, Expression, FaceTest, Faces, Pool, Span};

/// `doubles in 10 rolls`, or `rolls until doubles`, or `7 before 8`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Series {
    pub event: Event,
    /// With a number, the series counts how often the event comes. Without, how long it takes.
    pub rolls: Option<u64>,
    /// In a race, what the event must come before. The series then says whether it does.
    pub rival: Option<Event>,
    /// Once lowered, if one roll bears on the next: all that is watched of a roll, as one number.
    /// The events are then about such numbers.
    pub face: Option<Expression>,
}

impl Series {
    pub fn new(event: Event, rolls: Option<u64>) -> Self {
        let (rival, face) = (None, None);
        Self {
            event,
            rolls,
            rival,
            face,
        }
    }

    pub fn race(event: Event, rival: Event) -> Self {
        let rival = Some(rival);
        Self {
            rival,
            ..Self::new(event, None)
        }
    }

    pub fn is_a_wait(&self) -> bool {
        self.rolls.is_none() && self.rival.is_none()
    }

    /// Whether earlier rolls bear on what the next one does, or there are two ways to finish.
    pub fn is_a_chain(&self, dice: &Dice) -> bool {
        self.rolls.is_none()
            && (self.rival.is_some() || self.event.has_goal() || dice.bag_that_empties().is_some())
    }

    /// 0 while the rolling goes on, 1 if it ends with the event alone, and else more.
    pub fn finish(&self) -> Expression {
        let of_rival = self.rival.iter().map(|it| it.clone().times(2));
        of_rival.fold(self.event.clone(), Expression::plus)
    }

    pub fn value(self) -> Expression {
        Expression::Series(Box::new(self))
    }

    pub fn span(&self) -> Span {
        match self.rolls {
            Some(rolls) => Span::new(0.0, rolls as f64),
            None if self.rival.is_some() => Span::of(0, 1),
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

impl Dice {
    /// Their series, if each of its rolls is just a yes or a no, with the same chances.
    pub(crate) fn plain_series(&self) -> Option<&Series> {
        self.series().filter(|it| !it.is_a_chain(self))
    }

    /// The bag or the pack, if they are one draw from it that is not put back. Several are a hand, which
    /// is put back before the next.
    pub(crate) fn bag_that_empties(&self) -> Option<&Pool> {
        match self.pools() {
            [(_, pool)] if pool.stays_out && pool.count == 1 => Some(pool),
            _ => None,
        }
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
