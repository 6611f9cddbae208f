//! Bounds on an expression. It need not reach them.

use std::f64::consts::LN_2;

use super::{Device, ExplodingDie, Expression, Function, MAX_SUM, Pack, Pool};
use crate::number::{log2, ratio_to_f64};

/// A number that is too large for a float still has an end, and so stays here.
const HUGE: f64 = 1e150;

/// The search for a number of explosions goes up by this share at a time.
const STEP: f64 = 1.0 / 64.0;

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

    /// Of its numbers without their signs.
    fn sizes(self) -> Self {
        Self::new(self.low.max(-self.high).max(0.0), self.reach())
    }

    /// As far on both sides of zero.
    pub fn mirrored(self) -> Self {
        Self::new(-self.reach(), self.reach())
    }

    /// How many whole numbers it holds.
    pub fn len(self) -> f64 {
        self.high - self.low + 1.0
    }

    /// The number in it that is nearest to `number`.
    pub fn nearest(self, number: i64) -> i64 {
        number.clamp(self.low as i64, self.high as i64)
    }

    /// With each end moved to the nearest number in `other`.
    pub fn within(self, other: Self) -> Self {
        let [low, high] = [self.low, self.high].map(|end| end.clamp(other.low, other.high));
        Self::new(low, high)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(-1))
    }

    pub fn times(self, other: Self) -> Self {
        let product = |one: f64, other: f64| match one * other {
            // Nothing times a number without end is still nothing.
            _ if one == 0.0 || other == 0.0 => 0.0,
            product if one.is_finite() && other.is_finite() => product.clamp(-HUGE, HUGE),
            endless => endless,
        };
        let corners = [self.low, self.high].map(|end| {
            let [one, another] = [other.low, other.high].map(|it| product(end, it));
            Self::new(one.min(another), one.max(another))
        });
        corners[0].union(corners[1])
    }

    pub fn scaled(self, factor: i64) -> Self {
        self.times(Self::of(factor, factor))
    }

    /// Of a product of so many such numbers.
    pub fn power(self, factors: Self) -> Self {
        let most = match self.reach().max(1.0).powf(factors.high) {
            most if self.is_endless() || factors.is_endless() => most,
            most => most.round().min(HUGE),
        };
        match self.low {
            1.0.. => Self::new(self.low.powf(factors.low).round().min(HUGE), most),
            0.0.. => Self::new(0.0, most),
            _ => Self::new(-most, most),
        }
    }
}

/// What is known of the dice in view, before they are thrown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thrown {
    pub sum: Span,
    /// How many there are.
    pub dice: Span,
    /// The same, with every throw that an explosion adds.
    pub throws: Span,
    pub faces: Span,
    pub pack: Option<Pack>,
}

impl Thrown {
    pub fn of(formula: &Expression) -> Self {
        Self::except_with_chance(0.0, formula)
    }

    /// The face that stands for all those which make a pair with this one. Cards go by rank.
    pub fn alike(self, face: i64) -> i64 {
        self.pack.map_or(face, |pack| pack.alike(face))
    }

    /// The chance that a roll lies outside these bounds is at most `chance`.
    pub fn except_with_chance(chance: f64, formula: &Expression) -> Self {
        let pools = formula.pools();
        let exploding = pools.iter().filter(|(_, pool)| pool.explosion.is_some());
        let chance = chance / exploding.count().max(1) as f64;
        let faces = formula
            .pools_in_view()
            .into_iter()
            .map(|it| it.settled_die().span());
        let cards = pools.iter().find(|(_, pool)| pool.device == Device::Cards);
        Self {
            pack: cards.map(|(_, pool)| pool.faces.die().lowest().into()),
            sum: formula.span_given(&|pool| pool.span_of_dice(chance)),
            dice: formula.number_of_dice(),
            throws: formula.tally_of_pools(&|pool| pool.most_added_throws(chance)),
            faces: faces.reduce(Span::union).unwrap_or(Span::of(0, 0)),
        }
    }
}

/// Of a lowered expression.
impl Expression {
    /// That of dice before the colon.
    pub fn span(&self) -> Span {
        self.span_given(&|dice| dice.span_of_dice(0.0))
    }

    /// That of words after it. They must be about one roll.
    pub fn span_with(&self, thrown: Thrown) -> Span {
        self.span_given(&|leaf| match leaf {
            Self::Sum => thrown.sum,
            Self::Fact(fact) => fact.span(thrown),
            Self::Series(series) => series.span(),
            _ => Span::of(0, 1),
        })
    }

    pub fn span_given(&self, of_leaf: &dyn Fn(&Self) -> Span) -> Span {
        match self {
            Self::Number(number) => Span::of(number.units, number.units),
            Self::Apply(function, _) if function.is_event() => Span::of(0, 1),
            Self::Apply(function, arguments) => {
                let step = if *function == Function::Cases { 2 } else { 1 };
                let spans = arguments.iter().step_by(step);
                function.span_of(spans.map(|it| it.span_given(of_leaf)))
            }
            leaf => of_leaf(leaf),
        }
    }

