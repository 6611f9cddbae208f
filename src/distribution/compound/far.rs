//! How far an endless sum goes, but for a small chance. These are bounds, and so floats will do.

use std::f64::consts::LN_2;

use crate::dice::{Chain, Formula, MAX_SUM, Part, Pool, Span};
use crate::number::{log2, ratio_to_f64};

/// The search for a number of explosions goes up by this share at a time.
const STEP: f64 = 1.0 / 64.0;

/// The sum lies outside this with a probability below `chance`. It is endless if that is past the
/// limit on sums.
pub(in crate::distribution) fn far_span(formula: &Formula, chance: f64) -> Span {
    let pools = formula.all_parts().into_iter().filter_map(Part::pool);
    let endless_pools = pools.filter(|pool| pool.span().is_endless()).count();
    formula.span_given(&|pool| far_span_of_pool(pool, chance / endless_pools as f64))
}

fn far_span_of_pool(pool: &Pool, chance: f64) -> Span {
    let span = pool.span();
    if !span.is_endless() {
        return span;
    }

    let chain = pool.chain();
    let (dice, kept) = (pool.count as f64, pool.kept() as f64);
    let of_all_dice = most_explosions(&chain, dice, chance);
    let of_kept_dice = kept * most_explosions(&chain, 1.0, chance / dice);

    let stops = kept * chain.stops.highest().max(0) as f64;
    let explosions = of_all_dice.min(of_kept_dice) * chain.goes_on.highest() as f64;
    Span::new(span.low, stops + explosions)
}

/// By Chernoff's bound: with `p` to stop and `q` to go on, `n` dice have `k` explosions or more with
/// a probability of at most `(p(n+k)/n)^n · (q(n+k)/k)^k`, for any `k` above the mean.
fn most_explosions(chain: &Chain, dice: f64, chance: f64) -> f64 {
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
