//! Bounds on a sum. It nearly always reaches them, but `abs` and `cs` can leave it short of one.

use super::{Formula, Function, Part, Pool};

/// The numbers from `low` to `high`. An end is infinite where there is none.
///
/// Every sum within the limit is exact as a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub fn of(low: i64, high: i64) -> Self {
        Self::new(low as f64, high as f64)
    }

    pub fn is_endless(self) -> bool {
        self.low.is_infinite() || self.high.is_infinite()
    }

    /// How far from zero it gets.
    pub fn reach(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// How many whole numbers it holds.
    pub fn len(self) -> f64 {
        self.high - self.low + 1.0
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn times(self, other: Self) -> Self {
        // Nothing times a number without end is still nothing.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let corners = [self.low, self.high].map(|end| {
            let [one, another] = [other.low, other.high].map(|it| product(end, it));
            Self::new(one.min(another), one.max(another))
        });
        corners[0].union(corners[1])
    }

    pub fn scaled(self, factor: i64) -> Self {
        self.times(Self::of(factor, factor))
    }
}

impl Formula {
    pub fn span(&self) -> Span {
        self.span_given(&Pool::span)
    }

    /// If each pool stays within what `of_pool` says.
    pub fn span_given(&self, of_pool: &dyn Fn(&Pool) -> Span) -> Span {
        let mut span = Span::of(self.constant, self.constant);
        for (multiplier, part) in &self.parts {
            span = span.plus(part.span_given(of_pool).scaled(*multiplier));
        }
        span
    }
}

impl Part {
    pub fn span(&self) -> Span {
        self.span_given(&Pool::span)
    }

    fn span_given(&self, of_pool: &dyn Fn(&Pool) -> Span) -> Span {
        match self {
            Self::Pool(pool) => of_pool(pool),
            Self::RolledCount(count, pool) => {
                let fewest = pool.with_count(count.span().low as u64);
                of_pool(&fewest).union(of_pool(pool))
            }
            Self::Call(function, arguments) => {
                let spans = arguments.iter().map(|it| it.span_given(of_pool));
                let joined = spans.reduce(|one, other| function.span_of_two(one, other));
                function.span_of_one(joined.unwrap_or(Span::ALL))
            }
        }
    }
}

impl Function {
    fn span_of_two(self, one: Span, other: Span) -> Span {
        match self {
            Self::Max => Span::new(one.low.max(other.low), one.high.max(other.high)),
            Self::Min => Span::new(one.low.min(other.low), one.high.min(other.high)),
            Self::Product => one.times(other),
            Self::Pick | Self::Abs | Self::Floor(_) | Self::Ceil(_) => one.union(other),
        }
    }

    fn span_of_one(self, span: Span) -> Span {
        let Span { low, high } = span;
        match self {
            Self::Abs => Span::new(low.max(-high).max(0.0), span.reach()),
            Self::Floor(by) => Span::new((low / by as f64).floor(), (high / by as f64).floor()),
            Self::Ceil(by) => Span::new((low / by as f64).ceil(), (high / by as f64).ceil()),
            Self::Max | Self::Min | Self::Product | Self::Pick => span,
        }
    }
}

impl Pool {
    pub fn span(&self) -> Span {
        let chain = self.chain();
        let explodes = chain.goes_on.face_count() > 0;

        let of_one_die = match self.success.filter(|_| !self.counts_every_throw()) {
            Some(_) if explodes => Span::of(0, 1),
            Some(test) => {
                let scores = chain.stops.counting(test.event());
                Span::of(scores.lowest(), scores.highest())
            }
            None if explodes => Span::new(chain.stops.lowest() as f64, f64::INFINITY),
            None => Span::of(chain.stops.lowest(), chain.stops.highest()),
        };
        of_one_die.scaled(self.kept() as i64)
    }
}