    /// That of a pool, but for a `chance`.
    pub fn span_of_dice(&self, chance: f64) -> Span {
        match self {
            Self::Pool(pool) => pool.span(chance),
            Self::RolledCount(count, pool) => {
                let fewest = pool.with_count(count.span().low as u64);
                fewest.span(chance).union(pool.span(chance))
            }
            _ => Span::ALL,
        }
    }

    /// Before any explode.
    pub fn number_of_dice(&self) -> Span {
        self.tally_of_pools(&|_| 0.0)
    }

    /// How many dice are thrown, with at most so many `added` to each pool.
    fn tally_of_pools(&self, added: &dyn Fn(&Pool) -> f64) -> Span {
        let within = self.arguments().iter().map(|it| it.tally_of_pools(added));
        match self {
            Self::Apply(choice @ (Function::Pick | Function::Then(_)), _) => choice.span_of(within),
            Self::Pool(pool) => Span::new(pool.count as f64, pool.count as f64 + added(pool)),
            Self::RolledCount(count, pool) => {
                Span::new(count.span().low, pool.count as f64 + added(pool))
            }
            _ => within.fold(Span::of(0, 0), Span::plus),
        }
    }
}

impl Function {
    pub fn span_of(&self, mut spans: impl Iterator<Item = Span>) -> Span {
        let first = spans.next().unwrap_or(Span::of(0, 0));
        let quotient = |divisor: Span, round: fn(f64) -> f64| {
            let ends = |by: f64| Span::new(round(first.low / by), round(first.high / by));
            ends(divisor.low).union(ends(divisor.high))
        };
        match self {
            Self::Negate => first.scaled(-1),
            Self::Abs => first.sizes(),
            Self::Then(_) => spans.reduce(Span::union).map_or(first, |it| it.plus(first)),
            _ => spans.fold(first, |one, other| match self {
                Self::Add => one.plus(other),
                Self::Multiply => one.times(other),
                Self::Floor => quotient(other, f64::floor),
                Self::Ceil => quotient(other, f64::ceil),
                Self::Mod => Span::new(0.0, other.high - 1.0),
                Self::Power if other.len() == 1.0 && other.low % 2.0 == 0.0 => {
                    one.sizes().power(other)
                }
                Self::Power => one.power(other),
                Self::Max => Span::new(one.low.max(other.low), one.high.max(other.high)),
                Self::Min => Span::new(one.low.min(other.low), one.high.min(other.high)),
                _ => one.union(other),
            }),
        }
    }
}

impl Pool {
    /// Its score lies outside this with at most that `chance`.
    pub fn span(&self, chance: f64) -> Span {
        let chain = self.exploding_die();
        let explodes = chain.goes_on.face_count() > 0;
        let of_one_die = match self.success.filter(|_| !self.counts_every_throw()) {
            Some(_) if explodes => Span::of(0, 1),
            Some(test) => chain.stops.counting(test.event()).span(),
            None => chain.stops.span(),
        };
        let span = of_one_die.scaled(self.kept() as i64);
        if !explodes || self.count == 0 || self.counts_whole_dice() {
            return span;
        }

        let dice = self.count as f64;
        let of_kept_dice = self.kept() as f64 * most_explosions(&chain, 1.0, chance / dice);
        let explosions = most_explosions(&chain, dice, chance).min(of_kept_dice);
        let added = explosions * chain.goes_on.highest() as f64;
        Span::new(span.low, span.high.max(0.0) + added)
    }

    fn most_added_throws(&self, chance: f64) -> f64 {
        if self.explosion.is_none() || self.count == 0 {
            return 0.0;
        }
        most_explosions(&self.as_thrown().exploding_die(), self.count as f64, chance)
    }
}

/// By Chernoff's bound: with `p` to stop and `q` to go on, `n` dice have `k` explosions or more with
/// a probability of at most `(p(n+k)/n)^n · (q(n+k)/k)^k`, for any `k` above the mean.
fn most_explosions(chain: &ExplodingDie, dice: f64, chance: f64) -> f64 {
    if chance == 0.0 {
        return f64::INFINITY;
    }
    let (stops, goes_on) = (chain.stops.total(), chain.goes_on.total());
    let total = &stops + &goes_on;
    let ln_p = (log2(&stops) - log2(&total)) * LN_2;
    let ln_q = match ratio_to_f64(&stops, &total) {
        small @ ..0.5 => (-small).ln_1p(),
        _ => (log2(&goes_on) - log2(&total)) * LN_2,
    };
    let ln_bound = |k: f64| dice * (ln_p + (k / dice).ln_1p()) + k * (ln_q + (dice / k).ln_1p());

    let mut k = (dice * (ln_q - ln_p).exp()).floor() + 1.0;
    while k <= MAX_SUM as f64 {
        if ln_bound(k) < chance.ln() {
            return k - 1.0;
        }
        k += (k * STEP).ceil();
    }
    f64::INFINITY
}
