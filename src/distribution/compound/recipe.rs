//! Counts that have been planned but not yet computed.

use super::{calls, chains, mixture, sum};
use crate::dice::{Formula, Function, MAX_SUM, Part, Span};
use crate::distribution::counts::Counts;
use crate::distribution::limits::{WithinLimits, check_cost, plan_within_limits, sum_limit};
use crate::distribution::plan::{RouteCost, listed_bytes};
use crate::distribution::term::Term;
use crate::error::Result;
use crate::memory::ensure_room;
use crate::progress::Progress;

/// A window may pass the limit on sums by this factor, as that of a dividend does.
const WIDEST_WINDOW: f64 = 4.0;
/// To move one count to another sum.
const SECONDS_PER_SUM: f64 = 5e-8;

type Work = Box<dyn FnOnce(&Progress) -> Result<Counts>>;

pub(in crate::distribution) struct Recipe {
    pub cost: RouteCost,
    work: Work,
}

impl Recipe {
    /// The window must have an end wherever the formula has none.
    pub fn of(formula: &Formula, window: Span) -> WithinLimits<Self> {
        let window = narrowed(window, formula.span())?;
        let recipe = sum::recipe(formula, window)?.within(window);
        check_cost(recipe.cost)?;
        Ok(recipe)
    }

    pub(super) fn of_part(part: &Part, window: Span) -> WithinLimits<Self> {
        let window = narrowed(window, part.span())?;
        let recipe = match part {
            Part::Pool(pool) => chains::recipe(pool, window)?,
            Part::RolledCount(count, pool) => mixture::rolled_count(count, pool, window)?,
            Part::Call(Function::Pick, choices) => mixture::pick(choices, window)?,
            Part::Call(function, arguments) => calls::recipe(*function, arguments, window)?,
        };
        Ok(recipe.within(window))
    }

    pub(super) fn of_terms(terms: &[Term]) -> WithinLimits<Self> {
        let plan = plan_within_limits(terms, 0)?;
        let mut cost = plan.cost;
        cost.bytes += listed_bytes(cost.sums, cost.bits) / 2.0;
        Ok(Self::new(cost, move |progress| plan.route.counts(progress)))
    }

    pub(super) fn new(
        cost: RouteCost,
        work: impl FnOnce(&Progress) -> Result<Counts> + 'static,
    ) -> Self {
        let work = Box::new(work);
        Self { cost, work }
    }

    pub fn counts(self, progress: &Progress) -> Result<Counts> {
        ensure_room(self.cost.bytes)?;
        (self.work)(progress)
    }

    /// With each sum changed.
    pub(super) fn mapped(self, change: impl Fn(i64) -> i64 + 'static) -> Self {
        let Self { mut cost, work } = self;
        cost.seconds += cost.sums * SECONDS_PER_SUM;
        Self::new(cost, move |progress| Ok(work(progress)?.mapped(change)))
    }

    /// With every sum outside the window moved to its edge.
    pub(super) fn within(self, window: Span) -> Self {
        let mut recipe = self.mapped(move |sum| clamped(sum, window));
        recipe.cost.sums = recipe.cost.sums.min(window.len());
        recipe
    }

    /// The sum of this roll and another, within the window.
    pub(super) fn plus(self, other: Self, window: Span) -> Self {
        let mut cost = self.cost.convolved_with(other.cost, 2.0 * window.len());
        cost.bytes += self.cost.bytes;
        let sum = Self::new(cost, move |progress| {
            self.counts(progress)?
                .convolved(&other.counts(progress)?, progress)
        });
        sum.within(window)
    }
}

fn clamped(sum: i64, window: Span) -> i64 {
    sum.clamp(window.low as i64, window.high as i64)
}

/// The window, without what lies outside the span.
pub(super) fn narrowed(window: Span, span: Span) -> WithinLimits<Span> {
    let [low, high] = [window.low, window.high].map(|end| end.clamp(span.low, span.high));
    let window = Span::new(low, high);
    if window.reach() > WIDEST_WINDOW * MAX_SUM as f64 {
        return Err(sum_limit());
    }
    Ok(window)
}
